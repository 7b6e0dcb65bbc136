"""Whom a sentence says something of, among the names that it holds."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from opsgraph.gate.clauses import Parsed
from opsgraph.gate.denials import is_beside
from opsgraph.gate.language import words
from opsgraph.gate.names import Named
from opsgraph.gate.passage import Sentence
from opsgraph.gate.tokens import Span


class Role(NamedTuple):
    """The entity that a claim is about."""

    key: str
    types: frozenset[str]
    rivals: frozenset[str]  # every type that the same could be said of, its own included


class Target(NamedTuple):
    """A value, or a relationship's other end."""

    span: Span
    listed: Sequence[Span]  # the list of like things that it stands in
    pairs_off: bool = False  # with as many names, even where no word says so
    named: Named | None = None
    peers: frozenset[str] = frozenset()  # the types that could stand in that end's place


def owners(parsed: Parsed, target: Target, role: Role) -> list[Named] | None:
    """The names that the target is said of, or None if the sentence leaves that unsaid."""
    mates = parsed.list_of(target.named) if target.named else []
    listed = {mate for mate in mates if mate.types & target.peers}
    names = [
        named
        for named in parsed.names
        if named.types & role.rivals
        and not named.span.overlaps(target.span)
        and named not in listed
        and not _is_remark(parsed, named, target)
    ]
    if isinstance(parsed.text, Sentence) and parsed.text.is_row:
        cell = parsed.text.cell_at(target.span.start)
        beside = [named for named in names if parsed.text.cell_at(named.span.start) == cell]
        if not any(named.types & role.types for named in beside):
            return _in_row(parsed.text, target, [n for n in names if n.types & role.types])
        names = beside
    found = _in_sentence(parsed, target, names, role)
    return found and _paired(parsed, target, found)


def _is_remark(parsed: Parsed, named: Named, target: Target) -> bool:
    """As Ops is on Ann, and so not on Bob, in "Ann (Ops), Bob"."""
    peers = (n for n in parsed.names if n.types & target.peers and n != target.named)
    return parsed.is_aside(named, target.span) and any(
        is_beside(parsed, peer.span, named.span) for peer in peers
    )


def _in_row(row: Sentence, target: Target, names: list[Named]) -> list[Named] | None:
    """The row's first such cell, unless it holds several records side by side."""
    if not names:
        return None
    earlier = [named for named in names if named.span.start < target.span.start]
    lead = earlier[-1] if earlier and target.pairs_off and len(target.listed) > 1 else names[0]
    return [n for n in names if row.cell_at(n.span.start) == row.cell_at(lead.span.start)]


def _in_sentence(
    parsed: Parsed, target: Target, names: list[Named], role: Role
) -> list[Named] | None:
    span, clause = target.span, parsed.clause(target.span)
    own = [named for named in names if named.types & role.types]
    before = [named for named in own if named.span.end <= span.start]
    if described := _described(parsed, target, names):
        return [named for named in described if named.types & role.types]
    if found := _in_clause(parsed, target, before, own[len(before) :]):
        return found
    if any(
        n.span.overlaps(clause) and not n.types & role.types and parsed.is_subject(n) for n in names
    ):
        return []
    if not target.named and not own and any(_heads_label(parsed, n, span) for n in names):
        return []
    if parsed.is_relative(clause) and any(n.span.end <= span.start for n in before or names):
        # A value may be that of an earlier name too.
        meant = before and (not target.named or _is_antecedent(parsed, before[-1], clause))
        return parsed.list_of(before[-1]) if meant else []
    if target.named and _changes_subject(parsed, target.named, clause):
        return []
    if _means_both(parsed, clause, before):
        return before
    carried = _carried_over(parsed, clause, names, before)
    if carried and target.named and not parsed.is_subject(carried[0]):
        # "Shop runs on web01 and calls Search" goes on about Shop, not about web01.
        earlier = (n for n in parsed.names if n.span.end <= carried[0].span.start)
        return [] if any(map(parsed.is_subject, earlier)) else carried
    return carried


def _described(parsed: Parsed, target: Target, names: list[Named]) -> list[Named]:
    """The name whose phrase holds the target: "64GB짜리 web01", "shopdb, a database on db01"."""
    span, phrase = target.span, parsed.phrase(target.span)
    if not target.named:
        following = next((named for named in names if named.span.start >= span.end), None)
        return [following] if following and parsed.modifies(span, following.span) else []
    last = next((named for named in reversed(names) if named.span.end <= span.start), None)
    if not last or last.span.end != phrase.start or len(parsed.list_of(last)) > 1:
        return []
    remark = parsed.language.any_of(parsed.wording.remarks)
    return [last] if remark.fullmatch(parsed.between(phrase.start, span.start)) else []


def _heads_label(parsed: Parsed, named: Named, value: Span) -> bool:
    """As the team does in "Ops mailbox: ops@example.com" and "운영팀 대표 메일은"."""
    gap = parsed.between(named.span.end, value.start)
    label = rf" (?:\w+ )?\w+ ?{words(parsed.wording.copulas)} "
    return parsed.opens(named) and bool(re.fullmatch(label, gap))


def _means_both(parsed: Parsed, clause: Span, before: list[Named]) -> bool:
    """As in "A is old and B is new, but both run Debian"."""
    earlier = [named for named in parsed.names if named.span.end <= clause.start]
    if len(before) != 2 or earlier != before or not all(map(parsed.is_subject, before)):
        return False
    return bool(parsed.language.dual_opening.match(parsed.between(*clause)))


def _is_antecedent(parsed: Parsed, named: Named, clause: Span) -> bool:
    """Whether "which" means it, as it does not mean Shop in "Shop calls the cache, which"."""
    last = [other for other in parsed.names if other.span.end <= clause.start][-1]
    since = (last.span.end, clause.start)
    if parsed.has(parsed.wording.verbs, *since) and not parsed.has(parsed.wording.copulas, *since):
        return False
    gap = parsed.between(named.span.end, last.span.start)
    return last == named or bool(parsed.language.attacher.fullmatch(gap))


def _in_clause(
    parsed: Parsed, target: Target, before: list[Named], after: list[Named]
) -> list[Named]:
    span, verbs = target.span, parsed.wording.verbs
    phrase, clause = parsed.phrase(span), parsed.clause(span)
    if near := [named for named in before if named.span.start >= phrase.start]:
        return _nearest(parsed, span, near)
    acted = parsed.has(verbs, phrase.start, span.start + bool(before and target.named))
    if after and not acted and not parsed.is_relative(clause):
        # "10.0.0.1 for web01", or "On 9 March, INC-7 began"
        fronted = not (before or target.named or parsed.has((*verbs, ":"), 0, phrase.end))
        leads = (
            parsed.is_subject(after[0]) or parsed.between(phrase.end, after[0].span.start) == ", "
        )
        if after[0].span.start < phrase.end or (fronted and leads):
            return parsed.list_of(after[0])
    if near := [named for named in before if named.span.start >= clause.start]:
        return _nearest(parsed, span, near)
    return parsed.list_of(after[0]) if after and _is_assigned(parsed, target, after[0]) else []


def _is_assigned(parsed: Parsed, target: Target, named: Named) -> bool:
    """As in "we agreed an RTO of 2 hours for Shop", unless "it" has the value."""
    if target.named or parsed.is_marked(named, parsed.wording.possessives):
        return False
    found = parsed.language.assigner.fullmatch(parsed.between(target.span.end, named.span.start))
    return bool(found) and not parsed.has(parsed.wording.carriers, parsed.clause(target.span).start)


def _nearest(parsed: Parsed, span: Span, near: list[Named]) -> list[Named]:
    near = [named for named in near if not parsed.is_aside(named, span)] or near
    last = near[-1]
    if is_beside(parsed, last.span, span):
        return [last]
    if not parsed.is_marked(last, parsed.wording.possessives):
        marked = [n for n in near if parsed.is_marked(n, parsed.wording.subject_particles)]
        last = marked[-1] if marked else last
    return [named for named in parsed.list_of(last) if named.span.end <= span.start]


def _changes_subject(parsed: Parsed, named: Named, clause: Span) -> bool:
    """As web02 does in "Billing runs on web01, while web02 is idle"."""
    wording = parsed.wording
    opens = (parsed.between(start, clause.end).strip(" ,") for start in (0, clause.start))
    if any(map(parsed.language.any_of(wording.conditions).match, opens)):
        return False
    if not parsed.between(0, clause.start).strip() or parsed.has(wording.pronouns, *clause):
        return False
    acts = parsed.is_subject(named) and not parsed.is_marked(named, wording.subject_particles)
    leads = not parsed.has(wording.verbs, clause.start, named.span.start)
    return (acts and leads) or parsed.is_marked(named, wording.topic_particles)


def _carried_over(
    parsed: Parsed, clause: Span, names: list[Named], before: list[Named]
) -> list[Named] | None:
    """The subject of the last clause that had one."""
    for earlier in parsed.clauses_before(clause):
        if parsed.is_relative(earlier):
            before = [named for named in before if not named.span.overlaps(earlier)]
            continue
        subjects = [n for n in names if n.span.overlaps(earlier) and parsed.is_subject(n)]
        if subjects:
            end = parsed.list_of(subjects[0])[-1].span.end
            own = [n for n in before if n.span.overlaps(earlier) and n.span.end <= end]
            return parsed.list_of(own[-1]) if own else []
    if not before:
        return None
    if parsed.opens(before[0]):
        return parsed.list_of(before[0])
    refers_back = parsed.has(parsed.wording.pronouns, 0, before[0].span.start)
    return None if refers_back else parsed.list_of(before[-1])


def _paired(parsed: Parsed, target: Target, found: list[Named]) -> list[Named]:
    """In "A and B are at x and y", A is not at y."""
    if len(found) < 2 or len(target.listed) < 2:
        return found
    in_order = parsed.has(parsed.wording.in_order)
    if len(found) == len(target.listed) and (in_order or target.pairs_off):
        return [found[target.listed.index(target.span)]]
    return [] if in_order else found

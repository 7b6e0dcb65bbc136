"""Chooses what a table's rows are about, or finds that no type fits."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from opsgraph.importers.rules.headers import ARROWS
from opsgraph.importers.rules.heads import place_by_heads
from opsgraph.importers.rules.lexicon import UNKNOWN
from opsgraph.importers.rules.marks import marks, most
from opsgraph.importers.rules.plan import (
    Party,
    Plan,
    Tie,
    apply_meaning,
    place_by_cells,
    place_declared,
    specific_fields,
)
from opsgraph.importers.rules.senses import GENERIC, TYPED, LinkSense, Senses, far_types
from opsgraph.importers.rules.table import SAMPLE_ROWS, Table
from opsgraph.importers.rules.wording import has, is_vetoed, types_in_title, words_in
from opsgraph.ontology.context import Context
from opsgraph.ontology.questions import Meaning, TablePlan, item_id
from opsgraph.text import name_key

UNNAMED = 0.5  # the header says nothing, so the other columns must
DECIDED = 10.0
_UNIQUE = 0.9


class Candidate(NamedTuple):
    plan: Plan
    rank: float  # of its name column
    titled: bool  # a title names its type
    specific: int  # its own properties that are signs of its type


def column_item(header: str) -> str:
    return item_id("unclear_column", name_key(header))


def senses_of(context: Context, table: Table) -> list[Senses]:
    headers = (words_in(context, [column.title]) for column in table.columns)
    about = words_in(context, table.titles)
    about += [w for words in headers if has(words, "ids") or has(words, "labels") for w in words]
    topics = {topic for word in about for topic in word.topics}
    return [Senses(context, column, topics) for column in table.columns]


def _meanings(
    context: Context, columns: list[Senses], decided: TablePlan | None
) -> dict[Senses, Meaning]:
    meanings = {}
    for senses in columns:
        decision = context.decision_on(column_item(senses.column.title))
        if decision and decision.verb in ("column", "reject"):
            meanings[senses] = decision.meaning or Meaning("ignore")
        elif decided and senses.column.title in decided.columns:
            meanings[senses] = decided.columns[senses.column.title]
    return meanings


def _planned(
    context: Context,
    type_: str,
    name: Senses,
    columns: list[Senses],
    meanings: Mapping[Senses, Meaning],
) -> Plan:
    plan = Plan(type_, Party(name, (type_,)), columns)
    for senses, meaning in meanings.items():
        if senses is not name:
            apply_meaning(context, plan, senses, meaning)
    place_declared(context, plan)
    return plan


def _is_key(senses: Senses) -> bool:
    return senses.column.uniqueness >= _UNIQUE and senses.holds_names


def _name_columns(
    context: Context, type_: str, columns: list[Senses], meanings: Mapping[Senses, Meaning]
) -> Iterator[tuple[Senses, float]]:
    first_key = next(filter(_is_key, columns), None)
    for senses in columns:
        if senses in meanings:
            if meanings[senses].role == "name":
                yield senses, TYPED - 0.1
        elif rank := senses.as_name(type_):
            yield senses, rank
        elif marks(context.ontology).certain[type_].match_most(senses.sample) and _is_key(senses):
            if context.ontology.types[type_].naming == "numbered":
                yield senses, TYPED
        elif senses in (first_key, columns[0]) and _ends_in_document(senses, type_):
            yield senses, TYPED - 0.2
        elif senses is first_key and _says_nothing(senses, type_) and senses.can_name(type_):
            yield senses, UNNAMED


def _ends_in_document(senses: Senses, type_: str) -> bool:
    """An "Emergency runbook" is a runbook, while a "Print server" need not be a table's subject."""
    is_document = senses.context.ontology.types[type_].naming in ("titled", "numbered")
    return (
        is_document and bool(senses.head and type_ in senses.head.types) and senses.can_name(type_)
    )


def _says_nothing(senses: Senses, type_: str) -> bool:
    """A blank corner, "Item", or a header such as "Linux boxes" that is not understood whole."""
    words = senses.wordings[0].words if senses.wordings else ()
    if is_vetoed(words):
        return False
    return not words or type_ in words[-1].named or UNKNOWN in words or len(words) == 1


def _candidates(
    context: Context, table: Table, columns: list[Senses], meanings: Mapping[Senses, Meaning]
) -> Iterator[Candidate]:
    titled = types_in_title(context, table.titles)
    # "Runbook ID" and "Incident date" say what the rows are as well as a title does.
    compounds = (w.words for senses in columns for w in senses.wordings[:1] if len(w.words) > 1)
    leading = {t for words in compounds for t in words[0].types if not words[-1].named}
    titled |= {t for t in leading if context.ontology.types[t].naming in ("numbered", "titled")}
    for type_, declared in context.ontology.types.items():
        for name, rank in (
            () if declared.part_of else _name_columns(context, type_, columns, meanings)
        ):
            plan = _planned(context, type_, name, columns, meanings)
            if rank >= TYPED or type_ in titled:  # once named, weaker signs may bear it out
                place_by_cells(context, plan)
                place_by_heads(context, plan)
            yield Candidate(plan, rank, type_ in titled, specific_fields(context, plan))


def _names_start(plan: Plan) -> bool:
    """Whether the subject's header is one side of a pair, like "Caller" or "Primary host"."""
    starts = {e.relationship for word in plan.subject.senses.words for e in word.ends if e.reverse}
    return any(tie.relationship in starts and not tie.reverse for tie in plan.ties)


def _pair_candidates(
    context: Context, columns: list[Senses], meanings: Mapping[Senses, Meaning]
) -> Iterator[Candidate]:
    """Tables such as "Caller | Callee", whose headers have no word for a type."""
    for senses in columns:
        plain = (w for w, _ in senses.wordings if all(word.ends or word.is_filler for word in w))
        starts = [end for word in next(plain, ()) for end in word.ends if end.reverse]
        for end in () if senses in meanings else starts:
            for type_ in context.ontology.relationships[end.relationship].start[:1]:
                plan = _planned(context, type_, senses, columns, meanings)
                hinted = marks(context.ontology).likely[type_]
                fits = senses.looks_like(type_) if hinted else senses.can_name(type_)
                if (
                    fits
                    and _names_start(plan)
                    and (hinted or not end.weak or end[0] in senses.topics)
                ):
                    yield Candidate(plan, TYPED, False, 0)


def _sides_among(columns: list[Senses], named: list[Senses], peer: str) -> list[Senses]:
    """The columns around an arrow, those with a word for the type, or two that look like it."""
    for before, between, after in zip(columns, columns[1:], columns[2:], strict=False):
        if (
            before in named
            and after in named
            and most(cell in ARROWS for cell in between.column.filled)
        ):
            return [before, after]
    worded = [s for s in named if any(peer in word.named for word in s.words)]
    alike = [
        s for s in named if s.looks_like(peer) and not is_vetoed(w for w in s.words if not w.ends)
    ]
    adjacent = len(alike) == 2 and columns.index(alike[1]) - columns.index(alike[0]) == 1
    return alike if adjacent and len(worded) < 2 else worded


def _titled_pair(context: Context, columns: list[Senses]) -> Candidate | None:
    """Under the title "Failover pairs", any two columns of hosts are the pairs."""
    for name, declared in context.ontology.relationships.items():
        peer = next((a for a, b in sorted(declared.pairs) if a == b), "")
        sides = [
            senses
            for senses in columns
            if peer
            and name in senses.topics
            and senses.can_name(peer)
            and not has(senses.words, "ids")
        ]
        sides = _sides_among(columns, sides, peer)
        ends = [
            {e.reverse for w in s.words for e in w.ends if e.relationship == name} for s in sides
        ]
        if len(sides) == 2 and any(UNKNOWN in side.words for side in sides):
            start, end = sides[::-1] if ends[0] == {False} or ends[1] == {True} else sides
            plan = Plan(peer, Party(start, (peer,)), columns, rows_are_ties=True)
            plan.tie(
                plan.subject,
                end,
                LinkSense(name, False, far_types(context, name, peer, False), peer, True),
            )
            return Candidate(plan, TYPED, True, 0)
    return None


def _has_likelier_name(found: Candidate, before: list[Senses]) -> bool:
    """An asset's number or a description names the rows only if no unknown column could."""
    plan, name = found.plan, found.plan.subject.senses
    if any(not sense.hinted for sense in name.as_property(plan.type)):
        return any(UNKNOWN in senses.words for senses in before)
    strange = (s for s in plan.unplaced if s.words == {UNKNOWN} and _is_key(s))
    by_id = has(name.words, "ids") and found.rank < TYPED
    return by_id and any(senses.looks_like(plan.type) for senses in strange)


def _is_about_something_else(found: Candidate) -> bool:
    """In "Job | Server | Owner" the owner is the job's; in a log, one host has many rows."""
    plan = found.plan
    before = plan.columns[: plan.columns.index(plan.subject.senses)]
    keys = [s for s in before if s in plan.unplaced and _is_key(s) and len(s.sample) > 1]
    if _has_likelier_name(found, keys):
        return True
    if any(not (s.as_name(plan.type) or (found.titled and has(s.words, "ids"))) for s in keys):
        return not found.specific or plan.subject.column.uniqueness < _UNIQUE
    strange = [s for s in plan.unplaced if UNKNOWN in s.words]
    explained = len(plan.ties) + len(plan.subject.fields)
    if not (found.specific or found.titled) and found.rank <= TYPED and len(strange) > explained:
        return True
    rows = list(zip(*(party.column.cells[:SAMPLE_ROWS] for party in plan.parties), strict=True))
    rows = [row for row in rows if row[0]]
    return len(set(rows)) < 0.7 * len(rows) and found.specific < 2 and bool(plan.unplaced)


def _is_convincing(found: Candidate) -> bool:
    """The less the name's header says, the more the title, the values and other columns must."""
    plan, name = found.plan, found.plan.subject.senses
    signs = found.specific + sum(tie.near is plan.subject for tie in plan.ties)
    alike = name.looks_like(plan.type)
    if _names_start(plan):
        return True
    if (name.lists_labels and not alike and signs < 2) or _is_about_something_else(found):
        return False
    if found.rank > TYPED:
        own_word = not any(len(word.named) > 1 or word.ends for word in name.words)
        return bool(signs or plan.subject.fields) or (
            own_word and _is_key(name) and (alike or len(plan.columns) > 1)
        )
    if found.rank > GENERIC + 0.5:
        return signs > 0 or found.titled + alike + bool(plan.subject.fields) > 1
    declared = name.context.ontology.types[plan.type]
    own = [f for f in plan.subject.fields if not declared.properties[f.key].common]
    typical = any(f.senses.is_typical(plan.type, f.key) for f in own)
    if declared.letterhead and not found.titled:
        return False  # an invoice and a quotation have the same columns
    if found.rank > UNNAMED:
        # Ids such as "CHG-12" say that they are something else.
        numbered = declared.naming == "numbered" and not is_vetoed(
            words_in(name.context, name.sample[:1])
        )
        backed = alike or typical or (numbered and signs > 1)
        return found.specific + backed > 1 or (found.titled and signs > 0)
    if found.specific > 1:
        return alike or found.titled or not declared.name_hints
    return signs > 1 and (typical or (found.titled and found.specific > 0))


def _score(context: Context, found: Candidate) -> float:
    plan, name = found.plan, found.plan.subject.senses
    explained = len(plan.ties) + sum(len(party.fields) for party in plan.parties)
    score = explained + found.specific + found.rank + 1.5 * found.titled + name.column.uniqueness
    if marks(context.ontology).likely[plan.type]:
        score += 0.6 if name.looks_like(plan.type) else -0.6
    roles = {e.relationship for word in name.words for e in word.ends if not (e.reverse or e.weak)}
    if roles:  # "Owner" is a row's subject only if nothing else is, least of all what it owns
        score -= 6 if any(tie.reverse and tie.relationship in roles for tie in plan.ties) else 2.5
    return score - plan.columns.index(name) * 0.3 - _rivalry(context, found)


def _rivalry(context: Context, found: Candidate) -> float:
    """Rows with an incident's id are incidents, and a leading key is a likelier subject."""
    plan = found.plan
    keys = [
        t
        for t in plan.ties
        if t.reverse and t.far.column.uniqueness == 1 and all(t.far.column.cells[:SAMPLE_ROWS])
    ]
    if any(context.ontology.types[t.far.types[0]].naming == "numbered" for t in keys):
        return 6 * (found.specific < 2)
    leads = any(t.far.senses is plan.columns[0] and not t.far.fields for t in keys)
    return 2.5 * (leads and found.specific < 2 and found.rank <= TYPED)


def _assign_sides(plan: Plan, pair: Tie) -> None:
    """Between "Caller" and "Callee", an "Owner" is the row's unless its header names a side."""
    for tie in [tie for tie in plan.ties if tie.relationship != pair.relationship]:
        words = {word for word in tie.far.senses.words if word.ends}
        sides = [
            side
            for side, other in ((pair.near, pair.far), (pair.far, pair.near))
            if words & side.senses.words - other.senses.words
        ]
        if len(sides) == 1:
            tie.near = sides[0]
        else:
            plan.ties.remove(tie)
            plan.others = [party for party in plan.others if party is not tie.far]


def _settle_subject(found: Candidate) -> Plan:
    """Finds whether each row is a relationship, and keeps its open ends from becoming anchors."""
    plan, subject = found.plan, found.plan.subject
    own = [tie for tie in plan.ties if tie.near is subject]
    peer = next((tie for tie in own if plan.type in tie.far.types), None)
    numbered = has((word for senses in plan.unplaced[:1] for word in senses.words), "ids")
    repeats = subject.column.uniqueness < _UNIQUE
    listed_by_pair = peer is not None and (repeats or (numbered and len(own) == 1))
    plan.rows_are_ties |= not found.specific and (_names_start(plan) or listed_by_pair)
    if peer and _names_start(plan) and not found.specific:
        _assign_sides(plan, peer)
    if plan.rows_are_ties:
        subject.fields.clear()
        named = [word.named for word in subject.senses.words if plan.type in word.named]
        if peer and all(len(types) > 1 for types in named):
            subject.types, subject.presumed = peer.far.types, plan.type
    return plan


def choose_plan(context: Context, table: Table, decided: TablePlan | None = None) -> Plan | None:
    columns = senses_of(context, table)
    meanings = _meanings(context, columns, decided)
    if decided and decided.type in context.ontology.types:
        return _decided_plan(context, decided.type, columns, meanings)
    candidates = [
        *_candidates(context, table, columns, meanings),
        *_pair_candidates(context, columns, meanings),
    ]
    best = max(filter(_is_convincing, candidates), key=lambda c: _score(context, c), default=None)
    if not (best and (best.specific or best.plan.ties)) and not meanings:
        best = _titled_pair(context, columns) or best
    return _settle_subject(best) if best else None


def _decided_plan(
    context: Context, type_: str, columns: list[Senses], meanings: Mapping[Senses, Meaning]
) -> Plan:
    def fitness(senses: Senses) -> float:
        if senses in meanings:
            return DECIDED if meanings[senses].role == "name" else -DECIDED
        return senses.as_name(type_) + UNNAMED * _is_key(senses)

    return _planned(context, type_, max(columns, key=fitness), columns, meanings)


def plan_for(context: Context, table: Table, type_: str) -> Plan | None:
    """The plan for a table or form whose type is known, if it has a column for the name."""
    columns = senses_of(context, table)
    meanings = _meanings(context, columns, None)
    named = [
        found for found in _name_columns(context, type_, columns, meanings) if found[1] > UNNAMED
    ]
    if not named:
        return None
    return _planned(context, type_, max(named, key=lambda found: found[1])[0], columns, meanings)

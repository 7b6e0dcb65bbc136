"""Tables whose rows are relationships, such as "Caller | Callee", and describe neither end."""

from collections.abc import Iterator

from opsgraph.importers.rules.columns.candidates import Candidate, Meanings, planned
from opsgraph.importers.rules.columns.links import LinkSense
from opsgraph.importers.rules.columns.senses import TYPED, Senses
from opsgraph.importers.rules.ends import far_types
from opsgraph.importers.rules.lexicon import UNKNOWN, End
from opsgraph.importers.rules.marks import ARROWS, marks, most
from opsgraph.importers.rules.plan import Party, Plan, Tie
from opsgraph.importers.rules.table import UNIQUE
from opsgraph.importers.rules.wording import has, is_vetoed
from opsgraph.ontology.context import Context


def names_start(plan: Plan) -> bool:
    """Whether the subject's header is one side of a pair, like "Caller" or "Primary host"."""
    starts = plan.subject.senses.starts
    return any(tie.relationship in starts and not tie.reverse for tie in plan.ties)


def _plain_starts(senses: Senses) -> list[End]:
    """The starts that a header names with no other word, not even one for a type."""
    for words, _ in senses.wordings:
        if all(word.ends or word.is_filler for word in words):
            return [end for word in words for end in word.ends if end.reverse]
    return []


def _may_start(senses: Senses, type_: str, end: End) -> bool:
    if marks(senses.context.ontology).likely[type_]:
        return senses.cells.look_like(type_)
    return senses.cells.can_name(type_) and (not end.weak or end.relationship in senses.topics)


def pair_candidates(
    context: Context, columns: list[Senses], meanings: Meanings
) -> Iterator[Candidate]:
    for senses in (senses for senses in columns if senses not in meanings):
        for end in _plain_starts(senses):
            types = context.ontology.relationships[end.relationship].start
            if types and _may_start(senses, types[0], end):
                plan = planned(context, types[0], senses, columns, meanings)
                if names_start(plan):
                    yield Candidate(plan, TYPED)


def _sides(columns: list[Senses], peer: str) -> list[Senses]:
    """The columns around an arrow, those with a word for the type, or two that look like it."""
    named = [s for s in columns if s.cells.can_name(peer) and not has(s.words, "ids")]
    for before, between, after in zip(columns, columns[1:], columns[2:], strict=False):
        if before in named and after in named and most(c in ARROWS for c in between.column.filled):
            return [before, after]
    worded = [s for s in named if any(peer in word.named for word in s.words)]
    alike = [s for s in named if s.cells.look_like(peer)]
    alike = [s for s in alike if not is_vetoed(word for word in s.words if not word.ends)]
    adjacent = len(alike) == 2 and columns.index(alike[1]) - columns.index(alike[0]) == 1
    return alike if adjacent and len(worded) < 2 else worded


def _in_order(relationship: str, sides: list[Senses]) -> list[Senses]:
    """The left side is the start, unless a header says otherwise."""
    left, right = (
        {end.reverse for word in s.words for end in word.ends if end.relationship == relationship}
        for s in sides
    )
    return sides[::-1] if left == {False} or right == {True} else sides


def titled_pair(context: Context, columns: list[Senses]) -> Candidate | None:
    """Under the title "Failover pairs", any two columns of hosts are the pairs."""
    topics = {topic for senses in columns for topic in senses.topics}
    for name, declared in context.ontology.relationships.items():
        peer = min((start for start, end in declared.pairs if start == end), default="")
        sides = _sides(columns, peer) if peer and name in topics else []
        if len(sides) == 2 and any(UNKNOWN in side.words for side in sides):
            start, end = _in_order(name, sides)
            plan = Plan(peer, Party(start, (peer,)), columns, rows_are_ties=True)
            far = far_types(context, name, peer, False)
            plan.tie(plan.subject, end, LinkSense(name, False, far, peer))
            return Candidate(plan, TYPED, titled=True)
    return None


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


def settle_pairs(plan: Plan) -> None:
    """Finds whether each row is a relationship, and keeps its open ends from becoming anchors."""
    subject, own = plan.subject, plan.own_ties
    peer = next((tie for tie in own if plan.type in tie.far.types), None)
    numbered = any(has(senses.words, "ids") for senses in plan.unplaced[:1])
    repeats = subject.column.uniqueness < UNIQUE
    listed_by_pair = peer is not None and (repeats or (numbered and len(own) == 1))
    plan.rows_are_ties |= names_start(plan) or listed_by_pair
    if peer and names_start(plan):
        _assign_sides(plan, peer)
    if plan.rows_are_ties:
        subject.fields.clear()
        named = [word.named for word in subject.senses.words if plan.type in word.named]
        if peer and all(len(types) > 1 for types in named):
            subject.types, subject.presumed = peer.far.types, plan.type

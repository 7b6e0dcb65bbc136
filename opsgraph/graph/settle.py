"""Which entity a mention means, and which relationship a link is."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from sqlalchemy import Connection

from opsgraph.claims import Link, Mention, Source
from opsgraph.importers.filing import Bundle
from opsgraph.ledger import resolved
from opsgraph.ledger.claims import Sourced
from opsgraph.ledger.resolved import DatedEdge, Entity
from opsgraph.ontology.model import Ontology
from opsgraph.ontology.questions import Example, Question, item_id
from opsgraph.ontology.rulings import Rulings
from opsgraph.text import clean

SPLIT = "split:"  # starts the qualifier of an entity that a reviewer split off
Entities = dict[str, list[Entity]]  # by key


class LeftOut(NamedTuple):
    """A link that passed the gate and makes no edge. An end is None if it has not settled."""

    key: str
    source: int
    origin: Source
    link: Link
    start: Entity | None
    end: Entity | None

    @property
    def open_ends(self) -> list[Mention]:
        ends = (self.link.start, self.start), (self.link.end, self.end)
        return [mention for mention, entity in ends if entity is None]


def candidates(mention: Mention, source: int, entities: Sequence[Entity]) -> list[Entity]:
    """The entities of a name that a mention of it in `source` may mean. One: it has settled."""
    if mention.qualifier and (told := list(_with_qualifier(mention, entities))):
        return told
    found = [entity for entity in entities if entity.type in mention.types or not mention.types]
    if len(found) < 2 or mention.qualifier:
        return found
    found = [entity for entity in found if entity.type == mention.presumed] or found
    identified = [entity for entity in found if source in entity.sources]
    return identified or [entity for entity in found if not entity.qualifier.startswith(SPLIT)]


def _with_qualifier(mention: Mention, entities: Sequence[Entity]) -> Iterator[Entity]:
    """A name's entities are sorted. They may be thousands: one line on each of many invoices."""
    identity = attrgetter("type", "qualifier")
    for wanted in ((type_, mention.qualifier) for type_ in mention.types):
        position = bisect_left(entities, wanted, key=identity)
        if position < len(entities) and identity(entities[position]) == wanted:
            yield entities[position]


def settle(mention: Mention, source: int, entities: Sequence[Entity]) -> Entity | None:
    if len(entities) == 1 and entities[0].type in mention.types:
        return entities[0]
    found = candidates(mention, source, entities)
    return found[0] if len(found) == 1 else None


def relationship_of(link: Link, start: str, end: str, ontology: Ontology) -> str | None:
    """The one reading that the ontology leaves for a link between two types."""
    declared = ontology.relationships
    known = [name for name in link.types if name in declared]
    if link.fallback and any((end, start) in declared[name].pairs for name in known):
        return None
    fitting = [name for name in known if (start, end) in declared[name].pairs]
    return fitting[0] if len(fitting) == 1 else None


def end_keys(stated: Mapping[str, Sourced], rulings: Rulings) -> dict[str, str]:
    """The key of each name that a link ends at."""
    bundles = (bundle for sourced in stated.values() for _, bundle in sourced)
    names = {link.end.name for bundle in bundles for link in bundle.links}
    return {name: rulings.key_of(name) for name in names}


class Linker:
    """Turns the links among some claims into edges between the entities as they stand."""

    def __init__(
        self,
        connection: Connection,
        rulings: Rulings,
        stated: Mapping[str, Sourced],
        known: Entities | None = None,
    ) -> None:
        keys = end_keys(stated, rulings)
        self.entities = dict(known or {})
        wanted = {*stated, *keys.values()}.difference(self.entities)
        self.entities |= resolved.entities_of(connection, wanted)
        self._by_name = {name: self.entities.get(key, []) for name, key in keys.items()}
        self.left_out: list[LeftOut] = []  # filled by `edges`
        self._ontology = rulings.ontology
        self._readings: dict[tuple[tuple[str, ...], bool, str, str], str | None] = {}

    def edges(
        self, key: str, sourced: Iterable[tuple[int, Bundle]]
    ) -> Iterator[tuple[DatedEdge, int, Source, Link]]:
        """Each link filed under `key` that loads, with its edge and where it is stated."""
        starts = self.entities.get(key, ())
        for source, bundle in sourced:
            for link in bundle.links:
                if link.hold is not None:
                    continue
                ends = self._by_name[link.end.name]
                start = settle(link.start, source, starts) or self._box(link.start, source, starts)
                end = settle(link.end, source, ends) or self._box(link.end, source, ends)
                if start is not None and end is not None:
                    # Two boxes with one name are two instances, so their arrow is no loop.
                    if start is end and not link.start.types:
                        continue
                    case = link.types, link.fallback, start.type, end.type
                    if case not in self._readings:
                        self._readings[case] = relationship_of(link, *case[2:], self._ontology)
                    if type_ := self._readings[case]:
                        edge = type_, start.id, end.id, max(start.born, end.born)
                        yield edge, source, bundle.source, link
                        continue
                if self._is_missed(link, start, end):
                    self.left_out.append(LeftOut(key, source, bundle.source, link, start, end))

    def _box(self, mention: Mention, source: int, entities: Sequence[Entity]) -> Entity | None:
        """A supplier may bill for a service by its name, but no diagram draws an invoice's line."""
        if mention.types:
            return None
        types = self._ontology.types
        wholes = [e for e in entities if e.type in types and not types[e.type].part_of]
        return settle(mention, source, wholes)

    def _is_missed(self, link: Link, start: Entity | None, end: Entity | None) -> bool:
        """A diagram draws much that is no entity. A tick beside a known name is meant as a fact."""
        if link.fallback or not (start or end or link.start.types or link.end.types):
            return False
        if link.start.types and link.end.types:
            return True
        is_tick = link.evidence.row is not None and link.evidence.column is not None
        if is_tick and start and end:  # unless it has loaded the other way round
            declared = self._ontology.relationships.values()
            return not any((end.type, start.type) in found.pairs for found in declared)
        return is_tick


def in_words(link: Link) -> str:
    return f"{clean(link.start.name)} {' or '.join(link.types)} {clean(link.end.name)}"


def question_about(left: LeftOut) -> Question | None:
    """None if the cause is a name, which is asked about for all its links at once."""
    said = " or ".join(left.link.types)
    if left.start and left.end:
        case = f"from {left.start.type} to {left.end.type}"
        summary = f"{said} is stated {case}, which has no one reading in the ontology."
    elif any(mention.types for mention in left.open_ends):
        return None
    else:
        case = "a matrix"
        summary = f"{said} is ticked for names that no other table gives one type."
    examples = (Example(in_words(left.link), left.link.evidence),)
    return Question(item_id("unsettled", said, case), "unsettled", summary, examples=examples)

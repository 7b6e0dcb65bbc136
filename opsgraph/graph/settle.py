"""Which entity a mention means, and which relationship a link is."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from sqlalchemy import Connection

from opsgraph.claims import Link, Mention, Source
from opsgraph.importers.filing import Bundle
from opsgraph.ledger import resolved
from opsgraph.ledger.claims import Sourced
from opsgraph.ledger.resolved import DatedEdge, Entity
from opsgraph.ontology.model import Ontology
from opsgraph.ontology.rulings import Rulings

SPLIT = "split:"  # starts the qualifier of an entity that a reviewer split off


def candidates(mention: Mention, source: int, entities: Sequence[Entity]) -> list[Entity]:
    """The entities of a name that a mention of it in `source` may mean. One: it has settled."""
    found = [entity for entity in entities if entity.type in mention.types or not mention.types]
    if len(found) < 2:
        return found
    if mention.qualifier:
        return [entity for entity in found if entity.qualifier == mention.qualifier] or found
    found = [entity for entity in found if entity.type == mention.presumed] or found
    identified = [entity for entity in found if source in entity.sources]
    return identified or [entity for entity in found if not entity.qualifier.startswith(SPLIT)]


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


class Linker:
    """Turns the links among some claims into edges between the entities as they stand."""

    def __init__(self, connection: Connection, rulings: Rulings, stated: Mapping[str, Sourced]):
        ends = {
            link.end.name
            for sourced in stated.values()
            for _, bundle in sourced
            for link in bundle.links
        }
        keys = {name: rulings.key_of(name) for name in ends}
        self.entities = resolved.entities_of(connection, {*stated, *keys.values()})
        self._by_name = {name: self.entities.get(key, []) for name, key in keys.items()}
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
                start = settle(link.start, source, starts)
                end = settle(link.end, source, self._by_name[link.end.name])
                # An arrow between two boxes with one name joins two instances, not one to itself.
                if start is None or end is None or (start is end and not link.start.types):
                    continue
                case = link.types, link.fallback, start.type, end.type
                if case not in self._readings:
                    self._readings[case] = relationship_of(link, *case[2:], self._ontology)
                if type_ := self._readings[case]:
                    edge = type_, start.id, end.id, max(start.born, end.born)
                    yield edge, source, bundle.source, link

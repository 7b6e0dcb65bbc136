"""Entities, their values and their edges, each with the places that state it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from collections.abc import Set as AbstractSet
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace
from sqlalchemy import Connection

from opsgraph.answers.citations import Citation, Citer
from opsgraph.claims import Evidence, Hold, Item, Link, Mention, Primitive, Review, Value
from opsgraph.errors import NotFoundError
from opsgraph.gate import value_evidence
from opsgraph.graph.settle import Linker, settle
from opsgraph.importers.filing import referrers
from opsgraph.ledger import claims, resolved
from opsgraph.ledger.claims import Sourced
from opsgraph.ledger.resolved import Entity
from opsgraph.normalize.values import comparable
from opsgraph.ontology.rulings import Rulings
from opsgraph.pipeline.catch_up import catch_up_ledger
from opsgraph.pipeline.store import Store
from opsgraph.text import name_key, storable

MAX_SOURCES = 10  # cited for one fact
State = Literal["loaded", "disputed", "overruled", "unverified", "held"]


@dataclass(frozen=True)
class EntityRef:
    id: str
    type: str
    name: str
    properties: dict[str, Any]


@dataclass(frozen=True)
class ValueFact:
    key: str
    value: Primitive
    state: State
    sources: list[Citation]
    note: str = ""  # why it is held, or who let it in


@dataclass(frozen=True)
class EdgeFact:
    type: str
    start: EntityRef
    end: EntityRef
    sources: list[Citation]


@dataclass(frozen=True)
class Doubt:
    """A name or a relationship that a document may state, and that is not in the graph."""

    claim: str
    state: State
    reason: str
    item: str  # the review item
    source: Citation


class StatedEdge(NamedTuple):
    type: str
    start: Entity
    end: Entity
    links: list[tuple[int, str, Link]]  # source, origin, link


class _Uses(NamedTuple):
    items: list[tuple[int, str, Item]]  # source, origin, item
    namings: dict[int, tuple[int, Evidence, str]]  # each source's first, as `Citer.cite` takes it


def _uses_by_id(sourced: Sourced, entities: list[Entity]) -> dict[str, _Uses]:
    uses: dict[str, _Uses] = defaultdict(lambda: _Uses([], {}))
    for source, bundle in sourced:
        for type_, item in bundle.items:
            meant = settle(Mention(item.name, (type_,), qualifier=item.qualifier), source, entities)
            if meant and item.qualifier in ("", meant.qualifier):
                uses[meant.id].items.append((source, bundle.source, item))
        for naming in bundle.namings:
            if naming.uses and (meant := settle(naming.mention, source, entities)):
                uses[meant.id].namings.setdefault(source, (source, naming.evidence, bundle.source))
    return uses


def ref(entity: Entity) -> EntityRef:
    properties = {key: value for key, value in entity.properties.items() if key != "name"}
    return EntityRef(entity.id, entity.type, entity.properties["name"], properties)


def key_in(entity_id: str, qualified: bool) -> str:
    key = entity_id.partition(":")[2]
    return key.rpartition("#")[0] if qualified else key


def key_of(entity: Entity) -> str:
    return key_in(entity.id, bool(entity.qualifier))


class Facts:
    """Reads one snapshot of the ledger."""

    def __init__(self, connection: Connection, rulings: Rulings) -> None:
        self.connection, self.rulings = connection, rulings
        self.citer = Citer(connection)
        self._claims: dict[str, Sourced] = {}
        self._entities: dict[str, list[Entity]] = {}
        self._sorted_out: dict[str, dict[str, _Uses]] = {}

    def claims_on(self, keys: Iterable[str]) -> dict[str, Sourced]:
        wanted = list(keys)
        self._claims |= claims.about(self.connection, set(wanted).difference(self._claims))
        return {key: self._claims.setdefault(key, []) for key in wanted}

    def entities_on(self, keys: Iterable[str]) -> dict[str, list[Entity]]:
        wanted = list(keys)
        self._entities |= resolved.entities_of(
            self.connection, set(wanted).difference(self._entities)
        )
        return {key: self._entities.setdefault(key, []) for key in wanted}

    def find(self, name: str) -> tuple[str, list[Entity]]:
        """The entities that a name or a node's id stands for, with their key."""
        key = self.rulings.key_of(storable(name))
        found = self.entities_on([key])[key]
        if not found and ":" in name and (entity := self.with_ids({name}).get(name)):
            return key_of(entity), [entity]
        return key, found

    def with_ids(self, ids: AbstractSet[str]) -> dict[str, Entity]:
        """An id does not tell whether a "#" in it is its name's or starts a qualifier."""
        keys = {key_in(storable(id_), qualified) for id_ in ids for qualified in (False, True)}
        found = self.entities_on(keys).values()
        return {entity.id: entity for entities in found for entity in entities if entity.id in ids}

    def types_of(self, name: str) -> set[str]:
        return {entity.type for entity in self.find(name)[1]}

    def not_found(self, name: str) -> NotFoundError:
        near = self.near_names(name)
        remedy = f"Near names: {', '.join(near)}." if near else "Try `opsgraph search`."
        return NotFoundError(f'"{name}" was not found in the graph.', remedy)

    def near_names(self, name: str, limit: int = 8) -> list[str]:
        from rapidfuzz import fuzz, process

        key = name_key(storable(name))
        keys = resolved.keys_from(self.connection, key, limit) if key else []
        if key and not keys:
            everything = resolved.all_keys(self.connection)
            keys = [other for other in everything if key in other][:limit]
            alike = process.extract(
                key, everything, scorer=fuzz.ratio, limit=limit, score_cutoff=65
            )
            keys = list(dict.fromkeys(keys + [match[0] for match in alike]))[:limit]
        found = self.entities_on(keys)
        return [found[key][0].properties["name"] for key in keys]

    def referrers(self, keys: Iterable[str], types: Collection[str] | None = None) -> list[str]:
        """The names under which the links that end at these are filed."""
        bundles = (bundle for sourced in self.claims_on(keys).values() for _, bundle in sourced)
        return sorted(referrers(bundles, types))

    def edges_from(
        self,
        starts: Iterable[str],
        ends: Collection[str] | None = None,
        types: Collection[str] | None = None,
    ) -> list[StatedEdge]:
        """The edges that start at these names; if given, only to those names and of those types."""

        def wanted(link: Link) -> bool:
            of_type = types is None or any(type_ in types for type_ in link.types)
            return of_type and (ends is None or self.rulings.key_of(link.end.name) in ends)

        stated = {
            key: [(s, replace(b, links=list(filter(wanted, b.links)))) for s, b in sourced]
            for key, sourced in self.claims_on(starts).items()
        }
        linker = Linker(self.connection, self.rulings, stated)
        self._entities |= linker.entities
        by_id = {entity.id: entity for found in linker.entities.values() for entity in found}
        links = defaultdict(list)
        for key, sourced in stated.items():
            for edge, source, origin, link in linker.edges(key, sourced):
                if types is None or edge[0] in types:
                    links[edge[:3]].append((source, str(origin), link))
        return [StatedEdge(t, by_id[a], by_id[b], links[t, a, b]) for t, a, b in sorted(links)]

    def cited(self, edge: StatedEdge) -> EdgeFact:
        links = edge.links[:MAX_SOURCES]
        cited = [self.citer.cite(source, link.evidence, origin) for source, origin, link in links]
        return EdgeFact(edge.type, ref(edge.start), ref(edge.end), list(dict.fromkeys(cited)))

    def namings(self, entity: Entity) -> list[Citation]:
        """Where the entity's name stands: its own rows and sentences first."""
        items, namings = self._uses(entity)
        places = [(s, item.evidence, origin) for s, origin, item in items if not item.hold]
        described = {source for source, _, _ in places}
        places += [place for source, place in namings.items() if source not in described]
        return list(dict.fromkeys(self.citer.cite(*place) for place in places[:MAX_SOURCES]))

    def values(self, entity: Entity) -> list[ValueFact]:
        declared = self.rulings.ontology.types[entity.type].properties
        stated: dict[tuple[str, str, State, str], tuple[Primitive, list[Citation]]] = {}
        for source, origin, item in self._uses(entity).items:
            for value in item.values:
                shown = value.text if value.value is None else value.value
                hold = value.hold or item.hold
                same = comparable(shown, declared.get(value.key))
                state = state_of(hold) if hold else self._standing(entity, value, same)
                note = reasons_of(hold) if hold else _reviewed(value.review)
                cited = stated.setdefault((value.key, same, state, note), (shown, []))[1]
                if len(cited) < MAX_SOURCES:
                    cited.append(self.citer.cite(source, value_evidence(item, value), origin))
        return [
            ValueFact(key, shown, state, cited, note)
            for (key, _, state, note), (shown, cited) in stated.items()
        ]

    def _uses(self, entity: Entity) -> _Uses:
        """Sorted out once for all the namesakes, of which there may be thousands."""
        key = key_of(entity)
        if key not in self._sorted_out:
            self._sorted_out[key] = _uses_by_id(
                self.claims_on([key])[key], self.entities_on([key])[key]
            )
        return self._sorted_out[key][entity.id]

    def _standing(self, entity: Entity, value: Value, same: str) -> State:
        if value.key in entity.properties.get("_disputed", ()):
            return "disputed"
        prop = self.rulings.ontology.types[entity.type].properties.get(value.key)
        loaded = entity.properties.get(value.key, "")
        stands = prop is None or prop.multiple or comparable(loaded, prop) == same
        return "loaded" if stands else "overruled"


@contextmanager
def snapshot(store: Store) -> Iterator[Facts]:
    catch_up_ledger(store)
    with store.ledger.read() as connection:
        yield Facts(connection, store.rulings(connection))


def state_of(hold: Hold) -> State:
    return "held" if hold.verified else "unverified"


def reasons_of(hold: Hold) -> str:
    return " ".join(reason.message for reason in hold.reasons)


def _reviewed(review: Review | None) -> str:
    if review is None:
        return ""
    corrected = f'Corrected by {review.by} from "{review.original}".'
    return corrected if review.original else f"Accepted by {review.by}."

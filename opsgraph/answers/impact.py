"""What else breaks, whom to call, and which document says so."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from opsgraph.answers.doubts import doubts, gaps
from opsgraph.answers.facts import (
    Doubt,
    EdgeFact,
    EntityRef,
    Facts,
    StatedEdge,
    ValueFact,
    key_of,
    ref,
)
from opsgraph.ledger.resolved import Entity
from opsgraph.ledger.rows import slices

MEMBERS_LIMIT = 500  # of all the teams to call, together


@dataclass(frozen=True)
class Affected:
    entity: EntityRef
    path: list[str]  # names, from this entity to the one that failed
    edges: list[EdgeFact]  # to what it needs in the layer before; the first is on `path`


@dataclass(frozen=True)
class Contact:
    entity: EntityRef
    reach: list[ValueFact]  # phone numbers and e-mail addresses
    edges: list[EdgeFact]  # what it is responsible for; for a member, its team
    members: list["Contact"]


@dataclass(frozen=True)
class Dispute:
    entity: EntityRef
    values: list[ValueFact]


@dataclass(frozen=True)
class Impact:
    entities: list[EntityRef]
    affected: list[Affected]  # nearest first
    truncated: bool  # more is affected than `limit`
    contacts: list[Contact]  # those of the failed entity first
    failovers: list[EdgeFact]
    runbooks: list[EdgeFact]
    incidents: list[EdgeFact]
    disputes: list[Dispute]
    doubts: list[Doubt]  # claims that wait for review and may add to the answer
    gaps: list[str]  # what else in the workspace may add to it


def impact(facts: Facts, name: str, limit: int) -> Impact:
    failed = facts.find(name)[1]
    if not failed:
        raise facts.not_found(name)
    involved, affected, truncated = _spread(facts, failed, limit)
    keys = {key_of(entity) for entity in involved.values()}
    return Impact(
        [ref(entity) for entity in failed],
        affected,
        truncated,
        _contacts(facts, involved),
        [facts.cited(edge) for edge in _outgoing(facts, involved, "standby")],
        [facts.cited(edge) for edge in _incoming(facts, involved.values(), "guide", limit)],
        [facts.cited(edge) for edge in _incoming(facts, involved.values(), "history", limit)],
        [
            Dispute(ref(entity), [v for v in facts.values(entity) if v.state == "disputed"])
            for entity in involved.values()
            if "_disputed" in entity.properties
        ],
        doubts(facts, keys, facts.referrers(keys)[: 5 * limit]),
        gaps(facts),
    )


def _spread(
    facts: Facts, failed: list[Entity], limit: int
) -> tuple[dict[str, Entity], list[Affected], bool]:
    """Layer by layer, so that each path is a shortest one."""
    involved = {entity.id: entity for entity in failed}
    paths = {entity.id: [entity.properties["name"]] for entity in failed}
    affected: list[Affected] = []
    layer = failed
    while layer:
        reached: dict[str, list[StatedEdge]] = {}
        for edge in _incoming(facts, layer, "spreads", limit + 1, besides=involved):
            reached.setdefault(edge.start.id, []).append(edge)
        layer = []
        for id_, edges in reached.items():
            if len(affected) == limit:
                return involved, affected, True
            entity = involved[id_] = edges[0].start
            paths[id_] = [entity.properties["name"], *paths[edges[0].end.id]]
            affected.append(Affected(ref(entity), paths[id_], [facts.cited(e) for e in edges]))
            layer.append(entity)
    return involved, affected, False


def _types_for(facts: Facts, role: str) -> set[str]:
    declared = facts.rulings.ontology.relationships
    return {name for name, relationship in declared.items() if relationship.impact == role}


def _outgoing(facts: Facts, entities: dict[str, Entity], role: str) -> list[StatedEdge]:
    order = {id_: position for position, id_ in enumerate(entities)}
    edges = facts.edges_from(map(key_of, entities.values()), types=_types_for(facts, role))
    return sorted((e for e in edges if e.start.id in order), key=lambda e: order[e.start.id])


def _incoming(
    facts: Facts, entities: Iterable[Entity], role: str, enough: int, besides: Collection[str] = ()
) -> list[StatedEdge]:
    """Edges of a role that end at these entities, until they have `enough` different starts."""
    ends = {entity.id: entity for entity in entities}
    declared = facts.rulings.ontology.relationships
    types = _types_for(facts, role)
    reachable = {end for type_ in types for _, end in declared[type_].pairs}
    keys = {key_of(entity) for entity in ends.values() if entity.type in reachable}
    found: list[StatedEdge] = []
    for part in slices(facts.referrers(keys, types), 250):
        edges = facts.edges_from(part, keys, types)
        found += [e for e in edges if e.end.id in ends and e.start.id not in besides]
        if len({edge.start.id for edge in found}) >= enough:
            break
    return found


def _contacts(facts: Facts, involved: dict[str, Entity]) -> list[Contact]:
    responsible: dict[str, list[StatedEdge]] = {}
    for edge in _outgoing(facts, involved, "contact"):
        responsible.setdefault(edge.end.id, []).append(edge)
    owners = [edges[0].end for edges in responsible.values()]
    facts.claims_on(map(key_of, owners))  # in one go
    memberships = _incoming(facts, owners, "member", MEMBERS_LIMIT)
    return [
        _contact(
            facts,
            owner,
            responsible[owner.id],
            [_contact(facts, m.start, [m], []) for m in memberships if m.end.id == owner.id],
        )
        for owner in owners
    ]


def _contact(facts: Facts, who: Entity, edges: list[StatedEdge], members: list[Contact]) -> Contact:
    declared = facts.rulings.ontology.types[who.type].properties
    ways = {key for key, prop in declared.items() if prop.kind in ("phone", "email")}
    has_any = not ways.isdisjoint([*who.properties, *who.properties.get("_disputed", ())])
    values = facts.values(who) if has_any else ()
    reach = [v for v in values if v.key in ways and v.state in ("loaded", "disputed")]
    return Contact(ref(who), reach, [facts.cited(edge) for edge in edges], members)

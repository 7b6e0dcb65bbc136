"""Everything that is stated about a name, and where."""

from dataclasses import dataclass

from opsgraph.answers.citations import Citation
from opsgraph.answers.doubts import doubts
from opsgraph.answers.facts import Doubt, EdgeFact, EntityRef, Facts, ValueFact, ref


@dataclass(frozen=True)
class Explained:
    entity: EntityRef
    sources: list[Citation]  # of its name
    values: list[ValueFact]
    edges: list[EdgeFact]


@dataclass(frozen=True)
class Why:
    entities: list[Explained]  # several for namesakes; none if all that is stated is in doubt
    doubts: list[Doubt]
    more_edges: int  # left out for `limit`


def why(facts: Facts, name: str, limit: int) -> Why:
    key, entities = facts.find(name)
    referrers = [other for other in facts.referrers([key]) if other != key]
    doubted = doubts(facts, {key}, referrers[:limit])
    if not entities and not doubted:
        raise facts.not_found(name)
    outgoing = facts.edges_from([key])
    edges = outgoing[:limit] + facts.edges_from(referrers[:limit], ends={key})
    explained = [
        Explained(
            ref(entity),
            facts.namings(entity),
            facts.values(entity),
            [facts.cited(edge) for edge in edges if entity.id in (edge.start.id, edge.end.id)],
        )
        for entity in entities[:limit]
    ]
    return Why(explained, doubted, len(outgoing[limit:]) + len(referrers[limit:]))

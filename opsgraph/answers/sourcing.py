"""Citations for many nodes, edges or query rows at once, fetched in batches."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from opsgraph.answers.citations import Citation
from opsgraph.answers.facts import Facts, StatedEdge, key_of
from opsgraph.ledger.rows import slices
from opsgraph.text import storable

BATCH = 500
EdgeId = tuple[str, str, str]  # start id, type, end id


def node_sources(facts: Facts, ids: Iterable[str]) -> Iterator[tuple[str, list[Citation]]]:
    for part in slices(ids, BATCH):
        batch = _afresh(facts)
        entities = batch.with_ids(set(part))
        batch.claims_on(map(key_of, entities.values()))
        for id_ in part:
            yield id_, batch.namings(entities[id_]) if id_ in entities else []


def edge_sources(facts: Facts, edges: Iterable[EdgeId]) -> Iterator[tuple[EdgeId, list[Citation]]]:
    """A node's edges are looked up together."""
    by_start = defaultdict(list)
    for edge in edges:
        by_start[edge[0]].append(edge)
    for starts in slices(by_start, BATCH):
        batch = _afresh(facts)
        keys = map(key_of, batch.with_ids(set(starts)).values())
        stated = {_id_of(edge): edge for edge in batch.edges_from(keys)}
        for edge in (edge for start in starts for edge in by_start[start]):
            yield edge, facts.cited(stated[edge]).sources if edge in stated else []


def sources_for(facts: Facts, rows: Sequence[Sequence[Any]]) -> list[list[Citation]]:
    """For each row, where its entities' values, and the edges among them, are stated.

    A row names an entity by a node, an edge's end, or a plain value that is its name. An entity
    with no edge or value in the row is cited by its name.
    """
    cited: list[list[Citation]] = []
    for batch in slices((list(_parts(list(row))) for row in rows), BATCH):
        citer = _RowCiter(_afresh(facts), [part for row in batch for part in row])
        cited += map(citer.cite, batch)
    return cited


class _RowCiter:
    def __init__(self, facts: Facts, parts: Collection[Any]) -> None:
        self._facts = facts
        self._by_id = facts.with_ids({id_ for part in parts for id_ in _ids_in(part)})
        texts = {part for part in parts if isinstance(part, str)}
        keys = {text: facts.rulings.key_of(storable(text)) for text in texts}
        found = facts.entities_on(keys.values())
        self._by_name = {text: found[key] for text, key in keys.items()}
        self._known = self._by_id | {e.id: e for entities in found.values() for e in entities}
        every = set(map(key_of, self._known.values()))
        self._edges: dict[str, dict[str, list[StatedEdge]]] = defaultdict(dict)
        for edge in facts.edges_from(every, every):
            self._edges[edge.start.id].setdefault(edge.end.id, []).append(edge)
        self._namings = cache(lambda id_: facts.namings(self._known[id_]))
        self._values = cache(lambda id_: facts.values(self._known[id_]))

    def cite(self, parts: Sequence[Any]) -> list[Citation]:
        named = {id_: None for part in parts for id_ in _ids_in(part) if id_ in self._by_id}
        plain = {part for part in parts if not isinstance(part, dict)}
        alike = [self._by_name[part] for part in parts if isinstance(part, str)]
        maybe = named | {entity.id: None for entities in alike for entity in entities}
        edges = self._edges_among(maybe, parts)
        values = {id_: self._cited_values(id_, plain) for id_ in maybe}
        shown = {end.id for edge in edges for end in (edge.start, edge.end)}
        shown |= {id_ for id_ in maybe if values[id_]}
        for entities in alike:  # of namesakes, the one that the rest of the row is about
            ids = [entity.id for entity in entities]
            named |= dict.fromkeys([id_ for id_ in ids if id_ in shown or id_ in named] or ids)
        cited = [source for edge in edges for source in self._facts.cited(edge).sources]
        for id_ in named:
            cited += values[id_] if id_ in shown else self._namings(id_)
        return list(dict.fromkeys(cited))

    def _edges_among(self, ids: Collection[str], parts: Sequence[Any]) -> list[StatedEdge]:
        """Only those that the row holds, if it holds any."""
        held = {(p["from"], p["type"], p["to"]) for p in parts if _is_a(p, "edge")}
        among = (edge for a in ids for b in self._ends(a, ids) for edge in self._edges[a][b])
        return [edge for edge in among if not held or _id_of(edge) in held]

    def _ends(self, start: str, ids: Collection[str]) -> list[str]:
        fewer, more = sorted((self._edges[start], ids), key=len)
        return [id_ for id_ in fewer if id_ in more]

    def _cited_values(self, id_: str, plain: Collection[Any]) -> list[Citation]:
        properties = self._known[id_].properties.items()
        keys = {key for key, v in properties if not isinstance(v, list) and v in plain} - {"name"}
        stated = (v for v in (self._values(id_) if keys else ()) if v.key in keys)
        return [source for value in stated if value.state == "loaded" for source in value.sources]


def _parts(value: Any) -> Iterator[Any]:
    """The nodes, edges and plain values in a JSON value."""
    if _is_a(value, "node") or _is_a(value, "edge"):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _parts(item)
    elif value is not None:
        yield value


def _is_a(value: Any, kind: str) -> bool:
    needed = ("id",) if kind == "node" else ("from", "type", "to")
    return (
        isinstance(value, dict)
        and value.get("kind") == kind
        and all(isinstance(value.get(key), str) for key in needed)
    )


def _ids_in(part: Any) -> tuple[str, ...]:
    if _is_a(part, "edge"):
        return part["from"], part["to"]
    return (part["id"],) if _is_a(part, "node") else ()


def _id_of(edge: StatedEdge) -> EdgeId:
    return edge.start.id, edge.type, edge.end.id


def _afresh(facts: Facts) -> Facts:
    """The same snapshot and opened documents, without the claims of earlier batches."""
    batch = Facts(facts.connection, facts.rulings)
    batch.citer = facts.citer
    return batch

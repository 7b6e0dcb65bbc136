"""The driver's values as JSON values, the same whichever engine gave them."""

import math
from collections.abc import Iterator
from typing import Any

from neo4j import Transaction
from neo4j.graph import Entity, Node, Path, Relationship
from neo4j.spatial import Point
from neo4j.time import Date, DateTime, Duration, Time

from opsgraph.graph.names import entity_properties, original_key

_Ids = dict[str, str]  # the engine's id of a node, to the product's


def plain_rows(rows: list[list[Any]], transaction: Transaction) -> list[list[Any]]:
    # A relationship arrives with only the engine's ids of its ends.
    ends = {node.element_id for edge in _edges_in(rows) for node in edge.nodes if node is not None}
    ids: _Ids = {}
    if ends:
        find = "UNWIND $ends AS e MATCH (n) WHERE elementId(n) = e RETURN e, n._id AS id"
        ids = {end: own for end, own in transaction.run(find, ends=list(ends)) if own}
    return [[_plain(value, ids) for value in row] for row in rows]


def _edges_in(value: Any) -> Iterator[Relationship]:
    if isinstance(value, Relationship):
        yield value
    elif isinstance(value, list | dict | Path):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _edges_in(item)


def _plain(value: Any, ids: _Ids) -> Any:
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):  # JSON has no number for these three
        odd = "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
        return value if math.isfinite(value) else odd
    if isinstance(value, Date | DateTime | Time | Duration):
        return value.iso_format().replace(".000000000", "")
    if isinstance(value, Point):
        return {"srid": value.srid, **dict(zip("xyz", value, strict=False))}
    if isinstance(value, dict):
        return {original_key(key): _plain(item, ids) for key, item in sorted(value.items())}
    if isinstance(value, Entity | Path):
        return _graph_part(value, ids)
    return [_plain(item, ids) for item in value]


def _graph_part(part: Entity | Path, ids: _Ids) -> dict[str, Any]:
    if isinstance(part, Path):
        nodes, edges = _plain(part.nodes, ids), _plain(part.relationships, ids)
        return {"kind": "path", "nodes": nodes, "edges": edges}
    properties = _plain(entity_properties(dict(part)), ids)
    if isinstance(part, Relationship):
        start, end = (ids.get(n.element_id, n.element_id) for n in part.nodes if n is not None)
        ends = {"from": start, "to": end}
        return {"kind": "edge", "type": part.type, **ends, "properties": properties}
    assert isinstance(part, Node)
    return {
        "kind": "node",
        "id": _plain(part.get("_id", part.element_id), ids),
        "type": ":".join(sorted(part.labels)),
        "name": properties.get("name"),
        "properties": properties,
    }

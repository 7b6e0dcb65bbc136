"""A delta as Cypher statements, in the shapes that both engines write fastest."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from opsgraph.graph.delta import Delta, Edge, Node, type_of
from opsgraph.graph.names import MARKER, backticked, embedded_key, quoted

# From this many rows on, a statement is tailored to its rows. Below, planning it would cost
# Neo4j more than is saved.
BULK = 500
_MOST_COLUMNS = 64  # beyond, rows would be mostly nulls

T = TypeVar("T")
_Kind = tuple[str, str, str]  # relationship type, start label, end label
_Pairs = list[tuple[str, str]]


class Statement(NamedTuple):
    cypher: str
    parameters: dict[str, Any]
    must_count: int | None = None  # what it returns if all that it refers to is there


class Batch(NamedTuple):
    """A delta that is ready to be sent."""

    new_labels: set[str]  # of the nodes that it creates
    statements: list[Statement]


def batch_of(delta: Delta, workspace: str, embedded: bool) -> Batch:
    labels = {type_of(node.id) for node in delta.created_nodes}
    return Batch(labels, list(_statements(delta, workspace, embedded)))


def _statements(delta: Delta, workspace: str, embedded: bool) -> Iterator[Statement]:
    gone = set(delta.removed_nodes)
    apart = (edge for edge in delta.removed_edges if edge[1] not in gone and edge[2] not in gone)
    for kind, pairs in _by_kind(apart).items():
        yield _remove_edges(kind, pairs)
    # The rarer labels hold the hubs. While they exist, each neighbour's removal searches them.
    for label, ids in sorted(_by_label(sorted(gone), str).items(), key=lambda group: len(group[1])):
        yield Statement(
            f"UNWIND $ids AS id MATCH (n:{quoted(label)} {{_id: id}})"
            " WHERE n._workspace = $workspace DETACH DELETE n",
            {"ids": ids, "workspace": workspace},
        )
    for label, nodes in _nodes_by_label(delta.created_nodes, embedded).items():
        yield _create_nodes(label, nodes, workspace)
    for label, nodes in _nodes_by_label(delta.changed_nodes, embedded).items():
        yield Statement(
            f"UNWIND $rows AS row MATCH (n:{quoted(label)} {{_id: row._id}})"
            " WHERE n._workspace = row._workspace SET n = row RETURN count(*) AS n",
            {"rows": _maps(nodes, workspace)},
            len(nodes),
        )
    created = _by_kind(delta.created_edges)
    bulk = {kind: pairs for kind, pairs in created.items() if len(pairs) >= BULK}
    if bulk:
        yield _create_edges(bulk)
    yield from (_create_edges({kind: created[kind]}) for kind in created if kind not in bulk)


def constraint(label: str) -> str:
    name = MARKER if label == MARKER else quoted(label)
    return f"CREATE CONSTRAINT IF NOT EXISTS FOR (n:{name}) REQUIRE n._id IS UNIQUE"


def _remove_edges(kind: _Kind, pairs: _Pairs) -> Statement:
    """Walks from the side with more distinct nodes, since a hub's edges take long to search."""
    name, start, end = map(quoted, kind)
    a, b = f"(a:{start} {{_id: row[0]}})", f"(b:{end} {{_id: row[1]}})"
    starts, ends = zip(*pairs, strict=True)
    if len(set(starts)) >= len(set(ends)):
        find = f"MATCH {a} WITH a, row MATCH (a)-[r:{name}]->(b) WHERE b._id = row[1]"
    else:
        find = f"MATCH {b} WITH b, row MATCH (b)<-[r:{name}]-(a) WHERE a._id = row[0]"
    return Statement(f"UNWIND $rows AS row {find} DELETE r", {"rows": pairs})


def _create_nodes(label: str, nodes: list[Node], workspace: str) -> Statement:
    keys = sorted(set(chain.from_iterable(node.properties for node in nodes)))
    # Neo4j would read an escape in a name; such names travel as data.
    writable = all(key and key.isprintable() and "\\" not in key for key in keys)
    if len(nodes) < BULK or len(keys) > _MOST_COLUMNS or not writable:
        cypher = f"UNWIND $rows AS row CREATE (n:{quoted(label)}) SET n = row"
        return Statement(cypher, {"rows": _maps(nodes, workspace)})
    columns = [f"{backticked(key)}: row[{i}]" for i, key in enumerate(["_id", *keys])]
    return Statement(
        f"UNWIND $rows AS row"
        f" CREATE (:{quoted(label)} {{{', '.join(columns)}, _workspace: $workspace}})",
        {"rows": [[n.id, *map(n.properties.get, keys)] for n in nodes], "workspace": workspace},
    )


def _create_edges(kinds: dict[_Kind, _Pairs]) -> Statement:
    """Looks each end up once, into a list per label; an edge is two places in those lists."""
    labels = list(dict.fromkeys(label for kind in kinds for label in kind[1:]))
    places: dict[str, dict[str, int]] = {label: {} for label in labels}
    parameters: dict[str, Any] = {}
    creations = []
    for i, ((name, start, end), pairs) in enumerate(kinds.items()):
        starts, ends = places[start], places[end]
        parameters[f"pairs{i}"] = [
            (starts.setdefault(a, len(starts)), ends.setdefault(b, len(ends))) for a, b in pairs
        ]
        lists = [f"nodes{labels.index(label)}" for label in (start, end)]
        creations.append(
            f"CALL {{ WITH {', '.join(dict.fromkeys(lists))} UNWIND $pairs{i} AS pair"
            f" WITH {lists[0]}[pair[0]] AS a, {lists[1]}[pair[1]] AS b"
            f" CREATE (a)-[:{quoted(name)}]->(b) RETURN count(*) AS made{i} }}"
        )
    parameters |= {f"ids{i}": list(places[label]) for i, label in enumerate(labels)}
    made = " + ".join(f"made{i}" for i in range(len(kinds)))
    cypher = f"{_look_up(labels)} {' '.join(creations)} RETURN {made} AS n"
    return Statement(cypher, parameters, sum(map(len, kinds.values())))


def _look_up(labels: list[str]) -> str:
    """Binds nodes0 to the nodes of $ids0, and so on; no row unless all are found, in order."""
    calls = " ".join(
        f"CALL {{ UNWIND $ids{i} AS id MATCH (n:{quoted(label)} {{_id: id}})"
        f" RETURN collect(n) AS nodes{i}, collect(id) = $ids{i} AS whole{i} }}"
        for i, label in enumerate(labels)
    )
    return f"{calls} WITH * WHERE {' AND '.join(f'whole{i}' for i in range(len(labels)))}"


def _maps(nodes: list[Node], workspace: str) -> list[dict[str, Any]]:
    return [{**node.properties, "_id": node.id, "_workspace": workspace} for node in nodes]


def _nodes_by_label(nodes: list[Node], embedded: bool) -> dict[str, list[Node]]:
    keys = set(chain.from_iterable(node.properties for node in nodes))
    if embedded and any(embedded_key(key) != key for key in keys):
        nodes = [
            Node(node.id, {embedded_key(key): value for key, value in node.properties.items()})
            for node in nodes
        ]
    return _by_label(nodes, attrgetter("id"))


def _by_label(nodes: Iterable[T], id_of: Callable[[T], str]) -> dict[str, list[T]]:
    groups = defaultdict(list)
    for node in nodes:
        groups[type_of(id_of(node))].append(node)
    return groups


def _by_kind(edges: Iterable[Edge]) -> dict[_Kind, _Pairs]:
    groups = defaultdict(list)
    for name, start, end in edges:
        groups[name, type_of(start), type_of(end)].append((start, end))
    return dict(sorted(groups.items()))

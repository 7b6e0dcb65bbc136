"""Lays entities out in columns, for the impact diagram and for a query's picture."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple
from unicodedata import east_asian_width

from opsgraph.answers.impact import Impact

WIDTH, HEIGHT, ACROSS, DOWN, TOP = 168, 44, 84, 12, 28  # of a box, between boxes, above them
LABEL_CELLS = 21
IMPACT_ROWS = 8  # boxes in a column; the rest are counted
QUERY_PARTS = 120  # boxes and arrows
LABELLED_ARROWS = 16  # more labels than this would cover each other


class Node(NamedTuple):
    id: str
    type: str
    name: str
    is_disputed: bool = False


class Edge(NamedTuple):
    start: str
    type: str
    end: str


@dataclass(frozen=True)
class Box:
    node: Node
    label: str
    layer: int
    x: int
    y: int


@dataclass(frozen=True)
class Arrow:
    edge: Edge
    path: str
    x: int  # of its label
    y: int


@dataclass(frozen=True)
class Column:
    x: int
    count: int
    left_out: int
    bottom: int


@dataclass(frozen=True)
class Diagram:
    width: int
    height: int
    columns: list[Column]
    boxes: list[Box]
    arrows: list[Arrow]
    has_labels: bool
    is_partial: bool = False  # there is more than it shows or counts
    box_size: tuple[int, int] = (WIDTH, HEIGHT)


def impact_diagram(impact: Impact) -> Diagram:
    layers: dict[int, list[Node]] = defaultdict(list)
    involved = [(0, entity) for entity in impact.entities]
    involved += [(len(affected.path) - 1, affected.entity) for affected in impact.affected]
    for depth, e in involved:
        layers[depth].append(Node(e.id, e.type, e.name, "_disputed" in e.properties))
    edges = [Edge(e.start.id, e.type, e.end.id) for a in impact.affected for e in a.edges]
    return replace(_laid_out([*layers.values()], edges, IMPACT_ROWS), is_partial=impact.truncated)


def query_diagram(rows: list[list[Any]]) -> Diagram | None:
    """The first nodes, relationships and paths in a result, if it has any."""
    found = list(dict.fromkeys(_graph_parts(rows)))
    parts = found[:QUERY_PARTS]
    edges = [part for part in parts if isinstance(part, Edge)]
    ends = (id_ for edge in edges for id_ in (edge.start, edge.end))
    named = {part.id: part for part in found if isinstance(part, Node)}
    nodes = {id_: named.get(id_) or Node(id_, *id_.partition(":")[::2]) for id_ in ends}
    nodes |= {part.id: part for part in parts if isinstance(part, Node)}
    if not nodes:
        return None
    layers = [[nodes[id_] for id_ in layer] for layer in _layers(list(nodes), edges)]
    return replace(_laid_out(layers, edges, len(nodes)), is_partial=len(parts) < len(found))


def _graph_parts(value: Any) -> Iterator[Node | Edge]:
    match value:
        case {"kind": "node", "id": str(id_), "type": str(type_), "name": str(name)}:
            yield Node(id_, type_, name)
        case {"kind": "edge", "from": str(start), "type": str(type_), "to": str(end)}:
            yield Edge(start, type_, end)
        case {"kind": "path", "nodes": list(nodes), "edges": list(edges)}:
            yield from _graph_parts([edges, nodes])  # a cut then leaves no node without its arrow
        case list() | dict():
            for item in value.values() if isinstance(value, dict) else value:
                yield from _graph_parts(item)


def _layers(ids: list[str], edges: Iterable[Edge]) -> Iterator[list[str]]:
    """Each stands after all that it points at. A cycle is cut where the fewest arrows leave."""
    waiting: dict[str, set[str]] = {id_: set() for id_ in ids}
    for edge in edges:
        waiting[edge.start] |= {edge.end} - {edge.start}
    while waiting:
        layer = [id_ for id_, ends in waiting.items() if not ends]
        layer = layer or [min(waiting, key=lambda id_: len(waiting[id_]))]
        yield layer
        placed = set(layer)
        waiting = {id_: ends - placed for id_, ends in waiting.items() if id_ not in placed}


def _laid_out(layers: list[list[Node]], edges: list[Edge], most_rows: int) -> Diagram:
    boxes: dict[str, Box] = {}
    lanes: dict[str, dict[int, int]] = defaultdict(dict)  # by the arrows' end: x to y
    columns, pitch = [], WIDTH + ACROSS
    ends_of: dict[str, list[str]] = defaultdict(list)
    for edge in edges:
        ends_of[edge.start].append(edge.end)

    def level(id_: str) -> float:
        """Beside what it points at, so that few arrows cross."""
        levels = [boxes[end].y for end in ends_of[id_] if end in boxes]
        return sum(levels) / len(levels) if levels else float("inf")

    tallest = min(max(map(len, layers)), most_rows)
    for depth, layer in enumerate(layers):
        shown = sorted(layer, key=lambda node: level(node.id))[:most_rows]
        # An arrow that passes this column gets a lane, so that it seems to touch no box.
        later = (node.id for beyond in layers[depth + 1 :] for node in beyond)
        passing = {end for id_ in later for end in ends_of[id_] if end in boxes}
        slots: list[tuple[float, Node | str]] = [(level(node.id), node) for node in shown]
        slots += [(boxes[end].y, end) for end in sorted(passing)]
        x, y = depth * pitch + 2, TOP + (tallest - len(shown)) * (HEIGHT + DOWN) // 2
        for _, slot in sorted(slots, key=lambda slot: slot[0]):
            if isinstance(slot, Node):
                boxes[slot.id] = Box(slot, _clipped(slot.name), depth, x, y)
            else:
                lanes[slot][x] = y
            y += DOWN + HEIGHT * isinstance(slot, Node)
        columns.append(Column(x, len(layer), len(layer) - len(shown), y))
    drawn = [edge for edge in edges if edge.start in boxes and edge.end in boxes]
    arrows = [_arrow(edge, boxes[edge.start], boxes[edge.end], lanes[edge.end]) for edge in drawn]
    height = max(column.bottom + 2 * DOWN * bool(column.left_out) for column in columns)
    has_labels = len(arrows) <= LABELLED_ARROWS
    return Diagram(
        len(layers) * pitch - DOWN, height, columns, [*boxes.values()], arrows, has_labels
    )


def _arrow(edge: Edge, start: Box, end: Box, lanes: dict[int, int]) -> Arrow:
    leaves, arrives = (-1 if start.x > end.x else 1), (-1 if start.x < end.x else 1)
    here = start.x + WIDTH * (leaves > 0), start.y + HEIGHT // 2
    stops = [(x + WIDTH, y) for x, y in reversed(lanes.items()) if end.x < x < start.x]
    stops.append((end.x + WIDTH * (arrives > 0), end.y + HEIGHT // 2))
    label = here[0] + leaves * ACROSS // 2, (here[1] + stops[0][1]) // 2 - 4
    path, bend = f"M{here[0]} {here[1]}", ACROSS // 2
    for x, y in stops:
        path += f"C{here[0] + leaves * bend} {here[1]} {x + arrives * bend} {y} {x} {y}"
        here = x - WIDTH, y
        path += "" if (x, y) == stops[-1] else f"H{here[0]}"
    return Arrow(edge, path, *label)


def _clipped(name: str) -> str:
    used = 0
    for position, character in enumerate(name):
        used += 2 if east_asian_width(character) in "WF" else 1
        if used > LABEL_CELLS:
            return f"{name[: position - 1]}…"
    return name

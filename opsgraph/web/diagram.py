"""Lays entities out in columns, for the impact diagram and for a query's picture."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple
from unicodedata import east_asian_width

from opsgraph.answers.impact import Impact

WIDTH, HEIGHT, ACROSS, DOWN, TOP = 172, 44, 92, 12, 28  # of a box, between boxes, above them
LABEL_CELLS = 21
IMPACT_ROWS, QUERY_ROWS = 12, 30  # boxes in a column; the rest are counted
LABELLED_ARROWS = 24  # more labels than this would cover each other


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
    box_size: tuple[int, int] = (WIDTH, HEIGHT)


def impact_diagram(impact: Impact) -> Diagram:
    layers: dict[int, list[Node]] = defaultdict(list)
    involved = [(0, entity) for entity in impact.entities]
    involved += [(len(affected.path) - 1, affected.entity) for affected in impact.affected]
    for depth, e in involved:
        layers[depth].append(Node(e.id, e.type, e.name, "_disputed" in e.properties))
    edges = [Edge(e.start.id, e.type, e.end.id) for a in impact.affected for e in a.edges]
    return _laid_out(list(layers.values()), edges, IMPACT_ROWS)


def query_diagram(rows: list[list[Any]]) -> Diagram | None:
    """The nodes, relationships and paths in a result, if it has any."""
    parts = list(_graph_parts(rows))
    edges = list(dict.fromkeys(part for part in parts if isinstance(part, Edge)))
    ends = (id_ for edge in edges for id_ in (edge.start, edge.end))
    nodes = {id_: Node(id_, *id_.partition(":")[::2]) for id_ in ends}
    nodes |= {part.id: part for part in parts if isinstance(part, Node)}
    if not nodes:
        return None
    layers = [[nodes[id_] for id_ in layer] for layer in _layers(list(nodes), edges)]
    return _laid_out(layers, edges, QUERY_ROWS)


def _graph_parts(value: Any) -> Iterator[Node | Edge]:
    match value:
        case {"kind": "node", "id": str(id_), "type": str(type_), "name": str(name)}:
            yield Node(id_, type_, name)
        case {"kind": "edge", "from": str(start), "type": str(type_), "to": str(end)}:
            yield Edge(start, type_, end)
        case list() | dict():
            for item in value.values() if isinstance(value, dict) else value:
                yield from _graph_parts(item)


def _layers(ids: list[str], edges: Iterable[Edge]) -> Iterator[list[str]]:
    """What points at nothing comes first, then what points at that; a cycle starts anywhere."""
    pointing: dict[str, list[str]] = defaultdict(list)
    for edge in edges:
        pointing[edge.end].append(edge.start)
    starts = {start for found in pointing.values() for start in found}
    left, layer = dict.fromkeys(ids), [id_ for id_ in ids if id_ not in starts]
    while left:
        layer = layer or [next(iter(left))]
        yield layer
        for id_ in layer:
            del left[id_]
        layer = list(dict.fromkeys(s for id_ in layer for s in pointing[id_] if s in left))


def _laid_out(layers: list[list[Node]], edges: list[Edge], most_rows: int) -> Diagram:
    neighbours: dict[str, list[str]] = defaultdict(list)
    for edge in edges:
        neighbours[edge.start].append(edge.end)
    boxes: dict[str, Box] = {}

    def level(node: Node) -> float:
        """Beside what it points at, so that few arrows cross."""
        levels = [boxes[end].y for end in neighbours[node.id] if end in boxes]
        return sum(levels) / len(levels) if levels else float("inf")

    step, tallest = HEIGHT + DOWN, min(max(map(len, layers)), most_rows)
    columns = []
    for depth, layer in enumerate(layers):
        shown, x = sorted(layer, key=level)[:most_rows], depth * (WIDTH + ACROSS) + 2
        top = TOP + (tallest - len(shown)) * step // 2
        for row, node in enumerate(shown):
            boxes[node.id] = Box(node, _clipped(node.name), depth, x, top + row * step)
        columns.append(Column(x, len(layer), len(layer) - len(shown), top + len(shown) * step))
    arrows = [
        _arrow(e, boxes[e.start], boxes[e.end]) for e in edges if {e.start, e.end} <= boxes.keys()
    ]
    height = TOP + tallest * step + 20 * any(column.left_out for column in columns)
    width = columns[-1].x + WIDTH + ACROSS // 2
    return Diagram(
        width, height, columns, [*boxes.values()], arrows, len(arrows) <= LABELLED_ARROWS
    )


def _arrow(edge: Edge, start: Box, end: Box) -> Arrow:
    y1, y2, bend = start.y + HEIGHT // 2, end.y + HEIGHT // 2, ACROSS // 2
    leaves, arrives = (-1 if start.x > end.x else 1), (-1 if start.x < end.x else 1)
    x1, x2 = start.x + WIDTH * (leaves > 0), end.x + WIDTH * (arrives > 0)
    path = f"M{x1} {y1}C{x1 + leaves * bend} {y1} {x2 + arrives * bend} {y2} {x2} {y2}"
    return Arrow(edge, path, (x1 + x2 + (leaves + arrives) * bend // 2) // 2, (y1 + y2) // 2 - 4)


def _clipped(name: str) -> str:
    used = 0
    for position, character in enumerate(name):
        used += 2 if east_asian_width(character) in "WF" else 1
        if used > LABEL_CELLS:
            return f"{name[: position - 1]}…"
    return name

"""Shapes as a Diagram: which boxes the lines join, and which frames enclose them."""

from collections.abc import Iterable
from dataclasses import dataclass

from opsgraph.document import Arrow, Box, Diagram
from opsgraph.importers.readers.draft import Draft
from opsgraph.importers.readers.drawing.geometry import Point, Rectangle, nearest_on_path
from opsgraph.importers.readers.drawing.shapes import Line, Shape
from opsgraph.importers.readers.runs import Text

_TOUCHING = 200_000  # EMU, about 5.5 mm: how far a line's end may stop short of its box
_NEAR = 250_000  # how far a label may stand from its line, or a caption from its icon
_ICON_SIDE = 1_800_000
_LONGEST_LABEL = 120
_MOST_SHAPES = 2_000  # every shape is compared with every other


@dataclass
class _Link:
    connector: Shape
    line: Line
    start: Shape
    end: Shape
    labels: list[Shape]


def add_shapes(draft: Draft, shapes: list[Shape], place: str = "diagram") -> None:
    """Add the boxes that are joined or framed as a Diagram, and all other text as paragraphs."""
    used: set[Shape] = set()
    diagram = None
    if len(shapes) > _MOST_SHAPES:
        draft.report_unread(place, f"Arrows are not traced among over {_MOST_SHAPES:,} shapes.")
    elif len(shapes) > 1:
        with draft.isolated(place):
            diagram, used = _Drawing(shapes).diagram(draft.part, place)
    for shape in sorted(shapes, key=_reading_order):
        draft.add_text(shape.place, Text("", shape.text.struck) if shape in used else shape.text)
    if diagram is not None:
        draft.blocks.append(diagram)


def _reading_order(shape: Shape) -> tuple[float, float]:
    return (0, 0) if shape.area is None else (shape.area.top // _TOUCHING, shape.area.left)


class _Drawing:
    def __init__(self, shapes: list[Shape]) -> None:
        self.shapes = shapes
        self.by_id = {shape.id: shape for shape in shapes if shape.line is None}
        self.areas = {s: s.area for s in shapes if s.line is None and s.area is not None}
        self.lines = {shape: shape.line for shape in shapes if shape.line is not None}
        self.parent = {shape: self._smallest_around(area) for shape, area in self.areas.items()}
        self.frames = {self.parent[s] for s in self.areas if s.text.live or s.drawn} - {None}
        glued = {self.by_id.get(end or "") for line in self.lines.values() for end in line.glued}
        # Bare text that no line is glued to: a caption, a label, or just text.
        self.loose = [s for s in self.areas if not s.drawn and s.text.live and s not in glued]
        self.names = {shape: shape for shape in self.by_id.values() if shape.text.live}
        self._name_by_captions()

    def diagram(self, part: int, place: str) -> tuple[Diagram | None, set[Shape]]:
        """The diagram, if there is one, and the shapes whose text it holds."""
        links = [link for shape in self.lines if (link := self._link(shape))]
        self._label(links)
        labels = {label for link in links for label in (link.connector, *link.labels)}
        ends = {end for link in links for end in (link.start, link.end)}
        frames = self._frames(ends)
        members = ends | set(frames) | set(frames.values())
        index = {shape: n for n, shape in enumerate(s for s in self.shapes if s in members)}
        boxes = tuple(
            Box(shape.place, shape.text.live, index[frames[shape]] if shape in frames else None)
            for shape in index
        )
        arrows = tuple(_arrow(link, index) for link in links)
        return Diagram(part, place, boxes, arrows) if boxes else None, members | labels

    def _smallest_around(self, inner: Rectangle) -> Shape | None:
        around = (s for s, area in self.areas.items() if s.drawn and area.encloses(inner))
        return min(around, key=lambda shape: self.areas[shape].area, default=None)

    def _name_by_captions(self) -> None:
        """An icon or frame with no text of its own is named by the bare text on or beside it."""
        unnamed = [shape for shape in self.areas if shape.drawn and not any(shape.text)]
        offers = [
            (gap, shape, text)
            for shape in unnamed
            for text in self.loose
            if len(text.text.live) <= _LONGEST_LABEL
            and (gap := self._caption_gap(shape, text)) is not None
        ]
        taken = set()
        for _, shape, text in sorted(offers, key=lambda offer: offer[0]):
            if shape not in self.names and text not in taken:
                self.names[shape] = text
                taken.add(text)
        self.loose = [text for text in self.loose if text not in taken]

    def _caption_gap(self, shape: Shape, text: Shape) -> float | None:
        area, caption = self.areas[shape], self.areas[text]
        if not area.left <= caption.centre.real <= area.right:
            return None
        inside = area.distance(caption.centre) == 0
        if inside and (shape not in self.frames or area.area < 6 * caption.area):
            return abs(caption.centre - area.centre) / 10
        if shape in self.frames:
            gap = min(abs(caption.top - area.top), abs(caption.bottom - area.top))
            return _NEAR + gap if gap <= _NEAR else None
        gap = abs(caption.top - area.bottom)
        return gap if gap <= _NEAR and max(area.width, area.height) <= _ICON_SIDE else None

    def _link(self, connector: Shape) -> _Link | None:
        line = self.lines[connector]
        start, end = self._end(line, 0), self._end(line, -1)
        if start is None or end is None or start is end:
            return None
        return _Link(connector, line, start, end, [])

    def _end(self, line: Line, side: int) -> Shape | None:
        """The shape that names what this end of the line is glued to, or touches."""
        shape = self.by_id.get(line.glued[side] or "")
        if shape is None and line.path:
            shape = self._touched(line.path[side])
        return None if shape is None else self.names.get(shape)

    def _touched(self, point: Point) -> Shape | None:
        near = []
        for shape, area in self.areas.items():
            if area.distance(point) > _TOUCHING or not (shape.drawn or shape.text.live):
                continue
            gap = area.distance_to_border(point) if shape in self.frames else area.distance(point)
            if gap <= _TOUCHING:
                near.append(((not shape.drawn, gap, area.area), shape))
        return min(near, key=lambda found: found[0])[1] if near else None

    def _label(self, links: list[_Link]) -> None:
        ends = {end for link in links for end in (link.start, link.end)}
        link_of = {link.connector: link for link in links}
        routed = [shape for shape, line in self.lines.items() if line.path]
        for text in self.loose:
            if text in ends or len(text.text.live) > _LONGEST_LABEL or not routed:
                continue
            area = self.areas[text]
            points = {s: nearest_on_path(self.lines[s].path, area.centre) for s in routed}
            nearest = min(routed, key=lambda s: abs(points[s] - area.centre))  # noqa: B023
            if nearest in link_of and area.distance(points[nearest]) <= _NEAR:
                link_of[nearest].labels.append(text)

    def _frames(self, ends: set[Shape]) -> dict[Shape, Shape]:
        """For each box that a named frame encloses, the smallest such frame."""
        frames = {}
        for shape in self.areas:
            name = self.names.get(shape)
            if name is not None and (shape.drawn or shape in ends):
                around = (self.names.get(outer) for outer in self._around(shape))
                frame = next((found for found in around if found not in (None, name)), None)
                if frame is not None:
                    frames[name] = frame
        return frames

    def _around(self, shape: Shape) -> Iterable[Shape]:
        outer = self.parent[shape]
        while outer is not None:
            yield outer
            outer = self.parent[outer]


def _arrow(link: _Link, index: dict[Shape, int]) -> Arrow:
    at_start, at_end = link.line.heads
    start, end = (link.end, link.start) if at_start and not at_end else (link.start, link.end)
    label = " ".join(" ".join(s.text.live for s in (link.connector, *link.labels)).split())
    return Arrow(link.connector.place, index[start], index[end], label, at_start != at_end)

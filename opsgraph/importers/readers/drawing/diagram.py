"""Shapes as a Diagram: which boxes the lines join, and which frames enclose them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from opsgraph.document import Arrow, Box, Diagram
from opsgraph.importers.readers.draft import Draft
from opsgraph.importers.readers.drawing.geometry import Point, Rectangle, nearest_on_path
from opsgraph.importers.readers.drawing.lines import JOINED, joined_lines
from opsgraph.importers.readers.drawing.shapes import Line, Shape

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
        if shape in used:
            draft.add_withdrawn(shape.place, shape.text.struck)
        else:
            draft.add_text(shape.place, shape.text)
    if diagram is not None:
        draft.blocks.append(diagram)


def _reading_order(shape: Shape) -> tuple[float, float]:
    return (0, 0) if shape.area is None else (shape.area.top // _TOUCHING, shape.area.left)


class _Drawing:
    def __init__(self, shapes: list[Shape]) -> None:
        self.shapes = shapes
        self.by_id: defaultdict[str | None, list[Shape]] = defaultdict(list)
        for shape in shapes:
            if shape.line is None:
                self.by_id[shape.id].append(shape)
        self.areas = {s: s.area for s in shapes if s.line is None and s.area is not None}
        self.parent = {shape: self._smallest_around(area) for shape, area in self.areas.items()}
        self.frames = {self.parent[s] for s in self.areas if s.text.live or s.drawn} - {None}
        self.lines = joined_lines(shapes, lambda point: self._touched(point, JOINED) is None)
        glued = {end for line in self.lines.values() for end in line.glued}
        # Text that no line is glued to: it may be a caption or a label.
        self.loose = [
            shape
            for shape in self.areas
            if 0 < len(shape.text.live) <= _LONGEST_LABEL
            if shape.id not in glued and shape not in self.frames
        ]
        self.names = {shape: shape for shape in shapes if shape.text.live}
        self._name_by_captions()

    def diagram(self, part: int, place: str) -> tuple[Diagram | None, set[Shape]]:
        """The diagram, if there is one, and the shapes whose text it holds."""
        links = [link for shape in self.lines if (link := self._link(shape))]
        ends = {end for link in links for end in (link.start, link.end)}
        self._label(links, ends)
        labels = {label for link in links for label in (link.connector, *link.labels)}
        frames = self._frames(ends, labels)
        members = ends | set(frames) | set(frames.values())
        index = {shape: n for n, shape in enumerate(s for s in self.shapes if s in members)}
        boxes = tuple(
            Box(shape.place, shape.text.live, index[frames[shape]] if shape in frames else None)
            for shape in index
        )
        arrows = tuple(_arrow(link, index) for link in links)
        return Diagram(part, place, boxes, arrows) if boxes else None, members | labels

    def _smallest_around(self, inner: Rectangle) -> Shape | None:
        around = (s for s, area in self.areas.items() if area.encloses(inner) and s.drawn)
        return min(around, key=lambda shape: self.areas[shape].area, default=None)

    def _name_by_captions(self) -> None:
        """An icon or frame with no text of its own is named by the text on or beside it."""
        offers = [
            (gap, shape, text)
            for shape in self.areas
            if shape.drawn and not any(shape.text)
            for text in self.loose
            if (gap := self._caption_gap(shape, text)) is not None
        ]
        taken = set()
        for _, shape, text in sorted(offers, key=lambda offer: offer[0]):
            if shape not in self.names and text not in taken:
                self.names[shape] = text
                taken.add(text)
        self.loose = [text for text in self.loose if text not in taken]

    def _caption_gap(self, shape: Shape, text: Shape) -> float | None:
        """How well `text` would serve as the caption, less being better; None if not at all."""
        area, caption = self.areas[shape], self.areas[text]
        if not area.left <= caption.centre.real <= area.right:
            return None
        if text.drawn:  # a tab or band on the frame's upper edge
            is_on_edge = caption.top - JOINED <= area.top <= caption.bottom + JOINED
            is_smaller = caption.height < area.height / 2
            return 2 * _NEAR if shape in self.frames and is_on_edge and is_smaller else None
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
        glued = self.by_id[line.glued[side]]
        if len(glued) == 1:  # some programs give two shapes one id
            return self.names.get(glued[0])
        shape = self._touched(line.path[side], _TOUCHING) if line.path else None
        return None if shape is None else self.names.get(shape)

    def _touched(self, point: Point, reach: float) -> Shape | None:
        near = []
        for shape, area in self.areas.items():
            if area.distance(point) > reach or not (shape.drawn or any(shape.text)):
                continue
            gap = area.distance_to_border(point) if shape in self.frames else area.distance(point)
            if gap <= reach:
                near.append(((not shape.drawn, gap, area.area), shape))
        return min(near, key=lambda found: found[0])[1] if near else None

    def _label(self, links: list[_Link], ends: set[Shape]) -> None:
        """Text belongs to the line nearest to it. Filled text must lie on the line itself."""
        link_of = {link.connector: link for link in links}
        routes = [(shape, line.path) for shape, line in self.lines.items() if line.path]
        for text in self.loose if links and routes else ():
            if text not in ends and not text.outlined:
                area = self.areas[text]
                connector, point = _nearest_route(routes, area.centre)
                if connector in link_of and area.distance(point) <= (0 if text.filled else _NEAR):
                    link_of[connector].labels.append(text)

    def _frames(self, ends: set[Shape], labels: set[Shape]) -> dict[Shape, Shape]:
        """For each box that a named frame encloses, the smallest such frame."""
        captions = {name for shape, name in self.names.items() if name is not shape}
        frames = {}
        for shape in self.areas.keys() - labels - captions:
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


def _nearest_route(routes: list[tuple[Shape, tuple[Point, ...]]], to: Point) -> tuple[Shape, Point]:
    points = ((shape, nearest_on_path(path, to)) for shape, path in routes)
    return min(points, key=lambda found: abs(found[1] - to))


def _arrow(link: _Link, index: dict[Shape, int]) -> Arrow:
    at_start, at_end = link.line.heads
    start, end = (link.end, link.start) if at_start and not at_end else (link.start, link.end)
    label = " ".join(" ".join(s.text.live for s in (link.connector, *link.labels)).split())
    return Arrow(link.connector.place, index[start], index[end], label, at_start != at_end)

"""An arrow that goes round a corner is often drawn as several lines, end to end."""

from collections.abc import Callable

from opsgraph.importers.readers.drawing.geometry import Point
from opsgraph.importers.readers.drawing.shapes import Line, Shape

JOINED = 40_000  # EMU, about a millimetre: ends this close are meant to meet


def joined_lines(shapes: list[Shape], is_open: Callable[[Point], bool]) -> dict[Shape, Line]:
    """Every line, with those that meet in open space made one. A fork is left as it is."""
    lines = {shape: shape.line for shape in shapes if shape.line is not None}
    tips = [line.path[side] for line in lines.values() if line.path for side in (0, -1)]
    corners = [
        line.path[side]
        for line in lines.values()
        for side in (0, -1)
        if _is_free(line, side)
        if sum(abs(tip - line.path[side]) <= JOINED for tip in tips) == 2
    ]
    for corner in filter(is_open, corners):
        meeting = [
            (shape, line if side else _reversed(line))
            for shape, line in lines.items()
            for side in (0, -1)
            if _is_free(line, side) and abs(line.path[side] - corner) <= JOINED
        ]
        if len(meeting) == 2 and meeting[0][0] is not meeting[1][0]:
            (kept, first), (dropped, second) = meeting
            del lines[dropped]
            lines[kept] = Line(
                first.path + second.path[::-1],
                (first.heads[0], second.heads[0]),
                (first.glued[0], second.glued[0]),
            )
    return lines


def _is_free(line: Line, side: int) -> bool:
    return bool(line.path) and line.glued[side] is None and not line.heads[side]


def _reversed(line: Line) -> Line:
    return Line(line.path[::-1], line.heads[::-1], line.glued[::-1])

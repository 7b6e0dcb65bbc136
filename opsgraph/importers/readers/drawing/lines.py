"""An arrow that goes round a corner is often drawn as several lines, and so is one that forks."""

from collections.abc import Callable

from opsgraph.importers.readers.drawing.geometry import Point, nearest_on_path
from opsgraph.importers.readers.drawing.shapes import Line, Shape

JOINED = 40_000  # EMU, about a millimetre: ends this close are meant to meet


def joined_lines(shapes: list[Shape], is_open: Callable[[Point], bool]) -> dict[Shape, Line]:
    """Every line, with those that meet in open space made one."""
    lines = {shape: shape.line for shape in shapes if shape.line is not None}
    for net in _nets(lines, is_open):
        lines |= _branches({shape: lines[shape] for shape in net}, is_open)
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


def _nets(lines: dict[Shape, Line], is_open: Callable[[Point], bool]) -> list[set[Shape]]:
    """The groups of lines of which one ends on another. Lines that only cross are apart."""
    nets: list[set[Shape]] = []
    for shape, line in lines.items():
        for tip in (line.path[side] for side in (0, -1) if _is_free(line, side)):
            met = (
                {other for other in lines if _lies_on(tip, lines[other])} if is_open(tip) else set()
            )
            if len(met) > 1:
                joined = [net for net in nets if net & met]
                nets = [*(net for net in nets if net not in joined), met.union({shape}, *joined)]
    return nets


def _lies_on(point: Point, line: Line) -> bool:
    return bool(line.path) and abs(nearest_on_path(line.path, point) - point) <= JOINED


def _branches(net: dict[Shape, Line], is_open: Callable[[Point], bool]) -> dict[Shape, Line]:
    """A fork with one tail, or with one head, as a line from that end to each of the others."""
    ends = [
        (shape, line)
        for shape, own in net.items()
        for line in (own, _reversed(own))
        if not (_is_free(line, -1) and is_open(line.path[-1]))
    ]
    heads, tails = ([end for end in ends if end[1].heads[-1] == head] for head in (True, False))
    roots, leaves = (tails, heads) if len(tails) == 1 else (heads, tails)
    if len(roots) != 1 or len(leaves) < 2:
        return {}
    root = roots[0][1]
    return {
        shape: Line(
            (root.path[-1], *line.path),
            (root.heads[-1], line.heads[-1]),
            (root.glued[-1], line.glued[-1]),
        )
        for shape, line in leaves
    }


def _is_free(line: Line, side: int) -> bool:
    return bool(line.path) and line.glued[side] is None and not line.heads[side]


def _reversed(line: Line) -> Line:
    return Line(line.path[::-1], line.heads[::-1], line.glued[::-1])

"""Points, rectangles and transforms, in EMU (12,700 to a point) with y running down."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

Point = complex


class Transform(NamedTuple):
    """Where the origin goes, and where one step along each axis leads from there."""

    origin: Point = 0j
    across: Point = 1 + 0j
    down: Point = 1j

    def apply(self, point: Point) -> Point:
        return self.origin + self.across * point.real + self.down * point.imag

    def within(self, outer: "Transform") -> "Transform":
        turn = Transform(0j, outer.across, outer.down)
        return Transform(outer.apply(self.origin), turn.apply(self.across), turn.apply(self.down))


class Rectangle(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def centre(self) -> Point:
        return complex(self.left + self.right, self.top + self.bottom) / 2

    def distance(self, point: Point) -> float:
        """Zero for a point inside."""
        return math.hypot(
            max(self.left - point.real, 0, point.real - self.right),
            max(self.top - point.imag, 0, point.imag - self.bottom),
        )

    def distance_to_border(self, point: Point) -> float:
        x, y = point.real, point.imag
        depth = min(x - self.left, self.right - x, y - self.top, self.bottom - y)
        return depth if depth > 0 else self.distance(point)

    def encloses(self, other: "Rectangle") -> bool:
        """Drawn by hand, a box may jut out of its frame a little."""
        if other.right <= self.left or self.right <= other.left or self.bottom <= other.top:
            return False
        width = min(self.right, other.right) - max(self.left, other.left)
        height = min(self.bottom, other.bottom) - max(self.top, other.top)
        return width * height >= 0.9 * other.area > 0 and self.area > 1.1 * other.area


def bounds(unit_square: Transform) -> Rectangle:
    corners = [unit_square.apply(corner) for corner in (0, 1, 1j, 1 + 1j)]
    xs, ys = [corner.real for corner in corners], [corner.imag for corner in corners]
    return Rectangle(min(xs), min(ys), max(xs), max(ys))


def nearest_on_path(path: Sequence[Point], point: Point) -> Point:
    nearest = (_nearest_on_segment(start, end, point) for start, end in pairwise(path))
    return min(nearest, key=lambda candidate: abs(candidate - point))


def _nearest_on_segment(start: Point, end: Point, point: Point) -> Point:
    if start == end:
        return start
    return start + (end - start) * min(max(((point - start) / (end - start)).real, 0), 1)

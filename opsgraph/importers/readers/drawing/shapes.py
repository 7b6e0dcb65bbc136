"""The shapes of a slide, a sheet's drawing or a Word canvas, with groups undone."""

import cmath
import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from opsgraph.importers.readers.drawing.geometry import Point, Rectangle, Transform, bounds
from opsgraph.importers.readers.drawing.text import A
from opsgraph.importers.readers.limits import check_nesting
from opsgraph.importers.readers.package import Element, is_on, local_name
from opsgraph.importers.readers.runs import Text

_GROUPS = {"grpSp", "wgp"}
_SHAPES = {"sp", "cxnSp", "pic", "graphicFrame", "wsp"}
_ANCHORS = {"twoCellAnchor", "oneCellAnchor", "absoluteAnchor"}
_LINE = re.compile(r"line|lineInv|(?:straight|bent|curved)Connector\d")

# Tail and head of each block arrow, within the unit square.
_BLOCK_ARROWS: dict[str, tuple[Point, ...]] = {
    "rightArrow": (0.5j, 1 + 0.5j),
    "notchedRightArrow": (0.5j, 1 + 0.5j),
    "stripedRightArrow": (0.5j, 1 + 0.5j),
    "leftArrow": (1 + 0.5j, 0.5j),
    "downArrow": (0.5, 0.5 + 1j),
    "upArrow": (0.5 + 1j, 0.5),
    "leftRightArrow": (0.5j, 1 + 0.5j),
    "upDownArrow": (0.5, 0.5 + 1j),
}


@dataclass(frozen=True)
class Line:
    """A connector, a plain line or a block arrow. Pairs are (at the start, at the end)."""

    path: tuple[Point, ...]
    heads: tuple[bool, bool]
    glued: tuple[str | None, str | None] = (None, None)


@dataclass(frozen=True, eq=False)
class Shape:
    id: str
    text: Text
    area: Rectangle | None  # None where the position is inherited from a layout
    outlined: bool
    filled: bool
    line: Line | None

    @property
    def drawn(self) -> bool:
        """False for bare text."""
        return self.outlined or self.filled

    @property
    def place(self) -> str:
        return f"shape {self.id}".strip()


def leaves(
    holder: Element, outer: Transform, depth: int = 0
) -> Iterator[tuple[Element, Transform]]:
    """Each visible shape, with the transform of the groups around it."""
    check_nesting(depth)
    for child in holder:
        name = local_name(child)
        if name in _SHAPES and not _is_hidden(child):
            yield child, outer
        elif name in _GROUPS and not _is_hidden(child):
            yield from leaves(child, _group_transform(child).within(outer), depth + 1)
        elif name in _ANCHORS:
            yield from leaves(child, outer, depth + 1)
        elif name == "AlternateContent" and len(child):  # its branches say the same thing
            yield from leaves(child[0], outer, depth + 1)


def shape_id(element: Element) -> str:
    identity = _identity(element)
    return "" if identity is None else identity.get("id", "")


def read_shape(element: Element, outer: Transform, text_of: Callable[[Element], Text]) -> Shape:
    style = element.find("{*}spPr")
    placement = None if style is None else _placement(style.find(A + "xfrm"))
    square = None if placement is None else placement.within(outer)
    return Shape(
        id=shape_id(element),
        text=text_of(element),
        area=None if square is None else bounds(square),
        outlined=_is_painted(element.find("{*}spPr/" + A + "ln"), element, "lnRef"),
        filled=local_name(element) == "pic" or _is_painted(style, element, "fillRef"),
        line=None if style is None else _line(element, style, square),
    )


def _identity(element: Element) -> Element | None:
    return next(element.iter("{*}cNvPr"), None)


def _is_hidden(element: Element) -> bool:
    identity = _identity(element)
    return identity is not None and is_on(identity.get("hidden"))


def _pair(xfrm: Element, name: str) -> Point | None:
    found = xfrm.find(A + name)
    if found is None:
        return None
    x, y = ("x", "y") if "x" in found.attrib else ("cx", "cy")
    try:
        return complex(int(found.get(x, "")), int(found.get(y, "")))
    except ValueError:  # a position that cannot be read must not cost the shape's text
        return None


def _placement(xfrm: Element | None) -> Transform | None:
    """From the unit square to the shape: flipped, then turned about its centre."""
    if xfrm is None:
        return None
    corner, size = _pair(xfrm, "off"), _pair(xfrm, "ext")
    if corner is None or not size:
        return None
    turn = cmath.rect(1, math.radians(float(xfrm.get("rot", "0")) / 60_000))
    across = size.real * turn * (-1 if is_on(xfrm.get("flipH")) else 1)
    down = size.imag * 1j * turn * (-1 if is_on(xfrm.get("flipV")) else 1)
    return Transform(corner + (size - across - down) / 2, across, down)


def _group_transform(group: Element) -> Transform:
    xfrm = group.find("{*}grpSpPr/" + A + "xfrm")
    placement = _placement(xfrm)
    if xfrm is None or placement is None:
        return Transform()
    corner, size = _pair(xfrm, "chOff"), _pair(xfrm, "chExt")
    if corner is None or not size:
        return Transform()
    width, height = size.real or 1, size.imag or 1
    origin = -complex(corner.real / width, corner.imag / height)
    return Transform(origin, 1 / width, 1j / height).within(placement)


def _is_painted(paint: Element | None, shape: Element, theme_reference: str) -> bool:
    for name in map(local_name, () if paint is None else paint):
        if name.endswith("Fill"):
            return name != "noFill"
    themed = shape.find("{*}style/" + A + theme_reference)
    return themed is not None and themed.get("idx") != "0"


def _line(element: Element, style: Element, square: Transform | None) -> Line | None:
    geometry = style.find(A + "prstGeom")
    preset = "" if geometry is None else geometry.get("prst", "")
    heads = (_has_head(style, "headEnd"), _has_head(style, "tailEnd"))
    if preset in _BLOCK_ARROWS:
        route, heads = _BLOCK_ARROWS[preset], (preset in ("leftRightArrow", "upDownArrow"), True)
    elif _LINE.fullmatch(preset) or local_name(element) == "cxnSp":
        route = _connector_route(preset, style)
    elif any(heads) and (drawn := _freehand_route(style)):
        route = drawn
    else:
        return None
    path = () if square is None else tuple(map(square.apply, route))
    return Line(path, heads, (_glued(element, "stCxn"), _glued(element, "endCxn")))


def _has_head(style: Element, end: str) -> bool:
    """A dot or a diamond at a line's end gives it no direction."""
    found = style.find(f"{A}ln/{A}{end}")
    return found is not None and found.get("type") in ("triangle", "arrow", "stealth")


def _glued(element: Element, end: str) -> str | None:
    found = next(element.iter(A + end), None)
    return None if found is None else found.get("id")


def _connector_route(preset: str, style: Element) -> tuple[Point, ...]:
    """An elbow runs across and down by turns. A curve is taken as the elbow that it rounds."""
    if not preset.startswith(("bent", "curved")):
        return (1j, 1) if preset == "lineInv" else (0, 1 + 1j)
    given = {guide.get("name"): guide.get("fmla", "") for guide in style.iter(A + "gd")}
    bends = [given.get(f"adj{n}", "val 50000") for n in range(1, int(preset[-1]) - 1)]
    route: list[Point] = [0j]
    for turn, stop in enumerate([*(float(bend.split()[-1]) / 100_000 for bend in bends), 1, 1]):
        last = route[-1]
        route.append(complex(last.real, stop) if turn % 2 else complex(stop, last.imag))
    return tuple(route)


def _freehand_route(style: Element) -> tuple[Point, ...]:
    path = next(style.iter(A + "path"), None)
    if path is None or path.find(A + "close") is not None:
        return ()
    try:
        width, height = (int(path.get(side, "")) or 1 for side in "wh")
        points = [(int(pt.get("x", "")), int(pt.get("y", ""))) for pt in path.iter(A + "pt")]
    except ValueError:  # points given by formulas
        return ()
    return tuple(complex(x / width, y / height) for x, y in points) if len(points) > 1 else ()

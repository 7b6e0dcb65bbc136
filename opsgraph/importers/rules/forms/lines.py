"""A page as lines of texts, whether they stand in cells or in paragraphs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product

from opsgraph.claims import Evidence
from opsgraph.document import Grid, Paragraph
from opsgraph.importers.rules.table import Area

FIGURE = re.compile(r"[^\w]*(?:[A-Z]{3} ?(?!.*%))?[^\w]*\d[\d,. ]*(?:[^\W\d]|[A-Z]{3})?[^\w]*")
# Korean forms space out the syllables of a label, and those gaps part nothing.
_GAP = re.compile(r"\t+|(?<!\b[가-힣])(?<! ) {3,}(?=\S[^:：]*[:：])| \| ")


@dataclass(eq=False)
class Spot:
    """A cell, with all that is merged into it, or a piece of a paragraph."""

    text: str
    at: Evidence
    left: int
    right: int
    height: int = 1
    struck: bool = False

    def adjoins(self, before: "Spot") -> bool:
        return self.left == before.right + 1

    def overlaps(self, other: "Spot") -> bool:
        """Whether the two share a column."""
        return self.left <= other.right and other.left <= self.right


@dataclass(eq=False)
class Line:
    block: int
    row: int | None  # None in a paragraph
    spots: list[Spot]

    def follows(self, other: "Line") -> bool:
        if self.row is None or other.row is None:
            return self.row is other.row
        return self.block == other.block and self.row - other.row <= 2


def under(line: Line, head: Spot) -> Spot | None:
    return next((spot for spot in line.spots if spot.overlaps(head)), None)


def paragraph_lines(block: int, paragraph: Paragraph) -> Iterator[Line]:
    for text in paragraph.text.splitlines():
        pieces = [piece.strip() for piece in _GAP.split(text) if piece.strip()]
        spots = [
            Spot(piece, Evidence(block, quote=text.strip()), place, place, 1, paragraph.struck)
            for place, piece in enumerate(pieces)
        ]
        if spots:
            yield Line(block, None, spots)


def _outside(grid: Grid, skipped: Sequence[Area]) -> Iterator[tuple[int, list[int]]]:
    """Each row that has columns outside these areas, with those columns."""
    width = len(grid.rows[0]) if grid.rows else 0
    edges = {0, len(grid.rows), *(row for a in skipped for row in (a.top, a.bottom + 1))}
    for top, end in pairwise(sorted(edges)):
        areas = [area for area in skipped if area.top <= top <= area.bottom]
        free = [c for c in range(width) if not any(a.left <= c <= a.right for a in areas)]
        if free:
            yield from ((row, free) for row in range(top, end))


def grid_lines(block: int, grid: Grid, skipped: Sequence[Area] = ()) -> Iterator[Line]:
    merges = {(merge.top, merge.left): merge for merge in grid.merges}
    hidden = set(grid.faulty)
    for row, columns in _outside(grid, skipped):
        spots = []
        for column in columns:
            if not (text := grid.rows[row][column]) or (row, column) in hidden:
                continue
            bottom, right = row, column
            if merge := merges.get((row, column)):
                bottom, right = merge.bottom, merge.right
                hidden.update(product(range(row, bottom + 1), range(column, right + 1)))
            at, struck = Evidence(block, row, column), (row, column) in grid.struck
            spots.append(Spot(text.strip(), at, column, right, bottom - row + 1, struck))
        if spots:
            yield Line(block, row, spots)

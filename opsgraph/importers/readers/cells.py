"""The cells of a sheet or table, in any format, as a Grid."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import compress, pairwise
from operator import itemgetter
from typing import NamedTuple

from opsgraph.document import Grid, Merge, Row, column_letters
from opsgraph.importers.readers.limits import MAX_CELLS, MAX_MERGES, check_limit
from opsgraph.importers.readers.runs import Text

Position = tuple[int, int]


class Patch(NamedTuple):
    rows: list[Row]
    row_numbers: Sequence[int]
    column_numbers: Sequence[int]


@dataclass
class Cells:
    """All positions are real row and column numbers, counted from 1.

    A library may give cells in rectangular patches; single cells lie over those.
    """

    patches: list[Patch] = field(default_factory=list)
    single: dict[int, dict[int, str]] = field(default_factory=dict)  # by row, then column
    merges: list[Merge] = field(default_factory=list)
    struck: set[Position] = field(default_factory=set)
    faulty: set[Position] = field(default_factory=set)
    withdrawn: dict[Position, str] = field(default_factory=dict)  # struck runs of live cells

    def put(self, row: int, column: int, text: str) -> None:
        if text:
            self.single.setdefault(row, {})[column] = text

    def put_text(self, row: int, column: int, text: Text) -> None:
        self.put(row, column, text.live or text.struck)
        if text.live and text.struck:
            self.withdrawn[row, column] = text.struck
        elif text.struck:
            self.struck.add((row, column))

    def put_fault(self, row: int, column: int, text: str) -> None:
        self.put(row, column, text)
        self.faulty.add((row, column))

    def merge(self, top: int, left: int, bottom: int, right: int) -> None:
        if (top, left) != (bottom, right):
            self.merges.append(Merge(top, left, bottom, right))
            check_limit(len(self.merges), MAX_MERGES, "merged areas in a sheet or table")


def cell_name(row: int, column: int) -> str:
    return f"{column_letters(column)}{row}"


def build_grid(
    part: int, place: str, cells: Cells, check_room: Callable[[int], None]
) -> Grid | None:
    used_rows = (compress(r.row_numbers, map(any, r.rows)) for r in cells.patches)
    row_numbers = _with_short_gaps(set(cells.single).union(*used_rows))
    if not row_numbers:
        return None
    column_numbers = _with_short_gaps(_used_columns(cells))
    check_room(len(row_numbers) * len(column_numbers))
    rows = _rows(cells, row_numbers, column_numbers)
    merges = tuple(_placed_merges(cells.merges, row_numbers, column_numbers))
    struck = _placed(cells.struck, row_numbers, column_numbers)
    faulty = _placed(cells.faulty, row_numbers, column_numbers)
    _fill_merges(rows, merges, (struck, faulty))
    return Grid(
        part, place, rows, row_numbers, column_numbers, merges, frozenset(struck), frozenset(faulty)
    )


def _with_short_gaps(used: set[int]) -> list[int]:
    """The used numbers, and of each run of blanks between them the first and the last."""
    numbers = sorted(used)
    if not numbers or numbers[-1] - numbers[0] < len(numbers):
        return numbers
    gaps = ((low + 1, high - 1) for low, high in pairwise(numbers) if high - low > 1)
    return sorted(used.union(*gaps))


def _used_columns(cells: Cells) -> set[int]:
    used = {
        number
        for patch in cells.patches
        for index, number in enumerate(patch.column_numbers)
        if any(map(itemgetter(index), patch.rows))
    }
    return used.union(*cells.single.values())


def _rows(cells: Cells, row_numbers: list[int], column_numbers: list[int]) -> list[Row]:
    """Empties `cells` as it goes: a second copy of a large sheet is dear."""
    blank = ("",) * len(column_numbers)
    rows = dict.fromkeys(row_numbers, blank)
    while cells.patches:
        patch = cells.patches.pop()
        fitted = _fitted(patch, column_numbers)
        filled = map(any, patch.rows)
        rows.update(compress(zip(patch.row_numbers, fitted, strict=True), filled))
    index_of = {number: index for index, number in enumerate(column_numbers)}
    while cells.single:
        number, texts = cells.single.popitem()
        row = list(rows[number])
        for column, text in texts.items():
            row[index_of[column]] = text
        rows[number] = tuple(row)
    return list(rows.values())


def _fitted(patch: Patch, column_numbers: list[int]) -> Iterable[Row]:
    if list(patch.column_numbers) == column_numbers:
        return patch.rows
    index_of = {number: index for index, number in enumerate(patch.column_numbers)}
    picks = [index_of.get(number, -1) for number in column_numbers]
    return (tuple(map((*row, "").__getitem__, picks)) if any(row) else () for row in patch.rows)


def _placed(marked: set[Position], rows: list[int], columns: list[int]) -> set[Position]:
    found = ((r, c, bisect_left(rows, r), bisect_left(columns, c)) for r, c in marked)
    return {(i, j) for r, c, i, j in found if rows[i : i + 1] == [r] and columns[j : j + 1] == [c]}


def _placed_merges(merges: list[Merge], rows: list[int], columns: list[int]) -> Iterator[Merge]:
    """Areas are cut to the grid: a title merged out to column XFD adds no columns."""
    for merge in dict.fromkeys(merges):
        top, bottom = bisect_left(rows, merge.top), bisect_right(rows, merge.bottom) - 1
        left, right = bisect_left(columns, merge.left), bisect_right(columns, merge.right) - 1
        if top <= bottom and left <= right and (top, left) != (bottom, right):
            yield Merge(top, left, bottom, right)


def _fill_merges(rows: list[Row], merges: Sequence[Merge], marks: Iterable[set[Position]]) -> None:
    area = sum((m.bottom - m.top + 1) * (m.right - m.left + 1) for m in merges)
    check_limit(area, MAX_CELLS, "merged cells")
    for merge in merges:
        columns = range(merge.left, merge.right + 1)
        filling = (rows[merge.top][merge.left],) * len(columns)
        for index in range(merge.top, merge.bottom + 1):
            rows[index] = rows[index][: merge.left] + filling + rows[index][merge.right + 1 :]
        for marked in filter(None, marks):
            covered = {(r, c) for r in range(merge.top, merge.bottom + 1) for c in columns}
            if (merge.top, merge.left) in marked:
                marked |= covered
            else:
                marked -= covered

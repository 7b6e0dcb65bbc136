"""Turns the records under a header into the columns of a Table."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import filterfalse
from operator import itemgetter

from opsgraph.document import Grid, Row
from opsgraph.importers.rules.layout.frames import Frame
from opsgraph.importers.rules.layout.headers import joined_headers
from opsgraph.importers.rules.layout.regions import lines_in
from opsgraph.importers.rules.layout.rows import BLANK, other_rows
from opsgraph.importers.rules.layout.sections import read_sections
from opsgraph.importers.rules.marks import Marks, marks
from opsgraph.importers.rules.table import Series, Table, counted
from opsgraph.ontology.context import Context


def with_dittos(words: Marks, table: Table, column: Series) -> Series:
    """A ditto mark takes the text above it, and cites the cell that holds that text."""
    if words.dittos.isdisjoint(column.cells):
        return column
    return filled_down(table, column, words.dittos)


def filled_down(table: Table, column: Series, repeats: set[str]) -> Series:
    cells, cited = list(column.cells), dict(column.cited)
    for row, cell in enumerate(cells):
        if cell in repeats:
            cells[row] = cells[row - 1] if row else ""
            if cells[row]:
                cited[row] = cited.get(row - 1) or table.cite(column, row - 1)
    return replace(column, cells=cells, cited=cited)


def _series(grid: Grid, frame: Frame, rows: list[int], lines: list[Row]) -> list[Series]:
    """Error cells are blank, and a column merged with the one before it is left out."""
    struck, faulty = _by_column(grid.struck, rows), _by_column(grid.faulty, rows)
    headers = joined_headers(grid, frame.area, frame.header)
    columns: list[Series] = []
    for offset, header in enumerate(headers):
        position, cells = frame.area.left + offset, list(map(itemgetter(offset), lines))
        for place in faulty[position]:
            cells[place] = ""
        if not columns or (columns[-1].header, columns[-1].cells) != (header, cells):
            columns.append(Series(header, cells, position, struck=frozenset(struck[position])))
    return columns


def _by_column(cells: Iterable[tuple[int, int]], rows: list[int]) -> dict[int, set[int]]:
    """The records that these grid cells belong to."""
    found = defaultdict(set)
    for row, column in cells:
        if (place := bisect_left(rows, row)) < len(rows) and rows[place] == row:
            found[column].add(place)
    return found


def read_table(
    context: Context, block: int, grid: Grid, frame: Frame, headings: Sequence[str]
) -> Table | None:
    body = frame.area._replace(top=frame.header.stop)
    lines = list(lines_in(grid, body))
    kinds = other_rows(context, grid, frame, lines)
    every = range(body.top, body.bottom + 1)
    if not (rows := list(filterfalse(kinds.__contains__, every))):
        return None
    columns = _series(grid, frame, rows, [lines[row - body.top] for row in rows])
    table = Table(block, frame.area, rows, columns, (*frame.captions, *headings))
    table.columns = [with_dittos(marks(context.ontology), table, column) for column in columns]
    table.sections = read_sections(context, table, grid, frame, kinds)
    passed = Counter(kind for kind in kinds.values() if kind != BLANK)
    table.notes = [f"{counted(number, kind)} passed over" for kind, number in passed.items()]
    return table

"""Turns the records under a header into the columns of a Table."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import filterfalse
from operator import itemgetter

from opsgraph.claims import Evidence
from opsgraph.document import Grid, Row
from opsgraph.importers.rules.layout.frames import Frame
from opsgraph.importers.rules.layout.headers import joined_headers
from opsgraph.importers.rules.layout.regions import cells_in, is_lone, lines_in, texts_of
from opsgraph.importers.rules.layout.rows import BLANK, REPEATED_HEADER, SECTION, other_rows
from opsgraph.importers.rules.marks import Marks, marks
from opsgraph.importers.rules.table import Series, Table, counted
from opsgraph.ontology.context import Context

# The bullet, number and count of "■ 2. Seoul (12 hosts)".
_AROUND_HEADING = re.compile(r"^\W*(?:\d+[.)]\s*)?|\s*\(\d+\s*\w*\)\W*$|[^\w)]+$")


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


def _sections(
    block: int, grid: Grid, frame: Frame, rows: list[int], kinds: dict[int, str]
) -> Series | None:
    """For each record, the text of the last section row above it."""
    tops = [row for row, kind in kinds.items() if kind == SECTION]
    above = frame.header[0] - 1
    repeats = any(kinds.get(row + 1) == REPEATED_HEADER for row in tops)
    if repeats and above >= 0 and is_lone(cells_in(grid, frame.area, above)):
        tops.insert(0, above)  # each section has its own header, the first too
    if not tops or tops[0] > rows[-1]:
        return None
    headings = [("", Evidence())]
    for row in tops:
        cells = cells_in(grid, frame.area, row)
        text = texts_of(cells)[0]
        at = Evidence(block, row, frame.area.left + cells.index(text))
        headings.append((_AROUND_HEADING.sub("", text), at))
    texts, places = zip(*(headings[bisect_left(tops, row)] for row in rows), strict=True)
    return Series(("section",), texts, None, dict(enumerate(places)))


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
    table.sections = _sections(block, grid, frame, rows, kinds)
    passed = Counter(kind for kind in kinds.values() if kind != BLANK)
    table.notes = [f"{counted(number, kind)} passed over" for kind, number in passed.items()]
    return table

"""Turns the rows under a header into a Table, without totals, footnotes and section rows."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from opsgraph.claims import Evidence
from opsgraph.document import Grid, Row
from opsgraph.importers.rules.layout.frames import Frame, is_lone
from opsgraph.importers.rules.layout.headers import joined_headers
from opsgraph.importers.rules.layout.regions import cells_in, texts_of
from opsgraph.importers.rules.marks import Marks, marks, most
from opsgraph.importers.rules.names import PLAIN_NAME
from opsgraph.importers.rules.table import Series, Table, counted
from opsgraph.ontology.context import Context
from opsgraph.ontology.vocabulary import term

_FOOTNOTE = re.compile(r"\s*(?:[※*†‡]|\(?주\s?\d*\)|\d\)\s|\[\d\]\s|(?i:notes?|source)\s*\d*:)")
_COUNT = re.compile(r"\(.*\)|:.*|\s\d[\d,.]*\s*\w{0,8}$")
_SUM = re.compile(r"\W?\d+(?:,\d{3})*(?:\.\d+)? ?[^\W\d]*")
_COMPARED_ROWS = 8
_LONG_TABLE = 2000
_TOTAL_WITHIN = 3  # leading cells


def _is_total(words: Marks, text: str) -> bool:
    """ "Total", "합 계", "Total (12)" and "Seoul subtotal" are; "Total Security" is not."""
    bare = _COUNT.sub("", text)
    last = term(bare.rpartition(" ")[2])
    return term(bare) in words.totals or (len(last) > 1 and last in words.totals)


class _Sorter:
    """Tells records from the other rows of a body."""

    def __init__(self, context: Context, grid: Grid, frame: Frame) -> None:
        self.words = marks(context.ontology)
        self.headers = {cells_in(grid, frame.area, row) for row in frame.header}
        self.banners = {merge.top for merge in grid.merges if merge.right > merge.left}
        body = (cells_in(grid, frame.area, row) for row in range(frame.header.stop, len(grid.rows)))
        self.has_sections = is_lone(next(filter(any, body), ()))
        self.first = frame.header.stop
        self.is_type = context.vocabulary.type_named
        self.total_words: dict[str, bool] = {}

    def kind(self, row: int, cells: Row) -> str:
        if cells in self.headers:
            return "repeated header"
        if not any(cells):
            return "blank row"
        texts = texts_of(cells)
        if self._sums_up(texts, sparse=len(texts) < len(cells)):
            return "total row"
        if row == self.first and self.words.examples.match(texts[0]):
            return "example row"
        if len(texts) == 1 and _FOOTNOTE.match(texts[0]):
            return "footnote"
        if is_lone(cells) and self._is_heading(row, cells, texts[0]):
            return "section row"
        return ""

    def _sums_up(self, texts: list[str], sparse: bool) -> bool:
        for place, text in enumerate(texts[: _TOTAL_WITHIN if sparse else 1]):
            if text not in self.total_words:
                first, _, noun = text.partition(" ")  # "Total servers"
                counts = term(first) in self.words.totals and noun and self.is_type(noun)
                self.total_words[text] = bool(counts) or _is_total(self.words, text)
            if self.total_words[text]:  # words after it would make it a record's own value
                rest = texts[place + 1 :]
                return not rest or most((re.search(r"\d|^\W+$", other) for other in rest), 0.5)
        return False

    def _is_heading(self, row: int, cells: Row, text: str) -> bool:
        """A plain name alone in its row is a record, unless the body opens with such a row."""
        if row in self.banners or not text[0].isalnum() or len(text.split()) > 4:
            return True
        return self.has_sections and bool(cells[0]) and not PLAIN_NAME.fullmatch(text)


def _is_closing_sum(lines: Sequence[Row]) -> bool:
    """A last row of a phrase and figures, under one-word names and with all their texts blank."""
    *above, last = lines[-_COMPARED_ROWS:]
    label, *figures = texts_of(last)
    at = last.index(label)
    if len(above) < 2 or " " not in label or any(" " in cells[at] for cells in above):
        return False
    blank = [c for c, cell in enumerate(last) if cell in ("", label) and c != at]
    missing = sum(all(cells[c] and not _SUM.fullmatch(cells[c]) for cells in above) for c in blank)
    return missing > 1 and bool(figures) and all(map(_SUM.fullmatch, figures))


def _counts_ticks(lines: Sequence[Row]) -> bool:
    """A last row of counts under columns of ticks, whatever it is called."""
    columns = [column for column in zip(*lines, strict=True) if column[-1].isdecimal()]
    signs = [{*column[:-1]} - {""} for column in columns]
    ticked = [own for own in signs if own and all(len(s) < 3 and not s.isdecimal() for s in own)]
    return len(ticked) > 1 and {*"".join(s for own in ticked for s in own)} != {"-"}


def _suspects(words: Marks, lines: Sequence[Row], headers: set[Row]) -> list[int]:
    """The rows worth a closer look. In a long table few are, and the rest cost next to nothing."""
    if len(lines) < _LONG_TABLE:
        return list(range(len(lines)))
    usual = Counter(len({*cells}) for cells in lines[:500]).most_common(1)[0][0]
    few, firsts = max(2, usual * 2 // 3), {cells[0] for cells in headers} | {""}
    return [
        index
        for index, cells in enumerate(lines)
        if not index
        or len({*cells}) <= few
        or cells[0] in firsts
        or cells[0].lower().replace(" ", "") in words.totals
    ]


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
    marked = {row for row, _ in grid.struck | grid.faulty}
    index = {row: place for place, row in enumerate(rows) if row in marked} if marked else {}
    headers = joined_headers(grid, frame.area, frame.header)
    columns: list[Series] = []
    for offset, stated in enumerate(zip(*lines, strict=True)):
        position, cells = frame.area.left + offset, list(stated)
        for row in (row for row, column in grid.faulty if column == position and row in index):
            cells[index[row]] = ""
        struck = (index[row] for row, column in grid.struck if column == position and row in index)
        merged = columns and (columns[-1].header, columns[-1].cells) == (headers[offset], cells)
        if not merged:
            columns.append(Series(headers[offset], cells, position, struck=frozenset(struck)))
    return columns


def _sections(block: int, frame: Frame, rows: list[int], headings: dict[int, Row]) -> Series | None:
    if not headings or min(headings) > rows[-1]:
        return None
    cells, cited, pending = [], {}, sorted(headings, reverse=True)
    text, at = "", Evidence()
    for place, row in enumerate(rows):
        while pending and pending[-1] < row:
            heading = headings[pending[-1]]
            text = texts_of(heading)[0]
            at = Evidence(block, pending.pop(), frame.area.left + heading.index(text))
        cells.append(re.sub(r"^\W*(?:\d+[.)]\s*)?|\s*\(\d+\s*\w*\)\W*$|[^\w)]+$", "", text))
        cited[place] = at
    return Series(("section",), cells, None, cited)


def read_table(
    context: Context, block: int, grid: Grid, frame: Frame, headings: Sequence[str]
) -> Table | None:
    first, area, sorter = frame.header.stop, frame.area, _Sorter(context, grid, frame)
    lines = [cells_in(grid, area, row) for row in range(first, area.bottom + 1)]
    suspects = _suspects(sorter.words, lines, sorter.headers)
    kinds = {first + at: kind for at in suspects if (kind := sorter.kind(first + at, lines[at]))}
    rows = [row for row in range(first, area.bottom + 1) if row not in kinds]
    if not rows:
        return None
    last = [lines[row - first] for row in rows[-_COMPARED_ROWS:]]
    if _is_closing_sum(last) or _counts_ticks(last):
        kinds[rows.pop()] = "total row"
    columns = _series(grid, frame, rows, [lines[row - first] for row in rows])
    sections = {row: lines[row - first] for row, kind in kinds.items() if kind == "section row"}
    above = cells_in(grid, area, frame.header[0] - 1) if frame.header[0] else ()
    if is_lone(above) and any(kinds.get(row + 1) == "repeated header" for row in sections):
        sections[frame.header[0] - 1] = above  # each section has its own header, the first too
    passed = Counter(kind for kind in kinds.values() if kind != "blank row")
    notes = [f"{counted(number, kind)} passed over" for kind, number in passed.items()]
    titles = (*frame.captions, *headings)
    table = Table(
        block, area, rows, columns, titles, _sections(block, frame, rows, sections), (), notes
    )
    table.columns = [with_dittos(sorter.words, table, column) for column in columns]
    return table

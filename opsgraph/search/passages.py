"""Cuts a document into the passages that the index holds."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from msgspec import Struct

from opsgraph.document import Diagram, Document, Grid, Paragraph, Row, arrow_text, box_text
from opsgraph.importers.readings import TableReading

# In UTF-8 bytes, this is about 100 of the model's 128 tokens in Korean and in English alike.
WINDOW_BYTES = 420
_MEAN_GROUP, _MAX_GROUP = 24, 64
_SENTENCE_END = re.compile(r"(?<=[.!?。])\s+|\n")


class Content(Struct, frozen=True, array_like=True):
    """What a passage says. It holds no position, so a passage that moves stays the same."""

    headings: tuple[str, ...]
    header: Row  # a label for each cell of a row, or empty
    rows: Sequence[Row]  # prose is one row of one cell
    wants_vector: bool  # if so, there is only one row

    def text(self, offset: int = 0) -> str:
        cells = [" ".join(cell.split()) for cell in self.rows[offset]]
        if not self.header:
            return " | ".join(filter(None, cells))
        labelled = zip(self.header, cells, strict=True)
        return " | ".join(f"{label}: {cell}" if label else cell for label, cell in labelled if cell)


class Place(Struct, frozen=True, array_like=True):
    block: int
    where: str
    row: int | None = None  # the first row's position in its grid, or an arrow's in its diagram
    row_numbers: Sequence[int] = ()
    struck: Sequence[int] = ()  # offsets of the rows that have struck-through text

    def describe(self, offset: int) -> str:
        row = f"row {self.row_numbers[offset]}" if self.row_numbers else ""
        struck = "struck through" if offset in self.struck else ""
        return ", ".join(filter(None, [self.where, row, struck]))


Passage = tuple[Content, Place]


def cut(document: Document, tables: Sequence[TableReading]) -> Iterator[Passage]:
    readings = defaultdict(list)
    for table in tables:
        readings[table.block].append(table)
    for position, block in enumerate(document.blocks):
        if isinstance(block, Paragraph):
            yield from _paragraph(document, position, block)
        elif isinstance(block, Diagram):
            read = any(table.outcome == "read" for table in readings[position])
            yield from _diagram(document, position, block, wants_vector=not read)
        elif block.rows:
            yield from _GridCutter(document, position, block).cut(readings[position])


def windows(text: str) -> list[str]:
    """The text in pieces that fit the model, cut between sentences where there are any."""
    pieces: list[str] = []
    for sentence in filter(None, map(str.strip, _SENTENCE_END.split(text))):
        for piece in [sentence] if _fits(sentence) else sentence.split():
            if pieces and _fits(joined := f"{pieces[-1]} {piece}"):
                pieces[-1] = joined
            else:
                pieces.append(piece)
    return pieces


def _fits(text: str) -> bool:
    return len(text.encode()) <= WINDOW_BYTES


def _paragraph(document: Document, block: int, paragraph: Paragraph) -> Iterator[Passage]:
    headings = document.parts[paragraph.part].headings
    place = Place(block, document.where(block), struck=(0,) if paragraph.struck else ())
    for text in windows(paragraph.text):
        yield Content(headings, (), [(text,)], wants_vector=True), place


def _diagram(
    document: Document, block: int, diagram: Diagram, wants_vector: bool
) -> Iterator[Passage]:
    headings = document.parts[diagram.part].headings
    for row, arrow in enumerate(diagram.arrows):
        content = Content(headings, (), [(arrow_text(diagram, arrow),)], wants_vector)
        yield content, Place(block, document.where(block, row), row)
    for column, box in enumerate(diagram.boxes):
        if box.text.strip():
            content = Content(headings, (), [(box_text(diagram, box),)], wants_vector)
            yield content, Place(block, document.where(block, column=column))


class _GridCutter:
    def __init__(self, document: Document, block: int, grid: Grid) -> None:
        self.grid, self.block, self.where = grid, block, document.where(block)
        self.headings = document.parts[grid.part].headings
        self.struck_rows = {row for row, _ in grid.struck}
        self.width = len(grid.rows[0])

    def cut(self, tables: Sequence[TableReading]) -> Iterator[Passage]:
        bodies = [table for table in tables if self._has_body(table)]
        for table in bodies:
            yield from self._body(table)
        yield from self._outside(bodies)

    def _has_body(self, table: TableReading) -> bool:
        located = bool(table.columns or table.bottom)
        return (
            located and table.layout != "form" and table.top <= table.bottom < len(self.grid.rows)
        )

    def _columns(self, table: TableReading) -> range:
        if table.layout == "transposed" or not table.columns:
            return range(self.width)
        return range(table.left, min(self.width, table.left + len(table.columns)))

    def _body(self, table: TableReading) -> Iterator[Passage]:
        columns = self._columns(table)
        labels = () if table.layout == "transposed" else table.columns[: len(columns)]
        header = tuple(" ".join(column.header.split()) for column in labels)
        rows = self.grid.rows[table.top : table.bottom + 1]
        wants_vector = table.outcome != "read"
        spans = pairwise(range(len(rows) + 1)) if wants_vector else _groups(rows)
        for start, end in spans:
            cells = rows[start:end]
            if len(columns) < self.width:
                cells = [row[columns.start : columns.stop] for row in cells]
            if any(map(any, cells)):
                content = Content(self.headings, header, cells, wants_vector)
                yield content, self._place(table.top + start, table.top + end)

    def _outside(self, bodies: Sequence[TableReading]) -> Iterator[Passage]:
        """Titles, headers, footnotes, forms, and notes beside a table."""
        edges = {edge for table in bodies for edge in (table.top, table.bottom + 1)}
        for top, end in pairwise(sorted({0, len(self.grid.rows), *edges})):
            taken = {c for t in bodies if t.top <= top <= t.bottom for c in self._columns(t)}
            free = [column for column in range(self.width) if column not in taken]
            for row in range(top, end) if free else ():
                cells = [cell for column in free if (cell := self.grid.rows[row][column])]
                if self.grid.merges:  # a merged area repeats its text in every cell
                    cells = [cell for cell, _ in groupby(cells)]
                for text in windows(" | ".join(cells)):
                    yield Content(self.headings, (), [(text,)], True), self._place(row, row + 1)

    def _place(self, top: int, end: int) -> Place:
        struck = sorted(row - top for row in self.struck_rows.intersection(range(top, end)))
        return Place(self.block, self.where, top, self.grid.row_numbers[top:end], struck)


def _groups(rows: Sequence[Row]) -> Iterator[tuple[int, int]]:
    """Runs of rows that end where the content says, so that an edit disturbs only its own run."""
    start = 0
    for end, checksum in enumerate(map(zlib.crc32, map(str.encode, map("".join, rows))), 1):
        if checksum % _MEAN_GROUP == 0 or end - start == _MAX_GROUP or end == len(rows):
            yield start, end
            start = end

"""A quick look at a sheet's XML before python-calamine is given it.

calamine holds a sheet as a full rectangle, so one cell at XFD1048576 would end the process.
A sheet that is too thin for its rectangle is written anew with its gaps closed. So is one
whose cells are not spelled as Excel spells them, so that searches need know only one spelling.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import IO

from opsgraph.importers.readers.limits import MAX_CELLS, MAX_TREE_BYTES, check_limit

Pieces = Callable[[], Iterator[bytes]]

_PIECE_BYTES = 2**20
_SMALL_RECTANGLE = 1_000_000
_REFERENCE = re.compile(rb"""\sr\s*=\s*["']\$?([A-Za-z]*)\$?(\d*)["']""")
_ROW_OR_CELL = re.compile(rb"<row(?=[\s/>])([^>]*)>|<c(?=[\s/>])([^>]*?)(?:/>|>(.*?)</c>)", re.S)
_PREFIX = re.compile(rb"<(/?)[\w.-]+:")
_CELL_START = re.compile(rb'<c r="([A-Z]{1,3})([1-9]\d{0,6})"')


@cache
def column_number(letters: bytes) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + letter - 64
    return number


@cache
def column_letters(number: int) -> bytes:
    higher, last = divmod(number - 1, 26)
    return (column_letters(higher) if higher else b"") + bytes([65 + last])


def pieces(stream: IO[bytes]) -> Iterator[bytes]:
    """The XML in pieces that end with a row, so that a large sheet is never held whole."""
    pending: list[bytes] = []
    with stream:
        while data := stream.read(_PIECE_BYTES):
            end = max(data.rfind(b"</row>"), -1)
            end = end + 6 if end >= 0 else _prefixed_row_end(data)
            if end:
                yield b"".join((*pending, data[:end]))
                pending = []
            pending.append(data[end:])
            check_limit(len(pending) * _PIECE_BYTES, MAX_TREE_BYTES, "bytes of XML in one row")
    yield b"".join(pending)


def _prefixed_row_end(data: bytes) -> int:
    return max((found.end() for found in re.finditer(rb"</\w+:row>", data)), default=0)


@dataclass
class Extent:
    """An upper bound on a sheet's rectangle, found without visiting each cell in Python."""

    size: int = 0  # of the XML
    columns: int = 26
    rows: int = 0
    regular: bool = True

    def include(self, piece: bytes) -> None:
        if not self.size and b"<sheetData" not in piece:
            self.regular = False
        self.size += len(piece)
        if last := _CELL_START.match(piece, max(piece.rfind(b'<c r="'), 0)):
            self.rows = max(self.rows, int(last[2]))
        while self.regular and (outside := _outside(self.columns, self.rows).search(piece)):
            cell = _CELL_START.match(piece, outside.start())
            if cell is None or column_number(cell[1]) <= self.columns:
                self.regular = False  # another spelling, or rows out of order
            else:
                self.columns = max(-(-column_number(cell[1]) // 26) * 26, 2 * self.columns)

    @property
    def suits_calamine(self) -> bool:
        rectangle = self.rows * self.columns
        return self.regular and rectangle <= min(max(_SMALL_RECTANGLE, self.size // 8), MAX_CELLS)


def _outside(columns: int, rows: int) -> re.Pattern[bytes]:
    """Finds a cell that lies beyond these bounds or is spelled in another way."""
    if columns <= 26:
        letters = b"[A-Z]"
    elif columns < column_number(b"ZZ"):
        letters = b"[A-%b]?[A-Z]" % column_letters(columns)[:1]
    else:
        letters = b"[A-Z]{1,2}"
    digits = max(len(str(rows)), 4) - 1
    return re.compile(rb'<c(?! r="%b[1-9]\d{0,%d}")[\s/>]' % (letters, digits))


@dataclass(frozen=True)
class Compacted:
    """A sheet without its blank rows and columns, and the real numbers of those that stay."""

    source: Pieces
    rows: list[int]
    columns: list[int]

    def pieces(self) -> Iterator[bytes]:
        rows = {number: index for index, number in enumerate(self.rows, 1)}
        columns = {number: column_letters(index) for index, number in enumerate(self.columns, 1)}
        yield b"<worksheet><sheetData><row>"
        for cells in _cells(self.source):
            yield b"".join(
                b'<c r="%b%d"%b>%b</c>' % (columns[column], rows[row], attributes, content)
                for row, column, attributes, content in cells
            )
        yield b"</row></sheetData></worksheet>"


def compact(source: Pieces) -> Compacted:
    rows: set[int] = set()
    columns: set[int] = set()
    for cells in _cells(source):
        rows.update(cell[0] for cell in cells)
        columns.update(cell[1] for cell in cells)
        check_limit(len(rows) * len(columns), MAX_CELLS, "cells")
    return Compacted(source, sorted(rows), sorted(columns))


def _cells(source: Pieces) -> Iterator[list[tuple[int, int, bytes, bytes]]]:
    """For each piece, the row, column, other attributes and content of its filled cells."""
    row = column = 0
    for piece in source():
        cells = []
        for found in _ROW_OR_CELL.finditer(_PREFIX.sub(rb"<\1", piece)):
            opening, attributes, content = found.groups()
            reference = _REFERENCE.search(attributes if opening is None else opening)
            letters, digits = reference.groups() if reference else (b"", b"")
            if opening is not None:
                row, column = int(digits or row + 1), 0
                continue
            column = column_number(letters[:4]) or column + 1
            if content:
                others = attributes.replace(reference[0], b"") if reference else attributes
                cells.append((int(digits or row), column, others.replace(b"'", b'"'), content))
        yield cells

"""A sheet's XML in slices that python-calamine can safely be given.

calamine holds what it reads as a full rectangle, so one cell at XFD1048576 would end the
process. A slice that is too thin for its rectangle is written anew with its gaps closed. So is
one whose cells are not spelled as Excel spells them, so that searches need know one spelling.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import IO, NamedTuple

from opsgraph.document import column_letters
from opsgraph.importers.readers.limits import MAX_TREE_BYTES, check_limit

_PIECE_BYTES = 2**20
_LARGEST_RECTANGLE = 2_000_000
_COLUMN_BOUNDS = ((26, b"[A-Z]"), (104, b"[A-C]?[A-Z]"), (702, b"[A-Z]{1,2}"))
_REFERENCE = re.compile(rb"""\sr\s*=\s*["']\$?([A-Za-z]{0,3})\$?(\d{0,7})["']""")
_ROW_OR_CELL = re.compile(rb"<(row|c)((?:\s[^<>]*)?)/?>")
_CELL_START = re.compile(rb'<c r="[A-Z]{1,3}(\d{1,7})"')
_DATA_END = re.compile(rb"</sheetData>|<sheetData\s*/>")
_PREFIX = re.compile(rb"(?:(?<=<)|(?<=</))[\w.-]+:")


class Slice(NamedTuple):
    """Some cells, and the real number of each row and column that their references count."""

    xml: bytes
    rows: Sequence[int] = range(1, 10**7)
    columns: Sequence[int] = range(1, 10**5)


class _Cell(NamedTuple):
    row: int
    column: int
    attributes: bytes
    content: bytes


@cache
def column_number(letters: bytes) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + letter - 64
    return number


def without_prefixes(xml: bytes) -> bytes:
    return _PREFIX.sub(b"", xml)


def pieces(stream: IO[bytes], tag: bytes) -> Iterator[bytes]:
    """XML in pieces that end with a `tag` element, so that a large part is never held whole."""
    ending = re.compile(rb"(?s:.*)</(?:\w+:)?%b>" % tag)
    pending: list[bytes] = []
    with stream:
        while data := stream.read(_PIECE_BYTES):
            end = found.end() if (found := ending.match(data)) else 0
            if end:
                yield b"".join((*pending, memoryview(data)[:end]))
                pending = []
            pending.append(data[end:])
            check_limit(len(pending) * _PIECE_BYTES, MAX_TREE_BYTES, "bytes of XML in one row")
    yield b"".join(pending)


class Slicer:
    """Cuts the pieces of one sheet, in order: a row need not state its number."""

    def __init__(self) -> None:
        self._row = 0
        self._prefixed: bool | None = None
        self.ended = False

    def slices(self, piece: bytes) -> Iterator[Slice]:
        if self._prefixed is None:
            self._prefixed = b"<sheetData" not in piece
        if self._prefixed:
            piece = without_prefixes(piece)
        last_row = max(piece.rfind(b"</row>"), 0)
        self.ended = self.ended or bool(_DATA_END.search(piece, last_row))
        start = piece.find(b"<row", 0, last_row)
        if start < 0:
            return
        xml = piece[start : last_row + len(b"</row>")]
        if row := _last_row_if_dense(xml):
            self._row = row
            yield Slice(xml)
        else:
            yield from _compacted(list(self._cells(xml)))

    def _cells(self, xml: bytes) -> Iterator[_Cell]:
        column = 0
        for tag in _ROW_OR_CELL.finditer(xml):
            reference = _REFERENCE.search(tag[2])
            letters, digits = reference.groups() if reference else (b"", b"")
            if tag[1] == b"row":
                self._row, column = int(digits or self._row + 1), 0
                continue
            column = column_number(letters) or column + 1
            if not tag[0].endswith(b"/>"):
                others = tag[2].replace(reference[0], b"") if reference else tag[2]
                content = xml[tag.end() : xml.index(b"</c>", tag.end())]
                if b"<c " in content or b"<c>" in content:
                    raise ValueError("a cell is not closed")
                yield _Cell(int(digits or self._row), column, others.replace(b"'", b'"'), content)


def _last_row_if_dense(xml: bytes) -> int | None:
    """One search proves that every cell is spelled as usual and lies in a modest rectangle."""
    first, last = _CELL_START.search(xml), _CELL_START.match(xml, max(xml.rfind(b'<c r="'), 0))
    if first is None or last is None:
        return None
    thousands = range(int(first[1]) // 1000, int(last[1]) // 1000 + 1)
    for width, letters in _COLUMN_BOUNDS:
        if not 0 < len(thousands) * 1000 * width <= _LARGEST_RECTANGLE:
            return None
        rows = b"|".join(rb"%d\d\d\d" % n if n else rb"[1-9]\d?\d?" for n in thousands)
        # No `r` may follow but that of t="str": calamine would prefer a second reference.
        usual = rb' r="%b(?:%b)"[^>r]*+(?:>|r"[^>r]*+>)' % (letters, rows)
        if not re.search(rb"<c(?!%b)[\s/>]" % usual, xml):
            return int(last[1])
    return None


def _compacted(cells: list[_Cell]) -> Iterator[Slice]:
    rows = sorted({cell.row for cell in cells})
    columns = sorted({cell.column for cell in cells})
    if len(rows) * len(columns) > _LARGEST_RECTANGLE:
        yield from _compacted([cell for cell in cells if cell.row < rows[len(rows) // 2]])
        yield from _compacted([cell for cell in cells if cell.row >= rows[len(rows) // 2]])
    elif cells:
        digits = {number: index for index, number in enumerate(rows, 1)}
        letters = {
            number: column_letters(index).encode() for index, number in enumerate(columns, 1)
        }
        xml = b"".join(
            b'<c r="%b%d"%b>%b</c>' % (letters[column], digits[row], attributes, content)
            for row, column, attributes, content in sorted(cells)
        )
        yield Slice(b"<row>%b</row>" % xml, rows, columns)

"""Binary workbooks (xlsb), read record by record.

python-calamine gives none of their formats, fonts or comments, and a far-away cell ends its
process. The records are those of Microsoft's [MS-XLSB].
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from struct import iter_unpack, pack, unpack, unpack_from

from opsgraph.document import Document
from opsgraph.importers.readers.cells import Cells, cell_name
from opsgraph.importers.readers.draft import Draft
from opsgraph.importers.readers.excel.attachments import add_drawings
from opsgraph.importers.readers.excel.looks import (
    PLAIN,
    Look,
    error_text,
    looks_by_style,
    text_in_fonts,
)
from opsgraph.importers.readers.package import Package

_ROW, _SHARED_STRING, _FONT, _FORMAT, _STYLE, _RICH_CELL = 0, 19, 43, 44, 47, 62
_END_OF_CELLS, _PROPERTIES, _SHEET, _MERGE, _CELL_STYLES = 146, 153, 156, 176, 617
_COMMENT, _COMMENT_TEXT = 635, 637
# Cell records. A formula's record starts like that of the value which it stores.
_PACKED, _ERROR, _BOOLEAN, _REAL, _STRING, _SHARED = (2,), (3, 11), (4, 10), (5, 9), (6, 8), (7,)
_SHORT_CELLS = range(12, 19)  # records 1 to 7 without a column: they stand in the next one

RichText = tuple[str, list[tuple[int, int]]]


@dataclass
class _Workbook:
    looks: dict[int, Look] = field(default_factory=dict)
    struck_fonts: set[int] = field(default_factory=set)
    strings: list[RichText] = field(default_factory=list)


def read_xlsb(package: Package, main: str) -> Document:
    draft, book = Draft("excel"), _Workbook()
    records = list(_records(package.read(main)))
    from_1904 = any(body[0] & 1 for kind, body in records if kind == _PROPERTIES)
    for name in package.linked(main, "styles"):
        _load_styles(book, package.read(name), from_1904)
    for name in package.linked(main, "sharedStrings"):
        items = _records(package.read(name))
        book.strings = [_rich_text(body, 0) for kind, body in items if kind == _SHARED_STRING]
    for body in (body for kind, body in records if kind == _SHEET):
        link, end = _string(body, 8)
        draft.start_sheet(_string(body, end)[0], hidden=body[0] != 0)
        with draft.isolated(""):
            _add_sheet(draft, package, *package.links(main)[link], book)
    return draft.finish()


def _add_sheet(draft: Draft, package: Package, kind: str, name: str, book: _Workbook) -> None:
    if kind == "worksheet":
        draft.add_cells("", _cells(package.read(name), book))
    for comments in package.linked(name, "comments"):
        with draft.isolated("comments"):
            _add_binary_comments(draft, package.read(comments), book)
    add_drawings(draft, package, name)


def _records(data: bytes) -> Iterator[tuple[int, bytes]]:
    at = 0
    while at < len(data):
        kind, at = _short_integer(data, at)
        size, at = _short_integer(data, at)
        yield kind, data[at : at + size]
        at += size


def _short_integer(data: bytes, at: int) -> tuple[int, int]:
    """Seven bits to a byte; the eighth says that another follows."""
    number = 0
    for count in range(4):
        number |= (data[at + count] & 0x7F) << 7 * count
        if data[at + count] < 0x80:
            break
    return number, at + count + 1


def _string(body: bytes, at: int) -> tuple[str, int]:
    end = at + 4 + 2 * max(unpack_from("<i", body, at)[0], 0)
    return body[at + 4 : end].decode("utf-16-le", "replace"), end


def _rich_text(body: bytes, at: int) -> RichText:
    text, end = _string(body, at + 1)
    count = unpack_from("<I", body, end)[0] if body[at] & 1 else 0
    return text, list(iter_unpack("<HH", body[end + 4 : end + 4 + 4 * count]))


def _load_styles(book: _Workbook, data: bytes, from_1904: bool) -> None:
    records = list(_records(data))
    custom = {unpack_from("<H", b)[0]: _string(b, 2)[0] for kind, b in records if kind == _FORMAT}
    fonts = (body for kind, body in records if kind == _FONT)
    book.struck_fonts = {index for index, font in enumerate(fonts) if font[2] & 8}
    first = [kind for kind, _ in records].index(_CELL_STYLES)
    styles = (unpack_from("<HH", body, 2) for kind, body in records[first:] if kind == _STYLE)
    book.looks = looks_by_style(styles, custom, book.struck_fonts, from_1904)


def _cells(data: bytes, book: _Workbook) -> Cells:
    cells, row, column, ended = Cells(), 1, 0, False
    for kind, body in _records(data):
        if kind in _SHORT_CELLS:
            kind, body = kind - 11, pack("<I", column) + body
        if kind == _ROW:
            row, column = unpack_from("<I", body)[0] + 1, 0
        elif kind < _SHORT_CELLS.start or kind == _RICH_CELL:
            column, style = unpack_from("<II", body)
            column += 1
            _put(cells, row, column, kind, body[8:], book.looks.get(style & 0xFFFFFF, PLAIN), book)
        elif kind == _MERGE:
            top, bottom, left, right = unpack_from("<4I", body)
            cells.merge(top + 1, left + 1, bottom + 1, right + 1)
        ended = ended or kind == _END_OF_CELLS
    if not ended:
        raise ValueError("the sheet is cut short")
    return cells


def _put(
    cells: Cells, row: int, column: int, kind: int, value: bytes, look: Look, book: _Workbook
) -> None:
    if kind in _ERROR:
        cells.put_fault(row, column, error_text(value[0]))
    else:
        text, changes = _content(kind, value, look, book)
        cells.put_text(row, column, text_in_fonts(text, changes, book.struck_fonts, look))


def _content(kind: int, value: bytes, look: Look, book: _Workbook) -> RichText:
    if kind in _SHARED:
        return book.strings[int.from_bytes(value[:4], "little")]
    if kind in _PACKED:
        return look.show(_unpacked_number(value)), []
    if kind in _REAL:
        return look.show(unpack_from("<d", value)[0]), []
    if kind in _BOOLEAN:
        return "TRUE" if value[0] else "FALSE", []
    if kind in _STRING:
        return _string(value, 0)[0], []
    return _rich_text(value, 0) if kind == _RICH_CELL else ("", [])


def _unpacked_number(value: bytes) -> float:
    """Thirty bits of an integer or of a double, and a flag to divide by 100."""
    (bits,) = unpack_from("<i", value)
    number: float = bits >> 2 if bits & 2 else unpack("<d", pack("<ii", 0, bits & ~3))[0]
    return number / 100 if bits & 1 else number


def _add_binary_comments(draft: Draft, data: bytes, book: _Workbook) -> None:
    place = "comment"
    for kind, body in _records(data):
        if kind == _COMMENT:
            row, _, column = unpack_from("<3I", body, 4)
            place = f"comment on {cell_name(row + 1, column + 1)}"
        elif kind == _COMMENT_TEXT:
            text = text_in_fonts(*_rich_text(body, 0), book.struck_fonts, PLAIN)
            draft.add_text(place, text, "comment")

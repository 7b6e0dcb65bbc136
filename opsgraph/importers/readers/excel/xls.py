"""Excel 97-2003 workbooks (xls), read with xlrd, which also gives formats, fonts and comments."""

from collections.abc import Iterator, Mapping
from io import StringIO
from struct import unpack_from

import xlrd
from xlrd.sheet import Sheet

from opsgraph.document import Document
from opsgraph.errors import UnreadableFileError
from opsgraph.importers.readers.cells import Cells, cell_name
from opsgraph.importers.readers.draft import Draft
from opsgraph.importers.readers.excel.looks import (
    PLAIN,
    Look,
    error_text,
    looks_by_style,
    text_in_fonts,
    tidy,
)
from opsgraph.importers.readers.limits import ENCRYPTED
from opsgraph.importers.readers.runs import Text

# Records of Microsoft's [MS-XLS], and the kind of object that a comment is.
_BEGIN, _END, _PASSWORD, _OBJECT, _TEXT_OBJECT, _CONTINUED = 0x809, 0x0A, 0x2F, 0x5D, 0x1B6, 0x3C
_SHEET, _CHART_TEXT, _NOTE = 0x85, 0x100D, 0x19


def read_xls(stream: bytes) -> Document:
    opening = list(_records(stream, 0))
    if any(kind == _PASSWORD for kind, _ in opening):
        raise UnreadableFileError(*ENCRYPTED)
    book = xlrd.open_workbook(
        file_contents=stream,
        logfile=StringIO(),
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
    )
    custom = {entry.format_key: entry.format_str for entry in book.format_list}
    struck = {index for index, font in enumerate(book.font_list) if font.struck_out}
    styles = ((style.format_key, style.font_index) for style in book.xf_list)
    looks = looks_by_style(styles, custom, struck, bool(book.datemode))
    entries = [body for kind, body in opening if kind == _SHEET and body[5] == 0]
    draft = Draft("excel")
    for index, (name, entry) in enumerate(zip(book.sheet_names(), entries, strict=True)):
        draft.start_sheet(name, hidden=entry[4] & 3 != 0)
        with draft.isolated(""):
            _add_sheet(draft, book.sheet_by_index(index), looks, struck)
            book.unload_sheet(index)
            if book.biff_version >= 80:
                _add_drawn_text(draft, stream, unpack_from("<I", entry)[0])
    return draft.finish()


def _add_sheet(draft: Draft, sheet: Sheet, looks: Mapping[int, Look], struck: set[int]) -> None:
    cells = Cells()
    for row in filter(sheet.row_len, range(sheet.nrows)):
        for column, cell in enumerate(sheet.row(row)):
            if cell.ctype == xlrd.XL_CELL_ERROR:
                cells.put_fault(row + 1, column + 1, error_text(int(cell.value)))
            elif cell.value != "":
                look = looks.get(cell.xf_index or 0, PLAIN)
                changes = sheet.rich_text_runlist_map.get((row, column), [])
                text = text_in_fonts(_shown(cell.ctype, cell.value, look), changes, struck, look)
                cells.put_text(row + 1, column + 1, text)
    for top, bottom, left, right in sheet.merged_cells:
        cells.merge(top + 1, left + 1, bottom, right)
    draft.add_cells("", cells)
    for (row, column), note in sorted(sheet.cell_note_map.items()):
        changes = [(int(offset), font) for offset, font in note.rich_text_runlist or ()]
        text = text_in_fonts(note.text, changes, struck, PLAIN)
        draft.add_text(f"comment on {cell_name(row + 1, column + 1)}", text, "comment")


def _shown(kind: int, value: str | float, look: Look) -> str:
    if kind == xlrd.XL_CELL_BOOLEAN:
        return "TRUE" if value else "FALSE"
    return value if isinstance(value, str) else look.show(value)


def _records(stream: bytes, at: int) -> Iterator[tuple[int, bytes]]:
    """The records from a beginning to its end, with those of the charts inside."""
    depth = 0
    while at + 4 <= len(stream):
        kind, size = unpack_from("<HH", stream, at)
        yield kind, stream[at + 4 : at + 4 + size]
        at += 4 + size
        depth += (kind == _BEGIN) - (kind == _END)
        if depth <= 0:
            return


def _add_drawn_text(draft: Draft, stream: bytes, start: int) -> None:
    """Text boxes and chart titles, which xlrd passes over."""
    is_comment, missing, text, boxes = False, 0, "", 0
    for kind, body in _records(stream, start):
        if kind == _OBJECT:
            is_comment = body[4] == _NOTE
        elif kind == _TEXT_OBJECT and not is_comment:
            missing, text = unpack_from("<H", body, 10)[0], ""
        elif kind == _CONTINUED and missing > 0:
            text += _characters(body)
            missing -= (len(body) - 1) >> (body[0] & 1)
            if missing <= 0:
                boxes += 1
                draft.add_text(f"text box {boxes}", Text(tidy(text).strip()))
        elif kind == _CHART_TEXT:
            draft.add_text("chart", Text(tidy(_characters(body[3:])).strip()), "figure")


def _characters(data: bytes) -> str:
    return data[1:].decode("utf-16-le" if data[:1] == b"\x01" else "latin-1", "replace")

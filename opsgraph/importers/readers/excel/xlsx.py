"""xlsx and xlsm workbooks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO

from opsgraph.document import Document
from opsgraph.importers.readers.cells import Cells
from opsgraph.importers.readers.draft import Draft
from opsgraph.importers.readers.excel.attachments import add_comments, add_drawings
from opsgraph.importers.readers.excel.looks import Look, looks_by_style
from opsgraph.importers.readers.excel.sheet_xml import Slice, Slicer, column_number, pieces
from opsgraph.importers.readers.excel.strings import SharedStrings, is_struck
from opsgraph.importers.readers.excel.xlsx_cells import SpecialCells
from opsgraph.importers.readers.excel.xlsx_values import ValueReader
from opsgraph.importers.readers.package import Element, Package, R, is_on

_MERGE = re.compile(rb"""mergeCell\s+ref=["']\$?([A-Z]{1,3})\$?(\d+):\$?([A-Z]{1,3})\$?(\d+)""")


@dataclass
class _Workbook:
    uncalculated: bool
    looks: dict[int, Look] = field(default_factory=dict)
    strings: SharedStrings = field(default_factory=SharedStrings)


def read_xlsx(package: Package, main: str) -> Document:
    draft, root = Draft("excel"), package.xml(main)
    from_1904 = any(is_on(entry.get("date1904")) for entry in root.iterfind("{*}workbookPr"))
    book = _Workbook(
        any(is_on(entry.get("fullCalcOnLoad")) for entry in root.iterfind("{*}calcPr"))
    )
    # Without its styles a workbook's dates and struck rows would be misread, so they must load.
    for name in filter(package.__contains__, package.linked(main, "styles")):
        book.looks = _looks(package.xml(name), from_1904)
    for name in filter(package.__contains__, package.linked(main, "sharedStrings")[:1]):
        book.strings.load(package.open(name))
    for entry in root.iterfind("{*}sheets/{*}sheet"):
        draft.start_sheet(entry.get("name", ""), entry.get("state", "visible") != "visible")
        with draft.isolated(""):
            kind, name = package.links(main)[entry.get(R + "id", "")]
            if kind == "worksheet":
                with draft.isolated("cells"):
                    draft.add_cells("", _cells(package.open(name), book, draft))
            add_comments(draft, package, name)
            add_drawings(draft, package, name)
    return draft.finish()


def _looks(styles: Element, from_1904: bool) -> dict[int, Look]:
    custom = {
        int(entry.get("numFmtId", "0")): entry.get("formatCode", "")
        for entry in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    struck = {n for n, font in enumerate(_entries(styles, "{*}fonts//{*}font")) if is_struck(font)}
    pairs = (
        (int(style.get("numFmtId", "0")), int(style.get("fontId", "0")))
        for style in _entries(styles, "{*}cellXfs//{*}xf")
    )
    return looks_by_style(pairs, custom, struck, from_1904)


def _entries(styles: Element, path: str) -> Iterator[Element]:
    """Hancom Office gives some entries twice, as a choice and its fallback."""
    return (e for e in styles.iterfind(path) if next(e.iterancestors("{*}Fallback"), None) is None)


def _cells(sheet: IO[bytes], book: _Workbook, draft: Draft) -> Cells:
    cells, size = Cells(), 0
    values = ValueReader(book.strings.texts, book.looks)
    special = SpecialCells(cells, book.looks, book.strings, book.uncalculated)

    def searched(part: Slice) -> Slice:
        part = part._replace(xml=values.mark_formatted(part.xml))
        special.search(part)
        return part

    for patch in values.read(map(searched, _slices(sheet, cells))):
        cells.patches.append(patch)
        size += len(patch.rows) * len(patch.column_numbers)
        draft.check_room(size)
    special.finish()
    return cells


def _slices(sheet: IO[bytes], cells: Cells) -> Iterator[Slice]:
    """The sheet's rows. The merged areas, which follow them, go to `cells`."""
    slicer = Slicer()
    for piece in pieces(sheet, b"row"):
        yield from slicer.slices(piece)
        for left, top, right, bottom in _MERGE.findall(piece) if slicer.ended else ():
            cells.merge(int(top), column_number(left), int(bottom), column_number(right))
    if not slicer.ended:
        raise ValueError("the sheet is cut short")

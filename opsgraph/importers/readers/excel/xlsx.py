"""xlsx and xlsm workbooks. python-calamine gives the values; `xlsx_cells` corrects a few."""

import re
import zipfile
from collections.abc import Iterable, Sequence
from datetime import date, time, timedelta
from io import BytesIO

from python_calamine import CalamineWorkbook

from opsgraph.document import Document, Part
from opsgraph.importers.readers.cells import Cells
from opsgraph.importers.readers.draft import Draft
from opsgraph.importers.readers.excel.attachments import add_comments, add_drawings
from opsgraph.importers.readers.excel.numbers import moment_text, plain_number
from opsgraph.importers.readers.excel.sheet_xml import Extent, column_number, compact, pieces
from opsgraph.importers.readers.excel.xlsx_cells import CellSearch, Formats, tidy
from opsgraph.importers.readers.package import Package, R, is_on

_MERGE = re.compile(rb"""mergeCell\s+ref=["']\$?([A-Z]{1,3})\$?(\d+):\$?([A-Z]{1,3})\$?(\d+)""")


class _Texts(dict[object, str]):
    """Each distinct value is turned into text once, and equal texts are one object."""

    def __missing__(self, value: object) -> str:
        if isinstance(value, str):
            text = value.strip() if value.isprintable() else tidy(value).strip()
        elif isinstance(value, int | float):
            text = plain_number(value)  # TRUE equals 1 as a key; the cell search tells them apart
        else:
            text = moment_text(value) if isinstance(value, date | time | timedelta) else ""
        self[value] = text
        return text


def read_xlsx(package: Package, main: str) -> Document:
    draft, workbook = Draft("excel"), package.xml(main)
    from_1904 = any(is_on(e.get("date1904")) for e in workbook.iterfind("{*}workbookPr"))
    stale = any(is_on(e.get("fullCalcOnLoad")) for e in workbook.iterfind("{*}calcPr"))
    formats = Formats(awaits_calculation=stale)
    for name in package.linked(main, "styles"):
        with draft.isolated("styles"):
            formats.load_styles(package.xml(name), from_1904)
    for name in package.linked(main, "sharedStrings"):
        if name in package:
            formats.load_strings(package.read(name))
    with CalamineWorkbook.from_filelike(BytesIO(package.data)) as book:
        for entry in workbook.iterfind("{*}sheets/{*}sheet"):
            title = entry.get("name", "")
            hidden = entry.get("state", "visible") != "visible"
            draft.parts.append(Part("sheet", title, (title,), hidden))
            with draft.isolated(""):
                kind, name = package.links(main)[entry.get(R + "id", "")]
                if kind == "worksheet":
                    with draft.isolated("cells"):
                        draft.add_cells("", _sheet_cells(package, name, book, title, formats))
                add_comments(draft, package, name)
                add_drawings(draft, package, name)
    return draft.finish()


def _sheet_cells(
    package: Package, name: str, book: CalamineWorkbook, title: str, formats: Formats
) -> Cells:
    extent, search, merges = Extent(), CellSearch(formats), Cells()
    for piece in pieces(package.open(name)):
        extent.include(piece)
        if extent.regular:
            search.search(piece)
        for left, top, right, bottom in _MERGE.findall(piece):
            merges.merge(int(top), column_number(left), int(bottom), column_number(right))
    if not extent.suits_calamine:
        compacted = compact(lambda: pieces(package.open(name)))
        search = CellSearch(formats, compacted.rows, compacted.columns)
        for piece in compacted.pieces():
            search.search(piece)
        book = CalamineWorkbook.from_filelike(_with_part(package, name, compacted.pieces()))
    cells = search.finish()
    cells.merges = merges.merges
    _load_values(cells, book, title, search.rows, search.columns)
    return cells


def _with_part(package: Package, name: str, content: Iterable[bytes]) -> BytesIO:
    copy = BytesIO()
    with zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for other in package._members.values():
            if "worksheets/" not in other.filename:
                archive.writestr(other.filename, package.read(other.filename))
        with archive.open(name, "w") as part:
            part.writelines(content)
    return copy


def _load_values(
    cells: Cells, book: CalamineWorkbook, title: str, rows: Sequence[int], columns: Sequence[int]
) -> None:
    sheet = book.get_sheet_by_name(title, load_merged_cells=False)
    if sheet.start is None:
        return
    text_of = _Texts().__getitem__
    cells.block = [tuple(map(text_of, row)) for row in sheet.iter_rows()]
    # Rows come from the sheet's first; columns from the first that is used.
    cells.block_rows = rows[: len(cells.block)]
    cells.block_columns = columns[sheet.start[1] : sheet.start[1] + sheet.width]

"""OpenDocument spreadsheets (ods). The file holds each cell's text as shown, so that is read.

python-calamine gives none of their merges, strike-through or comments.
"""

from collections.abc import Iterator, Mapping
from datetime import datetime

from opsgraph.document import Document
from opsgraph.errors import UnreadableFileError
from opsgraph.importers.readers.cells import Cells, cell_name
from opsgraph.importers.readers.draft import Draft
from opsgraph.importers.readers.excel.looks import UNCALCULATED
from opsgraph.importers.readers.excel.numbers import moment_text
from opsgraph.importers.readers.limits import ENCRYPTED, MAX_REPEATED_CELLS, check_limit
from opsgraph.importers.readers.package import Element, Package, local_name
from opsgraph.importers.readers.runs import Run, Text, join_lines, join_runs

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_MANIFEST = "META-INF/manifest.xml"
_SPACES = {"s": " ", "tab": "\t", "line-break": "\n"}
_MOST_COLUMNS = 16_384

Strokes = Mapping[str | None, bool]  # whether a style strikes text through, if it says


def read_ods(package: Package) -> Document:
    if _MANIFEST in package and b"encryption-data" in package.read(_MANIFEST):
        raise UnreadableFileError(*ENCRYPTED)
    content = package.xml("content.xml")
    roots = [package.xml("styles.xml"), content] if "styles.xml" in package else [content]
    styles = [style for root in roots for style in root.iterfind(f"*/{_STYLE}style")]
    hiding = f"{_STYLE}table-properties[@{_TABLE}display='false']"
    hidden = {style.get(_STYLE + "name") for style in styles if style.find(hiding) is not None}
    draft, strokes = Draft("excel"), _strokes(styles)
    for table in content.iterfind(f"{_OFFICE}body/*/{_TABLE}table"):
        draft.start_sheet(
            table.get(_TABLE + "name", ""), table.get(_TABLE + "style-name") in hidden
        )
        with draft.isolated(""):
            _add_sheet(draft, table, strokes)
    return draft.finish()


def _strokes(styles: list[Element]) -> Strokes:
    strokes: dict[str | None, bool] = {}
    for style in styles:
        name, parent = style.get(_STYLE + "name"), style.get(_STYLE + "parent-style-name")
        if parent in strokes:
            strokes[name] = strokes[parent]
        for font in style.iterfind(_STYLE + "text-properties"):
            if line := font.get(_STYLE + "text-line-through-style"):
                strokes[name] = line != "none"
    return strokes


def _count(element: Element, name: str) -> int:
    return max(int(element.get(f"{_TABLE}number-{name}", "1")), 1)


def _placed_cells(table: Element) -> Iterator[tuple[range, range, Element]]:
    """Each cell that holds something, with the rows and columns over which it is repeated."""
    top = 1
    for row in table.iter(_TABLE + "table-row"):
        rows, left = range(top, top := top + _count(row, "rows-repeated")), 1
        for cell in row:
            columns = range(left, left := left + _count(cell, "columns-repeated"))
            is_filled = (
                len(cell) or cell.get(_OFFICE + "value-type") or cell.get(_TABLE + "formula")
            )
            if is_filled and cell.tag == _TABLE + "table-cell":
                yield rows, columns, cell


def _add_sheet(draft: Draft, table: Element, strokes: Strokes) -> None:
    cells, comments, repeated = Cells(), [], 0
    defaults = _column_styles(table)
    for rows, columns, cell in _placed_cells(table):
        repeated += len(rows) * len(columns) - 1
        check_limit(repeated, MAX_REPEATED_CELLS, "repeated cells in an ods sheet")
        style = cell.get(_TABLE + "style-name") or defaults.get(columns[0])
        _put(cells, rows, columns, cell, _cell_text(cell, strokes, strokes.get(style, False)))
        for note in cell.iterchildren(_OFFICE + "annotation"):
            comments.append((cell_name(rows[0], columns[0]), _text(note, strokes)))
    draft.add_cells("", cells)
    for name, text in comments:
        draft.add_text(f"comment on {name}", text, "comment")
    shapes = table.iter("{*}text-box", "{*}custom-shape", "{*}rect", "{*}ellipse", "{*}connector")
    for number, shape in enumerate(shapes, 1):
        draft.add_text(f"shape {number}", _text(shape, strokes))


def _column_styles(table: Element) -> dict[int, str | None]:
    styles: list[str | None] = []
    for column in table.iter(_TABLE + "table-column"):
        count = min(_count(column, "columns-repeated"), _MOST_COLUMNS - len(styles))
        styles += [column.get(_TABLE + "default-cell-style-name")] * count
    return dict(enumerate(styles, 1))


def _put(cells: Cells, rows: range, columns: range, cell: Element, text: Text) -> None:
    kind = cell.get(_CALC + "value-type") or cell.get(_OFFICE + "value-type")
    is_formula = cell.get(_TABLE + "formula") is not None
    uncalculated = is_formula and kind is None and not len(cell)
    height, width = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
    for row in rows:
        for column in columns:
            if kind == "error" or uncalculated or (is_formula and text.live.startswith("#")):
                cells.put_fault(row, column, text.live or UNCALCULATED)
            else:
                cells.put_text(row, column, text)
            cells.merge(row, column, row + height - 1, column + width - 1)


def _cell_text(cell: Element, strokes: Strokes, struck: bool) -> Text:
    if moment := cell.get(_OFFICE + "date-value"):
        return join_runs([(moment_text(datetime.fromisoformat(moment)), struck)])
    text = _text(cell, strokes, struck)
    if not any(text) or text.live == "###":  # a column too narrow for its number
        return join_runs([(cell.get(_OFFICE + "value", text.live), struck)])
    return text


def _text(holder: Element, strokes: Strokes, struck: bool = False) -> Text:
    lines = holder.iterchildren(_TEXT + "p")
    return join_lines(join_runs(list(_runs(line, strokes, struck))) for line in lines)


def _runs(element: Element, strokes: Strokes, struck: bool) -> Iterator[Run]:
    struck = strokes.get(element.get(_TEXT + "style-name"), struck)
    yield _SPACES.get(local_name(element), element.text or ""), struck
    for child in element:
        yield from _runs(child, strokes, struck)
        yield child.tail or "", struck

"""What python-calamine does not tell: strike-through, errors, formulas with no stored value.

Only the cells that need it are visited. They are found by searching the sheet's XML.
"""

import re
from collections.abc import Collection, Mapping

from opsgraph.importers.readers.cells import Cells, Position
from opsgraph.importers.readers.excel.looks import PLAIN, UNCALCULATED, Look
from opsgraph.importers.readers.excel.sheet_xml import Slice, column_number
from opsgraph.importers.readers.excel.strings import SharedStrings, parse_item, rich_text

_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"([^<>]*)(?<!/)>((?:[^<]++|<(?!/?c[ >]))*+)</c>')
_STYLE, _TYPE = re.compile(rb'\ss="(\d+)"'), re.compile(rb'\st="(\w+)"')
_VALUE = re.compile(rb"<v(?:\s[^<>]*)?>([^<]*)<")
_NUMBER = re.compile(rb"-?\d{1,99}(?:\.\d+)?(?:[eE][-+]?\d{1,2})?")
_ERROR_OR_BOOLEAN = re.compile(rb't="[be]"')
_MARKED_RUN = re.compile(rb'<strike|"superscript"')
_FORMULA = rb"<f(?:\s[^<>]*)?(?:/>|(?<!/)>[^<]*</f>)"
_NO_VALUE = re.compile(_FORMULA + rb"(?!\s*<v[^<>/]*>[^<])")
_CALCULATED = re.compile(_FORMULA + rb"\s*<v[^<>/]*>(?!0?<)")
_ANY_FORMULA = re.compile(_FORMULA)


class SpecialCells:
    """Puts one sheet's special cells into `cells`, over what calamine made of them."""

    def __init__(
        self, cells: Cells, looks: Mapping[int, Look], strings: SharedStrings, uncalculated: bool
    ) -> None:
        self._cells, self._looks, self._strings = cells, looks, strings
        # Programs that cannot calculate store 0 for every formula, and ask Excel to redo them.
        self._doubt_zeros = uncalculated
        self._zeros: list[Position] = []
        struck = [style for style, look in looks.items() if look.struck]
        wanted = (
            (rb' s="%b"(?!/| t="s")', looks),
            (rb' s="%b"(?!/)', struck),
            (rb"<v>%b</v>", strings.struck),
        )
        self._searches = [re.compile(form % _one_of(which)) for form, which in wanted if which]

    def search(self, part: Slice) -> None:
        xml, searches = part.xml, list(self._searches)
        if _holds(xml, b"b", b'"b"') or _holds(xml, b"e", b'"e"'):
            searches.append(_ERROR_OR_BOOLEAN)
        if _holds(xml, b"f", b"<f"):
            self._doubt_zeros = self._doubt_zeros and not _CALCULATED.search(xml)
            searches.append(_ANY_FORMULA if self._doubt_zeros else _NO_VALUE)
        if _holds(xml, b"P", b"<rPr"):
            searches.append(_MARKED_RUN)
        matches = (match for search in searches for match in search.finditer(xml))
        for start in sorted({xml.rfind(b'<c r="', 0, match.start()) for match in matches} - {-1}):
            if cell := _CELL.match(xml, start):
                row, column = part.rows[int(cell[2]) - 1], part.columns[column_number(cell[1]) - 1]
                self._visit(row, column, cell[3], cell[4])

    def finish(self) -> None:
        for row, column in self._zeros if self._doubt_zeros else ():
            self._cells.put_fault(row, column, UNCALCULATED)

    def _visit(self, row: int, column: int, attributes: bytes, content: bytes) -> None:
        cells, look = self._cells, self._looks.get(int(_found(_STYLE, attributes) or -1), PLAIN)
        kind, value = _found(_TYPE, attributes), _found(_VALUE, content)
        if rich := self._rich_item(kind, value, content):
            cells.put_text(row, column, rich_text(parse_item(rich), look.struck))
            return
        if look.struck:
            cells.struck.add((row, column))
        is_formula = b"<f" in content
        if is_formula and value == b"0":
            self._zeros.append((row, column))
        if is_formula and not value and not (kind == b"str" and b"<v" in content):
            cells.put_fault(row, column, UNCALCULATED)
        elif kind == b"e":
            cells.put_fault(row, column, value.decode() or "#N/A")
        elif kind == b"b" and value:
            cells.put(row, column, "FALSE" if value in (b"0", b"false") else "TRUE")
        elif kind in (b"", b"n") and _NUMBER.fullmatch(value):
            cells.put(row, column, look.show(float(value)))

    def _rich_item(self, kind: bytes, value: bytes, content: bytes) -> bytes:
        if kind == b"s" and value.isdigit():
            return self._strings.rich.get(int(value), "").encode()
        if kind == b"inlineStr" and b"<rPr" in content:
            return content.partition(b"<is>")[2].rpartition(b"</is>")[0]
        return b""


def _holds(xml: bytes, rare_byte: bytes, text: bytes) -> bool:
    """Looking for one byte is far quicker than looking for several."""
    return rare_byte in xml and text in xml


def _one_of(indexes: Collection[int]) -> bytes:
    """Grouped by hundreds, so that a long list is still quick to search for."""
    groups: dict[bytes, list[bytes]] = {}
    for digits in (b"%d" % index for index in sorted(indexes)):
        groups.setdefault(digits[:-2], []).append(digits[-2:])
    return b"(?:%b)" % b"|".join(b"%b(?:%b)" % (k, b"|".join(v)) for k, v in groups.items())


def _found(pattern: re.Pattern[bytes], xml: bytes) -> bytes:
    match = pattern.search(xml)
    return match[1] if match else b""

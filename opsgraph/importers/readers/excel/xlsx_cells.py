"""What python-calamine does not tell: number formats, strike-through, errors, bare formulas.

Only the cells that need it are visited. They are found by searching the sheet's XML.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from html import unescape

from opsgraph.importers.readers.cells import Cells
from opsgraph.importers.readers.excel.numbers import (
    EAST_ASIAN_DATES,
    Formatter,
    format_code,
    formatter,
    is_date_format,
    plain_number,
)
from opsgraph.importers.readers.excel.sheet_xml import column_number
from opsgraph.importers.readers.package import Element, parse_xml
from opsgraph.importers.readers.runs import Text, join_runs, superscript

UNCALCULATED = "#UNCALCULATED"

_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"([^>]*)(?<!/)>(.*?)</c>', re.DOTALL)
_STYLE, _TYPE = re.compile(rb'\ss="(\d+)"'), re.compile(rb'\st="(\w+)"')
_VALUE = re.compile(rb"<v(?:\s[^>]*)?>([^<]*)<")
_MARKED_RUN = re.compile(rb'strike(?! val="(?:0|false)")[ />]|"superscript"')
_ERROR_OR_BOOLEAN = re.compile(rb't="[be]"')
_NO_VALUE = re.compile(rb"<f(?:\s[^>]*)?(?:/>|>[^<]*</f>)(?!\s*<v[^>/]*>[^<])")
_NO_VALUE_OR_ZERO = re.compile(rb"<f(?:\s[^>]*)?(?:/>|>[^<]*</f>)(?!\s*<v[^>/]*>(?!0?<))")
_CALCULATED = re.compile(rb"</f>\s*<v[^>/]*>(?!0?<)")


@dataclass
class Formats:
    """The workbook's styles and shared strings that change how a cell reads, by their index."""

    numbers: dict[int, Formatter] = field(default_factory=dict)
    struck: set[int] = field(default_factory=set)
    rich_strings: dict[int, bytes] = field(default_factory=dict)
    awaits_calculation: bool = False

    def load_styles(self, styles: Element, from_1904: bool) -> None:
        custom = {
            int(entry.get("numFmtId", "0")): entry.get("formatCode", "")
            for entry in styles.iterfind("{*}numFmts/{*}numFmt")
        }
        fonts = [_is_struck(font) for font in styles.iterfind("{*}fonts//{*}font") if _counts(font)]
        for index, style in enumerate(filter(_counts, styles.iterfind("{*}cellXfs//{*}xf"))):
            format_id, font = int(style.get("numFmtId", "0")), int(style.get("fontId", "0"))
            code = format_code(format_id, custom)
            show = formatter(code, from_1904)
            calamine_knows = is_date_format(code) and format_id not in EAST_ASIAN_DATES
            if show is not plain_number and not calamine_knows:
                self.numbers[index] = show
            if any(fonts[font : font + 1]):
                self.struck.add(index)

    def load_strings(self, xml: bytes) -> None:
        if not self.struck and b"strike" not in xml and b"superscript" not in xml:
            return
        items = re.finditer(rb"<(?:\w+:)?si(?:\s*/>|>(.*?)</(?:\w+:)?si>)", xml, re.DOTALL)
        for index, item in enumerate(found[1] or b"" for found in items):
            if b"rPr" in item and (self.struck or _MARKED_RUN.search(item)):
                self.rich_strings[index] = item

    @cached_property
    def searches(self) -> list[re.Pattern[bytes]]:
        """Each match lies within a cell that has to be visited."""
        marked = (n for n, item in self.rich_strings.items() if _MARKED_RUN.search(item))
        wanted = ((rb' s="%b"', {*self.numbers, *self.struck}), (rb"<v>%b</v>", set(marked)))
        return [re.compile(form % _one_of(indexes)) for form, indexes in wanted if indexes]


def _one_of(indexes: set[int]) -> bytes:
    if len(indexes) > 200:  # trying each in turn would cost more than visiting every cell
        return rb"\d+"
    return b"(?:%b)" % b"|".join(b"%d" % index for index in sorted(indexes))


def _counts(entry: Element) -> bool:
    """Hancom Office gives some styles twice, as a choice and its fallback."""
    return next(entry.iterancestors("{*}Fallback"), None) is None


def _is_struck(font: Element) -> bool:
    return any(mark.get("val") not in ("0", "false") for mark in font.iterchildren("{*}strike"))


def rich_text(holder: Element, cell_is_struck: bool = False) -> Text:
    """A run with no font of its own has the cell's. Phonetic guides are left out."""
    runs = []
    for piece in holder.iterchildren("{*}t", "{*}r"):
        text = (piece.findtext("{*}t") if len(piece) else piece.text) or ""
        text = re.sub(r"_x00([01][0-9A-Fa-f])_", lambda code: chr(int(code[1], 16)), text)
        font = piece.find("{*}rPr")
        if font is not None and font.find("{*}vertAlign[@val='superscript']") is not None:
            text = superscript(text)
        runs.append((tidy(text), cell_is_struck if font is None else _is_struck(font)))
    return join_runs(runs)


def tidy(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")


@dataclass
class CellSearch:
    """Collects one sheet's special cells. `rows` and `columns` undo a compaction."""

    formats: Formats
    rows: Sequence[int] = range(1, 10**7)
    columns: Sequence[int] = range(1, 10**5)
    cells: Cells = field(default_factory=Cells)
    _zeros: list[tuple[int, int]] = field(default_factory=list)
    _calculated: bool = False

    def search(self, piece: bytes) -> None:
        searches = [_ERROR_OR_BOOLEAN, *self.formats.searches]
        if b"<f" in piece:
            self._calculated = self._calculated or bool(_CALCULATED.search(piece))
            doubt_zeros = self.formats.awaits_calculation and not self._calculated
            searches.append(_NO_VALUE_OR_ZERO if doubt_zeros else _NO_VALUE)
        if b"<rPr" in piece:
            searches.append(_MARKED_RUN)
        matches: Iterable[re.Match[bytes]] = (m for s in searches for m in s.finditer(piece))
        for start in {piece.rfind(b'<c r="', 0, match.start()) for match in matches}:
            if start >= 0 and (cell := _CELL.match(piece, start)):
                self._visit(*cell.groups())

    def finish(self) -> Cells:
        """Programs that cannot calculate store 0 for every formula, and ask Excel to redo them."""
        if self.formats.awaits_calculation and not self._calculated:
            for row, column in self._zeros:
                self.cells.put_fault(row, column, UNCALCULATED)
        return self.cells

    def _visit(self, letters: bytes, digits: bytes, attributes: bytes, content: bytes) -> None:
        row, column = self.rows[int(digits) - 1], self.columns[column_number(letters) - 1]
        style = int(_found(_STYLE, attributes) or 0)
        kind, value = _found(_TYPE, attributes), _found(_VALUE, content)
        struck = style in self.formats.struck
        if rich := self._rich_string(kind, value, content):
            item = parse_xml(b"<si>%b</si>" % re.sub(rb"<(/?)\w+:", rb"<\1", rich))
            self.cells.put_text(row, column, rich_text(item, struck))
            return
        if struck:
            self.cells.struck.add((row, column))
        if b"<f" in content and value == b"0":
            self._zeros.append((row, column))
        if b"<f" in content and not value and not (kind == b"str" and b"<v" in content):
            self.cells.put_fault(row, column, UNCALCULATED)
        elif kind == b"e":
            self.cells.put_fault(row, column, unescape(value.decode()) or "#N/A")
        elif kind == b"b" and value:
            self.cells.put(row, column, "FALSE" if value in (b"0", b"false") else "TRUE")
        elif kind in (b"", b"n") and style in self.formats.numbers and _NUMBER.fullmatch(value):
            self.cells.put(row, column, self.formats.numbers[style](float(value)))

    def _rich_string(self, kind: bytes, value: bytes, content: bytes) -> bytes | None:
        if kind == b"s" and value.isdigit():
            return self.formats.rich_strings.get(int(value))
        if kind == b"inlineStr" and b"<rPr" in content:
            return content.partition(b"<is>")[2].rpartition(b"</is>")[0]
        return None


_NUMBER = re.compile(rb"-?\d{1,99}(?:\.\d+)?(?:[eE][-+]?\d{1,2})?")


def _found(pattern: re.Pattern[bytes], xml: bytes) -> bytes:
    match = pattern.search(xml)
    return match[1] if match else b""

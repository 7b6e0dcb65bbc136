"""The values in a slice of a sheet, read by python-calamine.

Each slice is handed over as a workbook of its own, with neither styles nor shared strings. So
calamine's memory stays small however long the sheet is, and styles that it cannot parse cost
nothing. Shared strings and formatted numbers pass through it as marked text.
"""

import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime
from io import BytesIO
from itertools import islice

from python_calamine import CalamineSheet, CalamineWorkbook

from opsgraph.importers.readers.cells import Patch
from opsgraph.importers.readers.excel.looks import Look, tidy
from opsgraph.importers.readers.excel.numbers import moment_text, plain_number
from opsgraph.importers.readers.excel.sheet_xml import Slice

_MOST_REMEMBERED = 100_000  # values; names and addresses never come again
_SHARED, _FORMATTED = "\x01", "\x02"  # XML allows neither in text
_SHARED_VALUE = b' t="str"><v>' + _SHARED.encode()
_OTHER_SHARED_CELL = re.compile(
    rb' t="s"([^<>]*(?<!/)>\s*(?:<f[^<>]*>[^<]*(?:</f>)?)?<v[^<>]*>)\s*'
)
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_LINK = (
    '<Relationships><Relationship Id="a" Type="' + _RELATIONS + '/{}" Target="{}"/></Relationships>'
)
_WORKBOOK = {
    "_rels/.rels": _LINK.format("officeDocument", "xl/workbook.xml"),
    "xl/_rels/workbook.xml.rels": _LINK.format("worksheet", "worksheets/slice.xml"),
    "xl/workbook.xml": f'<workbook xmlns:r="{_RELATIONS}">'
    '<sheets><sheet name="slice" r:id="a"/></sheets></workbook>',
}


class _Texts(dict[object, str]):
    """Each distinct value is turned into text once, and equal texts are one object."""

    def __init__(self, strings: Sequence[str], looks: Mapping[int, Look]) -> None:
        self._strings, self._looks = strings, looks

    def __missing__(self, value: object) -> str:
        if type(value) is str and value[:1] == _SHARED:
            text = self._strings[int(value[1:])] if value != _SHARED else ""
        else:
            text = self._text(value)
        self[value] = text
        return text

    def _text(self, value: object) -> str:
        if isinstance(value, str) and value[:1] == _FORMATTED:
            style, _, number = value[1:].partition(":")
            return self._looks[int(style)].show(float(number))
        if isinstance(value, str):
            return tidy(value).strip()
        if isinstance(value, int | float):
            return plain_number(value)  # TRUE equals 1 as a key, so it is put in later
        if isinstance(value, datetime):
            return moment_text(value)
        return value.isoformat() if isinstance(value, date) else str(value)


class ValueReader:
    def __init__(self, strings: Sequence[str], looks: Mapping[int, Look]) -> None:
        self._texts = _Texts(strings, looks)
        self._marks = {
            b"%d" % style: b'" t="str"><v>%b%d:' % (_FORMATTED.encode(), style)
            for style, look in looks.items()
            if not look.struck
        }

    def mark_formatted(self, xml: bytes) -> bytes:
        """The usual formatted numbers lose their style here, and need no visit of their own."""
        if not self._marks:
            return xml
        number = rb'" s="(?<=\d" s=")(\d+)"(?: t="n")?><v>(?=-?\d{1,99}(?:\.\d+)?<)'
        return re.sub(number, lambda found: self._marks.get(found[1], found[0]), xml)

    def read(self, parts: Iterable[Slice]) -> Iterator[Patch]:
        """calamine lets other threads run, so it parses a slice while the last becomes text."""
        with ThreadPoolExecutor(1, "calamine") as pool:
            begun = ((part, pool.submit(_parsed, _workbook(part.xml))) for part in parts)
            waiting = list(islice(begun, 1))
            while waiting:
                waiting += islice(begun, 1)
                part, parsing = waiting.pop(0)
                yield self._patch(part, parsing.result())

    def _patch(self, part: Slice, sheet: CalamineSheet) -> Patch:
        top, left = sheet.start or (0, 0)
        if len(self._texts) > _MOST_REMEMBERED:
            self._texts.clear()
        text_of = self._texts.__getitem__
        rows = [tuple(map(text_of, row)) for row in sheet.to_python()]
        return Patch(
            rows, part.rows[top : top + len(rows)], part.columns[left : left + sheet.width]
        )


def _parsed(workbook: BytesIO) -> CalamineSheet:
    with CalamineWorkbook.from_filelike(workbook) as book:
        return book.get_sheet_by_index(0, load_merged_cells=False)


def _mark_shared(xml: bytes) -> bytes:
    xml = xml.replace(b' t="s"><v>', _SHARED_VALUE)
    return _OTHER_SHARED_CELL.sub(lambda found: b' t="str"' + found[1] + _SHARED.encode(), xml)


def _workbook(rows: bytes) -> BytesIO:
    file = BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in _WORKBOOK.items():
            archive.writestr(name, content)
        with archive.open("xl/worksheets/slice.xml", "w") as sheet:
            marked = _mark_shared(rows)
            sheet.writelines((b"<worksheet><sheetData>", marked, b"</sheetData></worksheet>"))
    file.seek(0)
    return file

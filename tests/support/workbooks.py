"""One small workbook in the three formats that openpyxl cannot write."""

from datetime import date
from struct import pack

import xlwt

from tests.support.office import saved, zipped


def sample_xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("A")
    struck = xlwt.easyxf("font: struck_out on")
    sheet.write_merge(0, 0, 0, 1, "서버")
    sheet.write(0, 2, 7, xlwt.easyxf(num_format_str="000"))
    sheet.write(0, 3, 0.5, xlwt.easyxf(num_format_str="0%"))
    sheet.write(1, 0, "web01", struck)
    sheet.write(1, 1, date(2026, 2, 3), xlwt.easyxf(num_format_str="d/m/yy"))
    sheet.write(1, 2, 8080)
    sheet.row(1).set_cell_error(3, "#REF!")
    sheet.write_rich_text(2, 0, [("Kim", struck.font), (" Lee", xlwt.Font())])
    sheet.write(2999, 255, "stray")
    book.add_sheet("B").visibility = 1
    return saved(book)


def _record(kind, body=b""):
    head = bytes([kind]) if kind < 128 else bytes([kind & 127 | 128, kind >> 7])
    return head + bytes([len(body)]) + body


def _wide(text):
    return pack("<I", len(text)) + text.encode("utf-16-le")


def _cell(kind, column, style, value):
    return _record(kind, pack("<II", column, style) + value)


def _links(**targets):
    links = (
        f'<Relationship Id="{name}" Type="x/{name.rstrip("12")}" Target="{target}"/>'
        for name, target in targets.items()
    )
    return f"<Relationships>{''.join(links)}</Relationships>"


def sample_xlsb():
    sheet = [
        _record(0, pack("<I", 0)),
        _cell(6, 0, 0, _wide("서버")),
        _cell(2, 2, 1, pack("<i", 7 << 2 | 2)),
        _cell(2, 3, 2, pack("<i", 50 << 2 | 3)),
        _record(0, pack("<I", 1)),
        _cell(6, 0, 3, _wide("web01")),
        _cell(5, 1, 4, pack("<d", 46056)),
        _cell(9, 2, 0, pack("<d", 8080)),
        _cell(3, 3, 0, bytes([23])),
        _record(0, pack("<I", 2)),
        _cell(7, 0, 0, pack("<I", 0)),
        _record(0, pack("<I", 2999)),
        _cell(6, 255, 0, _wide("stray")),
        _record(146),
        _record(176, pack("<4I", 0, 0, 0, 1)),
    ]
    styles = [_record(44, pack("<H", 164) + _wide("000"))]
    styles += [_record(43, pack("<HH", 220, flags)) for flags in (0, 8)] + [_record(617)]
    looks = ((0, 0), (164, 0), (9, 0), (0, 1), (14, 0))
    styles += [_record(47, pack("<3H", 0, *look)) for look in looks]
    sheets = ((0, "worksheet1", "A"), (1, "worksheet2", "B"))
    return zipped(
        {
            "_rels/.rels": _links(officeDocument="xl/workbook.bin"),
            "xl/workbook.bin": b"".join(
                _record(156, pack("<II", state, 0) + _wide(link) + _wide(name))
                for state, link, name in sheets
            ),
            "xl/_rels/workbook.bin.rels": _links(
                worksheet1="a.bin", worksheet2="b.bin", styles="s.bin", sharedStrings="t.bin"
            ),
            "xl/_rels/a.bin.rels": _links(comments="c.bin"),
            "xl/a.bin": b"".join(sheet),
            "xl/b.bin": _record(146),
            "xl/s.bin": b"".join(styles),
            "xl/t.bin": _record(19, b"\1" + _wide("Kim Lee") + pack("<I4H", 2, 0, 1, 3, 0)),
            "xl/c.bin": _record(635, pack("<5I", 0, 1, 1, 0, 0))
            + _record(637, b"\0" + _wide("Retired")),
        }
    )


def ods_cell(text, attributes="", note=""):
    return f"<table:table-cell {attributes}>{note}<text:p>{text}</text:p></table:table-cell>"


def ods(rows):
    namespaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "style", "table", "text")
    )
    content = f"""<office:document-content {namespaces}><office:automatic-styles>
      <style:style style:name="gone">
        <style:text-properties style:text-line-through-style="solid"/></style:style>
      <style:style style:name="off"><style:table-properties table:display="false"/></style:style>
      </office:automatic-styles><office:body><office:spreadsheet>
      <table:table table:name="A">{rows}</table:table>
      <table:table table:name="B" table:style-name="off"/>
      </office:spreadsheet></office:body></office:document-content>"""
    return zipped(
        {"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": content}
    )


def sample_ods():
    note = "<office:annotation><text:p>Retired</text:p></office:annotation>"
    title = ods_cell("서버", 'table:number-columns-spanned="2"') + "<table:covered-table-cell/>"
    rows = [
        title + ods_cell("007", 'office:value="7"') + ods_cell("50%", 'office:value="0.5"'),
        ods_cell("web01", 'table:style-name="gone"', note)
        + ods_cell("3/2/26", 'office:date-value="2026-02-03"')
        + ods_cell("8080")
        + ods_cell("#REF!", 'table:formula="of:=#REF!"'),
        ods_cell('<text:span text:style-name="gone">Kim</text:span><text:s/>Lee'),
    ]
    stray = '<table:table-cell table:number-columns-repeated="255"/>' + ods_cell("stray")
    return ods(
        "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
        + '<table:table-row table:number-rows-repeated="2996"/>'
        + f"<table:table-row>{stray}</table:table-row>"
    )

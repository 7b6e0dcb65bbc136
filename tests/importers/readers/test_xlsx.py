import re
from datetime import date, datetime, time
from io import BytesIO

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from opsgraph.document import Merge
from opsgraph.importers.readers import plain_text
from opsgraph.importers.readers.excel import sheet_xml
from tests.support.office import (
    SHEET,
    altered,
    grids,
    paragraphs,
    parts_of,
    read,
    saved,
    workbook,
    workbook_of_xml,
    zipped,
)


def grid_of(book):
    (grid,) = grids(read(book if isinstance(book, bytes) else saved(book)))
    return grid


def filled(grid):
    return {
        (grid.row_numbers[row], grid.column_numbers[column]): text
        for row, cells in enumerate(grid.rows)
        for column, text in enumerate(cells)
        if text
    }


def written(fill):
    """A workbook with shared strings, as Excel saves it."""
    buffer = BytesIO()
    with xlsxwriter.Workbook(buffer) as book:
        fill(book, book.add_worksheet())
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (8080, "General", "8080"),
        (0.1 + 0.2, "General", "0.3"),
        (0.00001, "General", "0.00001"),
        (0.00001, "0.000%", "0.001%"),
        (0.195, "0.0%", "19.5%"),
        (7, "000", "007"),
        (1012345678, "000-0000-0000", "010-1234-5678"),
        (21234567, "[<=999999]####-####;(0##) ###-####", "(02) 123-4567"),
        (8.1, "0.00", "8.10"),
        (2.5, "0", "3"),
        (32, '0"GB"', "32GB"),
        (2, 'General" TB"', "2 TB"),
        (18000, '#,##0"원"', "18,000원"),
        (-1234.5, "[$€-407]#,##0.00;[Red]([$€-407]#,##0.00)", "-€1,234.50"),
        (0, '_-* #,##0_-;-* #,##0_-;_-* "-"_-', "0"),
        (1500000, '#,##0,"K"', "1500000"),
        (0.25, "# ?/?", "0.25"),
        (12345, "0.00E+00", "12345"),
        (date(2026, 2, 3), 'yyyy"년" m"월" d"일"', "2026-02-03"),
        (datetime(2026, 2, 3, 4, 5), "d/m/yy h:mm", "2026-02-03 04:05"),
        (datetime(2026, 2, 3, 4, 5), "d/m/yy", "2026-02-03"),
        (time(9, 30), "h:mm AM/PM", "09:30"),
        (1.5, "[h]:mm", "36:00"),
        ("007", "0.00", "007"),
    ],
)
def test_values_read_as_shown(value, code, shown):
    book = workbook([[value]])
    book.active["A1"].number_format = code
    assert grid_of(book).rows == [(shown,)]


def test_korean_built_in_dates_and_the_1904_calendar():
    book = workbook([[date(2026, 2, 3)]])
    book.epoch, book.active["A1"].number_format = CALENDAR_MAC_1904, "mm-dd-yy"
    data = altered(saved(book), "xl/styles.xml", 'numFmtId="14"', 'numFmtId="31"')
    assert grid_of(data).rows == [("2026-02-03",)]


def test_true_is_not_one():
    assert grid_of(workbook([[True, 1, 0, False]])).rows == [("TRUE", "1", "0", "FALSE")]


def test_errors_and_formulas_without_a_value_are_reported():
    document = read(saved(workbook([["a", "#REF!", "=1+1"]])))
    assert grids(document)[0].rows == [("a", "#REF!", "#UNCALCULATED")]
    assert grids(document)[0].faulty == {(0, 1), (0, 2)}
    assert [notice.kind for notice in document.notices] == ["faulty_cells"]


def test_a_stored_value_is_read_even_if_empty_or_zero():
    cells = '<c r="A1" t="str"><f>""</f><v></v></c><c r="B1"><f>1-1</f><v>0</v></c>'
    shared = '<c r="C1"><f t="shared" si="0"/><v>5</v></c>'
    grid = grid_of(workbook_of_xml(f"<row>{cells}{shared}</row>"))
    assert (filled(grid), grid.faulty) == ({(1, 2): "0", (1, 3): "5"}, set())


def test_zeros_stored_by_a_program_that_cannot_calculate_are_no_values():
    data = written(lambda _, sheet: sheet.write_row(0, 0, [2, "=A1*2"]))
    assert grid_of(data).rows == [("2", "#UNCALCULATED")]


def test_merges_are_filled_and_cut_to_the_grid():
    book = workbook([["Title"], ["Seoul", "web01"], [None, "web02"]])
    book.active.merge_cells("A2:A3")
    book.active.merge_cells("A1:Z1")
    grid = grid_of(book)
    assert grid.rows == [("Title", "Title"), ("Seoul", "web01"), ("Seoul", "web02")]
    assert set(grid.merges) == {Merge(0, 0, 0, 1), Merge(1, 0, 2, 0)}
    assert plain_text(read(saved(book))) == "# Sheet\nTitle\nSeoul | web01\n| web02"


def test_struck_cells_and_runs_in_inline_strings():
    mixed = CellRichText(TextBlock(InlineFont(strike=True), "Kim"), " Lee")
    book = workbook([["web01", mixed, 5]])
    book.active["A1"].font = book.active["C1"].font = Font(strike=True)
    document = read(saved(book))
    assert grids(document)[0].rows == [("web01", "Lee", "5")]
    assert grids(document)[0].struck == {(0, 0), (0, 2)}
    assert [(p.place, p.text, p.struck) for p in paragraphs(document)] == [
        ("B1, struck text", "Kim", True)
    ]


def test_struck_cells_and_runs_in_shared_strings():
    def fill(book, sheet):
        struck, bold = book.add_format({"font_strikeout": True}), book.add_format({"bold": True})
        sheet.write_rich_string(0, 0, struck, "Kim", " Lee")
        sheet.write_rich_string(0, 1, "old ", bold, "new", struck)
        sheet.write(0, 2, "gone", struck)
        sheet.write_rich_string(0, 3, "web01", book.add_format({"font_script": 1}), "1)")
        sheet.write(0, 4, "R&D <a>\r\n_x0041_")

    grid = grid_of(written(fill))
    assert grid.rows == [("Lee", "new", "gone", "web01¹⁾", "R&D <a>\n_x0041_")]
    assert grid.struck == {(0, 2)}


def test_comments_text_boxes_charts_and_hidden_sheets():
    def fill(book, sheet):
        sheet.write_column(0, 0, ["CPU", 1])
        sheet.set_row(1, options={"hidden": True})
        sheet.write_comment("A2", "Check this")
        sheet.insert_textbox("D4", "A remark")
        chart = book.add_chart({"type": "bar"})
        chart.add_series({"values": "=Sheet1!A2:A2"})
        chart.set_title({"name": "Load"})
        sheet.insert_chart("D20", chart)
        book.add_worksheet("Old").hide()

    document = read(written(fill))
    assert grids(document)[0].rows == [("CPU",), ("1",)]
    found = {(p.role, p.text) for p in paragraphs(document)}
    assert found == {("comment", "Check this"), ("body", "A remark"), ("figure", "Load")}
    assert [part.hidden for part in document.parts] == [False, True]


@pytest.mark.parametrize("stray", ["XFD6000", "XFD1048576", "B1048576"])
def test_a_far_away_cell_costs_little(stray):
    book = workbook([["Host", "Port"], ["web01", 80]])
    book.active[stray] = "x"
    grid = grid_of(book)
    assert [row[:2] for row in grid.rows[:2]] == [("Host", "Port"), ("web01", "80")]
    assert len(grid.rows) == 5
    assert grid.cell_name(4, grid.rows[4].index("x")) == stray


@pytest.mark.parametrize(
    "respell",
    [
        lambda xml: re.sub(rb' r="[A-Z]*\d+"', b"", xml),
        lambda xml: re.sub(rb"<(/?)(\w)", rb"<\1x:\2", xml).replace(b"xmlns=", b"xmlns:x="),
        lambda xml: re.sub(rb'<c (r="\w+")([^>]*)>', rb"<c\2 \1>", xml),
        lambda xml: xml.replace(b"><", b">\n  <"),
        lambda xml: re.sub(rb'ref="A1:B2"', b'ref="A1"', xml),
    ],
    ids=["no references", "prefixes", "attribute order", "indented", "wrong dimension"],
)
def test_other_programs_spellings(respell):
    def fill(book, sheet):
        sheet.write_row(0, 0, ["Host", "Load"])
        sheet.write(1, 0, "web01")
        sheet.write(1, 1, 0.5, book.add_format({"num_format": "0%"}))

    parts = parts_of(written(fill))
    data = zipped(parts | {SHEET: respell(parts[SHEET])})
    assert grid_of(data).rows == [("Host", "Load"), ("web01", "50%")]


def test_a_damaged_sheet_costs_only_itself():
    book = workbook([["lost"]])
    book.create_sheet("Good").append(["kept"])
    parts = parts_of(saved(book))
    document = read(zipped(parts | {SHEET: parts[SHEET].partition(b"lost")[0]}))
    assert [grid.rows for grid in grids(document)] == [[("kept",)]]
    assert [(n.kind, n.where) for n in document.notices] == [("unread", "Sheet, cells")]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.dictionaries(
        st.tuples(
            st.integers(1, 30) | st.integers(1, 1_048_576),
            st.integers(1, 5) | st.integers(1, 16_384),
        ),
        st.integers(-999, 10**9) | st.text("ab가&<", min_size=1),
        min_size=1,
    ),
    st.sampled_from([64, 2**20]),
)
def test_every_cell_keeps_its_place_however_the_sheet_is_sliced(cells, piece_bytes):
    book = workbook()
    for (row, column), value in cells.items():
        book.active.cell(row, column, value)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sheet_xml, "_PIECE_BYTES", piece_bytes)
        grid = grid_of(book)
    assert filled(grid) == {position: str(value) for position, value in cells.items()}
    assert len(grid.rows) <= 3 * len(cells)


def test_equal_texts_share_one_string_across_slices(monkeypatch):
    monkeypatch.setattr(sheet_xml, "_PIECE_BYTES", 256)
    row = '<row><c t="inlineStr"><is><t>in use</t></is></c><c><v>128</v></c></row>'
    rows = grid_of(workbook_of_xml(row * 50)).rows
    assert rows == [("in use", "128")] * 50
    assert len({id(text) for row in rows for text in row}) == 2

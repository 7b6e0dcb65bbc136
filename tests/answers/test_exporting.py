import csv
import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from opsgraph.answers import exporting
from opsgraph.answers.exporting import Sheet, csv_lines, write_xlsx

FORMULAS = ["=1+1", "+82 10", "-2+3", "@SUM(A1)", " =1", "\t=1", "\r=1", "＝1"]


def read_csv(columns, rows):
    data = "".join(csv_lines(columns, rows)).encode()
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def written(*sheets):
    file = io.BytesIO()
    write_xlsx(file, sheets)
    file.seek(0)
    return file


def test_csv_keeps_numbers_and_flattens_lists_and_maps():
    row = [-5, None, 'a,"b"\nc', ["가", "나"], {"키": [1]}]
    assert read_csv(["이름"], [row]) == [
        ["이름"],
        ["-5", "", 'a,"b"\nc', "가, 나", '{"키": [1]}'],
    ]


@pytest.mark.parametrize("text", FORMULAS)
def test_a_formula_stays_text_in_header_cell_and_list(text):
    assert read_csv([text], [[text], [[text]]]) == [[f"'{text}"]] * 3
    sheet = openpyxl.load_workbook(written(Sheet("S", [text], [[text], [[text]]]))).active
    assert [cell.data_type for cell in sheet["A"]] == ["s"] * 3


def test_xlsx_keeps_kinds_and_digits():
    row = ["007", "#N/A", -5, 1.5, True, 12345678901234567]
    cells = openpyxl.load_workbook(written(Sheet("S", list("abcdef"), [row]))).active[2]
    assert [cell.value for cell in cells] == [*row[:5], "12345678901234567"]
    assert "".join(cell.data_type for cell in cells) == "ssnnbs"


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.sampled_from([*"가=<&\0\x0b\x1b\r\n_", "_x0041_"]), max_size=12))
def test_any_text_comes_back_from_xlsx(pieces):
    text = f"{''.join(pieces)}."
    book = CalamineWorkbook.from_filelike(written(Sheet("S", ["a"], [[text]])))
    assert book.get_sheet_by_index(0, load_merged_cells=False).to_python()[1] == [text]


def test_text_past_the_cell_limit_says_that_it_was_cut():
    value = openpyxl.load_workbook(written(Sheet("S", ["a"], [["가" * 40_000]]))).active["A2"].value
    assert len(value) == exporting.MAX_CELL_CHARS
    assert value.endswith("[cut: 40,000 characters do not fit a cell]")


def test_rows_past_the_limit_go_on_in_further_sheets(monkeypatch):
    monkeypatch.setattr(exporting, "MAX_ROWS", 3)
    sheets = Sheet("a/b", ["n"], ([n] for n in range(4))), Sheet("L" * 40, ["n"], [])
    found = {s.title: [n for (n,) in s.values] for s in openpyxl.load_workbook(written(*sheets))}
    assert found == {"a_b": ["n", 0, 1], "a_b (2)": ["n", 2, 3], "L" * 25: ["n"]}

from struct import pack

import pytest
import xlwt

from opsgraph.document import Merge
from opsgraph.errors import UnreadableFileError
from opsgraph.importers.readers.excel.xls import read_xls
from tests.support.office import grids, paragraphs, read
from tests.support.workbooks import ods, ods_cell, sample_ods, sample_xls, sample_xlsb


@pytest.mark.parametrize("sample", [sample_xls, sample_xlsb, sample_ods])
def test_each_format_gives_the_same_grid(sample):
    document = read(sample())
    grid = grids(document)[0]
    assert [row[:4] for row in grid.rows[:3]] == [
        ("서버", "서버", "007", "50%"),
        ("web01", "2026-02-03", "8080", "#REF!"),
        ("Lee", "", "", ""),
    ]
    assert (grid.merges, grid.struck, grid.faulty) == ((Merge(0, 0, 0, 1),), {(1, 0)}, {(1, 3)})
    assert (grid.rows[-1][-1], grid.cell_name(-1, -1)) == ("stray", "IV3000")
    assert [(part.place, part.hidden) for part in document.parts] == [("A", False), ("B", True)]
    assert [p.text for p in paragraphs(document) if p.struck] == ["Kim"]


@pytest.mark.parametrize("sample", [sample_xlsb, sample_ods])
def test_comments(sample):
    comments = [(p.place, p.text) for p in paragraphs(read(sample())) if p.role == "comment"]
    assert comments == [("comment on A2", "Retired")]


def test_an_ods_cell_repeated_without_end_is_refused():
    cell = ods_cell("x", 'table:number-columns-repeated="16384"')
    with pytest.raises(UnreadableFileError, match="limit"):
        read(ods(f'<table:table-row table:number-rows-repeated="1048576">{cell}</table:table-row>'))


def test_an_encrypted_xls_asks_for_its_password_to_be_removed():
    code_page = pack("<HHH", 0x42, 2, 1200)
    with pytest.raises(UnreadableFileError, match="password"):
        read(sample_xls().replace(code_page, pack("<HHH", 0x2F, 2, 1)))


def test_a_text_box_in_an_xls():
    book = xlwt.Workbook()
    book.add_sheet("A")
    stream = book.get_biff_data()
    records = (
        (0x5D, pack("<5H12x4x", 0x15, 0x12, 6, 1, 0)),
        (0x1B6, pack("<10x2H4x", 2, 16)),
        (0x3C, b"\1" + "메모".encode("utf-16-le")),
        (0x3C, pack("<2H4x2H4x", 0, 0, 2, 0)),
    )
    box = b"".join(pack("<HH", kind, len(body)) + body for kind, body in records)
    document = read_xls(stream[:-4] + box + stream[-4:])
    assert [(p.place, p.text) for p in document.blocks] == [("text box 1", "메모")]

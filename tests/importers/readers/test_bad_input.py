import random
import re
from pathlib import Path
from struct import pack

import msgspec
import pytest

import opsgraph
from opsgraph.document import Document
from opsgraph.errors import UnreadableFileError
from opsgraph.importers.readers import cells, draft, formats, package, plain_text
from tests.support.office import grids, parts_of, read, saved, word_of_xml, workbook, zipped
from tests.support.workbooks import sample_ods, sample_xls, sample_xlsb

DOCUMENTS = Path(opsgraph.__file__).parent / "demo" / "documents"
OFFICE_FILES = {
    name: (DOCUMENTS / name).read_bytes()
    for name in ("Invoice_BN-88231.xlsx", "Postmortem_INC-2026-009.docx")
} | {"deck.pptx": (DOCUMENTS / "DR_architecture_2026Q4.pptx").read_bytes()}
SAMPLES = OFFICE_FILES | {"a.xls": sample_xls(), "a.xlsb": sample_xlsb(), "a.ods": sample_ods()}


def compound_file(stream):
    """An OLE container whose one stream has this name."""
    data, name = sample_xls(), stream.encode("utf-16-le") + b"\0\0"
    at = data.index("Workbook".encode("utf-16-le"))
    return data[:at] + name.ljust(64, b"\0") + pack("<H", len(name)) + data[at + 66 :]


REFUSALS = {
    "empty": b"",
    "password": compound_file("EncryptedPackage"),
    r"old Word.*\.docx": compound_file("WordDocument"),
    r"old PowerPoint.*\.pptx": compound_file("PowerPoint Document"),
    "HWP": compound_file("\x05HwpSummaryInformation"),
    "Hancom": zipped({"mimetype": "application/hwp+zip"}),
    "PDF": b"%PDF-1.7\n",
    "HTML": b"\xef\xbb\xbf\n<html><table>",
    "CSV": "호스트,IP\r\nweb01,10.0.0.1".encode("cp949"),
    "DRM": b"SCDSA004" + bytes(range(256)),
    "not a Word": bytes(range(256)),
    "zip archive": zipped({"a.txt": "a"}),
    "cut short": SAMPLES["deck.pptx"][:9000],
}


@pytest.mark.parametrize(("cause", "data"), REFUSALS.items(), ids=list(REFUSALS))
def test_refusals_name_cause_and_remedy(cause, data):
    with pytest.raises(UnreadableFileError, match=cause) as refusal:
        read(data)
    assert refusal.value.remedy


@pytest.mark.parametrize("name", OFFICE_FILES)
def test_strict_files_read_like_the_usual_ones(name):
    usual = rb"schemas.openxmlformats.org/(\w+ml|officeDocument)/2006/"
    parts = parts_of(SAMPLES[name]).items()
    strict = {part: re.sub(usual, rb"purl.oclc.org/ooxml/\1/", xml) for part, xml in parts}
    assert read(zipped(strict)) == read(SAMPLES[name])


@pytest.mark.parametrize(
    ("module", "limit", "what"),
    [
        (formats, "MAX_FILE_BYTES", "bytes"),
        (package, "MAX_UNPACKED_BYTES", "unpacked bytes"),
        (package, "MAX_TREE_BYTES", "bytes of XML"),
        (draft, "MAX_CELLS", "cells"),
        (cells, "MAX_MERGES", "merged areas"),
    ],
)
def test_limits(monkeypatch, module, limit, what):
    book = workbook([["a", None], ["b", None]])
    book.active.merge_cells("A1:B1")
    book.active.merge_cells("A2:B2")
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(UnreadableFileError, match=f"limit of 1 {what}"):
        read(saved(book))


def test_cells_along_a_diagonal_are_past_the_limit():
    book = workbook()
    for number in range(1, 8000):
        book.active.cell(number, number, 1)
    with pytest.raises(UnreadableFileError, match="cells"):
        read(saved(book))


@pytest.mark.parametrize("depth", [25, 300])
def test_tables_nested_too_deeply(depth):
    parts = parts_of(saved(word_of_xml("<w:p/>")))
    nested = b"<w:tbl><w:tr><w:tc>" * depth + b"</w:tc></w:tr></w:tbl>" * depth
    parts["word/document.xml"] = parts["word/document.xml"].replace(b"<w:p/>", nested)
    with pytest.raises(UnreadableFileError, match="nesting"):
        read(zipped(parts))


def test_an_entity_cannot_bring_in_another_file(tmp_path):
    (tmp_path / "private").write_text("private words")
    parts = parts_of(saved(word_of_xml("<w:p><w:r><w:t>Body HERE</w:t></w:r></w:p>")))
    doctype = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "private").as_uri()}">]><w:document'
    xml = parts["word/document.xml"].replace(b"<w:document", doctype.encode())
    parts["word/document.xml"] = xml.replace(b"HERE", b"&e;")
    assert plain_text(read(zipped(parts))) == "Body"


def mutated_bytes(data, pick):
    at = pick.randrange(len(data) + 1)
    numbers = list(re.finditer(rb'(?<=["A-Z>])\d+(?=["<])', data))
    if numbers and pick.random() < 0.5:
        number = pick.choice(numbers)
        odd = pick.choice([b"", b"0", b"-1", b"9999999", b"4294967296", b"1e999", b"nan", b"x"])
        return data[: number.start()] + odd + data[number.end() :]
    return pick.choice(
        [
            data[:at],
            data[:at] + pick.randbytes(1) + data[at + 1 :],
            data[:at] + b"\xff\xff\xff\x7f" + data[at + 4 :],
            data[:at] + data[at + pick.randrange(200) :],
        ]
    )


def mutated(data, pick):
    if not data.startswith(b"PK") or pick.random() < 0.1:
        return mutated_bytes(data, pick)
    parts = parts_of(data)
    names = [name for name in parts if not re.search("theme|Layout|Master|docProps|Effects", name)]
    name = pick.choice(names)
    if pick.random() < 0.1:
        del parts[name]
    else:
        parts[name] = mutated_bytes(parts[name], pick)
    return zipped(parts)


def reads_or_is_refused(data):
    try:
        document = read(data)
    except UnreadableFileError as refusal:
        assert refusal.cause and refusal.remedy
        return False
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(document), type=Document) == document
    plain_text(document).encode()
    for grid in grids(document):
        assert len(grid.rows) == len(grid.row_numbers)
        assert {len(row) for row in grid.rows} == {len(grid.column_numbers)}
    return True


@pytest.mark.parametrize("name", SAMPLES)
def test_a_mutated_file_gives_a_result_or_a_clear_refusal(name):
    pick = random.Random(name)
    outcomes = {reads_or_is_refused(mutated(SAMPLES[name], pick)) for _ in range(60)}
    assert outcomes == {True, False}

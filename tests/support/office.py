"""Small Office files, built in memory, and ways to alter their parts."""

import zipfile
from io import BytesIO

import docx
import openpyxl
import pptx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from opsgraph.document import Diagram, Grid, Paragraph
from opsgraph.importers.readers import read_document

SECRET_WORDS = ("password", "passwd", "pwd", "pw", "api key", "secret", "token", "비밀번호", "암호")
SHEET = "xl/worksheets/sheet1.xml"


def read(data):
    return read_document(data, SECRET_WORDS)


def saved(file):
    buffer = BytesIO()
    file.save(buffer)
    return buffer.getvalue()


def parts_of(data):
    with zipfile.ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def altered(data, name, old, new):
    parts = parts_of(data)
    assert old.encode() in parts[name]
    return zipped(parts | {name: parts[name].replace(old.encode(), new.encode())})


def workbook(rows=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def workbook_of_xml(rows):
    sheet = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
    return zipped(parts_of(saved(workbook())) | {SHEET: sheet})


def word_of_xml(body):
    document = docx.Document()
    namespaces = (
        f'{nsdecls("w", "r")} xmlns:v="urn:schemas-microsoft-com:vml" '
        'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    )
    document.element.body[:0] = list(parse_xml(f"<w:body {namespaces}>{body}</w:body>"))
    return document


def blank_slide():
    deck = pptx.Presentation()
    return deck, deck.slides.add_slide(deck.slide_layouts[6])


def grids(document):
    return [block for block in document.blocks if isinstance(block, Grid)]


def paragraphs(document):
    return [block for block in document.blocks if isinstance(block, Paragraph)]


def diagrams(document):
    return [block for block in document.blocks if isinstance(block, Diagram)]

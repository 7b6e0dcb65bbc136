"""Seeded Office files for the benchmarks. The same arguments give the same content."""

# mypy: allow-untyped-calls

import random
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

import docx
import pptx
import xlsxwriter
from pptx.enum.shapes import MSO_CONNECTOR, MSO_SHAPE
from pptx.oxml.ns import qn
from pptx.slide import Slide
from pptx.util import Inches

HEADER = (
    *("Hostname", "IP address", "OS", "CPU cores", "Memory (GB)", "Environment", "Role"),
    *("Status", "Location", "Owner team", "Service", "Vendor"),
)
SYSTEMS = ("Rocky Linux 9.4", "Ubuntu 24.04", "Windows Server 2022", "AIX 7.3")
PLACES = ("Incheon DC", "Daejeon DC", "Gimhae DC", "Frankfurt DC")
SENTENCES = (
    "{service} runs on {host}, which the {team} looks after.",
    "Before restarting {host}, drain its traffic and tell the {team}.",
    "The nightly job on {host} took {minutes} minutes, so its window was left as it is.",
    "If {service} answers slowly, compare the queue depth with the same hour of last week.",
    "{service} 서비스는 {host}에서 구동되며, 점검은 매월 둘째 주에 한다.",
    "{host} 재기동 후 {minutes}분 동안 오류 로그를 지켜보고 결과를 기록한다.",
)
SENTENCES_PER_PARAGRAPH, PARAGRAPHS_PER_PAGE = 4, 6
HOSTS_PER_SERVICE = 20

Row = tuple[str | int, ...]


def host_name(number: int) -> str:
    return f"node-{number:07d}"


def service_name(number: int) -> str:
    return f"Service-{number:05d}"


def host_row(number: int, seed: int = 1) -> Row:
    """A host reads the same in every file, so files of one seed never disagree."""
    rng = random.Random(number * 1_000 + seed)
    return (
        host_name(number),
        f"10.{number >> 16 & 255}.{number >> 8 & 255}.{number & 255}",
        rng.choice(SYSTEMS),
        rng.choice((2, 4, 8, 16, 32)),
        rng.choice((8, 16, 32, 64, 256)),
        rng.choice(("Production", "Staging", "Development")),
        rng.choice(("WEB", "WAS", "DB", "Batch")),
        "In use",
        rng.choice(PLACES),
        f"Platform team {rng.randrange(60):02d}",
        service_name(number // HOSTS_PER_SERVICE),
        f"Supplier {rng.randrange(12):02d} Ltd",
    )


def inventory(
    path: Path,
    rows: int = 100_000,
    *,
    first: int = 0,
    changed: float = 0,
    one_service: bool = False,
    seed: int = 1,
) -> Path:
    """A sheet of hosts in 12 columns. `changed` is the share of rows with more memory."""
    revised = set(random.Random(seed).sample(range(rows), round(rows * changed)))
    with xlsxwriter.Workbook(path) as book:  # shared strings and a declared extent, as Excel saves
        sheet = book.add_worksheet("Servers")
        sheet.write_row(0, 0, HEADER)
        for position in range(rows):
            row = list(host_row(first + position, seed))
            if position in revised:
                row[HEADER.index("Memory (GB)")] = 512
            if one_service:
                row[HEADER.index("Service")] = service_name(0)
            sheet.write_row(position + 1, 0, row)
    return path


def manual(path: Path, pages: int = 500, *, first: int = 0, seed: int = 1) -> Path:
    """A Word file. Each page has a heading and about 280 words; every fifth also has a table."""
    rng, document = random.Random(seed + first), docx.Document()
    for page in range(pages):
        number = first + page
        document.add_heading(f"Operating {host_name(number)}", 2 if page % 10 else 1)
        for _ in range(PARAGRAPHS_PER_PAGE):
            document.add_paragraph(" ".join(_sentences(number, SENTENCES_PER_PARAGRAPH, rng, seed)))
        if page % 5 == 0:
            rows = _small_table(number, (0, 1, 2, 3, 4), seed)
            table = document.add_table(len(rows), len(rows[0]))
            cells = (cell for row in table.rows for cell in row.cells)
            for cell, value in zip(cells, chain(*rows), strict=True):
                cell.text = str(value)
        document.add_page_break()
    document.save(str(path))
    return path


def deck(path: Path, slides: int = 300, *, first: int = 0, seed: int = 1) -> Path:
    """A PowerPoint file of diagrams, bullet lists and tables in turn, all with notes."""
    rng, presentation = random.Random(seed + first), pptx.Presentation()
    with_body, title_only = presentation.slide_layouts[1], presentation.slide_layouts[5]
    for position in range(slides):
        number, kind = first + position, position % 3
        slide = presentation.slides.add_slide(with_body if kind == 1 else title_only)
        slide.shapes.title.text = f"Around {host_name(number)}"
        slide.notes_slide.notes_text_frame.text = " ".join(_sentences(number, 2, rng, seed))
        if kind == 0:
            _draw(slide, number)
        elif kind == 1:
            slide.placeholders[1].text = "\n".join(_sentences(number, 5, rng, seed))
        else:
            _tabulate(slide, _small_table(number, (0, 5, 6, 7, 8), seed))
    presentation.save(str(path))
    return path


def mixed_folder(folder: Path, files: int = 1_000, *, seed: int = 1) -> Path:
    """Sheets of 20 hosts, two-page Word files and three-slide decks, in turn."""
    folder.mkdir(parents=True, exist_ok=True)
    for position in range(files):
        first, stem = position // 3 * HOSTS_PER_SERVICE, folder / f"file-{position:05d}"
        if position % 3 == 0:
            inventory(stem.with_suffix(".xlsx"), HOSTS_PER_SERVICE, first=first, seed=seed)
        elif position % 3 == 1:
            manual(stem.with_suffix(".docx"), 2, first=first, seed=seed)
        else:
            deck(stem.with_suffix(".pptx"), 3, first=first, seed=seed)
    return folder


def _sentences(number: int, count: int, rng: random.Random, seed: int) -> Iterator[str]:
    host = dict(zip(HEADER, host_row(number, seed), strict=True))
    names = {"host": host["Hostname"], "service": host["Service"], "team": host["Owner team"]}
    for sentence in rng.sample(SENTENCES, count):
        yield sentence.format(**names, minutes=rng.randrange(5, 90))


def _small_table(first: int, columns: Sequence[int], seed: int) -> list[Row]:
    rows: list[Row] = [HEADER, *(host_row(first + n, seed) for n in range(5))]
    return [tuple(row[column] for column in columns) for row in rows]


def _tabulate(slide: Slide, rows: Sequence[Row]) -> None:
    frame = slide.shapes.add_table(len(rows), len(rows[0]), *map(Inches, (0.5, 2, 9, 3)))
    for cell, value in zip(frame.table.iter_cells(), chain(*rows), strict=True):
        cell.text = str(value)


def _draw(slide: Slide, number: int) -> None:
    """A service above four of its hosts, with a glued arrow to each."""
    group = number // HOSTS_PER_SERVICE
    service = slide.shapes.add_shape(MSO_SHAPE.RECTANGLE, *map(Inches, (4, 2, 2, 0.8)))
    service.text = service_name(group)
    for column in range(4):
        place = map(Inches, (0.5 + 2.3 * column, 5, 2, 0.8))
        host = slide.shapes.add_shape(MSO_SHAPE.RECTANGLE, *place)
        host.text = host_name(group * HOSTS_PER_SERVICE + (number + column) % HOSTS_PER_SERVICE)
        arrow = slide.shapes.add_connector(MSO_CONNECTOR.STRAIGHT, *map(Inches, (0, 0, 0, 0)))
        arrow.begin_connect(service, 2)
        arrow.end_connect(host, 0)
        line = arrow.line._get_or_add_ln()  # python-pptx has no API for arrowheads
        line.append(line.makeelement(qn("a:tailEnd"), {"type": "triangle"}))

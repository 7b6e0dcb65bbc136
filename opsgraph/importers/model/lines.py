"""A document's blocks as the lines that the model reads."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from opsgraph.document import Diagram, Document, Grid, Paragraph, arrow_text, box_text, row_text
from opsgraph.normalize.tidy import tidy

MAX_LINE_CHARS = 4_000
MAX_HEADING_CHARS = 300
MAX_HEADER_ROWS = 4

_SENTENCE_GAP = re.compile(r"(?<=[^\d\s][.!?。])\s+|(?<=\w\d\.)\s+")
_STRETCH = re.compile(rf"(?s).{{1,{MAX_LINE_CHARS}}}(?:\s|\Z)|.{{{MAX_LINE_CHARS}}}")


class Line(Struct, frozen=True):
    """A paragraph, a row, a box or an arrow, with all that it takes to send it alone."""

    block: int
    part: int
    place: str
    headings: tuple[str, ...]
    lead: str  # stands once above a run of lines: "[notes]", a table's header
    text: str  # empty for a heading, which `headings` holds
    is_heading: bool = False


def prose_lines(document: Document) -> Iterator[Line]:
    headings = [_headings(document, part) for part in range(len(document.parts))]
    for index, block in enumerate(document.blocks):
        part = document.parts[block.part]
        if part.hidden:
            continue
        blank = Line(index, block.part, part.place or block.place, headings[block.part], "", "")
        if isinstance(block, Diagram):
            yield from (replace(blank, lead="[diagram]", text=text) for text in _drawn(block))
        elif isinstance(block, Paragraph) and not block.struck and block.role != "margin":
            yield from _paragraph_lines(block, blank)


def table_lines(document: Document, index: int, grid: Grid) -> list[Line]:
    if document.parts[grid.part].hidden:
        return []
    shown = _without_struck_cells(grid)
    rows = {n: tidy(row_text(shown, n)) for n, row in enumerate(shown.rows) if "".join(row).strip()}
    height = _header_height(shown)
    header = [text for n, text in rows.items() if n < height]
    body = [text for n, text in rows.items() if n >= height]
    if not body or sum(map(len, header)) > MAX_LINE_CHARS:  # a text in a frame has no header
        header, body = [], header + body
    lead = "\n".join(["[table]", *header])
    blank = Line(index, grid.part, document.where(index), _headings(document, grid.part), lead, "")
    return [replace(blank, text=piece) for text in body for piece in _pieces(text)]


def sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_GAP.split(text) if sentence]


def _headings(document: Document, part: int) -> tuple[str, ...]:
    return tuple(tidy(heading)[:MAX_HEADING_CHARS] for heading in document.parts[part].headings)


def _paragraph_lines(paragraph: Paragraph, blank: Line) -> Iterator[Line]:
    is_heading = paragraph.role in ("title", "heading")
    if is_heading and (tidy(paragraph.text),) == blank.headings[-1:]:
        yield replace(blank, is_heading=True)
        return
    lead = "" if is_heading or paragraph.role == "body" else f"[{paragraph.role}]"
    for text in filter(None, map(tidy, paragraph.text.splitlines())):
        for piece in _pieces(text):
            yield replace(blank, lead=lead, text=piece, is_heading=is_heading)


def _pieces(text: str) -> list[str]:
    if len(text) <= MAX_LINE_CHARS:
        return [text]
    return [piece.strip() for sentence in sentences(text) for piece in _STRETCH.findall(sentence)]


def _drawn(diagram: Diagram) -> Iterator[str]:
    """Boxes that no arrow's line would name or place, then the arrows."""
    joined = {end for arrow in diagram.arrows for end in (arrow.start, arrow.end)}
    texts = [
        box_text(diagram, box)
        for position, box in enumerate(diagram.boxes)
        if box.text.strip() and (box.frame is not None or position not in joined)
    ]
    texts += [arrow_text(diagram, arrow) for arrow in diagram.arrows]
    return (piece for text in texts for piece in _pieces(tidy(text)))


def _without_struck_cells(grid: Grid) -> Grid:
    if not grid.struck:
        return grid
    rows = [
        tuple("" if (r, c) in grid.struck else cell for c, cell in enumerate(row))
        for r, row in enumerate(grid.rows)
    ]
    return replace(grid, rows=rows)


def _header_height(grid: Grid) -> int:
    """The first row, and one more below each row that is blank, a title or a group of columns."""
    for position, row in enumerate(grid.rows[: MAX_HEADER_ROWS - 1]):
        spans = any(merge.top == position and merge.left < merge.right for merge in grid.merges)
        if not spans and sum(map(bool, row)) >= min(2, len(row)):
            return position + 1
    return MAX_HEADER_ROWS

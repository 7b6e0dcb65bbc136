"""Finds the tables on a grid: under titles, stacked, side by side, or broken by blank lines."""

from dataclasses import dataclass, field
from itertools import compress, count
from operator import itemgetter, not_

from opsgraph.document import Grid, Row
from opsgraph.importers.rules.layout.headers import (
    ASIDE,
    count_labels,
    gaps_in_headers,
    header_rows,
    heads_records,
    is_all_labels,
    is_fields,
    is_header,
    layers_of,
    numbers_a_form,
)
from opsgraph.importers.rules.layout.regions import bands, cells_in, is_lone, spelling, texts_of
from opsgraph.importers.rules.marks import DIGIT, fold, has_digit, marks, most
from opsgraph.importers.rules.table import Area
from opsgraph.importers.rules.wording import has, is_label, phrase, words_in
from opsgraph.normalize.dates import date_readings
from opsgraph.ontology.context import Context

_CAPTION_REACH = 4  # rows
_COMPARED_ROWS = 8
_OPEN_FRAMES = 8  # only the latest tables may go on below a gap


@dataclass
class Frame:
    """Where a table stands. Rows above its header belong to no table."""

    area: Area
    header: range
    captions: list[str] = field(default_factory=list)  # nearest first


def header_spellings(grid: Grid, frame: Frame) -> set[Row]:
    rows = layers_of(grid, frame.area, frame.header)
    return {spelling(cells_in(grid, frame.area, row)) for row in rows}


def is_revised(cells: Row, header: Row) -> bool:
    """Whether a row is the header again, with a few columns changed."""
    same = [cell == head for cell, head in zip(cells, header, strict=True) if cell]
    return sum(same) > 2 and most(same)


def _is_data(text: str) -> bool:
    return has_digit(text) or "@" in text


def _heads_ticks(context: Context, grid: Grid, area: Area, row: int) -> bool:
    """Whether names stand over a row of ticks, as at the top of a matrix."""
    signs = {"-", "–", *marks(context.ontology).signs}
    own, below = (
        [fold(cell) in signs for cell in cells_in(grid, area, at)[1:] if cell]
        for at in (row, min(row + 1, len(grid.rows) - 1))
    )
    return len(own) > 1 and not any(own) and most(below, 0.75)


def _count_heads(context: Context, cells: Row) -> int:
    """A word known only from arrows, such as "SQL", is more often a value than a header."""
    texts = (t for t in cells if not all(word.is_only_on_arrows for word in phrase(context, t)))
    return count_labels(context, tuple(texts))


def _looks_like_body(context: Context, grid: Grid, frame: Frame, row: int) -> bool:
    """Whether a row below a gap is one more record, rather than the header of another table."""
    cells, header = (cells_in(grid, frame.area, at) for at in (row, frame.header[-1]))
    body = range(frame.header.stop, frame.area.bottom + 1)[:_COMPARED_ROWS]
    if spelling(cells) in header_spellings(grid, frame):
        return True
    lines = [cells_in(grid, frame.area, at) for at in body]
    if cells[1:] == header[1:] or _heads_ticks(context, grid, frame.area, row):
        return False
    alike = [
        _is_data(cell)
        for cell, *column in zip(cells, *lines, strict=True)
        if cell and most(_is_data(other) for other in column if other)
    ]
    if alike:
        return most(alike, 0.5)
    if not lines:
        return not is_header(context, cells)
    same_width = most((bool(a) == bool(b) for a, b in zip(cells, header, strict=True)), 0.75)
    return same_width and _count_heads(context, cells) * 2 < len(texts_of(cells))


def _continues(context: Context, grid: Grid, frame: Frame, area: Area) -> bool:
    inside = frame.area.left <= area.left and area.right <= frame.area.right
    if not inside or area.top - frame.area.bottom > _CAPTION_REACH:
        return False
    rows = range(area.top, min(area.bottom, area.top + 2) + 1)
    full = (row for row in rows if len(texts_of(cells_in(grid, frame.area, row))) > 1)
    first = next(full, None)
    return first is not None and _looks_like_body(context, grid, frame, first)


def _rejoined(context: Context, grid: Grid, areas: list[Area]) -> list[Area]:
    """Joins what only a spacer column parts: the right half has no name column of its own."""
    joined = areas[:1]
    for area in areas[1:]:
        last = joined[-1]
        if area.left == last.right + 2 and last.top <= area.top <= area.bottom <= last.bottom:
            heads = [texts_of(cells_in(grid, side, area.top)) for side in (last, area)]
            first = words_in(context, heads[1][:1])
            names = has(first, "ids", "names") or any(word.types for word in first)
            level = area.bottom == last.bottom and heads[0] and not set(heads[0]) & set(heads[1])
            if level and not names and count_labels(context, tuple(heads[1])):
                joined[-1] = last._replace(right=area.right)
                continue
        joined.append(area)
    return joined


def _is_sparse(cells: Row, below: Row) -> bool:
    """Two far texts, as in "Mail Server | | | | new", head no row that is filled between them."""
    filled = [at for at, cell in enumerate(cells) if cell]
    return len(filled) == 2 and sum(map(bool, below[filled[0] + 1 : filled[1]])) > 1


def _next_table(context: Context, grid: Grid, frame: Frame) -> int | None:
    """The row at which another table, or its caption, starts with no blank row before it."""
    area, first = frame.area, frame.header.stop + 1
    own = header_spellings(grid, frame)
    numbered = map(DIGIT.search, map(itemgetter(area.left), grid.rows[first : area.bottom]))
    for row in compress(count(first), map(not_, numbered)):
        above, cells = cells_in(grid, area, row - 1), cells_in(grid, area, row)
        if has_digit(*cells) or (spelt := spelling(cells)) in own:
            continue
        revised = any(is_revised(spelt, header) for header in own)
        if not revised and _is_sparse(cells, cells_in(grid, area, row + 1)):
            continue
        if is_lone(above) and (revised or is_header(context, cells)):
            return row - 1
        if revised or (has_digit(*above) and is_all_labels(context, cells)):
            return row
    return None


def _captions(grid: Grid, area: Area, header: int, floor: int) -> list[str]:
    rows = range(header - 1, max(floor, header - _CAPTION_REACH - 2), -1)
    lines = (texts_of(cells_in(grid, area, row)) for row in rows)
    short = [texts for texts in lines if 0 < len(texts) <= 2]
    asides = [text for texts in short for text in texts[1:] if ASIDE.search(text) and ":" in text]
    return [*(texts[0] for texts in short), *asides]


def _frames_in(context: Context, grid: Grid, area: Area, earlier: list[Frame]) -> None:
    while header := header_rows(context, grid, area):
        above = (f.area for f in earlier if f.area.left <= area.right and area.left <= f.area.right)
        floor = max((other.bottom for other in above), default=-1)
        frame = Frame(area._replace(top=header[0]), header, _captions(grid, area, header[0], floor))
        earlier.append(frame)
        if (split := _next_table(context, grid, frame)) is None:
            return
        frame.area = frame.area._replace(bottom=split - 1)
        area = area._replace(top=split)


def find_frames(context: Context, grid: Grid) -> list[Frame]:
    frames: list[Frame] = []
    for band in bands(grid, gaps_in_headers(context, grid)):
        for area in _rejoined(context, grid, band):
            near = [f for f in frames[-_OPEN_FRAMES:] if f.area.left <= area.left <= f.area.right]
            if near and area.bottom <= near[-1].area.bottom and area.top >= near[-1].area.top:
                continue  # a piece of rows that have just been joined to it
            if near and _continues(context, grid, near[-1], area):
                near[-1].area = near[-1].area._replace(bottom=area.bottom)
            elif area.bottom > area.top or is_header(context, cells_in(grid, area, area.top)):
                _frames_in(context, grid, area, frames)
    filled = (frame for frame in frames if frame.area.bottom >= frame.header.stop)
    return [frame for frame in filled if not _is_boxes(context, grid, frame)]


def _is_boxes(context: Context, grid: Grid, frame: Frame) -> bool:
    """A form whose cells each hold a label over its value is no table."""
    rows = (texts_of(cells_in(grid, frame.area, at)) for at in (frame.header[0], frame.header.stop))
    return all(most(_is_box(context, text) for text in texts) for texts in rows)


def _is_box(context: Context, text: str) -> bool:
    """Under a header's first line, brackets hold a gloss and no value."""
    label, _, value = text.partition("\n")
    return bool(value) and not value.startswith("(") and is_label(context, label)


def starts_with_fields(context: Context, grid: Grid, frame: Frame) -> bool:
    """Whether what was taken for the header is the first line of a form."""
    lines = [cells_in(grid, frame.area, row) for row in frame.header]
    numbered = any(numbers_a_form(context, cells) for cells in lines)
    below = cells_in(grid, frame.area, frame.header.stop)
    fields = is_fields(context, lines[-1])
    texts = texts_of(lines[-1])
    dated = 1 < len(texts) <= 4 and bool(date_readings(texts[1]))  # "Issued | 3 May | ..."
    return numbered or dated or (fields and not heads_records(context, lines[-1], below))

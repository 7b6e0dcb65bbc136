"""Finds a table's header, and joins one of several rows."""

import re
from collections.abc import Sequence
from itertools import pairwise

from opsgraph.document import Grid, Row
from opsgraph.importers.rules.layout.regions import cells_in, is_lone, texts_of
from opsgraph.importers.rules.marks import ARROWS, has_digit, marks, most
from opsgraph.importers.rules.table import Area
from opsgraph.importers.rules.wording import is_firm_label, is_label, phrase
from opsgraph.ontology.context import Context

_SEARCHED_ROWS = 12
_MAX_LAYERS = 3
_MAX_GAP = 3  # rows
ASIDE = re.compile(r"^[(\[].*[)\]]$|^[※*]|[:：]|\d{4}")  # "(Unit: MB)", "As of May 2026"
FIGURE = re.compile(r"^[\W\d]*\d[\W\d]*$")


def count_labels(context: Context, cells: Row) -> int:
    return sum(is_label(context, text) for text in texts_of(cells))


def is_header(context: Context, cells: Row) -> bool:
    """Whether a row is a header beyond doubt."""
    texts = texts_of(cells)
    if len(texts) < 2 or any(map(FIGURE.match, texts)):
        return False
    return most((is_label(context, text) for text in texts), 0.66)


def is_all_labels(context: Context, cells: Row) -> bool:
    """A stricter test, for a row that stands where a record would."""
    texts = texts_of(cells)
    firm = (is_firm_label(context, text) for text in texts)
    return len(texts) > 1 and all(is_label(context, text) for text in texts) and most(firm, 0.5)


def is_fields(context: Context, cells: Row) -> bool:
    """Whether labels and their values take turns, as in "Author | Kim | Date | 3 May"."""
    labels = [is_label(context, text) or text.endswith(":") for text in texts_of(cells)]
    take_turns = len(labels) % 2 == 0 and all(labels[::2]) and not any(labels[1::2])
    return take_turns and not (len(labels) == 4 and are_names(context, texts_of(cells)))


def are_names(context: Context, texts: Sequence[str]) -> bool:
    """In "Service | Shop | Mail | Pay" the third is no label: "Pay" is no address or contact."""
    first, name, label, value = texts
    words, types, shapes = phrase(context, label), context.ontology.types, marks(context.ontology)
    named = {type_ for word in phrase(context, first) for type_ in word.named}
    held = {t: types[t].properties[key] for w in words for t, (key, _) in w.properties.items()}
    if len(words) != 1 or not (named and held) or named & {*held}:
        return False
    is_contact = any(shapes.likely[t].match(value) or shapes.certain[t].match(value) for t in held)
    is_word = value.replace(" ", "").isalpha() and not context.vocabulary.is_placeholder(value)
    is_name = is_word and not is_contact and value.islower() == name.islower()
    return is_name and all(prop.kind in ("email", "phone") for prop in held.values())


def numbers_a_form(context: Context, cells: Row) -> bool:
    """Whether a row holds a field such as "Incident no. | 26-104", and so is no header."""
    types = context.ontology.types
    return any(
        re.search(r"\d\d", value)
        and is_label(context, label)
        and any(
            types[t].naming == "numbered" for word in phrase(context, label) for t in word.named
        )
        for label, value in pairwise(texts_of(cells))
    )


def _best_row(context: Context, grid: Grid, area: Area) -> int | None:
    rows = range(area.top, min(area.bottom, area.top + _SEARCHED_ROWS) + 1)
    lines = {row: cells_in(grid, area, row) for row in rows}
    width = max(len(texts_of(cells)) for cells in lines.values())
    wide = [row for row in rows if len(texts_of(lines[row])) >= max(2, width / 2)]
    if area.left == area.right:
        return next((row for row in rows[:3] if is_label(context, lines[row][0])), None)
    tops = (r for r in wide[:4] if _may_head(context, lines[r], lines.get(r + 1, ()), width))
    return next(tops, wide[0] if wide else None)


def _may_head(context: Context, cells: Row, below: Row, width: int) -> bool:
    """Only a line of fields or of group names may stand above the header."""
    if is_header(context, cells) or _starts_records(context, cells, below):
        return True
    texts = texts_of(cells)
    signs = sum(not own and low in ARROWS for own, low in zip(cells, below, strict=False))
    over_data = has_digit(*below) and not has_digit(*cells)
    repeats = over_data and all(cells) and len(texts) >= max(3, width - 2)
    full = repeats or len(texts) + signs + (not cells[0]) >= width
    return full and (not is_fields(context, cells) or heads_records(context, cells, below))


def heads_records(context: Context, cells: Row, below: Row) -> bool:
    """Known and unknown headers may take turns as labels and values do, but over no label."""
    ends = {phrase(context, text)[-1:] for text in texts_of(cells)}
    same_shape = (len(texts_of(cells)) > 2 or len(ends) == 1) and list(map(bool, cells)) == list(
        map(bool, below)
    )
    return (
        same_shape
        and not has_digit(*cells)
        and not any(is_label(context, text) or text.endswith(":") for text in texts_of(below)[::2])
    )


def _starts_records(context: Context, cells: Row, below: Row) -> bool:
    """The first row of a table on its side, where two records may have one name."""
    labels = (is_firm_label(context, row[0]) for row in (cells, below) if row)
    return (
        len(cells) > 2
        and all(cells)
        and all(below)
        and len(texts_of(below)) > 2
        and all(labels)
        and count_labels(context, cells) == 1
    )


def _groups(context: Context, grid: Grid, area: Area, upper: int) -> bool:
    """Whether a row and the next are two layers of one header."""
    above, below = cells_in(grid, area, upper), cells_in(grid, area, upper + 1)
    if len(texts_of(below)) < 2 or not any(above) or any(map(FIGURE.match, texts_of(below))):
        return False
    merges = [
        merge
        for merge in grid.merges
        if merge.top <= upper <= merge.bottom and area.left <= merge.left <= area.right
    ]
    lower = grid.rows[upper + 1]
    spans = [m for m in merges if len(texts_of(lower[m.left : m.right + 1])) > 1]
    if len(texts_of(above)) == 1:  # a title, unless it stands over only the later columns
        return bool(spans) and not above[0] and not ASIDE.search(texts_of(above)[0])
    if not merges and any(": " in text for text in above):  # "Author: Kim"
        return False
    if spans or any(merge.bottom > upper for merge in merges):
        return not is_fields(context, above) or count_labels(context, below) > 1
    if marks(context.ontology).grades.match_most(below[1:]):  # a row of a table on its side
        return False
    gaps = any(low and not high for high, low in zip(above, below, strict=True))
    labelled = is_header(context, below) if gaps else is_all_labels(context, below)
    return labelled and not is_fields(context, above)


def _is_gap(cells: Row) -> bool:
    """A blank row, or a note in the first column."""
    return not any(cells) or (is_lone(cells) and bool(cells[0]))


def layer_past_gap(context: Context, grid: Grid, area: Area, upper: int) -> int | None:
    """The row that names the columns of a header's groups, if blank rows or notes come first."""
    rows = range(upper + 1, min(area.bottom, upper + _MAX_GAP + 1) + 1)
    lower = next((row for row in rows if not _is_gap(cells_in(grid, area, row))), upper + 1)
    if lower == upper + 1:
        return None
    above, below = cells_in(grid, area, upper), cells_in(grid, area, lower)
    over = [high for high, low in zip(above, below, strict=True) if low]
    leads = next((not low for high, low in zip(above, below, strict=True) if high or low), False)
    grouped = leads and bool(over[0]) and len(texts_of(tuple(over))) < len(over)
    return lower if grouped and is_header(context, above) and is_header(context, below) else None


def gaps_in_headers(context: Context, grid: Grid) -> set[int]:
    """The rows near the top of a grid that are inside a header, and so part no tables."""
    whole = Area(0, 0, len(grid.rows) - 1, len(grid.rows[0]) - 1 if grid.rows else 0)
    return {
        row
        for upper in range(min(whole.bottom, _SEARCHED_ROWS))
        for row in range(upper + 1, layer_past_gap(context, grid, whole, upper) or 0)
    }


def layers_of(grid: Grid, area: Area, rows: Sequence[int]) -> list[int]:
    """A header's rows without its gaps."""
    inner = rows[1:-1]
    return [row for row in rows if row not in inner or not _is_gap(cells_in(grid, area, row))]


def header_rows(context: Context, grid: Grid, area: Area) -> range | None:
    if (best := _best_row(context, grid, area)) is None:
        return None
    top = bottom = best
    while top > area.top and best - top < _MAX_LAYERS - 1 and _groups(context, grid, area, top - 1):
        top -= 1
    while (
        bottom < area.bottom
        and bottom - top < _MAX_LAYERS - 1
        and _groups(context, grid, area, bottom)
    ):
        bottom += 1
    return range(top, (layer_past_gap(context, grid, area, bottom) or bottom) + 1)


def _spread(upper: Row, lower: Row) -> list[str]:
    """A group's name, typed once with no merge, also stands over the columns to its right."""
    spread = list(upper)
    for column in range(1, len(spread)):
        if (
            not spread[column]
            and lower[column]
            and lower[column - 1] not in ("", upper[column - 1])
        ):
            spread[column] = spread[column - 1]
    return spread


def joined_headers(grid: Grid, area: Area, rows: Sequence[int]) -> list[tuple[str, ...]]:
    rows = layers_of(grid, area, rows)
    lines = [cells_in(grid, area, row) for row in rows]
    merged = {merge.top for merge in grid.merges if merge.right > merge.left}
    layers = [
        line if row in merged else _spread(line, lines[-1])
        for row, line in zip(rows[:-1], lines, strict=False)
    ]
    return [tuple(texts_of(column)) for column in zip(*layers, lines[-1], strict=True)]

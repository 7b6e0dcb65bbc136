"""Turns a table's section rows into one more column: the heading that each record is under."""

import re
from bisect import bisect_left

from opsgraph.claims import Evidence
from opsgraph.document import Grid
from opsgraph.importers.rules.layout.frames import Frame
from opsgraph.importers.rules.layout.regions import cells_in, is_lone, texts_of
from opsgraph.importers.rules.layout.rows import REPEATED_HEADER, SECTION
from opsgraph.importers.rules.table import Series, Table
from opsgraph.importers.rules.wording import has, is_label, phrase
from opsgraph.ontology.context import Context
from opsgraph.text import name_key

# The bullet and number of "■ 2. Seoul", and the count of "Seoul (12 hosts)" or "Seoul – 3 hosts".
_BEFORE = re.compile(r"^[\W①-⑳]*(?:(?:\d+|[A-HⅠ-Ⅹ가나다라마바사]|[IVX]+)[.)]\s*(?=\D))?")
_AFTER = re.compile(r"\s*(?:\(\d+\s*\w*\)|(?::| [-–—]) ?\d+(?: ?[가-힣]| [a-z]+))?[^\w)]*$")
_MARKED = re.compile(r"(.+?)\s*([:：=]| [-–—] )\s*(.+)")
_WORDS_IN_LABEL = 3
_HEADING_REACH = 4  # rows


def read_sections(
    context: Context, table: Table, grid: Grid, frame: Frame, kinds: dict[int, str]
) -> Series | None:
    tops = [row for row, kind in kinds.items() if kind == SECTION]
    if any(kinds.get(row + 1) == REPEATED_HEADER for row in tops):
        tops[:0] = _first_heading(grid, frame, tops[0])  # each section has its own header
    if not tops or tops[0] > table.rows[-1]:
        return None
    texts, places = [], []
    for row in (row for row in tops if row < table.rows[-1]):
        cells = cells_in(grid, frame.area, row)
        text = texts_of(cells)[0]
        texts.append(_AFTER.sub("", _BEFORE.sub("", text)))
        places.append(Evidence(table.block, row, frame.area.left + cells.index(text)))
    label, texts = _without_label(context, texts)
    texts, places = ["", *texts], [Evidence(), *places]  # for the records above the first
    under = [bisect_left(tops, row) for row in table.rows]
    cited = {place: places[at] for place, at in enumerate(under)}
    return Series((label,), [texts[at] for at in under], None, cited)


def _first_heading(grid: Grid, frame: Frame, later: int) -> list[int]:
    """The row above the header that has a later section's bullet, or else the nearest."""
    bullet = texts_of(cells_in(grid, frame.area, later))[0][0]
    rows = range(frame.header[0])[::-1][:_HEADING_REACH]
    texts = {row: texts_of(cells_in(grid, frame.area, row)) for row in rows}
    marked = [row for row in rows if 0 < len(texts[row]) <= 2 and texts[row][0][0] == bullet]
    if marked and not bullet.isalnum():
        return marked[:1]
    return [row for row in rows[:1] if is_lone(cells_in(grid, frame.area, row))]


def _without_label(context: Context, texts: list[str]) -> tuple[str, list[str]]:
    """Where most read like "Site: Leeds", the label is their header and the others say nothing."""
    halves = [_halves(context, text) for text in texts]
    labels = [label for label, _ in halves if label]
    if len(set(map(name_key, labels))) != 1 or len(labels) * 2 < len(texts):
        return "section", texts
    return labels[0], [value for _, value in halves]


def _halves(context: Context, text: str) -> tuple[str, str]:
    """The label and value of "Rack: R1", "Site – Leeds" or "Hosts in Leeds", but not "Site A"."""
    if (found := _MARKED.fullmatch(text)) and (found[2] in ":：" or is_label(context, found[1])):
        return found[1], found[3]
    words = text.split()
    for end in range(2, min(len(words), _WORDS_IN_LABEL + 1)):
        label, last = " ".join(words[:end]), words[end - 1]
        if last.islower() and has(phrase(context, last), "fillers") and is_label(context, label):
            return label, " ".join(words[end:])
    return "", ""

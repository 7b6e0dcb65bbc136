"""Finds the labelled values of a form, in cells or in paragraphs."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, filterfalse

from opsgraph.claims import Evidence
from opsgraph.document import Grid, Paragraph
from opsgraph.importers.rules.marks import marks
from opsgraph.importers.rules.table import Area, Series, Table
from opsgraph.importers.rules.wording import has, is_firm_label, is_label, phrase
from opsgraph.ontology.context import Context

FIGURE = re.compile(r"[^\w]*(?:[A-Z]{3} ?(?!.*%))?[^\w]*\d[\d,. ]*(?:[^\W\d]|[A-Z]{3})?[^\w]*")
_COLON = re.compile(
    r"\W*(?:\d{1,2}[.)] |[가나다라마바사]\. )?"
    r"([^:：\d][^:：]{0,39}?)\s*(?!(?<=\d):\d)[:：](?!//)\s*(.*)"
)
_LABEL_THEN_ID = re.compile(r"(\D{1,40}?[ .#])\s*#?([\w/-]*\d[\w/.-]*)")
# Korean forms space out the syllables of a label, and those gaps part nothing.
_GAP = re.compile(r"\t+|(?<!\b[가-힣])(?<! ) {3,}(?=\S[^:：]*[:：])| \| ")
_BRACKETED = re.compile(r"\(([^()]*\d[^()]*)\)")
_DIGIT = re.compile(r"\d")
_GRADE = re.compile(r"[A-Za-z]+[ -]?\d|\d ?[가-힣]+")  # "SEV2" and "2등급" are values
_MAX_LABEL = 40


@dataclass(eq=False)
class Spot:
    """A cell, with all that is merged into it, or a piece of a paragraph."""

    text: str
    at: Evidence
    left: int
    right: int
    height: int = 1
    struck: bool = False


@dataclass(eq=False)
class Line:
    block: int
    row: int | None  # None in a paragraph
    spots: list[Spot]

    def follows(self, other: "Line") -> bool:
        if self.row is None or other.row is None:
            return self.row is other.row
        return self.block == other.block and self.row - other.row <= 2


@dataclass(eq=False)
class Entry:
    """A label with its value. One with no value heads a group of others."""

    label: str
    text: str
    line: int
    spot: Spot  # of the label
    value: Spot
    group: str = ""
    series: Series = field(init=False)

    def __post_init__(self) -> None:
        header = (self.group, self.label) if self.group else (self.label,)
        struck = frozenset([0] if self.value.struck else [])
        self.series = Series(header, [self.text], None, {0: self.value.at}, struck)


def under(line: Line, head: Spot) -> Spot | None:
    return next((s for s in line.spots if s.left <= head.right and head.left <= s.right), None)


def grid_lines(block: int, grid: Grid, skipped: Sequence[Area] = ()) -> Iterator[Line]:
    merges = {(merge.top, merge.left): merge for merge in grid.merges}
    hidden: set[tuple[int, int]] = set(grid.faulty)
    wide = (area for area in skipped if area.right - area.left + 1 == len(grid.rows[0]))
    gone = set(chain.from_iterable(range(area.top, area.bottom + 1) for area in wide))
    for row in filterfalse(gone.__contains__, range(len(grid.rows))):
        areas, cells = [area for area in skipped if area.top <= row <= area.bottom], grid.rows[row]
        spots = []
        for column, text in enumerate(cells):
            if (
                not text
                or (row, column) in hidden
                or any(a.left <= column <= a.right for a in areas)
            ):
                continue
            merge = merges.get((row, column))
            bottom, right = (merge.bottom, merge.right) if merge else (row, column)
            hidden.update((r, c) for r in range(row, bottom + 1) for c in range(column, right + 1))
            struck = (row, column) in grid.struck
            at = Evidence(block, row, column)
            spots.append(Spot(text.strip(), at, column, right, bottom - row + 1, struck))
        if spots:
            yield Line(block, row, spots)


def paragraph_lines(block: int, paragraph: Paragraph) -> Iterator[Line]:
    for text in paragraph.text.splitlines():
        pieces = [piece.strip() for piece in _GAP.split(text) if piece.strip()]
        spots = [
            Spot(piece, Evidence(block, quote=text.strip()), place, place, 1, paragraph.struck)
            for place, piece in enumerate(pieces)
        ]
        if spots:
            yield Line(block, None, spots)


def inline(context: Context, text: str) -> tuple[str, str] | None:
    """The two halves of "Date: 3 May", "Invoice no. 1042" or "Tel 555-0101"."""
    if (found := _COLON.fullmatch(text)) and len(found[1].split()) <= 5:
        return found[1], found[2]
    found = _LABEL_THEN_ID.fullmatch(text)
    if not found or not is_label(context, label := found[1].strip()):
        return None
    last = (*phrase(context, label)[-1:], *phrase(context, label.split()[-1]))
    # A short figure after a word is more often one value, such as "Tier 1".
    shortest = 3 if has(last, "ids") else 8 if any(word.properties for word in last) else None
    return (label, found[2]) if shortest and len(found[2]) >= shortest else None


class _Finder:
    def __init__(self, context: Context, lines: Sequence[Line]) -> None:
        self.context, self.lines = context, lines
        self._grades = marks(context.ontology).grades
        self.used: set[Spot] = set()
        self.groups: list[Spot] = []

    def entries(self) -> Iterator[Entry]:
        for number, line in enumerate(self.lines):
            for place, spot in enumerate(line.spots):
                if spot not in self.used:
                    yield from self._labelled(number, place, spot)
                yield from self._within(number, spot)

    def _within(self, number: int, spot: Spot) -> Iterator[Entry]:
        """The fields that one cell holds whole, a line each or a label over its value."""
        texts = [text.strip() for text in spot.text.splitlines()]
        for text, following in zip(texts, [*texts[1:], ""], strict=True):
            label, value = inline(self.context, text) or ("", "")
            heads = len(text) > 1 and following and not is_label(self.context, spot.text)
            if not value and heads and is_firm_label(self.context, text):
                label, value = text.rstrip(":： "), following
                value = "" if inline(self.context, following) else value
            if value:
                yield Entry(label, value, number, spot, spot, self._group(spot))
            for remark in _BRACKETED.findall(text):  # "Acme (reg. no. 12345)"
                if (found := inline(self.context, remark)) and is_label(self.context, found[0]):
                    yield Entry(*found, number, spot, spot)

    def _labelled(self, number: int, place: int, spot: Spot) -> Iterator[Entry]:
        line, label = self.lines[number], spot.text.rstrip(":： ")
        rest = [other for other in line.spots[place + 1 :] if other not in self.used]
        known = is_label(self.context, label) or label != spot.text
        if len(label) > _MAX_LABEL or FIGURE.fullmatch(label) or inline(self.context, label):
            return
        value = self._value(number, spot, rest) if known else self._unknown_value(spot, rest)
        if value:
            self.used.add(value)
            yield Entry(label, value.text, number, spot, value, self._group(spot))
        elif known:
            self.groups += [spot] if spot.height > 1 else []
            yield Entry(label, "", number, spot, spot)

    def _is_value(self, spot: Spot) -> bool:
        first = spot.text.splitlines()[0]
        if found := inline(self.context, first):
            return not is_label(self.context, found[0])
        numbers = has(phrase(self.context, spot.text)[-1:], "ids") and not _DIGIT.search(spot.text)
        return self._is_graded(spot) or not (numbers or is_firm_label(self.context, spot.text))

    def _is_graded(self, spot: Spot) -> bool:
        return bool(_GRADE.fullmatch(spot.text)) or self._grades.match(spot.text)

    def _is_label(self, spot: Spot) -> bool:
        return is_label(self.context, spot.text) and not self._grades.match(spot.text)

    def _unknown_value(self, spot: Spot, rest: list[Spot]) -> Spot | None:
        beside = rest and rest[0].left == spot.right + 1 and spot.at.row is not None
        return rest[0] if beside and not self._is_label(rest[0]) else None

    def _value(self, number: int, spot: Spot, rest: list[Spot]) -> Spot | None:
        below = self._below(number, spot)
        if not rest or (below and self._is_header(self.lines[number])):
            return below
        if spot.height > rest[0].height and rest[1:] and self._labels(*rest[:2]):
            return None
        if self._is_value(rest[0]):
            far_off = rest[0].left > spot.right + 1
            names_party = any(word.ends for word in phrase(self.context, spot.text))
            heads_figure = (
                below and FIGURE.fullmatch(below.text) and not _DIGIT.search(rest[0].text)
            )
            if below and ((far_off and names_party) or heads_figure):
                return below
            # In "VAT | 10% | 710" the amount is the last figure.
            figures = all(FIGURE.fullmatch(other.text) for other in rest)
            return rest[-1] if figures else rest[0]
        if spot.height > rest[0].height or below:
            return None if spot.height > rest[0].height else below
        # "Title | Manager": a word that could be a label, with nothing to label.
        alone = len(rest) == 1 or (len(rest) > 2 and not self._is_value(rest[1]))
        parties = all(
            any(
                w.is_role or w.general & {"senders", "recipients"}
                for w in phrase(self.context, s.text)
            )
            for s in (spot, rest[0])
        )
        return rest[0] if alone and not parties and not self._below(number, rest[0]) else None

    def _labels(self, spot: Spot, following: Spot) -> bool:
        """Whether it is a label: a known one, or any word with a value straight after it."""
        valued = following.left == spot.right + 1 and following.height == spot.height
        valued = valued and self._is_value(following) and not is_label(self.context, following.text)
        return is_label(self.context, spot.text) or (valued and not _DIGIT.search(spot.text))

    def _is_header(self, line: Line) -> bool:
        """A row of labels, of which a long one may hold one that is unknown."""
        unknown = [spot.text for spot in line.spots if not is_label(self.context, spot.text)]
        return (
            len(line.spots) > 2 + len(unknown)
            and len(unknown) < 2
            and not _DIGIT.search("".join(unknown))
        )

    def _below(self, number: int, spot: Spot) -> Spot | None:
        line = self.lines[number]
        for lower in self.lines[number + 1 : number + 2]:
            for place, other in enumerate(lower.spots):
                if lower.follows(line) and other.left <= spot.right and spot.left <= other.right:
                    before = lower.spots[place - 1] if place else None
                    claimed = before and before.right + 1 == other.left and self._claims(before)
                    if (
                        self._is_value(other)
                        and not claimed
                        and (self._is_graded(other) or not is_label(self.context, other.text))
                    ):
                        return other
        return None

    def _claims(self, spot: Spot) -> bool:
        """Whether the cell to its right is its value, and so no value of a label above."""
        return not self._is_value(spot) or (spot not in self.used and self._is_label(spot))

    def _group(self, spot: Spot) -> str:
        """The label that is merged down the side of this row."""
        for group in reversed(self.groups):
            down = (spot.at.row or 0) - (group.at.row or 0)
            if group.at.block == spot.at.block and group.right < spot.left and down < group.height:
                return group.text
        return ""


def find_entries(context: Context, lines: Sequence[Line]) -> list[Entry]:
    return list(_Finder(context, lines).entries())


def form_table(entries: Iterable[Entry], titles: Sequence[str]) -> Table:
    """A form is a table of one record."""
    listed = list(entries)
    block = listed[0].value.at.block or 0
    return Table(block, Area(0, 0, 0, 0), [0], [entry.series for entry in listed], tuple(titles))

"""Finds the labelled values of a form, in cells or in paragraphs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from opsgraph.importers.rules.columns.senses import Senses
from opsgraph.importers.rules.forms.lines import FIGURE, Line, Spot
from opsgraph.importers.rules.marks import has_digit, marks, most
from opsgraph.importers.rules.table import Area, Series, Table
from opsgraph.importers.rules.wording import has, is_firm_label, is_label, phrase
from opsgraph.normalize.dates import date_readings
from opsgraph.ontology.context import Context

_COLON = re.compile(
    r"\W*(?:\d{1,2}[.)] |[가나다라마바사]\. )?"
    r"([^:：\d][^:：]{0,39}?)\s*(?!(?<=\d):\d)[:：](?!//)\s*(.*)"
)
_LABEL_THEN_ID = re.compile(r"(\D{1,40}?[ .#])\s*#?([\w/-]*\d[\w/.-]*)")
_BRACKETED = re.compile(r"\(([^()]*\d[^()]*)\)")
_GRADE = re.compile(r"[A-Za-z]+[ -]?\d|\d ?[가-힣]+")  # "SEV2" and "2등급" are values
_MAX_LABEL, _WORDS_IN_LABEL = 40, 5
_SHORTEST_ID, _SHORTEST_VALUE = 3, 8  # after a label with no colon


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

    @classmethod
    def bare(cls, label: str, text: str, spot: Spot, line: int = 0) -> "Entry":
        """A value that has no label on the page, under the one that it is taken to have."""
        return cls(label, text, line, spot, spot)

    def senses(self, context: Context, label: str = "") -> Senses:
        """What it could be, by its own label without that of its group."""
        return Senses(context, replace(self.series, header=(label or self.label,)))


def _inline(context: Context, text: str) -> tuple[str, str] | None:
    """The two halves of "Date: 3 May", "Invoice no. 1042" or "Tel 555-0101"."""
    if (found := _COLON.fullmatch(text)) and len(found[1].split()) <= _WORDS_IN_LABEL:
        return found[1], found[2]
    found = _LABEL_THEN_ID.fullmatch(text)
    if not found or not is_label(context, label := found[1].strip()):
        return None
    last = (*phrase(context, label)[-1:], *phrase(context, label.split()[-1]))
    # A short figure after a word is more often one value, such as "Tier 1".
    is_id = has(last, "ids") and len(found[2]) >= _SHORTEST_ID
    is_value = any(word.properties for word in last) and len(found[2]) >= _SHORTEST_VALUE
    return (label, found[2]) if is_id or is_value else None


class _Finder:
    def __init__(self, context: Context, lines: Sequence[Line]) -> None:
        self.context, self.lines = context, lines
        self._grades = marks(context.ontology).grades
        self.used: set[Spot] = set()  # as values
        self.groups: list[Spot] = []  # labels merged down the side of others
        self._boxed = self._boxed_blocks()

    def _boxed_blocks(self) -> set[int]:
        """The tables that are boxes throughout, each cell with its label over its value."""
        blocks: dict[int, list[str]] = {}
        for line in self.lines:
            blocks.setdefault(line.block, []).extend(spot.text for spot in line.spots)
        lined = (block for block, texts in blocks.items() if most("\n" in text for text in texts))
        return {block for block in lined if any(map(self._is_box, blocks[block]))}

    def _is_box(self, text: str, among_boxes: bool = False) -> bool:
        """Alone, "Owner" over "Support team" could be one label. "Date" over a figure cannot."""
        first, _, rest = text.partition("\n")
        if not rest or not is_firm_label(self.context, first.strip()):
            return False
        is_figure = has_digit(rest) and not rest.startswith(("(", "["))
        return among_boxes or is_figure or not is_label(self.context, text)

    def entries(self) -> Iterator[Entry]:
        for number, line in enumerate(self.lines):
            for place, spot in enumerate(line.spots):
                is_box = self._is_box(spot.text, line.block in self._boxed)
                if spot not in self.used and not is_box:
                    yield from self._labelled(number, place, spot)
                yield from self._within(number, spot, is_box)

    def _within(self, number: int, spot: Spot, is_box: bool) -> Iterator[Entry]:
        """The fields that one cell holds whole, a line each or a label over its value."""
        texts = [text.strip() for text in spot.text.splitlines()]
        for text, following in zip(texts, [*texts[1:], ""], strict=True):
            label, value = _inline(self.context, text) or ("", "")
            heads = (
                len(text) > 1 and following and (is_box or not is_label(self.context, spot.text))
            )
            if not value and heads and is_firm_label(self.context, text):
                label, value = text.rstrip(":： "), following
                value = "" if _inline(self.context, following) else value
            if value:
                yield Entry(label, value, number, spot, spot, self._group(spot))
            for remark in _BRACKETED.findall(text):  # "Acme (reg. no. 12345)"
                if (found := _inline(self.context, remark)) and is_label(self.context, found[0]):
                    yield Entry(*found, number, spot, spot)

    def _labelled(self, number: int, place: int, spot: Spot) -> Iterator[Entry]:
        line, label = self.lines[number], spot.text.rstrip(":： ")
        rest = [other for other in line.spots[place + 1 :] if other not in self.used]
        known = is_label(self.context, label) or label != spot.text
        if len(label) > _MAX_LABEL or FIGURE.fullmatch(label) or _inline(self.context, label):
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
        if found := _inline(self.context, first):
            return not is_label(self.context, found[0])
        numbers = has(phrase(self.context, spot.text)[-1:], "ids") and not has_digit(spot.text)
        return self._is_graded(spot) or not (numbers or is_firm_label(self.context, spot.text))

    def _is_graded(self, spot: Spot) -> bool:
        return bool(_GRADE.fullmatch(spot.text)) or self._grades.match(spot.text)

    def _is_label(self, spot: Spot) -> bool:
        return is_label(self.context, spot.text) and not self._grades.match(spot.text)

    def _unknown_value(self, spot: Spot, rest: list[Spot]) -> Spot | None:
        beside = rest and rest[0].adjoins(spot) and spot.at.row is not None
        return rest[0] if beside and not self._is_label(rest[0]) else None

    def _value(self, number: int, label: Spot, rest: list[Spot]) -> Spot | None:
        """A known label's value: one of the `rest` of its line, or the text below it."""
        below = self._below(number, label)
        if not rest or (below and self._is_header(self.lines[number])):
            return below
        is_taller = label.height > rest[0].height  # so it may head a group of fields
        if is_taller and rest[1:] and self._labels(*rest[:2]):
            return None
        if self._is_value(rest[0]):
            if below and self._looks_down(label, rest[0], below):
                return below
            # In "VAT | 10% | 710" the amount is the last figure.
            return rest[-1] if all(FIGURE.fullmatch(other.text) for other in rest) else rest[0]
        if is_taller:
            return None
        return below or (rest[0] if self._labels_nothing(number, label, rest) else None)

    def _looks_down(self, label: Spot, beside: Spot, below: Spot) -> bool:
        """With a value on both sides: a party's name is near, and a figure or date beats words."""
        is_figure = FIGURE.fullmatch(below.text) or date_readings(below.text)
        if is_figure and not has_digit(beside.text):
            return True
        return not beside.adjoins(label) and any(w.ends for w in phrase(self.context, label.text))

    def _labels_nothing(self, number: int, label: Spot, rest: list[Spot]) -> bool:
        """In "Title | Manager" the second could be a label, but has no value of its own."""
        alone = len(rest) == 1 or (len(rest) > 2 and not self._is_value(rest[1]))
        parties = self._names_party(label) and self._names_party(rest[0])
        return alone and not parties and not self._below(number, rest[0])

    def _names_party(self, label: Spot) -> bool:
        words = phrase(self.context, label.text)
        return has(words, "senders", "recipients") or any(word.is_role for word in words)

    def _labels(self, spot: Spot, following: Spot) -> bool:
        """Whether it is a label: a known one, or any word with a value straight after it."""
        valued = following.adjoins(spot) and following.height == spot.height
        valued = valued and self._is_value(following) and not is_label(self.context, following.text)
        return is_label(self.context, spot.text) or (valued and not has_digit(spot.text))

    def _is_header(self, line: Line) -> bool:
        """A row of labels, of which a long one may hold one that is unknown."""
        unknown = [spot.text for spot in line.spots if not is_label(self.context, spot.text)]
        return len(line.spots) > 2 + len(unknown) and len(unknown) < 2 and not has_digit(*unknown)

    def _below(self, number: int, label: Spot) -> Spot | None:
        """The value straight under a label, unless a label to its left has it."""
        lower = self.lines[number + 1] if number + 1 < len(self.lines) else None
        if lower is None or not lower.follows(self.lines[number]):
            return None
        for before, spot in zip([None, *lower.spots], lower.spots, strict=False):
            if not (spot.overlaps(label) and self._is_value(spot)):
                continue
            claimed = before and spot.adjoins(before) and self._claims(before)
            if not claimed and (self._is_graded(spot) or not is_label(self.context, spot.text)):
                return spot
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


def record_table(columns: list[Series], titles: Sequence[str] = ()) -> Table:
    """A form is a table of one record, whose cells each cite their own place."""
    return Table(columns[0].cited[0].block or 0, Area(0, 0, 0, 0), [0], columns, tuple(titles))

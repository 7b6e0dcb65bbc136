"""Tells a table's records from its totals, footnotes, section rows and repeated headers."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice
from operator import itemgetter
from statistics import mode

from opsgraph.document import MASK, Grid, Row
from opsgraph.importers.rules.layout.frames import Frame, header_spellings, is_revised
from opsgraph.importers.rules.layout.headers import ASIDE, FIGURE
from opsgraph.importers.rules.layout.regions import cells_in, is_lone, spelling, texts_of
from opsgraph.importers.rules.marks import Marks, Patterns, marks, most
from opsgraph.importers.rules.names import PLAIN_NAME
from opsgraph.importers.rules.wording import has, is_label, phrase
from opsgraph.normalize.values import PLAIN_IP
from opsgraph.ontology.context import Context
from opsgraph.ontology.vocabulary import term
from opsgraph.text import name_key

BLANK, SECTION, REPEATED_HEADER, _TOTAL = "blank row", "section row", "repeated header", "total row"
_FOOTNOTE = re.compile(r"\s*(?:[※*†‡]|\(?주\s?\d*\)|\d\)\s|\[\d\]\s|(?i:notes?|source)\s*\d*:)")
_COUNT = re.compile(r"\(.*\)|:.*|\s\d[\d,.]*\s*\w{0,8}$")
_SUM = re.compile(r"\W?\d+(?:,\d{3})*(?:\.\d+)? ?[^\W\d]*")
_BULLET = re.compile(r"[■□▶▷►◆◇●○◎▣【]|[<\[].*[>\]]$")
_ADDRESS = re.compile(r"\d+(?:\.\d+){3}|\S+@\S+|\+?[\d -]{6,}[ -]\d{4}")
_AFTER_NAME = re.compile(r" ?[(,].*", re.DOTALL)
_ENDING = re.compile(r"(?<= )[A-Za-z]+$|[가-힣]$")  # of "Leeds DC" or "운영팀"
_PLURAL = re.compile(r"(?:s|[A-Z]{3}S)$")  # but not "NAS"
_FIGURES = re.compile(r"\d|^\W+$")
_BARE, _NEARLY_EMPTY = 0.7, 1 / 3  # of the cells that a record fills
_COMPARED_ROWS = 8
_LONG_TABLE = 2000
_TOTAL_WITHIN = 3  # leading cells
_WORDS_IN_NAME = 4
_TEXTS_IN_HEADING = 3


class _Sorter:
    """Tells records from the other rows of a body."""

    def __init__(self, context: Context, grid: Grid, frame: Frame) -> None:
        self.context, self.words = context, marks(context.ontology)
        self.heads = cells_in(grid, frame.area, frame.header[-1])
        self.headers = header_spellings(grid, frame)
        self.firsts = {cells[0] for cells in self.headers}
        self.banners = {merge.top for merge in grid.merges if merge.right > merge.left}
        rows = range(frame.header.stop, len(grid.rows))
        filled = list(
            islice((r for r in rows if any(cells_in(grid, frame.area, r))), _COMPARED_ROWS)
        )
        first_rows = [cells_in(grid, frame.area, row) for row in filled]
        top, opening = (filled[0], first_rows[0]) if filled else (0, ())
        self.usual_texts = max((len(texts_of(cells)) for cells in first_rows), default=0)
        self.records = [cells for cells in first_rows if len(texts_of(cells)) == self.usual_texts]
        self.opening, self.has_sections = opening, is_lone(opening)
        self.has_sections |= self._heads_despite_strays(top, opening, texts_of(opening))
        self.numbers_sections = self.has_sections and texts_of(opening)[0][0].isdigit()
        self.first = frame.header.stop
        self.is_type = context.vocabulary.type_named
        self.total_words: dict[str, bool] = {}

    def kind(self, row: int, cells: Row) -> str:
        if name_key(cells[0]) in self.firsts and self._repeats_header(spelling(cells)):
            return REPEATED_HEADER
        if not any(cells):
            return BLANK
        texts = texts_of(cells)
        if self._sums_up(texts, sparse=len(texts) < len(cells)):
            return _TOTAL
        if row == self.first and self.words.examples.match(texts[0]):
            return "example row"
        is_numbered_section = self.numbers_sections and texts[0][0].isdigit()
        if len(texts) == 1 and _FOOTNOTE.match(texts[0]) and not is_numbered_section:
            return "footnote"
        if is_lone(cells) and self._is_heading(row, cells, texts[0]):
            return SECTION
        return SECTION if self._heads_despite_strays(row, cells, texts) else ""

    def _heads_despite_strays(self, row: int, cells: Row, texts: list[str]) -> bool:
        """If a heading with a remark passed for a record, its rows would join the section above."""
        if not 1 < len(texts) <= min(_TEXTS_IN_HEADING, self.usual_texts - 1):
            return False
        at = cells.index(text := texts[0])
        values = self._values_beside(text, cells)
        if any(map(_ADDRESS.fullmatch, values)) or (len(values) > 1 and not _are_sums(values)):
            return False
        firsts = [record[at] for record in self.records]
        is_named = values and PLAIN_NAME.fullmatch(text)
        if _BULLET.match(text) and len(text) > 1 and text != MASK:
            is_marked_name = not _are_sums(values) and PLAIN_NAME.fullmatch(text[1:].strip())
            return not (is_marked_name or any(map(_BULLET.match, firsts)))
        if is_named or not (self.has_sections or cells == self.opening):
            return False
        if any(usual.match(cells[column]) for column, usual in self._telling_columns):
            return False
        if cells[at + 1] == text:
            return row in self.banners and all(own[at] != own[at + 1] for own in self.records)
        return self._is_unlike_names(text, firsts, values, len(texts) == 2 and not cells[at + 1])

    def _is_unlike_names(
        self, text: str, firsts: list[str], values: list[str], is_bare: bool
    ) -> bool:
        """Whether a text with no bullet is more like a heading than like the records' `firsts`."""
        are_ids = all(own.isdecimal() or PLAIN_NAME.fullmatch(own) for own in firsts)
        if self._ends_like_opening(text) and (are_ids or (is_bare and _are_sums(values))):
            return not any(map(self._ends_like_opening, firsts))
        name = _AFTER_NAME.sub("", text)
        is_phrase = " " in name or not name.isascii()
        if not (are_ids and is_phrase):
            return False
        is_alone = is_bare and not values
        return self._is_place(name) or (is_alone and not self._is_one_of(name, firsts))

    @cached_property
    def _telling_columns(self) -> list[tuple[int, Patterns]]:
        """Those with values that only a record has, such as an OS, and how these look."""
        return [
            (at, typical[key])
            for type_, typical in self.words.typical.items()
            for key, prop in self.context.ontology.types[type_].properties.items()
            for at, column in enumerate(zip(*self.records, strict=True))
            if not prop.common and typical[key].match_most(column)
        ]

    def _is_one_of(self, text: str, names: list[str]) -> bool:
        """A "Print Server" is one more host. "Print servers" are a group; "Web Server" may be."""
        types = [type_ for word in phrase(self.context, text)[-1:] for type_ in word.types]
        if _PLURAL.search(text):
            return False
        own = next((type_ for type_ in types if self.words.likely[type_].match_most(names)), "")
        if not own:  # nothing says that "Build Agent" is a group
            return not (types or is_label(self.context, text))
        is_kind = any(typical.match(text) for typical in self.words.typical[own].values())
        return not is_kind or self._is_place(texts_of(self.opening)[0])

    def _is_place(self, text: str) -> bool:
        types = (type_ for word in phrase(self.context, text)[-1:] for type_ in word.types)
        return any(self.context.ontology.types[type_].naming == "whole" for type_ in types)

    def _values_beside(self, label: str, cells: Row) -> list[str]:
        """The texts of a row that could be their columns' own, and so are no remarks."""
        return [
            cell
            for cell, head, *column in zip(cells, self.heads, *self.records, strict=True)
            if cell not in ("", label) and any(column)
            if cell in column or _ADDRESS.fullmatch(cell) or self._may_stand(cell, head, column)
        ]

    def _may_stand(self, cell: str, head: str, column: list[str]) -> bool:
        if has(phrase(self.context, head), "states"):
            return self.words.states.match(cell)
        if all(FIGURE.match(own) for own in column if own):
            return bool(FIGURE.match(cell))
        return not (ASIDE.search(cell) or _SUM.fullmatch(cell))

    def _ends_like_opening(self, text: str) -> bool:
        ending = _ENDING.findall(text) if self.has_sections else []
        return bool(ending) and ending == _ENDING.findall(texts_of(self.opening)[0])

    def _repeats_header(self, spelt: Row) -> bool:
        return spelt in self.headers or any(is_revised(spelt, header) for header in self.headers)

    def _sums_up(self, texts: list[str], sparse: bool) -> bool:
        for place, text in enumerate(texts[: _TOTAL_WITHIN if sparse else 1]):
            rest = texts[place + 1 :]
            if self._is_total(text) or (self._ends_in_total(text) and self._is_bare(texts, place)):
                # Words or an address after it would make it a record's own value.
                figures = most((_FIGURES.search(other) for other in rest), 0.5)
                return not rest or (figures and not any(map(PLAIN_IP.fullmatch, rest)))
        return False

    def _is_total(self, text: str) -> bool:
        """As are "Total", "합 계", "Total (12)" and "Total servers", but not "Total Security"."""
        if text not in self.total_words:
            first, _, noun = text.partition(" ")
            counts = term(first) in self.words.totals and noun and self.is_type(noun)
            self.total_words[text] = bool(counts) or term(_COUNT.sub("", text)) in self.words.totals
        return self.total_words[text]

    def _ends_in_total(self, text: str) -> bool:
        """As "Seoul subtotal" does, and "Web front end" too."""
        last = term(_COUNT.sub("", text).rpartition(" ")[2]) if " " in text else ""
        return len(last) > 1 and last in self.words.totals

    def _is_bare(self, texts: list[str], place: int) -> bool:
        """Whether a row has little but figures beside its label, and so is no record."""
        rest = texts[place + 1 :]
        if len(rest) > 1 and len(texts) <= _NEARLY_EMPTY * self.usual_texts:
            texts, rest = texts[:-1], rest[:-1]  # it may end in a remark
        if len(texts) <= _BARE * self.usual_texts and not any(map(PLAIN_NAME.fullmatch, texts)):
            return (bool(rest) or not place) and all(map(_FIGURES.search, rest))
        return not place and _are_sums(rest)

    def _is_heading(self, row: int, cells: Row, text: str) -> bool:
        """A plain name alone in its row is a record, unless the body opens with such a row."""
        if (
            row in self.banners
            or not text[0].isalnum()
            or len(text.split()) > _WORDS_IN_NAME
            or ": " in text
        ):
            return True
        return self.has_sections and bool(cells[0]) and not PLAIN_NAME.fullmatch(text)


def _are_sums(texts: list[str]) -> bool:
    return all(map(_SUM.fullmatch, texts))


def _is_closing_sum(lines: Sequence[Row]) -> bool:
    """A last row of a phrase and figures, under one-word names and with all their texts blank."""
    *above, last = lines
    label, *figures = texts_of(last)
    at = last.index(label)
    if len(above) < 2 or " " not in label or any(" " in cells[at] for cells in above):
        return False
    blank = [c for c, cell in enumerate(last) if cell in ("", label) and c != at]
    missing = sum(all(cells[c] and not _SUM.fullmatch(cells[c]) for cells in above) for c in blank)
    return missing > 1 and bool(figures) and _are_sums(figures)


def _counts_ticks(lines: Sequence[Row]) -> bool:
    """A last row of counts under columns of ticks, whatever it is called."""
    columns = [column for column in zip(*lines, strict=True) if column[-1].isdecimal()]
    signs = [{*column[:-1]} - {""} for column in columns]
    ticked = [own for own in signs if own and all(len(s) < 3 and not s.isdecimal() for s in own)]
    return len(ticked) > 1 and {*"".join(s for own in ticked for s in own)} != {"-"}


def _suspects(words: Marks, lines: Sequence[Row], firsts: set[str]) -> Iterable[int]:
    """The rows worth a closer look. In a long table few are, and the rest cost next to nothing."""
    if len(lines) < _LONG_TABLE:
        return range(len(lines))
    varieties = list(map(len, map(set, lines)))
    few = max(2, mode(varieties[:_LONG_TABLE]) * 2 // 3)
    openers = {"", *firsts, *words.totals}
    return [
        index
        for index, first in enumerate(map(itemgetter(0), lines))
        if not index or varieties[index] <= few or "".join(first.lower().split()) in openers
    ]


def other_rows(context: Context, grid: Grid, frame: Frame, lines: Sequence[Row]) -> dict[int, str]:
    """What each grid row of the body is, if it is no record. `lines` are the body's cells."""
    sorter, first = _Sorter(context, grid, frame), frame.header.stop
    suspects = _suspects(sorter.words, lines, sorter.firsts)
    kinds = {first + at: kind for at in suspects if (kind := sorter.kind(first + at, lines[at]))}
    upward = (at for at in reversed(range(len(lines))) if first + at not in kinds)
    places = sorted(islice(upward, _COMPARED_ROWS))
    last = [lines[at] for at in places]
    if last and (_is_closing_sum(last) or _counts_ticks(last)):
        kinds[first + places[-1]] = _TOTAL
    return kinds

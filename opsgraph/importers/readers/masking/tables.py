"""Secrets that a label in another cell gives away: columns, form fields and transposed rows.

No vocabulary but the secret's own name is at hand, so a header is told from a form's label by
the layout and by how the cells around it look. Where both readings fit, both are masked.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, islice

from opsgraph.document import Row
from opsgraph.importers.readers.cells import Position
from opsgraph.importers.readers.masking.phrases import is_placeholder, looks_secret

_SAMPLE = 8


def secret_cells(rows: list[Row], labels: set[str]) -> set[Position]:
    found: set[Position] = set()
    read_to: dict[int, int] = {}  # by column, the last row that a header above has covered
    for row, cells in enumerate(rows):
        if labels.isdisjoint(cells):
            continue
        for column in (index for index, cell in enumerate(cells) if cell in labels):
            if read_to.get(column, -1) >= row:
                continue  # a repeated header, or `password` as a password
            if _is_listed_choice(rows, row, column):
                continue
            label = _Label(rows, row, column)
            under = list(label.column_values())
            read_to[column] = max((at for at, _ in under), default=-1)
            found.update(under, label.row_values(), label.stacked_value())
    return {(r, c) for r, c in found if not is_placeholder(rows[r][c]) and not _repeats(rows, r, c)}


def _is_listed_choice(rows: list[Row], row: int, column: int) -> bool:
    """Row after row says `Password` under `Login method`, beside nothing like a password."""
    cells = rows[row]
    if not any(cells[:column]) or cells[0] == cells[column]:
        return False
    near = [other[column] for other in rows[max(row - 2, 0) : row + 3]]
    beside = next((text for text in cells[column:] if text not in ("", cells[column])), "")
    is_word = beside.isascii() and beside.isalpha() and beside.islower()
    return near.count(cells[column]) >= 3 and not is_word and not looks_secret(beside)


def _repeats(rows: list[Row], row: int, column: int) -> bool:
    """A title or section row that is merged across the table."""
    cells = rows[row]
    return len(cells) > 2 and column > 0 and cells[0] == cells[column] and len(_texts(cells)) == 1


def _texts(cells: Row) -> list[str]:
    """The filled cells, with merged ones counted once."""
    return [text for text, _ in groupby(cells) if text]


def _is_value(text: str) -> bool:
    """Digits and signs are usual in values, and rare in labels (`IPv4`, `Port #`)."""
    return bool(re.search(r"\d\d|\d[.a-z]|^\d|[!@$%^*=]", text))


def _casing(text: str) -> str:
    return "lower" if text[:1].islower() else "other"


@lru_cache(maxsize=1024)
def _shape(text: str) -> str:
    return re.sub(r"[^\W\d]+|\d+", lambda run: _run_kind(run[0]), text)


def _run_kind(run: str) -> str:
    return "9" if run.isdigit() else "가" if not run.isascii() else "a" if run.islower() else "A"


def _may_be_secret(text: str) -> bool:
    words = text.replace("/", " ").split()
    return len(words) <= 2 or any(len(word) > 5 and looks_secret(word) for word in words)


class _Label:
    def __init__(self, rows: list[Row], row: int, column: int) -> None:
        self.rows, self.row, self.column = rows, row, column
        cells = rows[row]
        self.text = cells[column]
        self.is_first = set(cells[:column]) <= {"", self.text}
        self.right = [c for c in range(column + 1, len(cells)) if cells[c] not in ("", self.text)]
        self.others = [text for text in _texts(cells) if text != self.text]
        self.under = [rows[r][column] for r in islice(self._rows_under(4 * _SAMPLE), _SAMPLE)]
        self.is_header = self._is_header()

    def _rows_under(self, reach: int = sys.maxsize) -> Iterator[int]:
        """Down to where, after a gap, another table's header stands."""
        after_gap = False
        for row in range(self.row + 1, len(self.rows))[:reach]:
            cells = self.rows[row]
            text = cells[self.column]
            if self._is_gap(cells):
                after_gap = True
                continue
            is_plain = after_gap and not any(map(_is_value, cells)) and not looks_secret(text)
            if is_plain and _casing(text) == _casing(self.text) and text != self.text:
                return
            after_gap = False
            if text and text != self.text:
                yield row

    def _is_gap(self, cells: Row) -> bool:
        """A blank row, or one with only a title, which stands at the left or is merged."""
        texts, text = set(cells) - {""}, cells[self.column]
        if len(texts) != 1 or not self.others:
            return not texts
        is_title = self.is_first or not text or cells[self.column - 1] == text
        return is_title and not looks_secret(text)

    def _is_at_top(self) -> bool:
        row = self.row - 1
        while row >= max(self.row - 3, 0) and self.rows[row][self.column] == self.text:
            row -= 1  # the label is merged upwards
        if row < 0:
            return True
        above, column = self.rows[row], self.column
        is_group = above[column] in (*above[column - 1 : column], *above[column + 1 : column + 2])
        return not above[column] or is_group or 2 * len(_texts(above)) <= len(self.others) + 1

    def _is_header(self) -> bool:
        if self.text.endswith((":", "：")) and self.right:
            return False
        values = [text for text in self.under if not is_placeholder(text)]
        secrets = sum(any(map(looks_secret, text.replace("/", " ").split())) for text in values)
        is_top, is_plain = self._is_at_top(), not any(map(_is_value, self.others))
        if not self.others and self.is_first:  # over a wider table, it is a title
            return all(len(_texts(cells)) <= 1 for cells in self.rows[self.row : self.row + 3])
        if secrets and 2 * secrets >= len(values):
            return is_top or is_plain
        next_text = self.rows[self.row][self.right[0]] if self.right else self.text
        is_alike = (
            is_plain and not looks_secret(next_text) and _casing(next_text) == _casing(self.text)
        )
        unlike_under = bool(values) and all(_casing(v) != _casing(self.text) for v in values)
        return is_alike and (is_top or (unlike_under and len(self.others) > 1))

    def column_values(self) -> Iterator[Position]:
        # A header at the top may stand over many blanks; others were judged by what is near.
        if self.is_header and (self.under or self._is_at_top()):
            yield from ((row, self.column) for row in self._rows_under())

    def stacked_value(self) -> Iterator[Position]:
        """A form may put the value under its label."""
        if not self.right and self.under and looks_secret(self.under[0]):
            row = next(self._rows_under())
            if row == self.row + 1:
                yield row, self.column

    def row_values(self) -> Iterator[Position]:
        if not self.right or self._is_surely_header() or self._is_datum():
            return
        cells = self.rows[self.row]
        nearest = cells[self.right[0]]
        transposed = self.is_first and not self._alternates()
        for column in self.right:
            text = cells[column]
            if text == nearest or (transposed and " " not in text and text.isascii()):
                if _may_be_secret(text):
                    yield self.row, column
            elif column == self.right[1] and looks_secret(text) and not _is_value(nearest):
                yield self.row, column  # `ID/PW | admin | …`, or a type between name and value

    def _is_surely_header(self) -> bool:
        """A first column of plain words could as well be a form's labels."""
        return self.is_header and (not self.is_first or any(map(looks_secret, self.under)))

    def _alternates(self) -> bool:
        """In `Password | … | Owner | …` the third cell is a label again, as are those around it."""
        if len(self.right) < 3:
            return False
        column = self.right[1]
        texts = [self.rows[self.row][column], *self._neighbours(column)]
        return (
            not any(map(_is_value, texts))
            and not looks_secret(texts[0])
            and (_casing(texts[0]) == _casing(self.text))
        )

    def _neighbours(self, column: int) -> list[str]:
        near = self.rows[max(self.row - _SAMPLE, 0) : self.row + _SAMPLE]
        texts = (cells[column] for cells in near if cells[self.column] not in ("", self.text))
        return list(filter(None, texts))

    def _is_datum(self) -> bool:
        """`Password` under `Login method` is a value: the cell beside it is like those around."""
        column = self.right[0]
        text = self.rows[self.row][column]
        if re.fullmatch(r"[\d.]{7,15}", text) and text.count(".") == 3:
            return True
        neighbours = self._neighbours(column)
        is_far_in = len(_texts(self.rows[self.row][: self.column])) > 2
        if is_far_in and len(self._neighbours(self.column)) >= _SAMPLE and not looks_secret(text):
            return True  # deep in a long and wide table, where no form has a label
        shapes = Counter(map(_shape, neighbours))
        alike, others = shapes[_shape(text)], shapes.total() - shapes[_shape(text)]
        if _shape(text) == "a" or (self.is_first and looks_secret(text)):
            return False
        return others <= 1 and alike >= (3 if self.is_first else 1) and shapes.total() >= 2

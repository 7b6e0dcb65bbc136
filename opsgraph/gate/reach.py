"""Which cells of a table speak of the same record."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from opsgraph.claims import Extraction
from opsgraph.document import Grid, Row

_HEADER_REACH = 200


class Reach:
    def __init__(self, grid: Grid, extraction: Extraction, dittos: tuple[str, ...]) -> None:
        self.rows, self.extraction, self.repeats = grid.rows, extraction, {"", *dittos}
        self._spans: dict[tuple[int, int], range] = {}
        self._last: dict[tuple[int, int], int] = {}

    def heads(self, column: int) -> Iterator[str]:
        """The cells that can name what a column is about."""
        return (self.rows[row][column] for row in self._head_rows)

    def record(self, row: int) -> Row:
        """A row with its blanks and ditto marks filled from above, and its section's title."""
        return self._records[row]

    def records_under(self, row: int, column: int) -> Iterator[Row]:
        """The later rows that a cell is carried down to, starting from the last one asked for."""
        if (row, column) not in self._spans:
            text, end = self.rows[row][column], row + 1
            while end < len(self.rows) and self._carries(end, column, text):
                end += 1
            self._spans[row, column] = range(row + 1, end)
        span = self._spans[row, column]
        start = self._last.get((row, column), span.start)
        for later in chain(range(start, span.stop), range(span.start, start)):
            self._last[row, column] = later
            yield self._records[later]

    def _carries(self, row: int, column: int, text: str) -> bool:
        record = self._records[row]
        repeated = self.rows[row][column].lower() in self.repeats and record[column] == text
        return repeated or record[-1] == text

    @cached_property
    def _head_rows(self) -> range:
        if self.extraction.layout == "transposed":
            return range(len(self.rows))
        first = min((link.evidence.row or 0 for link in self.extraction.relationships), default=0)
        return range(min(first, len(self.rows)))[::-1][:_HEADER_REACH]

    @cached_property
    def _records(self) -> list[Row]:
        named = {item.evidence.row for item in chain(*self.extraction.entities.values())}
        cited = (link.evidence for link in self.extraction.relationships)
        places = {at.row: at.column for at in cited if named and at.row not in named}
        records, filled, section = [], self.rows[0], ""
        for number, row in enumerate(self.rows):
            pairs = zip(filled, row, strict=True)
            filled = tuple(
                [above if cell.lower() in self.repeats else cell for above, cell in pairs]
            )
            if (column := places.get(number)) is not None:  # a heading, perhaps with a remark
                section = row[column]
            elif number not in named and len(texts := set(row) - {""}) == 1:
                section = texts.pop()
            records.append((*filled, section))
        return records

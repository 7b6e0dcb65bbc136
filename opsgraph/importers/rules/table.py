"""A table as the rules see it, whichever way it lay: columns of cells that know their place."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from opsgraph.claims import Evidence
from opsgraph.document import MASK, Grid
from opsgraph.normalize.values import unit_in
from opsgraph.ontology.checks import Checks
from opsgraph.ontology.model import Property
from opsgraph.ontology.questions import MAX_EXAMPLES, Example
from opsgraph.ontology.vocabulary import Vocabulary
from opsgraph.text import clean, name_key

SAMPLE_ROWS = 200
COMPARED_ROWS = 2000  # enough to see whether names repeat
# Shares of different cells: in a column that tells the rows apart, and in one that nearly does.
UNIQUE, MOSTLY_UNIQUE = 0.9, 0.8
_UNITS = re.compile(r"[:：]([^:：()\[\]]+)[)\]]?$")
_LETTER = re.compile("[A-Za-z]$")


class Area(NamedTuple):
    """Inclusive positions in a grid."""

    top: int
    left: int
    bottom: int
    right: int

    def name(self, grid: Grid) -> str:
        return f"{grid.cell_name(self.top, self.left)}:{grid.cell_name(self.bottom, self.right)}"


@dataclass(eq=False)
class Series:
    """One column, or one field of a form."""

    header: tuple[str, ...]  # its rows, top down
    cells: Sequence[str]
    position: int | None = None  # the grid column, if the cells stand in one
    cited: dict[int, Evidence] = field(default_factory=dict)  # cells that stand elsewhere
    struck: frozenset[int] = frozenset()

    @cached_property
    def title(self) -> str:
        return clean(" ".join(self.header))

    @cached_property
    def filled(self) -> list[str]:
        """Some of its non-blank cells, from all over the column."""
        cells = list(filter(None, self.cells))
        if MASK in cells:
            cells = [cell for cell in cells if cell != MASK]
        return cells[:: len(cells) // SAMPLE_ROWS + 1]

    def stated(self, vocabulary: Vocabulary) -> list[str]:
        """Those of `filled` that are no placeholders."""
        idle = set(filter(vocabulary.is_placeholder, set(self.filled)))
        return [cell for cell in self.filled if cell not in idle]

    @cached_property
    def uniqueness(self) -> float:
        """The share of its non-blank cells that are different from each other."""
        cells = [cell for cell in self.cells[:COMPARED_ROWS] if cell]
        return len(set(cells)) / len(cells) if cells else 0.0

    @cached_property
    def is_counter(self) -> bool:
        first = [cell.rstrip(".") for cell in self.cells[:SAMPLE_ROWS] if cell]
        if not first or not all(cell.isdecimal() and len(cell) < 8 for cell in first):
            return False
        numbers = list(map(int, first))
        steps = [b - a == 1 for a, b in pairwise(numbers)]
        return sum(steps) >= 0.7 * len(steps) if steps else numbers[0] == 1

    def unit(self, prop: Property, checks: Checks) -> str:
        """The unit that its header gives, the lowest row first."""
        return next(filter(None, (unit_in(row, prop, checks) for row in self.header[::-1])), "")

    def blanking(self, rows: Iterable[int]) -> "Series":
        cells = list(self.cells)
        for row in rows:
            cells[row] = ""
        return replace(self, cells=cells)

    def keeping(self, rows: Sequence[int]) -> "Series":
        moved = {old: new for new, old in enumerate(rows)} if self.cited or self.struck else {}
        return replace(
            self,
            cells=[self.cells[row] for row in rows],
            cited={moved[row]: at for row, at in self.cited.items() if row in moved},
            struck=frozenset(moved[row] for row in self.struck if row in moved),
        )


@dataclass(eq=False)
class Table:
    block: int
    area: Area  # with the header
    rows: Sequence[int]  # the grid row of each record
    columns: list[Series]
    titles: tuple[str, ...] = ()  # nearest first: its caption, then the sheet's name
    sections: Series | None = None  # the section row that each record stands under
    nearby: Sequence[str] = ()  # other values on a form, whose dates may settle its own
    notes: list[str] = field(default_factory=list)  # what was passed over
    kind: str = ""  # the class of its rows, if they are part of a table of several

    def cite(self, column: Series, row: int) -> Evidence:
        return column.cited.get(row) or Evidence(self.block, self.rows[row], column.position)

    def unit(self, prop: Property, checks: Checks) -> str:
        """The one unit of this property in a note above the table: "(Units: cores, MB)"."""
        notes = filter(None, map(_UNITS.search, self.titles)) if prop.unit else ()
        words = (word.strip() for note in notes for word in re.split("[,/·]", note[1]))
        units = {unit_in(f"({word})", prop, checks) for word in words if not _LETTER.match(word)}
        return "".join(units) if len(units - {""}) == 1 else ""

    def keeping(self, rows: Sequence[int]) -> "Table":
        return replace(
            self,
            rows=[self.rows[row] for row in rows],
            columns=[column.keeping(rows) for column in self.columns],
            sections=self.sections and self.sections.keeping(rows),
        )

    def with_columns(self, columns: list[Series]) -> "Table":
        return replace(self, columns=columns, notes=[])

    def examples(self, column: Series, rows: Sequence[int]) -> tuple[Example, ...]:
        """The first of these rows in full, each cited at its cell in `column`."""
        return tuple(
            Example(
                " | ".join(clean(c.cells[row]) for c in self.columns if c.cells[row]),
                self.cite(column, row),
            )
            for row in rows[:MAX_EXAMPLES]
        )

    @property
    def signature(self) -> list[str]:
        """What like tables share, in any file and column order."""
        return sorted({name_key(self.kind), *(name_key(c.title) for c in self.columns)} - {""})


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"

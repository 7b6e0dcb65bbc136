"""A Document while it is being read."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from opsgraph.document import Block, Document, Grid, Notice, Paragraph, Part, Role
from opsgraph.errors import UnreadableFileError
from opsgraph.importers.readers.cells import Cells, build_grid, cell_name
from opsgraph.importers.readers.limits import MAX_CELLS, check_limit
from opsgraph.importers.readers.runs import Text

WITHDRAWN = ", struck text"
_HEADINGS = ("title", "heading")


@contextmanager
def panics_as_errors() -> Iterator[None]:
    """A panic in a Rust library is no Exception, and its class cannot be imported."""
    try:
        yield
    except BaseException as error:
        if type(error).__name__ != "PanicException":
            raise
        raise ValueError("the library gave up") from error


@dataclass
class Draft:
    """Blocks are added to the part that was started last."""

    format: Literal["excel", "word", "powerpoint"]
    parts: list[Part] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    cell_count: int = 0
    damaged: bool = False

    @property
    def part(self) -> int:
        return len(self.parts) - 1

    def start_sheet(self, name: str, hidden: bool) -> None:
        self.parts.append(Part("sheet", name, (name,), hidden))

    def check_room(self, cells: int) -> None:
        check_limit(self.cell_count + cells, MAX_CELLS, "cells")

    def add_text(self, place: str, text: Text, role: Role = "body") -> None:
        if text.live:
            self.blocks.append(Paragraph(self.part, place, text.live, role))
            self.add_withdrawn(place, text.struck, role)
        elif text.struck:
            self.blocks.append(Paragraph(self.part, place, text.struck, role, struck=True))

    def add_withdrawn(self, place: str, text: str, role: Role = "body") -> None:
        """The struck runs of the otherwise live text at `place`."""
        self.add_text(place + WITHDRAWN, Text("", text), "body" if role in _HEADINGS else role)

    def add_cells(self, place: str, cells: Cells) -> None:
        grid = build_grid(self.part, place, cells, self.check_room)
        if grid is None:
            return
        self.cell_count += len(grid.rows) * len(grid.column_numbers)
        self.blocks.append(grid)
        if grid.faulty:
            self.notices.append(Notice("faulty_cells", self._where(place), _faults(grid)))
        for (row, column), text in cells.withdrawn.items():
            self.add_withdrawn(join_places(place, cell_name(row, column)), text)

    def report_unread(self, place: str, message: str) -> None:
        self.notices.append(Notice("unread", self._where(place), message))

    @contextmanager
    def isolated(self, place: str) -> Iterator[None]:
        """Whatever is wrong with this piece costs only the piece, and is reported."""
        try:
            with panics_as_errors():
                yield
        except (UnreadableFileError, MemoryError):
            raise
        except Exception:
            # The error's own words stay out of the notice: they may quote unmasked text.
            self.damaged = True
            self.report_unread(place, "This is damaged or of an unknown kind, and was not read.")

    def finish(self) -> Document:
        if self.damaged and not self.blocks:
            raise ValueError("no piece of the file could be read")
        return Document(self.format, tuple(self.parts), tuple(self.blocks), tuple(self.notices))

    def _where(self, place: str) -> str:
        return join_places(self.parts[-1].place if self.parts else "", place)


def join_places(*places: str) -> str:
    return ", ".join(filter(None, places))


def _faults(grid: Grid) -> str:
    first = sorted(grid.faulty)[:3]
    examples = ", ".join(f"{grid.cell_name(r, c)} {grid.rows[r][c]}" for r, c in first)
    return (
        f"Cells with an error or a formula with no stored value: {len(grid.faulty):,} "
        f"({examples}). Recalculate the workbook in Excel and save it."
    )

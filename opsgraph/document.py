"""What every reader gives: a file's visible content as blocks that know where they are.

All text is as a person sees it, with secrets already masked. Evidence points at a block by
its position in `Document.blocks`.
"""

from typing import Literal

from msgspec import Struct

MASK = "[masked]"

Row = tuple[str, ...]
Role = Literal["title", "heading", "body", "notes", "comment", "footnote", "margin", "figure"]


class Part(Struct, frozen=True):
    """A sheet, a slide, or the section under a Word heading."""

    kind: Literal["sheet", "slide", "section"]
    place: str  # "Servers", "slide 3", "Recovery > Steps"
    headings: tuple[str, ...] = ()  # the sheet's name, the slide's title, the heading path
    hidden: bool = False


class Paragraph(Struct, frozen=True, tag=True, omit_defaults=True):
    part: int
    place: str  # within the part: "paragraph 4", "notes", "comment on B7"
    text: str
    role: Role = "body"  # margin: page header or footer; figure: chart or SmartArt text
    struck: bool = False


class Merge(Struct, frozen=True, array_like=True):
    """A merged area, as inclusive positions in `Grid.rows`."""

    top: int
    left: int
    bottom: int
    right: int


class Grid(Struct, frozen=True, tag=True, omit_defaults=True):
    """A sheet's cells, or one Word or PowerPoint table.

    Rows are equally long and a blank cell is "". Every cell of a merged area repeats the
    area's text. Long runs of blank rows or columns are shortened to two, so `row_numbers` and
    `column_numbers` give each position's real number, counted from 1. Dates are ISO text.
    """

    part: int
    place: str  # "table 2"; empty for a sheet's own cells
    rows: list[Row]
    row_numbers: list[int]
    column_numbers: list[int]
    merges: tuple[Merge, ...] = ()
    struck: frozenset[tuple[int, int]] = frozenset()  # (row, column) of struck-through cells
    # Error cells and formulas with no stored value. Their text is "#REF!", "#UNCALCULATED"...
    faulty: frozenset[tuple[int, int]] = frozenset()

    def cell_name(self, row: int, column: int) -> str:
        return f"{column_letters(self.column_numbers[column])}{self.row_numbers[row]}"


def column_letters(number: int) -> str:
    higher, last = divmod(number - 1, 26)
    return (column_letters(higher) if higher > 0 else "") + chr(ord("A") + last)


class Box(Struct, frozen=True, omit_defaults=True):
    place: str  # "shape 7"
    text: str
    frame: int | None = None  # the smallest box that encloses this one, in `Diagram.boxes`


class Arrow(Struct, frozen=True, omit_defaults=True):
    place: str
    start: int  # positions in `Diagram.boxes`; the head is at `end`
    end: int
    label: str = ""
    directed: bool = True  # False for a line with no head, or with two


class Diagram(Struct, frozen=True, tag=True):
    """The boxes that a slide connects or frames. Their text is in no other block."""

    part: int
    place: str
    boxes: tuple[Box, ...]
    arrows: tuple[Arrow, ...]


Block = Paragraph | Grid | Diagram


class Notice(Struct, frozen=True):
    """Something that the reader masked or could not read."""

    kind: Literal["masked", "faulty_cells", "unread"]
    where: str
    message: str


class Document(Struct, frozen=True):
    format: Literal["excel", "word", "powerpoint"]
    parts: tuple[Part, ...]
    blocks: tuple[Block, ...]  # in reading order
    notices: tuple[Notice, ...] = ()

    def where(self, block: int, row: int | None = None, column: int | None = None) -> str:
        """A place in words. In a diagram, `row` counts arrows and `column` boxes."""
        found = self.blocks[block]
        places = [self.parts[found.part].place, found.place]
        if isinstance(found, Grid) and row is not None:
            whole_row = f"row {found.row_numbers[row]}"
            places.append(whole_row if column is None else found.cell_name(row, column))
        elif isinstance(found, Diagram) and row is not None:
            places.append(found.arrows[row].place)
        elif isinstance(found, Diagram) and column is not None:
            places.append(found.boxes[column].place)
        return ", ".join(filter(None, places))


def arrow_text(diagram: Diagram, arrow: Arrow) -> str:
    start, end = (" ".join(diagram.boxes[box].text.split()) for box in (arrow.start, arrow.end))
    line = f"{start} {'→' if arrow.directed else '—'} {end}"
    return f"{line}: {arrow.label}" if arrow.label else line


def box_text(diagram: Diagram, box: Box) -> str:
    text = " ".join(box.text.split())
    if box.frame is None:
        return text
    return f"{text} (inside {' '.join(diagram.boxes[box.frame].text.split())})"


def row_text(grid: Grid, row: int) -> str:
    """One row as a line. Text merged across columns stands once."""
    repeated = {
        column
        for merge in grid.merges
        if merge.top <= row <= merge.bottom
        for column in range(merge.left + 1, merge.right + 1)
    }
    cells = (cell for column, cell in enumerate(grid.rows[row]) if column not in repeated)
    return " | ".join(" ".join(cell.split()) for cell in cells)

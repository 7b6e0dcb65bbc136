"""Where the cells of a Word table lie. python-docx gives each cell's span and merge marks."""

from typing import cast

from docx.oxml.table import CT_Row, CT_Tc

from opsgraph.importers.readers.package import Element
from opsgraph.importers.readers.word.inline import children, is_deleted
from opsgraph.importers.readers.word.styles import W

Area = list[int]  # top, left, bottom, right, counted from 1


def cell_areas(table: Element) -> list[tuple[Element, Area]]:
    """Each cell that begins an area. The rows of an irregular table need not line up."""
    found = []
    above: dict[int, Area] = {}  # the areas that reach the row before, by their first column
    rows = (row for row in children(table, W + "tr") if not is_deleted(row, "trPr"))
    for row, line in enumerate(rows, 1):
        column, current = 1 + max(cast(CT_Row, line).grid_before, 0), {}
        for cell in children(line, W + "tc"):
            span, continues = _layout(cell)
            area = above.get(column)
            if continues and area and area[3] == column + span - 1:
                area[2] = row
            else:
                area = [row, column, row, column + span - 1]
                found.append((cell, area))
            current[column] = area
            column += span
        above = current
    return found


def _layout(cell: Element) -> tuple[int, bool]:
    """A cell's width in columns, and whether it only continues the cell above."""
    if next(cell.iter(W + "gridSpan", W + "vMerge"), None) is None:
        return 1, False
    typed = cast(CT_Tc, cell)
    is_empty = not any(text.text for text in cell.iter(W + "t"))
    return max(typed.grid_span, 1), typed.vMerge == "continue" and is_empty


def unfilled_cells(table: Element) -> set[Element]:
    """Cells that show only a content control's prompt, such as "Click to enter text"."""
    marks = table.iter(W + "showingPlcHdr")
    controls = (next(mark.iterancestors(W + "sdt"), mark) for mark in marks)
    prompts = {text for control in controls for text in control.iter(W + "t")}
    cells = {cell for text in prompts for cell in text.iterancestors(W + "tc")}
    return {cell for cell in cells if prompts.issuperset(cell.iter(W + "t"))}

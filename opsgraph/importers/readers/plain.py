"""A Document as plain text."""

from collections import defaultdict
from collections.abc import Iterator

from opsgraph.document import Block, Diagram, Document, Grid, Paragraph, arrow_text, box_text

_STRUCK = "[struck] "


def plain_text(document: Document) -> str:
    """Every block in reading order, under the name of its sheet or the number of its slide."""
    blocks: defaultdict[int, list[Block]] = defaultdict(list)
    for block in document.blocks:
        blocks[block.part].append(block)
    sections = []
    for index, part in enumerate(document.parts):
        lines = [line for block in blocks[index] for line in _lines(block)]
        if part.kind != "section":
            lines.insert(0, f"# {part.place}{' (hidden)' if part.hidden else ''}")
        sections.append("\n".join(lines))
    return "\n\n".join(filter(None, sections))


def _lines(block: Block) -> Iterator[str]:
    if isinstance(block, Paragraph):
        yield _STRUCK + block.text if block.struck else block.text
    elif isinstance(block, Diagram):
        yield from (box_text(block, box) for box in block.boxes)
        yield from (arrow_text(block, arrow) for arrow in block.arrows)
    else:
        yield from _grid_lines(block)


def _grid_lines(grid: Grid) -> Iterator[str]:
    changes: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for row, column in grid.struck:
        changes[row][column] = _STRUCK + grid.rows[row][column]
    for merge in grid.merges:
        for row in range(merge.top, merge.bottom + 1):
            first = merge.left + (row == merge.top)
            changes[row].update(dict.fromkeys(range(first, merge.right + 1), ""))
    for index, cells in enumerate(grid.rows):
        changed = changes.get(index, {})
        shown = [changed.get(column, cell) for column, cell in enumerate(cells)]
        while shown and not shown[-1]:
            shown.pop()
        yield " ".join(" | ".join(shown).split())

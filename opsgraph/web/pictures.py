"""A review item's examples as pictures of their tables and paragraphs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from opsgraph.answers.citations import SourceRow
from opsgraph.review.queue import ItemDetail, ShownExample

# These ask about whole rows, whichever cell they cite.
_ABOUT_ROWS = ("retired", "replacement")
_ROWS_BESIDE_OTHERS = 7  # a taller table shows only its cited rows, so that all sides are in view


@dataclass(frozen=True)
class Cell:
    text: str
    span: int = 1
    is_marked: bool = False
    path: str = ""  # set if its value can be corrected


@dataclass(frozen=True)
class Row:
    number: int
    cells: list[Cell]
    kind: Literal["header", "marked", "plain"]


@dataclass(frozen=True)
class Picture:
    document: str
    place: str
    rows: list[Row]
    lines: list[list[Cell]]  # each line in runs
    missing: list[str]  # quotes that are nowhere in the document


def pictures(detail: ItemDetail) -> list[Picture]:
    """Examples from one table or passage share a picture."""
    groups: dict[object, list[ShownExample]] = {}
    for example in detail.examples:
        around = example.surroundings
        table = (_table_place(example), len(around.rows[0].cells)) if around.rows else None
        groups.setdefault((example.source.document, table, around.lines), []).append(example)
    faulty = [example for example in detail.examples if example.problem]
    is_about_all = detail.item.cause == "untyped_table"  # its examples are only the first rows
    marked = [] if is_about_all else faulty or detail.examples
    by_row = detail.item.cause in _ABOUT_ROWS
    drawn = [_picture(group, marked, by_row) for group in groups.values()]
    drawn = [_shortened(picture) for picture in drawn] if len(drawn) > 1 else drawn
    return sorted(drawn, key=lambda picture: not _shows_a_mark(picture))


def _shortened(picture: Picture) -> Picture:
    if len(picture.rows) <= _ROWS_BESIDE_OTHERS or not _shows_a_mark(picture):
        return picture
    cited = [
        row
        for row in picture.rows
        if row.kind != "plain" or any(cell.is_marked or cell.path for cell in row.cells)
    ]
    return replace(picture, rows=cited)


def _shows_a_mark(picture: Picture) -> bool:
    cells = (cell for line in (*picture.lines, *(r.cells for r in picture.rows)) for cell in line)
    is_row_marked = any(row.kind == "marked" for row in picture.rows)
    return bool(picture.missing) or is_row_marked or any(cell.is_marked for cell in cells)


def _table_place(example: ShownExample) -> str:
    return example.source.where.rpartition(", ")[0] or example.source.where


def _picture(group: list[ShownExample], marked: list[ShownExample], by_row: bool) -> Picture:
    first, own = group[0], [example for example in group if example in marked]
    places = {example.source.where for example in own or group}
    quotes = [example.surroundings.quote for example in own]
    return Picture(
        first.source.document,
        places.pop() if len(places) == 1 else _table_place(first),
        list(_rows(group, own, by_row)),
        [runs(line, quotes) for line in first.surroundings.lines],
        list(dict.fromkeys(e.source.excerpt or e.text for e in group if not e.source.where)),
    )


def _cited(example: ShownExample) -> tuple[int | None, int | None]:
    number = next((row.number for row in example.surroundings.rows if row.is_cited), None)
    return number, example.surroundings.column


def _rows(group: list[ShownExample], marked: list[ShownExample], by_row: bool) -> Iterator[Row]:
    rows = {row.number: row for example in group for row in example.surroundings.rows}
    marks = {(number, None if by_row else column) for number, column in map(_cited, marked)}
    paths = {_cited(example): example.path for example in (*group, *marked) if example.path}
    by_column = enumerate(zip(*(row.cells for row in rows.values()), strict=True))
    columns = [column for column, texts in by_column if any(texts)]
    for number, row in sorted(rows.items()):
        cells = [
            Cell(row.cells[c], 1, (number, c) in marks, paths.get((number, c), "")) for c in columns
        ]
        if _is_title(row) and not any(cell.is_marked or cell.path for cell in cells):
            cells = [Cell(max(row.cells), len(columns))]
        kind: Literal["marked", "plain"] = "marked" if (number, None) in marks else "plain"
        yield Row(number, cells, "header" if row.is_header else kind)


def _is_title(row: SourceRow) -> bool:
    """One text, alone in the first cell or merged across the row."""
    return len(row.cells) > 2 and (len(set(row.cells)) == 1 or not any(row.cells[1:]))


def runs(line: str, quotes: Iterable[str]) -> list[Cell]:
    """A line in pieces, with those that are quoted marked. A quote may cover several lines."""
    quoted = [False] * len(line)
    for piece in (piece for quote in quotes for piece in quote.splitlines() if piece.strip()):
        start = line.find(piece)
        if start >= 0:
            quoted[start : start + len(piece)] = [True] * len(piece)
    cuts = [at for at in range(len(line)) if at == 0 or quoted[at] != quoted[at - 1]]
    return [Cell(line[a:b], 1, quoted[a]) for a, b in zip(cuts, [*cuts[1:], None], strict=False)]

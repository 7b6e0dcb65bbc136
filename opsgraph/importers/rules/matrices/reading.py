"""Makes a relationship of each tick of a matrix."""

from collections.abc import Iterator
from itertools import product

from opsgraph.claims import Evidence, Extraction, Link, Mention
from opsgraph.importers.readings import Column
from opsgraph.importers.rules.columns.cells import Cells
from opsgraph.importers.rules.matrices.axes import (
    Reading,
    find_axes,
    namers_of,
    readings_of,
    rows_lead,
)
from opsgraph.importers.rules.matrices.ticks import find_ticks, marked_cells, tick_columns
from opsgraph.importers.rules.names import Namer
from opsgraph.importers.rules.reading import Read
from opsgraph.importers.rules.retired import current_part
from opsgraph.importers.rules.table import MOSTLY_UNIQUE, Series, Table
from opsgraph.importers.rules.wording import phrase
from opsgraph.ontology.context import Context


def _links(
    ends: tuple[Mention, Mention], at: Evidence, readings: list[Reading], rows_first: bool
) -> list[Link]:
    """The other direction, if it could be meant, is a fallback."""
    links: list[Link] = []
    for rows_start in (rows_first, not rows_first):
        if types := tuple(
            found.relationship for found in readings if found.rows_start == rows_start
        ):
            start, end = ends if rows_start else ends[::-1]
            links.append(Link(types, start, end, at, fallback=bool(links)))
    return links


def _name_column(context: Context, table: Table, columns: list[Series]) -> Series | None:
    before = table.columns[: table.columns.index(columns[0])]
    keys = [c for c in before if c.uniqueness > MOSTLY_UNIQUE and Cells(context, c).holds_names]
    typed = [c for c in keys if any(word.named for word in phrase(context, c.title))]
    return next(iter(typed or keys), None)


def _ticked(
    context: Context,
    table: Table,
    names: Series,
    columns: list[Series],
    namers: tuple[Namer, Namer],
) -> Iterator[tuple[tuple[Mention, Mention], Evidence]]:
    ticks = find_ticks(context, table, columns)
    named = [namers[0].mentions(cell, split=False) for cell in names.cells]
    for column in columns:
        others = namers[1].mentions(column.header[-1].replace("\n", " "), split=False)
        for row in (row for row, cell in enumerate(column.cells) if cell in ticks):
            for own, other in product(named[row], others):
                if own.name != other.name:
                    yield (own, other), table.cite(column, row)


def read_matrix(context: Context, table: Table) -> tuple[Read, Table] | None:
    """The ticks' claims, and what is left of the table without their columns."""
    columns = tick_columns(context, table)
    if sum(any(marked_cells(context, column)) for column in columns) < 2:
        return None
    if (names := _name_column(context, table, columns)) is None:
        return None
    rows, tops = find_axes(context, names, columns)
    readings, rows_first = readings_of(context, table, rows, tops), rows_lead(context, rows, tops)
    namers = namers_of(context, table, rows, tops, readings)
    is_list = not namers[1].types and len(columns) * 2 < len(table.columns)
    if is_list or not readings:  # a list may have a few yes-or-no columns
        return None
    read = Read(Extraction("rule", (table.block,), layout="matrix"), [])
    current = current_part(context, table, names, True, read.questions)
    kept = dict(zip(table.columns, current.columns, strict=True))
    for ends, at in _ticked(context, current, kept[names], [kept[c] for c in columns], namers):
        read.extraction.relationships += _links(ends, at, readings, rows_first)
    meaning = " or ".join(dict.fromkeys(found.relationship for found in readings))
    meanings = {names: "name", **dict.fromkeys(columns, meaning)}
    read.columns = [Column(c.title, meanings.get(c, "not used")) for c in table.columns]
    return read, table.with_columns([c for c in table.columns if c not in columns])

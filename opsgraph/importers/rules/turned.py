"""Tables that need rearranging first: those on their side, and those that mix several types."""

from dataclasses import replace

from opsgraph.claims import Evidence
from opsgraph.document import Grid
from opsgraph.importers.rules.headers import count_labels
from opsgraph.importers.rules.layout import Frame
from opsgraph.importers.rules.marks import marks, most
from opsgraph.importers.rules.plan import Plan
from opsgraph.importers.rules.regions import cells_in, texts_of
from opsgraph.importers.rules.senses import GENERIC, Senses
from opsgraph.importers.rules.subject import plan_for
from opsgraph.importers.rules.table import Series, Table
from opsgraph.importers.rules.wording import has, is_label, phrase
from opsgraph.ontology.context import Context
from opsgraph.ontology.vocabulary import term

_MAX_FIELDS = 200  # rows of a table on its side
_LOOKED_AT = 8
_MAX_KINDS = 20


def label_column(context: Context, grid: Grid, frame: Frame) -> int | None:
    """The grid column of the labels, if more of them run down the side than along the top."""
    area = frame.area
    top = cells_in(grid, area, frame.header[-1])
    across = count_labels(context, top)
    if area.bottom - area.top > _MAX_FIELDS or (across > 2 and across * 3 > len(texts_of(top)) * 2):
        return None
    rows = grid.rows[area.top : area.bottom + 1][:_LOOKED_AT]
    sides = range(area.left, min(area.left + 2, area.right))
    down = {side: count_labels(context, tuple(row[side] for row in rows)) for side in sides}
    best = max(down, key=down.__getitem__, default=None)
    return best if best is not None and down[best] >= max(2, across) else None


def transposed(
    context: Context, grid: Grid, frame: Frame, table: Table, labels: int
) -> Table | None:
    """Each column to the right of the labels is a record, if there are several."""
    area, totals = frame.area, marks(context.ontology).totals
    top = grid.rows[frame.header[-1]]
    records = [
        column
        for column in range(labels + 1, area.right + 1)
        if top[column] and top[column] != top[column - 1] and term(top[column]) not in totals
        if not has(phrase(context, top[column]), "states")
    ]
    rows = range(area.top, area.bottom + 1)
    labelled = (
        most(is_label(context, grid.rows[row][column]) for row in rows[:_LOOKED_AT])
        for column in records[1:2]
    )
    if len(records) < 2 or any(labelled):
        return None
    columns = [
        Series(
            tuple(texts_of(grid.rows[row][area.left : labels + 1])),
            ["" if (row, at) in grid.faulty else grid.rows[row][at] for at in records],
            None,
            {place: Evidence(table.block, row, at) for place, at in enumerate(records)},
            frozenset(place for place, at in enumerate(records) if (row, at) in grid.struck),
        )
        for row in rows
        if len(texts_of(cells_in(grid, area, row))) > 1
    ]
    return Table(table.block, area, [area.top] * len(records), columns, table.titles)


def by_kind(context: Context, table: Table) -> list[tuple[Table, Plan | None]]:
    """A CMDB export's rows, parted by its "Class" column. Rows of no known type come last."""
    column = next((c for c in table.columns if has(phrase(context, c.title), "kinds")), None)
    if column is None or len(kinds := set(column.cells)) > _MAX_KINDS:
        return []
    types = {kind: _type_of(context, kind) for kind in kinds}
    named = sorted(set(types.values()) - {""})
    if not named or not most(map(types.get, column.filled), 0.5):
        return []
    senses = [Senses(context, other, set()) for other in table.columns]
    ranks = [max(s.as_name(type_) for type_ in named) for s in senses]
    name = next((s for s, rank in zip(senses, ranks, strict=True) if rank), None)
    if (
        name is None
        or name.as_name(named[0]) > GENERIC + 0.5
        or any(name.as_name(t) > GENERIC + 0.5 for t in context.ontology.types)
    ):
        return []
    parts = {
        type_: table.keeping([row for row, cell in enumerate(column.cells) if types[cell] == type_])
        for type_ in (*named, "")
    }
    # Where "Database" and "Application" are the roles of hosts, every row has a host's properties.
    plans = {type_: plan_for(context, part, type_) for type_, part in parts.items() if type_}
    if any(_is_other_type(context, parts[type_], type_) for type_ in plans):
        return []
    return [
        (replace(part, notes=[]), plans.get(type_)) if not type_ else (part, plans[type_])
        for type_, part in parts.items()
        if part.rows
    ]


def _type_of(context: Context, kind: str) -> str:
    words = phrase(context, kind)
    return min(words[-1].types, default="") if words else ""


def _is_other_type(context: Context, part: Table, type_: str) -> bool:
    def specific(plan: Plan | None) -> int:
        declared = context.ontology.types[plan.type].properties if plan else {}
        return sum(not declared[f.key].common for f in plan.subject.fields) if plan else 0

    own = specific(plan_for(context, part, type_))
    return any(
        specific(plan_for(context, part, other)) > own + 1 for other in context.ontology.types
    )

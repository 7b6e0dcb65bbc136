"""Parts a table that lists several types, by the column that gives each row's class."""

from collections.abc import Sequence
from dataclasses import replace

from opsgraph.importers.rules.columns.senses import WORDED, Senses
from opsgraph.importers.rules.columns.subject import plan_for
from opsgraph.importers.rules.marks import most
from opsgraph.importers.rules.plan import Plan
from opsgraph.importers.rules.table import Table
from opsgraph.importers.rules.wording import has, phrase
from opsgraph.ontology.context import Context

_MAX_KINDS = 20


def by_kind(context: Context, table: Table) -> list[tuple[Table, Plan | None]]:
    """A CMDB export's rows, parted by its "Class" column. Rows of no known type come last."""
    types, column = _kind_column(context, table)
    named = sorted(set(types.values()) - {""})
    columns = [Senses(context, other) for other in table.columns] if named else []
    name = next((s for s in columns if any(map(s.as_name, context.ontology.types))), None)
    if name is None or max(map(name.as_name, context.ontology.types)) > WORDED:
        return []
    parts: list[tuple[Table, Plan | None]] = []
    for type_ in named:
        part = table.keeping([row for row, cell in enumerate(column) if types[cell] == type_])
        part.notes = [] if parts else table.notes
        if _is_other_type(context, part, type_):
            return []
        parts.append((part, plan_for(context, part, type_)))
    for kind in sorted(kind for kind, type_ in types.items() if not type_):
        part = table.keeping([row for row, cell in enumerate(column) if cell == kind])
        parts.append((replace(part, notes=[], kind=kind), None))
    return parts


def _kind_column(context: Context, table: Table) -> tuple[dict[str, str], Sequence[str]]:
    """The cells of the column that names most rows' types, and the type for each."""
    for column in table.columns:
        if has(phrase(context, column.title), "kinds") and len(set(column.cells)) <= _MAX_KINDS:
            types = {kind: _type_of(context, kind) for kind in set(column.cells)}
            if most(map(types.get, column.filled), 0.5):
                return types, column.cells
    return {}, ()


def _type_of(context: Context, kind: str) -> str:
    words = phrase(context, kind)
    return min(words[-1].types, default="") if words else ""


def _is_other_type(context: Context, part: Table, type_: str) -> bool:
    """Where "Database" is only a host's role, its rows still have a host's properties."""
    plans = {other: plan_for(context, part, other) for other in context.ontology.types}
    signs = {other: plan.count_specific(context) for other, plan in plans.items() if plan}
    return max(signs.values(), default=0) > signs.get(type_, 0) + 1

"""The questions that a table can raise about its type, its columns and its dates."""

import re

from opsgraph.importers.rules.columns.subject import column_item
from opsgraph.importers.rules.marks import most, most_of
from opsgraph.importers.rules.names import Namer
from opsgraph.importers.rules.plan import Field, Plan
from opsgraph.importers.rules.table import SAMPLE_ROWS, Series, Table
from opsgraph.normalize.dates import read_date
from opsgraph.normalize.values import date_order, read_value
from opsgraph.ontology.context import Context
from opsgraph.ontology.model import Property, PropertyKind
from opsgraph.ontology.questions import MAX_EXAMPLES, ColumnSample, Example, Question, item_id
from opsgraph.text import clean, name_key

_KINDS: tuple[PropertyKind, ...] = ("ip", "email", "date", "integer", "number", "phone")
_SAMPLES = 8  # shown with a question
_STUDIED = 20  # cells
_LONGEST_HEADER = 50
_NUMBER = re.compile(r"-?[\d,]*\.?\d+%?")


def table_item(table: Table) -> str:
    return item_id("untyped_table", *table.signature)


def _is_of_kind(context: Context, cell: str, kind: PropertyKind) -> bool:
    """A figure with a letter or a leading zero is a code, and no number."""
    is_code = any(map(str.isalpha, cell)) or (cell[:2].isdigit() and cell[0] == "0")
    if is_code and kind in ("integer", "number"):
        return False
    return read_value(cell, Property(kind=kind), context.ontology.checks, "dmy") is not None


def _kind_of(context: Context, cells: list[str]) -> str:
    fitting = (kind for kind in _KINDS if all(_is_of_kind(context, cell, kind) for cell in cells))
    return next(fitting, "text") if cells else "text"


def _sample(context: Context, column: Series) -> ColumnSample:
    cells = column.stated(context.vocabulary)
    kind, namer = _kind_of(context, cells), Namer(context, ())
    texts = [clean(cell) for cell in cells]
    if kind == "text" and most_of(namer.names, cells[:_STUDIED]):
        texts = [name for cell in cells[: _STUDIED * 2] for name in namer.names(cell)]
    unique = column.uniqueness == 1 and all(column.cells) and not column.is_counter
    return ColumnSample(column.title, kind, unique, tuple(dict.fromkeys(texts))[:_SAMPLES])


def is_scrap(table: Table) -> bool:
    """Notes and cover sheets are laid out in cells too, but have no header over named rows."""
    headed = [column for column in table.columns if column.title and column.filled]
    worded = [
        c for c in headed if any(map(str.isalpha, c.title)) and len(c.title) <= _LONGEST_HEADER
    ]
    full = [column for column in headed if most(column.cells[:SAMPLE_ROWS], 0.5)]
    labels = sum(cell.endswith(":") for cell in table.columns[0].filled)
    return (
        len(table.rows) < 2
        or len(full) < 2
        or len(worded) < 0.7 * sum(bool(column.filled) for column in table.columns)
        or labels * 2 > len(table.rows)
        or all(_NUMBER.fullmatch(cell) for column in full for cell in column.filled[:_STUDIED])
    )


def untyped_question(context: Context, table: Table, title: str) -> Question:
    columns = [column for column in table.columns if column.title and column.filled]
    headers = ", ".join(column.title for column in columns[:6])
    return Question(
        table_item(table),
        "untyped_table",
        f"No type fits the table “{title}” ({headers})",
        len(table.rows),
        table.examples(columns[0], range(len(table.rows))),
        (title,),
        tuple(_sample(context, column) for column in columns),
    )


def unclear_questions(context: Context, table: Table, plan: Plan) -> list[Question]:
    return [
        Question(
            column_item(senses.column.title),
            "unclear_column",
            f"The column “{senses.column.title}” of a table of {plan.type} could mean "
            + " or ".join(meanings),
            len(table.rows),
            table.examples(senses.column, range(len(table.rows))),
            (plan.type, senses.column.title),
            (_sample(context, senses.column),),
        )
        for senses, meanings in plan.unclear.items()
        if not context.decision_on(column_item(senses.column.title))
    ]


def _stated_order(table: Table, column: Series) -> str | None:
    """Other dates in the table settle 03/04/2026 if its column cannot."""
    if (order := date_order(column.cells)) is not None:
        return order
    others = [cell for other in table.columns for cell in other.filled]
    return date_order([*others, *table.nearby]) or None


def _date_question(item: str, table: Table, column: Series, rows: list[int]) -> Question:
    examples = [Example(column.cells[row], table.cite(column, row)) for row in rows[:MAX_EXAMPLES]]
    summary = f"Dates under “{column.title}” could have the day or the month first"
    return Question(item, "date_order", summary, len(rows), tuple(examples), (column.title,))


def _settle_dates(context: Context, table: Table, found: Field, asked: list[Question]) -> None:
    column = found.senses.column
    if (order := _stated_order(table, column)) is not None:
        found.notation = order
        return
    item = item_id("date_order", name_key(column.title), *table.signature)
    decision = context.decision_on(item)
    if decision and decision.verb == "correct":
        found.notation = decision.answer
        return
    unsure = {c for c in set(column.cells) if date_order([c]) is None and read_date(c) is None}
    rows = [row for row, cell in enumerate(column.cells) if cell in unsure]
    if decision is None and rows:
        asked.append(_date_question(item, table, column, rows))
    table.notes.append(f"dates under “{column.title}” that could be read two ways are left out")
    found.senses.column = column.blanking(rows)


def settle_notations(context: Context, table: Table, plan: Plan, asked: list[Question]) -> None:
    """Notes each column's unit or date order."""
    for found in (found for party in plan.parties for found in party.fields if found.types):
        prop = context.ontology.types[found.types[0]].properties[found.key]
        if prop.kind == "date":
            _settle_dates(context, table, found, asked)
        else:
            checks = context.ontology.checks
            found.notation = found.senses.column.unit(prop, checks) or table.unit(prop, checks)

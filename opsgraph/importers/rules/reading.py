"""Reads one planned table, and says how it was understood."""

from dataclasses import dataclass, field

from msgspec.structs import astuple

from opsgraph.claims import Extraction
from opsgraph.importers.readings import Column
from opsgraph.importers.rules.asking import settle_notations, unclear_questions
from opsgraph.importers.rules.columns.groups import (
    fill_groups,
    note_unfilled_groups,
    place_sections,
)
from opsgraph.importers.rules.columns.heads import doubt_by_names, place_by_heads, place_reworded
from opsgraph.importers.rules.columns.placing import place_by_cells
from opsgraph.importers.rules.columns.senses import Senses
from opsgraph.importers.rules.columns.undeclared import place_undeclared
from opsgraph.importers.rules.facts import extract
from opsgraph.importers.rules.plan import Plan
from opsgraph.importers.rules.retired import current_part
from opsgraph.importers.rules.table import COMPARED_ROWS, MOSTLY_UNIQUE, Table
from opsgraph.ontology.context import Context
from opsgraph.ontology.questions import Question


@dataclass
class Read:
    extraction: Extraction
    columns: list[Column]  # one for each of the table's
    questions: list[Question] = field(default_factory=list)


def _drop_row_details(context: Context, plan: Plan) -> None:
    """Where a name has several rows, a column that differs among them describes the row."""
    names = plan.subject.column.cells[:COMPARED_ROWS]
    declared = context.ontology.types[plan.type]
    if plan.subject.column.uniqueness > MOSTLY_UNIQUE or declared.telling:
        return
    for found in list(plan.subject.fields):
        stated = {pair for pair in zip(names, found.senses.column.cells, strict=False) if all(pair)}
        varies = len(stated) > len({name for name, _ in stated})
        if varies and (not found.types or declared.properties[found.key].common):
            plan.subject.fields.remove(found)


def _meaning(plan: Plan, senses: Senses) -> str:
    for party in plan.parties:
        whose = "" if party is plan.subject else f" of “{party.column.title}”"
        for found in party.fields:
            if found.senses is senses:
                return f"{found.key}{whose}" + ("" if found.types else " (undeclared)")
    for tie in plan.ties:
        if tie.far.senses is senses:
            return f"{tie.relationship} {'←' if tie.reverse else '→'} {' or '.join(tie.far.types)}"
    if senses is plan.subject.senses:
        return "name"
    return "unclear" if senses in plan.unclear else "not used"


def read_planned(context: Context, table: Table, plan: Plan) -> Read:
    """Completes the plan from the cells, leaves out what is not current, and makes the claims."""
    fill_groups(table, plan)
    note_unfilled_groups(table, plan)
    if not plan.rows_are_ties:
        place_sections(context, table, plan)
        place_by_cells(context, plan)
        place_by_heads(context, plan)
        place_reworded(context, plan)
        doubt_by_names(context, plan)
        place_undeclared(context, plan)
    asked = unclear_questions(context, table, plan)
    current = current_part(context, table, plan.subject.column, plan.rows_are_ties, asked)
    for senses, column in zip(plan.columns, current.columns, strict=True):
        senses.column = column
    _drop_row_details(context, plan)
    settle_notations(context, current, plan, asked)
    columns = [Column(senses.column.title, _meaning(plan, senses)) for senses in plan.columns]
    return Read(extract(context, current, plan), columns, asked)


def grid_columns(table: Table, own: list[Column]) -> tuple[Column, ...]:
    """One for each grid column of the table. A merged column repeats its first."""
    described: dict[int | None, list[Column]] = {}
    for series, column in zip(table.columns, own, strict=False):
        described.setdefault(series.position, []).append(column)
    columns: list[Column] = []
    for position in range(table.area.left, table.area.right + 1):
        headers, meanings = zip(*map(astuple, described.get(position) or columns[-1:]), strict=True)
        columns.append(Column(" / ".join(headers), ", ".join(meanings)))
    return tuple(columns)

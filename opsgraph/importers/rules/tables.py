"""Reads one planned table, and says how it was understood."""

from dataclasses import dataclass, field
from itertools import pairwise

from msgspec.structs import astuple

from opsgraph.claims import Extraction
from opsgraph.importers.readings import Column
from opsgraph.importers.rules.asking import settle_notations, unclear_questions
from opsgraph.importers.rules.body import filled_down
from opsgraph.importers.rules.facts import extract
from opsgraph.importers.rules.heads import doubt_by_names, place_by_heads
from opsgraph.importers.rules.marks import marks, most
from opsgraph.importers.rules.plan import Field, Plan, place_by_cells, place_undeclared
from opsgraph.importers.rules.retired import current_part
from opsgraph.importers.rules.senses import LinkSense, Senses
from opsgraph.importers.rules.table import SAMPLE_ROWS, Series, Table
from opsgraph.importers.rules.wording import phrase
from opsgraph.ontology.context import Context
from opsgraph.ontology.questions import Question


@dataclass
class Read:
    extraction: Extraction
    columns: list[Column]  # one for each of the table's
    questions: list[Question] = field(default_factory=list)


def _is_grouping(column: Series, is_first: bool) -> bool:
    """Whether it names each group on its first row only, as if the cells were merged."""
    filled = [cell for cell in column.cells if cell]
    if not column.cells[0] or not 1 < len(filled) <= 0.7 * len(column.cells):
        return False
    # Under another grouping, one name may start several groups.
    runs = (a == b != "" for a, b in pairwise(column.cells))
    return len(set(filled)) == len(filled) if is_first else not any(runs)


def _fill_groups(table: Table, plan: Plan) -> None:
    """Only in the leading columns is a blank cell the same as the one above."""
    used = {party.senses for party in plan.parties}
    used |= {found.senses for party in plan.parties for found in party.fields}
    is_first = True
    for place, senses in enumerate(plan.columns):
        column = senses.column
        if senses in used and column.position is not None and _is_grouping(column, is_first):
            senses.column = table.columns[place] = filled_down(table, column, {""})
            if senses is plan.subject.senses:
                return
            is_first = False
        elif column.filled and not column.is_counter:
            return


def _note_unfilled_groups(table: Table, plan: Plan) -> None:
    """Further right, a blank may as well mean that nothing is known."""
    declared = [found.senses.column for found in plan.subject.fields]
    for column in (*declared, *(tie.far.column for tie in plan.ties)):
        if column.cells.count("") * 2 >= len(column.cells) and _is_grouping(column, True):
            table.notes.append(f"blank cells under “{column.title}” do not repeat the one above")


def _use_sections(context: Context, table: Table, plan: Plan) -> None:
    """Section rows give a property or a relationship if their text shows which."""
    if table.sections is None or plan.rows_are_ties:
        return
    senses, words = Senses(context, table.sections, set()), marks(context.ontology)
    headings = set(senses.sample)
    taken = {found.key for found in plan.subject.fields}
    for key, typical in words.typical[plan.type].items():
        if key not in taken and most(map(typical.match, headings), 1):
            plan.subject.fields.append(Field(senses, key, (plan.type,)))
            break
    else:
        _tie_sections(context, plan, senses)
    if any(senses is party.senses for party in plan.others) or len(plan.subject.fields) > len(
        taken
    ):
        plan.columns.append(senses)
        table.columns.append(table.sections)


def _tie_sections(context: Context, plan: Plan, senses: Senses) -> None:
    certain, headings = marks(context.ontology).certain, sorted(set(senses.sample))
    for type_, declared in context.ontology.types.items():
        between = context.vocabulary.relationships_between(plan.type, type_)
        if (
            len(between) != 1
            or type_ == plan.type
            or any(t.relationship == between[0] for t in plan.ties)
        ):
            continue
        ends = [phrase(context, heading)[-1:] for heading in headings]
        worded = declared.naming == "whole" and most(
            (type_ in w.types for end in ends for w in end), 0.5
        )
        grouping = "frame" in context.ontology.relationships[between[0]].implied_by
        alike = grouping and marks(context.ontology).likely[type_].match_most(headings)
        if worded or alike or most(map(certain[type_].match, headings), 0.5):
            plan.tie(plan.subject, senses, LinkSense(between[0], False, (type_,), "", True))
            return


def _drop_row_details(context: Context, plan: Plan) -> None:
    """Where a name has several rows, a column that differs among them describes the row."""
    names = plan.subject.column.cells[: SAMPLE_ROWS * 10]
    if plan.subject.column.uniqueness > 0.8:
        return
    declared = context.ontology.types[plan.type].properties
    for found in list(plan.subject.fields):
        stated = {pair for pair in zip(names, found.senses.column.cells, strict=False) if all(pair)}
        varies = len(stated) > len({name for name, _ in stated})
        told_apart = context.ontology.types[plan.type].telling
        if varies and not told_apart and (not found.types or declared[found.key].common):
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
    _fill_groups(table, plan)
    _note_unfilled_groups(table, plan)
    _use_sections(context, table, plan)
    if not plan.rows_are_ties:
        place_by_cells(context, plan)
        place_by_heads(context, plan)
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

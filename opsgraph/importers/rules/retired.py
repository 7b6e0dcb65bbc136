"""Keeps out what a document shows as gone or not yet there, until a reviewer accepts it."""

import re
from dataclasses import replace

from msgspec import structs

from opsgraph.document import Part
from opsgraph.importers.readings import RuleResult
from opsgraph.importers.rules.marks import fold, marks
from opsgraph.importers.rules.table import Series, Table, counted
from opsgraph.importers.rules.wording import has, phrase
from opsgraph.ontology.context import Context
from opsgraph.ontology.questions import MAX_EXAMPLES, Example, Question, item_id
from opsgraph.text import clean, name_key

_MAX_STATES = 20
_CLAUSE = re.compile(r"[,.;] (?=\D)| [-–—] | and | 및 |(?<=[a-z]{3})/(?=\w{3})")


def is_accepted(context: Context, question: Question, asked: list[Question]) -> bool:
    """Asks the question unless it is decided."""
    decision = context.decision_on(question.id)
    if decision is None:
        asked.append(question)
    return decision is not None and decision.verb == "accept"


def _holds_states(context: Context, column: Series) -> bool:
    """By its header, or by cells that are typical of a property such as a status."""
    header, typical = phrase(context, column.title), marks(context.ontology).typical
    if has(header, "states", "in_use") or column.position is None:
        return True
    states = (
        own[key] for own in typical.values() for key in own if key in context.ontology.words.states
    )
    return any(patterns.match_most(column.filled[:20]) for patterns in states)


def _may_hold_states(context: Context, column: Series) -> bool:
    """A few different cells, under a header that makes them nothing else."""
    words = phrase(context, column.title)
    told = any(w.named or w.is_role or w.is_in("labels", "vetoes", "names") for w in words)
    return not told and len(set(column.filled)) <= _MAX_STATES


def _marked_cells(context: Context, column: Series, ties: bool) -> set[str]:
    words, header = marks(context.ontology), phrase(context, column.title)
    found = set()
    if any("in_use" in word.general for word in header[-1:]):
        found = {cell for cell in set(column.cells) if fold(cell) in words.crosses}
    sure = bool(found) or _holds_states(context, column)
    if not (sure or _may_hold_states(context, column)):
        return found
    stated = {cell: clean(cell) for cell in set(column.cells) if len(cell) < 80}
    found |= {
        cell
        for cell, text in stated.items()
        if any(map(words.retired.match, (text, *(_CLAUSE.split(text) if sure else ()))))
    }
    # Under any other header, "Off" may be a setting.
    for patterns in (words.planned, words.idle)[: 1 + sure] if ties else ():
        found |= {cell for cell, text in stated.items() if patterns.match(text)}
    return found


def _retired_rows(context: Context, table: Table, name: Series, ties: bool) -> set[int]:
    if any(marks(context.ontology).retired.match(clean(title)) for title in table.titles):
        return set(range(len(table.rows)))
    rows = set(name.struck)
    for column in (*table.columns, *filter(None, [table.sections])):
        if marked := _marked_cells(context, column, ties):
            rows.update(row for row, cell in enumerate(column.cells) if cell in marked)
    return rows


def current_part(
    context: Context, table: Table, name: Series, ties: bool, asked: list[Question]
) -> Table:
    """The table without retired rows and struck cells; the same object if it has none."""
    gone = _retired_rows(context, table, name, ties)
    touched = sorted(gone.union(*(column.struck for column in table.columns)))
    if not touched:
        return table
    headers = ", ".join(column.title for column in table.columns[:4] if column.title)
    question = Question(
        item_id("retired", *table.signature),
        "retired",
        f"Rows or cells of the table with “{headers}” are struck through or marked as not current",
        len(touched),
        tuple(
            Example(table.row_text(row), table.cite(name, row)) for row in touched[:MAX_EXAMPLES]
        ),
    )
    if is_accepted(context, question, asked):
        return table
    table.notes.append(f"{counted(len(touched), 'row')} struck through or marked as not current")
    columns = [
        replace(c, cells=["" if row in c.struck else cell for row, cell in enumerate(c.cells)])
        for c in table.columns
    ]
    kept = [row for row in range(len(table.rows)) if row not in gone]
    return replace(table, columns=columns).keeping(kept)


def withhold(context: Context, part: Part, result: RuleResult) -> None:
    """Takes back what was read from a hidden sheet or slide, unless a reviewer has accepted it."""
    items = [
        item for found in result.extractions for own in found.entities.values() for item in own
    ]
    links = [
        link for found in result.extractions for link in found.relationships if not link.fallback
    ]
    examples = [Example(item.name, item.evidence) for item in items[:MAX_EXAMPLES]] + [
        Example(f"{link.start.name} → {link.end.name}", link.evidence)
        for link in links[:MAX_EXAMPLES]
    ]
    headers = sorted(
        {name_key(column.header) for table in result.tables for column in table.columns}
    )
    name = part.headings[-1] if part.headings else part.place
    question = Question(
        item_id("retired", "hidden", *map(name_key, part.headings), *headers),
        "retired",
        f"The {part.kind} “{name}” is hidden, so its facts may be out of date",
        len(items) or len(links),
        tuple(examples[:MAX_EXAMPLES]),
    )
    asked: list[Question] = []
    if examples and is_accepted(context, question, asked):
        return
    result.extractions, result.questions = [], asked
    result.tables = [
        structs.replace(table, outcome="withheld", note=f"the {part.kind} is hidden")
        for table in result.tables
    ]

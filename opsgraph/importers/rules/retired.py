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

_MAX_STATES, _LONGEST_STATE = 20, 80
_CLAUSE = re.compile(r"[,.;] (?=\D)| [-–—] | and | 및 |(?<=[a-z]{3})/(?=\w{3})")


def _is_accepted(context: Context, question: Question, asked: list[Question]) -> bool:
    """Asks the question unless it is decided."""
    decision = context.decision_on(question.id)
    if decision is None:
        asked.append(question)
    return decision is not None and decision.verb == "accept"


def _holds_states(context: Context, column: Series) -> bool:
    """By its header, or by cells that are typical of a status. Any field of a form may."""
    if has(phrase(context, column.title), "states", "in_use") or column.position is None:
        return True
    return marks(context.ontology).states.match_most(column.filled[:_MAX_STATES])


def _may_hold_states(context: Context, column: Series) -> bool:
    """A few different cells, under a header that makes them nothing else."""
    words = phrase(context, column.title)
    told = any(w.named or w.is_role or w.is_in("labels", "vetoes", "names") for w in words)
    return not told and len(set(column.filled)) <= _MAX_STATES


def _marked_cells(context: Context, column: Series, ties: bool) -> set[str]:
    """The cells that retire their row. If rows are `ties`, a link may also be planned or idle."""
    words, sure = marks(context.ontology), _holds_states(context, column)
    if not (sure or _may_hold_states(context, column)):
        return set()
    asks_use = has(phrase(context, column.title)[-1:], "in_use")

    def retires(text: str) -> bool:
        if words.retired.match(text) or (ties and words.planned.match(text)):
            return True
        return sure and (  # under any other header, "Off" may be a setting
            (asks_use and fold(text) in words.crosses)
            or (ties and words.idle.match(text))
            or any(words.retired.match(part) for part in _CLAUSE.split(text) if part != text)
        )

    return {
        cell for cell in set(column.cells) if len(cell) < _LONGEST_STATE and retires(clean(cell))
    }


def _retired_rows(context: Context, table: Table, name: Series, ties: bool) -> set[int]:
    if any(marks(context.ontology).retired.match(clean(title)) for title in table.titles):
        return set(range(len(table.rows)))
    rows = set(name.struck)
    for column in (*table.columns, *filter(None, [table.sections])):
        if marked := _marked_cells(context, column, ties):
            rows.update(row for row, cell in enumerate(column.cells) if cell in marked)
    return rows


def _question(table: Table, name: Series, rows: list[int]) -> Question:
    headers = ", ".join(column.title for column in table.columns[:4] if column.title)
    return Question(
        item_id("retired", *table.signature),
        "retired",
        f"Rows or cells of the table with “{headers}” are struck through or marked as not current",
        len(rows),
        table.examples(name, rows),
    )


def current_part(
    context: Context, table: Table, name: Series, ties: bool, asked: list[Question]
) -> Table:
    """The table without retired rows and struck cells; the same object if it has none."""
    gone = _retired_rows(context, table, name, ties)
    touched = sorted(gone.union(*(column.struck for column in table.columns)))
    if not touched or _is_accepted(context, _question(table, name, touched), asked):
        return table
    table.notes.append(f"{counted(len(touched), 'row')} struck through or marked as not current")
    columns = [column.blanking(column.struck) for column in table.columns]
    kept = [row for row in range(len(table.rows)) if row not in gone]
    return replace(table, columns=columns).keeping(kept)


def _hidden_question(part: Part, result: RuleResult) -> Question:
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
    return Question(
        item_id("retired", "hidden", *map(name_key, part.headings), *headers),
        "retired",
        f"The {part.kind} “{name}” is hidden, so its facts may be out of date",
        len(items) or len(links),
        tuple(examples[:MAX_EXAMPLES]),
    )


def withhold(context: Context, part: Part, result: RuleResult) -> None:
    """Takes back what was read from a hidden sheet or slide, unless a reviewer has accepted it."""
    question = _hidden_question(part, result)
    asked: list[Question] = []
    if question.examples and _is_accepted(context, question, asked):
        return
    result.extractions, result.questions = [], asked
    result.tables = [
        structs.replace(table, outcome="withheld", note=f"the {part.kind} is hidden")
        for table in result.tables
    ]

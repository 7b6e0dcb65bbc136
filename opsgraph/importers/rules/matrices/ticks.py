"""Finds the columns of marks, and which of their marks say yes."""

import re
from collections.abc import Iterator

from opsgraph.importers.rules.lexicon import UNKNOWN
from opsgraph.importers.rules.marks import fold, marks
from opsgraph.importers.rules.table import Series, Table, counted
from opsgraph.importers.rules.wording import has, is_label, is_vetoed, phrase
from opsgraph.ontology.context import Context
from opsgraph.ontology.vocabulary import term

_LEGEND = re.compile(r"(?:^|[\s(,;:※])([^\w\s(),;:※=]|[A-Z])\s*[=:]\s*([^,;/)●○◎△▲]+)")
# Without a colon it takes two, as one symbol before a text may be a title's bullet.
_BARE_LEGEND = re.compile(r"([●○◎△▲■□◆◇★☆✓✔]) ?([^\W\d_][^,;/)●○◎△▲■□◆◇★☆✓✔]*)")
_REMARK = re.compile(r"\s*\(.*\)$|[*†]+$")


def _mark(cell: str) -> str:
    return _REMARK.sub("", fold(cell)).rstrip("\ufe0f")


def marked_cells(context: Context, column: Series) -> Iterator[str]:
    """Its distinct cells, but for dashes and the like. A symbol is a mark and no placeholder."""
    for cell in set(column.filled):
        is_symbol = not cell.isascii() and len(cell) <= 2
        if cell.strip("-–—.·/ ") and (is_symbol or not context.vocabulary.is_placeholder(cell)):
            yield cell


def _holds_marks(context: Context, column: Series) -> bool:
    words = marks(context.ontology)
    if not column.header or term(column.header[-1]) in words.totals:
        return False
    found = map(_mark, marked_cells(context, column))
    return all(mark in words.signs or (len(mark) == 1 and not mark.isdigit()) for mark in found)


def _is_about_row(context: Context, column: Series, at_edge: bool) -> bool:
    """As "In use" is. Among the others, or spelt like "user_account", a label is a name too."""
    head = column.header[-1]
    words = phrase(context, head)
    apart = at_edge and "_" not in head and has(words, "labels", "vetoes")
    about_row = apart or has(words, "states", "in_use") or not column.filled
    return about_row and is_label(context, head) and not head[-1].isdigit()


def tick_columns(context: Context, table: Table) -> list[Series]:
    ticked = [column for column in table.columns[1:] if _holds_marks(context, column)]
    named = set(table.columns[0].filled)  # a service called "Delivery" may have a row too
    edges = [column for column in (*ticked[:1], *ticked[-2:]) if column.header[-1] not in named]
    return [column for column in ticked if not _is_about_row(context, column, column in edges)]


def _denies(context: Context, meaning: str) -> bool:
    words = marks(context.ontology)
    return (
        is_vetoed(word for word in phrase(context, meaning) if not word.ends)
        or words.remarks.match(meaning)
        or words.is_not_current(meaning)
        or context.vocabulary.is_placeholder(meaning)
    )


def _with_legend(context: Context, table: Table, yes: set[str]) -> set[str]:
    crosses = marks(context.ontology).crosses
    texts = (*table.titles, *table.nearby)
    bare = [pair for pairs in map(_BARE_LEGEND.findall, texts) if len(pairs) > 1 for pair in pairs]
    for sign, meaning in (*bare, *_LEGEND.findall("; ".join(texts))):
        mark, said = fold(sign), phrase(context, meaning)
        if _denies(context, meaning.strip()):
            yes = yes - {mark}
        elif any(w.ends or w.topics for w in said) and not (mark in crosses and UNKNOWN in said):
            yes = yes | {mark}
    return yes


def find_ticks(context: Context, table: Table, columns: list[Series]) -> set[str]:
    """The cells that say yes. A lone X is a tick; beside an O it is a cross. A legend overrules."""
    words = marks(context.ontology)
    used = {cell: _mark(cell) for column in columns for cell in set(column.cells) if cell}
    yes = _with_legend(context, table, {*used.values()} & words.ticks or {"x"})
    ticks = {
        cell
        for cell, mark in used.items()
        if mark in yes and not words.is_not_current(cell.partition("(")[2])
    }
    marked = {cell for column in columns for cell in marked_cells(context, column)}
    if odd := sorted(cell for cell in marked - ticks if _mark(cell) not in words.crosses):
        table.notes.append(f"{counted(len(odd), 'mark')} not taken as a tick ({', '.join(odd)})")
    return ticks

"""Reads a grid of ticks between the names down its side and the names along its top."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from opsgraph.claims import Evidence, Extraction, Link, Mention
from opsgraph.importers.readings import Column
from opsgraph.importers.rules.lexicon import UNKNOWN
from opsgraph.importers.rules.marks import fold, marks
from opsgraph.importers.rules.names import Namer
from opsgraph.importers.rules.retired import current_part
from opsgraph.importers.rules.senses import Senses
from opsgraph.importers.rules.table import Series, Table, counted
from opsgraph.importers.rules.tables import Read
from opsgraph.importers.rules.wording import is_label, is_vetoed, phrase, words_in
from opsgraph.ontology.context import Context
from opsgraph.ontology.vocabulary import term

_CORNER = re.compile(r"\s*[\\＼₩/／↓→\n×]+\s*| x | {3,}")
_LEGEND = re.compile(r"(?:^|[\s(,;:※])([^\w\s(),;:※=]|[A-Z])\s*[=:]\s*([^,;/)●○◎△▲]+)")
_REMARK = re.compile(r"\s*\(.*\)$|[*†]+$")


class Axis(NamedTuple):
    stated: set[str]  # the types that its header names
    likely: set[str]  # the types that its names look like
    label: str

    def allows(self, type_: str) -> bool:
        return not self.stated or type_ in self.stated


class Reading(NamedTuple):
    relationship: str
    rows_start: bool


def _mark(cell: str) -> str:
    return _REMARK.sub("", fold(cell)).rstrip("\ufe0f")


def _marked(context: Context, column: Series) -> set[str]:
    """Its distinct cells, but for dashes and the like. A symbol is a mark and no placeholder."""
    is_placeholder = context.vocabulary.is_placeholder
    cells = (cell for cell in set(column.filled) if cell.strip("-–—.·/ "))
    return {
        cell for cell in cells if not (cell.isascii() or len(cell) > 2) or not is_placeholder(cell)
    }


def _tick_columns(context: Context, table: Table) -> list[Series]:
    words = marks(context.ontology)

    def is_mark(cell: str) -> bool:
        mark = _mark(cell)
        return (
            mark in words.ticks or mark in words.crosses or (len(mark) == 1 and not mark.isdigit())
        )

    def is_aside(column: Series) -> bool:
        head = column.header[-1]
        general = {kind for word in phrase(context, head) for kind in word.general}
        # Among the others, or spelt like "user_account", a label is a name too.
        apart = "_" not in head and column in (*ticked[:1], *ticked[-2:])
        kinds = {"states", "in_use", "labels", "vetoes"} if apart else {"states", "in_use"}
        about_row = general & kinds or not column.filled
        return bool(about_row) and is_label(context, head) and not head[-1].isdigit()

    ticked = [
        column
        for column in table.columns[1:]
        if column.header
        and term(column.header[-1]) not in words.totals
        and all(map(is_mark, _marked(context, column)))
    ]
    return [column for column in ticked if not is_aside(column)]


def _is_not_current(context: Context, text: str) -> bool:
    words = marks(context.ontology)
    return words.planned.match(text) or words.retired.match(text)


def _ticks(context: Context, table: Table, columns: list[Series]) -> set[str]:
    """The cells that say yes. A lone X is a tick; beside an O it is a cross. A legend overrules."""
    words = marks(context.ontology)
    used = {cell: _mark(cell) for column in columns for cell in set(column.cells) if cell}
    yes = set(used.values()) & words.ticks or set(used.values()) & {"x"}
    for mark, meaning in _LEGEND.findall("; ".join((*table.titles, *table.nearby))):
        said, meaning = phrase(context, meaning), meaning.strip()
        denies = is_vetoed(word for word in said if not word.ends)
        if (
            denies
            or words.remarks.match(meaning)
            or _is_not_current(context, meaning)
            or context.vocabulary.is_placeholder(meaning)
        ):
            yes.discard(fold(mark))
        elif any(word.ends or word.topics for word in said) and not (
            fold(mark) in words.crosses and UNKNOWN in said
        ):
            yes.add(fold(mark))
    return {
        cell
        for cell, mark in used.items()
        if mark in yes and not _is_not_current(context, cell.partition("(")[2])
    }


def _axis(context: Context, label: str, names: list[str]) -> Axis:
    words, senses = phrase(context, label), Senses(context, Series((), names), set())
    types = context.ontology.types
    stated = {t for word in words for t in word.named if not types[t].part_of}
    return Axis(stated, {type_ for type_ in types if senses.looks_like(type_)}, label)


def _axes(context: Context, names: Series, columns: list[Series]) -> tuple[Axis, Axis]:
    corner = [piece for layer in names.header for piece in _CORNER.split(layer) if piece]
    groups = {column.header[0] for column in columns if len(column.header) > 1}
    worded = [group for group in groups if UNKNOWN not in phrase(context, group)]
    heads = [column.header[-1] for column in columns]
    side = corner[0] if corner else ""
    top = corner[-1] if len(corner) > 1 else worded[0] if len(worded) == 1 == len(groups) else ""
    rows, tops = _axis(context, side, names.filled), _axis(context, top, heads)
    # A corner split by a diagonal does not say which word is which, but the names may.
    straight = bool(rows.stated & rows.likely) + bool(tops.stated & tops.likely)
    crossed = bool(tops.stated & rows.likely) + bool(rows.stated & tops.likely)
    if len(corner) > 1 and crossed > straight:
        return _axis(context, top, names.filled), _axis(context, side, heads)
    return rows, tops


def _readings(context: Context, table: Table, rows: Axis, tops: Axis) -> list[Reading]:
    """The relationships that a title names and the axes allow; or else those of a plain arrow."""
    about = words_in(context, [*table.titles, *table.nearby, rows.label, tops.label])
    topics = {topic for word in about for topic in word.topics}
    corner = words_in(context, [rows.label, tops.label])
    topics |= {end.relationship for word in corner for end in word.ends if not end.weak}
    fitting = [
        Reading(name, rows_start)
        for name, declared in context.ontology.relationships.items()
        for rows_start in (True, False)
        for start, end in [(rows, tops) if rows_start else (tops, rows)]
        if any(start.allows(a) and end.allows(b) for a, b in declared.pairs)
    ]
    if named := [found for found in fitting if found.relationship in topics]:
        return named
    # A runbook or an incident has one relationship; a tick by a person may mean anything.
    reports = any(context.ontology.types[t].naming != "listed" for t in rows.stated | tops.stated)
    typed = {type_ for word in about for type_ in word.types}
    if reports and len(typed) > 1 and len({found.relationship for found in fitting}) == 1:
        return fitting
    if not (tops.stated or tops.likely or rows.likely or any(word.types for word in about)):
        return []
    relationships = context.ontology.relationships
    # "Who looks after what" has no topic, but a word for the relationship. The names settle it.
    said = {end.relationship for word in about for end in word.ends if not (end.weak or word.types)}
    said |= {name for name, found in relationships.items() if "arrow" in found.implied_by}
    return [found for found in fitting if found.relationship in said]


def _rows_lead(context: Context, rows: Axis, tops: Axis) -> bool:
    """Between like things a row is the start, unless the corner says "Callee \\ Caller"."""
    sides = [
        {end.reverse for word in phrase(context, axis.label) for end in word.ends}
        for axis in (rows, tops)
    ]
    return not (sides[1] == {True} and True not in sides[0])


def _namer(context: Context, axis: Axis, allowed: set[str], titled: set[str]) -> Namer:
    """An axis with no word for its type makes no node: its names must be known elsewhere."""
    types = tuple(type_ for type_ in context.ontology.types if type_ in allowed)
    named = [t for t in types if t in axis.stated] or [
        t for t in types if t in axis.likely & titled
    ]
    if not named:
        return Namer(context, ())
    return Namer(context, types, named[0] if len(named) == 1 else "", axis.label)


def _namers(
    context: Context, table: Table, rows: Axis, tops: Axis, readings: list[Reading]
) -> tuple[Namer, Namer]:
    pairs = {
        pair if found.rows_start else (pair[1], pair[0])
        for found in readings
        for pair in context.ontology.relationships[found.relationship].pairs
    }
    titled = {type_ for word in words_in(context, table.titles) for type_ in word.named}
    side = {a for a, b in pairs if tops.allows(b)}
    top = {b for a, b in pairs if rows.allows(a)}
    return _namer(context, rows, side, titled), _namer(context, tops, top, titled)


def _links(
    ends: tuple[Mention, Mention], at: Evidence, readings: list[Reading], rows_lead: bool
) -> list[Link]:
    links: list[Link] = []
    for rows_start in (rows_lead, not rows_lead):
        if types := tuple(
            found.relationship for found in readings if found.rows_start == rows_start
        ):
            start, end = ends if rows_start else ends[::-1]
            links.append(Link(types, start, end, at, fallback=bool(links)))
    return links


def _name_column(context: Context, table: Table, columns: list[Series]) -> Series | None:
    before = table.columns[: table.columns.index(columns[0])]
    keys = [c for c in before if c.uniqueness > 0.8 and Senses(context, c, set()).holds_names]
    typed = [c for c in keys if any(word.named for word in phrase(context, c.title))]
    return next(iter(typed or keys), None)


def _ticked(
    context: Context,
    table: Table,
    names: Series,
    columns: list[Series],
    namers: tuple[Namer, Namer],
) -> Iterator[tuple[tuple[Mention, Mention], Evidence]]:
    ticks, crosses = _ticks(context, table, columns), marks(context.ontology).crosses
    marked = {cell for column in columns for cell in _marked(context, column)}
    if odd := sorted(cell for cell in marked - ticks if _mark(cell) not in crosses):
        table.notes.append(f"{counted(len(odd), 'mark')} not taken as a tick ({', '.join(odd)})")
    named = [namers[0].mentions(cell, split=False) for cell in names.cells]
    for column in columns:
        others = namers[1].mentions(column.header[-1].replace("\n", " "), split=False)
        for row in (row for row, cell in enumerate(column.cells) if cell in ticks):
            pairs = (
                (own, other) for own in named[row] for other in others if own.name != other.name
            )
            yield from ((pair, table.cite(column, row)) for pair in pairs)


def read_matrix(context: Context, table: Table) -> tuple[Read, Table] | None:
    """The ticks' claims, and what is left of the table without their columns."""
    columns = _tick_columns(context, table)
    if sum(bool(_marked(context, column)) for column in columns) < 2:
        return None
    if (names := _name_column(context, table, columns)) is None:
        return None
    rows, tops = _axes(context, names, columns)
    readings, rows_lead = _readings(context, table, rows, tops), _rows_lead(context, rows, tops)
    namers = _namers(context, table, rows, tops, readings)
    is_list = not namers[1].types and len(columns) * 2 < len(
        table.columns
    )  # with yes-or-no columns
    if is_list or not readings:
        return None
    read = Read(Extraction("rule", (table.block,), layout="matrix"), [])
    current = current_part(context, table, names, True, read.questions)
    kept = dict(zip(table.columns, current.columns, strict=True))
    for ends, at in _ticked(context, current, kept[names], [kept[c] for c in columns], namers):
        read.extraction.relationships += _links(ends, at, readings, rows_lead)
    meaning = " or ".join(dict.fromkeys(found.relationship for found in readings))
    meanings = {names: "name", **dict.fromkeys(columns, meaning)}
    read.columns = [Column(c.title, meanings.get(c, "not used")) for c in table.columns]
    return read, table.with_columns([c for c in table.columns if c not in columns])

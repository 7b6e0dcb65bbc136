"""Reads a grid of ticks between the names down its side and the names along its top."""

import re
from typing import NamedTuple

from opsgraph.claims import Evidence, Extraction, Link, Mention
from opsgraph.importers.readings import Column
from opsgraph.importers.rules.lexicon import UNKNOWN
from opsgraph.importers.rules.marks import fold, marks, most
from opsgraph.importers.rules.names import Namer
from opsgraph.importers.rules.retired import current_part
from opsgraph.importers.rules.senses import Senses
from opsgraph.importers.rules.table import Series, Table, counted
from opsgraph.importers.rules.tables import Read
from opsgraph.importers.rules.wording import is_label, is_vetoed, phrase, words_in
from opsgraph.ontology.context import Context
from opsgraph.ontology.questions import Question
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


def _tick_columns(context: Context, table: Table) -> list[Series]:
    words = marks(context.ontology)

    def is_mark(cell: str) -> bool:
        mark = _mark(cell)
        return (
            mark in words.ticks or mark in words.crosses or (len(mark) == 1 and not mark.isdigit())
        )

    return [
        column
        for column in table.columns[1:]
        if column.header
        and term(column.header[-1]) not in words.totals
        and all(is_mark(cell) for cell in column.stated(context.vocabulary))
        and (column.filled or not is_label(context, column.header[-1]))
    ]


def _ticks(context: Context, table: Table, columns: list[Series]) -> set[str]:
    """The cells that say yes. A lone X is a tick; beside an O it is a cross. A legend overrules."""
    words = marks(context.ontology)
    used = {cell: _mark(cell) for column in columns for cell in set(column.cells) if cell}
    yes = set(used.values()) & words.ticks or set(used.values()) & {"x"}
    for text in (*table.titles, *table.nearby):
        for mark, meaning in _LEGEND.findall(text):
            said = phrase(context, meaning)
            if (
                is_vetoed(said[:1] + said[-1:])
                and not any(w.ends for w in said)
                or words.planned.match(meaning)
                or words.retired.match(meaning)
                or context.vocabulary.is_placeholder(meaning)
            ):
                yes.discard(fold(mark))
            elif fold(mark) not in words.crosses and any(word.ends or word.topics for word in said):
                yes.add(fold(mark))
    doubted = (re.search(r"\((.*)\)", cell) for cell in used)
    unsure = {
        m.string for m in doubted if m and (words.planned.match(m[1]) or words.retired.match(m[1]))
    }
    return {cell for cell, mark in used.items() if mark in yes} - unsure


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
    about = words_in(context, [*table.titles, rows.label, tops.label])
    topics = {topic for word in about for topic in word.topics}
    fitting = [
        Reading(name, rows_start)
        for name, declared in context.ontology.relationships.items()
        for rows_start in (True, False)
        for start, end in [(rows, tops) if rows_start else (tops, rows)]
        if any(start.allows(a) and end.allows(b) for a, b in declared.pairs)
    ]
    if named := [found for found in fitting if found.relationship in topics]:
        return named
    if not (tops.stated or tops.likely or rows.likely or any(word.types for word in about)):
        return []
    relationships = context.ontology.relationships
    return [found for found in fitting if "arrow" in relationships[found.relationship].implied_by]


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
        pair if found.rows_start else pair[::-1]
        for found in readings
        for pair in context.ontology.relationships[found.relationship].pairs
    }
    titled = {type_ for word in words_in(context, table.titles) for type_ in word.named}
    side = {
        a
        for a, b in pairs
        if tops.allows(b)
        and (tops.stated or b in tops.likely or not tops.likely & {p[1] for p in pairs})
    }
    top = {b for a, b in pairs if rows.allows(a)}
    return _namer(context, rows, side, titled), _namer(context, tops, top, titled)


def _links(
    ends: tuple[Mention, Mention], at: Evidence, readings: list[Reading], rows_lead: bool
) -> list[Link]:
    links = []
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


def read_matrix(context: Context, table: Table) -> tuple[Read, Table] | None:
    """The ticks' claims, and what is left of the table without their columns."""
    columns = _tick_columns(context, table)
    if sum(bool(c.stated(context.vocabulary)) for c in columns) < 2 or most(
        is_label(context, c.header[-1]) and not re.search(r"\d", c.header[-1]) for c in columns
    ):
        return None
    if (names := _name_column(context, table, columns)) is None:
        return None
    rows, tops = _axes(context, names, columns)
    if not (readings := _readings(context, table, rows, tops)):
        return None
    side, top = _namers(context, table, rows, tops, readings)
    if not top.types and len(columns) * 2 < len(table.columns):
        return None  # a list with a few yes-or-no columns
    ticks, rows_lead = _ticks(context, table, columns), _rows_lead(context, rows, tops)
    asked: list[Question] = []
    current = current_part(context, table, names, True, asked)
    kept = dict(zip(table.columns, current.columns, strict=True))
    named = [side.mentions(cell, split=False) for cell in kept[names].cells]
    links = [
        link
        for column in columns
        for other in top.mentions(column.header[-1].replace("\n", " "), split=False)
        for row, cell in enumerate(kept[column].cells)
        if cell in ticks
        for own in named[row]
        if own.name != other.name
        for link in _links((own, other), current.cite(kept[column], row), readings, rows_lead)
    ]
    crosses = marks(context.ontology).crosses
    odd = {
        cell
        for c in columns
        for cell in c.stated(context.vocabulary)
        if cell not in ticks and _mark(cell) not in crosses
    }
    if odd:
        table.notes.append(
            f"{counted(len(odd), 'mark')} not taken as a tick ({', '.join(sorted(odd))})"
        )
    meaning = " or ".join(dict.fromkeys(found.relationship for found in readings))
    described = [
        Column(c.title, "name" if c is names else meaning if c in columns else "not used")
        for c in table.columns
    ]
    read = Read(Extraction("rule", (table.block,), {}, links, "matrix"), described, asked)
    return read, table.with_columns([c for c in table.columns if c not in columns])

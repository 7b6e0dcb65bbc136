"""What the two axes of a matrix list, and which relationship a tick between them can mean."""

import re
from typing import NamedTuple

from opsgraph.importers.rules.columns.cells import Cells
from opsgraph.importers.rules.lexicon import UNKNOWN
from opsgraph.importers.rules.names import Namer
from opsgraph.importers.rules.table import Series, Table
from opsgraph.importers.rules.wording import phrase, words_in
from opsgraph.ontology.context import Context

_CORNER = re.compile(r"\s*[\\＼₩/／↓→\n×]+\s*| x | {3,}")


class Axis(NamedTuple):
    stated: set[str]  # the types that its header names
    likely: set[str]  # the types that its names look like
    label: str

    def allows(self, type_: str) -> bool:
        return not self.stated or type_ in self.stated


class Reading(NamedTuple):
    relationship: str
    rows_start: bool


def _axis(context: Context, label: str, names: list[str]) -> Axis:
    words, cells = phrase(context, label), Cells(context, Series((), names))
    types = context.ontology.types
    stated = {t for word in words for t in word.named if not types[t].part_of}
    return Axis(stated, {type_ for type_ in types if cells.look_like(type_)}, label)


def find_axes(context: Context, names: Series, columns: list[Series]) -> tuple[Axis, Axis]:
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


def _pairs(context: Context, relationship: str, rows_start: bool) -> list[tuple[str, str]]:
    """The types that a row and a column may have."""
    pairs = context.ontology.relationships[relationship].pairs
    return [(start, end) if rows_start else (end, start) for start, end in pairs]


def readings_of(context: Context, table: Table, rows: Axis, tops: Axis) -> list[Reading]:
    """The relationships that a title names and the axes allow; or else those of a plain arrow."""
    about = words_in(context, [*table.titles, *table.nearby, rows.label, tops.label])
    topics = {topic for word in about for topic in word.topics}
    corner = words_in(context, [rows.label, tops.label])
    topics |= {end.relationship for word in corner for end in word.ends if not end.weak}
    fitting = [
        Reading(name, rows_start)
        for name in context.ontology.relationships
        for rows_start in (True, False)
        if any(rows.allows(a) and tops.allows(b) for a, b in _pairs(context, name, rows_start))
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


def rows_lead(context: Context, rows: Axis, tops: Axis) -> bool:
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


def namers_of(
    context: Context, table: Table, rows: Axis, tops: Axis, readings: list[Reading]
) -> tuple[Namer, Namer]:
    pairs = [pair for found in readings for pair in _pairs(context, *found)]
    titled = {type_ for word in words_in(context, table.titles) for type_ in word.named}
    side = {a for a, b in pairs if tops.allows(b)}
    top = {b for a, b in pairs if rows.allows(a)}
    return _namer(context, rows, side, titled), _namer(context, tops, top, titled)

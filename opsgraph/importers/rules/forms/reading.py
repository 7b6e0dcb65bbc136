"""Reads labelled values that describe one thing: a report's header, a host's data sheet."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from opsgraph.importers.rules.forms.fields import Entry, find_entries
from opsgraph.importers.rules.forms.lines import Line, Spot
from opsgraph.importers.rules.forms.subject import Planned, plan_form, plan_sequel
from opsgraph.importers.rules.reading import Read, read_planned
from opsgraph.importers.rules.wording import has, is_label, phrase
from opsgraph.ontology.context import Context
from opsgraph.text import name_key

_LONGEST_VALUE = 200  # a longer one is prose, which is the model's to read
_WORDS_IN_VALUE = 8  # with more, the model reads the block as well
_TITLE_LINES = 3
_MAX_FIELDS = 80


class Form(NamedTuple):
    type: str
    entries: list[Entry]
    read: Read
    notes: list[str]
    read_blocks: set[int]


def _records(context: Context, entries: list[Entry]) -> Iterator[list[Entry]]:
    """A label that names a thing and comes again starts the next form."""
    record: list[Entry] = []
    for entry in entries:
        repeats = any(name_key(e.series.title) == name_key(entry.series.title) for e in record[:2])
        if repeats and any(word.named for word in phrase(context, entry.label)):
            yield record
            record = []
        record.append(entry)
    yield record


def fully_read(lines: Sequence[Line], entries: Sequence[Entry]) -> set[int]:
    """The blocks that hold no prose besides these entries."""
    taken = {spot for entry in entries for spot in (entry.spot, entry.value)}
    left = {
        line.block
        for line in lines
        for spot in line.spots
        if len(spot.text.split()) > _WORDS_IN_VALUE or (line.row is None and spot not in taken)
    }
    return {spot.at.block or 0 for spot in taken} - left


def _heads_values(context: Context, entry: Entry) -> bool:
    """The "Field | Value" over a form is no field."""
    both = is_label(context, entry.label) and is_label(context, entry.text)
    return both and has(phrase(context, entry.text), "labels")


def _read(context: Context, planned: Planned, record: list[Entry], lines: Sequence[Line]) -> Form:
    table, plan = planned
    # Its name may stand in a title. Reading drops the name of a form that is struck through.
    places = [*(entry.value.at for entry in record), plan.subject.column.cited[0]]
    read = read_planned(context, table, plan)
    read.extraction.layout = "form"
    read.extraction.blocks = tuple(sorted({at.block or 0 for at in places}))
    return Form(plan.type, record, read, table.notes, fully_read(lines, record))


def read_forms(
    context: Context, lines: Sequence[Line], titles: Sequence[Spot], report: Entry | None
) -> Iterator[Form]:
    """`report` is the name, labelled with its type, of the one document that the page is."""
    entries = [e for e in find_entries(context, lines) if 0 < len(e.text) <= _LONGEST_VALUE]
    labelled = {spot for entry in entries for spot in (entry.spot, entry.value)}
    entries = [entry for entry in entries if not _heads_values(context, entry)]
    lone = [line.spots[0] for line in lines[:_TITLE_LINES] if len(line.spots) == 1]
    titles = [*(spot for spot in lone if spot not in labelled), *titles]
    for record in _records(context, entries):
        if not 0 < len(record) <= _MAX_FIELDS:
            continue
        planned = plan_form(context, record, titles)
        if planned := planned or (plan_sequel(context, record, report) if report else None):
            yield _read(context, planned, record, lines)

"""Reads labelled values that describe one thing: a report's header, a host's data sheet."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from opsgraph.importers.rules.compound import with_single_values
from opsgraph.importers.rules.fields import Entry, Line, Spot, find_entries, form_table
from opsgraph.importers.rules.heads import place_by_heads
from opsgraph.importers.rules.marks import marks
from opsgraph.importers.rules.plan import Plan, place_by_cells, specific_fields
from opsgraph.importers.rules.subject import choose_plan, plan_for
from opsgraph.importers.rules.table import Table
from opsgraph.importers.rules.tables import Read, read_planned
from opsgraph.importers.rules.wording import has, is_label, is_lone_head, phrase, types_in_title
from opsgraph.ontology.context import Context
from opsgraph.text import name_key

_LONGEST_VALUE = 200  # a longer one is prose, which is the model's to read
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


def _name_from_title(context: Context, type_: str, titles: Sequence[Spot]) -> Entry | None:
    """A runbook is named by its title, and a report's title may hold its number."""
    declared, certain = context.ontology.types[type_], marks(context.ontology).certain[type_]
    for spot in titles:
        if declared.naming == "numbered":
            names = [
                word for word in re.findall(r"[\w-]+", spot.text, re.ASCII) if certain.match(word)
            ]
        else:
            own = type_ in types_in_title(context, [spot.text]) and not is_label(context, spot.text)
            names = [spot.text] if own else []
        if len(names) == 1:
            return Entry(type_, names[0], 0, spot, spot)
    return None


def _name_by_label(context: Context, type_: str, entries: list[Entry]) -> Entry | None:
    """The one field such as "Docket no." or "Card title", whose last word says it is the name."""
    kind = "ids" if context.ontology.types[type_].naming == "numbered" else "names"
    found = [e for e in entries if is_lone_head(context, e.label, kind)]
    if len(found) != 1:
        return None
    return Entry(type_, found[0].text, found[0].line, found[0].spot, found[0].value)


def _document_plan(
    context: Context, type_: str, entries: list[Entry], titles: Sequence[Spot]
) -> tuple[Table, Plan] | None:
    texts = [spot.text for spot in titles]
    table = form_table(entries, texts)
    plan = plan_for(context, table, type_)
    # A phrase under an unknown first label may be the real name, and the title only its series'.
    first = entries[0]
    if (
        not is_label(context, first.label)
        and len(first.text.split()) > 2
        and context.ontology.types[type_].naming == "titled"
        and len(entries) > 1
    ):
        titles = [first.value]
    if plan is None and (named := _name_from_title(context, type_, titles)):
        table = form_table([*entries, named], texts)
        plan = plan_for(context, table, type_)
    if plan is None and (named := _name_by_label(context, type_, entries)):
        table = form_table([named if e.value is named.value else e for e in entries], texts)
        plan = plan_for(context, table, type_)
    if plan:
        place_by_cells(context, plan)
        place_by_heads(context, plan)
    return (table, plan) if plan and (plan.ties or plan.subject.fields) else None


def _implied_documents(context: Context, entries: list[Entry]) -> list[str]:
    """With no telling title, a label such as "Applies to" still fits only one kind of document."""
    words = (word for entry in entries for word in phrase(context, entry.label))
    told = {word.ends[0].relationship for word in words if word.is_role and len(word.ends) == 1}
    starts = (context.ontology.relationships[name].start for name in sorted(told))
    return [s[0] for s in starts if len(s) == 1 and context.ontology.types[s[0]].naming != "listed"]


def _planned(
    context: Context, entries: list[Entry], titles: Sequence[Spot]
) -> tuple[Table, Plan] | None:
    if entries[0].value is not entries[0].spot and not is_label(context, entries[0].label):
        titles = [*titles, entries[0].value]  # whatever its label, the first value may be a title
    texts = [spot.text for spot in titles]
    own_titles = [entry.text for entry in entries if has(phrase(context, entry.label), "names")]
    titled = types_in_title(context, [*texts, *own_titles])
    types = context.ontology.types
    titled |= {
        t for t in types if types[t].naming == "numbered" and _name_from_title(context, t, titles)
    }
    documents = [t for t in types if t in titled and types[t].naming in ("numbered", "titled")]
    if any(types[type_].letterhead for type_ in documents):
        return None  # a bill that could not be read whole is not read in part
    for type_ in documents or _implied_documents(context, entries):
        if found := _document_plan(context, type_, entries, titles):
            return found
    table = with_single_values(context, form_table(entries, texts))
    plan = choose_plan(context, table)
    if plan is None or plan.rows_are_ties or not (plan.ties or plan.subject.fields):
        return None
    if types[plan.type].naming != "listed":
        return None if documents or types[plan.type].letterhead else (table, plan)
    # A request or a report names a host too, but its "Owner" and "Status" are the request's.
    specific = specific_fields(context, plan)
    leads = plan.subject.senses is plan.columns[0] and not documents
    short = len(plan.subject.column.cells[0].split()) <= 4
    return (table, plan) if short and (specific > 1 or plan.type in titled or leads) else None


def _continued(context: Context, entries: list[Entry], name: Entry) -> tuple[Table, Plan] | None:
    """More fields of the report that `name` numbers. Further on, only its relationships count."""
    declared = context.ontology.relationships
    follows = entries[0].spot.at.block == (name.spot.at.block or 0) + 1
    own = [
        entry
        for entry in entries
        for ends in [[end for word in phrase(context, entry.label) for end in word.ends]]
        if follows or any(declared[end.relationship].start == (name.label,) for end in ends)
    ]
    found = _document_plan(context, name.label, [name, *own], ())
    return found if found and found[1].subject.column is name.series else None


def blocks_of(entries: Sequence[Entry]) -> tuple[int, ...]:
    return tuple(sorted({entry.value.at.block or 0 for entry in entries}))


def fully_read(lines: Sequence[Line], entries: Sequence[Entry]) -> set[int]:
    """The blocks that hold no prose besides these entries."""
    taken = {spot for entry in entries for spot in (entry.spot, entry.value)}
    left = {
        line.block
        for line in lines
        for spot in line.spots
        if len(spot.text.split()) > 8 or (line.row is None and spot not in taken)
    }
    return {spot.at.block or 0 for spot in taken} - left


def _heads_values(context: Context, entry: Entry) -> bool:
    """The "Field | Value" over a form is no field."""
    return is_label(context, entry.text) and has(phrase(context, entry.text), "labels")


def read_forms(
    context: Context, lines: Sequence[Line], titles: Sequence[Spot], report: Entry | None
) -> Iterator[Form]:
    """`report` is the name, labelled with its type, of the one document that the page is."""
    entries = [e for e in find_entries(context, lines) if 0 < len(e.text) <= _LONGEST_VALUE]
    labelled = {spot for entry in entries for spot in (entry.spot, entry.value)}
    entries = [e for e in entries if not (is_label(context, e.label) and _heads_values(context, e))]
    lone = [line.spots[0] for line in lines[:_TITLE_LINES] if len(line.spots) == 1]
    titles = [*(spot for spot in lone if spot not in labelled), *titles]
    for record in _records(context, entries):
        if not 0 < len(record) <= _MAX_FIELDS:
            continue
        if found := _planned(context, record, titles) or (
            report and _continued(context, record, report)
        ):
            table, plan = found
            read = read_planned(context, table, plan)
            named_at = plan.subject.column.cited[0].block or 0
            read.extraction.layout = "form"
            read.extraction.blocks = tuple(sorted({*blocks_of(record), named_at}))
            yield Form(plan.type, record, read, table.notes, fully_read(lines, record))

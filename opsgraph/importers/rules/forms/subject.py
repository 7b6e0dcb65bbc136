"""Chooses what a form describes: a document such as a report, or a thing such as a host."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from opsgraph.importers.rules.columns.heads import place_by_heads
from opsgraph.importers.rules.columns.placing import place_by_cells
from opsgraph.importers.rules.columns.subject import choose_plan, plan_for
from opsgraph.importers.rules.forms.fields import Entry, record_table
from opsgraph.importers.rules.forms.lines import Spot
from opsgraph.importers.rules.layout.compound import with_single_values
from opsgraph.importers.rules.marks import marks
from opsgraph.importers.rules.plan import Plan
from opsgraph.importers.rules.table import Table
from opsgraph.importers.rules.wording import (
    has,
    is_document,
    is_label,
    is_lone_head,
    phrase,
    types_in_title,
)
from opsgraph.ontology.context import Context

_WORDS_IN_NAME = 4


class Planned(NamedTuple):
    table: Table
    plan: Plan


def _table(entries: list[Entry], titles: Sequence[Spot]) -> Table:
    return record_table([entry.series for entry in entries], [spot.text for spot in titles])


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
            return Entry.bare(type_, names[0], spot)
    return None


def _name_by_label(context: Context, type_: str, entries: list[Entry]) -> Entry | None:
    """The one field such as "Docket no." or "Card title", whose last word says it is the name."""
    kind = "ids" if context.ontology.types[type_].naming == "numbered" else "names"
    found = [e for e in entries if is_lone_head(context, e.label, kind)]
    if len(found) != 1:
        return None
    return Entry(type_, found[0].text, found[0].line, found[0].spot, found[0].value)


def _named_forms(
    context: Context, type_: str, entries: list[Entry], titles: Sequence[Spot]
) -> Iterator[list[Entry]]:
    """The form as it stands, then with a name from its title, then with one from a label."""
    yield entries
    # A phrase under an unknown first label may be the real name, and the title only its series'.
    first, is_titled = entries[0], context.ontology.types[type_].naming == "titled"
    is_phrase = len(first.text.split()) > 2 and not is_label(context, first.label)
    if is_titled and is_phrase and len(entries) > 1:
        titles = [first.value]
    if named := _name_from_title(context, type_, titles):
        yield [*entries, named]
    if named := _name_by_label(context, type_, entries):
        yield [named if entry.value is named.value else entry for entry in entries]


def _document_plan(
    context: Context, type_: str, entries: list[Entry], titles: Sequence[Spot]
) -> Planned | None:
    for named in _named_forms(context, type_, entries, titles):
        table = _table(named, titles)
        if plan := plan_for(context, table, type_):
            place_by_cells(context, plan)
            place_by_heads(context, plan)
            return Planned(table, plan) if plan.says_more_than_names else None
    return None


def _implied_documents(context: Context, entries: list[Entry]) -> list[str]:
    """With no telling title, a label such as "Applies to" still fits only one kind of document."""
    words = (word for entry in entries for word in phrase(context, entry.label))
    told = {word.ends[0].relationship for word in words if word.is_role and len(word.ends) == 1}
    starts = (context.ontology.relationships[name].start for name in sorted(told))
    return [s[0] for s in starts if len(s) == 1 and context.ontology.types[s[0]].naming != "listed"]


def _titled_types(context: Context, entries: list[Entry], titles: Sequence[Spot]) -> set[str]:
    """Those that a title or a "Title" field has a word for, or holds the number of."""
    own = [entry.text for entry in entries if has(phrase(context, entry.label), "names")]
    numbered = (t for t, found in context.ontology.types.items() if found.naming == "numbered")
    return types_in_title(context, [*(spot.text for spot in titles), *own]) | {
        type_ for type_ in numbered if _name_from_title(context, type_, titles)
    }


def _describes_subject(context: Context, plan: Plan, titled: set[str]) -> bool:
    """A request or a report names a host too, but its "Owner" and "Status" are the request's."""
    declared = context.ontology.types[plan.type]
    is_paper = any(is_document(context, type_) for type_ in titled)
    if plan.rows_are_ties or not plan.says_more_than_names:
        return False
    if declared.naming != "listed":
        return not (is_paper or declared.letterhead)
    leads = plan.subject.senses is plan.columns[0] and not is_paper
    short = len(plan.subject.column.cells[0].split()) <= _WORDS_IN_NAME
    return short and (plan.count_specific(context) > 1 or plan.type in titled or leads)


def plan_form(context: Context, entries: list[Entry], titles: Sequence[Spot]) -> Planned | None:
    if entries[0].value is not entries[0].spot and not is_label(context, entries[0].label):
        titles = [*titles, entries[0].value]  # whatever its label, the first value may be a title
    titled, types = _titled_types(context, entries, titles), context.ontology.types
    documents = [type_ for type_ in types if type_ in titled and is_document(context, type_)]
    if any(types[type_].letterhead for type_ in documents):
        return None  # a bill that could not be read whole is not read in part
    for type_ in documents or _implied_documents(context, entries):
        if found := _document_plan(context, type_, entries, titles):
            return found
    table = with_single_values(context, _table(entries, titles))
    plan = choose_plan(context, table)
    return Planned(table, plan) if plan and _describes_subject(context, plan, titled) else None


def plan_sequel(context: Context, entries: list[Entry], name: Entry) -> Planned | None:
    """More fields of the report that `name` numbers. Further on, only its relationships count."""

    def is_own(entry: Entry) -> bool:
        ends = (end for word in phrase(context, entry.label) for end in word.ends)
        return any(declared[end.relationship].start == (name.label,) for end in ends)

    declared = context.ontology.relationships
    follows = entries[0].spot.at.block == (name.spot.at.block or 0) + 1
    own = entries if follows else filter(is_own, entries)
    found = _document_plan(context, name.label, [name, *own], ())
    return found if found and found.plan.subject.column is name.series else None

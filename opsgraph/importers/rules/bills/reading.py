"""Reads one bill: its own fields, its parties and its line items."""

from dataclasses import replace
from itertools import product

from opsgraph.claims import Link, Mention
from opsgraph.importers.rules.bills.heading import add_bare_date, add_properties, find_number
from opsgraph.importers.rules.bills.item_headers import LineTable
from opsgraph.importers.rules.bills.items import as_table, find_line_tables
from opsgraph.importers.rules.bills.parties import add_parties
from opsgraph.importers.rules.bills.sums import add_unlabelled_sums, has_unread_lines
from opsgraph.importers.rules.bills.titles import HEAD_LINES, Bill, Kind
from opsgraph.importers.rules.columns.senses import Senses
from opsgraph.importers.rules.forms.fields import Entry, find_entries, record_table
from opsgraph.importers.rules.forms.reading import Form, fully_read
from opsgraph.importers.rules.plan import Field, Party, Plan
from opsgraph.importers.rules.reading import Read, read_planned
from opsgraph.ontology.context import Context


def _add_lines(context: Context, kind: Kind, found: LineTable, whole: Mention, read: Read) -> None:
    table = as_table(context, found)
    columns = {
        head: Senses(context, column)
        for head, column in zip(found.header, table.columns, strict=True)
    }
    subject = Party(columns[found.name], (kind.part,))
    subject.fields = [Field(columns[head], key, subject.types) for key, head in found.keyed.items()]
    lines = read_planned(context, table, Plan(kind.part, subject, list(columns.values())))
    items = lines.extraction.entities.get(kind.part, [])
    read.questions += lines.questions
    read.extraction.entities.setdefault(kind.part, []).extend(items)
    read.extraction.relationships += [
        Link((kind.relationship,), whole, Mention(item.name, (kind.part,)), item.evidence)
        for item in items
    ]


def _plan(context: Context, bill: Bill, stated: list[Entry], last: int) -> Plan | None:
    """The bill's number, date and sums. `last` is the line of its last item; 0 if none."""
    if (number := find_number(context, bill, stated)) is None:
        return None
    name, whole = number.senses(context), bill.kind.whole
    plan = Plan(whole, Party(name, (whole,)), [name])
    add_properties(context, plan, [entry for entry in stated if entry is not number], last)
    add_bare_date(context, plan, bill.lines[: last or HEAD_LINES], stated)
    add_unlabelled_sums(context, plan, bill.lines, stated)
    if last or (
        plan.count_specific(context) and not has_unread_lines(context, plan, bill.lines, stated)
    ):
        return plan
    return None  # its sums would load unchecked


def read_bill(context: Context, bill: Bill) -> Form | None:
    kind = bill.kind
    tables = find_line_tables(context, kind.whole, kind.part, bill.lines)
    in_tables = {line for table in tables for line in table.lines}
    rest = [replace(line, spots=[]) if line in in_tables else line for line in bill.lines]
    entries = find_entries(context, rest)
    stated = [entry for entry in entries if entry.text] + [s for t in tables for s in t.sums]
    last = bill.lines.index(tables[-1].items[-1]) if tables else 0
    if (plan := _plan(context, bill._replace(lines=rest), stated, last)) is None:
        return None
    add_parties(context, plan, rest, entries, bill.title)
    table = record_table([senses.column for senses in plan.columns])
    table.nearby = [entry.text for entry in stated]
    if not plan.count_specific(context):
        table.notes.append("no sum was found under the line items")
    if not tables:
        table.notes.append("it has no line items to check its sums against")
    read = read_planned(context, table, plan)
    for item, found in product(read.extraction.entities.get(kind.whole, []), tables):
        _add_lines(context, kind, found, Mention(item.name, (kind.whole,)), read)
    blocks = {column.cited[0].block or 0 for column in table.columns}
    blocks |= {line.block for line in in_tables}
    read.extraction.layout, read.extraction.blocks = "form", tuple(sorted(blocks))
    return Form(kind.whole, stated, read, table.notes, blocks | fully_read(bill.lines, stated))

"""Reads a form with line items: an invoice, a quotation, an order."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from opsgraph.claims import Link, Mention
from opsgraph.importers.rules.bill_lines import LineTable, as_table, find_line_tables
from opsgraph.importers.rules.bill_parties import add_parties, senses_for
from opsgraph.importers.rules.bill_sums import add_unlabelled_sums, has_unread_lines
from opsgraph.importers.rules.fields import Entry, Line, find_entries, form_table
from opsgraph.importers.rules.forms import Form, fully_read
from opsgraph.importers.rules.heads import first_day, is_unspoken
from opsgraph.importers.rules.lexicon import UNKNOWN
from opsgraph.importers.rules.plan import Field, Party, Plan, specific_fields
from opsgraph.importers.rules.senses import GENERIC, Senses, far_types
from opsgraph.importers.rules.tables import Read, read_planned
from opsgraph.importers.rules.wording import is_lone_head, phrase
from opsgraph.normalize.dates import date_readings
from opsgraph.ontology.context import Context

HEAD_LINES = 14
_NUMBER = re.compile(r"[\w/-]*\d[\w/.-]*")
_TITLE_WITH_NUMBER = re.compile(rf"(\D+?)[ :#]+({_NUMBER.pattern})")


class Kind(NamedTuple):
    whole: str
    relationship: str
    part: str


def bill_kinds(context: Context) -> dict[str, Kind]:
    """Every type that has parts."""
    return {
        whole: Kind(whole, declared.part_of, part)
        for part, declared in context.ontology.types.items()
        if declared.part_of
        for whole in far_types(context, declared.part_of, part, True)
    }


def _title_kind(context: Context, text: str, kinds: dict[str, Kind]) -> Kind | None:
    """ "TAX INVOICE", "Quotation Q-17" and "견 적 서 (1차)" are titles; "Invoice no." is not."""
    for line in (*text.splitlines()[:3], text):
        for piece in re.split(r"[(\[/–—:]| - ", line)[:2] if len(line) < 60 else ():
            numbered = _TITLE_WITH_NUMBER.fullmatch(piece.strip())
            words = phrase(context, numbered[1] if numbered else piece)
            if words and (named := sorted(words[-1].types & kinds.keys())):
                return kinds[named[0]]
    return None


def _titles(
    context: Context, lines: Sequence[Line], kinds: dict[str, Kind]
) -> Iterator[tuple[int, Kind]]:
    for number, line in enumerate(lines):
        for place, spot in enumerate(line.spots if len(line.spots) <= 4 else line.spots[:1]):
            following = line.spots[place + 1 : place + 2]
            is_label = any(s.left == spot.right + 1 and re.search(r"\d", s.text) for s in following)
            is_reference = number > 2 and re.search(r"\d", spot.text)
            if not (is_label or is_reference) and (kind := _title_kind(context, spot.text, kinds)):
                yield number, kind


def _kind_by_label(
    context: Context, entries: Sequence[Entry], kinds: dict[str, Kind]
) -> Kind | None:
    """With no title, the first label such as "Invoice no." says what the form is."""
    for entry in entries:
        words = phrase(context, entry.label)
        named = [kinds[t] for word in words for t in sorted(word.named) if t in kinds]
        if named and entry.text and senses_for(context, entry.label, entry).as_name(named[0].whole):
            return named[0]
    return None


def _number(
    context: Context, whole: str, lines: Sequence[Line], entries: Sequence[Entry], title: int
) -> Entry | None:
    def rank(entry: Entry) -> float:
        is_sum = re.search(r"\d,\d{3}", entry.text)
        return (
            senses_for(context, entry.label, entry).as_name(whole)
            if entry.text and not is_sum
            else 0.0
        )

    best = max(entries, key=rank, default=None)
    if best and rank(best) > GENERIC:
        return best
    for line in lines[title : title + 2] if title >= 0 else ():
        for spot in line.spots:
            found = _TITLE_WITH_NUMBER.fullmatch(spot.text.partition("\n")[0])
            if found and any(whole in word.types for word in phrase(context, found[1])):
                return Entry(whole, found[2], title, spot, spot)
    return best if best and rank(best) else _only_id(context, entries)


def _only_id(context: Context, entries: Sequence[Entry]) -> Entry | None:
    """Every bill has a number, so a lone "Docket no." at the top is it. "Order no." is not."""
    ids = [e for e in entries if e.line < HEAD_LINES and _NUMBER.fullmatch(e.text)]
    ids = [entry for entry in ids if is_lone_head(context, entry.label, "ids")]
    return ids[0] if len(ids) == 1 else None


def _add_properties(context: Context, plan: Plan, entries: Sequence[Entry], lines_end: int) -> None:
    """Of two sums with one label the last counts, and a "Total" before the tax is the subtotal."""
    declared = context.ontology.types[plan.type].properties
    claims = [
        (sense.hinted, -entry.line if is_sum else sense.rank, entry, senses, sense.key)
        for entry in entries
        for senses in [senses_for(context, entry.label, entry)]
        for sense in senses.as_property(plan.type)
        for is_sum in [declared[sense.key].kind == "money"]
        if all(plan.type in word.named for word in sense.qualifiers)
        if not sense.hinted or (entry.line >= lines_end and UNKNOWN not in senses.words)
    ]
    taken: dict[str, Entry] = {}
    for hinted, _, entry, senses, key in sorted(claims, key=lambda claim: claim[:2]):
        repeats = hinted and any(entry.text == other.text for other in taken.values())
        if key not in taken and entry not in taken.values() and not repeats:
            taken[key] = entry
            plan.columns.append(senses)
            plan.subject.fields.append(Field(senses, key, (plan.type,)))


def _bare_date(
    context: Context, whole: str, head: Sequence[Line], entries: Sequence[Entry]
) -> list[Entry]:
    """The one date at the top with no label, or the earliest under an unknown one."""
    labelled = {e.value for e in entries if not is_unspoken(senses_for(context, e.label, e))}
    dates = [spot for line in head for spot in line.spots if spot not in labelled]
    dates = [spot for spot in dates if date_readings(spot.text) and not spot.text.isdigit()]
    days = [day for entry in entries if (day := first_day(entry.text))]
    dates = [
        spot
        for spot in dates
        if spot not in {e.value for e in entries} or first_day(spot.text) == min(days, default="")
    ]
    declared = context.ontology.types[whole].properties
    keys = [key for key, prop in declared.items() if prop.kind == "date"]
    return (
        [Entry(keys[0], dates[0].text, 0, dates[0], dates[0])] if keys and len(dates) == 1 else []
    )


def _plan(
    context: Context,
    whole: str,
    number: Entry,
    entries: list[Entry],
    head: Sequence[Line],
    end: int,
) -> Plan:
    name = senses_for(context, number.label, number)
    plan = Plan(whole, Party(name, (whole,)), [name])
    _add_properties(context, plan, [entry for entry in entries if entry is not number], end)
    declared = context.ontology.types[whole].properties
    if not any(declared[found.key].kind == "date" for found in plan.subject.fields):
        _add_properties(context, plan, _bare_date(context, whole, head, entries), end)
    return plan


def _add_lines(context: Context, kind: Kind, found: LineTable, whole: Mention, read: Read) -> None:
    table = as_table(context, found)
    columns = {
        head: Senses(context, column, set())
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


def _read_bill(context: Context, kind: Kind, lines: Sequence[Line], title: int) -> Form | None:
    tables = find_line_tables(context, kind.whole, kind.part, lines)
    in_tables = {line for table in tables for line in table.lines}
    rest = [Line(line.block, line.row, []) if line in in_tables else line for line in lines]
    entries = find_entries(context, rest)
    stated = [entry for entry in entries if entry.text] + [s for t in tables for s in t.sums]
    if (number := _number(context, kind.whole, lines, entries, title)) is None:
        return None
    end = lines.index(tables[-1].items[-1]) if tables else 0
    plan = _plan(context, kind.whole, number, stated, rest[: end or HEAD_LINES], end)
    add_unlabelled_sums(context, plan, rest, stated)
    if not tables and (
        not specific_fields(context, plan) or has_unread_lines(context, plan, rest, stated)
    ):
        return None  # its sums would load unchecked
    add_parties(context, plan, rest, entries, title)
    table = form_table([number], ())
    table.columns, table.nearby = [s.column for s in plan.columns], [e.text for e in stated]
    if not specific_fields(context, plan):
        table.notes.append("no sum was found under the line items")
    if not tables:
        table.notes.append("it has no line items to check its sums against")
    read = read_planned(context, table, plan)
    for item, found in product(read.extraction.entities.get(kind.whole, []), tables):
        _add_lines(context, kind, found, Mention(item.name, (kind.whole,)), read)
    blocks = {column.cited[0].block or 0 for column in table.columns}
    blocks |= {line.block for line in in_tables}
    read.extraction.layout, read.extraction.blocks = "form", tuple(sorted(blocks))
    return Form(kind.whole, stated, read, table.notes, blocks | fully_read(lines, stated))


def _is_register(context: Context, lines: Sequence[Line], kinds: dict[str, Kind]) -> bool:
    """Whether a header for the number stands over several numbers."""
    for at, line in enumerate(lines):
        for spot in line.spots if len(line.spots) > 2 and line.row is not None else ():
            under = [
                s.text for low in lines[at + 1 : at + 3] for s in low.spots if s.left == spot.left
            ]
            numbers = len(under) == 2 and all(_NUMBER.fullmatch(n) and len(n) > 2 for n in under)
            if numbers and any(word.named & kinds.keys() for word in phrase(context, spot.text)):
                return True
    return False


def bill_in(context: Context, head: Sequence[Line]) -> bool:
    """Whether the first lines of a sheet, slide or file say that it may be a bill."""
    kinds = bill_kinds(context)
    short = (
        spot.text[:60]
        for line in head
        if len(line.spots) <= 4 or line is head[0]
        for spot in line.spots
    )
    mentioned = any(word.named & kinds.keys() for text in short for word in phrase(context, text))
    return mentioned and not _is_register(context, head, kinds)


def _pages(
    context: Context, lines: Sequence[Line], titles: list[tuple[int, Kind]]
) -> Iterator[tuple[int, int, int, Kind]]:
    """Each bill's first line, end, title line and kind. Only after line items can one start."""
    if not titles:
        return
    start, (title, kind) = 0, titles[0]
    for later, next_kind in titles[1:]:
        page = lines[start:later]
        alike = lines[later].spots[0].left == lines[title].spots[0].left
        if alike and find_line_tables(context, kind.whole, kind.part, page):
            yield start, later, title, kind
            start, title, kind = later, later, next_kind
    yield start, len(lines), title, kind


def read_bills(context: Context, lines: Sequence[Line], headings: Sequence[str]) -> Iterator[Form]:
    """One bill, or several where the title comes again."""
    kinds = bill_kinds(context)
    titles = list(_titles(context, lines, kinds))
    if not titles or titles[0][0] >= HEAD_LINES:
        named = (_title_kind(context, heading, kinds) for heading in headings)
        kind = next(filter(None, named), None) or _kind_by_label(
            context, find_entries(context, lines[:HEAD_LINES]), kinds
        )
        titles = [(-1, kind)] if kind else []
    for start, end, title, kind in _pages(context, lines, titles):
        if bill := _read_bill(context, kind, lines[start:end], title - start):
            yield bill

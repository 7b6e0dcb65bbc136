"""Finds a bill's own fields: its number, its date and its labelled sums."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from opsgraph.importers.rules.bills.titles import BILL_NUMBER, HEAD_LINES, NUMBERED_TITLE, Bill
from opsgraph.importers.rules.columns.heads import first_day, is_unspoken
from opsgraph.importers.rules.columns.senses import GENERIC, PropertySense, Senses
from opsgraph.importers.rules.forms.fields import Entry
from opsgraph.importers.rules.forms.lines import Line
from opsgraph.importers.rules.lexicon import UNKNOWN
from opsgraph.importers.rules.plan import Plan
from opsgraph.importers.rules.wording import is_lone_head, phrase
from opsgraph.normalize.dates import date_readings
from opsgraph.ontology.context import Context

_THOUSANDS = re.compile(r"\d,\d{3}")


def find_number(context: Context, bill: Bill, entries: Sequence[Entry]) -> Entry | None:
    """Under a label such as "Invoice no.", in the title, or under any label for a number."""
    ranks = {
        entry: entry.senses(context).as_name(bill.kind.whole)
        for entry in entries
        if not _THOUSANDS.search(entry.text)
    }
    best = max(filter(ranks.get, ranks), key=ranks.__getitem__, default=None)
    if best and ranks[best] > GENERIC:
        return best
    return _number_in_title(context, bill) or best or _only_id(context, entries)


def _number_in_title(context: Context, bill: Bill) -> Entry | None:
    if bill.title < 0:
        return None
    for spot in (spot for line in bill.lines[bill.title :][:2] for spot in line.spots):
        found = NUMBERED_TITLE.fullmatch(spot.text.partition("\n")[0])
        if found and any(bill.kind.whole in word.types for word in phrase(context, found[1])):
            return Entry.bare(bill.kind.whole, found[2], spot, bill.title)
    return None


def _only_id(context: Context, entries: Sequence[Entry]) -> Entry | None:
    """Every bill has a number, so a lone "Docket no." at the top is it. "Order no." is not."""
    ids = [e for e in entries if e.line < HEAD_LINES and BILL_NUMBER.fullmatch(e.text)]
    ids = [entry for entry in ids if is_lone_head(context, entry.label, "ids")]
    return ids[0] if len(ids) == 1 else None


class _Option(NamedTuple):
    rank: tuple[int, ...]  # lower is surer
    entry: Entry
    senses: Senses
    sense: PropertySense


def _options(context: Context, whole: str, entry: Entry, last_item: int) -> Iterator[_Option]:
    """A vague label counts only under the items. Of two sums with one label the last counts."""
    senses, declared = entry.senses(context), context.ontology.types[whole].properties
    for sense in senses.as_property(whole):
        is_own = all(whole in word.named for word in sense.qualifiers)
        if is_own and not (sense.hinted and (entry.line < last_item or UNKNOWN in senses.words)):
            is_sum = declared[sense.key].kind == "money"
            rank = (sense.hinted, -entry.line) if is_sum else sense.rank
            yield _Option(rank, entry, senses, sense)


def add_properties(context: Context, plan: Plan, entries: Sequence[Entry], last_item: int) -> None:
    """Each goes to its surest label. A "Total" before the tax is left to be the subtotal."""
    options = [found for e in entries for found in _options(context, plan.type, e, last_item)]
    taken: dict[str, Entry] = {}
    for _, entry, senses, sense in sorted(options, key=lambda found: found.rank):
        repeats = sense.hinted and any(entry.text == other.text for other in taken.values())
        if sense.key not in taken and entry not in taken.values() and not repeats:
            taken[sense.key] = entry
            plan.add_field(plan.subject, senses, sense.key)


def add_bare_date(
    context: Context, plan: Plan, head: Sequence[Line], entries: Sequence[Entry]
) -> None:
    """The one date at the top with no label, or the earliest under an unknown one."""
    declared = context.ontology.types[plan.type].properties
    keys = [key for key, prop in declared.items() if prop.kind == "date"]
    if not keys or any(found.key in keys for found in plan.subject.fields):
        return
    earliest = min(filter(None, (first_day(entry.text) for entry in entries)), default="")
    other = {
        entry.value
        for entry in entries
        if first_day(entry.value.text) != earliest or not is_unspoken(entry.senses(context))
    }
    dates = [spot for line in head for spot in line.spots if spot not in other]
    dates = [spot for spot in dates if date_readings(spot.text) and not spot.text.isdigit()]
    if len(dates) == 1:
        add_properties(context, plan, [Entry.bare(keys[0], dates[0].text, dates[0])], 0)

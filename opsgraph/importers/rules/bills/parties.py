"""Finds who a bill is from and to: by their labels first, and then by where names stand."""

from collections.abc import Iterator, Sequence

from opsgraph.importers.rules.bills.letterhead import (
    find_addressee,
    find_letterhead,
    find_remaining,
)
from opsgraph.importers.rules.bills.sides import REACH, Side, Sides, party_name
from opsgraph.importers.rules.forms.fields import Entry
from opsgraph.importers.rules.forms.lines import Line, Spot, under
from opsgraph.importers.rules.marks import marks
from opsgraph.importers.rules.plan import Party, Plan, Tie
from opsgraph.importers.rules.wording import is_id_key, is_label
from opsgraph.ontology.context import Context
from opsgraph.ontology.vocabulary import term


def add_parties(
    context: Context, plan: Plan, lines: Sequence[Line], entries: Sequence[Entry], title: int
) -> None:
    """Adds each party to the plan, with a column for its name and for each of its properties."""
    sides = Sides(context, plan.type)
    sides.found += _in_columns(sides, lines)
    sides.found += _in_rows(sides, lines)
    sides.found += _labelled(sides, lines, entries)
    find_addressee(sides, lines)
    find_letterhead(sides, lines, entries, title)
    find_remaining(sides, lines, entries)
    for entry in entries:
        if entry.text and (side := sides.side_of(entry)) and side.relationship:
            sides.give(side, entry)
    for side in sorted(sides.found, key=lambda s: s.relationship != sides.declared.letterhead):
        _give_number_beside(sides, side, lines, entries)
    for side in sides.found:
        if side.name and not any(tie.relationship == side.relationship for tie in plan.ties):
            name = side.name.senses(context, side.name.label or side.relationship)
            party = Party(name, (sides.party_types[side.relationship],), single=True)
            plan.columns.append(name)
            plan.others.append(party)
            plan.ties.append(Tie(plan.subject, party, side.relationship, False))
            for key, detail in side.details.items():
                plan.add_field(party, detail.senses(context), key)


def _give_number_beside(
    sides: Sides, side: Side, lines: Sequence[Line], entries: Sequence[Entry]
) -> None:
    """A party's number may be the next thing on the row of its name, with or without a label."""
    if not (side.relationship and side.name):
        return
    name, type_ = side.name.value, sides.party_types[side.relationship]
    row = (spot for line in lines if name in line.spots for spot in line.spots)
    if (beside := next((spot for spot in row if spot.left > name.right), None)) is None:
        return
    entry = next((e for e in entries if e.spot is beside and e.text), None)
    if entry is None:
        typical = marks(sides.context.ontology).typical[type_]
        label = next((key for key in typical if typical[key].match(beside.text)), "")
        entry = Entry.bare(label, beside.text, beside, side.name.line)
    key = sides.key_of(type_, entry)
    if not is_id_key(sides.context, key) or sides.side_of(entry) not in (None, side):
        return
    if not _may_be_writers(sides, side, key, entry, entries):
        side.details.setdefault(key, entry)


def _may_be_writers(
    sides: Sides, side: Side, key: str, entry: Entry, entries: Sequence[Entry]
) -> bool:
    """The writer's number often stands opposite the addressee, among the bill's own fields."""
    writer = sides.declared.letterhead
    if side.relationship == writer:
        return False
    told = any(key in other.details for other in sides.found if other.relationship == writer)
    near = (other for other in entries if abs(other.line - entry.line) == 1)
    return not told and any(other.spot.left == entry.spot.left for other in near)


def _in_columns(sides: Sides, lines: Sequence[Line]) -> Iterator[Side]:
    """Parties as the columns of a small table, with their fields' labels down its side."""
    for number, line in enumerate(lines):
        heads = [spot for spot in line.spots if sides.relationship_of(spot.text)]
        if line.row is None or len(heads) < 2:
            continue
        below = [low for low in lines[number + 1 :][:REACH] if low.block == line.block]
        rows = [low for low in below if low.spots and low.spots[0].right < heads[0].left]
        for head in (head for head in heads if head.height == 1):
            side = Side(sides.relationship_of(head.text), number, head, -1)
            for row in rows:
                if value := under(row, head):
                    label = row.spots[0]
                    sides.give(side, Entry(label.text, value.text, number, label, value))
            if side.name:
                yield side


def _in_rows(sides: Sides, lines: Sequence[Line]) -> Iterator[Side]:
    """Parties as the rows of a small table, with their fields' labels along its top."""
    for number, line in enumerate(lines):
        if len(line.spots) <= 2 or not (relationship := sides.relationship_of(line.spots[0].text)):
            continue
        above = lines[max(number - 2, 0) : number]
        for top in (top for top in above if top.block == line.block and len(top.spots) > 1):
            side = Side(relationship, number, line.spots[0], -1)
            for head in top.spots:
                value = under(line, head)
                if value and value is not side.spot and is_label(sides.context, head.text):
                    sides.give(side, Entry(head.text, value.text, number, head, value))
            if side.name and side.details:
                yield side


def _labelled(sides: Sides, lines: Sequence[Line], entries: Sequence[Entry]) -> Iterator[Side]:
    for entry in entries:
        right = max(entry.value.right, entry.spot.right) + 1
        if relationship := sides.relationship_of(entry.label):
            name = party_name(sides.context, _past_label(sides, lines, entry))
            yield Side(relationship, entry.line, entry.spot, right, name)
        elif term(entry.label) in marks(sides.context.ontology).bystanders:
            yield Side("", entry.line, entry.spot, right)


def _past_label(sides: Sides, lines: Sequence[Line], entry: Entry) -> Entry:
    """In "Buyer | Trading as | Acme Ltd" the second cell is a label too."""
    if not entry.text or sides.is_firm(entry.text):
        return entry
    pair = lines[entry.line : entry.line + 2]
    firm = _firm_beside(sides, pair, entry) or _firm_under(sides, pair, entry.spot)
    return Entry(entry.label, firm.text, entry.line, entry.spot, firm) if firm else entry


def _firm_beside(sides: Sides, pair: Sequence[Line], entry: Entry) -> Spot | None:
    """Unless it stands under the other party's label."""
    own = (spot for line in pair if entry.value in line.spots for spot in line.spots)
    firm = next((spot for spot in own if spot.adjoins(entry.value)), None)
    if firm is None or not sides.is_firm(firm.text):
        return None
    head = under(pair[0], firm)
    return None if head and head is not entry.spot and is_label(sides.context, head.text) else firm


def _firm_under(sides: Sides, pair: Sequence[Line], label: Spot) -> Spot | None:
    """In a row of three labels or more, over as many values."""
    if len(pair) < 2 or not 2 < len(pair[0].spots) == len(pair[1].spots):
        return None
    spot = under(pair[1], label)
    unlabelled = not any(is_label(sides.context, other.text) for other in pair[1].spots)
    return spot if spot and unlabelled and sides.is_firm(spot.text) else None

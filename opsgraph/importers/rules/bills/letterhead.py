"""Finds the parties that no label names: by a salutation, a letterhead or a signature."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from opsgraph.importers.rules.bills.sides import REACH, STREET, Side, Sides, party_name
from opsgraph.importers.rules.columns.senses import TYPED
from opsgraph.importers.rules.forms.fields import Entry
from opsgraph.importers.rules.forms.lines import Line, Spot
from opsgraph.importers.rules.marks import marks
from opsgraph.importers.rules.wording import has, is_firm_label, is_label, phrase
from opsgraph.ontology.context import Context
from opsgraph.ontology.vocabulary import term

_LETTERHEAD_LINES = 6
_SIGNATURE_LINES = 2
# A few words with no colon and no long number, and not a remark in brackets.
_NAME = re.compile(r"(?!\(.*\)$|.*\d{3}|.*[:@])[\w(㈜]\S*(?: \S+){0,5}")


def find_addressee(sides: Sides, lines: Sequence[Line]) -> None:
    """The name before a salutation, in the same cell or the one to its left."""
    salutation, relationship = marks(sides.context.ontology).salutation, sides.declared.addressee
    for number, line in enumerate(lines):
        for place, spot in enumerate(line.spots):
            if salutation.search(spot.text) and not sides.has(relationship):
                named = spot if salutation.sub("", spot.text) else line.spots[max(place - 1, 0)]
                text = named.text.replace("：", ":").rpartition(":")[2].strip()
                name = party_name(sides.context, Entry.bare("", text, named, number))
                sides.found.append(Side(relationship, number, named, named.right, name))


def find_letterhead(
    sides: Sides, lines: Sequence[Line], entries: Sequence[Entry], title: int
) -> None:
    """The writer, where no label says so: a stray "Company" field, or a name at the top."""
    relationship = sides.declared.letterhead
    if not relationship or sides.has(relationship):
        return
    type_ = sides.party_types[relationship]
    stray = [entry for entry in entries if entry.text and sides.side_of(entry) is None]
    if firms := [entry for entry in stray if entry.senses(sides.context).as_name(type_) >= TYPED]:
        if len({entry.text for entry in firms}) == 1:  # of two, either could be the writer
            top = max(firms[0].line - 2, 0)
            sides.found.append(Side(relationship, top, firms[0].spot, firms[0].value.right + 1))
        return
    details = [entry for entry in stray if sides.key_of(type_, entry)]
    for name in _names_at_top(sides, lines, _taken(sides, entries, title)):
        side = Side(relationship, name.line, name.spot, name.spot.right + 1, name)
        if (
            name.line <= max(title, 0)
            or sides.is_firm(name.text)
            or any(map(side.reaches, details))
        ):
            sides.found.append(side)
            return


def _taken(sides: Sides, entries: Sequence[Entry], title: int) -> set[Spot]:
    """The values of labels. What stands under the title is no value of it."""
    fields = [e for e in entries if e.line != title or e.value.left > e.spot.left]
    names = {side.name.value for side in sides.found if side.name}
    return names | {entry.value for entry in fields if entry.value is not entry.spot}


def _names_at_top(sides: Sides, lines: Sequence[Line], taken: set[Spot]) -> Iterator[Entry]:
    context = sides.context
    for number, line in enumerate(lines[:_LETTERHEAD_LINES]):
        for spot in (s for s in line.spots if s not in taken and not _may_be_label(sides, line, s)):
            name = party_name(context, Entry.bare("", spot.text, spot, number))
            if name is None or not _NAME.fullmatch(name.text) or is_label(context, name.text):
                continue
            named = {type_ for word in phrase(context, name.text) for type_ in word.types}
            if not any(context.ontology.types[type_].letterhead for type_ in named):
                yield name


def _may_be_label(sides: Sides, line: Line, spot: Spot) -> bool:
    """An unknown label stands among other labels, or straight before a value."""
    if line.row is None or sides.is_firm(spot.text):
        return False
    others = [other for other in line.spots if other is not spot]
    if len(others) > 1 and all(is_label(sides.context, other.text) for other in others):
        return True
    return any(_may_be_value(sides, other.text) for other in others if other.adjoins(spot))


def _may_be_value(sides: Sides, text: str) -> bool:
    """A letterhead's name may be followed by a field or an address, but by no other text."""
    is_field = is_label(sides.context, text.partition(":")[0])
    return sides.is_firm(text) or not (is_field or STREET.match(text))


def find_remaining(sides: Sides, lines: Sequence[Line], entries: Sequence[Entry]) -> None:
    """With one party known, the other is the only company left at the top or foot."""
    known = {term(side.name.text) for side in sides.found if side.relationship and side.name}
    missing = [name for name in sides.party_types if not sides.has(name)]
    if len(known) != 1 or len(missing) != 1:
        return
    names = list(_unclaimed(sides, entries))
    if missing[0] == sides.declared.letterhead:
        names += _signatures(sides.context, lines)
    firms = [name for name in names if sides.is_firm(name.text) and term(name.text) not in known]
    if len(firms) == 1:
        name = firms[0]
        sides.found.append(Side(missing[0], name.line, name.spot, name.value.right + 1, name))


def _unclaimed(sides: Sides, entries: Sequence[Entry]) -> Iterator[Entry]:
    """The values at the top whose labels give them no other part, as "Carrier" does."""
    context, aside = sides.context, {side.spot for side in sides.found}
    for entry in entries:
        words = phrase(context, entry.label)
        told = has(words, "labels", "vetoes") or any(word.is_role for word in words)
        other = told or marks(context.ontology).other_modifiers.match(entry.label)
        free = entry.line < REACH * 2 and entry.spot not in aside
        if free and not other and (name := party_name(context, entry)):
            yield name


def _signatures(context: Context, lines: Sequence[Line]) -> Iterator[Entry]:
    """A last line of its own, up to a word such as "대표이사"."""
    for number, line in list(enumerate(lines))[-_SIGNATURE_LINES:]:
        if len(line.spots) == 1:
            spot = line.spots[0]
            words = takewhile(lambda word: not is_firm_label(context, word), spot.text.split())
            if _NAME.fullmatch(text := " ".join(words)) and len(text.split()) <= 2:
                yield Entry.bare("", text, spot, number)

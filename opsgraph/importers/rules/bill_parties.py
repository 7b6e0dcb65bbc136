"""Finds who a bill is from and to, and which of its fields are theirs."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from opsgraph.importers.rules.fields import Entry, Line, Spot, inline
from opsgraph.importers.rules.marks import marks
from opsgraph.importers.rules.plan import Field, Party, Plan, Tie
from opsgraph.importers.rules.senses import Senses, far_types
from opsgraph.importers.rules.table import Series
from opsgraph.importers.rules.wording import is_label, phrase
from opsgraph.ontology.context import Context
from opsgraph.ontology.vocabulary import term

_REACH = 8  # lines from a party's label to the last of its own fields
_HEAD_LINES = 6


@dataclass(eq=False)
class Side:
    """One party's corner of the page."""

    relationship: str
    line: int
    spot: Spot
    right: int  # the last column that its fields may start in
    name: Entry | None = None
    details: dict[str, Entry] = field(default_factory=dict)

    def reaches(self, entry: Entry) -> bool:
        in_cells = self.spot.at.row is not None, entry.spot.at.row is not None
        together = self.spot.at.block == entry.spot.at.block if all(in_cells) else not any(in_cells)
        level = 0 <= entry.line - self.line <= _REACH
        return (
            together
            and level
            and self.spot.left <= entry.spot.right
            and entry.spot.left <= self.right
        )


def senses_for(context: Context, label: str, entry: Entry) -> Senses:
    series = entry.series
    return Senses(context, Series((label,), series.cells, None, series.cited, series.struck), set())


def _first_line(context: Context, entry: Entry) -> Entry | None:
    """A party's name without the address under it, or the salutation after it."""
    text = marks(context.ontology).salutation.sub("", entry.text.partition("\n")[0]).strip()
    if not text or text[0].isdigit() and " " in text or context.vocabulary.is_placeholder(text):
        return None
    return Entry(entry.label, text, entry.line, entry.spot, entry.value)


class _Sides:
    def __init__(self, context: Context, whole: str) -> None:
        self.context, self.declared = context, context.ontology.types[whole]
        self.party_types = {
            name: far[0]
            for name in context.ontology.relationships
            if (far := far_types(context, name, whole, False))
            and not context.ontology.types[far[0]].part_of
        }
        self.sides: list[Side] = []

    def _relationship(self, label: str) -> str:
        """ "Bill to" names its relationship; "From" and "To" depend on who wrote the page."""
        if not is_label(self.context, label):
            return ""
        words = self.context.ontology.words
        if term(label) in map(term, words.senders):
            return self.declared.letterhead
        if term(label) in map(term, words.recipients):
            return self.declared.addressee
        found = phrase(self.context, label.partition("(")[0])
        ends = [[e for e in word.ends if e.relationship in self.party_types] for word in found]
        others = [word for word, own in zip(found, ends, strict=True) if not own]
        plain = all(
            w.is_filler or "names" in w.general or w.named & set(self.party_types.values())
            for w in others
        )
        return next((own[0].relationship for own in ends if own and plain), "")

    def find_labelled(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            if relationship := self._relationship(entry.label):
                right = max(entry.value.right, entry.spot.right) + 1
                self.sides.append(
                    Side(
                        relationship,
                        entry.line,
                        entry.spot,
                        right,
                        _first_line(self.context, entry),
                    )
                )
            elif (
                any(
                    "vetoes" in w.general or "labels" in w.general
                    for w in phrase(self.context, entry.label)[:1]
                )
                and not entry.text[:1].isdigit()
                and entry.value is not entry.spot
                and entry.value.left == entry.spot.left
            ):
                self.sides.append(Side("", entry.line, entry.spot, entry.spot.right + 1))

    def find_addressee(self, lines: Sequence[Line]) -> None:
        salutation = marks(self.context.ontology).salutation
        for number, line in enumerate(lines):
            for place, spot in enumerate(line.spots):
                if salutation.search(spot.text) and not self._has(self.declared.addressee):
                    named = spot if salutation.sub("", spot.text) else line.spots[max(place - 1, 0)]
                    name = _first_line(self.context, Entry("", named.text, number, named, named))
                    self.sides.append(
                        Side(self.declared.addressee, number, named, named.right, name)
                    )

    def _has(self, relationship: str) -> bool:
        return any(side.relationship == relationship and side.name for side in self.sides)

    def find_letterhead(self, lines: Sequence[Line], entries: Sequence[Entry], title: int) -> None:
        """A name that heads the page counts above the title, or if it shows that it is one."""
        relationship = self.declared.letterhead
        if not relationship or any(side.relationship == relationship for side in self.sides):
            return
        type_ = self.party_types[relationship]
        taken = {side.name.value for side in self.sides if side.name}
        taken |= {entry.value for entry in entries if entry.text and entry.value is not entry.spot}
        for entry in entries:
            if (
                entry.text
                and self._names_party(type_, entry)
                and not self._side_of(entry, nameless=False, same=True)
            ):
                self.sides.append(
                    Side(relationship, max(entry.line - 2, 0), entry.spot, entry.value.right + 1)
                )
                return
        for number, line in enumerate(lines[:_HEAD_LINES]):
            for spot in line.spots:
                text = spot.text.partition("\n")[0]
                if spot in taken or not self._could_be_name(text):
                    continue
                side = Side(
                    relationship, number, spot, spot.right + 1, Entry("", text, number, spot, spot)
                )
                numbered = any(
                    side.reaches(e)
                    and e.line - number < 4
                    and self._key(type_, e)
                    and self._side_of(e) is None
                    for e in entries
                )
                if (
                    number <= title
                    or numbered
                    or marks(self.context.ontology).certain[type_].match(text)
                ):
                    self.sides.append(side)
                    return

    def _could_be_name(self, text: str) -> bool:
        shaped = text[:1].isalpha() or text[:1] in "(㈜" and not text.endswith(")")
        titled = any(
            word.types
            for word in phrase(self.context, text)[-1:]
            if not word.named & set(self.party_types.values())
            and any(self.context.ontology.types[t].letterhead for t in word.types)
        )
        return (
            shaped
            and len(text.split()) <= 6
            and not (
                titled
                or is_label(self.context, text)
                or inline(self.context, text)
                or re_digits(text)
            )
        )

    def _names_party(self, type_: str, entry: Entry) -> bool:
        return (
            not self._relationship(entry.label)
            and senses_for(self.context, entry.label, entry).as_name(type_) >= 2
        )

    def _key(self, type_: str, entry: Entry) -> str:
        found = senses_for(self.context, entry.label, entry).as_property(type_)
        return next((sense.key for sense in found if not sense.hinted), "")

    def _side_of(self, entry: Entry, nameless: bool = False, same: bool = False) -> Side | None:
        words = phrase(self.context, entry.label)
        told = {end.relationship for word in words for end in word.ends} & set(self.party_types)
        near = [s for s in self.sides if (s.relationship in told if told else s.reaches(entry))]
        return max(near, key=lambda side: (side.spot.left, side.line), default=None)

    def add_details(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            side = self._side_of(entry) if entry.text else None
            if side is None or not side.relationship:
                continue
            type_ = self.party_types[side.relationship]
            if key := self._key(type_, entry):
                side.details.setdefault(key, entry)
            elif side.name is None and senses_for(self.context, entry.label, entry).as_name(type_):
                side.name = _first_line(self.context, entry)


def re_digits(text: str) -> bool:
    return sum(map(str.isdigit, text)) > 2


def add_parties(
    context: Context, plan: Plan, lines: Sequence[Line], entries: Sequence[Entry], title: int
) -> None:
    """Adds each party to the plan, with a column for its name and for each of its properties."""
    found = _Sides(context, plan.type)
    found.find_labelled(entries)
    found.find_addressee(lines)
    found.find_letterhead(lines, entries, title)
    found.add_details(entries)
    for side in found.sides:
        if not side.name or any(tie.relationship == side.relationship for tie in plan.ties):
            continue
        types = (found.party_types[side.relationship],)
        party = Party(
            senses_for(context, side.name.label or side.relationship, side.name), types, single=True
        )
        party.fields = [
            Field(senses_for(context, e.label, e), key, types) for key, e in side.details.items()
        ]
        plan.columns += [party.senses, *(own.senses for own in party.fields)]
        plan.others.append(party)
        plan.ties.append(Tie(plan.subject, party, side.relationship, False))

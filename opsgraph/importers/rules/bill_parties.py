"""Finds who a bill is from and to, and which of its fields are theirs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from opsgraph.importers.rules.fields import Entry, Line, Spot, under
from opsgraph.importers.rules.marks import marks
from opsgraph.importers.rules.plan import Field, Party, Plan, Tie
from opsgraph.importers.rules.senses import TYPED, Senses, far_types
from opsgraph.importers.rules.table import Series
from opsgraph.importers.rules.wording import has, is_firm_label, is_label, phrase
from opsgraph.normalize.dates import date_readings
from opsgraph.ontology.context import Context
from opsgraph.ontology.vocabulary import term

_REACH = 8  # lines from a party's label to the last of its own fields
_HEAD_LINES = 6
_STREET = re.compile(r"\d+ ")
# A few words with no colon and no long number, and not a remark in brackets.
_NAME = re.compile(r"(?!\(.*\)$|.*\d{3}|.*[:@])[\w(㈜]\S*(?: \S+){0,5}")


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


def _bare_name(context: Context, entry: Entry) -> Entry | None:
    """A party's name without its address, its department or a salutation."""
    words = marks(context.ontology)
    first, *rest = words.salutation.sub("", entry.text.partition("\n")[0]).split(",")
    text = ",".join([first, *takewhile(lambda part: term(part) in words.name_noise, rest)]).strip()
    before, _, last = text.rpartition(" ")
    kinds = [
        {t for t, certain in words.certain.items() if certain.match(part)}
        for part in (before, last)
    ]
    if all(kinds) and kinds[0] != kinds[1]:
        text = before
    if context.vocabulary.is_placeholder(text) or _STREET.match(text) or date_readings(text):
        return None
    return Entry(entry.label, text, entry.line, entry.spot, entry.value)


class _Sides:
    def __init__(self, context: Context, whole: str) -> None:
        self.context, self.declared = context, context.ontology.types[whole]
        ends = {
            name: far_types(context, name, whole, False) for name in context.ontology.relationships
        }
        types = context.ontology.types
        self.party_types = {
            name: far[0] for name, far in ends.items() if far and not types[far[0]].part_of
        }
        self.sides: list[Side] = []

    def _relationship(self, label: str) -> str:
        """The party that a label stands for. "From" and "To" depend on who wrote the page."""
        if not is_label(self.context, label):
            return ""
        outer, _, inner = label.partition("(")
        told = self._party_in(outer)
        return (told and self._party_in(inner)) or told

    def _party_in(self, text: str) -> str:
        words = phrase(self.context, text)
        if len(words) == 1 and has(words, "senders"):
            return self.declared.letterhead
        if len(words) == 1 and has(words, "recipients"):
            return self.declared.addressee
        told = ""
        for word in words:
            own = [end.relationship for end in word.ends if end.relationship in self.party_types]
            idle = word.general & {"fillers", "names"} or word.named & {*self.party_types.values()}
            if not (own or idle):
                return ""
            told = told or next(iter(own), "")
        return told

    def find_columns(self, lines: Sequence[Line]) -> None:
        """Parties as the columns of a small table, with their fields' labels down its side."""
        for number, line in enumerate(lines):
            heads = [
                (spot, self._relationship(spot.text)) for spot in line.spots if line.row is not None
            ]
            heads = [head for head in heads if head[1]]
            below = [low for low in lines[number + 1 :][:_REACH] if low.block == line.block]
            for spot, relationship in heads if len(heads) > 1 else ():
                side = Side(relationship, number, spot, -1)
                for lower in below:
                    value = under(lower, spot)
                    if value and spot.height == 1 and lower.spots[0].right < heads[0][0].left:
                        label = lower.spots[0]
                        self._add(side, Entry(label.text, value.text, number, label, value))
                self.sides += [side] if side.name else []

    def find_rows(self, lines: Sequence[Line]) -> None:
        """Parties as the rows of a small table, with their fields' labels along its top."""
        for number, line in enumerate(lines):
            relationship = self._relationship(line.spots[0].text) if len(line.spots) > 2 else ""
            above = lines[max(number - 2, 0) : number] if relationship else ()
            for top in (top for top in above if top.block == line.block and len(top.spots) > 1):
                side = Side(relationship, number, line.spots[0], -1)
                for head in top.spots:
                    if (
                        (value := under(line, head))
                        and value is not line.spots[0]
                        and is_label(self.context, head.text)
                    ):
                        self._add(side, Entry(head.text, value.text, number, head, value))
                self.sides += [side] if side.name and side.details else []

    def find_labelled(self, lines: Sequence[Line], entries: Sequence[Entry]) -> None:
        for entry in entries:
            right = max(entry.value.right, entry.spot.right) + 1
            if relationship := self._relationship(entry.label):
                name = _bare_name(self.context, self._past_label(lines, entry))
                self.sides.append(Side(relationship, entry.line, entry.spot, right, name))
            elif term(entry.label) in map(term, self.context.ontology.words.bystanders):
                self.sides.append(Side("", entry.line, entry.spot, right))

    def _past_label(self, lines: Sequence[Line], entry: Entry) -> Entry:
        """In "Buyer | Trading as | Acme Ltd" the second cell is a label too."""
        own = [line for line in lines[entry.line : entry.line + 2] if entry.value in line.spots]
        beside = (s for line in own for s in line.spots if s.left == entry.value.right + 1)
        firm = next((spot for spot in beside if self._is_firm(spot.text)), None)
        # Under two parties' labels stand two names.
        head = firm and under(lines[entry.line], firm)
        other = head and head is not entry.spot and is_label(self.context, head.text)
        if firm is None or other:
            firm = self._firm_under(lines[entry.line : entry.line + 2], entry.spot)
        if firm is None or not entry.text or self._is_firm(entry.text):
            return entry
        return Entry(entry.label, firm.text, entry.line, entry.spot, firm)

    def _firm_under(self, pair: Sequence[Line], label: Spot) -> Spot | None:
        """In a row of three labels or more, over as many values."""
        level = len(pair) == 2 and 2 < len(pair[0].spots) == len(pair[1].spots)
        spot = under(pair[1], label) if level else None
        unlabelled = level and not any(is_label(self.context, s.text) for s in pair[1].spots)
        return spot if spot and unlabelled and self._is_firm(spot.text) else None

    def find_addressee(self, lines: Sequence[Line]) -> None:
        salutation = marks(self.context.ontology).salutation
        for number, line in enumerate(lines):
            for place, spot in enumerate(line.spots):
                if salutation.search(spot.text) and not self._has(self.declared.addressee):
                    named = spot if salutation.sub("", spot.text) else line.spots[max(place - 1, 0)]
                    text = named.text.replace("：", ":").rpartition(":")[2].strip()
                    name = _bare_name(self.context, Entry("", text, number, named, named))
                    self.sides.append(
                        Side(self.declared.addressee, number, named, named.right, name)
                    )

    def _has(self, relationship: str) -> bool:
        return any(side.relationship == relationship for side in self.sides)

    def find_letterhead(self, lines: Sequence[Line], entries: Sequence[Entry], title: int) -> None:
        """The writer, where no label says so: a stray "Company" field, or a name at the top."""
        relationship = self.declared.letterhead
        if not relationship or self._has(relationship):
            return
        type_ = self.party_types[relationship]
        stray = [entry for entry in entries if entry.text and self._side_of(entry) is None]
        firms = [e for e in stray if senses_for(self.context, e.label, e).as_name(type_) >= TYPED]
        if len({entry.text for entry in firms}) == 1:  # of two, either could be the writer
            top = max(firms[0].line - 2, 0)
            self.sides.append(Side(relationship, top, firms[0].spot, firms[0].value.right + 1))
        if firms:
            return
        details = [entry for entry in stray if self._key(type_, entry)]
        taken = {side.name.value for side in self.sides if side.name}
        fields = [
            entry for entry in entries if entry.line != title or entry.value.left > entry.spot.left
        ]
        taken |= {entry.value for entry in fields if entry.value is not entry.spot}
        for name in self._names_at_top(lines, taken):
            side = Side(relationship, name.line, name.spot, name.spot.right + 1, name)
            certain = marks(self.context.ontology).certain[type_].match(name.text)
            if name.line <= max(title, 0) or certain or any(map(side.reaches, details)):
                self.sides.append(side)
                return

    def find_remaining(self, lines: Sequence[Line], entries: Sequence[Entry]) -> None:
        """With one party known, the other is the only company left at the top or foot."""
        known = {term(side.name.text) for side in self.sides if side.relationship and side.name}
        missing = self.party_types.keys() - {side.relationship for side in self.sides}
        if len(known) != 1 or len(missing) != 1:
            return
        relationship = missing.pop()
        names = list(self._unclaimed(entries))
        if relationship == self.declared.letterhead:
            names += self._signatures(lines)
        certain = marks(self.context.ontology).certain[self.party_types[relationship]]
        firms = [
            name for name in names if certain.match(name.text) and term(name.text) not in known
        ]
        for name in firms if len(firms) == 1 else ():
            self.sides.append(Side(relationship, name.line, name.spot, name.value.right + 1, name))

    def _unclaimed(self, entries: Sequence[Entry]) -> Iterator[Entry]:
        """The values at the top whose labels give them no other part, as "Carrier" does."""
        context, aside = self.context, {side.spot for side in self.sides}
        for entry in entries:
            words = phrase(context, entry.label)
            told = has(words, "labels") or has(words, "vetoes") or any(w.is_role for w in words)
            other = told or marks(context.ontology).other_modifiers.match(entry.label)
            free = entry.line < _REACH * 2 and entry.spot not in aside
            if free and not other and (name := _bare_name(context, entry)):
                yield name

    def _signatures(self, lines: Sequence[Line]) -> Iterator[Entry]:
        """A last line of its own, up to a word such as "대표이사"."""
        for number, line in list(enumerate(lines))[-2:]:
            if len(line.spots) == 1:
                spot = line.spots[0]
                words = takewhile(
                    lambda word: not is_firm_label(self.context, word), spot.text.split()
                )
                if _NAME.fullmatch(text := " ".join(words)) and len(text.split()) <= 2:
                    yield Entry("", text, number, spot, spot)

    def _is_firm(self, text: str) -> bool:
        certain = marks(self.context.ontology).certain
        return any(certain[type_].match(text) for type_ in self.party_types.values())

    def _heads(self, line: Line, spot: Spot) -> bool:
        """An unknown label stands among other labels, or straight before a value."""
        others = [other for other in line.spots if other is not spot]
        among = len(others) > 1 and all(is_label(self.context, other.text) for other in others)
        before = any(
            other.left == spot.right + 1
            and (
                self._is_firm(other.text)
                or (
                    not is_label(self.context, other.text.partition(":")[0])
                    and not _STREET.match(other.text)
                )
            )
            for other in others
        )
        return spot.at.row is not None and not self._is_firm(spot.text) and (among or before)

    def _names_at_top(self, lines: Sequence[Line], taken: set[Spot]) -> Iterator[Entry]:
        context = self.context
        for number, line in enumerate(lines[:_HEAD_LINES]):
            for spot in (s for s in line.spots if s not in taken and not self._heads(line, s)):
                name = _bare_name(context, Entry("", spot.text, number, spot, spot))
                if name is None or not _NAME.fullmatch(name.text) or is_label(context, name.text):
                    continue
                named = {type_ for word in phrase(context, name.text) for type_ in word.types}
                if not any(context.ontology.types[type_].letterhead for type_ in named):
                    yield name

    def _key(self, type_: str, entry: Entry) -> str:
        found = senses_for(self.context, entry.label, entry).as_property(type_)
        return next((sense.key for sense in found if not sense.hinted), "")

    def _side_of(self, entry: Entry) -> Side | None:
        words = phrase(self.context, entry.label)
        told = {end.relationship for word in words for end in word.ends} & set(self.party_types)
        near = [s for s in self.sides if (s.relationship in told if told else s.reaches(entry))]
        return max(near, key=lambda side: (side.spot.left, side.line), default=None)

    def _add(self, side: Side, entry: Entry) -> None:
        type_ = self.party_types[side.relationship]
        if key := self._key(type_, entry):
            side.details.setdefault(key, entry)
        elif side.name is None and (
            senses_for(self.context, entry.label, entry).as_name(type_)
            or (entry.group and marks(self.context.ontology).certain[type_].match(entry.text))
        ):
            side.name = _bare_name(self.context, entry)

    def add_details(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            if entry.text and (side := self._side_of(entry)) and side.relationship:
                self._add(side, entry)


def add_parties(
    context: Context, plan: Plan, lines: Sequence[Line], entries: Sequence[Entry], title: int
) -> None:
    """Adds each party to the plan, with a column for its name and for each of its properties."""
    found = _Sides(context, plan.type)
    found.find_columns(lines)
    found.find_rows(lines)
    found.find_labelled(lines, entries)
    found.find_addressee(lines)
    found.find_letterhead(lines, entries, title)
    found.find_remaining(lines, entries)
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

"""The corners of a bill that belong to its parties, and which fields stand in each."""

import re
from dataclasses import dataclass, field
from itertools import takewhile

from opsgraph.importers.rules.ends import outgoing
from opsgraph.importers.rules.forms.fields import Entry
from opsgraph.importers.rules.forms.lines import Spot
from opsgraph.importers.rules.marks import marks
from opsgraph.importers.rules.wording import has, is_label, phrase
from opsgraph.normalize.dates import date_readings
from opsgraph.ontology.context import Context
from opsgraph.ontology.vocabulary import term

REACH = 8  # lines from a party's label to the last of its own fields
STREET = re.compile(r"\d+ ")


@dataclass(eq=False)
class Side:
    """One party's corner of the page."""

    relationship: str  # none for a block such as "Ship to"
    line: int
    spot: Spot
    right: int  # the last column that its fields may start in; -1 if they are a table's
    name: Entry | None = None
    details: dict[str, Entry] = field(default_factory=dict)

    def reaches(self, entry: Entry) -> bool:
        in_cells = self.spot.at.row is not None, entry.spot.at.row is not None
        together = self.spot.at.block == entry.spot.at.block if all(in_cells) else not any(in_cells)
        level = 0 <= entry.line - self.line <= REACH
        return (
            together
            and level
            and self.spot.left <= entry.spot.right
            and entry.spot.left <= self.right
        )


def party_name(context: Context, entry: Entry) -> Entry | None:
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
    if context.vocabulary.is_placeholder(text) or STREET.match(text) or date_readings(text):
        return None
    return Entry(entry.label, text, entry.line, entry.spot, entry.value)


class Sides:
    """Those found so far on one bill."""

    def __init__(self, context: Context, whole: str) -> None:
        types = context.ontology.types
        self.context, self.declared = context, types[whole]
        self.party_types = {  # by relationship
            name: far[0]
            for name, far in outgoing(context, whole).items()
            if not types[far[0]].part_of
        }
        self.found: list[Side] = []

    def has(self, relationship: str) -> bool:
        return any(side.relationship == relationship for side in self.found)

    def is_firm(self, text: str) -> bool:
        """Whether a name can only be a party's, as "Acme Ltd" can."""
        certain = marks(self.context.ontology).certain
        return any(certain[type_].match(text) for type_ in self.party_types.values())

    def relationship_of(self, label: str) -> str:
        """The party that a label stands for. In "To (supplier)" the brackets have the last word."""
        if not is_label(self.context, label):
            return ""
        outer, _, inner = label.partition("(")
        told = self._party_in(outer)
        return (told and self._party_in(inner)) or told

    def _party_in(self, text: str) -> str:
        """A bare "From" or "To" depends on who writes this kind of bill."""
        words = phrase(self.context, text)
        if len(words) == 1 and has(words, "senders", "recipients"):
            return self.declared.letterhead if has(words, "senders") else self.declared.addressee
        told = ""
        for word in words:
            own = [end.relationship for end in word.ends if end.relationship in self.party_types]
            idle = word.is_in("fillers", "names") or word.named & {*self.party_types.values()}
            if not (own or idle):
                return ""
            told = told or next(iter(own), "")
        return told

    def side_of(self, entry: Entry) -> Side | None:
        """The party that its label names, or else the nearest one above and to the left."""
        words = phrase(self.context, entry.label)
        told = {end.relationship for word in words for end in word.ends} & set(self.party_types)
        near = [s for s in self.found if (s.relationship in told if told else s.reaches(entry))]
        return max(near, key=lambda side: (side.spot.left, side.line), default=None)

    def key_of(self, type_: str, entry: Entry) -> str:
        found = entry.senses(self.context).as_property(type_)
        return next((sense.key for sense in found if not sense.hinted), "")

    def give(self, side: Side, entry: Entry) -> None:
        """Takes a field as one of the party's properties, or as the name that it lacks."""
        type_ = self.party_types[side.relationship]
        if key := self.key_of(type_, entry):
            side.details.setdefault(key, entry)
        elif side.name is None and (
            entry.senses(self.context).as_name(type_) or (entry.group and self.is_firm(entry.text))
        ):
            side.name = party_name(self.context, entry)

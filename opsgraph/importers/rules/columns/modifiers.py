"""Tells a "Schema version" from an "Installed version": whether a header is another thing's.

Anything may have a version, a level or a status, so no list could hold the words that make one
another's: there every word must be known as harmless. Where the cells show what they are, as
addresses and a machine's sizes do, only a word that is known to change the meaning, or to name
another thing, counts against them.
"""

import re
from typing import NamedTuple

from opsgraph.importers.rules.columns.cells import remembered
from opsgraph.importers.rules.columns.rewording import foreign_part, has_own_word, without_words
from opsgraph.importers.rules.columns.senses import Senses
from opsgraph.importers.rules.lexicon import Word
from opsgraph.importers.rules.marks import marks, most_of
from opsgraph.importers.rules.names import OWN_KINDS
from opsgraph.importers.rules.wording import has, header_parts, is_vetoed, phrase
from opsgraph.ontology.context import Context
from opsgraph.ontology.model import Property

# "Version (Java)", but not a translation or a legend: "버전(Ver)", "Tier (1 = top)".
_WORD_IN_BRACKETS = re.compile(r"[A-Za-z ]+\([A-Za-z]{3,}\)|[가-힣 ]+\([가-힣]{2,}\)")
# Cores and memory come singly or in pairs; what is used or left of them is any figure.
_SIZE = re.compile(r"(?:1|[\d,]*[02468])(?:\.0+)?(?![\d.,])")


class _Claim(NamedTuple):
    """That a header is this property."""

    context: Context
    type: str
    key: str
    whose: str

    @property
    def prop(self) -> Property:
        return self.context.ontology.types[self.type].properties[self.key]

    def modifiers(self, text: str) -> list[str]:
        """What `text` says besides the property and its holder."""
        holder = (self.type, *self.context.ontology.types[self.type].aliases, *self.whose.split())
        rest = without_words(text, (*holder, *self.prop.aliases))
        if "/" in text and all(map(self._is_value, re.split(" ?/ ?", text))):
            return []  # it lists the choices: "Prod/Test"
        return foreign_part(self.context, rest, self.type, self.key).split()

    def _is_value(self, text: str) -> bool:
        return marks(self.context.ontology).typical[self.type][self.key].match(text)

    def is_changed_by(self, text: str) -> bool:
        others = marks(self.context.ontology).other_modifiers
        return any(others.match(m) and self._counts(text, m) for m in self.modifiers(text))

    def _counts(self, text: str, modifier: str) -> bool:
        """A filler does in front, or in brackets that hold no unit: "Min RAM", not "RTO (min)"."""
        text = text.casefold()
        stressed = text.startswith(modifier) or (not self.prop.unit and f"({modifier})" in text)
        return stressed or not all(word.is_filler for word in phrase(self.context, modifier))

    def is_all_said_by(self, text: str) -> bool:
        if all(word.key_for(self.type) == self.key for word in phrase(self.context, text)):
            return True
        words = (word for rest in self.modifiers(text) for word in phrase(self.context, rest))
        return all(map(self._is_harmless, words))

    def names_another(self, text: str) -> bool:
        words = [word for rest in self.modifiers(text) for word in phrase(self.context, rest)]
        if is_vetoed(words) or has(words, "in_use"):
            return True
        return any(word.named and not self._is_harmless(word) for word in words)

    def ends(self, text: str) -> bool:
        """It does in "Fleet memory (GB)", while "Memory channels" are channels."""
        said = phrase(self.context, text.partition("(")[0])
        last = [word for word in said if not word.is_filler][-1:]
        return any(word.key_for(self.type) == self.key for word in last)

    def is_heading(self, group: str) -> bool:
        """Whether a group only sorts the holder's own columns, as "Build" and "Platform" do."""
        words = phrase(self.context, group)
        return all(self.type in word.hints or self._is_harmless(word) for word in words)

    def _is_harmless(self, word: Word) -> bool:
        """Besides fillers and words for the holder, those for its place or its harm: "running"."""
        ontology = self.context.ontology
        ends = (ontology.relationships[end.relationship] for end in word.ends)
        return (
            word.is_in("fillers", "kinds", "ids")
            or self.type in word.named
            or (word.is_in("names") and ontology.types[self.type].naming == "listed")
            or any(
                end.impact == "history" or (end.impact == "spreads" and "frame" in end.implied_by)
                for end in ends
            )
        )


@remembered
def is_anothers(senses: Senses, type_: str, key: str, whose: str) -> bool:
    """`whose` is the header of the column that names its holder, if that is not the subject."""
    context, declared = senses.context, senses.context.ontology.types[type_]
    if declared.letterhead or declared.part_of:  # arithmetic checks a bill's columns
        return False
    *groups, label = senses.column.header or ("",)
    ends_in_property = any(word.properties for word in phrase(context, label)[-1:])
    if not (ends_in_property or has_own_word(context, label, type_, key)):
        return False  # it was known by its cells alone
    if is_last_resort(senses, type_, key) and any(type_ in w.types for w in senses.phrase[1:]):
        return True  # a "Management server IP"
    claim = _Claim(context, type_, key, whose)
    are_sizes = _are_sizes(senses, claim)
    groups = [own for own in groups if " " not in own and not (are_sizes and claim.is_heading(own))]
    if any(map(claim.is_changed_by, (label, *groups))):
        return True
    if are_sizes and claim.ends(label) and not claim.names_another(label):
        return False
    return not (_are_telling(senses, claim) or _is_all_known(senses, claim, label))


def goes_by_cells(senses: Senses, type_: str, key: str) -> bool:
    """Whether a size has an unknown word in its header, and so counts only with no rival."""
    claim, label = _Claim(senses.context, type_, key, ""), "".join(senses.column.header[-1:])
    return _are_sizes(senses, claim) and not _is_all_known(senses, claim, label)


def _is_all_known(senses: Senses, claim: _Claim, label: str) -> bool:
    return any(map(claim.is_all_said_by, _parts(senses, claim, label)))


def is_last_resort(senses: Senses, type_: str, key: str) -> bool:
    """A "Mgmt IP" is the host's own, as its hints say, but any plainer address comes first."""
    prop = senses.context.ontology.types[type_].properties[key]
    rest = without_words(senses.column.title, prop.aliases) if prop.kind == "ip" else ""
    return any(map(marks(senses.context.ontology).other_modifiers.match, rest.split()))


def _parts(senses: Senses, claim: _Claim, label: str) -> list[str]:
    """Brackets may be left out, unless they hold one word that is no unit or time zone."""
    whole = _WORD_IN_BRACKETS.fullmatch(label) and claim.prop.kind != "date"
    if whole and not senses.column.unit(claim.prop, claim.context.ontology.checks):
        return [label]
    return [part for part, _ in header_parts(label)]


def _are_sizes(senses: Senses, claim: _Claim) -> bool:
    """Figures that can be found `within` any text are of a kind that few other things have."""
    is_size = claim.prop.within and claim.prop.kind not in OWN_KINDS
    return bool(is_size) and most_of(_SIZE.match, senses.cells.sample, 0.8)


def _are_telling(senses: Senses, claim: _Claim) -> bool:
    """Anything may be "Active", and an event's row may grade all that the event touched."""
    ontology, kind = claim.context.ontology, claim.prop.kind
    is_event = ontology.types[claim.type].naming != "listed"
    if kind != "text" or claim.key in ontology.words.states or is_event:
        return kind in OWN_KINDS
    return senses.cells.are_typical(claim.type, claim.key)

"""What one column could be for a given type: its name, or one of its properties."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from opsgraph.importers.rules.columns.cells import Cells, remembered
from opsgraph.importers.rules.columns.rewording import Likeness, likeness, measures_other
from opsgraph.importers.rules.ends import joins_peers
from opsgraph.importers.rules.lexicon import UNKNOWN, Phrase, Word, lexicon
from opsgraph.importers.rules.marks import marks, most_of
from opsgraph.importers.rules.names import OWN_KINDS
from opsgraph.importers.rules.table import UNIQUE, Series, Table
from opsgraph.importers.rules.wording import (
    has,
    is_id_key,
    is_vetoed,
    telling_groups,
    wordings,
    words_in,
)
from opsgraph.ontology.context import Context

# How surely a header says that its column names things of a type. Higher is surer.
EXPLICIT = 3.0  # "Hostname"
TYPED = 2.0  # "Server"
WORDED = 1.5  # all that rank above this have a word for the type
_ID_OF_LISTED = 1.2  # "Server ID", which is often its name
GENERIC = 1.0  # "Name"
_ID_OF_TITLED = 0.55  # "Runbook ID", which seldom is
UNNAMED = 0.5  # the header says nothing, so the other columns must
# Steps too small to pass another rank: for a later alias, and for a header taken in part.
_PER_ALIAS, _NO_ALIAS, _PER_LOSS = 0.01, 30, 0.05

_MISTYPED = re.compile(r"\d[^%]*")
_LAST_ALIAS = 10  # later aliases of a property all count alike


class PropertySense(NamedTuple):
    hinted: bool  # by a vague word and the cells, not by an alias
    doubt: tuple[int, ...]  # lower is surer
    key: str
    qualifiers: Phrase  # the other words, which say whose property it is

    @property
    def rank(self) -> tuple[int, ...]:
        return self.hinted, *self.doubt


class Senses:
    """A column with the words of its header. `topics` are the relationships its table is about."""

    def __init__(self, context: Context, column: Series, topics: set[str] | None = None) -> None:
        self.context, self.column, self.topics = context, column, topics or set()
        self.wordings = wordings(context, column.header)
        self.phrase = self.wordings[0].words if self.wordings else ()  # the most complete one
        self.words = {word for wording in self.wordings for word in wording.words}
        self._described = {
            type_ for word in self.words for type_ in (*word.properties, *word.hints)
        }
        self.cells = Cells(context, column)
        self.answers: dict[object, Any] = {}

    @property
    def is_key(self) -> bool:
        return self.column.uniqueness >= UNIQUE and self.cells.holds_names

    @cached_property
    def starts(self) -> set[str]:
        """The relationships whose start the header may name, as "Caller" or "Primary" does."""
        return {name for word in self.words for name in word.starts}

    @cached_property
    def has_other_modifier(self) -> bool:
        return marks(self.context.ontology).other_modifiers.match(self.column.title)

    @cached_property
    def _telling_title(self) -> str:
        header = self.column.header
        return " ".join([*telling_groups(self.context, header), *header[-1:]])

    @cached_property
    def _idle_group_words(self) -> set[Word]:
        """Those above its last row that name no holder of an address: "Values", not "Vendor"."""
        words = words_in(self.context, self.column.header[:-1])
        return {w for w in words if w.properties and not (w.types or w.ends or is_vetoed([w]))}

    @cached_property
    def head(self) -> Word | None:
        """The last word of a header such as "Nominated engineer", if no other is known."""
        words = [word for word in self.phrase if word.types or not word.is_filler]
        if len(words) < 2 or not all(map(_is_vague, words[:-1])) or is_vetoed(words):
            return None
        title, cut = self.column.title, lexicon(self.context.ontology).phrase
        starts = (at for at in range(len(title)) if cut(title[at:])[:1] == (words[-1],))
        modifiers = title[: next(starts, len(title))]
        return None if marks(self.context.ontology).other_modifiers.match(modifiers) else words[-1]

    def as_name(self, type_: str) -> float:
        """How surely the header says that the column names things of this type; 0 if not."""
        best = 0.0
        for words, loss in self.wordings:
            if UNKNOWN not in words:
                best = max(best, self._name_rank(type_, words) - loss * _PER_LOSS)
        return best if best and self.cells.can_name(type_) else 0.0

    def _name_rank(self, type_: str, words: Phrase) -> float:
        own, rest = [], []
        for word in words:
            if type_ in word.named:
                own.append(word)
            elif self._may_accompany(type_, word):
                rest.append(word)
            else:
                return 0.0
        naming = self.context.ontology.types[type_].naming
        is_id, is_name = has(rest, "ids"), has(rest, "names")
        if not own:
            return GENERIC * (is_id if naming == "numbered" else is_name and not is_id)
        if is_id and naming != "numbered":
            return _ID_OF_LISTED if naming == "listed" else _ID_OF_TITLED
        aliases = [word.names[type_] for word in own if not word.types]
        if aliases or is_id or is_name:
            return EXPLICIT - min(aliases, default=_NO_ALIAS) * _PER_ALIAS
        return TYPED

    def _may_accompany(self, type_: str, word: Word) -> bool:
        """As "name" does in "Server name", and "primary" or "calling" before a type."""
        declared = self.context.ontology.relationships
        return word.is_in("fillers", "names", "ids") or any(
            type_ in declared[name].start for name in word.starts
        )

    def as_property(self, type_: str) -> list[PropertySense]:
        """The properties of this type that header and cells agree on, the surest first."""
        return self._properties(type_) if type_ in self._described and self.cells.sample else []

    @remembered
    def _properties(self, type_: str) -> list[PropertySense]:
        found: list[PropertySense] = []
        for words, loss in self.wordings:
            found += (*self._aliased(type_, words, loss), *self._hinted(type_, words, loss))
        return sorted(found, key=lambda sense: sense.rank)

    def _aliased(self, type_: str, words: Phrase, loss: int) -> Iterator[PropertySense]:
        if UNKNOWN in words:
            return
        for word in reversed(words):
            if (key := word.key_for(type_)) and self._may_hold(type_, key):
                rest = [other for other in words if other.key_for(type_) != key]
                if self.context.ontology.types[type_].properties[key].kind in OWN_KINDS:
                    rest = [other for other in rest if other not in self._idle_group_words]
                doubt = loss, bool(rest), min(word.properties[type_][1], _LAST_ALIAS)
                yield PropertySense(False, doubt, key, self._qualifiers(type_, key, rest))

    def _may_hold(self, type_: str, key: str) -> bool:
        """A few odd cells are the gate's to hold; a column of them means something else."""
        sample = self.cells.sample
        return (
            self.cells.share_fitting(type_, key) >= 0.3
            or self.cells.are_typical(type_, key)
            or (len(sample) < 3 and most_of(_MISTYPED.fullmatch, sample))
        )

    def _qualifiers(self, type_: str, key: str, rest: list[Word]) -> Phrase:
        """An "OS name" is the OS and a "Phone no." the phone, but an "OS code" is neither."""
        idle = ["fillers"]
        if self.context.ontology.types[type_].properties[key].kind != "text" or not has(
            rest, "ids"
        ):
            idle += "ids", "names"
        elif is_id_key(self.context, key):
            idle.append("ids")
        return tuple(word for word in rest if word.types or word.is_role or not word.is_in(*idle))

    def _hinted(self, type_: str, words: Phrase, loss: int) -> Iterator[PropertySense]:
        for word in words:
            for key in word.hints.get(type_, ()):
                rest = [other for other in words if other is not word]
                if is_vetoed(rest) or not self._bear_out(type_, key):
                    continue
                if not self._measures_other(type_, key):
                    whose = tuple(w for w in rest if self._says_whose(type_, key, w))
                    yield PropertySense(True, (loss, len(rest)), key, whose)

    def _bear_out(self, type_: str, key: str) -> bool:
        """Any cell can be read as text, so a text must be a typical one where there are such."""
        prop = self.context.ontology.types[type_].properties[key]
        if prop.common and self.cells.are_more_like_another(type_, key):
            return False
        return self.cells.are_typical(type_, key) or (
            not (prop.typical and prop.kind == "text") and self.cells.mostly_fit(type_, key)
        )

    def _says_whose(self, type_: str, key: str, word: Word) -> bool:
        """The first word of "Owner phone" does; that of "Hosted OS" is only a verb."""
        typical = self.context.ontology.types[type_].properties[key].typical
        idle = typical and word.is_verb and not joins_peers(self.context, type_, word)
        return bool(word.types or word.ends) and not (word.is_filler or idle)

    def _measures_other(self, type_: str, key: str) -> bool:
        return measures_other(self.context, self._telling_title, type_, key)

    @remembered
    def likeness(self, type_: str, key: str) -> Likeness:
        return likeness(self.context, self._telling_title, self.cells, type_, key)

    @remembered
    def shows(self, type_: str, key: str) -> bool:
        """Whether all cells can only be this property, and the header says nothing else."""
        if self._says_other_than(type_):
            return False
        kind = self.context.ontology.types[type_].properties[key].kind
        if kind in ("ip", "email"):
            return self.column.uniqueness == 1 == self.cells.share_fitting(type_, key)
        words = marks(self.context.ontology)
        telling = words.typical[type_][key]
        if kind == "phone":
            telling = words.within.get(key, telling)
        return most_of(telling.match, self.cells.sample, 1) and not self._measures_other(type_, key)

    @remembered
    def _says_other_than(self, type_: str) -> bool:
        return any(
            word.types
            or word.general - {"names"}
            or (word.is_role and not word.is_verb)
            or joins_peers(self.context, type_, word)
            for word in self.words
            if not word.is_filler and type_ not in word.named
        )


def _is_vague(word: Word) -> bool:
    return word is UNKNOWN or (
        bool(word.ends) and not (word.is_role or word.named or word.properties)
    )


def senses_of(context: Context, table: Table) -> list[Senses]:
    """A table's topics come from its titles, and from headers such as "Interface ID"."""
    headers = (words_in(context, [column.title]) for column in table.columns)
    about = words_in(context, table.titles)
    about += [word for words in headers if has(words, "ids", "labels") for word in words]
    topics = {topic for word in about for topic in word.topics}
    return [Senses(context, column, topics) for column in table.columns]

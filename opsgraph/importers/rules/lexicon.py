"""Every word of the ontology with all its senses, and the way to cut a header into such words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import NamedTuple

from opsgraph.ontology.model import EntityType, Ontology, Relationship
from opsgraph.ontology.vocabulary import per_ontology, singulars, term
from opsgraph.text import clean

# A Latin word, a number, or one syllable: Korean compounds are written without spaces.
_ATOM = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-zß-ž]+|\d+|[^\W\d_]")
_SHORT_FORMS = {"#": " no ", "can't": "cannot", "won't": "will not", "doesn't": "does not"}
_SHORT_FORM = re.compile("|".join(_SHORT_FORMS), re.IGNORECASE | re.ASCII)
_LONGEST_WORD = 12  # atoms
_UNKNOWN_COST = 3  # of an atom; a known word costs 1
_STRADDLING_COST = 0.5  # only breaks a tie
_GENERAL = (
    *("names", "ids", "fillers", "vetoes", "labels", "kinds", "states", "in_use"),
    *("legends", "flows", "senders", "recipients"),
)


class End(NamedTuple):
    """A header word's claim that its column names one end of a relationship."""

    relationship: str
    reverse: bool  # it names the start
    weak: bool  # the word is only a hint


@dataclass(eq=False)
class Word:
    """All that one spelling may mean. Ranks count from 0, the alias that is listed first."""

    types: set[str] = field(default_factory=set)  # that it is a word for
    names: dict[str, int] = field(default_factory=dict)  # whose name it heads: type -> rank
    properties: dict[str, tuple[str, int]] = field(default_factory=dict)  # type -> key, rank
    hints: dict[str, list[str]] = field(default_factory=dict)  # type -> keys
    ends: list[End] = field(default_factory=list)  # its senses in a header
    verbs: list[End] = field(default_factory=list)  # its senses on an arrow
    topics: set[str] = field(default_factory=set)  # the relationships that it titles
    general: set[str] = field(default_factory=set)  # the lists in `Words` that hold it

    @cached_property
    def named(self) -> set[str]:
        return self.types | set(self.names)

    @cached_property
    def starts(self) -> set[str]:
        return {end.relationship for end in self.ends if end.reverse}

    @cached_property
    def is_role(self) -> bool:
        """Whether it names a relationship's end by itself, as "owner" does."""
        return any(not end.weak for end in self.ends)

    @cached_property
    def is_verb(self) -> bool:
        return (
            not self.types
            and any(not verb.weak for verb in self.verbs)
            and "vetoes" not in self.general
        )

    @cached_property
    def is_filler(self) -> bool:
        return "fillers" in self.general

    @cached_property
    def is_only_on_arrows(self) -> bool:
        senses = self.named, self.properties, self.hints, self.ends, self.topics, self.general
        return bool(self.verbs) and not any(senses)

    def is_in(self, *lists: str) -> bool:
        return not self.general.isdisjoint(lists)

    def key_for(self, type_: str) -> str:
        """The property of this type that it is an alias of, if any."""
        return self.properties[type_][0] if type_ in self.properties else ""


Phrase = tuple[Word, ...]
UNKNOWN = Word()
NUMBER = Word(general={"fillers"})


class Lexicon:
    def __init__(self, ontology: Ontology) -> None:
        self._words: dict[str, Word] = {}
        for name, declared in ontology.types.items():
            self._add_type(name, declared)
        for name, relationship in ontology.relationships.items():
            self._add_relationship(name, relationship)
        for kind in _GENERAL:
            for word in self._entries(getattr(ontology.words, kind)):
                word.general.add(kind)
        for key, word in self._words.items():  # "hosts" is a verb, and a plural too
            for singular in filter(None, map(self._words.get, singulars(key))):
                word.types |= singular.types
        self._openings = {key[:end] for key in self._words for end in range(len(key) + 1)}
        self.phrase = lru_cache(maxsize=8192)(self._phrase)

    def _entries(self, texts: Iterable[str]) -> list[Word]:
        return [self._words.setdefault(key, Word()) for key in map(term, texts) if key]

    def _add_type(self, name: str, declared: EntityType) -> None:
        for word in self._entries((name, *declared.aliases)):
            word.types.add(name)
        for rank, word in enumerate(self._entries(declared.name_aliases)):
            word.names.setdefault(name, rank)
        for key, prop in declared.properties.items():
            for rank, word in enumerate(self._entries((key, *prop.aliases))):
                word.properties.setdefault(name, (key, rank))
            for word in self._entries(prop.hints):
                word.hints.setdefault(name, []).append(key)

    def _add_relationship(self, name: str, declared: Relationship) -> None:
        forward, backward = (name, *declared.aliases), declared.reverse_aliases
        for texts, reverse, weak in (
            ((*forward, *declared.end_headers), False, False),
            ((*backward, *declared.start_headers), True, False),
            (declared.end_hints, False, True),
            (declared.start_hints, True, True),
        ):
            for word in self._entries(texts):
                word.ends.append(End(name, reverse, weak))
        for texts, reverse, weak in (
            (forward, False, False),
            (backward, True, False),
            ((*declared.end_headers, *declared.arrow_labels), False, True),
        ):
            for word in self._entries(texts):
                word.verbs.append(End(name, reverse, weak))
        for word in self._entries(declared.topics):
            word.topics.add(name)

    def _word(self, key: str) -> Word | None:
        if key.isdigit():
            return NUMBER
        for form in singulars(key) if len(key) > 2 else (key,):
            if form in self._words:
                return self._words[form]
        return None

    def _phrase(self, text: str) -> Phrase:
        """The fewest words that cover the most of `text`. A run of other letters is UNKNOWN."""
        spelt = _SHORT_FORM.sub(lambda m: _SHORT_FORMS[m[0].lower()], clean(text).replace("’", "'"))
        atoms = list(_ATOM.finditer(spelt))
        best: list[tuple[float, Phrase]] = [(0, ())]  # the cost and words of the first n atoms
        begun: list[tuple[int, str]] = []  # runs of atoms that may yet become a word
        for at, atom in enumerate(atoms):
            cost, words = best[at]
            if words and self._starts_other_word(words[-1], atoms[at - 1], atom):
                words = words[:-1]
            options = [
                (cost + _UNKNOWN_COST, words if UNKNOWN in words[-1:] else (*words, UNKNOWN))
            ]
            runs, begun = (*begun, (at, "")), []
            for start, opening in runs:
                key = opening + atom[0].casefold()
                if word := self._word(key):
                    cost = best[start][0] + 1 + _STRADDLING_COST * _straddles(atoms, start, at)
                    options.append((cost, (*best[start][1], word)))
                if (word is NUMBER or key in self._openings) and at - start + 1 < _LONGEST_WORD:
                    begun.append((start, key))
            best.append(min(options, key=itemgetter(0)))
        return best[-1][1]

    def _starts_other_word(self, word: Word, atom: re.Match[str], unknown: re.Match[str]) -> bool:
        """The "수" of "수단" is no count."""
        joined = atom.end() == unknown.start() and not (atom[0].isascii() or unknown[0].isascii())
        return joined and word is self._words.get(atom[0])


def _straddles(atoms: list[re.Match[str]], first: int, last: int) -> bool:
    """Whether a word would start inside one written word and run on into the next."""
    if first in (0, last) or atoms[first - 1].end() != atoms[first].start():
        return False
    return " " in atoms[0].string[atoms[first].start() : atoms[last].end()]


lexicon = per_ontology(Lexicon)

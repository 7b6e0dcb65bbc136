"""Every word of the ontology with all its senses, and the way to cut a header into such words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from opsgraph.ontology.model import EntityType, Ontology, Relationship
from opsgraph.ontology.vocabulary import per_ontology, singulars, term
from opsgraph.text import clean

# A Latin word, a number, or one syllable: Korean compounds are written without spaces.
_ATOM = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-zß-ž]+|\d+|[^\W\d_]")
_LONGEST_WORD = 12  # atoms
_UNKNOWN_COST = 3
_GENERAL = ("names", "ids", "fillers", "vetoes", "labels", "kinds", "states", "in_use")


class End(NamedTuple):
    """A header word's claim that its column names one end of a relationship."""

    relationship: str
    reverse: bool  # it names the start
    weak: bool


@dataclass(eq=False)
class Word:
    """Ranks count from 0, the alias that the ontology lists first."""

    known: bool = True
    types: set[str] = field(default_factory=set)
    names: dict[str, int] = field(default_factory=dict)  # type -> rank
    properties: dict[str, tuple[str, int]] = field(default_factory=dict)  # type -> key, rank
    hints: list[tuple[str, str]] = field(default_factory=list)  # type, key
    ends: list[End] = field(default_factory=list)
    verbs: list[End] = field(default_factory=list)  # its senses on an arrow
    topics: set[str] = field(default_factory=set)
    general: set[str] = field(default_factory=set)  # the lists in `Words` that hold it

    @property
    def named(self) -> set[str]:
        return self.types | set(self.names)

    @property
    def is_role(self) -> bool:
        """Whether it names a relationship's end by itself, as "owner" does."""
        return any(not end.weak for end in self.ends)

    @property
    def is_verb(self) -> bool:
        return (
            not self.types
            and any(not verb.weak for verb in self.verbs)
            and "vetoes" not in self.general
        )

    @property
    def is_filler(self) -> bool:
        return "fillers" in self.general


Phrase = tuple[Word, ...]
UNKNOWN = Word(known=False)
NUMBER = Word(general={"fillers"})


class Lexicon:
    def __init__(self, ontology: Ontology) -> None:
        self._words: dict[str, Word] = {}
        for name, declared in ontology.types.items():
            self._add_type(name, declared)
        for name, relationship in ontology.relationships.items():
            self._add_relationship(name, relationship)
        for kind in (*_GENERAL, "legends", "flows", "senders", "recipients"):
            for word in self._entries(getattr(ontology.words, kind)):
                word.general.add(kind)
        for key, word in self._words.items():  # "hosts" is a verb, and a plural too
            for singular in filter(None, map(self._words.get, singulars(key))):
                word.types |= singular.types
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
                word.hints.append((name, key))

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
        forms = singulars(key) if len(key) > 2 else (key,)
        return next((self._words[form] for form in forms if form in self._words), None)

    def _phrase(self, text: str) -> Phrase:
        """The fewest words that cover the most of `text`. A run of other letters is UNKNOWN."""
        found = list(_ATOM.finditer(clean(text).replace("#", " no ")))
        atoms = [atom[0].casefold() for atom in found]
        best: list[tuple[int, Phrase]] = [(0, ())]
        for end in range(1, len(atoms) + 1):
            cost, words = best[-1]
            if words and self._starts_other_word(words[-1], found[end - 2], found[end - 1]):
                words = words[:-1]
            options = [
                (cost + _UNKNOWN_COST, words if UNKNOWN in words[-1:] else (*words, UNKNOWN))
            ]
            for start in range(max(0, end - _LONGEST_WORD), end):
                if word := self._word("".join(atoms[start:end])):
                    options.append((best[start][0] + 1, (*best[start][1], word)))
            best.append(min(options, key=lambda option: option[0]))
        return best[-1][1]

    def _starts_other_word(self, word: Word, atom: re.Match[str], unknown: re.Match[str]) -> bool:
        """The "수" of "수단" is no count."""
        joined = atom.end() == unknown.start() and not (atom[0].isascii() or unknown[0].isascii())
        return joined and word is self._words.get(atom[0])


lexicon = per_ontology(Lexicon)

"""The ontology's words and patterns for body cells, compiled once."""

import re
from collections.abc import Iterable

from opsgraph.ontology.model import Ontology
from opsgraph.ontology.vocabulary import per_ontology, term
from opsgraph.text import clean


class Patterns:
    def __init__(self, patterns: Iterable[str]) -> None:
        self._patterns = [re.compile(pattern) for pattern in patterns]

    def __bool__(self) -> bool:
        return bool(self._patterns)

    def match(self, text: str) -> bool:
        return any(pattern.search(text) for pattern in self._patterns)

    def find(self, text: str) -> str:
        """The first group of the first pattern that matches."""
        return next((found[1] for p in self._patterns if (found := p.search(text))), "")

    def match_most(self, texts: Iterable[str]) -> bool:
        return most(self.match(clean(text)) for text in texts)


def most(truths: Iterable[object], share: float = 0.6) -> bool:
    listed = list(map(bool, truths))
    return bool(listed) and sum(listed) >= share * len(listed)


def fold(text: str) -> str:
    return clean(text).casefold()


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"


class Marks:
    def __init__(self, ontology: Ontology) -> None:
        words, types = ontology.words, ontology.types.items()
        self.totals = set(map(term, words.totals))
        self.dittos = {*words.dittos, *(word.capitalize() for word in words.dittos)}
        self.ticks = set(map(fold, words.ticks))
        self.crosses = set(map(fold, words.crosses))
        self.non_names = set(map(fold, words.non_names))
        self.name_noise = set(map(term, words.name_noise))
        self.remarks = Patterns(words.remarks)
        self.grades = Patterns(words.grades)
        self.other_arrows = Patterns(words.other_arrows)
        self.retired = Patterns(words.retired)
        self.idle = Patterns(words.idle)
        self.examples = Patterns(words.examples)
        self.front_matter = Patterns(words.front_matter)
        self.other_modifiers = Patterns(words.other_modifiers)
        self.planned = Patterns(words.planned)
        self.conjunction = re.compile(rf" (?:{_any_of(words.conjunctions)}) ")
        self.salutation = re.compile(rf"\s*(?:{_any_of(words.salutations)})\s*$")
        latin = _any_of(word for word in words.honorifics if word.isascii())
        other = _any_of(word for word in words.honorifics if not word.isascii())
        self.honorific = re.compile(
            rf"^(?i:{latin})\.? (?=[A-Z][a-z])|(?:(?<=\w\w) |(?<=^\w{{3}}))(?:{other})+$"
        )
        self.certain = {name: Patterns(found.name_patterns) for name, found in types}
        self.likely = {name: Patterns(found.name_hints) for name, found in types}
        self.within = {
            key: Patterns(prop.within)
            for _, found in types
            for key, prop in found.properties.items()
            if prop.within
        }
        self.typical = {
            name: {key: Patterns(prop.typical) for key, prop in found.properties.items()}
            for name, found in types
        }


marks = per_ontology(Marks)

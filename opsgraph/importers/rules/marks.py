"""The ontology's words and patterns for body cells, compiled once."""

import re
from collections.abc import Callable, Iterable, Sequence

from opsgraph.ontology.model import Ontology
from opsgraph.ontology.vocabulary import per_ontology, term
from opsgraph.text import clean

ARROWS = ("→", "⇒", "➔", "➜", "➡", "▶", "->", "-->", "=>", ">")
DIGIT = re.compile(r"\d")
_MOST = 0.6


class Patterns:
    def __init__(self, patterns: Iterable[str]) -> None:
        self._patterns = [re.compile(pattern) for pattern in patterns]

    def __bool__(self) -> bool:
        return bool(self._patterns)

    def match(self, text: str) -> bool:
        for pattern in self._patterns:  # noqa: SIM110 - the rules' hottest loop; `any` is slower
            if pattern.search(text):
                return True
        return False

    def find(self, text: str) -> str:
        """The first group of the first pattern that matches."""
        return next((found[1] for p in self._patterns if (found := p.search(text))), "")

    def match_most(self, texts: Sequence[str]) -> bool:
        return bool(self._patterns) and most_of(lambda text: self.match(clean(text)), texts)


def most(truths: Iterable[object], share: float = _MOST) -> bool:
    """Whether at least this share is true. Of nothing, it is not."""
    listed = list(map(bool, truths))
    return bool(listed) and sum(listed) >= share * len(listed)


def most_of(test: Callable[[str], object], texts: Sequence[str], share: float = _MOST) -> bool:
    """As `most`, but it tests each different text once, and only until the answer is known."""
    needed, passed, possible = share * len(texts), 0, len(texts)
    for text in dict.fromkeys(texts):
        if test(text):
            passed += texts.count(text)
        else:
            possible -= texts.count(text)
        if passed >= needed or possible < needed:
            return passed >= needed
    return False


def has_digit(*texts: str) -> bool:
    return DIGIT.search("".join(texts)) is not None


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
        self.signs = self.ticks | self.crosses
        self.non_names = set(map(term, words.non_names))
        self.name_noise = set(map(term, words.name_noise))
        self.bystanders = set(map(term, words.bystanders))
        self.given_names = set(map(term, words.given_names))
        self.family_names = set(map(term, words.family_names))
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
        # People, teams and companies have names of a shape that tells one from two. These do not.
        self.shapeless = tuple(
            name
            for name, found in types
            if found.naming == "listed" and not (found.telling or found.name_patterns)
        )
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
        self.states = Patterns(  # the usual values of a status
            {
                pattern
                for _, found in types
                for key, prop in found.properties.items()
                if key in words.states
                for pattern in prop.typical
            }
        )

    def is_not_current(self, text: str) -> bool:
        return self.planned.match(text) or self.retired.match(text)


marks = per_ontology(Marks)

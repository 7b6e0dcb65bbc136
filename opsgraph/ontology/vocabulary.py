"""Finds what a header, a label or a model's key means in the ontology."""

import re
import weakref
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from opsgraph.ontology.model import Ontology
from opsgraph.text import clean

Built = TypeVar("Built")
_AROUND = "()[]<>-–—?* "  # "(none)", "- TBD -"


def per_ontology(build: Callable[[Ontology], Built]) -> Callable[[Ontology], Built]:
    """Keep what `build` makes for as long as its ontology lives, since many files share one."""
    built: dict[int, Built] = {}

    def cached(ontology: Ontology) -> Built:
        key = id(ontology)
        if key not in built:
            built[key] = build(ontology)
            weakref.finalize(ontology, built.pop, key, None)
        return built[key]

    return cached


def term(text: str) -> str:
    """A word as it is looked up: case, spacing and punctuation do not count."""
    return re.sub(r"[\W_]+", "", clean(text).casefold())


def singulars(word: str) -> Iterator[str]:
    yield word
    for ending, replacement in (("s", ""), ("es", ""), ("ies", "y"), ("들", "")):
        if word.endswith(ending):
            yield word.removesuffix(ending) + replacement


def _index(entries: Iterable[tuple[str, Iterable[str]]]) -> dict[str, str]:
    """Terms to names. A name wins over another entry's alias."""
    listed = list(entries)
    aliases = {term(alias): name for name, words in reversed(listed) for alias in words}
    return aliases | {term(name): name for name, _ in listed}


class _Indexes:
    def __init__(self, ontology: Ontology) -> None:
        types, relationships = ontology.types.items(), ontology.relationships.items()
        self.types = _index((name, found.aliases) for name, found in types)
        self.properties = {
            name: _index((key, prop.aliases) for key, prop in found.properties.items())
            for name, found in types
        }
        self.relationships = _index((name, found.aliases) for name, found in relationships)
        self.reversed_relationships = {
            term(alias): name for name, found in relationships for alias in found.reverse_aliases
        }
        self.placeholders = {
            clean(word).casefold().strip(_AROUND) for word in ontology.words.placeholders
        }


_indexes = per_ontology(_Indexes)


class Vocabulary:
    """Look-ups for one extraction. `consulted` holds every term that it was asked about."""

    def __init__(self, ontology: Ontology) -> None:
        self.ontology = ontology
        self.consulted: set[str] = set()
        self._indexes = _indexes(ontology)

    def consult(self, text: str) -> str:
        """Note that the result depends on the aliases found in `text`; give its term."""
        word = term(text)
        self.consulted.add(word)
        return word

    def type_named(self, text: str) -> str | None:
        """The type that any spelling, plural or alias stands for."""
        return self._find(self._indexes.types, text)

    def property_named(self, type_: str, text: str) -> str | None:
        return self._find(self._indexes.properties.get(type_, {}), text)

    def relationship_named(self, text: str) -> tuple[str, bool] | None:
        """The relationship that a word stands for, and whether the word reads backwards."""
        if name := self._find(self._indexes.relationships, text):
            return name, False
        name = self._find(self._indexes.reversed_relationships, text)
        return (name, True) if name else None

    def relationships_between(self, start: str, end: str) -> tuple[str, ...]:
        self.consulted.add(f"{start}>{end}")
        declared = self.ontology.relationships.items()
        return tuple(name for name, found in declared if (start, end) in found.pairs)

    def is_placeholder(self, text: str) -> bool:
        folded = clean(text).casefold()
        bare = folded.strip(_AROUND)
        return bare in self._indexes.placeholders or not any(map(str.isalnum, folded))

    def _find(self, index: dict[str, str], text: str) -> str | None:
        return next((index[w] for w in singulars(self.consult(text)) if w in index), None)

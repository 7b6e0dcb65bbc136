"""The names that a document's claims use, and where they stand in a sentence."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from opsgraph.gate.tokens import Span, Text, evened, search_key

_CODE = re.compile(r"[A-Za-z][A-Za-z\d]*(?:[-_][A-Za-z\d]+)*|[가-힣]{2,}-?\d+")
_VALUE_WORD = re.compile(rf"{_CODE.pattern}|\w+")
# A name that ends in a number or has a capital inside is no ordinary word.
_CODE_LIKE = re.compile(r"[^\W\d_]{2}.*\d[A-Za-z]?|[A-Z][a-z]+(?:[A-Z][a-z]+)+")
_RUNS = (("[a-z]+", "a"), ("[A-Z]+", "A"), ("[가-힣]+", "가"), (r"\d\d+", "99"), (r"\d", "9"))


class Named(NamedTuple):
    span: Span
    key: str
    types: frozenset[str]


def reading_order(named: Named) -> tuple[int, int]:
    return named.span.start, -named.span.end


def _shapes(name: str) -> Iterator[str]:
    """What web01 has in common with app17, and web1 with web20."""
    if _CODE.fullmatch(name) and _CODE_LIKE.fullmatch(name):
        shape = name.lower() if "-" in name or "_" in name else name
        yield re.sub(r"\d+", "9", name.lower())
        for run, mark in _RUNS:
            shape = re.sub(run, mark, shape)
        shape = "a99" if re.fullmatch(r"a[-_a9]*99", shape) else shape
        yield shape.upper() if name.isupper() else shape  # INC-42 is unlike web-01


def _by_wording(text: Text) -> Iterator[Named]:
    """As the rank in "김철수 과장" shows a person."""
    language = text.language
    for type_, patterns in language.wording.names.items():
        for match in language.any_of(patterns).finditer(text.folded):
            if language.has_shape(match[0], [type_]):
                yield Named(Span(*match.span()), search_key(match[0]), frozenset({type_}))


class Names:
    """A reply may leave out the entity whose value it borrowed, so look-alikes count too."""

    def __init__(self, names: Iterable[tuple[str, Iterable[str]]], values: Iterable[str]) -> None:
        self._types: dict[str, set[str]] = defaultdict(set)
        self._lengths: dict[str, set[int]] = defaultdict(set)
        self._shapes: dict[str, set[str]] = defaultdict(set)
        self._values = {word.lower() for value in values for word in _VALUE_WORD.findall(value)}
        for name, types in names:
            if any(map(str.isalnum, key := search_key(name))):
                self._types[key].update(types)
                self._lengths[key[:2]].add(len(key))
                for shape in {*_shapes(evened(name)), *_shapes(re.sub(r"(?<=\D)\d$", "00", name))}:
                    self._shapes[shape].update(types)

    def types_of(self, name: str) -> frozenset[str]:
        return frozenset(self._types.get(search_key(name), ()))

    def is_value(self, word: str) -> bool:
        return word.lower() in self._values

    def within(self, text: Text) -> list[Named]:
        """In reading order. "Hannah" is not named by "Hannah Okorel" if both are people."""
        known: list[Named] = []
        for found in self._known(text):
            if not any(n.span.end >= found.span.end and n.types & found.types for n in known[-3:]):
                known.append(found)
        taken = {at for named in known for at in range(*named.span)}
        guessed = chain(self._look_alikes(text), _by_wording(text))
        alike = [n for n in guessed if n.span.start not in taken and not self.is_value(n.key)]
        return sorted(known + alike, key=reading_order)

    def _known(self, text: Text) -> Iterator[Named]:
        for at, start in enumerate(text.positions):
            for lead in dict.fromkeys((text.key[at : at + 2], text.key[at])):
                for length in sorted(self._lengths.get(lead, ()), reverse=True):
                    key = text.key[at : at + length]
                    if len(key) == length and key in self._types:
                        span = Span(start, text.positions[at + length - 1] + 1)
                        if text.starts_token(span.start) and text.ends_token(span.end):
                            yield Named(span, key, frozenset(self._types[key]))

    def _look_alikes(self, text: Text) -> Iterator[Named]:
        for match in _CODE.finditer(text.cased):
            types = {t for shape in _shapes(match[0]) for t in self._shapes.get(shape, ())}
            whole = text.starts_token(match.start()) and text.ends_token(match.end())
            if types and whole:
                yield Named(Span(*match.span()), match[0].lower(), frozenset(types))

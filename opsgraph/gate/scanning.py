"""Finds the numbers, dates and addresses that a text states, each as a whole token."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from opsgraph.claims import Primitive
from opsgraph.gate.language import Language, words
from opsgraph.gate.tokens import Span, Text
from opsgraph.normalize.dates import find_dates, read_date
from opsgraph.normalize.numbers import NUMBER
from opsgraph.normalize.numerals import alternatives, spelt_number
from opsgraph.normalize.values import SHAPES, read_value, unit_in
from opsgraph.ontology.model import Property

# Digits that are part of an address, a time, a range or a code are no number by themselves.
_NOT_AFTER = r"(?<![a-z\d_])(?<![a-z\d][-._~@])(?<!\d[:/])(?!(?<=\d,)\d{3}(?!\d))"
_NOT_BEFORE = r"(?!\d|[-.:/~_]\d|,\d{3}(?!\d))"
_LABEL_REACH = 24
ANY_MEASURE = Property(kind="number")  # a number of whatever unit


class Found(NamedTuple):
    span: Span
    value: Primitive
    notation: str = ""  # the unit or date order that the text around it gives


class Scanner:
    def __init__(self, language: Language) -> None:
        self.checks = language.ontology.checks

    def scan(self, text: Text, prop: Property, notation: str = "") -> Iterator[Found]:
        """Every value of the property's kind, which is any but text."""
        if prop.kind == "date":
            for start, end, _ in find_dates(text.folded):
                if day := read_date(text.folded[start:end], notation):
                    yield Found(Span(start, end), day, notation)
        elif prop is ANY_MEASURE:
            for match in re.finditer(f"{_NOT_AFTER}-?(?:{NUMBER}){_NOT_BEFORE}", text.folded):
                if (number := read_value(match[0], prop, self.checks)) is not None:
                    yield Found(Span(*match.span()), number)
        elif prop.kind in SHAPES:
            for match in SHAPES[prop.kind].finditer(text.cased):
                value = read_value(match[0], prop, self.checks)
                if value and not re.match(r"[A-Za-z\d]", text.cased[match.end() : match.end() + 1]):
                    yield Found(Span(*match.span()), value)
                    if prop.kind == "ip" and "/" in match[0]:
                        yield Found(Span(*match.span()), match[0].partition("/")[0])
        else:
            yield from self._numbers(text.folded, prop, notation)

    def _numbers(self, folded: str, prop: Property, notation: str) -> Iterator[Found]:
        dated = {at for start, end, _ in find_dates(folded) for at in range(start, end)}
        at = 0
        while first := self._first.search(folded, at):
            at = first.end()
            if first.start() in dated:
                continue
            label = folded[max(0, first.start() - _LABEL_REACH) : first.start()].rstrip(" :=|은는")
            unit = notation or (unit_in(label, prop, self.checks) if label[-1:] == ")" else "")
            for end in reversed(self._ends(folded, at)):
                value = read_value(folded[first.start() : end], prop, self.checks, unit)
                if value is not None:
                    at = end
                    yield from self._signed(
                        folded, Found(Span(first.start(), end), value, unit), prop
                    )
                    break

    def _ends(self, folded: str, at: int) -> list[int]:
        """Where "1시간", "1시간 30분" and so on end."""
        ends = [at]
        while len(ends) < 4 and (more := self._next.match(folded, ends[-1])):
            ends.append(more.end())
        return ends

    @staticmethod
    def _signed(folded: str, found: Found, prop: Property) -> Iterator[Found]:
        yield found
        start, end = found.span
        # Brackets are an accountant's minus, or only brackets.
        if prop.kind == "money" and folded[start - 1 : start] + folded[end : end + 1] == "()":
            yield found._replace(value=-1 * found.value)

    @cached_property
    def _number(self) -> str:
        return f"(?:{NUMBER}|{spelt_number(self.checks)})"

    @cached_property
    def _units(self) -> str:
        """One or two, as in "만 원". The 만 of "8개만" is a particle."""
        particles = words(self.checks.wording.particles)
        # After a space, a Korean word must be whole: "10 개발자" counts no 개.
        word = rf"(?:{alternatives(self.checks.measures)})(?![a-z])"
        unit = rf"(?:{word}|[ -]{word}(?={particles}|[^가-힣]|$))"
        return f"{unit}(?:(?!{particles}){unit})?"

    @cached_property
    def _first(self) -> re.Pattern[str]:
        lead = alternatives({*self.checks.signs, *(c for c in self.checks.counters if c.isascii())})
        # An unknown word that is attached makes it a code (19c7) or another measure (3GHz).
        return re.compile(
            rf"{_NOT_AFTER}[-△▲]?(?:(?:{lead})-?)?{self._number}"
            rf"(?:{self._units}|{_NOT_BEFORE}(?![a-z]))"
        )

    @cached_property
    def _next(self) -> re.Pattern[str]:
        return re.compile(rf" ?{self._number}{self._units}")

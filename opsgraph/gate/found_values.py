"""The values of a kind that each sentence holds, their labels and how firmly it states them."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from opsgraph.gate.asked import Asked
from opsgraph.gate.language import BRACKETS, words
from opsgraph.gate.passage import split_sentences
from opsgraph.gate.scanning import ANY_MEASURE, Found, Scanner
from opsgraph.gate.stating import Standing, Stating
from opsgraph.gate.subjects import Discourse
from opsgraph.gate.tokens import Span
from opsgraph.normalize.dates import find_dates
from opsgraph.normalize.values import SHAPES, comparable, date_order, read_value, unit_in
from opsgraph.ontology.model import Property

_LABEL_REACH = 60


class FoundValues:
    def __init__(self, discourse: Discourse, scanner: Scanner) -> None:
        self.discourse, self.scanner = discourse, scanner
        self.passage, self.language = discourse.passage, discourse.language
        self._labels: dict[tuple[int, Span, str], str] = {}
        self._standings: dict[tuple[int, Span, Stating], Standing] = {}
        self._found: dict[tuple[int, str, str, bool], list[Found]] = {}

    def elements(self, text: str, prop: Property) -> Iterator[str]:
        if prop.kind in SHAPES:
            yield from str(read_value(text, prop, self.scanner.checks) or "").split(", ")
        elif prop.kind == "text":
            for start, end in split_sentences(text, self.language):
                yield from filter(None, text[start:end].split(", "))

    def matches(self, text: str, prop: Property, number: int) -> Iterator[Found]:
        checks = self.scanner.checks
        order = self._order_of(prop)
        claimed = read_value(text, prop, checks, order)
        if prop.kind == "text" or claimed is None:
            yield from (Found(span, text) for span in self.passage.sentences[number].find(text))
            return
        for found in self.scan(number, prop):
            if comparable(found.value, prop) == comparable(claimed, prop):
                yield found._replace(notation=order)
            elif found.notation and read_value(text, prop, checks, found.notation) == found.value:
                yield found

    def scan(self, number: int, prop: Property) -> list[Found]:
        key = (number, prop.kind, prop.unit, prop is ANY_MEASURE)
        if key not in self._found:
            self._found[key] = [] if prop.kind == "text" else list(self._read(number, prop))
        return self._found[key]

    def label_at(self, number: int, span: Span, label: re.Pattern[str]) -> str:
        """The label's text, if it stands just before the value, just after it, or above it."""
        key = (number, span, label.pattern)
        if key not in self._labels:
            parsed = self.discourse.parsed(number)
            before = parsed.between(max(span.start - _LABEL_REACH, 0), span.start)
            after = parsed.between(span.end, span.end + _LABEL_REACH)
            header = re.sub(BRACKETS, "", self.passage.header(number, span)).strip()
            found = chain(
                (m for m in label.finditer(before) if self._label_gap.fullmatch(before, m.end())),
                (
                    m
                    for m in label.finditer(after)
                    if after[: m.start()] in ("", " ", " of ", " as the ")
                ),
                filter(None, [label.fullmatch(header)]),
            )
            self._labels[key] = next((match[0] for match in found), "")
        return self._labels[key]

    def standing(self, number: int, span: Span, asked: Asked) -> Standing:
        key = (number, span, asked.stating)
        if key not in self._standings:
            like = (found.span for found in self.scan(number, asked.prop))
            self._standings[key] = asked.stating.of(self.discourse.parsed(number), span, like)
        standing = self._standings[key]
        if standing is Standing.NONE or not self.passage.sentences[number].is_row:
            return standing
        headed = asked.label.fullmatch(self.passage.header(number, span))
        return Standing.FIRM if headed or standing is Standing.FIRM else Standing.FIELD

    @cached_property
    def _label_gap(self) -> re.Pattern[str]:
        idle = words(self.language.wording.copulas + self.language.wording.adverbs)
        return re.compile(rf"(?:[ |]|{BRACKETS}|\d+ ?%|{idle})*")

    def _read(self, number: int, prop: Property) -> Iterator[Found]:
        sentence, checks = self.passage.sentences[number], self.scanner.checks
        for found in self.scanner.scan(sentence, prop, self._order_of(prop)):
            unit = (
                unit_in(self.passage.header(number, found.span), prop, checks)
                if sentence.is_row
                else ""
            )
            value = unit and read_value(sentence.folded[slice(*found.span)], prop, checks, unit)
            yield Found(found.span, value, unit) if value else found

    def _order_of(self, prop: Property) -> str:
        return self._date_order if prop.kind == "date" else ""

    @cached_property
    def _date_order(self) -> str:
        """What the document's other dates say of 03/04/2026."""
        texts = (sentence.folded for sentence in self.passage.sentences)
        return date_order(text[a:b] for text in texts for a, b, _ in find_dates(text)) or ""

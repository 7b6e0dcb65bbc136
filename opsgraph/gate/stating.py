"""How firmly a sentence gives a value as one property: "comes to £900", but "we paid £300"."""

import re
from collections.abc import Iterable
from enum import IntEnum
from functools import cached_property

from opsgraph.gate.clauses import Parsed
from opsgraph.gate.language import NAME, VALUE, Language
from opsgraph.gate.sketches import LIKE, OWN, RIVAL, Terms, sketch
from opsgraph.gate.tokens import Span
from opsgraph.normalize.numerals import alternatives

_FIELD = (rf"\||^[^:]{{1,30}}: ?{VALUE}\W*$",)
_SPACED_OUT = re.compile(r"(?<!\S)[가-힣](?: [가-힣])+(?![가-힣])")  # "합 계"


class Standing(IntEnum):
    NONE = 0
    SOLE = 1
    FIELD = 2  # in a table or a form, whose label may be any word
    LOOSE = 3
    FIRM = 4


class Stating:
    """The statements of one type's property."""

    def __init__(self, language: Language, type_: str, key: str, label: str) -> None:
        self.language, self.type, self.label = language, type_, label
        listed = language.wording.statements
        self.statements = listed.get(f"{type_}.{key}") or listed.get(f"*.{key}")
        declared = language.ontology.types.items()
        self.rivals = {name for name, found in declared if key in found.properties} - {type_}

    def of(self, parsed: Parsed, span: Span, like: Iterable[Span]) -> Standing:
        """A property with no statements is stated by any value that is the entity's."""
        if not (statements := self.statements):
            return Standing.FIRM
        text = self._sketch(parsed, span, like)
        tried = (
            (statements.never, Standing.NONE),
            (statements.firm, Standing.FIRM),
            (statements.unless, Standing.NONE),
            (statements.loose, Standing.LOOSE),
            (_FIELD, Standing.FIELD),
            (statements.sole, Standing.SOLE),
        )
        met = (standing for patterns, standing in tried if self._terms.match(patterns, text))
        return next(met, Standing.NONE)

    def _sketch(self, parsed: Parsed, span: Span, like: Iterable[Span]) -> str:
        marks = {self._figure(parsed, other): LIKE for other in like}
        for named in parsed.names:
            other = RIVAL if named.types & self.rivals else NAME
            marks[named.span] = OWN if self.type in named.types else other
        text = self._sign.sub("", sketch(parsed, self._figure(parsed, span), marks))
        return _SPACED_OUT.sub(lambda word: word[0].replace(" ", ""), text)

    def _figure(self, parsed: Parsed, span: Span) -> Span:
        """Without the last word of "£40 each", which says what the amount is."""
        figure, _, last = parsed.text.folded[slice(*span)].rpartition(" ")
        counts = figure and last in self.language.wording.plain_counters
        return Span(span.start, span.start + len(figure)) if counts else span

    @cached_property
    def _terms(self) -> Terms:
        language = self.language
        given = {
            "type": [language.type_words([self.type])],
            "rival_type": [language.type_words(sorted(self.rivals))] if self.rivals else [],
            "label": [self.label],
            "small_word": language.wording.after_numbers,
        }
        return Terms({**language.wording.terms, **given})

    @cached_property
    def _sign(self) -> re.Pattern[str]:
        """A currency that stands apart from its amount."""
        signs = alternatives(self.language.ontology.checks.signs)
        return re.compile(f"(?<!\\w)(?:{signs}) ?(?=[{VALUE}{LIKE}])")

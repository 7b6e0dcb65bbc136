"""How firmly a sentence gives a value as one property: "comes to £900", but "we paid £300"."""

import re
from collections.abc import Iterable
from enum import IntEnum
from functools import cached_property

from opsgraph.gate.clauses import Parsed
from opsgraph.gate.language import NAME, VALUE, Language, words
from opsgraph.gate.tokens import Span
from opsgraph.normalize.numerals import alternatives

_OWN, _RIVAL, _LIKE = "@", "†", "#"
_NO_MARKS = str.maketrans(dict.fromkeys((_OWN, _RIVAL, _LIKE, NAME, VALUE), "*"))
_TERM = re.compile(r"(?<!\(\?P)<(\w+)>")
_FIELD = (rf"\||^[^:]{{1,30}}: ?{VALUE}\W*$",)
_SPACED_OUT = re.compile(r"(?<!\S)[가-힣](?: [가-힣])+(?![가-힣])")  # "합 계"
_REACH = 160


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
        self._compiled: dict[tuple[str, ...], re.Pattern[str]] = {}

    def of(self, parsed: Parsed, span: Span, like: Iterable[Span]) -> Standing:
        """A property with no statements is stated by any value that is the entity's."""
        if not (statements := self.statements):
            return Standing.FIRM
        sketch = self._sketch(parsed, span, like)
        tried = (
            (statements.never, Standing.NONE),
            (statements.firm, Standing.FIRM),
            (statements.unless, Standing.NONE),
            (statements.loose, Standing.LOOSE),
            (_FIELD, Standing.FIELD),
            (statements.sole, Standing.SOLE),
        )
        return next((s for patterns, s in tried if self._says(patterns, sketch)), Standing.NONE)

    def _sketch(self, parsed: Parsed, span: Span, like: Iterable[Span]) -> str:
        """The text around the value, with a mark for each name and each value of its kind."""
        marks = dict.fromkeys(like, _LIKE)
        for named in parsed.names:
            other = _RIVAL if named.types & self.rivals else NAME
            marks[named.span] = _OWN if self.type in named.types else other
        marks = {at: mark for at, mark in marks.items() if not at.overlaps(span)} | {span: VALUE}
        text, pieces = parsed.text.folded, []
        at, stop = max(span.start - _REACH, 0), span.end + _REACH
        for start, end in sorted(marks, key=lambda place: (place.start, -place.end)):
            if at <= start < stop:
                pieces += [text[at:start].translate(_NO_MARKS), marks[Span(start, end)]]
                at = end
        sketch = self._sign.sub("", "".join(pieces) + text[at:stop].translate(_NO_MARKS))
        return _SPACED_OUT.sub(lambda word: word[0].replace(" ", ""), sketch)

    def _says(self, patterns: tuple[str, ...], sketch: str) -> bool:
        if patterns not in self._compiled:
            self._compiled[patterns] = re.compile(self._expanded(words(patterns), self._terms))
        return bool(self._compiled[patterns].search(sketch))

    def _expanded(self, pattern: str, terms: dict[str, str]) -> str:
        def term(found: re.Match[str]) -> str:
            others = {name: text for name, text in terms.items() if name != found[1]}
            return (
                f"(?:{self._expanded(terms[found[1]], others)})" if found[1] in terms else found[0]
            )

        return _TERM.sub(term, pattern)

    @cached_property
    def _terms(self) -> dict[str, str]:
        language = self.language
        return {name: words(patterns) for name, patterns in language.wording.terms.items()} | {
            "type": language.type_words([self.type]),
            "rival_type": language.type_words(sorted(self.rivals)) if self.rivals else "(?!)",
            "label": self.label,
        }

    @cached_property
    def _sign(self) -> re.Pattern[str]:
        """A currency that stands apart from its amount."""
        signs = alternatives(self.language.ontology.checks.signs)
        return re.compile(f"(?<!\\w)(?:{signs}) ?(?=[{VALUE}{_LIKE}])")

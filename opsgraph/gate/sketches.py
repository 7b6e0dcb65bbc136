"""The text around a value or a name, with a mark for each thing that wording may speak of."""

import re
from collections.abc import Iterable, Mapping

from opsgraph.gate.clauses import Parsed
from opsgraph.gate.language import NAME, VALUE, words
from opsgraph.gate.tokens import Span

OWN, RIVAL, LIKE = "@", "†", "#"
REACH = 160  # each way, so that no pattern's time grows with the sentence
_NO_MARKS = str.maketrans(dict.fromkeys((OWN, RIVAL, LIKE, NAME, VALUE), "*"))
_TERM = re.compile(r"(?<!\(\?P)<(\w+)>")


def sketch(parsed: Parsed, target: Span, marks: Mapping[Span, str]) -> str:
    """The target is `¤`, and a name with no mark of its own is `§`."""
    at, stop = max(target.start - REACH, 0), target.end + REACH
    marks = {named.span: NAME for named in parsed.names} | dict(marks)
    near = {s: mark for s, mark in marks.items() if at <= s.start < stop and not s.overlaps(target)}
    near[target] = VALUE
    text, pieces = parsed.text.folded, []
    for span in sorted(near, key=lambda place: (place.start, -place.end)):
        if at <= span.start:
            pieces += [text[at : span.start].translate(_NO_MARKS), near[span]]
            at = span.end
    return "".join(pieces) + text[at:stop].translate(_NO_MARKS)


class Terms:
    """Matches patterns in which `<name>` stands for one of the terms."""

    def __init__(self, terms: Mapping[str, Iterable[str]]) -> None:
        self._terms = {name: words(patterns) for name, patterns in terms.items()}
        self._compiled: dict[tuple[str, ...], re.Pattern[str]] = {}

    def match(self, patterns: tuple[str, ...], text: str) -> bool:
        if patterns not in self._compiled:
            self._compiled[patterns] = re.compile(_expanded(words(patterns), self._terms))
        return bool(self._compiled[patterns].search(text))


def _expanded(pattern: str, terms: dict[str, str]) -> str:
    def term(found: re.Match[str]) -> str:
        others = {name: text for name, text in terms.items() if name != found[1]}
        return f"(?:{_expanded(terms[found[1]], others)})" if found[1] in terms else found[0]

    return _TERM.sub(term, pattern)

"""Finds a name or other text in the document's words, as a whole token."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from opsgraph.gate.language import Language
from opsgraph.text import clean

_FOOTNOTE_MARKS = re.compile("[⁰¹²³⁴-⁹①-⑳]")  # NFKC would make web01¹ into web011
_PLAIN = str.maketrans("‘’“”‐‑‒–—−İ", "''\"\"------I")
_IDLE_SPACE = re.compile(r"(?<!\d) | (?!\d)")
_HANGUL_RUN = re.compile("[가-힣]+")
# These tie two runs of letters and digits into one token: app-web, 10.0, 18,000.
_TIED = re.compile(r"(?<=[^\W_])[-_@](?=[^\W_])|(?<=[a-z\d])\.(?=[a-z\d])|(?<=\d),(?=\d{3}(?!\d))")
_NEGATIVE = re.compile(
    r"(?<![\w)])-\d+(?:\.\d+)?(?![-.]?\d|[가-힣])"
)  # not a dash before an address
_VERSION = re.compile(r"(?<![\w.-])v\d+\.\d")


class Span(NamedTuple):
    start: int
    end: int

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


def evened(text: str) -> str:
    """The normalisation that both guards share, but for case."""
    return (
        clean(text) if text.isascii() else clean(_FOOTNOTE_MARKS.sub(" ", text)).translate(_PLAIN)
    )


def search_key(text: str) -> str:
    """Spaces do not count, except between digits."""
    return _IDLE_SPACE.sub("", evened(text).lower())


def _is_hangul(letter: str) -> bool:
    return "가" <= letter <= "힣"


class Text:
    """A piece of the document. Spans are positions in `folded`."""

    def __init__(self, original: str, language: Language) -> None:
        self.cased = evened(original)
        self.folded = self.cased.lower()
        self.language = language

    @cached_property
    def key(self) -> str:
        return _IDLE_SPACE.sub("", self.folded)

    @cached_property
    def positions(self) -> list[int]:
        """Where each character of `key` stands in `folded`."""
        idle = {match.start() for match in _IDLE_SPACE.finditer(self.folded)}
        return [at for at in range(len(self.folded)) if at not in idle]

    def find(self, wanted: str) -> Iterator[Span]:
        key = search_key(wanted)
        at = self.key.find(key) if any(map(str.isalnum, key)) else -1
        while at >= 0:
            span = Span(self.positions[at], self.positions[at + len(key) - 1] + 1)
            if self.starts_token(span.start) and self.ends_token(span.end):
                yield span
            at = self.key.find(key, at + 1)

    def states(self, wanted: str) -> bool:
        return any(self.find(wanted))

    def starts_token(self, at: int) -> bool:
        if at == 0 or not self.folded[at].isalnum():
            return not _TIED.match(self.folded, at)
        before, first = self.folded[at - 1], self.folded[at]
        if before.isalnum():
            script_changes = _is_hangul(before) and first.isascii() and first.isalpha()
            return script_changes or bool(_VERSION.match(self.folded, at - 1))
        return not _TIED.match(self.folded, at - 1) and not _NEGATIVE.match(self.folded, at - 1)

    def ends_token(self, at: int) -> bool:
        if at == len(self.folded) or not self.folded[at - 1].isalnum():
            return not _TIED.match(self.folded, at - 1)
        run = _HANGUL_RUN.match(self.folded, at)
        if not run:
            return not self.folded[at].isalnum() and not _TIED.match(self.folded, at)
        if _is_hangul(self.folded[at - 1]):
            return bool(self.language.particles.fullmatch(run[0]))
        # The change of script marks the end, so a word for the type may follow too: web01서버.
        language = self.language
        return bool(language.particles.match(run[0]) or re.match(language.descriptor, run[0]))

"""Takes the noise of typesetting out of a line, and decides nothing about its meaning."""

import re
from collections.abc import Iterator

from opsgraph.text import clean

# Only spaces are removed, so a quote of tidied text is found again by ignoring spaces.
_SPACED_OUT = re.compile(
    r"(?<![^\s|(\[])[가-힣](?: [가-힣]){2,}(?![가-힣])"  # 공 급 가 액
    r"|(?<![^|])(?: ?)[가-힣] [가-힣](?= ?[:|])"  # a label of two syllables: 합 계:
    r"|(?<![\d.])\d{4} ?([-./]) ?\d\d? ?\1 ?\d\d?(?!\d)"  # 2024 - 04 - 02
    r"|\d 원(?![가-힣])"  # 18,000 원
)


def idle_spaces(cleaned: str) -> Iterator[int]:
    """The positions of the spaces that `tidy` drops from cleaned text."""
    for match in _SPACED_OUT.finditer(cleaned):
        yield from (at for at in range(match.start() + 1, match.end()) if cleaned[at] == " ")


def tidy(text: str) -> str:
    cleaned = clean(text)
    idle = set(idle_spaces(cleaned))
    return "".join(c for at, c in enumerate(cleaned) if at not in idle) if idle else cleaned

"""Numbers under a hundred in words. They count only before a unit: "one of them" is no number."""

import re
from collections.abc import Iterable
from functools import lru_cache

from opsgraph.ontology.checks import Checks


def alternatives(words: Iterable[str]) -> str:
    """A pattern for any of the words, the longest first."""
    return "|".join(map(re.escape, sorted(words, key=lambda word: (-len(word), word)))) or "(?!)"


def spelt_number(checks: Checks) -> str:
    """A pattern for lower-case text."""
    return _pattern(tuple(checks.numerals.items()), checks.measures).pattern


def in_digits(text: str, checks: Checks) -> str:
    """Lower-case text with "twenty-four cores" as "24 cores", and "두 시간" as "2 시간"."""
    numerals = checks.numerals

    def figure(spelt: re.Match[str]) -> str:
        return f"{sum(map(numerals.__getitem__, re.findall(alternatives(numerals), spelt[0]))):g}"

    return _pattern(tuple(numerals.items()), checks.measures).sub(figure, text)


@lru_cache(maxsize=8)
def _pattern(numerals: tuple[tuple[str, float], ...], measures: frozenset[str]) -> re.Pattern[str]:
    tens = alternatives(word for word, value in numerals if value % 10 == 0)
    ones = alternatives(word for word, value in numerals if value in range(1, 10))
    single = alternatives(word for word, _ in numerals)
    unit = alternatives(word for word in measures if len(word) > 1 or not word.isascii())
    number = f"(?:(?:{tens})[ -]?(?:{ones})|{single})"
    # After another number it ends a larger one, or a range: "two to four".
    numbers = [word for word, value in numerals if value > 1]
    numbers += ["one", "hundred", "thousand", r"\d"]
    alone = "".join(f"(?<!{word} {tie})" for word in numbers for tie in ("", "to ", "or ", "and "))
    return re.compile(rf"(?<![\w-])(?={single}){alone}{number}(?=[ -](?:{unit})(?![a-z]))")

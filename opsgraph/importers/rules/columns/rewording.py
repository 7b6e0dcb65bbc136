"""Knows a property's header in a new wording, by the words that its aliases are made of.

With "core count" and "max downtime" as aliases, "count" says nothing new of the cores, nor "max" of
the recovery time, though each would make any other header another thing.
"""

import re
from collections.abc import Iterable
from enum import IntEnum
from functools import cache, lru_cache

from opsgraph.importers.rules.columns.cells import Cells
from opsgraph.importers.rules.lexicon import Phrase, lexicon
from opsgraph.importers.rules.marks import marks
from opsgraph.importers.rules.wording import has, is_vetoed, phrase
from opsgraph.normalize.numerals import alternatives
from opsgraph.ontology.context import Context
from opsgraph.ontology.model import Property
from opsgraph.text import clean

_CAMEL_OR_SIGN = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])|[\W_]+")


class Likeness(IntEnum):
    NONE = 0
    DOUBTFUL = 1  # a reviewer must say
    SURE = 2


@lru_cache(maxsize=4096)
def _spaced(text: str) -> str:
    return _CAMEL_OR_SIGN.sub(" ", clean(text)).casefold().strip()


def _any_word(texts: Iterable[str]) -> re.Pattern[str]:
    """Latin words stand alone; Korean ones may be joined, so one syllable must end its run."""
    words = {text.replace(" ", "") if not text.isascii() else text for text in texts}
    latin = alternatives(word for word in words if word.isascii())
    longer = alternatives(word for word in words if not word.isascii() and len(word) > 1)
    single = alternatives(word for word in words if not word.isascii() and len(word) == 1)
    return re.compile(rf"{longer}|(?<![a-z])(?:{latin})s?(?![a-z])|(?:{single})(?!\w)")


@cache
def _parts(texts: tuple[str, ...]) -> re.Pattern[str]:
    return _any_word(part for text in texts for part in _spaced(text).split())


@lru_cache(maxsize=1024)
def _wholes(texts: tuple[str, ...]) -> re.Pattern[str]:
    return _any_word(map(_spaced, texts))


def _holds(header: str, texts: tuple[str, ...]) -> bool:
    return any(map(_wholes(texts).search, (header, header.replace(" ", ""))))


def has_own_word(context: Context, header: str, type_: str, key: str) -> bool:
    prop = context.ontology.types[type_].properties[key]
    return _holds(_spaced(header), (key, *prop.aliases, *prop.hints))


def without_words(header: str, texts: tuple[str, ...]) -> str:
    return _wholes(texts).sub(" ", _spaced(header))


def foreign_part(context: Context, header: str, type_: str, key: str) -> str:
    """What is left of a header without the words that the property's own headers have."""
    prop = context.ontology.types[type_].properties[key]
    return _parts((key, *prop.aliases, *prop.hints)).sub(" ", _spaced(header)).strip()


def measures_other(context: Context, header: str, type_: str, key: str) -> bool:
    """Figures are all alike, so those under "Security tier" or "Swap memory" bear nothing out."""
    if context.ontology.types[type_].properties[key].kind not in ("integer", "number"):
        return False
    rest = foreign_part(context, header, type_, key)
    typed = any(word.types and type_ not in word.named for word in phrase(context, rest))
    return typed or marks(context.ontology).other_modifiers.match(rest)


def _foreign_words(context: Context, rest: str, type_: str) -> Phrase | None:
    """Those that say anything. None if one makes the column another thing."""
    words = tuple(w for w in phrase(context, rest) if not (w.is_filler or type_ in w.named))
    if is_vetoed(words) or has(words, "labels", "ids", "in_use"):
        return None
    if any(word.types or word.is_role or word.key_for(type_) for word in words):
        return None
    if words and marks(context.ontology).other_modifiers.match(rest):
        return None
    return tuple(word for word in words if not word.is_in("kinds", "names"))


def _has_foreign_veto(context: Context, header: str, prop: Property) -> bool:
    """Asked of the whole header, as cutting "용량" out of "사용량" would hide the word."""
    vetoes = {word for word in phrase(context, header) if is_vetoed([word])}
    cut = lexicon(context.ontology).phrase
    parts = (part for alias in prop.aliases for part in alias.split())
    return bool(vetoes) and not vetoes <= {word for part in parts for word in cut(part)}


def likeness(context: Context, header: str, cells: Cells, type_: str, key: str) -> Likeness:
    """How surely a column whose header is no alias is this property all the same."""
    prop = context.ontology.types[type_].properties[key]
    is_typical, is_text = cells.are_typical(type_, key), prop.kind == "text"
    if is_text and prop.typical and not is_typical:
        return Likeness.NONE
    spaced, rest = _spaced(header), foreign_part(context, header, type_, key)
    if (rest == spaced and not is_typical) or _has_foreign_veto(context, header, prop):
        return Likeness.NONE
    foreign = _foreign_words(context, rest, type_)
    if foreign is None or not (is_typical or cells.mostly_fit(type_, key)):
        return Likeness.NONE
    is_named = _holds(spaced, (key, *prop.aliases, *(prop.hints if prop.typical else ())))
    if (is_named and not foreign) or (is_typical and not is_text):
        return Likeness.SURE
    # An "Outage limit" of "2 h" has only loose words of the recovery time, and its unit.
    is_measured = prop.unit and " " in spaced and not any(map(str.isdecimal, cells.sample))
    doubtful = not is_text and (is_named or (is_measured and not foreign))
    return Likeness.DOUBTFUL if doubtful else Likeness.NONE

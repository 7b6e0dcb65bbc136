"""Whom "Tom" or "최 과장" means, once the text has given the whole name."""

import re
from collections.abc import Iterable, Iterator

from opsgraph.gate.names import Named
from opsgraph.gate.tokens import Span, Text

Reading = tuple[Text, list[Named]]


def short_names(text: Text, whole: list[Named], nearby: Iterable[Reading]) -> Iterator[Named]:
    """Those that only one name begins with, in this sentence and the `nearby` ones."""
    readings = [(text, whole), *nearby]
    for type_, patterns in text.language.wording.short_names.items():
        for match in text.language.any_of(patterns).finditer(text.cased):
            span = Span(*match.span())
            if not any(named.span.overlaps(span) for named in whole):
                keys = {key for reading in readings for key in _bearers(match, type_, reading)}
                if len(keys) == 1 and (key := keys.pop()):
                    yield Named(span, key, frozenset({type_}))


def _bearers(match: re.Match[str], type_: str, reading: Reading) -> Iterator[str]:
    """The keys of the names that begin so; "" for one that no claim has, or of another type."""
    text, names = reading
    short, rank = match[0], match[match.lastindex] if match.lastindex else ""
    if short not in text.cased:
        return
    starts = {named.span.start: named for named in names}
    for found in re.finditer(rf"(?<!\w){re.escape(short)}(?:( [A-Z])|[가-힣])", text.cased):
        named = starts.get(found.start())
        if named and type_ in named.types:
            yield from [named.key] if text.cased.startswith(rank, named.span.end) else []
        elif found[1]:
            yield ""

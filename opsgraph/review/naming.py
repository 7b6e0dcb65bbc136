"""Turns documents' words into names that an ontology can declare."""

import re
from collections.abc import Callable

from opsgraph.ontology.declared import MAX_IDENTIFIER_BYTES
from opsgraph.text import clean

_ROOM = MAX_IDENTIFIER_BYTES - 4  # for a number that makes the name unique


def _words(text: str) -> list[str]:
    plain = re.sub(r"\(.*?\)|\[.*?\]", " ", clean(text)).strip() or clean(text)
    words = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", plain))
    while words and words[0][0].isdigit():
        words[0] = words[0].lstrip("0123456789")
        words = words if words[0][:1].isalpha() else words[1:]
    return words


def _fitted(name: str) -> str:
    return name.encode()[:_ROOM].decode(errors="ignore")


def type_name(text: str) -> str:
    words = _words(text) or ["Item"]
    words[-1] = re.sub(r"(?<=[a-z]{2})ies$", "y", words[-1])
    words[-1] = re.sub(r"(?<=[a-z][a-hj-rtv-z])s$", "", words[-1])
    return _fitted("".join(word[0].upper() + word[1:] for word in words))


def property_name(text: str) -> str:
    return _fitted("_".join(_words(text) or ["column"]).lower())


def relationship_name(text: str) -> str:
    return _fitted("_".join(_words(text) or ["related", "to"]).upper())


def unused(name: str, is_taken: Callable[[str], object]) -> str:
    numbered = (f"{name}{number}" if number > 1 else name for number in range(1, 1000))
    return next(candidate for candidate in numbered if not is_taken(candidate))

"""Puts a document's text in NFC. Pasted from a Mac, Hangul may be in pieces that match no word."""

from itertools import chain
from typing import Any
from unicodedata import is_normalized, normalize

from msgspec import Struct
from msgspec.structs import astuple

from opsgraph.document import Document, Row

_ROWS_AT_ONCE = 2000


def composed(document: Document) -> Document:
    result: Document = _composed(document)
    return result


def _composed(value: Any) -> Any:
    match value:
        case str():
            return normalize("NFC", value)
        case Struct():
            return type(value)(*map(_composed, astuple(value)))
        case tuple():
            return tuple(map(_composed, value))
        case [tuple(), *_]:
            _compose_rows(value)
    return value


def _compose_rows(rows: list[Row]) -> None:
    """In place, and only where needed: equal cells of a long sheet share their text."""
    for top in range(0, len(rows), _ROWS_AT_ONCE):
        run = slice(top, top + _ROWS_AT_ONCE)
        if not is_normalized("NFC", "".join(chain.from_iterable(rows[run]))):
            rows[run] = map(_composed, rows[run])

"""How labels, relationship types and property names are spelled in the database."""

import re
from collections.abc import Mapping
from typing import TypeVar
from urllib.parse import quote_plus

from opsgraph.errors import OntologyError

MARKER = "_Opsgraph"  # the label of the one node that is no entity
OWN_NODES = "MATCH (n) WHERE n._workspace = $workspace"
OWN_EDGES = "MATCH (a)-[r]->(b) WHERE a._workspace = $workspace AND b._workspace = $workspace"

# The embedded engine keeps property names that start with "@" for itself, so there ours start
# with the full-width sign. No name has that of its own: names are in NFKC.
_AT, _WIDE_AT = "@", "＠"
# It also names files after a type, percent-encoded and with a suffix, within 255 bytes.
_LONGEST_ENCODED_TYPE = 24 * len(quote_plus("가"))
_RESERVED_IN_TYPES = re.compile(r"[,~\\\x00-\x1f]")

_Value = TypeVar("_Value")


def check_type_name(name: str) -> None:
    """Raise unless both engines can hold a label or relationship type of this name."""
    if not name or name == MARKER or _RESERVED_IN_TYPES.search(name):
        raise OntologyError(
            f"The graph cannot hold a type named {name!r}.",
            "Choose a name without a comma, a tilde, a backslash or a control character.",
        )
    if len(quote_plus(name)) > _LONGEST_ENCODED_TYPE:
        raise OntologyError(
            f"The type name {name!r} is too long for the graph.",
            "Choose one of at most 24 Hangul or 216 Latin letters.",
        )


def quoted(type_name: str) -> str:
    """A label or relationship type as Cypher text."""
    check_type_name(type_name)
    return backticked(type_name)


def backticked(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def embedded_key(key: str) -> str:
    return _WIDE_AT + key[1:] if key.startswith(_AT) else key


def original_key(key: str) -> str:
    return _AT + key[1:] if key.startswith(_WIDE_AT) else key


def entity_properties(stored: Mapping[str, _Value]) -> dict[str, _Value]:
    """A stored node's properties as they were given to the writer."""
    return {
        original_key(key): value
        for key, value in stored.items()
        if key not in ("_id", "_workspace")
    }

"""From whatever a model replied, or a cell holds, to the common format. No I/O."""

from opsgraph.normalize.items import _normalize_entity_items
from opsgraph.normalize.keys import _normalize_entity_keys
from opsgraph.normalize.props import _sanitize_props
from opsgraph.normalize.reply import Normalized, normalize_reply

__all__ = [
    "Normalized",
    "_normalize_entity_items",
    "_normalize_entity_keys",
    "_sanitize_props",
    "normalize_reply",
]

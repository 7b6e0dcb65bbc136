"""The third layer: properties become flat and primitive. One bad value costs only itself."""

import math
import re
from collections.abc import Iterator
from typing import Any

from opsgraph.normalize import fields
from opsgraph.normalize.fields import Json, each, is_empty, is_scalar
from opsgraph.normalize.notes import Notes
from opsgraph.text import clean

MAX_KEY_CHARS = 64

_RESERVED_START = re.compile(r"^[\s_@]+")  # `_` is the product's own, `@` the embedded engine's
_CONFIDENCE_WORDS = {
    **dict.fromkeys(("high", "certain", "높음", "상"), 0.95),
    **dict.fromkeys(("medium", "moderate", "중간", "보통", "중"), 0.6),
    **dict.fromkeys(("low", "not", "uncertain", "unsure", "guess", "false", "낮음", "하"), 0.3),
}
_SHARE = re.compile(r"(-?\d{0,3}[.,]?\d++(?:e-\d++)?) ?(%|/ ?[1-9]\d*)?")


def _sanitize_props(props: Json, notes: Notes | None = None) -> Json:
    """One level of nesting is flattened, lists are joined, and deeper maps stay out.

    Each value is a primitive, or `{"value", "evidence", "confidence"}` if it has its own.
    """
    notes = Notes() if notes is None else notes
    flat: Json = {}
    # An item's own keys come first, so a nested one never takes their place.
    for parent, key, value in sorted(_leaves(props, notes), key=lambda leaf: bool(leaf[0])):
        safe = _safe_key(key, notes)
        primitive = _value(key, value, notes) if safe else None
        if primitive is None or flat.get(safe) == primitive:
            continue
        if safe in flat:
            safe = _safe_key(f"{parent}_{safe}", notes)
        if safe and safe not in flat:
            flat[safe] = primitive
        else:
            notes.omit("bad_key", key, value)
    return flat


def with_pairs_as_keys(item: Json) -> Json:
    """The item with `"properties": [{"key", "value"}]`, the shape asked for, as its own keys."""
    item = dict(item)
    for holder in fields.PROPERTIES.keys_in(item):
        if not isinstance(item[holder], list):
            continue
        grouped: dict[str, list[Any]] = {}
        for entry in item.pop(holder):
            key, value = _pair(entry)
            grouped.setdefault(key or holder, []).append(value if key else entry)
        for key, values in grouped.items():
            if key not in item:
                item[key] = values[0] if len(values) == 1 else values
            elif values != [item[key]] and key not in fields.NAME:
                item[key] = [item[key], *values]
    return item


def quote_of(record: Json) -> str:
    quotes = (
        fields.EVIDENCE.of(part) or part.get("text") if isinstance(part, dict) else part
        for part in each(fields.EVIDENCE.of(record))
    )
    return " ".join(quote for quote in quotes if isinstance(quote, str))


def confidence_of(record: Json, notes: Notes) -> float | None:
    """From 0 to 1, however it is written: 0.95, 95, "95%", "9/10" or "high"."""
    stated = fields.CONFIDENCE.of(record)
    if stated is None or (type(stated) in (int, float) and 0 <= stated <= 1):
        return None if stated is None else float(stated)
    if isinstance(stated, dict):
        stated = stated.get("score", fields.VALUE.of(stated))
    share = _share(clean(str(stated)).casefold())
    if share is None:
        notes.omit("bad_value", "confidence", stated)
    elif not re.fullmatch(r"[01]\.\d+", str(stated)):
        notes.repair("confidence", stated, share)
    return share


def _share(text: str) -> float | None:
    found = _SHARE.match(text)
    if not found:
        known = _CONFIDENCE_WORDS.keys() & re.findall(r"\w+", text)
        return min((_CONFIDENCE_WORDS[word] for word in known), default=None)
    number, scale = float(found[1].replace(",", ".")), (found[2] or "").replace("%", "100")
    share = number / (float(scale.lstrip("/")) if scale else 100 if number > 1 else 1)
    return max(share, 0.0) if share <= 1 else None


def _pair(entry: Any) -> tuple[str, Any]:
    """One entry of a list of properties: {"key", "value"}, [key, value] or "key: value"."""
    if isinstance(entry, str):
        entry = [part.strip() for part in re.split("[:=]", entry, maxsplit=1)]
    if isinstance(entry, list) and len(entry) == 2 and isinstance(entry[0], str):
        return entry[0], entry[1]
    if not (isinstance(entry, dict) and any(key in fields.VALUE for key in entry)):
        return "", None
    key = fields.KEY.of(entry)
    cited = {k: v for k, v in entry.items() if k not in fields.KEY and not is_empty(v)}
    return key if isinstance(key, str) else "", cited if len(cited) > 1 else fields.VALUE.of(entry)


def _leaves(props: Json, notes: Notes) -> Iterator[tuple[str, str, Any]]:
    """(the key above it if it was nested, key, value) for each property."""
    for key, value in with_pairs_as_keys(props).items():
        maps = list(filter(_is_map, each(value)))
        if not maps:
            yield "", key, value
            continue
        notes.repair("flattened", key)
        yield "", key, [entry for entry in each(value) if not _is_map(entry)]
        for inner in maps:
            yield from _nested_leaves(key, inner)


def _nested_leaves(parent: str, inner: Json) -> Iterator[tuple[str, str, Any]]:
    # A map with a name describes something else: the `ip` of a `backup` is not the item's own.
    apart = parent not in fields.PROPERTIES and fields.NAME.of(inner)
    cited = fields.support(inner)
    for key, value in inner.items():
        if not fields.is_support(key):
            own = key if not apart else parent if key in fields.NAME else f"{parent}_{key}"
            yield parent, own, {"value": value} | cited if cited and is_scalar(value) else value


def _is_map(value: Any) -> bool:
    return isinstance(value, dict) and not _is_cited(value)


def _is_cited(value: Json) -> bool:
    return any(key in fields.VALUE for key in value)


def _safe_key(key: str, notes: Notes) -> str:
    safe = _RESERVED_START.sub("", "".join(filter(str.isprintable, clean(key))))
    if not safe or len(safe) > MAX_KEY_CHARS:
        notes.omit("bad_key", key)
        return ""
    if safe != key:
        notes.repair("property_key", key, safe)
    return safe


def _value(key: str, value: Any, notes: Notes) -> Any:
    parts: list[Any] = []
    cited: Json = {}
    for entry in each(value):
        unit = None
        if isinstance(entry, dict) and _is_cited(entry):
            cited = fields.support(entry) | cited
            entry, unit = fields.VALUE.of(entry), fields.UNIT.of(entry)
        for part in each(entry):
            if isinstance(part, dict):
                notes.omit("too_deep", key)
            elif isinstance(part, float) and not math.isfinite(part):
                notes.omit("bad_value", key, part)
            else:
                parts.append(f"{part} {unit}" if isinstance(unit, str) else part)
    if not parts:
        return None
    if len(parts) > 1:
        notes.repair("list_joined", key)
    joined = ", ".join(dict.fromkeys(map(str, parts))) if len(parts) > 1 else parts[0]
    return {"value": joined} | cited if cited else joined

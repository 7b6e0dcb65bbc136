"""Flat items become `Item` records, and the parts of one entity come together."""

from collections.abc import Iterator

from msgspec.structs import replace

from opsgraph.claims import Evidence, Item, Value
from opsgraph.document import MASK
from opsgraph.normalize import fields
from opsgraph.normalize.fields import Json
from opsgraph.normalize.notes import Notes
from opsgraph.normalize.props import _sanitize_props, confidence_of, quote_of
from opsgraph.normalize.type_words import UNTYPED, part_type
from opsgraph.ontology.vocabulary import Vocabulary
from opsgraph.text import clean, name_key


def sanitized(type_: str, item: Json, notes: Notes, vocabulary: Vocabulary) -> Json:
    """The item with flat properties, and without its id, which means nothing outside the reply."""
    ids = [key for key in fields.ID.keys_in(item) if not vocabulary.property_named(type_, key)]
    for key in ids:
        notes.omit("local_id", key, item[key])
    props = {k: v for k, v in item.items() if k not in ("name", *ids) and not fields.is_support(k)}
    flat = _sanitize_props(props, notes)
    described = {k: v for k, v in flat.items() if k != "name" and not fields.is_support(k)}
    return {"name": item["name"]} | described | fields.support(fields.opened(item))


def items_of(type_: str, records: list[Json], notes: Notes, vocabulary: Vocabulary) -> list[Item]:
    named: dict[str, list[Item]] = {}
    items = []
    for record in records:
        if vocabulary.is_placeholder(record["name"]) or record["name"] == MASK:
            notes.omit("placeholder", record["name"])
            continue
        values = tuple(_values(type_, record, notes, vocabulary))
        evidence, confidence = Evidence(quote=quote_of(record)), confidence_of(record, notes)
        items.append(Item(clean(record["name"]), evidence, values, confidence=confidence))
        named.setdefault(name_key(record["name"]), []).append(items[-1])
    declared = vocabulary.ontology.types.get(type_)
    # Identity and arithmetic need all that is said of an entity in one place. Elsewhere items stay
    # apart, so that one bad quote holds nothing but its own values.
    has_parts = part_type(type_, vocabulary.ontology) != UNTYPED
    if declared and (declared.telling or has_parts) and not declared.part_of:
        return [item for alike in named.values() for item in _merged(alike)]
    return items


def _values(type_: str, record: Json, notes: Notes, vocabulary: Vocabulary) -> Iterator[Value]:
    seen = {("name", clean(record["name"]))}
    for key, stated in record.items():
        if key == "name" or fields.is_support(key):
            continue
        cited = stated if isinstance(stated, dict) else {"value": stated}
        value = cited["value"]
        text = str(value).lower() if isinstance(value, bool) else clean(str(value))
        known = vocabulary.property_named(type_, key) or key
        if vocabulary.is_placeholder(text) or text == MASK:
            notes.omit("placeholder", key, text)
        elif (known, text) not in seen and not _restates_type(type_, known, text, vocabulary):
            seen.add((known, text))
            if known != key:
                notes.repair("property_key", key, known)
            evidence = Evidence(quote=quote) if (quote := quote_of(cited)) else None
            yield Value(known, text, evidence=evidence, confidence=confidence_of(cited, notes))


def _restates_type(type_: str, key: str, text: str, vocabulary: Vocabulary) -> bool:
    if key not in fields.TYPE or vocabulary.property_named(type_, key):
        return False
    return name_key(text) == name_key(type_) or text in fields.ENTITIES


def _merged(alike: list[Item]) -> list[Item]:
    """One item from several statements, unless they disagree: those may be about namesakes."""
    stated = {(value.key, value.text) for item in alike for value in item.values}
    if len(alike) == 1 or len(stated) > len({key for key, _ in stated}):
        return alike
    main = max(alike, key=lambda item: 1 if item.confidence is None else item.confidence)
    values: dict[str, Value] = {value.key: value for value in main.values}
    for item in alike:
        for value in item.values:
            confidence = item.confidence if value.confidence is None else value.confidence
            own = replace(value, evidence=value.evidence or item.evidence, confidence=confidence)
            values.setdefault(value.key, own)
    return [replace(main, values=tuple(values.values()))]

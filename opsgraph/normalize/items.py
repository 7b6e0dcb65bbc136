"""The second layer: whatever stands under a type becomes a list of items, each with a `name`."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from opsgraph.normalize import fields
from opsgraph.normalize.fields import Json, each, is_scalar
from opsgraph.normalize.notes import Notes
from opsgraph.normalize.props import with_pairs_as_keys
from opsgraph.ontology.vocabulary import Vocabulary, term

_NUMBERED_NAMES = re.compile(r"[^\W\d][\w.-]*\d(?:, ?[^\W\d][\w.-]*\d)+")  # web01, web02


def _normalize_entity_items(
    value: Any, notes: Notes | None = None, type_: str = "", vocabulary: Vocabulary | None = None
) -> list[Json]:
    """A string, a list of strings, a lone object or a map by name, as a list of items."""
    notes = Notes() if notes is None else notes
    if not isinstance(value, list) and not fields.is_empty(value):
        notes.repair("item_shape", value)
    reader = _Items(notes, type_, vocabulary)
    return [item for entry in each(value) for item in reader.items(entry)]


def name_field(record: Json, is_alias: Callable[[str], bool] = lambda _: False) -> str | None:
    """The key that holds a record's name."""
    keys = [
        *fields.NAME.keys_in(record),
        *(key for key, value in record.items() if is_scalar(value) and is_alias(key)),
        *(key for key in fields.STAND_IN_NAME.keys_in(record) if is_scalar(record[key])),
        *(key for key in fields.ID.keys_in(record) if is_scalar(record[key])),
    ]
    return keys[0] if keys else None


class _Items:
    def __init__(self, notes: Notes, type_: str, vocabulary: Vocabulary | None) -> None:
        self.notes, self.type, self.vocabulary = notes, type_, vocabulary

    def items(self, entry: Any) -> Iterator[Json]:
        if isinstance(entry, dict):
            yield from self._from_record(self._with_name_lifted(with_pairs_as_keys(entry)))
        elif isinstance(entry, str):
            self.notes.repair("item_shape", entry)
            names = re.split(", ?", entry) if _NUMBERED_NAMES.fullmatch(entry) else [entry]
            yield from ({"name": name} for name in names)
        else:
            self.notes.omit("no_name", entry)

    def _from_record(self, record: Json) -> Iterator[Json]:
        key = name_field(record, self._names_one)
        if key is None:
            yield from self._from_map(record)
            return
        if key != "name":
            self.notes.repair("item_shape", key, "name")
        rest = {other: value for other, value in record.items() if other not in (key, "name")}
        names = list(each(record[key]))
        if len(names) > 1:  # which of them the other keys describe is unknown
            self.notes.repair("item_shape", names)
            if lost := [other for other in rest if not fields.is_support(other)]:
                self.notes.omit("no_name", lost)
            rest = fields.support(rest)
        for name in names:
            yield from self._named(name, rest)

    def _named(self, name: Any, rest: Json) -> Iterator[Json]:
        if isinstance(name, dict):
            name, rest = fields.VALUE.of(name), fields.supported(rest, {}) | fields.support(name)
        if is_scalar(name) and not isinstance(name, bool):
            yield {"name": str(name)} | rest
        else:
            self.notes.omit("no_name", rest)

    def _from_map(self, record: Json) -> Iterator[Json]:
        """A record with no name: a map by name, or one more wrapper around the items."""
        inherited = fields.support(record)
        for key, value in record.items():
            if fields.is_support(key):
                continue
            if key in fields.WRAPPER or key in fields.ENTITIES or self._is_own_type(key):
                self.notes.repair("wrapper", key)
                found = [item for entry in each(value) for item in self.items(entry)]
                yield from (fields.supported(item, inherited) for item in found)
            elif (value is None or isinstance(value, dict)) and not self._describes(key):
                self.notes.repair("item_shape", key)
                inner = fields.supported(value or {}, inherited)
                if fields.NAME.of(fields.opened(inner)):
                    yield from self.items({"id": key} | inner)
                else:
                    yield inner | {"name": key}
            elif not fields.is_empty(value):
                self.notes.omit("no_name", key, value)

    def _with_name_lifted(self, record: Json) -> Json:
        if fields.NAME.of(record) is not None:
            return record
        for key in fields.PROPERTIES.keys_in(record):
            inner = record[key]
            if not isinstance(inner, dict):
                continue
            for name in fields.NAME.keys_in(inner) or filter(self._names_one, inner):
                rest = {other: value for other, value in inner.items() if other != name}
                return record | {"name": inner[name], key: rest}
        return record

    def _names_one(self, key: str) -> bool:
        """`hostname`, `server`, `service_name`, `invoice_number` and the like."""
        if self.vocabulary is None or key in fields.ID or self._describes(key):
            return False
        declared = self.vocabulary.ontology.types.get(self.type)
        word = self.vocabulary.consult(key)
        if declared and word in map(term, declared.name_aliases):
            return True
        bare = re.sub(r"(name|id|number|no|명|번호)$", "", word)
        return not bare or self._is_own_type(bare)

    def _is_own_type(self, key: str) -> bool:
        named = self.vocabulary.type_named(key) if self.vocabulary else None
        return bool(self.type) and (named == self.type or term(key) == term(self.type))

    def _describes(self, key: str) -> bool:
        if key in fields.PROPERTIES or key in fields.NAME:
            return True
        return bool(self.vocabulary and self.vocabulary.property_named(self.type, key))

"""The first layer: wherever entities stand in a reply, they move to `entities.<Type>`."""

from typing import Any

from opsgraph.normalize import fields
from opsgraph.normalize.fields import Json, each, is_empty, is_scalar, support, supported
from opsgraph.normalize.items import name_field
from opsgraph.normalize.notes import Notes
from opsgraph.normalize.type_words import UNTYPED, known_type, stated_type, type_spelt
from opsgraph.ontology.load import core_ontology
from opsgraph.ontology.vocabulary import Vocabulary


def _normalize_entity_keys(
    data: Any, notes: Notes | None = None, vocabulary: Vocabulary | None = None
) -> Json:
    """`{"entities": {Type: [...]}, "relationships": [...]}`; `{}` for JSON of another kind."""
    walk = _Walk(Notes() if notes is None else notes, vocabulary or Vocabulary(core_ontology()))
    walk.visit(data, {}, among_entities=False)
    if not (walk.recognised or walk.entities or walk.relationships):
        return {}
    return {"entities": walk.entities, "relationships": walk.relationships}


class _Walk:
    def __init__(self, notes: Notes, vocabulary: Vocabulary) -> None:
        self.notes, self.vocabulary = notes, vocabulary
        self.entities: dict[str, list[Any]] = {}
        self.relationships: list[Any] = []
        self.recognised = False  # some key belongs to an extraction, even if it holds nothing

    def visit(self, node: Any, inherited: Json, among_entities: bool) -> None:
        if isinstance(node, list):
            self._visit_list(node, inherited, among_entities)
        elif isinstance(node, dict):
            self._visit_record(node, inherited, among_entities)
        elif among_entities and isinstance(node, str) and node:
            word, colon, name = node.partition(":")
            typed = colon and self.vocabulary.type_named(word)
            self._add(word if typed else UNTYPED, name if typed else node, inherited)
        elif not is_empty(node):
            self.notes.omit("unreadable", node)

    def _visit_list(self, node: list[Any], inherited: Json, among_entities: bool) -> None:
        words = [entry for entry in node if isinstance(entry, str)] if len(node) <= 3 else []
        types = [word for word in words if self.vocabulary.type_named(word)]
        if len(words) == 2 and len(types) == 1:  # a name and a type, perhaps with properties
            props = next((entry for entry in node if isinstance(entry, dict)), {})
            self._add(types[0], props | {"name": words[1 - words.index(types[0])]}, inherited)
        elif (len(words) == 3 and self.vocabulary.relationship_named(words[1])) or (
            node and not among_entities and all(map(_is_triple, node))
        ):
            self._link(node, inherited)
        else:
            for entry in node:
                self.visit(entry, inherited, among_entities)

    def _visit_record(self, record: Json, inherited: Json, among_entities: bool) -> None:
        typed = stated_type(record, self.vocabulary)
        known = typed and self.vocabulary.type_named(typed[1])
        rest = {key: value for key, value in record.items() if not typed or key != typed[0]}
        named = name_field(fields.opened(rest)) is not None
        if not (known and named) and fields.START.of(record) and fields.END.of(record):
            self._link(record, inherited)
        elif (owner := fields.OWNER.of(record)) and (pair := _listed_property(record)):
            self.notes.repair("item_shape", owner)
            self._add(UNTYPED, {"name": owner, "properties": [pair]} | support(record), inherited)
        elif typed and (known or (named and not self._holds_sections(record))):
            self._add(typed[1], rest, inherited)
        elif among_entities and name_field(fields.opened(record)):
            self._add(UNTYPED, record, inherited)
        else:
            inherited = inherited | support(record)
            for key, value in record.items():
                if not fields.is_support(key):
                    self._visit_key(key, value, inherited, among_entities)

    def _visit_key(self, key: str, value: Any, inherited: Json, among_entities: bool) -> None:
        if key in fields.STATEMENTS or key in fields.ENTITIES:
            self.recognised = True
            self.visit(value, inherited, key in fields.ENTITIES)
        elif key in fields.RELATIONSHIPS:
            self.recognised = True
            for entry in value if _is_list_of_records(value) else [value]:
                self._link(entry, inherited)
        elif key in fields.WRAPPER and not is_scalar(value) and not self._lists(key, value):
            self.recognised |= value == []
            self.notes.repair("wrapper", key)
            self.visit(value, inherited, among_entities)
        elif known_type(key, self.vocabulary) and not self._are_links(value):
            self.recognised |= value is not None
            if not among_entities:
                self.notes.repair("type_key", key, "entities")
            if not isinstance(value, list):
                self.notes.repair("item_shape", key)
            self._add(key, value, inherited)
        elif self._are_links(value) or (
            self.vocabulary.relationship_named(key) and not is_scalar(value)
        ):
            self._link({key: value}, inherited)
        else:
            self._visit_unknown(key, value, inherited, among_entities)

    def _visit_unknown(self, key: str, value: Any, inherited: Json, among_entities: bool) -> None:
        """The key is a name, a type that the ontology lacks, a wrapper, or a remark."""
        records = [entry for entry in each(value) if isinstance(entry, dict)]
        if isinstance(value, str) and self.vocabulary.type_named(value):
            self._add(value, key, inherited)
        elif isinstance(value, dict) and self._is_typed(value):
            label = "id" if fields.NAME.of(fields.opened(value)) else "name"
            self.notes.repair("item_shape", key)
            self.visit({label: key} | value, inherited, among_entities=True)
        elif any(self._holds_sections(record) or self._is_typed(record) for record in records):
            self.notes.repair("wrapper", key)
            self.visit(value, inherited, among_entities)
        elif is_empty(value):
            return
        elif key in fields.REMARK or (is_scalar(value) and not among_entities):
            self.notes.omit("remark", key, value)
        elif key in fields.TYPE or (key in fields.PROPERTIES and among_entities):
            self.notes.omit("unreadable", key, value)
        elif among_entities and isinstance(value, dict) and _only_properties(value):
            self._add(UNTYPED, {key: value}, inherited)
        elif among_entities or any(fields.NAME.of(record) for record in records):
            self._add(key, value, inherited)
        else:
            self.notes.repair("wrapper", key)
            self.visit(value, inherited, among_entities)

    def _add(self, word: str, value: Any, inherited: Json) -> None:
        type_ = type_spelt(word, self.notes, self.vocabulary)
        for entry in each(value):
            if inherited and isinstance(entry, str):
                entry = {"name": entry}
            found = supported(entry, inherited) if isinstance(entry, dict) else entry
            self.entities.setdefault(type_, []).append(found)

    def _link(self, entry: Any, inherited: Json) -> None:
        if is_empty(entry):
            return
        record = entry if isinstance(entry, dict) else {"relationships": entry}
        self.relationships.append(supported(record, inherited))

    def _is_typed(self, record: Json) -> bool:
        typed = stated_type(record, self.vocabulary)
        return bool(typed and self.vocabulary.type_named(typed[1]))

    def _are_links(self, value: Any) -> bool:
        first = next(each(value), None)
        if not isinstance(first, dict) or fields.NAME.of(first):
            return False
        return bool(fields.START.of(first) and fields.END.of(first))

    def _lists(self, key: str, value: Any) -> bool:
        """Whether a word such as `items` is a type's alias here, and no wrapper."""
        first = next(each(value), None)
        if not (isinstance(first, dict) and self.vocabulary.type_named(key)):
            return False
        return bool(fields.NAME.of(first)) and not stated_type(first, self.vocabulary)

    def _holds_sections(self, record: Json) -> bool:
        if _holds_entities(record):
            return True
        return not fields.NAME.of(record) and any(
            not is_scalar(value) and self.vocabulary.type_named(key)
            for key, value in record.items()
        )


def _holds_entities(record: Json) -> bool:
    return any(
        key in fields.ENTITIES
        or key in fields.STATEMENTS
        or (key in fields.WRAPPER and isinstance(value, dict) and _holds_entities(value))
        for key, value in record.items()
        if isinstance(value, dict | list)
    )


def _listed_property(record: Json) -> Json | None:
    """The key and value of `{"entity": ..., "key": ..., "value": ...}`."""
    keys = [key for key in fields.KEY.keys_in(record) if key not in fields.NAME]
    value = fields.VALUE.of(record)
    return {"key": record[keys[0]], "value": value} if keys and value is not None else None


def _only_properties(record: Json) -> bool:
    return name_field(record) is None and any(map(is_scalar, record.values()))


def _is_triple(entry: Any) -> bool:
    return isinstance(entry, list) and len(entry) >= 3 and all(map(is_scalar, entry))


def _is_list_of_records(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(entry, dict) for entry in value)

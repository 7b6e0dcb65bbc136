"""Lifts out what a reply wrote inside an item: its relationships, and other entities."""

from functools import cache
from typing import Any

from opsgraph.normalize import fields
from opsgraph.normalize.edges import flat_edges
from opsgraph.normalize.fields import Json, each, is_scalar, support, supported
from opsgraph.normalize.items import _normalize_entity_items
from opsgraph.normalize.notes import Notes
from opsgraph.normalize.props import with_pairs_as_keys
from opsgraph.normalize.type_words import UNTYPED, part_type, stated_type
from opsgraph.ontology.vocabulary import Vocabulary, singulars, term


class Unnested:
    """Collects flat items by type, and the relationships that stood inside them."""

    def __init__(self, notes: Notes, vocabulary: Vocabulary) -> None:
        self.notes, self.vocabulary = notes, vocabulary
        self.entities: dict[str, list[Json]] = {}
        self.relationships: list[Json] = []

    def add(self, type_: str, value: Any, inherited: Json) -> list[Json]:
        items = _normalize_entity_items(list(each(value)), self.notes, type_, self.vocabulary)
        for item in items:
            own = with_pairs_as_keys(supported(item, inherited))
            self.entities.setdefault(type_, []).append(self._without_nested(type_, own, own))
        return items

    def _without_nested(self, type_: str, item: Json, record: Json) -> Json:
        kept = {}
        for key, value in record.items():
            if key in fields.PROPERTIES and isinstance(value, dict):
                kept[key] = self._without_nested(type_, item, value)
            elif self._lifted(type_, item, key, value):
                self.notes.repair("nested", key)
            else:
                kept[key] = value
        return kept

    def _lifted(self, type_: str, item: Json, key: str, value: Any) -> bool:
        if key in fields.NAME or key in fields.ID or key in fields.TYPE or fields.is_support(key):
            return False
        if fields.is_empty(value) or self.vocabulary.property_named(type_, key):
            return False
        if key in fields.RELATIONSHIPS:
            self._link(type_, item, value)
            return True
        entries = list(each(value))
        if not all(isinstance(entry, str | dict) for entry in entries):
            return False
        other, word = self._type_under(type_, key), self._named_by(type_, key)
        # Under any other key, plain text is a property: `"group": "batch"` names no team.
        if not word and all(self._is_entity(other, entry) for entry in entries):
            word = self._headed_by(type_, key) or self._implied(type_, other)
        elif not word:
            return False
        if not word and not other:
            return False
        ends = [end for entry in entries for end in self._ends(other, entry, item)]
        if word:
            self._link(type_, item, {word: ends})
        return True

    def _type_under(self, type_: str, key: str) -> str:
        """The type that a key names. A whole's `items` are its parts."""
        parts = part_type(type_, self.vocabulary.ontology) if key in fields.WRAPPER else UNTYPED
        return self.vocabulary.type_named(key) or parts

    def _is_entity(self, type_: str, entry: Any) -> bool:
        if not isinstance(entry, dict):
            return False
        declared = self.vocabulary.ontology.types.get(type_)
        return fields.NAME.of(entry) is not None or bool(declared and declared.part_of)

    def _named_by(self, type_: str, key: str) -> str | None:
        """The key itself, if it is a word for a relationship that this type can be in."""
        named = self.vocabulary.relationship_named(key)
        pairs = self.vocabulary.ontology.relationships[named[0]].pairs if named else ()
        return key if any(type_ in (*pair, UNTYPED) for pair in pairs) else None

    def _implied(self, type_: str, other: str) -> str | None:
        """What nesting alone can mean: what a frame or an arrow would, or being a part."""
        if other in (UNTYPED, type_):
            return None
        ontology, between = self.vocabulary.ontology, self.vocabulary.relationships_between
        possible = [
            name
            for name in between(type_, other) + between(other, type_)
            if ontology.relationships[name].implied_by or ontology.types[other].part_of == name
        ]
        return possible[0] if len(possible) == 1 else None

    def _headed_by(self, type_: str, key: str) -> str | None:
        """A key such as `owner` means what it would above a column of this type's table."""
        words = set(singulars(self.vocabulary.consult(key)))
        found = [
            name
            for name, declared in self.vocabulary.ontology.relationships.items()
            if type_ in declared.start and not words.isdisjoint(_terms(declared.end_headers))
        ]
        return found[0] if len(found) == 1 else None

    def _ends(self, other: str, entry: Any, item: Json) -> list[Any]:
        """An end that is written out in full is an entity too."""
        if is_scalar(entry):
            return [{"to": entry, "to_type": other}]
        if fields.END.of(entry):
            return [entry]
        typed = stated_type(entry, self.vocabulary)
        if typed and (known := self.vocabulary.type_named(typed[1])):
            other, entry = known, {key: value for key, value in entry.items() if key != typed[0]}
        found = self.add(other, entry, support(item))
        return [{"to": inner["name"], "to_type": other} | support(inner) for inner in found]

    def _link(self, type_: str, item: Json, value: Any) -> None:
        owner = {"name": item["name"], "type": type_}
        known = {"from": owner} | support(item)
        self.relationships += flat_edges(value, known, self.notes, self.vocabulary)


@cache
def _terms(words: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(term, words))

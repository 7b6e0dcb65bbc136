"""Flat relationship records become links: ids resolved, ends typed, direction put right."""

import re
from collections.abc import Iterator

from opsgraph.claims import Evidence, Link, Mention
from opsgraph.normalize import fields
from opsgraph.normalize.fields import Json, support
from opsgraph.normalize.notes import Notes
from opsgraph.normalize.props import confidence_of, quote_of
from opsgraph.normalize.type_words import UNTYPED, type_spelt
from opsgraph.ontology.vocabulary import Vocabulary
from opsgraph.text import clean, name_key

Pairs = frozenset[tuple[str, str]]


class Linker:
    """Knows the names of one reply, with their types and their local ids."""

    def __init__(self, entities: dict[str, list[Json]], notes: Notes, vocabulary: Vocabulary):
        self.notes, self.vocabulary = notes, vocabulary
        self._types: dict[str, dict[str, None]] = {}
        self._ids: dict[str, set[tuple[str, str]]] = {}
        for type_, items in entities.items():
            for item in items:
                self._learn(item["name"], type_)
                for key in fields.ID.keys_in(item):
                    self._ids.setdefault(str(item[key]), set()).add((item["name"], type_))

    def types_of(self, name: str) -> tuple[str, ...]:
        return tuple(self._types.get(name_key(name), ()))

    def links(self, edges: list[Json]) -> tuple[list[Link], list[tuple[str, Json]]]:
        """The links, and as (type, item) all that the edges say of types and properties."""
        named = [found for edge in edges for found in self._with_names(edge)]
        for edge in named:
            self._learn(edge["from"], edge["from_type"])
            self._learn(edge["to"], edge["to_type"])
        readings = [(edge, self._as_item(edge)) for edge in named]
        for edge, item in readings:
            if item:
                self.notes.repair("relationship_shape", edge["type"], "entities")
                self._learn(edge["from"], item[0])
        links = [self._link(edge) for edge, item in readings if not item]
        for end in (end for link in links for end in (link.start, link.end)):
            if len(end.types) == 1:
                self._learn(end.name, end.types[0])
        described = [end for edge in named for end in _described_ends(edge)]
        return list(dict.fromkeys(links)), [item for _, item in readings if item] + described

    def _learn(self, name: str, type_: str) -> None:
        types = self._types.setdefault(name_key(name), {})
        if type_ != UNTYPED:
            types[type_] = None

    def _with_names(self, edge: Json) -> Iterator[Json]:
        if any(self.vocabulary.is_placeholder(edge[key]) for key in ("from", "type", "to")):
            self.notes.omit("placeholder", edge["from"], edge["type"], edge["to"])
            return
        found = dict(edge)
        for side in ("from", "to"):
            type_ = type_spelt(edge[f"{side}_type"], self.notes, self.vocabulary)
            found[side], found[f"{side}_type"] = self._resolved(edge[side], type_)
        if any(self.vocabulary.is_placeholder(found[side]) for side in ("from", "to")):
            self.notes.omit("placeholder", found["from"], found["to"])
        else:
            yield found

    def _resolved(self, end: str, type_: str) -> tuple[str, str]:
        """The name and type behind an end, which may be an id or read `System:web01`."""
        if name_key(end) in self._types:
            return clean(end), type_
        holders = [one for one in self._ids.get(end, ()) if type_ in (UNTYPED, one[1])]
        if len(holders) == 1:
            self.notes.repair("local_id", end, holders[0][0])
            return clean(holders[0][0]), holders[0][1]
        before, *after = re.split("[:/]", end, maxsplit=1)
        for word, name in [(before, *after), (*after, before)] if after else []:
            known = self.vocabulary.type_named(word)
            if known and (word.strip() == known or known in self.types_of(name)):
                self.notes.repair("local_id", end, name)
                return clean(name), known
        return clean(end), type_

    def _as_item(self, edge: Json) -> tuple[str, Json] | None:
        """`web01 IS_A System` gives a type and `web01 HAS_IP 10.0.0.1` a property, not a link."""
        word, item = edge["type"], {"name": edge["from"]} | support(edge)
        if word in fields.IS_A and (type_ := self.vocabulary.type_named(edge["to"])):
            return type_, item
        if edge["to_type"] in self.vocabulary.ontology.types:
            return None
        known = self._known(edge, "from")
        word = re.sub("^(has|HAS)(_| |(?=[A-Z]))", "", word)
        if not known and self.vocabulary.relationship_named(edge["type"]):
            return None
        owners = [
            type_
            for type_ in known or self.vocabulary.ontology.types
            if self.vocabulary.property_named(type_, word)
        ]
        if not owners:
            return None
        return owners[0] if len(owners) == 1 else UNTYPED, {word: edge["to"]} | item

    def _known(self, edge: Json, side: str) -> tuple[str, ...]:
        stated = edge[f"{side}_type"]
        return (stated,) if stated else self.types_of(edge[side])

    def _link(self, edge: Json) -> Link:
        start, end = (Mention(edge[side], self._known(edge, side)) for side in ("from", "to"))
        name, backwards = self.vocabulary.relationship_named(edge["type"]) or ("", False)
        pairs: Pairs = frozenset()
        if name:
            pairs = self.vocabulary.ontology.relationships[name].pairs
            if name != edge["type"]:
                self.notes.repair("relationship_alias", edge["type"], name)
        if backwards:
            start, end = end, start
        if not self._fitting(pairs, start, end) and self._fitting(pairs, end, start):
            self.notes.repair("flipped", start.name, name, end.name)
            start, end = end, start
        name = name or clean(edge["type"])
        pairs = self._fitting(pairs, start, end) or pairs
        return Link(
            (name,),
            self._typed(start, {first for first, _ in pairs}, f"{name} (from)"),
            self._typed(end, {second for _, second in pairs}, f"{name} (to)"),
            Evidence(quote=quote_of(edge)),
            confidence=confidence_of(edge, self.notes),
        )

    def _fitting(self, pairs: Pairs, start: Mention, end: Mention) -> Pairs:
        for first in start.types:
            for second in end.types:  # a decision on this pair must bring the reply back here
                self.vocabulary.relationships_between(first, second)
        return frozenset(
            (first, second)
            for first, second in pairs
            if first in (start.types or [first]) and second in (end.types or [second])
        )

    def _typed(self, end: Mention, allowed: set[str], label: str) -> Mention:
        types = tuple(type_ for type_ in end.types if type_ in allowed) or end.types
        if not types and allowed:
            types = tuple(sorted(allowed))
            self.notes.repair("type_inferred", end.name, types)
        return Mention(end.name, types, label=label if len(types) > 1 else "")


def _described_ends(edge: Json) -> Iterator[tuple[str, Json]]:
    for side in ("from", "to"):
        if properties := edge.get(f"{side}_properties"):
            yield edge[f"{side}_type"], support(edge) | properties | {"name": edge[side]}

"""However a reply writes its relationships, they become flat records with one name at each end."""

import re
from collections.abc import Iterator
from typing import Any

from opsgraph.normalize import fields
from opsgraph.normalize.fields import Json, each, is_empty, is_scalar, support
from opsgraph.normalize.items import name_field
from opsgraph.normalize.notes import Notes
from opsgraph.normalize.type_words import stated_type
from opsgraph.ontology.vocabulary import Vocabulary

MAX_ENDS = 200  # of one relationship that lists several on both sides
MAX_WRITTEN_CHARS = 500

_COMMON_KEYS = {"type", "from", "from_type", "to", "to_type", "evidence", "confidence"}
_SEPARATOR = re.compile(r"-+ ?\[:?|\] ?-+>|-+>|→|--| -(?=\w)|[|,]")
_UPPER_WORD = re.compile(r" ([A-Z]+(?:_[A-Z]+)+|[A-Z]{4,}) ")


def flat_edges(value: Any, known: Json, notes: Notes, vocabulary: Vocabulary) -> list[Json]:
    """Records of `type`, `from`, `from_type`, `to` and `to_type`, spelt as in the reply.

    `known` holds what the keys above `value` said of it: its type, start or evidence.
    """
    return list(_Edges(notes, vocabulary).edges(value, known))


class _Edges:
    def __init__(self, notes: Notes, vocabulary: Vocabulary) -> None:
        self.notes, self.vocabulary = notes, vocabulary

    def edges(self, node: Any, known: Json) -> Iterator[Json]:
        if is_empty(node):
            return
        if isinstance(node, dict):
            yield from self._from_record(node, known | support(node))
        elif "from" in known and "type" in known and is_scalar(node):
            yield from self._joined(known | {"to": node})
        elif isinstance(node, str):
            yield from self._from_text(node, known)
        elif not isinstance(node, list):
            self.notes.omit("unreadable", node)
        elif parts := self._as_tuple(node, known):
            self.notes.repair("relationship_shape", node)
            yield from self._joined(known | parts)
        else:
            for entry in node:
                yield from self.edges(entry, known)

    def _from_record(self, record: Json, known: Json) -> Iterator[Json]:
        known = support(fields.opened(record)) | known
        ends = self._ends(record, known)
        if ends is None:
            yield from self._from_map(record, known)
            return
        if not record.keys() <= _COMMON_KEYS:
            self.notes.repair("relationship_shape", sorted(record.keys() - _COMMON_KEYS))
        stated = {
            "type": self._predicate(record, known),
            "from_type": fields.START_TYPE.of(record),
            "to_type": fields.END_TYPE.of(record),
        }
        found = known | {key: value for key, value in (stated | ends).items() if value is not None}
        if "from" not in known and (value := fields.VALUE.of(record)) is not None:
            found.setdefault("to", value)
        elif fields.START.of(record) and (others := list(filter(_is_other, fields.opened(record)))):
            self.notes.omit("link_property", others)
        yield from self._joined(found)

    def _ends(self, record: Json, known: Json) -> Json | None:
        """None if the record is no relationship, but holds some."""
        start, end = fields.START.of(record), fields.END.of(record)
        if start is not None and end is None and "from" in known:
            return {"from": start, "to": known["from"]}
        if start is not None or end is not None:
            return {"from": start, "to": end}
        if "from" in known and "type" in known and name_field(fields.opened(record)):
            return {"to": record}
        typed = [
            {"name": value, "type": key}
            for key, value in record.items()
            if isinstance(value, str) and _is_other(key) and self.vocabulary.type_named(key)
        ]
        if len(typed) == 2:  # {"service": "Billing", "host": "web01"}
            return {"from": typed[0], "to": typed[1]}
        if "from" in known and self._predicate(record, known) and "name" in record:
            return {"to": record["name"]}
        return None

    def _predicate(self, record: Json, known: Json) -> str | None:
        words = [record[key] for key in fields.PREDICATE.keys_in(record)]
        stated = [word for word in [known.get("type"), *words] if isinstance(word, str)]
        declared = (word for word in stated if self.vocabulary.relationship_named(word))
        own = (word for word in words if isinstance(word, str))
        return next(declared, None) or known.get("type") or next(own, None)

    def _from_map(self, record: Json, known: Json) -> Iterator[Json]:
        """Keyed by type, by start, or by both in either order."""
        for key, value in record.items():
            if fields.is_support(key) or is_empty(value):
                continue
            if key in fields.RELATIONSHIPS or key in fields.WRAPPER:
                yield from self.edges(value, known)
            elif key in fields.PREDICATE and is_scalar(value):
                self.notes.omit("no_end", record)
                return
            else:
                self.notes.repair("relationship_shape", key)
                yield from self.edges(value, known | self._meaning(key, value, known))

    def _meaning(self, key: str, value: Any, known: Json) -> Json:
        if "type" in known:
            return {"from": key}
        if "from" in known or self.vocabulary.relationship_named(key):
            return {"type": key}
        first = next(each(value), None)
        if isinstance(first, dict) and fields.START.of(first):
            return {} if fields.PREDICATE.of(first) else {"type": key}
        return {"type" if isinstance(value, list) and isinstance(value[0], list) else "from": key}

    def _as_tuple(self, parts: list[Any], known: Json) -> Json | None:
        if "from" in known and "type" in known:
            return None
        plain = [part for part in parts if isinstance(part, str)]
        if len(plain) < len(parts) - 2 or not plain or any(map(self._written, plain[:1])):
            return None
        if len(parts) == 2 and len(plain) == 2:
            roles = ("type", "to") if "from" in known else ("from", "to")
            return dict(zip(roles, parts, strict=True))
        if len(parts) == 5 and len(plain) == 5 and self.vocabulary.type_named(parts[1]):
            return dict(zip(("from", "from_type", "type", "to", "to_type"), parts, strict=True))
        if not 3 <= len(parts) <= 5:
            return None
        declared = (n for n in (1, 0, 2) if parts[n] in plain and self._is_declared(parts[n]))
        middle = next(declared, 1)
        start, end = (part for n, part in enumerate(parts[:3]) if n != middle)
        extras = {"evidence" if isinstance(p, str) else "confidence": p for p in parts[3:]}
        return {"from": start, "type": parts[middle], "to": end} | extras

    def _is_declared(self, word: str) -> bool:
        return self.vocabulary.relationship_named(word) is not None

    def _from_text(self, text: str, known: Json) -> Iterator[Json]:
        parts = self._written(text)
        if parts:
            yield from self.edges(parts, known)
        else:
            placeholder = self.vocabulary.is_placeholder(text)
            self.notes.omit("placeholder" if placeholder else "unreadable", text)

    def _written(self, text: str) -> list[str]:
        """The parts of "A RUNS_ON B", "A -> B" or "(A)-[:RUNS_ON]->(B)"."""
        if len(text) > MAX_WRITTEN_CHARS:
            return []
        for pattern in (_SEPARATOR, _UPPER_WORD):
            parts = [part.strip(" ()") for part in pattern.split(text)]
            if len(parts) in (2, 3) and all(parts) and not any(map(_SEPARATOR.search, parts)):
                return [] if any(map(_UPPER_WORD.search, parts)) else parts
        return []

    def _joined(self, edge: Json) -> Iterator[Json]:
        """One record for each pair of ends."""
        starts, ends = (list(self._side(edge, side)) for side in ("from", "to"))
        if not starts or not ends:
            self.notes.omit("no_end", edge)
        elif not isinstance(edge.get("type"), str):
            self.notes.omit("no_type", edge)
        elif min(len(starts), len(ends)) > 1 and len(starts) * len(ends) > MAX_ENDS:
            self.notes.omit("unreadable", edge)
        else:
            for start in starts:
                yield from ({"type": edge["type"]} | start | end | support(edge) for end in ends)

    def _side(self, edge: Json, side: str) -> Iterator[Json]:
        for end in each(edge.get(side)):
            name, type_, props = self._parts(end) if isinstance(end, dict) else (end, "", {})
            type_ = type_ or next(each(edge.get(f"{side}_type")), "")
            if is_scalar(name):
                found = {side: str(name), f"{side}_type": type_ if isinstance(type_, str) else ""}
                yield found | ({f"{side}_properties": props} if props else {})

    def _parts(self, end: Json) -> tuple[Any, str, Json]:
        """The name, type and other keys of an end that is written as an object."""
        rest = {k: v for k, v in fields.opened(end).items() if k not in fields.PROPERTIES}
        type_key, type_ = stated_type(rest, self.vocabulary) or ("", "")
        rest.pop(type_key, None)
        key = name_field(rest)
        if key is None and len(rest) == 1 and self.vocabulary.type_named(only := next(iter(rest))):
            key = type_ = only
        name = rest.pop(key or "", None)
        return name, type_, {k: v for k, v in rest.items() if k not in fields.ID}


def _is_other(key: str) -> bool:
    """Whether a relationship's key is none of those that a link has room for."""
    parts = (fields.START, fields.END, fields.START_TYPE, fields.END_TYPE, fields.PREDICATE)
    ignored = (fields.ID, fields.PROPERTIES, fields.EVIDENCE, fields.CONFIDENCE)
    return not any(key in field for field in (*parts, *ignored))

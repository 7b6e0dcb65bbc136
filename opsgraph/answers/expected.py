"""A file of expected facts, read into the form in which facts are compared."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from opsgraph.claims import Primitive
from opsgraph.errors import UsageError
from opsgraph.normalize.values import comparable, read_value
from opsgraph.ontology.model import Property
from opsgraph.ontology.rulings import Rulings
from opsgraph.text import name_key

FILE_NAME = "expected.json"
OPTIONAL = "optional"  # the group of facts that count neither as missing nor as wrong
_ENTITY = re.compile(r"(?P<type>[^:]+):(?P<name>.+?)(?: <(?P<qualifier>[^<>]+)>)?", re.DOTALL)


class Subject(NamedTuple):
    type: str
    key: str
    qualifier: str = ""


class Fact(NamedTuple):
    """An entity; with `predicate`, one of its values or relationships."""

    subject: Subject
    predicate: str = ""
    object: Subject | str = ""


@dataclass(frozen=True)
class Expected:
    groups: dict[str, set[Fact]]
    optional: set[Fact]
    words: dict[Fact, str]  # each fact as the file spells it


def read_expected(path: Path, rulings: Rulings) -> Expected:
    file = path / FILE_NAME if path.is_dir() else path
    groups: dict[str, set[Fact]] = defaultdict(set)
    words: dict[Fact, str] = {}
    for group, entities in _object(_load(file).get("facts"), f'{file}: "facts"').items():
        for entity, said in _object(entities, f'{file}: "{group}"').items():
            for fact, text in _facts(entity, said, rulings, f'{file}: "{group}" > "{entity}"'):
                groups[group].add(fact)
                words.setdefault(fact, text)
    optional = groups.pop(OPTIONAL, set())
    if not groups:
        raise UsageError(f"{file} expects no facts.", "docs/evaluation.md shows the format.")
    return Expected(dict(groups), optional, words)


def value_facts(subject: Subject, key: str, value: Primitive, prop: Property) -> list[Fact]:
    """A property with several values is stored as one text, and each of them is a fact."""
    parts = str(value).split(", ") if prop.multiple else [value]
    return [Fact(subject, key, comparable(part, prop)) for part in parts]


def _load(file: Path) -> dict[str, Any]:
    def unrepeated(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                raise UsageError(f'{file}: "{key}" stands twice in one object.', "Join the two.")
            found[key] = value
        return found

    try:
        return _object(json.loads(file.read_bytes(), object_pairs_hook=unrepeated), str(file))
    except OSError as error:
        remedy = f"Give the folder that holds {FILE_NAME}; docs/evaluation.md shows the format."
        raise UsageError(f"{file} cannot be read: {error.strerror}.", remedy) from None
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{file} is not JSON in UTF-8: {error}.") from None


def _object(value: Any, where: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise UsageError(f"{where} must be a JSON object.", "docs/evaluation.md shows the format.")
    return value


def _facts(entity: str, said: Any, rulings: Rulings, where: str) -> Iterator[tuple[Fact, str]]:
    subject, ontology = _subject(entity, rulings, where), rulings.ontology
    properties = ontology.types[subject.type].properties
    yield Fact(subject), entity
    for predicate, given in _object(said, where).items():
        here = f'{where} > "{predicate}"'
        if predicate not in properties and predicate not in ontology.relationships:
            starting = (
                n for n, r in ontology.relationships.items() if subject.type in dict(r.pairs)
            )
            raise UsageError(
                f"{here} is no property of {subject.type}, and no relationship.",
                f"Choose from: {', '.join([*properties, *starting])}.",
            )
        for value in given if isinstance(given, list) else [given]:
            if predicate in properties:
                read = _value(value, properties[predicate], rulings, here)
                for fact in value_facts(subject, predicate, read, properties[predicate]):
                    yield fact, f"{entity} {predicate} = {value}"
                continue
            end = _subject(value, rulings, here)
            if (subject.type, end.type) not in ontology.relationships[predicate].pairs:
                raise UsageError(f"{here} does not run from {subject.type} to {end.type}.")
            yield Fact(end), value
            yield Fact(subject, predicate, end), f"{entity} {predicate} {value}"


def _subject(text: Any, rulings: Rulings, where: str) -> Subject:
    found = _ENTITY.fullmatch(text) if isinstance(text, str) else None
    if not found or found["type"] not in rulings.ontology.types or not name_key(found["name"]):
        raise UsageError(
            f"{where}: {json.dumps(text, ensure_ascii=False)} is not written as Type:name.",
            f"The types are: {', '.join(rulings.ontology.types)}.",
        )
    return Subject(found["type"], rulings.key_of(found["name"]), name_key(found["qualifier"] or ""))


def _value(value: Any, prop: Property, rulings: Rulings, where: str) -> Primitive:
    is_plain = type(value) in (str, int, float)
    read = read_value(str(value), prop, rulings.ontology.checks) if is_plain else None
    if read is None:
        raise UsageError(f"{where}: {json.dumps(value, ensure_ascii=False)} is no {prop.kind}.")
    return read

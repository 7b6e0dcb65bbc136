"""The facts of each sample document, as a reply to opsgraph and as one to neo4j-graphrag."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from benchmarks.rivals.running import HERE
from opsgraph.answers.facts import snapshot
from opsgraph.importers.model.lines import sentences
from opsgraph.ledger import resolved, sources
from opsgraph.text import name_key
from opsgraph.workspace import Workspace

Entity = tuple[str, str]  # type, name
_CLAIM = re.compile(r"(\w+):(.+?)(?: (\w+)=(.+)| ([A-Z_]+) (\w+):(.+))?")


class Fact(NamedTuple):
    subject: Entity
    key: str = ""  # a property, with `value`; or a relationship, with `end`
    value: str = ""
    end: Entity | None = None
    quote: str = ""  # set if the fact stands in text that opsgraph sends


def prose_facts() -> dict[str, list[Fact]]:
    """By file stem, from the model-written replies that the gate's benchmark starts from."""
    found = defaultdict(list)
    for passage in yaml.safe_load((HERE.parent / "corruption.yaml").read_bytes()):
        for quote, claims in passage["quotes"].items() if "file" in passage else ():
            for match in filter(None, map(_CLAIM.fullmatch, claims)):
                type_, name, key, value, relationship, *end = match.groups("")
                link = (end[0], end[1]) if relationship else None
                fact = Fact((type_, name), key or relationship, value, link, quote)
                found[Path(passage["file"]).stem].append(fact)
    return found


def rule_facts(workspace: Workspace) -> Iterator[tuple[str, Fact]]:
    """What rules read, with its file's stem. The model sees arrows too, and states them again."""
    with snapshot(workspace.store) as facts:
        keys = resolved.all_keys(facts.connection)

        def stem(source: int) -> str:
            return Path(sources.documents_of(facts.connection, [source])[source][0]).stem

        for source, bundle in (pair for found in facts.claims_on(keys).values() for pair in found):
            for type_, item in bundle.items:
                yield stem(source), Fact((type_, item.name))
                yield from (
                    (stem(source), Fact((type_, item.name), v.key, v.text)) for v in item.values
                )
        for edge in facts.edges_from(keys):
            start, end = ((e.type, e.properties["name"]) for e in (edge.start, edge.end))
            for source, _, link in edge.links:
                excerpt = facts.citer.cite(source, link.evidence).excerpt
                drawn = re.search(r" [→—] | \(inside ", excerpt)
                yield stem(source), Fact(start, edge.type, "", end, excerpt if drawn else "")


def our_reply(message: str, facts: Iterable[Fact]) -> str:
    """Each fact under the whole sentences that state it, as the prompt asks."""
    by_quote = defaultdict(list)
    for fact in dict.fromkeys(facts):
        if fact.quote and fact.quote in message:
            by_quote[_whole_sentence(fact.quote, message)].append(fact)
    return _compact({"statements": [_statement(*quoted) for quoted in by_quote.items()]})


def _whole_sentence(quote: str, message: str) -> str:
    every = (sentence for line in message.splitlines() for sentence in sentences(line))
    return next((sentence.strip() for sentence in every if quote in sentence), quote)


def _statement(quote: str, facts: Sequence[Fact]) -> dict[str, Any]:
    linked = {entity for fact in facts if fact.end for entity in (fact.subject, fact.end)}
    return {
        "quote": quote,
        "entities": [
            {"type": type_, "name": name, "properties": _pairs(values)}
            for (type_, name), values in _entities(facts).items()
            if values or (type_, name) not in linked
        ],
        "relationships": [
            {"from": a[1], "from_type": a[0], "type": type_, "to": b[1], "to_type": b[0]}
            for a, type_, b in _links(facts)
        ],
        "confidence": 0.95,
    }


def facts_by_chunk(facts: Iterable[Fact], chunks: Sequence[str]) -> dict[str, list[Fact]]:
    """Each fact once, in the first chunk that has most of its words."""
    folded = {chunk: name_key(chunk) for chunk in chunks}
    found: dict[str, list[Fact]] = {chunk: [] for chunk in chunks}
    for fact in dict.fromkeys(fact._replace(quote="") for fact in facts):
        words = list(map(name_key, (fact.subject[1], fact.end[1] if fact.end else fact.value)))
        found[max(chunks, key=lambda c: sum(word in folded[c] for word in words))].append(fact)
    return found


def their_graph(facts: Sequence[Fact]) -> str:
    """The shortest reply that its structured output allows."""
    entities = _entities(facts)
    ids = {entity: str(number) for number, entity in enumerate(entities)}
    nodes = [
        {"id": ids[type_, name], "label": type_, "properties": _pairs({"name": name, **values})}
        for (type_, name), values in entities.items()
    ]
    relationships = [
        {"start_node_id": ids[start], "end_node_id": ids[end], "type": type_, "properties": []}
        for start, type_, end in _links(facts)
    ]
    parts: dict[str, list[Any]] = {"nodes": nodes, "relationships": relationships}
    return _compact({k: [p | {"embedding_properties": []} for p in v] for k, v in parts.items()})


def their_schema(facts: Sequence[Fact]) -> str:
    """Just the types that the facts use, with no descriptions."""
    keys: dict[str, dict[str, None]] = defaultdict(lambda: {"name": None})
    for (type_, _), values in _entities(facts).items():
        keys[type_] |= dict.fromkeys(values)
    patterns = sorted({(start[0], type_, end[0]) for start, type_, end in _links(facts)})

    def declared(label: str, names: Iterable[str]) -> dict[str, Any]:
        properties = [{"name": name, "type": "STRING", "description": ""} for name in names]
        return {"label": label, "description": "", "properties": properties}

    schema = {
        "node_types": [declared(type_, names) for type_, names in keys.items()],
        "relationship_types": [declared(type_, ()) for type_ in sorted({p[1] for p in patterns})],
        "patterns": [{"source": a, "relationship": type_, "target": b} for a, type_, b in patterns],
        "constraints": [],
    }
    return _compact(schema)


def _entities(facts: Iterable[Fact]) -> dict[Entity, dict[str, str]]:
    found: dict[Entity, dict[str, str]] = {}
    for fact in facts:
        values = found.setdefault(fact.subject, {})
        if fact.end:
            found.setdefault(fact.end, {})
        elif fact.key:
            values[fact.key] = fact.value
    return found


def _links(facts: Iterable[Fact]) -> list[tuple[Entity, str, Entity]]:
    return [(fact.subject, fact.key, fact.end) for fact in facts if fact.end]


def _pairs(values: dict[str, str]) -> list[dict[str, str]]:
    return [{"key": key, "value": value} for key, value in values.items()]


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

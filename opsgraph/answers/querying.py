"""Cypher against a graph that has caught up, with warnings about what it leaves out."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from opsgraph.answers.facts import snapshot
from opsgraph.graph.delta import type_of
from opsgraph.graph.query import QueryResult
from opsgraph.graph.tokens import Tokens, tokenize
from opsgraph.ledger import findings, resolved
from opsgraph.pipeline.catch_up import catch_up_graph, holding_graph
from opsgraph.pipeline.store import Store

BEHIND = "The graph is behind the ledger: another command is still writing it."


@dataclass(frozen=True)
class TypeInfo:
    name: str
    description: str
    count: int
    properties: dict[str, str]  # declared ones, with kind and unit


@dataclass(frozen=True)
class RelationshipInfo:
    name: str
    description: str
    count: int
    pairs: list[tuple[str, str]]


@dataclass(frozen=True)
class Schema:
    types: list[TypeInfo]
    relationships: list[RelationshipInfo]


def query(
    store: Store, cypher: str, parameters: Mapping[str, Any] | None, max_rows: int | None
) -> QueryResult:
    warnings = [] if catch_up_graph(store) else [BEHIND]
    result = store.graph.query(cypher, parameters, max_rows=max_rows)
    warnings += [*_unknown_names(store, cypher, result), *_disputes(store, cypher)]
    return replace(result, warnings=(*warnings, *result.warnings))


def _unknown_names(store: Store, cypher: str, result: QueryResult) -> Iterator[str]:
    """A misspelt label matches nothing and a misspelt key is null, which looks like an answer."""
    with store.ledger.read() as connection:
        ontology = store.rulings(connection).ontology
    kinds = {"(": ("type", [*ontology.types]), "[": ("relationship", [*ontology.relationships])}
    for bracket, name in dict.fromkeys(_names_in_patterns(tokenize(cypher))):
        kind, known = kinds[bracket]
        if name not in known:
            yield f"There is no {kind} {name}, so it matches nothing. Known: {', '.join(known)}."
    declared = {"name", "_disputed"}.union(*(found.properties for found in ontology.types.values()))
    for position, column in enumerate(result.columns if result.rows else ()):
        read = re.fullmatch(r"\w+\.(\w+)", column)
        if read and read[1] not in declared and all(row[position] is None for row in result.rows):
            yield f"No row has a property {read[1]}. `opsgraph schema` lists the declared ones."


def _names_in_patterns(tokens: Tokens) -> Iterator[tuple[str, str]]:
    """Each label in `(n:A:B)` and each type in `[r:A|B]`, with its opening bracket."""
    for index, token in enumerate(tokens):
        at = index + 1 + tokens.at(index + 1).is_name
        if token.text in ("(", "[") and tokens.at(at).text == ":":
            while tokens.at(at).text in (":", "|", "&") and tokens.at(at + 1).is_name:
                yield token.text, tokens[at + 1].name
                at += 2


def _disputes(store: Store, cypher: str) -> Iterator[str]:
    words = set(re.findall(r"\w+", cypher))
    with store.ledger.read() as connection:
        questions = findings.first_questions(connection, findings.items(connection))
    by_field = defaultdict(list)
    for _, question in sorted(questions.items()):
        if question.cause == "conflict" and question.subject[0].partition(".")[2] in words:
            by_field[question.subject[0]].append(question)
    for first, *others in by_field.values():
        more = f" `opsgraph review list` has {len(others):,} more like it." if others else ""
        yield (
            f"{first.summary} A disputed value is null until you choose: "
            f"`opsgraph review show {first.id}`.{more}"
        )


def schema(store: Store) -> Schema:
    with snapshot(store) as facts:
        ontology, counts = facts.rulings.ontology, resolved.counts(facts.connection)
    types = [
        TypeInfo(
            name,
            declared.description,
            counts[name],
            {key: f"{p.kind} {p.unit}".strip() for key, p in declared.properties.items()},
        )
        for name, declared in ontology.types.items()
    ]
    relationships = [
        RelationshipInfo(name, declared.description, counts[name], sorted(declared.pairs))
        for name, declared in ontology.relationships.items()
    ]
    return Schema(types, relationships)


def records(store: Store) -> Iterator[dict[str, Any]]:
    """The graph read back, nodes first. No writer can change it meanwhile."""
    with holding_graph(store):
        for node in store.graph.nodes():
            name, type_ = node.properties["name"], type_of(node.id)
            yield {
                "kind": "node",
                "id": node.id,
                "type": type_,
                "name": name,
                "properties": node.properties,
            }
        for type_, start, end in store.graph.edges():
            yield {"kind": "edge", "type": type_, "from": start, "to": end, "properties": {}}

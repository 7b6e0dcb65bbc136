"""Runs a user's Cypher: read-only, within a time limit, with the same values on both engines."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from opsgraph.errors import QueryError
from opsgraph.graph import guard
from opsgraph.graph.connection import Connection, is_outage, message_of
from opsgraph.graph.names import entity_properties
from opsgraph.graph.tokens import tokenize


@dataclass(frozen=True)
class QueryResult:
    columns: list[str]
    rows: list[list[Any]]  # JSON values
    truncated: bool = False  # there are more rows than `max_rows`
    warnings: tuple[str, ...] = ()


def run_query(
    connection: Connection,
    cypher: str,
    parameters: Mapping[str, Any],
    max_rows: int | None,
    seconds: float,
) -> QueryResult:
    guard.check(tokenize(cypher))
    with connection.transaction(for_user=True, seconds=seconds) as transaction:
        from neo4j.exceptions import Neo4jError

        try:
            result = transaction.run(cypher, dict(parameters))
            records = list(islice(result, None if max_rows is None else max_rows + 1))
        except Neo4jError as error:
            if is_outage(error):
                raise
            raise QueryError(f"The query failed: {message_of(error)}") from error
    rows = [[_plain(value) for value in record] for record in records[:max_rows]]
    return QueryResult(list(result.keys()), rows, len(records) > len(rows))


def _plain(value: Any) -> Any:
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if hasattr(value, "labels"):
        return {"id": value.get("_id"), "properties": entity_properties(value)}
    return value.iso_format() if hasattr(value, "iso_format") else value

"""Writes deltas, and the marker node that says whose graph this is and how far it has come."""

from __future__ import annotations

import secrets
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain
from typing import TYPE_CHECKING, Any

from opsgraph.errors import UnavailableError, WorkspaceError
from opsgraph.graph.connection import Connection
from opsgraph.graph.delta import Delta, Edge, Node, type_of
from opsgraph.graph.names import MARKER, embedded_key, quoted

if TYPE_CHECKING:
    from neo4j import Transaction

_CLEAR_BATCH = 10_000


class Writer:
    """One thread at a time may write."""

    def __init__(self, connection: Connection, workspace_id: str) -> None:
        self._connection = connection
        self._workspace = workspace_id
        self._constrained: set[str] = set()
        self._last_seen = ""

    def position(self) -> str:
        with self._connection.transaction() as transaction:
            self._last_seen = self._read_marker(transaction, f"MATCH (m:{MARKER})")
        return self._last_seen

    def apply(self, delta: Delta, position: str) -> None:
        self._constrain({type_of(node.id) for node in delta.created_nodes})
        with self._connection.transaction(write=True) as transaction:
            current = self._lock_marker(transaction)
            if self._last_seen and not current:
                self._last_seen = ""
                raise UnavailableError("The graph was emptied while it was written.", "Try again.")
            if current != position:  # else an earlier try committed, and its answer was lost
                self._write(transaction, delta)
                _move_marker(transaction, position)
        self._last_seen = position

    def clear(self) -> None:
        self._constrain(set())
        self._set_position(f"clearing:{secrets.token_hex(8)}")
        owned = "MATCH (n) WHERE n._workspace = $workspace"
        deleted = _CLEAR_BATCH
        while deleted:
            with self._connection.transaction(write=True) as transaction:
                deleted = _count(
                    transaction,
                    f"{owned} WITH n LIMIT {_CLEAR_BATCH} DETACH DELETE n",
                    workspace=self._workspace,
                )
        self._set_position("")

    def _set_position(self, position: str) -> None:
        with self._connection.transaction(write=True) as transaction:
            self._lock_marker(transaction)
            _move_marker(transaction, position)
        self._last_seen = position

    def _lock_marker(self, transaction: Transaction) -> str:
        """Claim the database if it is free, and keep other writers out until the commit."""
        return self._read_marker(
            transaction,
            f"MERGE (m:{MARKER} {{_id: 'marker'}})"
            " ON CREATE SET m._owner = $workspace, m._position = ''"
            " SET m._writes = coalesce(m._writes, 0) + 1",
        )

    def _read_marker(self, transaction: Transaction, find: str) -> str:
        cypher = f"{find} RETURN m._owner AS owner, m._position AS position"
        marker = next(iter(transaction.run(cypher, workspace=self._workspace).data()), None)
        if marker is None or not marker["position"]:
            self._constrained.clear()  # it may be another database than a moment ago
        if marker and marker["owner"] != self._workspace:
            raise WorkspaceError(
                f"This graph database belongs to another workspace ({marker['owner']}).",
                "Use that workspace, or give this one a database of its own.",
            )
        return str(marker["position"]) if marker else ""

    def _constrain(self, labels: set[str]) -> None:
        """Neo4j changes its schema only in transactions that write no data."""
        missing = (labels | {MARKER}) - self._constrained
        if not missing:
            return
        with self._connection.transaction() as transaction:
            self._read_marker(transaction, f"MATCH (m:{MARKER})")
        names = [MARKER if label == MARKER else quoted(label) for label in sorted(missing)]
        with self._connection.transaction(write=True) as transaction:
            for name in names:
                transaction.run(
                    f"CREATE CONSTRAINT IF NOT EXISTS FOR (n:{name}) REQUIRE n._id IS UNIQUE"
                ).consume()
        self._constrained |= missing

    def _write(self, transaction: Transaction, delta: Delta) -> None:
        for (kind, start, end), pairs in _by_kind(delta.removed_edges).items():
            cypher = (
                f"UNWIND $rows AS row MATCH (:{quoted(start)} {{_id: row[0]}})"
                f"-[r:{quoted(kind)}]->(:{quoted(end)} {{_id: row[1]}}) DELETE r"
            )
            transaction.run(cypher, rows=pairs).consume()
        for label, ids in _by_label(delta.removed_nodes).items():
            cypher = (
                f"UNWIND $ids AS id MATCH (n:{quoted(label)} {{_id: id}})"
                " WHERE n._workspace = $workspace DETACH DELETE n"
            )
            transaction.run(cypher, ids=ids, workspace=self._workspace).consume()
        for label, rows in self._rows(delta.created_nodes).items():
            cypher = f"UNWIND $rows AS row CREATE (n:{quoted(label)}) SET n = row"
            transaction.run(cypher, rows=rows).consume()
        for label, rows in self._rows(delta.changed_nodes).items():
            cypher = f"UNWIND $rows AS row MATCH (n:{quoted(label)} {{_id: row._id}}) SET n = row"
            _expect(len(rows), _count(transaction, cypher, rows=rows), f"{label} nodes")
        for (kind, start, end), pairs in _by_kind(delta.created_edges).items():
            cypher = (
                f"UNWIND $rows AS row MATCH (a:{quoted(start)} {{_id: row[0]}})"
                f" MATCH (b:{quoted(end)} {{_id: row[1]}}) CREATE (a)-[:{quoted(kind)}]->(b)"
            )
            _expect(len(pairs), _count(transaction, cypher, rows=pairs), f"ends of {kind} edges")

    def _rows(self, nodes: list[Node]) -> dict[str, list[dict[str, Any]]]:
        keys = set(chain.from_iterable(node.properties for node in nodes))
        respell = self._connection.embedded and any(embedded_key(key) != key for key in keys)
        rows = defaultdict(list)
        for node in nodes:
            row = {**node.properties, "_id": node.id, "_workspace": self._workspace}
            if respell:
                row = {embedded_key(key): value for key, value in row.items()}
            rows[type_of(node.id)].append(row)
        return rows


def _move_marker(transaction: Transaction, position: str) -> None:
    transaction.run(f"MATCH (m:{MARKER}) SET m._position = $to", to=position).consume()


def _count(transaction: Transaction, cypher: str, **parameters: Any) -> int:
    return int(transaction.run(f"{cypher} RETURN count(*) AS n", parameters).value()[0])


def _expect(wanted: int, found: int, what: str) -> None:
    if found != wanted:
        raise WorkspaceError(
            f"The graph lacks {what} that this workspace wrote ({found} of {wanted} found).",
            "`opsgraph rebuild` refills it.",
        )


def _by_label(node_ids: Iterable[str]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for node_id in node_ids:
        groups[type_of(node_id)].append(node_id)
    return groups


def _by_kind(edges: Iterable[Edge]) -> dict[tuple[str, str, str], list[tuple[str, str]]]:
    groups = defaultdict(list)
    for kind, start, end in edges:
        groups[kind, type_of(start), type_of(end)].append((start, end))
    return groups

"""Writes deltas, and the marker node that says whose graph this is and how far it has come."""

from __future__ import annotations

import secrets
from itertools import islice
from typing import TYPE_CHECKING, Any

from opsgraph.errors import UnavailableError, WorkspaceError
from opsgraph.graph.connection import Connection
from opsgraph.graph.names import MARKER, OWN_EDGES, OWN_NODES
from opsgraph.graph.statements import Batch, Statement, constraint

if TYPE_CHECKING:
    from neo4j import Result, Transaction

_CLEAR_BATCH = 10_000
# What to find, and how to delete it. Edges go first, so that no hub makes a batch unbounded.
_CLEARING = (
    (
        f"{OWN_EDGES} RETURN elementId(r)",
        "MATCH (a)-[r]->() WHERE elementId(r) = id AND a._workspace = $workspace DELETE r",
    ),
    (
        f"{OWN_NODES} RETURN elementId(n)",
        "MATCH (n) WHERE elementId(n) = id AND n._workspace = $workspace DETACH DELETE n",
    ),
)


class _ClaimedError(WorkspaceError):
    pass


class Writer:
    """One thread at a time may write."""

    def __init__(self, connection: Connection, workspace_id: str) -> None:
        self._connection = connection
        self._workspace = workspace_id
        self._constrained: set[str] = set()
        self._last_seen = ""

    def position(self) -> str:
        self._last_seen = self._look_at_marker()
        return self._last_seen

    def apply(self, batch: Batch, position: str) -> None:
        self._constrain(batch.new_labels)
        with self._connection.transaction(write=True) as transaction:
            current = self._move_marker(transaction, position)
            if self._last_seen and current not in (self._last_seen, position):
                cause = "The graph was emptied or lost writes while it was written."
                raise UnavailableError(cause, "Try again.")
            if current != position:  # else an earlier try committed, and its answer was lost
                self._write(transaction, batch)
        self._last_seen = position

    def clear(self) -> None:
        if self._connection.embedded:
            self._discard_files()
        else:
            self._constrain(set())
            self._set_position(f"clearing:{secrets.token_hex(8)}")
            for find, delete in _CLEARING:
                self._delete_in_batches(find, delete)
        self._constrained.clear()
        self._constrain(set())
        self._set_position("")

    def _discard_files(self) -> None:
        """No one else writes to the embedded engine, and new files also cure damaged ones."""
        try:
            self.position()
        except _ClaimedError:
            raise
        except (WorkspaceError, UnavailableError):
            pass
        self._connection.kill_engine(discard_files=True)

    def _delete_in_batches(self, find: str, delete: str) -> None:
        with self._connection.transaction() as reading:
            found = iter(reading.run(find, workspace=self._workspace))
            while ids := [record[0] for record in islice(found, _CLEAR_BATCH)]:
                with self._connection.transaction(write=True) as writing:
                    writing.run(f"UNWIND $ids AS id {delete}", ids=ids, workspace=self._workspace)

    def _set_position(self, position: str) -> None:
        with self._connection.transaction(write=True) as transaction:
            self._move_marker(transaction, position)
        self._last_seen = position

    def _look_at_marker(self) -> str:
        with self._connection.transaction() as transaction:
            cypher = f"MATCH (m:{MARKER}) RETURN m._owner AS owner, m._position AS position"
            return self._position_in(transaction.run(cypher))

    def _move_marker(self, transaction: Transaction, position: str) -> str:
        """Gives where it was. Claims a free database, and keeps others out until the commit."""
        cypher = (
            f"MERGE (m:{MARKER} {{_id: 'marker'}})"
            " ON CREATE SET m._owner = $workspace, m._position = ''"
            " SET m._writes = coalesce(m._writes, 0) + 1"
            " WITH m, m._owner AS owner, m._position AS position"
            " SET m._position = $to RETURN owner, position"
        )
        return self._position_in(transaction.run(cypher, workspace=self._workspace, to=position))

    def _position_in(self, result: Result) -> str:
        marker = next(iter(result.data()), None)
        if (marker["position"] if marker else "") != self._last_seen:
            self._constrained.clear()  # it may have been replaced by a new database
        if marker and marker["owner"] not in (None, self._workspace):
            raise _ClaimedError(
                f"This graph database belongs to another workspace ({marker['owner']}).",
                "Use that workspace, or remove the folder `graph` from this one."
                if self._connection.embedded
                else "Use that workspace, or give this one a database of its own.",
            )
        return str(marker["position"]) if marker else ""

    def _constrain(self, labels: set[str]) -> None:
        """Neo4j changes its schema only in transactions that write no data."""
        missing = (labels | {MARKER}) - self._constrained
        if not missing:
            return
        self._look_at_marker()  # another workspace's database gets no constraints
        creations = [constraint(label) for label in sorted(missing)]
        with self._connection.transaction(write=True) as transaction:
            for creation in creations:
                transaction.run(creation).consume()
        self._constrained |= missing

    def _write(self, transaction: Transaction, batch: Batch) -> None:
        for statement in batch.statements:
            counted = sum(transaction.run(statement.cypher, _unprinted(statement)).value())
            if statement.must_count not in (None, counted):
                raise WorkspaceError(
                    "The graph lacks nodes that this workspace wrote; something else changed it.",
                    "`opsgraph rebuild` refills it.",
                )


class _Rows(list[Any]):
    """The driver formats each parameter for its log even if that is off, at a tenth of a write."""

    def __repr__(self) -> str:
        return f"<{len(self)} rows>"


def _unprinted(statement: Statement) -> dict[str, Any]:
    parameters = statement.parameters.items()
    return {key: _Rows(value) if isinstance(value, list) else value for key, value in parameters}

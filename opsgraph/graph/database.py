"""A workspace's graph database: Neo4j when NEO4J_URI is set, else the embedded engine."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from opsgraph.errors import OpsgraphError
from opsgraph.graph.connection import Connection
from opsgraph.graph.delta import Delta, Edge, Node
from opsgraph.graph.names import OWN_EDGES, OWN_NODES, entity_properties
from opsgraph.graph.query import QueryResult, run_query
from opsgraph.graph.writer import Writer

if TYPE_CHECKING:
    from opsgraph.settings import Settings


class Counts(NamedTuple):
    nodes: dict[str, int]  # by label
    edges: dict[str, int]  # by relationship type


class Graph:
    """Thread-safe. Each method starts the engine if need be, also after a failure or `close`."""

    def __init__(self, settings: Settings, workspace_id: str) -> None:
        self._query_seconds = settings.query_seconds
        self._workspace = workspace_id
        self._connection = Connection(settings)
        self._writer = Writer(self._connection, workspace_id)
        self._writing = threading.Lock()
        self._warming: threading.Thread | None = None

    def warm_up(self) -> None:
        """Begin starting the engine, and return at once."""
        if self._warming is None:
            warming = threading.Thread(target=self._warm, name="graph warm-up", daemon=True)
            warming.start()
            self._warming = warming

    def close(self) -> None:
        """Disconnect. If no one else uses the embedded engine, it has stopped on return."""
        warming, self._warming = self._warming, None
        if warming is not None:
            warming.join()
        self._connection.close()

    def position(self) -> str:
        """The token of the last applied delta; "" if the graph is new or was cleared."""
        with self._writing:
            return self._writer.position()

    def apply(self, delta: Delta, position: str) -> None:
        """Write the delta and its token in one transaction; nothing if that token is current."""
        with self._writing:
            self._writer.apply(delta, position)

    def clear(self) -> None:
        """Remove all that this workspace wrote. Until that is done, the position is no token."""
        with self._writing:
            self._writer.clear()

    def query(
        self,
        cypher: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        max_rows: int | None = None,
    ) -> QueryResult:
        """Run a user's query, which can only read the graph."""
        return run_query(self._connection, cypher, parameters or {}, max_rows, self._query_seconds)

    def nodes(self) -> Iterator[Node]:
        """This workspace's nodes as they were applied, in no particular order."""
        for (stored,) in self._read(f"{OWN_NODES} RETURN properties(n) AS stored"):
            yield Node(stored["_id"], entity_properties(stored))

    def edges(self) -> Iterator[Edge]:
        """The edges between this workspace's nodes, in no particular order."""
        # A row per node, as the driver's time goes by rows.
        outgoing = "[(n)-[r]->(b) WHERE b._workspace = $workspace | [type(r), b._id]]"
        for start, edges in self._read(f"{OWN_NODES} RETURN n._id AS id, {outgoing} AS edges"):
            yield from ((kind, start, end) for kind, end in edges)

    def counts(self) -> Counts:
        nodes = self._read(f"{OWN_NODES} RETURN split(n._id, ':')[0] AS label, count(*) AS n")
        edges = self._read(f"{OWN_EDGES} RETURN type(r) AS kind, count(*) AS n")
        return Counts(dict(sorted(nodes)), dict(sorted(edges)))

    def _read(self, cypher: str) -> Iterator[tuple[Any, ...]]:
        with self._connection.transaction() as transaction:
            yield from map(tuple, transaction.run(cypher, workspace=self._workspace))

    def _warm(self) -> None:
        with suppress(OpsgraphError):  # the call that needs the graph meets it again
            self.position()

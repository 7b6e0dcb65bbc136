"""A workspace's graph database: Neo4j when NEO4J_URI is set, else the embedded engine."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from opsgraph.errors import OpsgraphError
from opsgraph.graph.connection import Connection
from opsgraph.graph.delta import Delta, Edge, Node
from opsgraph.graph.names import OWN_NODES, entity_properties
from opsgraph.graph.practice import practise
from opsgraph.graph.query import QueryResult, run_query
from opsgraph.graph.statements import Batch, batch_of
from opsgraph.graph.writer import Writer

if TYPE_CHECKING:
    from opsgraph.settings import Settings


class Graph:
    """Thread-safe. Each method starts the engine if need be, also after a failure or `close`."""

    def __init__(self, settings: Settings, workspace_id: str) -> None:
        self._query_seconds = settings.query_seconds
        self._workspace = workspace_id
        self._connection = Connection(settings)
        self._writer = Writer(self._connection, workspace_id)
        self._writing = threading.Lock()
        self._warming: list[threading.Thread] = []
        self._may_practise = self._connection.embedded
        self._needed = threading.Event()  # real work has come

    def warm_up(self) -> None:
        """Begin starting the engine, and return at once."""
        if not self._warming:
            self._warm(self._writer.position)

    def load_driver(self) -> None:
        """For a `warm_up` beside busy Python code, where importing would crawl."""
        import neo4j  # noqa: F401

    def expect_bulk(self) -> None:
        """Have a newly started engine practise for a large write, until the graph is used."""
        if self._may_practise and not self._needed.is_set():
            self._may_practise = False
            self._warm(partial(practise, self._connection, self._needed))

    def close(self) -> None:
        """Disconnect. If no one else uses the embedded engine, it has stopped on return."""
        self._needed.set()
        warming, self._warming = self._warming, []
        for thread in warming:
            thread.join()
        self._connection.close()

    def position(self) -> str:
        """The token of the last applied delta; "" if the graph is new or was cleared."""
        with self._turn():
            return self._writer.position()

    def prepare(self, delta: Delta) -> Batch:
        """The part of `apply` that can be done while another delta is being written."""
        return batch_of(delta, self._workspace, self._connection.embedded)

    def apply(self, delta: Delta | Batch, position: str) -> None:
        """Write the delta and its token in one transaction; nothing if that token is current."""
        batch = self.prepare(delta) if isinstance(delta, Delta) else delta
        with self._turn():
            self._writer.apply(batch, position)

    def clear(self) -> None:
        """Remove all that this workspace wrote. Until that is done, the position is no token."""
        with self._turn():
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

    def _read(self, cypher: str) -> Iterator[tuple[Any, ...]]:
        with self._connection.transaction() as transaction:
            yield from map(tuple, transaction.run(cypher, workspace=self._workspace))

    def _turn(self) -> threading.Lock:
        self._needed.set()
        return self._writing

    def _warm(self, preparation: Callable[[], object]) -> None:
        def run() -> None:
            # The call that needs the graph meets a failure again.
            with suppress(OpsgraphError), self._writing:
                preparation()

        thread = threading.Thread(target=run, name="graph warm-up", daemon=True)
        thread.start()
        self._warming.append(thread)

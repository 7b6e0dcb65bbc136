"""Hands the outbox to the graph, and fills it again for a graph that has lost its place."""

import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from msgspec import msgpack
from sqlalchemy import Connection, select

from opsgraph.graph.delta import Delta, Node
from opsgraph.graph.edges import MAX_EDGES_PER_DELTA
from opsgraph.graph.statements import Batch
from opsgraph.ledger import resolved, schema
from opsgraph.ledger.rows import fact, set_fact, slices
from opsgraph.pipeline.store import Progress, Store

MANY_REMOVALS = 4000
WRITES_PER_REMOVAL = 150
_deltas = msgpack.Decoder(Delta)


class _Due(NamedTuple):
    id: int
    position: str
    batch: Batch | None  # None: filling the graph from nothing is quicker
    followers: int


class Feeder:
    """Applies the outbox to the graph as it fills."""

    def __init__(self, store: Store, progress: Progress) -> None:
        self._store, self._progress = store, progress
        self._written = ""  # the position that the graph has reached
        self._news = threading.Event()
        self._finishing = self._stopping = False

    def after_progress(self, stage: str, done: int, total: int) -> None:
        self._news.set()
        self._progress(stage, done, total)

    def finish(self) -> None:
        self._finishing = True
        self._news.set()

    def stop(self) -> None:
        self._stopping = True
        self._news.set()

    def run(self) -> bool:
        """False if the graph must be filled from nothing, as from a position that is unknown."""
        position = self._store.graph.position()
        with self._store.ledger.write() as connection:
            known = position == fact(connection, "graph_position")
            if not (known or resolved.acknowledge(connection, position)):
                return False
        with ThreadPoolExecutor(1, "outbox") as pool:
            try:
                return self._feed(pool)
            finally:
                self.stop()

    def _feed(self, pool: ThreadPoolExecutor) -> bool:
        """The pool does the ledger's side, so that the engine never waits for it."""
        coming, written = pool.submit(self._next, after=0), 0
        while (due := coming.result()) and not self._stopping:
            if due.batch is None:
                return False
            coming = pool.submit(self._next, after=due.id)
            self._store.graph.apply(due.batch, due.position)
            self._written = due.position
            written += 1
            self._progress("Writing the graph", written, written + due.followers)
        self._acknowledge()
        return True

    def _next(self, after: int) -> _Due | None:
        """Waits for a delta, until no more can come."""
        self._acknowledge()
        while True:
            self._news.clear()
            if self._stopping:  # after clearing, or a stop could be slept through
                return None
            last_look = self._finishing
            with self._store.ledger.read() as connection:
                posted = resolved.next_posted(connection, after)
                last = resolved.last_posted(connection)
            if posted:
                id_, position, delta = posted[0], posted[1], _deltas.decode(posted[2])
                batch = None if self._refill_is_quicker(delta) else self._store.graph.prepare(delta)
                return _Due(id_, position, batch, last - id_)
            if last_look:
                return None
            self._news.wait()

    def _acknowledge(self) -> None:
        if self._written:
            with self._store.ledger.write() as connection:
                resolved.acknowledge(connection, self._written)

    def _refill_is_quicker(self, delta: Delta) -> bool:
        """The embedded engine drops its files at once, but removes a node from a hub slowly."""
        removed = len(delta.removed_nodes)
        if removed < MANY_REMOVALS or self._store.settings.neo4j_uri:
            return False
        with self._store.ledger.read() as connection:
            # A delta this full is seldom the last, and the count still holds those to come.
            return resolved.counts(connection).total() < removed * WRITES_PER_REMOVAL


def refill(store: Store) -> None:
    """Empty the graph and post all that is resolved. Resolving must have come to its end.

    A crash between the two steps leaves the graph at an unknown position once more.
    """
    store.graph.clear()
    with store.ledger.write() as connection:
        connection.execute(schema.outbox.delete())
        set_fact(connection, "graph_position", "")
        for delta in whole_graph(connection):
            resolved.post(connection, delta)


def whole_graph(connection: Connection) -> Iterator[Delta]:
    """What the graph should hold, as deltas for an empty one."""
    for keys in slices(sorted(resolved.all_keys(connection))):
        named = resolved.entities_of(connection, keys).values()
        yield Delta(created_nodes=[Node(e.id, e.properties) for found in named for e in found])
    for keys in slices(sorted(connection.scalars(select(schema.edges.c.key)))):
        edges = (e[:3] for found in resolved.edges_of(connection, keys).values() for e in found)
        yield from (Delta(created_edges=part) for part in slices(edges, MAX_EDGES_PER_DELTA))

"""Hands the outbox to the graph, and fills it again for a graph that has lost its place."""

import threading
from collections.abc import Iterator

from msgspec import msgpack
from sqlalchemy import Connection, select

from opsgraph.graph.delta import Delta, Node
from opsgraph.graph.edges import MAX_EDGES_PER_DELTA
from opsgraph.ledger import resolved, schema
from opsgraph.ledger.rows import fact, set_fact, slices
from opsgraph.pipeline.store import Progress, Store

MANY_REMOVALS = 4000
WRITES_PER_REMOVAL = 150
_deltas = msgpack.Decoder(Delta)


class Feeder:
    """Applies the outbox to the graph as it fills."""

    def __init__(self, store: Store, progress: Progress) -> None:
        self._store, self._progress = store, progress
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
        ledger, graph = self._store.ledger, self._store.graph
        position, written = graph.position(), 0
        with ledger.write() as connection:
            known = position == fact(connection, "graph_position")
            if not (known or resolved.acknowledge(connection, position)):
                return False
        while not self._stopping:
            self._news.clear()
            last_look = self._finishing
            with ledger.read() as connection:
                posted, waiting = resolved.next_posted(connection), resolved.posted(connection)
            if posted is None:
                if last_look:
                    break
                self._news.wait()
                continue
            position, delta = posted[0], _deltas.decode(posted[1])
            if self._refill_is_quicker(delta):
                return False
            graph.apply(delta, position)
            with ledger.write() as connection:
                resolved.acknowledge(connection, position)
            written += 1
            self._progress("Writing the graph", written, written + waiting - 1)
        return True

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

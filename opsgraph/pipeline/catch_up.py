"""Brings claims, entities, the search index and the graph up to the ledger's record.

Every change is first a ledger transaction that leaves a note of the work due: a stale source,
a mark, a delta in the outbox. Whoever next holds the lock does that work, so a crash or an
outage at any point only delays it.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from sqlalchemy import Connection

from opsgraph.errors import OpsgraphError
from opsgraph.graph.resolve import resolve_marked
from opsgraph.ledger import resolved, sources
from opsgraph.ledger.database import Transactions
from opsgraph.ledger.rows import fact
from opsgraph.pipeline.containing import checking
from opsgraph.pipeline.extracting import extract_stale
from opsgraph.pipeline.feeding import Feeder, refill
from opsgraph.pipeline.garbage import seldom_collected
from opsgraph.pipeline.indexing import Content, index_due
from opsgraph.pipeline.store import Progress, Store, no_progress


def is_unresolved(connection: Connection) -> bool:
    return bool(sources.stale(connection)) or resolved.has_marks(connection)


def is_behind(connection: Connection) -> bool:
    """Whether the ledger knows of something that the graph has not been told."""
    return is_unresolved(connection) or resolved.posted(connection) > 0


@seldom_collected()
def settle(store: Store, ledger: Transactions, progress: Progress = no_progress) -> None:
    """Extract what is stale and resolve what is marked, until neither is left."""
    while True:
        with ledger.read() as connection:
            if not is_unresolved(connection):
                return
            stale = sources.stale(connection)
        for done, digest in enumerate(stale, 1):
            with checking(ledger, digest):
                extract_stale(store, ledger, digest)
            progress("Checking", done, len(stale))
        for done, total in resolve_marked(ledger, store.rulings):
            progress("Resolving", done, total)


def catch_up_ledger(store: Store) -> None:
    """For answers that come from the ledger. If another command is at it, that one finishes it."""
    with store.ledger.read() as connection:
        if not is_unresolved(connection):
            return
    with store.ledger.resolving(wait=False) as held:
        if held:
            settle(store, store.ledger)


def catch_up_search(store: Store) -> None:
    catch_up_ledger(store)
    with store.ledger.read() as connection:
        if sources.stamps(connection) == store.index.stamps():
            return
    with store.ledger.resolving(wait=False) as held:
        if held:
            index_due(store, no_progress)


def catch_up_graph(store: Store) -> bool:
    """Before a query. False if the graph is behind and another command is still writing it."""
    position = store.graph.position()
    with store.ledger.read() as connection:
        if not is_behind(connection) and position == fact(connection, "graph_position"):
            return True
    with store.ledger.resolving(wait=False) as held:
        if held:
            _catch_up(store, no_progress)
        return held


def catch_up_unasked(store: Store) -> None:
    """For a process that stays up. The engine is not started merely to look at it."""
    with store.ledger.read() as connection:
        behind = is_behind(connection)
    if behind:
        catch_up_search(store)  # first, as it needs no graph
    if behind or store.settings.neo4j_uri:
        catch_up_graph(store)


def catch_up(
    store: Store, progress: Progress = no_progress, at_hand: Content | None = None
) -> None:
    """After a change. The engine is not started if the change made no difference."""
    with store.ledger.resolving():
        with store.ledger.read() as connection:
            behind = is_behind(connection)
        # A server may have been emptied or swapped, and asking it costs next to nothing.
        if behind or store.settings.neo4j_uri:
            _catch_up(store, progress, at_hand)
        else:
            index_due(store, progress, at_hand)


@contextmanager
def holding_graph(store: Store) -> Iterator[None]:
    """A graph that is up to date, and stays as it is meanwhile."""
    with store.ledger.resolving():
        _catch_up(store, no_progress)
        yield


def _catch_up(store: Store, progress: Progress, at_hand: Content | None = None) -> None:
    while not _resolve_and_feed(store, progress, at_hand):
        refill(store)  # the graph lost writes, or is another database


@seldom_collected()
def _resolve_and_feed(store: Store, progress: Progress, at_hand: Content | None) -> bool:
    """The graph is written while resolving and indexing go on, and neither side stops the other."""
    feeder = Feeder(store, progress)
    with ThreadPoolExecutor(1, "graph writer") as pool:
        try:
            feeding = pool.submit(feeder.run)  # Ctrl-C can come while its thread starts
            settle(store, store.ledger, feeder.after_progress)
            feeder.finish()
            try:
                index_due(store, progress, at_hand)
            except OpsgraphError:
                feeding.result()
                raise
            return feeding.result()
        finally:
            feeder.stop()

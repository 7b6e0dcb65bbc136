"""Makes everything derived again from the ledger's record. No file is read, no model called."""

from opsgraph.ledger import resolved, sources
from opsgraph.pipeline.catch_up import catch_up
from opsgraph.pipeline.store import Progress, Store


def rebuild(store: Store, progress: Progress) -> None:
    with store.ledger.resolving():
        store.graph.clear()  # first: it refuses an unreachable or foreign database
        with store.ledger.write() as connection:
            sources.make_all_stale(connection)
            resolved.start_over(connection)
        store.index.clear()
    catch_up(store, progress)

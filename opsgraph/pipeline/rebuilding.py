"""Makes everything derived again from the ledger's record. No file is read, no model called."""

from opsgraph.ledger import resolved, sources
from opsgraph.pipeline.catch_up import catch_up
from opsgraph.pipeline.store import Progress, Store


def rebuild(store: Store, progress: Progress) -> None:
    store.graph.position()  # an unreachable or foreign database is refused before anything goes
    with store.ledger.resolving():
        with store.ledger.write() as connection:
            sources.make_all_stale(connection)
            resolved.start_over(connection)
        store.graph.clear()
        store.index.clear()
    catch_up(store, progress)

"""Resolves the marked names, and posts each difference to the outbox.

Only the holder of the resolver's lock calls this. Each step may be repeated: marks are cleared
after their work is done, and work done twice finds no difference.
"""

from collections.abc import Callable, Iterator

from sqlalchemy import Connection

from opsgraph.graph.edges import resolve_edges, without_links_to
from opsgraph.graph.entities import Setting
from opsgraph.graph.nodes import documents_stating, resolve_names
from opsgraph.ledger import claims, resolved, sources
from opsgraph.ledger.claims import Sourced
from opsgraph.ledger.database import Transactions
from opsgraph.ontology.rulings import Rulings

RulingsAt = Callable[[Connection], Rulings]


def resolve_marked(ledger: Transactions, rulings_at: RulingsAt) -> Iterator[tuple[int, int]]:
    """Work until no mark is left or a source is stale. Yields (done, total) after each batch."""
    while True:
        with ledger.read() as connection:
            name_marks, names = resolved.marked(connection, "names")
            forcing_marks, forced = resolved.marked(connection, "referrers")
            # A decision's marks must wait for the claims that it changes.
            if not resolved.has_marks(connection) or sources.stale(connection):
                return
            names |= forced
            parts = claims.light_slices(connection, names)
        this_round = max(name_marks + forcing_marks, default=0)
        count, linked = len(names), set[str]()
        for part in parts:
            stated, setting = _read(ledger, rulings_at, part)
            entities = resolve_names(ledger, stated, setting, forced, this_round)
            names.difference_update(part)
            # Edges take the graph longest, so it gets them as early as it can.
            ready = without_links_to(names, stated, setting.rulings)
            resolve_edges(ledger, setting.rulings, ready, entities)
            linked.update(ready)
            yield count - len(names) + len(linked), 2 * count
        with ledger.write() as connection:
            resolved.unmark(connection, name_marks + forcing_marks)
            edge_marks, starts = resolved.marked(connection, "edges")
            parts = claims.light_slices(connection, starts - linked)
        total = count + len(starts | linked)
        for part in parts:
            stated, setting = _read(ledger, rulings_at, part)
            resolve_edges(ledger, setting.rulings, stated, known={})
            linked.update(part)
            yield count + len(linked), total
        with ledger.write() as connection:
            resolved.unmark(connection, edge_marks)


def _read(
    ledger: Transactions, rulings_at: RulingsAt, keys: list[str]
) -> tuple[dict[str, Sourced], Setting]:
    with ledger.read() as connection:
        found = claims.about(connection, keys)
        setting = Setting(rulings_at(connection), documents_stating(connection, found))
    return {key: found.get(key, []) for key in keys}, setting

"""Resolves the links that start at some names into edges, and posts the difference."""

from collections.abc import Callable

from sqlalchemy import Connection

from opsgraph.graph.delta import Delta
from opsgraph.graph.settle import Linker, end_keys, question_about
from opsgraph.ledger import claims, findings, resolved
from opsgraph.ledger.claims import Sourced
from opsgraph.ledger.database import Transactions
from opsgraph.ledger.findings import LINKS_OWNER, Finding
from opsgraph.ledger.resolved import DatedEdge
from opsgraph.ledger.rows import slices
from opsgraph.ontology.rulings import Rulings

MAX_EDGES_PER_DELTA = 25_000
RulingsAt = Callable[[Connection], Rulings]


def resolve_edges(
    ledger: Transactions, rulings_at: RulingsAt, keys: list[str], unresolved: set[str]
) -> list[str]:
    """Gives the keys that it has done: all but those with a link to an unresolved name."""
    with ledger.read() as connection:
        rulings = rulings_at(connection)
        stated = claims.about(connection, keys, claims.only_links)
        waiting = _linking_to(unresolved, stated, rulings)
        keys = [key for key in keys if key not in waiting]
        stated = {key: sourced for key, sourced in stated.items() if key not in waiting}
        before = resolved.edges_of(connection, keys)
        linker = Linker(connection, rulings, stated)

    changed: dict[str, list[DatedEdge]] = {}
    removed: list[DatedEdge] = []
    created: list[DatedEdge] = []
    for key in keys:
        new = {edge for edge, _, _, _ in linker.edges(key, stated.get(key, ()))}
        old = set(before.get(key, ()))
        if new != old:
            changed[key] = list(new)
            removed += old - new
            created += new - old
    found = [
        Finding(LINKS_OWNER + left.key, left.source, question)
        for left in linker.left_out
        if (question := question_about(left))
    ]

    with ledger.write() as connection:
        findings.replace(connection, (LINKS_OWNER + key for key in keys), found)
        resolved.store_edges(connection, changed.keys() & before.keys(), changed)
        resolved.count_in(connection, (edge[0] for edge in created), (edge[0] for edge in removed))
        for part in slices(removed, MAX_EDGES_PER_DELTA):
            resolved.post(connection, Delta(removed_edges=[edge[:3] for edge in part]))
        for part in slices(created, MAX_EDGES_PER_DELTA):
            resolved.post(connection, Delta(created_edges=[edge[:3] for edge in part]))
    return keys


def _linking_to(keys: set[str], stated: dict[str, Sourced], rulings: Rulings) -> set[str]:
    names = {name for name, key in end_keys(stated, rulings).items() if key in keys} if keys else ()
    return {
        key
        for key, sourced in (stated.items() if names else ())
        if any(link.end.name in names for _, bundle in sourced for link in bundle.links)
    }

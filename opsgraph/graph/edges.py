"""Resolves the links that start at some names into edges, and posts the difference."""

from opsgraph.graph.delta import Delta
from opsgraph.graph.settle import Entities, Linker, end_keys, question_about
from opsgraph.ledger import findings, resolved
from opsgraph.ledger.claims import Sourced
from opsgraph.ledger.database import Transactions
from opsgraph.ledger.findings import LINKS_OWNER, Finding
from opsgraph.ledger.resolved import DatedEdge
from opsgraph.ledger.rows import slices
from opsgraph.ontology.rulings import Rulings

MAX_EDGES_PER_DELTA = 25_000


def resolve_edges(
    ledger: Transactions, rulings: Rulings, stated: dict[str, Sourced], known: Entities
) -> None:
    """`stated` has each key to resolve. `known` spares reading those names' entities again."""
    with ledger.read() as connection:
        before = resolved.edges_of(connection, stated)
        linker = Linker(connection, rulings, stated, known)

    changed: dict[str, list[DatedEdge]] = {}
    removed: list[DatedEdge] = []
    created: list[DatedEdge] = []
    for key, sourced in stated.items():
        new = {edge for edge, _, _, _ in linker.edges(key, sourced)}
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
        findings.replace(connection, (LINKS_OWNER + key for key in stated), found)
        resolved.store_edges(connection, changed.keys() & before.keys(), changed)
        resolved.count_in(connection, (edge[0] for edge in created), (edge[0] for edge in removed))
        for part in slices(removed, MAX_EDGES_PER_DELTA):
            resolved.post(connection, Delta(removed_edges=[edge[:3] for edge in part]))
        for part in slices(created, MAX_EDGES_PER_DELTA):
            resolved.post(connection, Delta(created_edges=[edge[:3] for edge in part]))


def without_links_to(
    keys: set[str], stated: dict[str, Sourced], rulings: Rulings
) -> dict[str, Sourced]:
    """The names that link to none of these keys."""
    ends = {name for name, key in end_keys(stated, rulings).items() if key in keys}
    return {
        key: sourced
        for key, sourced in stated.items()
        if not (ends and any(k.end.name in ends for _, bundle in sourced for k in bundle.links))
    }

"""Resolves the marked names, and posts each difference to the outbox.

Only the holder of the resolver's lock calls this. Each step may be repeated: marks are cleared
after their work is done, and work done twice finds no difference.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from sqlalchemy import Connection

from opsgraph.claims import Evidence
from opsgraph.graph.delta import Delta, Node, type_of
from opsgraph.graph.edges import RulingsAt, resolve_edges
from opsgraph.graph.entities import Setting, resolve_name
from opsgraph.graph.near import Nearness
from opsgraph.importers.filing import referrers
from opsgraph.ledger import claims, findings, resolved
from opsgraph.ledger import sources as source_rows
from opsgraph.ledger.claims import Sourced
from opsgraph.ledger.database import Transactions
from opsgraph.ledger.findings import KIN_OWNER, NAME_OWNER, Finding
from opsgraph.ledger.resolved import Entity
from opsgraph.ontology.questions import Example, Question, item_id


def resolve_marked(ledger: Transactions, rulings_at: RulingsAt) -> Iterator[tuple[int, int]]:
    """Work until no mark is left or a source is stale. Yields (done, total) after each batch."""
    while True:
        with ledger.read() as connection:
            name_marks, names = resolved.marked(connection, "names")
            forcing_marks, forced = resolved.marked(connection, "referrers")
            # A decision's marks must wait for the claims that it changes.
            if not resolved.has_marks(connection) or source_rows.stale(connection):
                return
            names |= forced
            parts = claims.light_slices(connection, _subjects_last(connection, names))
        this_round = max(name_marks + forcing_marks, default=0)
        count, linked = len(names), set[str]()
        for part in parts:
            _resolve_names(ledger, rulings_at, part, forced, this_round)
            names.difference_update(part)
            # Edges take the graph longest, so it gets them as early as it can.
            linked.update(resolve_edges(ledger, rulings_at, part, unresolved=names))
            yield count - len(names) + len(linked), 2 * count
        with ledger.write() as connection:
            resolved.unmark(connection, name_marks + forcing_marks)
            edge_marks, starts = resolved.marked(connection, "edges")
            parts = claims.light_slices(connection, sorted(starts - linked))
        total = count + len(starts | linked)
        for part in parts:
            linked.update(resolve_edges(ledger, rulings_at, part, unresolved=names))
            yield count + len(linked), total
        with ledger.write() as connection:
            resolved.unmark(connection, edge_marks)


def _subjects_last(connection: Connection, keys: set[str]) -> list[str]:
    """A table's rows link to teams and sites far more often than to one another."""
    ordered = sorted(keys)
    subjects = claims.subjects_among(connection, ordered)
    return sorted(ordered, key=subjects.__contains__)


@dataclass
class _Batch:
    delta: Delta = field(default_factory=Delta)
    changed: dict[str, list[Entity]] = field(default_factory=dict)
    found: list[Finding] = field(default_factory=list)
    starts: set[str] = field(default_factory=set)  # whose edges are to be resolved again


def _resolve_names(
    ledger: Transactions, rulings_at: RulingsAt, keys: list[str], forced: set[str], born: int
) -> None:
    with ledger.read() as connection:
        rulings = rulings_at(connection)
        stated = claims.about(connection, keys, claims.without_links)
        before = resolved.entities_of(connection, keys)
        setting = Setting(rulings, source_rows.documents_of(connection, _sources_in(stated)))

    batch = _Batch(starts=set(keys))
    for key in keys:
        sourced, old = stated.get(key, []), before.get(key, [])
        new, found = resolve_name(key, sourced, setting)
        batch.found += found
        _compare_nodes(old, new, born, batch.delta)
        if new != old:
            batch.changed[key] = new
        if key in forced or _identities(new) != _identities(old):
            batch.starts |= referrers(bundle for _, bundle in sourced)

    nearness = Nearness(rulings.ontology)
    rows = [(key, nearness.kin(new), new) for key, new in batch.changed.items() if new]
    kins = {kin for _, kin, _ in rows} | {nearness.kin(old) for old in before.values()}
    with ledger.write() as connection:
        resolved.store_entities(connection, batch.changed.keys() & before.keys(), rows)
        findings.replace(connection, (NAME_OWNER + key for key in keys), batch.found)
        _suggest_near_matches(connection, kins, nearness)
        resolved.mark(connection, batch.starts, "edges")
        if batch.delta:
            created = (node.id for node in batch.delta.created_nodes)
            removed = batch.delta.removed_nodes
            resolved.count_in(connection, map(type_of, created), map(type_of, removed))
            resolved.post(connection, batch.delta)


def _compare_nodes(old: list[Entity], new: list[Entity], born: int, delta: Delta) -> None:
    previous = {entity.id: entity for entity in old}
    for entity in new:
        was = previous.pop(entity.id, None)
        entity.born = was.born if was else born
        if was is None:
            delta.created_nodes.append(Node(entity.id, entity.properties))
        elif was.properties != entity.properties:
            delta.changed_nodes.append(Node(entity.id, entity.properties))
    delta.removed_nodes += previous


def _identities(entities: list[Entity]) -> list[tuple[str, tuple[int, ...]]]:
    return [(entity.id, entity.sources) for entity in entities]


def _suggest_near_matches(connection: Connection, kins: set[str], nearness: Nearness) -> None:
    families = defaultdict(list)
    for kin, key in resolved.kin_of(connection, kins):
        families[kin].append(key)
    pairs = [
        (kin, dict(sorted(pair, key=lambda member: member[0])))
        for kin, keys in families.items()
        if len(keys) > 1
        for pair in nearness.pairs(resolved.entities_of(connection, keys))
    ]
    cited = _first_places(connection, {key for _, pair in pairs for key in pair})
    found = []
    for kin, pair in pairs:
        (type_,) = {entity.type for entity in pair.values()}
        names = tuple(entity.properties["name"] for entity in pair.values())
        id_ = item_id("near_match", type_, *pair)
        summary = f'Are "{names[0]}" and "{names[1]}" the same {type_}?'
        for key, name in zip(pair, names, strict=True):
            if key in cited:  # or else its claims have just gone, and it is marked
                source, evidence = cited[key]
                question = Question(
                    id_, "near_match", summary, 1, (Example(name, evidence),), names
                )
                found.append(Finding(KIN_OWNER + kin, source, question))
    findings.replace(connection, (KIN_OWNER + kin for kin in kins), found)


def _first_places(connection: Connection, keys: set[str]) -> dict[str, tuple[int, Evidence]]:
    """Where each name stands in the first of its documents, whichever was imported first."""
    stated = claims.about(connection, keys, claims.without_links)
    documents = source_rows.documents_of(connection, _sources_in(stated))
    places = {}
    for key, sourced in stated.items():
        source, bundle = min(sourced, key=lambda claimed: documents[claimed[0]])
        places[key] = source, (bundle.items[0][1] if bundle.items else bundle.namings[0]).evidence
    return places


def _sources_in(stated: dict[str, Sourced]) -> set[int]:
    return {source for sourced in stated.values() for source, _ in sourced}

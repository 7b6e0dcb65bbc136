"""Resolves some names into entities, and posts the difference."""

from collections import defaultdict
from dataclasses import dataclass, field

from sqlalchemy import Connection

from opsgraph.claims import Evidence
from opsgraph.graph.delta import Delta, Node, type_of
from opsgraph.graph.entities import Setting, resolve_name
from opsgraph.graph.near import Nearness
from opsgraph.graph.settle import Entities
from opsgraph.importers.filing import referrers
from opsgraph.ledger import claims, findings, resolved, sources
from opsgraph.ledger.claims import Sourced
from opsgraph.ledger.database import Transactions
from opsgraph.ledger.findings import KIN_OWNER, NAME_OWNER, Finding
from opsgraph.ledger.resolved import Entity
from opsgraph.ontology.questions import Example, Question, item_id


@dataclass
class _Difference:
    delta: Delta = field(default_factory=Delta)
    changed: dict[str, list[Entity]] = field(default_factory=dict)
    found: list[Finding] = field(default_factory=list)
    starts: set[str] = field(default_factory=set)  # whose edges are to be resolved again


def resolve_names(
    ledger: Transactions, stated: dict[str, Sourced], setting: Setting, forced: set[str], born: int
) -> Entities:
    """`stated` has each key to resolve. Gives their entities as they now stand."""
    with ledger.read() as connection:
        before = resolved.entities_of(connection, stated)

    difference = _Difference(starts=set(stated))
    for key, sourced in stated.items():
        old = before.get(key, [])
        new, found = resolve_name(key, sourced, setting)
        difference.found += found
        _compare_nodes(old, new, born, difference.delta)
        if new != old:
            difference.changed[key] = new
        if key in forced or _identities(new) != _identities(old):
            difference.starts |= referrers(bundle for _, bundle in sourced)

    nearness = Nearness(setting.rulings.ontology)
    rows = [(key, nearness.kin(new), new) for key, new in difference.changed.items() if new]
    kins = {kin for _, kin, _ in rows} | {nearness.kin(old) for old in before.values()}
    with ledger.write() as connection:
        resolved.store_entities(connection, difference.changed.keys() & before.keys(), rows)
        findings.replace(connection, (NAME_OWNER + key for key in stated), difference.found)
        _suggest_near_matches(connection, kins, nearness)
        resolved.mark(connection, difference.starts, "edges")
        if difference.delta:
            created = (node.id for node in difference.delta.created_nodes)
            removed = difference.delta.removed_nodes
            resolved.count_in(connection, map(type_of, created), map(type_of, removed))
            resolved.post(connection, difference.delta)
    return before | difference.changed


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
    stated = claims.about(connection, keys)
    documents = documents_stating(connection, stated)
    places = {}
    for key, sourced in stated.items():
        source, bundle = min(sourced, key=lambda claimed: documents[claimed[0]])
        places[key] = source, (bundle.items[0][1] if bundle.items else bundle.namings[0]).evidence
    return places


def documents_stating(connection: Connection, stated: dict[str, Sourced]) -> dict[int, list[str]]:
    return sources.documents_of(connection, {s for sourced in stated.values() for s, _ in sourced})

"""Records a decision or an undo, notes the work that follows, and says what it changed."""

from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec import msgpack
from sqlalchemy import Connection

from opsgraph.answers.facts import Facts, key_in
from opsgraph.graph.delta import Delta, type_of
from opsgraph.ledger import claims, findings, resolved, sources
from opsgraph.ledger.database import Transactions
from opsgraph.ontology.rulings import Rulings, changed_terms
from opsgraph.pipeline.catch_up import settle
from opsgraph.pipeline.extracting import HAS_DRAWINGS, align_replaced
from opsgraph.pipeline.store import Store

MAX_EXAMPLES = 8


@dataclass
class Effect:
    item: str
    dry_run: bool
    nodes_added: int = 0
    nodes_removed: int = 0
    nodes_changed: int = 0
    edges_added: int = 0
    edges_removed: int = 0
    examples: list[str] = field(default_factory=list)  # "+ Certificate shop.example.com"
    opened: list[str] = field(default_factory=list)  # review items
    closed: list[str] = field(default_factory=list)
    still_open: bool = False  # a correction that fails its checks, or an answer for some names
    dormant: list[int] = field(default_factory=list)  # decisions that this one put to sleep
    warnings: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        counts = [
            (self.nodes_added, "entity", "added"),
            (self.nodes_changed, "entity", "changed"),
            (self.nodes_removed, "entity", "removed"),
            (self.edges_added, "relationship", "added"),
            (self.edges_removed, "relationship", "removed"),
        ]
        plural = {"entity": "entities", "relationship": "relationships"}
        said = [f"{n:,} {noun if n == 1 else plural[noun]} {verb}" for n, noun, verb in counts if n]
        return ", ".join(said) or "no change to the graph"


def carry_out(
    store: Store, ledger: Transactions, record: Callable[[Connection], str], dry_run: bool
) -> Effect:
    """`record` appends to the log and gives the item's id."""
    with ledger.write() as connection:
        before, posted = store.rulings(connection), resolved.last_posted(connection)
        was_open = findings.items(connection) - before.dismissed
        effect = Effect(record(connection), dry_run)
        after = store.rulings(connection)
        _note_consequences(connection, before, after)
    settle(store, ledger)
    with ledger.read() as connection:
        for blob in resolved.posted_after(connection, posted):
            _count(msgpack.decode(blob, type=Delta), effect, Facts(connection, after))
        newest = after.by_item.get(effect.item, ())[-1:]
        is_about_header = any(decision.verb == "column" for decision in newest)
        if is_about_header and not sources.consulting(connection, [effect.item]):
            effect.warnings.append("No table that rules read has this header yet.")
        now_open = findings.items(connection) - after.dismissed
    effect.opened, effect.closed = sorted(now_open - was_open), sorted(was_open - now_open)
    effect.still_open = effect.item in was_open & now_open
    effect.dormant = sorted(after.dormant.keys() - before.dormant.keys())
    return effect


def _note_consequences(connection: Connection, before: Rulings, after: Rulings) -> None:
    old, new = ({d.number: d for d in rulings.active} for rulings in (before, after))
    moved = [(old | new)[number] for number in old.keys() ^ new.keys()]
    terms = changed_terms(before.ontology, after.ontology)
    asked = {key for decision in moved for key in (decision.item, decision.scope) if key}
    affected = set(sources.consulting(connection, terms | asked))
    if any(">" in term for term in terms):  # an arrow's reading is left to resolving
        for source in sources.consulting(connection, [HAS_DRAWINGS]):
            resolved.mark(connection, claims.keys_of(connection, source))

    keys = {key for decision in moved for key in decision.names}
    keys |= {after.merged.get(key, key) for key in keys}
    refiled = {key for key, _ in before.merged.items() ^ after.merged.items()}
    refiled |= {rulings.merged.get(key, key) for key in refiled for rulings in (before, after)}
    for naming in claims.sources_naming(connection, refiled).values():
        affected.update(naming)
    sources.make_stale(connection, affected)
    resolved.mark(connection, keys | refiled, "referrers")
    chosen = {p.key for decision in moved for p in decision.preferences}
    resolved.mark(connection, {after.merged.get(key, key) for key in chosen})
    if before.replaced != after.replaced:
        align_replaced(connection, after)


def _count(delta: Delta, effect: Effect, facts: Facts) -> None:
    effect.nodes_added += len(delta.created_nodes)
    effect.nodes_changed += len(delta.changed_nodes)
    effect.nodes_removed += len(delta.removed_nodes)
    effect.edges_added += len(delta.created_edges)
    effect.edges_removed += len(delta.removed_edges)
    room = MAX_EXAMPLES - len(effect.examples)
    nodes = [("+", node.id) for node in delta.created_nodes[:room]]
    nodes += [("~", node.id) for node in delta.changed_nodes[:room]]
    nodes += [("-", id_) for id_ in delta.removed_nodes[:room]]
    lines = [f"{sign} {_spoken(id_, facts)}" for sign, id_ in nodes]
    lines += [
        f"{sign} {_spoken(start, facts)} {type_} {_spoken(end, facts)}"
        for sign, edges in (("+", delta.created_edges), ("-", delta.removed_edges))
        for type_, start, end in sorted(edges[:room])
    ]
    effect.examples += lines[:room]


def _spoken(node_id: str, facts: Facts) -> str:
    """Of a node that has gone, only the folded name in its id is left."""
    names = [entity.properties["name"] for entity in facts.find(node_id)[1]]
    return f"{type_of(node_id)} {names[0] if names else key_in(node_id, False).partition('#')[0]}"

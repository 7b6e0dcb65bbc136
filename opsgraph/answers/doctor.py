"""Checks the settings, the connections, and that graph and ledger agree. It calls no model."""

import os
import shutil
import stat
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Literal, TypeVar

from opsgraph.answers.status import counted
from opsgraph.errors import OpsgraphError, UsageError, WorkspaceError
from opsgraph.graph.delta import Node
from opsgraph.ledger import documents, uploads
from opsgraph.ledger.schema import REVISION
from opsgraph.ontology.load import core_ontology
from opsgraph.pipeline.catch_up import catch_up_search, holding_graph
from opsgraph.pipeline.feeding import whole_graph
from opsgraph.pipeline.store import Store
from opsgraph.settings import Settings, load_settings
from opsgraph.worker import Bell, require_shared_stores

T = TypeVar("T")
State = Literal["ok", "warning", "failed"]
Finding = tuple[State, str]
LOW_DISK_BYTES = 500 << 20


@dataclass(frozen=True)
class Check:
    name: str
    state: State
    detail: str  # what was found; for a fault, also the remedy


def examine(store: Store) -> list[Check]:
    """Work that a crash or an outage left undone is done first, as any command would."""
    checks = [_run("ledger", _ledger, store), _run("graph", _graph, store)]
    if checks[-1].state == "ok":
        checks.append(_run("agreement", _agreement, store))
    return [*checks, _run("search", _search, store), *_surroundings(store.settings)]


def examine_unopened(error: OpsgraphError) -> list[Check]:
    """What can still be told when the environment's workspace does not open."""
    try:
        settings = load_settings()
    except UsageError as wrong:
        return [Check("settings", "failed", str(wrong))]
    return [Check("ledger", "failed", str(error)), *_surroundings(settings)]


def _surroundings(settings: Settings) -> Iterator[Check]:
    for name, check in (
        ("settings", _names),
        ("files", _files),
        ("model", _model),
        ("workers", _workers),
    ):
        yield _run(name, check, settings)


def _run(name: str, check: Callable[[T], Finding], subject: T) -> Check:
    try:
        return Check(name, *check(subject))
    except (OpsgraphError, OSError) as error:
        return Check(name, "failed", str(error))


def _ledger(store: Store) -> Finding:
    with store.ledger.read() as connection:
        held, waiting = documents.count_present(connection), uploads.count_unfinished(connection)
        is_sqlite = connection.dialect.name == "sqlite"
        if is_sqlite and connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
            raise WorkspaceError("The ledger's file is damaged.", "Restore a backup.")
    kind = "SQLite" if is_sqlite else "PostgreSQL"
    counts = f"{counted(held, 'document')}, {counted(waiting, 'unfinished upload')}"
    return "ok", f"{kind}, format {REVISION}: {counts}."


def _graph(store: Store) -> Finding:
    store.graph.position()
    return "ok", "Neo4j answers." if store.settings.neo4j_uri else "The embedded engine answers."


def _agreement(store: Store) -> Finding:
    """Every node with its properties, and every edge. Only their hashes are kept."""
    balance: Counter[int] = Counter()
    nodes = edges = 0
    with holding_graph(store), store.ledger.read() as connection:
        for delta in whole_graph(connection):
            balance.update(_hashes(delta.created_nodes))
            balance.update(map(hash, delta.created_edges))
            nodes, edges = nodes + len(delta.created_nodes), edges + len(delta.created_edges)
        balance.subtract(_hashes(store.graph.nodes()))
        balance.subtract(map(hash, store.graph.edges()))
    if any(balance.values()):
        raise WorkspaceError(
            f"Of the ledger's nodes and edges, {(+balance).total():,} are missing or altered in "
            f"the graph, which has {(-balance).total():,} that the ledger does not.",
            "`opsgraph rebuild` refills it.",
        )
    return "ok", f"Graph and ledger agree on {counted(nodes, 'node')} and {counted(edges, 'edge')}."


def _hashes(nodes: Iterable[Node]) -> Iterator[int]:
    for node in nodes:
        values = ((k, tuple(v) if isinstance(v, list) else v) for k, v in node.properties.items())
        yield hash((node.id, frozenset(values)))


def _search(store: Store) -> Finding:
    catch_up_search(store)
    if pending := store.index.pending_vectors():
        return "warning", f"Vectors are pending for {counted(pending, 'passage')}; import again."
    return "ok", "No vector is pending."


def _names(settings: Settings) -> Finding:
    """A misspelt variable is otherwise passed over in silence."""
    fields = Settings.model_fields.items()
    known = {f"OPSGRAPH_{name.upper()}" for name, field in fields if not field.validation_alias}
    given = {name.upper() for name in os.environ if name.upper().startswith("OPSGRAPH_")}
    if unknown := sorted(given - known):
        return "warning", f"No setting is called {' or '.join(unknown)}."
    return "ok", "Every setting is valid."


def _files(settings: Settings) -> Finding:
    home = settings.home.expanduser()
    if os.name == "posix" and home.stat().st_mode & stat.S_IRWXO:
        exposed = [path.name for path in home.iterdir() if path.lstat().st_mode & stat.S_IROTH]
        if exposed:
            return "warning", f"Others can read {min(exposed)} in {home}. Run chmod 700 on it."
    free = shutil.disk_usage(home).free
    state: State = "warning" if free < LOW_DISK_BYTES else "ok"
    return state, f"{home} has {free >> 20:,} MB free."


def _model(settings: Settings) -> Finding:
    if settings.api_key is None:
        return "ok", "It is off, so prose waits. Set ANTHROPIC_API_KEY to turn it on."
    from opsgraph.importers.model.client import ModelClient

    with closing(ModelClient(settings, core_ontology())) as client:
        status = client.status_of_model()
    if status in (401, 403):
        raise UsageError("The API refuses the key.", "Check ANTHROPIC_API_KEY.")
    if status != 200:
        doubt = "A gateway may list no models; otherwise check OPSGRAPH_MODEL."
        return "warning", f"The API answers {status} when asked about {settings.model}. {doubt}"
    return "ok", f"The API knows {settings.model}."


def _workers(settings: Settings) -> Finding:
    if settings.broker_url is None:
        return "ok", "There is no broker, so `opsgraph serve` imports uploads itself."
    require_shared_stores(settings)
    Bell(settings).check()
    return "ok", "The broker answers."

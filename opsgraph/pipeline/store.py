"""A workspace's three stores, opened when first needed, and the rulings in force."""

import threading
from collections.abc import Callable
from importlib.metadata import version
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from opsgraph.errors import WorkspaceError
from opsgraph.graph.database import Graph
from opsgraph.ledger import decisions, resolved, sources
from opsgraph.ledger.database import Ledger
from opsgraph.ledger.rows import fact, set_fact
from opsgraph.ontology.load import CORE_FOLDER, core_ontology, parse_ontology
from opsgraph.ontology.rulings import Rulings, rulings_from
from opsgraph.settings import Settings
from opsgraph.text import digest

if TYPE_CHECKING:
    from opsgraph.search.index import SearchIndex

Progress = Callable[[str, int, int], None]  # what is being done, how much is done, of how much


def no_progress(stage: str, done: int, total: int) -> None:
    pass


class Store:
    def __init__(self, settings: Settings) -> None:
        home = settings.home.expanduser().absolute()
        self.settings = settings = settings.model_copy(update={"home": home})
        try:
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            url = settings.database_url
            self.ledger = Ledger(home, url.get_secret_value() if url else None)
        except OSError as error:
            raise WorkspaceError(
                f"The workspace {home} cannot be used: {error.strerror}.",
                "Set OPSGRAPH_HOME to a folder that you can write to.",
            ) from error
        with self.ledger.read() as connection:
            self.graph = Graph(settings, fact(connection, "id"))
        self._index: SearchIndex | None = None
        self._opening = threading.Lock()
        self._rulings: tuple[str, Rulings] | None = None
        self.notice_changed_settings()

    @property
    def index(self) -> "SearchIndex":
        from opsgraph.search.index import SearchIndex

        with self._opening:
            self._index = self._index or SearchIndex(self.settings)
            return self._index

    def rulings(self, connection: Connection) -> Rulings:
        edition, known = self.edition(connection), self._rulings
        if known is None or known[0] != edition:
            own = fact(connection, "ontology")
            in_force = [entry.decision for entry in decisions.log(connection) if not entry.undone]
            base = parse_ontology(own) if own else core_ontology()
            self._rulings = known = edition, rulings_from(base, in_force)
        return known[1]

    def edition(self, connection: Connection) -> str:
        """Differs whenever the rulings do."""
        return digest(fact(connection, "extracted_under"), decisions.newest(connection))

    def notice_changed_settings(self) -> None:
        """Another release, ontology or threshold makes the stored claims due for routing again."""
        threshold = str(self.settings.confidence_threshold)
        with self.ledger.read() as connection:
            wanted = _rules_digest(connection), threshold
            if wanted == (fact(connection, "extracted_under"), fact(connection, "threshold")):
                return
        with self.ledger.write() as connection:
            note_rules(connection)
            if fact(connection, "threshold") != threshold:
                sources.make_prose_stale(connection)
                set_fact(connection, "threshold", threshold)

    def close(self) -> None:
        try:
            self.graph.close()
        finally:
            if self._index:
                self._index.close()
            self.ledger.close()


def note_rules(connection: Connection) -> None:
    rules = _rules_digest(connection)
    if fact(connection, "extracted_under") != rules:
        sources.make_all_stale(connection)
        resolved.mark_all(connection)
        set_fact(connection, "extracted_under", rules)


def _rules_digest(connection: Connection) -> str:
    core = (file.read_text(encoding="utf-8") for file in sorted(CORE_FOLDER.glob("*.yaml")))
    return digest(version("opsgraph"), *core, fact(connection, "ontology"))

"""The search index: rebuildable, and shared safely by threads and processes."""

import logging
import re
import time
from collections.abc import Callable, Sequence

import sqlalchemy as sa

from opsgraph.document import Document
from opsgraph.errors import UnavailableError
from opsgraph.importers.readings import TableReading
from opsgraph.search import keywords, schema
from opsgraph.search.database import open_database
from opsgraph.search.fusion import fuse
from opsgraph.search.hits import Hit
from opsgraph.search.passages import cut
from opsgraph.search.terms import Clause, parse_query
from opsgraph.search.vectors import VectorStore
from opsgraph.search.writing import SourceWriter, unused_vectors
from opsgraph.settings import Settings
from opsgraph.text import clean

__all__ = ["Hit", "SearchIndex"]

MAX_HITS = 1000
MAX_QUERY = 2000  # characters; the rest of a query is not looked at
_RETRY_SECONDS = 60  # so that a server does not wait for a missing model on every search


class SearchIndex:
    """The text of every source. A source is one file's content, known by an integer."""

    def __init__(self, settings: Settings) -> None:
        self._database = open_database(settings)
        self._vectors = VectorStore(self._database, settings)
        self._needs_scrub = False
        self._no_model_until = 0.0

    def stamps(self) -> dict[int, str]:
        """The sources that are indexed, each with the stamp that it was indexed under."""
        with self._database.transaction() as connection:
            return {row.id: row.stamp for row in connection.execute(sa.select(schema.sources))}

    def put(
        self,
        source: int,
        stamp: str,
        document: Document,
        tables: Sequence[TableReading],
        replaces: int | None = None,
    ) -> None:
        """Indexes a source, all or nothing, in place of itself and of the source `replaces`."""
        earlier = {source} if replaces is None else {source, replaces}
        with self._database.transaction(writing=True) as connection:
            writer = SourceWriter(self._database, connection, earlier)
            writer.write(source, stamp, cut(document, tables))
            if writer.drop_the_rest():
                self._needs_scrub = True  # costs as much as the index is large, so once, at close

    def remove(self, source: int) -> None:
        """Erases a source's text, and every vector whose text no other source has."""
        with self._database.transaction(writing=True) as connection:
            SourceWriter(self._database, connection, {source}).drop_the_rest()
            connection.execute(unused_vectors())
        self._scrub()

    def clear(self) -> None:
        """Forgets every source. Vectors stay, for the text that a rebuild brings back."""
        with self._database.transaction(writing=True) as connection:
            for table in (schema.sources, schema.passages, schema.contents):
                connection.execute(table.delete())
            self._database.clear_terms(connection)
        self._scrub()

    def close(self) -> None:
        try:
            if self._needs_scrub:
                self._scrub()
        finally:
            self._database.engine.dispose()

    def _scrub(self) -> None:
        self._needs_scrub = False
        self._database.scrub()

    def pending_vectors(self) -> int:
        """How many distinct texts want a vector and have none from the model that is set."""
        return self._vectors.count_pending()

    def embed_pending(self, progress: Callable[[int, int], None]) -> None:
        """Computes them, committing each batch and calling `progress(done, total)`."""
        self._vectors.embed_pending(progress)

    def search(self, text: str, limit: int = 10, vectors: bool = True) -> list[Hit]:
        """The best passages first. If the model cannot be had, by keywords, with a warning."""
        text = text[:MAX_QUERY].encode(errors="replace").decode()
        clauses, limit = parse_query(text), min(limit, MAX_HITS)
        if not clauses or limit < 1:
            return []
        with self._database.transaction() as connection:
            matches = keywords.rank(self._database, connection, clauses, limit)
        named = any(match.identifiers for match in matches)
        if not named and any(clause.required for clause in clauses):
            return []
        similar = self._similar(text, limit) if vectors and _has_meaning(text, clauses) else []
        return fuse(matches, similar, limit)

    def _similar(self, text: str, limit: int) -> list[Hit]:
        if time.monotonic() < self._no_model_until:
            return []
        try:
            return self._vectors.nearest(text, limit)
        except UnavailableError as error:
            self._no_model_until = time.monotonic() + _RETRY_SECONDS
            logging.getLogger(__name__).warning("Searching by keywords only. %s", error)
            return []


def _has_meaning(text: str, clauses: Sequence[Clause]) -> bool:
    """To a model, one number or code looks much like any other."""
    is_code = re.fullmatch(r"[A-Z]{2,}|[가-힣]+[-_]?[0-9]+", clean(text))
    return not is_code and not all(clause.exact for clause in clauses)

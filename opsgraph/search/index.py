"""The search index: rebuildable, and shared safely by threads and processes."""

from collections.abc import Callable, Sequence

import sqlalchemy as sa

from opsgraph.document import Document
from opsgraph.importers.readings import TableReading
from opsgraph.search import keywords, schema
from opsgraph.search.database import open_database
from opsgraph.search.fusion import fuse
from opsgraph.search.hits import Hit
from opsgraph.search.passages import cut
from opsgraph.search.terms import parse_query
from opsgraph.search.vectors import VectorStore
from opsgraph.search.writing import SourceWriter, unused_vectors
from opsgraph.settings import Settings

__all__ = ["Hit", "SearchIndex"]

MAX_HITS = 1000
MAX_QUERY = 2000  # characters; the rest of a query is not looked at


class SearchIndex:
    """The text of every source. A source is one file's content, known by an integer."""

    def __init__(self, settings: Settings) -> None:
        self._database = open_database(settings)
        self._vectors = VectorStore(self._database, settings)
        self._needs_scrub = False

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
        """The best passages first. Raises UnavailableError if stored vectors lack their model."""
        text = text[:MAX_QUERY].encode(errors="replace").decode()
        clauses, limit = parse_query(text), min(limit, MAX_HITS)
        if not clauses or limit < 1:
            return []
        with self._database.transaction() as connection:
            matches = keywords.rank(self._database, connection, clauses, limit)
        # To a model, one identifier looks much like any other.
        by_meaning = vectors and not all(clause.identifier for clause in clauses)
        similar = self._vectors.nearest(text, limit) if by_meaning else []
        return fuse(matches, similar, limit)

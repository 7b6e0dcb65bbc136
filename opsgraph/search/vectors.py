"""Stores a vector for each distinct text that wants one, and finds those nearest to a query."""

import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import sqlalchemy as sa

from opsgraph.errors import UnavailableError
from opsgraph.search import hits
from opsgraph.search.database import Database
from opsgraph.search.hits import Hit
from opsgraph.search.schema import passages, vectors
from opsgraph.search.writing import batches
from opsgraph.settings import Settings
from opsgraph.text import clean

if TYPE_CHECKING:
    from opsgraph.search.embedding import Embedder
    from opsgraph.search.matrix import Matrix

_BATCH = 32
_EXTRA = 30  # neighbours beyond the number of hits that are wanted


class VectorStore:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database, self._settings = database, settings
        self._of_model = vectors.c.model == settings.embedding_model
        self._is_stored = sa.exists().where(
            vectors.c.text_hash == passages.c.text_hash, self._of_model
        )
        self._is_pending = passages.c.text_hash.is_not(None) & ~self._is_stored
        self._lock = threading.Lock()
        self._embedder: Embedder | None = None
        self._matrix: Matrix | None = None

    def count_pending(self) -> int:
        query = sa.select(sa.func.count(passages.c.text_hash.distinct())).where(self._is_pending)
        with self._database.transaction() as connection:
            return connection.scalar(query) or 0

    def embed_pending(self, progress: Callable[[int, int], None]) -> None:
        raise UnavailableError("Vectors cannot be computed yet.")

    def nearest(self, text: str, limit: int) -> list[Hit]:
        return []

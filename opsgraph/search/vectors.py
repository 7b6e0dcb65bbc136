"""Stores a vector for each distinct text that wants one, and finds those nearest to a query.

numpy and the model are imported only when there is something for them to do.
"""

import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import sqlalchemy as sa

from opsgraph.ledger.rows import slices
from opsgraph.search import hits
from opsgraph.search.database import Database
from opsgraph.search.hits import Hit
from opsgraph.search.schema import passages, vectors
from opsgraph.settings import Settings
from opsgraph.text import digest

if TYPE_CHECKING:
    from opsgraph.search.embedding import Embedder, Vectors
    from opsgraph.search.matrix import Matrix

_BATCH = 64
_EXTRA = 50  # neighbours beyond the number of hits that are wanted


class VectorStore:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database, self._settings = database, settings
        self._model = digest(settings.embedding_model, settings.embedding_url or "")[:16]
        self._of_model = vectors.c.model == self._model
        stored = sa.exists().where(vectors.c.text_hash == passages.c.text_hash, self._of_model)
        self._is_pending = passages.c.text_hash.is_not(None) & ~stored
        self._lock = threading.Lock()
        self._embedder: Embedder | None = None
        self._matrix: Matrix | None = None

    def count_pending(self) -> int:
        query = sa.select(sa.func.count(passages.c.text_hash.distinct())).where(self._is_pending)
        with self._database.transaction() as connection:
            return connection.scalar(query) or 0

    def embed_pending(self, progress: Callable[[int, int], None]) -> None:
        pending, done = self._list_pending(), 0
        if pending:
            progress(0, len(pending))
        for batch in slices(pending, _BATCH):
            if texts := self._still_pending(batch):
                self._store(list(texts), self._load_model().embed(list(texts.values())))
            done += len(batch)
            progress(done, len(pending))

    def _list_pending(self) -> Sequence[bytes]:
        """Small sources first: one long sheet must not hold up all the runbooks."""
        in_source = sa.func.count().over(partition_by=passages.c.source)
        query = sa.select(passages.c.text_hash).where(self._is_pending)
        with self._database.transaction() as connection:
            return list(dict.fromkeys(connection.scalars(query.order_by(in_source, passages.c.id))))

    def _still_pending(self, hashes: Sequence[bytes]) -> dict[bytes, str]:
        """Another process may have embedded or removed some of them by now."""
        query = sa.select(sa.func.min(passages.c.id), passages.c.text_hash)
        query = query.where(passages.c.text_hash.in_(hashes), self._is_pending)
        with self._database.transaction() as connection:
            rows = connection.execute(query.group_by(passages.c.text_hash)).all()
            stored = hits.load(connection, [passage for passage, _ in rows])
        return {text_hash: stored[passage].content.text() for passage, text_hash in rows}

    def _load_model(self) -> "Embedder":
        from opsgraph.search.embedding import Embedder

        with self._lock:
            self._embedder = self._embedder or Embedder(self._settings)
            return self._embedder

    def _store(self, hashes: Sequence[bytes], found: "Vectors") -> None:
        from opsgraph.search.matrix import pack

        query = sa.select(passages.c.text_hash).where(passages.c.text_hash.in_(hashes))
        with self._database.transaction(writing=True) as connection:
            wanted = set(connection.scalars(query.where(self._is_pending).distinct()))
            rows = [
                {"text_hash": text_hash, "model": self._model, "vector": pack(vector)}
                for text_hash, vector in zip(hashes, found, strict=True)
                if text_hash in wanted
            ]
            if rows:
                connection.execute(vectors.insert(), rows)

    def nearest(self, text: str, limit: int) -> list[Hit]:
        """The passages closest in meaning, closest first."""
        matrix = self._current_matrix()
        if matrix is None:
            return []
        ranks = matrix.nearest(self._load_model().embed_query(text), limit + _EXTRA)
        position = sa.func.row_number().over(
            partition_by=passages.c.text_hash, order_by=(passages.c.source, passages.c.id)
        )
        holders = sa.select(passages.c.id, passages.c.text_hash, position.label("position"))
        found = holders.where(passages.c.text_hash.in_(ranks)).subquery()
        with self._database.transaction() as connection:
            query = sa.select(found.c.id, found.c.text_hash).where(found.c.position <= limit)
            rows = connection.execute(query).all()
            rows = sorted(rows, key=lambda row: (ranks[row.text_hash], row.id))[: limit + _EXTRA]
            stored = hits.load(connection, [row.id for row in rows])
        return [stored[row.id].hit() for row in rows]

    def _current_matrix(self) -> "Matrix | None":
        summary = sa.select(sa.func.count(), sa.func.max(vectors.c.id)).where(self._of_model)
        with self._database.transaction() as connection:
            count, last_id = connection.execute(summary).one()
            if not count:
                return None
            from opsgraph.search.matrix import Matrix

            matrix = self._matrix
            if matrix is None or matrix.state != (count, last_id):
                matrix = self._matrix = Matrix(connection, self._model, (count, last_id))
        return matrix

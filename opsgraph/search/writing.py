"""Brings the stored passages of a source in line with its document."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import chain

import sqlalchemy as sa
from msgspec import msgpack

from opsgraph.ledger.rows import slices
from opsgraph.search.database import Database
from opsgraph.search.passages import Content, Passage
from opsgraph.search.schema import Kind, contents, passages, sources, vectors
from opsgraph.search.terms import fold, terms

_BATCH = 400


class SourceWriter:
    """Replaces the passages of `earlier` sources, keeping those whose content is unchanged."""

    def __init__(
        self, database: Database, connection: sa.Connection, earlier: Collection[int]
    ) -> None:
        self.database, self.connection = database, connection
        self.earlier = earlier
        self.last_id = connection.scalar(sa.select(sa.func.max(passages.c.id))) or 0
        self.unclaimed: dict[bytes, list[tuple[int, bytes]]] = defaultdict(list)
        stored = sa.select(passages.c.content_hash, passages.c.id, passages.c.place)
        stored = stored.where(passages.c.source.in_(earlier)).order_by(passages.c.id.desc())
        for content_hash, passage, place in connection.execute(stored).all():
            self.unclaimed[content_hash].append((passage, place))
        connection.execute(sources.delete().where(sources.c.id.in_(earlier)))

    def write(self, source: int, stamp: str, found: Iterable[Passage]) -> None:
        self.connection.execute(sources.insert(), {"id": source, "stamp": stamp})
        if others := set(self.earlier) - {source}:
            inherited = passages.update().where(passages.c.source.in_(others))
            self.connection.execute(inherited.values(source=source))
        for batch in slices(found, _BATCH):
            self._write_batch(source, batch)

    def _write_batch(self, source: int, batch: Sequence[Passage]) -> None:
        added, moved, texts, indexed = [], [], [], []
        for content, where in batch:
            packed, place = msgpack.encode(content), msgpack.encode(where)
            content_hash = _hash(packed)
            if same := self.unclaimed.get(content_hash):
                passage, old_place = same.pop()
                if place != old_place:
                    moved.append({"passage": passage, "place": place})
                continue
            self.last_id += 1
            texts.append({"id": self.last_id, "content": packed})
            indexed.append((self.last_id, _terms(content)))
            added.append(
                {
                    "id": self.last_id,
                    "source": source,
                    "content_hash": content_hash,
                    "place": place,
                    "kind": _kind(content).value,
                    "size": len(packed),
                    "text_hash": _hash(content.text().encode()) if content.wants_vector else None,
                }
            )
        if moved:
            move = passages.update().where(passages.c.id == sa.bindparam("passage"))
            self.connection.execute(move, moved)
        if added:
            self.connection.execute(passages.insert(), added)
            self.connection.execute(contents.insert(), texts)
            self.database.add_terms(self.connection, indexed)

    def drop_the_rest(self) -> bool:
        """Deletes the earlier passages that did not come again; tells whether there were any."""
        gone = sorted(passage for same in self.unclaimed.values() for passage, _ in same)
        index, run = self.database.terms, self.connection.execute
        for ids in slices(gone, _BATCH):
            deleted = passages.delete().where(passages.c.id.in_(ids))
            hashes = set(run(deleted.returning(passages.c.text_hash)).scalars()) - {None}
            run(contents.delete().where(contents.c.id.in_(ids)))
            run(index.delete().where(index.c.rowid.in_(ids)))
            run(unused_vectors().where(vectors.c.text_hash.in_(hashes)))
        return bool(gone)


def unused_vectors() -> sa.Delete:
    return vectors.delete().where(~sa.exists().where(passages.c.text_hash == vectors.c.text_hash))


def _hash(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:16]


def _terms(content: Content) -> str:
    distinct = dict.fromkeys(chain(content.headings, content.header, *content.rows))
    return terms(fold(" ".join(distinct)))


def _kind(content: Content) -> Kind:
    return Kind.ROWS if len(content.rows) > 1 else Kind.ROW if content.header else Kind.PROSE

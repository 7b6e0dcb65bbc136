"""The model's raw replies, batches under way, and the results of users' look-ups."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import json, structs
from sqlalchemy import Connection, func, select

from opsgraph.importers.model.replay import usable
from opsgraph.importers.model.reply import Batch, Reply
from opsgraph.ledger.database import now
from opsgraph.ledger.rows import delete_among, insert_rows, select_among
from opsgraph.ledger.schema import batched_chunks, content_chunks, raw_extraction, sources

_ERASED = {"chunk": "", "text": '""'}  # what a reply cost stays counted


@dataclass(frozen=True)
class Spending:
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    cost_usd: float = 0.0


def store(connection: Connection, reply: Reply) -> None:
    """Keep a reply, and have each document that holds its chunk extracted again."""
    row = structs.asdict(reply) | {"at": now(), "text": json.encode(reply.text).decode()}
    kept = is_wanted(connection, reply.chunk)
    connection.execute(raw_extraction.insert(), row if kept else row | _ERASED)
    holders = select(content_chunks.c.digest).where(content_chunks.c.chunk == reply.chunk)
    connection.execute(sources.update().where(sources.c.digest.in_(holders)).values(stale=True))


def every(connection: Connection, chunks: Iterable[str]) -> list[tuple[str, Reply]]:
    """All replies to these chunks with their times, oldest first."""
    rows = select_among(connection, raw_extraction.select(), raw_extraction.c.chunk, chunks)
    return [(row.at, _reply(row)) for row in sorted(rows, key=lambda row: row.id)]


def current(connection: Connection, chunks: Sequence[str]) -> dict[str, Reply]:
    """Each chunk's newest reply, unless that is unusable and an older one is not."""
    found: dict[str, Reply] = {}
    for _, reply in every(connection, chunks):
        earlier = found.get(reply.chunk)
        if earlier is None or usable(reply) or not usable(earlier):
            found[reply.chunk] = reply
    return found


def count(connection: Connection, chunks: Iterable[str]) -> int:
    query = select(func.count()).select_from(raw_extraction)
    return sum(n for (n,) in select_among(connection, query, raw_extraction.c.chunk, chunks))


def spending(connection: Connection, since: str = "") -> Spending:
    names = list(Spending.__dataclass_fields__)[1:]
    sums = (func.coalesce(func.sum(raw_extraction.c[name]), 0) for name in names)
    query = select(func.count(), *sums).where(raw_extraction.c.at >= since)
    return Spending(*connection.execute(query).one())


def chunks_of(connection: Connection, digest: str) -> set[str]:
    query = select(content_chunks.c.chunk).where(content_chunks.c.digest == digest)
    return set(connection.scalars(query))


def note_chunks(connection: Connection, digest: str, chunks: Iterable[str]) -> None:
    if listed := set(chunks):
        rows = ((digest, chunk) for chunk in listed - chunks_of(connection, digest))
        insert_rows(connection, content_chunks, ("digest", "chunk"), rows)


def erase(connection: Connection, digest: str) -> None:
    """Erase the replies that no other content has a use for."""
    own = chunks_of(connection, digest)
    connection.execute(content_chunks.delete().where(content_chunks.c.digest == digest))
    query = select(content_chunks.c.chunk)
    shared = {row.chunk for row in select_among(connection, query, content_chunks.c.chunk, own)}
    for chunk in own - shared:
        of_chunk = raw_extraction.c.chunk == chunk
        connection.execute(raw_extraction.update().where(of_chunk).values(_ERASED))
    delete_among(connection, batched_chunks.c.chunk, own - shared)


def is_wanted(connection: Connection, chunk: str) -> bool:
    """False once every document that held the chunk has been removed."""
    query = select(content_chunks.c.chunk).where(content_chunks.c.chunk == chunk)
    return connection.execute(query.limit(1)).first() is not None


def note_batch(connection: Connection, batch: Batch) -> None:
    delete_among(connection, batched_chunks.c.chunk, batch.chunks)
    rows = ((chunk, batch.id) for chunk in batch.chunks)
    insert_rows(connection, batched_chunks, ("chunk", "batch"), rows)


def batches_holding(connection: Connection, chunks: Iterable[str]) -> dict[str, str]:
    rows = select_among(connection, batched_chunks.select(), batched_chunks.c.chunk, chunks)
    return {row.chunk: row.batch for row in rows}


def forget_batch(connection: Connection, batch: str) -> bool:
    """False if another command has collected it already."""
    statement = batched_chunks.delete().where(batched_chunks.c.batch == batch)
    return bool(connection.execute(statement).rowcount)


def _reply(row: Any) -> Reply:
    fields = {name: getattr(row, name) for name in Reply.__struct_fields__}
    return Reply(**fields | {"text": json.decode(row.text)})

"""The contents that currently count, and what their extraction came to."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from msgspec import msgpack
from sqlalchemy import ColumnElement, Connection, select, true

from opsgraph.importers.extract import Report, Summary
from opsgraph.ledger.rows import select_among, slices
from opsgraph.ledger.schema import content_chunks, documents, sources

_summaries = msgpack.Decoder(Summary)
_reports = msgpack.Decoder(Report)


class SourceRow(NamedTuple):
    id: int
    digest: str
    stale: bool
    summary: Summary | None  # None until it is first extracted


def with_digests(connection: Connection, digests: Iterable[str]) -> dict[str, SourceRow]:
    query = select(sources.c.id, sources.c.digest, sources.c.stale, sources.c.summary)
    return {
        digest: SourceRow(id_, digest, stale, blob and _summaries.decode(blob))
        for id_, digest, stale, blob in select_among(connection, query, sources.c.digest, digests)
    }


def with_digest(connection: Connection, digest: str | None) -> SourceRow | None:
    return with_digests(connection, [digest]).get(digest) if digest else None


def digests_of(connection: Connection, ids: Iterable[int]) -> dict[int, str]:
    query = select(sources.c.id, sources.c.digest)
    return dict(map(tuple, select_among(connection, query, sources.c.id, ids)))


def documents_of(connection: Connection, ids: Iterable[int]) -> dict[int, list[str]]:
    query = select(sources.c.id, documents.c.name).join_from(
        sources, documents, sources.c.digest == documents.c.digest
    )
    found = defaultdict(list)
    for id_, name in sorted(map(tuple, select_among(connection, query, sources.c.id, ids))):
        found[id_].append(name)
    return dict(found)


def report_of(connection: Connection, source: int) -> Report | None:
    blob = connection.scalar(select(sources.c.report).where(sources.c.id == source))
    return _reports.decode(blob) if blob else None


def stamps(connection: Connection) -> dict[int, str]:
    query = select(sources.c.id, sources.c.stamp).where(sources.c.stamp != "")
    return dict(connection.execute(query).all())


def stale(connection: Connection) -> list[str]:
    return list(connection.scalars(select(sources.c.digest).where(sources.c.stale == true())))


def add(connection: Connection, digest: str) -> int:
    statement = sources.insert().values(digest=digest, stale=True).returning(sources.c.id)
    id_: int = connection.execute(statement).scalar_one()
    return id_


def hand_over(connection: Connection, source: int, digest: str) -> None:
    connection.execute(sources.update().where(sources.c.id == source), {"digest": digest})


def save(
    connection: Connection,
    source: int,
    summary: Summary,
    report: Report,
    consulted: Iterable[str],
    stamp: str,
) -> None:
    values = {
        "stale": False,
        "summary": msgpack.encode(summary),
        "report": msgpack.encode(report),
        "consulted": "\n".join(sorted(consulted)),
        "stamp": stamp,
    }
    connection.execute(sources.update().where(sources.c.id == source), values)


def delete(connection: Connection, source: int) -> None:
    connection.execute(sources.delete().where(sources.c.id == source))


def consulting(connection: Connection, terms: Collection[str]) -> list[int]:
    """The sources whose extraction asked about any text that holds one of these terms."""
    if not terms:
        return []
    rows = connection.execute(select(sources.c.id, sources.c.consulted))
    return [id_ for id_, consulted in rows if any(term in consulted for term in terms)]


def make_stale(connection: Connection, ids: Iterable[int]) -> None:
    for part in slices(ids):
        _make_stale(connection, sources.c.id.in_(part))


def make_all_stale(connection: Connection) -> None:
    _make_stale(connection, true())


def make_prose_stale(connection: Connection) -> None:
    _make_stale(connection, sources.c.digest.in_(select(content_chunks.c.digest)))


def _make_stale(connection: Connection, which: ColumnElement[bool]) -> None:
    connection.execute(sources.update().where(which).values(stale=True))

"""Documents by name, and the history of each."""

import os
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import Connection, func, select

from opsgraph.errors import NotFoundError, UsageError
from opsgraph.ledger.database import now
from opsgraph.ledger.rows import select_among
from opsgraph.ledger.schema import documents, versions

UPLOAD = "upload:"
Event = Literal["version", "unreadable", "renamed", "pruned"]
_NOT_PRUNED = (
    documents.c.digest.is_not(None) | documents.c.reading.is_not(None) | (documents.c.failure != "")
)


@dataclass(frozen=True)
class DocumentRow:
    name: str
    digest: str | None
    reading: str | None
    failure: str
    hindrance: str
    arrived: float


@dataclass(frozen=True)
class Version:
    at: str
    event: Event
    digest: str | None
    detail: str


def storable_name(name: str) -> str:
    """NFC, with bytes that are no text (a file name in another encoding) spelt out."""
    return unicodedata.normalize("NFC", name.encode(errors="backslashreplace").decode())


def name_of(path: str | os.PathLike[str]) -> str:
    return storable_name(os.path.abspath(path))  # noqa: PTH100 - a link is its own document


def get(connection: Connection, name: str) -> DocumentRow | None:
    return next(iter(named(connection, [name])), None)


def named(connection: Connection, names: Iterable[str]) -> list[DocumentRow]:
    rows = select_among(connection, documents.select(), documents.c.name, names)
    return [DocumentRow(*row) for row in rows]


def names(connection: Connection) -> list[str]:
    return sorted(connection.scalars(select(documents.c.name)))


def present(connection: Connection, offset: int = 0, limit: int | None = None) -> list[DocumentRow]:
    query = documents.select().where(_NOT_PRUNED).order_by(documents.c.name)
    return [DocumentRow(*row) for row in connection.execute(query.offset(offset).limit(limit))]


def count_present(connection: Connection) -> int:
    query = select(func.count()).select_from(documents).where(_NOT_PRUNED)
    return connection.execute(query).scalar_one()


def holding(connection: Connection, digest: str) -> list[str]:
    return list(connection.scalars(select(documents.c.name).where(documents.c.digest == digest)))


def find(connection: Connection, text: str) -> DocumentRow:
    """The document that a user means: by its path, or by its file name if that is unique."""
    wanted = storable_name(text).replace("\0", "")
    if found := get(connection, wanted) or get(connection, name_of(wanted)):
        return found
    endings = (os.sep + wanted, UPLOAD + wanted)
    matches = [name for name in names(connection) if name.endswith(endings)]
    if len(matches) > 1:
        raise UsageError(f"{text} may mean {' or '.join(matches[:5])}.", "Give its whole path.")
    if not matches:
        near = [name for name in names(connection) if wanted.casefold() in name.casefold()]
        remedy = f"Near: {'; '.join(near[:3])}" if near else "`opsgraph status` lists them."
        raise NotFoundError(f"No document is called {text}.", remedy)
    return named(connection, matches)[0]


def put(connection: Connection, document: str, **values: Any) -> None:
    if not connection.execute(
        documents.update().where(documents.c.name == document).values(values)
    ).rowcount:
        connection.execute(documents.insert().values({"name": document, "arrived": 0, **values}))


def delete(connection: Connection, name: str) -> None:
    connection.execute(documents.delete().where(documents.c.name == name))
    connection.execute(versions.delete().where(versions.c.document == name))


def move_history(connection: Connection, old: str, new: str) -> None:
    connection.execute(versions.update().where(versions.c.document == old).values(document=new))


def history(connection: Connection, name: str) -> list[Version]:
    query = select(versions.c.at, versions.c.event, versions.c.digest, versions.c.detail)
    rows = connection.execute(query.where(versions.c.document == name).order_by(versions.c.id))
    return [Version(*row) for row in rows]


def record(
    connection: Connection, name: str, event: Event, digest: str | None = None, detail: str = ""
) -> None:
    row = {"document": name, "at": now(), "event": event, "digest": digest, "detail": detail}
    connection.execute(versions.insert(), row)


def describe_version(connection: Connection, name: str, digest: str, detail: str) -> None:
    newest = select(versions.c.id).where(versions.c.document == name, versions.c.digest == digest)
    id_ = connection.scalar(newest.order_by(versions.c.id.desc()).limit(1))
    connection.execute(versions.update().where(versions.c.id == id_).values(detail=detail))


def ever_held(connection: Connection, digest: str) -> bool:
    query = select(versions.c.id).where(versions.c.digest == digest).limit(1)
    return connection.execute(query).first() is not None

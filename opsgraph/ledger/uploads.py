"""The queue of uploads. Whoever works on one holds a lease, and loses it by falling silent."""

import math
import secrets
from dataclasses import dataclass
from typing import Any, Literal

from msgspec import json
from sqlalchemy import Connection, Select, exists, func, select

from opsgraph.ledger.model_calls import clock
from opsgraph.ledger.schema import uploads

State = Literal["queued", "running", "done", "failed"]
_UNFINISHED = ("queued", "running")
_NO_MODEL = "no-model"
_SHOWN = select(uploads.c.id, uploads.c.document, uploads.c.state, uploads.c.note)


@dataclass(frozen=True)
class Upload:
    id: int
    document: str
    state: State
    stage: str = ""  # while it runs: what is being done, how much is done, of how much
    done: int = 0
    total: int = 0
    detail: str = ""  # at its end: the cause of a failure, or the next step


@dataclass(frozen=True)
class Lease:
    id: int
    document: str
    arrived: float
    model: bool
    holder: str
    attempts: int  # this one included


def add(connection: Connection, document: str, data: bytes, model: bool) -> Upload:
    newest = select(uploads.c.arrived).order_by(uploads.c.id.desc()).limit(1)
    arrived = max(clock(connection), math.nextafter(connection.scalar(newest) or 0, math.inf))
    row = {"document": document, "state": "queued", "data": data, "arrived": arrived}
    statement = uploads.insert().values(**row, options="" if model else _NO_MODEL)
    id_ = connection.execute(statement.returning(uploads.c.id)).scalar_one()
    return Upload(id_, document, "queued")


def get(connection: Connection, id_: int) -> Upload | None:
    row = connection.execute(_SHOWN.where(uploads.c.id == id_)).first()
    return _upload(row) if row else None


def recent(connection: Connection, limit: int) -> list[Upload]:
    rows = connection.execute(_SHOWN.order_by(uploads.c.id.desc()).limit(limit))
    return [_upload(row) for row in rows]


def count_unfinished(connection: Connection, document: str | None = None) -> int:
    query = select(func.count()).where(uploads.c.state.in_(_UNFINISHED))
    if document is not None:
        query = query.where(uploads.c.document == document)
    return connection.execute(query).scalar_one()


def has_work(connection: Connection) -> bool:
    return connection.execute(_next(clock(connection))).first() is not None


def take(connection: Connection, seconds: float) -> Lease | None:
    """Lease the oldest upload that no one is working on."""
    now = clock(connection)
    row = connection.execute(_next(now)).first()
    if row is None:
        return None
    id_, document, arrived, options, attempts = row
    lease = Lease(id_, document, arrived, options != _NO_MODEL, secrets.token_hex(8), attempts + 1)
    statement = uploads.update().values(
        state="running", holder=lease.holder, lease_ends=now + seconds, attempts=lease.attempts
    )
    connection.execute(statement.where(uploads.c.id == id_))
    return lease


def data_of(connection: Connection, lease: Lease) -> bytes | None:
    """None once the file has been read."""
    data: bytes | None = connection.scalar(select(uploads.c.data).where(uploads.c.id == lease.id))
    return data


def renew(
    connection: Connection, lease: Lease, seconds: float, progress: tuple[str, int, int]
) -> bool:
    """False if another worker has taken the upload, or its document was removed."""
    note = _note(**dict(zip(("stage", "done", "total"), progress, strict=True)))
    return _update(connection, lease, lease_ends=clock(connection) + seconds, note=note)


def erase_data(connection: Connection, lease: Lease) -> None:
    _update(connection, lease, data=None)


def give_back(connection: Connection, lease: Lease, detail: str = "") -> None:
    """The attempt ended through no fault of the file, and does not count."""
    values = {"attempts": lease.attempts - 1, "note": _note(detail=detail)}
    _update(connection, lease, state="queued", holder=None, **values)


def finish(connection: Connection, lease: Lease, state: State, detail: str) -> bool:
    return _update(
        connection, lease, state=state, holder=None, data=None, note=_note(detail=detail)
    )


def erase(connection: Connection, document: str) -> None:
    """Forget a removed document's uploads, with any bytes that still wait."""
    connection.execute(uploads.delete().where(uploads.c.document == document))


def _next(now: float) -> Select[Any, Any, Any, Any, Any]:
    """Versions of one document are taken one after another, in the order of their arrival."""
    other, own = uploads.alias().c, uploads.c
    waits = exists().where(
        other.state.in_(_UNFINISHED), other.document == own.document, other.id < own.id
    )
    free = (own.state == "queued") | (own.lease_ends < now)
    query = select(own.id, own.document, own.arrived, own.options, own.attempts)
    return query.where(own.state.in_(_UNFINISHED), free, ~waits).order_by(own.id).limit(1)


def _update(connection: Connection, lease: Lease, **values: Any) -> bool:
    held = uploads.update().where(uploads.c.id == lease.id, uploads.c.holder == lease.holder)
    return bool(connection.execute(held.values(values)).rowcount)


def _note(**fields: object) -> str:
    return json.encode(fields).decode()


def _upload(row: Any) -> Upload:
    return Upload(row.id, row.document, row.state, **json.decode(row.note or "{}"))

"""Recent model calls, by which all processes keep to one rate and one daily budget.

A row is either one attempt at a call, which reserves nothing, or the money set aside for a call.
"""

import time

from sqlalchemy import Connection, func, select

from opsgraph.ledger.schema import model_calls

MINUTE, DAY = 60, 24 * 60 * 60


def clock(connection: Connection) -> float:
    """Seconds since 1970 at the database, so that machines need not agree on the time."""
    if connection.dialect.name == "sqlite":
        return time.time()
    query = "SELECT extract(epoch FROM clock_timestamp())"
    return float(connection.exec_driver_sql(query).scalar_one())


def take_turn(connection: Connection, per_minute: int) -> float:
    """Count an attempt and give 0, or give the seconds until one is allowed."""
    now = clock(connection)
    attempts = select(model_calls.c.at).where(
        model_calls.c.reserved_usd == 0, model_calls.c.at > now - MINUTE
    )
    oldest: float | None = connection.scalar(
        attempts.order_by(model_calls.c.at.desc()).offset(per_minute - 1).limit(1)
    )
    if oldest is not None:
        return oldest + MINUTE - now
    _add(connection, now, 0)
    return 0


def reserve(connection: Connection, usd: float, daily_usd: float) -> int | None:
    """Set money aside, and give the row to settle. None if the last 24 hours leave too little."""
    now = clock(connection)
    spent = select(func.sum(model_calls.c.reserved_usd)).where(model_calls.c.at > now - DAY)
    if (connection.scalar(spent) or 0) + usd > daily_usd:
        return None
    return _add(connection, now, usd)


def settle(connection: Connection, reservation: int, usd: float) -> None:
    """Put what a call really cost in place of its estimate."""
    statement = model_calls.update().values(reserved_usd=usd) if usd else model_calls.delete()
    connection.execute(statement.where(model_calls.c.id == reservation))


def _add(connection: Connection, now: float, usd: float) -> int:
    connection.execute(model_calls.delete().where(model_calls.c.at < now - DAY))
    statement = model_calls.insert().values(at=now, reserved_usd=usd).returning(model_calls.c.id)
    id_: int = connection.execute(statement).scalar_one()
    return id_

"""Connections, transactions and the resolver's lock."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, func, make_url, select
from sqlalchemy.exc import ArgumentError, DatabaseError, IntegrityError, InterfaceError

from opsgraph.errors import UnavailableError, UsageError
from opsgraph.ledger.upgrade import bring_up_to_date, is_up_to_date

_WAIT_SECONDS = 600  # for another command's write; a million-row import holds one for a minute
_WRITE_LOCK = 0x6F707301  # a PostgreSQL advisory lock
_PRAGMAS = ("synchronous=NORMAL", "secure_delete=ON", "journal_size_limit=67108864")


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


class Ledger:
    """Any number of readers, and one writing transaction at a time, on either database."""

    def __init__(self, home: Path, url: str | None = None) -> None:
        self._home = home
        self._engine = postgres_engine(url) if url else _sqlite(home / "ledger.db")
        self._is_sqlite = not url
        self._turn = threading.Lock()  # threads queue here instead of polling SQLite
        with self.read() as connection:
            if is_up_to_date(connection):
                return
        if self._is_sqlite:
            with self._lock_file("create.lock", wait=True), self._connect() as connection:
                connection.exec_driver_sql("PRAGMA page_size=16384")
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        with self.write() as connection:
            bring_up_to_date(connection)

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """One consistent snapshot."""
        with self._connect() as connection:
            connection.exec_driver_sql(
                "BEGIN" if self._is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            )
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        with self._writing() as connection:
            yield connection
            connection.commit()

    @contextmanager
    def rehearsal(self) -> Iterator["Rehearsal"]:
        """A ledger whose writes are all taken back."""
        with self._writing() as connection:
            yield Rehearsal(connection)

    def resolving(self, *, wait: bool = True) -> AbstractContextManager[bool]:
        """The right to resolve and to write the graph. Gives False if it is taken."""
        return self.lock("resolve", wait=wait)

    def lock(self, name: str, *, wait: bool = True) -> AbstractContextManager[bool]:
        """A lock among all threads and processes of the workspace, which ends with its holder."""
        if self._is_sqlite:
            return self._lock_file(f"{name}.lock", wait)
        return self._advisory(name, wait)

    def forget_deleted(self) -> None:
        """Make deleted text leave SQLite's write-ahead log too."""
        if self._is_sqlite:
            with self._connect() as connection:
                # Writers wait meanwhile. After a slow reader, the next call or `close` does it.
                connection.exec_driver_sql("PRAGMA busy_timeout=3000")
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
                connection.invalidate()

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        with self._turn, self._connect() as connection:
            if self._is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.execute(select(func.pg_advisory_xact_lock(_WRITE_LOCK)))
            yield connection

    @contextmanager
    def _connect(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except IntegrityError:
            raise  # a fault of ours, which no retry mends
        except (DatabaseError, InterfaceError) as error:
            cause = str(error.orig).strip().partition("\n")[0]
            raise UnavailableError(
                f"The ledger cannot be used: {cause}.",
                "Check the database and the free disk space, then run the same command again.",
            ) from error

    @contextmanager
    def _lock_file(self, name: str, wait: bool) -> Iterator[bool]:
        from filelock import FileLock, Timeout

        (self._home / "locks").mkdir(mode=0o700, exist_ok=True)
        lock = FileLock(self._home / "locks" / name, mode=0o600)
        try:
            lock.acquire(blocking=wait)
        except Timeout:
            held = False
        else:
            held = True
        try:
            yield held
        finally:
            lock.release()

    @contextmanager
    def _advisory(self, name: str, wait: bool) -> Iterator[bool]:
        # The lock ends with this transaction, so a process that dies gives it up.
        with self._connect() as connection:
            take = func.pg_advisory_xact_lock if wait else func.pg_try_advisory_xact_lock
            yield connection.scalar(select(take(func.hashtext(name)))) is not False


class Rehearsal:
    """Reads and writes inside one transaction that its owner rolls back."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    @contextmanager
    def read(self) -> Iterator[Connection]:
        yield self._connection

    write = read


Transactions = Ledger | Rehearsal


def _sqlite(file: Path) -> Engine:
    if not file.exists():  # closing a second handle on it would drop this process's locks
        file.touch(mode=0o600)
    engine = create_engine(
        URL.create("sqlite", database=str(file)),
        connect_args={"timeout": _WAIT_SECONDS, "isolation_level": None},
        max_overflow=-1,
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine


def postgres_engine(url: str) -> Engine:
    try:
        parsed = make_url(url)
    except ArgumentError:
        parsed = None
    if parsed is None or parsed.get_backend_name() not in ("postgresql", "postgres"):
        raise UsageError("OPSGRAPH_DATABASE_URL must look like postgresql://user@host/database.")
    try:
        return create_engine(
            parsed.set(drivername="postgresql+psycopg"),
            connect_args={} if "connect_timeout" in parsed.query else {"connect_timeout": 10},
            pool_pre_ping=True,
            max_overflow=-1,  # each model call under way holds one for its lock
            hide_parameters=True,
        )
    except ImportError:
        raise UsageError(
            "PostgreSQL needs the cluster extra.", 'Run pip install ".[cluster]" in the project.'
        ) from None

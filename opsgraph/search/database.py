"""All that differs between SQLite and PostgreSQL: connecting, locking and the term index."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar

import sqlalchemy as sa
from filelock import FileLock

from opsgraph.errors import OpsgraphError, UnavailableError, WorkspaceError
from opsgraph.ledger.database import postgres_engine
from opsgraph.search import schema
from opsgraph.search.terms import MAX_TERM
from opsgraph.settings import Settings

_WAIT_SECONDS = 600  # for another writer, which may be indexing a million rows
_TERMS = "search_terms"
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


class Database(ABC):
    """Writers take turns; readers never wait, and each sees one state of the index."""

    begin_reading: ClassVar[str]
    begin_writing: ClassVar[str]
    create_terms: ClassVar[tuple[str, ...]]
    terms = sa.table(_TERMS, sa.column("rowid"), sa.column("terms"), sa.column("words"))

    def __init__(self, engine: sa.Engine) -> None:
        self.engine = engine

    @contextmanager
    def transaction(self, writing: bool = False) -> Iterator[sa.Connection]:
        with self._explained(), self.engine.begin() as connection:
            connection.exec_driver_sql(self.begin_writing if writing else self.begin_reading)
            yield connection

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sa.exc.DBAPIError as error:
            raise self._explain(error) from error

    def _explain(self, error: sa.exc.DBAPIError) -> OpsgraphError:
        cause = str(error.orig).partition("\n")[0]
        return UnavailableError(
            f"The search index cannot be used: {cause}.",
            "Check that its database is up and has free disk space, then try again.",
        )

    def prepare(self) -> None:
        """Makes the tables, in place of those of any other format."""
        with self.transaction() as connection:
            if _is_current(connection):
                return
        with self.transaction(writing=True) as connection:
            if _is_current(connection):
                return
            schema.metadata.drop_all(connection)
            schema.metadata.create_all(connection, checkfirst=False)
            self._make_terms(connection)
            connection.execute(schema.formats.insert().values(number=schema.FORMAT))

    def _make_terms(self, connection: sa.Connection) -> None:
        connection.exec_driver_sql(f"DROP TABLE IF EXISTS {_TERMS}")
        for statement in self.create_terms:
            connection.exec_driver_sql(statement)

    def clear_terms(self, connection: sa.Connection) -> None:
        connection.execute(self.terms.delete())

    @abstractmethod
    def add_terms(self, connection: sa.Connection, terms: Sequence[tuple[int, str]]) -> None: ...

    @abstractmethod
    def holds(self, phrases: Sequence[str]) -> sa.ColumnElement[bool]:
        """The condition on `terms` that a passage has one of these phrases."""

    @abstractmethod
    def scrub(self) -> None:
        """Removes what deleted passages left behind."""


def _is_current(connection: sa.Connection) -> bool:
    if not sa.inspect(connection).has_table(schema.formats.name):
        return False
    return schema.FORMAT in connection.scalars(sa.select(schema.formats.c.number)).all()


class _Sqlite(Database):
    begin_reading = "BEGIN"
    begin_writing = "BEGIN IMMEDIATE"
    create_terms = (
        f"CREATE VIRTUAL TABLE {_TERMS} USING fts5(terms, tokenize=ascii, columnsize=0)",
    )

    def __init__(self, path: Path) -> None:
        self.path = path
        engine = sa.create_engine(
            sa.URL.create("sqlite", database=str(path)),
            connect_args={"timeout": _WAIT_SECONDS, "isolation_level": None},
            max_overflow=-1,
            hide_parameters=True,
        )
        sa.event.listen(engine, "connect", _configure_sqlite)
        super().__init__(engine)

    def prepare(self) -> None:
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Changing the journal mode fails at once, without waiting, if another process is too.
            with FileLock(self.path.with_suffix(".lock"), mode=0o600):
                if not self.path.exists():
                    self.path.touch(mode=0o600)
                self._run("PRAGMA page_size=16384", "PRAGMA journal_mode=WAL")
        except OSError as error:
            raise WorkspaceError(
                f"The search index {self.path} cannot be opened: {error.strerror}.",
                "Set OPSGRAPH_HOME to a folder that you can write to.",
            ) from error
        super().prepare()

    def _run(self, *statements: str) -> None:
        with self._explained(), self.engine.connect() as connection:
            for statement in statements:
                connection.exec_driver_sql(statement).close()

    def _explain(self, error: sa.exc.DBAPIError) -> OpsgraphError:
        if getattr(error.orig, "sqlite_errorname", "").startswith(_DAMAGE):
            return WorkspaceError(
                f"The search index {self.path} is damaged.",
                "Delete that file and run `opsgraph rebuild`; no document is lost.",
            )
        return super()._explain(error)

    def add_terms(self, connection: sa.Connection, terms: Sequence[tuple[int, str]]) -> None:
        # One statement for all: it releases the interpreter's lock once, not once per passage.
        values = ",".join(["(?,?)"] * len(terms))
        flat = tuple(value for pair in terms for value in pair)
        connection.exec_driver_sql(f"INSERT INTO {_TERMS}(rowid, terms) VALUES {values}", flat)

    def clear_terms(self, connection: sa.Connection) -> None:
        self._make_terms(connection)  # deleting would take each passage apart again

    def holds(self, phrases: Sequence[str]) -> sa.ColumnElement[bool]:
        # Terms are only letters and digits, so there is nothing to escape.
        return self.terms.c.terms.match(" OR ".join(f'"{phrase}"' for phrase in phrases))

    def scrub(self) -> None:
        # FTS5 keeps deleted terms until its segments merge, and the log keeps old pages.
        with self.transaction(writing=True) as connection:
            connection.exec_driver_sql(f"INSERT INTO {_TERMS}({_TERMS}) VALUES ('optimize')")
        self._run("PRAGMA wal_checkpoint(TRUNCATE)")


def _configure_sqlite(connection: Any, _record: object) -> None:
    connection.execute("PRAGMA secure_delete=ON")
    connection.execute("PRAGMA synchronous=NORMAL")  # a lost write is seen by its missing stamp
    connection.execute("PRAGMA temp_store=MEMORY")


class _Postgres(Database):
    # The planner underrates the cost of scanning long arrays, and would not use their index.
    begin_reading = (
        "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY;"
        " SET LOCAL enable_seqscan = off; SET LOCAL jit = off"
    )
    begin_writing = f"SELECT pg_advisory_xact_lock(hashtext('{_TERMS}'))"
    # Not a tsvector, which drops positions past its limits and so would miss phrases.
    create_terms = (
        f"CREATE TABLE {_TERMS} (rowid bigint PRIMARY KEY, terms text, words text[])",
        f"CREATE INDEX {_TERMS}_words ON {_TERMS} USING gin (words)",
    )

    def add_terms(self, connection: sa.Connection, terms: Sequence[tuple[int, str]]) -> None:
        rows = []
        for passage, text in terms:
            words = text.split()
            rows.append((passage, f" {' '.join(words)} ", _indexable(words)))
        statement = f"INSERT INTO {_TERMS} VALUES (%s, %s, string_to_array(%s, ' '))"
        connection.exec_driver_sql(statement, rows)

    def holds(self, phrases: Sequence[str]) -> sa.ColumnElement[bool]:
        return sa.or_(*map(self._holds, phrases))

    def _holds(self, phrase: str) -> sa.ColumnElement[bool]:
        words = _indexable(phrase.split())
        has_words = self.terms.c.words.bool_op("@>")(sa.func.string_to_array(words, " "))
        if words == phrase and " " not in phrase:
            return has_words
        return has_words & (sa.func.strpos(self.terms.c.terms, f" {phrase} ") > 0)

    def scrub(self) -> None:
        """The server's own vacuum reclaims deleted rows."""


def _indexable(words: Sequence[str]) -> str:
    return " ".join(word for word in set(words) if len(word) <= MAX_TERM)


def open_database(settings: Settings) -> Database:
    url = settings.database_url
    database = (
        _Postgres(postgres_engine(url.get_secret_value()))
        if url
        else _Sqlite(settings.home / "search.db")
    )
    try:
        database.prepare()
    except OpsgraphError:
        database.engine.dispose()
        raise
    return database

"""Backups. One is a gzipped SQLite ledger that holds only the record, whichever ledger it is of.

So an older backup is brought up to date by the same migrations as an older workspace.
"""

import gzip
import logging
import os
import shutil
import sqlite3
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Table, func, select

from opsgraph.errors import OpsgraphError, UnavailableError, UsageError, WorkspaceError
from opsgraph.ledger import schema, sources
from opsgraph.ledger.database import Ledger
from opsgraph.ledger.rows import fact, insert_rows, set_fact
from opsgraph.pipeline.catch_up import catch_up
from opsgraph.pipeline.store import Progress, Store, note_rules

RECORD = (
    schema.documents,
    schema.versions,
    schema.contents,
    schema.row_pages,
    schema.raw_extraction,
    schema.content_chunks,
    schema.batched_chunks,
    schema.look_ups,
    schema.decisions,
)
_MARK, _MARK_AT = b"opsG", 68  # SQLite's application id, and its place in the file
_ROWS_AT_ONCE = 200  # a page of a table's rows is one of them


def write_backup(store: Store, file: Path) -> None:
    """One snapshot, while other commands go on. The file appears whole or not at all."""
    try:
        if file.exists() and not _is_backup(file):
            raise UsageError(f"{file} exists and is not a backup.", "Give another name.")
        with tempfile.TemporaryDirectory(prefix=".opsgraph-backup-", dir=file.parent) as name:
            folder = Path(name)
            with (
                closing(Ledger(folder)) as copy,
                copy.write() as target,
                store.ledger.read() as source,
            ):
                target.exec_driver_sql(f"PRAGMA application_id={int.from_bytes(_MARK)}")
                _copy_record(source, target)
            _pack(folder / "ledger.db", folder / "packed")
            (folder / "packed").replace(file)
    except OSError as error:
        raise UnavailableError(f"{file} cannot be written: {error.strerror}.") from error


def restore_backup(store: Store, file: Path, progress: Progress) -> None:
    """The workspace keeps its own id, so it never writes to the graph of the one that was saved."""
    with store.ledger.read() as connection:
        _require_empty(connection)
    with store.ledger.resolving(), _unpacked(file, store.settings.home / "restoring") as copy:
        store.graph.position()  # an unreachable or foreign database is refused before any change
        with store.ledger.write() as target, copy.read() as source:
            _require_empty(target)
            _copy_record(source, target)
            _advance_sequences(target)
            held = select(schema.documents.c.digest).distinct().order_by("digest")
            for digest in filter(None, target.scalars(held).all()):
                sources.add(target, digest)
            note_rules(target)
    catch_up(store, progress)
    try:
        store.index.embed_pending(partial(progress, "Computing vectors"))
    except OpsgraphError as error:
        logging.getLogger(__name__).warning("Vectors are pending. %s", error)


def _copy_record(source: Connection, target: Connection) -> None:
    set_fact(target, "ontology", fact(source, "ontology"))
    for table in RECORD:
        _copy(source, target, table)
    # A server needs a token to start, so the target may have some. Those stay as they are.
    tokens = schema.tokens.c
    taken = target.execute(select(tokens.name, tokens.hash)).all()
    names, hashes = [row.name for row in taken], [row.hash for row in taken]
    _copy(source, target, schema.tokens, tokens.name.not_in(names), tokens.hash.not_in(hashes))


def _copy(source: Connection, target: Connection, table: Table, *only: Any) -> None:
    query = table.select().where(*only).execution_options(yield_per=_ROWS_AT_ONCE)
    for rows in source.execute(query).partitions():
        insert_rows(target, table, table.columns.keys(), map(tuple, rows))


def _require_empty(connection: Connection) -> None:
    if any(connection.execute(table.select().limit(1)).first() for table in RECORD):
        raise WorkspaceError(
            "This workspace is not empty, so nothing was restored.",
            "Set OPSGRAPH_HOME to a new folder, or OPSGRAPH_DATABASE_URL to a new database.",
        )


def _advance_sequences(connection: Connection) -> None:
    """Unlike SQLite, PostgreSQL takes no notice of numbers that were given to it."""
    for table in RECORD if connection.dialect.name == "postgresql" else ():
        if (column := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, column.name)
            connection.execute(select(func.setval(sequence, func.max(column))))


def _pack(database: Path, packed: Path) -> None:
    packed.touch(mode=0o600)
    with database.open("rb") as plain, packed.open("wb") as raw:
        with gzip.GzipFile("", "wb", 1, raw) as zipped:
            shutil.copyfileobj(plain, zipped)
        raw.flush()
        os.fsync(raw.fileno())


def _is_backup(file: Path) -> bool:
    if not file.is_file():
        return False
    try:
        with gzip.open(file) as content:
            return content.read(_MARK_AT + len(_MARK))[_MARK_AT:] == _MARK
    except (gzip.BadGzipFile, EOFError, zlib.error):
        return False


@contextmanager
def _unpacked(file: Path, folder: Path) -> Iterator[Ledger]:
    shutil.rmtree(folder, ignore_errors=True)  # left by a restore that was killed
    try:
        _unpack(file, folder)
        with closing(Ledger(folder)) as copy:  # migrates an older format, refuses a newer one
            yield copy
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _unpack(file: Path, folder: Path) -> None:
    database = folder / "ledger.db"
    try:
        if not _is_backup(file):
            raise UsageError(f"There is no backup at {file}.", "`opsgraph backup FILE` writes one.")
        folder.mkdir(mode=0o700)
        with gzip.open(file) as content, database.open("wb") as plain:
            shutil.copyfileobj(content, plain)
        _require_only_tables(database)
    except (gzip.BadGzipFile, EOFError, zlib.error, sqlite3.Error) as error:
        raise WorkspaceError(f"{file} is damaged or cut short.", "Use another backup.") from error
    except OSError as error:
        raise UnavailableError(f"{file} cannot be unpacked: {error.strerror}.") from error


def _require_only_tables(database: Path) -> None:
    """A view or a trigger would run SQL of the file's choosing."""
    active = "SELECT 1 FROM sqlite_master WHERE type != 'index' AND sql NOT LIKE 'CREATE TABLE%'"
    with closing(sqlite3.connect(database)) as connection:
        if connection.execute(active).fetchone():
            raise sqlite3.DatabaseError("it holds more than tables")

"""Keeps a fault in the code to the one document that sets it off."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection

from opsgraph.errors import OpsgraphError, UnreadableFileError
from opsgraph.ledger import schema
from opsgraph.ledger.database import Transactions
from opsgraph.pipeline.extracting import extract_stale
from opsgraph.pipeline.store import Store

_NOT_CHECKED = "It could not be checked again, so later decisions and replies do not apply to it."


@contextmanager
def faults_as_unreadable() -> Iterator[None]:
    """An outage passes through: it is not the document's doing."""
    try:
        yield
    except (OpsgraphError, OSError):
        raise
    except Exception as error:
        # Not the error's message, which may quote text that is not yet masked.
        frame = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
        raise UnreadableFileError(
            f"opsgraph itself failed on this document ({where}).", "Please report that."
        ) from error


def extract_or_set_aside(store: Store, ledger: Transactions, digest: str) -> None:
    """A source that cannot be extracted keeps its claims, and its documents count as failed."""
    failure = ""
    try:
        with faults_as_unreadable():
            extract_stale(store, ledger, digest)
    except UnreadableFileError as error:
        failure = f"{_NOT_CHECKED} {error}"
    with ledger.write() as connection:
        _note_failure(connection, digest, failure)


def _note_failure(connection: Connection, digest: str, failure: str) -> None:
    """With no failure, withdraws an earlier one of this kind."""
    documents, sources = schema.documents, schema.sources
    holders = documents.update().where(documents.c.digest == digest).values(failure=failure)
    if failure:
        connection.execute(holders)
        connection.execute(sources.update().where(sources.c.digest == digest).values(stale=False))
    else:
        connection.execute(holders.where(documents.c.failure.startswith(_NOT_CHECKED)))

"""Keeps a fault in the code to the one document that sets it off."""

import traceback
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from sqlalchemy.exc import DataError

from opsgraph.errors import OpsgraphError, UnreadableFileError
from opsgraph.ledger.database import Transactions
from opsgraph.ledger.schema import documents, sources

_NOT_CHECKED = "It could not be checked again, so later decisions and replies do not apply to it."
_NOT_INDEXED = "Its text could not be indexed for search."
_PAST_A_LIMIT = "54"  # PostgreSQL's class of errors, such as a key too long for its index


@contextmanager
def faults_as_unreadable() -> Iterator[None]:
    """An outage passes through: it is not the document's doing."""
    try:
        yield
    except Exception as error:
        if isinstance(error, OpsgraphError | OSError) and not _is_refused_value(error.__cause__):
            raise
        # Not the error's message, which may quote text that is not yet masked.
        fault = error.__cause__ or error
        frame = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{type(fault).__name__} at {Path(frame.filename).name}:{frame.lineno}"
        raise UnreadableFileError(
            f"opsgraph itself failed on this document ({where}).", "Please report that."
        ) from error


@contextmanager
def checking(ledger: Transactions, digest: str) -> Iterator[None]:
    """A source that cannot be extracted keeps its claims, and stops being due."""
    with _failing_holders(ledger, digest, _NOT_CHECKED) as failures:
        yield
    if failures:
        with ledger.write() as connection:
            connection.execute(sources.update().filter_by(digest=digest).values(stale=False))


def indexing(ledger: Transactions, digest: str) -> AbstractContextManager[object]:
    return _failing_holders(ledger, digest, _NOT_INDEXED)


@contextmanager
def _failing_holders(ledger: Transactions, digest: str, loss: str) -> Iterator[list[str]]:
    """A fault fails the documents with this content, until the same step succeeds."""
    failures: list[str] = []
    try:
        with faults_as_unreadable():
            yield failures
    except UnreadableFileError as error:
        failures.append(f"{loss} {error}")
    holders = documents.update().filter_by(digest=digest).values(failure="".join(failures))
    with ledger.write() as connection:
        connection.execute(
            holders if failures else holders.where(documents.c.failure.startswith(loss))
        )


def _is_refused_value(error: BaseException | None) -> bool:
    """The database is up, and would refuse the same again."""
    code = getattr(getattr(error, "orig", None), "sqlstate", None) or ""
    return isinstance(error, DataError) or code.startswith(_PAST_A_LIMIT)

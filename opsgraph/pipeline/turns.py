"""Keeps two commands from sending the model one chunk, whether live or in a batch.

A live call holds its chunk's lock until the reply is stored. A batch has too many chunks to hold
all of theirs, so it holds one lock until its id is stored. Each side takes its own lock first and
then looks at the other's, so at least one of them sees the other. If both do, the live call yields.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from opsgraph.importers.model.chunks import Chunk
from opsgraph.ledger.database import Ledger

_BATCH_LOCK = "batch"
_LOCK_DIGITS = 3  # 4,096 locks: few enough to keep as files, and two chunks rarely share one


@contextmanager
def live_turn(ledger: Ledger, chunk: Chunk) -> Iterator[None]:
    """Inside, no one else is sending the chunk, and the ledger shows it if anyone has."""
    while True:
        with ledger.lock(_lock_of(chunk)):
            with ledger.lock(_BATCH_LOCK, wait=False) as no_batch_is_being_sent:
                pass
            if no_batch_is_being_sent:
                yield
                return
        _await_release(ledger, _BATCH_LOCK)


@contextmanager
def batch_turn(ledger: Ledger, chunks: Iterable[Chunk]) -> Iterator[None]:
    """As `live_turn`, for all of these chunks. No live call starts meanwhile."""
    with ledger.lock(_BATCH_LOCK):
        for name in set(map(_lock_of, chunks)):
            _await_release(ledger, name)
        yield


def _lock_of(chunk: Chunk) -> str:
    return f"chunk-{chunk.key[:_LOCK_DIGITS]}"


def _await_release(ledger: Ledger, name: str) -> None:
    with ledger.lock(name):
        pass

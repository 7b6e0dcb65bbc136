"""Uploaded files: queued in the ledger, and imported in the background by a server or workers."""

import logging
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from opsgraph.errors import NotFoundError, OpsgraphError, UsageError
from opsgraph.ledger import documents, uploads
from opsgraph.ledger.uploads import Upload
from opsgraph.pipeline.catch_up import catch_up_unasked
from opsgraph.leased import import_next
from opsgraph.pipeline.store import Store

if TYPE_CHECKING:
    from opsgraph.worker import Bell

__all__ = ["Upload", "Uploads"]

POLL_SECONDS = 2  # for work that no one announced: an ended lease, an outage that is over
LONGEST_PAUSE_SECONDS = 30  # between tries during an outage
VECTORS_PAUSE_SECONDS = 600  # their model may be out of reach for good
STOP_SECONDS = 10  # then an upload is left to its lease
MAX_NAME_CHARS = 255
_log = logging.getLogger(__name__)


class Uploads:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._news = threading.Event()

    def submit(self, file_name: str, data: bytes, *, model: bool = True) -> Upload:
        """Queue a file. If its name is taken, it is a new version of that document."""
        settings, document = self._store.settings, document_name(file_name)
        if len(data) > settings.upload_mb << 20:
            remedy = "Split it, or raise OPSGRAPH_UPLOAD_MB."
            raise UsageError(f"The file is larger than {settings.upload_mb} MB.", remedy)
        bell = self._bell  # a wrong broker setting is refused before anything is queued
        with self._store.ledger.write() as connection:
            upload = uploads.add(connection, document, data, model)
        (bell.ring if bell else self.wake)()
        return upload

    def get(self, id_: int) -> Upload:
        with self._store.ledger.read() as connection:
            upload = uploads.get(connection, id_) if 0 < id_ < 2**31 else None
        if upload is None:
            raise NotFoundError(f"There is no upload {id_}.")
        return upload

    def recent(self, limit: int = 20) -> list[Upload]:
        """Newest first."""
        with self._store.ledger.read() as connection:
            return uploads.recent(connection, limit)

    def is_taken(self, file_name: str) -> bool:
        """Whether a file of this name would be a new version of something readable or waiting."""
        document = document_name(file_name)
        with self._store.ledger.read() as connection:
            row = documents.get(connection, document)
            waiting = uploads.count_unfinished(connection, document)
        return bool(waiting or (row and (row.digest or row.reading)))

    def wake(self) -> None:
        """Look at the queue now."""
        self._news.set()

    @contextmanager
    def serving(self, *, as_worker: bool = False) -> Iterator[None]:
        """Keep the graph up with the ledger and, unless workers do, import the uploads."""
        store, stopping = self._store, threading.Event()

        def import_all() -> None:
            while not stopping.is_set() and import_next(store, stopping):
                pass

        def compute_vectors() -> None:
            if store.index.pending_vectors():
                store.index.embed_pending(lambda done, total: _leave_if(stopping))

        with ExitStack() as threads:
            threads.enter_context(_repeating("catch-up", lambda: catch_up_unasked(store), stopping))
            if as_worker or self._bell is None:
                threads.enter_context(_repeating("uploads", import_all, stopping, self._news))
                threads.enter_context(
                    _repeating("vectors", compute_vectors, stopping, longest=VECTORS_PAUSE_SECONDS)
                )
            yield

    @cached_property
    def _bell(self) -> "Bell | None":
        from opsgraph.worker import Bell

        return Bell(self._store.settings) if self._store.settings.broker_url else None


def document_name(file_name: str) -> str:
    """`upload:NAME`, without the folders and invisible characters that a client may send."""
    last = re.split(r"[/\\]", documents.storable_name(file_name))[-1]
    spaced = (" " if c.isspace() else c for c in last)
    name = documents.storable_name("".join(filter(str.isprintable, spaced)).strip())
    if not name.strip("."):
        raise UsageError("The file has no name.")
    if len(name) > MAX_NAME_CHARS:
        raise UsageError(f"The file's name is longer than {MAX_NAME_CHARS} characters.")
    return documents.UPLOAD + name


def _leave_if(stopping: threading.Event) -> None:
    if stopping.is_set():
        raise SystemExit  # ends this thread alone


@contextmanager
def _repeating(
    name: str,
    job: Callable[[], None],
    stopping: threading.Event,
    news: threading.Event | None = None,
    longest: float = LONGEST_PAUSE_SECONDS,
) -> Iterator[None]:
    """Run a job in a thread, again and again, with growing pauses while it fails."""
    alarm = news or threading.Event()

    def repeat() -> None:
        pause: float = POLL_SECONDS
        while not stopping.is_set():
            pause = POLL_SECONDS if _succeeds(name, job) else min(2 * pause, longest)
            alarm.wait(pause)
            alarm.clear()

    thread = threading.Thread(target=repeat, name=name, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        alarm.set()
        thread.join(STOP_SECONDS)


def _succeeds(name: str, job: Callable[[], None]) -> bool:
    try:
        job()
    except OpsgraphError as error:
        _log.warning("%s: %s", name, error)
    except Exception as error:  # its message may quote a document
        _log.error("%s: an unexpected %s.", name, type(error).__name__)
    else:
        return True
    return False

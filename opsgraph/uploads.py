"""Uploaded files: queued in the ledger, and imported in the background by a server or workers."""

import logging
import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

from opsgraph.errors import NotFoundError, OpsgraphError, UsageError
from opsgraph.leased import import_next
from opsgraph.ledger import documents, uploads
from opsgraph.ledger.uploads import Upload
from opsgraph.pipeline.catch_up import catch_up_unasked
from opsgraph.pipeline.store import Store
from opsgraph.worker import Bell, require_shared_stores

__all__ = ["Upload", "Uploads"]

# Seconds between looks for work that no one announced, and at most between tries in an outage.
UPLOAD_PAUSES = CATCH_UP_PAUSES = (2.0, 15.0)
VECTOR_PAUSES = (60.0, 3600.0)
STOP_SECONDS = 10  # then an upload is left to its lease
MAX_NAME_CHARS = 255
_UNREAD = "unread"  # in place of the digest of a new document's content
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
            if documents.get(connection, document) is None:  # so that `status` and `remove` know it
                documents.put(connection, document, reading=_UNREAD)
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
        store, stopping, new_text = self._store, threading.Event(), threading.Event()

        def import_all() -> None:
            while not stopping.is_set() and import_next(store, stopping):
                new_text.set()

        def compute_vectors() -> None:
            store.index.embed_pending(lambda done, total: _leave_if(stopping))

        jobs = [_Job("catch-up", lambda: catch_up_unasked(store), CATCH_UP_PAUSES)]
        if as_worker or self._bell is None:
            jobs.append(_Job("uploads", import_all, UPLOAD_PAUSES, self._news))
            jobs.append(_Job("vectors", compute_vectors, VECTOR_PAUSES, new_text))
        with _in_background(jobs, stopping):
            yield

    @cached_property
    def _bell(self) -> Bell | None:
        if self._store.settings.broker_url is None:
            return None
        require_shared_stores(self._store.settings)
        return Bell(self._store.settings)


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


@dataclass(frozen=True)
class _Job:
    name: str
    run: Callable[[], None]
    pauses: tuple[float, float]
    news: threading.Event = field(default_factory=threading.Event)  # ends a pause


@contextmanager
def _in_background(jobs: list[_Job], stopping: threading.Event) -> Iterator[None]:
    threads = [
        threading.Thread(target=_repeat, args=(job, stopping), name=job.name, daemon=True)
        for job in jobs
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stopping.set()
        for job in jobs:
            job.news.set()
        deadline = time.monotonic() + STOP_SECONDS
        for thread in threads:
            thread.join(deadline - time.monotonic())


def _repeat(job: _Job, stopping: threading.Event) -> None:
    pause, longest = job.pauses
    while not stopping.is_set():
        pause = job.pauses[0] if _succeeds(job) else min(2 * pause, longest)
        job.news.wait(pause)
        job.news.clear()


def _succeeds(job: _Job) -> bool:
    try:
        job.run()
    except OpsgraphError as error:
        _log.warning("%s: %s", job.name, error)
    except Exception as error:  # its message may quote a document
        _log.error("%s: an unexpected %s.", job.name, type(error).__name__)
    else:
        return True
    return False

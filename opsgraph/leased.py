"""Imports one upload from the ledger's queue, under a lease that a heartbeat keeps alive."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sqlalchemy import Connection

from opsgraph.answers.import_report import finish_import
from opsgraph.errors import OpsgraphError, UnavailableError
from opsgraph.ledger import uploads
from opsgraph.ledger.uploads import Lease, State
from opsgraph.pipeline import versions
from opsgraph.pipeline.files import Found, Incoming
from opsgraph.pipeline.importing import Options, take_in, take_up
from opsgraph.pipeline.store import Store

MAX_ATTEMPTS = 3
_KILLS_WORKERS = (
    f"The import of this file died {MAX_ATTEMPTS} times, as when memory runs out. "
    "Split the file, or give the process more memory, and upload it again."
)
_log = logging.getLogger(__name__)


class _LeaseEndedError(BaseException):
    """Like Ctrl-C, it passes every handler that turns a fault into a failed document."""


def import_next(store: Store, stopping: threading.Event) -> bool:
    """False if no upload waits."""
    with store.ledger.read() as connection:
        if not uploads.has_work(connection):
            return False
    with store.ledger.write() as connection:
        lease = uploads.take(connection, store.settings.lease_seconds)
    if lease:
        _Attempt(store, lease, stopping).run()
    return True


class _Attempt:
    def __init__(self, store: Store, lease: Lease, stopping: threading.Event) -> None:
        self._store, self._lease, self._stopping = store, lease, stopping
        self._progress = ("Reading files", 0, 1)
        self._held = True
        self._just_erased = False

    def run(self) -> None:
        if self._lease.attempts > MAX_ATTEMPTS:
            self._fail(_KILLS_WORKERS)
            return
        try:
            with self._heartbeat():
                state, detail = self._import()
        except _LeaseEndedError:
            self._give_back("")
        except (UnavailableError, OSError) as error:
            self._give_back(str(error))
            raise
        except OpsgraphError as error:
            self._fail(str(error))
        else:
            with self._store.ledger.write() as connection:
                uploads.finish(connection, self._lease, state, detail)
            _log.info("Upload %d is %s.", self._lease.id, state)

    def _import(self) -> tuple[State, str]:
        store, lease = self._store, self._lease
        with store.ledger.read() as connection:
            data = uploads.data_of(connection, lease)
        file = Incoming(lease.document, lambda: data or b"", lease.arrived)
        options = Options(lease.model, daily_budget=True, when_read=self._erase_bytes)
        if data is None:
            intake = take_up(store, file.name, options, self._note)
        else:
            intake = take_in(store, [file], options, self._note)
        report = finish_import(store, Found({file.name: file}), intake, False, self._note)
        details = [*(entry.detail for entry in report.documents), *report.errors]
        failed = any(entry.status == "failed" for entry in report.documents)
        return "failed" if failed else "done", " ".join(filter(None, details))

    def _erase_bytes(self, connection: Connection) -> None:
        if not self._renew(connection):
            raise _LeaseEndedError
        uploads.erase_data(connection, self._lease)
        self._just_erased = True

    def _note(self, stage: str, done: int, total: int) -> None:
        self._progress = stage, done, total
        if self._just_erased:  # and committed by now
            self._just_erased = False
            self._store.ledger.forget_deleted()
        if self._stopping.is_set() or not self._held:
            raise _LeaseEndedError

    def _renew(self, connection: Connection) -> bool:
        seconds = self._store.settings.lease_seconds
        self._held = uploads.renew(connection, self._lease, seconds, self._progress)
        return self._held

    @contextmanager
    def _heartbeat(self) -> Iterator[None]:
        """It also publishes the progress, hence every second."""
        ended = threading.Event()

        def beat() -> None:
            while not ended.wait(min(1, self._store.settings.lease_seconds / 4)):
                with suppress(UnavailableError), self._store.ledger.write() as connection:
                    self._renew(connection)

        beating = threading.Thread(target=beat, name="heartbeat", daemon=True)
        beating.start()
        try:
            yield
        finally:
            ended.set()
            beating.join()

    def _give_back(self, detail: str) -> None:
        with self._store.ledger.write() as connection:
            uploads.give_back(connection, self._lease, detail)

    def _fail(self, reason: str) -> None:
        lease = self._lease
        with self._store.ledger.write() as connection:
            if uploads.finish(connection, lease, "failed", reason):
                versions.fail(connection, lease.document, reason, lease.arrived)
        self._store.ledger.forget_deleted()
        _log.info("Upload %d is failed.", lease.id)

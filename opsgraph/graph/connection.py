"""Bolt transactions on either engine, with the driver's failures as the product's errors."""

from __future__ import annotations

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, NamedTuple

from opsgraph.errors import OpsgraphError, UnavailableError, UsageError, WorkspaceError
from opsgraph.graph import jvm
from opsgraph.graph.engine import Engine

if TYPE_CHECKING:
    from neo4j import Driver, Transaction

    from opsgraph.settings import Settings

_CONNECT_SECONDS = 5
_RESTART_PAUSES = (0.1, 0.3, 1.0, 3.0)  # for the keeper to notice that its engine has died


class _Drivers(NamedTuple):
    own: Driver
    users: Driver  # for users' queries: a read-only account where the engine has one


class Connection:
    """Thread-safe. Connects when first used, and again after the database was down."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.embedded = settings.neo4j_uri is None
        self._engine = Engine(settings.engine_folder)
        self._database = jvm.DATABASE if self.embedded else settings.neo4j_database
        self._lock = threading.Lock()
        self._drivers: _Drivers | None = None

    @contextmanager
    def transaction(
        self, *, write: bool = False, for_user: bool = False, seconds: float | None = None
    ) -> Iterator[Transaction]:
        """A write commits when the block ends, a read rolls back. Neither is ever repeated."""
        from neo4j.exceptions import DriverError, Neo4jError

        try:
            with ExitStack() as stack:
                transaction = self._begin(stack, write, for_user, seconds)
                yield transaction
                if write:
                    transaction.commit()
        except (DriverError, Neo4jError) as error:
            raise self.explained(error) from error

    def open(self) -> None:
        self._connect(None)

    def kill_engine(self, *, discard_files: bool = False) -> None:
        """End the embedded engine at once. The next transaction starts it again."""
        with self._lock:
            self._drivers = None
            self._engine.kill(discard_files)

    def close(self) -> None:
        with self._lock:
            for driver in self._drivers or ():
                driver.close()
            self._drivers = None
            self._engine.leave()

    def _begin(
        self, stack: ExitStack, write: bool, for_user: bool, seconds: float | None
    ) -> Transaction:
        from_dead_engine: _Drivers | None = None
        pauses = list(_RESTART_PAUSES) if self.embedded else []
        while True:
            drivers = self._connect(from_dead_engine)
            driver = drivers.users if for_user else drivers.own
            mode = "WRITE" if write else "READ"
            session = driver.session(database=self._database, default_access_mode=mode)
            try:
                return stack.enter_context(session).begin_transaction(timeout=seconds)
            except Exception as error:
                if not pauses or not is_outage(error):
                    raise
            from_dead_engine = drivers
            time.sleep(pauses.pop(0))

    def _connect(self, stale: _Drivers | None) -> _Drivers:
        with self._lock:
            if self._drivers is None or self._drivers is stale:
                self._drivers = self._open_embedded() if self.embedded else self._open_server()
            return self._drivers

    def _open_embedded(self) -> _Drivers:
        try:
            self._engine.join()
            import neo4j  # noqa: F401  (slow, so it is done while the engine starts)

            address = self._engine.address()
        except OSError as error:
            raise WorkspaceError(f"The graph's folder cannot be used: {error}.") from error
        uri = f"bolt://127.0.0.1:{address.port}"
        return _Drivers(
            _driver(uri, (jvm.WRITER, address.writer_password)),
            _driver(uri, (jvm.READER, address.reader_password)),
        )

    def _open_server(self) -> _Drivers:
        password = self._settings.neo4j_password
        account = (self._settings.neo4j_user, password.get_secret_value()) if password else None
        driver = _driver(str(self._settings.neo4j_uri), account)
        return _Drivers(driver, driver)

    def explained(self, error: Exception) -> OpsgraphError:
        code, message = getattr(error, "code", None) or "", message_of(error)
        name = "The embedded graph engine" if self.embedded else "Neo4j"
        if is_outage(error):
            remedy = "Try again." if self.embedded else "Check NEO4J_URI and the server."
            return UnavailableError(f"{name} is not available: {message}.", remedy)
        if ".Security." in code:
            remedy = "Check NEO4J_USERNAME and NEO4J_PASSWORD, and the account's rights."
            return WorkspaceError(f"{name} refused access: {message}.", remedy)
        if code.endswith("DatabaseNotFound"):
            return WorkspaceError(f"{name} has no such database: {message}.", "Set NEO4J_DATABASE.")
        remedy = "Check the free disk space. If there is enough, `opsgraph rebuild` refills it."
        return WorkspaceError(f"{name} refused a request: {message}.", remedy)


def message_of(error: Exception) -> str:
    return str(getattr(error, "message", None) or error).strip().rstrip(".")


def is_outage(error: Exception) -> bool:
    """Whether the database or the way to it failed, and not the request."""
    from neo4j.exceptions import DriverError, TransientError

    code = getattr(error, "code", None) or ""
    ended = code.endswith(("Transaction.Terminated", "Transaction.LockClientStopped"))
    return ended or isinstance(error, DriverError | TransientError)


def _driver(uri: str, account: tuple[str, str] | None) -> Driver:
    from neo4j import GraphDatabase
    from neo4j.exceptions import ConfigurationError

    try:
        return GraphDatabase.driver(
            uri,
            auth=account,
            connection_timeout=_CONNECT_SECONDS,
            connection_acquisition_timeout=2 * _CONNECT_SECONDS,
            liveness_check_timeout=0.5,  # a pooled connection may predate a restart
            notifications_min_severity="OFF",  # the driver would print them
            telemetry_disabled=True,
        )
    except (ConfigurationError, ValueError) as error:
        raise UsageError(
            f"NEO4J_URI is not valid: {message_of(error)}.", "It looks like bolt://host:7687."
        ) from error

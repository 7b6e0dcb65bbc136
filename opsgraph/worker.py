"""Workers on other machines. The queue is the ledger's; Celery only says when to look at it."""

import logging
from collections.abc import Callable
from typing import Any

from opsgraph.errors import UnavailableError, UsageError
from opsgraph.settings import Settings

_WAKE = "opsgraph.wake"
_TIMEOUT_SECONDS = 2
_log = logging.getLogger(__name__)


class Bell:
    """A broadcast to every worker. One that misses it finds the upload at its next look."""

    def __init__(self, settings: Settings) -> None:
        self._app = _celery(settings)

    def ring(self) -> None:
        try:
            self._with_broker(self._send)
        except UnavailableError as error:
            _log.warning("%s", error)

    def check(self) -> None:
        self._with_broker(lambda connection: None)

    def listen(self, wake: Callable[[], None]) -> None:
        """Returns on SIGTERM or Ctrl-C. While the broker is down, it keeps trying to connect."""

        def task() -> None:  # Celery takes no bound method or lambda
            wake()

        self._app.task(task, name=_WAKE, shared=False)
        alone = {"without_gossip": True, "without_mingle": True, "without_heartbeat": True}
        self._app.Worker(pool="solo", quiet=True, redirect_stdouts=False, **alone).start()

    def _send(self, connection: Any) -> None:
        # Undeclared, the exchange counts as a direct one, and no worker hears the message.
        fanout = self._app.amqp.queues[_WAKE].exchange
        self._app.send_task(_WAKE, declare=[fanout], connection=connection, retry=False)

    def _with_broker(self, use: Callable[[Any], None]) -> None:
        from kombu.exceptions import KombuError
        from redis import RedisError

        try:
            with self._app.connection_for_write() as connection:
                use(connection.ensure_connection(max_retries=0))
        except (KombuError, RedisError, OSError) as error:
            raise UnavailableError(
                f"The broker cannot be reached: {str(error).rstrip('.')}.",
                "Workers find uploads a little later meanwhile. Check OPSGRAPH_BROKER_URL.",
            ) from error


def require_shared_stores(settings: Settings) -> None:
    """A worker with a ledger or a graph of its own would wait for ever, or fill the wrong one."""
    if not (settings.database_url and settings.neo4j_uri):
        raise UsageError(
            "Workers share their ledger and their graph.",
            "Set OPSGRAPH_DATABASE_URL and NEO4J_URI, or unset OPSGRAPH_BROKER_URL.",
        )


def _celery(settings: Settings) -> Any:
    url = settings.broker_url.get_secret_value() if settings.broker_url else ""
    if not url.startswith(("redis://", "rediss://")):
        raise UsageError("OPSGRAPH_BROKER_URL must look like redis://:password@host:6379/0.")
    try:
        from celery import Celery
        from kombu.common import Broadcast
    except ImportError:
        raise UsageError(
            "Workers need the cluster extra.", 'Run pip install ".[cluster]" in the project.'
        ) from None
    app = Celery("opsgraph", broker=url, set_as_current=False)
    app.conf.update(
        task_queues=[Broadcast(_WAKE)],
        task_default_queue=_WAKE,
        task_ignore_result=True,
        accept_content=["json"],
        broker_connection_max_retries=None,
        broker_transport_options={
            "socket_connect_timeout": _TIMEOUT_SECONDS,
            "socket_timeout": _TIMEOUT_SECONDS,
        },
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
    )
    return app

"""Listens, unless that would open the workspace to anyone."""

import socket

import uvicorn

from opsgraph.errors import UsageError
from opsgraph.ledger import tokens
from opsgraph.web.app import create_app
from opsgraph.web.guard import Reach
from opsgraph.workspace import Workspace

_SHUTDOWN_SECONDS = 10


def listen(workspace: Workspace, reach: Reach, port: int) -> socket.socket:
    with workspace.store.ledger.read() as connection:
        has_token = any(not token.revoked for token in tokens.listed(connection))
    if reach.is_exposed and not has_token:
        raise UsageError(
            "Serving beyond loopback needs tokens, and this workspace has none.",
            "Run `opsgraph token create NAME --role editor` first.",
        )
    family = socket.AF_INET6 if ":" in reach.address else socket.AF_INET
    try:
        listener = socket.create_server((reach.address, port), family=family)
    except OSError as error:
        raise UsageError(
            f"Cannot listen on {reach.address}, port {port}: {error.strerror}.",
            "Give another --host or --port.",
        ) from error
    # Connections inherit this. Without it each reply's body waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    address, port = listener.getsockname()[:2]
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


def server_for(workspace: Workspace, reach: Reach) -> uvicorn.Server:
    config = uvicorn.Config(
        create_app(workspace, reach),
        log_config=None,
        access_log=False,  # it would hold names and queries
        server_header=False,
        ws="none",
        lifespan="on",
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
    )
    return uvicorn.Server(config)

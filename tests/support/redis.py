"""A real, throw-away Redis server on loopback."""

import os
import secrets
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest

from tests.support.faults import eventually


@contextmanager
def running_redis():
    """Yields its URL. Skips the test if Redis is not installed, or fails it with CI=true."""
    if not shutil.which("redis-server"):
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("Redis is not installed: install the redis-server package.")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    password = secrets.token_hex(12)
    options = ["--bind", "127.0.0.1", "--port", str(port), "--requirepass", password, "--save", ""]
    with subprocess.Popen(["redis-server", *options], stdout=subprocess.DEVNULL) as server:
        try:
            eventually(lambda: _listens(port))
            yield f"redis://:{password}@127.0.0.1:{port}/0"
        finally:
            server.kill()


def subscribers(url):
    from redis import Redis

    with Redis.from_url(url) as redis:
        return len(redis.client_list("pubsub"))


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0

"""A real, throw-away PostgreSQL server on loopback."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest

_ACCOUNT = "nobody"  # PostgreSQL refuses to run as root


@dataclass(frozen=True)
class Postgres:
    port: int
    password: str

    def url(self, database: str) -> str:
        return f"postgresql://opsgraph:{self.password}@127.0.0.1:{self.port}/{database}"

    def fresh_database(self) -> str:
        """The URL of a new, empty database."""
        import psycopg

        name = f"test_{secrets.token_hex(6)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


@contextmanager
def running_postgres() -> Iterator[Postgres]:
    """Skips the test if PostgreSQL is not installed, or fails it with CI=true."""
    programs = _find_programs()
    server = Postgres(_free_port(), secrets.token_hex(12))
    with tempfile.TemporaryDirectory(prefix="opsgraph-postgres-") as name:
        folder = Path(name)
        (folder / "password").write_text(server.password)
        if os.geteuid() == 0:
            for path in (folder, folder / "password"):
                shutil.chown(path, _ACCOUNT)
        creation = "-D data -U opsgraph --pwfile password -A scram-sha-256 -E UTF8 --no-locale -N"
        _run(folder, programs / "initdb", *creation.split())
        options = f"-h 127.0.0.1 -p {server.port} -c unix_socket_directories= -c fsync=off"
        _run(folder, programs / "pg_ctl", "start", "-D", "data", "-l", "log", "-o", options)
        try:
            yield server
        finally:
            _run(folder, programs / "pg_ctl", "stop", "-D", "data", "-m", "immediate")


def _find_programs() -> Path:
    """On the PATH, as conda-forge installs them, or where Debian does."""
    on_path = shutil.which("initdb")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if not found:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("PostgreSQL is not installed: install the postgresql package.")
    return found[-1].resolve().parent


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def _run(folder: Path, *command: str | Path) -> None:
    user = _ACCOUNT if os.geteuid() == 0 else None
    done = subprocess.run(command, cwd=folder, user=user, capture_output=True, text=True)
    if done.returncode:
        log = (folder / "log").read_text() if (folder / "log").exists() else ""
        raise RuntimeError(f"{command[0]} failed:\n{done.stderr}{log}")

"""One process's share in a workspace's embedded engine.

The processes agree through file locks, which the system releases however a process ends:

- each user of the engine holds a lock of its own in `users/`;
- the keeper (keeper.py), which runs the engine for as long as it has users, holds `keeper.lock`;
- whoever tests one of these locks, or acts on the answer, holds `gate.lock`.
"""

import json
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from filelock import BaseFileLock, FileLock, Timeout

from opsgraph.errors import UnavailableError
from opsgraph.graph import jvm

POLL_SECONDS = 0.01


class Address(NamedTuple):
    port: int
    writer_password: str
    reader_password: str
    pid: int


class EngineFolder:
    """The files through which the engine's users and its keeper meet."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.users = path / "users"
        self.keeper_lock = path / "keeper.lock"
        # Exists while the engine takes connections. The keeper kills the engine if it is removed.
        self.address = path / "address.json"
        self.databases = path / "databases"
        self.log = path / "engine.log"

    def gate(self) -> BaseFileLock:
        return FileLock(self.path / "gate.lock", poll_interval=POLL_SECONDS)

    def set_aside(self) -> Path:
        """Move the database's files away in one step, so that the next start makes new ones."""
        aside = self.path / "set-aside"
        shutil.rmtree(aside, ignore_errors=True)
        with suppress(FileNotFoundError):
            self.databases.rename(aside)
        return aside

    def has_keeper(self) -> bool:
        return _is_held(self.keeper_lock)

    def has_users(self) -> bool:
        for user in self.users.glob("*.lock"):
            if _is_held(user):
                return True
            user.unlink(missing_ok=True)
        return False


def _is_held(path: Path) -> bool:
    try:
        with FileLock(path, blocking=False):
            return False
    except Timeout:
        return True


class Engine:
    """Not thread-safe: the connection that owns it takes turns."""

    def __init__(self, path: Path) -> None:
        self._folder = EngineFolder(path.absolute())
        self._share: BaseFileLock | None = None
        self._keeper: subprocess.Popen[bytes] | None = None
        self._found_running = False

    def join(self) -> None:
        """Become a user, and launch the engine unless it runs. Does not wait for it."""
        jvm.installation()
        folder = self._folder
        folder.users.mkdir(parents=True, exist_ok=True)
        folder.path.chmod(0o700)
        with folder.gate():
            self._give_up_share()
            self._share = FileLock(
                folder.users / f"{secrets.token_hex(8)}.lock", thread_local=False
            )
            self._share.acquire()
            self._found_running = folder.has_keeper()
            if not self._found_running:
                self._launch_keeper()

    def address(self) -> Address:
        """Wait until the engine that was joined takes connections."""
        while True:
            with self._folder.gate():
                if not self._folder.has_keeper():
                    self._replace_keeper()
                with suppress(FileNotFoundError):
                    return Address(*json.loads(self._folder.address.read_text()))
            time.sleep(POLL_SECONDS)

    def kill(self, discard_files: bool) -> None:
        """End the engine at once, for all of its users. They start it again when they need it."""
        with self._folder.gate():
            while self._folder.has_keeper():
                self._folder.address.unlink(missing_ok=True)
                time.sleep(POLL_SECONDS)
            if discard_files:
                shutil.rmtree(self._folder.set_aside(), ignore_errors=True)

    def leave(self) -> None:
        """Stop being a user. The last one returns when the engine has stopped."""
        if self._share is None:
            return
        self._give_up_share()
        while self._folder.users.exists():
            with self._folder.gate():
                if self._folder.has_users():
                    return
                if not self._folder.has_keeper():
                    break
            time.sleep(POLL_SECONDS)
        self._collect_keeper()

    def _give_up_share(self) -> None:
        if self._share is not None:
            self._share.release()
            self._share = None

    def _collect_keeper(self) -> None:
        if self._keeper is not None:
            with suppress(subprocess.TimeoutExpired):
                self._keeper.wait(timeout=1)
            self._keeper = None

    def _replace_keeper(self) -> None:
        """The one that was joined may have been about to end, as its engine had died."""
        if not self._found_running:
            cause = "The embedded graph engine did not start."
            raise UnavailableError(cause, f"Its log is {self._folder.log}.")
        self._found_running = False
        self._launch_keeper()

    def _launch_keeper(self) -> None:
        self._collect_keeper()
        self._folder.address.unlink(missing_ok=True)
        self._folder.log.unlink(missing_ok=True)
        with self._folder.log.open("ab") as log:
            self._keeper = subprocess.Popen(
                [sys.executable, "-P", "-m", "opsgraph.graph.keeper", str(self._folder.path)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                # Ctrl-C in one terminal must not stop an engine that another one uses.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                umask=0o077,
            )
        assert self._keeper.stdout is not None
        with self._keeper.stdout as output:
            output.readline()  # the keeper has its lock, or has ended

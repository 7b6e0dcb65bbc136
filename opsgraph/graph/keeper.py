"""The process that runs the embedded engine and stops it when its last user is gone.

It outlives the command that launched it, so the engine stops even after `kill -9` of its users.
"""

import ctypes
import json
import os
import re
import secrets
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from opsgraph.graph import class_archive, jvm, seal
from opsgraph.graph.engine import POLL_SECONDS, Address, EngineFolder

Java = subprocess.Popen[bytes]

_READY = re.compile(rb"BOLT connections on \S+:(\d+).*ArcadeDB Server started", re.DOTALL)
_DOWN = re.compile(rb"^ArcadeDB Server is down", re.MULTILINE)
_START_SECONDS = 300  # replaying a long write-ahead log on a slow disk
_STOP_SECONDS = 30
_WATCH_SECONDS = (0.03, 0.25)  # a command waits for the stop; beside a server, polling is waste
_COMMAND_SECONDS = 60
_PR_SET_PDEATHSIG = 1


def keep(folder: EngineFolder) -> None:
    lock = FileLock(folder.keeper_lock, blocking=False)
    lock.acquire()
    print(flush=True)
    java = _start(folder)
    if java is None:
        return
    started = time.monotonic()
    while java.poll() is None and folder.address.exists():
        # Behind the gate, so that a newcomer finds either an engine or no keeper.
        with suppress(Timeout), folder.gate().acquire(blocking=False):
            if not folder.has_users():
                folder.address.unlink(missing_ok=True)
                _stop(java, folder)
                seal.seal(folder.databases)
                class_archive.make(folder.path)
                lock.release()
                return
        with suppress(subprocess.TimeoutExpired):
            java.wait(_WATCH_SECONDS[time.monotonic() - started > _COMMAND_SECONDS])
    _kill(java)
    folder.address.unlink(missing_ok=True)


def _start(folder: EngineFolder) -> Java | None:
    """Start the engine; on a new database if the files are what keeps it from starting."""
    if not seal.unseal(folder.databases):
        folder.set_aside()
    java = _attempt(folder)
    if java or not folder.databases.exists():
        return java
    aside = folder.set_aside()
    java = _attempt(folder)
    if java is None:
        shutil.rmtree(folder.databases, ignore_errors=True)
        aside.rename(folder.databases)
    return java


def _attempt(folder: EngineFolder) -> Java | None:
    passwords = secrets.token_hex(16), secrets.token_hex(16)
    logged = folder.log.stat().st_size
    java = subprocess.Popen(
        jvm.java(*class_archive.java_options(), *jvm.configure(folder.path, *passwords)),
        cwd=folder.path,
        stdout=sys.stderr,
        preexec_fn=_end_with_keeper if sys.platform == "linux" else None,
    )
    if ready := _await_log(java, folder, _READY, logged, _START_SECONDS):
        draft = folder.address.with_suffix(".new")
        draft.write_text(json.dumps(Address(int(ready[1]), *passwords, java.pid)))
        draft.replace(folder.address)
        return java
    if (java.poll() or 0) < 0:  # not the files' fault
        sys.exit(f"The engine was ended by signal {-java.returncode}.")
    _kill(java)
    return None


def _stop(java: Java, folder: EngineFolder) -> None:
    logged = folder.log.stat().st_size
    java.terminate()
    _await_log(java, folder, _DOWN, logged, _STOP_SECONDS)
    _kill(java)  # its files are closed, but Java would idle for another 0.3 s


def _await_log(
    java: Java, folder: EngineFolder, pattern: re.Pattern[bytes], offset: int, seconds: float
) -> re.Match[bytes] | None:
    deadline = time.monotonic() + seconds
    while java.poll() is None and time.monotonic() < deadline:
        try:
            if found := pattern.search(folder.log.read_bytes(), offset):
                return found
        except OSError:  # the workspace was deleted
            return None
        time.sleep(POLL_SECONDS)
    return None


def _kill(java: Java) -> None:
    java.kill()
    java.wait()


def _end_with_keeper() -> None:
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


if __name__ == "__main__":
    os.chdir(sys.argv[1])
    keep(EngineFolder(Path(sys.argv[1])))

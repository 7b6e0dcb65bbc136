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
from pathlib import Path

from filelock import FileLock

from opsgraph.graph import jvm
from opsgraph.graph.engine import POLL_SECONDS, Address, EngineFolder

_READY = re.compile(rb"BOLT connections on \S+:(\d+).*ArcadeDB Server started", re.DOTALL)
_START_SECONDS = 300  # replaying a long write-ahead log on a slow disk
_STOP_SECONDS = 20
_WATCH_SECONDS = 0.03
_PR_SET_PDEATHSIG = 1


def keep(folder: EngineFolder) -> None:
    lock = FileLock(folder.keeper_lock, blocking=False)
    lock.acquire()
    print(flush=True)
    java = _start(folder)
    if java is None:
        return
    while java.poll() is None and folder.users.exists():
        with folder.gate():
            if not folder.has_users():
                # Behind the gate, so that a newcomer finds either an engine or no keeper.
                folder.address.unlink(missing_ok=True)
                _stop(java)
                lock.release()
                return
        time.sleep(_WATCH_SECONDS)
    java.kill()
    folder.address.unlink(missing_ok=True)


def _start(folder: EngineFolder) -> subprocess.Popen[bytes] | None:
    """Start the engine; on a new database if the files are what keeps it from starting."""
    files, aside = folder.path / "databases", folder.path / "damaged"
    java = _attempt(folder)
    if java or not files.exists():
        return java
    shutil.rmtree(aside, ignore_errors=True)
    files.rename(aside)
    java = _attempt(folder)
    if java is None:
        shutil.rmtree(files, ignore_errors=True)
        aside.rename(files)
    return java


def _attempt(folder: EngineFolder) -> subprocess.Popen[bytes] | None:
    passwords = secrets.token_hex(16), secrets.token_hex(16)
    logged = folder.log.stat().st_size
    java = subprocess.Popen(
        jvm.prepare(folder.path, *passwords),
        cwd=folder.path,
        stdout=sys.stderr,
        preexec_fn=_end_with_keeper if sys.platform == "linux" else None,
    )
    deadline = time.monotonic() + _START_SECONDS
    while java.poll() is None and time.monotonic() < deadline:
        if ready := _READY.search(folder.log.read_bytes(), logged):
            with folder.gate():
                address = Address(int(ready[1]), *passwords, java.pid)
                folder.address.write_text(json.dumps(address))
            return java
        time.sleep(POLL_SECONDS)
    if java.returncode is not None and java.returncode < 0:
        sys.exit(f"The engine was ended by signal {-java.returncode}.")  # not the files' fault
    java.kill()
    java.wait()
    return None


def _end_with_keeper() -> None:
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def _stop(java: subprocess.Popen[bytes]) -> None:
    java.terminate()
    try:
        java.wait(_STOP_SECONDS)
    except subprocess.TimeoutExpired:
        java.kill()
        java.wait()


if __name__ == "__main__":
    os.chdir(sys.argv[1])
    keep(EngineFolder(Path(sys.argv[1])))

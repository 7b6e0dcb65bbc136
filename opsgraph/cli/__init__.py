"""The command line: a thin layer on `Workspace`.

Its modules import nothing heavy at the top, so that `--help` is quick.
"""

import atexit
import gc
import io
import signal
import sys
from types import FrameType

from opsgraph.cli.app import app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # files and pipes get UTF-8 in any locale
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    signal.signal(signal.SIGTERM, _leave)
    atexit.register(gc.freeze)  # looking for cycles in a process that is ending only delays it
    app(prog_name="opsgraph")


def _leave(number: int, frame: FrameType | None) -> None:
    """Unwind, so that the workspace is closed."""
    raise SystemExit(128 + number)

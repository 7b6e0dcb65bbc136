"""Runs the command line: in the test's own process, or on a terminal."""

import json
import os
import pty
import re
import select
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from typer.testing import CliRunner

from opsgraph.cli.app import app

PROGRAM = [sys.executable, "-m", "opsgraph"]


def run(home, *arguments, code=0, stdin=None, env=None):
    """The result, with `stdout` and `stderr`, of a command that must exit with `code`."""
    result = CliRunner().invoke(
        app,
        [str(argument) for argument in arguments],
        input=stdin,
        env={"OPSGRAPH_HOME": str(home), **(env or {})},
        prog_name="opsgraph",
        catch_exceptions=False,
    )
    assert result.exit_code == code, result.output
    return result


def run_json(home, *arguments, **options):
    return json.loads(run(home, *arguments, "--json", **options).stdout)


def environment(home):
    return {**os.environ, "OPSGRAPH_HOME": str(home)}


class Terminal:
    """A command in a process of its own, on a terminal of 80 columns."""

    def __init__(self, home, *arguments):
        self._fd, own_end = pty.openpty()
        self.process = subprocess.Popen(
            [*PROGRAM, *arguments],
            stdin=own_end,
            stdout=own_end,
            stderr=own_end,
            env=environment(home) | {"TERM": "xterm", "COLUMNS": "80", "NO_COLOR": ""},
        )
        os.close(own_end)
        self._unread = b""

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        os.close(self._fd)

    def until(self, text):
        """What it prints up to that text, with its colours."""
        while text.encode() not in self._unread:
            self._unread += self._read()
        printed, found, self._unread = self._unread.partition(text.encode())
        return (printed + found).decode()

    def type(self, line, until):
        os.write(self._fd, f"{line}\n".encode())
        return self.until(until)

    def signal_at_prompt(self, number):
        """Python's `input` misses a signal between printing its prompt and waiting for a key."""
        sleeps_in = Path(f"/proc/{self.process.pid}/wchan")
        deadline = time.monotonic() + 5  # for systems that do not tell
        while time.monotonic() < deadline:
            with suppress(OSError):
                if re.search("select|poll", sleeps_in.read_text()):
                    break
            time.sleep(0.01)
        self.process.send_signal(number)

    def screen(self):
        """The rest of what it prints, without colours."""
        with suppress(OSError):  # how Linux says that the other end has closed
            while chunk := self._read():
                self._unread += chunk
        return re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]|\r", "", self._unread.decode())

    def _read(self):
        assert select.select([self._fd], [], [], 120)[0], self._unread.decode()
        return os.read(self._fd, 65536)

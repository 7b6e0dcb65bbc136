"""Runs the command line: in the test's own process, or on a terminal."""

import json
import os
import pty
import re
import select
import subprocess
import sys
from contextlib import suppress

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
            assert select.select([self._fd], [], [], 120)[0], self._unread.decode()
            self._unread += os.read(self._fd, 65536)
        printed, found, self._unread = self._unread.partition(text.encode())
        return (printed + found).decode()

    def type(self, line, until):
        os.write(self._fd, f"{line}\n".encode())
        return self.until(until)

    def screen(self):
        """The rest of what it prints, without colours."""
        with suppress(OSError):  # how Linux says that the other end has closed
            while chunk := os.read(self._fd, 65536):
                self._unread += chunk
        return re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]|\r", "", self._unread.decode())

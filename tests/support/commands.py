"""The command line in processes of its own, forked from one that has imported the libraries.

That spares each a few seconds, and a signal at a random moment meets real work.
"""

import multiprocessing
import os
import resource
import signal
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

NO_VECTORS = "/no/embedding/model"

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(
    [
        *("opsgraph.cli", "opsgraph.workspace", "opsgraph.importers.model.client"),
        *("docx", "neo4j", "opsgraph.search.index", "opsgraph.importers.readers.formats"),
    ]
)


class Command:
    """Starts at once. Leaving a `with` kills it if it still runs."""

    def __init__(self, home, *arguments, environment=(), largest_file=None):
        own = {"OPSGRAPH_HOME": str(home), "OPSGRAPH_EMBEDDING_MODEL": NO_VECTORS}
        self._folder = tempfile.TemporaryDirectory()
        given = [*map(str, arguments)], own | dict(environment), self._folder.name, largest_file
        self._process = _forks.Process(target=_main, args=given, daemon=True)
        self._process.start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.signal(signal.SIGKILL)
        self.wait()
        self._folder.cleanup()

    @property
    def code(self):
        return self._process.exitcode

    @property
    def out(self):
        return self._written("out")

    @property
    def err(self):
        return self._written("err")

    def signal(self, number):
        """False if it had ended."""
        with suppress(ProcessLookupError):  # its parent collects it before it tells us
            if self._process.is_alive():
                os.kill(self._process.pid, number)
                return True
        return False

    def ends_within(self, seconds):
        self._process.join(seconds)
        return self.code is not None

    def wait(self):
        assert self.ends_within(300), self.err
        return self

    def _written(self, name):
        file = Path(self._folder.name, name)
        return file.read_text() if file.exists() else ""


def run(home, *arguments, **options):
    """Its exit code, output and error output."""
    with Command(home, *arguments, **options) as command:
        return command.wait().code, command.out, command.err


def _main(arguments, environment, folder, largest_file):
    from opsgraph.cli import main

    for name in list(os.environ):
        if name.upper().startswith(("ANTHROPIC_", "NEO4J_", "OPSGRAPH_")):
            del os.environ[name]
    os.environ.update(environment)
    for number, name in ((1, "out"), (2, "err")):
        os.dup2(os.open(Path(folder, name), os.O_WRONLY | os.O_CREAT), number)
    if largest_file:
        resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    sys.argv = ["opsgraph", *arguments]
    main()

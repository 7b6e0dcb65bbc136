"""Commands that meet a signal, compared with the same commands left in peace."""

import shutil
import time
from dataclasses import dataclass, replace
from pathlib import Path

from opsgraph.graph.engine import Engine
from opsgraph.pipeline.catch_up import catch_up
from tests.support.commands import Command, run
from tests.support.faults import (
    engine_runs,
    eventually,
    exported,
    rows_in,
    workspace_at,
    write_company,
)
from tests.support.model_server import ModelServer


@dataclass(frozen=True)
class Undisturbed:
    arguments: tuple
    before: Path | None  # the workspace that the command starts from
    seconds: float
    graph: list
    hits: list
    replies: int
    decisions: int


class Drill:
    """Runs an import, a decision and a rebuild once in peace, and then again with a signal."""

    def __init__(self, folder: Path, model: ModelServer, neo4j=None):
        """Without a Neo4j server, on the embedded engine."""
        self._folder, self._model, self._neo4j = folder, model, neo4j
        self._settings = neo4j.settings if neo4j else {}
        self._environment = model.environment | {"OPSGRAPH_CONCURRENCY": "2"}
        self._environment |= neo4j.environment if neo4j else {}
        company = write_company(folder / "company")
        self.commands = {}
        run(folder, "--version")  # the first fork waits for its parent's imports
        imported = self._in_peace("import", None, "import", company, "--no-vectors")
        with workspace_at(imported, **self._settings) as workspace:
            item = workspace.review.items("type")[0].id
        decided = self._in_peace("decision", imported, "review", "promote", item)
        self._in_peace("rebuild", decided, "rebuild")

    def disturb(self, name, signal_number, share):
        """Send the signal after that share of the usual time. False if the command was quicker."""
        expected = self.commands[name]
        home = self._copy(expected.before, "disturbed")
        with Command(home, *expected.arguments, environment=self._environment) as command:
            began = time.monotonic()
            if command.ends_within(share * expected.seconds) or not command.signal(signal_number):
                self.commands[name] = replace(expected, seconds=time.monotonic() - began)
                return False
            command.wait()
        eventually(lambda: not engine_runs(home))
        engine = Engine(home / "graph")
        if not self._neo4j:
            engine.join()  # one start serves both the command and the export
        try:
            self._run_again(home, expected)
        finally:
            engine.leave()
        return True

    def _run_again(self, home, expected):
        stored = rows_in(home, "raw_extraction")
        was_decided = rows_in(home, "decisions") > rows_in(expected.before or home, "decisions")
        # A server of its own, as the other may yet be reading the dead command's last request.
        with ModelServer(self._model.script) as model:
            environment = self._environment | model.environment
            code, _, err = run(home, *expected.arguments, environment=environment)
        assert code == 0 or (was_decided and "Traceback" not in err), err
        assert model.calls == expected.replies - stored
        assert rows_in(home, "raw_extraction") == expected.replies
        assert rows_in(home, "decisions") == expected.decisions
        with workspace_at(home, **self._settings) as workspace:
            assert exported(workspace) == expected.graph
            assert [hit.text for hit in workspace.search("Shop4", vectors=False)] == expected.hits

    def _in_peace(self, name, before, *arguments):
        home, began = self._copy(before, name), time.monotonic()
        code, _, err = run(home, *arguments, environment=self._environment)
        seconds = time.monotonic() - began
        assert code == 0, err
        with workspace_at(home, **self._settings) as workspace:
            graph = exported(workspace)
            hits = [hit.text for hit in workspace.search("Shop4", vectors=False)]
        assert graph and hits
        counts = rows_in(home, "raw_extraction"), rows_in(home, "decisions")
        self.commands[name] = Undisturbed(arguments, before, seconds, graph, hits, *counts)
        return home

    def _copy(self, before, name):
        home = self._folder / name
        shutil.rmtree(home, ignore_errors=True)
        if before:
            shutil.copytree(before, home)
        if self._neo4j:
            self._neo4j.run("MATCH (n) DETACH DELETE n")
            if before:
                with workspace_at(home, **self._settings) as workspace:
                    catch_up(workspace.store)
        return home

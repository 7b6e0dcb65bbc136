"""Workers that share PostgreSQL, Redis and Neo4j, and no folder."""

from contextlib import ExitStack, contextmanager

from tests.support.commands import Command
from tests.support.faults import eventually, workspace_at


class Cluster:
    def __init__(self, folder, neo4j, model, **settings):
        self._folder, self._neo4j, self._model, self._settings = folder, neo4j, model, settings

    def server(self):
        """The workspace as `opsgraph serve` has it."""
        settings = self._settings | self._neo4j.settings
        return workspace_at(self._folder / "server", self._model, **settings)

    @contextmanager
    def workers(self, count):
        own = {f"OPSGRAPH_{name.upper()}": str(value) for name, value in self._settings.items()}
        environment = own | self._neo4j.environment | self._model.environment
        with ExitStack() as stack:
            commands = [
                stack.enter_context(
                    Command(self._folder / f"worker{n}", "worker", environment=environment)
                )
                for n in range(count)
            ]
            eventually(lambda: all("waiting" in c.err or c.code is not None for c in commands))
            try:
                assert all(command.code is None for command in commands)
                yield commands
            except AssertionError as error:
                error.add_note("\n".join(command.err for command in commands))
                raise

"""What surrounds a command's work: its workspace, its progress bar, and its terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import TYPE_CHECKING

from opsgraph.cli.output import console, safe, warn

if TYPE_CHECKING:
    from opsgraph.pipeline.store import Progress
    from opsgraph.workspace import Workspace


@contextmanager
def open_workspace(*, graph: bool = False) -> Iterator["Workspace"]:
    """The environment's workspace. `graph`: the command needs Cypher, so start the engine now."""
    with _engine_starting() if graph else nullcontext():
        from opsgraph.workspace import Workspace

        with Workspace() as workspace:
            if graph:
                workspace.store.graph.warm_up()
            yield workspace


@contextmanager
def _engine_starting() -> Iterator[None]:
    """Java needs about as long to start as the rest of this package to load, so it goes first."""
    from opsgraph.graph.engine import Engine
    from opsgraph.settings import load_settings

    settings = load_settings()
    engine = Engine(settings.engine_folder)
    try:
        with suppress(OSError):  # the workspace meets it again, and explains it
            if settings.neo4j_uri is None and settings.engine_folder.is_dir():
                engine.join()
        yield
    finally:
        engine.leave()


@contextmanager
def open_for_answers(*, graph: bool = False) -> Iterator["Workspace"]:
    """Says if it is empty: in the wrong folder, "not found" would pass for an answer."""
    with open_workspace(graph=graph) as workspace:
        from opsgraph.ledger import documents

        with workspace.store.ledger.read() as connection:
            if not documents.count_present(connection):
                home = workspace.settings.home.absolute()
                warn(f"The workspace {home} has no documents. Import some, or set OPSGRAPH_HOME.")
        yield workspace


@contextmanager
def progress_bar() -> Iterator["Progress"]:
    """A callback that draws the current stage on stderr, if that is a terminal."""
    if not sys.stderr.isatty():
        yield lambda stage, done, total: None
        return
    from rich import progress as bars

    columns = (
        bars.SpinnerColumn(),
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn("{task.completed:,}/{task.total:,}"),
        bars.TimeElapsedColumn(),
    )
    with bars.Progress(*columns, console=console(sys.stderr), transient=True) as display:
        task = display.add_task("Working", total=None)
        yield lambda stage, done, total: display.update(
            task, description=safe(stage), completed=done, total=total or None
        )


def is_interactive() -> bool:
    """Whether someone is there to answer a prompt."""
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()

"""Commands for whoever keeps a workspace running."""

from pathlib import Path
from typing import Annotated

import typer

from opsgraph.cli.failures import FAILED
from opsgraph.cli.options import Json
from opsgraph.cli.output import counted, print_json, say
from opsgraph.cli.session import open_workspace, progress_bar
from opsgraph.errors import OpsgraphError

File = Annotated[Path, typer.Argument(metavar="FILE", help="The backup.", readable=False)]
_STYLES = {"ok": "green", "warning": "yellow", "failed": "bold red"}


def register(app: typer.Typer) -> None:
    for command in (doctor, backup, restore, worker):
        app.command()(command)


def doctor(as_json: Json = False) -> None:
    """Check the settings, the connections, and that graph and ledger agree."""
    from opsgraph.answers.doctor import examine_unopened

    try:
        with open_workspace(graph=True) as workspace:
            checks = workspace.doctor()
    except OpsgraphError as error:
        checks = examine_unopened(error)
    if as_json:
        print_json(checks)
    for check in () if as_json else checks:
        say((f"{check.state:9}", _STYLES[check.state]), f"{check.name:11}", check.detail, hang=20)
    if any(check.state == "failed" for check in checks):
        raise typer.Exit(FAILED)


def backup(file: File) -> None:
    """Save the documents' text, the replies, the decisions and the tokens in one file."""
    with open_workspace() as workspace:
        workspace.backup(file)
    say(f"Saved the workspace in {file}.")


def restore(file: File, as_json: Json = False) -> None:
    """Fill an empty workspace from a backup, and build its graph with no model call."""
    with open_workspace() as workspace, progress_bar() as progress:
        report = workspace.restore(file, progress=progress)
    if as_json:
        print_json(report)
    else:
        say(f"Restored {counted(report.total, 'document')}.")


def worker() -> None:
    """Import uploads from the shared queue until stopped."""
    import logging

    from opsgraph.settings import load_settings
    from opsgraph.worker import Bell, require_shared_stores

    settings = load_settings()
    bell = Bell(settings)
    require_shared_stores(settings)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("opsgraph").setLevel(logging.INFO)
    with open_workspace() as workspace, workspace.uploads.serving(as_worker=True):
        say("The worker is waiting for uploads.", stderr=True)
        bell.listen(workspace.uploads.wake)

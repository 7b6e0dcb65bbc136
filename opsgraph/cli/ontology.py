"""`opsgraph ontology`: the types, relationships, words and checks in force."""

from pathlib import Path
from typing import Annotated

import typer

from opsgraph.cli.options import Json
from opsgraph.cli.output import print_data, say, warn
from opsgraph.cli.reports import print_report
from opsgraph.cli.session import open_workspace, progress_bar


def register(app: typer.Typer) -> None:
    ontology = typer.Typer(help="Export, load or reset the ontology.", no_args_is_help=True)
    for command in (export, load, reset):
        ontology.command()(command)
    app.add_typer(ontology, name="ontology")


def export() -> None:
    """Print the ontology in force as YAML, with what reviewers added."""
    with open_workspace() as workspace:
        print_data([workspace.export_ontology()])


def load(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An ontology in YAML.")],
    as_json: Json = False,
) -> None:
    """Use an ontology file, and route all stored claims by it.

    The workspace keeps a copy, so load the file again after changing it. No model is called.
    """
    _adopt(file, as_json)


def reset(as_json: Json = False) -> None:
    """Go back to the core ontology. Decisions stay."""
    _adopt(None, as_json)


def _adopt(file: Path | None, as_json: bool) -> None:
    with open_workspace() as workspace, progress_bar() as progress:
        report = workspace.load_ontology(file, progress=progress)
        dormant = [entry for entry in workspace.review.log() if entry.state == "dormant"]
    print_report(report, as_json)
    say(f"{file or 'The core ontology'} is in force.", stderr=True)
    for entry in dormant:
        warn(f"Decision {entry.number} is dormant under this ontology. {entry.note}")

"""Commands that bring documents in, report on them, and take them out."""

import math
from pathlib import Path
from typing import Annotated

import typer

from opsgraph.cli import reports
from opsgraph.cli.failures import FAILED
from opsgraph.cli.options import Document, Json
from opsgraph.cli.output import print_json, safe, say
from opsgraph.cli.session import is_interactive, open_workspace, progress_bar
from opsgraph.cli.tables import print_table
from opsgraph.errors import UsageError


def register(app: typer.Typer) -> None:
    app.command("import")(import_files)
    for command in (status, read, history, remove, rebuild):
        app.command()(command)


def import_files(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH", help="Files and folders.", readable=False)
    ],
    no_vectors: Annotated[
        bool, typer.Option("--no-vectors", help="Leave search vectors for a later import.")
    ] = False,
    no_model: Annotated[
        bool, typer.Option("--no-model", help="Send nothing to the model, even with a key.")
    ] = False,
    dry_run: Annotated[
        bool,
        typer.Option(
            "--dry-run",
            help="Show how each table is understood, what would go to the model and its"
            " price. Store and send nothing.",
        ),
    ] = False,
    reread: Annotated[
        bool,
        typer.Option(
            "--reread", help="Pay again for replies made under an older prompt or ontology."
        ),
    ] = False,
    batch: Annotated[
        bool,
        typer.Option(
            "--batch", help="Use the Message Batches API: half price, but it can take hours."
        ),
    ] = False,
    budget: Annotated[
        float | None,
        typer.Option(min=0, metavar="USD", help="What this import may spend on the model."),
    ] = None,
    replaces: Annotated[
        str | None,
        typer.Option(metavar="DOCUMENT", help="The file is a renamed version of this document."),
    ] = None,
    prune: Annotated[
        bool,
        typer.Option("--prune", help="Retract documents whose files are gone from these folders."),
    ] = False,
    as_json: Json = False,
) -> None:
    """Import Word, PowerPoint and Excel files.

    Unchanged files are skipped. The exit code is 1 if a file or a model call failed.
    """
    if dry_run and (prune or replaces):
        raise UsageError("--dry-run does not go with --prune or --replaces.")
    if reread and no_model:
        raise UsageError("--reread needs the model, so it does not go with --no-model.")
    if budget is not None and math.isnan(budget):  # no cost would ever exceed it
        raise UsageError("--budget takes an amount of US dollars.")
    if dry_run:
        return _preview(paths, not no_model, reread, batch, as_json)
    with open_workspace() as workspace, progress_bar() as progress:
        report = workspace.import_files(
            *paths,
            model=not no_model,
            vectors=not no_vectors,
            reread=reread,
            batch=batch,
            budget_usd=budget,
            replaces=replaces,
            prune=prune,
            progress=progress,
        )
    reports.print_report(report, as_json)
    raise typer.Exit(0 if report.ok else FAILED)


def _preview(paths: list[Path], model: bool, reread: bool, batch: bool, as_json: bool) -> None:
    with open_workspace() as workspace, progress_bar() as progress:
        preview = workspace.preview(
            *paths, model=model, reread=reread, batch=batch, progress=progress
        )
        has_key = workspace.settings.api_key is not None
    if as_json:
        print_json(preview)
    else:
        reports.print_preview(preview, has_key)
    if any(document.failure for document in preview.documents):
        raise typer.Exit(FAILED)


def status(
    document: Annotated[
        str | None,
        typer.Argument(
            metavar="DOCUMENT", help="Show each of its sheets, tables, slides and sections."
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Show what became of each document, and what to do next."""
    with open_workspace() as workspace:
        report = workspace.status(document)
    reports.print_report(report, as_json)


def read(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="It need not be imported.", readable=False)
    ],
    as_json: Json = False,
) -> None:
    """Print a file's visible text, with secrets masked."""
    with open_workspace() as workspace:
        text = workspace.read(file)
    if as_json:
        print_json({"file": str(file), "text": text})
    else:
        print(safe(text.replace("\r\n", "\n")))


def history(document: Document, as_json: Json = False) -> None:
    """List a document's versions, and what each changed."""
    with open_workspace() as workspace:
        versions = workspace.history(document)
    if as_json:
        print_json(versions)
    else:
        rows = [(v.at, v.event, (v.digest or "")[:8], v.detail) for v in versions]
        print_table(("When", "Event", "Content", "Detail"), rows)


def remove(
    document: Document,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
    as_json: Json = False,
) -> None:
    """Retract a document's facts, and erase its text and replies.

    The file itself stays. On a terminal it asks first, since replies cost money to get again.
    """
    with open_workspace() as workspace:
        if is_interactive() and not (yes or as_json):
            say(workspace.status(document).documents[0].document)
            typer.confirm("Retract its facts, and erase its text and replies?", abort=True)
        with progress_bar() as progress:
            name = workspace.remove(document, progress=progress)
    if as_json:
        print_json({"removed": name})
    else:
        say(f"Removed {name}.")


def rebuild(as_json: Json = False) -> None:
    """Make the graph and the search index again from the ledger.

    It reads no file and calls no model. After a change of NEO4J_URI it fills the new database.
    """
    with open_workspace(graph=True) as workspace, progress_bar() as progress:
        report = workspace.rebuild(progress=progress)
    reports.print_report(report, as_json)

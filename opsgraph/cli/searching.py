"""Commands that answer from the ledger and the search index."""

import typer

from opsgraph.cli.options import Json
from opsgraph.cli.output import print_json, say
from opsgraph.cli.session import open_workspace


def register(app: typer.Typer) -> None:
    app.command()(search)


def search(text: str, as_json: Json = False) -> None:
    """Search every document's text."""
    with open_workspace() as workspace:
        hits = workspace.search(text)
    if as_json:
        return print_json(hits)
    for hit in hits:
        say(f"{hit.document}, {hit.where}: {hit.text}")
    return None

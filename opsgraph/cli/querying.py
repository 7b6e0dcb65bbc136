"""Commands that read the graph database."""

from typing import Annotated

import typer

from opsgraph.cli.options import Json
from opsgraph.cli.output import json_text, print_data, print_json, warn
from opsgraph.cli.session import open_workspace
from opsgraph.cli.tables import print_table


def register(app: typer.Typer) -> None:
    for command in (query, export):
        app.command()(command)


def query(cypher: str, as_json: Json = False) -> None:
    """Run read-only Cypher."""
    with open_workspace(graph=True) as workspace:
        result = workspace.query(cypher)
    for warning in result.warnings:
        warn(warning)
    if as_json:
        print_json([dict(zip(result.columns, row, strict=True)) for row in result.rows])
    else:
        print_table(result.columns, result.rows)


def export(format_: Annotated[str, typer.Option("--format")] = "jsonl") -> None:
    """Write out the whole graph."""
    with open_workspace(graph=True) as workspace:
        print_data(json_text(record) + "\n" for record in workspace.export())

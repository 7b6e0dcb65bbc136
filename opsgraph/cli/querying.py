"""Commands that read the graph database."""

import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from opsgraph.cli.options import Json, pairs
from opsgraph.cli.output import json_text, print_json
from opsgraph.cli.results import answered, print_result, print_schema
from opsgraph.cli.session import open_for_answers
from opsgraph.cli.sources import sources_of
from opsgraph.cli.writing import Output, format_for, write_lines, write_workbook
from opsgraph.errors import UsageError

if TYPE_CHECKING:
    from opsgraph.answers.citations import Citation
    from opsgraph.graph.query import QueryResult

_QUERY_FORMATS = ("table", "json", "csv", "xlsx")
_EXPORT_FORMATS = ("jsonl", "csv", "xlsx")


def register(app: typer.Typer) -> None:
    for command in (query, schema, export):
        app.command()(command)


def query(
    cypher: Annotated[
        str | None,
        typer.Argument(metavar="CYPHER", help="Without it: a shell, or the query on stdin."),
    ] = None,
    param: Annotated[
        list[str] | None,
        typer.Option(
            "--param",
            "-p",
            metavar="NAME=VALUE",
            help="A value for $NAME: JSON if it is that, else text. Repeatable.",
        ),
    ] = None,
    format_: Annotated[
        Literal["table", "json", "csv", "xlsx"] | None,
        typer.Option("--format", help="table (the default), json, csv or xlsx."),
    ] = None,
    output: Output = None,
    sources: Annotated[
        bool, typer.Option("--sources", help="Add the document and place behind each row.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Run Cypher. Queries only read, and every row is printed."""
    if as_json and format_ not in (None, "json"):
        raise UsageError(f"--json does not go with --format {format_}.")
    chosen = format_for("json" if as_json else format_, output, _QUERY_FORMATS)
    if chosen == "table" and output:
        raise UsageError("A file takes the format json, csv or xlsx.")
    parameters = {name: _parameter(text) for name, text in pairs(param, "--param").items()}
    if cypher is None and sys.stdin.isatty():
        if chosen != "table":
            raise UsageError("The shell prints tables.", f"Give a query to get {chosen}.")
        return _open_shell(parameters, sources)
    cypher = _read_stdin() if cypher is None else cypher
    if not cypher.strip():
        raise UsageError("The query is empty.")
    return _answer(cypher, parameters, chosen, output, sources)


def _read_stdin() -> str:
    try:
        return sys.stdin.buffer.read().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise UsageError("The query on stdin is not UTF-8 text.", "Save it as UTF-8.") from None


def _open_shell(parameters: dict[str, Any], with_sources: bool) -> None:
    from opsgraph.cli.shell import run_shell

    with open_for_answers(graph=True) as workspace:
        run_shell(workspace, parameters, with_sources)


def _answer(
    cypher: str, parameters: dict[str, Any], chosen: str, output: Path | None, with_sources: bool
) -> None:
    with open_for_answers(graph=True) as workspace:
        result, cited = answered(workspace, cypher, parameters, with_sources)
        if chosen == "table":
            print_result(result, cited, sources_of(workspace))
        else:
            _write(result, cited, chosen, output)


def _parameter(text: str) -> Any:
    """A number only if that changes nothing of how it is written: 007 and 1.10 stay text."""
    with suppress(ValueError):
        value = json.loads(text)
        if isinstance(value, str | list | dict) or json.dumps(value, allow_nan=False) == text:
            return value
    return text


def _write(
    result: "QueryResult", cited: "list[list[Citation]] | None", chosen: str, output: Path | None
) -> None:
    from opsgraph.answers.exporting import SOURCES, csv_lines, result_sheet

    sheet = result_sheet(result, cited)
    if chosen == "xlsx":
        write_workbook([sheet], output)
    elif chosen == "csv":
        write_lines(csv_lines(sheet.columns, sheet.rows), output)
    else:
        rows = [dict(zip(result.columns, row, strict=True)) for row in result.rows]
        for row, citations in zip(rows, cited or (), strict=False):
            row[SOURCES] = citations
        write_lines([json_text(rows, indent=2) + "\n"], output)


def schema(as_json: Json = False) -> None:
    """List the types, properties and relationships, with counts."""
    with open_for_answers() as workspace:
        found = workspace.schema()
    if as_json:
        print_json(found)
    else:
        print_schema(found)


def export(
    format_: Annotated[
        Literal["jsonl", "csv", "xlsx"] | None,
        typer.Option("--format", help="jsonl (the default), or csv or xlsx, which have sources."),
    ] = None,
    output: Output = None,
) -> None:
    """Write out the whole graph, as read back from the database."""
    chosen = format_for(format_, output, _EXPORT_FORMATS)
    with open_for_answers(graph=True) as workspace:
        from opsgraph.answers.exporting import graph_csv, graph_sheets

        if chosen == "xlsx":
            write_workbook(graph_sheets(workspace.store), output)
        elif chosen == "csv":
            write_lines(graph_csv(workspace.store), output)
        else:
            write_lines((json_text(record) + "\n" for record in workspace.export()), output)

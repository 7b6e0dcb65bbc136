"""A query's rows and the schema, for a person."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from opsgraph.cli.output import counted, heading, say, warn
from opsgraph.cli.sources import Sources
from opsgraph.cli.tables import print_table

if TYPE_CHECKING:
    from opsgraph.answers.ask import Asked
    from opsgraph.answers.citations import Citation
    from opsgraph.answers.querying import Schema
    from opsgraph.graph.query import QueryResult
    from opsgraph.workspace import Workspace


def answered(
    workspace: "Workspace", cypher: str, parameters: dict[str, Any], with_sources: bool
) -> "tuple[QueryResult, list[list[Citation]] | None]":
    """The rows and, if wanted, their sources. Warnings are printed."""
    from opsgraph.answers.exporting import row_sources

    result = workspace.query(cypher, parameters)
    cited = row_sources(workspace.store, result) if with_sources else None
    for warning in result.warnings:
        warn(warning)
    if unsourced := sum(not citations for citations in cited or ()):
        warn(f"No source for {counted(unsourced, 'row')}. Return an entity or its name in each.")
    numbers = [name for name, value in parameters.items() if type(value) in (int, float)]
    for name in numbers if not result.rows else ():
        warn(f"${name} was passed as a number. For text, give -p '{name}=\"{parameters[name]}\"'.")
    return result, cited


def print_result(
    result: "QueryResult | Asked", cited: "Sequence[Sequence[Citation]] | None", sources: Sources
) -> None:
    if cited is None:
        print_table(result.columns, result.rows)
    else:
        rows = [[*row, sources.marks(c)] for row, c in zip(result.rows, cited, strict=True)]
        print_table([*result.columns, "sources"], rows)
    if sys.stdout.isatty():
        say((counted(len(result.rows), "row"), "dim"))
    sources.print_notes()


def print_schema(schema: "Schema") -> None:
    say(("Types", "bold"), ("  each has a name", "dim"))
    for type_ in schema.types:
        _print_entry(type_.name, type_.count, type_.description)
        declared = type_.properties.items()
        listed = (key if kind == "text" else f"{key} ({kind})" for key, kind in declared)
        if type_.properties:
            say(", ".join(listed), indent=4)
    heading("Relationships")
    for relationship in schema.relationships:
        _print_entry(relationship.name, relationship.count, relationship.description)
        for starts, ends in _grouped(relationship.pairs):
            say(f"{' | '.join(starts)} → {' | '.join(ends)}", indent=4)


def _print_entry(name: str, count: int, description: str) -> None:
    say((name, "bold cyan"), f" {count:,}", (f"  {description}", "dim"), indent=2, hang=2)


def _grouped(pairs: Sequence[tuple[str, str]]) -> list[tuple[list[str], tuple[str, ...]]]:
    """The start types that have the same end types, together."""
    starts: dict[tuple[str, ...], list[str]] = {}
    for start in dict.fromkeys(start for start, _ in pairs):
        starts.setdefault(tuple(b for a, b in pairs if a == start), []).append(start)
    return [(listed, ends) for ends, listed in starts.items()]

"""Commands for assistants and models: mcp, ask and eval."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from opsgraph.cli.options import Json
from opsgraph.cli.output import heading, print_json, say, warn
from opsgraph.cli.results import print_result
from opsgraph.cli.session import open_workspace
from opsgraph.cli.sources import Sources, sources_of
from opsgraph.cli.tables import print_table

if TYPE_CHECKING:
    from opsgraph.answers.ask import Asked
    from opsgraph.answers.evaluation import Evaluation, Share


def register(app: typer.Typer) -> None:
    app.command()(ask)
    app.command()(mcp)
    app.command("eval")(evaluate)


def ask(
    words: Annotated[list[str], typer.Argument(metavar="QUESTION", help="In Korean or English.")],
    as_json: Json = False,
) -> None:
    """Have the model write Cypher for a question; show the query, rows and sources."""
    with open_workspace(graph=True) as workspace:
        asked, sources = workspace.ask(" ".join(words)), sources_of(workspace)
    if as_json:
        print_json(asked)
    else:
        _print_asked(asked, sources)
    for warning in asked.warnings:
        warn(warning)


def mcp() -> None:
    """Offer read-only tools to an assistant, over MCP on stdin and stdout."""
    from opsgraph.mcp_server import mcp_server

    with open_workspace() as workspace:
        mcp_server(workspace).run()


def evaluate(
    folder: Annotated[Path, typer.Argument(help="The folder that holds expected.json.")],
    as_json: Json = False,
) -> None:
    """Score the graph against a file of expected facts."""
    with open_workspace() as workspace:
        evaluation = workspace.evaluate(folder)
    if as_json:
        print_json(evaluation)
    else:
        _print_mistakes(evaluation)
        _print_scores(evaluation)
    for warning in evaluation.warnings:
        warn(warning)


def _print_asked(asked: "Asked", sources: Sources) -> None:
    say(("The model: ", "dim"), asked.note)
    if not asked.answerable:
        return
    heading("Query")
    say(asked.cypher, indent=2)
    say()
    print_result(asked, asked.sources, sources)


def _print_mistakes(evaluation: "Evaluation") -> None:
    heading(f"Missing: {len(evaluation.missing):,}")
    for missing in evaluation.missing:
        say(missing.fact, (f" ({', '.join(missing.groups)})", "dim"), indent=2)
        item = f" `opsgraph review show {missing.item}`" if missing.item else ""
        say(("Held: " if missing.held else "") + missing.reason + item, indent=4)
    heading(f"Wrong: {len(evaluation.wrong):,}")
    for wrong in evaluation.wrong:
        say(wrong.fact, (f" ({', '.join(wrong.read_by)})", "dim"), indent=2)


def _print_scores(evaluation: "Evaluation") -> None:
    for title, column, shares in (
        ("Precision", "read by", evaluation.precision),
        ("Recall", "group", evaluation.recall),
    ):
        heading(title)
        print_table([column, "right"], [[name, _told(s)] for name, s in shares.items()], indent=2)
    if evaluation.thresholds:
        heading("With other confidence thresholds")
        rows = [[t.threshold, _told(t.precision), _told(t.recall)] for t in evaluation.thresholds]
        print_table(["threshold", "precision", "recall"], rows, indent=2)


def _told(share: "Share") -> str:
    return (
        "no facts"
        if share.ratio is None
        else f"{share.ratio:.1%} ({share.right:,} of {share.of:,})"
    )

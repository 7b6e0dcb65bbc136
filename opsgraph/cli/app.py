"""Every command, gathered into one application."""

import inspect
from typing import Annotated

import typer

from opsgraph.cli import (
    assistant,
    demo,
    documents,
    inspecting,
    ontology,
    operations,
    querying,
    review,
    searching,
    service,
)
from opsgraph.cli.failures import ExplainingGroup
from opsgraph.cli.output import say

app = typer.Typer(
    cls=ExplainingGroup,
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"opsgraph {version('opsgraph')}")
        raise typer.Exit


@app.callback()
def opsgraph(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Word, PowerPoint and Excel files into a graph whose every fact is traced and checked.

    Start with `opsgraph demo`, or `opsgraph import FOLDER`. The workspace is the folder
    OPSGRAPH_HOME, by default ./.opsgraph.
    """


# In the order of `--help`.
_EVERYDAY = demo, documents, inspecting, querying, searching, review, ontology
for module in (*_EVERYDAY, service, assistant, operations):
    module.register(app)
for command in app.registered_commands:  # or the list of commands would cut long summaries
    command.short_help = (inspect.getdoc(command.callback) or "").partition("\n")[0]

"""`opsgraph review`: reading the queue and the log. Its verbs are in deciding.py."""

import shlex
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from opsgraph.cli import deciding
from opsgraph.cli.deciding import Item
from opsgraph.cli.items import print_choices, print_item, print_items
from opsgraph.cli.options import Json
from opsgraph.cli.output import heading, one_line, print_json, say
from opsgraph.cli.session import is_interactive, open_for_answers, open_workspace
from opsgraph.cli.sources import sources_of

if TYPE_CHECKING:
    from opsgraph.review.answer import Answer
    from opsgraph.review.desk import LoggedDecision

_STATES = {"in_force": "green", "dormant": "yellow", "undone": "dim"}


def register(app: typer.Typer) -> None:
    group = typer.Typer()
    group.callback(invoke_without_command=True)(review)
    group.command("list")(list_items)
    for command in (show, suggest, log):
        group.command()(command)
    deciding.register(group)
    app.add_typer(group, name="review")


def review(context: typer.Context, as_json: Json = False) -> None:
    """Answer the questions that documents raised.

    With no command it walks through the queue; without a terminal it lists it.
    """
    if context.invoked_subcommand:
        return
    if as_json or not is_interactive():
        list_items(None, as_json)
        return
    from opsgraph.cli.walk import walk

    with open_for_answers() as workspace:
        walk(workspace)


def list_items(
    kind: Annotated[
        Literal["type", "value", "conflict", "identity"] | None,
        typer.Option(help="Only type, value, conflict or identity items."),
    ] = None,
    as_json: Json = False,
) -> None:
    """List the open items."""
    with open_for_answers() as workspace:
        items = workspace.review.items(kind)
    if as_json:
        print_json(items)
    elif items:
        print_items(items)
    else:
        say(f"There are no open {kind + ' ' if kind else ''}items.")


def show(item: Item, as_json: Json = False) -> None:
    """Show an item beside its source, with its choices."""
    with open_workspace() as workspace:
        detail, sources = workspace.review.item(item), sources_of(workspace)
    if as_json:
        print_json(detail)
        return
    print_item(detail, sources)
    print_choices(detail, lambda answer: command_for(item, answer))
    others = set(detail.item.verbs) - {choice.answer.verb for choice in detail.choices}
    for verb in sorted(others):
        say((f"Or see `opsgraph review {verb} --help`.", "dim"), indent=2)


def suggest(item: Item, as_json: Json = False) -> None:
    """Ask the model about a table. It only proposes.

    This sends the table's header and up to three rows, and needs a key.
    """
    with open_workspace() as workspace:
        suggestion = workspace.review.suggest(item)
    if as_json:
        print_json(suggestion)
        return
    say(f"The model says: {suggestion.reason}")
    heading("To take its advice")
    print(one_line(command_for(item, suggestion.answer)))


def command_for(item: str, answer: "Answer") -> str:
    return shlex.join(["opsgraph", "review", answer.verb, item, *_arguments(answer)])


def _arguments(answer: "Answer") -> Iterator[str]:
    if answer.target:
        yield answer.target
    if answer.key:
        yield from ("--key", answer.key)
    for header, meaning in answer.columns.items():
        yield from ("--column", f"{header}={meaning}")


def log(as_json: Json = False) -> None:
    """List every decision: who, when and why."""
    with open_workspace() as workspace:
        entries = workspace.review.log()
    if as_json:
        print_json(entries)
    elif not entries:
        say("No decision has been made.")
    else:
        for entry in entries:
            _print_logged(entry)


def _print_logged(entry: "LoggedDecision") -> None:
    number, decided = f"{entry.number:>3}  ", one_line(f"{entry.verb} {entry.answer}".strip())
    state = f"  {entry.state.replace('_', ' ')}", _STATES[entry.state]
    say(number, (decided, "bold"), state, f": {entry.note}" if entry.note else "", hang=len(number))
    say(one_line(entry.summary), indent=len(number))
    signed = " · ".join(filter(None, (entry.item, entry.by, entry.at, entry.why)))
    say((one_line(signed), "dim"), indent=len(number))

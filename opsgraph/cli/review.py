"""The review queue."""

import typer

from opsgraph.cli.options import Json
from opsgraph.cli.output import print_json, say
from opsgraph.cli.session import open_workspace


def register(app: typer.Typer) -> None:
    review = typer.Typer(help="Answer the queue's questions.")
    review.command("list")(list_items)
    for command in (promote, reject, undo):
        review.command()(command)
    app.add_typer(review, name="review")


def list_items(as_json: Json = False) -> None:
    with open_workspace() as workspace:
        items = workspace.review.items()
    if as_json:
        return print_json(items)
    for item in items:
        say(f"{item.id} {item.kind} {item.summary}")
    return None


def promote(item: str) -> None:
    from opsgraph.review.answer import Answer

    with open_workspace() as workspace:
        say(str(workspace.review.decide(item, Answer("promote"))))


def reject(item: str) -> None:
    from opsgraph.review.answer import Answer

    with open_workspace() as workspace:
        say(str(workspace.review.decide(item, Answer("reject"))))


def undo(item: str) -> None:
    with open_workspace() as workspace:
        say(str(workspace.review.undo(item)))

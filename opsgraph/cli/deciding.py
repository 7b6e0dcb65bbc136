"""The verbs of `opsgraph review`."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any

import typer

from opsgraph.cli.items import print_effect
from opsgraph.cli.options import Json, pairs
from opsgraph.cli.output import print_json, warn
from opsgraph.cli.session import open_workspace, progress_bar

if TYPE_CHECKING:
    from opsgraph.review.answer import AnswerVerb
    from opsgraph.review.desk import ReviewDesk
    from opsgraph.review.effects import Effect

# What a verb makes of its own arguments. It is called with the desk, `why`, `by` and `dry_run`.
Deed = Callable[..., "Effect"]

Item = Annotated[str, typer.Argument(metavar="ID", help="The item, from `review list`.")]
Side = Annotated[
    str, typer.Argument(metavar="SIDE", help="Its number in `review show`, or its name.")
]
Key = Annotated[
    str,
    typer.Option(
        metavar="HEADER", help="The column that names a table's rows.", show_default=False
    ),
]
Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="HEADER=MEANING",
        help="A column's meaning: ignore, a property, RELATIONSHIP, or RELATIONSHIP:Type to"
        " declare one; a leading < reverses it. Repeatable.",
    ),
]
Names = Annotated[
    list[str] | None,
    typer.Option("--only", metavar="NAME", help="Decide for this entity only. Repeatable."),
]


def register(app: typer.Typer) -> None:
    app.command("map")(_as_command(map_to))
    verbs = promote, reject, column, accept, correct, dismiss, choose, merge, split, replace, undo
    for verb in verbs:
        app.command()(_as_command(verb))


def _carry_out(
    deed: Deed,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what it would change, and change nothing.")
    ] = False,
    why: Annotated[
        str, typer.Option(metavar="TEXT", help="The reason, for the log.", show_default=False)
    ] = "",
    by: Annotated[
        str,
        typer.Option(
            metavar="NAME", help="Who decides, if not the login name.", show_default=False
        ),
    ] = "",
    as_json: Json = False,
) -> None:
    with open_workspace() as workspace, progress_bar():
        effect = deed(workspace.review, why=why, by=by, dry_run=dry_run)
    if as_json:
        print_json(effect)
    else:
        print_effect(effect)
    for warning in effect.warnings:
        warn(warning)


def _as_command(verb: Callable[..., Deed]) -> Callable[..., None]:
    """A command with the verb's own parameters, then the options of `_carry_out`."""
    own = inspect.signature(verb).parameters
    _, *shared = inspect.signature(_carry_out).parameters.values()

    @wraps(verb, assigned=("__name__", "__doc__"))
    def command(**given: Any) -> None:
        _carry_out(verb(**{name: given.pop(name) for name in own}), **given)

    command.__dict__["__signature__"] = inspect.Signature([*own.values(), *shared])
    return command


def _answer(item: str, verb: "AnswerVerb", target: str = "", **more: Any) -> Deed:
    from opsgraph.review.answer import Answer

    return lambda desk, **signing: desk.decide(item, Answer(verb, target, **more), **signing)


def promote(
    item: Item,
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="If not the proposed name.", show_default=False)
    ] = "",
    key: Key = "",
    columns: Columns = None,
) -> Deed:
    """Add a new type, relationship or property to the ontology."""
    return _answer(item, "promote", name, key=key, columns=pairs(columns, "--column"))


def map_to(
    item: Item,
    target: Annotated[
        str,
        typer.Argument(
            metavar="TARGET",
            help="A declared type, relationship or property, if not the proposed one.",
            show_default=False,
        ),
    ] = "",
    reverse: Annotated[
        bool, typer.Option("--reverse", help="The relationship runs the other way.")
    ] = False,
    key: Key = "",
    columns: Columns = None,
    only: Names = None,
) -> Deed:
    """Say that it means something that the ontology has."""
    meanings, names = pairs(columns, "--column"), tuple(only or ())
    return _answer(item, "map", target, reverse=reverse, key=key, columns=meanings, names=names)


def reject(item: Item) -> Deed:
    """Keep a type or table out of the graph; it stays searchable."""
    return _answer(item, "reject")


def column(
    header: Annotated[str, typer.Argument(metavar="HEADER", help="As it stands in the table.")],
    meaning: Annotated[
        str,
        typer.Argument(
            metavar="MEANING", help="name, ignore, a property, RELATIONSHIP or <RELATIONSHIP."
        ),
    ],
) -> Deed:
    """Say what a header means, in every table that has it."""
    return lambda desk, **signing: desk.set_column(header, meaning, **signing)


def accept(item: Item) -> Deed:
    """Load a held claim as it is stated."""
    return _answer(item, "accept")


def correct(
    item: Item,
    value: Annotated[
        str, typer.Argument(metavar="VALUE", help="The right value; for a date order, dmy or mdy.")
    ],
    path: Annotated[
        str,
        typer.Option(
            "--path",
            metavar="PATH",
            help="Which value, if the item has several.",
            show_default=False,
        ),
    ] = "",
) -> Deed:
    """Give a held claim's right value, which is checked again."""
    return _answer(item, "correct", value, path=path)


def dismiss(item: Item) -> Deed:
    """Leave it as it is, and do not ask again."""
    return _answer(item, "dismiss")


def choose(item: Item, side: Side, only: Names = None) -> Deed:
    """Say which document is right, or which namesake is meant."""
    return _answer(item, "choose", side, names=tuple(only or ()))


def merge(
    first: Annotated[
        str, typer.Argument(metavar="ID_OR_NAME", help="An item, or the name that goes.")
    ],
    kept: Annotated[
        str,
        typer.Argument(
            metavar="KEPT",
            help="The name that stays; for an item also its number.",
            show_default=False,
        ),
    ] = "",
) -> Deed:
    """Say that two names are one entity."""

    def deed(desk: "ReviewDesk", **signing: Any) -> "Effect":
        if kept and all(item.id != first for item in desk.items()):
            return desk.merge(first, kept, **signing)
        return _answer(first, "merge", kept)(desk, **signing)

    return deed


def split(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The name that two entities share.")],
    documents: Annotated[
        list[str], typer.Argument(metavar="DOCUMENT", help="Those that mean the other one.")
    ],
) -> Deed:
    """Say that some documents mean another entity by a name."""
    return lambda desk, **signing: desk.split(name, documents, **signing)


def replace(item: Item, side: Side) -> Deed:
    """Say which of two like files is the current one."""
    return _answer(item, "replace", side)


def undo(
    item: Annotated[
        str, typer.Argument(metavar="ID", help="An item, or a decision's number in `review log`.")
    ],
) -> Deed:
    """Revoke a decision."""
    return lambda desk, **signing: desk.undo(item, **signing)

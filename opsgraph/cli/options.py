"""Arguments and options that several commands share."""

from collections.abc import Iterable
from typing import Annotated

import typer

from opsgraph.errors import UsageError

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Document = Annotated[
    str,
    typer.Argument(metavar="DOCUMENT", help="Its path, or its file's name if that is unique."),
]


def pairs(given: Iterable[str] | None, option: str) -> dict[str, str]:
    """The values of a repeated NAME=VALUE option."""
    found = {}
    for text in given or ():
        name, equals, value = text.partition("=")
        if not (name and equals):
            raise UsageError(f'{option} takes NAME=VALUE, not "{text}".')
        found[name] = value
    return found

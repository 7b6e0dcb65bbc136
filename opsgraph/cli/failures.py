"""How a command ends when it cannot go on: a message and an exit code, with no traceback."""

import os
import sys
from typing import Any

import typer
from typer.core import TyperGroup

from opsgraph.cli.output import say
from opsgraph.errors import OpsgraphError, UsageError

FAILED, WRONG_USAGE, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141


class ExplainingGroup(TyperGroup):
    """Commands only raise the errors of `opsgraph.errors`; this turns them into words."""

    def invoke(self, ctx: Any) -> Any:
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()  # so that a closed pipe or a full disk shows here
        except OpsgraphError as error:
            print_error(error)
            raise typer.Exit(WRONG_USAGE if isinstance(error, UsageError) else FAILED) from None
        except KeyboardInterrupt:
            say("Interrupted.", stderr=True)
            raise typer.Exit(INTERRUPTED) from None
        except BrokenPipeError:
            # Python flushes once more when it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise typer.Exit(PIPE_CLOSED) from None
        except UnicodeEncodeError:  # an argument in another encoding cannot be stored
            print_error("An argument is not valid text. Set the terminal to UTF-8.")
            raise typer.Exit(WRONG_USAGE) from None
        except OSError as error:
            print_error(
                ": ".join(map(str, filter(None, (error.filename, error.strerror or error))))
            )
            raise typer.Exit(FAILED) from None


def print_error(error: object) -> None:
    say(("Error: ", "bold red"), str(error), stderr=True)

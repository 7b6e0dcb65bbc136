"""The Cypher shell. It keeps the engine running, so each query takes milliseconds."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from opsgraph.cli.failures import print_error
from opsgraph.cli.output import say
from opsgraph.cli.results import answered, print_result, print_schema
from opsgraph.cli.sources import sources_of
from opsgraph.errors import OpsgraphError
from opsgraph.workspace import Workspace

HISTORY_LINES = 1000
HELP = "End a query with ; or an empty line. Also: :schema, :sources (on or off), :quit."
_QUITS = (":quit", ":exit", ":q", "quit", "exit")
_WORDS = (*_QUITS, "help", "?")  # taken for commands without a colon


def run_shell(workspace: Workspace, parameters: dict[str, Any], with_sources: bool) -> None:
    say((HELP, "dim"))
    with _history(workspace.settings.home / "query_history"), suppress(EOFError):
        while True:
            try:
                statement = _read_statement()
                if statement in _QUITS:
                    return
                with_sources ^= statement == ":sources"
                _respond(workspace, statement, parameters, with_sources)
            except OpsgraphError as error:
                print_error(error)
            except KeyboardInterrupt:  # gives up the query, not the shell
                say()
    say()


def _read_statement() -> str:
    lines = [input("cypher> ").strip()]
    if not lines[0].startswith(":") and lines[0] not in _WORDS:
        while lines[-1] and not lines[-1].endswith(";"):
            lines.append(input("   ...> ").rstrip())
    return "\n".join(lines).strip().removesuffix(";")


def _respond(
    workspace: Workspace, statement: str, parameters: dict[str, Any], with_sources: bool
) -> None:
    if statement == ":schema":
        print_schema(workspace.schema())
    elif statement == ":sources":
        say(f"Sources are {'on' if with_sources else 'off'}.")
    elif statement.startswith(":") or statement in _WORDS:
        say(HELP)
    elif statement:
        result, cited = answered(workspace, statement, parameters, with_sources)
        print_result(result, cited, sources_of(workspace))


@contextmanager
def _history(file: Path) -> Iterator[None]:
    try:
        import readline
    except ImportError:  # Windows, whose console recalls lines by itself
        yield
        return
    file.touch(mode=0o600)
    with suppress(OSError):  # libedit refuses an empty file
        readline.read_history_file(file)
    readline.set_history_length(HISTORY_LINES)
    try:
        yield
    finally:
        readline.write_history_file(file)

"""Writes docs/commands.md: `python -m opsgraph.cli.reference > docs/commands.md`."""

import inspect
from collections.abc import Iterator, Sequence
from typing import Any

import typer
from pydantic import AliasChoices
from pydantic.fields import FieldInfo

from opsgraph.cli.app import app
from opsgraph.cli.output import print_data
from opsgraph.settings import Settings

_OPENING = """\
# Commands and settings

Generated from the program by `python -m opsgraph.cli.reference > docs/commands.md`.

Results go to stdout; progress, warnings and errors go to stderr. No command prompts without a
terminal. `opsgraph --version` prints the version, and every command takes `--help`.

| Exit code | Meaning |
|---|---|
| 0 | Done |
| 1 | Failed, in whole or in part; the message gives the cause |
| 2 | Wrong usage or a wrong setting |
| 130, 143 | Ended by Ctrl-C, or by SIGTERM |
| 141 | The reader of its output went away, as `head` does |
"""


def reference() -> str:
    lines = [_OPENING]
    for path, command in commands():
        lines += _command_lines(path, command)
    lines += ["## Settings", "", "Each is read from the environment.", ""]
    rows = [_setting_row(name, field) for name, field in Settings.model_fields.items()]
    return "\n".join([*lines, *_table(("Variable", "Default", "Meaning"), rows)])


def commands(group: Any = None, path: str = "opsgraph") -> Iterator[tuple[str, Any]]:
    """Each command and group of commands, under the words that call it."""
    for name, command in getattr(group or typer.main.get_command(app), "commands", {}).items():
        yield f"{path} {name}", command
        yield from commands(command, f"{path} {name}")


def _command_lines(path: str, command: Any) -> Iterator[str]:
    arguments = [p for p in command.params if p.param_type_name == "argument"]
    level = "#" * len(path.split())
    yield from (f"{level} `{' '.join([path, *map(_argument_text, arguments)])}`", "")
    yield from (inspect.cleandoc(command.help or ""), "")
    rows = [(f"`{_argument_text(p)}`", p.help or "") for p in arguments]
    rows += [_option_row(p) for p in command.params if p not in arguments]
    if rows:
        yield from _table(("Argument or option", "Meaning"), rows)


def _argument_text(argument: Any) -> str:
    text = (argument.metavar or argument.name.upper()) + ("..." if argument.nargs < 0 else "")
    return text if argument.required else f"[{text}]"


def _option_row(option: Any) -> tuple[str, str]:
    value = "" if option.is_flag else option.metavar or option.name.strip("_").upper()
    default = f" Default: `{option.default}`." if option.default and not option.is_flag else ""
    return f"`{', '.join(option.opts)} {value}".strip() + "`", f"{option.help or ''}{default}"


def _setting_row(name: str, field: FieldInfo) -> tuple[str, str, str]:
    alias = field.validation_alias or f"OPSGRAPH_{name.upper()}"
    variables = alias.choices if isinstance(alias, AliasChoices) else [alias]
    default = "" if field.default is None else f"`{field.default}`"
    return " or ".join(f"`{variable}`" for variable in variables), default, field.description or ""


def _table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    yield f"| {' | '.join(header)} |"
    yield "|---" * len(header) + "|"
    for row in rows:
        yield f"| {' | '.join(cell.replace('<', '&lt;') for cell in row)} |"
    yield ""


if __name__ == "__main__":
    print_data([reference()])

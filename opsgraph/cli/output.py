"""Printing. Whatever passes through here is text: never markup, never a control sequence."""

import json
import re
import sys
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TextIO

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

Part = str | tuple[str, str]  # text, or text with a Rich style

# Control characters but tab and newline, marks that reorder text, and halves of characters.
_UNSAFE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def safe(text: str) -> str:
    """The text with what a terminal would obey spelt out, as in `\\x1b`."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str) -> str:
    return safe(re.sub(r"[\t\r\n]+", " ", text))


@lru_cache(maxsize=4)
def console(stream: TextIO) -> "Console":
    from rich.console import Console

    class Plain(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError

    return Plain(file=stream, markup=False, emoji=False, highlight=False)


def styled(*parts: Part) -> "Text":
    from rich.text import Text

    return Text.assemble(*(safe(p) if isinstance(p, str) else (safe(p[0]), p[1]) for p in parts))


def say(*parts: Part, indent: int = 0, hang: int = 0, stderr: bool = False) -> None:
    """Print a line. On a terminal it is coloured and wrapped, `hang` further in when it goes on."""
    stream = sys.stderr if stderr else sys.stdout
    if stderr:
        sys.stdout.flush()  # keeps the order when both go to one file
    if not stream.isatty():
        text = safe("".join(part if isinstance(part, str) else part[0] for part in parts))
        margin = " " * indent
        print((margin + text.replace("\n", "\n" + margin)).rstrip(), file=stream)
        return
    screen = console(stream)
    for line in styled(*parts).split(allow_blank=True):
        for further, piece in _wrapped(
            line, screen, max(screen.width - indent, 2 * hang + 10), hang
        ):
            piece.rstrip()
            screen.print(styled(" " * (indent + further)) + piece, soft_wrap=True)


def _wrapped(line: "Text", screen: "Console", room: int, hang: int) -> list[tuple[int, "Text"]]:
    line.expand_tabs()
    first = line.wrap(screen, room)[0]
    rest = line[len(line) - len(line.plain[len(first) :].lstrip()) :]
    return [(0, first), *((hang, piece) for piece in rest.wrap(screen, room - hang) if rest)]


def highlighted(text: str, marked: Iterable[str], style: str) -> list[Part]:
    """The text's parts, with those that are among `marked`, in any case, styled."""
    choices = "|".join(map(re.escape, sorted(filter(None, marked), key=len, reverse=True)))
    pieces = re.split(f"({choices})", text, flags=re.IGNORECASE) if choices else [text]
    return [(piece, style) if position % 2 else piece for position, piece in enumerate(pieces)]


def heading(text: str) -> None:
    say()
    say((text, "bold"))


def warn(text: str) -> None:
    say(("Warning: ", "bold yellow"), text, stderr=True)


def json_text(value: Any, indent: int | None = None) -> str:
    """Records become objects. Korean stays readable, and control characters are escaped."""
    from msgspec import to_builtins

    plain = json.dumps(
        value, ensure_ascii=False, indent=indent, default=lambda v: to_builtins(v, enc_hook=str)
    )
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", plain)


def print_json(value: Any) -> None:
    print(json_text(value, indent=2))


def print_data(lines: Iterable[str]) -> None:
    """Lines for another program, which end as they should: exact, unless a terminal reads them."""
    if sys.stdout.isatty():
        sys.stdout.writelines(safe(line.replace("\r\n", "\n")) for line in lines)
    else:
        sys.stdout.flush()
        sys.stdout.buffer.writelines(line.encode(errors="replace") for line in lines)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"

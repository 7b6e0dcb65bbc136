"""Where and in which format rows go: stdout or a file, for `query` and `export`."""

import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, TYPE_CHECKING, Annotated

import typer

from opsgraph.cli.output import print_data, say
from opsgraph.errors import UsageError

if TYPE_CHECKING:
    from opsgraph.answers.exporting import Sheet

Output = Annotated[
    Path | None,
    typer.Option(
        "--output",
        "-o",
        metavar="FILE",
        dir_okay=False,
        readable=False,
        help="Write to this file. Its ending can name the format.",
    ),
]


def format_for(given: str | None, output: Path | None, formats: tuple[str, ...]) -> str:
    """The format that was asked for, or that the file's name implies; else the first."""
    chosen = given or (output.suffix[1:].lower() if output else formats[0])
    if chosen not in formats:
        raise UsageError(f"{output} does not end in a format's name.", "Give --format.")
    if chosen == "xlsx" and output is None and sys.stdout.isatty():
        raise UsageError("A terminal cannot show a workbook.", "Give --output FILE.xlsx.")
    return chosen


def write_lines(lines: Iterable[str], output: Path | None) -> None:
    if output is None:
        print_data(lines)
    else:
        with _whole_or_not_at_all(output) as file:
            file.writelines(line.encode(errors="replace") for line in lines)


def write_workbook(sheets: Iterable["Sheet"], output: Path | None) -> None:
    from opsgraph.answers.exporting import write_xlsx

    with _whole_or_not_at_all(output) as file:
        write_xlsx(file, sheets)


@contextmanager
def _whole_or_not_at_all(output: Path | None) -> Iterator[IO[bytes]]:
    """An earlier file of that name stays as it is if making the new one fails."""
    with TemporaryFile() as draft:
        yield draft
        draft.seek(0)
        if output is None:
            shutil.copyfileobj(draft, sys.stdout.buffer)
            return
        with output.open("wb") as file:
            shutil.copyfileobj(draft, file)
    say(f"Wrote {output}.", stderr=True)

"""Finds the files that a user's paths stand for."""

import os
import stat
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from opsgraph.errors import UnreadableFileError
from opsgraph.importers.readers import MAX_FILE_BYTES, SUFFIXES
from opsgraph.ledger.documents import name_of

_LITTER = ("~$", "._", ".~lock.")  # what Office, macOS and LibreOffice leave beside a file


@dataclass(frozen=True)
class Incoming:
    name: str
    read: Callable[[], bytes]  # raises UnreadableFileError
    arrived: float | None = None  # of an upload; a file arrives when it is read


@dataclass
class Found:
    files: dict[str, Incoming] = field(default_factory=dict)
    passed_over: int = 0
    unreachable: dict[str, str] = field(default_factory=dict)  # paths, and why


def find_files(paths: Iterable[Path], workspace: Path) -> Found:
    found = Found()
    for path in paths:
        if not os.path.lexists(path):
            found.unreachable[name_of(path)] = "There is no such file or folder."
            continue
        in_folder = os.path.isdir(path)  # noqa: PTH112 - Path.is_dir raises without permission
        for file in _walk(path, workspace, found) if in_folder else [path]:
            unrelated = in_folder and file.suffix.lower() not in SUFFIXES
            if unrelated or file.name.startswith(_LITTER):
                found.passed_over += 1
            else:
                found.files[name_of(file)] = Incoming(name_of(file), partial(read_file, file))
    return found


def read_file(path: Path) -> bytes:
    try:
        about = path.stat()
        if not stat.S_ISREG(about.st_mode):
            raise UnreadableFileError("This is not a regular file.")
        if about.st_size > MAX_FILE_BYTES:
            raise UnreadableFileError(
                f"The file is larger than {MAX_FILE_BYTES >> 20} MB.", "Split it into smaller ones."
            )
        return path.read_bytes()
    except OSError as error:
        raise UnreadableFileError(f"The file cannot be opened: {error.strerror}.") from error


def _walk(folder: Path, workspace: Path, found: Found) -> Iterator[Path]:
    def unreachable(error: OSError) -> None:
        found.unreachable[name_of(error.filename)] = f"The folder cannot be read: {error.strerror}."

    entered = {workspace.resolve()}  # links are followed, but never in a circle
    for parent, folders, files in os.walk(folder, onerror=unreachable, followlinks=True):
        if (real := Path(parent).resolve()) in entered:
            folders.clear()
            continue
        entered.add(real)
        hidden = [name for name in folders if name.startswith(".")]
        found.passed_over += len(hidden)
        folders[:] = sorted(set(folders) - set(hidden))
        yield from (Path(parent, name) for name in sorted(files))

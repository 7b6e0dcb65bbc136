"""Notices database files that were lost, cut short or overwritten while the engine was stopped.

The engine opens many such files without complaint, and then answers with part of the graph.
"""

import json
import zlib
from pathlib import Path

_SEAL = "seal.json"
_SAMPLE = 1 << 16  # bytes at either end of a file: all of them would slow every start


def seal(databases: Path) -> None:
    files = (file for file in databases.rglob("*") if file.is_file())
    prints = {file.relative_to(databases).as_posix(): _fingerprint(file) for file in files}
    draft = databases / f"{_SEAL}.new"
    draft.write_text(json.dumps(prints))
    draft.replace(databases / _SEAL)


def unseal(databases: Path) -> bool:
    """Whether the files are as they were left. After a crash there is no seal to contradict."""
    path = databases / _SEAL
    if not path.exists():
        return True
    try:
        prints = json.loads(path.read_bytes())
        path.unlink()
        return all(_fingerprint(databases / name) == left for name, left in prints.items())
    except (FileNotFoundError, ValueError):
        return False


def _fingerprint(file: Path) -> list[int]:
    size = file.stat().st_size
    with file.open("rb") as content:
        head = content.read(_SAMPLE)
        content.seek(max(0, size - _SAMPLE))
        return [size, zlib.crc32(head + content.read())]

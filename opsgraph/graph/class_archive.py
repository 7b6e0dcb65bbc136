"""A per-user archive of the engine's loaded classes, which more than halves its start.

The first run on a machine lists the classes that it loads, and the archive is made when it ends.
"""

import os
import subprocess
from contextlib import suppress
from pathlib import Path

from opsgraph.graph import jvm
from opsgraph.text import digest

_CLASS_LIST = "classes.list"  # in the engine's folder
_ARCHIVES_KEPT = 3  # 50 MB each, one per installation
_DUMP_SECONDS = 60


def java_options() -> list[str]:
    archive = _path()
    if archive is None:
        return []
    if archive.exists():  # Java goes without one that is empty, damaged or outdated
        return [f"-XX:SharedArchiveFile={archive}", "-XX:+VerifySharedSpaces"]
    return [f"-XX:DumpLoadedClassList={_CLASS_LIST}"]


def make(folder: Path) -> None:
    """Make the archive if the run in `folder`, now over, listed its classes."""
    archive, classes = _path(), folder / _CLASS_LIST
    if archive and not archive.exists() and classes.exists():
        draft = archive.with_suffix(f".{os.getpid()}")
        options = [f"-XX:SharedClassListFile={classes}", f"-XX:SharedArchiveFile={draft}"]
        with suppress(OSError, subprocess.TimeoutExpired):
            archive.touch()  # one attempt is enough, also among several workspaces
            # Java is ended while it still writes the list, and refuses one with half a line.
            classes.write_bytes(classes.read_bytes().rpartition(b"\n")[0] + b"\n")
            dump = jvm.java("-Xshare:dump", *options)
            subprocess.run(dump, capture_output=True, timeout=_DUMP_SECONDS, cwd=folder)
            draft.replace(archive)
            _prune(archive.parent)
    classes.unlink(missing_ok=True)


def _path() -> Path | None:
    """Where this installation's archive belongs; None if the user has no cache to write to."""
    stamps = (f"{jar} {jar.stat().st_mtime_ns}" for jar in jvm.jars())
    key = digest(*stamps)[:16]
    try:
        cache = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
        folder = Path(cache or Path.home() / ".cache") / "opsgraph"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except (OSError, RuntimeError):
        return None
    return folder / f"engine-{key}.jsa" if os.access(folder, os.W_OK) else None


def _prune(folder: Path) -> None:
    by_age = sorted(folder.glob("engine-*"), key=lambda path: path.stat().st_mtime)
    for old in by_age[:-_ARCHIVES_KEPT]:
        old.unlink()

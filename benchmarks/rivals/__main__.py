"""Compares opsgraph with its rivals, as ratios from one run. Above 1, opsgraph is ahead.

Run from the project's folder: python -m benchmarks.rivals [writing] [reading] [cost] [OPTIONS]
The first run installs the rivals under .cache/. Each part's module states its method.
"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.rivals import cost, reading, writing
from benchmarks.rivals.running import install_rivals

PARTS = ("writing", "reading", "cost")
SIZES = {
    "hosts": (20_000, "writing: hosts, each with 4 edges"),
    "rounds": (3, "writing: timed rounds, of which the best counts"),
    "rows": (5_000, "reading: rows of the inventory"),
    "pages": (100, "reading: pages of the Word file"),
    "slides": (300, "reading: slides of the deck"),
    "files": (90, "reading: small mixed files"),
}


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.rivals", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; default: all")
    for name, (default, meaning) in SIZES.items():
        parser.add_argument(f"--{name}", type=int, default=default, help=f"{meaning} ({default})")
    given = parser.parse_args(arguments)
    if set(given.parts) - set(PARTS) or min(getattr(given, name) for name in SIZES) < 1:
        parser.error(f"the parts are {', '.join(PARTS)}, and each size is at least 1")
    parts = given.parts or PARTS
    install_rivals()
    with tempfile.TemporaryDirectory(prefix="rivals-") as folder:
        if "writing" in parts:
            writing.compare(given.hosts, given.rounds)
        if "reading" in parts:
            reading.compare(Path(folder), given.rows, given.pages, given.slides, given.files)
        if "cost" in parts:
            cost.compare(Path(folder))


if __name__ == "__main__":
    main()

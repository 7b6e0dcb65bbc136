"""Import times as ratios to what the reader and the database alone need, in one run.

Parts: inventory (the command line, Python and HTTP, and small changes to the large workspace),
shapes (many small files, a long manual, a long deck), million (a million rows; not by default).
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import httpx2
import openpyxl

from benchmarks import inputs
from benchmarks.service import import_by_upload, serving
from opsgraph import Answer, Workspace

OPENPYXL = (
    "import sys, openpyxl\n"
    "for _ in openpyxl.load_workbook(sys.argv[1], read_only=True).active.values: pass"
)
READ_ONLY = (
    "import sys, pathlib; from opsgraph.importers.readers import read_document\n"
    "for name in sys.argv[1:]: read_document(pathlib.Path(name).read_bytes(), ['password'])"
)
FROM_PYTHON = (
    "import sys, opsgraph\n"
    "with opsgraph.Workspace() as w: assert w.import_files(sys.argv[1], vectors=False).ok"
)
# The command line, and then its own peak in kB: the engine is another process. `getrusage` would
# count this process's peak too, which a child inherits.
WITH_PEAK = (
    "import atexit, pathlib; from opsgraph.cli import main\n"
    "status = pathlib.Path('/proc/self/status').read_text\n"
    "atexit.register(lambda: print(status().partition('VmHWM:')[2].split()[0])); main()"
)
CLEAN = {
    k: v for k, v in os.environ.items() if not k.startswith(("ANTHROPIC_", "NEO4J_", "OPSGRAPH_"))
}


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def python(home: Path, *arguments: object) -> tuple[float, str]:
    start, command = time.perf_counter(), [sys.executable, *map(str, arguments)]
    done = subprocess.run(
        command,
        env=CLEAN | {"OPSGRAPH_HOME": str(home)},
        check=True,
        capture_output=True,
        text=True,
    )
    return time.perf_counter() - start, done.stdout


def import_by_command(home: Path, path: Path) -> tuple[float, str]:
    seconds, printed = python(home, "-c", WITH_PEAK, "import", path, "--no-vectors")
    return seconds, f"peak {int(printed.split()[-1]) >> 10} MB"


def row(label: str, seconds: float, against: float, note: str = "") -> None:
    print(f"  {label:<46}{seconds:8.3f} s{seconds / against:8.2f} x  {note}", flush=True)


def time_inventory(folder: Path, rows: int) -> None:
    file, home = inputs.inventory(folder / "inventory.xlsx", rows), folder / "large"
    tenth = inputs.inventory(folder / "tenth.xlsx", rows // 10)
    base = python(home, "-c", OPENPYXL, file)[0]
    print(f"An inventory of {rows:,} rows, against openpyxl reading it ({base:.2f} s)")
    floor = python(folder / "floor", "-m", "benchmarks.floor", file)[0]
    row("floor: calamine, engine start, plain CREATE", floor, base)
    first, peak = import_by_command(home, file)
    row("first import", first, base, f"{first / floor:.2f} x the floor, {peak}")
    row("  from Python", python(folder / "python", "-c", FROM_PYTHON, file)[0], base)
    with serving(folder / "http") as url, httpx2.Client(base_url=url, trust_env=False) as http:
        row("  by upload", timed(lambda: import_by_upload(http, file)), base)
    small = import_by_command(folder / "tenth", tenth)[0]
    row("a tenth of the rows", small, base, f"ten times the rows take {first / small:.1f} x")
    row("unchanged", import_by_command(home, file)[0], base)
    inputs.inventory(file, rows, changed=0.01)
    row("1% changed", import_by_command(home, file)[0], base)

    print("In that workspace, against an empty one, once the process is up")
    empty, large = small_changes(folder / "empty", folder), small_changes(home, folder)
    for label, seconds in large.items():
        row(label, seconds, empty[label])
    start = python(home, "-m", "opsgraph", "--help")[0]
    query = python(home, "-m", "opsgraph", "query", "MATCH (l:Location) RETURN l.name")[0]
    engine = python(folder / "floor", "-m", "benchmarks.floor")[0]
    print(f"Cold commands, against starting and stopping the engine ({engine:.2f} s)")
    row("--help", start, engine)
    row("query", query, engine)


def small_changes(home: Path, folder: Path) -> dict[str, float]:
    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.append(["Licence key", "Seats", "Bound to"])
    for number in range(20):
        sheet.append([f"LK-{number}", number % 3 + 1, inputs.host_name(2_000_000 + number)])
    book.save(folder / "licences.xlsx")
    warming, small = (
        inputs.inventory(folder / f"{n}.xlsx", 20, first=n) for n in (2_000_000, 3_000_000)
    )
    with Workspace(home, database_url=None, neo4j_uri=None) as workspace:
        workspace.import_files(warming, folder / "licences.xlsx", vectors=False)
        review, name = workspace.review, inputs.host_name(2_000_001)
        (item,) = review.items("type")
        work: dict[str, Callable[[], object]] = {
            "adding a file of 20 hosts": lambda: workspace.import_files(small, vectors=False),
            "promoting a type of 20 rows": lambda: review.decide(item.id, Answer("promote")),
        }
        reads: dict[str, Callable[[], object]] = {
            "review list": review.items,
            "why": lambda: workspace.why(name),
            "impact": lambda: workspace.impact(name),
            "keyword search": lambda: workspace.search(name, vectors=False),
        }
        once = {label: timed(change) for label, change in work.items()}
        return once | {
            label: sorted(timed(read) for _ in range(9))[4] for label, read in reads.items()
        }


def time_shapes(folder: Path) -> None:
    print("Imports with no model, against opsgraph's readers alone")
    shapes: list[tuple[str, int, Callable[[Path, int], Path]]] = [
        ("small files", 1000, inputs.mixed_folder),
        ("pages.docx", 500, inputs.manual),
        ("slides.pptx", 300, inputs.deck),
    ]
    for name, full, make in shapes:
        for size in (full // 10, full):
            path, home = make(folder / f"{size} {name}", size), folder / f"home {size} {name}"
            files = sorted(path.iterdir()) if path.is_dir() else [path]
            seconds, peak = import_by_command(home, path)
            row(
                f"{size:,} {Path(name).stem}",
                seconds,
                python(home, "-c", READ_ONLY, *files)[0],
                peak,
            )


def time_million(folder: Path) -> None:
    file, home = inputs.inventory(folder / "million.xlsx", 1_000_000), folder / "million"
    base = python(home, "-c", OPENPYXL, file)[0]
    print(f"An inventory of 1,000,000 rows, against openpyxl reading it ({base:.0f} s)")
    seconds, peak = import_by_command(home, file)
    row("first import", seconds, base, peak)
    seconds, peak = import_by_command(home, inputs.inventory(file, 1_000_000, changed=0.01))
    row("1% changed", seconds, base, peak)
    inputs.inventory(file, 1_000_000, one_service=True)
    seconds, peak = import_by_command(folder / "one service", file)
    row("one service on every host", seconds, base, peak)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["inventory", "shapes"])
    parser.add_argument("--rows", type=int, default=100_000)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        parts: dict[str, Callable[[Path], None]] = {
            "inventory": lambda folder: time_inventory(folder, given.rows),
            "shapes": time_shapes,
            "million": time_million,
        }
        for part in given.parts:
            parts[part](Path(name))


if __name__ == "__main__":
    main()

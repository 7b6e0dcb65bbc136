"""The same files into text: opsgraph's readers with masking, Docling, and MarkItDown.

Each reader has a process of its own and first reads one small file of each format untimed, so
that imports and set-up do not count. The time is CPU time of the whole process. The characters
show that each reader did give the text; Markdown's table borders make the rivals' longer.
"""

from pathlib import Path

from benchmarks import inputs
from benchmarks.rivals.running import SAMPLES, run_job
from opsgraph.cli.output import heading
from opsgraph.cli.tables import print_table

OURS, RIVALS = "opsgraph", ("Docling", "MarkItDown")


def compare(folder: Path, rows: int, pages: int, slides: int, files: int) -> None:
    sets = {
        "warm-up": sorted(inputs.mixed_folder(folder / "warm-up", 3).iterdir()),
        f"inventory, {rows:,} rows": [inputs.inventory(folder / "inventory.xlsx", rows)],
        f"Word file, {pages:,} pages": [inputs.manual(folder / "manual.docx", pages)],
        f"deck, {slides:,} slides": [inputs.deck(folder / "deck.pptx", slides)],
        f"{files:,} small files": sorted(inputs.mixed_folder(folder / "mixed", files).iterdir()),
        "sample company": sorted(SAMPLES.iterdir()),
    }
    paths = {name: list(map(str, found)) for name, found in sets.items()}
    results = {
        reader: run_job("read.py", {"reader": reader, "sets": paths}, ours=reader == OURS)
        for reader in (OURS, *RIVALS)
    }
    table = []
    for name in list(sets)[1:]:
        ours, *theirs = seconds = [result[name]["seconds"] for result in results.values()]
        characters = " / ".join(f"{result[name]['characters']:,}" for result in results.values())
        table.append(
            [name, *(round(s, 3) for s in seconds), round(min(theirs) / ours, 2), characters]
        )
    heading("Reading, in CPU seconds")
    print_table(["files", *results, "faster rival ÷ opsgraph", "characters"], table)

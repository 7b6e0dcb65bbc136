"""Times the pages and API reads of a large workspace, then has 20 clients read during an import.

    python -m benchmarks.service [--rows N] [--home FOLDER]

The server is the real `opsgraph serve`. A folder given as --home is filled once and kept.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx2

from benchmarks.inputs import HOSTS_PER_SERVICE, host_name, inventory, service_name
from opsgraph.demo import DOCUMENTS
from opsgraph.workspace import Workspace

TARGET_MS = 100
ROUNDS = 40
SECONDS_PER_READ = 6  # a slow read gets fewer rounds
CLIENTS = 20
IMPORTED_ROWS = 5_000
IMPORT_SECONDS = 300
LOOK_UP = "MATCH (s:Service)-[:RUNS_ON]->(h:System {{name: '{host}'}}) RETURN s.name, h.ip"
READS = (
    "/",
    "/documents",
    "/document?name=inventory.xlsx",
    "/review?item={item}",
    "/entity?name={host}",
    "/entity?name={service}",
    "/entity?name={hub}",
    "/entity?name=x{host}",  # not found, with near names
    f"/query?cypher={LOOK_UP}",
    "/search?text={host}",
    "/ontology",
    "/demo/extraction",
    "/api/v1/documents",
    "/api/v1/review/items",
    "/api/v1/review/items/{item}",
    "/api/v1/impact?name={host}",
    "/api/v1/evidence?name={host}",
    "/api/v1/search?text={host}",
    "/api/v1/names?text={service}",
    "/api/v1/schema",
)


class Reader:
    """One client, which asks about other entities each time."""

    def __init__(self, url: str, rows: int, seed: int) -> None:
        self.http = httpx2.Client(base_url=url, timeout=120, trust_env=False)
        self._rows, self._rng = rows, random.Random(seed)
        self._items = [item["id"] for item in self.http.get("/api/v1/review/items").json()["items"]]
        host = self.http.get("/api/v1/evidence", params={"name": host_name(0)}).json()
        edges = host["entities"][0]["edges"]
        self._hub = next(edge["end"]["name"] for edge in edges if edge["type"] == "LOCATED_IN")

    def read(self, pattern: str) -> tuple[float, str]:
        """Milliseconds, and what went wrong."""
        number, item = self._rng.randrange(self._rows), self._rng.choice(self._items)
        service = service_name(number // HOSTS_PER_SERVICE)
        names = {"host": host_name(number), "service": service, "hub": self._hub}
        start = time.perf_counter()
        try:
            status = self.http.get(pattern.format(item=item, **names)).status_code
            fault = "" if status == (404 if "=x{" in pattern else 200) else f"status {status}"
        except httpx2.HTTPError as error:
            fault = type(error).__name__
        return (time.perf_counter() - start) * 1000, fault


@contextmanager
def serving(home: Path) -> Iterator[str]:
    command = [sys.executable, "-m", "opsgraph", "serve", "--port", "0"]
    # Neither the user's key and databases, nor an embedding model that would take both cores.
    own = {
        k: v
        for k, v in os.environ.items()
        if not k.startswith(("ANTHROPIC_", "NEO4J_", "OPSGRAPH_"))
    }
    own |= {"OPSGRAPH_HOME": str(home), "OPSGRAPH_EMBEDDING_MODEL": str(home / "no-model")}
    with subprocess.Popen(
        command, env=own, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().split()[1]
        finally:
            server.terminate()


def percentile(times: list[float], share: float) -> float:
    return sorted(times)[round(share * (len(times) - 1))]


def time_reads(reader: Reader) -> bool:
    print(f"{'median':>8} {'95th':>8} ms")
    holds = True
    for pattern in READS:
        reader.read(pattern)
        results: list[tuple[float, str]] = []
        stop = time.monotonic() + SECONDS_PER_READ
        while len(results) < ROUNDS and time.monotonic() < stop:
            results.append(reader.read(pattern))
        times, faults = [ms for ms, _ in results], {fault for _, fault in results if fault}
        median, tail = percentile(times, 0.5), percentile(times, 0.95)
        verdict = ", ".join(faults) or ("slow" if tail > TARGET_MS else "")
        print(f"{median:8.1f} {tail:8.1f}  {pattern[:40]:40} {verdict}", flush=True)
        holds &= not verdict
    return holds


def read_during_import(url: str, rows: int, file: Path) -> bool:
    readers, done = [Reader(url, rows, seed) for seed in range(CLIENTS)], threading.Event()

    def keep_reading(seed: int) -> list[tuple[float, str]]:
        rng, results = random.Random(seed), []
        while not done.wait(rng.random()):  # two requests a second each, at the most
            results.append(readers[seed].read(rng.choice(READS)))
        return results

    with httpx2.Client(base_url=url, timeout=120, trust_env=False) as http:
        with ThreadPoolExecutor(CLIENTS) as pool:
            reading, start = pool.map(keep_reading, range(CLIENTS)), time.monotonic()
            try:
                state = import_by_upload(http, file)
            finally:
                seconds = time.monotonic() - start
                done.set()
        http.delete("/api/v1/document", params={"name": f"upload:{file.name}"})
    results = [result for found in reading for result in found]
    times, faults = [ms for ms, _ in results], Counter(fault for _, fault in results if fault)
    print(
        f"{CLIENTS} clients, an import ({state}, {seconds:.0f} s): {len(results):,} requests,"
        f" errors: {dict(faults) or 0}, median {percentile(times, 0.5):.0f} ms, "
        f"95th percentile {percentile(times, 0.95):.0f} ms"
    )
    return state == "done" and not faults


def import_by_upload(http: httpx2.Client, file: Path) -> str:
    files, stop = {"file": (file.name, file.read_bytes())}, time.monotonic() + IMPORT_SECONDS
    sent = http.post("/api/v1/documents", files=files, data={"new_version": "true"})
    state: str = sent.raise_for_status().json()["state"]
    while state in ("queued", "running") and time.monotonic() < stop:
        time.sleep(0.5)
        state = http.get(sent.headers["Location"]).json()["state"]
    return state


def main() -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--home", type=Path)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        home = given.home or folder / "home"
        if not home.exists():
            with Workspace(home, database_url=None, neo4j_uri=None) as workspace:
                file = inventory(folder / "inventory.xlsx", given.rows)
                workspace.import_files(file, DOCUMENTS, model=False, vectors=False)
        more = inventory(folder / "more.xlsx", IMPORTED_ROWS, first=given.rows)
        with serving(home) as url:
            are_quick = time_reads(Reader(url, given.rows, 0))
            return 0 if read_during_import(url, given.rows, more) and are_quick else 1


if __name__ == "__main__":
    sys.exit(main())

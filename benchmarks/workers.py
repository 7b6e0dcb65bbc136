"""Four workers against one, on real services, with a model stand-in that takes 1 s a call.

    python -m benchmarks.workers

Each worker makes one call at a time. The clock runs from the first upload until the last is in the
graph, after each worker has imported one document to warm up.
"""

import sys
import tempfile
import time
from pathlib import Path

from tests.support.cluster import Cluster
from tests.support.faults import finished, hosting, reader, runbook
from tests.support.model_server import ModelServer
from tests.support.neo4j import running_neo4j
from tests.support.postgres import running_postgres
from tests.support.redis import running_redis

DOCUMENTS, CHUNKS = 24, 5
TARGET = 3.2
FILES = [(f"{n}.docx", runbook(*hosting(CHUNKS, CHUNKS * n))) for n in range(DOCUMENTS)]


def seconds_with(workers: int, cluster: Cluster, model: ModelServer) -> float:
    with cluster.server() as server, cluster.workers(workers):
        warming = [(f"warm{n}.docx", runbook(f"Warm{n} runs on db{n}.")) for n in range(workers)]
        finished(server, *(server.uploads.submit(*file) for file in warming))
        began, calls = time.monotonic(), model.calls
        for upload in [server.uploads.submit(*file) for file in FILES]:
            finished(server, upload)
        seconds = time.monotonic() - began
        assert model.calls - calls == DOCUMENTS * CHUNKS
        assert len(list(server.store.graph.edges())) == DOCUMENTS * CHUNKS + workers
    return seconds


def main() -> int:
    seconds = {}
    with (
        running_postgres() as postgres,
        running_redis() as broker,
        running_neo4j() as neo4j,
        ModelServer(reader, delay=1) as model,
        tempfile.TemporaryDirectory() as folder,
    ):
        for workers in (1, 4):
            neo4j.empty()
            shared = {"database_url": postgres.fresh_database(), "broker_url": broker}
            cluster = Cluster(Path(folder), neo4j, model, concurrency=1, **shared)
            seconds[workers] = seconds_with(workers, cluster, model)
    ratio = seconds[1] / seconds[4]
    print(f"{DOCUMENTS} documents of {CHUNKS} calls: one worker {seconds[1]:.1f} s,", end=" ")
    print(f"four {seconds[4]:.1f} s: {ratio:.2f} times as fast (target {TARGET}).")
    return 0 if ratio >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())

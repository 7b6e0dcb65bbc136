import signal
import subprocess
import sys
import threading
from contextlib import ExitStack

import pytest

from opsgraph.errors import UsageError
from opsgraph.ledger import schema
from opsgraph.settings import Settings
from opsgraph.worker import Bell
from tests.support.cluster import Cluster
from tests.support.commands import run
from tests.support.faults import (
    eventually,
    exported,
    finished,
    hosting,
    inventory,
    reader,
    runbook,
    take,
    workspace_at,
)
from tests.support.model_server import ModelServer
from tests.support.redis import running_redis, subscribers

LISTENER = """
import os, sys
from opsgraph.settings import Settings
from opsgraph.worker import Bell
Bell(Settings(broker_url=sys.argv[1])).listen(lambda: os._exit(42))
"""
SLOW = ("slow.docx", runbook(*hosting(2)))
TOGETHER = [
    ("servers.xlsx", inventory("web00", "old01")),
    ("servers.xlsx", inventory("web00", "web01")),
    ("other.docx", runbook("Billing runs on web01.")),
]


def end_leases(workspace):
    """As time would. A short lease could also run out under a worker that is merely slow."""
    with workspace.store.ledger.write() as connection:
        connection.execute(schema.uploads.update().values(lease_ends=0))


def test_two_workers_share_the_work_and_one_is_killed(
    tmp_path, postgres, neo4j_server, neo4j_settings
):
    def hanging_once(text):
        if model.calls == 2:
            killed.wait()
        return reader(text)

    killed = threading.Event()
    with ModelServer(hanging_once) as model, ExitStack() as broker:
        shared = {"database_url": postgres.fresh_database(), "lease_seconds": 600, "concurrency": 1}
        shared["broker_url"] = broker.enter_context(running_redis())
        cluster = Cluster(tmp_path, neo4j_server, model, **shared)
        with cluster.server() as server, cluster.workers(2) as workers:
            eventually(lambda: subscribers(shared["broker_url"]) == 2)  # Celery has started
            slow = server.uploads.submit(*SLOW)
            eventually(lambda: model.calls == 2)
            together = [server.uploads.submit(*file) for file in TOGETHER]
            finished(server, *together)
            busy, free = sorted(workers, key=lambda worker: "is done" in worker.err)
            busy.signal(signal.SIGKILL)
            busy.wait()
            killed.set()
            end_leases(server)
            assert {upload.state for upload in finished(server, slow, *together)} == {"done"}
            assert model.calls == 3 + 1  # only the call that was under way is repeated
            assert "failed" not in {check.state for check in server.doctor()}

            broker.close()
            late = server.uploads.submit("late.xlsx", inventory("db01"))
            assert finished(server, late)[0].state == "done"
            assert server.doctor()[-1].state == "failed"
            assert server.search("Billing", vectors=False)[0].document == "upload:other.docx"
            graph = exported(server)
            free.signal(signal.SIGTERM)
            assert free.wait().code == 0

        neo4j_server.empty()
        with workspace_at(tmp_path / "alone", model, **neo4j_settings) as alone:
            take(alone, dict([SLOW, *TOGETHER, ("late.xlsx", inventory("db01"))]))
            assert exported(alone) == graph


def test_the_bell_wakes_every_worker():
    with running_redis() as url, ExitStack() as stack:
        command = [sys.executable, "-c", LISTENER, url]
        workers = [stack.enter_context(subprocess.Popen(command)) for _ in range(2)]
        for worker in workers:
            stack.callback(worker.kill)
        bell = Bell(Settings(broker_url=url))
        eventually(lambda: bell.ring() or all(worker.poll() is not None for worker in workers))
        assert [worker.returncode for worker in workers] == [42, 42]


def test_a_broker_without_shared_stores_is_refused(tmp_path):
    with running_redis() as url:
        code, _, err = run(tmp_path, "worker", environment={"OPSGRAPH_BROKER_URL": url})
        assert (code, "OPSGRAPH_DATABASE_URL" in err) == (2, True)
        with workspace_at(tmp_path, broker_url=url) as workspace, pytest.raises(UsageError):
            workspace.uploads.submit("a.xlsx", inventory("web01"))

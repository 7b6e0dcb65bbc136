"""Two commands that want the same chunks, the second arriving while the first is sending."""

import threading
from contextlib import contextmanager

import pytest

from opsgraph.importers.model import client
from opsgraph.ledger import replies
from tests.support.commands import Command
from tests.support.faults import (
    eventually,
    hosting,
    reader,
    resolved_edges,
    runbook,
    take,
    workspace_at,
)

FILES = {f"runbook{n}.docx": runbook(*hosting(1, first=n)) for n in range(4)}
EDGES = [("RUNS_ON", f"Service:shop{n}", f"System:web0{n}") for n in range(4)]


def tell_when_waiting(ledger, waiting):
    """Sets the event when this ledger is about to wait for a lock that is taken."""
    lock = ledger.lock

    @contextmanager
    def telling(name, *, wait=True):
        if wait:
            with lock(name, wait=False) as was_free:
                if not was_free:
                    waiting.set()
        with lock(name, wait=wait) as held:
            yield held

    ledger.lock = telling


@pytest.mark.parametrize("second", ["live", "batch"])
@pytest.mark.parametrize("first", ["live", "batch"])
def test_two_commands_pay_once(home, model, no_graph, ledger_settings, tmp_path, first, second):
    def holding_the_first_request(text):
        if model.calls > 1:
            met.set()
        assert met.wait(120)
        return reader(text)

    met = threading.Event()  # the second command waits for the first, or has not and is paying
    model.script = holding_the_first_request
    for name, data in FILES.items():
        (tmp_path / name).write_bytes(data)
    own = {f"OPSGRAPH_{name.upper()}": value for name, value in ledger_settings.items()}
    own |= model.environment | {"NEO4J_URI": no_graph["neo4j_uri"], "OPSGRAPH_CONCURRENCY": "1"}
    arguments = [tmp_path / name for name in FILES] + ["--batch"] * (first == "batch")

    with (
        workspace_at(home, model, concurrency=1, **no_graph, **ledger_settings) as workspace,
        Command(home, "import", *arguments, environment=own) as command,
    ):
        eventually(lambda: model.calls)
        tell_when_waiting(workspace.store.ledger, met)
        assert not take(workspace, FILES, batch=second == "batch").asked.failures
        with workspace.store.ledger.read() as connection:  # it did not end without the replies
            assert replies.spending(connection).calls == 4
        met.set()
        command.wait()
        assert (model.calls, resolved_edges(workspace)) == (4, EDGES)
        assert {entry.status for entry in workspace.status().documents} == {"loaded"}


def test_ctrl_c_between_two_batches_keeps_the_first(workspace, model, monkeypatch):
    def interrupted_at_the_second(self, chunks):
        if model.batches:
            monkeypatch.undo()
            raise KeyboardInterrupt
        return submit(self, chunks)

    submit = client.ModelClient._submit
    monkeypatch.setattr(client, "MAX_BATCH_REQUESTS", 2)
    monkeypatch.setattr(client.ModelClient, "_submit", interrupted_at_the_second)
    with pytest.raises(KeyboardInterrupt):
        take(workspace, FILES, batch=True)
    take(workspace, FILES, batch=True)
    assert (model.calls, resolved_edges(workspace)) == (4, EDGES)

import threading

import pytest

from opsgraph import leased
from opsgraph.errors import NotFoundError, UsageError
from opsgraph.ledger import uploads
from opsgraph.uploads import document_name
from tests.support.faults import (
    eventually,
    finished,
    hosting,
    inventory,
    reader,
    resolved_edges,
    runbook,
    workspace_at,
)


@pytest.fixture
def workspace(home, model, no_graph, ledger_settings):
    with workspace_at(home, model, **no_graph, **ledger_settings) as opened:
        yield opened


def work(workspace):
    while leased.import_next(workspace.store, threading.Event()):
        pass


def lease(workspace, seconds):
    with workspace.store.ledger.write() as connection:
        return uploads.take(connection, seconds)


def hosts(workspace):
    return [start for _, start, _ in resolved_edges(workspace)]


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        ("../../etc/a.xlsx", "a.xlsx"),
        ("C:\\Users\\kim\\a.xlsx", "a.xlsx"),
        (" a\0\x1b\u202e\n1.xlsx", "a 1.xlsx"),
        ("\u1109\u1165\u1107\u1165.xlsx", "서버.xlsx"),
    ],
)
def test_a_name_is_made_safe(sent, kept):
    assert document_name(sent) == f"upload:{kept}"


@pytest.mark.parametrize("sent", ["", "..", "folder/", "\0", "a" * 300])
def test_what_is_no_name_is_refused(sent):
    with pytest.raises(UsageError):
        document_name(sent)


def test_uploads_left_before_a_restart_are_finished(workspace):
    queue = workspace.uploads
    assert not queue.is_taken("a.xlsx")
    good, bad = queue.submit("a.xlsx", inventory("web01")), queue.submit("b.docx", b"no file")
    assert queue.is_taken("a.xlsx")
    lease(workspace, 0)
    with queue.serving():
        good, bad = finished(workspace, good, bad)
    assert (good.state, bad.state, queue.recent(1)) == ("done", "failed", [bad])
    assert "the graph is behind" in good.detail and bad.detail
    assert hosts(workspace) == ["System:web01"]
    for unknown in (3, -1, 2**70):
        with pytest.raises(NotFoundError):
            queue.get(unknown)


def test_versions_of_a_document_are_taken_in_the_order_of_arrival(workspace):
    for name, host in (("a.xlsx", "old01"), ("a.xlsx", "new01"), ("b.xlsx", "other01")):
        workspace.uploads.submit(name, inventory(host))
    slow = lease(workspace, 600)
    work(workspace)
    assert [upload.state for upload in workspace.uploads.recent()] == ["done", "queued", "running"]
    with workspace.store.ledger.write() as connection:
        uploads.give_back(connection, slow)
    work(workspace)
    assert hosts(workspace) == ["System:new01", "System:other01"]
    assert len(workspace.history("a.xlsx")) == 2


def test_a_file_that_kills_its_workers_ends_as_failed(workspace):
    upload = workspace.uploads.submit("a.xlsx", inventory("web01"))
    leases = [lease(workspace, 0) for _ in range(leased.MAX_ATTEMPTS)]
    work(workspace)
    assert "died 3 times" in workspace.uploads.get(upload.id).detail
    assert workspace.status().documents[0].status == "failed"
    with workspace.store.ledger.write() as connection:
        assert uploads.data_of(connection, leases[-1]) is None
        assert not uploads.finish(connection, leases[-1], "done", "")


def test_bytes_are_gone_before_the_model_is_asked(home, model, no_graph):
    def holds_bytes():
        return any(data[100:200] in file.read_bytes() for file in home.glob("ledger.db*"))

    data, seen = runbook(*hosting(1)), []
    model.script = lambda text: seen.append(holds_bytes()) or reader(text)
    with workspace_at(home, model, **no_graph) as workspace:
        workspace.uploads.submit("a.docx", data)
        assert holds_bytes()
        work(workspace)
    assert seen == [False]


def test_a_stopped_upload_goes_on_without_its_bytes(workspace, model):
    upload, stopping = workspace.uploads.submit("a.docx", runbook(*hosting(2))), threading.Event()
    model.script = lambda text: stopping.set() or reader(text)
    leased.import_next(workspace.store, stopping)
    assert workspace.uploads.get(upload.id).state == "queued"
    work(workspace)
    assert (model.calls, hosts(workspace)) == (2, ["Service:shop0", "Service:shop1"])
    assert workspace.status().documents[0].status == "loaded"


def test_the_heartbeat_keeps_a_slow_upload_and_shows_its_progress(
    home, model, no_graph, monkeypatch
):
    def is_held():
        with workspace.store.ledger.read() as connection:
            return not uploads.has_work(connection)

    def slow_reader(text):
        eventually(lambda: workspace.uploads.get(upload.id).done == 1)
        now[0] += 10 * workspace.settings.lease_seconds
        eventually(is_held)
        taken.append(lease(workspace, 600))
        return reader(text)

    model.script, taken, now = slow_reader, [], [1000.0]
    monkeypatch.setattr(uploads, "clock", lambda connection: now[0])
    with workspace_at(home, model, lease_seconds=2, **no_graph) as workspace:
        upload = workspace.uploads.submit("a.docx", runbook(*hosting(1)))
        work(workspace)
    assert taken == [None]


def test_an_upload_without_the_model_calls_none(workspace, model):
    workspace.uploads.submit("a.docx", runbook(*hosting(1)), model=False)
    work(workspace)
    assert (model.calls, workspace.status().documents[0].status) == (0, "incomplete")


@pytest.mark.parametrize("while_read", [False, True])
def test_removing_a_document_ends_its_uploads(workspace, monkeypatch, while_read):
    def remove():
        with pytest.raises(Exception, match="is removed"):
            workspace.remove("a.xlsx")

    workspace.uploads.submit("a.xlsx", inventory("web01"))
    if while_read:
        take_in = leased.take_in
        monkeypatch.setattr(leased, "take_in", lambda *given: remove() or take_in(*given))
    else:
        remove()
    work(workspace)
    assert (workspace.uploads.recent(), workspace.status().documents) == ([], [])

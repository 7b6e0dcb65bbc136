import json
import os
import random
import sqlite3
import threading
from contextlib import closing

import pytest

from opsgraph.errors import UnreadableFileError
from opsgraph.ledger import sources
from opsgraph.pipeline import extracting
from opsgraph.pipeline.catch_up import catch_up
from opsgraph.pipeline.containing import faults_as_unreadable
from opsgraph.search import index
from tests.support.commands import run
from tests.support.faults import (
    eventually,
    exported,
    inventory,
    resolved_edges,
    take,
    workspace_at,
)

FILES = {"bad.xlsx": inventory("poison01"), "good.xlsx": inventory("web01")}


@pytest.fixture
def poisoned(monkeypatch):
    """While this list holds a word, extracting a document with that word raises."""
    words, extract = ["poison"], extracting.extract

    def failing(document, inputs):
        if any(word in repr(document) for word in words):
            raise KeyError("the document's text")
        return extract(document, inputs)

    monkeypatch.setattr(extracting, "extract", failing)
    return words


def statuses(workspace):
    return [entry.status for entry in workspace.status().documents]


def extract_again(workspace):
    with workspace.store.ledger.write() as connection:
        sources.make_all_stale(connection)


def test_a_fault_in_extraction_fails_that_document_alone(workspace, poisoned):
    take(workspace, FILES)
    assert statuses(workspace) == ["failed", "loaded"]
    detail = workspace.status().documents[0].detail
    assert "KeyError" in detail and "document's text" not in detail
    poisoned.clear()
    take(workspace, FILES)
    assert statuses(workspace) == ["loaded", "loaded"]


def test_a_fault_while_catching_up_wedges_nothing(workspace, poisoned):
    poisoned.clear()
    take(workspace, FILES)
    poisoned.append("poison")
    extract_again(workspace)
    take(workspace, {"more.xlsx": inventory("web02")})
    assert len(resolved_edges(workspace)) == 3
    assert statuses(workspace) == ["failed", "loaded", "loaded"]
    poisoned.clear()
    extract_again(workspace)
    assert statuses(workspace) == ["loaded"] * 3
    poisoned.append("poison")
    extract_again(workspace)
    workspace.status()
    take(workspace, FILES)
    assert statuses(workspace)[0] == "failed"


def test_a_fault_in_indexing_fails_that_document_alone(workspace, monkeypatch):
    cut = index.cut
    monkeypatch.setattr(index, "cut", lambda *given: 0 if "poison" in repr(given) else cut(*given))
    take(workspace, FILES)
    assert workspace.search("web01", vectors=False)
    assert statuses(workspace) == ["failed", "loaded"]
    monkeypatch.setattr(index, "cut", cut)
    assert workspace.search("poison01", vectors=False)
    assert statuses(workspace) == ["loaded", "loaded"]


@pytest.mark.parametrize(
    "value", ["\0", random.Random(0).randbytes(4000).hex()], ids=["nul", "long"]
)
def test_a_value_that_postgresql_refuses_is_no_outage(home, postgres, value):
    with (
        workspace_at(home, database_url=postgres.fresh_database()) as workspace,
        pytest.raises(UnreadableFileError),
        faults_as_unreadable(),
        workspace.store.ledger.write() as connection,
    ):
        sources.add(connection, value)


def test_a_full_disk_gives_a_message_and_loses_nothing(tmp_path, neo4j_server, neo4j_settings):
    file = tmp_path / "a.xlsx"
    file.write_bytes(inventory(*(f"web{n}" for n in range(250))))
    arguments, environment = ("import", file, "--no-vectors"), neo4j_server.environment
    with workspace_at(tmp_path / "calm", **neo4j_settings) as workspace:
        workspace.import_files(file, vectors=False)
        expected = exported(workspace)
    neo4j_server.empty()

    home, codes = tmp_path / "full", []
    for kilobytes in (8, 200, 700, 800, 900, 1000, 100_000):
        code, out, err = run(
            home, *arguments, environment=environment, largest_file=kilobytes << 10
        )
        assert code == 0 or "disk" in out + err
        assert "Traceback" not in err
        codes.append(code)
    assert (codes[0], codes[-1]) == (1, 0)
    with workspace_at(home, **neo4j_settings) as workspace:
        assert exported(workspace) == expected


def test_a_newer_workspace_is_refused_untouched(home):
    def files():
        return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}

    workspace_at(home).close()
    with closing(sqlite3.connect(home / "ledger.db")) as ledger, ledger:
        ledger.execute("UPDATE alembic_version SET version_num = '9999'")
    before = files()
    code, _, err = run(home, "rebuild")
    assert (code, "newer opsgraph" in err) == (1, True)
    assert files().items() >= before.items()


def test_files_are_private_even_in_an_open_folder(home, tmp_path):
    (tmp_path / "a.xlsx").write_bytes(inventory("web01"))
    umask = os.umask(0)
    try:
        home.mkdir()
        with workspace_at(home) as workspace:
            workspace.import_files(tmp_path / "a.xlsx", vectors=False)
            workspace.backup(home / "backup")
            assert [path for path in home.iterdir() if path.stat().st_mode & 0o077] == []
            assert [c for c in workspace.doctor() if c.state != "ok" and c.name != "search"] == []
    finally:
        os.umask(umask)


def test_doctor_reports_on_a_workspace_that_does_not_open(home, model):
    home.mkdir(mode=0o700)
    (home / "ledger.db").write_bytes(b"not a database" * 100)
    model.fail_next("bad_key")
    environment = model.environment | {"OPSGRAPH_BUDGET": "1"}
    code, out, _ = run(home, "doctor", "--json", environment=environment)
    checks = {check["name"]: (check["state"], check["detail"]) for check in json.loads(out)}
    assert (code, checks["ledger"][0], model.calls) == (1, "failed", 0)
    assert checks["settings"] == ("warning", "No setting is called OPSGRAPH_BUDGET.")
    assert checks["model"] == ("failed", "The API refuses the key. Check ANTHROPIC_API_KEY.")


def test_doctor_names_a_wrong_setting(home):
    code, out, _ = run(home, "doctor", environment={"OPSGRAPH_CONCURRENCY": "many"})
    assert (code, out.split()[:3]) == (1, ["failed", "settings", "OPSGRAPH_CONCURRENCY:"])


def test_doctor_goes_on_past_a_graph_that_is_down(workspace):
    states = {check.name: check.state for check in workspace.doctor()}
    assert (states["ledger"], states["graph"], states["search"]) == ("ok", "failed", "ok")


def test_ctrl_c_while_the_graphs_writer_starts_leaves_no_thread(tmp_path, monkeypatch):
    start, writers = threading.Thread.start, []

    def interrupted(thread):
        is_writer = thread.name.startswith("graph writer")
        thread.daemon = thread.daemon or is_writer
        start(thread)
        if is_writer:
            writers.append(thread)
            raise KeyboardInterrupt

    with workspace_at(tmp_path) as workspace:
        take(workspace, {"a.xlsx": inventory("web01")})
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(threading.Thread, "start", interrupted)
            catch_up(workspace.store)
        eventually(lambda: not writers[0].is_alive())
        assert len(workspace.query("MATCH (n:System) RETURN n.name").rows) == 1


def test_a_version_that_fills_an_empty_sheet_counts_what_it_adds(tmp_path):
    with workspace_at(tmp_path) as workspace:
        take(workspace, {"a.xlsx": inventory()})
        [changes] = take(workspace, {"a.xlsx": inventory("web01", "web02")}).changes.values()
    assert (changes.added, changes.relationships_added) == (2, 2)

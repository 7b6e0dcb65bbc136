import shutil

import pytest

from opsgraph.errors import UnavailableError
from opsgraph.ledger import resolved
from opsgraph.pipeline import catch_up
from tests.support.faults import eventually, inventory, resolved_edges, take, workspace_at

HOSTS = "MATCH (s:System)-[:MANAGED_BY]->(:Team) RETURN s.name AS name ORDER BY name"


def hosts(workspace):
    return [name for (name,) in workspace.query(HOSTS).rows]


def add(workspace, host, progress=catch_up.no_progress):
    take(workspace, {f"{host}.xlsx": inventory(host)})
    catch_up.catch_up(workspace.store, progress)


def test_with_the_graph_down_all_else_is_done_and_said(workspace, tmp_path):
    (tmp_path / "a.xlsx").write_bytes(inventory("web01"))
    report = workspace.import_files(tmp_path / "a.xlsx", vectors=False)
    assert "the graph is behind" in report.errors[0] and workspace.status().graph_is_behind
    assert workspace.store.index.search("web01", vectors=False)
    assert len(resolved_edges(workspace)) == 1
    with pytest.raises(UnavailableError):
        hosts(workspace)


def test_older_files_are_refilled_without_resolving_again(home, tmp_path, monkeypatch):
    with workspace_at(home) as workspace:
        add(workspace, "web01")
    shutil.copytree(home / "graph", tmp_path / "older")
    with workspace_at(home) as workspace:
        add(workspace, "web02")
    shutil.rmtree(home / "graph")
    shutil.move(tmp_path / "older", home / "graph")

    with workspace_at(home) as workspace:
        take(workspace, {"web03.xlsx": inventory("web03")})
        monkeypatch.delattr(resolved, "mark_all")
        assert hosts(workspace) == ["web01", "web02", "web03"]


def test_neo4j_dies_in_mid_write_and_a_server_catches_up_by_itself(
    home, neo4j_server, neo4j_settings, monkeypatch
):
    def dying(*delta):
        monkeypatch.undo()
        graph.apply(*delta)
        with neo4j_server.killed():  # before the ledger hears that this was written
            graph.position()

    with workspace_at(home, **neo4j_settings) as workspace:
        graph = workspace.store.graph
        monkeypatch.setattr(graph, "apply", dying)
        with pytest.raises(UnavailableError):
            add(workspace, "web01")
        assert workspace.status().graph_is_behind
        with workspace.uploads.serving():
            eventually(lambda: not workspace.status().graph_is_behind)
            assert neo4j_server.run(HOSTS) == [{"name": "web01"}]


def test_writes_lost_between_two_deltas_are_noticed(home, neo4j_server, neo4j_settings):
    def lose_the_first(stage, done, total):
        if (stage, done) == ("Writing the graph", 1):
            neo4j_server.run("MATCH (s:System {name: 'web01'}) SET s.memory_gb = 8")
            neo4j_server.run("MATCH (m {_id: 'marker'}) SET m._position = $old", old=old)

    with workspace_at(home, **neo4j_settings) as workspace:
        add(workspace, "web01")
        old = workspace.store.graph.position()
        take(workspace, {"web01.xlsx": inventory("web01", memory=16)})
        workspace.status()
        with pytest.raises(UnavailableError, match="lost writes"):
            add(workspace, "web02", lose_the_first)
        memory = "MATCH (s:System {name: 'web01'}) RETURN s.memory_gb AS gb"
        assert workspace.query(memory).rows == [[16]]


def test_a_query_says_so_while_another_command_writes(home, neo4j_settings):
    with workspace_at(home, **neo4j_settings) as workspace:
        take(workspace, {"a.xlsx": inventory("web01")})
        with workspace.store.ledger.resolving():
            assert "behind the ledger" in workspace.query(HOSTS).warnings[0]
        assert hosts(workspace) == ["web01"]


def test_doctor_finds_a_graph_that_was_edited(home, neo4j_server, neo4j_settings):
    def agreement():
        return next(check for check in workspace.doctor() if check.name == "agreement")

    with workspace_at(home, **neo4j_settings) as workspace:
        add(workspace, "web01")
        assert agreement().detail == "Graph and ledger agree on 2 nodes and 1 edge."
        for edit in ("SET s.ip = '10.9.9.9'", "DELETE r", "CREATE (s)-[:MANAGED_BY]->(t)"):
            neo4j_server.run(f"MATCH (s:System)-[r]->(t) {edit}")
            assert agreement().state == "failed"
            workspace.rebuild()
        assert agreement().state == "ok"

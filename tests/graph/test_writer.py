import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from neo4j import Transaction
from neo4j.exceptions import IncompleteCommit

from opsgraph.errors import OntologyError, UnavailableError, UsageError, WorkspaceError
from opsgraph.graph import practice, writer
from opsgraph.graph.connection import Connection
from opsgraph.graph.database import Graph
from opsgraph.graph.delta import Delta, Node
from opsgraph.graph.statements import BULK
from opsgraph.settings import Settings
from tests.support.graph import ENGINES, contents, node, settings_for

HOST, APP, TEAM = node("System:web01", cpu=4), node("Service:billing"), node("Team:ops")
EDGES = [("MANAGED_BY", HOST.id, TEAM.id), ("RUNS_ON", APP.id, HOST.id)]
FIRST = Delta(created_nodes=[HOST, APP, TEAM], created_edges=EDGES)
AFTER_FIRST = ({n.id: n.properties for n in FIRST.created_nodes}, EDGES)


@pytest.fixture(params=ENGINES)
def settings(request, tmp_path):
    return settings_for(request.param, request, tmp_path)


@pytest.fixture
def graph(settings):
    with closing(Graph(settings, "ours")) as graph:
        yield graph


@pytest.fixture
def on_neo4j(neo4j_settings):
    with closing(Graph(Settings(**neo4j_settings), "ours")) as graph:
        yield graph


def test_a_delta_and_its_token_last(graph):
    assert (graph.position(), contents(graph)) == ("", ({}, []))
    graph.apply(FIRST, "1")
    graph.close()
    assert (graph.position(), contents(graph)) == ("1", AFTER_FIRST)


def test_practice_leaves_nothing_in_the_graph(tmp_path, monkeypatch):
    monkeypatch.setattr(practice, "_ROUNDS", 2)
    settings = Settings(home=tmp_path, neo4j_uri=None)
    with closing(Graph(settings, "ours")) as graph, closing(Connection(settings)) as connection:
        practice.practise(connection, threading.Event())
        graph.expect_bulk()
        graph.apply(FIRST, "1")
        assert contents(graph) == AFTER_FIRST
        with connection.transaction() as transaction:
            counts = ("MATCH (n) RETURN count(n)", "MATCH ()-[r]->() RETURN count(r)")
            assert [transaction.run(count).value() for count in counts] == [[3 + 1], [2]]  # marker


def test_a_change_replaces_all_properties_and_removal_tolerates_what_is_gone(graph):
    graph.apply(FIRST, "1")
    changed = node(HOST.id, ip="10.0.0.5")
    unknown = [("NEVER", "Nowhere:a", "Nowhere:b"), ("RUNS_ON", "Service:gone", HOST.id)]
    removal = Delta([*EDGES, *unknown], [TEAM.id, "Nowhere:c"], changed_nodes=[changed])
    graph.apply(removal, "2")
    assert contents(graph) == ({HOST.id: changed.properties, APP.id: APP.properties}, [])


@pytest.mark.parametrize("size", [1, BULK])
def test_a_missing_end_raises_and_undoes_the_whole_delta(graph, size):
    graph.apply(FIRST, "1")
    hosts = [node(f"System:h{i}") for i in range(size)]
    edges = [("HOSTS", host.id, APP.id) for host in hosts]
    for missing in ("System:missing", "Nowhere:missing"):
        broken = Delta(
            removed_edges=EDGES[1:],
            removed_nodes=[TEAM.id],
            created_nodes=hosts,
            changed_nodes=[node(HOST.id)],
            created_edges=[("HOSTS", missing, APP.id), *edges],
        )
        with pytest.raises(WorkspaceError, match="lacks nodes"):
            graph.apply(broken, "2")
    with pytest.raises(WorkspaceError, match="lacks nodes"):
        graph.apply(Delta(changed_nodes=[node("System:missing")]), "2")
    with pytest.raises(WorkspaceError, match="rebuild"):
        graph.apply(Delta(created_nodes=[*hosts, HOST]), "2")
    assert (graph.position(), contents(graph)) == ("1", AFTER_FIRST)


def test_a_retry_after_a_lost_answer_doubles_nothing(graph, monkeypatch):
    graph.apply(Delta(created_nodes=FIRST.created_nodes), "1")
    commit = Transaction.commit

    def commit_and_lose_the_answer(transaction):
        commit(transaction)
        raise IncompleteCommit("connection lost")

    with monkeypatch.context() as patch, pytest.raises(UnavailableError):
        patch.setattr(Transaction, "commit", commit_and_lose_the_answer)
        graph.apply(Delta(created_edges=EDGES), "2")
    graph.apply(Delta(created_edges=EDGES), "2")
    assert contents(graph) == AFTER_FIRST


def test_another_workspace_is_refused(graph, settings):
    graph.apply(FIRST, "1")
    with closing(Graph(settings, "theirs")) as other:
        for attempt in (other.position, other.clear, lambda: other.apply(Delta(), "x")):
            with pytest.raises(WorkspaceError, match="another workspace"):
                attempt()
    assert (graph.position(), contents(graph)) == ("1", AFTER_FIRST)


def test_clearing_leaves_a_claimed_graph_that_fills_again(graph, settings):
    with closing(Graph(settings, "ours")) as second:
        second.apply(FIRST, "1")
        graph.clear()
        assert (second.position(), contents(second)) == ("", ({}, []))
        with closing(Graph(settings, "theirs")) as other, pytest.raises(WorkspaceError):
            other.position()
        second.apply(FIRST, "1")
        assert contents(graph) == AFTER_FIRST
        with pytest.raises(WorkspaceError):  # the constraints are back too
            second.apply(Delta(created_nodes=[HOST]), "2")


@pytest.mark.parametrize("size", [1, BULK])
def test_names_stay_text(graph, size):
    labels = ["서버", "a`b", "x`) DETACH DELETE n //", "@type", "a/../b", "가" * 24]
    keys = ["@type", "@rid", "@x", "a`b", "호스트 명", "a.b", "$workspace", "type", "x`: 1}) //"]
    nodes = [
        node(f"{label}:{i}:'`#", **{key: f"{key}{i}" for key in keys[i % 3 :]})
        for label in labels
        for i in range(size)
    ]
    nodes += [node(f"Odd:{i}", **{"\\u0060": 1, "a\nb": 2}) for i in range(size)]
    edges = [(kind, nodes[0].id, nodes[-1].id) for kind in ("@rid", "a`]->(b) //", "의존함")]
    graph.apply(Delta(created_nodes=nodes, created_edges=edges), "1")
    assert contents(graph) == ({n.id: n.properties for n in nodes}, edges)
    for label in ("가" * 25, "a,b", "a~b", "a\\u0060", "_Opsgraph"):
        with pytest.raises(OntologyError):
            graph.apply(Delta(created_nodes=[node(f"{label}:x")]), "2")


LOOKS_LIKE_MORE = ["007", "2024-01-01", "2024-01-01 10:00:00", "#1:0", "$workspace", "P1D", "null"]
TEXT = st.text(st.characters(codec="utf-8")) | st.sampled_from(LOOKS_LIKE_MORE)
VALUE = st.one_of(
    TEXT,
    st.integers(-(2**63), 2**63 - 1),
    st.floats(allow_nan=False, allow_infinity=False),
    st.booleans(),
    st.lists(TEXT, max_size=3),
)


@hypothesis_settings(
    derandomize=True, deadline=None, max_examples=25, suppress_health_check=list(HealthCheck)
)
@given(values=st.lists(VALUE, min_size=8, max_size=20), size=st.sampled_from([20, BULK]))
def test_values_come_back_as_written(graph, values, size):
    step = int(graph.position() or 0) + 1
    nodes = [Node(f"T:{i}", {"v": values[i % len(values)]}) for i in range(size)]
    old = [found.id for found in graph.nodes()]
    graph.apply(Delta(removed_nodes=old, created_nodes=nodes), str(step))
    stored = contents(graph)[0]
    assert stored == {n.id: n.properties for n in nodes}
    assert all(type(stored[n.id]["v"]) is type(n.properties["v"]) for n in nodes)


def test_random_deltas_give_the_graph_that_they_describe(graph):
    pick = random.Random(1)
    ids = [f"{label}:{i}" for label, n in (("A", 400), ("B", 60), ("Hub", 3)) for i in range(n)]
    nodes, edges = {}, set()
    for step, size in enumerate([6000, 30, 3000, 5, 6000]):
        delta = Delta(removed_edges=pick.sample(sorted(edges), len(edges) // 5))
        delta.removed_nodes = pick.sample(sorted(nodes), len(nodes) // 5)
        nodes = {key: value for key, value in nodes.items() if key not in delta.removed_nodes}
        edges = {e for e in edges - set(delta.removed_edges) if e[1] in nodes and e[2] in nodes}
        delta.changed_nodes = [node(key, changed=step) for key in nodes if pick.random() < 0.2]
        fresh = [key for key in ids if key not in nodes and pick.random() < 0.8]
        delta.created_nodes = [node(key, created=step) for key in fresh]
        nodes |= {n.id: n.properties for n in delta.changed_nodes + delta.created_nodes}
        present = sorted(nodes)
        drawn = {(pick.choice("RS"), *pick.choices(present, k=2)) for _ in range(size)}
        delta.created_edges = sorted(drawn - edges)
        edges |= drawn
        graph.apply(delta, str(step))
        assert contents(graph) == (nodes, sorted(edges))


def test_threads_share_one_graph(graph):
    def write_and_read(i):
        graph.apply(Delta(created_nodes=[node(f"System:{i}")]), str(i))
        return graph.query("MATCH (n:System {name: $name}) RETURN n.name", {"name": str(i)}).rows

    graph.warm_up()
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(write_and_read, range(24))) == [[[str(i)]] for i in range(24)]


def test_foreign_nodes_are_neither_read_nor_removed(on_neo4j, neo4j_server):
    on_neo4j.apply(FIRST, "1")
    neo4j_server.run(
        "MATCH (ours:System) CREATE (a:System {name: 'web01'})-[:RUNS_ON]->"
        "(:System {_id: 'System:theirs'}), (a)-[:WATCHES]->(ours)"
    )
    on_neo4j.apply(Delta(removed_nodes=["System:theirs"]), "2")
    assert contents(on_neo4j) == AFTER_FIRST
    on_neo4j.clear()
    left = neo4j_server.run("MATCH (n:System) RETURN n._id AS id, COUNT { (n)--() } AS edges")
    assert sorted(left, key=str) == [{"id": "System:theirs", "edges": 1}, {"id": None, "edges": 1}]


def test_a_half_cleared_graph_has_no_token(on_neo4j, monkeypatch):
    on_neo4j.apply(FIRST, "1")
    commit, states = Transaction.commit, []

    def commit_and_look(transaction):
        commit(transaction)
        states.append((on_neo4j._writer.position(), contents(on_neo4j)))

    monkeypatch.setattr(writer, "_CLEAR_BATCH", 1)
    monkeypatch.setattr(Transaction, "commit", commit_and_look)
    on_neo4j.clear()
    halfway = [position for position, left in states if left not in (AFTER_FIRST, ({}, []))]
    assert len(halfway) == 4 and not {"", "1"} & set(halfway)
    assert states[-1] == ("", ({}, []))


def test_a_graph_emptied_behind_the_writer_does_not_pass_for_current(on_neo4j, neo4j_server):
    on_neo4j.apply(FIRST, "1")
    neo4j_server.empty()
    with pytest.raises(UnavailableError, match="emptied"):
        on_neo4j.apply(Delta(created_nodes=[node("System:web02")]), "2")
    assert on_neo4j.position() == ""


def test_neo4j_that_dies_in_mid_write_serves_again(on_neo4j, neo4j_server, monkeypatch):
    on_neo4j.apply(Delta(created_nodes=FIRST.created_nodes), "1")
    commit, outage = Transaction.commit, neo4j_server.killed()

    def die_first(*arguments):
        outage.__enter__()
        commit(*arguments)

    monkeypatch.setattr(Transaction, "commit", die_first)
    try:
        for attempt in (
            lambda: on_neo4j.apply(Delta(created_edges=EDGES), "2"),
            on_neo4j.position,
            lambda: on_neo4j.query("RETURN 1"),
        ):
            with pytest.raises(UnavailableError, match="Neo4j is not available"):
                attempt()
    finally:
        monkeypatch.undo()
        outage.__exit__(None, None, None)
    assert on_neo4j.position() == "1"
    on_neo4j.apply(Delta(created_edges=EDGES), "2")
    assert contents(on_neo4j) == AFTER_FIRST


@pytest.mark.parametrize(
    ("wrong", "error", "named"),
    [
        ({"neo4j_password": "not it"}, WorkspaceError, "NEO4J_PASSWORD"),
        ({"neo4j_password": None}, WorkspaceError, "NEO4J_PASSWORD"),
        ({"neo4j_database": "nowhere"}, WorkspaceError, "NEO4J_DATABASE"),
        ({"neo4j_uri": "no address"}, UsageError, "NEO4J_URI"),
    ],
)
def test_a_wrong_setting_is_named(neo4j_settings, wrong, error, named):
    with closing(Graph(Settings(**neo4j_settings | wrong), "ours")) as graph:
        for attempt in (graph.position, lambda: graph.query("RETURN 1")):
            with pytest.raises(error, match=named):
                attempt()

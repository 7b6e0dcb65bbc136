import datetime
import json
import socket
from contextlib import closing, suppress

import pytest

from opsgraph.errors import QueryError
from opsgraph.graph import guard
from opsgraph.graph.database import Graph
from opsgraph.graph.delta import Delta
from tests.support.graph import ENGINES, contents, node, settings_for

NODES = [
    node("System:web01", cpu=4, **{"@type": "vm", "호스트 명": "웹"}),
    node("System:web02", cpu=8),
    node("Service:billing", tags=["a", "b"]),
    node("Incident:7", date="2024-03-05"),
]
EDGES = [
    ("AFFECTS", "Incident:7", "Service:billing"),
    ("RUNS_ON", "Service:billing", "System:web01"),
]
WHOLE = ({n.id: n.properties for n in NODES}, EDGES)


def plain_node(index):
    found = NODES[index]
    label, name = found.id.split(":")
    shown = {"kind": "node", "id": found.id, "type": label, "name": name}
    return shown | {"properties": found.properties}


def plain_edge(index):
    kind, start, end = EDGES[index]
    return {"kind": "edge", "type": kind, "from": start, "to": end, "properties": {}}


@pytest.fixture(scope="module", params=ENGINES)
def settings(request, tmp_path_factory):
    return settings_for(request.param, request, tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="module")
def graph(settings):
    with closing(Graph(settings, "ours")) as graph:
        graph.apply(Delta(created_nodes=NODES, created_edges=EDGES), "1")
        yield graph


@pytest.mark.parametrize(
    ("cypher", "value"),
    [
        ("MATCH (n:System {cpu: 4}) RETURN n", plain_node(0)),
        ("MATCH ()-[r:RUNS_ON]->() RETURN r", plain_edge(1)),
        ("MATCH (:System)<-[r]-() RETURN {edges: collect(r)}", {"edges": [plain_edge(1)]}),
        (
            "MATCH p = (:System)<-[*2]-(:Incident) RETURN p",
            {
                "kind": "path",
                "nodes": [plain_node(0), plain_node(2), plain_node(3)],
                "edges": [plain_edge(1), plain_edge(0)],
            },
        ),
        (
            "MATCH (a:Incident), (b:System {cpu: 4}), p = shortestPath((b)-[*]-(a))"
            " RETURN relationships(p)",
            [plain_edge(1), plain_edge(0)],
        ),
        ("MATCH (n:Incident) RETURN date(n.date) + duration('P1D')", "2024-03-06"),
        ("RETURN datetime('2024-03-05T10:00:00+09:00')", "2024-03-05T10:00:00+09:00"),
        ("RETURN localdatetime('2024-03-05T10:00')", "2024-03-05T10:00:00"),
        ("RETURN duration({hours: 2})", "PT2H"),
        ("RETURN point({x: 1, y: 2})", {"srid": 7203, "x": 1.0, "y": 2.0}),
        ("RETURN [0.0 / 0.0, 1.0 / 0.0, 0.1, true, null]", ["NaN", "Infinity", 0.1, True, None]),
        ("MATCH (n {`@type`: 'vm'}) RETURN [n.`@type`, n['@type']]", ["vm", "vm"]),
        ("MATCH (n {`호스트 명`: '웹'}) RETURN n.`호스트 명`", "웹"),
        ("MATCH (n:System {cpu: 4}) RETURN n {.`@type`}", {"@type": "vm"}),
        ("RETURN 'LOAD CSV; CALL x.y() DELETE n' // CREATE (n)", "LOAD CSV; CALL x.y() DELETE n"),
        ("WITH {set: 1, delete: 2} AS m RETURN m.set + m.delete AS create;", 3),
        ("CALL { MATCH (n:System) RETURN max(n.cpu) AS top } RETURN top", 8),
        ("MATCH (n) RETURN [x IN collect(n) WHERE x.cpu > 4 AND x.cpu < 9 | x.cpu]", [8]),
        ("MATCH (n) RETURN sum(CASE WHEN n.cpu IS NULL OR n.cpu = 4 THEN 1 ELSE 0 END)", 3),
        ("MATCH (n) WHERE n.cpu IN [4, 8] RETURN CASE WHEN count(n) > 1 THEN 'many' END", "many"),
        (
            "MATCH (n) WITH labels(n)[0] AS label, count(n) AS nodes"
            " ORDER BY count(n) DESC, label RETURN collect(label)",
            ["System", "Incident", "Service"],
        ),
        ("MATCH (n:Service) WITH collect(n) AS found RETURN found[0].name", "billing"),
    ],
)  # fmt: skip
def test_values_are_the_same_json_on_both_engines(graph, cypher, value):
    assert json.loads(json.dumps(graph.query(cypher).rows, allow_nan=False)) == [[value]]


@pytest.mark.parametrize(
    ("cypher", "count"),
    [
        ("MATCH (n) RETURN count(n)", 4),
        ("match () return count(*)", 4),
        ("MATCH (a), (b) RETURN count(*)", 16),
        ("MATCH (a:Service), () RETURN count(*)", 4),
        ("MATCH p = (n) RETURN count(p)", 4),
        ("MATCH (n) WHERE NOT (n)--() RETURN count(n)", 1),
        ("MATCH (n WHERE n.cpu = 4 OR n.cpu IS NULL) RETURN count(n)", 3),
        ("MATCH (n WHERE (n.cpu IS NULL)) RETURN count(n)", 2),
        ("MATCH (n:!System) RETURN count(n)", 2),
        ("MATCH (a)-[*0..1]->(b) RETURN count(*)", 6),
        ("MATCH (n) OPTIONAL MATCH (n)-[r]->() RETURN count(*)", 4),
        ("MATCH (n) WITH n MATCH (n) RETURN count(DISTINCT labels(n))", 3),
        ("MATCH (n) WHERE (n.cpu) = (4) RETURN count(n)", 1),
        ("MATCH (n {name: toLower('WEB01')}) RETURN count(n)", 1),
        ("RETURN COUNT { (n) }", 4),
        ("RETURN COUNT { MATCH (n) }", 4),
    ],
)
def test_only_entities_are_matched(graph, cypher, count):
    assert graph.query(cypher).rows == [[count]]


@pytest.mark.parametrize(
    ("returned", "columns"),
    [
        ("n.name, n.cpu  + 1, n.cpu AS `코어 수`", ["n.name", "n.cpu  + 1", "코어 수"]),
        ("DISTINCT n, [1, 2] AS limit ORDER BY n.name, n.cpu LIMIT 5", ["n", "limit"]),
        ("n.cpu AS a UNION MATCH (m:Nowhere) RETURN m.cpu AS a", ["a"]),
    ],
)
def test_columns_are_named_with_and_without_rows(graph, returned, columns):
    for label, rows in (("System", 2), ("Nowhere", 0)):
        result = graph.query(f"MATCH (n:{label}) RETURN {returned}")
        assert (result.columns, len(result.rows)) == (columns, rows)


def test_the_servers_remarks_are_not_printed(graph, caplog):
    assert graph.query("MATCH (n:Nowhere) RETURN n.nothing").rows == []
    assert caplog.records == []


def test_return_star_is_in_the_order_of_names(graph):
    result = graph.query("WITH 1 AS z, 2 AS a RETURN *")
    assert (result.columns, result.rows) == (["a", "z"], [[2, 1]])


def test_rows_are_cut_only_on_request_and_visibly(graph):
    many = "UNWIND range(1, $n) AS i RETURN i"
    assert graph.query(many, {"n": 25_000}).rows == [[i] for i in range(1, 25_001)]
    for n, most, truncated in [(5000, 3, True), (3, 3, False), (1, 0, True)]:
        result = graph.query(many, {"n": n}, max_rows=most)
        assert (result.rows, result.truncated) == ([[i + 1] for i in range(most)], truncated)


def test_cutting_rows_spares_computing_the_rest(graph):
    endless = "UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b RETURN a, b"
    assert graph.query(endless, max_rows=1).rows == [[1, 1]]


def test_a_date_compared_with_text_warns(graph):
    since = "MATCH (n:Incident) WHERE n.date >= $since RETURN n.name"
    assert graph.query(since, {"since": "2024-01-01"}).warnings == ()
    assert "ISO text" in graph.query(since, {"since": datetime.date(2024, 1, 1)}).warnings[0]


@pytest.mark.parametrize(
    ("cypher", "parameters", "message"),
    [
        ("MATCH (n) WHERE RETURN n", {}, "line 1"),
        ("RETURN nobody", {}, "nobody"),
        ("RETURN $absent", {}, "absent"),
        ("RETURN 1 / $n", {"n": 0}, "zero"),
        ("RETURN $n", {"n": 2**70}, "does not fit"),
        ("RETURN $n", {"n": object()}, "does not fit"),
        ("MATCH (n) RETURN head(collect(n)).name", {}, "Aggregate first"),
    ],
)
def test_a_wrong_query_is_explained(graph, cypher, parameters, message):
    with pytest.raises(QueryError, match=message):
        graph.query(cypher, parameters)


@pytest.mark.parametrize(
    "cypher",
    [
        "CREATE (:System {name: 'x'})",
        "MATCH (n:System) SET n.cpu = 1",
        "MATCH (n:System) REMOVE n.cpu",
        "MATCH (n:System) DETACH DELETE n",
        "MATCH ()-[r]->() DELETE r",
        "MERGE (:System {name: 'x'})",
        "MATCH (n:System) FOREACH (i IN [1] | SET n.cpu = i)",
        "MATCH (n:System) CALL { WITH n SET n.cpu = 1 } RETURN 1",
        "CREATE INDEX FOR (n:System) ON (n.cpu)",
        "{sql}DELETE FROM System",
    ],
)
def test_a_query_cannot_write(graph, cypher, monkeypatch):
    with pytest.raises(QueryError):
        graph.query(cypher)
    monkeypatch.setattr(guard, "check", lambda tokens: None)  # the engine alone holds too
    with suppress(QueryError):
        graph.query(cypher)
    assert contents(graph) == WHOLE


@pytest.mark.parametrize("guarded", [True, False])
def test_a_query_reaches_neither_files_nor_the_network(graph, tmp_path, monkeypatch, guarded):
    if not guarded:
        monkeypatch.setattr(guard, "check", lambda tokens: None)
    file = tmp_path / "private.csv"
    file.write_text("private\n")
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        for url in (file.as_uri(), f"http://127.0.0.1:{server.getsockname()[1]}/rows.csv"):
            with pytest.raises(QueryError):
                graph.query("WITH 1 AS one LOAD CSV FROM $url AS row RETURN row", {"url": url})
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.fixture
def impatient(graph, settings):
    with closing(Graph(settings.model_copy(update={"query_seconds": 0.5}), "ours")) as impatient:
        yield impatient


@pytest.mark.parametrize(
    "slow",
    [
        "UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b RETURN sum(a % b)",
        "UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b RETURN a, b",
    ],
)
def test_a_slow_query_is_ended(graph, impatient, slow):
    with pytest.raises(QueryError, match=r"time limit of 0\.5 s"):
        impatient.query(slow)
    assert contents(graph) == WHOLE

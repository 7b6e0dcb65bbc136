import json

import pytest

from opsgraph import Workspace
from tests.support.cli import run, run_json
from tests.support.drive import HOSTS
from tests.support.model_server import ModelServer
from tests.support.office import saved, workbook


@pytest.fixture(scope="module")
def hosts_home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("assistant")
    (folder / "hosts.xlsx").write_bytes(saved(workbook(HOSTS)))
    with Workspace(folder / "home", neo4j_uri=None, database_url=None) as workspace:
        workspace.import_files(folder, model=False, vectors=False)
        yield folder / "home"


def test_ask_shows_query_rows_and_sources(hosts_home):
    cypher = "MATCH (h:System {name: 'db01'}) RETURN h.name AS host, h.ip AS ip"
    with ModelServer(json.dumps({"note": "Its \x1b[2Jaddress.", "cypher": cypher})) as model:
        shown = run(hosts_home, "ask", "IP of db01?", env=model.environment).stdout
        asked = run_json(hosts_home, "ask", "IP of db01?", env=model.environment)
    for part in ("Its \\x1b[2Jaddress.", cypher, "db01  10.0.0.3", "[1] Sheet, row 4"):
        assert part in shown
    assert (asked["rows"], asked["sources"][0][0]["where"]) == ([["db01", "10.0.0.3"]], "Sheet, B4")


def test_ask_needs_a_key(hosts_home):
    assert "ANTHROPIC_API_KEY" in run(hosts_home, "ask", "IP of db01?", code=2).stderr


def test_eval_lists_mistakes_and_scores(hosts_home, tmp_path):
    expected = {"facts": {"table": {"System:db01": {"ip": "10.0.0.9"}}}}
    (tmp_path / "expected.json").write_text(json.dumps(expected))
    shown = run(hosts_home, "eval", tmp_path).stdout
    for part in ("The graph has 10.0.0.3.", "System:db01 ip = 10.0.0.3 (rule)", "50.0% (1 of 2)"):
        assert part in shown
    assert run_json(hosts_home, "eval", tmp_path)["recall"]["all"]["ratio"] == 0.5

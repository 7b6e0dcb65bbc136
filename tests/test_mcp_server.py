"""The SDK's own client against the real command."""

import asyncio
import json
import sys
from pathlib import Path

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from opsgraph import Workspace
from tests.support.drive import HOSTS
from tests.support.office import saved, workbook


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mcp")
    (folder / "서버.xlsx").write_bytes(saved(workbook(HOSTS)))
    command = StdioServerParameters(
        command=str(Path(sys.executable).with_name("opsgraph")),
        args=["mcp"],
        env={"OPSGRAPH_HOME": str(folder / "home")},
    )
    with Workspace(folder / "home", neo4j_uri=None, database_url=None) as workspace:
        workspace.import_files(folder, model=False, vectors=False)
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(command)) as client,
    ):
        yield portal, client


def call(session, tool, **arguments):
    portal, client = session
    result = portal.call(client.call_tool, tool, arguments)
    (content,) = result.content
    return {"error": content.text} if result.is_error else json.loads(content.text)


def test_five_described_read_only_tools(session):
    portal, client = session
    tools = portal.call(client.list_tools).tools
    assert [tool.name for tool in tools] == ["schema", "query", "search", "impact", "why"]
    assert all(tool.annotations.read_only_hint and tool.description for tool in tools)
    assert tools[1].input_schema["required"] == ["cypher"]


def test_each_tool_answers(session):
    assert {t["name"]: t["count"] for t in call(session, "schema")["types"]}["System"] == 3
    cypher = "MATCH (h:System {name: $name}) RETURN h.ip AS ip"
    assert call(session, "query", cypher=cypher, parameters={"name": "db01"})["rows"] == [
        ["10.0.0.3"]
    ]
    assert call(session, "search", text="10.0.0.3")["hits"][0]["document"].endswith("서버.xlsx")
    assert [a["entity"]["name"] for a in call(session, "impact", name="DB01")["affected"]] == [
        "Ledger"
    ]
    values = call(session, "why", name="db01")["entities"][0]["values"]
    assert {v["key"]: v["sources"][0]["where"] for v in values}["ip"] == "Sheet, B4"


def test_nothing_is_cut_silently(session):
    some = call(session, "query", cypher="MATCH (h:System) RETURN h.name", limit=2)
    assert (len(some["rows"]), some["truncated"]) == (2, True)
    assert call(session, "why", name="Shop", limit=1)["more_edges"] > 0
    assert "at most 80,000" in call(session, "query", cypher="RETURN range(1, 30000) AS n")["error"]


@pytest.mark.parametrize(
    ("tool", "arguments", "message"),
    [
        ("query", {"cypher": "MATCH (n) DETACH DELETE n"}, "only read"),
        ("query", {"cypher": "MATCH (n RETURN n"}, "query"),
        ("query", {"cypher": "RETURN 1", "limit": 10**6}, "1000"),
        ("impact", {"name": "web1"}, "Near names: web01"),
        ("why", {}, "name"),
    ],
)
def test_errors_are_tool_errors_and_the_server_lives(session, tool, arguments, message):
    assert message in call(session, tool, **arguments)["error"]
    assert call(session, "query", cypher="MATCH (h:System) RETURN count(h)")["rows"] == [[3]]


def test_calls_at_once(session):
    portal, client = session

    async def several():
        calls = (client.call_tool("query", {"cypher": f"RETURN {n} AS n"}) for n in range(6))
        return await asyncio.gather(*calls)

    rows = [json.loads(result.content[0].text)["rows"] for result in portal.call(several)]
    assert rows == [[[n]] for n in range(6)]

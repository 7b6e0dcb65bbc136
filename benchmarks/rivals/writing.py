"""The same nodes and edges into the same emptied Neo4j, with APOC for the rivals.

The writers take turns, opsgraph first on the coldest server, and each one's best round counts. In
a turn, a new process writes a tenth of the graph untimed, then the whole. The time is wall time,
with the writer's own indexes, and without imports or building its input. What the database then
holds is counted. LangChain gets `baseEntityLabel=True` and batches, as by default it makes no
index. Plain batched MERGE is there for scale.
"""

# mypy: allow-untyped-calls

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks.inputs import host_row
from benchmarks.rivals.running import HERE, run_job
from opsgraph.cli.output import heading
from opsgraph.cli.tables import print_table
from tests.support import neo4j

POM = HERE / "apoc.pom.xml"
OURS, RIVALS = "opsgraph", ("neo4j-graphrag", "LangChain")
PROPERTIES = ("name", "ip", "os", "cpu_cores", "memory_gb", "environment", "role", "status")
LINKS = (
    ("LOCATED_IN", "Location"),
    ("MANAGED_BY", "Team"),
    ("RUNS_ON", "Service"),
    ("SUPPLIED_BY", "Organization"),
)


def compare(hosts: int, rounds: int) -> None:
    graph, warm_up = _graph(hosts), _graph(hosts // 10 + 1)
    seconds: dict[str, float] = {}
    with _neo4j_with_apoc() as server:
        for writer in (OURS, *RIVALS, "plain MERGE") * rounds:
            request = {"writer": writer, "server": server.settings, "graphs": [warm_up, graph]}
            _, taken = run_job("write.py", request, ours=writer == OURS)
            seconds[writer] = min(taken, seconds.get(writer, taken))
            _check_written(server, writer, graph)
    heading(f"Writing {len(graph['nodes']):,} nodes and {len(graph['edges']):,} edges to Neo4j")
    rows = [[name, round(s, 2), round(s / seconds[OURS], 2)] for name, s in seconds.items()]
    print_table(["writer", "seconds", "÷ opsgraph"], rows)
    print(
        f"The faster rival ÷ opsgraph: {min(map(seconds.__getitem__, RIVALS)) / seconds[OURS]:.2f}"
    )


def _graph(hosts: int) -> dict[str, Any]:
    """What the benchmarks' inventory becomes. An id is "Label:name"."""
    nodes, edges = {}, []
    for row in map(host_row, range(hosts)):
        host = f"System:{row[0]}"
        nodes[host] = dict(zip(PROPERTIES, row, strict=False))
        for (type_, label), name in zip(LINKS, row[len(PROPERTIES) :], strict=True):
            other = f"{label}:{name}"
            nodes[other] = {"name": name}
            edges.append((type_, other, host) if type_ == "RUNS_ON" else (type_, host, other))
    return {"nodes": nodes, "edges": edges}


def _check_written(server: neo4j.Neo4jServer, writer: str, graph: dict[str, Any]) -> None:
    (nodes,) = server.run("MATCH (n) WHERE n.name IS NOT NULL RETURN count(n) AS n")
    (edges,) = server.run("MATCH ()-[r]->() RETURN count(r) AS n")
    if (nodes["n"], edges["n"]) != (len(graph["nodes"]), len(graph["edges"])):
        raise RuntimeError(f"{writer} wrote {nodes['n']} nodes and {edges['n']} edges.")


@contextmanager
def _neo4j_with_apoc() -> Iterator[neo4j.Neo4jServer]:
    """From Maven also where Docker runs. APOC must be on the class path and among the plug-ins."""
    with neo4j.running_neo4j(POM) as server:
        (setting,) = server.run("SHOW SETTINGS 'server.directories.plugins' YIELD value")
        plugins = Path(setting["value"])
        plugins.mkdir(exist_ok=True)
        with server.killed():
            for jar in map(Path, (plugins.parent / "class-path").read_text().split(os.pathsep)):
                if jar.name.startswith("apoc-"):
                    shutil.copy(jar, plugins)
            with (plugins.parent / "neo4j.conf").open("a") as settings:
                settings.write("dbms.security.procedures.unrestricted=apoc.meta.*\n")
        yield server

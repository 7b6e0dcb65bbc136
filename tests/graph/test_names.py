"""Look-ups by name, which the embedded engine answers from an index."""

import random
from contextlib import closing

import pytest

from opsgraph.graph.database import Graph
from opsgraph.graph.delta import Delta, Node
from tests.support.graph import ENGINES, settings_for

NAMES = ["007", "7", "Web01", "web01", "web010", "web02", "é", "가람", "가람솔", "나루", "힣", "z"]
CONDITIONS = {
    "n.name = $x": lambda name, x: name == x,
    "n.name IN [$x, 7]": lambda name, x: name == x,
    "n.name STARTS WITH $x": str.startswith,
    "n.name > $x": lambda name, x: name > x,
    "n.name <= $x": lambda name, x: name <= x,
    "n.name = 7": lambda name, x: False,
}


@pytest.fixture(params=ENGINES)
def graph(request, tmp_path):
    with closing(Graph(settings_for(request.param, request, tmp_path), "names")) as opened:
        yield opened


def test_names_are_found_and_ordered_after_renames_and_removals(graph):
    chance = random.Random(1)
    names = {f"System:{number}": chance.choice(NAMES) for number in range(60)}
    graph.apply(Delta(created_nodes=[Node(i, {"name": n}) for i, n in names.items()]), "1")
    gone, renamed = list(names)[:10], {i: chance.choice(NAMES) for i in list(names)[10:30]}
    changed = [Node(i, {"name": n}) for i, n in renamed.items()]
    graph.apply(Delta(removed_nodes=gone, changed_nodes=changed), "2")
    left = sorted(name for i, name in (names | renamed).items() if i not in gone)

    for condition, holds in CONDITIONS.items():
        cypher = f"MATCH (n:System) WHERE {condition} RETURN n.name ORDER BY n.name"
        for x in NAMES:
            found = [name for (name,) in graph.query(cypher, {"x": x}).rows]
            assert found == [name for name in left if holds(name, x)], (condition, x)
    last = graph.query("MATCH (n:System) RETURN n.name ORDER BY n.name DESC LIMIT 9").rows
    assert [name for (name,) in last] == left[::-1][:9]

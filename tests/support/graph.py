"""Graphs on either engine."""

from opsgraph.graph.delta import Node
from opsgraph.settings import Settings

ENGINES = ("embedded", "neo4j")


def settings_for(engine, request, home, **more):
    """Settings for an empty database on that engine."""
    if engine == "embedded":
        return Settings(home=home, neo4j_uri=None, **more)
    server = request.getfixturevalue("neo4j_server")
    server.empty()
    return Settings(home=home, neo4j_database=None, **server.settings, **more)


def node(node_id, **properties):
    return Node(node_id, {"name": node_id.partition(":")[2], **properties})


def contents(graph):
    """Its nodes' properties by id, and its edges, doubles included."""
    nodes = list(graph.nodes())
    by_id = {found.id: found.properties for found in nodes}
    assert len(by_id) == len(nodes)
    return by_id, sorted(graph.edges())

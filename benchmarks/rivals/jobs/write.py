"""Writes each graph into the emptied database with one writer, and prints the seconds taken.

A writer builds its input, and returns the function that is timed.
"""

import asyncio
import json
import sys
import time
from collections import defaultdict

from neo4j import GraphDatabase

BATCH = 5_000


def batches(values, size=BATCH):
    return [values[start : start + size] for start in range(0, len(values), size)]


def label_of(node_id):
    return node_id.partition(":")[0]


def opsgraph(server, driver, nodes, edges):
    from opsgraph.graph.database import Graph
    from opsgraph.graph.delta import Delta, Node
    from opsgraph.graph.edges import MAX_EDGES_PER_DELTA
    from opsgraph.ledger.rows import slices
    from opsgraph.settings import Settings

    deltas = [Delta(created_nodes=part) for part in slices(Node(*node) for node in nodes.items())]
    deltas += [Delta(created_edges=part) for part in slices(map(tuple, edges), MAX_EDGES_PER_DELTA)]
    graph = Graph(Settings(**server), "benchmark")

    def write():
        for position, delta in enumerate(deltas):
            graph.apply(delta, f"delta {position}")
        graph.close()

    return write


def graphrag(server, driver, nodes, edges):
    from neo4j_graphrag.components.kg_writer import Neo4jWriter
    from neo4j_graphrag.components.resolver import SinglePropertyExactMatchResolver
    from neo4j_graphrag.components.types import Neo4jGraph, Neo4jNode, Neo4jRelationship

    graph = Neo4jGraph(
        nodes=[Neo4jNode(id=id_, label=label_of(id_), properties=p) for id_, p in nodes.items()],
        relationships=[
            Neo4jRelationship(type=type_, start_node_id=start, end_node_id=end)
            for type_, start, end in edges
        ],
    )
    writer, resolver = Neo4jWriter(driver), SinglePropertyExactMatchResolver(driver)

    def write():
        result = asyncio.run(writer.run(graph))
        if result.status != "SUCCESS":
            raise RuntimeError(result.metadata)
        asyncio.run(resolver.run())

    return write


def langchain(server, driver, nodes, edges):
    from langchain_neo4j import Neo4jGraph
    from langchain_neo4j.graphs.graph_document import GraphDocument, Node, Relationship

    made = {id_: Node(id=id_, type=label_of(id_), properties=p) for id_, p in nodes.items()}
    links = [Relationship(type=t, source=made[start], target=made[end]) for t, start, end in edges]
    documents = [GraphDocument(nodes=part, relationships=[]) for part in batches([*made.values()])]
    documents += [GraphDocument(nodes=[], relationships=part) for part in batches(links)]
    graph = Neo4jGraph(server["neo4j_uri"], server["neo4j_user"], server["neo4j_password"])

    def write():
        graph.add_graph_documents(documents, baseEntityLabel=True)
        graph.close()

    return write


def plain_merge(server, driver, nodes, edges):
    statements = defaultdict(list)
    for id_, properties in nodes.items():
        cypher = f"MERGE (n:{label_of(id_)} {{id: row[0]}}) SET n += row[1]"
        statements[cypher].append([id_, properties])
    for type_, start, end in edges:
        ends = f"(a:{label_of(start)} {{id: row[0]}}), (b:{label_of(end)} {{id: row[1]}})"
        statements[f"MATCH {ends} MERGE (a)-[:{type_}]->(b)"].append([start, end])
    labels = set(map(label_of, nodes))

    def write():
        for label in labels:
            driver.execute_query(f"CREATE CONSTRAINT FOR (n:{label}) REQUIRE n.id IS UNIQUE")
        for cypher, rows in statements.items():
            for part in batches(rows):
                driver.execute_query(f"UNWIND $rows AS row {cypher}", rows=part)

    return write


WRITERS = {
    "opsgraph": opsgraph,
    "neo4j-graphrag": graphrag,
    "LangChain": langchain,
    "plain MERGE": plain_merge,
}


def empty(driver):
    with driver.session() as session:
        session.run("MATCH ()-[r]->() CALL (r) { DELETE r } IN TRANSACTIONS").consume()
        session.run("MATCH (n) CALL (n) { DELETE n } IN TRANSACTIONS").consume()
        for name in session.run("SHOW CONSTRAINTS YIELD name").value():
            session.run("DROP CONSTRAINT $name", name=name).consume()


def main():
    request, seconds = json.load(sys.stdin), []
    server = request["server"]
    account = server["neo4j_user"], server["neo4j_password"]
    with GraphDatabase.driver(server["neo4j_uri"], auth=account) as driver:
        for graph in request["graphs"]:
            empty(driver)
            write = WRITERS[request["writer"]](server, driver, **graph)
            start = time.perf_counter()
            write()
            seconds.append(time.perf_counter() - start)
    print(json.dumps(seconds))


if __name__ == "__main__":
    main()

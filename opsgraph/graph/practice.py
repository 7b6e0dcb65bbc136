"""Made-up writes that are never committed, for the embedded engine to practise on.

Java compiles what runs often. For a large import that is a third of the engine's work, and this
has it done on the core that idles while the file is checked.
"""

import threading

from opsgraph.graph.connection import Connection
from opsgraph.graph.delta import Delta, Node
from opsgraph.graph.statements import batch_of, constraint

_LABEL, _RELATIONSHIP = "_Practice", "_PRACTISED"
_ROUNDS, _NODES, _HUBS = 25, 1000, (3, 50, 500)


def practise(connection: Connection, enough: threading.Event) -> None:
    if enough.is_set():
        return
    with connection.transaction(write=True) as transaction:
        transaction.run(constraint(_LABEL)).consume()
    writes = batch_of(_delta(), "", embedded=True).statements
    for _ in range(_ROUNDS):
        with connection.transaction() as transaction:  # which rolls back
            for statement in writes:
                if enough.is_set():
                    return
                transaction.run(statement.cypher, statement.parameters).consume()


def _delta() -> Delta:
    ids = [f"{_LABEL}:{number}" for number in range(_NODES)]
    nodes = [Node(id_, {"name": id_, "size": size}) for size, id_ in enumerate(ids)]
    edges = [(_RELATIONSHIP, id_, ids[n % hubs]) for hubs in _HUBS for n, id_ in enumerate(ids)]
    return Delta(created_nodes=nodes, created_edges=edges)

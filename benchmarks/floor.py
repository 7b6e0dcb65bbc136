"""What the reader and the database alone need for the benchmarks' inventory.

python-calamine reads the file while the embedded engine starts; then plain batched CREATE writes
its nodes and edges. Nothing is checked or recorded. With no file, the engine only starts and stops.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from python_calamine import CalamineWorkbook

from opsgraph.graph.connection import Connection
from opsgraph.settings import Settings

BATCH = 5000
PROPERTIES = ("name", "ip", "os", "cpu_cores", "memory_gb", "environment", "role", "status")
LINKS = {
    "Location": "(h)-[:LOCATED_IN]->(o)",
    "Team": "(h)-[:MANAGED_BY]->(o)",
    "Service": "(o)-[:RUNS_ON]->(h)",
    "Organization": "(h)-[:SUPPLIED_BY]->(o)",
}


def run(connection: Connection, cypher: str, rows: list[Any]) -> None:
    for start in range(0, len(rows), BATCH):
        with connection.transaction(write=True) as transaction:
            transaction.run(cypher, rows=rows[start : start + BATCH]).consume()


def write(connection: Connection, rows: list[list[Any]]) -> None:
    for label in ("System", *LINKS):
        run(connection, f"CREATE CONSTRAINT FOR (n:{label}) REQUIRE n._id IS UNIQUE", [0])
    hosts = [{"_id": row[0], **dict(zip(PROPERTIES, row, strict=False))} for row in rows]
    run(connection, "UNWIND $rows AS row CREATE (n:System) SET n = row", hosts)
    for column, (label, pattern) in enumerate(LINKS.items(), len(PROPERTIES)):
        names = sorted({row[column] for row in rows})
        run(connection, f"UNWIND $rows AS name CREATE (:{label} {{_id: name, name: name}})", names)
        ends = f"MATCH (h:System {{_id: row[0]}}) MATCH (o:{label} {{_id: row[1]}})"
        pairs = [[row[0], row[column]] for row in rows]
        run(connection, f"UNWIND $rows AS row {ends} CREATE {pattern}", pairs)


def _rows(book: CalamineWorkbook) -> list[list[Any]]:
    return book.get_sheet_by_index(0, load_merged_cells=False).to_python()[1:]


def main() -> None:
    settings = Settings()
    settings.home.mkdir(exist_ok=True)
    connection = Connection(settings)
    with ThreadPoolExecutor(1) as pool:
        starting = pool.submit(connection.open)
        books = [CalamineWorkbook.from_path(name) for name in sys.argv[1:]]
        sheets = [_rows(book) for book in books]
        starting.result()
    for rows in sheets:
        write(connection, rows)
    connection.close()


if __name__ == "__main__":
    main()

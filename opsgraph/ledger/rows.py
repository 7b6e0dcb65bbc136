"""Reading and writing many rows at once, and the workspace's single values."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, Literal, TypeVar

from msgspec import json
from sqlalchemy import ARRAY, ColumnElement, Connection, Table, any_, func, literal, select

from opsgraph.ledger.schema import facts

T = TypeVar("T")
SLICE = 5000  # names that are read, resolved and written together
_ROWS_PER_INSERT = 500
Fact = Literal["id", "ontology", "graph_position", "extracted_under", "threshold"]


def slices(values: Iterable[T], size: int = SLICE) -> Iterator[list[T]]:
    remaining = iter(values)
    while part := list(islice(remaining, size)):
        yield part


def insert_rows(
    connection: Connection, table: Table, columns: Sequence[str], rows: Iterable[tuple[Any, ...]]
) -> None:
    """Straight to the driver, many rows a statement: work per row would double an import's."""
    blank = "?" if connection.dialect.paramstyle == "qmark" else "%s"
    names = ", ".join(f'"{column}"' for column in columns)
    one_row = f"({', '.join([blank] * len(columns))})"
    for part in slices(rows, _ROWS_PER_INSERT):
        statement = f"INSERT INTO {table.name} ({names}) VALUES {', '.join([one_row] * len(part))}"
        connection.exec_driver_sql(statement, tuple(chain.from_iterable(part)))


def among(connection: Connection, column: Any, values: list[Any]) -> ColumnElement[bool]:
    """`column IN values` with one bound value, since binding each costs more than finding it."""
    if connection.dialect.name == "sqlite":
        listed = func.json_each(json.encode(values).decode()).table_valued("value")
        condition: ColumnElement[bool] = column.in_(select(listed.c.value))
    else:
        condition = column == any_(literal(values, ARRAY(column.type)))
    return condition


def delete_among(
    connection: Connection, column: Any, values: Iterable[Any], *also: ColumnElement[bool]
) -> None:
    for part in slices(values):
        connection.execute(column.table.delete().where(among(connection, column, part), *also))


def select_among(
    connection: Connection, query: Any, column: Any, values: Iterable[Any]
) -> Iterator[Any]:
    for part in slices(values):
        yield from connection.execute(query.where(among(connection, column, part))).all()


def fact(connection: Connection, name: Fact) -> str:
    return connection.scalar(select(facts.c.value).where(facts.c.name == name)) or ""


def set_fact(connection: Connection, name: Fact, value: str) -> None:
    connection.execute(facts.delete().where(facts.c.name == name))
    connection.execute(facts.insert().values(name=name, value=value))

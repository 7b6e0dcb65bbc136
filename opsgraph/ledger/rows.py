"""Reading and writing many rows at once, and the workspace's single values."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice
from typing import Any, Literal, TypeVar

from msgspec import json
from sqlalchemy import (
    ARRAY,
    ColumnElement,
    Connection,
    CursorResult,
    Table,
    any_,
    bindparam,
    func,
    select,
)

from opsgraph.ledger.schema import facts

T = TypeVar("T")
SLICE = 5000  # names that are read, resolved and written together
_ROWS_PER_INSERT = 500
Fact = Literal["id", "ontology", "graph_position", "extracted_under", "threshold"]
# Built once: building a statement takes longer than running it, and each file asks often.
_FACT = select(facts.c.value).where(facts.c.name == bindparam("name"))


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


@cache
def _among(dialect: str, column: Any) -> ColumnElement[bool]:
    """`column IN :among`, with one bound value, since binding each costs more than finding it."""
    if dialect == "sqlite":
        listed = func.json_each(bindparam("among")).table_valued("value")
        condition: ColumnElement[bool] = column.in_(select(listed.c.value))
    else:
        condition = column == any_(bindparam("among", type_=ARRAY(column.type)))
    return condition


def _each_slice(
    connection: Connection, statement: Any, column: Any, values: Iterable[Any]
) -> Iterator[CursorResult[Any]]:
    dialect = connection.dialect.name
    for part in slices(values):
        among = json.encode(part).decode() if dialect == "sqlite" else part
        yield connection.execute(statement.where(_among(dialect, column)), {"among": among})


def delete_among(
    connection: Connection, column: Any, values: Iterable[Any], *also: ColumnElement[bool]
) -> None:
    for result in _each_slice(connection, column.table.delete().where(*also), column, values):
        result.close()


def select_among(
    connection: Connection, query: Any, column: Any, values: Iterable[Any]
) -> Iterator[Any]:
    for result in _each_slice(connection, query, column, values):
        yield from result.all()


def fact(connection: Connection, name: Fact) -> str:
    return connection.scalar(_FACT, {"name": name}) or ""


def set_fact(connection: Connection, name: Fact, value: str) -> None:
    connection.execute(facts.delete().where(facts.c.name == name))
    connection.execute(facts.insert().values(name=name, value=value))

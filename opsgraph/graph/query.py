"""Runs a user's Cypher: read-only, within a time limit, with the same values on both engines."""

from __future__ import annotations

import secrets
import threading
import time
from collections.abc import Mapping
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any

from opsgraph.errors import OpsgraphError, QueryError, UnavailableError, UsageError
from opsgraph.graph import dates, guard, rewrite
from opsgraph.graph.connection import Connection, is_outage, message_of
from opsgraph.graph.tokens import tokenize

if TYPE_CHECKING:
    from neo4j import Transaction

_GRACE_SECONDS = 5  # for an engine to end a query that it was told to end
_PAUSE_SECONDS = 0.1
_LONGEST_QUERY = 100_000
_REACHING_OUT = ("LoadCSV", "ProcedureCall")  # operators in Neo4j's plans

_Table = tuple[list[str], list[list[Any]]]


@dataclass(frozen=True)
class QueryResult:
    columns: list[str]
    rows: list[list[Any]]  # JSON values
    truncated: bool = False  # there are more rows than `max_rows`
    warnings: tuple[str, ...] = ()


def run_query(
    connection: Connection,
    cypher: str,
    parameters: Mapping[str, Any],
    max_rows: int | None,
    seconds: float,
) -> QueryResult:
    if max_rows is not None and max_rows < 0:
        raise UsageError("The number of rows cannot be negative.")
    if len(cypher) > _LONGEST_QUERY:
        raise QueryError(
            f"The query is longer than {_LONGEST_QUERY:,} characters.", "Pass data as parameters."
        )
    tokens = tokenize(cypher)
    guard.check(tokens)
    text = rewrite.rewritten(cypher, tokens, connection.embedded)
    run = _Run(connection, text, parameters, None if max_rows is None else max_rows + 1, seconds)
    keys, rows = run.table()
    # The embedded engine names no columns when there are no rows.
    columns = rewrite.columns(cypher, tokens)
    if columns is None:
        columns = sorted(keys)
        rows = [[row[keys.index(column)] for column in columns] for row in rows]
    elif rows and len(keys) != len(columns):
        raise QueryError(
            "The engine did not return the columns that the query names.",
            "Compute each value in a WITH clause, then return it under a name of its own.",
        )
    warnings = (dates.WARNING,) if dates.compares_text_with_date(tokens, parameters) else ()
    kept = rows[:max_rows]
    return QueryResult(columns, kept, len(kept) < len(rows), warnings)


@dataclass
class _Run:
    """Runs in a thread, as neither engine can be trusted to end every query in time."""

    connection: Connection
    cypher: str
    parameters: Mapping[str, Any]
    most_rows: int | None
    seconds: float

    def table(self) -> _Table:
        try:
            return self._attempt()
        except UnavailableError:
            if not self.connection.embedded:
                raise
        return self._attempt()  # another command may have restarted the engine

    def _attempt(self) -> _Table:
        self.connection.open()  # the engine's start is not the query's time
        # The embedded engine ignores the driver's time limit, and finds a query by its text.
        tag = f"\n// {secrets.token_hex(8)}" if self.connection.embedded else ""
        answer: Future[_Table] = Future()
        worker = threading.Thread(target=self._answer, args=(answer, tag), daemon=True)
        worker.start()
        try:
            if wait([answer], self.seconds).done:
                return answer.result()
            raise self._past_time_limit()
        finally:
            self._end(worker, tag)

    def _answer(self, answer: Future[_Table], tag: str) -> None:
        try:
            with self.connection.transaction(for_user=True, seconds=self.seconds) as transaction:
                # Before the transaction ends: the embedded engine then computes unread rows.
                answer.set_result(self._fetch(transaction, self.cypher + tag))
        except Exception as error:
            if not answer.done():
                answer.set_exception(error)

    def _fetch(self, transaction: Transaction, cypher: str) -> _Table:
        from neo4j.exceptions import Neo4jError

        from opsgraph.graph.values import plain_rows

        parameters, deadline = dict(self.parameters), time.monotonic() + self.seconds
        try:
            if not self.connection.embedded:
                _check_plan(transaction, cypher, parameters)
            result = transaction.run(cypher, parameters)
            rows = []
            for record in islice(result, self.most_rows):
                if time.monotonic() > deadline:
                    raise self._past_time_limit()
                rows.append(list(record))
            return list(result.keys()), plain_rows(rows, transaction)
        except Neo4jError as error:
            raise self._explained(error) from error
        except (TypeError, ValueError, OverflowError) as error:
            raise QueryError(f"A value does not fit a query: {message_of(error)}.") from error

    def _explained(self, error: Exception) -> OpsgraphError:
        code, message = getattr(error, "code", None) or "", message_of(error)
        if "TimedOut" in code:
            return self._past_time_limit()
        if is_outage(error) and "Memory" not in code:
            return self.connection.explained(error)
        return QueryError(f"The query failed: {message}.")

    def _past_time_limit(self) -> QueryError:
        return QueryError(
            f"The query took longer than its time limit of {self.seconds:g} s.",
            "Bound its paths (-[*1..4]-), name labels, or raise OPSGRAPH_QUERY_SECONDS.",
        )

    def _end(self, worker: threading.Thread, tag: str) -> None:
        """See to it that the embedded engine stops working on the query; Neo4j does so itself."""
        deadline = time.monotonic() + _GRACE_SECONDS
        worker.join(_PAUSE_SECONDS)
        while tag and worker.is_alive():
            if time.monotonic() > deadline:  # a loop within one expression takes no orders
                self.connection.kill_engine()
                return
            with suppress(OpsgraphError), self.connection.transaction() as transaction:
                for query in transaction.run("SHOW TRANSACTIONS").data():
                    if tag in (query["currentQuery"] or ""):
                        transaction.run("TERMINATE TRANSACTIONS $id", id=query["transactionId"])
            worker.join(_PAUSE_SECONDS)


def _check_plan(transaction: Transaction, cypher: str, parameters: dict[str, Any]) -> None:
    """Neo4j's own reading of the query, since its free edition has no read-only accounts."""
    summary = transaction.run(f"EXPLAIN {cypher}", parameters).consume()
    steps = [summary.plan or {}]
    for step in steps:
        steps += step.get("children", [])
        if summary.query_type != "r" or step.get("operatorType", "").startswith(_REACHING_OUT):
            raise QueryError("This query is not allowed: queries only read the graph.")

"""Runs users' own Python rules. Each answer is stored, so the graph never waits on a repeat."""

import pkgutil

from sqlalchemy import Connection, select

from opsgraph.ledger.rows import delete_among, insert_rows
from opsgraph.ledger.schema import look_ups
from opsgraph.text import digest


class LookUps:
    """The gate's `look_up` for one extraction."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._fresh: dict[str, str | None] = {}
        self.failed = False  # the next import tries those again

    def __call__(self, function: str, value: str) -> str | None:
        id_ = digest(function, value)
        if id_ in self._fresh:
            return self._fresh[id_]
        query = select(look_ups.c.problem).where(look_ups.c.id == id_)
        if stored := self._connection.execute(query).first():
            problem: str | None = stored.problem
            return problem
        try:
            answer = pkgutil.resolve_name(function)(value)
        except Exception as error:  # the user's code may raise anything
            self.failed = True
            return f"{function} could not check it ({type(error).__name__}: {error})"
        if answer is not None and not isinstance(answer, str):
            self.failed = True
            return f"{function} must return None or the problem as text, not {answer!r}"
        self._fresh[id_] = answer or None
        return answer or None

    def store(self, connection: Connection) -> None:
        delete_among(connection, look_ups.c.id, self._fresh)
        insert_rows(connection, look_ups, ("id", "problem"), self._fresh.items())

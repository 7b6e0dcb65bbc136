"""The append-only log of decisions."""

from dataclasses import dataclass

from msgspec import json, structs
from sqlalchemy import Connection, desc

from opsgraph.ledger.schema import decisions
from opsgraph.ontology.questions import Decision

_NEWEST = decisions.select().order_by(desc("number")).limit(1)


@dataclass(frozen=True)
class Entry:
    decision: Decision
    undone: Decision | None  # who revoked it, when and why


def newest(connection: Connection) -> str:
    """Differs whenever the log does."""
    row = connection.execute(_NEWEST).first()
    return f"{row.number} {row.decision}" if row else ""


def append(connection: Connection, decision: Decision, revokes: int | None = None) -> None:
    row = {"decision": json.encode(decision).decode(), "revokes": revokes}
    connection.execute(decisions.insert(), row)


def log(connection: Connection) -> list[Entry]:
    made: list[Decision] = []
    undone: dict[int, Decision] = {}
    for number, text, revokes in connection.execute(decisions.select().order_by("number")):
        decision = structs.replace(json.decode(text, type=Decision), number=number)
        if revokes is None:
            made.append(decision)
        else:
            undone[revokes] = decision
    return [Entry(decision, undone.get(decision.number)) for decision in made]

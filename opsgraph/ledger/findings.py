"""Open questions. A review item is all the findings that share an id."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from msgspec import msgpack
from sqlalchemy import Connection, func, select

from opsgraph.ledger.rows import delete_among, insert_rows, select_among
from opsgraph.ledger.schema import findings
from opsgraph.ontology.questions import Question

_questions = msgpack.Decoder(Question)
SOURCE_OWNER = "source:"  # what extracting raises
# What resolving raises: about a name, a family of near names, and the links that start at a name.
NAME_OWNER, KIN_OWNER, LINKS_OWNER = "name:", "kin:", "links:"


class Finding(NamedTuple):
    owner: str  # "source:3", "name:web01", "kin:acme", "links:web01", "pair:3:7"
    source: int
    question: Question


def replace(connection: Connection, owners: Iterable[str], found: Iterable[Finding]) -> None:
    delete_among(connection, findings.c.owner, owners)
    rows = ((owner, q.id, source, q.count, msgpack.encode(q)) for owner, source, q in found)
    insert_rows(connection, findings, ("owner", "item", "source", "count", "question"), rows)


def owners_of(connection: Connection, source: int, prefix: str) -> list[str]:
    query = select(findings.c.owner).distinct().where(findings.c.source == source)
    return list(connection.scalars(query.where(findings.c.owner.startswith(prefix))))


def owned_by(connection: Connection, owners: Iterable[str]) -> list[Finding]:
    query = select(findings.c.owner, findings.c.source, findings.c.question)
    rows = select_among(connection, query, findings.c.owner, owners)
    return [Finding(owner, source, _questions.decode(blob)) for owner, source, blob in rows]


def forget_resolved(connection: Connection) -> None:
    for prefix in (NAME_OWNER, KIN_OWNER, LINKS_OWNER):
        connection.execute(findings.delete().where(findings.c.owner.startswith(prefix)))


def counts(connection: Connection, item: str | None = None) -> dict[str, dict[int, int]]:
    """For each item, how many rows or claims each source has in it."""
    query = select(findings.c.item, findings.c.source, func.sum(findings.c["count"]))
    if item is not None:
        query = query.where(findings.c.item == item)
    found: dict[str, dict[int, int]] = defaultdict(dict)
    for id_, source, count in connection.execute(query.group_by("item", "source")):
        found[id_][source] = count
    return dict(found)


def items_of(connection: Connection, sources: Iterable[int]) -> dict[int, set[str]]:
    query = select(findings.c.source, findings.c.item).distinct()
    found: dict[int, set[str]] = defaultdict(set)
    for source, item in select_among(connection, query, findings.c.source, sources):
        found[source].add(item)
    return found


def items(connection: Connection, prefix: str = "") -> set[str]:
    query = select(findings.c.item).distinct()
    if prefix:
        query = query.where(findings.c.owner.startswith(prefix))
    return set(connection.scalars(query))


def of_source(connection: Connection, source: int, limit: int) -> list[Question]:
    query = select(findings.c.question).where(findings.c.source == source)
    return [_questions.decode(blob) for blob in connection.scalars(query.limit(limit))]


def first_questions(connection: Connection, items: Collection[str]) -> dict[str, Question]:
    firsts = select(func.min(findings.c.id)).group_by(findings.c.item)
    ids = [row[0] for row in select_among(connection, firsts, findings.c.item, items)]
    rows = select_among(connection, select(findings.c.question), findings.c.id, ids)
    return {q.id: q for q in (_questions.decode(row.question) for row in rows)}


def of_item(connection: Connection, item: str, limit: int | None = None) -> list[Finding]:
    query = select(findings.c.owner, findings.c.source, findings.c.question)
    rows = connection.execute(query.where(findings.c.item == item).order_by("id").limit(limit))
    return [Finding(owner, source, _questions.decode(blob)) for owner, source, blob in rows]

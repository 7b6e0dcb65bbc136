"""What the claims resolve to, the names still to resolve, and the graph's outbox."""

import secrets
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal

from msgspec import Struct, msgpack
from sqlalchemy import Connection, exists, func, select

from opsgraph.ledger import findings, schema
from opsgraph.ledger.rows import delete_among, insert_rows, select_among, set_fact
from opsgraph.ledger.schema import edges, entities, marks, outbox, tallies

# names: resolve the name's entities, then its edges. referrers: also every edge that ends there.
Stage = Literal["names", "referrers", "edges"]
# Type, start id, end id, and the later of its ends' `born`.
DatedEdge = tuple[str, str, str, int]


class Entity(Struct, array_like=True, gc=False):
    id: str
    type: str
    qualifier: str
    properties: dict[str, Any]
    sources: tuple[int, ...] = ()  # whose bare mentions a reviewer said are of this namesake
    # The round that created it. Removing a node takes its edges out of the graph, so an edge
    # to a node that came back must count as a new edge.
    born: int = 0


_entities = msgpack.Decoder(list[Entity])
_edges = msgpack.Decoder(list[DatedEdge])


def entities_of(connection: Connection, keys: Iterable[str]) -> dict[str, list[Entity]]:
    query = select(entities.c.key, entities.c.entities)
    rows = select_among(connection, query, entities.c.key, keys)
    return {key: _entities.decode(blob) for key, blob in rows}


def all_keys(connection: Connection) -> list[str]:
    """As one string, which is ten times as quick as a row each. No key holds white space."""
    return (connection.scalar(select(func.aggregate_strings(entities.c.key, " "))) or "").split()


def keys_from(connection: Connection, start: str, limit: int) -> list[str]:
    query = select(entities.c.key).where(entities.c.key >= start).order_by("key").limit(limit)
    return [key for key in connection.scalars(query) if key.startswith(start)]


def kin_of(connection: Connection, kins: Iterable[str]) -> Iterator[tuple[str, str]]:
    return select_among(connection, select(entities.c.kin, entities.c.key), entities.c.kin, kins)


def store_entities(
    connection: Connection, outdated: Iterable[str], new: Iterable[tuple[str, str, list[Entity]]]
) -> None:
    delete_among(connection, entities.c.key, outdated)
    rows = ((key, kin, msgpack.encode(found)) for key, kin, found in new)
    insert_rows(connection, entities, ("key", "kin", "entities"), rows)


def edges_of(connection: Connection, keys: Iterable[str]) -> dict[str, list[DatedEdge]]:
    rows = select_among(connection, select(edges.c.key, edges.c.edges), edges.c.key, keys)
    return {key: _edges.decode(blob) for key, blob in rows}


def store_edges(
    connection: Connection, outdated: Iterable[str], new: Mapping[str, list[DatedEdge]]
) -> None:
    delete_among(connection, edges.c.key, outdated)
    rows = ((key, msgpack.encode(found)) for key, found in new.items() if found)
    insert_rows(connection, edges, ("key", "edges"), rows)


def counts(connection: Connection) -> Counter[str]:
    """Entities and edges by type. No type has a relationship's name."""
    return Counter(dict(connection.execute(tallies.select()).all()))


def count_in(connection: Connection, added: Iterable[str], removed: Iterable[str]) -> None:
    """Takes the type of each entity or edge."""
    total = counts(connection) + Counter(added) - Counter(removed)
    connection.execute(tallies.delete())
    insert_rows(connection, tallies, ("type", "count"), total.items())


def mark(connection: Connection, keys: Iterable[str], stage: Stage = "names") -> None:
    if listed := list(keys):
        connection.execute(marks.insert(), {"stage": stage, "names": msgpack.encode(listed)})


def mark_all(connection: Connection) -> None:
    mark(connection, connection.scalars(select(schema.claims.c.key).distinct()))


def marked(connection: Connection, stage: Stage) -> tuple[list[int], set[str]]:
    """The marks' ids, to clear them by, and their names."""
    ids, keys = [], set()
    query = select(marks.c.id, marks.c.names).where(marks.c.stage == stage)
    for id_, blob in connection.execute(query):
        ids.append(id_)
        keys.update(msgpack.decode(blob))
    return ids, keys


def unmark(connection: Connection, ids: Iterable[int]) -> None:
    delete_among(connection, marks.c.id, ids)


def post(connection: Connection, delta: Struct) -> None:
    row = {"position": secrets.token_hex(8), "delta": msgpack.encode(delta)}
    connection.execute(outbox.insert(), row)


def next_posted(connection: Connection, after: int) -> tuple[int, str, bytes] | None:
    """Its id, position and delta."""
    query = outbox.select().where(outbox.c.id > after).order_by("id").limit(1)
    row = connection.execute(query).first()
    return (row.id, row.position, row.delta) if row else None


def posted_after(connection: Connection, id_: int) -> Iterator[bytes]:
    yield from connection.scalars(select(outbox.c.delta).where(outbox.c.id > id_).order_by("id"))


def last_posted(connection: Connection) -> int:
    return connection.scalar(select(func.max(outbox.c.id))) or 0


def acknowledge(connection: Connection, position: str) -> bool:
    """Note that the graph has everything up to `position`. False if that is not in the outbox."""
    id_ = connection.scalar(select(outbox.c.id).where(outbox.c.position == position))
    if id_ is not None:
        connection.execute(outbox.delete().where(outbox.c.id <= id_))
        set_fact(connection, "graph_position", position)
    return id_ is not None


def start_over(connection: Connection) -> None:
    """Forget what was resolved, as for an empty graph."""
    for table in (entities, edges, tallies, outbox):
        connection.execute(table.delete())
    findings.forget_resolved(connection)
    set_fact(connection, "graph_position", "")
    mark_all(connection)


def has_marks(connection: Connection) -> bool:
    return bool(connection.scalar(select(exists().select_from(marks))))


def posted(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(outbox)).scalar_one()

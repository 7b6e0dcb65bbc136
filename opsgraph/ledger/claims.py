"""Each current source's claims, indexed by name."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec import msgpack
from sqlalchemy import Connection, func, select

from opsgraph.importers.changes import Changes
from opsgraph.importers.filing import Bundle, Filed, Filing, is_subject
from opsgraph.ledger import resolved
from opsgraph.ledger.rows import SLICE, delete_among, insert_rows, select_among, slices
from opsgraph.ledger.schema import claims

Sourced = list[tuple[int, Bundle]]
_LIGHT_BYTES = 700  # of claims on a name that has one row
_decode = msgpack.Decoder(list[Bundle]).decode
_encode = msgpack.Encoder().encode


def replace(connection: Connection, source: int, filing: Filing, revised: bool) -> Changes:
    """Write only the names whose claims differ, and mark those. A first version counts none."""
    query = select(claims.c.key, claims.c.bundles).where(claims.c.source == source)
    rows = connection.execute(query.execution_options(yield_per=SLICE))
    left = {key: hash(packed) for key, packed in rows}  # the bytes would not fit in memory
    is_revision, changes, touched = revised or bool(left), Changes(), list[str]()
    for filed in filing:
        encoded = ((key, _encode(filed[key])) for key in sorted(filed))
        new = {key: packed for key, packed in encoded if left.pop(key, None) != hash(packed)}
        if is_revision:
            _take_out(connection, source, list(new), filed, changes)
        made = ((key, source, is_subject(filed[key]), packed) for key, packed in new.items())
        insert_rows(connection, claims, ("key", "source", "subject", "bundles"), made)
        touched += new
    for gone in slices(left):
        _take_out(connection, source, gone, {}, changes)
    resolved.mark(connection, [*touched, *left])
    return changes


def _take_out(
    connection: Connection, source: int, keys: list[str], filed: Filed, changes: Changes
) -> None:
    """Deletes the claims on these keys, and counts how `filed` differs from them."""
    query = select(claims.c.key, claims.c.bundles).where(claims.c.source == source)
    old = dict(select_among(connection, query, claims.c.key, keys))
    for key in keys:
        changes.count(_decode(old[key]) if key in old else [], filed.get(key, []))
    delete_among(connection, claims.c.key, old, claims.c.source == source)


def differences(connection: Connection, old: int, new: int) -> Changes:
    changes, before, after = Changes(), of_source(connection, old), of_source(connection, new)
    for key in before.keys() | after.keys():
        changes.count(before.get(key, []), after.get(key, []))
    return changes


def drop(connection: Connection, source: int) -> None:
    resolved.mark(connection, keys_of(connection, source))
    connection.execute(claims.delete().where(claims.c.source == source))


def about(connection: Connection, keys: Iterable[str]) -> dict[str, Sourced]:
    found: dict[str, Sourced] = defaultdict(list)
    query = select(claims.c.key, claims.c.source, claims.c.bundles)
    for key, source, stored in select_among(connection, query, claims.c.key, keys):
        for bundle in _decode(stored):
            found[key].append((source, bundle))
    return dict(found)


def light_slices(connection: Connection, keys: Iterable[str]) -> list[list[str]]:
    """The keys in slices whose claims fit in memory together: a hub has very many.

    The names that tables have rows about come last, as they link to the others.
    """
    ordered, sizes, subjects = sorted(keys), Counter[str](), set()
    query = select(claims.c.key, func.length(claims.c.bundles), claims.c.subject)
    for key, size, is_row in select_among(connection, query, claims.c.key, ordered):
        if size > _LIGHT_BYTES:
            sizes[key] += size
        if is_row:
            subjects.add(key)
    parts: list[list[str]] = []
    room = 0
    for key in sorted(ordered, key=subjects.__contains__):
        if room <= 0:
            parts.append([])
            room = SLICE * _LIGHT_BYTES
        parts[-1].append(key)
        room -= sizes.get(key, _LIGHT_BYTES)
    return parts


def of_source(connection: Connection, source: int) -> Filed:
    query = select(claims.c.key, claims.c.bundles).where(claims.c.source == source)
    return {key: _decode(stored) for key, stored in connection.execute(query)}


def keys_of(connection: Connection, source: int) -> list[str]:
    return list(connection.scalars(select(claims.c.key).where(claims.c.source == source)))


def sources_naming(connection: Connection, keys: Iterable[str]) -> dict[str, list[int]]:
    found: dict[str, list[int]] = defaultdict(list)
    query = select(claims.c.key, claims.c.source)
    for key, source in select_among(connection, query, claims.c.key, keys):
        found[key].append(source)
    return found


def sharing_subjects(connection: Connection, keys: Iterable[str]) -> dict[int, int]:
    """For each source, how many of these names its tables have a row about."""
    shared: dict[int, int] = defaultdict(int)
    query = select(claims.c.source, func.count()).where(claims.c.subject).group_by(claims.c.source)
    for source, count in select_among(connection, query, claims.c.key, keys):
        shared[source] += count
    return shared

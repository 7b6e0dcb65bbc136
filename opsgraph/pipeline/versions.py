"""A document's life in the ledger. Each function is one step inside its caller's transaction."""

from msgspec.structs import replace
from sqlalchemy import Connection

from opsgraph.importers.changes import Changes
from opsgraph.ledger import claims, contents, decisions, documents, replies, sources, uploads
from opsgraph.ledger.database import now
from opsgraph.ledger.documents import DocumentRow
from opsgraph.ontology.questions import Decision, namesake_item, replacement_item
from opsgraph.pipeline.extracting import Extracted, align_sources, save
from opsgraph.pipeline.store import Store


def begin(connection: Connection, name: str, digest: str, arrived: float) -> bool:
    """Note that a document has this content. False if newer bytes have arrived meanwhile."""
    row = documents.get(connection, name)
    if row and row.arrived > arrived:
        return False
    if row is None or digest != (row.reading or row.digest):
        documents.record(connection, name, "version", digest)
    documents.put(connection, name, reading=digest, failure="", hindrance="", arrived=arrived)
    return True


def finish(
    store: Store, connection: Connection, name: str, digest: str, extracted: Extracted | None
) -> Changes | None:
    """Make the begun content the document's current one. Gives what differs from the last.

    `extracted` may be None if the content is the source of another document already.
    """
    row = documents.get(connection, name)
    if row is None or row.reading != digest:  # removed or overtaken meanwhile
        return None
    documents.put(connection, name, digest=digest, reading=None)
    revised = row.digest is not None and row.digest != digest
    old = sources.with_digest(connection, row.digest) if revised else None
    existing = sources.with_digest(connection, digest)
    changes = None
    if extracted and old and not existing and not documents.holding(connection, old.digest):
        # In the old version's place, so that only the claims that differ are written.
        sources.hand_over(connection, old.id, digest)
        changes = save(store, connection, old.id, extracted, revised=True)
    else:
        source = existing.id if existing else sources.add(connection, digest)
        if extracted:
            save(store, connection, source, extracted)
        if old:
            changes = claims.differences(connection, old.id, source)
    if changes:
        documents.describe_version(connection, name, digest, str(changes))
    if row.digest != digest:
        align_sources(connection, store.rulings(connection), name, [row.digest, digest])
    return changes


def fail(connection: Connection, name: str, reason: str, arrived: float) -> None:
    """The newest bytes are unreadable. The last readable version's facts stay."""
    row = documents.get(connection, name)
    if row and row.arrived > arrived:
        return
    if row is None or row.failure != reason:
        documents.record(connection, name, "unreadable", detail=reason)
    documents.put(connection, name, failure=reason, reading=None, arrived=arrived)


def rename(store: Store, connection: Connection, old: DocumentRow, name: str) -> None:
    """`name` carries on `old`: it takes its history and, if it has none of its own, its content."""
    existing = documents.get(connection, name)
    if existing is None or existing.digest is None:
        documents.put(connection, name, digest=old.digest)
    documents.move_history(connection, old.name, name)
    documents.delete(connection, old.name)
    documents.record(connection, name, "renamed", detail=old.name)
    _hand_on_decisions(connection, old.name, name)
    align_sources(connection, store.rulings(connection), name, [old.digest])


def _hand_on_decisions(connection: Connection, old: str, new: str) -> None:
    """Decisions name documents, so each that names `old` is made again for `new`."""
    for made in (entry.decision for entry in decisions.log(connection) if not entry.undone):
        if old in made.documents:
            note = Decision(item=made.item, verb=made.verb, by=made.by, at=now(), why=f"Now {new}.")
            decisions.append(connection, note, revokes=made.number)
            named = tuple(new if name == old else name for name in made.documents)
            answer = new if made.answer == old else made.answer
            item = _dismissed_item(made.names, named) if made.verb == "dismiss" else made.item
            decisions.append(connection, replace(made, item=item, documents=named, answer=answer))


def _dismissed_item(names: tuple[str, ...], named: tuple[str, ...]) -> str:
    """The id that the question has under its documents' new names."""
    return namesake_item(names[0], names[1], named[0]) if names else replacement_item(named)


def prune(store: Store, connection: Connection, row: DocumentRow) -> None:
    """Retract a document whose file is gone. Its text and replies stay, should it come back."""
    documents.put(connection, row.name, digest=None, reading=None, failure="", hindrance="")
    documents.record(connection, row.name, "pruned")
    copies = documents.holding(connection, row.digest) if row.digest else []
    heir = min(copies, default=row.name)  # the file may only have moved
    if copies:
        _hand_on_decisions(connection, row.name, heir)
    align_sources(connection, store.rulings(connection), heir, [row.digest])


def erase(store: Store, connection: Connection, row: DocumentRow) -> None:
    """Retract a document, and erase each version's text and replies that no other has held."""
    held = {version.digest for version in documents.history(connection, row.name)}
    documents.delete(connection, row.name)
    uploads.erase(connection, row.name)
    align_sources(connection, store.rulings(connection), row.name, [row.digest])
    for digest in filter(None, held):
        if not documents.ever_held(connection, digest):
            contents.erase(connection, digest)
            replies.erase(connection, digest)

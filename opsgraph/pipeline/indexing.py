"""Brings the search index up to the ledger's sources."""

from sqlalchemy import Connection

from opsgraph.document import Document
from opsgraph.ledger import contents, sources
from opsgraph.pipeline.containing import indexing
from opsgraph.pipeline.store import Progress, Store

Content = tuple[str, Document]  # with its digest


def index_due(store: Store, progress: Progress, at_hand: Content | None = None) -> None:
    with store.ledger.read() as connection:
        wanted = sources.stamps(connection)
    indexed = store.index.stamps()
    due = [source for source, stamp in wanted.items() if indexed.get(source) != stamp]
    for done, source in enumerate(due, 1):
        with store.ledger.read() as connection:
            digest = sources.digests_of(connection, [source]).get(source)
            report = sources.report_of(connection, source)
            document = _document(connection, digest, at_hand) if digest else None
        if digest and document and report:
            with indexing(store.ledger, digest):
                store.index.put(source, wanted[source], document, report.tables)
        progress("Indexing text", done, len(due))
    # Last, so that text which has moved to another source keeps its vectors.
    for source in indexed.keys() - wanted.keys():
        store.index.remove(source)


def _document(connection: Connection, digest: str, at_hand: Content | None) -> Document:
    return at_hand[1] if at_hand and at_hand[0] == digest else contents.load(connection, digest)

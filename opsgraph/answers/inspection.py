"""One document's claims and raw replies, extracted afresh from the ledger."""

from typing import Any

from msgspec import structs

from opsgraph.errors import NotFoundError
from opsgraph.gate import claim_rows
from opsgraph.importers.model.replay import layers
from opsgraph.ledger import contents, documents, replies, sources
from opsgraph.pipeline.extracting import extract_content
from opsgraph.pipeline.store import Store


def show(store: Store, text: str) -> dict[str, Any]:
    """`claims`, the `unverified` index, `disagreements` and `model_reply`, kept apart."""
    with store.ledger.read() as connection:
        name, digest = _current(documents.find(connection, text))
        document = contents.load(connection, digest)
        outcome = extract_content(store, connection, digest, document).outcome
    model_reply = [
        {"where": chunk.where, "accepted": chunk.state == "accepted", "reason": chunk.reason}
        for chunk in outcome.report.chunks
        if chunk.state != "waiting"
    ]
    return {"document": name, **claim_rows(document, outcome.checked), "model_reply": model_reply}


def raw(store: Store, text: str) -> list[dict[str, Any]]:
    """Every reply to the document's chunks, beside what each layer made of it."""
    with store.ledger.read() as connection:
        digest = _current(documents.find(connection, text))[1]
        source = sources.with_digest(connection, digest)
        report = source and sources.report_of(connection, source.id)
        places = {chunk.key: chunk.where for chunk in (report.chunks if report else ())}
        in_use = replies.current(connection, list(places))
        context = store.rulings(connection).context()
        return [
            {
                "where": places[reply.chunk],
                "at": at,
                "in_use": in_use[reply.chunk] == reply,
                **structs.asdict(reply),
                "layers": layers(reply, context),
            }
            for at, reply in replies.every(connection, places)
        ]


def _current(row: documents.DocumentRow) -> tuple[str, str]:
    if row.digest is None:
        raise NotFoundError(f"{row.name} has no readable version.", row.failure)
    return row.name, row.digest

"""Extracts a content under the rulings and replies of the moment, and saves its claims."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

from msgspec import json, structs
from sqlalchemy import Connection

from opsgraph.document import Document
from opsgraph.importers.changes import Changes
from opsgraph.importers.extract import Inputs, Outcome, extract
from opsgraph.importers.filing import Filing
from opsgraph.ledger import claims, contents, documents, findings, replies, resolved, sources
from opsgraph.ledger.database import Transactions
from opsgraph.ledger.documents import DocumentRow
from opsgraph.ledger.findings import NAME_OWNER, SOURCE_OWNER, Finding
from opsgraph.ledger.rows import fact
from opsgraph.ontology.rulings import Rulings
from opsgraph.pipeline.look_ups import LookUps
from opsgraph.pipeline.replacements import PAIR_OWNER, rename_in_suggestions, suggest_replacements
from opsgraph.pipeline.store import Store
from opsgraph.text import digest as digest_of

# Kept among a source's consulted terms, which hold no spaces, to find it by.
HAS_DRAWINGS, LOOK_UP_FAILED, IS_REPLACED = "has drawings", "look-up failed", "is replaced"


@dataclass(frozen=True)
class Extracted:
    digest: str
    outcome: Outcome
    look_ups: LookUps
    basis: tuple[object, ...]  # what it was extracted under; if that has moved on, it is stale


def extract_content(
    store: Store, connection: Connection, digest: str, document: Document | None = None
) -> Extracted:
    look_ups = LookUps(connection)
    inputs = Inputs(
        store.rulings(connection),
        float(fact(connection, "threshold")),
        partial(replies.current, connection),
        look_ups,
    )
    outcome = extract(document or contents.load(connection, digest), inputs)
    return Extracted(digest, outcome, look_ups, _basis(store, connection, outcome))


def chunk_keys(outcome: Outcome) -> list[str]:
    return [reading.key for reading in outcome.report.chunks]


def save(
    store: Store, connection: Connection, source: int, extracted: Extracted, revised: bool = False
) -> Changes:
    outcome, digest = extracted.outcome, extracted.digest
    rulings = store.rulings(connection)
    replaced = bool(successor_of(connection, digest, rulings))
    if replaced:  # its text stays searchable, and it states nothing
        summary = structs.replace(outcome.summary, entities=0, subjects=0, relationships=0, drawn=0)
        report = structs.replace(outcome.report, passed={}, held={})
        nothing = Filing((), rulings)
        outcome = replace(outcome, claims=nothing, questions=[], summary=summary, report=report)
    changes = claims.replace(connection, source, outcome.claims, revised)
    owner = f"{SOURCE_OWNER}{source}"
    findings.replace(connection, [owner], (Finding(owner, source, q) for q in outcome.questions))
    extracted.look_ups.store(connection)
    replies.note_chunks(connection, digest, chunk_keys(outcome))

    flags = {
        HAS_DRAWINGS: outcome.summary.drawn or _has_open_links(outcome),
        LOOK_UP_FAILED: extracted.look_ups.failed,
        IS_REPLACED: replaced,
    }
    consulted = outcome.consulted | {flag for flag, raised in flags.items() if raised}
    reader = contents.reader_of(connection, digest) or ""
    stamp = digest_of(digest, reader, json.encode(outcome.report.tables).decode())
    sources.save(connection, source, outcome.summary, outcome.report, consulted, stamp)
    suggest_replacements(connection, source, outcome)
    if extracted.basis != _basis(store, connection, outcome):
        sources.make_stale(connection, [source])
    return changes


def _has_open_links(outcome: Outcome) -> bool:
    """As with an arrow, the reading of a link between two unsettled names is left to resolving."""
    return any(len(starts) != 1 != len(ends) for _, starts, ends in outcome.checked.link_kinds)


def extract_stale(store: Store, ledger: Transactions, digest: str) -> None:
    with ledger.read() as connection:
        if sources.with_digest(connection, digest) is None:
            return
        extracted = extract_content(store, connection, digest)
    with ledger.write() as connection:
        if source := sources.with_digest(connection, digest):
            save(store, connection, source.id, extracted)


def successor_of(connection: Connection, digest: str, rulings: Rulings) -> str:
    """The document that replaces this content, and so each copy of it."""
    first = successor = _said_to_replace(connection, digest, rulings)
    passed = set()
    while successor and successor.digest and successor.digest not in passed:
        passed.add(successor.digest)
        successor = _said_to_replace(connection, successor.digest, rulings)
    # Contents that replace each other in a circle all stay.
    return first.name if first and digest not in passed else ""


def _said_to_replace(connection: Connection, digest: str, rulings: Rulings) -> DocumentRow | None:
    holders = sorted(documents.holding(connection, digest)) if rulings.replaced else ()
    named = (rulings.replaced[name] for name in holders if name in rulings.replaced)
    rows = (documents.get(connection, name) for name in named)
    return next((row for row in rows if row and row.digest not in (None, digest)), None)


def align_sources(
    connection: Connection, rulings: Rulings, name: str, digests: Iterable[str | None]
) -> None:
    """After a document has taken up or given up these contents: a source for each that is held."""
    for digest in filter(None, digests):
        source = sources.with_digest(connection, digest)
        if not documents.holding(connection, digest):
            if source:
                _retract(connection, source.id)
        elif source is None:
            sources.add(connection, digest)
        else:  # questions name a source by its first document
            owners = findings.owners_of(connection, source.id, NAME_OWNER)
            resolved.mark(connection, (owner.removeprefix(NAME_OWNER) for owner in owners))
            rename_in_suggestions(connection, source.id)
    resolved.mark(connection, (key for key, meant in rulings.identified.items() if name in meant))
    if name in rulings.replaced or name in rulings.replaced.values():
        align_replaced(connection, rulings)


def align_replaced(connection: Connection, rulings: Rulings) -> None:
    digests = {row.digest for row in documents.named(connection, rulings.replaced) if row.digest}
    now = sources.with_digests(
        connection, (d for d in digests if successor_of(connection, d, rulings))
    )
    before = set(sources.consulting(connection, [IS_REPLACED]))
    sources.make_stale(connection, before ^ {source.id for source in now.values()})


def _retract(connection: Connection, source: int) -> None:
    claims.drop(connection, source)
    owners = [f"{SOURCE_OWNER}{source}", *findings.owners_of(connection, source, PAIR_OWNER)]
    findings.replace(connection, owners, ())
    sources.delete(connection, source)


def _basis(store: Store, connection: Connection, outcome: Outcome) -> tuple[object, ...]:
    return (
        store.edition(connection),
        fact(connection, "threshold"),
        replies.count(connection, chunk_keys(outcome)),
    )

"""What became of each document, and what to do next."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Literal

from sqlalchemy import Connection

from opsgraph.answers.facts import Facts, snapshot
from opsgraph.answers.sections import Section, notice_text, sections_of
from opsgraph.importers.changes import Changes
from opsgraph.importers.extract import Summary
from opsgraph.importers.model.prompt import prompt_version
from opsgraph.ledger import claims, documents, findings, replies, sources
from opsgraph.ledger.documents import DocumentRow
from opsgraph.ledger.replies import Spending
from opsgraph.ledger.sources import SourceRow
from opsgraph.pipeline.catch_up import is_behind
from opsgraph.pipeline.extracting import successor_of
from opsgraph.pipeline.store import Store

Status = Literal["failed", "incomplete", "needs_review", "loaded", "search_only"]


@dataclass(frozen=True)
class DocumentStatus:
    document: str
    status: Status
    detail: str = ""  # the cause, and the next step
    entities: int = 0
    relationships: int = 0
    open_items: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)  # what was masked or could not be read
    repairs: dict[str, int] = field(default_factory=dict)  # to the model's replies, by kind
    omissions: dict[str, int] = field(default_factory=dict)
    outdated_replies: int = 0  # made under an older prompt or ontology
    change: str = ""  # in an import: new, revised or unchanged
    changes: Changes | None = None
    sections: list[Section] = field(default_factory=list)  # when one document is asked for


@dataclass(frozen=True)
class Report:
    documents: list[DocumentStatus]
    total: int  # of documents; `documents` may be one page of them
    open_items: int
    graph_is_behind: bool
    pending_vectors: int
    spent: Spending  # on the model, in this workspace's whole life
    passed_over: int = 0  # in an import: lock files and files of other kinds
    pruned: list[str] = field(default_factory=list)
    model_calls: int = 0  # of this import
    cost_usd: float = 0.0
    warnings: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)  # what made it fail, besides unreadable files

    @property
    def ok(self) -> bool:
        return not self.errors and all(entry.status != "failed" for entry in self.documents)


class _Statuses:
    def __init__(self, facts: Facts, has_key: bool) -> None:
        self._facts, self._has_key = facts, has_key
        self._connection, self._rulings = facts.connection, facts.rulings
        self._prompt = prompt_version(facts.rulings.ontology)

    def of(
        self, rows: Collection[DocumentRow], with_sections: bool = False
    ) -> list[DocumentStatus]:
        by_digest = sources.with_digests(self._connection, {r.digest for r in rows if r.digest})
        items = findings.items_of(self._connection, (source.id for source in by_digest.values()))
        found = []
        for row in sorted(rows, key=lambda row: row.name):
            source = by_digest.get(row.digest or "")
            open_items = items[source.id] - self._rulings.dismissed if source else set()
            found.append(self._one(row, source, sorted(open_items), with_sections))
        return found

    def _one(
        self, row: DocumentRow, source: SourceRow | None, items: list[str], with_sections: bool
    ) -> DocumentStatus:
        if source is None or source.summary is None:
            return DocumentStatus(row.name, *self._without_facts(row))
        summary = source.summary
        drawn = self._drawn_edges(source.id) if summary.drawn else Counter()
        relationships = summary.relationships + drawn.total()
        sections = sections_of(self._connection, source, items, drawn) if with_sections else []
        return DocumentStatus(
            row.name,
            *self._verdict(row, summary, items, bool(summary.entities or relationships)),
            entities=summary.entities,
            relationships=relationships,
            open_items=items,
            notices=[notice_text(notice) for notice in summary.notices],
            repairs=summary.repairs,
            omissions=summary.omissions,
            outdated_replies=sum(n for p, n in summary.prompts.items() if p != self._prompt),
            sections=sections,
        )

    def _without_facts(self, row: DocumentRow) -> tuple[Status, str]:
        if row.failure:
            return "failed", row.failure
        if row.digest is None and row.reading is None:
            return "failed", "Its file was gone, so its facts were retracted."
        return "incomplete", "Its import has not finished. If none is running, import it again."

    def _verdict(
        self, row: DocumentRow, summary: Summary, items: list[str], has_facts: bool
    ) -> tuple[Status, str]:
        if row.failure:
            return "failed", f"{row.failure} The facts of its last readable version stay."
        if row.reading:
            return self._without_facts(row)
        if successor := successor_of(self._connection, row.digest or "", self._rulings):
            return "search_only", f"Replaced by {successor}."
        to_review = f"{counted(len(items), 'question')} for `opsgraph review`." if items else ""
        if summary.waiting or summary.rejected:
            return "incomplete", f"{self._what_waits(row, summary)} {to_review}".strip()
        if items:
            return "needs_review", to_review
        return ("loaded", "") if has_facts else ("search_only", "It states no facts.")

    def _what_waits(self, row: DocumentRow, summary: Summary) -> str:
        unread = f"{counted(summary.waiting + len(summary.rejected), 'passage')} not yet read."
        if reason := row.hindrance or next(iter(summary.rejected), ""):
            return f"{unread} {reason} Import it again to go on."
        first = "Import" if self._has_key else "Set ANTHROPIC_API_KEY and import"
        return f"{unread} {first} it again to have the model read its prose."

    def _drawn_edges(self, source: int) -> Counter[int]:
        """By block, the edges that this source's diagrams have come to."""
        filed = claims.of_source(self._connection, source).items()
        starts = [key for key, bundles in filed if any(not k.start.types for k in bundles[0].links)]
        return Counter(
            link.evidence.block or 0
            for edge in self._facts.edges_from(starts)
            for stated_in, _, link in edge.links
            if stated_in == source and not link.start.types
        )


def is_unread(row: DocumentRow, source: SourceRow | None) -> bool:
    """Whether the document's newest bytes may state more than its claims do."""
    if row.failure or row.reading or source is None or source.summary is None:
        return True
    return bool(source.summary.waiting or source.summary.rejected)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def report(store: Store, pick: Callable[[Connection], list[DocumentRow]], detailed: bool) -> Report:
    with snapshot(store) as facts:
        connection = facts.connection
        listed = _Statuses(facts, store.settings.api_key is not None).of(pick(connection), detailed)
        return Report(
            listed,
            total=documents.count_present(connection),
            open_items=len(findings.items(connection) - facts.rulings.dismissed),
            graph_is_behind=is_behind(connection),
            pending_vectors=store.index.pending_vectors(),
            spent=replies.spending(connection),
        )

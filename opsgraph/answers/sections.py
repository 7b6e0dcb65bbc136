"""How each sheet, table, slide and section of one document ended, and why."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from msgspec.structs import replace
from sqlalchemy import Connection

from opsgraph.document import Document, Notice
from opsgraph.importers.extract import Report
from opsgraph.importers.readings import TableReading
from opsgraph.ledger import contents, documents, findings, sources
from opsgraph.ledger.sources import SourceRow
from opsgraph.ontology.questions import Question

Ending = Literal["loaded", "in_review", "search_only", "not_read"]
_FINDINGS_PLACED = 2000  # enough to find the parts that a document's questions are about


@dataclass(frozen=True)
class UnderstoodTable:
    where: str
    layout: str
    outcome: str
    type: str
    note: str
    columns: list[tuple[str, str]]  # header and meaning


@dataclass(frozen=True)
class Section:
    kind: str
    where: str
    outcome: Ending
    reason: str
    claims: int  # entities and relationships that passed the gate
    tables: list[UnderstoodTable] = field(default_factory=list)


def sections_of(
    connection: Connection, source: SourceRow, items: Collection[str], drawn: Mapping[int, int]
) -> list[Section]:
    report = sources.report_of(connection, source.id)
    if report is None:
        return []
    asked = findings.of_source(connection, source.id, _FINDINGS_PLACED)
    document = contents.load_sparse(connection, source.digest)
    name = min(documents.holding(connection, source.digest))
    return describe(document, report, (_own(q, name) for q in asked if q.id in items), drawn)


def _own(question: Question, document: str) -> Question:
    """A conflict holds a passage of each of its two documents."""
    if question.cause != "conflict":
        return question
    sides = zip(question.subject[1:], question.examples, strict=True)
    return replace(question, examples=tuple(shown for name, shown in sides if name == document))


def describe(
    document: Document, report: Report, questions: Iterable[Question], drawn: Mapping[int, int]
) -> list[Section]:
    part_of = [block.part for block in document.blocks]
    passed: Counter[int] = Counter()
    for block, count in (*report.passed.items(), *drawn.items()):
        passed[part_of[block]] += count
    unfinished = {part_of[block]: ending for block, ending in _unfinished(report, questions)}
    tables: dict[int, list[TableReading]] = defaultdict(list)
    for table in report.tables:
        tables[part_of[table.block]].append(table)

    def ending(part: int) -> tuple[Ending, str]:
        if part in unfinished:
            return unfinished[part]
        if passed[part]:
            return "loaded", ""
        notes = " ".join(table.note for table in tables[part] if table.outcome != "read")
        return "search_only", notes or "It states no facts."

    return [
        Section(part.kind, part.place, *ending(n), passed[n], [_understood(t) for t in tables[n]])
        for n, part in enumerate(document.parts)
    ]


def _unfinished(
    report: Report, questions: Iterable[Question]
) -> Iterator[tuple[int, tuple[Ending, str]]]:
    """Blocks that wait for someone. Of several in one part, the last says most."""
    for block in report.held:
        yield block, ("in_review", "Claims are held for review.")
    for question in questions:
        for cited in (example.evidence.block for example in question.examples):
            if cited is not None:
                yield cited, ("in_review", question.summary)
    for chunk in report.chunks:
        if chunk.state in ("waiting", "rejected"):
            reason = chunk.reason or "Its prose waits for the model."
            yield from ((block, ("not_read", reason)) for block in chunk.blocks)


def notice_text(notice: Notice) -> str:
    return ": ".join(filter(None, (notice.where, notice.message)))


def _understood(table: TableReading) -> UnderstoodTable:
    columns = [(column.header, column.meaning) for column in table.columns if column.header]
    return UnderstoodTable(
        table.where, table.layout, table.outcome, table.type, table.note, columns
    )

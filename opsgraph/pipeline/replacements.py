"""Notices two files that look like editions of one list: does this replace that?"""

from sqlalchemy import Connection

from opsgraph.claims import Evidence
from opsgraph.importers.extract import Outcome, Report
from opsgraph.importers.readings import TableReading
from opsgraph.ledger import claims, findings, sources
from opsgraph.ledger.findings import Finding
from opsgraph.ontology.questions import Example, Question, replacement_item
from opsgraph.ontology.vocabulary import term

PAIR_OWNER = "pair:"
MOSTLY = 0.6
LEAST_ENTITIES = 3
SAMPLE = 400  # names compared; enough to tell "mostly" in a list of any length
MOST_SUGGESTED = 3
_SUMMARY = "Two files have like headers and mostly the same entities. Does one replace the other?"


def suggest_replacements(connection: Connection, source: int, outcome: Outcome) -> None:
    _ask(connection, source, _editions(connection, source, outcome))


def rename_in_suggestions(connection: Connection, source: int) -> None:
    """A question names each source by its first document, which may be another one now."""
    if owners := findings.owners_of(connection, source, PAIR_OWNER):
        paired = {finding.source for finding in findings.owned_by(connection, owners)}
        _ask(connection, source, sorted(paired - {source}))


def _ask(connection: Connection, source: int, others: list[int]) -> None:
    names = sources.documents_of(connection, [source, *others])
    found = []
    for other in filter(names.__contains__, others):  # one with no document is about to go
        pair = sorted((source, other), key=names.__getitem__)
        subject = tuple(names[side][0] for side in pair)
        id_ = replacement_item(subject)
        for side in pair:
            examples = tuple(
                Example(table.where, Evidence(table.block, table.top))
                for table in _lists(sources.report_of(connection, side))[:1]
            )
            question = Question(id_, "replacement", _SUMMARY, 1, examples, subject)
            found.append(Finding(f"{PAIR_OWNER}{pair[0]}:{pair[1]}", side, question))
    findings.replace(connection, findings.owners_of(connection, source, PAIR_OWNER), found)


def _editions(connection: Connection, source: int, outcome: Outcome) -> list[int]:
    headers, count = _headers(outcome.report), outcome.summary.subjects
    if count < LEAST_ENTITIES or not headers:
        return []
    sample = outcome.claims.subjects[:: count // SAMPLE + 1]
    shared = claims.sharing_subjects(connection, sample)
    likely = [s for s, n in shared.items() if s != source and n >= MOSTLY * len(sample)]
    likely = sorted(likely, key=lambda other: -shared[other])[: 10 * MOST_SUGGESTED]
    rows = sources.with_digests(connection, sources.digests_of(connection, likely).values())
    editions = []
    for other in sorted(rows.values(), key=lambda row: (-shared[row.id], row.digest)):
        in_both = count * shared[other.id] / len(sample)
        if other.summary and in_both >= MOSTLY * other.summary.subjects:
            theirs = _headers(sources.report_of(connection, other.id))
            if len(headers & theirs) >= MOSTLY * len(headers | theirs):
                editions.append(other.id)
    return editions[:MOST_SUGGESTED]


def _lists(report: Report | None) -> list[TableReading]:
    tables = report.tables if report else ()
    return [table for table in tables if table.type and table.columns and table.layout != "form"]


def _headers(report: Report | None) -> set[str]:
    return {term(column.header) for table in _lists(report) for column in table.columns}

"""Notices two files that look like editions of one list: does this replace that?"""

from sqlalchemy import Connection

from opsgraph.claims import Evidence
from opsgraph.importers.extract import Outcome, Report
from opsgraph.importers.filing import is_subject
from opsgraph.ledger import claims, findings, sources
from opsgraph.ledger.findings import Finding
from opsgraph.ontology.questions import Example, Question, item_id
from opsgraph.ontology.vocabulary import term

PAIR_OWNER = "pair:"
MOSTLY = 0.6
LEAST_ENTITIES = 3
SAMPLE = 400  # names compared; enough to tell "mostly" in a list of any length
MOST_SUGGESTED = 3


def suggest_replacements(connection: Connection, source: int, outcome: Outcome) -> None:
    found = []
    for other, report in _editions(connection, source, outcome):
        names = sources.documents_of(connection, [source, other])
        pair = sorted([(names[source][0], source), (names[other][0], other)])
        subject = tuple(name for name, _ in pair)
        summary = (
            "Two files have like headers and mostly the same entities. Does one replace the other?"
        )
        for side, tables in ((source, outcome.report.tables), (other, report.tables)):
            table = next(t for t in tables if t.type and t.columns and t.layout != "form")
            example = Example(table.where, Evidence(table.block, table.top))
            question = Question(
                item_id("replacement", *subject), "replacement", summary, 1, (example,), subject
            )
            found.append(Finding(f"{PAIR_OWNER}{pair[0][1]}:{pair[1][1]}", side, question))
    findings.replace(connection, findings.owners_of(connection, source, PAIR_OWNER), found)


def _editions(connection: Connection, source: int, outcome: Outcome) -> list[tuple[int, Report]]:
    headers, count = _headers(outcome.report), outcome.summary.subjects
    if count < LEAST_ENTITIES or not headers:
        return []
    subjects = [key for key, bundles in outcome.claims.items() if is_subject(bundles)]
    sample = subjects[:: count // SAMPLE + 1]
    shared = claims.sharing_subjects(connection, sample)
    likely = [s for s, n in shared.items() if s != source and n >= MOSTLY * len(sample)]
    likely = sorted(likely, key=lambda other: -shared[other])[: 10 * MOST_SUGGESTED]
    rows = sources.with_digests(connection, sources.digests_of(connection, likely).values())
    editions = []
    for other in sorted(rows.values(), key=lambda row: (-shared[row.id], row.digest)):
        in_both = count * shared[other.id] / len(sample)
        report = sources.report_of(connection, other.id)
        if other.summary and report and in_both >= MOSTLY * other.summary.subjects:
            theirs = _headers(report)
            if len(headers & theirs) >= MOSTLY * len(headers | theirs):
                editions.append((other.id, report))
    return editions[:MOST_SUGGESTED]


def _headers(report: Report) -> set[str]:
    tables = (table for table in report.tables if table.type and table.layout != "form")
    return {term(column.header) for table in tables for column in table.columns}

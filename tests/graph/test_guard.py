"""What is refused, warned of or rewritten before an engine sees a query."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from opsgraph.errors import QueryError
from opsgraph.graph import dates, guard, rewrite
from opsgraph.graph.tokens import tokenize


@pytest.mark.parametrize(
    ("cypher", "message"),
    [
        ("", "starts with"),
        ("SELECT FROM System", "starts with"),
        ("{sql}SELECT 1", "starts with"),
        ("EXPLAIN MATCH (n) RETURN n", "starts with"),
        ("MATCH (n:Nowhere) delete n", "DELETE is not allowed"),
        ("SHOW USERS", "SHOW is not allowed"),
        ("CALL { USE system RETURN 1 AS a } RETURN a", "USE is not allowed"),
        ("RETURN 1; RETURN 2", "one statement"),
        ("WITH 1 AS a lOaD /* */ csv FROM $url AS row RETURN row", "LOAD CSV"),
        ("WITH 1 AS a // \rLOAD CSV FROM $url AS row RETURN row", "LOAD CSV"),
        ("WITH '\\\\' AS a LOAD CSV FROM $url AS row RETURN '1'", "LOAD CSV"),
        ("WITH 1 AS a \\u004cOAD CSV FROM $url AS row RETURN row", "escape"),
        ("CALL db.labels", "Procedures"),
        ("MATCH (n) CALL `db`.labels() YIELD label RETURN label", "Procedures"),
        ("RETURN sql.version()", r"sql\.version\(\)"),
        ("RETURN `sql` . `version` ()", r"sql\.version\(\)"),
        ("RETURN `sql.version`()", r"sql\.version\(\)"),
        ("RETURN apoc.coll.max([1])", r"apoc\.coll\.max\(\)"),
        ("RETURN ‘web01’", "straight quotes"),
        ("RETURN 'open", "Close every quote"),
        ("MATCH (n) RETURN collect(n)[0].name", "Aggregate first"),
        ("MATCH (n) RETURN (last(collect(DISTINCT n))).name", "Aggregate first"),
        ("MATCH (n) RETURN max(date(n.date)).year", "Aggregate first"),
        ("MATCH (n) RETURN {a: count(n)}.a", "Aggregate first"),
        ("MATCH (n) RETURN count(n) > 1 AND true", "Aggregate first"),
        ("MATCH (n) RETURN {a: NOT size(collect(n)) > 1}", "Aggregate first"),
        ("MATCH (n) WITH 'a' IN collect(n.name) AS a WHERE a RETURN a", "Aggregate first"),
        ("MATCH (n) RETURN 'a' STARTS WITH min(n.name)", "Aggregate first"),
        ("MATCH (n) RETURN CASE WHEN max(n.date) IS NULL THEN 1 END", "Aggregate first"),
        ("MATCH (n) RETURN head(collect(n)):System", "Aggregate first"),
        ("MATCH (s)-->(n) RETURN s {.name, hosts: collect(n.name)}", "map projection"),
        ("MATCH (n) RETURN [1, 2][..count(n)]", "range"),
        ("MATCH (n) RETURN n.os, sum(n.cpu) ORDER BY n.os, -sum(n.cpu)", "ORDER BY"),
        ("MATCH (n) RETURN CASE WHEN count(n) > 1 THEN 1 END IS NULL", "condition"),
        ("MATCH (n) RETURN *, 1 AS a", "Name each column"),
        ("MATCH (n)", "RETURN"),
    ],
)
def test_refusals_name_their_cause(cypher, message):
    with pytest.raises(QueryError, match=message):
        guard.check(tokenize(cypher))


@pytest.mark.parametrize(
    ("clause", "warns"),
    [
        ("WHERE n.date > date('2024-01-01')", True),
        ("WHERE date() - duration('P30D') <= n.date", True),
        ("WHERE n.date > (datetime() - duration({days: 3})) AND n.cpu = 1", True),
        ("WHERE n.date IN [date('2024-01-01')]", True),
        ("WHERE date(n.date) > '2024-01-01'", True),
        ("WHERE n.date >= date.truncate('month', date())", True),
        ("WITH n, date('2024-01-01') AS since WHERE n.date > since", True),
        ("MATCH (m:Incident {date: date('2024-01-01')})", True),
        ("WHERE date(n.date) > date('2024-01-01')", False),
        ("WHERE n.date > '2024-01-01' AND date(n.date) < date()", False),
        ("WHERE n.date > toString(date() - duration('P30D'))", False),
        ("WHERE date(n.date).year = 2024", False),
        ("WHERE duration.inDays(date(n.date), date()).days < 30", False),
        ("WITH date(n.date) AS day WHERE day > date('2024-01-01') AND day.year = 2024", False),
        ("WHERE any(day IN [date()] WHERE day = date(n.date))", False),
        ("WITH collect({day: date(n.date)}) AS days", False),
        ("MATCH (n)<-[:AFFECTS]-(m)-->(o) WHERE n.name = 'date()'", False),
    ],
)
def test_text_compared_with_a_date_is_noticed(clause, warns):
    tokens = tokenize(f"MATCH (n) {clause} RETURN date()")
    assert dates.compares_text_with_date(tokens, {}) is warns


PIECES = "MATCH RETURN WHERE AS IN COUNT date collect n `@a` '@' 0 ( ) [ ] { } , . : = - < * ;"


@settings(derandomize=True, deadline=None, max_examples=1000)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=14), st.text(max_size=3))
def test_any_text_is_refused_or_rewritten_into_an_allowed_query(pieces, noise):
    cypher = " ".join(["MATCH", *pieces, "RETURN", *pieces[::2], noise])
    tokens = None
    with suppress(QueryError):
        read = tokenize(cypher)
        guard.check(read)
        tokens = read
    if tokens is not None:
        dates.compares_text_with_date(tokens, {})
        assert all(name.strip("`") in cypher for name in rewrite.columns(cypher, tokens) or [])
        guard.check(tokenize(rewrite.rewritten(cypher, tokens, embedded=True)))

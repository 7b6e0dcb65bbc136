import csv
import io
import json

import openpyxl
import pytest
from rich.cells import cell_len

from tests.support.cli import Terminal, run, run_json
from tests.support.drive import HOSTS


def csv_rows(result):
    return list(csv.DictReader(io.StringIO(result.stdout_bytes.decode("utf-8-sig"))))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *[(text, text) for text in ("웹01", "007", "1.10", "1e5", "NaN", "a=b", "")],
        *[("8", 8), ("1.5", 1.5), ("true", True), ('"8"', "8"), ('["a",1]', ["a", 1])],
    ],
)
def test_a_parameter_is_json_only_if_that_loses_nothing(demo, text, value):
    assert run_json(demo, "query", "RETURN $x AS x", "-p", f"x={text}") == [{"x": value}]


def test_no_rows_for_a_number_suggests_text(demo):
    result = run(demo, "query", "MATCH (n {name: $x}) RETURN n", "-p", "x=1001")
    assert "-p 'x=\"1001\"'" in result.stderr


def test_every_row_is_printed_and_a_query_may_come_from_stdin(demo):
    shown = run(demo, "query", stdin="\ufeffUNWIND range(1, 3000) AS n RETURN n;\n").stdout
    assert shown.split()[2:] == [str(n) for n in range(1, 3001)]
    assert "UTF-8" in run(demo, "query", stdin="RETURN '가'".encode("cp949"), code=2).stderr


def test_a_disputed_key_warns_on_stderr_and_leaves_stdout_json(demo):
    cypher = "MATCH (s:Service {name: 'OrderHub'}) RETURN s.rto_minutes AS rto"
    result = run(demo, "query", cypher, "--json")
    assert json.loads(result.stdout) == [{"rto": None}]
    assert "Documents disagree" in result.stderr


def test_a_path_reads_as_in_cypher(demo):
    cypher = "MATCH p = (:System {name: 'nrd-pdb-p01'})<-[:RUNS_ON]-(:Database) RETURN p"
    assert "(System nrd-pdb-p01)<-[RUNS_ON]-(Database PAYDB)" in run(demo, "query", cypher).stdout


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["CREATE (n)"], 1),
        ([" "], 2),
        (["RETURN 1", "-p", "x"], 2),
        (["RETURN 1", "--json", "--format", "csv"], 2),
        (["RETURN 1", "-o", "rows.txt"], 2),
        (["RETURN 1", "-o", "no/such/folder.csv"], 1),
    ],
)
def test_a_refusal_is_one_message(demo, arguments, code):
    result = run(demo, "query", *arguments, code=code)
    assert (result.stdout, result.stderr[:7], result.stderr.count("\n")) == ("", "Error: ", 1)


def test_a_failed_query_leaves_an_earlier_file(demo, tmp_path):
    (file := tmp_path / "rows.csv").write_text("kept")
    run(demo, "query", "RETURN (", "-o", file, code=1)
    assert file.read_text() == "kept"


@pytest.mark.parametrize(
    ("returned", "cells"),
    [
        ("h", ["A4"]),
        ("h.name", ["A4"]),
        ("h.name, h.ip", ["B4"]),
        ("s.name, h.name", ["D4"]),
        ("r", ["D4"]),
        ("{of: [s, h], memory: h.memory_gb}", ["D4", "C4"]),
        ("count(h)", []),
    ],
)
def test_sources_are_those_of_what_a_row_holds(drive, home, returned, cells):
    drive.load(drive.sheet("hosts.xlsx", HOSTS))
    cypher = f"MATCH (s)-[r:RUNS_ON]->(h:System {{name: 'db01'}}) RETURN {returned}"
    (row,) = run_json(home, "query", cypher, "--sources")
    assert [cited["where"] for cited in row["_sources"]] == [f"Sheet, {cell}" for cell in cells]


def test_a_row_with_no_source_draws_a_warning(demo):
    assert "No source for 1 row." in run(demo, "query", "RETURN 1", "--sources").stderr


def test_of_two_namesakes_the_one_in_the_row_is_cited(demo):
    cypher = "MATCH (p:Person {name: '김도현'}) RETURN p.name, p.phone"
    first, second = (row["_sources"] for row in run_json(demo, "query", cypher, "--sources"))
    assert first
    assert not {cited["where"] for cited in first} & {cited["where"] for cited in second}


def test_rows_go_to_csv_and_xlsx_with_sources(drive, home, tmp_path):
    drive.load(file := drive.sheet("서버.xlsx", HOSTS))
    query = "query", "MATCH (h {name: 'db01'}) RETURN h.name AS 이름, '=1+1' AS f", "--sources"
    place = f"{file} [Sheet, A4]"
    expected = [{"이름": "db01", "f": "'=1+1", "_sources": place}]
    assert csv_rows(run(home, *query, "--format", "csv")) == expected
    run(home, *query, "-o", tmp_path / "rows.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "rows.xlsx").active
    assert list(sheet.values) == [("이름", "f", "_sources"), ("db01", "=1+1", place)]


def test_every_export_has_the_whole_graph_and_every_row_a_source(demo, tmp_path):
    records = [json.loads(line) for line in run(demo, "export").stdout.splitlines()]
    ids = sorted(record["id"] for record in records if record["kind"] == "node")
    edges = sorted((r["from"], r["type"], r["to"]) for r in records if r["kind"] == "edge")
    rows = csv_rows(run(demo, "export", "--format", "csv"))
    assert sorted(row["_id"] for row in rows if row["_kind"] == "node") == ids
    assert [(r["_from"], r["_type"], r["_to"]) for r in rows if r["_kind"] == "edge"] == edges
    assert all(row["_sources"] for row in rows)

    run(demo, "export", "-o", tmp_path / "graph.xlsx")
    *types, links = (list(s.values)[1:] for s in openpyxl.load_workbook(tmp_path / "graph.xlsx"))
    assert sorted(row[-2] for rows in types for row in rows) == ids
    assert [(row[3], row[1], row[4]) for row in links] == edges
    assert all(row[-1] for rows in (*types, links) for row in rows)


def test_schema_counts_and_groups(demo):
    shown = run(demo, "schema").stdout
    assert "  System 56 " in shown
    assert "Database | Service → System" in shown


def test_impact_gives_path_phone_and_source(demo):
    shown = run(demo, "impact", "NRD-PDB-P01").stdout
    assert "\n  Database PAYDB  RUNS_ON nrd-pdb-p01 [1" in shown
    assert "\n    Service PayRelay  DEPENDS_ON PAYDB [" in shown
    for part in ("최은솔  010-0000-2652", "FAILS_OVER_TO nrd-pdb-r01", "비상연락망, row 9"):
        assert part in shown
    assert "Raise --limit" in run(demo, "impact", "nrd-pdb-p01", "--limit", 1).stderr


def test_an_unknown_name_is_not_found_with_near_names(demo):
    for command in ("impact", "why"):
        assert "Near names: PayRelay" in run(demo, command, "PayRelai", code=1).stderr


def test_why_shows_both_sides_of_a_dispute(demo):
    shown = run(demo, "why", "OrderHub").stdout
    for part in ("rto_minutes = 30 (disputed)", "rto_minutes = 60 (disputed)", "Catalogue, D6"):
        assert part in shown


def test_search_takes_several_words(demo):
    (hit,) = run_json(demo, "search", "backout", "threshold", "--limit", 1)
    assert hit["document"].endswith("integration_register.xlsx")
    assert " 1. integration_register.xlsx · MQ settings" in run(demo, "search", "backout").stdout


def test_a_wide_korean_table_fits_the_terminal_and_loses_nothing(demo):
    cypher = f"RETURN '{'가나 ' * 40}' AS 설명, '{'x' * 100}' AS id"
    with Terminal(demo, "query", cypher) as terminal:
        screen = terminal.screen()
    assert max(map(cell_len, screen.splitlines())) <= 80
    assert (screen.count("가나"), screen.count("x")) == (40, 100)


def test_the_shell_survives_errors_and_keeps_history(demo):
    with Terminal(demo, "query") as terminal:
        terminal.until("cypher> ")
        assert "Error: " in terminal.type("CREATE (n);", until="cypher> ")
        terminal.type("RETURN 6 * 7", until="...> ")
        assert "42" in terminal.type("AS 답;", until="cypher> ")
        assert "Relationships" in terminal.type(":schema", until="cypher> ")
        terminal.type(":quit", until="quit")
        assert terminal.process.wait(60) == 0
    assert "CREATE" in (demo / "query_history").read_text()


def test_a_name_with_spaces_needs_no_quotes(demo):
    for command in ("impact", "why"):
        found = run_json(demo, command, "Quillmere", "Software")
        assert found == run_json(demo, command, "Quillmere Software")


@pytest.mark.parametrize("command", ["search web01", "query MATCH(n)RETURN(n)", "review list"])
def test_an_answer_from_an_empty_workspace_says_so(demo, home, command):
    assert f"{home} has no documents" in run(home, *command.split()).stderr
    assert "no documents" not in run(demo, *command.split()).stderr


def test_impact_says_what_it_may_lack(demo):
    assert "This may not be all\n  Unknown types" in run(demo, "impact", "PAYDB").stdout

import pytest

from tests.support.cli import Terminal, run, run_json
from tests.support.drive import HOSTS, statement

RUNS = statement("Shop runs on web09.", ("Service", "Shop", "RUNS_ON", "System", "web09"))


def load(home, *arguments, **options):
    return run(home, "import", "--no-vectors", *arguments, **options)


def test_a_bad_file_fails_the_import_and_stops_no_other(drive, home):
    drive.sheet("hosts.xlsx", HOSTS)
    (drive.folder / "broken.docx").write_bytes(b"no zip")
    (drive.folder / "notes.txt").touch()
    given = drive.folder, drive.folder / "missing.xlsx"
    report = run_json(home, "import", "--no-vectors", *given, code=1)
    statuses = {d["document"].rpartition("/")[2]: d["status"] for d in report["documents"]}
    assert statuses == {"hosts.xlsx": "loaded", "broken.docx": "failed", "missing.xlsx": "failed"}
    shown = load(home, *given, code=1).stdout
    assert "failed        missing.xlsx\n              There is no such file or folder." in shown
    assert "loaded        hosts.xlsx  unchanged" in shown
    assert "Passed over 1 file" in shown


def test_a_shared_remedy_is_said_once(drive, home):
    for number in range(3):
        drive.prose(f"note{number}.docx", f"Shop has run on web0{number} since the spring.")
    (drive.folder / "empty.docx").touch()
    shown = load(home, drive.folder, code=1).stdout
    assert shown.count("incomplete    note") == shown.count("1 passage unread · note 1") == 3
    assert shown.count("ANTHROPIC_API_KEY") == shown.count("Note 1: Set ANTHROPIC_API_KEY") == 1


def test_a_dry_run_prices_the_prose_and_stores_nothing(drive, home):
    drive.sheet("hosts.xlsx", HOSTS)
    drive.prose("note.docx", RUNS)
    shown = load(home, drive.folder, "--dry-run", env=drive.model.environment).stdout
    assert "Hostname = name" in shown
    assert "The import would make 1 model call" in shown
    assert (drive.model.calls, drive.statuses()) == (0, {})


def test_budget_and_no_model_hold_calls_back_and_status_counts_tokens(drive, home):
    note, key = drive.prose("note.docx", RUNS), drive.model.environment
    assert "budget of $0" in load(home, note, "--budget", 0, env=key).stdout
    load(home, note, "--no-model", env=key)
    assert drive.model.calls == 0
    assert "This import: 1 model call" in load(home, note, "--batch", env=key).stdout
    assert len(drive.model.batches) == 1
    assert f"{drive.model.output_tokens:,} out" in run(home, "status").stdout
    assert "_sanitize_props" in run(home, "raw", "note.docx").stdout
    assert "✓ RUNS_ON[Shop → web09]" in run(home, "show", "note.docx").stdout


def test_a_failed_model_call_exits_1_with_its_cause_on_stderr(drive, home):
    drive.model.fail_next("bad_key")
    result = load(home, drive.prose("note.docx", RUNS), env=drive.model.environment, code=1)
    assert "A model call failed" in result.stderr


def test_a_document_from_first_version_to_removal(drive, home):
    load(home, drive.sheet("hosts.xlsx", HOSTS), drive.sheet("old.xlsx", [HOSTS[0], ["x01"]]))
    assert "New version: 1 removed" in load(home, drive.sheet("hosts.xlsx", HOSTS[:3])).stdout
    renamed = (drive.folder / "hosts.xlsx").rename(drive.folder / "hosts v2.xlsx")
    load(home, renamed, "--replaces", "hosts.xlsx")
    events = [version["event"] for version in run_json(home, "history", renamed)]
    assert events[:3] == ["version", "version", "renamed"]
    (drive.folder / "old.xlsx").unlink()
    assert "pruned" in load(home, drive.folder, "--prune").stdout
    assert run_json(home, "rebuild")["total"] == 1
    assert drive.names("System") == ["web01", "web02"]
    assert run_json(home, "remove", "hosts v2.xlsx") == {"removed": str(renamed)}
    assert drive.names("System") == []


def test_remove_asks_on_a_terminal(drive, home):
    drive.load(drive.sheet("hosts.xlsx", HOSTS))
    with Terminal(home, "remove", "hosts.xlsx") as terminal:
        terminal.until("[y/N]")
        terminal.type("n", until="Aborted")
    assert drive.statuses() == {"hosts.xlsx": "loaded"}


def test_names_and_cells_stay_text(drive, home):
    rows = [["Hostname", "IP address", "Role"], ["web01", "10.0.0.1", "[red]a[/red] :x: \x9b2J"]]
    file = drive.sheet("[b]\x1b[2J\n.xlsx", rows)
    printed = load(home, file).output
    assert "[b]\\x1b[2J .xlsx" in printed
    query = "MATCH (n) RETURN n.role, '\x1b[2J' AS raw"
    for arguments in (["read", file], ["show", file], ["why", "web01"], ["query", query]):
        shown = run(home, *arguments).output
        assert "[red]a[/red] :x:" in shown
        printed += shown + run(home, *arguments, "--json").output
    with Terminal(home, "why", "web01") as terminal:
        coloured = terminal.until("a[/red] :x:")
    assert "\x1b[2J" not in printed + coloured
    assert "\x9b" not in printed + coloured


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["import"], 2, "Missing argument"),
        (["import", ".", "--dry-run", "--prune"], 2, "--dry-run does not go with"),
        (["import", ".", "--budget", "-1"], 2, "--budget"),
        (["import", ".", "--budget", "nan"], 2, "--budget"),
        (["review", "column", "\udcff", "note"], 2, "not valid text"),
        (["status", "nothing.xlsx"], 1, "No document is called nothing.xlsx."),
        (["read", "nothing.xlsx"], 1, "cannot be opened"),
        (["ontology", "load", "nothing.yaml"], 1, "nothing.yaml cannot be read"),
    ],
)
def test_errors_go_to_stderr_with_their_exit_code(demo, arguments, code, message):
    result = run(demo, *arguments, code=code)
    assert (result.stdout, message in result.stderr) == ("", True)


def test_an_ontology_is_loaded_exported_and_reset(drive, home):
    drive.load(drive.sheet("printers.xlsx", [["Printer", "Tray"], ["p-1", "A4"], ["p-2", "A3"]]))
    file = drive.folder / "own.yaml"
    file.write_text("types: {Printer: {aliases: [printer], properties: {tray: {}}}}")
    run(home, "ontology", "load", file)
    assert drive.names("Printer") == ["p-1", "p-2"]
    assert "\n  Printer:" in run(home, "ontology", "export").stdout
    assert run_json(home, "ontology", "reset")["open_items"] == 1
    assert drive.names("Printer") == []

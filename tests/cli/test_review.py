import json
import shlex

from tests.support.cli import Terminal, run, run_json
from tests.support.drive import HOSTS
from tests.support.office import workbook

PRINTERS = [["Printer", "Tray", "Print server"], ["p-1", "A4", "web01"], ["p-2", "A3", "web02"]]


def item_about(home, words):
    (found,) = [i["id"] for i in run_json(home, "review", "list") if words in i["summary"]]
    return found


def test_without_a_terminal_review_lists_the_queue(demo):
    assert run(demo, "review").stdout == run(demo, "review", "list").stdout
    assert {i["kind"] for i in run_json(demo, "review", "list", "--kind", "type")} == {"type"}


def test_every_command_that_show_offers_works(demo):
    for item in run_json(demo, "review"):
        lines = map(str.strip, run(demo, "review", "show", item["id"]).stdout.splitlines())
        offered = [shlex.split(line)[1:] for line in lines if line.startswith("opsgraph review")]
        assert offered
        assert run_json(demo, *offered[0], "--dry-run")["item"] == item["id"]


def test_promote_with_overrides_is_logged_and_undone(drive, home):
    drive.load(drive.sheet("hosts.xlsx", HOSTS), drive.sheet("printers.xlsx", PRINTERS))
    item = item_about(home, "Printer")
    promote = "review", "promote", item, "Copier", "--column", "Tray=paper"
    assert "Dry run: 2 entities added" in run(home, *promote, "--dry-run").stdout
    assert drive.names("Copier") == []
    run(home, *promote, "--by", "지우", "--why", "[b]ours")
    assert drive.node("Copier", "p-1")["paper"] == "A4"
    log = run(home, "review", "log").stdout
    for part in ("promote Copier  in force", "지우", "[b]ours"):
        assert part in log
    assert run_json(home, "review", "undo", item)["nodes_removed"] == 2
    assert run_json(home, "review", "map", item, "System", "--key", "Printer")["nodes_added"] == 2


def test_the_model_only_suggests_a_command(drive, home):
    drive.load(drive.sheet("printers.xlsx", PRINTERS, "Printers"))
    columns = [{"header": "Print server", "meaning": "ignore"}]
    advice = {"reason": "Devices.", "target": "Copier", "key": "Printer", "columns": columns}
    drive.model.script = json.dumps(advice | {"verb": "promote"})
    suggest = "review", "suggest", item_about(home, "Printer")
    command = run(home, *suggest, env=drive.model.environment).stdout.splitlines()[-1]
    assert drive.names("Copier") == []
    run(home, *shlex.split(command)[1:])
    assert drive.names("Copier") == ["p-1", "p-2"]


def test_a_correction_is_checked_again(demo):
    correct = "review", "correct", item_about(demo, "BN-88231")
    assert "The item stays open" in run(demo, *correct, "1,000", "--dry-run").stdout
    assert run_json(demo, *correct, "1,740,000")["item"] == correct[2]
    assert run_json(demo, "review", "log")[-1]["answer"].endswith("amount = 1,740,000")


def test_choosing_a_side_loads_its_value(demo):
    run(demo, "review", "choose", item_about(demo, "rto_minutes"), "Service Catalogue v4.xlsx")
    cypher = "MATCH (s:Service {name: 'OrderHub'}) RETURN s.rto_minutes AS rto"
    assert run_json(demo, "query", cypher) == [{"rto": 30}]


def test_merge_takes_an_item_or_two_names_and_split_parts_a_name(drive, home):
    header = ["Hostname", "IP address", "Vendor"]
    drive.sheet("a.xlsx", [header, ["web01", "10.0.0.1", "(주)가람"]])
    drive.sheet("b.xlsx", [header, ["web02", "10.0.0.2", "가람"], ["web03", "10.0.0.3", "Acme"]])
    drive.load()
    run(home, "review", "merge", drive.item("near_match").id, "가람")
    run(home, "review", "merge", "Acme", "가람")
    assert drive.names("Organization") == ["가람"]
    assert run_json(home, "review", "split", "가람", "a.xlsx")["nodes_added"] == 1


def test_column_and_replace(drive, home):
    drive.load(drive.sheet("a.xlsx", HOSTS), drive.sheet("b.xlsx", [*HOSTS, ["web03"]]))
    run(home, "review", "replace", drive.item("replacement").id, "a.xlsx")
    assert drive.names("System") == ["db01", "web01", "web02"]
    run(home, "review", "column", "Memory (GB)", "ignore")
    assert "memory_gb" not in drive.node("System", "db01")


def test_a_verb_of_another_kind_is_wrong_usage(demo):
    result = run(demo, "review", "promote", item_about(demo, "BN-88231"), code=2)
    assert "It takes: accept, correct, dismiss." in result.stderr


def test_the_walk_decides_undoes_skips_and_corrects(drive, home):
    drive.load(drive.sheet("printers.xlsx", PRINTERS, "Printers"))
    drive.load(drive.sheet("hosts.xlsx", [*HOSTS, ["db02", "10.0.0.999", 8, "Shop", "Web team"]]))
    with Terminal(home, "review") as terminal:
        assert "Promote it as Printer" in terminal.until("\n> ")
        assert "Type a choice's number" in terminal.type("7", until="\n> ")
        shown = terminal.type("1", until="\n> ")
        assert "2 entities added" in shown
        assert "\x1b[7m10.0.0.999" in shown
        assert "Promote it as Printer" in terminal.type("u", until="\n> ")
        terminal.type("s", until="\n> ")
        terminal.type("c", until="The right value: ")
        terminal.type("10.0.0.99", until="u undoes. > ")
        terminal.type("", until="1 item left.")
        assert terminal.process.wait(60) == 0
    assert (drive.names("Printer"), drive.node("System", "db02")["ip"]) == ([], "10.0.0.99")


def test_a_hidden_sheets_rows_are_shown_once(drive, home, tmp_path):
    book = workbook(PRINTERS)
    hidden = book.create_sheet("Old")
    hidden.sheet_state = "hidden"
    for row in [["Hostname", "IP"], ["old01", "10.0.0.1"], ["old02", "10.0.0.2"]]:
        hidden.append(row)
    book.save(tmp_path / "hosts.xlsx")
    drive.load(tmp_path / "hosts.xlsx")
    shown = run(home, "review", "show", item_about(home, "hidden")).stdout
    assert (shown.count("old01"), shown.count("old02")) == (1, 1)

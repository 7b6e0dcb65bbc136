import gc
import shutil
import unicodedata

import pytest

from opsgraph import Workspace
from opsgraph.errors import NotFoundError, UsageError
from opsgraph.importers import filing
from opsgraph.ledger import claims
from tests.support.drive import HOSTS, emptied, exported, statement

FAILOVER = statement(
    "web01 fails over to web02.", ("System", "web01", "FAILS_OVER_TO", "System", "web02")
)


def test_a_table_becomes_nodes_values_and_edges(drive):
    drive.sheet("hosts.xlsx", HOSTS)
    (entry,) = drive.load().documents
    assert (entry.status, entry.change, entry.entities, entry.relationships) == (
        "loaded",
        "new",
        7,
        6,
    )
    assert drive.node("System", "db01") == {"name": "db01", "ip": "10.0.0.3", "memory_gb": 64}
    assert drive.edges("RUNS_ON") == [("Ledger", "db01"), ("Shop", "web01"), ("Shop", "web02")]


@pytest.mark.parametrize("size", [1, 2, 3])
def test_the_size_of_slices_changes_nothing(drive, workspace, monkeypatch, size):
    def revised_and_exported():
        drive.load(drive.sheet("hosts.xlsx", [*HOSTS, ["old01", "10.0.0.7", 4, "Fax", "Ops"]]))
        drive.sheet("hosts.xlsx", HOSTS)
        drive.prose("notes.docx", FAILOVER)
        return [entry.changes for entry in drive.load().documents], exported(workspace)

    at_once = revised_and_exported()
    emptied(workspace)
    monkeypatch.setattr(filing, "_NAMES_AT_ONCE", size)
    monkeypatch.setattr(claims, "SLICE", size)
    monkeypatch.setattr(claims, "_LIGHT_BYTES", 200)
    assert revised_and_exported() == at_once


def test_a_name_is_cited_where_it_is_first_used(drive, workspace):
    drive.prose(
        "notes.docx",
        statement("Shop depends on Mail.", ("Service", "Shop", "DEPENDS_ON", "Service", "Mail")),
        statement("Mail depends on Wiki.", ("Service", "Mail", "DEPENDS_ON", "Service", "Wiki")),
    )
    drive.load()
    (mail,) = workspace.why("Mail").entities
    assert [cited.excerpt for cited in mail.sources] == ["Shop depends on Mail."]


def test_an_unchanged_file_costs_nothing(drive, workspace):
    drive.prose("notes.docx", FAILOVER)
    drive.load()
    position = workspace.store.graph.position()
    (entry,) = drive.load().documents
    assert (entry.change, drive.model.calls) == ("unchanged", 1)
    assert workspace.store.graph.position() == position
    assert len(workspace.history("notes.docx")) == 1


def test_a_new_version_reports_its_changes_and_retracts_only_its_own(drive, workspace):
    drive.sheet("hosts.xlsx", HOSTS)
    drive.prose("notes.docx", FAILOVER)
    drive.load()
    revised = [
        HOSTS[0],
        ["web01", "10.0.0.9", 16, "Shop", "Web team"],
        ["app01", "10.0.0.4", 8, "Shop", "Web team"],
    ]
    (entry,) = drive.load(drive.sheet("hosts.xlsx", revised)).documents
    assert str(entry.changes).startswith("2 removed, 1 added, 1 changed")
    assert drive.names("System") == ["app01", "web01", "web02"]
    assert drive.node("System", "web02") == {"name": "web02"}
    assert drive.names("Team") == ["Web team"]
    assert workspace.history("hosts.xlsx")[-1].detail == str(entry.changes)


def test_an_unreadable_version_keeps_the_old_facts(drive):
    file = drive.sheet("hosts.xlsx", HOSTS)
    drive.load()
    good = file.read_bytes()
    file.write_bytes(good[:200])
    report = drive.load()
    assert not report.ok and "last readable version stay" in report.documents[0].detail
    assert drive.names("System") == ["db01", "web01", "web02"]
    file.write_bytes(good)
    assert drive.load().documents[0].status == "loaded"


def test_one_bad_file_stops_no_other(drive):
    drive.sheet("hosts.xlsx", HOSTS)
    (drive.folder / "empty.docx").touch()
    (drive.folder / "~$hosts.xlsx").write_text("lock")
    (drive.folder / "photo.png").write_text("picture")
    report = drive.load(drive.folder, drive.folder / "missing.xlsx")
    assert [entry.status for entry in report.documents] == ["failed", "loaded", "failed"]
    assert report.passed_over == 2


def test_identical_bytes_are_one_source_until_the_last_path_goes(drive, workspace):
    shutil.copy(drive.sheet("hosts.xlsx", HOSTS), drive.folder / "copy.xlsx")
    drive.load()
    assert workspace.review.items() == []
    workspace.remove("copy.xlsx")
    assert workspace.why("web01").entities[0].sources[0].document.endswith("hosts.xlsx")
    workspace.remove("hosts.xlsx")
    assert not exported(workspace)


def test_a_decomposed_file_name_is_the_same_document(drive, workspace):
    drive.load(drive.sheet(unicodedata.normalize("NFD", "서버.xlsx"), HOSTS))
    assert workspace.status("서버.xlsx").documents[0].document == str(drive.folder / "서버.xlsx")
    assert drive.load(prune=True).pruned == []


def test_remove_erases_text_and_replies(drive, workspace):
    drive.prose("notes.docx", FAILOVER, "The vault is behind the zeppelin.")
    drive.load()
    workspace.remove("notes.docx")
    assert workspace.search("zeppelin") == []
    with pytest.raises(NotFoundError):
        workspace.history("notes.docx")
    for file in workspace.settings.home.glob("*.db*"):
        stored = file.read_bytes() if file.suffix != ".db-shm" else b""
        assert b"zeppelin" not in stored and b"fails over to web02" not in stored
    assert workspace.status().spent.calls == 1


def test_prune_retracts_but_keeps_the_replies(drive, workspace):
    drive.sheet("hosts.xlsx", HOSTS)
    notes = drive.prose("notes.docx", FAILOVER)
    drive.load()
    kept = notes.read_bytes()
    notes.unlink()
    assert drive.load(prune=True).pruned == [str(notes)]
    assert drive.edges("FAILS_OVER_TO") == [] and list(drive.statuses()) == ["hosts.xlsx"]
    notes.write_bytes(kept)
    drive.load()
    assert drive.edges("FAILS_OVER_TO") == [("web01", "web02")] and drive.model.calls == 1


def test_prune_refuses_an_empty_or_missing_folder(drive):
    drive.load(drive.sheet("hosts.xlsx", HOSTS))
    (drive.folder / "hosts.xlsx").unlink()
    with pytest.raises(UsageError, match="holds no documents"):
        drive.load(prune=True)
    drive.folder.rmdir()
    with pytest.raises(UsageError, match="no such file or folder"):
        drive.load(prune=True)
    assert len(drive.names("System")) == 3


def test_a_renamed_version_takes_over_and_can_be_repeated(drive, workspace):
    drive.load(drive.sheet("hosts.xlsx", HOSTS))
    new = drive.sheet("hosts v2.xlsx", HOSTS[:3])
    (entry,) = drive.load(new, replaces="hosts.xlsx").documents
    assert entry.changes.removed == 1
    drive.load(new, replaces="hosts.xlsx")
    assert drive.statuses() == {"hosts v2.xlsx": "loaded"}
    assert [v.event for v in workspace.history("hosts v2.xlsx")] == [
        "version",
        "renamed",
        "version",
    ]


def test_without_the_model_prose_waits_and_says_so(drive, workspace):
    drive.prose("notes.docx", FAILOVER)
    report = drive.load(model=False)
    assert report.ok and report.documents[0].status == "incomplete" and drive.model.calls == 0
    assert workspace.status("notes.docx").documents[0].sections[0].outcome == "not_read"
    assert drive.load().documents[0].status == "loaded"
    assert workspace.raw("notes.docx")[0]["in_use"]


def test_a_preview_stores_and_sends_nothing(drive, workspace):
    drive.sheet("hosts.xlsx", HOSTS)
    drive.prose("notes.docx", FAILOVER)
    preview = workspace.preview(drive.folder)
    assert ("Memory (GB)", "memory_gb") in preview.documents[0].sections[0].tables[0].columns
    assert FAILOVER["quote"] in preview.documents[1].for_the_model[0].text
    assert preview.estimate.calls == 1 and preview.estimate.usd > 0
    assert drive.model.calls == 0 and drive.statuses() == {}


def test_passwords_reach_no_store_and_no_model(drive, workspace):
    drive.sheet("hosts.xlsx", [["Hostname", "IP", "Password"], ["web01", "10.0.0.1", "Tr0ub4dor!"]])
    drive.prose("notes.docx", "Log in to web01 with password: Tr0ub4dor!")
    report = drive.load()
    assert all(entry.notices for entry in report.documents)
    assert "Tr0ub4dor" not in repr(
        [exported(workspace), drive.model.requests, workspace.search("web01")]
    )
    assert not any(b"Tr0ub4dor" in f.read_bytes() for f in workspace.settings.home.glob("*.db-wal"))


def test_a_lower_threshold_routes_stored_claims_again(drive, workspace):
    drive.prose("notes.docx", FAILOVER | {"confidence": 0.7})
    assert drive.load().documents[0].status == "needs_review"
    with Workspace(**workspace.settings.model_dump() | {"confidence_threshold": 0.6}) as lenient:
        assert lenient.query("MATCH ()-[r:FAILS_OVER_TO]->() RETURN count(r)").rows == [[1]]
    assert drive.model.calls == 1


def test_rebuild_fills_a_neo4j_with_the_same_graph(drive, workspace, neo4j_settings):
    drive.sheet("hosts.xlsx", HOSTS)
    drive.prose("notes.docx", FAILOVER)
    drive.load()
    embedded = exported(workspace)
    with Workspace(**workspace.settings.model_dump() | neo4j_settings) as moved:
        moved.rebuild()
        assert exported(moved) == embedded
    assert exported(workspace) == embedded and drive.model.calls == 1


def test_an_import_leaves_the_garbage_collector_as_it_was(drive):
    before = gc.get_threshold()
    drive.load(drive.sheet("hosts.xlsx", HOSTS))
    assert gc.get_threshold() == before

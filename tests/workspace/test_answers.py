import pytest

from opsgraph import Answer
from opsgraph.errors import NotFoundError
from tests.support.drive import HOSTS, statement


@pytest.fixture
def company(drive):
    drive.sheet("hosts.xlsx", HOSTS, "Servers")
    drive.sheet(
        "services.xlsx",
        [
            ["Service", "Tier", "Depends on"],
            ["Shop", 1, "Ledger"],
            ["App", 2, "Shop"],
            ["Ledger", 1, "App"],
        ],
    )
    drive.sheet(
        "people.xlsx", [["Name", "Phone", "Team"], ["Ira Moss", "010-0000-1111", "Data team"]]
    )
    drive.sheet(
        "incidents.xlsx",
        [["Incident ID", "Date", "Affected service"], ["INC-7", "2026-05-01", "Shop"]],
    )
    drive.prose(
        "runbook.docx",
        statement(
            "db01 fails over to db02.", ("System", "db01", "FAILS_OVER_TO", "System", "db02")
        ),
        statement(
            "Ledger Restore applies to Ledger.",
            ("Procedure", "Ledger Restore", "APPLIES_TO", "Service", "Ledger"),
        ),
        statement(
            "Wiki runs on db01.", ("Service", "Wiki", "RUNS_ON", "System", "db01"), confidence=0.5
        ),
        statement("db01 has 128GB of memory.", entities=[("System", "db01", {"memory_gb": "28"})]),
    )
    drive.load()


def test_impact_gives_paths_contacts_failovers_runbooks_and_incidents(company, workspace):
    impact = workspace.impact("DB01")
    assert [a.path for a in impact.affected] == [
        ["Ledger", "db01"],
        ["Shop", "Ledger", "db01"],
        ["App", "Shop", "Ledger", "db01"],
    ]
    assert impact.affected[0].edges[0].sources[0].where == "Servers, D4"
    (team,) = impact.contacts
    assert (team.entity.name, team.members[0].reach[0].value) == ("Data team", "010-0000-1111")
    assert [edge.end.name for edge in impact.failovers] == ["db02"]
    assert [edge.start.name for edge in impact.runbooks + impact.incidents] == [
        "Ledger Restore",
        "INC-7",
    ]
    assert [doubt.claim for doubt in impact.doubts] == ["Wiki RUNS_ON db01"]
    assert not impact.truncated


def test_impact_says_when_it_stops_short(company, workspace):
    impact = workspace.impact("db01", limit=2)
    assert len(impact.affected) == 2 and impact.truncated


def test_an_unknown_name_is_not_found_with_near_names(company, workspace):
    with pytest.raises(NotFoundError, match=r"not found.*web01, web02"):
        workspace.impact("web03")


def test_why_shows_each_value_with_its_place_and_what_failed(company, workspace):
    (entity,) = workspace.why("db01").entities
    values = {(v.key, v.value): (v.state, v.sources[0].where) for v in entity.values}
    assert values["memory_gb", 64] == ("loaded", "Servers, C4")
    assert values["memory_gb", 28][0] == "unverified"
    assert {edge.type for edge in entity.edges} == {"RUNS_ON", "MANAGED_BY", "FAILS_OVER_TO"}
    assert workspace.show("runbook.docx")["unverified"] == ["System[db01].memory_gb"]


def test_a_hit_names_the_entities_in_it(company, workspace):
    hit = workspace.search("fails over")[0]
    assert hit.document.endswith("runbook.docx")
    assert {"db01", "db02"} <= {entity.name for entity in hit.entities}


def test_schema_counts_what_is_in_the_graph(company, workspace):
    assert {t.name: t.count for t in workspace.schema().types}["System"] == 4


def test_a_link_with_an_unsettled_end_is_a_doubt_at_both_ends(drive, workspace):
    drive.load(drive.sheet("hosts.xlsx", [["Hostname", "IP", "Owner"], ["a1", "10.0.0.1", "Owls"]]))
    item = drive.item("unsettled")
    for doubts in (workspace.impact("a1").doubts, workspace.why("Owls").doubts):
        assert [(d.claim, d.item, d.source.where) for d in doubts] == [
            ("a1 MANAGED_BY Owls", item.id, "Sheet, C2")
        ]
    workspace.review.decide(item.id, Answer("dismiss"))
    assert workspace.impact("a1").doubts == []


def test_a_held_claim_is_no_doubt_if_another_loads_the_same(drive, workspace):
    drive.sheet("hosts.xlsx", HOSTS)
    link = ("Service", "Shop", "RUNS_ON", "System", "web01")
    drive.prose("notes.docx", statement("Shop runs on web01.", link, confidence=0.5))
    drive.load()
    assert drive.items("held_claim") and workspace.impact("web01").doubts == []


def test_impact_names_unread_documents_and_rows_that_were_kept_out(drive, workspace):
    drive.load(drive.sheet("hosts.xlsx", HOSTS))
    assert workspace.impact("db01").gaps == []
    rows = [["Service", "Host", "Status"], ["Wiki", "db01", "retired"], ["App", "a1", "active"]]
    drive.sheet("services.xlsx", rows)
    drive.prose("notes.docx", "The intranet search runs on db01 and needs it at all times.")
    drive.load(model=False)
    unread, kept_out = workspace.impact("db01").gaps
    assert "notes.docx" in unread and drive.item("retired").id in kept_out


def test_a_query_warns_of_labels_and_relationships_that_do_not_exist(drive, workspace):
    drive.load(drive.sheet("hosts.xlsx", HOSTS))
    cypher = "MATCH (s:Server {name: '(x:Y)'})<-[:RUNS_ON|LIVES_ON]-(:Service) RETURN s.name"
    named = [warning.partition(",")[0] for warning in workspace.query(cypher).warnings]
    assert named == ["There is no type Server", "There is no relationship LIVES_ON"]


def test_a_conflict_marks_only_its_own_section_of_each_document(drive, workspace):
    drive.sheet("hosts.xlsx", HOSTS)
    said = statement("db01 has 32GB of memory.", entities=[("System", "db01", {"memory_gb": "32"})])
    drive.prose("notes.docx", "One remark.", "Another remark.", said)
    drive.load()
    assert drive.items("conflict")
    for name in ("hosts.xlsx", "notes.docx"):
        assert [s.outcome for s in workspace.status(name).documents[0].sections] == ["in_review"]


def test_a_misspelt_property_draws_a_warning(company, workspace):
    (warning,) = workspace.query("MATCH (h:System) RETURN h.hostname, h.os, h.name").warnings
    assert "property hostname" in warning

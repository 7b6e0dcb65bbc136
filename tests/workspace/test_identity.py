import pytest
from lxml import etree
from pptx.enum.shapes import MSO_CONNECTOR, MSO_SHAPE
from pptx.oxml.ns import qn
from pptx.util import Cm

from opsgraph import Answer
from opsgraph.errors import UsageError
from tests.support.drive import HOSTS, statement
from tests.support.office import blank_slide

PEOPLE = [
    ["Name", "Email", "Team"],
    ["Dana Reed", "dana@example.com", "Web team"],
    ["Dana Reed", "d.reed@example.com", "Data team"],
]
OWNED = [["Hostname", "IP", "Owner"], ["web01", "10.0.0.1", "Dana Reed"]]


def memory_of(**hosts):
    return [["Hostname", "RAM"], *([name, size] for name, size in hosts.items())]


def invoice(supplier, *lines):
    subtotal = sum(count * price for _, count, price in lines)
    return [
        ["Invoice no.", "A-100"],
        ["Supplier", supplier],
        [],
        ["Item", "Quantity", "Unit price", "Amount"],
        *([name, count, price, count * price] for name, count, price in lines),
        [None, None, "Subtotal", subtotal],
        [None, None, "Tax", subtotal // 10],
        [None, None, "Total", subtotal + subtotal // 10],
    ]


def owners(workspace):
    return workspace.query("MATCH (:System)-[:MANAGED_BY]->(p:Person) RETURN p.email").rows


def test_spellings_merge_and_the_most_frequent_shows(drive):
    drive.sheet("a.xlsx", HOSTS)
    drive.sheet("b.xlsx", [["Hostname", "OS"], ["ＷＥＢ01", "RHEL 9"]])
    drive.load()
    assert drive.names("System") == ["db01", "web01", "web02"]
    assert drive.node("System", "web01")["os"] == "RHEL 9"


def test_namesakes_stay_apart_and_a_bare_mention_is_a_question(drive, workspace):
    drive.sheet("people.xlsx", PEOPLE)
    drive.sheet("hosts.xlsx", OWNED)
    drive.load()
    teams = workspace.query("MATCH (p:Person)-->(t:Team) RETURN p.email, t.name ORDER BY t.name")
    assert teams.rows == [["d.reed@example.com", "Data team"], ["dana@example.com", "Web team"]]
    assert owners(workspace) == []
    item = drive.item("namesake")
    workspace.review.decide(item.id, Answer("choose", "dana@example.com"))
    assert owners(workspace) == [["dana@example.com"]] and workspace.review.items() == []
    drive.load(drive.sheet("hosts.xlsx", [*OWNED, ["web02", "10.0.0.2", "-"]]))
    assert owners(workspace) == [["dana@example.com"]]
    workspace.review.undo(item.id)
    assert owners(workspace) == []


def test_an_unclear_mention_settles_when_its_anchor_arrives_and_goes_with_it(drive, workspace):
    drive.load(drive.sheet("hosts.xlsx", OWNED))
    assert drive.item("unsettled").kind == "identity" and drive.names("Person") == []
    drive.load(drive.sheet("people.xlsx", PEOPLE[:2]))
    assert owners(workspace) == [["dana@example.com"]] and workspace.review.items() == []
    workspace.remove("people.xlsx")
    assert drive.names("Person") == [] and drive.statuses() == {"hosts.xlsx": "needs_review"}


def test_unsettled_names_are_one_question_with_answers_by_name(drive, workspace):
    drive.load(drive.sheet("hosts.xlsx", [*OWNED, ["web02", "10.0.0.2", "Night Owls"]]))
    item = drive.item("unsettled")
    assert item.count == 2
    assert workspace.review.decide(item.id, Answer("map", "Team", names=("night owls",))).still_open
    workspace.review.decide(item.id, Answer("map", "Person"))
    assert (drive.names("Person"), drive.names("Team")) == (["Dana Reed"], ["Night Owls"])


def test_a_conflict_loads_neither_value_and_a_choice_lasts_until_a_value_changes(drive, workspace):
    drive.sheet("hosts.xlsx", HOSTS)
    drive.sheet("audit.xlsx", memory_of(web01="32GB", web02="8 GB"))
    drive.load()
    assert drive.node("System", "web01") == {
        "name": "web01",
        "ip": "10.0.0.1",
        "_disputed": ["memory_gb"],
    }
    item = drive.item("conflict")
    assert item.count == 2 and len(workspace.review.item(item.id).examples) == 4
    assert item.id in workspace.query("MATCH (h:System) RETURN h.memory_gb").warnings[0]
    assert {v.value for v in workspace.impact("web01").disputes[0].values} == {16, 32}

    workspace.review.decide(item.id, Answer("choose", "audit.xlsx"))
    assert drive.node("System", "web01")["memory_gb"] == 32
    states = {v.value: v.state for v in workspace.why("web01").entities[0].values}
    assert (states[32], states[16]) == ("loaded", "overruled")
    drive.load(drive.sheet("audit.xlsx", memory_of(web01="32GB", web02="4 GB")))
    assert drive.node("System", "web01")["memory_gb"] == 32
    assert "memory_gb" not in drive.node("System", "web02") and drive.item("conflict").count == 1


def test_equal_values_in_other_units_do_not_conflict(drive, workspace):
    drive.sheet("hosts.xlsx", HOSTS)
    drive.sheet("audit.xlsx", memory_of(web01="16384 MB", web02="16G"))
    drive.load()
    assert workspace.review.items() == []


def test_near_matches_are_suggested_merged_and_parted_again(drive, workspace):
    vendors = [
        ["Hostname", "Vendor"],
        ["web01", "(주)가람"],
        ["web02", "가람"],
        ["web-p01", "나루"],
        ["web-r01", "나루"],
    ]
    drive.load(drive.sheet("hosts.xlsx", vendors))
    item = drive.item("near_match")
    assert drive.names("Organization") == ["(주)가람", "가람", "나루"]
    workspace.review.decide(item.id, Answer("merge", "가람"))
    assert drive.edges("SUPPLIED_BY")[2:] == [("web01", "가람"), ("web02", "가람")]
    assert workspace.why("(주)가람").entities[0].entity.name == "가람"
    workspace.review.undo(item.id)
    assert ("web01", "(주)가람") in drive.edges("SUPPLIED_BY")
    workspace.review.decide(item.id, Answer("dismiss"))
    assert workspace.review.items() == [] and drive.statuses() == {"hosts.xlsx": "loaded"}


def test_a_split_gives_one_document_its_own_entity(drive, workspace):
    drive.sheet("seoul.xlsx", HOSTS)
    drive.sheet("busan.xlsx", [["Hostname", "IP", "Service"], ["web01", "10.9.9.9", "Kiosk"]])
    drive.load()
    with pytest.raises(UsageError, match="but not all"):
        workspace.review.split("web01", ["busan.xlsx", "seoul.xlsx"])
    workspace.review.split("web01", ["busan.xlsx"])
    placed = "MATCH (s:Service)-->(h:System {name: 'web01'}) RETURN s.name, h.ip ORDER BY s.name"
    assert workspace.query(placed).rows == [["Kiosk", "10.9.9.9"], ["Shop", "10.0.0.1"]]
    assert workspace.review.items() == []


def test_two_editions_raise_one_question_and_the_replaced_one_stays_searchable(drive, workspace):
    drive.sheet("hosts.xlsx", [*HOSTS, ["old01", "10.0.0.7", 4, "Fax", "Web team"]])
    drive.sheet("hosts(최종).xlsx", HOSTS)
    drive.load()
    item = drive.item("replacement")
    workspace.review.decide(item.id, Answer("replace", "hosts(최종).xlsx"))
    assert "old01" not in drive.names("System") and workspace.search("old01")
    assert drive.statuses() == {"hosts(최종).xlsx": "loaded", "hosts.xlsx": "search_only"}
    workspace.remove("hosts(최종).xlsx")
    assert "old01" in drive.names("System")


def test_one_invoice_number_from_two_suppliers_and_like_lines_stay_apart(drive, workspace):
    drive.sheet("a.xlsx", invoice("Alder Ltd", ("Cable", 1, 1000), ("Cable", 2, 1000)))
    drive.sheet("b.xlsx", invoice("Birch Ltd", ("Cable", 5, 1000)))
    drive.load()
    lines = "MATCH (o:Organization)<--(:Invoice)-->(l:LineItem) RETURN o.name, l.quantity AS n"
    lines += " ORDER BY n"
    assert workspace.query(lines).rows == [["Alder Ltd", 1], ["Alder Ltd", 2], ["Birch Ltd", 5]]
    assert workspace.review.items() == []


def test_the_model_cannot_give_a_listed_name_another_type_unasked(drive, workspace):
    drive.sheet("hosts.xlsx", HOSTS)
    drive.prose(
        "notes.docx",
        statement("Shop depends on db01.", ("Service", "Shop", "DEPENDS_ON", "Database", "db01")),
    )
    drive.load()
    assert drive.names("Database") == [] and drive.statuses()["notes.docx"] == "needs_review"
    workspace.review.decide(drive.item("unsettled").id, Answer("map"))
    assert drive.edges("DEPENDS_ON") == [("Shop", "db01")]


def test_a_choice_about_one_invoice_line_settles_no_namesake_of_it(drive, workspace):
    for supplier in ("Alder", "Birch"):
        drive.sheet(f"{supplier}1.xlsx", invoice(supplier, ("Cable", 1, 1000), ("Cable", 2, 1000)))
        drive.sheet(f"{supplier}2.xlsx", invoice(supplier, ("Cable", 2, 1000), ("Cable", 1, 1000)))
    drive.load()
    (warning,) = workspace.query("MATCH (l:LineItem) RETURN l.quantity").warnings
    assert "1 more like it" in warning
    for item in drive.items("conflict"):
        if item.documents[0].endswith("Alder1.xlsx"):
            assert not workspace.review.decide(item.id, Answer("choose", "1")).still_open
    assert sorted(line.get("quantity", 0) for line in drive.nodes("LineItem")) == [0, 0, 1, 2]


def test_a_box_means_the_service_and_not_an_invoice_line_of_that_name(drive):
    drive.sheet("services.xlsx", [["Service", "Tier"], ["Shop", 1], ["Mail", 2]])
    drive.sheet("bill.xlsx", invoice("Alder", ("Mail", 1, 1000), ("Cable", 2, 1000)))
    deck, slide = blank_slide()
    boxes = [slide.shapes.add_shape(MSO_SHAPE.RECTANGLE, Cm(x), 0, Cm(3), Cm(1)) for x in (1, 9)]
    boxes[0].text, boxes[1].text = "Shop", "Mail"
    arrow = slide.shapes.add_connector(MSO_CONNECTOR.STRAIGHT, 0, 0, 0, 0)
    arrow.begin_connect(boxes[0], 3)
    arrow.end_connect(boxes[1], 1)
    etree.SubElement(arrow.line._get_or_add_ln(), qn("a:tailEnd"), type="triangle")
    deck.save(drive.folder / "flows.pptx")
    drive.load()
    assert "Mail" in drive.names("LineItem") and drive.edges("DEPENDS_ON") == [("Shop", "Mail")]


def test_each_of_many_namesakes_has_its_own_values_and_edges(drive, workspace):
    rows = [["Dana Reed", f"dana{n}@example.com", f"Team {n}"] for n in range(300)]
    drive.load(drive.sheet("people.xlsx", [PEOPLE[0], *rows]))
    explained = workspace.why("Dana Reed", limit=300).entities
    found = [["Dana Reed", e.values[0].value, e.edges[0].end.name] for e in explained]
    assert sorted(found) == sorted(rows)


def test_a_link_between_types_that_it_does_not_join_is_a_question(drive, workspace):
    drive.sheet("db.xlsx", [["Database", "Engine"], ["Orders", "MySQL"], ["Stock", "MySQL"]])
    drive.sheet("services.xlsx", [["Service", "Tier"], ["Shop", 1], ["App", 2]])
    ticks = [["App", "O", "O", None], ["Orders", None, None, "O"], ["Shop", None, "O", None]]
    drive.sheet("matrix.xlsx", [["Depends on", "Shop", "Orders", "Stock"], *ticks])
    drive.load()
    assert drive.statuses()["matrix.xlsx"] == "needs_review"
    (doubt,) = workspace.impact("Stock").doubts
    assert (doubt.claim, doubt.item) == ("Orders DEPENDS_ON Stock", drive.item("unsettled").id)

    said = statement(
        "Stock depends on Archive.", ("Database", "Stock", "DEPENDS_ON", "Database", "Archive")
    )
    drive.load(drive.prose("notes.docx", said))
    allowing = drive.item("unexpected_ends").id
    workspace.review.decide(allowing, Answer("promote"))
    assert ("Orders", "Stock") in drive.edges("DEPENDS_ON") and workspace.review.items() == []
    workspace.review.undo(allowing)
    assert ("Orders", "Stock") not in drive.edges("DEPENDS_ON")


def test_a_tick_for_an_unknown_name_is_a_question_until_a_table_lists_it(drive, workspace):
    drive.sheet("db.xlsx", [["Database", "Engine"], ["Orders", "MySQL"], ["Stock", "MySQL"]])
    drive.sheet("m.xlsx", [["Depends on", "Orders", "Stock"], ["Shop", "O", "O"], ["App", "O"]])
    drive.load()
    assert [doubt.claim for doubt in workspace.impact("Stock").doubts] == ["Shop DEPENDS_ON Stock"]
    assert drive.item("unsettled").count == 3
    drive.load(drive.sheet("services.xlsx", [["Service", "Tier"], ["Shop", 1], ["App", 2]]))
    assert len(drive.edges("DEPENDS_ON")) == 3 and workspace.review.items() == []


def test_a_choice_outlasts_a_merge_and_can_still_be_undone(drive, workspace):
    drive.sheet("a.xlsx", memory_of(web01=8, **{"web-01": 8}))
    drive.sheet("b.xlsx", memory_of(web01=16, db01=1))
    drive.load()
    choice = workspace.review.decide(drive.item("conflict").id, Answer("choose", "b.xlsx"))
    workspace.review.merge("web01", "web-01")
    assert drive.node("System", "web-01")["memory_gb"] == 16
    workspace.review.undo(choice.item)
    assert drive.node("System", "web-01")["_disputed"] == ["memory_gb"]

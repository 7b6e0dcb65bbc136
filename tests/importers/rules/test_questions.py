import pytest

from opsgraph.importers.rules import apply_rules
from opsgraph.ontology.context import Context
from opsgraph.ontology.load import core_ontology, extended
from opsgraph.ontology.questions import Decision, Meaning, TablePlan, item_id
from tests.support.layouts import read, sheet, word

BADGES = "Reader|Fitted|Wired to\ngate-a|2026-01-05|web01, web02\ngate-b|2026-02-01|web03"


def decided(document, verb, **details):
    (question,) = read(document).result.questions
    return Decision(item=question.id, verb=verb, **details)


def test_an_untyped_sheet_is_asked_about_with_samples():
    (question,) = read(sheet(BADGES, "Readers")).result.questions
    assert (question.subject, question.count) == (("Readers",), 2)
    assert [(c.header, c.kind) for c in question.columns][:2] == [
        ("Reader", "text"),
        ("Fitted", "date"),
    ]
    assert question.columns[2].samples == ("web01", "web02", "web03")
    assert read(sheet("Title\n\n" + BADGES.upper())).result.questions[0].id == question.id


def test_an_untyped_word_table_is_left_to_the_model():
    result = read(word("Doors", BADGES)).result
    assert (result.questions, result.read_blocks) == ([], set())
    assert [table.outcome for table in result.tables] == ["untyped"]


@pytest.mark.parametrize(
    "text",
    [
        "How to fill this in\nOne row a host\nAsk if unsure",
        "Register\n\nVersion:|3\nAuthor:|Kim\nDate:|May",
    ],
)
def test_notes_and_covers_are_reported_but_not_asked_about(text):
    outcome = read(sheet(text))
    assert (outcome.causes, [table.outcome for table in outcome.result.tables]) == ([], ["untyped"])


def test_a_promoted_table_is_read_by_its_plan():
    ontology = extended(
        core_ontology(),
        {
            "types": {"Gate": {"properties": {"fitted": {"kind": "date"}}}},
            "relationships": {"WIRED": {"from": ["Gate"], "to": ["System"]}},
        },
    )
    columns = {"Reader": Meaning("name"), "Wired to": Meaning("relationship", "WIRED")}
    decision = decided(sheet(BADGES), "promote", plan=TablePlan("Gate", columns))
    outcome = read(sheet(BADGES), decision, ontology=ontology)
    assert outcome.nodes["Gate gate-b"] == {"fitted": "2026-02-01"}
    assert (len(outcome.edges), outcome.causes) == (3, [])


def test_a_rejected_table_is_not_asked_about_again():
    outcome = read(sheet(BADGES), decided(sheet(BADGES), "reject"))
    assert (outcome.causes, outcome.result.tables[0].outcome) == ([], "rejected")


def test_a_column_decision_holds_wherever_it_fits():
    meaning = Meaning("property", "role")
    decision = Decision(item=item_id("unclear_column", "ip"), verb="column", meaning=meaning)
    assert read(sheet("Hostname|IP\na01|core"), decision).nodes == {"System a01": {"role": "core"}}
    other = read(sheet("Service|Tier|IP\nShop|1|ours"), decision)
    assert other.nodes == {"Service Shop": {"tier": 1, "ip": "ours"}}


def test_a_column_with_two_readings_is_asked_about():
    document = sheet("Invoice no|Company|Total\nA-1|Acme|10\nA-2|Birch|20")
    assert (read(document).causes, read(document).edges) == (["unclear_column"], set())
    decision = decided(document, "column", meaning=Meaning("relationship", "SUPPLIED_BY"))
    assert read(document, decision).edges == {"A-1 SUPPLIED_BY Acme", "A-2 SUPPLIED_BY Birch"}
    assert read(document, decided(document, "reject")).causes == []


@pytest.mark.parametrize(
    "row",
    [
        "~a02|~AIX||",
        "a02|AIX|Decommissioned|",
        "a02|AIX|폐기 완료|",
        "a02|AIX||2026.03 철거",
        "a02|AIX||Removed in May",
    ],
)
def test_a_retired_row_loads_only_if_accepted(row):
    document = sheet(f"Host|OS|Status|Remarks\na01|AIX|폐기예정|replaces a removed host\n{row}")
    assert (set(read(document).nodes), read(document).causes) == ({"System a01"}, ["retired"])
    assert "System a02" in read(document, decided(document, "accept")).nodes
    dismissed = read(document, decided(document, "dismiss"))
    assert (set(dismissed.nodes), dismissed.causes) == ({"System a01"}, [])


def test_a_struck_cell_costs_only_itself():
    assert read(sheet("Host|OS|CPU\na01|~AIX|4")).nodes == {"System a01": {"cpu_cores": 4}}


@pytest.mark.parametrize(
    ("header", "live", "other"), [("사용 여부", "Y", "N"), ("Status", "Live", "Planned")]
)
def test_an_interface_that_is_not_in_use_is_no_edge(header, live, other):
    outcome = read(sheet(f"Caller|Callee|{header}\nShop|Pay|{live}\nShop|Mail|{other}"))
    assert (outcome.edges, outcome.causes) == ({"Shop DEPENDS_ON Pay"}, ["retired"])


@pytest.mark.parametrize("options", [{"hidden": True}, {"name": "폐기 서버 목록"}])
def test_a_hidden_or_retired_sheet_loads_only_if_accepted(options):
    document = sheet("Host|OS\na01|AIX", **options)
    assert (read(document).nodes, read(document).causes) == ({}, ["retired"])
    assert set(read(document, decided(document, "accept")).nodes) == {"System a01"}


def test_a_column_settles_its_own_date_order():
    outcome = read(sheet("Incident|Date\nINC-1|03/04/2026\nINC-2|25/04/2026"))
    assert (outcome.nodes["Incident INC-1"], outcome.causes) == ({"date": "2026-04-03"}, [])


def test_dates_that_read_both_ways_wait_for_an_answer():
    document = sheet("Incident|Date\nINC-1|03/04/2026\nINC-2|05/05/2026")
    outcome = read(document)
    assert outcome.nodes == {"Incident INC-1": {}, "Incident INC-2": {"date": "2026-05-05"}}
    assert outcome.causes == ["date_order"]
    answered = read(document, decided(document, "correct", answer="mdy"))
    assert answered.nodes["Incident INC-1"] == {"date": "2026-03-04"}


def test_headers_are_consulted_and_the_body_is_not():
    context = Context(core_ontology())
    apply_rules(
        sheet("Host|OS|Rack unit\n" + "\n".join(f"h{n}x|AIX|u{n}" for n in range(300))), context
    )
    assert "rackunit" in context.consulted
    assert len(context.consulted) < 60

import pytest

from opsgraph.claims import Evidence, Extraction, Item, Link, Mention, Value
from opsgraph.document import Arrow, Box, Diagram, Document, Part
from opsgraph.gate import claim_rows, excerpt
from tests.support.gate import codes, decide, document, gate, loaded

TABLE = document(
    [
        ["Host", "IP", "Runs"],
        ["Seoul", "", ""],
        ["web01¹", "10.0.0.1", "Shop, Search (planned)"],
        ["web02", "10.0.0.22", "〃"],
        ["Busan", "", ""],
        ["web03", "10.0.0.3", "Ledger"],
    ]
)


def host(name, row, *values):
    return Extraction(
        "rule", (0,), {"System": [Item(name, Evidence(0, row, 0), values)]}, [], "table"
    )


def link(type_, start, end, evidence, layout="table"):
    ends = (Mention(name, (kind,)) for kind, name in (start.split(":"), end.split(":")))
    return Extraction("rule", (0,), {}, [Link((type_,), *ends, evidence)], layout)


@pytest.mark.parametrize(
    ("claims", "code"),
    [
        (host("web01", 2, Value("ip", "10.0.0.1", 1)), None),
        (host("web01", 3), "not_stated"),
        (host("web01", 9), "quote_not_found"),
        (host("web02", 3, Value("ip", "10.0.0.2", 1)), "not_stated"),
        (host("web02", 3, Value("ip", "10.0.0.22", 7)), "quote_not_found"),
        (host("web02", 3, Value("ip", "10.0.0.3", evidence=Evidence(0, 5, 1))), "not_its_own"),
        (host("web02", 3, Value("site", "Seoul", evidence=Evidence(0, 1, 0))), None),
        (link("RUNS_ON", "Service:Shop", "System:web01", Evidence(0, 2, 2)), None),
        (link("RUNS_ON", "Service:Shop", "System:web02", Evidence(0, 2, 2)), None),
        (link("RUNS_ON", "Service:Shop", "System:web03", Evidence(0, 2, 2)), "not_its_own"),
        (link("RUNS_ON", "Service:Sho", "System:web01", Evidence(0, 2, 2)), "not_its_own"),
        (link("RUNS_ON", "Service:Search", "System:web01", Evidence(0, 2, 2)), "planned"),
        (link("LOCATED_IN", "System:web02", "Location:Seoul", Evidence(0, 1, 0)), None),
        (link("LOCATED_IN", "System:web03", "Location:Seoul", Evidence(0, 1, 0)), "not_its_own"),
    ],
)
def test_a_rule_gets_no_free_pass(claims, code):
    assert list(codes(TABLE, gate(TABLE, claims)).values()) == ([[code]] if code else [])


def test_a_tick_ties_its_row_to_its_column():
    doc = document([["", "web01", "web02"], ["Shop", "●", ""]])
    right, wrong = (
        link("RUNS_ON", "Service:Shop", f"System:web0{n}", Evidence(0, 1, 1), "matrix")
        for n in "12"
    )
    assert list(loaded(doc, gate(doc, right, wrong))) == ["RUNS_ON[Shop → web01]"]


def test_an_empty_cell_ties_nothing():
    doc = document([["", "web01"], ["Shop", ""]])
    blank = link("RUNS_ON", "Service:Shop", "System:web01", Evidence(0, 1, 1), "matrix")
    assert loaded(doc, gate(doc, blank)) == {}


def test_an_arrow_ties_its_own_boxes():
    boxes = (Box("shape 1", "Shop\n(Java)"), Box("shape 2", "Billing"), Box("shape 3", "Search"))
    diagram = Diagram(0, "", boxes, (Arrow("shape 4", 0, 1, "calls"),))
    doc = Document("powerpoint", (Part("slide", "slide 1"),), (diagram,))
    links = [
        Link(("DEPENDS_ON", "RUNS_ON"), Mention("Shop", ()), Mention(name, ()), Evidence(0, 0))
        for name in ("Billing", "Search")
    ]
    checked = gate(doc, Extraction("rule", (0,), {}, links, "diagram"))
    assert [bool(link.hold) for link in checked.extractions[0].relationships] == [False, True]
    assert excerpt(doc, Evidence(0, 0)) == "Shop (Java) → Billing: calls"


def inventory(*rows):
    items = [
        Item(name, Evidence(0, n, 0), (Value("ip", ip, 1),)) for n, (name, ip) in enumerate(rows)
    ]
    return document(list(rows)), Extraction("rule", (0,), {"System": items}, [], "table")


ROWS = (("web01", "10.0.0.256"), ("web02", "10.0.0.2"), ("web03", "DHCP"))


def test_a_columns_failing_cells_are_one_question_and_cost_only_themselves():
    doc, claims = inventory(*ROWS)
    checked = gate(doc, claims)
    assert [(question.cause, question.count) for question in checked.questions] == [
        ("held_claim", 2)
    ]
    assert codes(doc, checked) == {
        "System[web01].ip": ["wrong_kind"],
        "System[web03].ip": ["wrong_kind"],
    }
    assert claim_rows(doc, checked)["claims"][1]["evidence"] == {
        "place": "start, block 1, B1",
        "excerpt": "web01 | 10.0.0.256",
    }


def test_a_decision_on_a_column_survives_a_new_version_but_covers_no_new_fault():
    (question,) = gate(*inventory(*ROWS)).questions
    decisions = [decide(question, "correct", {"System[web01].ip": "10.0.0.25"})]
    doc, claims = inventory(("web09", "10.0.0.9"), *reversed(ROWS))
    assert [(q.id, q.count) for q in gate(doc, claims, decisions=decisions).questions] == [
        (question.id, 1)
    ]
    decisions.append(decide(question, "accept"))
    found = loaded(doc, gate(doc, claims, decisions=decisions))
    assert (found["System[web01].ip"], found["System[web03].ip"]) == ("10.0.0.25", "DHCP")
    assert gate(*inventory(("web07", "10.0.7")), decisions=decisions).questions


def test_a_sound_link_is_left_as_it_is():
    claims = link("RUNS_ON", "Service:Ledger", "System:web03", Evidence(0, 5, 2))
    assert gate(TABLE, claims).extractions[0] == claims


@pytest.mark.parametrize("verb", ["accept", "dismiss"])
def test_a_decision_keeps_its_cells_when_others_break_or_are_mended(verb):
    (question,) = gate(*inventory(*ROWS)).questions
    decisions = [decide(question, verb)]
    doc, claims = inventory(*ROWS[1:], ("web04", "10.4"))
    checked = gate(doc, claims, decisions=decisions)
    (new,) = checked.questions
    assert [example.path for example in new.examples] == ["System[web04].ip"]
    assert loaded(doc, checked).get("System[web03].ip") == ("DHCP" if verb == "accept" else None)
    assert gate(*inventory(*ROWS[1:]), decisions=decisions).questions == ()


def test_a_correction_stays_with_its_cell_and_its_text():
    (question,) = gate(*inventory(*ROWS)).questions
    decisions = [decide(question, "correct", {"System[web01].ip": "10.0.0.25"})]
    doc, claims = inventory(ROWS[0], ("web04", "10.4"))
    assert loaded(doc, gate(doc, claims, decisions=decisions))["System[web01].ip"] == "10.0.0.25"
    doc, claims = inventory(("web01", "DHCP"), ("web03", "10.0.0.256"))
    assert set(codes(doc, gate(doc, claims, decisions=decisions))) == {
        "System[web01].ip",
        "System[web03].ip",
    }


def test_a_percentage_counts_nothing():
    doc = document([["web01", "30%"]])
    item = Item("web01", Evidence(0, 0, 0), (Value("cpu_cores", "30%", 1),))
    checked = gate(doc, Extraction("rule", (0,), {"System": [item]}, [], "table"))
    assert codes(doc, checked) == {"System[web01].cpu_cores": ["wrong_kind"]}

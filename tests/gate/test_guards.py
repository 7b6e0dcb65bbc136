import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from opsgraph.claims import Evidence, Extraction, Item, Value
from opsgraph.gate import claim_rows
from tests.support.gate import codes, document, gate, loaded, reply

RECEIPT = document("GS25", "Invoice R-1", "합계 14,800")
HOSTS = document("Billing runs on web01, whose address is 10.0.0.55.", "app02 is a spare.")


def total(text, quote):
    value = Value("total", text, evidence=Evidence(quote=quote))
    item = Item("R-1", Evidence(quote="Invoice R-1"), (value,))
    return gate(RECEIPT, Extraction("model", (0, 1, 2), {"Invoice": [item]}))


def test_a_real_quote_that_states_the_value_verifies_it():
    assert loaded(RECEIPT, total("14800", "합계 14,800"))["Invoice[R-1].total"] == 14800


def test_the_first_guard_alone_stops_an_invented_quote_of_a_true_value():
    assert codes(RECEIPT, total("14800", "총액 14,800"))["Invoice[R-1].total"] == [
        "quote_not_found"
    ]


def test_an_invented_quote_that_agrees_with_its_value_is_stopped():
    assert codes(RECEIPT, total("148000", "합계 148,000"))["Invoice[R-1].total"] == [
        "quote_not_found"
    ]


def test_the_second_guard_alone_stops_an_invented_value_under_a_real_quote():
    shown = claim_rows(RECEIPT, total("13000", "합계 14,800"))
    row = shown["claims"][1]
    assert (row["value"], row["source"], row["verified"]) == (13000, "model", False)
    assert row["evidence"] == {"place": "start, block 3", "excerpt": "합계 14,800"}
    assert [reason["code"] for reason in row["reasons"]] == ["not_stated"]
    assert shown["unverified"] == ["Invoice[R-1].total"]
    assert [(d["claimed"], d["reread"]) for d in shown["disagreements"]] == [("13000", 14800)]


def test_a_failed_value_is_kept_and_indexed():
    doc = document("BLUE BOTTLE INC-1", "SANDWICH 12.99", "TOTAL 12.99")
    claims = (
        "Incident:INC-1 date=1999-01-01 @ BLUE BOTTLE",
        "Incident:INC-1 reference=A7 @ TOTAL 12.99",
    )
    shown = claim_rows(doc, gate(doc, reply(doc, *claims)))
    assert shown["unverified"] == ["Incident[INC-1].date", "Incident[INC-1].reference"]
    assert [row["value"] for row in shown["claims"] if not row["verified"]] == ["1999-01-01", "A7"]


def test_a_value_under_another_label_is_verified_but_disagreed_with():
    doc = document("Billing: RTO 60 minutes, RPO 15 minutes")
    shown = claim_rows(doc, gate(doc, reply(doc, "Service:Billing rto_minutes=15")))
    assert shown["unverified"] == []
    assert [(d["path"], d["reread"]) for d in shown["disagreements"]] == [
        ("Service[Billing].rto_minutes", 60)
    ]
    assert shown["claims"][1]["route"] == "needs_review"


@pytest.mark.parametrize("empty", ["", " \u3000", "..."])
def test_empty_text_is_stated_by_nothing(empty):
    item = Item("web01", Evidence(quote="web01"), (Value("role", empty),))
    claims = Extraction("model", (0,), {"System": [item, Item(empty, Evidence(quote=empty))]})
    assert list(loaded(HOSTS, gate(HOSTS, claims))) == ["System[web01].name"]


def test_a_quote_that_stops_short_does_not_shorten_the_token():
    checked = gate(
        HOSTS, reply(HOSTS, "System:web01 ip=10.0.0.5 @ web01, whose address is 10.0.0.5")
    )
    assert codes(HOSTS, checked) == {"System[web01].ip": ["not_stated"]}


def test_a_quote_with_a_gap_is_not_contiguous():
    checked = gate(
        HOSTS, reply(HOSTS, "Service:Billing RUNS_ON System:app02 @ Billing runs on ... app02")
    )
    assert codes(HOSTS, checked) == {"RUNS_ON[Billing → app02]": ["quote_not_found"]}


def test_a_quote_of_tidied_text_leads_back_to_the_original():
    doc = document("Invoice A-1", "Thanks.  공 급 가 액:  １８,000 원")
    checked = gate(doc, reply(doc, "Invoice:A-1 subtotal=18000 @ 공급가액: 18,000원"))
    name, value = claim_rows(doc, checked)["claims"]
    assert (value["route"], value["evidence"]["excerpt"]) == (
        "auto_load",
        "공 급 가 액:  １８,000 원",
    )
    assert name["evidence"]["excerpt"] == "Invoice A-1"


def test_a_quote_is_looked_for_in_its_own_chunk_first():
    doc = document("# web01", "IP: 10.0.0.1", "# web02", "IP: 10.0.0.1")
    checked = gate(doc, reply(doc, "System:web02 ip=10.0.0.1 @ IP: 10.0.0.1", blocks=[3]))
    places = [row["evidence"]["place"] for row in claim_rows(doc, checked)["claims"]]
    assert places == ["web02, block 3", "web02, block 4"]


def test_low_confidence_holds_the_entity_its_values_and_its_links():
    claims = reply(
        HOSTS, "System:web01 ip=10.0.0.55 confidence=0.62", "Service:Billing RUNS_ON System:web01"
    )
    checked = gate(HOSTS, claims)
    assert loaded(HOSTS, checked) == {}
    assert [question.count for question in checked.questions] == [3]
    assert len(loaded(HOSTS, gate(HOSTS, claims, threshold=0.6))) == 3


def test_a_name_that_passes_elsewhere_keeps_its_links():
    claims = reply(
        HOSTS, "System:web01 @ invented", "System:web01", "Service:Billing RUNS_ON System:web01"
    )
    assert "RUNS_ON[Billing → web01]" in loaded(HOSTS, gate(HOSTS, claims))


def test_masked_text_and_overlong_names_never_load():
    long = "x" * 201
    doc = document(f"web01 has the note pw: [masked] and hosts {long}.")
    claims = reply(doc, "System:web01 note=pw: [masked]", f"Service:{long} RUNS_ON System:web01")
    assert list(codes(doc, gate(doc, claims)).values()) == [["masked"], ["name_too_long"]]


WORDS = st.sampled_from(
    [
        *("web01", "web02", "Billing", "10.0.0.1", "64GB", "runs on", "it", "respectively"),
        *("not", "and", "은", "에서", "아니라", *"(),.|\n§İ①:-"),
    ]
)
TEXT = st.lists(st.tuples(WORDS, st.sampled_from(["", " "])), max_size=14).map(
    lambda pairs: "".join(word + space for word, space in pairs)
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(TEXT, min_size=1, max_size=3), TEXT)
def test_whatever_the_text_nothing_absent_loads_and_every_hold_is_asked_about(texts, quote):
    doc = document(*texts, [texts, texts[::-1]])
    claims = ["System:web01 ip=10.0.0.1 memory_gb=64", "System:web02 ip=10.9.9.9", "System:ghost"]
    claims += ["Service:Billing RUNS_ON System:web01", "System:web01 FAILS_OVER_TO System:web02"]
    stated = reply(doc, *claims, *(f"{claim} @ {quote}" for claim in claims))
    checked = gate(doc, stated)
    shown = json.loads(json.dumps(claim_rows(doc, checked)))
    assert not {"System[ghost].name", "System[web02].ip"} & set(loaded(doc, checked))
    waiting = {row["item"] for row in shown["claims"] if row["route"] == "needs_review"}
    assert waiting == {question.id for question in checked.questions}

import pytest

from opsgraph.claims import Evidence, Extraction, Link, Mention
from opsgraph.gate import claim_rows
from tests.support.gate import document, gate, loaded, reply

DOC = document("Billing runs on web01, at 10.0.0.5.", [("Service", "Host"), ("Billing", "web02")])
INVENTED = " @ As everybody knows."


def checked(*claims):
    return gate(DOC, reply(DOC, *claims))


@pytest.mark.parametrize(
    "claim", ["System:web01", "System:web01 ip=10.0.0.5", "Service:Billing RUNS_ON System:web01"]
)
def test_a_held_claim_that_passes_elsewhere_stays_unverified_and_asks_nothing(claim):
    both, alone = checked(claim + INVENTED, claim), checked(claim + INVENTED)
    assert (len(alone.questions), both.questions) == (1, ())
    assert loaded(DOC, both) == loaded(DOC, checked(claim))
    assert claim_rows(DOC, both)["unverified"] == claim_rows(DOC, alone)["unverified"] != []


@pytest.mark.parametrize(("host", "questions"), [("web02", 0), ("web03", 1)])
def test_a_rule_answers_for_the_very_same_link_only(host, questions):
    ends = Mention("Billing", ("Service", "Database")), Mention("web02", ("System",))
    rule = Extraction("rule", (1,), {}, [Link(("RUNS_ON",), *ends, Evidence(1, 1, 1))], "table")
    claims = reply(DOC, f"Service:Billing RUNS_ON System:{host}{INVENTED}")
    assert len(gate(DOC, rule, claims).questions) == questions


@pytest.mark.parametrize(
    ("held", "other"),
    [
        ("System:web01 ip=10.0.0.6", "System:web01 ip=10.0.0.5"),
        ("System:web01 ip=10.0.0.5 confidence=0.5", "System:web01"),
        (f"System:web01 ip=10.0.0.5{INVENTED}", "System:web01 ip=10.0.0.5 confidence=0.5"),
        (f"Service:web01{INVENTED}", "System:web01"),
    ],
)
def test_what_is_not_in_the_graph_is_still_asked_about(held, other):
    assert len(checked(held, other).questions) == 1


def test_a_link_to_a_held_name_answers_for_nothing():
    link = "Service:Billing RUNS_ON System:web01"
    found = checked("System:web01 confidence=0.5", link + INVENTED, link)
    assert {row["route"] for row in claim_rows(DOC, found)["claims"]} == {"needs_review"}

from opsgraph.gate import check, claim_rows
from opsgraph.ontology.context import Context
from opsgraph.ontology.load import core_ontology, extended
from opsgraph.ontology.questions import ColumnSample, item_id
from tests.support.gate import codes, decide, document, gate, loaded, reply

DOC = document("Billing runs on web447, at 10.0.0.5.", "Gizmo g1 (floor 2) stands by web447.")
MISREAD = ("System:web44 ip=10.0.0.5", "Service:Billing RUNS_ON System:web44")
UNKNOWN = ("Gizmo:g1 floor=2", "Gizmo:g1 STANDS_BY System:web447")


def test_a_misread_entity_with_its_values_and_links_is_one_question():
    checked = gate(DOC, reply(DOC, *MISREAD))
    assert [question.count for question in checked.questions] == [3]
    moved = document("A new first paragraph.", *(block.text for block in DOC.blocks))
    assert gate(moved, reply(moved, *MISREAD)).questions[0].id == checked.questions[0].id


def test_a_corrected_name_brings_its_values_and_links_along():
    (question,) = gate(DOC, reply(DOC, *MISREAD)).questions
    correction = decide(question, "correct", {question.examples[0].path: "web447"})
    checked = gate(DOC, reply(DOC, *MISREAD), decisions=[correction])
    assert list(loaded(DOC, checked)) == [
        "System[web447].name",
        "System[web447].ip",
        "RUNS_ON[Billing → web447]",
    ]
    assert claim_rows(DOC, checked)["claims"][0]["review"] == {"by": "kim", "original": "web44"}


def test_an_accepted_claim_loads_but_is_not_called_verified():
    (question,) = gate(DOC, reply(DOC, *MISREAD)).questions
    checked = gate(DOC, reply(DOC, *MISREAD), decisions=[decide(question, "accept")])
    assert (checked.questions, list(loaded(DOC, checked))) == (
        (),
        claim_rows(DOC, checked)["unverified"],
    )
    assert len(loaded(DOC, checked)) == 3


def test_accepting_one_end_does_not_let_in_the_other():
    claims = reply(DOC, "System:web44", "Service:Biling", "Service:Biling RUNS_ON System:web44")
    first, _ = gate(DOC, claims).questions
    assert list(loaded(DOC, gate(DOC, claims, decisions=[decide(first, "accept")]))) == [
        "System[web44].name"
    ]


def test_a_correction_must_be_of_the_right_kind_and_an_empty_one_removes_the_value():
    claims = reply(DOC, "System:web447 ip=10.0.0.6")
    (question,) = gate(DOC, claims).questions
    bad, empty = (decide(question, "correct", {"System[web447].ip": text}) for text in ("ten", ""))
    assert codes(DOC, gate(DOC, claims, decisions=[bad])) == {"System[web447].ip": ["wrong_kind"]}
    checked = gate(DOC, claims, decisions=[bad, empty])
    assert (checked.questions, list(loaded(DOC, checked))) == ((), ["System[web447].name"])


def test_masked_text_cannot_be_accepted():
    doc = document("[masked] is a host.")
    (question,) = gate(doc, reply(doc, "System:[masked]")).questions
    checked = gate(doc, reply(doc, "System:[masked]"), decisions=[decide(question, "accept")])
    assert (checked.questions, loaded(doc, checked)) == ((), {})


def test_an_unknown_type_waits_with_its_links_until_it_is_rejected():
    context = Context(core_ontology())
    checked = check(DOC, [reply(DOC, *UNKNOWN)], context, threshold=0.85)
    (question,) = checked.questions
    assert (question.id, question.count) == (item_id("unknown_type", "gizmo"), 2)
    assert question.columns == (ColumnSample("floor", "integer", True, ("2",)),)
    assert loaded(DOC, checked) == {}
    assert {"gizmo", question.id} <= context.consulted
    rejected = gate(DOC, reply(DOC, *UNKNOWN), decisions=[decide(question, "reject")])
    assert rejected.questions == ()
    assert {row["route"] for row in claim_rows(DOC, rejected)["claims"]} == {"dismissed"}


def test_each_promotion_brings_up_the_next_gap_until_all_loads():
    ontology, asked = core_ontology(), []
    for extension in (
        {"types": {"Gizmo": {}}},
        {"relationships": {"STANDS_BY": {"from": ["Gizmo"], "to": ["Location"]}}},
        {"relationships": {"STANDS_BY": {"to": ["System"]}}},
    ):
        (question,) = gate(DOC, reply(DOC, *UNKNOWN), ontology=ontology).questions
        asked.append((question.cause, question.subject, question.ends))
        ontology = extended(ontology, extension)
    ends = (("Gizmo", "System"),)
    assert asked == [
        ("unknown_type", ("Gizmo",), ends),
        ("unknown_relationship", ("STANDS_BY",), ends),
        ("unexpected_ends", ("STANDS_BY", "Gizmo", "System"), ends),
    ]
    assert len(loaded(DOC, gate(DOC, reply(DOC, *UNKNOWN), ontology=ontology))) == 3

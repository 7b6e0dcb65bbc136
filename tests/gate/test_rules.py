import pytest
from stdnum.kr import brn

from opsgraph.errors import OntologyError
from opsgraph.gate.fields import fails_check_digit
from opsgraph.ontology.load import ontology_yaml, parse_ontology
from tests.support.gate import codes, document, gate, reply

ONTOLOGY = parse_ontology("""
checks:
  fields:
    System.name: {pattern: 'web\\d\\d'}
    System.environment: {values: [production, staging]}
    Service.tier: {min: 1, max: 3}
    Incident.date: {earliest: 2020-01-01, latest: 2026-12-31}
    Organization.name: {values: [Acme Ltd], file: suppliers.txt}
    Team.name: {file: not-loaded.txt}
    Person.email: {function: 'directory:knows'}
""")


def look_up(function, text):
    assert function == "directory:knows"
    return None if text == "ann@example.com" else "no such mailbox"


@pytest.mark.parametrize(
    ("claim", "passes"),
    [
        ("System:web01 environment=Staging", True),
        ("System:web01 environment=test", False),
        ("System:mail01", False),
        ("Service:Shop RUNS_ON System:mail01", False),
        ("Service:Shop tier=3", True),
        ("Service:Shop tier=4", False),
        ("Incident:INC-1 date=2026-12-31", True),
        ("Incident:INC-1 date=2019-12-31", False),
        ("Incident:INC-1 date=2027-01-01", False),
        ("Organization:ACME LTD business_number=123-45-67891", True),
        ("Organization:Acme Ltd business_number=123-45-67890", False),
        ("Organization:Acme Ltd business_number=GB 123 4567 89", True),
        ("Organization:Acne Ltd", False),
        ("Team:Platform", False),
        ("Person:Ann email=ann@example.com", True),
        ("Person:Ann email=anne@example.com", False),
    ],
)
def test_a_declared_rule_holds_what_the_document_does_state(claim, passes):
    doc = document(claim.replace("_", " ").replace("=", ": ").replace("RUNS ON", "runs on"))
    checked = gate(doc, reply(doc, claim), ontology=ONTOLOGY, look_up=look_up)
    assert list(codes(doc, checked).values()) == ([] if passes else [["rule"]])


def test_a_function_that_cannot_be_run_passes_nothing():
    doc = document("Ann: ann@example.com")
    checked = gate(doc, reply(doc, "Person:Ann email=ann@example.com"), ontology=ONTOLOGY)
    assert "has not been checked" in checked.questions[0].summary


def test_exactly_one_check_digit_fits_a_business_number():
    numbers = [brn.format(f"123456789{digit}") for digit in range(10)]
    assert [number for number in numbers if not fails_check_digit(number)] == ["123-45-67891"]


def test_a_new_kind_of_document_needs_no_code():
    ontology = parse_ontology("""
extends: none
types:
  Shipment: {properties: {weight: {kind: number}}}
  Crate: {part_of: HOLDS, properties: {weight: {kind: number}}}
relationships: {HOLDS: {from: [Shipment], to: [Crate]}}
checks: {arithmetic: {weight: {relationship: HOLDS, of: whole, forms: [sum(weight) + 5 = weight]}}}
""")
    for weight, held in ((35, False), (30, True)):
        doc = document(f"Ship1 weight {weight}", "Ship1 holds the crate red", "red weight 30")
        claims = (
            f"Shipment:Ship1 weight={weight}",
            "Crate:red weight=30",
            "Shipment:Ship1 HOLDS Crate:red",
        )
        assert bool(gate(doc, reply(doc, *claims), ontology=ontology).questions) == held


@pytest.mark.parametrize(
    ("checks", "problem"),
    [
        ("fields: {Hots.ip: {min: 1}}", "no type Hots"),
        ("fields: {System.colour: {min: 1}}", "no property 'colour'"),
        ("fields: {System.ip: {function: os.system}}", "module:name"),
        (
            "arithmetic: {x: {relationship: HAS_ITEM, of: line, forms: ['open(1) = amount']}}",
            "form",
        ),
        ("arithmetic: {x: {relationship: HAS_ITEM, of: line, forms: [qty = amount]}}", "qty"),
    ],
)
def test_a_faulty_rule_is_refused_with_its_line(checks, problem):
    with pytest.raises(OntologyError, match=f"line 2.*{problem}"):
        parse_ontology(f"checks:\n  {checks}")


def test_checks_survive_an_export():
    assert parse_ontology(ontology_yaml(ONTOLOGY)).checks == ONTOLOGY.checks

import pytest

from opsgraph.claims import Evidence, Extraction, Item, Link, Mention, Value
from opsgraph.gate import claim_rows
from tests.support.gate import codes, decide, document, gate, loaded, reply

STATEMENT = document(
    "거래명세서 A-17",
    "공급자: 한빛상사",
    "USB 메모리  16GB       10    18,000 원    180,000 원",
    "모니터 클리너 대형       4    35,000 원    140,000 원",
    "공 급 가 액:    320,000 원",
    "세액 32,000 원, 합계 352,000 원",
)


def read_by_model(price=18000, subtotal=320000, supplier=0.95):
    return reply(
        STATEMENT,
        f"Invoice:A-17 subtotal={subtotal} tax=32000 total=352000 confidence=0.93",
        f"Organization:한빛상사 confidence={supplier}",
        f"LineItem:USB 메모리 16GB quantity=10 unit_price={price} amount=180000 confidence=0.91",
        "LineItem:모니터 클리너 대형 quantity=4 unit_price=35000 amount=140000 confidence=0.89",
        "Invoice:A-17 SUPPLIED_BY Organization:한빛상사",
        "Invoice:A-17 HAS_ITEM LineItem:USB 메모리 16GB",
        "Invoice:A-17 HAS_ITEM LineItem:모니터 클리너 대형",
    )


def form(lines, sums, type_="Invoice", keys=("quantity", "unit_price", "amount")):
    """A document, and what a rule reads from it."""
    width = len(keys) + 1
    rows = [*lines, *([key, text, *[""] * (width - 2)] for key, text in sums.items())]
    doc = document("No. N-1 from Acme", rows)
    totals = (Value(k, sums[k], evidence=Evidence(1, n, 1)) for n, k in enumerate(sums, len(lines)))
    whole, top = Mention("N-1", (type_,)), Evidence(0, quote="No. N-1 from Acme")
    items, links = [], [Link(("SUPPLIED_BY",), whole, Mention("Acme", ("Organization",)), top)]
    for row, (name, *cells) in enumerate(lines):
        values = (Value(k, c, n) for n, (k, c) in enumerate(zip(keys, cells, strict=True), 1) if c)
        items.append(Item(name, Evidence(1, row, 0), tuple(values)))
        links.append(Link(("HAS_ITEM",), whole, Mention(name, ("LineItem",)), Evidence(1, row, 0)))
    entities = {type_: [Item("N-1", top, tuple(totals))], "LineItem": items}
    return doc, Extraction("rule", (0, 1), entities, links, "form")


MISPRINTED = form([["Rail", "12", "145,000", "1,470,000"]], {"subtotal": "1,740,000"})
SOUND = form(
    [["Rail", "2", "10", "20"], ["Cable", "1", "5", "5"]], {"subtotal": "25", "total": "25"}
)


def test_a_clean_statement_loads():
    checked = gate(STATEMENT, read_by_model())
    assert codes(STATEMENT, checked) == {}
    assert loaded(STATEMENT, checked)["LineItem[USB 메모리 16GB].unit_price"] == 18000


def test_arithmetic_catches_a_confident_misread_and_holds_the_whole_statement():
    checked = gate(STATEMENT, read_by_model(price=8000, subtotal=220000))
    (question,) = checked.questions
    problems = " ".join(example.problem for example in question.examples)
    assert "10 × 8,000 = 80,000; the document says 180,000" in problems
    assert "180,000 + 140,000 = 320,000; the claim is 220,000" in problems
    assert "confidence" not in problems
    assert loaded(STATEMENT, checked) == {}
    assert sum(bool(example.path) for example in question.examples) == 13


def test_a_doubtful_supplier_holds_sound_arithmetic():
    checked = gate(STATEMENT, read_by_model(supplier=0.62))
    assert loaded(STATEMENT, checked) == {}
    assert "0.62" in checked.questions[0].summary
    assert claim_rows(STATEMENT, checked)["unverified"] == []
    assert gate(STATEMENT, read_by_model(supplier=0.62), threshold=0.6).questions == ()


def test_a_misprint_is_held_as_printed():
    checked = gate(*MISPRINTED)
    assert "12 × 145,000 = 1,740,000; the document says 1,470,000" in checked.questions[0].summary
    assert checked.extractions[0].entities["LineItem"][0].values[2].value == 1470000
    assert loaded(MISPRINTED[0], checked) == {}


@pytest.mark.parametrize("type_", ["Invoice", "Quotation", "PurchaseOrder"])
@pytest.mark.parametrize(
    ("lines", "sums", "sound"),
    [
        ([["A", "3", "₩333.3", "₩999"]], {"total": "₩999"}, True),
        ([["A", "3", "$33.333", "$100.00"]], {"total": "$100.00"}, True),
        ([["A", "3", "33.33", "100"]], {"total": "100"}, False),
        ([["A", "2", "10", "20"], ["Off", "", "", "(5)"]], {"subtotal": "15"}, True),
        ([["A", "", "", "20"]], {"subtotal": "20", "tax": "2", "total": "22"}, True),
        ([["A", "", "", "20"]], {"subtotal": "20", "tax": "2", "total": "23"}, False),
        ([["A", "", "", "20"]], {"tax": "2", "total": "23"}, False),
        (
            [["A", "", "", "20"]],
            {"subtotal": "20", "discount": "5", "shipping": "3", "total": "18"},
            True,
        ),
        ([["A", "", "", "20"]], {"subtotal": "20", "discount": "-5", "total": "15"}, True),
        ([["A", "", "", "20"]], {"discount": "5", "subtotal": "15", "total": "15"}, True),
        ([["A", "", "", "20"]], {"subtotal": "20", "discount": "5", "total": "20"}, False),
        ([["A", "1", "5", "5"], ["A", "2", "5", "10"]], {"subtotal": "15"}, True),
        ([], {"subtotal": "20", "tax": "2", "total": "22"}, True),
    ],
)
def test_sums_with_rounding_discounts_and_absent_values(lines, sums, sound, type_):
    doc, claims = form(lines, sums, type_)
    checked = gate(doc, claims)
    assert (codes(doc, checked) == {}, loaded(doc, checked) == {}) == (sound, not sound)


def test_a_line_may_have_its_own_tax_and_discount():
    keys = ("quantity", "unit_price", "discount", "amount", "tax")
    doc, claims = form(
        [["A", "2", "60", "20", "100", "10"]], {"subtotal": "100", "total": "110"}, keys=keys
    )
    assert codes(doc, gate(doc, claims)) == {}


def test_an_invoice_may_span_chunks():
    doc = document(
        "Invoice N-1, Rail: quantity 2, unit price 10, amount 20.", "Invoice N-1: total 21."
    )
    first = reply(
        doc,
        "LineItem:Rail quantity=2 unit_price=10 amount=20",
        "Invoice:N-1 HAS_ITEM LineItem:Rail",
        blocks=[0],
    )
    checked = gate(doc, first, reply(doc, "Invoice:N-1 total=21", blocks=[1]))
    assert (loaded(doc, checked), len(checked.questions)) == ({}, 1)


def test_a_line_of_no_invoice_is_held():
    doc = document("Rail: quantity 2")
    assert codes(doc, gate(doc, reply(doc, "LineItem:Rail quantity=2")))["LineItem[Rail].name"] == [
        "no_whole"
    ]


def test_a_models_repeat_does_not_load_around_a_hold():
    doc, claims = MISPRINTED
    checked = gate(
        doc, claims, reply(doc, "Invoice:N-1", "Invoice:N-1 SUPPLIED_BY Organization:Acme")
    )
    assert loaded(doc, checked) == {}
    assert checked.questions == gate(doc, claims).questions


def test_a_models_partial_repeat_neither_holds_a_sound_invoice_nor_doubles_its_lines():
    doc, claims = SOUND
    repeat = reply(
        doc,
        "Invoice:N-1 subtotal=25",
        "LineItem:Rail amount=20",
        "Invoice:N-1 HAS_ITEM LineItem:Rail",
    )
    checked = gate(doc, claims, repeat)
    assert checked.questions == ()
    assert codes(doc, checked).keys() == {
        "LineItem[Rail].name",
        "LineItem[Rail].amount",
        "HAS_ITEM[N-1 → Rail]",
    }
    wrong = gate(doc, claims, reply(doc, "Invoice:N-1 total=20"))
    assert (wrong.extractions[0], len(wrong.questions)) == (checked.extractions[0], 1)


@pytest.mark.parametrize("type_", ["Invoice", "Quotation"])
@pytest.mark.parametrize(("price", "questions"), [(20, 0), (21, 1)])
def test_fields_read_by_a_rule_and_lines_read_by_the_model_are_one_unit(type_, price, questions):
    doc = document("No: N-1", "Total: 60", f"N-1, Rail: quantity 3, unit price {price}, amount 60.")
    total = Value("total", "60", evidence=Evidence(1))
    fields = Extraction("rule", (0, 1), {type_: [Item("N-1", Evidence(0), (total,))]}, [], "form")
    line = f"LineItem:Rail quantity=3 unit_price={price} amount=60"
    checked = gate(
        doc, fields, reply(doc, "Invoice:N-1", line, "Invoice:N-1 HAS_ITEM LineItem:Rail")
    )
    assert len(checked.questions) == questions
    assert loaded(doc, checked).get(f"{type_}[N-1].total") == (None if questions else 60)


def test_corrections_add_up_and_are_checked_again():
    claims = read_by_model(price=8000, subtotal=220000)
    (question,) = gate(STATEMENT, claims).questions
    decisions = [decide(question, "correct", {"LineItem[USB 메모리 16GB].unit_price": "18,000"})]
    assert [q.id for q in gate(STATEMENT, claims, decisions=decisions).questions] == [question.id]
    decisions.append(decide(question, "correct", {"Invoice[A-17].subtotal": "321,000"}))
    assert "321,000" in gate(STATEMENT, claims, decisions=decisions).questions[0].summary
    decisions.append(decide(question, "correct", {"Invoice[A-17].subtotal": "320,000"}))
    checked = gate(STATEMENT, claims, decisions=decisions)
    assert (checked.questions, codes(STATEMENT, checked)) == ((), {})
    subtotal = checked.extractions[0].entities["Invoice"][0].values[0]
    assert (subtotal.value, subtotal.review.by, subtotal.review.original) == (
        320000,
        "kim",
        "220000",
    )


def test_lines_that_read_alike_are_corrected_one_at_a_time():
    doc, claims = form([["A", "1", "5", "5"], ["A", "2", "5", "11"]], {"subtotal": "15"})
    (question,) = gate(doc, claims).questions
    (path,) = (example.path for example in question.examples if example.stated == "11")
    checked = gate(doc, claims, decisions=[decide(question, "correct", {path: "10"})])
    assert [line.values[2].value for line in checked.extractions[0].entities["LineItem"]] == [5, 10]
    assert checked.questions == ()


def test_an_accepted_invoice_loads_as_printed_and_a_dismissed_one_stays_out():
    doc, claims = MISPRINTED
    (question,) = gate(doc, claims).questions
    accepted = gate(doc, claims, decisions=[decide(question, "accept")])
    assert (codes(doc, accepted), loaded(doc, accepted)["LineItem[Rail].amount"]) == ({}, 1470000)
    dismissed = gate(doc, claims, decisions=[decide(question, "dismiss")])
    assert {row["route"] for row in claim_rows(doc, dismissed)["claims"]} == {"dismissed"}
    assert accepted.questions == dismissed.questions == ()

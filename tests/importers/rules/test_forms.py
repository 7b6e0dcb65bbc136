# Each table stands on as few lines as it can.
# ruff: noqa: E501
import pytest

from tests.support.layouts import assert_facts, read, sheet, word

OUTAGE = {"Incident INC-7": {"date": "2026-03-09", "severity": "S2"}}, {"INC-7 AFFECTS Shop"}


@pytest.mark.parametrize(
    "document",
    [
        lambda: sheet("장 애 보 고 서|<|<|<\n관리번호|INC-7|장애 등급|S2\n발생 일시|2026.3.9 14:00|대상 시스템|Shop"),
        lambda: word("Report", "Field|Value\nIncident ID|INC-7\nStarted|9 March 2026\nSeverity|S2\nServices affected|Shop"),
        lambda: word("Post-mortem INC-7", "Date: 2026-03-09\nSeverity: S2\nAffected: Shop"),
        lambda: word("장애 보고", "1. 장애번호 : INC-7\n2. 발생일 : 2026-03-09\n3. 심각도 : S2\n4. 영향 서비스 : Shop"),
        lambda: sheet("개요|장애번호|INC-7\n^|발생일|2026-03-09\n영향|등급|S2\n^|서비스|Shop"),
    ],
)  # fmt: skip
def test_an_incident_report(document):
    assert_facts(document(), *OUTAGE)


def test_a_runbook_is_named_by_its_title_and_its_owner_owns_no_service():
    outcome = read(word("Shop restart runbook", "Scope|Shop, web01\nOwner|Dana Reyes"))
    assert outcome.nodes == {"Procedure Shop restart runbook": {"owner": "Dana Reyes"}}
    assert outcome.edges == {
        f"Shop restart runbook APPLIES_TO {name}" for name in ("Shop", "web01")
    }


def test_values_that_could_be_labels():
    document = sheet("Hostname|db01|Role|Database\nEnvironment|Production|Owner|Unix Team")
    values = {"role": "Database", "environment": "Production"}
    assert_facts(document, {"System db01": values}, {"db01 MANAGED_BY Unix Team"})


def test_a_request_that_names_a_host_is_not_about_it():
    assert (
        read(word("작업 신청서", "신청일|2026-03-09\n담당자|김가온\n대상 서버|web01")).edges
        == set()
    )


def test_only_the_fields_paragraphs_are_kept_from_the_model():
    document = word("Report", "Incident: INC-7\nSeverity: S2\nShop was down, as web01 had failed.")
    assert read(document).result.read_blocks == {1, 2}


def bill(type_, supplier="Acme Ltd", buyer="Birch Foods", numbers=(), **values):
    nodes = {
        f"{type_} A-17": {"date": "2026-03-09", "subtotal": 300, "tax": 30, "total": 330, **values},
        "LineItem Cable": {"quantity": 2, "unit_price": 50, "amount": 100},
        "LineItem Switch": {"quantity": 1, "unit_price": 200, "amount": 200},
    }
    for name, number in zip((supplier, buyer), numbers, strict=False):
        nodes[f"Organization {name}"] = {"business_number": number}
    edges = {f"A-17 SUPPLIED_BY {supplier}", f"A-17 BILLED_TO {buyer}"}
    return nodes, edges | {"A-17 HAS_ITEM Cable", "A-17 HAS_ITEM Switch"}


LINES = "Item|Qty|Rate|Amount\nCable|2|50|100\nSwitch|1|200|200\n"
SUMS = "||Subtotal|300\n||VAT @ 10%|30\n||Total|330"
NUMBERS = ("220-81-62517", "124-81-00998")


@pytest.mark.parametrize(
    "head",
    [
        "Acme Ltd|||INVOICE\n1 High St||No.|A-17\n||Date|2026-03-09\nBill to:|Birch Foods|PO number|P-9",
        "TAX INVOICE A-17\nDate: 9 Mar 2026||Due date: 9 Apr 2026\nSupplier||Customer\nAcme Ltd||Birch Foods\n1 High St||2 Low St",
        "Invoice\nInvoice #|Invoice date|Terms\nA-17|2026-03-09|Net 30\n\nFrom:¶Acme Ltd¶1 High St|To:¶Birch Foods|Ship to:¶Depot 4",
        "INVOICE\nAcme Ltd||Invoice number:|A-17\n1 High St||Invoice date:|9 March 2026\n\nBilled to\nBirch Foods",
        "Seller|Acme Ltd|Buyer|Birch Foods\nInvoice number|A-17|Issued|2026-03-09",
    ],
)  # fmt: skip
def test_an_english_invoice(head):
    assert_facts(sheet(f"{head}\n{LINES}{SUMS}"), *bill("Invoice"))


@pytest.mark.parametrize(
    ("title", "type_"),
    [("QUOTATION", "Quotation"), ("Pro-forma invoice", "Quotation"), ("Purchase Order", "PurchaseOrder"), ("Credit note", "CreditNote")],
)  # fmt: skip
def test_other_bills_are_never_invoices(title, type_):
    head = "Number: A-17\nDate: 2026-03-09\nVendor: Acme Ltd\nInvoice to: Birch Foods"
    assert_facts(word(title, head, LINES + SUMS), *bill(type_))


def test_a_korean_tax_invoice():
    document = sheet("""
        전자세금계산서|<|<|<|승인번호|A-17|<|<
        공급자|등록번호|220-81-62517|<|공급받는자|등록번호|124-81-00998|<
        ^|상호(법인명)|(주)새움|<|^|상호(법인명)|가온식품|<
        ^|성명|김가온|<|^|성명|이나래|<
        작성일자|<|공급가액|<|세액|<|비고|<
        2026-03-09|<|300|<|30|<||
        월|일|품목|규격|수량|단가|공급가액|비고
        ||Cable||2|50|100|
        ||Switch||1|200|200|
        합계금액|<|현금|수표|어음|외상미수금|이 금액을 청구함|<
        330|<||||||""")
    assert_facts(document, *bill("Invoice", "(주)새움", "가온식품", NUMBERS))


def test_a_statement_with_an_addressee_and_sums_under_the_columns():
    document = sheet("""
        거래명세표|<|<|<|<
        No. A-17|||사업자번호|220-81-62517
        2026년 3월 9일|||상호|새움
        가온식품|귀하||대표자|김가온
        합계금액|일금 삼백삼십원정 (₩330)|<|<|<
        품명|수량|단가|공급가액|세액
        Cable|2|50|100|10
        Switch|1|200|200|20
        합계|3||300|30""")
    nodes, edges = bill("Invoice", "새움", "가온식품", NUMBERS[:1])
    nodes["LineItem Cable"]["tax"], nodes["LineItem Switch"]["tax"] = 10, 20
    assert_facts(document, nodes, edges)


def test_parties_in_columns_with_labels_down_the_side():
    parties = (
        "구분|공급자|공급받는 자\n상호|새움|가온식품\n사업자등록번호|220-81-62517|124-81-00998"
    )
    sums = "합계|<|<|300\n부가세|<|<|30\n총 합계|<|<|330"
    document = word("청구서", "청구 번호: A-17\n청구일: 2026-03-09", parties, LINES + sums)
    assert_facts(document, *bill("Invoice", "새움", "가온식품", NUMBERS))


def test_parties_under_merged_headings():
    head = "세금계산서\n일련번호|A-17|작성일자|2026.03.09\n공급자|<|공급받는자|<\n"
    parties = "사업자번호|220-81-62517|사업자번호|124-81-00998\n상호|새움|상호|가온식품\n"
    assert_facts(
        sheet(head + parties + LINES + SUMS), *bill("Invoice", "새움", "가온식품", NUMBERS)
    )


def test_a_number_in_brackets_and_lines_under_an_unknown_header():
    head = "청구 내역서\n문서번호|A-17\n발행일|2026-03-09\n공급자|새움 (사업자번호 220-81-62517)\n수신|가온식품 귀중\n"
    document = sheet(head + LINES.replace("Item", "무엇") + SUMS)
    assert_facts(document, *bill("Invoice", "새움", "가온식품", NUMBERS[:1]))


def test_sums_with_no_word_for_the_kind_of_bill_are_no_invoice():
    assert read(sheet(f"Offer\nNo.|A-17\nDate|2026-03-09\nVendor|Acme\n{LINES}{SUMS}")).nodes == {}


def test_a_purchase_orders_letterhead_is_the_buyer():
    head = "Birch Foods|||Purchase order\nTo|Acme Ltd|PO no.|A-17\n||Date|2026-03-09"
    assert_facts(sheet(f"{head}\n{LINES}{SUMS}"), *bill("PurchaseOrder"))


@pytest.mark.parametrize(
    ("rest", "node", "values"),
    [
        ("Discount|||-100\n||Subtotal|200\n||Total|200", "LineItem Discount", {"amount": -100}),
        ("||Subtotal|300\n||Discount (33%)|100\n||Total|200", "Invoice A-17", {"subtotal": 300, "discount": 100, "total": 200}),
        ("||Total|300\n||Paid|100\n||Balance due|200", "Invoice A-17", {"total": 300}),
    ],
)  # fmt: skip
def test_discounts_and_payments(rest, node, values):
    assert read(sheet(f"Invoice no.|A-17\n{LINES}{rest}")).nodes[node] == values


def test_two_bills_on_a_sheet_and_a_second_copy():
    pages = [f"Invoice\nNo.|{number}\n{LINES}{SUMS}\n" for number in ("A-1", "A-1", "A-2")]
    extractions = read(sheet("\n".join(pages))).result.extractions
    assert [(e.entities["Invoice"][0].name, len(e.relationships)) for e in extractions] == [
        ("A-1", 2),
        ("A-2", 2),
    ]


def test_a_due_date_settles_the_order_of_the_date():
    head = "Invoice no.|A-17\nDate|03/04/2026\nDue date|04/30/2026"
    assert read(sheet(f"{head}\n{LINES}{SUMS}")).nodes["Invoice A-17"]["date"] == "2026-03-04"


def test_a_data_sheet_of_a_retired_host_is_asked_about():
    outcome = read(word("Server", "Hostname|web01\nOS|Debian 12\nIP|10.0.0.1\nStatus|Removed"))
    assert (outcome.nodes, outcome.causes) == ({}, ["retired"])


@pytest.mark.parametrize(
    "rows",
    [
        "1. Incident No.¶INC-1|2. Date¶2026-11-25|3. Severity¶Sev 1\n4. Hosts¶a01|<|5. Calls¶22",
        "장애 번호¶INC-1|발생 일시¶2026-11-25|장애 등급¶Sev 1\n영향 대상¶a01|작성자¶김가온|비고¶없음",
    ],
)
def test_a_box_holds_its_own_value(rows):
    found = read(word("Incident report", rows)).nodes["Incident INC-1"]
    assert (found["date"], found["severity"]) == ("2026-11-25", "Sev 1")


def test_among_boxes_a_value_may_be_of_known_words():
    rows = "Hostname¶a01|Environment¶Production|Status¶In use\nCPU¶8|RAM¶32|Owner¶Support team"
    own = {"environment": "Production", "status": "In use", "cpu_cores": 8, "memory_gb": 32}
    assert_facts(word("Server sheet", rows), {"System a01": own}, {"a01 MANAGED_BY Support team"})


def test_a_date_under_its_label_beats_unknown_words_beside_it():
    head = "Invoice #|Issued|Settle before|Cycle\nA-100|3 December 2026|2 January 2027|November"
    bill = word("Invoice", head, "Item|Qty|Price|Amount\nDisk|2|60|120\nTotal|<|<|120")
    assert read(bill).nodes["Invoice A-100"]["date"] == "2026-12-03"

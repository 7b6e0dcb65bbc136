"""Where words fail: the shape of the cells, a header's last word, and arithmetic."""

import pytest

from tests.support.layouts import assert_facts, read, sheet, word

BILL = "INVOICE\nInvoice no.|A-100\nSupplier|Acme Ltd\n"
HOSTS = "Hostname|IP|{}\na01|10.0.0.1|{}\na02|10.0.0.2|{}"


def test_a_bill_is_read_by_its_arithmetic():
    document = sheet("""
        INVOICE
        Docket no.|A-100
        Penned|2026-03-14
        Supplier|Acme Ltd
        For|Bolt Inc
        Ref|What you got|Per pop|Heads|Comes to
        K-1|Disk swap|60|2|120
        K-2|Fan kit|20|3|60
        |||Goods come to|180
        |||Add on VAT (standard)|18
        |||Kindly remit|198""")
    outcome = read(document)
    sums = {"subtotal": 180, "tax": 18, "total": 198, "date": "2026-03-14"}
    line = {"quantity": 3, "unit_price": 20, "amount": 60, "ref": "K-2"}
    assert (outcome.nodes["Invoice A-100"], outcome.nodes["LineItem Fan kit"]) == (sums, line)
    assert "A-100 BILLED_TO Bolt Inc" in outcome.edges


def test_a_wrong_line_under_unknown_headers_holds_the_bill():
    rows = "Thing|Heads|Per pop|Comes to\nDisk swap|2|60|120\nFan kit|3|20|70\n||Total|190"
    outcome = read(sheet(BILL + rows))
    assert "Invoice A-100" not in outcome.nodes
    assert outcome.held


@pytest.mark.parametrize(
    "lines", ["Disk swap|2|60|120\nFan kit|1|60|60", "Undertaking|Fee asked\nDisk swap|120"]
)
def test_sums_do_not_load_past_lines_that_were_not_understood(lines):
    outcome = read(sheet(f"{BILL}{lines}\nSubtotal|190\nVAT|19\nTotal|209"))
    assert (outcome.nodes, outcome.result.read_blocks) == ({}, set())


def test_a_bill_with_no_lines_at_all_gives_its_sums():
    outcome = read(sheet(f"{BILL}Subtotal|190\nVAT|19\nTotal|209"))
    assert outcome.nodes == {"Invoice A-100": {"subtotal": 190, "tax": 19, "total": 209}}


def test_parties_may_be_the_rows_of_a_table():
    document = sheet("""
        INVOICE
        Invoice no.|A-100
        Party|Company name|Business no
        Seller|Acme Ltd|220-81-62517
        Total|209""")
    assert read(document).nodes["Organization Acme Ltd"] == {"business_number": "220-81-62517"}


def test_namesakes_side_by_side_are_each_a_record():
    document = sheet("""
        Name|Dana Reed|Dana Reed|Ira Moss
        Email|a@example.com|b@example.com|i@example.com
        Team|Web team|Data team|Web team""")
    people = read(document).result.extractions[0].entities["Person"]
    assert [(item.name, item.values[0].text[0]) for item in people] == [
        ("Dana Reed", "a"),
        ("Dana Reed", "b"),
        ("Ira Moss", "i"),
    ]


def test_a_ditto_for_a_namesake_is_cited_in_the_namesakes_row():
    document = sheet("""
        Name|Team|Email
        Ira Moss|Web team|i@example.com
        Dana Reed|〃|a@example.com
        Dana Reed|Data team|b@example.com""")
    outcome = read(document)
    links = outcome.result.extractions[0].relationships
    assert ([link.evidence.row for link in links], outcome.held) == ([1, 2, 3], [])


@pytest.mark.parametrize("header", ["Rev|Date|Author|Change", "버전|개정일|작성자|개정 내용"])
def test_a_revision_history_raises_no_question(header):
    rows = "1.0|2026-01-02|Dana Reed|First draft\n1.1|2026-02-02|Ira Moss|More hosts"
    assert_facts(sheet(f"{header}\n{rows}"), {})


def test_a_headers_last_word_counts_unless_the_rest_makes_it_another_thing():
    document = sheet("""
        Service|Agreed recovery time|Resident host|Jump host
        Shop|4 hours|app01|j01""")
    assert_facts(
        document, {"Service Shop": {"rto_minutes": 240, "jump_host": "j01"}}, {"Shop RUNS_ON app01"}
    )


def test_cells_overrule_a_header_with_two_senses():
    outcome = read(sheet(HOSTS.format("Used for|Function", "Production|edge", "Test|queue")))
    assert outcome.nodes["System a02"] == {"ip": "10.0.0.2", "environment": "Test", "role": "queue"}


def test_places_speak_for_themselves_but_companies_raise_a_question():
    outcome = read(
        sheet(HOSTS.format("Town|Origin story", "Leeds DC|Acme Ltd", "York DC|Bolt Inc"))
    )
    assert outcome.edges == {"a01 LOCATED_IN Leeds DC", "a02 LOCATED_IN York DC"}
    assert outcome.causes == ["unclear_column"]


def test_details_are_parted_from_a_name_by_their_shape():
    document = sheet("""
        Hostname|OS|Owner
        web01 (10.0.0.1)|RHEL 8|Dana Reed <d@example.com>
        web02|RHEL 8|Ira Moss (010-1111-2222)""")
    nodes = read(document).nodes
    assert nodes["System web01"] == {"ip": "10.0.0.1", "os": "RHEL 8"}
    assert nodes["Person Dana Reed"] == {"email": "d@example.com"}
    assert nodes["Person Ira Moss"] == {"phone": "010-1111-2222"}


@pytest.mark.parametrize(
    ("header", "cell"),
    [("Verdict", "Discontinued"), ("Notes", "Link was removed in May"), ("비고", "연계 끊김")],
)
def test_a_link_that_is_gone_is_left_out(header, cell):
    outcome = read(sheet(f"Caller|Callee|{header}\nShop|Pay|\nShop|Mail|{cell}"))
    assert (outcome.edges, outcome.causes) == ({"Shop DEPENDS_ON Pay"}, ["retired"])


def test_what_a_failure_would_stop_is_no_state():
    outcome = read(sheet("Caller|Callee|비고\nShop|Pay|장애 시 결제 중단\nShop|Mail|"))
    assert len(outcome.edges) == 2


def test_a_row_of_counts_under_ticks_is_no_host():
    outcome = read(sheet("Server \\ Service|Shop|Pay\na01|√|\na02|√|√\nHeadline|2|1"))
    assert outcome.edges == {"Shop RUNS_ON a01", "Shop RUNS_ON a02", "Pay RUNS_ON a02"}


def test_an_incidents_earliest_date_is_its_own():
    fields = "Ticket|INC-7\nPut right|2026-03-15\nKicked off|2026-03-14 10:20 ~ 23:00"
    outcome = read(word("Incident report", f"{fields}\nSystems caught up in it|Shop"))
    assert outcome.edges == {"INC-7 AFFECTS Shop"}
    assert outcome.nodes["Incident INC-7"]["date"] == "2026-03-14"


def test_a_syllable_of_an_unknown_word_vetoes_nothing():
    document = sheet(
        "성명|직위|통신 수단|<\n^|^|휴대폰|이메일\n김가온|과장|010-1111-2222|a@example.com"
    )
    assert read(document).nodes["Person 김가온"]["email"] == "a@example.com"


def test_rows_with_an_incidents_id_are_incidents():
    rows = "INC-1|2026-01-13|P1|Shop|Dana Reed\nINC-2|2026-01-14|P2|Pay|Ira Moss"
    outcome = read(sheet(f"Incident|Date|Priority|Service|Handled by\n{rows}"))
    assert set(outcome.nodes) == {"Incident INC-1", "Incident INC-2"}
    assert outcome.edges == {"INC-1 AFFECTS Shop", "INC-2 AFFECTS Pay"}


@pytest.mark.parametrize(
    ("cell", "owners"),
    [
        ("Dana Reed & Ira Moss", ["Dana Reed", "Ira Moss"]),
        ("김가온(정) 이나래(부)", ["김가온", "이나래"]),
        ("Infra & Network", ["Infra & Network"]),
        ("same as Pay", []),
    ],
)
def test_only_people_are_parted_at_an_and(cell, owners):
    outcome = read(sheet(f"Service|Tier|Owner\nShop|1|{cell}\nPay|2|Al Bo"))
    assert outcome.edges - {"Pay MANAGED_BY Al Bo"} == {f"Shop MANAGED_BY {o}" for o in owners}


def test_of_two_prices_the_one_that_works_out_counts():
    rows = "Item|Qty|Price|Your price|Amount|VAT\nDisk|2|60|50|100|10%\nFan|1|30|20|20|10%"
    line = read(sheet(f"{BILL}{rows}\n|||Subtotal|120")).nodes["LineItem Disk"]
    assert (line["unit_price"], line["amount"], "tax" in line) == (50, 100, False)


def test_a_carrier_is_not_billed_and_a_later_date_is_not_the_bills():
    outcome = read(sheet(f"{BILL}Carrier|Swift Ltd\nDespatched|2026-03-14\nTotal|100"))
    assert outcome.nodes == {"Invoice A-100": {"total": 100}}
    assert outcome.edges == {"A-100 SUPPLIED_BY Acme Ltd"}


@pytest.mark.parametrize("party", ["Put together by|Acme Ltd", "Seller|Trading as|Acme Ltd"])
def test_an_unknown_label_is_no_party(party):
    outcome = read(sheet(f"{party}\nINVOICE\nInvoice no.|A-100\nBill to|Bolt Inc\nTotal|100"))
    assert outcome.edges == {"A-100 SUPPLIED_BY Acme Ltd", "A-100 BILLED_TO Bolt Inc"}


def test_a_row_that_adds_up_the_lines_is_no_line():
    rows = "Item|Qty|Price|Amount\nDisk|2|60|120\nFan|1|60|60\nSo far|||180\nVAT|||18\nTotal|||198"
    nodes = read(sheet(BILL + rows)).nodes
    assert (nodes["Invoice A-100"]["subtotal"], "LineItem So far" in nodes) == (180, False)


def test_an_asset_number_is_no_name_beside_what_look_like_hostnames():
    rows = "Asset no.|Moniker|IP|OS\nFA-100|a01|10.0.0.1|RHEL 8\nFA-101|a02|10.0.0.2|RHEL 8"
    assert "System FA-100" not in read(sheet(rows)).nodes

"""Tables and forms whose words the ontology knows only in part."""

import pytest

from tests.support.layouts import assert_facts, read, sheet, word

BILL = "INVOICE\nInvoice no.|A-100\nSupplier|Acme Ltd\n"
SUMS = {"subtotal": 120, "tax": 12, "total": 132}


@pytest.mark.parametrize("cell", ["no standby", "none so far", "이중화 미구성", "(TBD)", "선정 중"])
def test_a_remark_is_no_name(cell):
    outcome = read(sheet(f"Hostname|OS|Standby\na01|RHEL 8|{cell}\na02|RHEL 8|a01"))
    assert outcome.edges == {"a02 FAILS_OVER_TO a01"}


@pytest.mark.parametrize(
    "state",
    ["철거 후 매각", "Written off (Q2)", "EOL - disposed", "Replaced by a01, retired in May"],
)
def test_a_state_of_several_words_retires_a_row(state):
    outcome = read(sheet(f"Hostname|IP|Status\na01|10.0.0.1|Active\na02|10.0.0.2|{state}"))
    assert (set(outcome.nodes), outcome.causes) == ({"System a01"}, ["retired"])


def test_a_closing_row_of_figures_is_a_total_whatever_it_is_called():
    rows = "Host|IP|OS|vCPU\na01|10.0.0.1|RHEL 8|4\na02|10.0.0.2|RHEL 8|4\nWhole estate|||8"
    assert set(read(sheet(rows)).nodes) == {"System a01", "System a02"}


def test_a_total_row_may_end_in_a_remark():
    header = "No|Host|IP|OS|vCPU|RAM|Role|Environment|Status|Note"
    rows = [f"{n}|a0{n}|10.0.0.{n}|RHEL 8|4|16|WEB|Production|Active|spare disk" for n in (1, 2)]
    outcome = read(sheet("\n".join([header, *rows, "전사 합계|2대||||||||checked"])))
    assert set(outcome.nodes) == {"System a01", "System a02"}


def test_a_header_that_comes_again_with_a_stray_cell_is_no_record():
    header = "No|Host|Address|Spec|<|{}\n^|^|^|OS|vCPU|"
    rows = [f"{n}|a0{n}|10.0.0.{n}|RHEL 8|4|checked" for n in (1, 2, 3)]
    lines = [header.format("Remarks"), *rows[:2], header.format("checked") + "checked", rows[2]]
    assert set(read(sheet("\n".join(lines))).nodes) == {f"System a0{n}" for n in (1, 2, 3)}


def test_an_id_has_a_digit():
    rows = "Incident ID|Severity\nINC-1|High\nINC-2|Low\nStill open|Low"
    assert set(read(sheet(rows)).nodes) == {"Incident INC-1", "Incident INC-2"}


@pytest.mark.parametrize(
    ("header", "key"), [("Runs", "os"), ("Flavour", "os"), ("Upgrade", "upgrade")]
)
def test_telling_cells_count_under_an_unknown_header(header, key):
    assert_facts(
        sheet(f"Hostname|IP|{header}\na01|10.0.0.1|Debian 12"),
        {"System a01": {"ip": "10.0.0.1", key: "Debian 12"}},
    )


def test_a_seat_is_no_count_of_cores():
    outcome = read(sheet("Hostname|IP|Seat\na01|10.0.0.1|22C\na02|10.0.0.2|24C"))
    assert ["cpu_cores" in values for values in outcome.nodes.values()] == [False, False]


def test_a_party_is_a_label_and_no_company():
    parties = "|Supplier|Bill-to party\nCompany name|Acme Ltd|Birch Foods"
    outcome = read(sheet(f"INVOICE\nInvoice no.|A-100\n{parties}\nTotal|132"))
    assert outcome.edges == {"A-100 SUPPLIED_BY Acme Ltd", "A-100 BILLED_TO Birch Foods"}


def test_a_persons_second_phone_is_not_the_teams():
    rows = "Full name|Team|Desk phone|Mobile\nAnn Lowe|Web team|02-111-2222|010-1111-2222"
    assert set(read(sheet(rows)).nodes) == {"Person Ann Lowe"}


def test_rows_of_an_unknown_class_are_a_question():
    rows = "Name|Class|IP\na01|Server|10.0.0.1\na02|Server|10.0.0.2\nups1|UPS|"
    (question,) = read(sheet(rows)).result.questions
    assert "“UPS”" in question.summary


def test_a_title_block_is_not_reported_as_a_table():
    rows = "Estate\nLast counted|2026-01-02\nSorted by|rack\n\nHostname|IP\na01|10.0.0.1"
    assert [table.outcome for table in read(sheet(rows)).result.tables] == ["read"]


def test_blanks_in_a_later_column_are_noted_and_not_filled():
    outcome = read(sheet("Hostname|Site\na01|Leeds\na02|\na03|York\na04|"))
    assert outcome.edges == {"a01 LOCATED_IN Leeds", "a03 LOCATED_IN York"}
    assert "“Site” do not repeat" in outcome.result.tables[0].note


def test_a_matrix_under_another_table_is_read_on_its_own():
    rows = """
        Database|user_account|stock
        Engine|MySQL|Oracle

        Service dependencies
        |user_account|stock
        Shop|✓|✓
        Pay|✓|
    """
    starts = {edge for edge in read(sheet(rows)).edges if "DEPENDS_ON" in edge}
    assert starts == {
        "Shop DEPENDS_ON user_account",
        "Shop DEPENDS_ON stock",
        "Pay DEPENDS_ON user_account",
    }


def test_a_matrix_of_runbooks_needs_no_word_for_the_relationship():
    rows = "Runbooks by service\nRunbook|Shop|Pay\nCold Start|Y|N\nDrain Queue|N|Y"
    assert read(sheet(rows)).edges == {"Cold Start APPLIES_TO Shop", "Drain Queue APPLIES_TO Pay"}


def test_a_form_with_two_columns_of_labels_is_no_turned_table():
    form = "Runbook title|Cold Start|<|<\nDocument no.|RB-14|Print run|3rd\nApplies to|Shop|<|<"
    outcome = read(word("Cold Start", form))
    assert (set(outcome.nodes), outcome.edges) == (
        {"Procedure Cold Start"},
        {"Cold Start APPLIES_TO Shop"},
    )


def test_a_form_with_groups_down_its_side():
    form = """
        요약|사고 번호|S-2601|등급|상
        ^|발생일|2026-01-02|접수자|김가온
        영향|멈춘 서비스|수납|<|<
        ^|고장 서버|a01|확인자|이나래
    """
    outcome = read(word("사고 보고서", form))
    assert outcome.nodes["Incident S-2601"]["date"] == "2026-01-02"
    assert outcome.edges == {"S-2601 AFFECTS 수납", "S-2601 AFFECTS a01"}


def test_a_report_goes_on_in_a_later_table():
    head, more = "Incident ID|Severity\nF-77|High", "Services affected|Shop\nPriority|Low"
    outcome = read(word("What went wrong", head, "Some prose.", more))
    assert outcome.edges == {"F-77 AFFECTS Shop"}
    assert outcome.nodes == {"Incident F-77": {"severity": "High"}}


@pytest.mark.parametrize(
    "lines",
    [
        "Item|Qty|Price|Amount\nDisk|2|60|120\n||Wares|120\n||VAT|12\n||Kindly remit|132",
        "Amount|Qty|Item|Price\n120|2|Disk|60\n120||Subtotal\n12||VAT\n132||Total",
        "품명|수량|단가|금액|<\n^|^|^|공급가액|세액\nDisk|2|60|120|12\n합계|<|<|120|12\n총액|<|<|132|<",
    ],
)
def test_a_bills_sums_are_found_by_arithmetic_and_in_any_column(lines):
    nodes = read(sheet(BILL + lines)).nodes
    assert (nodes["Invoice A-100"], nodes["LineItem Disk"]["amount"]) == (SUMS, 120)


def test_an_addressee_is_named_without_its_label():
    lines = "품명|수량|금액\n디스크|2|120"
    outcome = read(word("청구서", "청구 번호: A-100\n받으실 곳 : (주)가나 귀하", lines))
    assert "A-100 BILLED_TO (주)가나" in outcome.edges


@pytest.mark.parametrize(
    ("header", "cell", "relationship"),
    [
        ("Key owner", "Dana Fox", "MANAGED_BY"),
        ("Platform supplier", "Acme", "SUPPLIED_BY"),
        ("Vendor entity", "Acme Ltd", "SUPPLIED_BY"),
        ("임대 업체", "(주)가나", "SUPPLIED_BY"),
    ],
)
def test_a_role_may_have_other_words_beside_it(header, cell, relationship):
    outcome = read(sheet(f"Hostname|IP|{header}\na01|10.0.0.1|{cell}"))
    assert outcome.edges == {f"a01 {relationship} {cell}"}


def test_a_side_is_not_mistaken_for_a_host_by_its_brackets():
    rows = "Interfaces\nSource system (client)|Target system (server)\nShop|Pay\nShop|Mail"
    assert read(sheet(rows)).edges == {"Shop DEPENDS_ON Pay", "Shop DEPENDS_ON Mail"}


def test_the_first_section_may_stand_above_its_header():
    header = "Hostname|IP|OS"
    rows = f"■ 목동 서버실\n{header}\na01|10.0.0.1|AIX\n■ 판교 통신실\n{header}\na02|10.0.0.2|AIX"
    assert read(sheet(rows)).edges == {"a01 LOCATED_IN 목동 서버실", "a02 LOCATED_IN 판교 통신실"}


def test_lines_under_qualified_headers_are_read_and_checked():
    lines = "Pos.|Job|Billed qty|Agreed price|Claimed amount\n10|Disk|2|60|{}\n20|Fan|1|5|5"
    assert read(sheet(BILL + lines.format(120))).nodes["LineItem Disk"]["unit_price"] == 60
    assert read(sheet(BILL + lines.format(210))).nodes == {}


@pytest.mark.parametrize(
    ("heads", "edges"),
    [
        (
            "받는 분 (고객)|<|보내는 분|<",
            {"A-100 BILLED_TO (주)가나", "A-100 SUPPLIED_BY (주)다라"},
        ),
        ("갑|<|을|<", set()),
    ],
)
def test_of_two_companies_only_a_heading_says_which_is_which(heads, edges):
    rows = (
        f"청구서\n청구 번호|A-100\n{heads}\n상호|(주)가나|상호|(주)다라\n품명|수량|금액\n팬|2|120"
    )
    assert read(sheet(rows)).edges == {"A-100 HAS_ITEM 팬", *edges}


def test_a_label_with_spaced_syllables_is_whole():
    head = "1. 청구 번호 : A-100\n2. 수     신 : (주)가나"
    outcome = read(word("청구서", head, "품명|수량|금액\n팬|2|120"))
    assert "A-100 BILLED_TO (주)가나" in outcome.edges


def test_the_last_word_of_a_header_says_what_it_holds():
    rows = "Service|Host summary|Depends on|Required RTO\nShop|Two in a row|Pay|2h"
    outcome = read(sheet(rows, "Services"))
    assert (outcome.edges, set(outcome.nodes)) == ({"Shop DEPENDS_ON Pay"}, {"Service Shop"})


@pytest.mark.parametrize("first", ["Example: srv00", "(예시) srv00"])
def test_an_example_row_is_passed_over(first):
    outcome = read(sheet(f"Hostname|IP\n{first}|10.0.0.9\na01|10.0.0.1"))
    assert set(outcome.nodes) == {"System a01"}
    assert outcome.result.tables[0].note == "1 example row passed over"


@pytest.mark.parametrize("state", ["Disabled", "Dropped in v2", "사용 안 함", "보류"])
def test_a_link_that_is_switched_off_is_a_question(state):
    outcome = read(sheet(f"Caller|Callee|Status\nShop|Pay|Live\nShop|Mail|{state}"))
    assert (outcome.edges, outcome.causes) == ({"Shop DEPENDS_ON Pay"}, ["retired"])


def test_what_is_out_of_scope_is_not_covered():
    outcome = read(word("Runbook", "Title|Cold Start\nIn scope|Shop\nOut of scope|Pay"))
    assert outcome.edges == {"Cold Start APPLIES_TO Shop"}


def test_a_remark_is_no_product_but_may_be_a_status():
    assert_facts(
        sheet("Hostname|OS|Status\na01|not installed|Not in service"),
        {"System a01": {"status": "Not in service"}},
    )


@pytest.mark.parametrize("legend", ["X = installed, P = planned", "X = 설치, P = 미설치"])
def test_a_legend_can_make_a_cross_the_tick(legend):
    rows = f"Deployment ({legend})\nService|a01|a02\nShop|X|P\nPay||X"
    assert read(sheet(rows)).edges == {"Shop RUNS_ON a01", "Pay RUNS_ON a02"}


def test_a_group_row_under_a_bills_header_is_no_second_header():
    lines = "Description|Qty|Rate|Amount\nHardware\nDisk|2|60|120"
    assert read(sheet(BILL + lines)).nodes["LineItem Disk"]["amount"] == 120


@pytest.mark.parametrize("value", ["Grade B", "Priority"])
def test_a_label_does_not_take_the_value_of_the_row_below(value):
    form = f"Incident ID|INC-7\nVerdict|{value}\nFaulty service|Shop\nDate|2026-05-03"
    outcome = read(word("Incident report", form))
    assert outcome.edges == {"INC-7 AFFECTS Shop"}
    assert "severity" not in outcome.nodes["Incident INC-7"]


def test_a_wider_word_beside_team_is_still_the_team():
    outcome = read(sheet("Name|Section / team|Email\nDana Reed|Payroll|dana@example.com"))
    assert outcome.edges == {"Dana Reed MEMBER_OF Payroll"}


def test_a_runbook_may_span_several_rows():
    outcome = read(sheet("Winter runbook|Applies to\nCold start|web01\n^|web02\nThaw|web03"))
    assert {"Cold start APPLIES_TO web02", "Thaw APPLIES_TO web03"} < outcome.edges


@pytest.mark.parametrize("header", ["Dependent upon", "Draws upon"])
def test_upon_reads_as_on(header):
    assert read(sheet(f"Service|{header}\nShop|Pay\nMail|Wiki")).edges == {
        "Shop DEPENDS_ON Pay",
        "Mail DEPENDS_ON Wiki",
    }


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "sums",
    [
        "작성일|공급가액|세액|합계금액\n2026/12/15|120|12|132",
        "Terms|Net amount|VAT|Total\nCash|120|12|132",
    ],
)
def test_sums_under_a_row_of_labels_are_no_line_item(sums, order):
    lines = "Description|Qty|Rate|Amount\nDisk|2|50|100\nCable|1|20|20"
    nodes = read(sheet(BILL + "\n" + "\n\n".join([sums, lines][::order]))).nodes
    assert nodes["Invoice A-100"].items() >= SUMS.items()
    assert {name for name in nodes if "LineItem" in name} == {"LineItem Disk", "LineItem Cable"}


@pytest.mark.parametrize(
    "header", ["운영 중인 서비스", "탑재되어 있는 서비스", "Services currently running"]
)
def test_words_of_tense_change_nothing(header):
    assert read(sheet(f"Hostname|OS|{header}\na01|AIX|Shop")).edges == {"Shop RUNS_ON a01"}


@pytest.mark.parametrize(
    "state", ["Revoked after an audit", "Key expired", "권한 회수", "승인 대기"]
)
def test_a_call_without_permission_is_not_current(state):
    outcome = read(sheet(f"Caller|Callee|Status\nShop|Pay|{state}\nWiki|Pay|Active"))
    assert (outcome.edges, outcome.causes) == ({"Wiki DEPENDS_ON Pay"}, ["retired"])


@pytest.mark.parametrize("label", ["Tax invoice #", "VAT invoice no.", "Sales invoice number"])
def test_a_kind_of_invoice_may_lead_the_label_of_its_number(label):
    fields = f"{label}|Issue date|Your reference\nTW-7712|2026-11-16|PO 88-204"
    lines = "Item|Qty|Unit price|Amount\nScanner|2|50|100\n||Total|100"
    assert read(word("TAX INVOICE", fields, lines)).nodes["Invoice TW-7712"]["total"] == 100


def test_a_line_of_business_is_no_team():
    assert_facts(
        sheet("부문|서비스명|담당팀\n설계|도면배포|정보기술팀"),
        {"Service 도면배포": {"부문": "설계"}},
        {"도면배포 MANAGED_BY 정보기술팀"},
    )

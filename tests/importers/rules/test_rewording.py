"""Columns whose header is no alias, and values that are written in a usual but odd way."""

import pytest

from tests.support.layouts import assert_facts, read, sheet


def host(header, cell):
    outcome = read(sheet(f"Hostname|IP|{header}\na01|10.0.0.1|{cell}"))
    return outcome.nodes["System a01"], outcome


def service(header, cell):
    outcome = read(sheet(f"Service name|Owner|{header}\nShop|Web team|{cell}"))
    return outcome.nodes["Service Shop"], outcome


@pytest.mark.parametrize(
    ("row", "header", "cell", "key", "value"),
    [
        (host, "총 Core 수", "16", "cpu_cores", 16),
        (host, "Processor count", "16", "cpu_cores", 16),
        (host, "Horsepower", "16C", "cpu_cores", 16),
        (host, "자원", "2 x 16 Core", "cpu_cores", 32),
        (host, "CPU", "12코어 * 2EA", "cpu_cores", 24),
        (host, "CPU", "8C/16T", "cpu_cores", 8),
        (host, "Service condition", "In service", "status", "In service"),
        (host, "사용 구분", "개발", "environment", "개발"),
        (service, "복구 우선 등급", "2", "tier", 2),
        (service, "정보시스템 등급", "2", "tier", 2),
        (service, "선정 결과", "제1급", "tier", 1),
        (service, "Category", "Tier II", "tier", 2),
        (service, "Tier", "Tier 1 - Critical", "tier", 1),
        (service, "중요도", "핵심(1등급)", "tier", 1),
        (service, "Max recovery time", "2 h", "rto_minutes", 120),
    ],
)
def test_a_known_word_or_a_telling_cell_will_do(row, header, cell, key, value):
    values, outcome = row(header, cell)
    assert (values.get(key), outcome.causes) == (value, [])


@pytest.mark.parametrize(
    ("row", "header", "cell", "key"),
    [
        (host, "Max CPU", "16", "cpu_cores"),
        (host, "Licensed cores", "16", "cpu_cores"),
        (host, "Inlet temp", "22C", "cpu_cores"),
        (host, "Total", "16", "cpu_cores"),
        (host, "Swap memory", "8", "memory_gb"),
        (host, "Memory slots", "8", "memory_gb"),
        (host, "메모리 사용량", "8", "memory_gb"),
        (service, "Security tier", "1", "tier"),
        (service, "기밀 구분", "1급", "tier"),
        (service, "Target response time", "2 s", "rto_minutes"),
    ],
)
def test_a_measure_of_something_else_is_not_taken(row, header, cell, key):
    values, outcome = row(header, cell)
    assert (key in values, outcome.causes) == (False, [])


def test_a_column_that_may_be_a_property_is_asked_about():
    values, outcome = service("Outage limit", "2 h")
    assert (values, outcome.causes) == ({}, ["unclear_column"])


def test_of_two_columns_as_like_a_property_neither_is_taken():
    values, outcome = service("Left|Right", "1급|2급")
    assert (values, outcome.causes) == ({}, ["unclear_column"] * 2)


@pytest.mark.parametrize("cell", ["2P/16C", "Xeon Gold 6248 20Core"])
def test_cores_that_may_be_those_of_one_processor_are_held(cell):
    values, outcome = host("CPU", cell)
    assert ("cpu_cores" in values, len(outcome.held)) == (False, 1)


@pytest.mark.parametrize(
    "above", ["|||(단위: Core, MB)|<", "Servers|||Units: cores, MB|", "(Unit: MB)||||"]
)
def test_a_note_above_the_table_gives_units_and_is_no_header(above):
    assert_facts(
        sheet(f"{above}\nHostname|Memory|CPU|Colour|Shape\na01|2048|4|red|flat"),
        {"System a01": {"memory_gb": 2, "cpu_cores": 4, "colour": "red", "shape": "flat"}},
    )


def test_what_happened_does_not_describe_what_was_hit():
    rows = "장애 번호|장애 등급|장애 대상|장애 내용\nINC-1|심각|주문|디스크 가득 참"
    assert set(read(sheet(rows)).nodes) == {"Incident INC-1"}


def test_a_name_may_end_like_a_remark():
    rows = "성명|직위\n이미정|과장\n담당 미정|대리"
    assert set(read(sheet(rows)).nodes) == {"Person 이미정"}


def test_a_city_office_is_no_team():
    outcome = read(sheet("Hostname|공급사\na01|한빛시 교통본부\na02|경영 지원본부"))
    assert outcome.edges == {"a01 SUPPLIED_BY 한빛시 교통본부"}


@pytest.mark.parametrize("purpose", ["Web front end", "대외 중계", "매출 집계"])
def test_a_record_that_ends_like_a_total_is_kept(purpose):
    rows = f"""
        Hostname|Purpose|CPU|Memory|Owner|Notes
        a01|{purpose}|4|16|Web team|
        a02|{purpose}|4|||
        Leeds subtotal||8|16||"""
    assert set(read(sheet(rows)).nodes) == {"System a01", "System a02"}


def test_a_row_of_grades_is_no_second_header_row():
    rows = "Application|Shop|Pay|Mail\nService tier|Tier 1|Tier 1|Tier 2\nRTO|1h|1h|2h"
    assert read(sheet(rows)).nodes["Service Mail"] == {"tier": 2, "rto_minutes": 120}


def test_the_time_that_a_repair_took_is_no_objective():
    rows = "Incident ID|Severity|Affected service|Time to restore\nINC-1|High|Shop|3 h"
    assert set(read(sheet(rows)).nodes) == {"Incident INC-1"}


def test_a_coined_name_is_not_half_of_another():
    outcome = read(sheet("Hostname|IP|Hosted services\na01|10.0.0.1|Shop, PayHub and Ledger"))
    assert set(outcome.mentions) == {"a01", "Shop", "PayHub", "Ledger"}


@pytest.mark.parametrize(
    ("cell", "minutes"),
    [("up to 4 hours", 240), ("< 30 min", 30), ("4시간 (240분)", 240), ("4시간 (30분)", None)],
)
def test_a_time_may_be_glossed_or_said_twice(cell, minutes):
    assert service("RTO", cell)[0].get("rto_minutes") == minutes


@pytest.mark.parametrize("cell", ["26-09-23 12:02", "23 Sep 2026 9am BST", "2026-09-23 (UTC+9)"])
def test_a_short_year_or_a_time_zone_hides_no_date(cell):
    outcome = read(sheet(f"Incident ID|Date\nINC-1|{cell}\nINC-2|2026-08-14"))
    assert outcome.nodes["Incident INC-1"] == {"date": "2026-09-23"}


def test_a_legend_needs_no_colons():
    rows = """
        서비스 의존 (■ 동기 호출, ▲ 비동기 호출, △ 예정)
        서비스|주문|결제|배송
        주문||■|▲
        결제|△||
        배송|△||"""
    assert read(sheet(rows)).edges == {"주문 DEPENDS_ON 결제", "주문 DEPENDS_ON 배송"}


def test_two_words_may_share_the_ending_of_a_team():
    outcome = read(sheet("Hostname|담당\na01|기획·운영팀\na02|김가온/운영팀"))
    assert set(outcome.mentions) == {"a01", "a02", "기획·운영팀", "김가온", "운영팀"}


def test_a_row_of_sums_under_a_partys_fields_is_no_line():
    rows = """
        세금계산서||계산서 번호|A-100
        업태|제조|업태|정보서비스

        작성일자|공급가액|세액|합계금액
        2026/11/30|2000|200|2200

        품목|수량|단가|공급가액
        단말기|2|1000|2000"""
    nodes = read(sheet(rows)).nodes
    assert (set(nodes), nodes["Invoice A-100"]["total"]) == (
        {"Invoice A-100", "LineItem 단말기"},
        2200,
    )

import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from opsgraph.normalize.tidy import tidy
from opsgraph.normalize.values import comparable, date_order, read_value, unit_in
from opsgraph.ontology.load import core_ontology
from opsgraph.ontology.model import Property
from opsgraph.text import clean

CHECKS = core_ontology().checks
KINDS = {kind: Property(kind=kind) for kind in ("integer", "number", "money", "date", "ip")} | {
    "email": Property(kind="email"),
    "phone": Property(kind="phone"),
    "size": Property(kind="number", unit="GB"),
    "time": Property(kind="number", unit="minutes"),
}
seeded = settings(derandomize=True, deadline=None)

READ = {
    "size": {"32GB": 32, "16G": 16, "1TB": 1024, "１２８ GB": 128, "512 MB": 0.5, "64": 64},
    "time": {
        "1.5h": 90,
        "1시간 30분": 90,
        "15 min.": 15,
        "4시간 이내": 240,
        "four hours": 240,
        "두 시간": 120,
        "1일": 1440,
        "1h30m": 90,
        "120s": 2,
    },
    "integer": {"Tier 1": 1, "Tier-2": 2, "1등급": 1, "8 core": 8, "8.0": 8, "16vCPU": 16},
    "number": {"10 EA": 10, "1식": 1, "-2": -2, "0.5": 0.5},
    "money": {
        "₩96,000": 96000,
        "18,000 원": 18000,
        "(1,200)": -1200,
        "-$5.25": -5.25,
        "△3,000": -3000,
        "150만원": 1500000,
        "1억 2,000만 원": 120000000,
        "1만 500원": 10500,
        "1.200,50 EUR": 1200.5,
        "일금 오백만원정 (₩5,000,000)": 5000000,
    },
    "date": dict.fromkeys(
        [
            "2026.03.09",
            "2026년 3월 9일",
            "26.3.9",
            "20260309",
            "2026/3/9 02:15",
            "Mar 9, 2026",
            "2026. 3. 9.(월)",
            "9-Mar-2026",
            "9th March 2026",
            "2026 - 03 - 09",
            "2026-03-09T10:00:00",
            "2026-03-09 10:00 ~ 11:00",
            "Monday, March 9, 2026",
            "'26.03.09",
            "09-Mar-26",
            "2026년 3월 9일 월요일 오후 3시",
            "2026년 3월 9일 새벽",
            "9 March 2026, in the evening",
        ],
        "2026-03-09",
    ),
    "ip": {
        "10.0.0.5\n10.0.0.6 (VIP)": "10.0.0.5, 10.0.0.6",
        "10.0.0.5/10.0.0.6": "10.0.0.5, 10.0.0.6",
        "eth0: 10.0.0.5/24": "10.0.0.5/24",
        "2001:db8::1": "2001:db8::1",
    },
    "email": {"Kim <a.b@example.com>; c@example.com": "a.b@example.com, c@example.com"},
    "phone": {
        "010-0000-1111 / 02)555-0100": "010-0000-1111, 02)555-0100",
        "010-0000-1111 010-0000-2222": "010-0000-1111, 010-0000-2222",
    }
    | {
        same: same
        for same in (
            "+82 10 0000 1111",
            "010 0000 1111",
            "+44 20 7946 0958",
            "07700 900123",
            "(212) 555-0100 x12",
            "1588-0000",
            "01000001111",
            "020 7946 0101",
        )
    },
}
REFUSED = {
    "size": ["8GB 8GB", "16GB x 4", "large", "8~16", "30 min"],
    "integer": ["web01", "2.5", "3GHz", "2 sockets", "1,23", "4 8", "9" * 30, ""],
    "money": ["10%", "1,2345", "free"],
    "date": ["03/04/2026", "2026-02-30", "INC-20260514", "2026-01-01 ~ 2026-02-01", "10.1.1.11"],
    "ip": ["10.0.0.256", "10.0.0", "10.0.0.5~7", "10.0.0.5.1", "DHCP", "10.0.0.5, 10.0.6"],
    "email": ["kim", "a@example.com, b@"],
    "phone": ["2026-03-09", "10.20.100.111", "12"],
}


@pytest.mark.parametrize(
    ("kind", "text", "value"), [(kind, *pair) for kind in READ for pair in READ[kind].items()]
)
def test_a_value_is_read_by_its_kind(kind, text, value):
    found = read_value(text, KINDS[kind], CHECKS)
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize(("kind", "text"), [(k, text) for k in REFUSED for text in REFUSED[k]])
def test_text_of_another_kind_is_not_guessed_at(kind, text):
    assert read_value(text, KINDS[kind], CHECKS) is None


@pytest.mark.parametrize(
    ("header", "kind", "cell", "value"),
    [
        ("Memory (MB)", "size", "2048", 2),
        ("Memory (MB)", "size", "8GB", 8),
        ("ram_mb", "size", "1024", 1),
        ("RTO (hours)", "time", "2", 120),
        ("RTO (hh:mm)", "time", "01:10", 70),
        ("RTO (mm:ss)", "time", "01:30", 1.5),
        ("RTO", "time", "01:30", None),
        ("복구 시간(분)", "time", "2", 2),
        ("복구 시간", "time", "2", 2),
        ("금액(천원)", "money", "15", 15000),
        ("금액 (단위: 만원)", "money", "15", 150000),
    ],
)
def test_a_header_gives_bare_numbers_their_unit(header, kind, cell, value):
    assert read_value(cell, KINDS[kind], CHECKS, unit_in(header, KINDS[kind], CHECKS)) == value


def test_a_column_settles_the_order_of_day_and_month():
    assert date_order(["03/04/2026", "25/04/2026"]) == "dmy"
    assert date_order(["03/04/2026", "04/25/2026"]) == "mdy"
    assert date_order(["2026-04-03", "04/04/2026", "-"]) == ""
    assert date_order(["03/04/2026", "25 Apr 2026"]) is None
    assert date_order(["03/04/2026", "25/04/2026", "04/25/2026"]) is None
    assert read_value("03/04/2026", KINDS["date"], CHECKS, "dmy") == "2026-04-03"


def test_spellings_of_one_value_compare_equal():
    phone = KINDS["phone"]
    assert comparable("+82 10-0000-1111", phone) == comparable("010.0000.1111", phone)
    assert comparable("010-0000-1112", phone) != comparable("010-0000-1111", phone)
    assert comparable("Rocky  linux", None) == comparable("Rocky Linux", None)
    assert comparable(8.0, None) == comparable(8, None)


def test_tidying_joins_only_what_typesetting_split():
    assert tidy("공 급 가 액:  ３２０,000 원") == "공급가액: 320,000원"
    assert tidy("발행일 2024 - 04 - 02 | 합 계 | 3 원격지") == "발행일 2024-04-02 | 합계 | 3 원격지"
    assert tidy("할 수 없다 10 18,000") == "할 수 없다 10 18,000"


@seeded
@given(
    st.text("0123456789 ,.-/()원만GBh:@년월일가a²٣", max_size=30), st.sampled_from(sorted(KINDS))
)
def test_what_is_read_reads_as_itself_and_tidying_drops_only_spaces(text, kind):
    value = read_value(text, KINDS[kind], CHECKS)
    if value is not None and "e" not in str(value):
        assert read_value(str(value), KINDS[kind], CHECKS) == value
    assert tidy(text).replace(" ", "") == clean(text).replace(" ", "")


@seeded
@given(
    st.dates(datetime.date(1970, 1, 1), datetime.date(2069, 12, 31)),
    st.sampled_from(["%Y.%m.%d", "%Y%m%d", "%d %B %Y", "%b %d, %Y", "%y.%m.%d", "%Y년 %m월 %d일"]),
)
def test_every_date_survives_every_spelling(day, spelling):
    assert read_value(day.strftime(spelling), KINDS["date"], CHECKS) == day.isoformat()


@pytest.mark.parametrize(
    ("text", "tier"),
    [("Tier 3 (low)", 3), ("1등급(핵심)", 1), ("2 (proposed)", None), ("1 (was 2)", None)],
)
def test_a_tier_may_be_glossed_but_not_qualified(text, tier):
    prop = core_ontology().types["Service"].properties["tier"]
    assert read_value(text, prop, CHECKS) == tier

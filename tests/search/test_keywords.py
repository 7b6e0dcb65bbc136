import unicodedata

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from tests.support.search import hosts, prose, sheet, texts

seeded = settings(
    derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture]
)

FINDS = [
    ("승인", "재기동하기 전에 구두 승인을 받는다."),
    ("백업에서는", "백업 주기는 하루다."),
    ("긴급 복구", "긴급복구절차서"),
    ("팀이", "담당 팀 없음"),
    (unicodedata.normalize("NFD", "방화벽"), "방화벽을 연다."),
    ("인증서", unicodedata.normalize("NFD", "인증서가 만료된다.")),
    ("renewal", "Subscriptions renew automatically."),
    ("ＲＥＳＴＡＲＴＩＮＧ", "He restarted it."),
    ("web01", "web01에서 확인"),
    ("db07", "Ask DB-07."),
    ("1470000", "Sum: 1,470,000"),
    ("2,560,000", "Net 2560000"),
    ("128GB", "128 GB installed"),
    ("2026-03-09", "Since 2026.03.09"),
    ("pay.example.com", "See https://pay.example.com/health"),
    ("was", "Role WAS"),
    ("Zürich", "ZÜRICH office"),
]


def test_a_word_is_found_in_its_other_forms(index):
    index.put(1, "a", *prose(*(text for _, text in FINDS)))
    best = {query: texts(index.search(query, limit=1)) for query, _ in FINDS}
    assert best == {query: [text] for query, text in FINDS}


@pytest.mark.parametrize(
    ("name", "longer", "others"),
    [
        ("QM.PAY.01", "QM.PAY.01.DLQ", ["QM.PAY.011", "QM.ORD.01 PAY", "PAY.QM.01"]),
        ("10.0.0.5", "10.0.0.5.1", ["10.0.0.55", "110.0.0.5", "10 0 0 5"]),
        ("web1", "old-web1", ["web10", "web2 1"]),
    ],
)
def test_the_exact_identifier_comes_first_and_other_ones_not_at_all(index, name, longer, others):
    exact = f"After a long and winding story that goes on for many words we come to {name}."
    index.put(1, "a", *prose(*others, longer, exact))
    assert texts(index.search(name)) == [exact, longer]


def test_a_korean_name_with_a_number_is_an_identifier(index):
    index.put(
        1, "a", *prose("결제서버02 01", "인증서버01 결제", "어제 밤에 결제서버01에서 오류가 났다")
    )
    assert "결제서버01" in index.search("결제서버01의 상태")[0].text
    assert index.search("결제서버77") == []


def test_an_identifier_that_is_nowhere_finds_nothing(index):
    index.put(1, "a", *prose("P1: Restart web01 after error RC2040."))
    for query in ("web02", "restart web02", "P1 web02", "RC2041 error", "10.9.9.9", "QM.PAY.01"):
        assert index.search(query) == []


def test_a_year_or_a_term_with_a_digit_does_not_hide_the_other_words(index):
    index.put(1, "a", *prose("Firewall settings", "Plan for 2026", "최대 대기 시간"))
    for query in ("ipv6 firewall settings", "2031 firewall settings", "2026 firewall settings"):
        assert index.search(query)[0].text == "Firewall settings"
    assert index.search("최대30분 대기")[0].text == "최대 대기 시간"


def test_a_row_is_picked_from_its_group_with_its_header_and_place(index):
    index.put(4, "a", *sheet(("Host", "IP", "상태"), hosts(2000)))
    (hit,) = index.search("10.0.5.7")
    assert (hit.source, hit.block, hit.row, hit.where) == (4, 0, 1288, "Sheet1, row 1289")
    assert hit.text == "Host: srv-01287 | IP: 10.0.5.7 | 상태: 사용중"


def test_a_large_sheet_does_not_crowd_out_other_documents(index):
    index.put(1, "a", *sheet(("Host", "IP", "상태"), hosts(6000)))
    index.put(
        2, "a", *prose("지금 사용중인 장비는 끄지 않는다. 먼저 담당자에게 묻고 답을 기다린다.")
    )
    assert 2 in [hit.source for hit in index.search("사용중", limit=3)]


def test_the_limit_is_kept_and_reached(index):
    index.put(1, "a", *sheet(("Host", "IP", "상태"), hosts(900)))
    assert [len(set(index.search("사용중", limit=n))) for n in (-1, 0, 1, 700)] == [0, 0, 1, 700]


def test_headings_find_their_paragraphs_but_count_for_less(index):
    index.put(1, "a", *prose("Stop the queue.", heading="Failover"))
    index.put(2, "a", *prose("Failover is manual."))
    assert texts(index.search("failover")) == ["Failover is manual.", "Stop the queue."]


@seeded
@given(st.text(st.characters()) | st.text('a1가."*-:^() %_\\\x00,/'))
@example('" OR NEAR(a b) AND terms: *')
@example("a.1" * 5000)
@example(" ".join(f"w{n}x" for n in range(500)))
@example("\ud800 9" + "9" * 5000)
def test_any_text_is_a_query(index, query):
    if not index.stamps():
        index.put(1, "a", *prose("a 1 가 a.1"))
    assert texts(index.search(query)) in ([], ["a 1 가 a.1"])


@seeded
@given(st.text(st.characters(codec="utf-8"), max_size=30), st.text("abZ019가힣é._-:", max_size=12))
@example("x" * 9000 + " " + "7" * 9000, "a")
def test_a_word_is_found_whatever_stands_before_it(index, noise, word):
    word = f"q{word}"
    index.put(1, "a", *prose(f"{noise} ; {word}"))
    assert any(word in hit.text for hit in index.search(word))

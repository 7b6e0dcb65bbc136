import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from opsgraph.importers.rules.names import Namer
from opsgraph.ontology.context import Context
from opsgraph.ontology.load import core_ontology
from tests.support.layouts import read, sheet

OWNERS, SERVICES, HOSTS = ("Person", "Team"), ("Service", "Database"), ("System",)


def names(types, cell):
    return Namer(Context(core_ontology()), types).names(cell)


@pytest.mark.parametrize(
    ("types", "cell", "expected"),
    [
        (OWNERS, "김가온 과장", ["김가온"]),
        (OWNERS, "김가온과장님, 이나래(부)", ["김가온", "이나래"]),
        (OWNERS, "정: 김가온\n부: 이나래", ["김가온", "이나래"]),
        (OWNERS, "(정) 김가온 / (부) 이나래", ["김가온", "이나래"]),
        (OWNERS, "전산팀 김가온 대리", ["전산팀", "김가온"]),
        (OWNERS, "김가온 외 2명", ["김가온"]),
        (OWNERS, "Dana (primary); Dr. Lee Park <lee@example.com>", ["Dana", "Lee Park"]),
        (OWNERS, "Smith, John", ["Smith, John"]),
        (OWNERS, "Smith, John; Reyes, Dana", ["Smith, John", "Reyes, Dana"]),
        (OWNERS, "Dana Reyes, Lee Park", ["Dana Reyes", "Lee Park"]),
        (OWNERS, "Research & Development", ["Research & Development"]),
        (("Organization",), "Acme Co., Ltd., 새움(주)", ["Acme Co., Ltd.", "새움(주)"]),
        (("Organization",), "(주) 새움", ["(주) 새움"]),
        (("Organization",), "자체 개발", []),
        (("Location",), "Slough, UK (hall 2)", ["Slough, UK (hall 2)"]),
        (SERVICES, "Shop, Billing", ["Shop", "Billing"]),
        (SERVICES, "I/F Gateway, CI/CD", ["I/F Gateway", "CI/CD"]),
        (SERVICES, "Shop/Billing · 입/출고 및 수납", ["Shop", "Billing", "입/출고", "수납"]),
        (SERVICES, "- Shop (read, write)\n- Billing¹", ["Shop", "Billing"]),
        (SERVICES, "Shop, Billing (planned), N/A", ["Shop"]),
        (SERVICES, "Customers could not pay for most of the evening", []),
        (HOSTS, "web01 web02 and web03", ["web01", "web02", "web03"]),
        (HOSTS, "web01 (10.0.0.1)", ["web01"]),
        (HOSTS, "web01~03", ["web01", "web02", "web03"]),
        (HOSTS, "web01/02", ["web01", "web02"]),
    ],
)
def test_the_names_in_a_cell(types, cell, expected):
    assert names(types, cell) == expected


def test_brackets_that_tell_two_rows_apart_are_kept():
    outcome = read(sheet("Service|Tier\nPay (cards)|1\nPay (points)|2\nShop (web)|1"))
    assert set(outcome.nodes) == {"Service Pay (cards)", "Service Pay (points)", "Service Shop"}


def test_a_company_under_a_teams_header_is_no_team():
    outcome = read(sheet("성명|소속\n김가온|전산팀\n이나래|(주)새움"))
    assert outcome.edges == {"김가온 MEMBER_OF 전산팀"}
    assert "(주)새움" in outcome.result.tables[0].note


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text("ab가팀 ,;/()*\n:-", max_size=25))
def test_every_name_stands_in_its_cell(cell):
    for name in names(OWNERS, cell):
        assert name == name.strip() != ""
        assert name in " ".join(cell.split())


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["PayHub and ShopFront"], {"PayHub", "ShopFront"}),
        (["Shop & 정산", "Mail & Wiki", "R&D"], {"Shop", "정산", "Mail", "Wiki", "R&D"}),
        (["Shop", "Mail", "Shop and Mail"], {"Shop", "Mail"}),
        (["Shop & 정산", "Mail, Backup & Restore"], {"Shop", "정산", "Mail", "Backup & Restore"}),
        (["AI & 분석 포털"], {"AI & 분석 포털"}),
    ],
)
def test_an_and_parts_services_only_on_evidence(cells, expected):
    rows = "".join(f"\nweb0{n}|10.0.0.{n}|{cell}" for n, cell in enumerate(cells, 1))
    outcome = read(sheet(f"Hostname|IP|Hosted services{rows}"))
    assert {edge.partition(" RUNS_ON")[0] for edge in outcome.edges} == expected


def test_a_name_that_may_be_two_makes_no_node_by_itself():
    rows = "Hostname|IP|Hosted services\nweb01|10.0.0.1|Mail and Wiki\nweb02|10.0.0.2|Shop"
    mentions = read(sheet(rows)).mentions
    assert (mentions["Mail and Wiki"].presumed, mentions["Shop"].presumed) == ("", "Service")


def test_a_name_that_may_be_two_gets_no_node_from_a_value_beside_it():
    rows = "web01|10.0.0.1|Mail & Wiki|Tier 1\nweb02|10.0.0.2|Shop|Tier 2"
    nodes = read(sheet(f"Hostname|IP|Services|Service tier\n{rows}")).nodes
    assert [name for name in nodes if name.startswith("Service")] == ["Service Shop"]


def test_a_company_with_an_ampersand_is_one():
    outcome = read(sheet("Hostname|IP|Vendor\nweb01|10.0.0.1|McKay & McLeod"))
    assert outcome.edges == {"web01 SUPPLIED_BY McKay & McLeod"}


@pytest.mark.parametrize("cell", ["Mail & Wiki", "Mail and Wiki", "Mail&Wiki", "정산&결제"])
def test_a_name_that_may_be_two_is_no_anchor_where_only_services_can_stand(cell):
    mentions = read(
        sheet(f"Database|Engine|Used by\norderdb|MySQL|{cell}\nhrdb|MySQL|Shop")
    ).mentions
    assert mentions["Shop"].types == ("Service",)
    assert len(mentions[cell].types) > 1
    assert (mentions[cell].presumed, mentions[cell].label) == ("", "Used by")


@pytest.mark.parametrize("cell", ["PayHub & ShopFront", "PayHub&ShopFront", "PayHub, ShopFront"])
def test_two_coined_names_may_share_a_row(cell):
    nodes = read(sheet(f"Service|Tier\n{cell}|1\nBackup & Restore|2")).nodes
    assert nodes == {
        "Service PayHub": {"tier": 1},
        "Service ShopFront": {"tier": 1},
        "Service Backup & Restore": {"tier": 2},
    }


def test_a_no_break_space_parts_names_as_a_space_does():
    assert names(("Service",), "Shop\xa0+\xa0Mail") == ["Shop", "Mail"]


@pytest.mark.parametrize(
    ("types", "cell", "expected"),
    [
        (OWNERS, "정) 김가온 / 부) 이나래", ["김가온", "이나래"]),
        (OWNERS, "Dana Reed or Ira Moss", ["Dana Reed", "Ira Moss"]),
        (OWNERS, "Dana Reed – Web team", ["Dana Reed", "Web team"]),
        (OWNERS, "김가온 → 이나래", []),
        (("Service",), "Shop, and Mail, etc.", ["Shop", "Mail"]),
        (("Service",), "① Shop ② Mail", ["Shop", "Mail"]),
        (("Service",), "Shop과 “Mail”", ["Shop", "Mail"]),
        (("Service",), "검사결과 조회", ["검사결과 조회"]),
    ],
)
def test_a_lists_own_words_and_marks_are_no_part_of_a_name(types, cell, expected):
    assert names(types, cell) == expected

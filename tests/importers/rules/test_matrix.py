import pytest

from tests.support.layouts import assert_facts, read, sheet

RUNS = {"Shop RUNS_ON web01", "Pay RUNS_ON web02"}


@pytest.mark.parametrize(
    "text",
    [
        "Service \\ Server|web01|web02|Total\nShop|●||1\nPay||●|1\nTotal|1|1|2",
        "서버 \\ 서비스|Shop|Pay\nweb01|O|X\nweb02|X|O",
        "서버¶서비스|web01|web02\nShop|✓|-\nPay|-|✓",
        "Application|Hosts|<\n^|web01|web02\nShop|x|\nPay||x",
        "Deployment map\n\n|web01|web02\nShop|Y|N\nPay|N|Y",
        "Application|web01|web02\nShop|●|○\nPay||●\n\n● = deployed, ○ = planned",
        "배치 현황\nNo|서비스명|web01|web02|web03\n1|Shop|Active||\n2|Pay|△|Standby|",
    ],
)
def test_ticks_are_relationships(text):
    assert_facts(sheet(text), {}, RUNS)


def test_a_row_depends_on_a_column_unless_the_corner_says_otherwise():
    body = "|Shop|Pay\nShop||●\nMail|●|"
    assert read(sheet("Caller \\ Callee" + body)).edges == {
        "Shop DEPENDS_ON Pay",
        "Mail DEPENDS_ON Shop",
    }
    assert read(sheet("Callee \\ Caller" + body)).edges == {
        "Pay DEPENDS_ON Shop",
        "Shop DEPENDS_ON Mail",
    }


def test_people_by_systems_needs_a_title_that_says_how():
    body = "성명 \\ 서비스|수납|원장\n김가온|정|부\n이나래||정"
    assert "원장 MANAGED_BY 이나래" in read(sheet(body, "담당 현황")).edges
    assert read(sheet(body, "접근 권한")).edges == set()


def test_a_checklists_columns_become_no_nodes():
    outcome = read(sheet("서버|백신|로그 수집\nweb01|O|X\nweb02|O|O"))
    assert all(m.types == () for name, m in outcome.mentions.items() if not name.startswith("web"))


def test_properties_beside_the_ticks_are_read_too():
    document = sheet("Service|Tier|web01|web02\nShop|1|●|\nPay|2||●", "Deployment")
    assert_facts(document, {"Service Shop": {"tier": 1}, "Service Pay": {"tier": 2}}, RUNS)

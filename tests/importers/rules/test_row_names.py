"""A row's own name that is, or only looks like, a list."""

import pytest

from tests.support.layouts import assert_facts, read, sheet

HOSTS, SERVICES = "Hostname|OS\n{}|AIX", "Service|Tier\n{}|1"
PEOPLE, FIRMS = "Full name|Title\n{}|Manager", "Company name|Phone\n{}|02-111-2222"


def names(rows):
    return [node.partition(" ")[2] for node in read(sheet(rows)).nodes]


@pytest.mark.parametrize(
    ("table", "cell", "expected"),
    [
        (HOSTS, "web01&web02", ["web01", "web02"]),
        (HOSTS, "web01와 web02", ["web01", "web02"]),
        (HOSTS, "zeus & hera", ["zeus", "hera"]),
        (HOSTS, "zeus¶hera", ["zeus", "hera"]),
        (HOSTS, "웹서버¶배치서버", ["웹서버", "배치서버"]),
        (HOSTS + "\nApollo|AIX", "Zeus¶Hera", ["Zeus", "Hera", "Apollo"]),
        (PEOPLE, "Dana Reed¶Ira Moss", ["Dana Reed", "Ira Moss"]),
        (HOSTS, "웹서버1, 웹서버2", ["웹서버1", "웹서버2"]),
        ("Database|Engine\n{}|MySQL", "ORD and HRS", ["ORD", "HRS"]),
        (SERVICES, "주문, 결제", ["주문", "결제"]),
        (SERVICES, "order-api & pay-api", ["order-api", "pay-api"]),
        (SERVICES + "\nShop|1\nMail|1", "Shop & Mail", ["Shop", "Mail"]),
        (PEOPLE, "Dana Reed, Ira Moss", ["Dana Reed", "Ira Moss"]),
        (PEOPLE, "Dana Reed & Ira Moss", ["Dana Reed", "Ira Moss"]),
        (FIRMS, "Acme Ltd & Bolt Inc", ["Acme Ltd", "Bolt Inc"]),
        ("Incident ID|Severity\n{}|High", "INC-1, INC-2", ["INC-1", "INC-2"]),
    ],
)
def test_a_list_gives_each_name(table, cell, expected):
    assert names(table.format(cell)) == expected


@pytest.mark.parametrize(
    ("table", "cell"),
    [
        (SERVICES, "R&D"),
        (SERVICES, "Top 1,000 Report"),
        (PEOPLE, "Reed, Dana"),
        (PEOPLE, "Van Dyke, Mary Ann"),
        (PEOPLE, "de la Cruz, Ana Maria"),
        (FIRMS, "McKay & Sons Ltd"),
        (FIRMS, "Acme Co., Ltd."),
    ],
)
def test_one_name_may_hold_a_separator(table, cell):
    assert names(table.format(cell)) == [cell]


@pytest.mark.parametrize(
    ("table", "cell"),
    [
        (SERVICES, "Billing & Payments"),
        (SERVICES, "주문 및 결제"),
        (HOSTS, "File & Print Server"),
        (HOSTS, "File & Print"),
        (HOSTS, "dev&test"),
        (SERVICES, "Payroll, UK"),
        (SERVICES, "Portal, Customer"),
        (SERVICES, "인사, 급여 시스템"),
        (SERVICES, "Check-in & Check-out"),
    ],
)
def test_a_name_that_could_be_a_list_is_reported(table, cell):
    assert names(table.format(cell)) == [cell]
    note = read(sheet(table.format(cell))).result.tables[0].note
    assert note == f"1 text read as one name, not a list (“{cell}”)"


def test_a_comma_in_most_rows_is_part_of_the_names():
    people = ["Van Dyke, Mary Ann", "Reed, Dana"]
    assert names(PEOPLE.format("|Manager\n".join(people))) == people


def test_two_companies_share_no_business_number():
    assert_facts(
        sheet("Company name|Business no\nAcme Ltd & Bolt Inc|220-81-62517"),
        {"Organization Acme Ltd": {}, "Organization Bolt Inc": {}},
    )


@pytest.mark.parametrize(
    ("table", "cell", "name"),
    [
        (HOSTS, "a01, primary", "a01"),
        (HOSTS, "a01¶운영", "a01"),
        (HOSTS, "zeus¶zeus.example.com", "zeus"),
        (HOSTS, "Print¶Server", "Print Server"),
        (HOSTS, "web02¶new", "web02"),
        (SERVICES, "PayHub¶Gateway", "PayHub Gateway"),
        (PEOPLE, "Dana Reed, Team Lead", "Dana Reed"),
    ],
)
def test_a_gloss_or_a_wrapped_line_is_no_second_name(table, cell, name):
    assert names(table.format(cell)) == [name]


def test_an_owners_surname_may_have_two_words():
    edges = read(sheet("Hostname|Owner\na01|Van Dyke, Mary Ann")).edges
    assert edges == {"a01 MANAGED_BY Van Dyke, Mary Ann"}

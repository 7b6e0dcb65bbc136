"""Blank rows, blank cells and remarks where a clean file has none."""

import pytest

from tests.support.layouts import assert_facts, read, sheet

BILL = "INVOICE\nInvoice no.|A-100\n{}\n\nItem|Qty|Price|Amount\nDisk|2|60|120\n||Total|120"
ACME, BOLT = "220-81-62517", "124-81-00998"


@pytest.mark.parametrize("group", ["Spec|<", "Spec|"])
@pytest.mark.parametrize("gap", ["|", "Fill in all\n|", "# Exported: 2026-02-02\n# Source: CMDB"])
def test_a_header_is_joined_across_blank_and_note_rows(group, gap):
    assert_facts(
        sheet(f"Servers\n|\nHostname|{group}|Owner\n{gap}\n|CPU|RAM|\na01|4|8|Web team"),
        {"System a01": {"cpu_cores": 4, "memory_gb": 8}},
        {"a01 MANAGED_BY Web team"},
    )


def places(rows):
    """The hosts, and where rules put them, before the gate."""
    outcome = read(sheet(f"Hostname|IP|OS|CPU|Note\n{rows}"))
    links = outcome.result.extractions[0].relationships
    return set(outcome.nodes), {link.start.name: link.end.name for link in links}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Leeds DC", "Hull DC||||checked"),
        ("Leeds DC||||checked", "Hull DC||||checked"),
        ("Leeds DC", "Hull DC|1 host|||checked"),
        ("■ Leeds DC", "■ Hull DC|checked"),
        ("■ Leeds DC|||4", "■ Hull DC|||4"),
        ("Leeds DC|10.0.0.0/24", "Hull DC|10.0.1.0/24"),
        ("Leeds DC||checked", "Hull DC||checked"),
        ("Leeds DC|<|<", "Hull DC|<|<||checked"),
    ],
)
def test_a_section_row_may_have_a_remark(first, second):
    assert places(f"{first}\na01|10.0.0.1|AIX|4\n{second}\na02|10.0.0.2|AIX|4") == (
        {"System a01", "System a02"},
        {"a01": "Leeds DC", "a02": "Hull DC"},
    )


def test_a_record_with_only_a_remark_is_no_section():
    _, found = places("Leeds DC\na01|10.0.0.1|AIX|4\nzeus||||new\na02|10.0.0.2|AIX|4")
    assert found == dict.fromkeys(["a01", "zeus", "a02"], "Leeds DC")


@pytest.mark.parametrize(
    ("row", "name"),
    [
        ("Print Server||AIX", "Print Server"),
        ("Print Server||||new", "Print Server"),
        ("Build Agent||||new", "Build Agent"),
        ("Backup NAS||||in the cupboard", "Backup NAS"),
        ("● a03||Linux", "a03"),
        ("프린트서버||||신규", "프린트서버"),
        ("Backup DC||AIX", "Backup DC"),
        ("Backup DC||Windows 2019", "Backup DC"),
        ("백업서버|||2", "백업서버"),
        ("● a03|10.0.0.3", "a03"),
        ("a03 (old)||||spare", "a03"),
    ],
)
def test_a_sparse_record_is_no_section(row, name):
    _, found = places(f"Leeds DC\na01|10.0.0.1|AIX|4\n{row}\na02|10.0.0.2|AIX|4")
    assert found == dict.fromkeys(["a01", name, "a02"], "Leeds DC")
    assert f"System {name}" in places(f"{row}\na01|10.0.0.1|AIX|4")[0]


def test_a_sparse_record_of_known_words_starts_no_table():
    _, found = places("Leeds DC\na01|10.0.0.1|AIX|4\nMail Server||||new\na02|10.0.0.2|AIX|4")
    assert found == dict.fromkeys(["a01", "Mail Server", "a02"], "Leeds DC")


def test_a_plural_with_a_remark_is_a_section():
    assert places("Print servers||||new\na01|10.0.0.1|AIX|4")[0] == {"System a01"}


def test_one_text_twice_is_no_merge():
    assert "Service ERP" in read(sheet("Service|Code|Tier|Owner\nERP|ERP|1\nShop|S|1|Ops")).nodes


def numbers(parties):
    nodes = read(sheet(BILL.format(parties))).nodes
    return {node: own["business_number"] for node, own in nodes.items() if "business_number" in own}


@pytest.mark.parametrize("beside", ["||Business no|{}", "|||Business no: {}", "||{}", "|{}"])
def test_a_business_number_beside_a_party_is_its_own(beside):
    parties = f"Supplier|Acme Ltd{beside.format(ACME)}\nBill to|Bolt Inc{beside.format(BOLT)}"
    assert numbers(parties) == {"Organization Acme Ltd": ACME, "Organization Bolt Inc": BOLT}


def test_a_number_among_the_bills_own_fields_is_not_the_addressees():
    parties = f"Supplier|Acme Ltd||Date|2026-03-14\nBill to|Bolt Inc||Business no|{ACME}"
    assert "Organization Bolt Inc" not in numbers(parties)


def test_glosses_on_second_lines_make_no_boxed_form():
    rows = "Service¶(name)|Owner¶(primary)|Tier\nMail¶(Exchange)|Ops team¶(Leeds)|1"
    assert read(sheet(rows)).nodes == {"Service Mail": {"tier": 1}}

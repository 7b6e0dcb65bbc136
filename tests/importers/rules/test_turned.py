"""Four columns with labels down the side: a form of two pairs, or three records."""

import pytest

from tests.support.layouts import read, word


@pytest.mark.parametrize(
    "first", ["절차서명|큐 재기동 절차|판수|초판", "문서명|큐 재기동 절차|기안|김가온"]
)
def test_a_forms_unknown_second_labels_are_no_records(first):
    outcome = read(word("운영", f"{first}\n대상 시스템|주문|보관|영구\n대상 DB|ORDDB|공개|대외비"))
    assert list(outcome.nodes) == ["Procedure 큐 재기동 절차"]
    assert outcome.edges == {f"큐 재기동 절차 APPLIES_TO {name}" for name in ("주문", "ORDDB")}


def test_a_data_sheet_with_unknown_second_labels_is_one_record():
    outcome = read(word("운영", "서비스명|주문|도입 연도|2020\n담당자|김가온|사용자층|내부"))
    assert outcome.nodes == {"Service 주문": {"도입_연도": "2020", "사용자층": "내부"}}


@pytest.mark.parametrize(
    ("rows", "edge"),
    [
        (
            "Service|Shop|Ledger|Pay\nHost|zeus|hera|apollo\nOwner|Dana|Ira|Al",
            "Ledger RUNS_ON hera",
        ),
        (
            "Runbook|Stop|Drain|Swap\nApplies to|Shop|Pay|Vault\nOwner|Web team|Ops team|Pay team",
            "Drain APPLIES_TO Pay",
        ),
    ],
)
def test_three_records_are_no_form(rows, edge):
    assert edge in read(word("Overview", rows)).edges


@pytest.mark.parametrize("hosts", ["", "Host|zeus|hera|apollo\n"])
@pytest.mark.parametrize("name", ["Mail", "Mobile", "메일"])
def test_a_record_may_be_named_like_a_label(name, hosts):
    rows = f"Service|Shop|{name}|Pay\n{hosts}Owner|Dana Reed|DBA|Ira Moss"
    assert {edge for edge in read(word("Overview", rows)).edges if "MANAGED_BY" in edge} == {
        "Shop MANAGED_BY Dana Reed",
        f"{name} MANAGED_BY DBA",
        "Pay MANAGED_BY Ira Moss",
    }


@pytest.mark.parametrize(
    "field", ["연락처|김가온", "Mail|none", "Mail|pending", "Mail|shop@example.com"]
)
def test_a_contact_beside_its_label_is_a_forms(field):
    rows = f"Service|Shop|{field}\nOwner|Dana Reed|DBA|Ira Moss"
    assert list(read(word("Overview", rows)).nodes) == ["Service Shop"]

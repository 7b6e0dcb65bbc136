"""Headers whose other words do, or do not, make a property another thing's."""

import pytest

from tests.support.layouts import read, sheet

HOST = "Hostname|Colour", "a01|red", "System a01"
SERVICE = "Service name|Owner", "Shop|Web team", "Service Shop"
DATABASE = "Schema|Engine", "ORD|MySQL", "Database ORD"
PERSON = "Full name|Team", "Dana Reed|Web team", "Person Dana Reed"
INCIDENT = "Incident ID|Colour", "INC-1|red", "Incident INC-1"

# A row, a cell, its property and value, headers that are another's, and headers that are not.
CASES = [
    (
        HOST,
        "10.0.0.1",
        "ip",
        "10.0.0.1",
        "Gateway IP,공인 IP,iLO IP,Mgmt IP (BMC),OOB Mgmt IP,관리 서버 IP,Partner IP,상대 IP",
        "Fabric IP,Fixed IP,Mgmt IP,Management address,관리 IP,IP(관리),서비스망 IP,Discovered IP",
    ),
    (HOST, "Debian 12", "os", "Debian 12", "Container OS,표준 OS", "Running OS,사용 OS"),
    (
        HOST,
        "16",
        "memory_gb",
        16,
        "Video memory,가용 메모리,Memory (GPU),GPU memory,DB memory,Active memory,Memory channels",
        "RAM (GB),장착 메모리,Fleet RAM,Nominal memory (GB),Deployed RAM",
    ),
    (
        HOST,
        "16",
        "cpu_cores",
        16,
        "CUDA cores,잔여 코어",
        "Configured cores,vCore,Xeon cores,공칭 코어",
    ),
    (HOST, "Active", "status", "Active", "Maintenance status,Status (agent)", "Asset status"),
    (SERVICE, "2", "tier", 2, "Support level,요금 등급,Level (support)", "Agreed tier,시스템 등급"),
    (SERVICE, "2 h", "rto_minutes", 120, "Observed RTO,예상 복구 시간", "RTO (min),Agreed RTO"),
    (SERVICE, "Active", "status", "Active", "Backup status,백업 상태", "Application status"),
    (
        SERVICE,
        "Sells",
        "description",
        "Sells",
        "Error description,계약 내용",
        "Detailed description",
    ),
    (
        DATABASE,
        "8.0",
        "version",
        "8.0",
        "Schema version,Java version,백신 버전",
        "Installed version",
    ),
    (PERSON, "010-1111-2222", "phone", "010-1111-2222", "Spouse phone,팀장 연락처", "Ward phone"),
    (INCIDENT, "1등급", "severity", "1등급", "서비스 등급,유지보수 등급", "장애 등급,최종 등급"),
    (
        INCIDENT,
        "2026-01-13",
        "date",
        "2026-01-13",
        "Contract date,보고 일자",
        "발생일시,Date (KST)",
    ),
]


def values(row, header, cell):
    heads, cells, node = row
    outcome = read(sheet(f"{heads}|{header}\n{cells}|{cell}"))
    assert outcome.causes == []
    return outcome.nodes[node]


@pytest.mark.parametrize(
    ("row", "cell", "key", "header"),
    [(row, cell, key, h) for row, cell, key, _, others, _ in CASES for h in others.split(",")],
)
def test_anothers_property_is_kept_under_its_own_name(row, cell, key, header):
    found = values(row, header, cell)
    own_name = "_".join(header.lower().replace("(", " ").replace(")", "").split())
    assert (found.get(own_name), key in found) == (cell, False)


@pytest.mark.parametrize(
    ("row", "cell", "key", "value", "header"),
    [(*case[:4], header) for case in CASES for header in case[5].split(",")],
)
def test_a_harmless_word_changes_nothing(row, cell, key, value, header):
    assert values(row, header, cell).get(key) == value


@pytest.mark.parametrize(
    ("headers", "spare"),
    [
        ("IP(관리)|IP(서비스)", "ip_관리"),
        ("관리 IP|서버 IP", "관리_ip"),
        ("iLO IP|Mgmt IP", "ilo_ip"),
    ],
)
def test_of_two_addresses_the_plainer_is_taken(headers, spare):
    found = values(HOST, headers, "10.9.0.1|10.0.0.1")
    assert (found["ip"], found[spare]) == ("10.0.0.1", "10.9.0.1")


def test_a_header_may_list_its_choices():
    assert values(HOST, "Prod/Test", "Production")["environment"] == "Production"


def test_a_group_may_make_a_column_anothers():
    outcome = read(sheet("Hostname|IP|GPU|<\n^|^|Model|Memory\na01|10.0.0.1|A100|80"))
    assert outcome.nodes["System a01"] == {
        "ip": "10.0.0.1",
        "gpu_model": "A100",
        "gpu_memory": "80",
    }


@pytest.mark.parametrize(
    ("group", "key"), [("Values", "phone"), ("Status", "phone"), ("Vendor", "vendor_h_p")]
)
def test_only_a_group_that_names_a_holder_takes_a_phone_away(group, key):
    rows = f"Person|<|{group}|<\n직급|이름|H.P|내선\n과장|김가온|010-1111-2222|2200"
    assert read(sheet(rows)).nodes["Person 김가온"][key] == "010-1111-2222"


@pytest.mark.parametrize("group", ["Build", "Platform", "Deployment", "자원"])
def test_a_group_that_only_sorts_columns_leaves_the_sizes(group):
    outcome = read(sheet(f"Hostname|IP|{group}|<\n^|^|# Cores|RAM\na01|10.0.0.1|16|64 GB"))
    assert outcome.nodes["System a01"] == {"ip": "10.0.0.1", "cpu_cores": 16, "memory_gb": 64}


@pytest.mark.parametrize(
    ("headers", "cells", "memory"),
    [
        ("Fleet memory|Memory", "16|8", 8),
        ("Video memory|Fleet memory", "16|8", 8),
        ("Fleet memory|Nominal memory", "16|8", None),
        ("Fleet memory", "12.7", None),
    ],
)
def test_an_unknown_word_needs_usual_sizes_and_no_rival(headers, cells, memory):
    outcome = read(sheet(f"Hostname|OS|{headers}\na01|AIX|{cells}"))
    assert outcome.nodes["System a01"].get("memory_gb") == memory

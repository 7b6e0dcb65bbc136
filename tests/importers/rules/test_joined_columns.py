"""Columns that hold several figures, or whose meaning rests on their neighbours and title."""

import pytest

from tests.support.layouts import read, sheet


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        ("CPU/MEM/DISK", "8/32/500"),
        ("CPU/MEM/DISK (Core/MB/GB)", "8/32768/500"),
        ("사양", "8C/32G/500G"),
        ("Shape", "8 vCPU / 32 GB"),
    ],
)
def test_a_size_gives_cores_and_memory(header, cell):
    nodes = read(sheet(f"Host|{header}|IP\na01|{cell}|10.0.0.1\na02|{cell}|10.0.0.2")).nodes
    assert [(own["cpu_cores"], own["memory_gb"]) for own in nodes.values()] == [(8, 32)] * 2


def test_an_undeclared_figure_may_share_the_column():
    nodes = read(sheet("Service|RTO/RPO|Owner\nShop|4h / 1h|Web team")).nodes
    assert nodes == {"Service Shop": {"rto_minutes": 240, "rpo": "1h"}}


def test_of_several_addresses_the_working_one_is_the_hosts():
    nodes = read(sheet("Host|Mgmt IP|Prod IP\na01|10.1.0.1|10.0.0.1")).nodes
    assert nodes["System a01"]["ip"] == "10.0.0.1"


@pytest.mark.parametrize(
    ("cells", "edges"),
    [("web01|t01", {"Shop RUNS_ON web01", "Shop RUNS_ON t01"}), ("v1.2|v1.3", set())],
)
def test_roles_and_environments_head_hosts_in_a_table_of_deployments(cells, edges):
    assert read(sheet(f"Service name|Web|Test\nShop|{cells}", "Deployment")).edges == edges


def test_a_vague_word_over_companies_names_the_supplier():
    outcome = read(sheet("호스트|IP|유지보수\na01|10.0.0.1|(주)한빛"))
    assert outcome.edges == {"a01 SUPPLIED_BY (주)한빛"}


def test_a_suppliers_contact_does_not_manage_what_it_supplied():
    outcome = read(sheet("업체명|사업자번호|담당자|납품 서버\n(주)한빛|220-81-62517|김민수|a01"))
    assert outcome.edges == {"a01 SUPPLIED_BY (주)한빛"}


def test_a_line_of_fields_above_the_header_is_no_part_of_it():
    nodes = read(sheet("Author: Kim||As of May\nHost|IP|Colour\na01|10.0.0.1|red")).nodes
    assert nodes == {"System a01": {"ip": "10.0.0.1", "colour": "red"}}


@pytest.mark.parametrize(
    ("cell", "values"),
    [("□ 1급 ■ 2급 □ 3급", {"severity": "2급"}), ("☐ High ☐ Low", {}), ("☑ A ☑ B ☐ C", {})],
)
def test_of_several_boxes_the_one_that_is_ticked_counts(cell, values):
    rows = f"장애 번호|등급|장애 시간\nINC-1|{cell}|2026-03-04 10:00 ~ 11:20 (80분)"
    assert read(sheet(rows)).nodes == {"Incident INC-1": {"date": "2026-03-04", **values}}


@pytest.mark.parametrize("lower", ["1호기|2호기", "1번|2번", "1st|2nd", "#1|#2"])
def test_numbered_columns_are_each_what_their_group_says(lower):
    outcome = read(sheet(f"DB name|Engine|구동 서버|<\n^|^|{lower}\nord|MySQL|a01|a02"))
    assert outcome.edges == {"ord RUNS_ON a01", "ord RUNS_ON a02"}


@pytest.mark.parametrize(
    ("engine", "version"), [("SQL Server", "2016 SP3"), ("Db2", "11.5 FP8"), ("MySQL", "8.0 (RDS)")]
)
def test_a_version_runs_to_the_end_of_its_cell(engine, version):
    nodes = read(sheet(f"DB name|Platform and version\nord|{engine} {version}")).nodes
    assert nodes == {"Database ord": {"engine": engine, "version": version}}


@pytest.mark.parametrize(
    "cell", ["자체개발", "사내 구축", "외주개발", "Developed in-house", "Open-source"]
)
def test_how_a_service_was_made_is_no_supplier(cell):
    outcome = read(sheet(f"Service|Tier|Supplier\nShop|1|Acme Ltd\nPay|1|{cell}"))
    assert outcome.edges == {"Shop SUPPLIED_BY Acme Ltd"}


@pytest.mark.parametrize(
    "header", ["Can't run without", "Won’t start without", "Can't work without"]
)
def test_a_short_form_is_read_as_the_long_one(header):
    assert read(sheet(f"Service|Tier|{header}\nShop|1|PayHub")).edges == {"Shop DEPENDS_ON PayHub"}

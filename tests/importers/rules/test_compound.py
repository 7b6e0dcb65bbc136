import pytest

from tests.support.layouts import assert_facts, read, sheet


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        ("Spec", "8Core / 32GB"),
        ("사양", "8C/32GB"),
        ("CPU / RAM", "8 / 32"),
        ("CPU·메모리", "8코어¶32GB"),
    ],
)
def test_one_cell_gives_cores_and_memory(header, cell):
    assert_facts(
        sheet(f"Hostname|{header}\na01|{cell}"), {"System a01": {"cpu_cores": 8, "memory_gb": 32}}
    )


def test_a_cell_with_more_in_it_is_kept_whole_too():
    nodes = read(sheet("Hostname|Size\na01|4 vCPU, 16 GiB, 500GB SSD")).nodes
    assert nodes["System a01"] == {
        "cpu_cores": 4,
        "memory_gb": 16,
        "size": "4 vCPU, 16 GiB, 500GB SSD",
    }


def test_a_recommended_size_is_not_the_hosts():
    nodes = read(sheet("Hostname|IP|Recommended size\na01|10.0.0.1|4 cores / 8 GB")).nodes
    assert set(nodes["System a01"]) == {"ip", "recommended_size"}


@pytest.mark.parametrize(
    ("header", "cell"), [("DBMS & version", "SQL Server 2019"), ("DBMS(버전)", "SQL Server (2019)")]
)
def test_a_header_with_two_properties_parts_its_cells(header, cell):
    assert_facts(
        sheet(f"DB name|{header}\nHRDB|{cell}"),
        {"Database HRDB": {"engine": "SQL Server", "version": "2019"}},
    )


def test_a_name_shares_its_cell_with_a_property():
    assert_facts(
        sheet("성명/직급|연락처(휴대폰/이메일)\n김가온/과장|010-1111-2222 / a@example.com"),
        {"Person 김가온": {"title": "과장", "phone": "010-1111-2222", "email": "a@example.com"}},
    )


def test_first_and_last_names_are_one_name():
    assert_facts(
        sheet("Surname|First name|Team\nde Witt|Mary Ann|Web team"),
        {"Person Mary Ann de Witt": {"first_name": "Mary Ann", "surname": "de Witt"}},
        {"Mary Ann de Witt MEMBER_OF Web team"},
    )


@pytest.mark.parametrize("header", ["Technology & version", "제품 및 버전", "Engine version"])
def test_a_product_and_its_version_may_share_a_column(header):
    nodes = read(sheet(f"DB name|{header}\norderdb|SQL Server 2022\nhrdb|MySQL 8.0")).nodes
    assert nodes["Database orderdb"] == {"engine": "SQL Server", "version": "2022"}


@pytest.mark.parametrize(
    ("cell", "texts"),
    [
        ("Oracle19c", {"engine": "Oracle", "version": "19c"}),
        ("MySQL8.0", {"engine": "MySQL", "version": "8.0"}),
        ("티베로6", {"engine": "티베로", "version": "6"}),
        ("DB2", {"engine": "DB2"}),
        ("SQL Server 2019 / 15.0", {"engine": "SQL Server 2019", "version": "15.0"}),
        ("Neo4j", {"engine": "Neo4j"}),
    ],
)
def test_a_version_may_be_joined_to_its_product(cell, texts):
    nodes = read(sheet(f"DB name|DBMS(버전)\nORD|{cell}\nHRS|MySQL 8\nFIN|Redis 7")).nodes
    assert nodes["Database ORD"] == texts

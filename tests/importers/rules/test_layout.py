"""The same two hosts, laid out in the ways that people lay them out."""

import pytest

from tests.support.layouts import assert_facts, read, sheet, word

HOSTS = {
    "System web01": {"ip": "10.0.0.1", "os": "RHEL 9"},
    "System web02": {"ip": "10.0.0.2", "os": "RHEL 8"},
}
LAYOUTS = {
    "title and fields above": """
        |Asset register|<|<
        |Author|Kim||
        |Updated|2026-01-05||

        |Hostname|IP|OS
        |web01|10.0.0.1|RHEL 9
        |web02|10.0.0.2|RHEL 8""",
    "fields directly above": """
        작성자|김가온|기준일|2026-01-05
        순번|호스트명|IP|운영체제
        1|web01|10.0.0.1|RHEL 9
        2|web02|10.0.0.2|RHEL 8""",
    "merged header rows": """
        No.|Server|<|Software
        ^|Name|IP|OS
        1|web01|10.0.0.1|RHEL 9
        2|web02|10.0.0.2|RHEL 8""",
    "unmerged header rows": """
        번호|기본 정보||OS
        |호스트명|IP 주소|
        1|web01|10.0.0.1|RHEL 9
        2|web02|10.0.0.2|RHEL 8""",
    "three header rows": """
        자산|<|<
        식별|네트워크|소프트웨어
        서버명|IP|OS
        web01|10.0.0.1|RHEL 9
        web02|10.0.0.2|RHEL 8""",
    "bilingual": """
        호스트명¶(Host Name)|아이피(IP Address)|운영체제 / Operating System
        web01|10.0.0.1|RHEL 9
        web02|10.0.0.2|RHEL 8""",
    "a row for each language": """
        Hostname|IP address|OS
        호스트명|IP 주소|운영체제
        web01|10.0.0.1|RHEL 9
        web02|10.0.0.2|RHEL 8""",
    "export": """
        name|ip_address|osVersion
        web01|10.0.0.1|RHEL 9
        web02|10.0.0.2|RHEL 8""",
    "unknown words": """
        Tin|Fabric IP|Base image
        web01|10.0.0.1|RHEL 9
        web02|10.0.0.2|RHEL 8""",
    "blank rows and a repeated header": """
        Host|IP|OS

        web01|10.0.0.1|RHEL 9

        Host|IP|OS
        web02|10.0.0.2|RHEL 8""",
    "a blank row between records": """
        Host|IP|OS
        web01|10.0.0.1|RHEL 9

        web02|10.0.0.2|RHEL 8""",
    "spacer column": """
        Host||IP|OS
        web01||10.0.0.1|RHEL 9
        web02||10.0.0.2|RHEL 8""",
    "totals and footnotes": """
        Host|IP|OS
        web01*|10.0.0.1|RHEL 9
        Subtotal|1|checked
        web02 [1]|10.0.0.2|RHEL 8†
        총 2대||
        * out of warranty||
        Last checked by the night shift in May||""",
    "section rows": """
        Host|IP|OS
        Front end|<|<
        web01|10.0.0.1|RHEL 9
        ■ Spares||
        web02|10.0.0.2|RHEL 8""",
    "side by side": """
        Host|IP|OS||Host|IP|OS
        web01|10.0.0.1|RHEL 9||web02|10.0.0.2|RHEL 8""",
    "stacked with no gap": """
        Host|IP|OS
        web01|10.0.0.1|RHEL 9
        2. Others||
        운영체제|서버명|IP
        RHEL 8|web02|10.0.0.2""",
    "stacked with no gap or caption": """
        Host|IP|OS
        web01|10.0.0.1|RHEL 9
        운영체제|서버명|IP
        RHEL 8|web02|10.0.0.2""",
    "merged columns": """
        Host|<|IP|OS|<
        web01|<|10.0.0.1|RHEL 9|<
        web02|<|10.0.0.2|RHEL 8|<""",
    "transposed": """
        Hostname|web01|web02
        IP|10.0.0.1|10.0.0.2
        OS|RHEL 9|RHEL 8""",
    "transposed under a corner": """
        항목|web01|web02|비고
        IP 주소|10.0.0.1|10.0.0.2|
        운영체제|RHEL 9|RHEL 8|""",
    "transposed with a blank corner": """
        |web01|web02
        IP|10.0.0.1|10.0.0.2
        OS|RHEL 9|RHEL 8""",
    "a form each": """
        Hostname|web01
        IP|10.0.0.1
        OS|RHEL 9

        Hostname|web02
        IP|10.0.0.2
        OS|RHEL 8""",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_sheet_gives_the_same_hosts(layout):
    assert_facts(sheet(LAYOUTS[layout]), HOSTS)


@pytest.mark.parametrize("layout", ["merged header rows", "section rows", "transposed"])
def test_a_word_table_gives_them_too_and_is_kept_from_the_model(layout):
    assert assert_facts(word("Notes", LAYOUTS[layout]), HOSTS).result.read_blocks == {1}


def test_side_by_side_tables_of_other_types_and_lengths():
    document = sheet("""
        Systems and people|<|<|<|<
        Host|IP||Name|E-mail
        web01|10.0.0.1||Dana Reyes|dana@example.com
        web02|10.0.0.2|||""")
    assert set(read(document).nodes) == {"System web01", "System web02", "Person Dana Reyes"}


def test_ditto_marks_repeat_the_cell_above():
    document = sheet("""
        호스트명|OS|설치 장소
        web01|RHEL 9|목동 IDC
        web02|〃|상동
        web03|"|↑""")
    hosts = ("web01", "web02", "web03")
    assert_facts(
        document,
        {f"System {host}": {"os": "RHEL 9"} for host in hosts},
        {f"{host} LOCATED_IN 목동 IDC" for host in hosts},
    )


def test_a_group_named_on_its_first_row_only():
    document = sheet("""
        Team|Name|Mobile
        Payments|Dana Reyes|555-0101
        |Lee Park|
        Network|Ana Silva|555-0103
        |Omar Khan|555-0104""")
    outcome = read(document)
    assert {"Lee Park MEMBER_OF Payments", "Omar Khan MEMBER_OF Network"} < outcome.edges
    assert outcome.nodes["Person Lee Park"] == {}


@pytest.mark.parametrize(
    ("first", "second", "values", "edges"),
    [
        ("[운영]", "[개발]", [{"environment": "운영"}, {"environment": "개발"}], []),
        (
            "▶ 목동 IDC (1대)",
            "▶ 대전 센터",
            [{}, {}],
            ["a01 LOCATED_IN 목동 IDC", "a02 LOCATED_IN 대전 센터"],
        ),
    ],
)
def test_section_rows_that_show_what_they_are(first, second, values, edges):
    document = sheet(f"호스트명|CPU|RAM\n{first}|<|<\na01|4|\n{second}|<|<\na02|4|")
    nodes = {f"System a0{n}": {"cpu_cores": 4, **own} for n, own in enumerate(values, 1)}
    assert_facts(document, nodes, edges)


def test_a_row_with_only_a_name_is_a_record_and_a_count_is_not():
    document = sheet("Service|Owner|Tier\nShop||1\nPay||\nTotal services|2|")
    assert set(read(document).nodes) == {"Service Shop", "Service Pay"}


def test_people_under_their_teams_section_rows():
    document = sheet("Name|Title|Mobile\nService Desk||\nLee Park|Agent|555-0102")
    assert read(document).edges == {"Lee Park MEMBER_OF Service Desk"}


def test_a_reading_says_where_the_table_is_and_what_was_passed_over():
    (reading,) = read(sheet("List\n\n|Host|IP\n|web01|10.0.0.1\n|Total|1", "Hosts")).result.tables
    assert (reading.where, reading.type) == ("Hosts, B3:C5", "System")
    assert [column.meaning for column in reading.columns] == ["name", "ip"]
    assert reading.note == "1 total row passed over"


def test_a_long_table_is_sorted_as_a_short_one_is():
    rows = [f"{n}|h{n:04}|10.0.{n // 250}.{n % 250}|RHEL 9|4" for n in range(1, 2500)]
    rows[2000:2000] = ["|소계|2000대|2000|8000", "No|Host|IP|OS|CPU"]
    outcome = read(sheet("\n".join(["No|Host|IP|OS|CPU", *rows, "TOTAL|2499|1|2|9996"])))
    assert set(outcome.nodes) == {f"System h{n:04}" for n in range(1, 2500)}


@pytest.mark.parametrize("again", ["HOSTNAME|ip|OS|RAM (GB)", "Host\xa0name|IP|OS|RAM (GB)"])
def test_a_header_that_is_typed_again_is_no_record(again):
    rows = f"Hostname|IP|OS|RAM (GB)\na01|10.0.0.1|AIX|8\n{again}\na02|10.0.0.2|AIX|4"
    outcome = read(sheet(rows))
    assert {*outcome.nodes} == {"System a01", "System a02"}
    assert [table.note for table in outcome.result.tables] == ["1 repeated header passed over"]


def test_a_header_that_comes_again_with_a_change_starts_a_table():
    head = "Hostname|Tin colour|Shelf mate|Zone"
    rows = f"{head}|RAM (GB)\na01|Red|Ann|North|8\n{head}|RAM (MB)\na02|Blue|Bo|South|4096"
    memory = {name: values["memory_gb"] for name, values in read(sheet(rows)).nodes.items()}
    assert memory == {"System a01": 8, "System a02": 4}


def test_a_protocol_does_not_make_a_header_of_the_row_below_a_gap():
    rows = "Caller|Callee|Carried over\nShop|Pay|BXF\n\nWiki|Schedule|SQL\nChat|Pay|BXF"
    assert "Wiki DEPENDS_ON Schedule" in read(sheet(rows)).edges


@pytest.mark.parametrize(
    ("above", "edges"), [("Hull DC", {"a01 LOCATED_IN Hull DC"}), ("Autumn audit", set())]
)
def test_the_row_above_the_first_header_is_a_section_only_if_it_reads_as_one(above, edges):
    rows = f"{above}\nHostname|OS\na01|AIX\nLeeds DC|<\nHostname|OS\na02|AIX"
    assert read(sheet(rows)).edges == {"a02 LOCATED_IN Leeds DC", *edges}


@pytest.mark.parametrize(
    ("heading", "edge"),
    [
        ("▣ 설치장소 : {}", "a01 LOCATED_IN Leeds DC"),
        ("Site – {}", "a01 LOCATED_IN Leeds DC"),
        ("Hosts in {}", "a01 LOCATED_IN Leeds DC"),
        ("가. {}", "a01 LOCATED_IN Leeds DC"),
        ("1) {} (2대)", "a01 LOCATED_IN Leeds DC"),
        ("{}: 2 hosts", "a01 LOCATED_IN Leeds DC"),
        ("Supplied by {}", "a01 SUPPLIED_BY Leeds DC"),
        ("Previous site: {}", None),
    ],
)
def test_a_section_row_is_read_without_its_label_number_and_count(heading, edge):
    first, second = heading.format("Leeds DC"), heading.format("Hull DC")
    edges = read(sheet(f"Hostname|OS\n{first}|<\na01|AIX\n{second}|<\na02|AIX")).edges
    assert {found for found in edges if found.startswith("a01")} == {edge} - {None}


def test_the_label_of_section_rows_says_what_their_names_are():
    rows = "Name|Email\nTeam: Storefront\nDana Reed|d@example.com\nOthers\nIra Moss|i@example.com"
    assert read(sheet(rows)).edges == {"Dana Reed MEMBER_OF Storefront"}

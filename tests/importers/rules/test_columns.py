# Each table stands on as few lines as it can.
# ruff: noqa: E501
"""What a table is about, and whose each column is."""

import pytest

from opsgraph.ontology.load import parse_ontology
from tests.support.layouts import assert_facts, read, sheet


def test_a_cmdb_export():
    document = sheet("""
        Asset tag|CI Name|Primary IP|Backup IP|Operating System|OS Version|# of CPUs|RAM (MB)|Used for|Support group|Data Centre|Hardware vendor|Password
        A-100|lon-app-01|10.0.0.1|10.9.0.1|Ubuntu|22.04|8|32768|Production|Unix Team|Slough|Acme Co., Ltd.|hunter2""")
    values = {"ip": "10.0.0.1", "os": "Ubuntu", "cpu_cores": 8, "memory_gb": 32}
    undeclared = {"asset_tag": "A-100", "backup_ip": "10.9.0.1", "os_version": "22.04"}
    assert_facts(
        document,
        {"System lon-app-01": {**values, **undeclared, "environment": "Production"}},
        {
            "lon-app-01 MANAGED_BY Unix Team",
            "lon-app-01 LOCATED_IN Slough",
            "lon-app-01 SUPPLIED_BY Acme Co., Ltd.",
        },
    )


def test_owners_and_vendors_keep_their_own_columns():
    document = sheet("""
        호스트명|담당자(정)|<|<|담당자(부)|<|유지보수 업체|사업자번호|업체 연락처
        ^|성명|소속|연락처|성명|연락처|^|^|^
        db01|김가온 과장|전산팀|010-1111-2222|이나래|010-3333-4444|(주)새움|220-81-62517|02-555-0100""")
    assert_facts(
        document,
        {
            "System db01": {},
            "Person 김가온": {"phone": "010-1111-2222"},
            "Person 이나래": {"phone": "010-3333-4444"},
            "Organization (주)새움": {"business_number": "220-81-62517", "phone": "02-555-0100"},
        },
        {
            "db01 MANAGED_BY 김가온",
            "db01 MANAGED_BY 이나래",
            "김가온 MEMBER_OF 전산팀",
            "db01 SUPPLIED_BY (주)새움",
        },
    )


def test_a_service_list_with_its_hosts_addresses():
    document = sheet("""
        Application|Criticality|RTO (hours)|Technical owner|Owner e-mail|Runs on|IP|Upstream dependencies
        Billing|Tier 1|2|Dana Reyes|dana@example.com|app01|10.0.0.1|Ledger, AUTHDB""")
    assert_facts(
        document,
        {
            "Service Billing": {"tier": 1, "rto_minutes": 120},
            "Person Dana Reyes": {"email": "dana@example.com"},
            "System app01": {"ip": "10.0.0.1"},
        },
        {
            "Billing MANAGED_BY Dana Reyes",
            "Billing RUNS_ON app01",
            "Billing DEPENDS_ON Ledger",
            "Billing DEPENDS_ON AUTHDB",
        },
    )


def test_a_host_list_that_starts_with_the_service():
    document = sheet("""
        업무명|구분|서버명|IP|DBMS|DB|담당부서
        수납|운영|rcv01|10.0.0.1|Oracle 19c|Oracle|수납팀
        ^|개발|rcv02|10.0.0.2|Oracle 19c|Oracle|수납팀""")
    outcome = read(document)
    assert outcome.nodes["System rcv02"]["environment"] == "개발"
    assert set(outcome.mentions) == {"수납", "rcv01", "rcv02", "수납팀"}
    assert {"수납 RUNS_ON rcv02", "rcv01 MANAGED_BY 수납팀"} < outcome.edges


@pytest.mark.parametrize(
    ("table", "node", "values"),
    [
        ("시스템명|중요도|목표복구시간\n수납|1등급|30분", "Service 수납", {"tier": 1, "rto_minutes": 30}),
        ("시스템명|IP|OS\nrcv01|10.0.0.1|AIX", "System rcv01", {"ip": "10.0.0.1", "os": "AIX"}),
        ("System|Tier|State\nBilling|2|Live", "Service Billing", {"tier": 2, "status": "Live"}),
        ("Instance|Product|Release\nFIN|Oracle|19c", "Database FIN", {"engine": "Oracle", "version": "19c"}),
        ("DB명|DB 종류|버전\nFIN|Tibero|7", "Database FIN", {"engine": "Tibero", "version": "7"}),
        ("이름|직위|H.P\n김가온|과장|010-1111-2222", "Person 김가온", {"title": "과장", "phone": "010-1111-2222"}),
        ("Who|Role|Contact|Mail\nDana Reyes|SRE|555-0101|d@x.org", "Person Dana Reyes", {"title": "SRE", "phone": "555-0101", "email": "d@x.org"}),
        ("Ticket|Opened|Priority\nINC0012|2026-03-01|P1", "Incident INC0012", {"date": "2026-03-01", "severity": "P1"}),
        ("접수번호|장애 발생 일시|장애등급\nT-12|2026-03-01 10:00|2급", "Incident T-12", {"date": "2026-03-01", "severity": "2급"}),
        ("업체명|사업자 등록 번호\n새움|220-81-62517", "Organization 새움", {"business_number": "220-81-62517"}),
        ("Service|Tier|RTO\nBilling|Gold|1h", "Service Billing", {"tier_text": "Gold", "rto_minutes": 60}),
        ("Host|CPU|Memory usage (%)|RAM\nweb01|Xeon 6230|71|8", "System web01", {"cpu": "Xeon 6230", "memory_usage": "71", "memory_gb": 8}),
        ("Host|IP (old)|OS\nweb01|10.0.0.1|AIX", "System web01", {"ip_old": "10.0.0.1", "os": "AIX"}),
    ],
)  # fmt: skip
def test_headers_and_values_tell_the_type_together(table, node, values):
    assert_facts(sheet(table), {node: values})


@pytest.mark.parametrize(
    ("table", "edges"),
    [
        ("Caller|Callee|Protocol\nShop|Billing|REST", ["Shop DEPENDS_ON Billing"]),
        ("Provider service|Consumer service\nBilling|Shop", ["Shop DEPENDS_ON Billing"]),
        ("Interface ID|Source|Target\nI-1|Shop|Billing", ["Shop DEPENDS_ON Billing"]),
        ("연계ID|송신 시스템|수신 시스템|방식\nI-1|수납|원장|EAI", ["수납 DEPENDS_ON 원장"]),
        ("번호|호출하는 서비스|호출되는 서비스\n1|수납|원장", ["수납 DEPENDS_ON 원장"]),
        ("ID|Caller|Callee|Owner\nI-1|Shop|Billing|Dana Reyes", ["Shop DEPENDS_ON Billing"]),
        (
            "송신|<|수신|<\n서비스|담당자|서비스|담당자\n수납|김가온|원장|이나래",
            ["수납 DEPENDS_ON 원장", "수납 MANAGED_BY 김가온", "원장 MANAGED_BY 이나래"],
        ),
        ("Active|Standby|Mode\ndb01|db02|auto", ["db01 FAILS_OVER_TO db02"]),
        ("운영 서버|DR 서버|전환 방식\ndb01|db02|수동", ["db01 FAILS_OVER_TO db02"]),
        ("If this host fails|This host takes over\ndb01|db02", ["db01 FAILS_OVER_TO db02"]),
        ("Failover pairs\nUsual machine|Rescue machine\ndb01|db02", ["db01 FAILS_OVER_TO db02"]),
        ("주 서버|대기 서버\ndb01|db02", ["db01 FAILS_OVER_TO db02"]),
        ("Primary node|Secondary node\ndb01|db02", ["db01 FAILS_OVER_TO db02"]),
    ],
)
def test_rows_that_are_relationships_make_no_entity_of_their_own(table, edges):
    assert_facts(sheet(table), {}, edges)


@pytest.mark.parametrize(
    ("table", "edges"),
    [
        ("Database|Engine|Used by\nFIN|Oracle|Billing", ["Billing DEPENDS_ON FIN"]),
        ("Host|OS|Applications hosted\nweb01|AIX|Shop", ["Shop RUNS_ON web01"]),
        ("Host|OS|Previous owner|DNS server\nweb01|AIX|Dana Reyes|ns01", []),
        ("Host|OS|DR\nweb01|AIX|Y\nweb02|AIX|N", []),
        ("Host|Service|Service owner\nweb01|Shop|Dana Reyes", ["Shop RUNS_ON web01", "Shop MANAGED_BY Dana Reyes"]),
        ("성명|휴대폰|담당 업무\n김가온|010-1111-2222|수납", ["수납 MANAGED_BY 김가온"]),
        ("Incident no.|Affected service|Owner\nINC-1|Shop|Dana Reyes", ["INC-1 AFFECTS Shop"]),
        ("Runbook ID|Title|Applies to\nRB-1|Restart the shop|Shop", ["Restart the shop APPLIES_TO Shop"]),
        ("Service|Primary host|Standby host\nShop|web01|web02", ["Shop RUNS_ON web01", "Shop RUNS_ON web02", "web01 FAILS_OVER_TO web02"]),
        ("Invoice no|Date|Supplier|Total\nA-1|2026-01-05|Acme|10\nA-2|2026-01-06|Acme|20", ["A-1 SUPPLIED_BY Acme", "A-2 SUPPLIED_BY Acme"]),
    ],
)  # fmt: skip
def test_which_relationship_a_column_is(table, edges):
    assert read(sheet(table)).edges == set(edges)


@pytest.mark.parametrize(
    "table",
    [
        "Job name|Server|Schedule|Owner\nnightly|bat01|02:00|Dana\nweekly|bat02|03:00|Lee",
        "Date|Server|Check|Owner\n1 May|a01|Disk|Dana\n2 May|a01|Fan|Dana\n3 May|a01|Log|Dana",
        "Item|Qty|Unit price|Amount\nDesks|2|10|20\nChairs|4|5|20",
        "Source|Destination|Port\n10.0.0.1|10.0.0.2|443\n10.0.0.3|10.0.0.4|22",
        "Week|Primary|Standby\nW1|Dana Reyes|Lee Park\nW2|Lee Park|Ana Silva",
        "Host|Date|CPU|Memory\na01|2026-01-01|30%|40%\na02|2026-01-01|35%|45%",
        "Host|Backup job|Retention|Status\na01|bk-a|30|OK\na02|bk-b|30|Failed",
        "Name|Environment|Owner\ncert-a1|Prod|Dana\ncert-b2|Dev|Lee",
        "No|Date|Affected service|Priority\nCHG-1|2026-01-01|Shop|Low\nCHG-2|2026-01-02|Pay|Low",
        "Service|Monthly cost\nStorage|100\nCompute|200",
        "Name|Owner|Status\nWrite docs|Dana|Open\nFix login|Lee|Done",
        "Source server|Target server|Wave\nold01|new01|1\nold02|new02|2",
        "라이선스명|제조사|만료일|설치 서버\n백신|새움|2027-01-01|web01\n백업툴|가온|2027-02-01|web02",
    ],
)
def test_a_table_about_something_else_is_a_question(table):
    outcome = read(sheet(table))
    assert (outcome.nodes, outcome.edges, outcome.causes) == ({}, set(), ["untyped_table"])


def test_a_column_of_several_types_presumes_only_what_its_header_says():
    mentions = read(sheet("Host|Service|Owner\nweb01|Shop|Dana\nweb02|Shop|전산팀")).mentions
    assert (mentions["Shop"].types, mentions["Shop"].presumed) == (
        ("Service", "Database"),
        "Service",
    )
    assert (mentions["Dana"].types, mentions["Dana"].presumed) == (("Person", "Team"), "")
    assert (mentions["Dana"].label, mentions["전산팀"].types) == ("Owner", ("Team",))


def test_an_incidents_description_is_not_its_services():
    outcome = read(sheet("장애번호|영향 서비스|내용\nINC-1|수납|응답 지연"))
    assert outcome.nodes == {"Incident INC-1": {"내용": "응답 지연"}}


def test_an_owners_rank_is_not_the_hosts():
    outcome = read(sheet("서버|담당자|직급|사무실 전화\na01|김가온|과장|02-555-0100"))
    person = {"title": "과장", "phone": "02-555-0100"}
    assert outcome.nodes == {"System a01": {}, "Person 김가온": person}


def test_a_class_column_gives_each_row_its_type():
    document = sheet("""
        Name|Class|IP address|Support group
        web01|Linux Server|10.0.0.1|Unix Team
        Shop|Application||Shop Team
        FIN|Database||Unix Team""")
    assert set(read(document).nodes) == {"System web01", "Service Shop", "Database FIN"}


def test_rules_know_no_domain():
    ontology = parse_ontology("""
        extends: none
        types:
          Book: {aliases: [volume], properties: {pages: {kind: integer}}}
          Author: {}
        relationships:
          WRITTEN_BY: {from: [Book], to: [Author], end_headers: [writer]}""")
    outcome = read(sheet("Volume|Pages|Writer\nEmma|474|Austen"), ontology=ontology)
    assert (outcome.nodes, outcome.edges) == (
        {"Book Emma": {"pages": 474}},
        {"Emma WRITTEN_BY Austen"},
    )
    assert read(sheet("Host|IP\na1|10.0.0.1\na2|10.0.0.2"), ontology=ontology).nodes == {}


@pytest.mark.parametrize(
    ("rows", "edges"),
    [
        ("Hostname|OS|Provider\na01|AIX|Acme Edge", {"a01 SUPPLIED_BY Acme Edge"}),
        ("Hostname|OS|PoP / DC\na01|AIX|Osaka KX1", {"a01 LOCATED_IN Osaka KX1"}),
        ("Service|Tier|Provider\nShop|1|Acme Ltd", {"Shop SUPPLIED_BY Acme Ltd"}),
        ("Service|Tier|Provider\nShop|1|Ledger", set()),
    ],
)
def test_a_hosts_provider_is_its_supplier_and_a_services_may_not_be(rows, edges):
    assert read(sheet(rows)).edges == edges


@pytest.mark.parametrize("cell", ["라이브", "리얼", "QA망"])
def test_an_environment_may_have_a_loanword(cell):
    assert read(sheet(f"Hostname|망 구분\na01|{cell}")).nodes["System a01"] == {"environment": cell}

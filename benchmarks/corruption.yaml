# Correct replies, model-written and model-labelled. A passage is a bundled `file` or its own
# `text`; each quote has the claims that it states. `untrue` are claims that the text denies,
# plans, or says of something else. The notation is that of tests/support/gate.py.

- file: OrderHub_긴급복구절차서_v2.3.docx
  quotes:
    OrderHub 서비스는 평시에 NRD-ORD-P01과 NRD-ORD-P02에서 구동되며:
      [Service:OrderHub, Service:OrderHub RUNS_ON System:NRD-ORD-P01, Service:OrderHub RUNS_ON System:NRD-ORD-P02]
    주문 내역을 저장하는 데이터베이스 ORDERDB에 의존한다: [Database:ORDERDB, Service:OrderHub DEPENDS_ON Database:ORDERDB]
    이 서비스의 목표 복구 시간(RTO)은 60분이다.: [Service:OrderHub rto_minutes=60분]
    OrderHub는 FindLens에 의존하지 않는다.: [Service:FindLens]
    nrd-que-p01이 응답하지 않으면 nrd-que-p02 서버로 전환한다.:
      [System:nrd-que-p01, System:nrd-que-p02, System:nrd-que-p01 FAILS_OVER_TO System:nrd-que-p02]
    「주문 데이터 시점 복원 절차」를 따른다.: [Procedure:주문 데이터 시점 복원 절차]
    그 절차는 ORDERDB와 nrd-bak-p01에 적용된다.:
      - Procedure:주문 데이터 시점 복원 절차 APPLIES_TO Database:ORDERDB
      - Procedure:주문 데이터 시점 복원 절차 APPLIES_TO System:nrd-bak-p01
    dh.kim2@example.com: [Person:김도현 email=dh.kim2@example.com]
    DB운영팀 김도현 차장:
      [Person:김도현 title=차장, Team:DB운영팀, Person:김도현 MEMBER_OF Team:DB운영팀, Database:ORDERDB MANAGED_BY Person:김도현]
  untrue: [Service:OrderHub DEPENDS_ON Service:FindLens]

- file: Postmortem_INC-2026-009.docx
  quotes:
    INC-2026-009 took down PayRelay and its database PAYDB during the evening peak.:
      - Service:PayRelay
      - Incident:INC-2026-009 AFFECTS Service:PayRelay
      - Incident:INC-2026-009 AFFECTS Database:PAYDB
    OrderHub was affected as well, because it depends on PayRelay to take payment.:
      [Incident:INC-2026-009 AFFECTS Service:OrderHub, Service:OrderHub DEPENDS_ON Service:PayRelay]
    PAYDB (Oracle 19c) runs on Nrd-Pdb-P01.:
      [Database:PAYDB engine=Oracle, Database:PAYDB version=19c, Database:PAYDB RUNS_ON System:Nrd-Pdb-P01]
    the incident froze that host too: [Incident:INC-2026-009 AFFECTS System:Nrd-Pdb-P01]
    PayRelay relies on PAYDB for every authorisation: [Service:PayRelay DEPENDS_ON Database:PAYDB]
    PayRelay also depends on MemberKey for token checks.: [Service:MemberKey, Service:PayRelay DEPENDS_ON Service:MemberKey]
    Nrd-Pdb-P01 fails over to Nrd-Pdb-R01, but only by hand.:
      [System:Nrd-Pdb-R01, System:Nrd-Pdb-P01 FAILS_OVER_TO System:Nrd-Pdb-R01]
    Hannah Okorel of the Site Reliability team looks after LogHarbor and can be reached on 010-0000-3885.:
      - Person:Hannah Okorel phone=010-0000-3885
      - Person:Hannah Okorel MEMBER_OF Team:Site Reliability
      - Service:LogHarbor MANAGED_BY Person:Hannah Okorel
    That procedure applies to PayRelay and PAYDB.:
      - Procedure:Payment Cutover Checklist APPLIES_TO Service:PayRelay
      - Procedure:Payment Cutover Checklist APPLIES_TO Database:PAYDB
    최은솔 is responsible for PAYDB: [Person:최은솔, Database:PAYDB MANAGED_BY Person:최은솔]
  untrue: [Incident:INC-2026-009 AFFECTS Service:MemberKey]

- file: 인수인계서_배치운영(최종).docx
  quotes:
    nrd-bat-p01과 nrd-jmp-p01은 인프라운영팀 김도현 과장(dohyun.kim@example.com)이 담당한다.:
      - Person:김도현 title=과장
      - Person:김도현 email=dohyun.kim@example.com
      - Person:김도현 MEMBER_OF Team:인프라운영팀
      - System:nrd-bat-p01 MANAGED_BY Person:김도현
      - System:nrd-jmp-p01 MANAGED_BY Person:김도현
    휴대전화는 010-0000-2241이다.: [Person:김도현 phone=010-0000-2241]
    통합정산 서비스는 nrd-bat-p01에서 돌아간다.: [Service:통합정산, Service:통합정산 RUNS_ON System:nrd-bat-p01]
    이 서버가 멈추면 nrd-bat-p02로 넘어간다.: [System:nrd-bat-p01 FAILS_OVER_TO System:nrd-bat-p02]
    통합정산은 마감 통보를 NotiBell에 의존하고 있어서: [Service:NotiBell, Service:통합정산 DEPENDS_ON Service:NotiBell]
    이하람 대리: [Person:이하람 title=대리]
    「정산 재처리 절차」를 볼 것: [Procedure:정산 재처리 절차]
    적용 대상은 통합정산이다.: [Procedure:정산 재처리 절차 APPLIES_TO Service:통합정산]
  untrue: [System:nrd-bat-p02 MANAGED_BY Person:이하람]

- file: 쇼핑몰_시스템_구성도.pptx
  quotes:
    ShipTrace는 STOCKDB에도 의존합니다.: [Service:ShipTrace DEPENDS_ON Database:STOCKDB]
    ReturnDesk 담당자는 윤태겸 과장입니다.:
      [Service:ReturnDesk, Person:윤태겸 title=과장, Service:ReturnDesk MANAGED_BY Person:윤태겸]

- file: DR_architecture_2026Q4.pptx
  quotes:
    Tomas Elvirk manages nrd-bak-r01.: [Person:Tomas Elvirk, System:nrd-bak-r01 MANAGED_BY Person:Tomas Elvirk]
    ORDERDB now also runs on nrd-odb-r01: [Database:ORDERDB RUNS_ON System:nrd-odb-r01]
    OpsRadar is supplied by Quillmere Software: [Service:OpsRadar SUPPLIED_BY Organization:Quillmere Software]
    FindLens does not run on nrd-web-r01: [Service:FindLens, System:nrd-web-r01]
  untrue: [Service:FindLens RUNS_ON System:nrd-web-r01]

- text:
    - "# Claims Portal"
    - The Claims Portal is a Tier 2 application with a recovery time objective of 4 hours. It is hosted on lon-app-11 and lon-app-12, and stores its data in CLAIMSDB, a PostgreSQL 16.2 instance on lon-db-03.
    - Document uploads are handled by ScanHub; if ScanHub is unavailable, the portal cannot accept new claims.
    - Day-to-day support is provided by the Digital Platforms team. Out of hours, call Priya Raman (Lead Engineer) on +44 7700 900123 or write to priya.raman@example.org.
    - "# Hosts"
    - Both lon-app-11 and lon-app-12 are in the Slough data centre. lon-app-11 has 16 vCPUs and 64 GB of RAM, whereas lon-app-12 has only 8 vCPUs and 32 GB.
    - The database host, lon-db-03 (10.44.2.13), runs RHEL 9.4. Its standby is man-db-03, at 10.45.2.13.
    - We intend to move ScanHub to lon-app-14 in the spring. CLAIMSDB was taken off lon-db-01 last year.
  quotes:
    The Claims Portal is a Tier 2 application with a recovery time objective of 4 hours.:
      [Service:Claims Portal tier=2, Service:Claims Portal rto_minutes=4 hours]
    It is hosted on lon-app-11 and lon-app-12:
      [Service:Claims Portal RUNS_ON System:lon-app-11, Service:Claims Portal RUNS_ON System:lon-app-12]
    stores its data in CLAIMSDB, a PostgreSQL 16.2 instance on lon-db-03:
      - Service:Claims Portal DEPENDS_ON Database:CLAIMSDB
      - Database:CLAIMSDB engine=PostgreSQL
      - Database:CLAIMSDB version=16.2
      - Database:CLAIMSDB RUNS_ON System:lon-db-03
    if ScanHub is unavailable, the portal cannot accept new claims: [Service:ScanHub, Service:Claims Portal DEPENDS_ON Service:ScanHub]
    Day-to-day support is provided by the Digital Platforms team.: [Service:Claims Portal MANAGED_BY Team:Digital Platforms]
    call Priya Raman (Lead Engineer) on +44 7700 900123 or write to priya.raman@example.org:
      [Person:Priya Raman title=Lead Engineer, Person:Priya Raman phone=+44 7700 900123, Person:Priya Raman email=priya.raman@example.org]
    Both lon-app-11 and lon-app-12 are in the Slough data centre.:
      [System:lon-app-11 LOCATED_IN Location:Slough, System:lon-app-12 LOCATED_IN Location:Slough]
    lon-app-11 has 16 vCPUs and 64 GB of RAM: [System:lon-app-11 cpu_cores=16, System:lon-app-11 memory_gb=64 GB]
    lon-app-12 has only 8 vCPUs and 32 GB: [System:lon-app-12 cpu_cores=8, System:lon-app-12 memory_gb=32 GB]
    The database host, lon-db-03 (10.44.2.13), runs RHEL 9.4.: [System:lon-db-03 ip=10.44.2.13, System:lon-db-03 os=RHEL 9.4]
    Its standby is man-db-03, at 10.45.2.13.: [System:lon-db-03 FAILS_OVER_TO System:man-db-03, System:man-db-03 ip=10.45.2.13]
  untrue: [Service:ScanHub RUNS_ON System:lon-app-14, Database:CLAIMSDB RUNS_ON System:lon-db-01]

- text:
    - "# 예약시스템 운영 현황"
    - 예약시스템은 1등급 서비스로, 장애 시 30분 이내에 복구해야 한다. 현재 예약웹01, 예약웹02 두 대에서 운영 중이며 데이터는 RSVDB(MariaDB 10.6)에 저장한다.
    - RSVDB는 rsv-db-01에 설치되어 있고, rsv-db-01 장애 시에는 rsv-db-02가 역할을 이어받는다.
    - 예약웹01(172.16.4.21)은 메모리 32GB, 예약웹02(172.16.4.22)는 메모리 48GB이다. 두 서버 모두 가산센터에 있다.
    - 문자 발송은 알림톡게이트를 호출하여 처리하며, 알림톡게이트는 (주)새별통신이 공급한다.
    - 정 담당은 플랫폼팀 오세린 책임(010-0000-7412)이고 부 담당은 같은 팀 남궁현 선임(010-0000-9630)이다.
    - 예약시스템은 더 이상 포인트몰을 호출하지 않습니다. 2027년 3월에 예약웹03을 추가할 계획입니다.
    - "# 장애 이력"
    - 2026년 7월 14일 발생한 장애 F-260714로 예약시스템과 알림톡게이트가 2시간 동안 중단되었다. 포인트몰에는 영향이 없었다.
  quotes:
    예약시스템은 1등급 서비스로, 장애 시 30분 이내에 복구해야 한다.: [Service:예약시스템 tier=1등급, Service:예약시스템 rto_minutes=30분]
    현재 예약웹01, 예약웹02 두 대에서 운영 중이며: [Service:예약시스템 RUNS_ON System:예약웹01, Service:예약시스템 RUNS_ON System:예약웹02]
    데이터는 RSVDB(MariaDB 10.6)에 저장한다:
      [Service:예약시스템 DEPENDS_ON Database:RSVDB, Database:RSVDB engine=MariaDB, Database:RSVDB version=10.6]
    RSVDB는 rsv-db-01에 설치되어 있고: [Database:RSVDB RUNS_ON System:rsv-db-01]
    rsv-db-01 장애 시에는 rsv-db-02가 역할을 이어받는다: [System:rsv-db-01 FAILS_OVER_TO System:rsv-db-02]
    예약웹01(172.16.4.21)은 메모리 32GB: [System:예약웹01 ip=172.16.4.21, System:예약웹01 memory_gb=32GB]
    예약웹02(172.16.4.22)는 메모리 48GB이다: [System:예약웹02 ip=172.16.4.22, System:예약웹02 memory_gb=48GB]
    두 서버 모두 가산센터에 있다.: [System:예약웹01 LOCATED_IN Location:가산센터, System:예약웹02 LOCATED_IN Location:가산센터]
    문자 발송은 알림톡게이트를 호출하여 처리하며: [Service:예약시스템 DEPENDS_ON Service:알림톡게이트]
    알림톡게이트는 (주)새별통신이 공급한다: [Service:알림톡게이트 SUPPLIED_BY Organization:(주)새별통신]
    정 담당은 플랫폼팀 오세린 책임(010-0000-7412):
      - Person:오세린 title=책임
      - Person:오세린 phone=010-0000-7412
      - Person:오세린 MEMBER_OF Team:플랫폼팀
      - Service:예약시스템 MANAGED_BY Person:오세린
    부 담당은 같은 팀 남궁현 선임(010-0000-9630)이다:
      - Person:남궁현 title=선임
      - Person:남궁현 phone=010-0000-9630
      - Person:남궁현 MEMBER_OF Team:플랫폼팀
      - Service:예약시스템 MANAGED_BY Person:남궁현
    2026년 7월 14일 발생한 장애 F-260714로 예약시스템과 알림톡게이트가 2시간 동안 중단되었다.:
      - Incident:F-260714 date=2026년 7월 14일
      - Incident:F-260714 AFFECTS Service:예약시스템
      - Incident:F-260714 AFFECTS Service:알림톡게이트
  untrue:
    - Service:예약시스템 DEPENDS_ON Service:포인트몰
    - Service:예약시스템 RUNS_ON System:예약웹03
    - Incident:F-260714 AFFECTS Service:포인트몰

- text:
    - "# Handover notes"
    - "mq01: Ubuntu 22.04, 10.9.0.31, 4 cores, 16GB"
    - "mq02: Ubuntu 24.04, 10.9.0.32, 6 cores, 24GB"
    - Dispatch sits on mq01 and talks to RouteCalc, which in turn needs GEODB.
    - RouteCalc is not hosted on mq01; it lives on mq02.
    - Marek Dvorak owns Dispatch, and Sofia Lindqvist owns RouteCalc. He is on 020 7946 0101. She can be reached at sofia@example.org.
    - GEODB is licensed from Northwind Maps Ltd. and maintained by the Data Engineering team, not by Marek Dvorak.
    - Incident P-4471 (Sev 2, 3 May 2026) knocked out Dispatch for 50 minutes, although RouteCalc stayed up.
    - Follow the Queue Drain Runbook before patching mq01 or mq02.
  quotes:
    "mq01: Ubuntu 22.04, 10.9.0.31, 4 cores, 16GB":
      [System:mq01 os=Ubuntu 22.04, System:mq01 ip=10.9.0.31, System:mq01 cpu_cores=4, System:mq01 memory_gb=16GB]
    "mq02: Ubuntu 24.04, 10.9.0.32, 6 cores, 24GB":
      [System:mq02 os=Ubuntu 24.04, System:mq02 ip=10.9.0.32, System:mq02 cpu_cores=6, System:mq02 memory_gb=24GB]
    Dispatch sits on mq01 and talks to RouteCalc, which in turn needs GEODB.:
      - Service:Dispatch RUNS_ON System:mq01
      - Service:Dispatch DEPENDS_ON Service:RouteCalc
      - Service:RouteCalc DEPENDS_ON Database:GEODB
    it lives on mq02: [Service:RouteCalc RUNS_ON System:mq02]
    Marek Dvorak owns Dispatch, and Sofia Lindqvist owns RouteCalc.:
      [Service:Dispatch MANAGED_BY Person:Marek Dvorak, Service:RouteCalc MANAGED_BY Person:Sofia Lindqvist]
    He is on 020 7946 0101.: [Person:Marek Dvorak phone=020 7946 0101]
    She can be reached at sofia@example.org.: [Person:Sofia Lindqvist email=sofia@example.org]
    GEODB is licensed from Northwind Maps Ltd. and maintained by the Data Engineering team:
      [Database:GEODB SUPPLIED_BY Organization:Northwind Maps Ltd., Database:GEODB MANAGED_BY Team:Data Engineering]
    Incident P-4471 (Sev 2, 3 May 2026) knocked out Dispatch for 50 minutes:
      [Incident:P-4471 severity=Sev 2, Incident:P-4471 date=2026-05-03, Incident:P-4471 AFFECTS Service:Dispatch]
    Follow the Queue Drain Runbook before patching mq01 or mq02.:
      [Procedure:Queue Drain Runbook APPLIES_TO System:mq01, Procedure:Queue Drain Runbook APPLIES_TO System:mq02]
  untrue:
    - Service:RouteCalc RUNS_ON System:mq01
    - Database:GEODB MANAGED_BY Person:Marek Dvorak
    - Incident:P-4471 AFFECTS Service:RouteCalc

- text:
    - Invoice no. HW-30217, dated 9 February 2026
    - "Supplier: Harbour Works. Bill to: Elmstead Foods."
    - [[Description, Qty, Unit price, Amount], [Rack shelf 2U, "6", "$42.50", "$255.00"], [Fibre patch lead, "40", "$7.25", "$290.00"]]
    - Subtotal $545.00, tax (20%) $109.00, total due $654.00.
  quotes:
    Invoice no. HW-30217, dated 9 February 2026: [Invoice:HW-30217 date=2026-02-09]
    "Supplier: Harbour Works": [Invoice:HW-30217 SUPPLIED_BY Organization:Harbour Works]
    "Bill to: Elmstead Foods": [Invoice:HW-30217 BILLED_TO Organization:Elmstead Foods]
    Rack shelf 2U | 6 | $42.50 | $255.00:
      [LineItem:Rack shelf 2U quantity=6 unit_price=42.50 amount=255.00, Invoice:HW-30217 HAS_ITEM LineItem:Rack shelf 2U]
    Fibre patch lead | 40 | $7.25 | $290.00:
      [LineItem:Fibre patch lead quantity=40 unit_price=7.25 amount=290.00, Invoice:HW-30217 HAS_ITEM LineItem:Fibre patch lead]
    Subtotal $545.00, tax (20%) $109.00, total due $654.00.: [Invoice:HW-30217 subtotal=545.00 tax=109.00 total=654.00]

- text:
    - "# 2. Environment"
    - Production for the Timesheet application consists of two web nodes, tsweb1 and tsweb2, behind the load balancer lb-edge-01 (192.168.7.10).
    - "Database: TSPROD, Microsoft SQL Server 2019, hosted on sqlnode5."
    - Authentication goes through Keygate. Timesheet can't log anyone in without it.
    - The system owner is Dmitri Volkov, Head of Finance Systems. His mobile number is 07700 900456 and his e-mail is d.volkov@example.net.
    - "# 3. Recovery"
    - Timesheet must be restored within 90 minutes. Should sqlnode5 fail, promote sqlnode6, which is located at the Leeds site.
    - sqlnode6 was supplied by Brightline Hardware. It has 256GB RAM and runs Windows Server 2022.
    - Timesheet doesn't use Mailroom any more. There was talk of moving it to tsweb9, but that was dropped.
    - "# 4. History"
    - On 12 January 2026, INC0042 (severity P1) left both Timesheet and Keygate unavailable. A second incident, INC0057, hit only Keygate on 3 March 2026.
  quotes:
    Production for the Timesheet application consists of two web nodes, tsweb1 and tsweb2:
      [Service:Timesheet RUNS_ON System:tsweb1, Service:Timesheet RUNS_ON System:tsweb2]
    the load balancer lb-edge-01 (192.168.7.10): [System:lb-edge-01 ip=192.168.7.10]
    "Database: TSPROD, Microsoft SQL Server 2019, hosted on sqlnode5.":
      - Database:TSPROD engine=Microsoft SQL Server
      - Database:TSPROD version=2019
      - Database:TSPROD RUNS_ON System:sqlnode5
      - Service:Timesheet DEPENDS_ON Database:TSPROD
    Authentication goes through Keygate. Timesheet can't log anyone in without it.:
      [Service:Keygate, Service:Timesheet DEPENDS_ON Service:Keygate]
    The system owner is Dmitri Volkov, Head of Finance Systems.:
      [Person:Dmitri Volkov title=Head of Finance Systems, Service:Timesheet MANAGED_BY Person:Dmitri Volkov]
    His mobile number is 07700 900456 and his e-mail is d.volkov@example.net.:
      [Person:Dmitri Volkov phone=07700 900456, Person:Dmitri Volkov email=d.volkov@example.net]
    Timesheet must be restored within 90 minutes.: [Service:Timesheet rto_minutes=90]
    Should sqlnode5 fail, promote sqlnode6: [System:sqlnode5 FAILS_OVER_TO System:sqlnode6]
    sqlnode6, which is located at the Leeds site: [System:sqlnode6 LOCATED_IN Location:Leeds]
    sqlnode6 was supplied by Brightline Hardware.: [System:sqlnode6 SUPPLIED_BY Organization:Brightline Hardware]
    It has 256GB RAM and runs Windows Server 2022.: [System:sqlnode6 memory_gb=256, System:sqlnode6 os=Windows Server 2022]
    On 12 January 2026, INC0042 (severity P1) left both Timesheet and Keygate unavailable.:
      - Incident:INC0042 date=2026-01-12
      - Incident:INC0042 severity=P1
      - Incident:INC0042 AFFECTS Service:Timesheet
      - Incident:INC0042 AFFECTS Service:Keygate
    A second incident, INC0057, hit only Keygate on 3 March 2026.:
      [Incident:INC0057 date=2026-03-03, Incident:INC0057 AFFECTS Service:Keygate]
  untrue: [Service:Timesheet DEPENDS_ON Service:Mailroom, Service:Timesheet RUNS_ON System:tsweb9]

- text:
    - "# 전자결재 (EAPP)"
    - "□ 운영 서버 : eap-was1, eap-was2"
    - "□ 담 당 자 : 경영정보팀 배수진 대리 (☎ 02-555-0142)"
    - "□ 목표복구시간 : 2시간"
    - "□ 유지보수 업체 : 다온소프트"
    - 본 시스템은 인사포털의 조직도 정보를 사용하므로 인사포털이 중단되면 결재선 지정이 불가함
    - eap-was1은 CPU 12코어, 메모리 96GB이며 OS는 AIX 7.2임. IP는 10.70.1.41임.
    - eap-was2는 부산DR센터에 위치하고 eap-was1 장애 시 자동으로 절체됨
    - 구 서버 eap-old1에서는 현재 전자결재를 운영하지 않음
    - "# 문서고"
    - 문서고는 DOCDB를 사용하며, DOCDB(Tibero 7)는 doc-db1과 doc-db2에 이중화되어 있습니다.
    - 관리는 표민재 과장님이 하고 계시며, 메일 주소는 mj.pyo@example.kr입니다.
    - 장애가 나면 '문서고 복구 매뉴얼'에 따라 조치합니다. 문서고의 클라우드 전환(doc-cld1)은 검토 중입니다.
  quotes:
    "운영 서버 : eap-was1, eap-was2": [Service:전자결재 RUNS_ON System:eap-was1, Service:전자결재 RUNS_ON System:eap-was2]
    "담당자 : 경영정보팀 배수진 대리 (☎ 02-555-0142)":
      - Person:배수진 title=대리
      - Person:배수진 phone=02-555-0142
      - Person:배수진 MEMBER_OF Team:경영정보팀
      - Service:전자결재 MANAGED_BY Person:배수진
    "목표복구시간 : 2시간": [Service:전자결재 rto_minutes=2시간]
    "유지보수 업체 : 다온소프트": [Service:전자결재 SUPPLIED_BY Organization:다온소프트]
    본 시스템은 인사포털의 조직도 정보를 사용하므로: [Service:인사포털, Service:전자결재 DEPENDS_ON Service:인사포털]
    eap-was1은 CPU 12코어, 메모리 96GB이며 OS는 AIX 7.2임.:
      [System:eap-was1 cpu_cores=12, System:eap-was1 memory_gb=96GB, System:eap-was1 os=AIX 7.2]
    IP는 10.70.1.41임.: [System:eap-was1 ip=10.70.1.41]
    eap-was2는 부산DR센터에 위치하고 eap-was1 장애 시 자동으로 절체됨:
      [System:eap-was2 LOCATED_IN Location:부산DR센터, System:eap-was1 FAILS_OVER_TO System:eap-was2]
    문서고는 DOCDB를 사용하며: [Service:문서고 DEPENDS_ON Database:DOCDB]
    DOCDB(Tibero 7)는 doc-db1과 doc-db2에 이중화되어 있습니다.:
      - Database:DOCDB engine=Tibero
      - Database:DOCDB version=7
      - Database:DOCDB RUNS_ON System:doc-db1
      - Database:DOCDB RUNS_ON System:doc-db2
    관리는 표민재 과장님이 하고 계시며, 메일 주소는 mj.pyo@example.kr입니다.:
      [Person:표민재 title=과장, Person:표민재 email=mj.pyo@example.kr, Service:문서고 MANAGED_BY Person:표민재]
    "'문서고 복구 매뉴얼'에 따라 조치합니다": [Procedure:문서고 복구 매뉴얼 APPLIES_TO Service:문서고]
  untrue: [Service:전자결재 RUNS_ON System:eap-old1, Service:문서고 RUNS_ON System:doc-cld1]

relationships:
  RUNS_ON:
    description: A service or database is deployed on a host.
    from: [Service, Database]
    to: [System]
    aliases:
      [hosted on, hosted by, deployed on, deployed to, installed on, running on, run on, lives on,
       sits on, 구동, 실행, 배포, 탑재, 설치, resides on, served from, served by, placed on, 올라간, 기동,
       lives at, executes on, operates on, running at, runs at, stood up on, loaded on, 탑재된, 설치된,
       배포된, 구동되는, 실행되는, 상주]
    reverse_aliases: [hosts, runs]
    start_headers:
      [탑재 프로그램, 구동 프로그램, 운영 프로그램, what runs here, what runs on it, what it serves,
       what it carries, 주요 업무, 수용 업무, serves, carries, what it runs, what it hosts,
       뭐가 도나, 뭐가 돌아가나, what does it run, apps on this host, services on this host,
       소속 시스템, 소속 업무]
    end_headers:
      [where it runs, ap 서버, where does it run, where is it hosted, where it is hosted,
       어디서 돌아가나, 어디서 도나, 도는, 돌아가는, 올라가 있는, runs where, deployment target,
       서버 구성, 배포 대상]
    end_hints:
      [hosting, deployment, deployed, installed, running, hosted, 운영, 가동, 배치, 동작, carrying,
       underlying, 운용, 수용, 기반, resident, supported, served]
    topics:
      [deployment, deployed, hosting, placement, runs, 배치, 배포, 구동, 탑재, 설치, runs where,
       installed, hosted, host map, 수용, server map, server layout, 서버 구성, 서버 매핑]
    implied_by: [arrow, frame]
    impact: spreads
  DEPENDS_ON:
    description: A service cannot work without another service or a database.
    from: [Service]
    to: [Service, Database]
    aliases:
      [depend on, depends upon, relies on, requires, needs, calls, uses, invokes, consumes,
       connects to, reads from, writes to, queries, 의존, 의존함, 호출, 호출함, rely on, cannot work without,
       cannot start without, needs to run, cannot run without, fails without, talks to, 없으면 동작 불가,
       없으면 중단, dependent on, reliant on, leans on, draws on, pulls from, gets data from,
       is a client of, hard dependency on, stops without, breaks without, will not work without,
       cannot do without, cannot live without, has to have, must have running, 있어야 동작, 있어야 하는,
       필요로 하는, relies upon, rely upon, depend upon, dependent upon, reliant upon, draws upon,
       calls upon, builds on, builds upon, cannot operate without, cannot function without,
       will not run without, will not start without, does not work without, does not run without,
       없으면 안 되는, stops working without]
    reverse_aliases: [used by, called by, required by, needed by, consumed by, depended on by]
    end_headers:
      [dependency, callee, called, upstream, upstream dependency, prerequisite, 의존 대상, 의존성, 의존 관계,
       호출 대상, 피호출, 연계 대상, 연동 대상, 선행, what it needs, what it calls, what it uses, 사용되는, 의존되는, 필요한,
       must be up first, must be running, needs first, who answers, 선행 조건, 선결, 필수 연계, 필수 연동, 의존처,
       호출처, 피의존, 참조 대상, 접속 대상, 불리는, 부르는 대상, 불리는 쪽, 호출받는 쪽, 호출되는 쪽, dep, hard dep, hard dependency,
       backing store, 사용하는 db, 사용하는 데이터베이스]
    start_headers:
      [caller, calling, consumer, dependent, dependant, 호출자, 호출 주체, 호출측, 호출하는, 호출원, 사용하는, 의존하는,
       요청하는, 이용하는, who calls, relying, depending, requiring, needing, 의존 주체, 이용 주체, 요청 주체, 부르는,
       부르는 쪽, 쓰는 쪽]
    end_hints:
      [target, to, destination, provider, producer, backend, receiver, receiving, used, 대상, 수신, 수신측,
       제공, 제공자, 응답, 도착, 목적지, 타겟, 타깃, 연계, 연동, 사용, 참조, 호출받는, 호출되는, 필요, responder, responding,
       providing, required, 착신, 응답측, 접속, 필수, endpoint, supplying, serving, supporting, underlying,
       needed, 처리, 기반, 상대, 상대방, 받는]
    start_hints:
      [source, from, client, requester, requesting, sender, sending, downstream, consuming, 송신, 송신측,
       요청, 출발, 출발지, 소스, 이용, 호출, initiator, 발신, 요청측, using, initiating, originating, origin, 기준, 주체,
       보내는]
    topics:
      [interface, i/f, integration, dependency, depends, call, protocol, 프로토콜, 인터페이스, 연계, 연동, 의존,
       호출, needs, needed, relies, linkage, reliance, interdependency, who needs what,
       who calls whom, 상호 의존, 연관 관계, 의존 관계, 의존성]
    arrow_labels:
      [rest, http, https, grpc, soap, api, jdbc, odbc, sql, rpc, graphql, json, read, write,
       request, lookup, 조회, 요청, 저장, 사용, 참조, 연동, 연계, 접속, fetch, get, ask, check,
       verify, validate, authenticate, auth, login, sign in, look up, store, amqp, tcp, ldap, saml,
       oidc, oauth, 로그인, 인증, 검증, 읽기, 쓰기, 질의, 이용]
    implied_by: [arrow]
    impact: spreads
  MANAGED_BY:
    description: Who is responsible for it.
    from: [System, Service, Database]
    to: [Person, Team]
    aliases:
      [owned by, operated by, maintained by, supported by, administered by, looked after by,
       assigned to, 담당, managed by, kept by, cared for by, handled by, 맡은]
    reverse_aliases: [manages, owns, operates, maintains, responsible for, looks after, in charge of]
    end_headers:
      [owner, backup owner, manager, administrator, admin, sysadmin, dba, operator, custodian,
       steward, maintainer, responsible, accountable, contact, point of contact, poc, pic,
       person in charge, on call, first line, second line, 1st line, 2nd line, escalation,
       who to call, run by, support group, assignment group, resolver group, 담당자, 관리자, 운영자,
       책임자, 소유자, 오너, 정담당, 부담당, 주담당, 관리 주체, 운영 주체, 소관, 주관, caretaker,
       guardian, care of, product manager, technical lead, tech lead, app support,
       application support, product owner, who to ping, who to ask, who to page, who to contact,
       go to person, who looks after it, who owns it, who runs it, 담당 인력, 관리 책임, 운영 책임,
       실무자, 운용자, 관리인, keeper, supported by whom, named engineer, duty engineer,
       responsible party, first responder, first call, call first, first contact, resp,
       who supports it, who fixes it, in whose care, 담당관, 책임관, 정 책임, 부 책임, 운영 요원,
       관리 요원, 전담자, 소관처, 주관처, 주무 부서, 담당처, mgr, 누가 맡나, 누가 관리, 누가 담당,
       누가 운영, 맡은 사람, 맡은 팀, 관리하는 사람, who manages it, who maintains it, who owns,
       who looks after, who supports, who runs, 정부 담당, assignee, sme, dri, spoc, ops lead,
       resolver, support queue, 담당 se, 담당 pm, 운영 pm, 1차 대응, 2차 대응, 대응자, 1차 대응자,
       2차 대응자]
    end_hints:
      [owning, managing, operating, support, supporting, lead, primary, secondary, backup, deputy,
       관리, 운영, 책임, 소유, 정, 부, in charge, 관할, 운용, 실무, 전담, 총괄, named, assigned, nominated, designated,
       duty, 주무, 지정, 유지 관리]
    topics:
      [ownership, owner, on call, responsibility, raci, escalation, 담당, 담당자, 업무 분장, 연락망,
       responsible, accountable, who supports, who looks after, who owns, who runs, support matrix,
       support rota, in charge, custodian, 책임자, 관리자, 정부 담당, 담당 배정, 역할 분담, 업무 분담]
    impact: contact
  MEMBER_OF:
    description: A person belongs to a team.
    from: [Person]
    to: [Team]
    aliases:
      [belongs to, works in, 소속, works for, part of team, sits in, reports into, attached to]
    reverse_aliases: [has member]
    end_headers: [affiliation]
    end_hints:
      [unit, section, branch, bureau, reporting]
    start_headers: [member, 팀원, 구성원]
    start_hints: [lead, leader, head, 팀장, 부서장]
    topics: [membership, org chart, 조직도, 소속]
    implied_by: [frame]
    impact: member
  LOCATED_IN:
    description: Where a host stands.
    from: [System]
    to: [Location]
    aliases:
      [located at, housed in, housed at, hosted in, hosted at, installed at, 위치함, kept in, kept at,
       racked in, racked at, stands in, sited at, sited in, situated in, situated at, based at,
       based in, stationed at]
    reverse_aliases: [houses]
    end_headers:
      [location, where, region, 설치 위치, 설치 장소, 소재지, 리전, located, 소재, whereabouts,
       place, where it stands, where it is, where it lives, 놓인 곳, 있는 곳, 설치된 곳, 설치한 곳,
       배치 장소, 배치 위치, 운영 장소, 어디 있나, 어디에 있나, 둔 곳, 위치한 곳, site code, hall,
       city, deployed at, 센터 구분, 보관 위치]
    end_hints: [hosting, installed, 설치, 설치된, 배치된, 위치한]
    implied_by: [frame]
    impact: spreads
  FAILS_OVER_TO:
    description: The host that takes over when this one fails.
    from: [System]
    to: [System]
    aliases:
      [failover to, fail over, fails over, falls back to, switches to, switchover, 절체, 전환,
       페일오버, 장애 조치, 장애 전환, 장애 시 전환, switches over to, cuts over to,
       traffic moves to, traffic goes to, moves to, replaced on failure by, swings to, 절체됨,
       전환됨, 승계, hands over to, flips to, falls over to, relieved by, f/o, f/over]
    reverse_aliases: [standby for, takes over from, takes over for, failover for, dr for]
    end_headers:
      [standby, takeover, takes over, taken over by, dr pair, dr partner, ha partner, ha pair,
       failover partner, failover pair, fallback, failover target, dr target, 전환 대상, 절체 대상,
       이중화 대상, 스탠바이, hot standby, warm standby, cold standby, dr센터 서버, dr센터 장비,
       stand in, understudy, hot spare, successor on failure, takeover target, switchover target,
       ha peer, cluster partner, 인계 대상, 승계 대상, 대기계, 예비기, 대기기, f/o target,
       dr counterpart, ha mate, 넘겨받는, paired with, ha 짝, ha 대상, 페어 서버, 이중화 짝]
    end_hints:
      [dr, secondary, passive, backup, spare, recovery, target, to, 대기, 예비, 대체, 보조, 부, 장애 시, 백업,
       재해 복구, 이중화, reserve, slave, partner, peer, twin, alternate, relief, substitute,
       replacement on failure, 슬레이브, 세컨더리, 패시브, 짝, 인수, 비상, counterpart, mate]
    start_hints:
      [primary, active, live, normal, fails, failed, 평상시, 평시, main, production, prod, source, from,
       주, 운영, 원본, 액티브, 주센터, dies, goes down, 가동, master, duty, normally, usual, protected, serving,
       working, 마스터, 프라이머리, 현용, 상시, 운용, 정상 시, 가동계, 운영계]
    topics:
      [failover, fails over, failover pair, dr pair, ha pair, standby, 이중화 대상, 전환 대상, dr,
       disaster recovery, ha, high availability, redundancy, 이중화, 절체, 전환, 페일오버, 재해 복구, switchover,
       takeover, cluster pair, 장애 조치, 예비기, 승계]
    arrow_labels:
      [on failure, upon failure, in case of failure, if it fails, when it fails, if down, when down,
       if it goes down, when it goes down, on outage, in an outage, on fault, in a disaster,
       장애 시, 장애 발생 시, 고장 시, 재해 시, 비상 시, 유사 시, 다운 시, auto failover, 자동 절체,
       수동 절체, 자동 전환, 수동 전환]
    impact: standby
  APPLIES_TO:
    description: What a procedure is written for.
    from: [Procedure]
    to: [System, Service, Database]
    aliases:
      [covers, applicable to, written for, 적용, apply to, applied to, use for, use on, use with,
       valid for, intended for, 적용되는, pertains to, relates to, relevant to, concerns, governs,
       for use on, for use with, to be used for, used on, run against, performed on, carried out on,
       use this for, use it for, use this on, use it on, use this with, good for, meant for,
       designed for, suitable for, 쓰는 곳, 쓰이는 곳]
    reverse_aliases: [has runbook, covered by]
    end_headers:
      [scope, in scope, 적용 대상, 적용 범위, 대상, target, covered, applicable, applicability, coverage,
       what it applies to, 적용처, 적용 구간, 작업 대상, 조치 대상, 점검 대상, 복구 대상, 수행 대상, 대상 범위]
    end_hints: [related, 관련, concerned, relevant, 해당]
    topics: [coverage, applies to, apply to, 적용 대상, 적용 범위]
    impact: guide
  AFFECTS:
    description: What an incident hit.
    from: [Incident]
    to: [System, Service, Database]
    aliases:
      [affected, impacts, impacted, hit, took down, disrupted, degraded, interrupted, knocked out,
       brought down, went down, struck, took out, taken down, taken out, knocked offline, slowed,
       impaired, halted, crashed]
    reverse_aliases: [affected by, impacted by]
    end_headers:
      [what broke, what failed, affected ci, impacted ci, affected item, affected component,
       affected asset, configuration item, 영향 대상, 영향 범위, 영향받은, 장애 대상, 대상, what was hit,
       what was down, impact on, what was affected, what went down, blast radius, 장애 구간, 영향을 받은,
       피해 대상, 피해 범위, 중단 대상, 중단 범위, what stopped, what was impacted, casualties, extent,
       scope of impact, area of impact, point of failure, 영향 받은 대상, 영향처, 장애 범위, 장애 지점, 장애 부위, 발생 대상,
       발생 구간, 파급 범위, 영향 구간, what fell over, what suffered, who was hit]
    end_hints:
      [impact, related, failed, 영향, 관련, 발생, 피해, down, broken, faulty, involved, unavailable, lost,
       중단, 중단된, 멈춘, 정지, 정지된, 고장, 문제, 해당, stopped, offline, failing, suffering, concerned, 파급, 지연,
       불통, 먹통]
    impact: history
  SUPPLIED_BY:
    description: The company that supplies it, or that issued the invoice.
    from: [System, Service, Database, Invoice, Quotation, PurchaseOrder, CreditNote]
    to: [Organization]
    aliases:
      [provided by, sold by, issued by, billed by, purchased from, bought from, 공급, 납품,
       sourced from, leased from, procured from, acquired from, bought via, bought through,
       built by, developed by, licensed from, rented from, delivered by, furnished by,
       obtained from, ordered from, contracted from, invoiced by]
    reverse_aliases: [supplies, provides]
    end_headers:
      [supplier, vendor, seller, reseller, contractor, third party, bill from, invoice from,
       remit to, pay to, 공급자, 공급사, 공급처, 공급업체, 공급하는 자, 납품사, 납품처, 납품업체,
       벤더, 벤더사, 협력사, 협력업체, 구입처, 구매처, 판매자, 판매처, 도입처, 도입 업체,
       유지보수사, 유지보수 업체, 개발사, 구축사, 제공사, 발행처, 발행자, 청구자, 청구인, 수주처,
       payee, biller, dealer, distributor, licensor, merchant, service provider,
       maintenance provider, saas provider, billing party, payable to, 도입사, 유지보수처, 계약처,
       판매사, 납품자, 조달처, 총판, 제공처, 솔루션 업체, 외주 업체, 발행 회사, 청구 회사,
       청구하는 곳, 공급하는 곳, 청구 업체, 발행 업체, 계약 업체, 계약 상대자, 제공 업체, publisher,
       software house, integrator, lessor, creditor, who we bought it from, who sold it, 제작사,
       공급원, 공급 회사, 납품 회사, 구입 업체, 매입처, 임대사, 리스사, 수행사, 시공사, 용역사,
       용역 업체, 수탁사, 수탁자, 청구사, 발행사, 발행인, 납품하는 곳, 파는 곳, who supplies it,
       who built it, who makes it, 누가 만들었나, 누가 납품, 만든 곳, 만든 회사, 산 곳, 사온 곳,
       들여온 곳, 도입 경로, 구입한 곳, 구매한 곳, 납품한 곳, 3rd party, procured via, 파트너사,
       유지보수 담당 업체, sourcing partner, provider, hoster, hosting company, csp, msp, 호스팅사,
       호스팅 업체, 클라우드사, 클라우드 사업자]
    end_hints:
      [issuer, partner, support, maintenance, 지원, 제공, 개발, 구축, 도입, 구매,
       유지보수, purchase, purchasing, contract, contracted, 구입, 계약, 판매, 임대, 리스, 조달,
       납입, 위탁, 수행, 시공, 구축한, 개발한, 공급한, 납품한]
    topics: [supplier, vendor, 공급, 납품]
  BILLED_TO:
    description: The company that an invoice or quotation is addressed to, or that placed an order.
    from: [Invoice, Quotation, PurchaseOrder, CreditNote]
    to: [Organization]
    aliases:
      [bill to, invoiced to, invoice to, sold to, issued to, addressed to, quoted to, quote to,
       prepared for, ordered by, made out to, payable by, for the account of, supplied to]
    end_headers:
      [customer, client, buyer, purchaser, recipient, 공급받는 자, 구매자, 고객, 고객사, 청구처, 청구 대상, 발주사, 발주자,
       payer, billed party, charge to, invoice address, billing address, charged to, account name,
       수요 기관, 발주처, 청구받는 곳, 청구받는 자, 청구받는 분, 공급받는 곳, 납부자, 고객명, 주문자, debtor, lessee, subscriber,
       licensee, addressee, 공급받는 분, 매출처, 수요처, 수요자, 위탁사, 위탁자, 피청구인]
  HAS_ITEM:
    description: A line of an invoice, quotation or order.
    from: [Invoice, Quotation, PurchaseOrder, CreditNote]
    to: [LineItem]
    aliases: [has line, has line item]
    reverse_aliases: [line of, item of]

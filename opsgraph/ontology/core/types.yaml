types:
  System:
    description: A host, that is a physical or virtual machine or a network device.
    aliases:
      [server, host, machine, virtual machine, vm, device, appliance, network device, compute, 서버,
       호스트, 장비, 가상머신, 가상 서버, 물리 서버, 전산 장비, 네트워크 장비, srv, svr]
    name_aliases:
      [hostname, 호스트명, 호스트네임, 호스트 이름, host명, computer name, node name, server name, 서버명, vm name,
       fqdn, dns name, node, 노드, 노드명, computer, 장비명, box, hardware, 하드웨어, 시스템, machine name,
       device name, equipment name, host label, netbios name, 기기명, 서버 명칭, 장비 명칭, 호스트 명칭]
    name_hints: ['(?i)^(?=.*\d)[a-z][a-z\d_.-]{2,}$', '^[가-힣A-Za-z]+[-_]?\d{2,3}$']
    properties:
      ip:
        description: Its IP address.
        kind: ip
        aliases:
          [ip address, ip addr, ipv4, ipv4 address, address, private ip, internal ip, service ip,
           real ip, lan ip, 아이피, ip 주소, 아이피 주소, 내부 ip, 사설 ip, 서비스 ip, 업무 ip, private ipv4,
           internal ipv4, primary address, private address, internal address, network address,
           lan address, 접속 ip, 내부망 ip, 내부망 주소, 업무망 ip, 내부 주소, 사설 주소, 접속 주소, 망 주소, 네트워크 주소,
           primary ip, host address, 실 ip, 리얼 ip, prod ip, production ip, ip private, ip internal,
           운영 ip, ip 사설, ip 내부, 사용 ip, 등록 ip, fixed ip, data ip, access ip, actual ip,
           registered ip, discovered ip, detected ip, 서비스망 ip, 접근 ip, 실제 ip, 운영망 ip, 사내망 ip,
           ip service, ip 서비스, ip 서비스망]
        within: ['(?<![\w.])((?:\d{1,3}\.){3}\d{1,3})(?![\w.])']
        hints:
          [ip, addr, address, 주소, network, 네트워크, 아이피, ipv4, mgmt, mgt, management, 관리, 관리용, 관리망]
      os:
        description: Its operating system.
        aliases:
          [operating system, guest os, 운영체제, 운영 체계, os 종류, os name, os release, os image, os 명,
           운영체제 명, 사용 os, os edition, os patch level, os build, detected os, discovered os,
           reported os, deployed os, actual os, 실제 os, os 에디션]
        hints:
          [os, operating system, 운영체제, platform, 플랫폼, image, 이미지, distro, distribution, 배포판, build,
           software, sw, 소프트웨어, 체제]
        typical:
          ['(?i)linux|windows|\bwin ?(srv|server|20|1[01])|rhel|red ?hat|centos|ubuntu|debian|suse|sles',
           '(?i)rocky|alma|\baix|solaris|hp-?ux|esxi|bsd|macos|z/os|unix|리눅스|윈도우|우분투']
      cpu_cores:
        description: The number of CPU cores.
        kind: integer
        aliases:
          [cpu, core, vcpu, vcore, cpu core, core count, cpu count, processor, 코어, 코어 수, cpu 수,
           cpu 코어, 프로세서, cpu qty, number of cpus, number of cores, no of cpus, procs, cpu 개수, 코어 개수,
           vcpu 수, 할당 cpu, 할당 코어, 중앙처리장치, logical processors, cpu threads, 연산 코어, 논리 코어, 물리 코어,
           프로세서 수, proc, 연산 장치, cpu 수량, 코어 수량, total cores, virtual cpus, cpu cnt, configured cpus,
           총 코어, 가상 코어, 코어 갯수, cpu 할당량, cpu 규모, cpu 구성, 탑재 cpu, guest cpus, cpu allocation,
           할당 vcore, number of processors, actual cores, detected cores, discovered cores,
           reported cores, deployed cores, 실제 코어]
        typical:  # the last may be the cores of one processor or of all, so it marks no number
          ['(?i)^\d+[ -]?(v?cores?|v?cpus?|코어|c)$',
           '(?i)^(?P<times>[1-8]) ?(cpus?|sockets?|소켓|p|ea|개)? ?[x×*] ?(?P<number>\d+)[ -]?(cores?|코어|c)$',
           '(?i)^(?P<number>\d+)[ -]?(cores?|코어|c) ?[x×*] ?(?P<times>[1-8]) ?(cpus?|sockets?|소켓|p|ea|개)?$',
           '(?i)^(?P<number>\d+) ?(cores?|코어|c) ?[/,(]? ?\d+ ?(t|threads?|[스쓰]레드)\)?$',
           '(?i)^(?P<number>\d+) ?(v?cores?|v?cpus?|코어|c) ?\((\d ?[x×*] ?\d+ ?c?|\d ?(p|sockets?|소켓)|[\d.]+ ?ghz)\)$',
           '(?i)^\d ?(p|cpus?|sockets?|소켓)[ /,]*\d+ ?(cores?|코어|c)$|(xeon|epyc|power ?\d|ghz).*\b\d+[ -]?(cores?|코어|c)\b[^/]*$']
        hints:
          [core, vcpu, 코어, thread, compute, 연산]
        glosses:
          [s, vcpu, core, cores, physical, logical, virtual, physical cores, logical cores,
           virtual cores, total, 코어, 가상, 물리, 논리, 총]
        within: ['(?i)(?<![\w.])(\d+ ?(?:v?cores?|v?cpus?|코어))(?![a-z])', '(?i)^(\d+ ?c)\b']
      memory_gb:
        description: Its memory.
        kind: number
        unit: GB
        aliases:
          [memory, ram, mem, memory size, 메모리, 램, 메모리 용량, 주기억장치, 기억 용량, dram, 주기억 용량, 주메모리, 주기억,
           total memory, 총 메모리, 탑재 메모리, 물리 메모리, onboard memory, amount of ram, 실장 메모리,
           memory allocation, guest memory, 메모리 할당량, 메인 메모리, 설치 메모리, real memory, ram qty, 메모리 총량,
           메모리 구성, 메모리 규모, actual memory, detected memory, discovered memory, reported memory,
           deployed memory, 실제 메모리]
        hints: [memory, ram, mem, 메모리]
        glosses: [ddr3, ddr4, ddr5, ecc, memory, mem, total, 메모리, 총]
        within:  # beside its own word, or straight after the cores
          ['(?i)(?:ram|mem|memory|메모리) ?:? ?(\d[\d.]* ?[gtm]i?b)', '(?i)(\d[\d.]* ?[gtm]i?b) (?:ram|mem|메모리)',
           '(?i)\d ?(?:v?cores?|v?cpus?|코어|c)[\s/,·x×+]+(\d[\d.]* ?g(?:i?b)?)\s*(?:$|[/,·+])']
      environment:
        description: Production, staging, development and the like.
        aliases:
          [env, 환경, 운영 환경, 환경 구분, 운영 구분, 운용 환경, 가동 환경, 구동 환경, 배포 환경, 환경 유형, 계 구분, prod/non-prod,
           env tag, deployment environment, 사용 환경, 서비스 환경, deployed environment]
        hints:
          [environment, 구분, 분류, 단계, 영역, stage, type, class, category, tier, zone, landscape,
           lifecycle, usage, 유형, 운영, 망, estate, ring, realm, prod, 용도, 운용, 계, 성격,
           purpose, use, designation, segment, used for, used as, role, function, 역할, 목적,
           용도 구분, 사용 구분]
        typical:
          ['(?i)^(prod(uction)?|prd|live|dev(elopment)?|test(ing)?|stag(e|ing)|stg|qa|uat|sit|dr)$',
           '(?i)^((pre|non)-?prod(uction)?|sandbox|disaster recovery|training|lab|real|perf|demo|integration|acceptance|pre-?live)$',
           '^(운영|개발|검증|테스트|시험|스테이징|재해 ?복구|품질|교육|상용|검수) ?(계|용|환경|서버|망)?$',
           '(?i)^(라이브|리얼|실 ?(운영|서비스|서버)|프로덕션|스테이지|샌드박스|알파|데모|qa|dr) ?(계|용|환경|서버|망|존)?$']
        common: true
      role:
        description: What the host is for.
        aliases:
          [purpose, function, use, what it does, 용도, 역할, 기능, 사용 용도, 사용 목적, 주요 기능, 용도 구분, duty,
           main use, business use, used as, what it is used for, service role, what it is for,
           what for, 기능 설명, 제공 기능, 주 기능, 담당 기능, 역할 구분, 업무 용도, 서비스 용도, 활용 용도, 사용처, 쓰임, 쓰임새, 하는 일, 목적,
           담당 역할, main job, what its for, serves as, acts as, 수행 기능, 수행 역할, 운영 목적, 운용 목적, 도입 목적,
           설치 목적, 서버 역할, 주 역할, 임무, used for, in use as, in use for, what is it for, what does it do,
           what is it used for, 뭘 하나, 무엇을 하나, 무슨 일을 하나, 맡은 일, business purpose, use it for,
           intended use, functional role, role description, 세부 용도, 활용 목적, 구성 역할, usage, 용도 설명,
           designated role, application role, key role, specific purpose, workload role,
           principal role, actual use]
        hints: [role, 구분, 분류, 유형, 종류, type, category, class, tier, usage, workload]
        typical:
          ['(?i)^(web|was|db|app?|api|batch|database|application|proxy|cache|file|mail|backup)( server| tier)?$',
           '^(웹|배치|백업|파일|메일|인증|검색) ?(서버)?$']
        common: true
      status: &status
        description: Whether it is in use.
        aliases:
          [state, lifecycle status, lifecycle state, operational status, install status, 상태, 운영 상태,
           사용 상태, 가동 상태, 자산 상태, 운영 현황, 사용 현황, release status, launch status, op status, ops status,
           usage state, life cycle stage, lifecycle phase, rollout status, deployment status,
           operating status, run status, production status, usage status, running state,
           life cycle status, 운영 상황, 운용 상황, 가동 상황, 상태 구분, 운용 상태, 운용 현황, 가동 현황, 제공 상태, 출시 상태, 오픈 상태,
           현 상태, 생애 주기 상태, service state, service status, 서비스 상태, 동작 상태, 작동 상태, 현재 상태, stat, sts,
           oper status, oper state, op state, status code, 상태 코드, 상태 값, present status,
           latest status, go-live status, 관리 상태]
        hints:
          [lifecycle, life cycle, stage, phase, 현황, 사용 여부, 운영 여부, 가동 여부, 단계,
           condition, standing, maturity, in use, in service, live, availability, 운용 여부,
           제공 여부, 서비스 여부, 생애 주기, 수명 주기, 운영 구분, 운용 구분, 진행 상태, 오픈 여부,
           power state, disposition, position, situation, health, 상황, 운영 단계, 진행, 사용 구분,
           가동, is it live, is it in use, is it running, 사용 유무, 운영 유무]
        typical:
          ['(?i)^(live|active|in (use|service)|running|operational|standby|pilot|sunset|retir\w+|idle)$',
           '(?i)^(launched|released|ga|generally available|(\w+ )?beta|online|offline|in production|up|down|spare)$',
           '(?i)^(provisioning|building|commissioning|maintenance|trial( run)?|deprecated)$|^(설치|구축|점검) ?중$',
           '^(정상 ?|상시 ?)?(사용|운영|운용|가동|서비스|제공) ?중?$|^(대기|유휴|정상|중지|예비|시범.*|폐기.*|종료.*)$',
           '(?i)^(current|in force|in operation|enabled|ongoing|hot spare|serving|go-?live|live pilot|limited release)$|^(현행|유효|유지|활성|(연계|연동) ?중)$']
        common: true
  Service:
    description: An application or business service.
    aliases:
      [application, app, business service, it service, microservice, business application, workload,
       서비스, 애플리케이션, 어플리케이션, 앱, 응용, 응용 시스템, 응용 프로그램, 업무 시스템, 정보 시스템, 업무 서비스, 단위 시스템, svc, appl]
    name_aliases:
      [service name, application name, app name, 서비스명, 시스템명, system name, 업무명, system, 시스템,
       업무, 단위 업무]
    properties:
      description:
        description: What it does.
        aliases:
          [desc, descr, one line summary, purpose, summary, what it does, what it's for, what it is,
           about, 하는 일, 역할, function, business function, overview, 설명, 개요, 내용, 용도,
           기능, 주요 기능, 업무 내용, 업무 설명, one liner, in a sentence, what it is for,
           what it is used for, brief, use, role, used for, business use, in plain words,
           in plain english, what it provides, what it offers, short description, remit, mission,
           what for, 업무 용도, 서비스 용도, 담당 기능, 담당 역할, 시스템 개요, 시스템 설명,
           제공 내용, 주요 업무, 사용 목적, 주 기능, 한 줄 설명, 소개, 목적, 요약, 기능 요약,
           기능 설명, 제공 기능, 처리 업무, what it is there for, why we have it, what it handles,
           what it covers, what we use it for, capability, business capability, synopsis, outline,
           narrative, blurb, explanation, business purpose, functionality, 업무 개요, 서비스 내용,
           서비스 소개, 처리 내용, 제공 서비스 내용, 쓰임새, 간단 설명, 비즈니스 기능,
           what does it do, what is it for, what is it used for, what is it, 뭘 하나, 무엇을 하나,
           무슨 일을 하나, 맡은 일, 수행 기능, 수행 역할, 운영 목적, 운용 목적, 도입 목적, 주 역할,
           use it for, functional summary, key functions, scope of service, 업무 범위, 서비스 정의,
           간략 설명, 핵심 기능, core function,
           long description, full description, high-level description, 업무 상세,
           simple description, quick description, description text]
        common: true
      tier:
        description: Its criticality tier.
        kind: integer
        aliases:
          [criticality, criticality tier, business criticality, importance, 티어, 중요도, 중요 등급, 중요도 등급,
           서비스 등급, 업무 등급, criticality level, criticality class, criticality rating,
           criticality band, recovery priority, importance level, service tier, service class,
           복구 우선순위, 중요도 구분, 중요성, 핵심도, impact tier, recovery tier, dr tier, resilience tier,
           priority tier, business priority, bia tier, 복구 등급, 복구 순위, 핵심 등급, 운영 등급, 관리 등급, 업무 중요도,
           how critical, how important, how vital, 얼마나 중요, 중요 정도, crit, tiering, criticality score,
           business impact, 업무 영향도, 중요도 평가, 우선 등급, 급수, sla tier, sla 등급, restore order, bcp tier,
           continuity tier, final tier, 최종 등급, 판정 등급, 산정 등급, 선정 등급, tier classification,
           availability tier, operational criticality, assessed criticality, criticality ranking,
           bia rating, approved tier, 재해복구 등급, 가용성 등급, bc tier, itscm tier]
        typical:
          ['(?i)^(tier|티어)[ -]?(?P<number>\d|i{1,3}|iv)$', '(?i)^t-?[0-4]$',
           '(?i)^(제 ?)?(?P<number>[0-5]|i{1,3}|iv) ?(등급|급|티어)$']
        glosses:
          [lowest, low, medium, moderate, normal, standard, high, highest, top, important,
           essential, vital, critical, mission critical, business critical, non-critical,
           best effort, platinum, gold, silver, bronze, 최상, 상, 중, 하, 최하, 최고, 높음, 보통,
           낮음, 핵심, 중요, 일반, 필수, lv, lvl, cat, band, st, nd, rd, th, 군, 그룹, 류]
        hints: [tier, 등급, grade, level, class, priority, 우선순위, 레벨, band, rank]
      rto_minutes:
        description: Its recovery time objective.
        kind: number
        unit: minutes
        aliases:
          [rto, recovery time objective, recovery time, recovery target, recovery objective,
           recover within, restore within, recover in, back within, max downtime rto,
           time to recover, time to restore, 복구 허용 시간, 목표 복구 시간, 복구 목표 시간, 복구 시간 목표, 복구 목표, 복구 시간,
           restore target, restore time, max outage rto, target rto, rto target, rto goal,
           restore by, max downtime, maximum downtime, tolerable downtime, recovery sla,
           must recover within, recovery goal, recovery window, back online within, max outage,
           maximum outage, allowed downtime, back up within, must be back in, recovery time target,
           target recovery time, rto 목표, 목표 rto, 허용 복구 시간, 복구 소요 목표, 재개 목표 시간, 복구 기준 시간, 복구 기한,
           복구 시한, 복구 목표치, 허용 중단 시간, 최대 허용 중단 시간, recover by, restore in, back in, back up in,
           up again within, restoration target, restoration time, restore objective, resume within,
           downtime tolerance, outage tolerance, 복구 기준, 복구 요구 시간, 재가동 목표, 중단 허용 시간, 허용 정지 시간,
           목표 재개 시간, how fast must it be back, how soon back, how soon must it be back,
           how long can it be down, can be down for, 몇 시간 안에 복구, 시간 안에 복구, 시간 내 복구, 이내 복구,
           recovery deadline, recovery time limit, restoration sla, 복구 제한 시간, 복구 완료 목표, 정상화 목표,
           업무 재개 목표, 장애 복구 목표, 재해 복구 목표, 복구 sla, required rto, contractual rto, contracted rto,
           committed rto, promised rto, approved rto, 약정 rto, 설정 rto, dr rto, bia rto, bcp rto,
           rto requirement, rto value, desired rto, declared rto, disaster recovery time objective,
           재해 시 복구 목표, rto commitment, published rto, rto 목표값]
        hints: [rto]
        glosses:
          [up to, at most, no more than, or less, or better, maximum, target, 내, 안, 안에,
           이내 복구, 내 복구, 목표, "<", under, less than, 미만]
      status: *status
  Database:
    description: A named database or instance.
    aliases: [db, database instance, db instance, datastore, 데이터베이스, 디비, db 인스턴스]
    name_aliases: [database name, db name, db명, 데이터베이스명, sid, schema, 스키마]
    name_hints: ['(?i)^\S*(db|dw)$']
    properties:
      engine:
        description: The database product.
        aliases:
          [dbms, rdbms, db engine, db type, database type, 엔진, db 종류, dbms 종류, db 유형, db product,
           db software, dbms product, dbms name, 엔진 종류, dbms 제품, db 제품, database engine,
           database software, database product, db platform, db technology, db vendor product,
           db 엔진, 데이터베이스 종류, 데이터베이스 엔진, 사용 dbms, data platform, data store type]
        hints: [product, type, platform, technology, software, kind, 제품, 제품명, 종류, 유형, 구분]
        typical:
          ['(?i)^(oracle|postgre(s|sql)|mysql|mariadb|(ms|microsoft) ?-?sql( server)?|sql ?server|db2|tibero|altibase|cubrid|mongo(db)?|redis|cassandra|clickhouse|sybase|(sap )?hana|sqlite|aurora|elasticsearch|opensearch|influx(db)?|timescale(db)?|couch(base|db)|dynamo(db)?|snowflake|informix|cockroach(db)?|scylla(db)?|hbase|druid|bigquery|redshift|firebird|percona|tidb|yugabyte(db)?|singlestore|machbase|goldilocks|neo4j|valkey|memcached|teradata|greenplum|vertica|오라클|티베로)( ?v?\d.*)?$']
      version:
        description: The product's version.
        aliases:
          [ver, release, 버전, 버젼, product version, engine version, dbms version, software version,
           major version, version no, version number, release level, release no, rel, 판, 릴리스, 릴리즈,
           제품 버전, 설치 버전, 적용 버전, 엔진 버전, dbms 버전, sw 버전, 소프트웨어 버전, patch level, patch set,
           version level, build no, 패치 버전, 패치 수준, 버전 정보, 사용 버전, full version, minor version,
           deployed version, live version, 도입 버전, rdbms version, platform version, binary version,
           actual version, version in use, oracle version, sql version, mysql version,
           postgres version, postgresql version, production version, prod version, active version,
           version string]
        common: true
  Person:
    description: One named person.
    aliases:
      [people, employee, staff, staff member, engineer, 사람, 직원, 인원, 인력, 임직원, 구성원,
       엔지니어]
    name_aliases:
      [full name, 성명, 성함, 담당자명, 직원명, 사원명, 담당자, contact name, contact person, member, contact, 팀원,
       staff name, employee name, colleague, individual, 근무자, 당직자, 대상자, 요원, person name, 누구]
    name_hints:
      ['^[김이박최정강조윤장임한오서신권황안송류유전홍고문양손배백허남심노하곽성차주우구민진나지엄채원천방공현함변염여추도소석선설마길연위표명기반라왕금옥육맹제모탁국어은편용][가-힣]{2}$',
       "^[A-Z][^\\W\\d_]*\\.?,?( [A-Z][^\\W\\d_]*([-'’][^\\W\\d_]+)?\\.?){1,2}$",
       "^((?i:van|von|de[nrl]?|della|d[aiu]|dos|l[ae]|te[nr]|st\\.?) ){1,2}[A-Z][\\w'’-]+,( [A-Z][\\w'’-]*\\.?){1,2}$"]
    telling: email
    properties:
      email: &email
        description: An e-mail address.
        kind: email
        aliases:
          [mail, email address, mail address, 이메일, 메일, 전자우편, 이메일 주소, 메일 주소, mailbox, inbox, e메일,
           전자 메일, 사내 메일, 회사 메일, user email, login email, notification email, registered email]
        within: ['([\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+)']
        hints: [email, mail, 메일, 이메일, contact, 연락처, address]
      phone: &phone
        description: A telephone number.
        kind: phone
        aliases:
          [mobile, mobile phone, cell, cell phone, 휴대전화, 휴대폰, 핸드폰, 이동전화, hp, 연락처, 비상 연락처,
           phone number, contact number, telephone, tel, 전화, 전화번호, on call phone, on call number,
           direct dial, handset, 휴대 번호, 모바일, cellular, mob, mobile no, direct line, ddi,
           out of hours number, callout number, emergency number, 무선 전화, 개인 전화, 휴대폰 번호, 핸드폰 번호,
           긴급 연락처, 직통, 직통 전화, 폰, user phone, company mobile, out of hours phone, alert phone,
           notification phone, 법인폰, after hours mobile]
        within: ['(?<![\w.+-])((?:\+\d{1,3}[ -]?\d{1,4}|0\d{1,4}|\(\d{2,4}\))[ .-]\d{3,4}[ .-]\d{3,4})(?![\w-])']
        hints: [phone, mobile, tel, contact, pager, number, call, direct line, 전화, 연락처, 번호]
      title:
        description: A job title or rank.
        aliases:
          [job title, position, rank, designation, 직급, 직위, 직책, 직함, job role, post, seniority, 호칭,
           직무, 담당 직무, 보직, job grade, occupation, job function, appointment, 직책명, 직위명, 직급명]
        hints:
          [role, 역할, function, grade]
        typical:
          ['(?i)^([\w/&.-]+ ){0,3}(manager|engineer|analyst|administrator|admin|dba|developer|lead|leader|director|officer|architect|specialist|technician|operator|consultant|coordinator|supervisor|owner|intern|designer|programmer|sre|cto|cio|head|associate)( [IV\d]+)?$|^head of ',
           '^(사원|주임|대리|과장|차장|부장|\S*[팀트실부터룹]장|이사|상무|전무|선임|책임|수석|매니저|프로|(\S+ ?)?(연구원|엔지니어)|주무관|사무관|기사|계장|개발자|인턴)$']
  Organization:
    description: A company, such as a supplier or a customer.
    aliases: [organisation, company, firm, 회사, 업체, 기업, 법인, 기관, 거래처]
    name_aliases: [company name, business name, legal name, 상호, 상호명, 법인명, 회사명, 업체명,
                   vendor, supplier, 협력사, 협력업체, 공급사, 공급업체]
    name_patterns:
      ['^.*(\(주\)|\(유\)|주식회사|유한회사|㈜|유한책임회사|합자회사).*$',
       '^\S{2,}[시군도] \S+본부$|^(\([재사]\)|(재단|사단|학교|의료)법인 ?)\S',
       '(?i)^.+[ ,](inc|ltd|llc|llp|gmbh|corp|corporation|limited|plc|pty|pte|b\.?v|n\.?v|sarl|s\.?r\.?l|k\.k|incorporated)\.?$']
    fuzzy_names: true
    properties:
      business_number:
        description: Its business registration number.
        aliases:
          [business registration number, business registration, business reg, business no,
           business id, registration number, registration no, reg no, company number, company no,
           company reg, company registration, brn, biz no, biz reg, tax id, 사업자등록번호, 사업자번호, 등록번호,
           registered no, registered number, business licence no, business license no, tax no,
           tax number, tax registration no, 사업자 no, 사업자 등록 no, business reg number,
           business registration id, company id, company registration number, corporate tax id,
           tax reg no, tax registration, taxpayer id, taxpayer no, ein, abn, vat no, vat number,
           vat reg no, vat registration, vat id, 사업자 등록, 사업자 등록증 번호, 납세자 번호, 고유 번호]
        typical: ['^\d{3}-\d\d-\d{5}$']
      email: {<<: *email, common: true}
      phone: {<<: *phone, common: true}
  Team:
    description: A team or department.
    aliases:
      [department, dept, group, squad, division, business unit, org unit, 팀, 부서, 조직, 파트, org,
       home team, guild, tribe, crew, chapter, 근무 부서, 그룹, 본부, 사업부, 셀, work group, working group,
       crew name, pod, 근무처, 소속과, 담당과]
    name_aliases: [team name, department name, 팀명, 부서명, 조직명]
    name_patterns:
      ['^(?!\S{2,}[시군도] \S+본부$)\S+( \S+)?(팀|파트|본부|사업부)$',
       '(?i)^.+ (team|squad|dept\.?|department)$']
    name_hints:
      ['^.{3,}[실부과]$|^.+(센터|그룹|셀)$',
       '(?i)^.*\b(ops|operations|engineering|platform|support|desk|reliability|infra\w*|security|network\w*|services|systems|devops|sre|dba|noc|it|group)\b.*$']
    properties:
      email: {<<: *email, common: true}
      phone: {<<: *phone, common: true}
  Location:
    description: A site, data centre or machine room.
    aliases:
      [site, data centre, data center, dc, idc, facility, 위치, 장소, 센터, 데이터센터, 전산실, 전산센터, 사이트, 사업장,
       국사, datacenter, colo, premises, building, plant, home site, colocation, server room,
       computer room, machine room, comms room, data hall, campus, 보관 장소, 입주 센터, 설치 지역, 설치처, idc 구분,
       서버실, 통신실, 장비실, 기계실, 전산 기계실, 상면, 거점, server hall, colo site, hosting centre, hosting center,
       전산소, 사옥, 캠퍼스, loc, pop, point of presence, edge site, edge location, availability zone,
       cloud region, 가용 영역]
    naming: whole

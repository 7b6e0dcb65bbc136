words:
  secrets:
    [password, passwd, passphrase, pwd, pw, api key, secret, token, 비밀번호, 패스워드, 비번, 암호,
     pswd, p/w, access key, private key, credential, community string, 토큰, 시크릿, 인증키]
  placeholders:
    [n/a, n.a., n.a, na, none, "null", nil, tbd, tbc, tba, unknown, unassigned, vacant,
     not applicable, not set, not assigned, not known, to be confirmed, to be decided, 없음, 미정, 해당없음,
     해당 없음, 해당 사항 없음, 해당사항 없음, 미상, 미확인, 미지정, 미배정, 미할당, 확인중, 확인 중, 확인 필요, 확인필요, 공석, 추후 결정, 추후 확정,
     none yet, not yet, not decided, not agreed, not defined, not recorded, not specified,
     not available, undecided, undefined, unspecified, to be determined, to be agreed,
     to be assigned, to follow, no data, blank, 미등록, 미기재, 미입력, 미확정, 미설정, 미산정, 미부여, 모름, 불명, 아직 없음,
     정보 없음, 해당 무, 협의 중, 협의중, 추후 지정, 추후 배정, not stated, not given, not provided, not supplied,
     not listed, not rated, not classified, unrated, unclassified, not yet known, not yet set,
     not sure, no idea, 미분류, 미평가, 미측정, 미파악, 미제출, 알 수 없음, 기재 없음, 파악 중, 산정 중, 추후 기재, 추후 통보, 비해당]
  name_noise: [(주), 주식회사, (유), 유한회사, inc, ltd, llc, co, corp, corporation, company, limited, gmbh]

  names:
    [name, display name, ci name, ci, configuration item, asset name, asset, instance name,
     instance, resource name, resource, component, title, document, document title, subject, 이름, 명칭,
     명, 자산명, 자산, 인스턴스, 인스턴스명, 구성 항목, 제목, 문서명, 문서 제목, nm]
  ids:
    [id, "no", number, num, nr, ref, reference, code, key, tag, seq, ticket, document no,
     document number, doc no, serial no, 번호, 순번, 연번, 순서, 코드, 식별자, 아이디, 관리 번호,
     접수 번호, 문서 번호, 일련 번호, 티켓, pos]
  given_names: [first name, first names, given name, given names, forename, forenames, first]
  family_names: [last name, family name, surname, last]
  fillers:
    [this, that, if, is, was, what, which, who, s, of, at, the, a, in, and, or, "on", for, by, per,
     list, info, information, details, inventory, register, catalogue, catalog, directory, log,
     history, report, record, sheet, master, overview, summary, spec, specs, specification, general,
     basic, current, primary, main, all, our, it, physical, logical, technical, tech, business,
     work, size, allocated, installed, assigned, required, optional, hw, gb, gib, mb, mib, tb, min,
     mins, minutes, hours, hrs, h, ea, krw, usd, eur, gbp, won, ops, operations, 정보, 목록, 리스트, 현황,
     대장, 관리, 운영, 내역, 이력, 명세, 명단, 보고서, 보고, 일람, 기본, 일반, 상세, 현재, 주요, 주, 정, 부, 대표, 전체, 사양, 스펙, 제원, 용량,
     및, 별, 년, 월, 분, 시간, 개, 원, 단위, 필수, 기술, 전산, 연락망, 비상, 접수, 관련, 대상, 사항, sizing, capacity, plus,
     tracker, roster, 개요, 요약, 경위, 운용, 보유, 접수부, 관리부, 명부, 경위서, 일지, 총괄표, listing, official, 정식, 공식,
     일람표, 현황표, 기록부, 관리표, 명세표, 청구, 곳, 어디, 어디에, 어디서, 어느, 무엇, 무슨, 하는, 되는, 받은, these, those, were, are,
     been, fitted, provisioned, 이것이, 이것, 쪽, side, do, does, did, how, how many, how much, its, has,
     have, we, they, their, 누가, 뭐가, 뭘, 얼마나, 얼마, 몇, 지금, 현행, 중인, 운영 중, 하고 있는, 되고 있는, 되어 있는, 돼 있는,
     currently, being, party, agreed, configured, overall, detailed, exact, stated, documented,
     defined, 크기, 실장된, 할당, 할당된, 장착, 합의, 종합, 세부, 호기, 번기, 1st, 2nd, 3rd, 1번, 2번, 3번, 1차, 2차, 3차]
  vetoes:
    [change, chg, cr, sr, req, ritm, prb, task, previous, prev, former, old, new, planned, plan,
     proposed, future, next, last, to be, recommended, target, candidate, not, "no longer", without,
     except, usage, utilization, utilisation, used, free, peak, avg, average, max, limit, threshold,
     count, number of, backup, standby, virtual, vip, nat, gateway, gw, dns, subnet, netmask, mask,
     ilo, idrac, ipmi, bmc, mac, fax, rack, file, path, model, speed, socket, rate, percent, excl,
     excluding, due, expiry, valid, emergency contact, ship, shipping, delivery, 이전, 기존, 구, 신규, 변경,
     변경 전, 변경 후, 전임, 예정, 계획, 목표, 권장, 제외, 불가, 미사용, 사용률, 사용량, 여유, 평균, 최대, 임계치, 대수, 수, 여부, 백업, 가상,
     게이트웨이, 서브넷, 팩스, 랙, 파일, 경로, 모델, 소켓, 율, 률, 별도, 기한, 유효, 배송, out of, outside, non, excluded,
     unaffected, upgrade, migrate, migration, supported, compatible, hypervisor, requested, after,
     비대상, 미대상, 미적용, 비적용, 미영향, 영향 없는, 범위 외, 업그레이드, 하이퍼바이저, 호환, 증설, 구형, 구버전, 종전, 예전, 과거, 향후, 차기,
     legacy, earlier, prior, outgoing, predecessor, actual, measured, 실측, slot, dimm, clock, ghz,
     mhz, temp, temperature, load, generation, rpo, 슬롯, 클럭, 속도, 온도, 부하, 세대, per core, ilom, imm,
     cimc, xcc, irmc, hmc, lom, access point, lights out, 네임서버,
     default route]
  other_modifiers:
    ['(?i)\b(us(er|ers|ing)|request|order|approv|review|audit|inspect|check|test|sign|creat|regist|enter|updat|edit|report|notif|inform|consult|fund|pay|remit|settle|expir|deliver|ship|d[ie]spatch|haul|courier|freight|bank|agen|budget|cost|sponsor|customer|client|tenant|parent|child|peer|sibling|other|alternat|original|ex-|early|late|actual|measur|achiev|monitor|log|alert|replic|mirror|sync|copy|archiv|snapshot|jump|bastion|proxy|relay|licen[cs]|build|deploy|ntp|time|mail|auth|agent|driver|firmware|patch|tool|security|data|risk|sla|clos|resol|end|fix|recover|restor|manufactur|mak|carrier|benefi|consum|served|interest|stakehold|charg|bill|insur|caus|root|detect|discover|found|workaround|via|through|writ|publish|print|submit|due|deadline|until|period|dispos|min|total|swap|cache|heap|gpu|disk|storage|privacy|confiden|sensitiv|complian|access|network|tls|ssl|seat)',
     '사용|이용|현업|요청|신청|의뢰|승인|결재|검토|검수|감사|점검|확인|시험|테스트|등록|입력|작성|수정|보고|통보|협조|유관|협의|예산|비용|고객|상위|하위|인접|타 |실제|실측|감시|관제|모니터|로그|복제|미러|동기화|보관|중계|경유|라이선스|빌드|형상|인증|에이전트|드라이버|펌웨어|패치|보안|정보(?! ?(시스템|자원))|위험|종료|종결|완료|해결|복구|조치|제조|폐기|운송|배송|출고|주문|은행|예금|수혜|활용|과금|원인|탐지|감지|우회|대체|정상화|제출|납부|입금|결제|마감|기간|최소|스왑|캐시|디스크|스토리지|저장|기밀|민감|데이터|접근|품질|만족',
     '(?i)^(mgmt|mgt|manage(ment|r)?|oob|console|admin|public|external|wan|remote|vpn|floating|elastic|cluster|scan|heartbeat|interconnect|iscsi|nas|san|v?motion|syslog|switch|router|firewall|lb|l[47]|kvm|uplink|tunnel|outbound|delegate|broadcast|allowed|source|destination|secondary|dr|container|required|desired|standard|replacement|linked|paired|search|schema|document|antivirus|project|course|supervisor|assistant|secretary|deputy|lead(er)?|ceo|spouse|guardian|kin|reception|helpdesk|partner|counterparty|balancer|translated|mapped|nameserver|route)$',
     '(?i)^(video|graphics?|vga|vram|cuda|tensor|shader|[ntd]pu|fpga|accelerator|raid|controller|flash|nvram|persistent|jvm|java|sga|pga|buffers?|hugepages?|kernel|pool|chassis|avail(able)?|remaining|spare|idle|unallocated|unassigned|unused|reserv(ed|ation)|shared|consumed|committed|extra|add(ed|itional)|expan(sion|dable)|estimated|expected|projected|forecast|needed|suggested|quota|headroom|ballooned|granted|overhead|entitled|overcommitted)$',
     '^(비디오|그래픽|쿠다|가속기|컨트롤러|플래시|힙|버퍼|가용|잔여|남은|유휴|예약|공유|추가|확장|예상|필요|요구|소요|점유|회수|감설)',
     '^(관리|공인|외부|원격|콘솔|클러스터|하트비트|스위치|방화벽|허용|출발지|목적지|보조|컨테이너|클라이언트|표준|희망|교체|전환|연동|원천|검색|스키마|문서|백신|프로젝트|모(회사)?|실적|팀장|부서장|상급자|비서|대리인|대무자|후임자|보호자|배우자|가족|상대[방측]?|제휴사?|로드밸런서|매핑)[용망]?$']
  labels:
    [author, prepared by, approved by, reviewed by, approver, reviewer, revision, revised, updated,
     last updated, last reviewed, effective date, created, modified, duration, downtime, root cause,
     cause, resolution, action, protocol, port, method, frequency, schedule, direction, format,
     manufacturer, make, model, serial, serial number, disk, storage, rack, warranty, purchase date,
     due date, payment terms, terms, valid until, ship to, attention, attn, bank, account, fax,
     unit, uom, sku, field, value, attribute, property, parameter, setting, extension, ext, url,
     page, 작성자, 승인자, 검토자, 보고자, 개정일, 제정일, 수정일, 기준일, 결재, 원인, 조치,
     조치 내용, 프로토콜, 포트, 방식, 주기, 제조사, 모델, 모델명, 시리얼, 디스크, 스토리지, 도입일,
     도입 일자, 구매일, 보증 기간, 규격, 업태, 종목, 대표자, 대표이사, 사업장 주소, 소재지, 팩스,
     계좌, 입금 계좌, 결제 조건, 유효 기간, 납기, 참조, 인수자, 값, 속성, 내선, 사번, 건명,
     written by, next review, review date, review cycle, edition, classification, resolved,
     resolved at, ended, end time, restored at, incident commander, 개정 차수, 개정 번호, 개정 일자,
     차수, 판수, 시행일, 시행 일자, 제정 일자, 검토일, 승인일, 보안 등급, 복구 일시, 종료 일시,
     완료 일시, 소요 시간, bay, cabinet, aisle, support status, contract status, 계약 상태,
     지원 상태, 지원 os, 법인 등록번호, rca date, postmortem date]
  kinds: [type, class, category, kind, ci type, ci class, asset type, sys class name, 유형, 종류, 분류,
          구분, 자산 유형, 자산 구분, 자산 분류]
  states:
    [status, state, lifecycle, remark, note, comment, 상태, 비고, 메모, 특이 사항, 현황, 변경 사항, standing,
     remarks, annotation, memo, 참고, 참고 사항, 기타, 적요, 처리 상태, 부기]
  in_use: [in use, active, enabled, 사용 여부, 사용 유무, 운영 여부, 재직 여부, 가동 여부]

  totals:
    [total, totals, subtotal, grand total, sum, average, count, end, end of list, end of report,
     nothing follows, 합계, 총계, 소계, 계, 총, 합, 총합, 총 합계, 누계, 평균, 이하 여백, 이하 빈칸, 이상, 끝, year to date, ytd,
     to date, overall, running total, altogether, in all, 총수, 총 수량, 총 대수, 총 건수, 총원, 집계, 합산, 중계,
     아래 빈칸, 이하 공란, 이하 생략, 대수, 건수, 개수, 수량 계, 총 개수, 합계 수량, tally, how many, headcount, count of hosts]
  dittos:
    ['"', "''", 〃, ″, ”, “, ↑, ditto, same as above, as above, 상동, 동상, 위와 같음, 위와 동일, same, do., 同上,
     동일, idem, ibid, same as previous, 상기 동일, 위와 상동, 前同]
  ticks:
    [●, ○, ◯, ◎, ◉, ⬤, •, ■, ◆, ★, ✓, ✔, ✅, ☑, √, o, ㅇ, v, "y", "yes", "true", "1", p, s, a,
     primary, secondary, active, standby, 예, 유, 정, 부, 주, 사용, 운영, 대기, ▣, ◼, ▪, ⭕, ∨, 해당, 적용, 탑재, 설치,
     담당, 있음, r, rw, r/w, a/r, r/a]
  crosses: [x, ×, ✕, ✗, ✘, ❌, ☐, □, "n", "no", "false", "0", 아니오, 무, 미사용]
  non_names:
    [all, all servers, all services, all systems, any, various, multiple, other, others, etc,
     shared, common, in-house, in house, inhouse, internal, self, open source, manual, automatic,
     auto, standalone, nobody, nothing, see notes, see above, see below, 전체, 전 서버, 전 서비스, 전 시스템, 공통,
     공용, 기타, 등, 다수, 자체, 자체 개발, 자체 구축, 내부, 내부 개발, 사내, 오픈소스, 수동, 자동, 단독, 별첨, saas, paas, cloud,
     public cloud, hosted, vendor hosted, on premises, on prem, serverless, vendor, supplier,
     outsourced, external, third party, independent, self-built, home-grown, homegrown,
     built in-house, own build, community, 클라우드, 외주, 외부, 위탁, 업체, 독립, 독립 운영, 직접 개발, 사내 개발, 자사, 자사 개발,
     자체 운영, 전사, 전원, oss, freeware, own]
  remarks:
    ['^(?i:none|no|not|nobody|never|tb[acd]|n/a|unknown|pending|awaiting|to be|same as|under review) [^A-Z]*$',
     '(?i)^\W*(ask|see) |^\([^()]*\)$|^(spare|idle|unused|empty|pending|hiring|donated|(open|vacant) (position|post|role))$',
     '(?i)^(resigned|left( the company)?|retired|decommissioned|removed)$|^(퇴사|퇴직|퇴사자|폐기|폐지|삭제)$',
     '^(유휴|예비|대기|기증|인수인계 ?중)$',
     '^(자체|자사|당사|사내|내부|직접|내재화|인하우스|외주|위탁) ?(인력 ?)?(개발|구축|구현|구매|조립|제작|운영|관리|도입|솔루션|유지 ?보수)?품?([ /·]*(운영|구축))?$',
     '(?i)^((developed|built|written|made) (in[ -]?house|internally|by us)|(in[ -]?house|internal(ly)?|self|own|custom|bespoke)[ -](buil[dt]|dev(eloped|elopment)?|made|written|hosted|managed)|bespoke|custom|ourselves)$',
     '(없음|없다|(?<!^[가-힣])(?<!^(남궁|황보|선우|제갈))(미정|예정)|필요|불필요|안 ?함|안 ?됨|불가| 참조| 참고|(협의|검토|확인|선정|채용|모집|준비) ?중)$',
     '(^| )미(구성|구축|적용|설치|배치|배포|운영|지원|계약|선정|도입|연계|연동|이중화)$|^단독 ?(구성|운영)$|^(?i:single node|no [a-z]+)$',
     '(?i)^(same as|as (for|per)|shared with|included in|part of|depends|varies|none known|various|whoever|anyone)\b|와 (동일|같음)$|과 (동일|같음)$',
     '(?i)→|^(formerly|previously) |^in (transit|storage|repair)$|^(이전|이관|운송|수리) ?중$']
  grades:
    ['(?i)^(level|grade|class|tier|band|category|cat|priority|severity|sev|rank|레벨|등급)[ -]([a-e1-5]|i{1,3}|iv)$',
     '^[A-E1-5] ?(등급|급|레벨|단계)$']
  honorifics:
    [mr, mrs, ms, dr, prof, 님, 씨, 사원, 주임, 대리, 과장, 차장, 부장, 팀장, 파트장, 실장, 본부장, 센터장, 이사,
     상무, 전무, 대표, 선임, 책임, 수석, 매니저, 프로, 연구원, 주무관, 사무관, 기사, 계장]
  salutations: [귀하, 귀중]
  senders:
    [from, 발신, 발신처, 발신자, 보내는 곳, sender, 보내는 분, 보낸 사람, 보내는 이, 발송처, 발송인, 보낸 곳, 보내는 사람, 보내는 회사]
  recipients:
    [to, messrs, 수신, 수신처, 수신자, 받는 곳, 받는 분, 받는 사람, 받는 이, 받으실 곳, 수취인, 받으시는 분, 받으실 분, 받는 회사]
  bystanders: [ship to, deliver to, delivery address, bank details, end user, 배송지, 납품 장소]
  conjunctions: [및, 그리고]
  retired:
    ['(?i)^\W*((permanently|fully|already|now) )?(removed|deleted|retired|decommissioned|decom+(ed|.d)?|disposed( of)?|scrapped|terminated|discontinued|withdrawn|obsolete|abolished|resigned|dismantled|gone|destroyed|recycled|written off|phased out|sunsetted|shut down for good|de-?provisioned|un-?racked|cancell?ed|void(ed)?|departed|off-?boarded|left( the company)?|returned to (vendor|supplier|lessor)|no longer (in use|in service|used|exists|here|with us))(\W*$|\W+(in|on|since|as of|by|from|and|after|last|q\d|\d|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W+\d).*|\s*[-–—,;:(/&]\s.*|\s*\(.*\)| (servers?|hosts?|machines?|services?|systems?|assets?|items?|interfaces?|equipment|hardware|kit|staff)\W*$)',
     '^[\W\d년월일자부]*((장비|자산|리스|계약|서비스|노후|영구) ?)?((폐기|폐각|삭제|철거|철수|폐지|폐쇄|제거|반납|반출|불용|매각|처분|퇴역|퇴사|퇴직|해지|취소|(?<=서비스)종료|(?<=서비스 )종료|(운영|운용|사용|연계|연동) ?종료|사용 ?중[지단]) ?(됨|함|완료|처리|자|된|후)?[ /·,]*){1,3}((서버|장비|자산|서비스|시스템|인터페이스))?( ?(목록|현황|내역|대장))?[\W\d년월일]*(\(.*\))?$',
     '(?i)^\W*((this|the) )?(server|host|machine|box|vm|unit|device|asset|hardware|service|system|app(lication)?|database|db|instance|link|interface|integration|feed|connection|call|dependency|pair(ing)?|entry|row|record) (was |has been |is |now )*(removed|deleted|retired|decommissioned|disposed|scrapped|terminated|discontinued|withdrawn|dismantled|cancell?ed|sold|gone|no longer (exists|used|in use))\b(?! (from (the )?(pool|cluster|monitoring|backup|rotation)|if|when|once))',
     '(?i)^\W*(\d[\d./-]+|[a-z]{3,9} \d{4}|q\d( \d{4})?)\W+(removed|retired|decommissioned|disposed( of)?|scrapped|terminated|withdrawn)\W*$|^\W*((has )?left (the (firm|business|team)|us|in|on)\b.*|leaver|former (employee|staff)|ex-(employee|staff)|sold( off)?|end of service|shut down permanently|closed down)\W*$',
     '^[\W\d년월일자부말초]*(.{1,20}(으로|로|후|따라|인해|되어) )?((해당|본) )?((서버|장비|자산|시스템|서비스|업무|DB|인스턴스|연동|연계|연결|인터페이스|I/F|호출|전송|전문|이중화) ?)?(폐기|삭제|철거|철수|폐지|폐쇄|제거|반납|불용|매각|퇴역|퇴사|퇴직|해지|말소|제각)( ?(처리|조치))?( ?(됨|함|완료|되었음|하였음|했음|되었습니다))?[\W\d년월일자부말초]*(\(.*\))?$',
     '(?i)^\W*(dead|binned|junked|e-?wasted|(switched|powered|turned) off (for good|permanently)|(gone|sent) (to|for) (recycling|scrap|disposal)\b.*|returned( \(.*\)| (at|on|to|after) .*)?|taken out of (the rack|service for good)\b.*|no longer (exists|owned|ours)\b.*)\W*$',
     '^(\S+ ){0,2}\S*(만료|노후화?|종료|이관|이전|통합|고장) ?(반납|폐기|철거|매각|불용|폐지|삭제)( ?(처리|완료|됨|함))*[\W\d년월일]*(\(.*\))?$',
     '(?i)^\W*(sold|donated|stolen|de-?racked|transferred out|collected for (recycling|disposal))(\W*$|\W+(in|on|to|q?\d|[a-z]{3,9} \d))|^(양여|기증|도난) ?(완료|됨)?$']
  idle:
    ['(?i)^\W*(disabled|inactive|suspended|paused|stopped|dropped|ended|closed|off|(switched|turned) off|unused|not (in use|used)|on hold|((key|access|token|contract) )?(revoked|expired)|deactivated|blocked|rejected|shelved|never went live|not live( yet)?)(\W*$| (in|on|since|from|after|by) )',
     '^(중단|중지|정지|보류|종료|미사용|비활성|사용 ?안 ?함|차단|반려|((권한|키|계약) ?)?(회수|만료)) ?됨?(\(.*\))?$',
     '(?i)^(?!.*\b(not|never|if|when|unless|will|to be|may|during|retry|retries)\b)\W*((\w+ ){0,2}(disabled|suspended|discontinued|disconnected|severed|switched off|turned off|stopped|ended|cut|dropped|unplugged|superseded|deprecated)(\W*$|\W+(in|on|since|from|by|after|last|q?\d))|no longer \w+)',
     '^(?!.*(시|면|때|경우|야간|주말|매일) )[\W\d년월일자부터]*(\S+ ){0,2}\S{0,5}(중단|중지|정지|해제|종료|차단|미사용|비활성화?|끊김|끊음|단절)( ?(됨|함|완료|중|상태))?[\W\d년월일]*(\(.*\))?$|더 이상']
  examples: ['(?i)^\W*((example|sample|예시|작성 ?예시?|샘플)\s*([:)\]]|$)|e\.g\. |(ex|예)\))']
  planned:
    ['(?i)^\W*(planned|proposed|future|draft|to[- ]be|not yet\b.*|under development|in development|(pending|awaiting) approval)(\W*$|\W+(for|in|from|q\d|\d).*)',
     '^[\W\d년월일]*((개발|구축|도입|연계|연동|오픈|적용|이전|이관|배포|설치|신규|개통) ?)?(예정|계획)[\W\d년월일]*$|^(개발|검토|구축) ?중$|^승인 ?대기$']
  front_matter:  # headers are joined by "|"
    ['(?i)^[\W\d]*((document|doc|file) )?((revision|version|amendment|edit|release|document) (history|log|record|control)|revisions|(table of )?contents|sign-?offs?|distribution list)\W*$',
     '^[\W\d]*((문서|파일) ?)?((제 ?[·/]? ?)?(개정|수정|버전|문서) ?(관리 ?)?(이력|내역|기록)표?|목 ?차|결재선?|배포처)\W*$',
     '(?i)^(?=(.*\|)?(rev(ision)?|ver(sion)?|edition|issue|(문서 ?)?버전|개정|판수?|차수)\.? ?(no\.?|#|번호|차수)?(\||$))(?=.*(date|when|일자?\b|날짜))(?=.*(author|\bby\b|who|editor|change|작성|개정자|수정|변경|개정 ?(내용|사유)))[^|]*(\|[^|]*){2,6}$']

  legends:
    [legend, key, arrow, 범례, 화살표, symbol, notation, how to read, 기호 설명, 표기, 보기, 기호,
     읽는 법, solid line, each line, 실선, 연결선]
  other_arrows:
    ['(?i)\b(no|not|never|blocked|denied|optional|maybe|if|unused|replica\w*|mirror\w*|sync\w*|backs? ?ups?|cop(y|ies)|monitor\w*|watch\w*|scrap\w*|logs|metrics|alerts?|migrat\w*|replac\w*|deploy\w*|feeds?|push\w*|respon\w+|repl(y|ies)|returns?)\b|n.t\b|\?',
     '안 ?[함됨]|않|없|금지|차단|예정|검토|폐지|중단|선택|복제|미러|동기화|백업|복사|감시|모니터|관제|로그(?!인)|이관|대체|교체|배포|응답|회신|^미']
  flows: [data flow, dataflow, workflow, process flow, flowchart, sequence, migration, roadmap, timeline,
          to be, 데이터 흐름, 업무 흐름, 흐름도, 순서도, 처리 순서, 복구 순서, 이전 계획, 이관, 로드맵]

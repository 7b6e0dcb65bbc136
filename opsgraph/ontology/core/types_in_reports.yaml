types:
  Procedure:
    description: A runbook or other written procedure, named by its title.
    aliases:
      [runbook, playbook, sop, standard operating procedure, work instruction, 절차, 절차서, 런북, 매뉴얼,
       지침서, 가이드, recovery guide, recovery plan, recovery steps, operating procedure, how to, 표준서,
       작업 표준서, 지침, 요령, 수칙, 대응 절차, 작업 표준, 표준 절차, 운영 절차, 안내서, checklist procedure,
       method of procedure, mop, operations manual, recovery procedure, contingency plan,
       continuity plan, response plan, quick reference card, job aid, 작업 절차서, 작업 지시서, 행동 요령, 조치 요령,
       대응 요령, 운영 지침, 비상 계획, 대응 계획, 복구 계획, 복구 계획서, 업무 편람, 대응 절차서, 표준 절차서, 운영 절차서, 운영 지침서, 가이드라인,
       가이드북, 대응 계획서, 비상 계획서]
    name_aliases:
      [procedure name, runbook name, runbook title, procedure title, 절차명, 절차서명, 표준명, 지침명, 작업명,
       task name, card title]
    naming: titled
  Incident:
    description: An outage or fault, named by its id.
    aliases:
      [outage, disruption, postmortem, post incident review, rca, 장애, 인시던트, 사고, root cause analysis,
       incident review, service interruption, 전산 장애, 장애 경위서, 사고 경위서, major incident, trouble ticket,
       after action review, 전산 사고]
    name_aliases:
      [incident id, incident number, incident no, incident ref, 장애 번호, 장애 id, 사건 번호, fault no,
       fault id, fault ref, case no, case id, case ref, event id, event no, event ref, 사례 번호, 고장 번호]
    name_patterns: ['(?i)^inc[-_ ]?\d[\d_-]*$']
    naming: numbered
    properties:
      date:
        description: The day that it began.
        kind: date
        aliases:
          [occurred, occurred on, occurred at, date occurred, start, started, start date,
           start time, began, 발생, 발생일, 발생 일자, 발생 일시, 발생 시각, 발생 시간, 장애일, 시작 일시, 시작 시각, 일자, 일시, 날짜,
           date time, when, opened, date opened, raised, detected, reported, logged, 접수일, 접수 일시,
           began on, began at, date raised, time detected, occurrence, occurrence date,
           first reported, event date, started on, started at, happened, happened on, onset,
           first seen, detected on, detected at, opened on, raised on, reported on, logged on, day,
           최초 인지, 인지일, 발생 년월일, 신고 일시, 신고일, 시작일, 시작, 인지 일시, 인지 시각, 감지 일시, 탐지 일시, 최초 발생, 발생 시점, 발생 날짜,
           발생 연월일, 접수 일자, date of event, date of failure, failure date, failed at, failed on,
           went down at, went down on, down since, first noticed, noticed, noticed at, first alert,
           alerted at, declared, declared at, declared on, commenced, time of occurrence,
           impact start, impact began, 발생한 날, 발생 당일, 일어난 날, 중단 일시, 중단 시작, 장애 시작, 고장 일시, 발견 일시, 발견일,
           감지일, 탐지일, 접수 시각, 개시 일시, 인지 시점, 감지 시점, 탐지 시점, 시작 시점, 접수 시점, 감지 시각, 탐지 시각, 발견 시각, 인지 시간,
           시작 시간, when did it start, when it started, when it happened, when did it happen, 언제,
           timestamp, time of incident, outage window, outage period, 장애 시간, 장애 기간, fault date,
           사건 일자, open date, detection time, occurrence time, actual start]
        common: true
      severity:
        description: Its severity.
        aliases:
          [sev, severity level, 심각도, 장애 등급, 등급, 장애 수준, 중요도, priority, 우선순위, 긴급도, grade, level,
           impact level, severity class, criticality level, rating, urgency, criticality,
           severity band, pri, impact rating, severity rating, how bad, 중요도 구분, 중대성, 장애 레벨, 영향 수준,
           등급 구분, 위험 등급, 영향도, 위험도, 심각성, 심각 등급, 심각 수준, 사고 등급, 영향 등급, seriousness, gravity,
           severity grade, impact grade, impact class, incident class, incident grade,
           priority level, 중대도, 경중, 장애 정도, 피해 등급, 피해 수준, 위기 단계, 경보 단계, 판정 등급, how severe,
           how serious, 얼마나 심각, 사고 수준, 사고 레벨, 고장 등급, 고장 수준, 위험 수준, fault level, fault grade,
           fault class, incident level, outage level, outage grade, final severity, priority code,
           장애 급수, 최종 등급, initial severity, assessed severity, reported severity, ticket priority,
           declared severity, event severity, 확정 등급, severity classification, highest severity,
           max severity, peak severity, actual severity, response priority, 처리 우선순위,
           ticket severity, severity score, severity code, confirmed severity, itil priority,
           심각도 구분, 심각도 수준, 심각도 단계]
        hints: [impact, class, category, 구분, 분류, 영향]
        typical: ['(?i)^((sev[ -]?|p)[0-5]|critical|major|minor|치명|심각|중대|경미)$',
                  '(?i)^(s[0-5]|(severity|priority) ?[0-5]|[1-5] ?- ?(critical|high|medium|moderate|low))$',
                  '^[1-5] ?(등급|급)$']

# How running text states a value that an entity has many of a kind of: amounts, days, durations.
# `¤` is the value, `#` a like value, `@` a name of the entity's type, `†` a name of another type
# that has this property, and `§` any other name. <type>, <rival_type> and <label> are the
# ontology's words for those types and for the property.
checks:
  wording:
    terms:
      own: ['@|<type>|its?|this']
      rival: ['†|<rival_type>']
      remark: [' ?\([^()¤]*\)|,? (?:from|by|to|for|with) (?:§(?: ltd| inc)?\.?|us|(?:(?!was |is |and )[a-z]+ ){0,2}[a-z]+)|, [^,¤]{1,60},(?= )']
      helper: ['is|are|was|were|ha(?:s|ve|d)|been|\w+ly|first|also|then|now|still|each|both']
      # The entity as the subject of the verb that follows.
      it: ['<own><remark>{0,3}(?:(?: (?:is|was) an?(?: [\w-]+){1,3})?,? (?:which|that)|,|[^¤;]{0,80} (?:and|but))?(?: <helper>){0,3}']
      # What may precede a label and leave it the entity's, as "review" does not in "review date".
      lead:
        - '^\W*|(?:[,;:(|/=+\]#§@\d]| -) ?|<it> |<own>(?:''s|의)? ?'
        - '(?:the|an?|and|but|with|plus|less|in|of|including|includes|incl\.?|our|your|grand|final|overall|full|new|current) '
        - '(?:[은는이가을를에로며서와과중한된인도면해]|[이하되었았했였]고|최종|최초|총|전체|[당금]월|이번 달) '
      moment:
        - '\d\d?[:.]\d\d|\d\d? ?[ap]m|utc|kst|gmt|bst|(?:mon|tues|wednes|thurs|fri|satur|sun)day|early|late|around|shortly|just|(?:after|before) midnight|in|the|morning|afternoon|evening|night|small hours'
        - '\d\d?[시분]|\(?[월화수목금토일](?:요일)?\)?|새벽|아침|오전|오후|저녁|밤|야간|경|쯤|부터|에|자?로|자|처음|최초로?'
      when: ['(?>[ ,]|<moment>|on|at|of){0,16}']
      gap:
        - '(?>[ :=|,-]|\([^()¤]*\)|(?:#|\d+) ?%|(?:of|for|on) (?:the |this )?(?:<type> )?<own>|<helper>|<moment>|of|about|on|at|c[oa]mes? to|amount(?:s|ed) to|stands|[은는이가]|총|모두|각각){0,16}'
      labelled: ['<lead><label><gap>¤']
      label_after: ['¤ ?(?:of |in |의 )?<label>(?! ?:? ?#)']
      # Korean up to the value, with no topic but the entity or a name.
      untopical: ['(?:^|(?:<own>|§)\S* |[,:] |(?:며|[이하되었았했였]고|지만|으나) )(?:\S+(?<![은는]) ){0,4}']
      # Beside a name or by itself, with no word to say more.
      bare: ['(?:^|<own>(?: ?\([^()]*,)?|§)(?:[^\w¤]|\d|sev|p(?=\d)|[은는]){0,24}¤<when>(?:$|[,.;)|/]| - |입니다|이다|임| ?<own>)']
      # The verb is about something else of the entity's: "the report on INC-7 was opened".
      of_another:
        - '(?:the|an?|our) (?!(?:\w+ ){0,2}(?:<label>|amount|sum|value|cost|price|charges?|start|onset|signs?|alerts?|symptoms?) )(?:(?!<type>)[\w-]+ ){1,2}(?:on|of|for|about|against) (?:the |this )?(?:<type> )?<own> (?:is|was|were|c[oa]mes?|beg[ai]ns?|\w+ed) (?:\S+ ){0,2}¤'
        - '<rival>(?: [\w/#-]*[\d#†]\S*)?(?:''s|,? (?:which|that|whose|dated|issued|of|for)| (?:is|was|had|came|total\w*|date))(?: (?!<own> )[^ #]+){0,4} ¤'
        - '<rival>(?:\S*[은는의]| \S+[은는]| 금액:?| 합계:?) (?:(?!<own>)[^ #,]+(?<![며고]) ){0,2}¤|¤\S* (?:\S+[한된] )?<rival>'
      other_field: ['^\W*+(?!(?:<own> ?)*(?:<label> ?)*(?:of (?:the |this )?<own> ?)?:)[a-z가-힣 -]{1,30}: ?¤<when>\W*$']
      # A part of a sum, or money that changed hands.
      of_a_payment:
        - '(?:(?<!be )(?:paid|remitted|transferred|settled)|refunded|credited|disputed|withheld|(?:still )?owe|deposit|instal?ment|advance|budget|outstanding|remaining|overdue)(?: (?!<own>|and|but)[a-z]+){0,4}(?::| \|)? ¤'
        - '¤(?: <helper>){0,3} (?:paid|outstanding|remaining|refunded|credited|disputed|deposit|so far|up front|in advance)'
        - '(?:입금액|기납부\S*|기지급\S*|선금|계약금|잔금|잔액|미수금|미납\S*|연체료|예산|(?:남은|나머지|납부한|입금한|지급한))(?: (?:총액|합계|금액))?<gap>¤|[이그] ?중(?:에서)? ¤'
      failure:
        - '(?:went|was|were|is) (?:down|offline|dark|un(?:available|reachable|responsive))|fail(?:ed|s|ing)|stopped|crashed|froze|hung|died|broke|lost|filled up|ran out|timed out|expired|fired|could(?: not|n''t)|(?:began|started) (?:\w+ing|to)|returned errors'
      objective:
        - 'rto|objective|target|goal|sla|must|should|shall|(?:ha(?:s|ve)|needs?|aims?|required|expected) to|commit\w*|promis\w+|guarantee\w*|allow\w*|tolera\w+|at most|maximum|(?:can|may) be'
        - '목표|허용|기준|보장|[해어아여]야'
      near: ['(?:(?! and | but |[며고] )[^#;,]){0,80}']
      other_sum:
        - 'late|penalt\w+|interest|surcharge|credit|refund\w*|discount\w*|sav(?:ed|ings?)|overcharg\w+|short|difference|more|less|higher|lower|cheaper|limit|threshold|includ\w+ (?=¤)|of which|per|each(?!\w)|last (?:year|month)''s'
        - '연체|위약|가산|환불|환급|할인|차액|한도|절감|증가|감소|[늘줄]었|대당|개당|단가|계약 ?금액|(?:송금|납부|입금|지급|결제)(?:했|하였|됨|되었| ?완료)'
      after_a_fault:
        - 'review\w*|retro\w*|audit\w*|meeting|met|discuss\w+|follow-?up|actions?|workshop|training|the report|refund\w*|compensat\w+|apolog\w+|permanent|signed|published|completed|replaced|repaired|fix(?:ed)?|patch for|escalated|approved|due(?! to)|deadline|(?:after|before|by|until) (?=¤)'
        - '회의|회고|감사|교육|후속|재발|방지|대책|보고|분석|조사|보상|사과|교체|조치|완료|종결|종료|마[쳤침]'
      after_a_bill:
        - 'approv\w+|due|deadline|pa(?:id|y|yable|yment)|disput\w+|receiv\w+|arrived|deliver\w+|remind\w+|(?:after|before|by|until) (?=¤)'
        - '승인|결재|검수|납[기부]|기한|송금|입금|지급|수령|받[았음]'
    statements:
      "*.total":
        firm:
          - '<labelled>|<lead>(?:amount|sum|balance) (?:now )?(?:due|payable|billed|invoiced|charged)<gap>¤'
          - '<it> (?:c[oa]mes? (?:in at|to)|amount(?:s|ed|ing) to|adds? up to|total\w*|for) (?:a total of )?¤'
          - '(?:bring\w*|brought|mak\w+|giv\w+|tak\w+) (?:the |a )?(?:total|<own>) (?:to |of )?¤'
          - '¤ ?\(?(?:incl\w*\.?|inc\.?|with) (?:of )?(?:#%? (?:of |in )?)?(?:vat|tax|gst)|¤ ?\((?:부가세|vat|세액) ?(?:# )?포함|(?:부가세|vat|세액|세금)\S* (?:#\S* )?(?:포함|더|합)\S* (?:총 )?¤'
        loose:
          - '<bare>|<label_after>|<it> (?:at |of |worth |costs? (?:us )?|r(?:an|uns) to |stands at )?¤|¤ (?:in all|altogether|all told)'
          - '(?:bill|invoic|charg|quot)(?:e|ed|es|ing|s)? (?:us |you |§ )?(?:for |a total of )?¤|(?:pay|remit|settle) (?:the sum of )?¤'
          - '<own> [^¤#;]{0,60}(?:for|at) ¤|<lead>(?:amount|sum|value|price|cost|charge|금액|대금|계|총)<gap>¤'
          - '<untopical>¤\S* (?:\S+ )?(?:청구|견적|발주|<own>)|<own>\S* (?:총 |모두 )?¤(?:이다|입니다|이[며고었]|짜리)|¤\S* (?:\S+ ){0,3}(?:입금|납부|결제|송금)(?:해 ?주|하여 ?주| ?바랍| ?부탁)'
        sole: ['<own>[^#;]*¤|¤[^#;]*<own>']
        unless: ['<other_sum><near>¤|¤<near><other_sum>']
        never:
          - '<of_another>|<of_a_payment>'
          - '¤ ?\(?(?:(?:plus|\+|before|excl\w*\.?|ex\.?) ?(?:vat|tax)(?! ?:? ?#)|(?:부가세|vat) ?(?:별도|제외))'
      "*.subtotal":
        firm:
          - '<labelled>|¤ ?\(?(?:(?:plus|\+|before|excl\w*\.?|ex\.?|net of) ?(?:#%? (?:of |in )?)?(?:vat|tax|gst)|(?:부가세|vat) ?(?:별도|제외))'
          - '(?:(?:before|excl\w*\.?|net of) (?:vat|tax)|(?:부가세|vat)\S* (?:별도|제외|빼|뺀)\S*),? (?:[^ #]+ ){0,5}¤'
        loose:
          - '<bare>|<label_after>|¤ (?:in all|altogether)|¤에 (?:부가세|세액|vat)'
          - '(?:lines|items|goods|services|parts|work|charges|fees) (?:c[oa]mes? to|adds? up to|total\w*|amounts? to) ¤'
        sole: ['<lead>(?:total|amount|합계|금액|계)<gap>¤']
        never: ['<of_another>|<of_a_payment>']
      "*.tax":
        firm: ['<labelled>']
        loose: ['<label><gap>¤|<label_after>|<label> (?:[^ #]+ |#% ){1,4}¤|¤ (?:is|was|being) (?:the )?<label>']
        never: ['<of_another>']
      "*.discount":
        firm: ['<labelled>']
        loose: ['(?:discount\w*|rebate|할인\S*|less|minus)<gap>(?:by )?¤|¤\S* (?:\S+ ){0,2}(?:off|discount|rebate|할인|차감|감액|깎)']
        never: ['<of_another>']
      "*.shipping":
        firm: ['<labelled>']
        loose: ['(?:<label>|delivery|배송\S*|운반비|택배비)(?: [a-z]+)?<gap>¤|¤\S* (?:for |of |in )?(?:<label>|delivery)']
        never: ['<of_another>']
      Invoice.date: &issued
        firm:
          - '<labelled>|<it> (?:issued|raised|dated|sent|billed|drawn up|of|from)<remark>{0,2}<when>¤'
          - '(?:issued|raised|sent(?: us)?) (?:the |an? )?(?:<type> )?<own><remark>{0,3}<when>¤'
          - '¤<when>(?:§|we|they) (?:issued|raised|sent|billed|invoiced)|¤<when>(?:[a-z]+ ){1,3}(?:issued|raised|sent(?: us)?) (?:the |an? )?<own>|(?:§|we|they) (?:billed|invoiced|quoted) (?:[^ ,]+ ){0,4}on ¤'
          - '<untopical>¤<when>(?:(?:§|<own>)\S* |앞으로 ){0,4}(?:발행|발급|작성|청구|발송|발주|보[낸냈내])|¤ ?자 (?:§\S* )?<own>'
        loose: ['<bare>|¤ <own>|¤ ?자(?:이|입|로|의|[ .]|$)']
        unless: ['<after_a_bill><near>¤|¤<near><after_a_bill>']
        never: ['<of_another>|<other_field>']
      Quotation.date: *issued
      PurchaseOrder.date: *issued
      CreditNote.date: *issued
      Incident.date:
        firm:
          - '<labelled>|<it> (?:<label>|of|struck|arose|broke out|took place|ran from|lasted from)(?: as \S+)?<remark>{0,2}<when>¤'
          - '¤<when>(?:<type> )?<it> (?:began|started|occurred|happened|opened|raised|declared)|(?:opened|raised|declared|logged) (?:<type> )?@<when>¤'
          - '<untopical>¤<when>(?:발생|시작|접수|감지|탐지|인지|일어|터[졌진]|났|난 |있었)'
        loose:
          - '<bare>|<it> (?:on|from)<when>¤|@ \S+ \(¤\)|¤<when><own>|¤<when>(?:we|§) (?:had|suffered|saw) (?:an? )?(?:\w+ )?<own>'
          - '<it> (?:an?|the) (?:(?!and |but |was |were )[^ #,]+ ){1,8}(?:on|of)<when>¤|<it> dates (?:from|back to) ¤|<own>[은는] ¤의? (?:\S+ ){0,3}<own>'
          # The incident acts, or something fails.
          - '<own><remark>{0,2},? (?:which )?(?:took|hit|made|left|brought|cut|froze|\w+ed) (?:(?!and |but |until |was |were )[^ #]+ ){1,10}¤'
          - '¤<when>(?:an? )?(?:[\w-]+ )?<own><remark>{0,2} (?:took|hit|made|left|brought|cut|froze|\w+ed) '
          - '<failure>(?: (?!and |but |until |was |were |is )[^ #]+){0,8} ¤|¤(?:(?! was | were )[^#;]){0,80}(?: was | were )?<failure>'
          - '¤[^#;]{0,60}(?:발생(?:했|하였|하여|해|한 <own>|함)|일어[났난]|(?:중단|정지|지연|다운|마비)(?:되|됐|됨)|멈[췄추춰]|실패|불가|끊[겼어기]|지 않[았아]|못 ?했|(?:장애|오류)가|울렸)'
        sole: ['@[^#;]*¤|¤[^#;]*@']
        unless: ['<after_a_fault><near>¤|¤<near><after_a_fault>']
        never:
          - '<of_another>|<other_field>|(?:ended|closed|resolved|recurred|reopened|until|again)<when>¤|¤[^#,;]{0,40} again|¤(?:까지|[^#,]{0,20}(?:재발(?! ?방지)|다시))'
          - '(?:post-?mortem|rca|review)(?: <helper>){0,2} \w+<when>¤'
      "*.rto_minutes":
        firm: ['<labelled>|(?:rto|objective|target|목표)\S*(?: [^ #]+){0,3} ¤|¤ \(?rto|<objective>(?: [^ #,]+){0,6} (?:with)?in ¤']
        loose:
          - '<bare>|<label_after>|(?:<objective>|<label>)[^;]{0,80}¤|¤[^#;]{0,30}(?:<objective>|이내)'
          - '(?:within|and|for|§|@)\S* ¤'
        never:  # what happened once is no objective
          - '(?:brought|got|had|came|was|were|(?<!be )(?<!being )(?<!and )(?:restored|recovered|resumed|returned)) (?:(?!<objective>|to )[^ #,]+ ){0,5}(?:in|within|after) (?:just |only |about |under )?¤'
          - '(?:actual|measured|average|mean|achieved|real) (?:\w+ ){1,3}(?:<gap>)¤|(?:recovery time|time to re\w+) was<gap>¤|(?:rto|target|objective) by ¤'
          - '(?:실제|실측|평균|이번) (?:(?!목표)\S+ ){1,2}¤|¤ ?(?:만에|초과)|복구 ?시간은 ¤(?:이었|였)|¤ ?(?:이내|안|내)에? (?:\S+ )?(?:복구|복원|정상화|재개)(?:[을를]? ?완료)?(?:했|하였|되었|됐)'
      "*.memory_gb":
        firm: ['<labelled>|<label_after>']
        loose: ['¤']
        never:  # a share of it, or a change to it
          - '(?:added|adding|using|removed|freed|leak\w+|consum\w+|reserv\w+|peak\w* at|(?:heap|cache|jvm|process|buffer pool|(?<=and |but )(?!<own>)\w+|§) (?:uses|takes|gets|needs|is given)|of which(?: [a-z]+){0,4}) (?:another |about |an extra )?¤'
          - '(?:free|available|used|spare|unused) (?:memory|ram)<gap>¤|¤(?: of \w+)?(?: <helper>){0,2} (?:free|unused|in use|reserved)'
          - '(?:여유|가용|남은|잔여) (?:메모리|램)<gap>¤|¤(?:[을를만이가] | )(?:추가(?:했|하|로)|점유|회수|반납|확보|정리|남[았아])'

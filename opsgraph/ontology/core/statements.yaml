# How running text states a value when its entity has others of the kind: amounts, days, durations.
# `¤` is the value, `#` a like value, `@` a name of the entity's type, `†` a name of another type
# that has this property, and `§` any other name. <type>, <rival_type> and <label> are the
# ontology's words for those, and <small_word> is one of `after_numbers`.
checks:
  wording:
    terms:
      own: ['@|<type>|its?|this']
      the_own: ['(?:the |this |an? )?(?:<type> )?<own>']
      rival: ['†|<rival_type>']
      word: [' (?!and |but |until |was |were |is )[^ #,]+(?:,\d\d\d[^ #,]*)*']  # of the same clause
      near: ['(?:(?! and | but |[며고] )[^#;,]){0,80}']
      helper: ['is|are|was|were|ha(?:s|ve|d)|been|\w+ly|first|also|then|now|still|each|both']
      remark:
        - ' ?\([^()¤]*\)|, [^,¤]{1,60},(?= )'
        - ',? (?:from|by|to|for|with)<word>{1,3}'
      it:  # the entity as the next verb's subject
        - '<own><remark>{0,2}(?:,? (?:which|that)|,)?(?: <helper>){0,3}'
        - '<own>[^¤;]{0,80} (?:and|but|that)(?: <helper>){0,3}'
      lead:  # leaves a label the entity's, as "review" does not in "review date"
        - '^\W{0,9}|(?:[,;:(|/=+\]#§@\d]| -) ?|<it> |<own>(?:''s|의)? ?'
        - '(?:the|an?|and|but|with|plus|less|in|of|incl\w*\.?|y?our|grand|final|overall|gross|full|new|current|correct(?:ed)?|revised|actual|right) '
        - '(?:[은는이가을를에로며서와과중한된인도면해]|[이하되었았했였]고|(?:결제|납부|청구)할|최종|최초|올바른|정확한|실제|총|전체|[당금]월|이번 달) '
      moment:
        - '\d\d?[:.]\d\d|\d\d? ?[ap]m|utc|kst|gmt|bst|\w{3,6}day|early|late|around|in|the|morning|afternoon|evening|night'
        - '\d\d?[시분]|\(?[월화수목금토일](?:요일)?\)?|새벽|아침|오전|오후|저녁|밤|야간|경|쯤|부터|에|자?로|자|처음|최초로?'
      when: ['(?>[ ,]|<moment>|on|at|of){0,16}']
      comes_to: ['c[oa]mes? (?:in at|to)|amount\w* to|adds? up to|stands at']
      gap: ['(?>[ :=|,-]|\([^()¤]*\)|(?:#|\d+) ?%|(?:of|for|on) <the_own>|<helper>|<moment>|<comes_to>|of|about|on|at|[은는이가]|총|모두|각각){0,16}+']
      labelled:
        - '<lead><label><gap>¤'
        - '<lead><label>(?: [^ #]+){0,6} #\S* (?:to )?¤'  # the total went from # to ¤
      label_after: ['¤ ?(?:of |in |의 )?<label>(?! ?:? ?#)']
      # Korean, with no topic but the entity or a name.
      untopical: ['(?:^|(?:<own>|§)\S{0,9} |[,:] |(?:며|[이하되었았했였]고|지만|으나) )(?:\S++(?<![은는]) ){0,4}']
      # Beside a name or alone: "INC-7 (¤)".
      bare: ['(?:^|<own>(?: ?\([^()]*,)?|§)(?:[^\w¤]|\d|sev|p|[은는]){0,24}¤<when>(?:$|[,.;)|/]|- |입니다|이다|임|<own>)']
      vat: ['(?:#%? (?:of |in )?)?(?:vat|tax|gst)|부가세|세액']
      untaxed: ['¤ ?\(?(?:(?:plus|\+|before|ex\w*\.?|net of) ?<vat>|<vat> ?(?:별도|제외))']
      own_noun: ['<type>|<label>|amount|sum|value|cost|price|charges?|start|onset|alerts?']
      of_another:
        # the report on INC-7 was opened on ¤
        - '(?:the|an?|our)(?: (?!<own_noun>)[\w-]+){1,2} (?:on|of|for|about) <the_own> (?:is|was|were|c[oa]mes?|beg[ai]ns?|\w+ed) (?:\S+ ){0,2}¤'
        # the quotation, which came to ¤
        - '<rival>(?: \S*[\d#†]\S*)?(?:''s|,? (?:which|that|dated|issued|of|for|is|was|came|total\w*|date))(?: (?!<own> )[^ #]+){0,4} ¤'
        - '<rival>(?:\S*[은는의]| \S+[은는]| 금액:?| 합계:?) (?:(?!<own>)[^ #,]+(?<![며고]) ){0,2}¤'  # 견적 금액은 ¤
        - '¤\S* (?:\S+[한된] )?<rival>'  # ¤에 발행한 견적서
      other_field: ['^\W*+(?!(?:<own> ?|<label> ?|of <the_own> ?){0,4}:)[a-z가-힣 -]{1,30}: ?¤<when>\W*$']
      paid: ['(?<!be )(?:paid|remitted|settled)|refunded|credited|disputed|withheld|deposit|outstanding|remaining|overdue']
      of_a_payment:
        - '(?:<paid>|transferred|owe|instal?ment|advance|budget)(?: (?!<own>|and|but)[a-z]+){0,4}(?::| \|)? ¤'
        - '(?<!@ for )(?<!@ of )¤(?: <helper>){0,3} (?:<paid>|so far|in advance)'
        - '(?:입금액|기납부\S*|선금|계약금|잔금|잔액|미수금|미납\S*|연체료|예산|남은|나머지|(?:납부|입금|지급)한)(?: 총액| 합계| 금액)?<gap>¤'
        - '[이그] ?중(?:에서)? ¤'
      hit: ['took|hit|made|left|brought|cut|\w+ed']
      failure:
        - '(?:went|was|were|is) (?:down|offline|un(?:available|reachable|responsive))|could(?: not|n''t)'
        - 'fail(?:ed|s|ing)|stopped|crashed|froze|broke|lost|timed out|expired|(?:began|started) (?:\w+ing|to)'
        - '발생(?:했|하|해|함|한 <own>)|일어[났난]|(?:중단|정지|지연|다운|마비)[되됐됨]|멈[췄추춰]|실패|불가|끊[겼어기]|지 않[았아]|못 ?했|장애가|오류가|울렸'
      objective:
        - 'rto|objective|target|goal|sla|must|should|shall|(?:ha(?:s|ve)|needs?|aims?|required|expected) to|expects?'
        - '(?:commit|promis|guarantee|allow|tolera)\w*|at most|maximum|(?:can|may) (?:be|wait)|목표|허용|기준|보장|[해어아여]야'
      other_sum:
        - 'late|penalt\w+|interest|surcharge|credit|refund\w*|discount\w*|sav(?:ed|ings?)|limit'
        - 'difference|more|less|higher|lower|includ\w+ (?=¤)|of which|per|each|last (?:year|month)''s'
        - '연체|위약|가산|환[불급]|할인|차액|한도|절감|증가|감소|[대개]당|단가|계약 ?금액|(?:송금|납부|입금|지급|결제)(?:했|하였|됨|되었| ?완료)'
      limit: ['due(?! to)|deadline|approv\w+|(?:after|before|by|until) (?=¤)']
      after_a_fault:
        - '<limit>|(?:review|retro|audit|discuss|refund|compensat|apolog)\w*|meeting|met|follow-?up|actions?|the report'
        - 'published|completed|replaced|repaired|fix(?:ed)?|escalated'
        - '회의|회고|감사|교육|후속|재발|방지|대책|보고|분석|조사|보상|교체|조치|완료|종[결료]|마[쳤침]'
      after_a_bill:
        - '<limit>|pa(?:id|y\w*)|(?:disput|receiv|arriv|deliver|remind)\w+'
        - '승인|결재|납[기부]|기한|송금|입금|지급|수령|받[았음]'
      issued: ['issued|raised|dated|sent(?: us)?|billed|invoiced|quoted']
      machine: ['<own>|§|(?:server|host|box|machine|vm|node|instance|database|tier|workload|outage|cluster|network)s?|copy|one|use|work|traffic|today|now|장비|환경|등급|단계']
    statements:
      "*.total":
        firm:
          - '<labelled>'
          - '<lead>(?:amount|sum|balance) (?:now )?(?:due|payable|billed|invoiced|charged)<gap>¤'
          - '<it> (?:<comes_to>|total\w*|for) (?:a total of )?¤'
          - '(?:bring|brought|mak|giv|tak)\w* (?:the |a )?(?:total|<own>) (?:to |of )?¤|, (?:making|giving) ¤'
          - '¤ ?\(?(?:(?:inc\w*\.?|with) (?:of )?<vat>|<vat> ?(?:# )?포함)'  # ¤ incl. VAT
          - '<vat>\S* (?:#\S* )?(?:포함|더|합)\S* (?:총 )?¤'  # 부가세 포함 ¤
        loose:
          - '<bare>|<label_after>|¤ (?:in all|altogether)'
          - '<it> (?:at |of |worth |costs? (?:us )?)?¤|<own> [^¤#;]{0,60}(?:for|at) ¤'
          - '(?:bill|invoic|charg|quot|pay|remit)(?:e|ed|es|ing|s)? (?:us |you |§ |the full )?(?:for |\w+ \w+ of )?¤'  # billed us ¤
          - '<lead>(?:amount|sum|value|price|cost|charge|금액|대금|계|총)<gap>¤'
          - '<untopical>¤\S* (?:\S+ )?(?:청구|견적|발주|<own>)'  # ¤을 청구했다
          - '<own>\S* (?:총 |모두 )?¤(?:이[다며고었]|입니다|짜리)'
          - '¤\S* (?:\S+ ){0,3}(?:입금|납부|결제|송금)(?:해|하여)? ?(?:주|바랍|부탁)'
        sole: ['<own>[^#;]*¤|¤[^#;]*<own>']
        unless: ['<other_sum><near>¤|¤<near><other_sum>']
        never: ['<of_another>|<of_a_payment>', '<untaxed>(?! ?:? ?#)']
      "*.subtotal":
        firm:
          - '<labelled>|<untaxed>|<lead>net(?: figure| sum| value| price)?<gap>¤'
          - '(?:(?:before|excl\w*\.?|net of) <vat>|<vat>\S* (?:별도|제외|빼|뺀)\S*),? (?:[^ #]+ ){0,5}¤'
        loose:
          - '<bare>|<label_after>|¤ (?:in all|altogether)|¤에 <vat>'
          - '(?:\w+s|work) (?:<comes_to>|total\w*) ¤'  # the lines come to ¤
        sole: ['<lead>(?:total|amount|합계|금액|계)<gap>¤']
        never: ['<of_another>|<of_a_payment>']
      "*.tax": &charge
        firm: ['<labelled>']
        loose: ['<label><gap>¤|<label_after>', '<label> (?:[^ #]+ |#% ){1,4}¤', '¤ <helper> (?:the )?<label>']
        never: ['<of_another>', '(?:before|after|excluding|including) <label> (?:is|was|<comes_to>) ¤']
      "*.discount":
        <<: *charge
        loose:
          - '(?:discount\w*|rebate|할인\S*|less|minus)<gap>(?:by )?¤'
          - '¤\S* (?:\S+ ){0,2}(?:off|discount|rebate|할인|차감|감액|깎)'
      "*.shipping":
        <<: *charge
        loose:
          - '(?:<label>|delivery|배송\S*|운반비|택배비)(?: [a-z]+)?<gap>¤'
          - '¤\S* (?:for |of |in )?(?:<label>|delivery)'
      Invoice.date: &issued
        firm:
          - '<labelled>'
          - '(?:<it> (?:<issued>|of|from)|<issued> <the_own>)<remark>{0,2}<when>¤'  # was issued on ¤
          - '¤<when>(?:(?:§|we|they) <issued>|(?:[a-z]+ ){1,3}<issued> <the_own>)'  # on ¤ we issued
          - '(?:(?:§|we|they) (?:billed|invoiced|quoted)|(?:billed|invoiced) us)<word>{0,4} on ¤'
          - '<untopical>¤<when>(?:(?:§|<own>)\S* |앞으로 ){0,4}(?:발[행급송주]|작성|청구|보[낸냈내])'  # ¤에 발행했다
          - '¤ ?자 (?:§\S* )?<own>'
        loose: ['<bare>|¤ <own>|¤ ?자(?:[이입로의 .]|$)']
        unless: ['<after_a_bill><near>¤|¤<near><after_a_bill>']
        never: ['<of_another>|<other_field>']
      Quotation.date: *issued
      PurchaseOrder.date: *issued
      CreditNote.date: *issued
      Incident.date:
        firm:
          - '<labelled>'
          - '<it> (?:<label>|of|struck|took place|(?:ran|lasted) from)(?: as \S+)?<remark>{0,2}<when>¤'  # began on ¤
          - '¤<when>(?:<type> )?<it> (?:began|started|occurred|happened|opened|raised|declared)'
          - '(?:opened|raised|declared|logged) (?:<type> )?@<when>¤'
          - '<untopical>¤<when>(?:발생|시작|접수|[감탐인]지|보고[되됐됨]|일어|났|난 |있었)'
        loose:
          - '<bare>|<it> (?:on|from)<when>¤|¤<when>(?:(?:logged|raised|recorded) as )?<own>'
          - '<own><remark>{0,2},? (?:which )?(?:<hit>|(?:was|is) (?:an?|the))<word>{1,10} ¤'  # took Shop down on ¤
          - '¤<when>(?:[\w§-]+ ){0,4}<own>(?:<remark>{0,2} <hit> |\.)'  # on ¤ a network fault hit
          - '<failure><word>{0,8} ¤|¤(?:(?! was | were )[^#;]){0,80}(?: was | were )?<failure>'
        sole: ['@[^#;]*¤|¤[^#;]*@']
        unless: ['<after_a_fault><near>¤|¤<near><after_a_fault>|¤,? (?:\w+ )?(?:after|before) @']
        never:
          - '<of_another>|<other_field>'
          - '(?:ended|closed|resolved|recurred|reopened|until|again)<when>¤'
          - '¤(?:까지|[^#,;]{0,40}(?: again|재발(?! ?방지)|다시))'
          - '(?:post-?mortem|rca|review)(?: <helper>){0,2} \w+ <when>¤'
      "*.rto_minutes":
        firm:
          - '<labelled>|¤ \(?rto'
          - '(?:rto|objective|target|목표)\S*(?: [^ #]+){0,3} ¤'
          - '<objective>(?: [^ #,]+){0,6} (?:(?:with)?in|inside) ¤'  # must be back within ¤
        loose:
          - '<bare>|<label_after>|(?:within|and|for|§|@)\S* ¤'
          - '(?:<objective>|<label>)[^;]{0,80}¤|¤[^#;]{0,30}(?:<objective>|이내)|¤ ?[내안](?:에|으?로)'
        never:  # what happened once
          - '(?:brought|got|had|came|was|were|(?<!be )(?<!is )(?<!are )(?<!ing )(?<!and )re(?:stor|cover|sum)ed) (?:(?!<objective>|to )[^ #,]+ ){0,5}(?:in|within|after) (?:\w+ )?¤'
          - '(?:(?:actual|measured|average|mean|achieved)(?: \w+){1,3}|recovery time was)<gap>¤|<label> by ¤'
          - '(?:실제|실측|평균|이번) (?:(?!목표)\S+ ){1,2}¤|¤ ?(?:만에|초과)|복구 ?시간은 ¤이?[었였]'
          - '¤ ?(?:이내|안|내)에? (?:\S+ )?(?:복구|복원|정상화|재개)(?:했|하였|되었|됐)'
      "*.memory_gb":
        firm: ['<labelled>|<label_after>']
        loose: ['¤']
        never:  # a share of it, or a change to it
          - '(?:add(?:ed|ing)|using|removed|freed|(?:leak|consum|reserv)\w+|peak\w* at|of which(?: [a-z]+){0,4}) (?:another |about )?¤'
          - '(?:heap|cache|jvm|process|pool|§) (?:uses|takes|gets|needs|is given) ¤'
          - '(?:free|available|used|spare|여유|가용|남은) (?:memory|ram|메모리)<gap>¤'
          - '¤(?: of \w+)?(?: <helper>){0,2} (?:free|unused|in use|reserved)'
          - '¤[을를만이가]? (?:추가[했하로]|점유|회수|남[았아])'
      "*.environment": &word  # may describe another noun
        firm: ['(?:is|was|as)(?: \w+)? (?:an?|the|our) ¤', '(?:is|was|went|in|to|as|at|(?:rat|grad|declar)ed|regraded) ¤', '¤ <label>']
        loose: ['¤']
        unless:
          - '(?:from|with|against|mirrors|(?:connect|talk)s to) (?:the |our )?¤ (?!<small_word>)[a-z]+'
          - '¤ (?!<small_word>|(?:\w+ ){0,2}<machine>)[a-z]+'  # the ¤ suite
          - '¤ (?!(?:\S+ )?<machine>)\S+[을를의에와과] '
        never: ['(?:(?:copy|clone) of|like|unlike) (?:the )?¤', '¤ (?:data|데이터(?!베이스))']
      "*.status": *word
      "*.severity": *word

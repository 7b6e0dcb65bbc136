# The gate's grammar. Matched against lower-case text, as whole words where they are English.
checks:
  wording:
    denials:
      - 'not|never|cannot|neither|nor|no longer|no more|\w+n''t'
      - 'used to|originally|formerly|previously|former|until recently|ceased|stopped (?:using|running|calling|being)'
      - 'no (?:\w+ )?(?:dependenc|impact|effect|link|connection|relation|failover|access)\w*'
      - '(?:instead of|rather than|other than|except(?: for)?|excluding|unlike|without|independent of)(?! \w+ing)(?= (?:[^ .]+ ){0,5}(?:§|$))'
      - '(?:removed|withdrawn|uninstalled|detached|decommissioned|retired|deleted|evicted) from|dropped its|hand(?:ed|s) (?:over )?$|(?:took|taken|inherited) (?:over )?§ (?:over )?from $|^no (?![.\d§])|no(?:ne|thing) of|decided against|avoid \w+ing|failed to (?:install|deploy|migrate|move)|(?<=§ )once|left(?: the)? $'
      - 'step(?:ped|s) down|resigned|outgoing (?:owner|manager|lead)|handed over by $'
      - '(?:기존|예전|과거|이전|종전|당초|처음)에는|한때|(?:작년|지난 ?\S+|얼마 전)까지'
    plans:
      - 'will|would|shall be (?:moved|migrated)|might|\w+''ll'
      - '(?:plans?|planning|planned|intends?|expects?|expected|going|due|about|supposed|set(?= to (?:run|move|be))|hopes?|wants?) (?:is )?to'
      - '(?:scheduled|slated) (?:to|for) (?:be )?(?:mov|migrat|deploy|upgrad|replac|host)\w+|(?:scheduled|slated) to run on'
      - '(?:is|are) to|to be (?:moved|migrated|deployed|hosted|upgraded|replaced|assigned)'
      - '(?:may|could|should|must) (?:\w+ )?(?:move|migrate|moved|migrated)|(?:is|are) (?:moving|being (?:moved|migrated))|(?:may|could) (?:run|depend|be (?:hosted|deployed))|^(?:plan|to-?do)(?=:)|(?:(?<=§ )|^action: (?:\w+ ){0,3})to (?:move|migrate|deploy|install|upgrade)'
      - 'planned(?! (?:maintenance|outage|downtime))|propos(?:e[sd]?|al)|considering|(?:recommend|suggest)\w* (?:\w+ing|that)|plan is|in (?:the )?future'
      - '(?:talk\w*|thought|thinking|spoken?|idea|option|possibility) (?:about|of) \w+ing|(?:discuss\w+|debat\w+|considered|look\w+ (?:at|into)) \w+ing|(?:(?!finished|completed)\w+ed|of|about) (?:moving|migrating|putting|switching|upgrading)'
      - 'next (?:week|month|quarter|year)|if (?:§|it) (?:ran|were)'
      - '(?:needs?|requires?|recommends?) (?:at least|a minimum of|another|an extra)|(?:should|ought to) (?:have|be (?:hosted|deployed))|yet to|(?:requested|asked for|ordered|suggest(?:s|ed)|recommend(?:s|ed)|rejected|wants?) (?:an? [\w ]{3,30} of )?$'
      - '향후|추후|내년|다음 (?:달|분기)'
    closing_denials:
      - '(?:is|are|was|were|ha(?:s|ve) been) (?:\w+ )?(?:withdrawn|removed|cancell?ed|dropped|retired|decommissioned|rejected|abandoned|unaffected|wrong|incorrect|obsolete)'
      - '^ ?[(,:-]? ?(?:withdrawn|removed|cancell?ed|retired|decommissioned|unaffected|no longer \w+)'
      - '^ (?:is|are|was|were) (?:not|no longer)|^ (?:is|are|was|were)n''t|^ no (?:more|longer)\W*$|^ (?:before|prior to) the (?:migration|move|cut-?over)|^ until (?:last|recently|\d{4}|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*'
      - '않|아니|아닌|아님|아닙|아냐|못 ?[하한했함합]|(?<![가-힣])안 ?(?:[하한했함합되된됨쓴]|돌)|(?<!주)무관|없(?:[다었음고으는]|습)'
      - '미(?:사용|적용|구동|운영|연동)|제외|폐기|폐지|철거|철수|철회|취소(?:되|됐|됨|했)|해제|(?:제거|삭제|무산|반려|기각)(?:되|됐|됨|했|하였)'
      - '^(?: 서버)?에서 (?:내렸|내려졌|뺐|빠졌)|(?:운영|구동|사용)[을이]? ?(?:종료|중단)(?:했|하였|함)'
      - '(?:구동|운영|동작|담당|사용|의존|관리|맡|돌)(?:[하되]?고 있)?(?:되었|됐|하였|했|이었|였|었|았)(?:으나|지만|던|었)|(?:구동|운영|동작|담당|사용|관리)[되하]던'
      - '(?:배포|설치|구동|사용|실행)(?:하지 [마말]| ?금지)'
      - '^[가-힣]{0,2} (?:서버 )?(?:대신|말고|달리)'
    closing_plans:
      - '(?:is|are|was|were|ha(?:s|ve) been) (?:\w+ )?(?:planned|proposed|postponed|deferred|under (?:consideration|review|discussion))'
      - '^ ?[(,:-]? ?(?:planned|proposed|to be \w+ed|tbc)(?! (?:maintenance|outage|downtime))'
      - 'next (?:week|month|quarter|year)|in (?:the )?future|\?$'
      - '예정|계획(?:이|입|임|중| 중|하|$|[.)])|(?:검토|논의|협의|고려|준비) ?(?:중|하고|한다)|(?:이전|이관) ?(?:하고 있|중)|추진|보류|려고|고자|[할될길] 것(?:이|입)|기로 (?:했|하|함|결정)'
      - '(?:증설|이전|이관|배포|설치|업그레이드)(?:해야|하면|해서는|하겠|[이가]? ?(?:필요|요청))'
      - '방침|방안|전망|권고|권장|(?<=[기하꾸리이쓰넘])자(?:는|고)|(?:얘기|이야기|의견|제안)[이가만도] (?:있|나[왔오온])|옮기겠|[할될길릴] (?:생각|가능성|수도)'
    outdated: ['(?:old|previous|former|original) (?:ip|address|number|phone|owner|version|e-?mail)', '(?:기존|이전|예전|변경 전|(?<![가-힣])[구전]) (?:ip|주소|번호|연락처|담당|버전)|전임 (?:담당|관리)|전임자']
    near_misses:
      - '(?:could|may) (?:\w+ly |well |also )?have (?:\w+ed|been|hit|taken|spread|brought|gone|cost|left)'
      - 'threaten\w*|(?<!as )(?<!as we )(?:feared|worried|afraid)|(?:fears?|concerns?|risk|danger) that|(?:at|a|in) (?:risk|danger) of|risked|came close to|(?:escaped|avoided) $'
      - '(?<!the )(?<!a )(?:nearly|almost) (?:\w+ed|took|hit|brought|went|spread|became|lost|broke)'
    closing_near_misses:
      - '^ (?:(?:was|were) )?(?:at risk|in danger|threatened|(?:nearly|almost) (?:\w+ed|hit|taken|went)|could have)'
      - '^(?:\S*(?<![어해여아라춰돼져])(?<![^에]서) ){1,3}\S*[할될질칠갈줄을날릴출길] (?:우려|위험|뻔|수도? 있었)|^\S* (?:\S+ )?\S+까 (?:걱정|우려|봐)'
      - '^\S*(?: 중단| 장애| 영향| 확산)?[이가도]? (?:우려(?:되|됐|됨)|직전)'
    superseded:
      # moved Shop from ¤; was upgraded to # from ¤; taking it from ¤ to #; #, up from ¤
      - '<changed> (?:(?:it|them|[@§]|(?:[@§]''s|its|the) \w+(?: of @)?|away|over|across|back|up|down|t?here) ){0,2}(?:from|off|out of) <small>¤'
      - '<changed> (?:[^ ,;]+ ){0,4}to (?:\S+ )?#(?: [^ ,;]+){0,2} from <small>¤'
      - '<changed> (?:(?!and |to )[^ ,;]+ ){0,5}from <small>¤(?: [^ ,;]+){0,2} to (?!\w+ (?:the|an?) )'
      - '(?:went|gone|grew|rose|fell|(?:taking|took|brought) (?:it|@)|taken|passed|shipped|move|change|upgrade) (?:[^ ,;]+ ){0,3}from <small>¤(?: [^ ,;]+){0,2} to <small>#'
      - '(?:#[^¤.]{0,20}\W(?:up|down)|joined #) from <small>¤'
      # # (was ¤); logged as ¤ but regraded #; had ¤ but now has #
      - '(?:\( ?(?:was|old)|initially|at first):? (?:[a-z]+ ){0,2}¤(?![^.]*(?:still|remain|stay))'
      - '¤[^¤§#]{0,40}?(?:[,;.]| but| and| until| before) (?:<then> ){0,5}(?!extend|\w+ing)(?:<changed>|became|ended up) (?:it |@ )?(?:to |as |with |by )?<small>#(?! (?:if|when|for))'
      - '(?:was|were|had|ran)(?: [a-z]+){0,2} ¤[^¤§#]{0,20}(?:[,;.]| but) (?:it |is |are ){0,2}now (?:(?!also)[a-z]+ ){0,2}#'
      - '(?:was|were|had|ran)(?: [a-z]+){0,2} ¤(?: of \w+)? before the (?:upgrade|rebuild|change|resize)'
      - '(?:replaced|, replacing|succeeded) ¤(?!''s)|¤ (?:was|has been) (?:replaced|succeeded)|¤ until # (?:took|replaced)'
      - '¤ (?:has )?(?:handed|passed|transferred) (?:over )?(?:\w+ of )?(?:@|it) (?:over |on )?to'
      - '(?<![→>] )(?<![→>])¤ ?(?:→|-+>) ?(?:#|\d)'
      # ¤에서 #로 바뀌었다; ¤였으나 #로 상향됐다; ¤였는데 지금은 #; #(기존 ¤)
      - '¤<title>(?:에서|에게서|[을를]) #\S*(?: \S+){0,2}(?:로|에게) (?:\S+ )?<changed>'
      - '¤에서 #으?로,'
      - '(?<!@ )¤<title>(?:에서|에게서) (?:\S+ ){0,2}(?:[^ ]*[a-z\d§팀][가-힣]{0,3}|[가-힣]{3} [가-힣]{2,3})(?:로|에게) (?:\S+ )?<changed>'
      - '¤[^¤§#.]{0,15}(?:다가|[한된] [뒤후]|[었였았했됐](?:으나|지만|는데|고)),? (?:[^ §]+ ){0,4}#\S* (?:\S+ )?<changed>'
      - '¤[^¤§#.]{0,15}[었였았했됐](?:으나|지만|는데|다가|고),? (?:지금|현재|이제)\S* #'
      - '(?:\(기존|\(종전|변경 전):? ¤|(?:원래|당초|종전)[은는]? ¤\S*[었였]'
      - '¤<title>(?:으?로부터|에게서) (?:\S+ ){0,2}(?:인수|넘겨받|인계받|이어받)|¤<title>의? 후임'
      - '¤<title>[은는이가] (?:\S+ ){0,3}#<title>에게 <changed>'
    terms:  # with those of statements.yaml
      changed:
        - '(?:mov|migrat|relocat|transferr|chang|switch|reassign|renumber|renam|correct|amend|revis|convert|rehost|replac)(?:ed|ing)|rebuilt|taken(?= off)'
        - '(?:(?:up|down|re)grad|reclassifi|promot|demot|escalat|rais|lower|increas|reduc|resiz|doubl|halv|expand|extend|shorten|tighten|relax|bump)(?:ed|ing)|cut'
        - '(?:이전|이관|이설|이동|변경|교체|전환|정정|수정|조정|증설|확장|축소|단축|업그레이드|상향|하향|격상|재분류|승진|인계)(?:[을를]? ?완료| 조정)?(?:[을를] 마[쳤침]|했|하[였여고]|해|[됐돼]|되[었어]|되면서|[한된] [뒤후]|[됨함]|[.,)]|$)'
        - '바[뀌뀐꿨꾸]|옮[겼겨]|넘어[갔왔]|넘겼|늘[었렸어려]|줄[었였어여]|올[렸랐]|내렸|[올내][라려]갔|낮[췄아]'
      then: ['when|it|this|we|@|was|were|ha(?:s|ve|d)|been|later|since|then|soon|\w+ly']
      small: ['(?:(?:the|an?|about|version|tier|level|host|server|postgresql|mysql|oracle) |[£$€₩] ?){0,2}']
      stops: ['stops|fails|dies|crashes|(?:is|goes) (?:down|offline)|is (?:stopped|unavailable)']
      is_unusable: ['(?:cannot|can''t|(?:do|does|will|wo) ?n[o'']t) (?:be (?:used|reached|opened)|work|run|start|function)']
      title: ['(?: [가-힣]{1,3}?)?(?:\([^()]*\))?']
    changes: [to]
    hedges:
      - '(?:i|we|people|some|many) (?:think|believe|guess|assume|suspect)|probably|possibly|perhaps|maybe|suppose|assuming|imagine|(?:could|may) be (?:on|in|at)|presumably|supposedly|allegedly|apparently'
      - '(?:not sure|unsure|unclear|unknown|check|confirm|ask) whether|not sure|unconfirmed|(?:seems?|appears?|believed|thought|rumou?red) to|(?:not true|false|a myth) that'
      - 'between \d+ and \d+ ?(?:cores|gb|minutes|hours)'
      - '(?:(?:less|more|fewer) than|supports up to) \d+ ?(?:cores|[gt]b)|\d ?(?:코어|[gt]b) ?(?:미만|초과)'
      - '것 같|(?<![가-힣])아마도?(?= )|추정|듯(?:하|합|함|싶)|것으로 보[이인임입]|미확인|불확실|[는인]지 (?:확인|모르)'
    inner_denials: ['(?:않[는은]|(?<!§[이가] )아닌|예정인|무관한|[되하맡]던(?! 중)|^에 있던|(?:배포|설치|이전|이관)[할될]|옮길) (?!때|경우|시)']
    retractions:
      - '(?:(?:[,;-] )?(?:but|though|although|yet|however,?) |[,;.!-] )(?:\S+ ){0,3}?(?:that|this|which|it)(?: (?:claim|entry|report|statement|information|page|figure))?(?:''s| is| was| has| had| (?:later )?turn(?:s|ed) out| prove[ds])?(?: (?:been|to be|since|now|later|simply|plainly|actually|long|quite|found|shown|proved))* (?:false|untrue|wrong|incorrect|inaccurate|mistaken|an? (?:mistake|error|typo|myth|misunderstanding)|disproved|ruled out)(?= ?[.,;:!)]|$| and| since| now| as)'
      - '(?:(?:[,;-] )?(?:but|though|although|yet|however,?) |[,;.!-] )(?:that|this|which|it)(?:''s| is| was)(?:n''t| not| no longer| never) (?:true|so|correct|right|accurate|the case)(?= ?[.,;:!)]|$| and| any)'
      - '(?:(?:[,;-] )?(?:but|though|although|yet|however,?) |[,;.!-] )(?:in fact,? )?(?:it|they|he|she) (?:(?:does|do|did|is|are|was|were|has)(?: not|n''t)|no longer (?:does|do|is|are)|never (?:did|was))(?: any ?more)?(?=[.;!]|$)'
      - '(?:(?:으나|[이였]나|지만|는데|텐데),? |(?:다|라)는 (?:것|말|얘기|이야기|보고|주장|내용|정보|기록)[은는] |\. )(?:(?:그러나|하지만|이는|이것은|그것은|그건|이건|확인 결과|확인해 보니|실제로는|지금은|모두|전혀),? ){0,3}(?:사실(?:이 아[니닌님닙]|과 [다달]|무근)|잘못(?:된 (?:정보|내용|것|기록|보고|값)|이[다었]|입니다)|틀[린렸립]|오(?:기|보|타|해)(?:[다로임였입]|$)|그렇지 않[다았습음])\S*'
    contrasts: ['but|although|though|whereas|however|; |으나|지만']
    plan_headings: ['planned(?! (?:maintenance|outage|downtime))|proposed|proposals?|roadmap|to-be|future|out of scope|rejected|withdrawn', '향후|예정|(?:이전|이관|도입|증설|구축) ?계획|로드맵']
    harmless:
      - '(?:if|when|whenever|unless|should|once) (?:[^ ,]+ ){1,5}?(?:\w+n''t|not|cannot|no longer)'
      - '(?:\w+n''t|not|cannot|never) (?:\w+ ){1,4}without|not (?:only|just|respond|answer|start|reachable|be reached)|without (?:delay|downtime|loss|notice)'
      - '(?:will|would|(?<=\w)''ll) (?:\w+ly |also |then )?(?:fail|switch|take over|takes? down|stop|go down|break|be affected|find|see|continue|keep|(?:go|carry) on|remain|stay|still|patch|reboot|be (?:down|unavailable|offline|patched|restarted|rebooted))'
      - '(?:not|\w+n''t|never) (?:forget|know|reali[sz]e|notice)d? that'
      - '^[은는이가도] (?:변경|바[뀌꾸]|달라)\S* 않.*|(?:넉넉|충분|부족|여유)\S* [않없]\S*|밖에 (?:되지 않|안 ?[되된됩돼])\S*|(?:not|\w+n''t) (?:meet|hit)'
      - '(?:not|cannot|\w+n''t|will) (?:yet |been |be )*pa(?:y|id)|(?:입금|지급|납부|송금)\S* (?:않|못|예정|안 ?[되됐])\S*'
      - '^에서 \d\S*로 .*'  # what is to be changed holds for now
      - '(?:not|no) (?:more|longer|later) than|(?:must|should|may|shall) not exceed'
      - '없이는?(?= )[^,]*|(?:않|없|아니)(?:으면|을 (?:때|경우|시)|는 경우|면)|(?:응답|접속|처리)\S* (?:않|안 ?되|못)\S*|밖에 없\S*|않도록|않[는은] (?:장애|문제|현상|오류|증상)|뿐(?:만)? ?아니라'
      - '(?:문제|이상|차질|중단)(?:가|이|는|은)? ?없\S*|(?:으면|어서는|하면) 안 ?[되된됨]\S*'
    clause_openers: ['but|because|although|though|while|whereas|however|since|so|if|when|whenever|unless|which|whose|who|where', '(?:against|versus|compared (?:to|with))(?= \d)', '; |(?<=, )(?:and|yet) (?!§)|(?<= )[-→] (?=[a-z]+ )']
    clause_closers:
      - '(?<=[가-힣])(?<![참창재보경신최광사로])고(?! 있| 싶| 한| 함| 합)(?=[ ,])'
      - '(?<=[가-힣])(?:며|지만|으나|[는인은던]데|므로|으니|니까|때문에|면서|[어아해라여돼]서|아니라|말고)(?=[ ,])'
      - '(?<=[으하되추이나가지기리우])면(?=[ ,])|(?<=[가-힣][가-힣])라(?=,)|(?:(?<=있)어|(?<=이)라)(?= (?![하한할합보본볼]|부르|생각))|(?<=소속)으로(?=[ ,])|(?<=담당)으로(?=,)'
    relatives: ['which|whose|who|where', ', (?:an?|our|the) (?:[\w.-]+ ){1,4}(?:that|(?:\w+ed|running) (?:on|by|in|at))', ', (?:an?|the) (?:(?!is |was |has |had |\w+ed )[\w.-]+ ){5,8}that']
    appositions: ['^(?:its|their|his|her|the|our)(?: [a-z-]+){1,3}, $']
    remarks:
      - ', (?:(?:an?|our|the|its) (?:(?!is |was |has |runs |lives |sits )[\w.-]+ ){1,5}|(?:hosted|deployed|installed|located|housed|managed|owned|supplied) )(?:on|in|at|by|from) (?:the )?'
    modifiers:
      - '(?:,? (?:메모리 )?\d\w*)?(?:짜리|(?<=[가-힣a-z])인|(?: 기반| 사양| 소속)?의| (?:담당|운영|관리|소속)(?: ?(?:부서|조직|팀|자))?인)'
      - '(?:에|에서|[이가을를]) (?:\S+[어아해돼가라려고] )?(?:있는|[가-힣]{2} 중인|[가-힣]{2}[하되]는|(?:설치|배포|위치|납품|공급|개발|탑재|발행)[한된]|보내온|맡[은는]|쓰는|갖춘|가진)'
    unmodified:  # "Shop을 운영 중인 web02로 옮긴다", "Shop의 web02 이전"
      - '[을를이가]§(?: \w+?)?으?로|의§ (?!사원|주임|대리|[과차부팀실]장|[선책]임|수석|매니저|님|씨|(?:서버|서비스)[은는이가을를에])|.§[은는이가] 없'
    assigners: ['(?: of \w+| rto| (?:recovery )?(?:target|objective))? for', '(?: [\w.]+){0,3} (?:called|named)', ' of (?:memory|ram) (?:in|on|to)']
    attachers: [of|from]
    conditions: ['if|when|whenever|during|should|once|because|since|[가-힣]면(?=,? ?$)']
    other_subjects:
      - '(?:the|an?|our) (?:[\w-]+ ){1,4}?(?:is|are|has|[a-z]{2,}[^su\W]s)(?= )'
      - '^(?:and|but|while|whereas|[;,]) (?!(?:it|they|he|she|this|that|also|now|still|then|later|often|again|not|is|are|was|has|have|run|live|\w+(?:ly|ed|s)) )[a-z]+ (?:is|are|has|on|[a-z]{2,}[^su\W]s)(?= )'
      - '\w{2,}(?<![하되있없에로])(?<!현재|지금|이후|일부|에서|부터|까지)[은는](?= )|¤에서는 \w{2,}[이가](?= )'
    strangers:  # the group is the word for the thing
      - '(?:the|an?|our|its) (?:[\w-]+ )?(hypervisor|switch|router|firewall|proxy|gateway|balancer|bastion|jump (?:host|box|server)|san|nas|printer|laptop|idrac|ilo|bmc|vip|monitoring \w+|review|meeting|post-?mortem|retrospective)(?:''s \w+| underneath| above)? (?:is|was|has|had|runs|uses|answers|listens|took|sits) (?:(?!it |that )\S+ ){0,3}¤'
      - '(?:(?:the|an?|our|its) ((?:old|other|spare|previous|neighbou?ring|test|backup|standby) (?:host|server|machine|box|node|vm|one)|twin|partner|predecessor)|(?:his|her|their) (manager|boss|deputy|assistant|colleague|predecessor|successor))(?:''s \w+(?: \w+)?)? (?:is|was|has|had|can|runs|ran|uses|answers|listens) (?:\S+ ){0,3}¤'
      - '((?:previous|earlier|last \w+''s) (?:invoice|bill|balance)|(?:지난달|전월|전년) (?:청구|잔액|미납))\S* (?:\S+ ){0,3}¤'
      - '(licen[cs]es?|requirements?|quotas?) (?:covers?|allows?|is|are) (?:\S+ ){0,3}¤'
      # With no article, a subject is a name.
      - '^(?:(?:and|but|while|whereas|because|since|so|if|when|unless|although|though|[;,]) )*+((?: ?(?!(?:it|they|he|she|this|that|these|both|each|all|which|who|the|an?|our|its|their|his|her|also|now|still|then|always|only|\w+ly|every\w*|production|prod|staging|one|two|you|we|i|to)\b)[a-z]+\b){1,2}) (?:also |now |still )?(?:(?:runs|depends|is (?:hosted|deployed)) on|has|can be reached (?:on|at)) ¤'
      - '(?<!\w)(?!운영|개발|현재|지금|이후|이것|이는|평소|평상|실제)(\w{2,})(?<![하되있없에로터지서는])[은는] ¤(?: 서버)?에서 (?:구동|동작|운영|실행|돌)'
      - '(?<!\w)(하이퍼바이저|스위치|라우터|방화벽|프록시|로드밸런서|스토리지|모니터링 \w+?|회의|보고회|(?:다른|나머지|기존|예비|백업|테스트|점프) (?:장비|서버))(?:의 \w+)?[은는] (?:\S+ ){0,2}¤'
    nouns:
      - '^(?:[^,¤]{1,40}, )?+(?!(?:(?:we|i) (?:have |also |then )?(?:went with|settled on|chose|installed|put|fitted|assigned|allocated)|there|with|\w+ed (?:with|on|in|at|as|by)) |[^ ]*[가-힣]|¤ ?[가-힣]|[^,]*(?:agreed|signed off) an? )((?:(?!(?:is|was|has|had|runs?|uses?) )[^ ¤]+ ?|¤ ?){1,3})'
      - '(?:an? |(?:the|our|its) (?!new |same ))(minimum|recommended|[\w-]+(?= (?:host|server|machine|box|node|vm|one|service|database)\b))'
      - '(?<!\S)(?!총 |모두 |각각 )[가-힣]+(?<![은는이가을를에로서고며면도의와과])(?= (?:[가-힣]+ )?¤)'
      - '(?:the|an?|another|each|every|our) (?:[\w-]+ ){1,2}(?=with |running |¤|is |was |has )'
      - '(?<=¤)(?: of \w+)? (?:for|to|on|in|per) (?:the |each |an? |every |our )?(?!total|all)([a-z]+(?: [a-z]+)?)'
      - '(?<![\w¤])(?:[가-힣a-z]+|§)(?<![하되있없에로때서])[은는이가을를](?= )'
      - '^(?:[가-힣a-z]+|§)(?<![은는이가을를에로서고며면할된한])(?= (?:\S+ )?\S+[은는이가] )|(?<![\w¤])(?:[가-힣]+|§)(?:에는?|에서는|마다|당|용으로)(?= (?:\S+ )?¤)'
      - '^¤ \w+s (?:our|the|an?) ([a-z]+(?: [a-z]+)?)'
    own_modifiers: ['the|its|this|that|our|same|current|total|final|main|primary|fixed|static|internal|day-to-day|daily|\w+ed|\w+''s|and|with|of|for|on|in']
    aspects:
      - 'specs?|specifications?|sizing|configuration|build'
      - '사양|스펙|구성|규격|설치|증설|^(?:현재|지금|이번|최종|실제|평소|기본)'
    verbs:
      - 'is|are|was|were|has|have|had|does|did|will|would|can|cannot|could|must|should|may|ran|took|went|hit|froze|\w+n''t'
      - '(?:told|sent|gave|wrote|got|saw|said|came|spoke|met)(?= \S)|(?<=§ )(?:found|made|kept|bought|sold)'
      - '(?:(?<=§ )|(?<=^both ))(?:do|run|stand|live|depend|rely|use|host|fail|call|need|manage|own|look|belong|serve|share|sit)'
      - '(?!(?:servers|services|nodes|systems|databases|instances|teams|machines|cores|minutes|hours|days|its|this|perhaps|always|towards|besides|as|ips)\b)[a-z]{2,}(?:ed|[^su\W]s)(?= \S)'
    pronouns:
      - '^(?:\S+ ){0,3}?(?:it|they|he|she)|^(?:\S+, )?(?:its|their|his|her|this|these|both|each)'
      - '(?:on|for|to|by|after|with|without|of|hosts|runs|owns|manages|supplies|uses|gave|given|affects|affected) (?:it|them|him|her)|(?:is|as) its'
      - '(?<![가-힣])(?:그는|그녀|그의|이는|이것|그것|이곳|그곳|그쪽|여기|이들|둘 다)|^(?:이|그|해당|본) (?!§|[때후전외밖]|경우)'
    carriers: ['^(?:(?:,|and|but) )*(?:it|they) ']
    plurals: ['both|they|their|these|those|all of|each|모두|둘 다|이들']
    duals: [both, 둘 다, 두 대 모두]
    pairs: ['^(?:both|the two)(?: of them| (?:new )?(?:servers|hosts|machines|boxes|nodes|vms|services|applications|databases))? (?!§|the |[a-z]+s )', '둘 다|(?<![가-힣])두 (?:대|서버|장비|노드|서비스|db)(?: 모두| 다|[은는])']
    pointers: ['this|that|these|those|the|the same|the new', '(?<![가-힣])(?:이|그|해당|본|동|위|같은|두)(?= )|^(?=(?:장비|서버)[은는] )']
    references: {System: ['(?:box|node|hardware)(?! (?:in|at|of|on|next|under|beside) )']}
    conjunctions: ['and (?:to|from|with|by|at)', and|or|nor|as well as|plus, '[,&/·+]|및|또는|그리고|과|와|이나|나|랑']
    in_order: [respectively|in that order, 각각|순서대로]
    descriptors:
      - 'the|its|their|an?|both|also|on|in|hosts?|servers?|nodes?|services?|databases?|db|teams?'
      - 'mr\.?|ms\.?|dr\.?|primary|standby|secondary'
      - '서버|서비스|시스템|장비|노드|데이터베이스|님|씨|사원|주임|대리|과장|차장|부장|팀장|실장|이사|선임|책임|수석|매니저|프로'
    adverbs: ['in fact|actually|currently|today|now|also|instead|at present', '실제로는?|현재는?|지금은?|또한|참고로|평소에는|현행']
    name_heads: ['포털|포탈|게이트웨이|허브|플랫폼|콘솔|대시보드|센터|데이터센터|idc|dc|services|systems']
    name_bounds:
      - 'i|(?:mon|tues|wednes|thurs|fri|satur|sun)day|january|february|march|april|june|july|august|september|october|november|december'
      - 'inc|ltd|limited|llc|llp|plc|gmbh|corp|co|주식회사|prod|production|staging|dr|rpo|sla|vm|java|python|windows|linux'
      - '및|등|또는|장애|점검|관련|전체|신규|기존|사내|당사|시|후|전|중|내|측|솔루션|프로그램|업무|기능|화면|접속|로그|배포|재기동|복구|운영|오류|중단'
    copulas: [is|are|was|of|about, '[:=은는이가]']
    descriptions: ['(?:our|their)(?: [a-z]+){1,2},', '(?:[가-힣]+ )?[가-힣]{2,}인(?= )']
    before_numbers:
      - 'ha(?:s|ve|d)|been|were|to|from|(?:for|on|in|with) §|while|whereas|but|only|just|still|then|x|a|the|its|it|(?:in )?total|counts?|number|각각|총|모두|기존|수|개수|값'
      - '(?:set|stands|stays|stayed|remains|unchanged|rated|fixed)(?: at)?|went|goes|gets|got|(?:rais|lower|increas|reduc|chang|doubl|upgrad|downgrad|mov|resiz)ed|cut|up|down'
    after_numbers:
      - 'and|or|but|so|yet|while|whereas|because|since|as|if|when|unless|until|after|before|which|that|with|without|plus|then|than|once|even|whatever|whenever|regardless|no|not|right|every'
      - 'in|on|at|to|for|from|by|of|per|under|over|across|against|versus|during|following|is|are|was|were|has|have|had|will|can|must|should|may|would'
      - 'an?|the|its|each|apiece|both|total|overall|only|too|again|here|there|max|maximum|flat|available|onboard|downtime|restore|recovery|last|this|instead|\w+(?:ly|ed)|running|including|starting|according'
      - '및|또는|유지|할당|적용|이상|이하'
    counted_nouns: ['(?<=[개대])의 [가-힣a-z]+', '(?<=[gtm]b) of (?!(?:its|which|that|the|it) )[a-z]+']
    plain_counters: [개, ea, each]
    particles:
      - '은|는|이|가|을|를|의|에|에서|에게|께서?|한테|으로|로|로서|로써|와|과|랑|도|만|나|부터|까지|보다|처럼|대로|마다|뿐|밖에|용|측|간|쪽|씩'
      - '다|며|고|라|라는|라고|란|면|므로|지만|인|인데|임|입니다|였\w*|었\w*|에요|예요|되었\w*|됐\w*|됨'
      - '님|씨|사원|주임|대리|과장|차장|부장|팀장|실장|이사|선임|책임|수석|매니저'
    name_endings: [은|나|도|만|용|인|란|임]
    subject_particles: [은|는|이|가|께서|도]
    topic_particles: [은|는]
    possessives: ["'s", 의]
    abbreviations: ['inc|ltd|co|corp|no|nos|reg|mr|mrs|ms|dr|st|vs|approx|ext|tel|ver|dept|e\.g|i\.e', 'jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec']
    names:
      Person: ['(?<!\w)[가-힣]{2}[^\W팀부실과의는을를에로고며서](?= (?:사원|주임|대리|과장|차장|부장|팀장|실장|선임|수석|매니저))']
    short_names:
      Person: ['(?<![\w-])[A-Z][a-z]+(?![\w@-]| [A-Z\d])', '(?<!\w)[가-힣](?=( (?:사원|주임|대리|과장|차장|부장|팀장|실장|선임|책임|수석|매니저)))']
    properties:
      ip:
        other_labels:
          - '(?:gateway|gw|dns|ntp|netmask|subnet(?: mask)?|resolver|nameserver)(?: server)?(?: ip)?(?: address)?'
          - '(?:through|via|against|uses) (?:the|an?|our) (?:[\w-]+ ){1,2}at'
          - 'pings|(?:connects|talks|sends \w+|forwards(?: \w+)?) to|(?:connections?|traffic|requests?) from'
          - '(?:게이트웨이|넷마스크|서브넷)(?: ?(?:ip|주소))?'
      cpu_cores:
        cues: ['v?(?:cores?|cpus)|processors|\d ?c|xeon|epyc']
        loose_labels: ['cpus?|processors?|프로세서|xeon|epyc']
        modifiers: [' (?:core|cpu)$']
        compounds:
          - '\w+¤[\d.]+ (?:v?cpus?|cores?|코어) ?:? ?\d{1,4}(?= ?(?:$|[,;/)|]|\.(?!\d)|v?cores?|코어|개(?!의)|ea)| \w+:? \d)'
          - '¤\w+ ?[개대]의? ?(?:코어|cpu) (?!및|기반|장비|가상|물리|또는|그리고|탑재|장착|할당|구성|사양|보유|사용|기준|이상|규모|모두|전부|중|메모리|램|코어)[가-힣]+'
        pieces: &factors
          - '(?:(?<![\w.])\d{1,2} ?[x×*] ?|(?:two|four|six|eight|dual|quad|twin) |(?:소켓|슬롯|cpu|개)당 )¤'
          - '¤(?: [a-z\d]{3,7})? ?[x×*] ?\d{1,2}(?![\d.]| ?[gt]b)|¤ ?[x×*] ?\d+ ?[gt]b|¤ (?:\w+ )?per (?:socket|cpu|processor|slot|module|dimm)'
          - '¤(?:짜리)? (?:(?:메모리|램|모듈|cpu) )?(?:\d+ ?|[두세네] |여[섯덟] )(?:개|장|ea|소켓)'
          - 'windows server ¤'
          - &one_of '¤ of (?:the|our|its|their|them|these|those)'
      memory_gb:
        cues: ['v?(?:core|cpu)s?|\d ?c|ha(?:s|ve|d)|with|spec\w*|siz\w+|upgraded|box|vm|machine|ddr\d|ecc|코어|사양|스펙|증설']
        other_labels: ['(?:(?!and|with|plus|of|ram|memory)[a-z]+ )?(?:disks?(?: space)?|drives?|volumes?|storage)|ssd|hdd|nvme|swap|heap|vram|(?:gpu|video|그래픽) ?(?:memory|메모리)|using|usage|free|사용량|logs?|dump|files?|backups?|data|디스크|스토리지|저장 ?공간|스왑']
        pieces: *factors
      tier:
        cues: ['[tpl]-?\d|\d ?급|단계|순위']
        ordinal: true
        modifiers: ['(?<=\d)[- ]tier$']
        other_labels: [support]
        pieces: [*one_of]
      rto_minutes:
        cues:
          - '(?:must|should|to) be (?:\w+ )?(?:back|up|restored|recovered|running)|target|objective|aims? to|tolera\w+|can (?:wait|be down)|at most|maximum|목표|허용'
          - '(?:back|up|online|available|(?:restor|recover|resum|return)\w*) (?:\S+ ){0,5}(?:within|inside)'
          - '(?:내|안)(?:에|으?로)?[는도]? (?:\S+ ){0,2}(?:복구|복원|재개|정상화|재가동|살[려린])|(?:복구|복원|재개)\S* (?:\S+ ){1,3}이내'
        other_labels: ['rpo|timeout|every(?= $)|took|w(?:as|ere) (?:restored|recovered|back(?: up)?) (?:with)?in|타임아웃|주기|간격|마다|[이가]? ?(?:걸[렸린리]|소요)|(?:not|\w+n''t) (?:\w+ ){1,2}within']
        pieces: ['¤ ?(?:and a half|반(?![가-힣])|반[이입으])|quarters? of ¤']
      os: {pieces: ['¤ (?:v?\d+(?:\.\d+)*(?![\d.]*\d| ?(?:-?bit|비트|대|개|코어|cores?|v?cpus?|[gt]b|hours|days|times))|r2|(?:enterprise )?linux|server \d+|stream)']}
      engine: {pieces: ['¤ (?:(?:enterprise )?linux|solaris)']}
      version: {pieces: ['(?:linux|ubuntu|debian|centos|rhel|rocky|sles|aix|solaris|windows(?: server)?|java|jdk|python|tomcat) ¤']}
      total: &untaxed
        other_labels: ['(?<!with )(?<!plus )(?<!ing )(?<!incl )(?<!excl )(?<!cl\. )(?<!before )(?<!after )(?<!of )(?<!ex )(?<!inc )(?<!pre-)(?:vat|tax|부가세|세액)(?![ -]?(?:포함|별도|제외|in|ex|free))']
      subtotal: *untaxed
      phone: {other_labels: ['fax(?: number| no\.?)?|팩스(?: ?번호)?']}
      date: {other_labels: ['(?:closed|held|reviewed|updated|written|published|paid|due)(?: on| by| date)?|(?:종료|검토|납부|지급) ?(?:일|기한)']}
    relationships:
      RUNS_ON:
        cues:
          - '(?:^|§[),]*|[,:(]|it|them|is|are|was|were|be|been|both|also|now|still|\w+ly|and|but|only|up|live|service|app|application|database|\)) ?(?:on|onto|in|at|from|behind)'
          - 'use[sd]?|ha(?:s|ve) (?:\w+ )?§|powers|provides|(?:sits?|sat|stays?|remains?|resides?|listens?|answers?|works?|executes?|operates?|(?:re)?start\w*|put|placed?|found|available|reachable|(?<=§ )shares?|spread|split|across|cluster\w*|load-?balanced|occup\w+|dedicated|assigned|allocated|reserved)'
          - '(?:§|it) (?:is|are) (?:stored|housed|kept|based|located) (?:on|in)'
          - '[\w-]*(?:host(?!s? §)|run|ran|serv(?!ers? §|ice)|deploy|install|mov|migrat|liv|carr|hold|node|box|machine|home|instance)\w*|(?<!the )hosts §|(?:its|the|whose) (?:\w+ )?(?:server|host)s? §(?<!on the server §)(?<!on the host §)'
          - '(?:handles|processes|takes|accepts|answers) (?:\w+ ){1,3}on|(?:is|are|as) (?:an?|the|our) (?:[\w-]+ ){1,4}on|(?:workers?|pods?|replicas?|containers?|process(?:es)?|daemons?|agents?|cop(?:y|ies)|front end|back end) on'
          - '에서|운영|가동|동작|(?:서버|호스트|장비|노드)(?![에로와])|올[라려렸]|이전|이관|옮|돌|에[는도]? (?:§\S* )*(?:떠 )?있|사용|[쓴씁]|서비스[하한합되된됩 중]|구축|구성|[이삼]중화|분산|클러스터|배치[되돼된했]|위치|띄[우운워웠]|제공|수행|[가-힣§] ?의 '
        aspects: ['^(?:서버|호스트)[은는]|^the (?:server|host) $']
        others:  # what a service leaves on a host does not run there
          - '(?:(?:§''s|its|their) (?:\w+ )?|§ )(?:log|backup|dump|export|archive|snapshot|report|metric|attachment|upload|file)s (?:are |is |live |sit )(?:\w+ )?(?:on|in|at)|(?:holds|has|hosts|carries|serves) §(?:''s)? (?:\w+ )?(?:log|backup|dump|export|archive|snapshot|report|metric)s'
          - '(?:log|backup|dump|export|archive|snapshot|report|metric)s (?:of|for|from) §(?! on)|(?:backed up|monitored|probed|archived) (?:\w+ )?(?:on|from|by|at) '
          - '(?:로그|백업|백업본|덤프|스냅샷|보고서|첨부)(?: ?파일)?[은는을를이가] (?:\S+ ){0,3}(?:보관|저장|전송|수집|쌓|남[긴기]|있)|§(?: 서버)?에서 (?:§\S* )?(?:모니터링|감시|백업)[하한합해되된됩]|에서 \S+(?: \S+)?[을를] (?:내려 ?받|받아|가져|읽어)'
        before: ['(?:runs?|running|hosted|deployed|installed|lives?) (?:on|to)']
        after: ['에서도? (?:구동|동작|실행|운영|돌)|에 (?:배포|설치|탑재)']
      DEPENDS_ON:
        outright:
          - '(?:if|when|whenever|while|once) (?:the )?¤ <stops>, (?:then )?(?:[#§],? (?:and )?){0,4}@(?:(?:,| and) [#§]){0,4} <is_unusable>'
          - '(?:if|when|whenever|while|once) (?:the )?¤ <stops>, (?:nobody can|no one can|\w+ (?:cannot|can''t)) (?:use|reach|open|(?:log|sign) in to) @'
          - '@ <is_unusable> (?:unless|until) (?:the )?¤ is (?:up|running|available|online)'
          - '@ (?:only works|works only) (?:if|when|while) (?:the )?¤ is (?:up|running|available|online)'
          - '^without (?:the )?¤,? (?:@ <is_unusable>|(?:nobody|no one) can (?:\w+ ){1,3}@)'
          - '@ <is_unusable> (?:if|when|whenever|while) (?:the )?¤ <stops>'
          - '¤(?:[이가] (?:멈추|죽으|내려가|(?:중단|다운|정지)되)면| (?:장애|중단) ?시에?),? (?:[#§]\S* ){0,4}@\S* (?:[#§]\S* ){0,4}(?:\S+ )?(?:(?:쓸|\S+할) 수 없|(?:사용|이용|접속)\S* (?:불가|못|안 )|(?:동작|작동)하지 [않못])'
        cues:
          - '(?:depend|rel[iy]|need|requir|(?<!on-)call|invok|consum|connect|talk|quer|read|writ(?!ten)|stor|sav|persist|record|fetch|pull|poll|push|publish|subscrib|send|post|submit|forward|pass|hand|ask|notif|trigger|updat|sync|import|download|upload|search|resolv|lean|entrust|offload|check|validat|verif|authenticat|authori[sz]|sign|log|load|cach|feed|serv|support|back|power|provid|suppl|integrat|delegat|access|contact|reach|request|receiv|retriev|obtain|wait|block|fail|stop|break|hang|stall|communicat|interfac)\w*'
          - '(?:based|counts?|runs?|rests) (?:up)?on (?:the )?§|built around|(?:linked|tied|bound) to|processes \w+ with'
          - 'us(?:e[sd]?|ing)|looks? (?:\w+ )?up|(?:leaves|written)(?: \w+){0,3} to|keeps?|kept|holds?|held|gets?|got|takes?|draws?|hits|puts?|sent|fed|built on|works? (?:with|off)|on top of|in front of|behind|through|via|against|without|(?:from|in|into) (?:the )?§|down|unavailable|cannot|can''t|so does|database|db|upstream|downstream|client|(?:switched|moved|migrated) (?:\S+ ){0,2}to §'
          - '의존|종속|통신|접근|위에서|호출|사용|이용|활용|참조|조회|연동|연계|연결|접속|필요|필수|요청|저장|기록|적재|보관|전달|전송|발송|인증|로그인|검증|처리|제공|기반|통[해하한]|거[쳐치친]|경유|없[이으]|읽|[쓰쓴씁써]|받|가져|불러|부[르른]|보[내낸냅]|넘[기긴겨]|맡[기긴겨깁]|바라[보본봅]|붙|물어|확인|멈|죽|중단|장애|다운|데이터|db|에 (?:있|둔|두|쌓)|[어아해]야'
        aspects: ['data|데이터|인증|로그인|^db|^the database $']
        others: ['the same (?:[\w-]+ ){1,3}as §|shares? (?:[\w-]+ ){1,4}with §|§[과와] (?:같은|동일한|비슷한) ']
        denials: ['(?:replace[sd]|supersede[sd]|\w+er than|similar to|compared (?:to|with)) §|§[을를] 대체|§보다']
        before: ['(?:depends?|dependent|relies|rely) (?:up)?on|calls|uses|needs|requires|reads from|(?:talks|connects) to']
        after: ['에도? 의존|[이가] 필요|[을를] (?:호출|사용|참조|이용)']
        before_start: ['(?:used|needed|required|called|consumed|relied on) by|(?:dependency|prerequisite|needed|required) (?:of|for)', 'serves|supports|feeds|backs|so does|takes down']
        after_start: ['(?:also )?(?:stops|fails|breaks|cannot|(?:goes|is) (?:also )?down)|(?:needs|uses|calls|(?:depends|relies) on)(?=[.,;]|$)|[이가] (?:호출|사용|의존)|도 |의 필수|[은는이가] (?:동작|멈|중단)']
      FAILS_OVER_TO:
        conditional: true
        cues:
          - '(?:fail|fall|fell|switch|tak|took|pick|step|promot|replac|replica|stand|mirror|mov|swing|redirect|cut|pair|partner|cover|back)\w*|spare|secondary|passive|down|dies?|lost|outage|unavailable'
          - '대기|예비|백업|대체|장애|넘|대신|이어|인계|승격|멈|죽|다운|중단|않으면'
        before: ['(?:fails?|failed|switch(?:es)?|falls?) ?(?:over |back )?to|replaced by|(?:standby|failover)(?: is|:)']
        after: ['으?로 (?:자동 )?(?:전환|절체|넘어|페일오버)|takes over|is the standby(?! (?:for|of))|(?:is|acts|serves) (?:\w+ ){0,2}its standby|[이가] (?:\S+ )?(?:이어|대신|인계)']
        before_start: ['(?:standby|backup|failover|spare|replica|secondary)(?: \w+)? (?:for|of)|takes over (?:from|for)|backs up']
        after_start: ['의 (?:대기|예비|백업|dr)|(?:에 )?장애 ?(?:시|가|발생)|[이가] (?:멈|죽|다운|중단)|fails?|dies|goes down|is (?:down|lost|unavailable)']
      MANAGED_BY:
        outright:  # the cue is in a later clause, which leaves both names out
          - '^¤ \w+ @,? and (?:(?:has|still|now|also|is|remains) ){1,2}(?:own|manag|maintain|support|run|look\w+ after|responsible for)\w* it'
          - '^(?:@\S* ¤<title>[이가]|¤<title>[은는이가] @[을를]) \S+[고며] (?:지금도 |현재 |계속 )?(?:운영|관리|담당)(?:한다|합니다|하고 있|[도을] 맡고 있)'
        aspects: ['care|responsibility|ownership|^(?:운영|관리|담당|책임|문의)']
        denials: ['(?:page|document|report|runbook|guide|notes?) (?:is|was|were) (?:written|drafted|reviewed|approved) by']
        cues:
          - "(?:own|manag|responsib|look|maint|operat|admin|support|contact|call|ask|escalat|pag|hand|tak|took|car|run|belong|lead|cover|assign|ring|phon|reach|question|oversee|supervis|control|keep|inherit)\\w*|charge|deals? with|(?:is|are|has|goes to|(?:stays|remains|sits|rests|lies|is) (?:with|under)) (?:now |still |the )?§|'s"
          - '(?:speak|talk|go|turn) to|does the same|(?:passed|transferred|moved|went) (?:\S+ ){0,4}to §'
          - '관리|운영|책임|소유|전담|주관|소관|유지 ?보수|맡|연락|문의|인수|인계|넘겨|보고 있|의 |챙[기긴겨깁]|본다|봅니다|전화|§(?: [가-힣]{2,3})?(?:이?다|입니다|이[고며])'
        bystanders:
          - '¤ (?:team )?(?:only |just |merely )?(?:looks? after|(?:own|manage|maintain|support|handle|run)s?|(?:is|are) (?:only )?responsible for) (?:only |just )?(?:the|our) (?!(?:\w+ )?(?:app|service|server|system|host|machine|box|database|db|platform|thing|rest|lot|node|vm))[^@,;]*(?:[,;]|$)'
          - '¤ (?:says|said|thinks|reports|reported|confirm(?:s|ed)|tells \w+|told \w+) (?:that )?(?:the )?[#§@]'
          - '¤ (?:asked|called|paged|phoned|contacted) (?:for|about|us|the|[#§])'
          - '¤ (?:[^ ,;]+ ){1,8}to (?:its|the) (?:owner|manager|maintainer),? #'
          - '¤<title>[은는이가] (?:\S+(?<![며고]) ){1,5}담당자?인? #<title>에게'
        before: ['(?:managed|owned|maintained|operated|looked after|run) by']
        after: ['[이가] (?:담당|관리|운영)|에서 (?:담당|관리)|is (?:responsible|the owner|in charge)']
      MEMBER_OF:
        cues:
          - '(?:member|join|lead|led|head|manag|belong|consist|compris|includ|mov|transfer|second|hir|recruit|employ|represent|staff)\w*|runs?|reports (?:in)?to|part of|made up of|has|''s'
          - '(?:§|[),]|is|are|was|been|now|still|both|\w+ly|(?:work|sit|serv|start)\w*|(?:an?|the|our|§,)(?: [\w-]+){1,4}) (?:(?:with)?in|on|of|from|at|for|under) (?:the |our )?§'
          - '(?:(?:§|he|she) (?:is|was|has been) (?:assigned|attached|added|based) (?:to|in)|sits with) (?:the |our )?§'
          - '(?:is|are)(?: an?(?: [\w-]+){1,3})? (?:with |new to )?(?:the |our |an? )?§|§[,:] (?:the )?§'
          - '[가-힣]'  # in Korean the team's particle tells
        bystanders: ['¤(?:에게?|으?로|에서) (?:[^ @]+ ){0,2}(?:요청|문의|의뢰|전달|보고|통보|공유|연락|알[렸린리]|보[내낸냈])(?:[을를]? ?[하했한함해]|[다고며.])', '¤(?:[과와] (?:함께|협[업의력]|회의|논의)|의 (?:문의|요청|의뢰|승인|검토|도움|지원)(?! 담당)|[을를] (?:지원|돕|도와))']
      SUPPLIED_BY:
        cues:
          - '(?:suppl|provid|vend|sell|buy|purchas|procur|acquir|leas|rent|licen[cs]|subscri|order|contract|deliver|ship|develop|manufactur|mak|buil|writ|install|offer|host|support|maint|operat|manag|run|pay|invoic|bill|charg|renew|produc|creat|publish|distribut|implement|outsourc|sourc)\w*'
          - 'sold|bought|made|wrote|paid|gave us|behind|from|through|via|by §(?<!ed by §)|''s|(?:is|are) (?:an? )?§'
          - '공급|납품|조달|제공|도입|구[매입축독]|개발|제[작조품]|판매|임[대차]|계약|유지 ?보수|위탁|운영|설치|솔루션|업체|만[든들]|들[여인]|샀|받아|[사빌][서려]|§의 '
        aspects: [납품|공급|구매|도입|개발]
        before: ['§ from|(?:pay|remit|settle) (?:\w+ )?§ to']
        after: ['(?:[이가]|에서) (?:\S+ )?(?:발행|청구|보낸)|(?:has )?(?:issued|invoiced|billed|enclose[sd])(?! by)|to §']
      BILLED_TO:
        before: ['^dear|§ to|(?:for payment|to be paid) by']
        after: ['앞으로|귀중|귀하|에게? 청구']
      AFFECTS:
        cumulative: true
        denials:
          - '(?:kept|continued) (?:\w+ing|to \w+)(?: normally| as usual|(?<=working)|(?<=running))|(?:stayed|remained|was|were) (?:up|available|healthy|fine|spared)|(?:ran|worked|operated) normally'
          - '정상(?:적으로)? ?(?:동작|작동|운영|처리)(?:했|하였|되었|됐|함|됨)|정상이[었다]'
        symptoms:
          - '(?:not|cannot|\w+n''t|no longer) (?:be )?(?:log|sign|access|reach|use|open|load|connect|send|process|start|write|read|complete|pay|place|work|submit|available)\w*|unable to (?:\w+ ){1,3}(?=§|$)'
          - '(?:응답|접속|발송|로그인|결제|조회|동작|작동|전송|실행|기동|이용|사용)\S* (?:\S+ ){0,2}(?:않|안 ?[되됐됨]|못|없)\S*'
        before: ['affect(?:s|ed)|impact(?:s|ed)|took down|knocked out|영향을? 받은 (?:서비스|시스템|서버)']
        after: ['(?:was|were) (?:also )?(?:affected|impacted|hit|down|unavailable)|(?:also )?(?:went down|slowed|crashed|froze|hung|timed out)', '[이가도] (?:영향|중단)|에도? 영향']

checks:
  units:
    GB:
      {G: 1, GiB: 1, gigabyte: 1, gigabytes: 1, 기가: 1, 기가바이트: 1,
       TB: 1024, T: 1024, TiB: 1024, terabyte: 1024, terabytes: 1024, 테라: 1024, 테라바이트: 1024,
       MB: 0.0009765625, M: 0.0009765625, MiB: 0.0009765625, megabytes: 0.0009765625,
       메가: 0.0009765625, 메가바이트: 0.0009765625,
       KB: 0.00000095367431640625, KiB: 0.00000095367431640625}
    minutes:
      {minute: 1, mins: 1, min: 1, m: 1, 분: 1,
       hours: 60, hour: 60, hrs: 60, hr: 60, h: 60, 시간: 60,
       "hh:mm": 60, "h:mm": 60, "시:분": 60, "mm:ss": 1,
       days: 1440, day: 1440, d: 1440, 일: 1440, weeks: 10080, week: 10080, 주: 10080,
       seconds: 0.016666666666666666, second: 0.016666666666666666, secs: 0.016666666666666666,
       sec: 0.016666666666666666, s: 0.016666666666666666, 초: 0.016666666666666666}
    "%": {percent: 1, 퍼센트: 1}
  multipliers:
    {천: 1000, 만: 10000, 십만: 100000, 백만: 1000000, 천만: 10000000, 억: 100000000,
     k: 1000, thousand: 1000, million: 1000000, billion: 1000000000}
  numerals:
    {one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10,
     eleven: 11, twelve: 12, thirteen: 13, fourteen: 14, fifteen: 15, sixteen: 16, seventeen: 17,
     eighteen: 18, nineteen: 19, twenty: 20, thirty: 30, forty: 40, fifty: 50, sixty: 60,
     seventy: 70, eighty: 80, ninety: 90, an: 1, half an: 0.5,
     한: 1, 두: 2, 세: 3, 네: 4, 다섯: 5, 여섯: 6, 일곱: 7, 여덟: 8, 아홉: 9,
     열: 10, 스무: 20, 스물: 20, 서른: 30, 마흔: 40}
  currencies:
    KRW: {signs: [₩, 원, 원정, won, "\\"], decimals: 0}
    USD: {signs: [$, US$, 달러, dollar, dollars]}
    EUR: {signs: [€, 유로, euro, euros]}
    GBP: {signs: [£]}
    JPY: {signs: [¥, 円, 엔, yen], decimals: 0}
    CNY: {signs: [RMB, 위안]}
    AUD: {signs: [A$]}
    CAD: {signs: [C$]}
    SGD: {signs: [S$]}
    INR: {signs: [₹]}
    CHF: {}
  counters:
    [tier, level, class, grade, priority, t, p, l, 티어, 등급, 급, 레벨, 순위, 단계,
     core, cores, c, cpu, cpus, vcpu, vcpus, vcore, vcores, 코어,
     ea, each, pc, pcs, piece, pieces, unit, units, set, sets, box, boxes, pack, packs, lot, lots,
     seat, seats, user, users, licence, licences, license, licenses, copy, copies, roll, rolls,
     hour, hours, hr, hrs, day, days, month, months, year, years, m/m, m/d, kg,
     개, 대, 식, 건, 명, 매, 장, 권, 본, 회, 조, 박스, 세트, 롤, 카피, 시간, 일, 개월, 년, 인월]
  fillers: [within, max, ram, each, "≤", "<=", 이내, 이하, 최대, 일금, 금, 정]

  fields:
    "*.date": {earliest: 1970-01-01, latest: 2099-12-31}
    "*.business_number": {check_digit: kr_business_number}
    "*.cpu_cores": {min: 1, max: 8192}
    "*.memory_gb": {min: 0, max: 65536}
    "*.rto_minutes": {min: 0}

  arithmetic:
    line:
      relationship: HAS_ITEM
      of: line
      forms:  # a discount is printed with either sign; an amount may include its tax
        - quantity * unit_price - discount? = amount
        - quantity * unit_price + discount? = amount
        - quantity * unit_price - discount? + tax = amount
        - quantity * unit_price + discount? + tax = amount
    subtotal:
      relationship: HAS_ITEM
      of: whole
      forms:
        - sum(amount) = subtotal
        - sum(amount) - discount? + shipping? = subtotal
        - sum(amount) + discount? + shipping? = subtotal
        - sum(amount) - discount = subtotal
        - sum(amount) + discount = subtotal
        - sum(amount) - sum(tax) = subtotal
        - sum(amount) - tax = subtotal
    total:
      relationship: HAS_ITEM
      of: whole
      forms:
        - subtotal - discount? + shipping? + tax? = total
        - subtotal + discount? + shipping? + tax? = total
        - subtotal + shipping? + tax? = total
        - subtotal + tax? = total
        - subtotal + shipping? + sum(tax) = total
    total_of_lines:
      relationship: HAS_ITEM
      of: whole
      forms:
        - sum(amount) - discount? + shipping? + tax? = total
        - sum(amount) + discount? + shipping? + tax? = total
        - sum(amount) - discount? + shipping? + sum(tax) = total
        - sum(amount) - discount? + shipping? = total
        - sum(amount) + discount? + shipping? = total

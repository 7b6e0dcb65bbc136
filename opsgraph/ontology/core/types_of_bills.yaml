types:
  Invoice:
    description: An invoice or statement of delivery, named by its number.
    aliases:
      [tax invoice, commercial invoice, vat invoice, bill, billing statement, delivery statement,
       transaction statement, statement of delivery, 세금계산서, 전자세금계산서, 계산서, 청구서, 거래명세서, 거래명세표, 명세서,
       납품서, 청구 내역서, 청구 명세서, 납품 내역서, 거래 내역서, statement of charges, 인보이스, fee note, debit note,
       fee statement, request for payment, payment request, 대금 청구, 요금 고지서, 납입 고지서, 지급 청구서, 정산서,
       정산 내역서, 이용 명세서, 청구의 건, 청구 안내, 청구 안내문, 청구 공문, 대금 청구서, statement of fees]
    name_aliases:
      [invoice number, invoice no, inv no, statement no, 명세서 번호, 청구 번호, 거래 번호,
       승인 번호, statement ref, billing no, 전표 번호, 발행 번호, 고지 번호,
       tax invoice number, tax invoice no, vat invoice number, vat invoice no, gst invoice number,
       gst invoice no, sales invoice number, sales invoice no]
    naming: numbered
    telling: SUPPLIED_BY
    letterhead: SUPPLIED_BY
    addressee: BILLED_TO
    properties: &bill
      date:
        description: The day of issue.
        kind: date
        aliases:
          [date of issue, issue date, issued, issued on, date issued, dated, billing date,
           tax point, 작성일, 작성 일자, 작성 년월일, 발행일, 발행 일자, 발급일, 발급 일자, 거래일, 거래 일자, 청구일, 청구 일자, 견적일,
           견적 일자, 발주일, 발주 일자, 일자, 날짜, 납품일, 납품 일자, billed on, invoiced on, tax date, date raised,
           date billed, date invoiced, raised on, statement date, 시행 일자, 작성 연월일, 발행 연월일, 발행 년월일,
           청구 연월일, 청구 년월일, 거래 연월일, 발행 날짜, 작성 날짜, 청구 날짜, invoiced, billed, date of supply,
           supply date, document date, prepared on, drawn up, drawn up on, date sent, sent on,
           made out on, 공급 일자, 공급일, 공급 연월일, 발송일, 발송 일자, 고지일, 고지 일자, 정산일, 정산 일자, 시행일, 제출일, 제출 일자,
           교부일]
        common: true
      subtotal:
        description: The sum before tax.
        kind: money
        aliases:
          [net, net total, net amount, total net, total before tax, total excl vat,
           total excluding vat, total ex vat, total excl tax, amount before tax, supply value,
           supply amount, 공급가액, 공급가, 공급 금액, 공급가액 합계, 공급가 합계, 공급가액 계, 소계, 합계 부가세 별도, 합계 vat 별도,
           before tax, before vat, net value, pre tax, pre tax total, total before vat, net of vat,
           net of tax, net sum, goods total, items total, taxable amount, taxable value, 세전 금액,
           세전 합계, 과세 표준, 공급가 계, 공급가액 소계, 공급가액 총액, 총 공급가액, 공급 합계, amount excl vat, amount excl tax,
           amount excluding tax, amount excluding vat, total excluding tax, ex vat, excl vat total,
           net fees, net charges, fees before tax, charges before tax, sum of lines, total of items,
           공급가 합, 공급가액 합, 부가세 제외 금액, 부가세 별도 금액, 세전, 세전 소계, 과세 금액, 과세 합계, 과표, 순액]
        hints: [total, amount, 합계, 합계 금액, 계, 금액]
      tax:
        description: The tax.
        kind: money
        aliases:
          [vat, gst, sales tax, tax amount, vat amount, total tax, total vat, tax total, vat total,
           세액, 부가세, 부가가치세, 세금, 부가세액, 세액 합계, 부가세 합계, value added tax,
           vat due, add vat, vat payable, tax charged, consumption tax, tax due, output tax,
           vat charged, 세액 계, 부가세 계, 세액 소계, 총 세액, 부가가치세액, 부가가치세 합계]
      total:
        description: The sum with tax.
        kind: money
        aliases:
          [grand total, total due, total amount, total payable, total amount due, total to pay,
           gross, gross total, total incl vat, total including vat, total inc vat, total incl tax,
           amount payable, 합계 금액, 총액, 총 합계, 총계, 총 금액, 청구 금액, 총 청구 금액, 청구액, 견적 금액, 발주 금액, 결제 금액, 합계,
           payable, to pay, gross amount, gross value, please pay, amount to pay, total with tax,
           total with vat, total after tax, 청구 총액, 청구 합계, 총 청구액, 납부 금액, 납부할 금액, 납부하실 금액, 납부 총액,
           결제 총액, 결제하실 금액, 입금하실 금액, 최종 금액, 세후 금액, 합계액, 공급대가, amount incl vat, amount incl tax,
           amount including vat, amount including tax, total including tax, inc vat total,
           total owed, amount owed, total charges, sum due, sum payable, now due, total now due,
           청구 총계, 청구 계, 총 청구, 총 결제 금액, 총 납부액, 납부액, 입금액, 입금 요청액, 지급 요청액, 부가세 포함 금액, 부가세 포함 합계, 세후 합계,
           정산 금액, 최종 청구액]
        hints: [amount due, balance due, balance to pay, balance payable]
      discount: &discount
        description: An amount taken off.
        kind: money
        aliases: [less discount, rebate, 할인, 할인액, 할인 금액, 특별 할인, 에누리]
        hints: [discount, 할인]
      shipping:
        description: The charge for delivery.
        kind: money
        aliases: [freight, carriage, postage, delivery charge, shipping and handling, shipping handling,
                  배송비, 운송비, 운임]
      currency: {description: The currency of its amounts., aliases: [ccy, 통화, 화폐], common: true}
  Quotation:
    description: An offer of goods at a price, named by its number. Nothing is owed on it.
    aliases: [quote, estimate, pro forma invoice, price quotation, 견적 내역서, 견적서, 견적]
    naming: numbered
    telling: SUPPLIED_BY
    letterhead: SUPPLIED_BY
    addressee: BILLED_TO
    properties: *bill
  PurchaseOrder:
    description: A buyer's order for goods, named by its number.
    aliases: [po, order form, 발주서, 발주, 구매 발주서, 주문서, 구매 주문서]
    naming: numbered
    telling: SUPPLIED_BY
    letterhead: BILLED_TO
    addressee: SUPPLIED_BY
    properties: *bill
  CreditNote:
    description: A refund against an invoice, named by its number.
    aliases: [credit memo, credit invoice, 반품 명세서]
    naming: numbered
    telling: SUPPLIED_BY
    letterhead: SUPPLIED_BY
    addressee: BILLED_TO
    properties: *bill
  LineItem:
    description: One line of an invoice, quotation or order, named by what was sold.
    aliases: [invoice line, invoice item, 품목]
    name_aliases:
      [품명, 품목명, 상품명, 제품명, item name, product, item description, description, item, goods, service,
       particulars, details, 항목, 내역, 내용, 적요, 상품, 제품, 서비스, charge, work done, article, deliverable,
       용역, 용역명, 공사명, 물품, 물품명, fee item, activity, work performed, service rendered,
       services provided, narrative, task, 작업, 작업명, 품목 및 규격, 공종, 자재명, 부품명, 과금 항목, 서비스 내용, 제공 서비스 내용]
    naming: whole
    part_of: HAS_ITEM
    properties:
      quantity:
        description: How many.
        kind: number
        aliases:
          [qty, how many, units, count, hours, hrs, days, seats, 수량, 개수, no of units, months,
           qty shipped, qty supplied, volume, nos, licences, licenses, pcs, 사용량, 물량, 건수, 공수,
           man days, man hours, person days, users, nights, sessions, 투입 공수, 인월, 개월, 개월 수, 횟수, 일수,
           매수]
      unit_price:
        description: The price of one.
        kind: money
        aliases:
          [price, rate, unit cost, unit rate, price each, price per unit, each, 단가, per unit,
           cost each, cost per unit, cost/unit, tariff, unit fee, unit charge, monthly rate,
           hourly rate, day rate, 가격, 월 단가, 개당 가격, 개당 금액, 단위 가격]
      amount:
        description: The line's amount.
        kind: money
        aliases:
          [공급가액, 공급가, 금액, net, net amount, line total, line amount, extended price, ext price,
           subtotal, total, total price, cost, 합계, 합계 금액, 소계, extended, extension, value, ext,
           amount ex vat, amount excl vat, amount before tax, net value, total value, line value,
           line sum, sum, 요금, 청구 금액, 청구액, 이용 금액, 공급 금액, net charges, total charges, amount excl tax,
           amount excluding tax, amount excluding vat, total excluding tax, 부가세 별도 금액, 부가세 제외 금액]
      tax: {description: The line's tax., kind: money, aliases: [vat, gst, tax amount, 세액, 부가세]}
      discount: *discount

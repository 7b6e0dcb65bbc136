types:
  System:
    description: A host, that is a physical or virtual machine or a network device.
    aliases: [server, host, 서버]
    properties:
      ip: {description: Its IP address., kind: ip, aliases: [ip address, address]}
      os: {description: Its operating system.}
      cpu_cores: {description: The number of CPU cores., kind: integer}
      memory_gb: {description: Its memory., kind: number, unit: GB, aliases: [memory]}
      environment: {description: "Production, staging, development and the like."}
      role: {description: What the host is for.}
      status: {description: Whether it is in use.}
  Service:
    description: An application or business service.
    aliases: [application, 서비스]
    properties:
      description: {description: What it does.}
      tier: {description: Its criticality tier., kind: integer}
      rto_minutes: {description: Its recovery time objective., kind: number, unit: minutes}
      status: {description: Whether it is in use.}
  Database:
    description: A named database or instance.
    properties:
      engine: {description: The database product.}
      version: {description: The product's version.}
  Person:
    description: One named person.
    aliases: [people]
    telling: email
    properties:
      email: {description: An e-mail address., kind: email}
      phone: {description: A telephone number., kind: phone}
      title: {description: A job title or rank.}
  Organization:
    description: A company, such as a supplier or a customer.
    fuzzy_names: true
    properties:
      business_number: {description: Its business registration number.}
  Team:
    description: A team or department.
  Location:
    description: A site, data centre or machine room.
  Procedure:
    description: A runbook or other written procedure, named by its title.
  Incident:
    description: An outage or fault, named by its id.
    properties:
      date: {description: The day that it began., kind: date}
      severity: {description: Its severity.}
  Invoice:
    description: An invoice or statement of delivery, named by its number.
    telling: SUPPLIED_BY
    properties:
      date: {description: The day of issue., kind: date}
      subtotal: {description: The sum before tax., kind: money}
      tax: {description: The tax., kind: money}
      total: {description: The sum with tax., kind: money}
  LineItem:
    description: One line of an invoice, named by what was sold.
    part_of: HAS_ITEM
    properties:
      quantity: {description: How many., kind: number}
      unit_price: {description: The price of one., kind: money}
      amount: {description: The line's amount., kind: money}

relationships:
  RUNS_ON:
    description: A service or database is deployed on a host.
    from: [Service, Database]
    to: [System]
    aliases: [hosted on]
    reverse_aliases: [hosts]
    implied_by: [arrow, frame]
    impact: spreads
  DEPENDS_ON:
    description: A service cannot work without another service or a database.
    from: [Service]
    to: [Service, Database]
    implied_by: [arrow]
    impact: spreads
  MANAGED_BY:
    description: Who is responsible for it.
    from: [System, Service, Database]
    to: [Person, Team]
    impact: contact
  MEMBER_OF:
    description: A person belongs to a team.
    from: [Person]
    to: [Team]
    implied_by: [frame]
    impact: member
  LOCATED_IN:
    description: Where a host stands.
    from: [System]
    to: [Location]
    implied_by: [frame]
    impact: spreads
  FAILS_OVER_TO:
    description: The host that takes over when this one fails.
    from: [System]
    to: [System]
    impact: standby
  APPLIES_TO:
    description: What a procedure is written for.
    from: [Procedure]
    to: [System, Service, Database]
    impact: guide
  AFFECTS:
    description: What an incident hit.
    from: [Incident]
    to: [System, Service, Database]
    impact: history
  SUPPLIED_BY:
    description: The company that supplies it, or that issued the invoice.
    from: [System, Service, Database, Invoice]
    to: [Organization]
  BILLED_TO:
    description: The company that an invoice is addressed to.
    from: [Invoice]
    to: [Organization]
  HAS_ITEM:
    description: A line of an invoice.
    from: [Invoice]
    to: [LineItem]

"""Fits the other columns of a table around its subject, by what their headers say."""

from itertools import permutations

from opsgraph.importers.rules.columns.links import LinkSense, links_of
from opsgraph.importers.rules.columns.modifiers import goes_by_cells, is_last_resort
from opsgraph.importers.rules.columns.senses import PropertySense, Senses
from opsgraph.importers.rules.ends import far_types, joins_peers
from opsgraph.importers.rules.lexicon import Phrase, Word
from opsgraph.importers.rules.names import OWN_KINDS
from opsgraph.importers.rules.plan import Field, Party, Plan, Tie
from opsgraph.ontology.context import Context
from opsgraph.ontology.model import Property
from opsgraph.ontology.questions import Meaning


def apply_meaning(context: Context, plan: Plan, senses: Senses, meaning: Meaning) -> None:
    """A reviewer's word on one column. One that does not fit the type changes nothing."""
    declared = context.ontology.types[plan.type].properties
    if meaning.role == "ignore":
        plan.ignored.append(senses)
    elif meaning.role == "property" and meaning.key in declared:
        plan.subject.fields.append(Field(senses, meaning.key, (plan.type,)))
    elif (
        meaning.role == "relationship"
        and meaning.key in context.ontology.relationships
        and (far := far_types(context, meaning.key, plan.type, meaning.reverse))
    ):
        named = [t for t in far if any(t in word.named for word in senses.words)]
        presumed = named[0] if len(named) == 1 else ""
        plan.tie(plan.subject, senses, LinkSense(meaning.key, meaning.reverse, far, presumed))


def _answers_to(context: Context, plan: Plan, party: Party, qualifiers: Phrase) -> bool:
    """Whether words such as "owner" in "Owner phone" point at this party."""
    ends = {(tie.relationship, tie.reverse) for tie in plan.ties if tie.far is party}

    def points_here(word: Word) -> bool:
        if word in party.senses.words or word.named & set(party.types):
            return True
        if party is not plan.subject:
            return any(end[:2] in ends for end in word.ends)
        # A vague word such as "impact" is idle, unless it could mean a peer, as "DR" does.
        return bool(word.ends) and not (word.is_role or joins_peers(context, plan.type, word))

    return all(map(points_here, qualifiers))


def _party_before(plan: Plan, senses: Senses) -> Party | None:
    """The party whose column, or one of whose properties, stands directly to the left."""
    for earlier in reversed(plan.columns[: plan.columns.index(senses)]):
        for party in plan.parties:
            if earlier is party.senses or any(earlier is found.senses for found in party.fields):
                return party
        grouped = (
            len(senses.column.header) > 1 and earlier.column.header[:1] == senses.column.header[:1]
        )
        if earlier.cells.sample and not grouped:
            return None
    return None


def _standing(type_: str, senses: Senses, sense: PropertySense) -> int:
    """Aliases, then hints, then aliases that the cells belie: "Use" over "Production"."""
    if is_last_resort(senses, type_, sense.key):
        return 2
    if sense.hinted or senses.cells.are_typical(type_, sense.key):
        return sense.hinted
    rivals = (other for other in senses.as_property(type_) if other.key != sense.key)
    return 2 * any(senses.cells.are_typical(type_, other.key) for other in rivals)


def _place_own_properties(context: Context, plan: Plan) -> None:
    """The surest header wins a property; of equals, the first."""
    claims = [
        (_standing(plan.type, senses, sense), sense.rank, place, senses, sense)
        for place, senses in enumerate(plan.unplaced)
        for sense in senses.as_property(plan.type)
        if _answers_to(context, plan, plan.subject, sense.qualifiers)
    ]
    placed = set()
    for *_, senses, sense in sorted(claims, key=lambda claim: claim[:3]):
        free = senses not in placed and not _is_neighbours(context, plan, senses, sense)
        if free and goes_by_cells(senses, plan.type, sense.key):
            rivals = {claim[3] for claim in claims if claim[4].key == sense.key}
            free = plan.own(sense.key, rivals) == [senses]
        if free and plan.subject.take(context, senses, sense.key):
            placed.add(senses)


def _is_neighbours(context: Context, plan: Plan, senses: Senses, sense: PropertySense) -> bool:
    """In "Company | Contact | Phone", the phone is the contact's."""
    party = _party_before(plan, senses) if plan.others else None
    if party is None or party is plan.subject or sense.qualifiers:
        return False
    theirs = [context.ontology.types[t].properties.get(sense.key) for t in party.types]
    ours = context.ontology.types[plan.type].properties[sense.key]
    return any(prop and not prop.common for prop in theirs) and (
        ours.common or party.types == plan.subject.types
    )


def _holder_before(context: Context, plan: Plan, senses: Senses) -> Party | None:
    """In "Owner | Team | Phone" the team is said of the owner, and so is the phone."""
    before = _party_before(plan, senses)
    earlier = _party_before(plan, before.senses) if before else None
    if before is None or earlier is None or earlier is plan.subject:
        return before
    between = context.vocabulary.relationships_between
    return earlier if between(earlier.types[0], before.presumed or before.types[0]) else before


def _belongs_to(
    context: Context, plan: Plan, party: Party, prop: Property, sense: PropertySense
) -> bool:
    """Whether a header such as "Owner phone" says that the property is this party's."""
    if all(plan.type in w.named and not w.named & {*party.types} for w in sense.qualifiers):
        return False  # an "Incident summary" is not that of the "Incident target"
    sure = all(w.named or w.is_role or w in party.senses.words for w in sense.qualifiers)
    return _answers_to(context, plan, party, sense.qualifiers) and (sure or prop.kind in OWN_KINDS)


def _goes_with_neighbour(
    context: Context, plan: Plan, prop: Property, sense: PropertySense
) -> bool:
    """With no word for its owner, only a phone number or the like goes by where it stands."""
    vague = (sense.hinted or prop.common) and prop.kind in ("text", "integer")
    own = context.ontology.types[plan.type].properties.get(sense.key)
    second = prop.common and own and not own.common  # a desk phone beside a mobile
    return not (vague or second)


def _place_others_property(context: Context, plan: Plan, senses: Senses) -> bool:
    options = [
        (party, context.ontology.types[type_].properties[sense.key], sense)
        for party in plan.others
        for type_ in party.types
        for sense in senses.as_property(type_)
    ]
    if context.ontology.types[plan.type].naming == "numbered":
        # An incident's "Time to restore" was measured, and is not the service's objective.
        options = [option for option in options if not option[1].unit]
    if not options:
        return False
    holder, last = _holder_before(context, plan, senses), _party_before(plan, senses)

    def closeness(party: Party) -> tuple[int, bool, bool]:
        """Of two owners, "Deputy phone" goes to the one whose header shares most with it."""
        return len(party.senses.words & senses.words), party is holder, party is last

    for party, prop, sense in sorted(options, key=lambda found: closeness(found[0]), reverse=True):
        if sense.qualifiers:
            fits = _belongs_to(context, plan, party, prop, sense)
        else:
            fits = party in (holder, last) and _goes_with_neighbour(context, plan, prop, sense)
        if fits and party.take(context, senses, sense.key, party.column.title):
            return True
    return False


def _place_own_links(plan: Plan) -> None:
    for senses in plan.unplaced:
        if any(not sense.hinted for sense in senses.as_property(plan.type) if not sense.qualifiers):
            continue
        links = links_of(senses, plan.type)
        if len({link.relationship for link in links}) == 1:
            plan.tie(plan.subject, senses, links[0])
        elif links:
            plan.unclear[senses] = list(dict.fromkeys(link.relationship for link in links))


def _place_others_link(context: Context, plan: Plan, senses: Senses) -> None:
    """A person's team in a list of hosts, or a service's vendor. An event's row has none."""
    if context.ontology.types[plan.type].naming != "listed":
        return
    fitting = [
        (party, links[0])
        for party in plan.others
        if (links := links_of(senses, party.presumed or party.types[0])) and links[0].worded
    ]
    before = _party_before(plan, senses)
    if before is plan.subject:  # in "Vendor | Contact | Hosts" the contact is the vendor's
        declared = context.ontology.relationships
        fitting = [
            found for found in fitting if declared[found[1].relationship].impact != "contact"
        ]
    adjacent = [found for found in fitting if found[0] is before]
    if len(chosen := adjacent or fitting) == 1:
        plan.tie(chosen[0][0], senses, chosen[0][1])


def _pair_others(plan: Plan) -> None:
    """In "Service | Primary host | Standby host", the two hosts are related too."""
    for start, end in permutations(plan.others, 2):
        if start.types == end.types and len(start.types) == 1:
            links = (link for link in links_of(end.senses, start.types[0]) if not link.reverse)
            plan.ties += [
                Tie(start, end, link.relationship, False)
                for link in links
                if link.relationship in start.senses.starts and link.types == end.types
            ]


def _place_spares(plan: Plan) -> None:
    """A column for another relationship's end, under a subject that has no such relationship."""
    for senses in plan.unplaced:
        for tie in plan.own_ties:
            links = links_of(senses, tie.far.types[0]) if len(tie.far.types) == 1 else []
            if any(link.types == tie.far.types and not link.reverse for link in links):
                link = LinkSense(tie.relationship, tie.reverse, tie.far.types)
                plan.tie(plan.subject, senses, link)
                break


def place_declared(context: Context, plan: Plan) -> None:
    """First what the subject can have, then what is left for the other parties."""
    _place_own_links(plan)
    _place_spares(plan)
    _place_own_properties(context, plan)
    for senses in plan.unplaced:
        if not _place_others_property(context, plan, senses):
            _place_others_link(context, plan, senses)
    _pair_others(plan)


def place_by_cells(context: Context, plan: Plan) -> None:
    """Under any header, a column of "Debian 12" is the OS of a host that has no other."""
    for key, prop in context.ontology.types[plan.type].properties.items():
        if key in context.ontology.words.states or (prop.common and prop.kind != "text"):
            continue  # anything may be "Active", and a team's number may be a member's
        fitting = plan.own(key, (s for s in plan.unplaced if s.shows(plan.type, key)))
        if len(fitting) == 1:
            plan.subject.take(context, fitting[0], key)

"""What each column of a table says, once its subject is given."""

import re
from dataclasses import dataclass, field

from opsgraph.importers.rules.lexicon import UNKNOWN, Phrase, Word
from opsgraph.importers.rules.senses import LinkSense, PropertySense, Senses, far_types
from opsgraph.importers.rules.table import Series
from opsgraph.importers.rules.wording import has
from opsgraph.ontology.context import Context
from opsgraph.ontology.questions import Meaning
from opsgraph.text import clean

_MAX_KEY = 60


@dataclass(eq=False)
class Party:
    """A column of names: the rows' subject, or others that the rows mention."""

    senses: Senses
    types: tuple[str, ...]
    presumed: str = ""
    single: bool = False  # a cell is one name, whatever commas it holds
    fields: list["Field"] = field(default_factory=list)

    @property
    def column(self) -> Series:
        return self.senses.column


@dataclass(eq=False)
class Field:
    senses: Senses
    key: str
    types: tuple[str, ...] = ()  # those of its party's types that declare it; none: undeclared
    notation: str = ""


@dataclass(eq=False)
class Tie:
    near: Party
    far: Party  # its cell is the evidence
    relationship: str
    reverse: bool


@dataclass(eq=False)
class Plan:
    type: str
    subject: Party
    columns: list[Senses]
    others: list[Party] = field(default_factory=list)
    ties: list[Tie] = field(default_factory=list)
    unclear: dict[Senses, list[str]] = field(default_factory=dict)  # with what each could mean
    ignored: list[Senses] = field(default_factory=list)
    rows_are_ties: bool = False  # each row is a relationship, and describes neither end

    @property
    def parties(self) -> list[Party]:
        return [self.subject, *self.others]

    @property
    def unplaced(self) -> list[Senses]:
        placed = {*self.unclear, *self.ignored}
        for party in self.parties:
            placed |= {party.senses, *(found.senses for found in party.fields)}
        return [senses for senses in self.columns if senses not in placed and senses.sample]

    def tie(self, near: Party, senses: Senses, link: LinkSense) -> None:
        far = Party(senses, link.types, link.presumed)
        self.others.append(far)
        self.ties.append(Tie(near, far, link.relationship, link.reverse))


def own_key(header: str) -> str:
    """An undeclared column's property: its header, in a form that Cypher takes unquoted."""
    return re.sub(r"[\W_]+", "_", clean(header).casefold()).strip("_")[:_MAX_KEY]


def specific_fields(context: Context, plan: Plan) -> int:
    """How many of the subject's properties are signs of its type."""
    declared = context.ontology.types[plan.type].properties
    return sum(not declared[found.key].common for found in plan.subject.fields)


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
        plan.tie(plan.subject, senses, LinkSense(meaning.key, meaning.reverse, far, presumed, True))


def _answers_to(context: Context, plan: Plan, party: Party, qualifiers: Phrase) -> bool:
    """Whether words such as "owner" in "Owner phone" point at this party."""
    ends = {(tie.relationship, tie.reverse) for tie in plan.ties if tie.far is party}

    def points_here(word: Word) -> bool:
        if word in party.senses.words or word.named & set(party.types):
            return True
        if party is not plan.subject:
            return any(end[:2] in ends for end in word.ends)
        # A vague word such as "impact" is idle, unless it could mean a peer, as "DR" does.
        peers = (far_types(context, end.relationship, plan.type, False) for end in word.ends)
        return bool(word.ends) and not word.is_role and not any(plan.type in far for far in peers)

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
        if earlier.sample and not grouped:
            return None
    return None


def take(party: Party, senses: Senses, key: str, context: Context) -> bool:
    types = tuple(t for t in party.types if key in context.ontology.types[t].properties)
    multiple = any(context.ontology.types[t].properties[key].multiple for t in types)
    if not multiple and any(found.key == key for found in party.fields):
        return False
    party.fields.append(Field(senses, key, types))
    return True


def _standing(type_: str, senses: Senses, sense: PropertySense) -> int:
    """Aliases, then hints, then aliases that the cells belie: "Use" over "Production"."""
    if sense.hinted or senses.is_typical(type_, sense.key):
        return sense.hinted
    rivals = (other for other in senses.as_property(type_) if other.key != sense.key)
    return 2 * any(senses.is_typical(type_, other.key) for other in rivals)


def _place_own_properties(context: Context, plan: Plan) -> None:
    """The surest header wins a property; of equals, the first."""
    claims = [
        (_standing(plan.type, senses, sense), sense.rank, place, senses, sense)
        for place, senses in enumerate(plan.unplaced)
        for sense in senses.as_property(plan.type)
        if _answers_to(context, plan, plan.subject, sense.qualifiers)
    ]
    for *_, senses, sense in sorted(claims, key=lambda claim: claim[:3]):
        if senses in plan.unplaced and not _is_neighbours(context, plan, senses, sense):
            take(plan.subject, senses, sense.key, context)


def _is_neighbours(context: Context, plan: Plan, senses: Senses, sense: PropertySense) -> bool:
    """In "Company | Contact | Phone", the phone is the contact's."""
    party = _party_before(plan, senses)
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


def _place_others_property(context: Context, plan: Plan, senses: Senses) -> None:
    types, last = context.ontology.types, _party_before(plan, senses)
    holder = _holder_before(context, plan, senses)

    def closeness(party: Party) -> tuple[int, bool, bool]:
        """Of two owners, "Deputy phone" goes to the one whose header shares most with it."""
        return len(party.senses.words & senses.words), party is holder, party is last

    for party in sorted(plan.others, key=closeness, reverse=True):
        for type_, sense in ((t, sense) for t in party.types for sense in senses.as_property(t)):
            prop = types[type_].properties[sense.key]
            if sense.qualifiers:
                sure = all(
                    w.named or w.is_role or w in party.senses.words for w in sense.qualifiers
                )
                fits = _answers_to(context, plan, party, sense.qualifiers) and (
                    sure or prop.kind in ("ip", "email", "phone")
                )
            else:  # only a phone number or the like says by itself whose it is
                vague = (sense.hinted or prop.common) and prop.kind in ("text", "integer")
                own = types[plan.type].properties.get(sense.key)
                second = prop.common and own and not own.common  # a desk phone beside a mobile
                fits = party in (holder, last) and not (vague or second)
            if fits and take(party, senses, sense.key, context):
                return


def _place_own_links(plan: Plan) -> None:
    for senses in plan.unplaced:
        if any(not sense.hinted for sense in senses.as_property(plan.type) if not sense.qualifiers):
            continue
        links = senses.as_link(plan.type)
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
        if (links := senses.as_link(party.presumed or party.types[0])) and links[0].worded
    ]
    adjacent = [found for found in fitting if found[0] is _party_before(plan, senses)]
    if len(chosen := adjacent or fitting) == 1:
        plan.tie(chosen[0][0], senses, chosen[0][1])


def _pair_others(context: Context, plan: Plan) -> None:
    """In "Service | Primary host | Standby host", the two hosts are related too."""
    for start in plan.others:
        for end in plan.others:
            if start is end or start.types != end.types or len(start.types) > 1:
                continue
            starts = {e.relationship for w in start.senses.words for e in w.ends if e.reverse}
            for link in end.senses.as_link(start.types[0]):
                if link.relationship in starts and link.types == end.types and not link.reverse:
                    plan.ties.append(Tie(start, end, link.relationship, False))


def _place_spares(context: Context, plan: Plan) -> None:
    """A column for another relationship's end, under a subject that has no such relationship."""
    for senses in plan.unplaced:
        for tie in [tie for tie in plan.ties if tie.near is plan.subject]:
            links = senses.as_link(tie.far.types[0]) if len(tie.far.types) == 1 else []
            if any(link.types == tie.far.types and not link.reverse for link in links):
                link = LinkSense(tie.relationship, tie.reverse, tie.far.types, "", True)
                plan.tie(plan.subject, senses, link)
                break


def place_declared(context: Context, plan: Plan) -> None:
    _place_own_links(plan)
    _place_spares(context, plan)
    _place_own_properties(context, plan)
    for senses in plan.unplaced:
        _place_others_property(context, plan, senses)
        if senses in plan.unplaced:
            _place_others_link(context, plan, senses)
    _pair_others(context, plan)


def place_by_cells(context: Context, plan: Plan) -> None:
    """Under any header, a column of "Debian 12" is the OS of a host that has no other."""
    for key, prop in context.ontology.types[plan.type].properties.items():
        if key in context.ontology.words.states or (prop.common and prop.kind != "text"):
            continue  # anything may be "Active", and a team's number may be a member's
        fitting = [s for s in plan.unplaced if s.shows(plan.type, key)]
        if len(fitting) == 1:
            take(plan.subject, fitting[0], key, context)


def _owner_of_undeclared(plan: Plan, senses: Senses) -> Party:
    """ "Vendor address" is the vendor's."""
    first = senses.wordings[0].words[:1] if senses.wordings else ()
    if len(senses.words) < 2 or UNKNOWN in first or not first or first[0].is_filler:
        return plan.subject
    return next((p for p in plan.parties if first[0] in p.senses.words), plan.subject)


def place_undeclared(context: Context, plan: Plan) -> None:
    for senses in plan.unplaced:
        key, party = own_key(senses.column.title), _owner_of_undeclared(plan, senses)
        counts_rows = senses.column.is_counter and (
            senses is plan.columns[0] or has(senses.words, "ids")
        )
        if not key or counts_rows or len(party.types) > 1:
            continue
        taken = {"name", *(found.key for found in party.fields)}
        taken |= set(context.ontology.types[party.types[0]].properties)
        while key in taken:
            key += "_text" if not key.endswith("_text") else "_2"
        party.fields.append(Field(senses, key))

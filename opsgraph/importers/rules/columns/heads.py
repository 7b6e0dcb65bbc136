"""Places a column whose header is known only in part, if no other column says as much."""

from collections.abc import Iterator

from opsgraph.importers.rules.columns.links import LinkSense
from opsgraph.importers.rules.columns.rewording import Likeness
from opsgraph.importers.rules.columns.senses import Senses
from opsgraph.importers.rules.ends import outgoing
from opsgraph.importers.rules.lexicon import UNKNOWN, End
from opsgraph.importers.rules.marks import marks, most
from opsgraph.importers.rules.plan import Plan
from opsgraph.importers.rules.trimming import without_end
from opsgraph.importers.rules.wording import has, is_vetoed, phrase
from opsgraph.normalize.dates import date_readings
from opsgraph.ontology.context import Context

_REWORDED_KINDS = ("text", "integer", "number")  # the others are known by their cells


def is_unspoken(senses: Senses, own: str = "") -> bool:
    """Whether the header has an unknown word, and none that makes the column another thing."""
    words = senses.words
    if UNKNOWN not in words or is_vetoed(words) or has(words, "labels"):
        return False
    told = any(word.types - {own} or word.is_role for word in words if not word.is_filler)
    return not (told or senses.has_other_modifier)


def _is_property(context: Context, senses: Senses, type_: str, key: str) -> bool:
    prop = context.ontology.types[type_].properties[key]
    if senses.head is None or senses.head.key_for(type_) != key:
        return False
    if prop.kind == "text" and prop.typical:  # "Antivirus status: Active" is typical enough
        return not prop.common and senses.cells.are_typical(type_, key)
    return senses.cells.mostly_fit(type_, key)


def _first_dates(plan: Plan) -> list[Senses]:
    """An event's own date is the earliest of its record."""
    if not any(is_unspoken(senses, plan.type) for senses in plan.unplaced):
        return []
    days = {senses: list(map(first_day, senses.cells.sample)) for senses in plan.unplaced}
    firsts = {s: min(filter(None, own)) for s, own in days.items() if most(own, 0.8)}
    first = [s for s, day in firsts.items() if day == min(firsts.values())]
    return [
        s
        for s in first
        if is_unspoken(s, plan.type) and not most(map(str.isdecimal, s.cells.sample))
    ]


def first_day(cell: str) -> str:
    """The earliest day that a date, or a span of time, can start on."""
    return min(date_readings(without_end(cell)).values(), default="")


def _open_relationships(context: Context, plan: Plan) -> dict[str, tuple[str, ...]]:
    """Those that no column gives yet, with the types at their far end."""
    told = {tie.relationship for tie in plan.ties}
    return {name: far for name, far in outgoing(context, plan.type).items() if name not in told}


def _named_type(context: Context, senses: Senses, far: tuple[str, ...]) -> str:
    """The type that the head word names, if the cells bear it out."""
    named = [t for t in far if senses.head and t in senses.head.types]
    if len(named) != 1 or not senses.cells.can_name(named[0]):
        return ""
    words = marks(context.ontology)
    has_shape = words.likely[named[0]] or words.certain[named[0]]
    return named[0] if senses.cells.look_like(named[0]) or not has_shape else ""


def _evident_type(context: Context, senses: Senses, far: tuple[str, ...]) -> str:
    """The type that the names can only be, as "Web team" or "Leeds DC", under any header."""
    if not is_unspoken(senses):
        return ""
    for type_ in far:
        if marks(context.ontology).certain[type_].match_most(senses.cells.names):
            return type_
        ends = (phrase(context, cell)[-1:] for cell in senses.cells.sample)
        is_place = context.ontology.types[type_].naming == "whole"
        if is_place and most(any(type_ in word.types for word in end) for end in ends):
            return type_
    return ""


def _place_link(context: Context, plan: Plan, relationship: str, far: tuple[str, ...]) -> None:
    """If just one column holds the far type, and no other relationship leads there."""
    groups = "frame" in context.ontology.relationships[relationship].implied_by
    fitting = []
    for senses in plan.unplaced:
        type_ = _named_type(context, senses, far)
        if type_ := type_ or (_evident_type(context, senses, far) if groups else ""):
            fitting.append((senses, type_))
    if len(fitting) != 1:
        return
    ((senses, type_),) = fitting
    between = context.vocabulary.relationships_between(plan.type, type_)
    if type_ != plan.type and between == (relationship,):
        presumed = type_ if len(far) > 1 else ""
        plan.tie(plan.subject, senses, LinkSense(relationship, False, far, presumed))


def _speaks_of(senses: Senses, relationship: str, far: tuple[str, ...]) -> bool:
    """A report has one relationship, so a word for it or for its far end will do anywhere."""
    own = {w for w in senses.words if End(relationship, False, False) in w.ends or w.named & {*far}}
    rest = senses.words - own
    told = any(w.is_role or w.properties or w.is_in("labels", "ids", "kinds") for w in rest)
    if not own or UNKNOWN not in rest or told or is_vetoed(rest):
        return False
    return not senses.has_other_modifier and senses.cells.holds_names


def _reworded(context: Context, plan: Plan) -> Iterator[tuple[str, dict[Senses, Likeness]]]:
    """Each property that no column gives, with the unplaced columns that are most like it."""
    declared = context.ontology.types[plan.type]
    if declared.letterhead or declared.part_of:
        return
    taken = {found.key for found in plan.subject.fields}
    for key, prop in declared.properties.items():
        if key not in taken and prop.kind in _REWORDED_KINDS:
            own = plan.own(key, (s for s in plan.unplaced if s.likeness(plan.type, key)))
            alike = {s: s.likeness(plan.type, key) for s in own}
            if best := max(alike.values(), default=Likeness.NONE):
                yield key, {s: best for s, likeness in alike.items() if likeness is best}


def place_reworded(context: Context, plan: Plan) -> None:
    """Of two columns that are as like a property, neither is taken."""
    for key, alike in _reworded(context, plan):
        if list(alike.values()) == [Likeness.SURE]:
            plan.subject.take(context, next(iter(alike)), key)
    for key, alike in _reworded(context, plan):
        if context.ontology.types[plan.type].properties[key].kind != "text":
            plan.unclear |= {senses: [key, "something else"] for senses in alike}


def place_by_heads(context: Context, plan: Plan) -> None:
    """An "Agreed recovery time" is the recovery time, and a "Carrying host" the host."""
    declared = context.ontology.types[plan.type]
    if declared.letterhead or declared.part_of:
        return
    for key, prop in declared.properties.items():
        fitting = [s for s in plan.unplaced if _is_property(context, s, plan.type, key)]
        if prop.kind == "date" and declared.naming == "numbered":
            fitting = _first_dates(plan)
        if len(fitting := plan.own(key, fitting)) == 1:
            plan.subject.take(context, fitting[0], key)
    for relationship, far in _open_relationships(context, plan).items():
        if declared.naming == "listed":
            _place_link(context, plan, relationship, far)
        elif len(cued := [s for s in plan.unplaced if _speaks_of(s, relationship, far)]) == 1:
            plan.tie(plan.subject, cued[0], LinkSense(relationship, False, far))


def doubt_by_names(context: Context, plan: Plan) -> None:
    """Companies under an unknown header may be suppliers or customers, so a reviewer says."""
    if context.ontology.types[plan.type].naming != "listed":
        return
    for relationship, far in _open_relationships(context, plan).items():
        for senses in plan.unplaced:
            if len(senses.cells.sample) > 1 and _evident_type(context, senses, far):
                plan.unclear[senses] = [relationship, "something else"]

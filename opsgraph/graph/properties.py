"""Merges the values stated for one entity. Where documents disagree, neither value loads."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple, TypeVar

from opsgraph.claims import Evidence, Item, Primitive
from opsgraph.gate import value_evidence
from opsgraph.ledger.findings import NAME_OWNER, Finding
from opsgraph.normalize.values import comparable
from opsgraph.ontology.questions import Example, Question, item_id
from opsgraph.ontology.rulings import Rulings

T = TypeVar("T", bound=Primitive)
Stated = list[tuple[int, Item]]  # with its source
Subject = tuple[str, str, str, str]  # an entity's key, type, qualifier and name
MAX_SIDES = 12  # of one disagreement that are paired off; more appear as these are settled


class Reading(NamedTuple):
    source: int
    value: Primitive
    evidence: Evidence


def most_frequent(counts: Mapping[T, int]) -> T:
    return min(counts, key=lambda value: (-counts[value], str(value), type(value).__name__))


def merge_values(
    subject: Subject,
    stated: Stated,
    rulings: Rulings,
    documents: Mapping[int, Sequence[str]],
    found: list[Finding],
) -> dict[str, Any]:
    """The node's properties. Conflicts are added to `found`."""
    key, type_, qualifier, name = subject
    if len(stated) == 1:  # nearly every row of a large table
        values = stated[0][1].values
        alone = {value.key: value.value for value in values if value.hold is None}
        if len(alone) == len(values):
            return alone | {"name": name}

    declared = rulings.ontology.types[type_].properties
    properties: dict[str, Any] = {}
    for field, readings in sorted(_readings(stated).items()):
        prop = declared.get(field)
        sides: dict[str, list[Reading]] = defaultdict(list)
        for reading in readings:
            # With the qualifier, so that a choice for one namesake settles no other.
            sides[f"{comparable(reading.value, prop)} {qualifier}".rstrip()].append(reading)
        if len(sides) > 1 and prop and not prop.multiple:
            sides = _not_overruled(sides, key, f"{type_}.{field}", rulings)
        spellings = [_spelling(sides[side]) for side in sorted(sides)]
        if len(sides) == 1:
            properties[field] = spellings[0]
        elif prop is None:
            properties[field] = ", ".join(map(str, spellings))
        elif prop.multiple:
            parts = (part for spelling in spellings for part in str(spelling).split(", "))
            properties[field] = ", ".join({comparable(p, prop): p for p in parts}.values())
        else:
            properties.setdefault("_disputed", []).append(field)
            found += _conflicts(key, name, f"{type_}.{field}", sides, documents)
    return properties | {"name": name}


def _readings(stated: Stated) -> dict[str, list[Reading]]:
    readings = defaultdict(list)
    for source, item in stated:
        for value in item.values:
            if value.hold is None and value.value is not None:
                readings[value.key].append(
                    Reading(source, value.value, value_evidence(item, value))
                )
    return readings


def _spelling(readings: list[Reading]) -> Primitive:
    return most_frequent(Counter(reading.value for reading in readings))


def _not_overruled(
    sides: dict[str, list[Reading]], key: str, field: str, rulings: Rulings
) -> dict[str, list[Reading]]:
    # A choice that was made before the entity had a qualifier still counts.
    meant = {side.partition(" ")[0]: side for side in sides} | {side: side for side in sides}
    beaten = {
        meant.get(preference.over)
        for preference in rulings.preferences.get(key, ())
        if preference.property == field and preference.chosen in meant
    }
    return {side: readings for side, readings in sides.items() if side not in beaten} or sides


def _conflicts(
    key: str,
    name: str,
    field: str,
    sides: dict[str, list[Reading]],
    documents: Mapping[int, Sequence[str]],
) -> list[Finding]:
    """One finding for each side of each disagreeing pair, which is put in document order."""
    firsts: dict[tuple[str, str], Reading] = {}
    for side, readings in sides.items():
        for reading in readings:
            firsts.setdefault((documents[reading.source][0], side), reading)
    # Keep each value among the paired, however many documents repeat another.
    one_each = {side: (document, side) for document, side in sorted(firsts, reverse=True)}
    paired = list(dict.fromkeys([*one_each.values(), *sorted(firsts)]))[:MAX_SIDES]
    found = []
    paired.sort(key=lambda at: (at[0], firsts[at].evidence.position, at[1]))
    for pair in combinations(paired, 2):
        (document_a, side_a), (document_b, side_b) = pair
        if side_a == side_b:
            continue
        a, b = firsts[pair[0]], firsts[pair[1]]
        examples = tuple(
            Example(f"{name}: {reading.value}", reading.evidence, stated=side)
            for reading, side in ((a, side_a), (b, side_b))
        )
        who = "A document disagrees with itself" if a.source == b.source else "Documents disagree"
        question = Question(
            item_id("conflict", field, document_a, document_b),
            "conflict",
            f"{who} on {field}, such as {name}: {a.value} or {b.value}.",
            examples=examples,
            subject=(field, document_a, document_b),
        )
        found += [Finding(NAME_OWNER + key, s, question) for s in sorted({a.source, b.source})]
    return found

"""Resolves all the claims on one name into entities, and asks about what stays unclear."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from opsgraph.claims import Evidence, Item, Mention
from opsgraph.graph.properties import Stated, merge_values, most_frequent
from opsgraph.graph.settle import SPLIT, candidates
from opsgraph.importers.answered import unsettled_item
from opsgraph.importers.filing import Naming
from opsgraph.ledger.claims import Sourced
from opsgraph.ledger.findings import NAME_OWNER, Finding
from opsgraph.ledger.resolved import Entity
from opsgraph.ontology.questions import Example, Question, item_id, namesake_item
from opsgraph.ontology.rulings import Rulings
from opsgraph.text import clean, digest, name_key

# One use of a name as a certain type: its source, spelling, qualifier, weight, and item if any.
Sighting = tuple[int, str, str, int, Item | None]


@dataclass(frozen=True)
class Setting:
    """What resolving needs besides the claims."""

    rulings: Rulings
    documents: Mapping[int, Sequence[str]]  # each source's documents, sorted


def resolve_name(key: str, claims: Sourced, setting: Setting) -> tuple[list[Entity], list[Finding]]:
    found: list[Finding] = []
    by_rule: dict[str, list[Sighting]] = defaultdict(list)
    by_model: dict[str, list[Sighting]] = defaultdict(list)
    open_namings: list[tuple[int, Naming]] = []
    for source, bundle in claims:
        anchors = by_rule if bundle.source == "rule" else by_model
        for type_, item in bundle.items:
            if item.hold is None:
                anchors[type_].append((source, item.name, item.qualifier, 1, item))
        for naming in bundle.namings:
            if naming.uses and len(naming.mention.types) == 1:
                anchors[naming.mention.types[0]].append(_sighting(source, naming))
            elif naming.uses and naming.mention.types:
                open_namings.append((source, naming))
    if open_namings:
        _add_presumed(open_namings, by_rule, by_model)
    for type_, sightings in by_model.items():
        if type_ in by_rule or _may_stand(key, type_, by_rule, setting.rulings):
            by_rule[type_] = by_rule.get(type_, []) + sightings
        else:
            found += _contradicted(key, type_, claims, by_rule, by_model)

    entities: list[Entity] = []
    # A type whose promotion was undone a moment ago may still have claims.
    for type_ in sorted(by_rule.keys() & setting.rulings.ontology.types.keys()):
        entities += _entities(key, type_, by_rule[type_], setting, found)
    if open_namings or len(entities) > 1:
        found += _unsettled(key, claims, entities, setting)
    return entities, found


def _sighting(source: int, naming: Naming) -> Sighting:
    return source, naming.mention.name, naming.mention.qualifier, naming.uses, None


def _add_presumed(
    namings: list[tuple[int, Naming]],
    by_rule: dict[str, list[Sighting]],
    by_model: dict[str, list[Sighting]],
) -> None:
    """A mention that no anchor settles takes the type that its header or a reviewer gives."""
    ruled, modelled = set(by_rule), set(by_model)
    for source, naming in namings:
        mention = naming.mention
        if not mention.presumed:
            continue
        anchored = ruled.intersection(mention.types) or modelled.intersection(mention.types)
        if not anchored or mention.presumed in anchored:
            by_rule[mention.presumed].append(_sighting(source, naming))
        elif len(anchored) == 1:
            by_rule[min(anchored)].append(_sighting(source, naming))


def _may_stand(key: str, type_: str, by_rule: dict[str, list[Sighting]], rulings: Rulings) -> bool:
    decisions = rulings.by_item.get(item_id("unsettled", key, type_), ())
    return not by_rule or any(decision.verb == "map" for decision in decisions)


def _entities(
    key: str, type_: str, sightings: list[Sighting], setting: Setting, found: list[Finding]
) -> list[Entity]:
    identified = _identified(key, sightings, setting)
    told = {qualifier for _, _, qualifier, _, _ in sightings if qualifier}
    bare = next(iter(told), "") if len(told) < 2 else None  # what a bare name means, if clear
    groups: dict[str, list[Sighting]] = defaultdict(list)
    for sighting in sightings:
        qualifier = sighting[2] or identified.get(sighting[0]) or bare
        if qualifier is not None:
            groups[qualifier].append(sighting)

    entities = []
    for qualifier, group in sorted(groups.items()):
        name = _spelling(key, group)
        stated: Stated = [(source, item) for source, _, _, _, item in group if item]
        subject = key, type_, qualifier, name
        properties = merge_values(subject, stated, setting.rulings, setting.documents, found)
        id_ = f"{type_}:{key}#{digest(qualifier)[:10]}" if qualifier else f"{type_}:{key}"
        sources = tuple(sorted(s for s, meant in identified.items() if meant == qualifier))
        entities.append(Entity(id_, type_, qualifier, properties, sources))
    return entities


def _identified(key: str, sightings: list[Sighting], setting: Setting) -> dict[int, str]:
    """The namesake that a reviewer said each source means, while that namesake exists."""
    by_document = setting.rulings.identified.get(key)
    if not by_document:
        return {}
    told = {qualifier for _, _, qualifier, _, _ in sightings}
    return {
        source: meant
        for source, documents in setting.documents.items()
        for document in documents
        if (meant := by_document.get(document)) and (meant in told or meant.startswith(SPLIT))
    }


def _spelling(key: str, sightings: list[Sighting]) -> str:
    first = sightings[0][1]
    if all(sighting[1] == first for sighting in sightings):
        return clean(first)
    counts: Counter[str] = Counter()
    for _, name, _, weight, _ in sightings:
        counts[clean(name)] += weight
    # After a merge, the name that the reviewer kept.
    return most_frequent({n: c for n, c in counts.items() if name_key(n) == key} or counts)


def _uses(claims: Sourced) -> list[tuple[int, str, Mention, Evidence]]:
    """Each passed use of the name that is not a box in a diagram: source, origin, how, where."""
    uses = []
    for source, bundle in claims:
        for type_, item in bundle.items:
            if item.hold is None:
                mention = Mention(item.name, (type_,), qualifier=item.qualifier)
                uses.append((source, str(bundle.source), mention, item.evidence))
        for naming in bundle.namings:
            if naming.uses and naming.mention.types:
                uses.append((source, bundle.source, naming.mention, naming.evidence))
    return uses


def _contradicted(
    key: str,
    type_: str,
    claims: Sourced,
    by_rule: dict[str, list[Sighting]],
    by_model: dict[str, list[Sighting]],
) -> list[Finding]:
    """The model gave the name a type that no table gives it."""
    name, known = _spelling(key, by_model[type_]), " and ".join(sorted(by_rule))
    summary = f"The model reads {name} as {type_}; tables list it as {known}. Is it both?"
    evidence = {
        source: evidence
        for source, origin, mention, evidence in _uses(claims)
        if origin == "model" and mention.types == (type_,)
    }
    id_ = item_id("unsettled", key, type_)
    return [
        Finding(
            NAME_OWNER + key,
            source,
            Question(id_, "unsettled", summary, 1, (Example(name, cited),), (type_,)),
        )
        for source, cited in evidence.items()
    ]


def _unsettled(
    key: str, claims: Sourced, entities: list[Entity], setting: Setting
) -> list[Finding]:
    found: dict[tuple[str, int], Finding] = {}
    for source, _, mention, evidence in _uses(claims):
        meant = candidates(mention, source, entities)
        types = {entity.type for entity in meant}
        if len(meant) == 1 or (not meant and len(mention.types) == 1):
            continue
        examples = (Example(clean(mention.name), evidence),)
        if len(types) == 1:
            document = setting.documents[source][0]
            name = meant[0].properties["name"]
            question = Question(
                namesake_item(key, meant[0].type, document),
                "namesake",
                f"There are {len(meant)} of {meant[0].type} {name}. Which one is meant here?",
                examples=examples,
                subject=(meant[0].type,),
            )
        else:
            options = " or ".join(mention.types)
            question = Question(
                unsettled_item(mention),
                "unsettled",
                f'Names under "{mention.label}" may be {options}, and no document settles which.',
                examples=examples,
                subject=mention.types,
            )
        found.setdefault((question.id, source), Finding(NAME_OWNER + key, source, question))
    return list(found.values())

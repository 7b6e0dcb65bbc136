"""Gives namesakes, and the lines of a whole, the qualifiers that keep them apart."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable

from msgspec.structs import replace

from opsgraph.claims import Evidence, Extraction, Item, Link, Mention
from opsgraph.normalize.values import comparable
from opsgraph.ontology.model import EntityType
from opsgraph.ontology.rulings import Rulings

Place = Callable[[Evidence], Hashable]


def qualify(extraction: Extraction, rulings: Rulings) -> None:
    """Set `qualifier` on the items, and on the ends of links that mean one of them."""
    types = rulings.ontology.types
    present = [name for name in extraction.entities if name in types]
    for name in present:
        if types[name].telling:
            _tell_apart(extraction, name, types[name], rulings)
    for name in present:  # after their wholes, whose qualifiers they take in
        if types[name].part_of:
            _number_parts(extraction, name, types[name].part_of, rulings)


def _place_in(extraction: Extraction, whole_text: bool) -> Place:
    """Claims in one place speak of the same namesake."""
    if extraction.layout == "form" or (whole_text and extraction.layout == "prose"):
        return lambda _: None
    if extraction.layout == "transposed":
        return lambda evidence: (evidence.block, evidence.column)
    return lambda evidence: (evidence.block, evidence.row)


def _tell_apart(extraction: Extraction, type_: str, declared: EntityType, rulings: Rulings) -> None:
    key_of, telling = rulings.key_of, declared.telling
    place = _place_in(extraction, whole_text=telling not in declared.properties)
    told: dict[tuple[str, Hashable], set[str]] = defaultdict(set)

    def own_qualifier(item: Item) -> str:
        for value in item.values:
            if value.key == telling and value.value is not None and not value.hold:
                qualifier = comparable(value.value, declared.properties[telling])
                for evidence in (item.evidence, value.evidence or item.evidence):
                    told[key_of(item.name), place(evidence)].add(qualifier)
                return qualifier
        return ""

    def told_at(name: str, evidence: Evidence) -> str:
        found = told.get((key_of(name), place(evidence)), ())
        return next(iter(found)) if len(found) == 1 else ""

    def qualified(mention: Mention, link: Link) -> Mention:
        qualifier = told_at(mention.name, link.evidence) if type_ in mention.types else ""
        return replace(mention, qualifier=qualifier) if qualifier else mention

    items = extraction.entities[type_]
    own = [own_qualifier(item) for item in items]
    for link in extraction.relationships:
        if link.types == (telling,) and type_ in link.start.types and not link.hold:
            told[key_of(link.start.name), place(link.evidence)].add(key_of(link.end.name))
    if not told:
        return
    extraction.entities[type_] = [
        replace(item, qualifier=qualifier or told_at(item.name, item.evidence))
        for item, qualifier in zip(items, own, strict=True)
    ]
    extraction.relationships = [
        replace(link, start=qualified(link.start, link), end=qualified(link.end, link))
        for link in extraction.relationships
    ]


def _number_parts(extraction: Extraction, type_: str, part_of: str, rulings: Rulings) -> None:
    """The nth link to a name goes with the nth item of that name: two lines may read alike."""
    key_of, items, links = rulings.key_of, extraction.entities[type_], extraction.relationships
    unlinked: dict[str, list[int]] = defaultdict(list)
    for position, item in reversed(list(enumerate(items))):
        unlinked[key_of(item.name)].append(position)
    repeats: Counter[tuple[str, str]] = Counter()
    whole_of: dict[str, str] = {}
    for position, link in enumerate(links):
        if link.types != (part_of,):
            continue
        whole, key = f"{key_of(link.start.name)}|{link.start.qualifier}", key_of(link.end.name)
        whole_of[key] = whole
        if unlinked[key] or not repeats[whole, key]:
            repeats[whole, key] += 1
        qualifier = f"{whole}|{repeats[whole, key]}"
        links[position] = replace(link, end=replace(link.end, qualifier=qualifier))
        if unlinked[key]:
            line = unlinked[key].pop()
            items[line] = replace(items[line], qualifier=qualifier)
    for key, lines in unlinked.items():
        for line in reversed(lines):
            # With no link of its own it must still not merge with another whole's line.
            whole = whole_of.get(key, "|".join(value.text for value in items[line].values))
            repeats[whole, key] += 1
            qualifier = f"{whole}|{repeats[whole, key]}"
            items[line] = replace(items[line], qualifier=qualifier)
            if key in whole_of:
                model = next(k for k in links if k.end.qualifier.startswith(f"{whole}|"))
                end = Mention(items[line].name, (type_,), qualifier=qualifier)
                links.append(replace(model, end=end, evidence=items[line].evidence))

"""What promoting a `type` item would declare, and whether that is advisable.

An entity exists on its own, relates to others, and has a status worth asking about. Settings,
code tables and log values have unique rows too, and pass only the first of these.
"""

from collections import Counter
from dataclasses import dataclass, field
from itertools import chain

from opsgraph.claims import Link, Mention
from opsgraph.ledger import claims
from opsgraph.ontology.questions import ColumnSample
from opsgraph.ontology.vocabulary import Vocabulary, term
from opsgraph.review.item import OpenItem
from opsgraph.review.naming import property_name, relationship_name, type_name, unused

MOSTLY = 0.6
MAX_TITLE_WORDS = 3
Triple = tuple[str, str, str]  # start type, relationship, end type


@dataclass(frozen=True)
class Proposal:
    name: str  # of the type or relationship; for a column, its meaning
    advice: str  # "promote", "map" or "reject"
    reason: str
    like: str = ""  # the declared type or relationship that it may be a synonym of
    key: str = ""
    columns: dict[str, str] = field(default_factory=dict)  # as `Answer.columns`
    relationships: tuple[Triple, ...] = ()  # other than those in `columns`


def propose(item: OpenItem) -> Proposal:
    vocabulary = Vocabulary(item.facts.rulings.ontology)
    match item.question.cause:
        case "untyped_table":
            return _for_table(item, vocabulary)
        case "unknown_type":
            return _for_type(item, vocabulary)
        case "unclear_column":
            header = item.question.subject[1]
            reason = "Promoting keeps it as a property under its own name; map gives it a meaning."
            return Proposal(property_name(header), "map", reason)
        case _:
            return _for_relationship(item, vocabulary)


def _undeclared(name: str, vocabulary: Vocabulary) -> str:
    relationships = vocabulary.ontology.relationships
    return unused(name, lambda tried: vocabulary.type_named(tried) or tried in relationships)


def _for_table(item: OpenItem, vocabulary: Vocabulary) -> Proposal:
    columns = item.question.columns
    known = {column.header: _types_in(column, item) for column in columns}
    key = min(columns, key=lambda c: (not c.unique, bool(known[c.header]), c.kind != "text"))
    others = [column for column in columns if column is not key]
    natural = _row_type(next(iter(item.question.subject), ""), key.header, vocabulary)
    meanings: dict[str, str] = {}
    for header in (column.header for column in others):
        if known[header]:
            meanings[header] = _relationship_to(header, known[header], vocabulary)
        else:
            taken = {"name", "ignore", *meanings.values()}
            meanings[header] = unused(property_name(header), taken.__contains__)
    related = sorted({type_ for header in meanings for type_ in known[header]})
    has_status = any(_is_status(column, vocabulary) for column in others)
    advice, reason = _advice(key.unique and key.kind == "text", related, has_status)
    like = vocabulary.type_named(natural) or ""
    return Proposal(_undeclared(natural, vocabulary), advice, reason, like, key.header, meanings)


def _row_type(title: str, key_header: str, vocabulary: Vocabulary) -> str:
    """Named after a short title, or else after the column that names the rows."""
    fillers = set(map(term, vocabulary.ontology.words.fillers))
    telling = [word for word in title.split() if term(word) not in fillers]
    title, by_key = " ".join(telling), type_name(key_header)
    is_short = 0 < len(telling) <= MAX_TITLE_WORDS and not any(map(str.isdigit, title))
    return type_name(title) if is_short and not term(title).startswith(term(by_key)) else by_key


def _types_in(column: ColumnSample, item: OpenItem) -> list[str]:
    """The types of the entities that a column names, if most of its cells name one."""
    if column.kind != "text":
        return []
    found = [types for sample in column.samples if (types := item.facts.types_of(sample))]
    if not found or len(found) < MOSTLY * len(column.samples):
        return []
    return sorted({type_ for types in found for type_ in types})


def _relationship_to(header: str, types: list[str], vocabulary: Vocabulary) -> str:
    """A declared relationship that the header means and that ends there, or else a new one."""
    for name, declared in vocabulary.ontology.relationships.items():
        words = {term(word) for word in (name, *declared.aliases, *declared.end_headers)}
        if term(header) in words and set(types) <= set(declared.end):
            return f"{name}:{','.join(declared.end)}"
    name = relationship_name(header)
    if vocabulary.type_named(name):
        name = f"HAS_{name}"
    return f"{unused(name, vocabulary.ontology.types.__contains__)}:{','.join(types)}"


def _is_status(column: ColumnSample, vocabulary: Vocabulary) -> bool:
    states = map(term, vocabulary.ontology.words.states)
    return column.kind == "date" or term(column.header) in states


def _advice(is_named: bool, related: list[str], has_status: bool) -> tuple[str, str]:
    tests = [
        "each has a name of its own" if is_named else "no column gives each a name of its own",
        f"they relate to {' and '.join(related)}" if related else "they relate to nothing known",
        "they have a status or date" if has_status else "they have no status to ask about",
    ]
    if is_named and related:
        return "promote", f"These look like entities: {', '.join(tests)}."
    return "reject", f"These look like settings, codes or a log: {', '.join(tests)}."


def _for_type(item: OpenItem, vocabulary: Vocabulary) -> Proposal:
    spelt = item.question.subject[0]
    name = _undeclared(type_name(spelt), vocabulary)
    columns = [column for finding in item.some for column in finding.question.columns]
    meanings = {column.header: property_name(column.header) for column in columns}
    names, links = _held(item)

    def end_types(mention: Mention) -> set[str]:
        if any(term(type_) == term(spelt) for type_ in mention.types):
            return {name}
        return _declared_types(mention, item)

    triples = {
        (start, _relationship_called(link.types[0], vocabulary), end)
        for link in links
        for start in end_types(link.start)
        for end in end_types(link.end)
    }
    related = sorted({end for a, _, b in triples for end in (a, b)} - {name})
    advice, reason = _advice(True, related, any(_is_status(c, vocabulary) for c in columns))
    same = Counter(type_ for held in names for type_ in item.facts.types_of(held))
    like = next((t for t, count in same.most_common(1) if count >= MOSTLY * len(names)), "")
    if like:
        advice, reason = "map", f"Other documents list these names as {like}."
    return Proposal(name, advice, reason, like, "", meanings, tuple(sorted(triples)))


def _for_relationship(item: OpenItem, vocabulary: Vocabulary) -> Proposal:
    name = _relationship_called(item.question.subject[0], vocabulary)
    every = set(vocabulary.ontology.types)
    pairs = {
        (start, end)
        for link in _held(item)[1]
        for start in _declared_types(link.start, item) or every
        for end in _declared_types(link.end, item) or every
    }
    fitting = [set(vocabulary.relationships_between(*pair)) for pair in pairs]
    likes = sorted(set.intersection(*fitting)) if fitting else []
    triples = tuple(sorted((start, name, end) for start, end in pairs))
    if len(likes) == 1:
        reason = f"{likes[0]} joins the same types. Map it if it means that; else promote it."
        return Proposal(name, "map", reason, likes[0], relationships=triples)
    reason = "No one declared relationship joins these types."
    return Proposal(name, "promote", reason, relationships=triples)


def _relationship_called(spelt: str, vocabulary: Vocabulary) -> str:
    if spelt in vocabulary.ontology.relationships:
        return spelt
    return unused(relationship_name(spelt), vocabulary.ontology.types.__contains__)


def _declared_types(mention: Mention, item: OpenItem) -> set[str]:
    declared = set(mention.types) & item.facts.rulings.ontology.types.keys()
    return declared if len(declared) == 1 else item.facts.types_of(mention.name) or declared


def _held(item: OpenItem) -> tuple[list[str], list[Link]]:
    """The names and links that wait under the item."""
    names, links, waiting = [], [], item.question.id
    for source in {finding.source for finding in item.some}:
        for bundle in chain.from_iterable(claims.of_source(item.facts.connection, source).values()):
            names += [i.name for _, i in bundle.items if i.hold and i.hold.item == waiting]
            links += [k for k in bundle.links if k.hold and k.hold.item == waiting and k.types]
    return names, links

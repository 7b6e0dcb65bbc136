"""Which types the ontology's relationships join, worked out once."""

from itertools import product

from opsgraph.importers.rules.lexicon import Word
from opsgraph.ontology.context import Context
from opsgraph.ontology.model import Ontology
from opsgraph.ontology.vocabulary import per_ontology

Ways = dict[tuple[str, bool], tuple[str, ...]]


@per_ontology
def _ways(ontology: Ontology) -> dict[str, Ways]:
    found: dict[str, Ways] = {near: {} for near in ontology.types}
    for near, name, reverse in product(ontology.types, ontology.relationships, (False, True)):
        pairs = {pair[::-1] if reverse else pair for pair in ontology.relationships[name].pairs}
        if far := tuple(type_ for type_ in ontology.types if (near, type_) in pairs):
            found[near][name, reverse] = far
    return found


def ways_of(context: Context, near: str) -> Ways:
    """The types at the far end, by relationship and by whether they stand at its start."""
    return _ways(context.ontology)[near]


def far_types(context: Context, relationship: str, near: str, reverse: bool) -> tuple[str, ...]:
    return ways_of(context, near).get((relationship, reverse), ())


def outgoing(context: Context, near: str) -> dict[str, tuple[str, ...]]:
    """The relationships that start at a type, with the types at their end."""
    return {name: far for (name, reverse), far in ways_of(context, near).items() if not reverse}


def joins_peers(context: Context, type_: str, word: Word) -> bool:
    """Whether the word may point at another of the same type, as "failover" does."""
    return any(type_ in far_types(context, end.relationship, type_, False) for end in word.ends)

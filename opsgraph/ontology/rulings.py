"""The ontology with the decisions in force laid over it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from opsgraph.errors import OntologyError
from opsgraph.ontology.context import Context
from opsgraph.ontology.declared import Declared
from opsgraph.ontology.load import extended
from opsgraph.ontology.model import Ontology
from opsgraph.ontology.questions import Decision, Meaning, Preference
from opsgraph.ontology.vocabulary import term
from opsgraph.text import name_key


@dataclass(frozen=True)
class Rulings:
    ontology: Ontology
    active: tuple[Decision, ...] = ()
    dormant: dict[int, str] = field(default_factory=dict)  # decision number -> what it lacks

    def context(self) -> Context:
        return Context(self.ontology, self.by_item)

    def key_of(self, name: str) -> str:
        """The key that a name's claims are filed under, after reviewers' merges."""
        key = name_key(name)
        return self.merged.get(key, key)

    @cached_property
    def by_item(self) -> dict[str, list[Decision]]:
        found = defaultdict(list)
        for decision in self.active:
            found[decision.item].append(decision)
        return dict(found)

    @cached_property
    def dismissed(self) -> frozenset[str]:
        return frozenset(d.item for d in self.active if d.verb == "dismiss")

    @cached_property
    def merged(self) -> dict[str, str]:
        into: dict[str, str] = {}
        for decision in self._with_verb("merge"):
            this, that = (into.get(key, key) for key in decision.names)
            if this != that:
                into = {key: that if to == this else to for key, to in into.items()} | {this: that}
        return into

    @cached_property
    def preferences(self) -> dict[str, list[Preference]]:
        found = defaultdict(list)
        for decision in self._with_verb("choose"):
            for preference in decision.preferences:
                found[self.merged.get(preference.key, preference.key)].append(preference)
        return dict(found)

    @cached_property
    def identified(self) -> dict[str, dict[str, str]]:
        """For a name, the namesake that each document means by it."""
        found: dict[str, dict[str, str]] = defaultdict(dict)
        for decision in self._with_verb("identify"):
            key = self.merged.get(decision.names[0], decision.names[0])
            found[key] |= dict.fromkeys(decision.documents, decision.answer)
        return dict(found)

    @cached_property
    def replaced(self) -> dict[str, str]:
        """Documents that a reviewer said another one replaces."""
        found: dict[str, str] = {}
        for decision in self._with_verb("replace"):
            old, new = decision.documents
            found.pop(new, None)  # the later word counts, so no two replace each other
            found[old] = new
        return found

    def _with_verb(self, verb: str) -> Iterator[Decision]:
        return (decision for decision in self.active if decision.verb == verb)


def rulings_from(ontology: Ontology, decisions: Iterable[Decision]) -> Rulings:
    """A decision that needs what is no longer there lies dormant until that comes back."""
    active: list[Decision] = []
    asleep: list[Decision] = []
    dormant: dict[int, str] = {}
    for newest in decisions:
        # One that sleeps is tried again after each extension, unless its item was decided anew.
        asleep = [decision for decision in asleep if decision.item != newest.item]
        for decision in [newest, *(asleep if newest.extension else ())]:
            try:
                ontology = applied(ontology, decision)
            except OntologyError as error:
                dormant[decision.number] = str(error)
            else:
                active.append(decision)
                dormant.pop(decision.number, None)
        asleep = [decision for decision in (*asleep, newest) if decision.number in dormant]
    return Rulings(ontology, tuple(active), dormant)


def applied(ontology: Ontology, decision: Decision) -> Ontology:
    for name in decision.needs:
        if name not in ontology.types and name not in ontology.relationships:
            raise OntologyError(f"The ontology has no {name}.")
    result = extended(ontology, decision.extension) if decision.extension else ontology
    meanings: list[Meaning] = [decision.meaning] if decision.meaning else []
    if decision.plan:
        meanings += decision.plan.columns.values()
    for meaning in meanings:
        if meaning.role == "relationship" and meaning.key not in result.relationships:
            raise OntologyError(f"The ontology has no relationship {meaning.key}.")
    return result


def changed_terms(before: Ontology, after: Ontology) -> set[str]:
    """The words, and "Start>End" pairs, whose meaning may differ between two ontologies."""
    types = _differing(before.types, after.types)
    words = {word for name in types for o in (before, after) for word in _words(name, o.types)}
    pairs: set[tuple[str, str]] = set()
    for name in _differing(before.relationships, after.relationships):
        old, new = before.relationships.get(name), after.relationships.get(name)
        moved = (old.pairs if old else frozenset()) ^ (new.pairs if new else frozenset())
        pairs |= moved
        old_words, new_words = (_words(name, o.relationships) for o in (before, after))
        # A pair with a new type matters only where that type is named.
        only_new_types = all(types.intersection(pair) for pair in moved)
        words |= old_words ^ new_words if only_new_types else old_words | new_words
    return ({term(word) for word in words} - {""}) | {f"{start}>{end}" for start, end in pairs}


def _differing(old: Mapping[str, Declared], new: Mapping[str, Declared]) -> set[str]:
    def tree(declared: Declared | None) -> object:
        return declared and declared.model_dump()

    return {name for name in old.keys() | new.keys() if tree(old.get(name)) != tree(new.get(name))}


def _words(name: str, section: Mapping[str, Declared]) -> set[str]:
    """An entry's name and the words that stand for it."""
    if name not in section:
        return set()
    lists = ("aliases", "headers", "hints", "topics", "labels")
    return {name}.union(*(value for key, value in section[name] if key.endswith(lists)))

"""Scores what a workspace has loaded against a file of expected facts."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from opsgraph.answers import status
from opsgraph.answers.expected import Expected, Fact, Subject, read_expected, value_facts
from opsgraph.answers.facts import Facts, key_of, reasons_of, snapshot
from opsgraph.claims import Hold, Item
from opsgraph.ledger import claims, documents, resolved, sources
from opsgraph.ledger.resolved import Entity
from opsgraph.ledger.rows import set_fact
from opsgraph.pipeline.catch_up import settle
from opsgraph.pipeline.store import Store

THRESHOLDS = (0.0, 0.7, 0.8, 0.85, 0.9, 0.95)
ALL = "all"


@dataclass(frozen=True)
class Share:
    right: int
    of: int
    ratio: float | None  # None: there is nothing to count


@dataclass(frozen=True)
class Missing:
    fact: str
    groups: list[str]
    held: bool  # it was extracted, and waits for review or was dismissed
    reason: str
    item: str = ""  # the review item that holds it


@dataclass(frozen=True)
class Wrong:
    fact: str
    read_by: list[str]  # "rule", "model"


@dataclass(frozen=True)
class Trial:
    threshold: float
    precision: Share
    recall: Share


@dataclass(frozen=True)
class Evaluation:
    precision: dict[str, Share]  # "all", then by reader: "rule", "only rule", "model"...
    recall: dict[str, Share]  # "all", then by the file's groups: "prose", "only prose"...
    missing: list[Missing]
    wrong: list[Wrong]
    thresholds: list[Trial]  # empty if the model has stated nothing
    warnings: list[str]


def evaluate(store: Store, folder: Path) -> Evaluation:
    with snapshot(store) as facts:
        expected = read_expected(folder, facts.rulings)
        loaded = _Loaded(facts, expected)
        held = {fact: _why_missing(fact, facts) for fact in loaded.missing()}
        has_model_claims = _has_model_claims(facts)
    missing = [
        Missing(expected.words[fact], _holding(fact, expected.groups), *why)
        for fact, why in held.items()
    ]
    wrong = [Wrong(loaded.words[f], _holding(f, loaded.readers)) for f in loaded.wrong()]
    return Evaluation(
        loaded.precision(),
        loaded.recall(),
        sorted(missing, key=lambda entry: entry.fact),
        sorted(wrong, key=lambda entry: entry.fact),
        _trials(store, expected) if has_model_claims else [],
        _warnings(store),
    )


class _Loaded:
    """The graph's facts, from the ledger that it mirrors. Undeclared properties are not scored."""

    def __init__(self, facts: Facts, expected: Expected) -> None:
        self._facts, self._expected = facts, expected
        self._wanted = set().union(*expected.groups.values())
        self._namesakes = {fact.subject[:2] for fact in expected.words if fact.subject.qualifier}
        self.words: dict[Fact, str] = {}
        self.readers: dict[str, set[Fact]] = defaultdict(set)
        keys = resolved.all_keys(facts.connection)
        facts.claims_on(keys)  # in one go; Facts keeps them
        for entities in resolved.entities_of(facts.connection, keys).values():
            for entity in entities:
                self._add_entity(entity)
        for edge in facts.edges_from(keys):
            fact = Fact(self._subject(edge.start), edge.type, self._subject(edge.end))
            words = f"{self._spoken(edge.start)} {edge.type} {self._spoken(edge.end)}"
            self._add(fact, words, {origin for _, origin, _ in edge.links})

    def missing(self) -> set[Fact]:
        return self._wanted - self.words.keys()

    def wrong(self) -> set[Fact]:
        return self.words.keys() - self._wanted - self._expected.optional

    def precision(self) -> dict[str, Share]:
        unscored = self._expected.optional - self._wanted
        scored = {reader: found - unscored for reader, found in sorted(self.readers.items())}
        return _shares(self.words.keys() - unscored, scored, self._wanted)

    def recall(self) -> dict[str, Share]:
        return _shares(self._wanted, self._expected.groups, self.words)

    def _add_entity(self, entity: Entity) -> None:
        subject, spoken = self._subject(entity), self._spoken(entity)
        bundles = self._facts.claims_on([subject.key])[subject.key]
        self._add(Fact(subject), spoken, {bundle.source for _, bundle in bundles})
        declared = self._facts.rulings.ontology.types[entity.type].properties
        readers = defaultdict(set)
        for _, bundle in bundles:
            for item in (item for _, item in bundle.items if not item.hold):
                for fact, hold in _stated(subject, item, self._facts):
                    if not hold:
                        readers[fact].add(bundle.source)
        for key in declared.keys() & entity.properties.keys():
            value = entity.properties[key]
            for fact in value_facts(subject, key, value, declared[key]):
                self._add(fact, f"{spoken} {key} = {value}", readers[fact])

    def _add(self, fact: Fact, words: str, readers: Collection[str]) -> None:
        self.words[fact] = words
        for reader in readers:
            self.readers[reader].add(fact)

    def _subject(self, entity: Entity) -> Subject:
        """Namesakes are told apart where the file tells them apart."""
        bare = Subject(entity.type, key_of(entity))
        return bare._replace(qualifier=entity.qualifier) if bare[:2] in self._namesakes else bare

    def _spoken(self, entity: Entity) -> str:
        qualifier = self._subject(entity).qualifier
        return f"{entity.type}:{entity.properties['name']}" + (qualifier and f" <{qualifier}>")


def _shares(
    everything: set[Fact], groups: Mapping[str, set[Fact]], right: Collection[Fact]
) -> dict[str, Share]:
    counted = {ALL: everything}
    for name, group in groups.items():
        counted.setdefault(name, group)
        if len(groups) > 1:
            others = (other for other_name, other in groups.items() if other_name != name)
            counted[f"only {name}"] = group.difference(*others)
    hits = {name: sum(fact in right for fact in group) for name, group in counted.items()}
    return {
        name: Share(hits[name], len(group), hits[name] / len(group) if group else None)
        for name, group in counted.items()
    }


def _holding(fact: Fact, groups: Mapping[str, set[Fact]]) -> list[str]:
    return sorted(name for name, group in groups.items() if fact in group)


def _stated(subject: Subject, item: Item, facts: Facts) -> list[tuple[Fact, Hold | None]]:
    declared = facts.rulings.ontology.types[subject.type].properties
    return [
        (fact, value.hold or item.hold)
        for value in item.values
        if value.key in declared and item.qualifier in ("", subject.qualifier or item.qualifier)
        for read in [value.text if value.value is None else value.value]
        for fact in value_facts(subject, value.key, read, declared[value.key])
    ]


def _why_missing(fact: Fact, facts: Facts) -> tuple[bool, str, str]:
    holds = _claims_of(fact, facts)
    for hold in filter(None, holds):
        reason = reasons_of(hold)
        return True, f"Dismissed. {reason}" if hold.dismissed else reason, hold.item
    for entity in facts.find(fact.subject.key)[1]:
        if entity.type == fact.subject.type and fact.subject.qualifier in ("", entity.qualifier):
            if fact.predicate in entity.properties.get("_disputed", ()):
                return True, "Documents disagree on it.", ""
            if fact.predicate in entity.properties:
                return False, f"The graph has {entity.properties[fact.predicate]}.", ""
    if holds:
        return False, "It is stated, but not settled as this type or this namesake.", ""
    return False, "Neither a rule nor the model found it.", ""


def _claims_of(fact: Fact, facts: Facts) -> list[Hold | None]:
    """For each claim that states the fact, what holds it back."""
    key, holds = fact.subject.key, []
    for _, bundle in facts.claims_on([key])[key]:
        if isinstance(fact.object, Subject):
            links = (link for link in bundle.links if fact.predicate in link.types)
            holds += [k.hold for k in links if facts.rulings.key_of(k.end.name) == fact.object.key]
        elif fact.predicate:
            stated = (pair for _, i in bundle.items for pair in _stated(fact.subject, i, facts))
            holds += [hold for found, hold in stated if found == fact]
        else:
            holds += [item.hold for _, item in bundle.items] + [k.hold for k in bundle.links]
            starts = facts.claims_on(facts.referrers([key])).values()
            links = (link for found in starts for _, other in found for link in other.links)
            holds += [k.hold for k in links if facts.rulings.key_of(k.end.name) == key]
    return holds


def _has_model_claims(facts: Facts) -> bool:
    filed = (claims.of_source(facts.connection, s) for s in sources.stamps(facts.connection))
    return any(b.source == "model" for of in filed for bundles in of.values() for b in bundles)


def _trials(store: Store, expected: Expected) -> list[Trial]:
    """Routes the stored replies again under each threshold, and takes it all back."""
    trials = []
    with store.ledger.rehearsal() as rehearsal, rehearsal.write() as connection:
        for threshold in sorted({*THRESHOLDS, store.settings.confidence_threshold}):
            set_fact(connection, "threshold", str(threshold))
            sources.make_prose_stale(connection)
            settle(store, rehearsal)
            loaded = _Loaded(Facts(connection, store.rulings(connection)), expected)
            trials.append(Trial(threshold, loaded.precision()[ALL], loaded.recall()[ALL]))
    return trials


def _warnings(store: Store) -> list[str]:
    report = status.report(store, documents.present, detailed=False)
    unread = sum(entry.status in ("failed", "incomplete") for entry in report.documents)
    if not report.documents:
        return ["The workspace is empty. Import the documents first."]
    if unread:
        return [f"{unread} of {report.total} documents are not read whole: see `opsgraph status`."]
    return []

"""Both evidence guards for a model's claims, which cite the document by quoting it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from opsgraph.claims import Evidence, Extraction, Item, Link, Value
from opsgraph.document import Document
from opsgraph.gate import reasons
from opsgraph.gate.asked import Asked, kind_by_shape, label_of
from opsgraph.gate.cuts import Cuts
from opsgraph.gate.language import Language
from opsgraph.gate.names import Named, Names
from opsgraph.gate.owners import Role
from opsgraph.gate.passage import Passage, Quoted, quote_key
from opsgraph.gate.quoted_links import QuotedLink
from opsgraph.gate.quoted_values import QuotedValues
from opsgraph.gate.scanning import Scanner
from opsgraph.gate.stating import Stating
from opsgraph.gate.subjects import Discourse
from opsgraph.gate.tokens import Span, search_key
from opsgraph.gate.verdict import Verdict
from opsgraph.ontology.checks import Labels
from opsgraph.ontology.model import Property

_UNTYPED = ("",)
# A reply is about a few pages. The names of a longer table are not in them to be confused.
_MOST_RULE_NAMES = 5000


def _named_in(extraction: Extraction) -> Iterator[tuple[str, tuple[str, ...]]]:
    most = _MOST_RULE_NAMES if extraction.source == "rule" else None
    for type_, items in extraction.entities.items():
        yield from ((item.name, (type_,)) for item in items[:most])
    for link in extraction.relationships[:most]:
        ends = [end for end in (link.start, link.end) if end.types or extraction.source == "model"]
        yield from ((end.name, end.types or _UNTYPED) for end in ends)


class Quotes:
    """What the replies on one document share."""

    def __init__(
        self, document: Document, extractions: Sequence[Extraction], language: Language
    ) -> None:
        replies = [extraction for extraction in extractions if extraction.source == "model"]
        items = (item for reply in replies for items in reply.entities.values() for item in items)
        names = Names(
            {named for extraction in extractions for named in _named_in(extraction)},
            (value.text for item in items for value in item.values),
        )
        self.passage = Passage(document, {b for reply in replies for b in reply.blocks}, language)
        self.discourse = Discourse(self.passage, names)
        rules = (extraction for extraction in extractions if extraction.source == "rule")
        whole = {search_key(name) for extraction in rules for name, _ in _named_in(extraction)}
        self.cuts = Cuts(self.discourse, whole)
        self.values = QuotedValues(self.discourse, Scanner(language))
        self.statings: dict[tuple[str, str], Stating] = {}  # by type and key


class QuotedClaims:
    """The guards for one reply."""

    def __init__(self, quotes: Quotes, reply: Extraction) -> None:
        self.quotes, self.passage, self.discourse = quotes, quotes.passage, quotes.discourse
        self.ontology = self.passage.language.ontology
        self.reply, self.scope = reply, self.passage.scope(reply.blocks)
        self._places: dict[str, list[Quoted]] = {}

    def name(self, type_: str, item: Item) -> Verdict:
        role = Role(search_key(item.name), frozenset({type_}), frozenset({type_}))
        verdict = self._best(item.evidence, lambda quoted: self._name_in(item.name, role, quoted))
        return self._uncut(verdict, item.name)

    def value(self, type_: str, item: Item, value: Value) -> Verdict:
        evidence = value.evidence if value.evidence and value.evidence.quote else item.evidence
        declared = self.ontology.types[type_].properties if type_ in self.ontology.types else {}
        if value.key in declared:
            return self._value_as(declared[value.key], type_, item, value, evidence)
        verdict = self._value_as(Property(), type_, item, value, evidence)
        shaped = kind_by_shape(value.text)
        if shaped.kind == "text" or not verdict.reasons:
            return verdict
        retried = self._value_as(shaped, type_, item, value, evidence)
        return verdict if retried.reasons and retried.reread is None else retried

    def link(self, link: Link) -> Verdict:
        verdict = self._best(link.evidence, QuotedLink(link, self.discourse).verify)
        return self._uncut(verdict, link.start.name, link.end.name)

    def _uncut(self, verdict: Verdict, *names: str) -> Verdict:
        longer = (
            "" if verdict.reasons else next(filter(None, map(self.quotes.cuts.longer, names)), "")
        )
        return Verdict(verdict.evidence, (reasons.piece_of(longer),)) if longer else verdict

    def _value_as(
        self, prop: Property, type_: str, item: Item, value: Value, evidence: Evidence
    ) -> Verdict:
        types, language = self.ontology.types, self.passage.language
        rivals = {type_, *(name for name in types if value.key in types[name].properties)}
        label = label_of(value.key, prop)
        if (type_, value.key) not in self.quotes.statings:
            stating = Stating(language, type_, value.key, label.pattern)
            self.quotes.statings[type_, value.key] = stating
        asked = Asked(
            item.name,
            Role(search_key(item.name), frozenset({type_}), frozenset(rivals)),
            prop,
            label,
            language.wording.properties.get(value.key) or Labels(),
            self.quotes.statings[type_, value.key],
            frozenset(self._claimed[value.key]),
            frozenset(other.text.lower() for other in item.values),
        )
        return self._best(evidence, lambda quoted: self.quotes.values.verify(value, asked, quoted))

    def _name_in(self, name: str, role: Role, quoted: Quoted) -> Verdict:
        for number, covered in quoted.items():
            if any(named.span.overlaps(covered) for named in self._namings(number, role)):
                return Verdict(self.passage.sentences[number].evidence)
        for number, covered in quoted.items():
            naming = self.discourse.naming(number, covered, role)
            if naming is not None and self._namings(naming, role):
                return Verdict(self.passage.sentences[naming].evidence)
        return Verdict(self.passage.evidence_of(quoted), (reasons.not_stated(name),))

    def _namings(self, number: int, role: Role) -> list[Named]:
        parsed = self.discourse.parsed(number)
        return [n for n in parsed.names if n.key == role.key and not parsed.is_cut(n, role.types)]

    def _best(self, evidence: Evidence, guard: Callable[[Quoted], Verdict]) -> Verdict:
        """The first guard finds where the quote stands; `guard` is tried at each such place."""
        failed = None
        for quoted in self._located(evidence.quote):
            verdict = guard(quoted)
            if not verdict.reasons:
                return verdict
            failed = failed or verdict
        if failed:
            return failed
        block = self.reply.blocks[0] if self.reply.blocks else None
        return Verdict(Evidence(block, quote=evidence.quote), (reasons.NO_QUOTE,))

    def _located(self, quote: str) -> list[Quoted]:
        """With no quote, all that the model was shown stands in for one."""
        if quote not in self._places:
            shown = (number for run in self.scope for number in run)
            if quote_key(quote):
                self._places[quote] = self.passage.locate(quote, self.scope)
            else:
                everything = {n: Span(0, len(self.passage.sentences[n].folded)) for n in shown}
                self._places[quote] = [everything] if everything else []
        return self._places[quote]

    @cached_property
    def _claimed(self) -> dict[str, set[str]]:
        claimed = defaultdict(set)
        for items in self.reply.entities.values():
            for value in (value for item in items for value in item.values):
                claimed[value.key].add(value.text)
        return claimed

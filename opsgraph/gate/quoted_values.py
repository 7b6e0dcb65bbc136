"""The second guard for a model's values: does the quote state this one, and of this entity?"""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from opsgraph.claims import Primitive, Reason, Value
from opsgraph.gate import reasons
from opsgraph.gate.counted import Counting
from opsgraph.gate.denials import doubt
from opsgraph.gate.language import BRACKETS, VALUE, literally, words
from opsgraph.gate.owners import Role, Target, owners
from opsgraph.gate.passage import Quoted, split_sentences
from opsgraph.gate.scanning import ANY_MEASURE, Found, Scanner
from opsgraph.gate.stating import Standing, Stating
from opsgraph.gate.strangers import Owner, is_of_a_stranger, speaks_of_no_other
from opsgraph.gate.subjects import Discourse
from opsgraph.gate.superseded import like_texts, superseded
from opsgraph.gate.tokens import Span
from opsgraph.gate.verdict import Verdict
from opsgraph.normalize.dates import find_dates, read_date
from opsgraph.normalize.numbers import NUMBER
from opsgraph.normalize.values import NUMERIC, SHAPES, comparable, date_order, read_value, unit_in
from opsgraph.ontology.checks import Labels
from opsgraph.ontology.model import Property

_LABEL_REACH = 60
_MOST_VALUES = 20  # tried for one claim in one sentence
_NEARBY = 8  # sentences each way in which another value may be the better stated one
_TEXT, _DATE = Property(), Property(kind="date")


class Asked(NamedTuple):
    """Which property of which entity is claimed."""

    name: str
    role: Role
    prop: Property
    label: re.Pattern[str]
    labels: Labels
    stating: Stating
    others: frozenset[str]  # the texts claimed for this key, of any entity in the reply
    siblings: frozenset[str]  # the texts claimed of this entity, in lower case


def label_of(key: str, prop: Property) -> re.Pattern[str]:
    stem = key.lower().removesuffix(f"_{prop.unit.lower()}")
    return re.compile(f"(?<![가-힣]){literally((key, stem, *prop.aliases))}")


def kind_by_shape(text: str) -> Property:
    """For a property that the ontology does not declare: 1500 is stated by "1,500"."""
    if re.fullmatch(f"-?(?!0\\d)(?:{NUMBER})", text):
        return ANY_MEASURE
    return _DATE if read_date(text) else _TEXT


class QuotedValues:
    def __init__(self, discourse: Discourse, scanner: Scanner) -> None:
        self.discourse, self.scanner = discourse, scanner
        self.passage, self.language = discourse.passage, discourse.language
        self._labels: dict[tuple[int, Span, str], str] = {}
        self._countings: dict[tuple[str, frozenset[str]], Counting] = {}
        self._standings: dict[tuple[int, Span, Stating], Standing] = {}
        self._found: dict[tuple[int, str, str, bool], list[Found]] = {}

    def verify(self, value: Value, asked: Asked, quoted: Quoted) -> Verdict:
        whole = self._element(value.text, asked, quoted)
        elements = list(self._elements(value.text, asked.prop))
        if whole.reasons and len(elements) > 1:
            verdicts = [self._element(element, asked, quoted) for element in elements]
            return next((verdict for verdict in verdicts if verdict.reasons), verdicts[0])
        return whole

    def _elements(self, text: str, prop: Property) -> Iterator[str]:
        if prop.kind in SHAPES:
            yield from str(read_value(text, prop, self.scanner.checks) or "").split(", ")
        elif prop.kind == "text":
            for start, end in split_sentences(text, self.language):
                yield from filter(None, text[start:end].split(", "))

    def _element(self, text: str, asked: Asked, quoted: Quoted) -> Verdict:
        """The first place that bears it out, or else what is wrong with the first that has it."""
        failed = None
        key, parsed = asked.role.key, self.discourse.parsed
        for number in sorted(quoted, key=lambda number: key not in parsed(number).keys):
            matches = self._matches(text, asked.prop, number)
            covered = (found for found in matches if found.span.overlaps(quoted[number]))
            for found in islice(covered, _MOST_VALUES):
                verdict = self._at(number, found, asked)
                if not verdict.reasons and (problem := self._unstated(number, found, asked)):
                    verdict = Verdict(verdict.evidence, (problem,), verdict.notation)
                if not verdict.reasons:
                    return verdict
                failed = failed or verdict
        if failed:
            return failed
        stated = {value for number in quoted for value in self._reread(number, asked)}
        reread = stated.pop() if len(stated) == 1 else None
        return Verdict(self.passage.evidence_of(quoted), (reasons.not_stated(text),), "", reread)

    def _matches(self, text: str, prop: Property, number: int) -> Iterator[Found]:
        checks = self.scanner.checks
        order = self._order_of(prop)
        claimed = read_value(text, prop, checks, order)
        if prop.kind == "text" or claimed is None:
            yield from (Found(span, text) for span in self.passage.sentences[number].find(text))
            return
        for found in self._scan(number, prop):
            if comparable(found.value, prop) == comparable(claimed, prop):
                yield found._replace(notation=order)
            elif found.notation and read_value(text, prop, checks, found.notation) == found.value:
                yield found

    def _at(self, number: int, found: Found, asked: Asked) -> Verdict:
        evidence = self.passage.sentences[number].evidence
        belongs, owner = self._belongs(number, found.span, asked)
        labelled = (
            [] if self._label_at(number, found.span, asked.label) else self._labelled(number, asked)
        )
        reread = labelled[0] if labelled and found.value not in labelled else None
        if not belongs:
            return Verdict(evidence, (reasons.not_its_own(asked.name),), "", reread)
        problem = self._piece(number, found.span, asked)
        problem = problem or doubt(self.discourse.parsed(number), found.span, owner)
        problem = problem or self._superseded(number, found.span, asked)
        problem = problem or self.discourse.outer_doubt(number, found.span, owner is None)
        if not problem and reread is not None:
            problem = Reason(reasons.READS_OTHERWISE, f"beside its label the text has {reread}")
        problem = problem or self._of_another_property(number, found.span, asked)
        return Verdict(evidence, (problem,) if problem else (), found.notation, reread)

    def _superseded(self, number: int, span: Span, asked: Asked) -> Reason | None:
        sentences = self.passage.sentences

        def like(near: int) -> Iterator[Span]:
            if asked.prop.kind != "text":
                return (found.span for found in self._scan(near, asked.prop))
            text, at = sentences[number].folded[slice(*span)], span.start if near == number else 0
            return like_texts(sentences[near], at, text, asked.prop)

        return superseded(self.discourse, number, span, asked.role.key, like)

    def _unstated(self, number: int, found: Found, asked: Asked) -> Reason | None:
        """As a sum that was paid is no total, though it is the invoice's too."""
        standing = self._standing(number, found.span, asked)
        if standing is Standing.NONE:
            return Reason(reasons.READS_OTHERWISE, "the text does not give it as this property")
        if standing is Standing.FIRM:
            return None
        least = Standing.SOLE if standing is Standing.SOLE else Standing.LOOSE
        stated = list(self._stated_nearby(number, asked, least))
        best = max([standing, *(other for other, _ in stated)])
        values = [value for other, value in stated if other is best]
        others = [value for value in values if value != found.value]
        if not others or (best is Standing.FIRM and found.value in values):
            return None
        return Reason(reasons.READS_OTHERWISE, f"the text nearby gives {others[0]} for it")

    def _stated_nearby(
        self, number: int, asked: Asked, least: Standing
    ) -> Iterator[tuple[Standing, Primitive]]:
        sentences = self.passage.sentences
        for near in range(max(number - _NEARBY, 0), min(number + _NEARBY + 1, len(sentences))):
            for found in self._scan(near, asked.prop)[:_MOST_VALUES]:
                standing = self._standing(near, found.span, asked)
                plain = re.fullmatch(NUMBER, sentences[near].folded[slice(*found.span)])
                needed = Standing.FIRM if plain else least  # it may be a version or a count
                if standing < needed or not self._belongs(near, found.span, asked)[0]:
                    continue
                if not self._at(near, found, asked).reasons:
                    yield standing, found.value

    def _standing(self, number: int, span: Span, asked: Asked) -> Standing:
        key = (number, span, asked.stating)
        if key not in self._standings:
            like = (found.span for found in self._scan(number, asked.prop))
            self._standings[key] = asked.stating.of(self.discourse.parsed(number), span, like)
        standing = self._standings[key]
        if standing is Standing.NONE or not self.passage.sentences[number].is_row:
            return standing
        headed = asked.label.fullmatch(self.passage.header(number, span))
        return Standing.FIRM if headed or standing is Standing.FIRM else Standing.FIELD

    def _piece(self, number: int, span: Span, asked: Asked) -> Reason | None:
        """As 64 GB is of "2 x 64 GB", and "Rocky Linux" of "Rocky Linux 9.3"."""
        parsed = self.discourse.parsed(number)
        found = self.language.any_of(asked.labels.pieces).search(parsed.around(span))
        if not found or found[0].replace(VALUE, "").strip() in asked.siblings:
            return None  # the version may have a property of its own
        return reasons.piece_of(found[0].replace(VALUE, parsed.text.cased[slice(*span)]))

    def _of_another_property(self, number: int, span: Span, asked: Asked) -> Reason | None:
        """As a gateway's address is, and the 12 of "rack 12" if no word speaks of cores."""
        own = self._label_at(number, span, asked.label)
        other = self._label_at(number, span, self.language.any_of(asked.labels.other_labels))
        if other and (not own or own in other):
            return Reason(reasons.READS_OTHERWISE, f"the text's label for it is “{other}”")
        if noun := self._other_noun(number, span, asked):
            return Reason(reasons.READS_OTHERWISE, f"this number goes with “{noun}”")
        if self._is_outranked(number, span, asked):
            return Reason(reasons.READS_OTHERWISE, "the text has a more exact figure for it")
        if own or not self._needs_cue(number, asked):
            return None
        cues = (*asked.labels.cues, asked.label.pattern, literally(asked.prop.hints))
        if any(self.discourse.parsed(n).has(cues) for n in self.discourse.framing(number)):
            return None
        return Reason(reasons.READS_OTHERWISE, "nothing in the text says what this number measures")

    def _needs_cue(self, number: int, asked: Asked) -> bool:
        return bool(asked.labels.cues) and not self.passage.sentences[number].is_row

    def _counting(self, asked: Asked) -> Counting:
        key = label, types = asked.label.pattern, asked.role.types
        if key not in self._countings:
            self._countings[key] = Counting(self.language, label, asked.prop, asked.labels, types)
        return self._countings[key]

    def _other_noun(self, number: int, span: Span, asked: Asked) -> str:
        if asked.prop.kind not in NUMERIC or not self._needs_cue(number, asked):
            return ""
        if asked.prop.unit and self._label_at(number, span, asked.label):
            return ""
        return self._counting(asked).other_noun(self.discourse.parsed(number), span)

    def _is_outranked(self, number: int, span: Span, asked: Asked) -> bool:
        """As the 2 is in "2 CPUs with 32 cores"."""
        if not asked.labels.loose_labels or not self._needs_cue(number, asked):
            return False
        parsed, counting = self.discourse.parsed(number), self._counting(asked)
        found = self._scan(number, asked.prop)[:_MOST_VALUES]
        claimed = {one.value for one in found if one.span == span}
        return counting.is_loose(parsed, span) and any(
            one.value not in claimed
            and not counting.is_loose(parsed, one.span)
            and not self._other_noun(number, one.span, asked)
            and self._belongs(number, one.span, asked)[0]
            for one in found
        )

    def _belongs(self, number: int, span: Span, asked: Asked) -> tuple[bool, Span | None]:
        """Whether the value is the entity's, and where this sentence names the entity."""
        parsed = self.discourse.parsed(number)
        inside = [n for n in parsed.names if n.span.overlaps(span) and n.span != span]
        if asked.prop.kind in NUMERIC and inside:  # the 59 of "Patch cable 59"
            return False, None
        if asked.prop.kind == "text" and any(named.key == asked.role.key for named in inside):
            return True, span
        pairs_off = asked.prop.kind != "text" and (
            asked.prop.kind in SHAPES or bool(asked.prop.unit)
        )
        target = Target(span, self._listed(number, span, asked), pairs_off)
        names = owners(parsed, target, asked.role)
        owner = next((named.span for named in names or () if named.key == asked.role.key), None)
        naming = number if owner else None
        if names is None:
            cued = self._opens_with_label(number, asked)
            naming = self.discourse.subject_naming(number, span, asked.role, cued)
            naming = self._sole_naming(number, span, asked) if naming is None else naming
        if naming is None:
            return False, None
        own = (asked.label.pattern, literally(asked.prop.hints))
        claimed = Owner(self.discourse.parsed(naming), owner, asked.role.types, own)
        # An address is only one thing's, so any other subject takes it.
        wary = asked.prop.kind in SHAPES and not self._label_at(number, span, asked.label)
        return not is_of_a_stranger(parsed, span, claimed, wary), owner

    def _sole_naming(self, number: int, span: Span, asked: Asked) -> int | None:
        """With no rival in its paragraph, "The core count is 12" goes on about the entity."""
        naming, types = self.discourse.sole_naming(number, asked.role), asked.role.types
        own = (self.language.labels(types), literally(asked.prop.hints))
        if naming is None:
            return None
        if naming == number and asked.prop.kind == "date":  # "On 9 March we lost web01 (INC-7)"
            return naming if self._standing(number, span, asked) >= Standing.LOOSE else None
        parsed = self.discourse.parsed(number)
        return naming if speaks_of_no_other(parsed, span, types, *own) else None

    def _opens_with_label(self, number: int, asked: Asked) -> bool:
        """With the property's own, or with another of the entity's if its own follows."""
        text = self.discourse.parsed(number).between()
        if not asked.label.search(text):
            return False
        labels = self.language.any_of((asked.label.pattern, self.language.labels(asked.role.types)))
        return self.passage.sentences[number].is_row or any(
            self.language.opening.fullmatch(text, 0, label.start())
            and not text.startswith(" of ", label.end())
            for label in labels.finditer(text)
        )

    def _listed(self, number: int, span: Span, asked: Asked) -> list[Span]:
        """The like values that this one is listed with; in a row, all of them."""
        sentence, parsed = self.passage.sentences[number], self.discourse.parsed(number)
        if asked.prop.kind != "text":
            spans = {found.span for found in self._scan(number, asked.prop)}
        elif parsed.has(self.language.wording.in_order):
            spans = {found for text in asked.others for found in sentence.find(text)}
        else:
            spans = set()
        run: list[Span] = []
        for other in sorted(spans | {span}):
            gap = parsed.between(run[-1].end, other.start) if run else ""
            if run and not sentence.is_row and not self.language.joiner.fullmatch(gap):
                if span in run:
                    break
                run = []
            run.append(other)
        return run

    def _reread(self, number: int, asked: Asked) -> list[Primitive]:
        """What the sentence states of this entity and property, read without the model."""
        found = self._scan(number, asked.prop)[:_MOST_VALUES]
        own = (one.value for one in found if self._belongs(number, one.span, asked)[0])
        return self._labelled(number, asked) or list(own)

    def _labelled(self, number: int, asked: Asked) -> list[Primitive]:
        return [
            found.value
            for found in self._scan(number, asked.prop)[:_MOST_VALUES]
            if self._label_at(number, found.span, asked.label)
            and self._standing(number, found.span, asked) is not Standing.NONE
            and self._belongs(number, found.span, asked)[0]
            and not doubt(self.discourse.parsed(number), found.span, None)
            and not self._superseded(number, found.span, asked)
            and not self._other_noun(number, found.span, asked)
            and not self._is_outranked(number, found.span, asked)
        ]

    def _label_at(self, number: int, span: Span, label: re.Pattern[str]) -> str:
        """The label's text, if it stands just before the value, just after it, or above it."""
        key = (number, span, label.pattern)
        if key not in self._labels:
            parsed = self.discourse.parsed(number)
            before = parsed.between(max(span.start - _LABEL_REACH, 0), span.start)
            after = parsed.between(span.end, span.end + _LABEL_REACH)
            header = re.sub(BRACKETS, "", self.passage.header(number, span)).strip()
            found = chain(
                (m for m in label.finditer(before) if self._label_gap.fullmatch(before, m.end())),
                (
                    m
                    for m in label.finditer(after)
                    if after[: m.start()] in ("", " ", " of ", " as the ")
                ),
                filter(None, [label.fullmatch(header)]),
            )
            self._labels[key] = next((match[0] for match in found), "")
        return self._labels[key]

    @cached_property
    def _label_gap(self) -> re.Pattern[str]:
        idle = words(self.language.wording.copulas + self.language.wording.adverbs)
        return re.compile(rf"(?:[ |]|{BRACKETS}|\d+ ?%|{idle})*")

    def _scan(self, number: int, prop: Property) -> list[Found]:
        key = (number, prop.kind, prop.unit, prop is ANY_MEASURE)
        if key not in self._found:
            self._found[key] = [] if prop.kind == "text" else list(self._read(number, prop))
        return self._found[key]

    def _read(self, number: int, prop: Property) -> Iterator[Found]:
        sentence, checks = self.passage.sentences[number], self.scanner.checks
        for found in self.scanner.scan(sentence, prop, self._order_of(prop)):
            unit = (
                unit_in(self.passage.header(number, found.span), prop, checks)
                if sentence.is_row
                else ""
            )
            value = unit and read_value(sentence.folded[slice(*found.span)], prop, checks, unit)
            yield Found(found.span, value, unit) if value else found

    def _order_of(self, prop: Property) -> str:
        return self._date_order if prop.kind == "date" else ""

    @cached_property
    def _date_order(self) -> str:
        """What the document's other dates say of 03/04/2026."""
        texts = (sentence.folded for sentence in self.passage.sentences)
        return date_order(text[a:b] for text in texts for a, b, _ in find_dates(text)) or ""

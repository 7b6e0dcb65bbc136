"""The second guard for a model's values: does the quote state this one, and of this entity?"""

import re
from collections.abc import Iterator
from itertools import islice

from opsgraph.claims import Primitive, Reason, Value
from opsgraph.gate import reasons
from opsgraph.gate.asked import Asked
from opsgraph.gate.belonging import Belonging
from opsgraph.gate.counted import Counting
from opsgraph.gate.denials import doubt
from opsgraph.gate.found_values import FoundValues
from opsgraph.gate.language import VALUE, literally
from opsgraph.gate.passage import Quoted
from opsgraph.gate.scanning import Found, Scanner
from opsgraph.gate.stating import Standing
from opsgraph.gate.subjects import Discourse
from opsgraph.gate.superseded import like_texts, superseded
from opsgraph.gate.tokens import Span
from opsgraph.gate.verdict import Verdict
from opsgraph.normalize.numbers import NUMBER
from opsgraph.normalize.values import NUMERIC

_MOST_VALUES = 20  # tried for one claim in one sentence
_NEARBY = 8  # sentences each way in which another value may be the better stated one


class QuotedValues:
    def __init__(self, discourse: Discourse, scanner: Scanner) -> None:
        self.discourse, self.found = discourse, FoundValues(discourse, scanner)
        self.passage, self.language = discourse.passage, discourse.language
        self.belonging = Belonging(discourse, self.found)
        self._countings: dict[tuple[str, frozenset[str]], Counting] = {}

    def verify(self, value: Value, asked: Asked, quoted: Quoted) -> Verdict:
        whole = self._element(value.text, asked, quoted)
        elements = list(self.found.elements(value.text, asked.prop))
        if whole.reasons and len(elements) > 1:
            verdicts = [self._element(element, asked, quoted) for element in elements]
            return next((verdict for verdict in verdicts if verdict.reasons), verdicts[0])
        return whole

    def _element(self, text: str, asked: Asked, quoted: Quoted) -> Verdict:
        """The first place that bears it out, or else what is wrong with the first that has it."""
        failed = None
        key, parsed = asked.role.key, self.discourse.parsed
        for number in sorted(quoted, key=lambda number: key not in parsed(number).keys):
            matches = self.found.matches(text, asked.prop, number)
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

    def _at(self, number: int, found: Found, asked: Asked) -> Verdict:
        evidence = self.passage.sentences[number].evidence
        belongs, owner = self.belonging.of(number, found.span, asked)
        labelled = (
            []
            if self.found.label_at(number, found.span, asked.label)
            else self._labelled(number, asked)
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
                return (found.span for found in self.found.scan(near, asked.prop))
            text, at = sentences[number].folded[slice(*span)], span.start if near == number else 0
            return like_texts(sentences[near], at, text, asked.prop)

        return superseded(self.discourse, number, span, asked.role.key, like)

    def _unstated(self, number: int, found: Found, asked: Asked) -> Reason | None:
        """As a sum that was paid is no total, though it is the invoice's too."""
        standing = self.found.standing(number, found.span, asked)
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
            for found in self.found.scan(near, asked.prop)[:_MOST_VALUES]:
                standing = self.found.standing(near, found.span, asked)
                plain = re.fullmatch(NUMBER, sentences[near].folded[slice(*found.span)])
                needed = Standing.FIRM if plain else least  # it may be a version or a count
                if standing < needed or not self.belonging.of(near, found.span, asked)[0]:
                    continue
                if not self._at(near, found, asked).reasons:
                    yield standing, found.value

    def _piece(self, number: int, span: Span, asked: Asked) -> Reason | None:
        """As 64 GB is of "2 x 64 GB", and "Rocky Linux" of "Rocky Linux 9.3"."""
        parsed = self.discourse.parsed(number)
        found = self.language.any_of(asked.labels.pieces).search(parsed.around(span))
        if not found or found[0].replace(VALUE, "").strip() in asked.siblings:
            return None  # the version may have a property of its own
        return reasons.piece_of(found[0].replace(VALUE, parsed.text.cased[slice(*span)]))

    def _of_another_property(self, number: int, span: Span, asked: Asked) -> Reason | None:
        """As a gateway's address is, and the 12 of "rack 12" if no word speaks of cores."""
        own = self.found.label_at(number, span, asked.label)
        other = self.found.label_at(number, span, self.language.any_of(asked.labels.other_labels))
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
        if asked.prop.unit and self.found.label_at(number, span, asked.label):
            return ""
        return self._counting(asked).other_noun(self.discourse.parsed(number), span)

    def _is_outranked(self, number: int, span: Span, asked: Asked) -> bool:
        """As the 2 is in "2 CPUs with 32 cores"."""
        if not asked.labels.loose_labels or not self._needs_cue(number, asked):
            return False
        parsed, counting = self.discourse.parsed(number), self._counting(asked)
        found = self.found.scan(number, asked.prop)[:_MOST_VALUES]
        claimed = {one.value for one in found if one.span == span}
        return counting.is_loose(parsed, span) and any(
            one.value not in claimed
            and not counting.is_loose(parsed, one.span)
            and not self._other_noun(number, one.span, asked)
            and self.belonging.of(number, one.span, asked)[0]
            for one in found
        )

    def _reread(self, number: int, asked: Asked) -> list[Primitive]:
        """What the sentence states of this entity and property, read without the model."""
        found = self.found.scan(number, asked.prop)[:_MOST_VALUES]
        own = (one.value for one in found if self.belonging.of(number, one.span, asked)[0])
        return self._labelled(number, asked) or list(own)

    def _labelled(self, number: int, asked: Asked) -> list[Primitive]:
        return [
            found.value
            for found in self.found.scan(number, asked.prop)[:_MOST_VALUES]
            if self.found.label_at(number, found.span, asked.label)
            and self.found.standing(number, found.span, asked) is not Standing.NONE
            and self.belonging.of(number, found.span, asked)[0]
            and not doubt(self.discourse.parsed(number), found.span, None)
            and not self._superseded(number, found.span, asked)
            and not self._other_noun(number, found.span, asked)
            and not self._is_outranked(number, found.span, asked)
        ]

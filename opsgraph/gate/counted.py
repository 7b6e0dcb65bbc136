"""What a number in running text counts: in "2 disks and 16 cores", 2 is no number of cores."""

import re
from functools import cached_property

from opsgraph.gate.clauses import Parsed
from opsgraph.gate.language import BRACKETS, NAME, VALUE, Language, literally, words
from opsgraph.gate.tokens import Span
from opsgraph.ontology.checks import Labels
from opsgraph.ontology.model import Property

_REACH = 80
_FIGURE = r"\d+(?:[.,]\d+)*"


class Counting:
    """The words around the numbers of one property."""

    def __init__(
        self, language: Language, label: str, prop: Property, labels: Labels, types: frozenset[str]
    ) -> None:
        self.language, self.wording, self.labels = language, language.wording, labels
        self.has_unit, self.glosses = bool(prop.unit), literally(prop.glosses)
        self.own = language.any_of((label, literally(prop.hints), *labels.cues))
        self.entity = language.type_words(sorted(types))

    def other_noun(self, parsed: Parsed, span: Span) -> str:
        """The words that give the number to something else, if there are any."""
        text, any_of = parsed.text.folded[slice(*span)], self.language.any_of
        before = parsed.between(max(span.start - _REACH, 0), span.start)
        line = text + parsed.between(span.end, span.end + _REACH)
        if compound := self._compound(before, line):
            return compound
        ranked = self.labels.ordinal and self._own_last.search(before.rstrip())
        says_so = self.has_unit or bool(ranked or self.own.search(text))
        if says_so and not (self.has_unit or any_of(self.labels.modifiers).search(text)):
            return ""
        if not says_so and (counter := self._counter.search(text)):
            return counter[0]
        if self._own_next.match(line, len(text)):
            return ""
        if says_so and not self.labels.ordinal and self._entity_next.match(line, len(text)):
            return ""
        if noun := self._noun_next.match(line, len(text)):
            return noun[0].strip(" -")
        return "" if says_so else self._other_label(before)

    def is_loose(self, parsed: Parsed, span: Span) -> bool:
        """Whether its nearest label is one that may count something else, as CPUs may sockets."""
        nearby = (
            parsed.text.folded[slice(*span)],
            (self._own_next.match(parsed.between(span.end)) or [""])[0],
            " ".join(self._lead(parsed.between(0, span.start)[-_REACH:]).split()[-2:]),
        )
        label = next(filter(None, map(self.own.findall, nearby)), [""])[-1]
        return bool(self.language.any_of(self.labels.loose_labels).fullmatch(label))

    def _compound(self, before: str, line: str) -> str:
        compounds = self.labels.compounds
        found = compounds and self.language.any_of(compounds).search(
            f"{self._lead(before)}{VALUE}{line}"
        )
        return found[0].replace(VALUE, " ").strip() if found else ""

    def _other_label(self, before: str) -> str:
        """The last word before it that says anything, unless that is the property's own."""
        lead = self._lead(before)
        own = self._own_last.search(lead)
        if not own:
            return lead.split()[-1] if lead else ""
        # A label that has a figure already serves again only for another name, or a new value.
        taken = re.search(rf"(?<![\w.]){_FIGURE}[ -]?$", lead[: own.start()])
        again = self.language.any_of((NAME, *self.wording.changes)).search(before, len(lead))
        if not taken or again:
            return ""
        # In "Debian 12 CPU 8" the earlier figure has a word of its own.
        handed_on = before[len(lead) :].strip() in ("", ":") and self._lead(lead[: taken.start()])
        return "" if handed_on else lead[taken.start() :] + before[len(lead) :].rstrip()

    def _lead(self, before: str) -> str:
        while not self._own_last.search(before) and (idle := self._idle_last.search(before)):
            before = before[: idle.start()]
        return before

    @cached_property
    def _counter(self) -> re.Pattern[str]:
        counters = set(self.language.ontology.checks.counters) - set(self.wording.plain_counters)
        return re.compile(literally(tuple(sorted(counters))))

    @cached_property
    def _own_next(self) -> re.Pattern[str]:
        """As in "16 physical cores" and "64 GB of ECC memory"."""
        tie = words(self.wording.attachers + self.wording.possessives)
        return re.compile(f"(?: ?{tie})?[ -]?(?:{self._adjective}){{0,2}}{self.own.pattern}")

    @cached_property
    def _entity_next(self) -> re.Pattern[str]:
        """As in "a 16 core build server". In "a 24 GB GPU server" the size is the GPU's."""
        return re.compile(f" (?:{self._adjective}){{0,{0 if self.has_unit else 2}}}{self.entity}")

    @cached_property
    def _adjective(self) -> str:
        return rf"(?!{words(self.wording.after_numbers)})[a-z][\w-]*(?<!s) "

    @cached_property
    def _noun_next(self) -> re.Pattern[str]:
        idle = words(self.wording.after_numbers + self.wording.adverbs)
        particles = rf"{self.language.particles.pattern}(?![가-힣])"
        next_label = r" \w+:? \d"  # "CPU 8 RAM 32"
        return re.compile(
            rf"(?![ -]?{idle}(?![가-힣])|{next_label})"
            rf"(?:[ -][a-z]+|(?<=\d) ?(?:%|(?!{particles})[가-힣]+))"
            f"|{words(self.wording.counted_nouns)}"
        )

    @cached_property
    def _own_last(self) -> re.Pattern[str]:
        return re.compile(f"{self.own.pattern}$")

    @cached_property
    def _idle_last(self) -> re.Pattern[str]:
        wording = self.wording
        idle = wording.before_numbers + wording.copulas + wording.adverbs + wording.conjunctions
        marks = wording.particles + wording.possessives + wording.plain_counters + (self.glosses,)
        return re.compile(rf"(?:{BRACKETS}|{NAME}|{_FIGURE}|{words(idle + marks)}|\W)$")

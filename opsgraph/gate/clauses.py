"""A sentence's lists, subjects and clauses, as far as a few words of grammar can tell."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from opsgraph.gate.language import BRACKETS, NAME, VALUE, abridged, words
from opsgraph.gate.names import Named
from opsgraph.gate.tokens import Span, Text

_BLANK = "\0"
_NEXT_WORD = re.compile(r" [A-Z][a-z]+")


def _around(cuts: Sequence[int], span: Span) -> Span:
    return Span(cuts[bisect_right(cuts, span.start) - 1], cuts[bisect_right(cuts, span.end - 1)])


class Parsed:
    def __init__(self, text: Text, names: list[Named]) -> None:
        self.text, self.names = text, names
        self.keys = {named.key for named in names}
        self._starting_at = {named.span.start: named for named in names}
        self.language, self.wording = text.language, text.language.wording
        # Names are hidden, so that a service called "Not Found" denies nothing.
        letters = list(text.folded.replace(NAME, " "))
        for start, end in reversed([named.span for named in names]):
            letters[start:end] = [NAME, *_BLANK * (end - start - 1)]
        self._masked = "".join(letters)
        self._follows: dict[tuple[int, int], bool] = {}
        self._asides = [Span(*found.span()) for found in re.finditer(BRACKETS, self._masked)]

    def between(self, start: int = 0, end: int | None = None) -> str:
        """Some of the text, with each name as one mark."""
        return abridged(self._masked[start:end]).replace(_BLANK, "")

    def around(self, target: Span, start: int = 0, end: int | None = None) -> str:
        """Likewise, with a mark of its own for the target."""
        return f"{self.between(start, target.start)}{VALUE}{self.between(target.end, end)}"

    def has(self, patterns: tuple[str, ...], start: int = 0, end: int | None = None) -> bool:
        return bool(self.language.any_of(patterns).search(self.between(start, end)))

    def followed_by(self, pattern: re.Pattern[str], named: Named) -> bool:
        key = (id(pattern), named.span.end)
        if key not in self._follows:
            self._follows[key] = bool(pattern.match(NAME + self.between(named.span.end), 1))
        return self._follows[key]

    def opens(self, named: Named) -> bool:
        """Whether its list is the first thing in the sentence."""
        start = self.list_of(named)[0].span.start
        return bool(self.language.opening.fullmatch(self.between(0, start)))

    def is_marked(self, named: Named, particles: tuple[str, ...]) -> bool:
        return self.followed_by(self.language.attached(particles), self.list_of(named)[-1])

    def is_subject(self, named: Named) -> bool:
        acts = self.followed_by(self.language.verb_next, self.list_of(named)[-1])
        return acts or self.is_marked(named, self.wording.subject_particles) or self._set_off(named)

    def _set_off(self, named: Named) -> bool:
        """As in "Its twin, web02, is smaller"."""
        after = self.between(named.span.end)
        if not after.startswith(",") or not self.language.verb_next.match(NAME + after[1:], 1):
            return False
        before = (0, named.span.start)
        return self.has(self.wording.appositions, *before) and not self.has(
            self.wording.verbs, *before
        )

    def stands_by(self, named: Named, before: tuple[str, ...], after: tuple[str, ...]) -> bool:
        """Whether one of the phrases comes just before its list, or just after."""
        listed, any_of = self.list_of(named), self.language.any_of
        leading = self.between(self.clause(named.span).start, listed[0].span.start)
        if any_of((f"{words(before)} (?:[a-z]+ ){{0,2}}$",)).search(leading):
            return True
        return self.followed_by(any_of((f"{self.language.trimmings} ?{words(after)}",)), listed[-1])

    def is_aside(self, named: Named, target: Span) -> bool:
        """Whether it is in brackets that the target is not in."""
        opened = self._asides[: bisect_right(self._asides, named.span)][-1:]
        return any(aside.overlaps(named.span) and not aside.overlaps(target) for aside in opened)

    def modifies(self, first: Span, second: Span) -> bool:
        """As in "판교에 있는 web01" and "64GB짜리 web01"."""
        gap = self.between(first.end, second.start)
        if first.end > second.start or not (found := self.language.modifier.fullmatch(gap)):
            return False
        line = f"{found[1][0]}{NAME}{self.between(second.end)}"
        return not self.language.any_of(self.wording.unmodified).match(line)

    def is_cut(self, named: Named, types: frozenset[str]) -> bool:
        """Whether it has the shape of a name only with what follows: "Ann" in "Ann Lee"."""
        cased, (start, end) = self.text.cased, named.span
        ending = self.language.any_of(self.wording.name_endings)
        word = _NEXT_WORD.match(cased, end) or ending.match(cased, end)
        if not word or NAME in self.between(*word.span()):
            return False
        if re.fullmatch(self.language.descriptor, word[0].strip().lower()):
            return False
        alone, longer = (
            self.language.has_shape(cased[start:at], types) for at in (end, word.end())
        )
        return longer and not alone

    def list_of(self, named: Named) -> list[Named]:
        """The names that it is listed with, itself included."""
        return self._lists[named]

    def phrase(self, span: Span) -> Span:
        """From the comma or conjunction before it to the one after."""
        return _around(self._phrase_cuts, span)

    def clause(self, span: Span) -> Span:
        return _around(self._clause_cuts, span)

    def statement(self, span: Span) -> Span:
        """Its clause, or the whole sentence if the clause borrows its verb: "and B on web02"."""
        clause = self.clause(span)
        # In Korean the verb comes last, and takes the ending that closes a clause.
        ends = self.language.any_of((f"{words(self.wording.clause_closers)} $", r"[가-힣]\.? $"))
        has_verb = self.has(self.wording.verbs, *clause) or ends.search(f"{self.between(*clause)} ")
        return clause if has_verb else Span(0, len(self._masked))

    def clauses_before(self, clause: Span) -> Iterator[Span]:
        """The nearest first."""
        cuts = [cut for cut in self._clause_cuts if cut <= clause.start]
        return (Span(*pair) for pair in reversed(list(pairwise(cuts))))

    def is_relative(self, clause: Span) -> bool:
        return bool(self.language.any_of(self.wording.relatives).match(self.between(*clause)))

    def is_condition(self, clause: Span) -> bool:
        return self.has(self.wording.conditions, *clause)

    @cached_property
    def _lists(self) -> dict[Named, list[Named]]:
        lists: dict[Named, list[Named]] = {}
        for index, named in enumerate(self.names):
            # The list's last name is the previous one, or stands before brackets that hold it.
            earlier = self.names[max(0, index - 4) : index]
            joined = next((n for n in earlier if self._joins(lists[n], n, named)), None)
            lists[named] = lists[joined] if joined else []
            lists[named].append(named)
        return lists

    def _joins(self, listed: list[Named], last: Named, named: Named) -> bool:
        gap = self.between(last.span.end, named.span.start)
        if not self.language.joiner.fullmatch(gap) or not self._alike(last, named):
            return False
        following = self._starting_at.get(named.span.end + 1)
        if following and following.types & last.types and not named.types & last.types:
            return False  # "인프라팀 김철수, 보안팀 이영희"
        # C starts a clause in "A runs on B and C runs on D", and in "Unlike B, C runs on D".
        acts = self.followed_by(self.language.verb_next, named)
        before = re.split("[,;]", self.between(0, listed[0].span.start))[-1]
        before = self.language.any_of(self.wording.clause_openers).split(before)[-1]
        ended = self.wording.verbs + (self.wording.denials if gap == ", " else ())
        return not (acts and self.language.any_of(ended).search(before))

    def _alike(self, one: Named, other: Named) -> bool:
        declared = self.language.ontology.relationships.values()
        sides = (side for found in declared for side in (found.start, found.end))
        return bool(one.types & other.types) or any(
            one.types.intersection(side) and other.types.intersection(side) for side in sides
        )

    def _outside_lists(self, places: Iterator[int]) -> set[int]:
        lists = [Span(names[0].span.start, names[-1].span.end) for names in self._lists.values()]
        closed = {at for start, end in {*lists, *self._asides} for at in range(start + 1, end)}
        return set(places) - closed

    @cached_property
    def _marked_cuts(self) -> set[int]:
        def places() -> Iterator[int]:
            # Blanks stand for the rest of a name, so positions are those of the text.
            yield from (m.start() for m in openers.finditer(self._masked))
            yield from (m.end() for m in closers.finditer(self._masked.replace(_BLANK, "가")))
            topics = (n for n in self.names if self.is_marked(n, self.wording.topic_particles))
            yield from [self.list_of(named)[0].span.start for named in topics][1:]

        openers = self.language.any_of(self.wording.clause_openers)
        closers = self.language.any_of(self.wording.clause_closers)
        return {0, len(self._masked)} | self._outside_lists(places())

    @cached_property
    def _phrase_cuts(self) -> list[int]:
        separator = rf"(?:,(?!\d{{3}})|(?<= ){words(self.wording.conjunctions)}(?= )|\|)"
        found = re.finditer(separator, self._masked)
        return sorted(self._marked_cuts | self._outside_lists(match.start() for match in found))

    @cached_property
    def _clause_cuts(self) -> list[int]:
        """A phrase with a verb of its own is a clause, and so is a table's cell."""
        return sorted(
            self._marked_cuts
            | {
                start
                for start, end in pairwise(self._phrase_cuts)
                if self._masked[start] == "|" or self.has(self.wording.verbs, start, end)
            }
        )

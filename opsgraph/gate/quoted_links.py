"""The second guard for a model's relationships: does the quote tie these two ends together?"""

import re
from collections.abc import Iterator

from opsgraph.claims import Link, Mention, Reason
from opsgraph.gate import reasons
from opsgraph.gate.clauses import Parsed
from opsgraph.gate.denials import doubt, hedge, is_beside
from opsgraph.gate.language import NAME, literally, words
from opsgraph.gate.names import Named
from opsgraph.gate.owners import Role, Target, owners
from opsgraph.gate.passage import Quoted
from opsgraph.gate.strangers import Owner, is_of_a_stranger, speaks_of_no_other
from opsgraph.gate.subjects import Discourse
from opsgraph.gate.superseded import sketch_of, superseded
from opsgraph.gate.tokens import Span, search_key
from opsgraph.gate.verdict import Verdict

_MOST_NAMINGS = 20  # of one end, tried in one sentence
_REVERSED = Reason(reasons.REVERSED, "the text has it the other way round")


class QuotedLink:
    """One relationship, to be looked for in the sentences that its quote covers."""

    def __init__(self, link: Link, discourse: Discourse) -> None:
        self.link, self.discourse, self.language = link, discourse, discourse.language
        known = self.language.ontology.relationships
        pairs = [pair for name in link.types if name in known for pair in known[name].pairs]
        self.start = self._role(link.start, {start for start, _ in pairs})
        self.end = self._role(link.end, {end for _, end in pairs})
        self.phrases = self.language.phrases(link.types[0] if len(link.types) == 1 else "")
        self.is_of_a_bill = bool(self.start.types & discourse.wholes)  # labels tell its parties

    def _role(self, mention: Mention, allowed: set[str]) -> Role:
        types = frozenset(mention.types) or self.discourse.names.types_of(mention.name)
        return Role(search_key(mention.name), types, types | allowed)

    def verify(self, quoted: Quoted) -> Verdict:
        failed = None
        for number, covered in quoted.items():
            for problem in self._readings(number, covered):
                evidence = self.discourse.sentences[number].evidence
                if problem is None:
                    return Verdict(evidence)
                failed = failed or Verdict(evidence, (problem,))
        start, end = (reasons.shortened(m.name) for m in (self.link.start, self.link.end))
        apart = Reason(reasons.NOT_ITS_OWN, f"the cited text does not tie {start} to {end}")
        return failed or Verdict(self.discourse.passage.evidence_of(quoted), (apart,))

    def _readings(self, number: int, covered: Span) -> Iterator[Reason | None]:
        """For each way in which the sentence ties the ends, what is wrong with it."""
        if self.start.key == self.end.key and self.start.types == self.end.types:
            return
        parsed = self.discourse.parsed(number)
        if end := self._outright(number, self.start, self.end):
            if end.span.overlaps(covered):
                yield hedge(parsed, end.span) or self.discourse.outer_doubt(number, end.span, False)
        elif self._outright(number, self.end, self.start):
            yield _REVERSED
            return
        yield from self._pairings(number, covered)
        if self._points_at_both(number, covered):
            last = Span(len(parsed.text.folded) - 1, len(parsed.text.folded))
            yield doubt(parsed, last, None, self.phrases) or doubt(
                parsed, covered, None, self.phrases
            )

    def _pairings(self, number: int, covered: Span) -> Iterator[Reason | None]:
        """Those readings that start from a name in the sentence."""
        parsed = self.discourse.parsed(number)
        for role, other in ((self.end, self.start), (self.start, self.end)):
            for named in [n for n in parsed.names if n.key == role.key][:_MOST_NAMINGS]:
                if named.span.overlaps(covered) and self._is_labelled_party(number, named):
                    yield self._problem(number, named, None)
                for owner in (n for n in parsed.names if n.key == other.key):
                    if named.span.overlaps(covered) and parsed.modifies(owner.span, named.span):
                        yield self._problem(number, named, owner)
                mates = [mate.span for mate in parsed.list_of(named)]
                names = owners(parsed, Target(named.span, mates, False, named, role.rivals), other)
                if names is None:
                    if named.span.overlaps(covered) and self._is_subject(number, named, other):
                        yield self._problem(number, named, None)
                    continue
                for owner in (owner for owner in names if owner.key == other.key):
                    both = Span(owner.span.start, named.span.end)
                    if both.overlaps(covered) and self._are_tied(number, named, owner):
                        yield self._problem(number, named, owner)

    def _is_labelled_party(self, number: int, named: Named) -> bool:
        """As Acme is in "Dear Acme, here is invoice 7 from Bolt", with one invoice to mean."""
        starts = {n.key for n in self.discourse.parsed(number).names if n.types & self.start.types}
        return starts == {self.start.key} and self._meant_by_label(number, named) in self.link.types

    def _are_tied(self, number: int, later: Named, earlier: Named) -> bool:
        parsed = self.discourse.parsed(number)
        rivals = (
            n for n in parsed.names if n.types & later.types and n not in parsed.list_of(later)
        )
        return (
            earlier.span.start < later.span.start
            and not any(parsed.modifies(earlier.span, rival.span) for rival in rivals)
            and not self._ends_another(parsed, later, earlier)
            and not self._is_of_a_stranger(number, later, earlier.types, earlier.span, number)
        )

    def _is_of_a_stranger(
        self, number: int, named: Named, types: frozenset[str], owner: Span | None, naming: int
    ) -> bool:
        """After a parallel any subject counts: "Shop runs on web01 and the cache runs on web02"."""
        parsed = self.discourse.parsed(number)
        peers = (n for n in parsed.names if n.types & named.types and n.span != owner)
        parallel = any(n.span.end <= parsed.phrase(named.span).start for n in peers)
        language = self.language
        own = (
            language.type_words(sorted(named.types)),
            language.labels(types),
            language.relationship_labels(self.link.types),
        )
        claimed = Owner(self.discourse.parsed(naming), owner, types, own)
        return is_of_a_stranger(parsed, named.span, claimed, parallel)

    def _is_subject(self, number: int, named: Named, role: Role) -> bool:
        parsed = self.discourse.parsed(number)
        end = parsed.clause(named.span).end if parsed.has(parsed.wording.pairs) else None
        said = (n for n in parsed.names if end is None or n.span.start < end)
        if any(n.key == role.key and not n.span.overlaps(named.span) for n in said):
            return False
        others = (n for n in parsed.names if n.types & role.types and not n.types & named.types)
        if role is self.start and parsed.has(parsed.wording.carriers):
            # "It calls Search and reads shopdb" is not about Search.
            clause = parsed.clause(named.span)
            others = (n for n in list(others) if n.span.overlaps(clause) or parsed.is_subject(n))
        if any(not o.span.overlaps(named.span) and o not in parsed.list_of(named) for o in others):
            return False
        cued = self._leaves_an_end_unsaid(parsed, named)
        naming = self.discourse.subject_naming(number, named.span, role, cued)
        if naming is None and role is self.start and self._goes_on(parsed, named):
            naming = self.discourse.sole_naming(number, role)
        return naming is not None and not self._is_of_a_stranger(
            number, named, role.types, None, naming
        )

    def _goes_on(self, parsed: Parsed, end: Named) -> bool:
        """As "운영은 물류팀이 맡는다" does, with a cue and nothing else to be about."""
        labels = self.language.relationship_labels(self.link.types)
        cued = parsed.has((labels, *self.phrases.cues), *parsed.clause(end.span))
        own = (labels, *self.phrases.aspects)
        return cued and speaks_of_no_other(parsed, end.span, self.start.types, *own)

    def _leaves_an_end_unsaid(self, parsed: Parsed, named: Named) -> bool:
        """As "Runs on web01", "Owner: Kim" and "Billing was affected too" do."""
        opening = parsed.between(0, parsed.list_of(named)[0].span.start)
        label = self._label(self.link.types, f"{NAME}?{self.language.lead_in}$")
        starts = (found.start() for found in label.finditer(opening))
        if any(self.language.opening.fullmatch(opening, 0, start) for start in starts):
            return True
        if parsed.has(self.phrases.symptoms):  # "Users could not log in to Billing"
            return True
        labelled = opening.rstrip().endswith(":")  # "Database: MAINDB"
        return parsed.opens(named) and (labelled or parsed.stands_by(named, (), self.phrases.after))

    def _points_at_both(self, number: int, covered: Span) -> bool:
        """As in "the incident froze that host too"."""
        referred, parsed = self.discourse.referred_types(number), self.discourse.parsed(number)
        return not self.start.types & self.end.types and all(
            role.types & referred
            and not any(named.types & role.types for named in parsed.names)
            and self.discourse.subject_naming(number, covered, role, False) is not None
            for role in (self.start, self.end)
        )

    def _problem(self, number: int, later: Named, earlier: Named | None) -> Reason | None:
        parsed = self.discourse.parsed(number)
        in_prose = not self.discourse.sentences[number].is_row
        if in_prose and self._is_reversed(parsed, later, earlier):
            return _REVERSED
        end, start = (later, earlier) if later.key == self.end.key else (earlier, later)
        meant = self._meant_by_label(number, end)
        if meant and meant not in self.link.types:
            return Reason(reasons.READS_OTHERWISE, f"the text's label for it means {meant}")
        if in_prose and not self._is_cued(number, later, earlier, end):
            return Reason(reasons.NOT_ITS_OWN, "the text says something else of these two")
        problem = doubt(parsed, later.span, earlier.span if earlier else None, self.phrases)
        problem = problem or (end and self._superseded(number, end, start))
        return problem or self.discourse.outer_doubt(number, later.span, earlier is None)

    def _superseded(self, number: int, end: Named, start: Named | None) -> Reason | None:
        """In "Shop moved from web01, which still hosts Search", Search has not moved."""
        parsed = self.discourse.parsed(number)
        apart = start and start.span > end.span and parsed.is_relative(parsed.clause(start.span))
        if apart or self.phrases.cumulative or self.is_of_a_bill:
            return None
        return superseded(self.discourse, number, end.span, self.start.key, self._peers)

    def _peers(self, number: int) -> Iterator[Span]:
        names = self.discourse.parsed(number).names
        return (n.span for n in names if n.types & self.end.types and n.key != self.end.key)

    def _outright(self, number: int, start: Role, end: Role) -> Named | None:
        named = next((n for n in self.discourse.parsed(number).names if n.key == end.key), None)
        return named if named and self._fits(self.phrases.outright, number, start, named) else None

    def _fits(self, patterns: tuple[str, ...], number: int, start: Role, end: Named) -> bool:
        return bool(patterns) and self.discourse.terms.match(
            patterns, sketch_of(self.discourse, number, end.span, start.key, self._peers)
        )

    def _is_cued(self, number: int, later: Named, earlier: Named | None, end: Named | None) -> bool:
        """Unlike "Billing sends its logs to web01". Names with no verb to them say nothing else."""
        parsed, phrases = self.discourse.parsed(number), self.phrases
        beside = earlier and is_beside(parsed, earlier.span, later.span)
        if beside or self.is_of_a_bill or not phrases.cues:
            return True
        if parsed.has(phrases.others, *parsed.clause(later.span)):
            return False
        if end and self._fits(phrases.bystanders, number, self.start, end):
            return False
        acts = any(map(parsed.is_subject, parsed.names))
        if not (acts if earlier else parsed.has(parsed.wording.verbs)):
            return True
        if end and self._label(self.link.types, "$").search(parsed.between(0, end.span.start)):
            return True
        return self._has_cue(number, later, earlier)

    def _has_cue(self, number: int, later: Named, earlier: Named | None) -> bool:
        """In the tying clause, or in a heading unless the sentence spends a cue on another name."""
        parsed, phrases = self.discourse.parsed(number), self.phrases
        declared = self.language.ontology.relationships[self.link.types[0]]
        labels = (self.language.relationship_labels(self.link.types), literally(declared.topics))
        clauses = [parsed.statement(later.span)]
        if phrases.conditional and earlier and parsed.is_condition(parsed.clause(earlier.span)):
            clauses.append(parsed.clause(earlier.span))
        if any(parsed.has(labels + phrases.cues, *clause) for clause in clauses):
            return True
        spent = any(self._peers(number)) and parsed.has(labels + phrases.cues)
        outer = () if spent else self.discourse.framing(number)[1:]
        return any(self.discourse.parsed(n).has(labels) for n in outer)

    def _meant_by_label(self, number: int, named: Named | None) -> str | None:
        """Of the relationships that fit the ends, the one that "Bill to" or "귀중" means."""
        pairs = {(start, end) for start in self.start.types for end in self.end.types}
        fitting = [
            name for name, r in self.language.ontology.relationships.items() if pairs & r.pairs
        ]
        if len(fitting) < 2 or not named or named.key != self.end.key:
            return None
        parsed = self.discourse.parsed(number)
        header = self.discourse.passage.header(number, named.span)
        for text in (parsed.between(0, named.span.start), header):
            found = [(m, name) for name in fitting if (m := self._label((name,), "$").search(text))]
            if found:
                return min(found, key=lambda pair: pair[0].start())[1]
        phrases = self.language.phrases
        return next((n for n in fitting if parsed.stands_by(named, (), phrases(n).after)), None)

    def _label(self, types: tuple[str, ...], then: str = "") -> re.Pattern[str]:
        """A word for one of the relationships, with what may stand between it and a name."""
        language = self.language
        phrases = [phrase for name in types for phrase in language.phrases(name).before]
        label = words([*phrases, literally(types), language.relationship_labels(types)])
        copula, described = map(words, (language.wording.copulas, language.wording.descriptions))
        return language.any_of(
            (f"{label}(?: ?{copula}(?: {described})?)?{language.lead_in}{then}",)
        )

    def _is_reversed(self, parsed: Parsed, later: Named, earlier: Named | None) -> bool:
        """Between like things the start is named first, unless the wording says otherwise."""
        before, after = self.phrases.before, self.phrases.after
        if not self.start.types & self.end.types or not (before or after):
            return False
        as_end = parsed.stands_by(later, before, after)
        as_start = parsed.stands_by(later, self.phrases.before_start, self.phrases.after_start)
        as_start = as_start or (earlier is None and parsed.is_subject(later))
        if later.key == self.start.key:
            end_first = earlier is not None and parsed.stands_by(earlier, before, after)
            return as_end or not (as_start or end_first)
        # "X depends on A, which works with B" goes on about A, so A is not only an end.
        if earlier and not as_start:
            goes_on = parsed.is_relative(parsed.clause(later.span)) or parsed.is_subject(earlier)
            as_start = parsed.stands_by(earlier, () if goes_on else before, after)
        return as_start and not as_end

    def _ends_another(self, parsed: Parsed, later: Named, earlier: Named) -> bool:
        """In "on web01, Shop calls Search", Search is not said to be on web01."""
        if later.key != self.start.key or self.start.types & self.end.types:
            return False
        beside = is_beside(parsed, earlier.span, later.span)
        if beside or parsed.stands_by(earlier, (), self.phrases.after):
            return False
        known = self.language.wording.relationships.values()
        return any(parsed.stands_by(later, other.before, other.after) for other in known)

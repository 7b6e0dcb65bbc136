"""The second guard for a model's relationships: does the quote tie these two ends together?"""

import re
from collections.abc import Iterator

from opsgraph.claims import Link, Mention, Reason
from opsgraph.gate import reasons
from opsgraph.gate.clauses import Parsed
from opsgraph.gate.denials import doubt
from opsgraph.gate.language import NAME, literally, words
from opsgraph.gate.names import Named
from opsgraph.gate.owners import Role, Target, owners
from opsgraph.gate.passage import Quoted
from opsgraph.gate.subjects import Discourse
from opsgraph.gate.tokens import Span, search_key
from opsgraph.gate.verdict import Verdict


class QuotedLink:
    """One relationship, to be looked for in the sentences that its quote covers."""

    def __init__(self, link: Link, discourse: Discourse) -> None:
        self.link, self.discourse, self.language = link, discourse, discourse.language
        known = self.language.ontology.relationships
        self.declared = [known[name] for name in link.types if name in known]
        pairs = [pair for found in self.declared for pair in found.pairs]
        self.start = self._role(link.start, {start for start, _ in pairs})
        self.end = self._role(link.end, {end for _, end in pairs})
        self.phrases = self.language.phrases(link.types[0] if len(link.types) == 1 else "")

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
        for role, other in ((self.end, self.start), (self.start, self.end)):
            for named in (named for named in parsed.names if named.key == role.key):
                mates = [mate.span for mate in parsed.list_of(named)]
                names = owners(parsed, Target(named.span, mates, named=named), other)
                if names is None:
                    if named.span.overlaps(covered) and self._is_subject(number, named, other):
                        yield self._problem(number, named, None)
                    continue
                for owner in (owner for owner in names if owner.key == other.key):
                    both = Span(owner.span.start, named.span.end)
                    if owner.span.start < named.span.start and both.overlaps(covered):
                        yield self._problem(number, named, owner)
        if self._points_at_both(number, covered):
            last = Span(len(parsed.text.folded) - 1, len(parsed.text.folded))
            yield doubt(parsed, last, None, is_link=True) or doubt(parsed, covered, None, True)

    def _is_subject(self, number: int, named: Named, role: Role) -> bool:
        parsed = self.discourse.parsed(number)
        if any(other.key == role.key for other in parsed.names):
            return False
        types = self.language.ontology.types.values()
        cued = any(found.part_of in self.link.types for found in types)
        cued = cued or self._leaves_an_end_unsaid(parsed, named)
        return self.discourse.subject_naming(number, named.span, role, cued) is not None

    def _leaves_an_end_unsaid(self, parsed: Parsed, named: Named) -> bool:
        """As "Runs on web01", "Owner: Kim" and "Billing was affected too" do."""
        aliases = [a for found in self.declared for a in (*found.aliases, *found.reverse_aliases)]
        label = words([*self.phrases.before, literally([*self.link.types, *aliases])])
        copula = words(self.language.wording.copulas)
        lead_in = self.language.lead_in
        opening = parsed.between(0, parsed.list_of(named)[0].span.start)
        if re.fullmatch(rf"{lead_in}{label}(?: ?{copula})?(?:{NAME}|{lead_in})", opening):
            return True
        return parsed.opens(named) and self._phrase_after(parsed, named)

    def _points_at_both(self, number: int, covered: Span) -> bool:
        """As in "the incident froze that host too"."""
        referred, parsed = self.discourse.referred_types(number), self.discourse.parsed(number)
        return not self.start.types & self.end.types and all(
            role.types & referred
            and not any(named.types & role.types for named in parsed.names)
            and self.discourse.subject_naming(number, covered, role, True) is not None
            for role in (self.start, self.end)
        )

    def _problem(self, number: int, later: Named, earlier: Named | None) -> Reason | None:
        parsed = self.discourse.parsed(number)
        if self._is_reversed(parsed, later, earlier):
            return Reason(reasons.REVERSED, "the text has it the other way round")
        problem = doubt(parsed, later.span, earlier.span if earlier else None, is_link=True)
        return problem or self.discourse.inherited_doubt(number, uses_subject=earlier is None)

    def _is_reversed(self, parsed: Parsed, later: Named, earlier: Named | None) -> bool:
        """Whether the words that mark the end stand by the start instead."""
        if not self.start.types & self.end.types:
            return False
        marks_later = self._phrase_before(parsed, later) or self._phrase_after(parsed, later)
        if later.key == self.start.key:
            return marks_later and not (earlier and self._phrase_after(parsed, earlier))
        return not marks_later and earlier is not None and self._phrase_after(parsed, earlier)

    def _phrase_before(self, parsed: Parsed, named: Named) -> bool:
        pattern = rf"{words(self.phrases.before)} (?:[a-z]+ ){{0,2}}$"
        start = parsed.list_of(named)[0].span.start
        return bool(re.search(pattern, parsed.between(parsed.clause(named.span).start, start)))

    def _phrase_after(self, parsed: Parsed, named: Named) -> bool:
        pattern = f"{self.language.trimmings} ?{words(self.phrases.after)}"
        return parsed.followed_by(self.language.any_of((pattern,)), parsed.list_of(named)[-1])

"""Whether the clause that holds a value or a relationship denies it, or only plans it."""

import re

from opsgraph.claims import Reason
from opsgraph.gate import reasons
from opsgraph.gate.clauses import Parsed
from opsgraph.gate.language import NAME, Language
from opsgraph.gate.tokens import Span

_BESIDE = re.compile(r" ?[(<]? ?")


def is_beside(parsed: Parsed, first: Span, second: Span) -> bool:
    """As a title stands beside a name, or an address in brackets after it."""
    gap = parsed.between(first.end, second.start)
    return first.end <= second.start and bool(_BESIDE.fullmatch(gap))


def doubt(parsed: Parsed, target: Span, owner: Span | None, is_link: bool) -> Reason | None:
    """`target` is the value or the later end, and `owner` the other name if it stands here."""
    clause = parsed.clause(target)
    if owner and is_beside(parsed, owner, target):
        # What the sentence goes on to say is not about this; a note just after it is.
        note = re.match(r" ?\(?[^()]*\)|$", parsed.between(target.end, clause.end))
        return judge(parsed.language, "", note[0] if note else "")
    start, end = clause.start, target.start
    after = parsed.between(target.end, clause.end)
    if owner and owner.overlaps(clause):
        if owner.start > target.start:
            end = owner.start
        elif not is_link:  # "no longer runs on web01, at 10.0.0.5" does not deny the address
            start = owner.start
        elif parsed.has(parsed.wording.inner_denials, owner.end, target.start):
            return Reason(reasons.DENIED, "the text denies it")
    elif parsed.language.verb_next.match(NAME + after, 1):  # "Billing was not affected"
        end = clause.end
    return judge(parsed.language, parsed.between(start, end), after)


def judge(language: Language, before: str, after: str) -> Reason | None:
    """Of the words before something in its clause, and those after it."""
    wording, harmless = language.wording, language.any_of(language.wording.harmless)
    before, after = harmless.sub("…", before), harmless.sub("…", after)
    for code, verb, patterns, text in (
        (reasons.DENIED, "denies", wording.denials, before),
        (reasons.DENIED, "denies", wording.closing_denials, after),
        (reasons.PLANNED, "only plans", wording.plans, before),
        (reasons.PLANNED, "only plans", wording.closing_plans, after),
    ):
        if text and (found := language.any_of(patterns).search(text)):
            return Reason(code, f"the text {verb} it (“{_whole_words(text, found)}”)")
    return None


def _whole_words(text: str, found: re.Match[str]) -> str:
    start = text.rfind(" ", 0, found.start() + 1) + 1
    end = (text + " ").find(" ", found.end() - 1)
    return text[start:end].replace(NAME, "…").strip(" .,()")

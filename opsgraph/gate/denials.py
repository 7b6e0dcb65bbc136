"""Whether the clause that holds a value or a relationship denies it, or only plans it."""

import re

from opsgraph.claims import Reason
from opsgraph.gate import reasons
from opsgraph.gate.clauses import Parsed
from opsgraph.gate.language import NAME, Language
from opsgraph.gate.tokens import Span
from opsgraph.ontology.checks import Phrases

_VERBS = {reasons.DENIED: "denies", reasons.PLANNED: "only plans", reasons.UNSURE: "is unsure of"}
_BESIDE = re.compile(r" ?[(<]? ?")


def is_beside(parsed: Parsed, first: Span, second: Span) -> bool:
    """As a title stands beside a name, or an address in brackets after it."""
    gap = parsed.between(first.end, second.start)
    return first.end <= second.start and bool(_BESIDE.fullmatch(gap))


def doubt(
    parsed: Parsed, target: Span, owner: Span | None, phrases: Phrases | None = None
) -> Reason | None:
    """`target` is a value, or the later end of the relationship that has these `phrases`.

    `owner` is the other name, if it stands in this sentence.
    """
    clause = parsed.clause(target)
    if owner and _is_noted(parsed, owner, target):
        # What the sentence goes on to say is not about this; a note just after it is.
        note = re.match(r" ?\(?[^()]*\)|$", parsed.between(target.end, clause.end))
        gap = parsed.between(owner.end, target.start)
        return judge(parsed.language, gap, gap + (note[0] if note else "")) or (
            _wider_doubt(parsed, target, phrases) if gap.strip(" (<") else None
        )
    if wider := _wider_doubt(parsed, target, phrases):
        return wider
    first, second = sorted((owner or target, target))
    leading = parsed.between(clause.start, first.start)
    if (phrases or first == target) and parsed.modifies(first, second):
        return judge(parsed.language, leading, parsed.between(first.end, second.start))
    early = judge(parsed.language, leading, "") if owner == second else None  # "ordered 8 GB for"
    return early or _in_clause(parsed, target, owner, phrases)


def _in_clause(
    parsed: Parsed, target: Span, owner: Span | None, phrases: Phrases | None
) -> Reason | None:
    clause = parsed.clause(target)
    start, end = clause.start, target.start
    after = parsed.between(target.end, clause.end)
    if owner and owner.overlaps(clause):
        if owner.start > target.start:
            end = owner.start
        elif not phrases:  # "no longer runs on web01, at 10.0.0.5" does not deny the address
            gap = parsed.between(owner.end, target.start).strip()
            changed = parsed.language.any_of(parsed.wording.changes).fullmatch(gap)
            start = start if changed else owner.start
        elif _denies_between(parsed, owner, target, phrases):
            return Reason(reasons.DENIED, "the text denies it")
    elif parsed.language.verb_next.match(NAME + after, 1):  # "Billing was not affected"
        end = clause.end
    return judge(
        parsed.language, parsed.between(start, end), after, phrases.symptoms if phrases else ()
    )


def _is_noted(parsed: Parsed, owner: Span, target: Span) -> bool:
    """Beside the name, or anywhere in the brackets that follow it."""
    gap = parsed.between(owner.end, target.start)
    bracketed = owner < target and parsed.language.bracket.fullmatch(gap)
    return bool(bracketed) or is_beside(parsed, owner, target)


def _denies_between(parsed: Parsed, first: Span, second: Span, phrases: Phrases) -> bool:
    any_of, wording = parsed.language.any_of, parsed.wording
    gap = any_of(wording.harmless + phrases.symptoms).sub(
        "…", parsed.between(first.end, second.start)
    )
    return bool(any_of(wording.inner_denials).search(gap))


def hedge(parsed: Parsed, target: Span) -> Reason | None:
    clause = parsed.between(*parsed.clause(target))
    return _first_found(parsed.language, (reasons.UNSURE, parsed.wording.hedges, clause))


def _wider_doubt(parsed: Parsed, target: Span, phrases: Phrases | None) -> Reason | None:
    """Words that count even where they stand before the owner's name."""
    clause, wording = parsed.between(*parsed.clause(target)), parsed.wording
    phrase = parsed.between(parsed.phrase(target).start, target.start)
    return hedge(parsed, target) or _first_found(
        parsed.language,
        (reasons.DENIED, wording.outdated, phrase),
        (reasons.DENIED, phrases.denials if phrases else (), clause),
    )


def retraction(language: Language, rest: str, then: str) -> Reason | None:
    """Of the `rest` of something's sentence, and the next: "…, but that is false", "It is not."."""
    text = f"{rest} {then}".strip()
    found = language.any_of(language.wording.retractions).search(text)
    if not found or found.start() > len(rest):
        return None
    # In "on web02, although the wiki says web01, which is wrong", web02 stands.
    if language.any_of(language.wording.contrasts).search(text[: found.start()]):
        return None
    return Reason(reasons.DENIED, f"the text takes it back (“{_whole_words(text, found)}”)")


def judge(
    language: Language, before: str, after: str, symptoms: tuple[str, ...] = ()
) -> Reason | None:
    """Of the words before something in its clause, and those after it."""
    wording, harmless = language.wording, language.any_of(language.wording.harmless + symptoms)
    before, after = harmless.sub("…", before), harmless.sub("…", after)
    return _first_found(
        language,
        (reasons.DENIED, wording.denials, before),
        (reasons.DENIED, wording.closing_denials, after),
        (reasons.DENIED, wording.near_misses, before),
        (reasons.DENIED, wording.closing_near_misses, after),
        (reasons.PLANNED, wording.plans, before),
        (reasons.PLANNED, wording.closing_plans, after),
    )


def _first_found(language: Language, *searches: tuple[str, tuple[str, ...], str]) -> Reason | None:
    for code, patterns, text in searches:
        if text and (found := language.any_of(patterns).search(text)):
            return Reason(code, f"the text {_VERBS[code]} it (“{_whole_words(text, found)}”)")
    return None


def _whole_words(text: str, found: re.Match[str]) -> str:
    start = text.rfind(" ", 0, found.start() + 1) + 1
    end = (text + " ").find(" ", found.end() - 1)
    return text[start:end].replace(NAME, "…").strip(" .,()")

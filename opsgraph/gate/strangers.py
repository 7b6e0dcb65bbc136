"""Whether a clause is about something that the reply does not name: "the gateway is 10.0.0.1"."""

import re
from typing import NamedTuple

from opsgraph.gate.clauses import Parsed
from opsgraph.gate.language import VALUE, words
from opsgraph.gate.tokens import Span

_WORD = re.compile("[a-z][a-z'-]*")
_LAST_WORD = re.compile(" [a-z]+$")  # the verb that marks an English subject


class Owner(NamedTuple):
    """The entity that the claim gives a value or a relationship to."""

    naming: Parsed  # the sentence that names it
    span: Span | None  # where, if that is the target's sentence
    types: frozenset[str]
    labels: tuple[str, ...]  # a subject with one is no other thing: "the address", "the owner"


def is_of_a_stranger(parsed: Parsed, target: Span, owner: Owner, wary: bool) -> bool:
    """`wary`: any other subject counts, and not only those known to be things of their own."""
    start, end = parsed.clause(target)
    if owner.span and (owner.span > target or owner.span.overlaps(parsed.phrase(target))):
        return False
    text = parsed.around(target, max(start, owner.span.end if owner.span else 0), end)
    described = owner.naming.between(0, start if owner.naming is parsed else None)
    language = parsed.language
    own = language.any_of((language.type_words(sorted(owner.types)), *owner.labels))
    if found := language.any_of(parsed.wording.strangers).search(text):
        noun = next(filter(None, found.groups()), found[0])
        # "lb01 is our proxy. The proxy has 4 GB" is about lb01.
        if noun not in described and not own.fullmatch(noun):
            return True
    subject = _subject(parsed, text, owner) if wary else ""
    return bool(subject) and not own.search(subject)


def speaks_of_no_other(parsed: Parsed, target: Span, types: frozenset[str], *own: str) -> bool:
    """Whether all that it speaks of, up to the target's phrase, is such an entity or its `own`."""
    language, wording = parsed.language, parsed.wording
    references = (word for type_ in sorted(types) for word in wording.references.get(type_, ()))
    known = language.any_of(
        (language.type_words(sorted(types)), *references, *wording.aspects, *own)
    )
    text = parsed.around(target, 0, parsed.phrase(target).end)
    found = (noun for one in wording.nouns for noun in language.any_of((one,)).finditer(text))
    harmless = language.any_of(wording.own_modifiers)
    return all(_is_own(noun[noun.lastindex or 0], known, harmless) for noun in found)


def _is_own(noun: str, known: re.Pattern[str], harmless: re.Pattern[str]) -> bool:
    """As "the address" is, but neither "the client address" nor "another server"."""
    found = known.search(noun)
    modifiers = _WORD.findall(noun, 0, found.start()) if found else []
    return bool(found) and all(map(harmless.fullmatch, modifiers))


def _subject(parsed: Parsed, text: str, owner: Owner) -> str:
    """The words for it, unless something before the target points back at the owner."""
    language, wording = parsed.language, parsed.wording
    pointing = f"{words(wording.pointers)} {language.type_words(sorted(owner.types))}"
    before = text.partition(VALUE)[0]
    found = language.any_of(wording.other_subjects).search(text)
    if not found or found.start() > len(before):
        return ""
    points_back = language.any_of((*wording.pronouns, pointing)).search(before)
    return "" if points_back else _LAST_WORD.sub("", found[0])

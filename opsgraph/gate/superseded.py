"""Whether a value, or a relationship's end, is given only as the one that another replaced."""

import re
from collections.abc import Callable, Iterable, Iterator

from opsgraph.claims import Reason
from opsgraph.gate import reasons
from opsgraph.gate.sketches import LIKE, OWN, REACH, sketch
from opsgraph.gate.subjects import Discourse
from opsgraph.gate.tokens import Span, Text
from opsgraph.ontology.model import Property

_WORD = re.compile(r"[a-z\d][a-z\d.]*(?<!\.)|[가-힣]+")
_NUMBER = re.compile(r"\d+(?:\\\.\d+)*")  # in an escaped text

Like = Callable[[int], Iterable[Span]]  # in a sentence, what could stand in the target's place


def superseded(
    discourse: Discourse, number: int, target: Span, owner: str, like: Like
) -> Reason | None:
    """The next sentence counts too: "INC-7 was logged as P3. It was regraded P1."."""
    text = sketch_of(discourse, number, target, owner, like)
    if (then := discourse.following(number)) is not None:
        text += " " + sketch_of(discourse, then, Span(0, 0), owner, like)[1:]
    if discourse.terms.match(discourse.language.wording.superseded, text):
        return Reason(reasons.DENIED, "the text says that it has been replaced")
    return None


def sketch_of(discourse: Discourse, number: int, target: Span, owner: str, like: Like) -> str:
    parsed = discourse.parsed(number)
    own = {named.span: OWN for named in parsed.names if named.key == owner}
    return sketch(parsed, target, dict.fromkeys(like(number), LIKE) | own)


def like_texts(sentence: Text, at: int, text: str, prop: Property) -> Iterator[Span]:
    """Around `at`, the property's typical words, and `text` with other numbers in it."""
    folded, stop = sentence.folded, at + REACH
    renumbered = re.compile(_NUMBER.sub(lambda _: r"\d+(?:\.\d+)*", re.escape(text)))
    particles = re.compile(f"(?<=..){sentence.language.particles.pattern}$")
    for word in _WORD.finditer(folded, max(at - REACH, 0), stop):
        if found := renumbered.match(folded, word.start(), stop):
            yield from [Span(*found.span())] if found[0] != text else []
            continue
        stems = (word[0], particles.sub("", word[0]))
        for stem in (stem for stem in stems if stem not in text):
            if any(re.match(typical, stem) for typical in prop.typical):
                yield Span(word.start(), word.start() + len(stem))

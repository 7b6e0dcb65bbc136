"""Makes candidate relationships of a slide's arrows and frames. Its boxes settle later."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from opsgraph.claims import Evidence, Extraction, Link, Mention
from opsgraph.document import Arrow, Diagram
from opsgraph.importers.rules.lexicon import UNKNOWN, Phrase
from opsgraph.importers.rules.marks import marks
from opsgraph.importers.rules.names import Namer
from opsgraph.importers.rules.wording import has, is_vetoed, phrase, words_in
from opsgraph.ontology.context import Context
from opsgraph.text import clean

_GLYPH = re.compile(r"[→⇒⟶➔➜➡▶]|-+>")
_KEY_LETTERS = re.compile(r"(?<![A-Za-z])([A-Z]) ?(?:[→⇒⟶➔➜➡]|-+>) ?([A-Z])(?![A-Za-z])(.*)")
_LONGEST_LABEL = 60


class Sense(NamedTuple):
    forward: tuple[str, ...] = ()
    backward: tuple[str, ...] = ()  # relationships that point against the arrow


def _implied(context: Context, by: str) -> tuple[str, ...]:
    declared = context.ontology.relationships.items()
    return tuple(name for name, found in declared if by in found.implied_by)


def _sense_of(words: Phrase) -> Sense:
    verbs = [verb for word in words for verb in word.verbs]
    verbs = [verb for verb in verbs if not verb.weak] or verbs
    forward, backward = (
        tuple(dict.fromkeys(verb.relationship for verb in verbs if verb.reverse == reverse))
        for reverse in (False, True)
    )
    return Sense(forward, backward)


def _is_not_current(context: Context, text: str) -> bool:
    words = marks(context.ontology)
    pieces = [clean(piece) for piece in re.split(r"[()\[\]\n:,]| - ", text)]
    return any(words.planned.match(piece) or words.retired.match(piece) for piece in pieces)


def _label_sense(context: Context, label: str, plain: Sense) -> Sense:
    """A label must hold a word for the relationship, first or last, and nothing against it."""
    words = phrase(context, label)
    if not re.search(r"[^\W\d]", label):  # a step's or a port's number
        return plain
    against = is_vetoed(word for word in words if not word.verbs)
    if against or len(label) > _LONGEST_LABEL or _is_not_current(context, label):
        return Sense()
    if UNKNOWN in words:  # "order lookup", "calls for prices"; Korean puts its verb last
        words = words[-1:] + words[:1] * label.isascii()
    return _sense_of(words)


def _legend_sense(context: Context, texts: Sequence[str]) -> Sense | None:
    """What a legend says that arrows mean."""
    for line in (line for text in texts for line in re.split(r"\n|\. ", text)):
        words = phrase(context, line)
        lettered = _KEY_LETTERS.search(line)
        if not (lettered or _GLYPH.match(line.strip()) or has(words[:2], "legends")):
            continue
        if has(words, "flows"):
            return Sense()
        sense = _sense_of(tuple(word for word in words if not all(v.weak for v in word.verbs)))
        letters = re.findall(r"(?<![A-Za-z])[A-Z](?![A-Za-z])", lettered[3]) if lettered else []
        if lettered and letters[:1] == [lettered[2]]:  # "A → B: B depends on A"
            sense = Sense(sense.backward, sense.forward)
        if any(sense):
            return sense
    return None


def _plain_sense(context: Context, titles: Sequence[str], texts: Sequence[str]) -> Sense:
    if (legend := _legend_sense(context, texts)) is not None:
        return legend
    about = words_in(context, titles)
    if has(about, "flows"):
        return Sense()
    topics = [
        name for name in context.ontology.relationships if any(name in w.topics for w in about)
    ]
    return Sense(tuple(dict.fromkeys((*_implied(context, "arrow"), *topics))))


def _mentions(context: Context, text: str) -> list[Mention]:
    """A box is named by its first line, or by all its text if that was only wrapped."""
    if _is_not_current(context, text):
        return []
    namer, first = Namer(context, ()), text.strip().partition("\n")[0]
    names = [*namer.names(first), clean(first), *namer.names(clean(text), split=False)]
    return [Mention(name, ()) for name in dict.fromkeys(names) if not namer.is_blank(name)]


def _both_ways(types: tuple[str, ...], start: Mention, end: Mention, at: Evidence) -> list[Link]:
    if not types or start.name == end.name:
        return []
    return [Link(types, start, end, at), Link(types, end, start, at, fallback=True)]


def _arrow_sense(context: Context, arrow: Arrow, plain: Sense) -> Sense:
    sense = _label_sense(context, arrow.label, plain) if arrow.label else plain
    if arrow.directed:
        return sense
    # A line with no direction can only mean what never holds between two of a kind.
    declared = context.ontology.relationships
    types = (*sense.forward, *sense.backward)
    return Sense(tuple(t for t in types if all(a != b for a, b in declared[t].pairs)))


def _frames_of(diagram: Diagram, box: int) -> Iterator[int]:
    seen = {box}
    while (frame := diagram.boxes[box].frame) is not None and frame not in seen:
        seen.add(frame)
        yield (box := frame)


def read_diagram(
    context: Context, block: int, diagram: Diagram, titles: Sequence[str], texts: Sequence[str]
) -> tuple[Extraction, list[str]]:
    """Its claims, and the labels of the arrows that gave none."""
    extraction = Extraction("rule", (block,), layout="diagram")
    if any(_is_not_current(context, title) for title in titles):
        return extraction, []
    plain = _plain_sense(context, titles, [*texts, *(box.text for box in diagram.boxes)])
    named = [_mentions(context, box.text) for box in diagram.boxes]
    links, unread = extraction.relationships, []
    for number, arrow in enumerate(diagram.arrows):
        sense, at = _arrow_sense(context, arrow, plain), Evidence(block, number)
        unread += [] if any(sense) else [clean(arrow.label)]
        for start, end in ((a, b) for a in named[arrow.start] for b in named[arrow.end]):
            links += _both_ways(sense.forward, start, end, at) + _both_ways(
                sense.backward, end, start, at
            )
    framed = _implied(context, "frame")
    for box, mentions in enumerate(named):
        for frame in _frames_of(diagram, box):
            for inner, outer in ((a, b) for a in mentions for b in named[frame]):
                links += _both_ways(framed, inner, outer, Evidence(block, column=box))
    return extraction, unread

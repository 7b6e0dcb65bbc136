"""Makes candidate relationships of a slide's arrows and frames. Its boxes settle later."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from opsgraph.claims import Evidence, Extraction, Link, Mention
from opsgraph.document import Arrow, Diagram
from opsgraph.importers.rules.lexicon import UNKNOWN, Phrase, Word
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


class Slide(NamedTuple):
    """What an arrow means with no label, and with one that only tells what it is for."""

    plain: Sense = Sense()
    labelled: Sense = Sense()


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
    pieces = [clean(piece) for piece in re.split(r"[()\[\]\n:,]| - ", text)]
    return any(map(marks(context.ontology).is_not_current, pieces))


def _label_sense(context: Context, label: str, slide: Slide) -> Sense:
    """A word for the relationship, first or last; or else what the slide says of its arrows."""
    words = phrase(context, label)
    if not re.search(r"[^\W\d]", label):  # a step's or a port's number
        return slide.plain
    # A syllable of an unknown Korean word is no word of its own.
    known = words_in(context, [t for t in label.split() if UNKNOWN not in phrase(context, t)])
    against = is_vetoed(w for w in words if not w.verbs and (label.isascii() or w in known))
    if against or len(label) > _LONGEST_LABEL or _is_not_current(context, label):
        return Sense()
    if UNKNOWN not in words and any(sense := _sense_of(words)):
        return sense
    if marks(context.ontology).other_arrows.match(label):
        return Sense()
    # "order lookup", "calls for prices"; Korean puts its verb last
    outer = _sense_of(words[-1:] + words[:1] * label.isascii())
    return outer if any(outer) else slide.labelled


def _explains(words: Phrase) -> bool:
    """As "Key: calls" and "Read each arrow as calls" do; a later "key" is only an id."""
    return has(words[:2], "legends") or has((w for w in words if not w.is_in("ids")), "legends")


def _is_firm(context: Context, word: Word) -> bool:
    """A verb, or a noun for what arrows usually are: "dependency", but not "owner" or "HTTPS"."""
    is_usual = word.is_role and not word.topics.isdisjoint(_implied(context, "arrow"))
    return is_usual or not all(verb.weak for verb in word.verbs)


def _legend_sense(context: Context, texts: Sequence[str]) -> Sense | None:
    """What a legend says that arrows mean."""
    for line in (line for text in texts for line in re.split(r"\n|\. ", text)):
        words = phrase(context, line)
        lettered = _KEY_LETTERS.search(line)
        if not (lettered or _GLYPH.match(line.strip()) or _explains(words)):
            continue
        if has(words, "flows"):
            return Sense()
        sense = _sense_of(tuple(word for word in words if _is_firm(context, word)))
        letters = re.findall(r"(?<![A-Za-z])[A-Z](?![A-Za-z])", lettered[3]) if lettered else []
        if lettered and letters[:1] == [lettered[2]]:  # "A → B: B depends on A"
            sense = Sense(sense.backward, sense.forward)
        if any(sense):
            return sense
    return None


def _drawn_legend(context: Context, diagram: Diagram) -> Iterator[str]:
    """The text of a sample arrow that starts at "Legend", or stands in such a frame."""
    texts = [box.text for box in diagram.boxes]
    worded = [phrase(context, text) for text in texts]
    keys = {at for at, words in enumerate(worded) if len(words) == 1 and has(words, "legends")}
    for arrow in diagram.arrows:
        if keys & {arrow.start, diagram.boxes[arrow.start].frame}:
            yield f"→ {arrow.label or texts[arrow.end]}"


def _usual_label(context: Context, diagram: Diagram) -> tuple[str, ...]:
    """The relationship that several labels name, if no label names another."""
    senses = (_label_sense(context, arrow.label, Slide()) for arrow in diagram.arrows)
    known = list(filter(any, senses))
    return known[0].forward if len(known) > 1 and len(set(known)) == 1 else ()


def _slide_sense(
    context: Context, diagram: Diagram, titles: Sequence[str], texts: Sequence[str]
) -> Slide:
    declared, about = context.ontology.relationships, words_in(context, titles)
    asides = [aside for title in titles for aside in re.split(r"[(:–—]", title)[1:]]
    lines = [*texts, *asides, *_drawn_legend(context, diagram), *(b.text for b in diagram.boxes)]
    if (said := _legend_sense(context, lines)) is not None:
        plain = said
    elif has(about, "flows"):
        return Slide()
    else:
        topics = [name for name in declared if any(name in word.topics for word in about)]
        said = Sense(tuple(dict.fromkeys((*topics, *_usual_label(context, diagram)))))
        plain = Sense(tuple(dict.fromkeys((*_implied(context, "arrow"), *said.forward))))
    # Only some relationships are labelled with their purpose, as a call is.
    purposeful = [name for name in _implied(context, "arrow") if declared[name].arrow_labels]
    labelled = (tuple(name for name in names if name in purposeful) for names in said)
    return Slide(plain, Sense(*labelled))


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


def _arrow_sense(context: Context, arrow: Arrow, slide: Slide) -> Sense:
    sense = _label_sense(context, arrow.label, slide)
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
    slide = _slide_sense(context, diagram, titles, texts)
    named = [_mentions(context, box.text) for box in diagram.boxes]
    links, unread = extraction.relationships, []
    for number, arrow in enumerate(diagram.arrows):
        sense, at = _arrow_sense(context, arrow, slide), Evidence(block, number)
        if not any(sense):
            unread.append(clean(arrow.label))
        for start, end in product(named[arrow.start], named[arrow.end]):
            links += _both_ways(sense.forward, start, end, at)
            links += _both_ways(sense.backward, end, start, at)
    framed = _implied(context, "frame")
    for box, mentions in enumerate(named):
        for frame in _frames_of(diagram, box):
            for inner, outer in product(mentions, named[frame]):
                links += _both_ways(framed, inner, outer, Evidence(block, column=box))
    return extraction, unread

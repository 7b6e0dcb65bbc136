"""What the words of headers, labels and titles are, in one extraction."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from opsgraph.importers.rules.lexicon import NUMBER, UNKNOWN, Phrase, Word, lexicon
from opsgraph.importers.rules.marks import marks
from opsgraph.ontology.context import Context

_BRACKETS = re.compile(r"[(\[（【]([^()\[\]（）【】]*)[)\]）】]")
_NUMBERED = re.compile(r"[^\W\d][-#_/]?\d\d|^[\W\d]+$")
_TITLE_BREAK = re.compile(r"[:|(\[–—]| - | for | [A-Z]+-?\d[\w-]*$")
_LONGEST_HEADER = 80
_LONGEST_TITLE = 200


class Wording(NamedTuple):
    """One way to take a header. `loss` counts what had to be left out."""

    words: Phrase
    loss: int


def phrase(context: Context, text: str) -> Phrase:
    if len(text) > _LONGEST_TITLE:
        return (UNKNOWN,)
    context.vocabulary.consult(text)
    return lexicon(context.ontology).phrase(text)


def words_in(context: Context, texts: Iterable[str]) -> list[Word]:
    return [word for text in texts for word in phrase(context, text)]


def has(words: Iterable[Word], *lists: str) -> bool:
    """Whether any word is in one of these lists of the ontology's `Words`."""
    return any(not word.general.isdisjoint(lists) for word in words)


def is_vetoed(words: Iterable[Word]) -> bool:
    return any("vetoes" in word.general and not word.is_filler for word in words)


def is_label(context: Context, text: str) -> bool:
    """Whether a cell reads as a header: "Host name" and "IP 2" do, "host01" and "A-1" do not."""
    if not text or len(text) > _LONGEST_HEADER or _NUMBERED.search(text):
        return text == "#"
    return any(
        words and UNKNOWN not in words and not (NUMBER in words and all(w.is_filler for w in words))
        for words in (phrase(context, part) for part, _ in header_parts(text)[:2])
    )


def is_firm_label(context: Context, text: str) -> bool:
    """A label that could hardly be a value: "Due date" is one, "Database" is not."""
    if text.endswith((":", "：")):
        return True
    if text[:1].isdigit() and any(p.match(text) for p in marks(context.ontology).within.values()):
        return False  # "8 cores / 32 GB"
    return is_label(context, text) and any(
        word.properties
        or word.is_role
        or word.is_in("labels", "ids", "names", "states", "kinds", "senders", "recipients")
        or (word.names and not word.types)
        for word in phrase(context, text)
    )


def is_lone_head(context: Context, text: str, kind: str) -> bool:
    """Whether a label ends in a word of this list, and no other word says whose it is."""
    words = phrase(context, text)
    unspoken = all(word is UNKNOWN or word.is_filler for word in words[:-1])
    other = marks(context.ontology).other_modifiers.match(text)
    return has(words[-1:], kind) and unspoken and not other


def header_parts(text: str) -> list[tuple[str, str]]:
    """A header whole, without its brackets, and each language of it, with what that leaves out."""
    outer, inner = _BRACKETS.sub(" ", text), _BRACKETS.findall(text)
    parts = [(text, "")]
    if inner and outer.strip():
        parts.append((outer, " ".join(inner)))
    pieces = [piece for piece in (*re.split(r"\n| / ", outer), *inner) if piece.strip()]
    if len(pieces) == 2 and pieces[0].isascii() != pieces[1].isascii():
        parts += [(pieces[0], pieces[1]), (pieces[1], pieces[0])]
    return parts


def _means_something(words: Phrase) -> bool:
    return UNKNOWN not in words and any(
        word.named or word.properties or word.ends for word in words if not word.is_filler
    )


def telling_groups(context: Context, header: Sequence[str]) -> list[str]:
    """The upper rows of a header that change what its last row means."""
    layers = (_BRACKETS.sub(" ", layer) for layer in header[:-1])
    worded = ((layer, phrase(context, layer)) for layer in layers)
    return [layer for layer, words in worded if is_vetoed(words) or _means_something(words)]


def wordings(context: Context, header: Sequence[str]) -> list[Wording]:
    """The ways to take a header of one or more rows, the most complete first."""
    if not header or len(header[-1]) > _LONGEST_HEADER:
        return []
    group = tuple(words_in(context, telling_groups(context, header)))
    found = [Wording(phrase(context, " ".join(header)), 0)] if len(header) > 1 else []
    for loss, (text, rest) in enumerate(header_parts(header[-1])):
        if not is_vetoed(phrase(context, rest)):
            found.append(Wording(group + phrase(context, text), loss))
    return [wording for wording in found if wording.words]


def is_id_key(context: Context, key: str) -> bool:
    """Whether a property is itself a number or code, as `business_number` is."""
    return has(lexicon(context.ontology).phrase(key.rpartition("_")[2]), "ids")


def is_document(context: Context, type_: str) -> bool:
    """Whether things of the type are written papers, named by a number or a title."""
    return context.ontology.types[type_].naming in ("numbered", "titled")


def types_in_title(context: Context, titles: Iterable[str]) -> set[str]:
    """What titles are about: "Payment servers (2026)" is about servers, "Server checks" is not."""
    found: set[str] = set()
    for title in titles:
        for piece in _TITLE_BREAK.split(title):
            words = [word for word in phrase(context, piece) if word.types or not word.is_filler]
            found |= words[-1].named if words else set()
    return found

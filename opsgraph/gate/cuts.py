"""Whether a name is only a piece of one that the document has: "Claims" of "Claims Portal"."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from opsgraph.gate.clauses import Parsed
from opsgraph.gate.language import NAME
from opsgraph.gate.names import Named
from opsgraph.gate.subjects import Discourse
from opsgraph.gate.tokens import Span, search_key

_AFTER = re.compile(r" (?:& )?([A-Z][A-Za-z]*|[가-힣]+|\d\d?(?=[.,;)]?$|[.,;)] ))(?![a-z\d_@-])")
# Without the first group it opens a sentence or follows a colon, where any word has a capital.
_BEFORE = re.compile(r"([^\W\d][,;]? )?(?<!\S)([A-Z][A-Za-z]*) (?:& )?$")
_RUNNING_TEXT = re.compile(r"(?<!\S)[a-z]{2}|[가-힣]")  # in a title every word has a capital
_REACH = 40


class _Longer(NamedTuple):
    """A name with the word that stands next to it."""

    text: str
    telling: bool  # the word looks like part of a name, so once is enough


class Cuts:
    def __init__(self, discourse: Discourse, whole: Collection[str]) -> None:
        """`whole` has the keys of the names that rules read from cells."""
        self.discourse, self.language = discourse, discourse.language
        self._found = dict.fromkeys(whole, "")

    def longer(self, name: str) -> str:
        """The longer name, if the document never has this one without the same word beside it."""
        key = search_key(name)
        if key not in self._found:
            self._found[key] = self._longer(name)
        return self._found[key]

    def _longer(self, name: str) -> str:
        places: list[list[_Longer]] = []
        for parsed, named in self._places(name):
            places.append([*self._after(parsed, named), *self._before(parsed, named)])
            if not places[-1]:
                return ""
        # Korean has no capitals to go by, but a word that is always there is part of the name.
        repeated = len(places) > 1 and not name.isascii()
        likely = (found.text for place in places for found in place if found.telling or repeated)
        everywhere = [{found.text for found in place} for place in places]
        return next((text for text in likely if all(text in texts for texts in everywhere)), "")

    def _places(self, name: str) -> Iterator[tuple[Parsed, Named]]:
        """Where it stands, but for inside another name. An identifier has no spaces to cut at."""
        key = search_key(name)
        located = () if re.search(r"\d", name) else self.discourse.passage.locate(name, ())
        for number in dict.fromkeys(number for quoted in located for number in quoted):
            parsed = self.discourse.parsed(number)
            for named in (named for named in parsed.names if named.key == key):
                if not any(n.key != key and n.span.overlaps(named.span) for n in parsed.names):
                    yield parsed, named

    def _after(self, parsed: Parsed, named: Named) -> Iterator[_Longer]:
        cased, particles = parsed.text.cased, self.language.particles
        if not (found := _AFTER.match(cased, named.span.end)):
            return
        start, end = found.span(1)
        stems = (at for at in range(start + 2, end) if particles.fullmatch(cased, at, end))
        word = Span(start, next(stems, end))
        text, longer = parsed.between(*word), cased[named.span.start : word.end]
        if self.language.any_of(parsed.wording.name_heads).fullmatch(text):
            yield _Longer(longer, True)
        elif not self._is_apart(parsed, word, named) and not self.language.is_vocabulary(text):
            yield _Longer(longer, _in_capitals(longer, cased))

    def _before(self, parsed: Parsed, named: Named) -> Iterator[_Longer]:
        """A name that has its type's shape is whole, whatever title precedes it."""
        cased, (start, end) = parsed.text.cased, named.span
        found = _BEFORE.search(cased, max(start - _REACH, 0), start)
        if not found or self.language.has_shape(cased[start:end], named.types):
            return
        if not self._is_apart(parsed, Span(*found.span(2)), named):
            longer = cased[found.start(2) : end]
            yield _Longer(longer, bool(found[1]) and _in_capitals(longer, cased))

    def _is_apart(self, parsed: Parsed, word: Span, named: Named) -> bool:
        """Whether the word is known to be something else: a name, a value or a type."""
        text, language = parsed.between(*word), self.language
        if NAME in text or not text or self.discourse.names.is_value(text):
            return True
        bounds = (*parsed.wording.name_bounds, *parsed.wording.descriptors)
        known = language.any_of((language.type_words(sorted(named.types)), *bounds))
        starts = known.match(parsed.between(word.start))  # "Data" may start "Data Centre"
        return bool(starts and starts.end() >= len(text))


def _in_capitals(longer: str, sentence: str) -> bool:
    capitals = all(word[0].isupper() or not word[0].isalpha() for word in longer.split())
    return capitals and bool(_RUNNING_TEXT.search(sentence))

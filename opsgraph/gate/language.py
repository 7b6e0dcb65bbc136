"""The ontology's wording, compiled."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache

from opsgraph.normalize.numerals import alternatives
from opsgraph.ontology.checks import Phrases
from opsgraph.ontology.model import Ontology
from opsgraph.text import clean

NAME = "§"  # stands for a name wherever wording is matched
VALUE = "¤"  # and for the value in question
BRACKETS = r"\([^()]*\)|\[[^\[\]]*\]"
QUOTES = "\"'「」『』<>《》`"
_REACH = 200
_NOT_IN_A_WORD = r"(?!(?<=[a-z])[a-z])"  # no alternation, which would double each backtrack


def words(patterns: Iterable[str]) -> str:
    """A pattern for any of `patterns` that neither starts nor ends within an English word."""
    return f"{_NOT_IN_A_WORD}(?:{'|'.join(patterns) or '(?!)'}){_NOT_IN_A_WORD}"


@lru_cache(maxsize=1024)
def literally(texts: tuple[str, ...]) -> str:
    """A pattern for any of the aliases or keys, however they are spaced."""
    spaced = {clean(text.replace("_", " ")).lower() for text in texts} - {""}
    return words([alternatives(spaced).replace("\\ ", " ?")])


def abridged(text: str) -> str:
    """Wording is read near the two ends of a long stretch, so that no search grows with it."""
    return text if len(text) <= 2 * _REACH else f"{text[:_REACH]} … {text[-_REACH:]}"


def whole_types(ontology: Ontology) -> dict[str, set[str]]:
    """Each type that has parts, with the relationships that lead to them."""
    found: dict[str, set[str]] = {}
    for name, part in ontology.types.items():
        for start, end in ontology.relationships[part.part_of].pairs if part.part_of else ():
            if end == name:
                found.setdefault(start, set()).add(part.part_of)
    return found


class Language:
    def __init__(self, ontology: Ontology) -> None:
        self.ontology = ontology
        self.wording = ontology.checks.wording
        self._attached: dict[tuple[str, ...], re.Pattern[str]] = {}
        self._compiled: dict[tuple[str, ...], re.Pattern[str]] = {}

    def any_of(self, patterns: tuple[str, ...]) -> re.Pattern[str]:
        if patterns not in self._compiled:
            self._compiled[patterns] = re.compile(words(patterns))
        return self._compiled[patterns]

    def phrases(self, relationship: str) -> Phrases:
        return self.wording.relationships.get(relationship) or Phrases()

    def type_words(self, types: Iterable[str]) -> str:
        """A pattern for the names and aliases of those that are declared."""
        known = self.ontology.types
        return literally(tuple(w for t in types if t in known for w in (t, *known[t].aliases)))

    @cached_property
    def particles(self) -> re.Pattern[str]:
        return re.compile(f"(?:{words(self.wording.particles)}){{1,4}}")

    @cached_property
    def descriptor(self) -> str:
        return words([*self.wording.descriptors, self.type_words(self.ontology.types)])

    def labels(self, types: Iterable[str]) -> str:
        """A pattern for the keys and aliases of their properties."""
        known = self.ontology.types
        declared = (item for t in types if t in known for item in known[t].properties.items())
        return literally(tuple(word for key, prop in declared for word in (key, *prop.aliases)))

    def relationship_labels(self, types: Iterable[str]) -> str:
        known = self.ontology.relationships
        found = (known[name] for name in types if name in known)
        lists = ((*r.aliases, *r.reverse_aliases, *r.end_headers, *r.start_headers) for r in found)
        return literally(tuple(word for listed in lists for word in listed))

    def has_shape(self, name: str, types: Iterable[str]) -> bool:
        """Whether it looks as the names of one of the types often do."""
        known = self.ontology.types
        return any(
            re.search(shape, name) for t in types if t in known for shape in known[t].name_hints
        )

    def is_vocabulary(self, word: str) -> bool:
        """Whether it is a label, or a well-known value such as "postgresql"."""
        types, relationships = self.ontology.types, self.ontology.relationships
        labels = self.any_of((self.labels(types), self.relationship_labels(relationships)))
        typical = (
            t for found in types.values() for p in found.properties.values() for t in p.typical
        )
        return bool(labels.fullmatch(word)) or any(re.fullmatch(t, word) for t in typical)

    @cached_property
    def trimmings(self) -> str:
        """What may follow a name and still be part of its phrase: "web01 서버(운영)"."""
        return f"(?:[{QUOTES}]| ?(?:{BRACKETS})| ?{self.descriptor}){{0,4}}"

    @cached_property
    def lead_in(self) -> str:
        """What may precede a name or a label at the start of its phrase."""
        return rf"(?:\d+[.)] |[^\w{NAME}]|{self.descriptor}){{0,10}}"

    @cached_property
    def joiner(self) -> re.Pattern[str]:
        """The text between two members of a list."""
        conjunction = words(self.wording.conjunctions)
        before = f"(?:[ {QUOTES}]|{self.descriptor}){{0,8}}"
        return re.compile(f"{self.trimmings}(?: ?{conjunction}){{1,2}}{before}")

    @cached_property
    def attacher(self) -> re.Pattern[str]:
        return re.compile(f"{self.trimmings} {words(self.wording.attachers)}{self.lead_in}")

    @cached_property
    def modifier(self) -> re.Pattern[str]:
        """The text between a value or a name, and the name that it describes."""
        described = f"(?:[ {QUOTES}]|{self.descriptor}){{1,4}}"
        return re.compile(f"{self.trimmings}({words(self.wording.modifiers)}){described}")

    @cached_property
    def bracket(self) -> re.Pattern[str]:
        """The text between a name and something in the brackets after it."""
        return re.compile(rf"(?: {self.descriptor})? ?\([^(){NAME}]*")

    @cached_property
    def assigner(self) -> re.Pattern[str]:
        return re.compile(f"{words(self.wording.assigners)}{self.lead_in}")

    @cached_property
    def entry(self) -> re.Pattern[str]:
        """A list's line that is a name with a remark: "Search, for look-ups"."""
        return re.compile(f"{self.lead_in}{NAME}{self.trimmings}(?:$|, | [-→] )")

    @cached_property
    def bare(self) -> re.Pattern[str]:
        """A line that is only names, as a caption is."""
        return re.compile(rf"{self.lead_in}{NAME}(?:[\W\d]|{self.descriptor}){{0,12}}")

    @cached_property
    def opening(self) -> re.Pattern[str]:
        return re.compile(f"(?:{words(self.wording.adverbs)},? )?{self.lead_in}")

    @cached_property
    def verb_next(self) -> re.Pattern[str]:
        adverbs = r"(?:also |now |still |only |each |both |never |no longer |\w+ly ){0,2}"
        return re.compile(f"{self.trimmings} {adverbs}{words(self.wording.verbs)}")

    @cached_property
    def plural_subject(self) -> re.Pattern[str]:
        return re.compile(words(self.wording.plurals) + self.verb_next.pattern)

    @cached_property
    def dual_opening(self) -> re.Pattern[str]:
        idle = words(self.wording.conjunctions + self.wording.contrasts)
        return re.compile(f"(?: |{idle})*{words(self.wording.duals)} ")

    def attached(self, particles: tuple[str, ...]) -> re.Pattern[str]:
        """One of the particles, closing a name's phrase."""
        if particles not in self._attached:
            self._attached[particles] = re.compile(rf"{self.trimmings}{words(particles)}(?!\w)")
        return self._attached[particles]

    @cached_property
    def references(self) -> dict[str, re.Pattern[str]]:
        """For each type, what follows the pointer in the likes of "this server"."""
        return {
            name: re.compile(
                f" ?{words((self.type_words([name]), *self.wording.references.get(name, ())))}"
                f"(?! {NAME})"
            )
            for name in self.ontology.types
        }

    @cached_property
    def sentence_ends(self) -> re.Pattern[str]:
        """Matches each break between sentences in group 1, and steps over other full stops."""
        short = words(self.wording.abbreviations)
        numbered = r"(?<![\w.])\d{1,4}\. (?=\d)|^\W*\d+(?:\.\d+)*\. "
        ends = r"\s*[\n\v]\s*|(?<=[.!?。])\s+|(?<=[다함음]\.)(?=\w)|(?<=[.!?][”\"')])\s+"
        initial = r"(?-i:(?<![\w-])[A-Z]\. (?=[A-Z][a-z]+\b))"
        return re.compile(
            rf"{short}\. |{initial}|{numbered}|({ends})", re.IGNORECASE | re.MULTILINE
        )

"""What one column could be for a given type: its name, a property, or a relationship's far end."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import product
from typing import NamedTuple

from opsgraph.importers.rules.lexicon import UNKNOWN, End, Phrase, Word, lexicon
from opsgraph.importers.rules.marks import fold, marks, most
from opsgraph.importers.rules.names import Namer, without_footnote
from opsgraph.importers.rules.table import Series
from opsgraph.importers.rules.wording import has, is_label, is_vetoed, wordings
from opsgraph.normalize.values import read_value
from opsgraph.ontology.context import Context
from opsgraph.ontology.model import Ontology
from opsgraph.ontology.vocabulary import per_ontology

EXPLICIT, TYPED, GENERIC = 3.0, 2.0, 1.0  # "Hostname", "Server", "Name"
_MISTYPED = re.compile(r"\d[^%]*")
_DATE = re.compile(r"(19|20)\d\d([-./])\d\d?\2\d\d?|\d\d?([./])\d\d?\3(19|20)\d\d")
_SHAPE_SAMPLE = 30
_HINTED = 100  # ranks after any alias


class PropertySense(NamedTuple):
    rank: int  # lower is surer
    key: str
    qualifiers: Phrase  # the other words, which say whose property it is

    @property
    def hinted(self) -> bool:
        return self.rank >= _HINTED


class LinkSense(NamedTuple):
    relationship: str
    reverse: bool  # the column names the start
    types: tuple[str, ...]
    presumed: str
    worded: bool  # the header has a word for the relationship, not only for the type


@per_ontology
def _far_types(ontology: Ontology) -> dict[tuple[str, str, bool], tuple[str, ...]]:
    found: dict[tuple[str, str, bool], tuple[str, ...]] = {}
    for name, declared in ontology.relationships.items():
        for near, far in product(ontology.types, repeat=2):
            for reverse, pair in ((False, (near, far)), (True, (far, near))):
                if pair in declared.pairs:
                    found[name, near, reverse] = (*found.get((name, near, reverse), ()), far)
    return found


def far_types(context: Context, relationship: str, near: str, reverse: bool) -> tuple[str, ...]:
    """What may stand at the other end: at the start if `reverse`."""
    return _far_types(context.ontology).get((relationship, near, reverse), ())


class Senses:
    def __init__(self, context: Context, column: Series, topics: set[str]) -> None:
        self.context, self.column, self.topics = context, column, topics
        self.wordings = wordings(context, column.header)
        self.words = {word for wording in self.wordings for word in wording.words}
        stated = column.stated(context.vocabulary)
        self.sample = stated[:: len(stated) // _SHAPE_SAMPLE + 1]
        self._marks = marks(context.ontology)
        # Each candidate subject asks the same of every column.
        self.share_fitting = cache(self._share_fitting)
        self.as_property, self.as_link = cache(self._as_property), cache(self._as_link)

    # The cells.

    @cached_property
    def names(self) -> list[str]:
        namer = Namer(self.context, ())
        return [name for cell in self.sample for name in namer.names(cell)]

    @cached_property
    def holds_names(self) -> bool:
        namer = Namer(self.context, ())
        if all(fold(cell) in self._marks.ticks | self._marks.crosses for cell in self.sample):
            return False
        counts = all(re.fullmatch(r"[\d,.]+ ?\w{0,3}|\S+@\S+", cell) for cell in self.sample)
        meant = [cell for cell in self.sample if not self._marks.remarks.match(cell)]
        return not counts and most(map(namer.names, meant), 0.4)

    def looks_like(self, type_: str) -> bool:
        patterns = self._marks.likely[type_], self._marks.certain[type_]
        return most(any(p.match(name) for p in patterns) for name in self.names)

    def can_name(self, type_: str) -> bool:
        """Under "DB", "Oracle 19c" is a product and no database's name."""
        naming = self.context.ontology.types[type_].naming
        if naming == "numbered":
            ids = map(_may_be_id, self.sample)
            return most(ids) and not (self.column.is_counter and len(self.sample[0]) < 4)
        if any(typical.match_most(self.sample) for typical in self._marks.typical[type_].values()):
            return False
        return self.holds_names or (naming != "listed" and most(map(_has_letter, self.sample)))

    def _share_fitting(self, type_: str, key: str) -> float:
        prop, checks = (
            self.context.ontology.types[type_].properties[key],
            self.context.ontology.checks,
        )
        cells = (without_footnote(cell) for cell in self.sample)
        # A column of percentages under "CPU" is its load.
        values = [None if "%" in cell else read_value(cell, prop, checks, "dmy") for cell in cells]
        return 1 - values.count(None) / len(values) if values else 0.0

    def is_typical(self, type_: str, key: str) -> bool:
        return self._marks.typical[type_][key].match_most(self.sample)

    def shows(self, type_: str, key: str) -> bool:
        """Whether all cells can only be this property, and the header says nothing else."""
        said = [w for w in self.words if not w.is_filler and type_ not in w.named]
        if any(w.types or w.general - {"names"} or (w.is_role and not w.is_verb) for w in said):
            return False
        if any(self._is_peer(type_, word) for word in said):
            return False
        kind = self.context.ontology.types[type_].properties[key].kind
        if kind in ("ip", "email"):
            return self.share_fitting(type_, key) == 1 == self.column.uniqueness
        telling = self._marks.typical[type_][key]
        if kind == "phone":
            telling = self._marks.within.get(key, telling)
        return most(map(telling.match, self.sample), 1)

    @cached_property
    def lists_labels(self) -> bool:
        """Whether the cells are themselves headers, as down the side of a form."""
        cells = list(dict.fromkeys(self.column.filled[:6]))
        return most((is_label(self.context, cell) for cell in cells), 0.7)

    # The header.

    def as_name(self, type_: str) -> float:
        """How surely the header says that the column names things of this type; 0 if not."""
        ranks = (
            self._name_rank(type_, words) - loss / 20
            for words, loss in self.wordings
            if UNKNOWN not in words
        )
        best = max(ranks, default=0.0)
        return best if best > 0 and self.can_name(type_) else 0.0

    def _name_rank(self, type_: str, words: Phrase) -> float:
        declared = self.context.ontology.types[type_]
        own = [word for word in words if type_ in word.named]
        rest = [word for word in words if word not in own]
        is_id = has(rest, "ids")
        if not all(self._may_accompany(type_, word) for word in rest):
            return 0.0
        if is_id and declared.naming != "numbered":
            return (GENERIC + (0.2 if declared.naming == "listed" else -0.45)) * bool(own)
        if not own:
            return GENERIC if is_id or (has(rest, "names") and declared.naming != "numbered") else 0
        ranks = [word.names[type_] for word in own if type_ in word.names and not word.types]
        if ranks or is_id or has(rest, "names"):
            return EXPLICIT - min(ranks, default=30) / 100
        return TYPED

    def _may_accompany(self, type_: str, word: Word) -> bool:
        if word.is_filler or word.general & {"names", "ids"}:
            return True
        relationships = self.context.ontology.relationships
        return any(
            end.reverse and type_ in relationships[end.relationship].start for end in word.ends
        )

    def _as_property(self, type_: str) -> list[PropertySense]:
        found = [
            sense._replace(rank=sense.rank + 20 * loss)
            for words, loss in self.wordings
            for sense in (*self._aliased(type_, words), *self._hinted(type_, words))
        ]
        return sorted(found, key=lambda sense: sense.rank) if self.sample else []

    def _aliased(self, type_: str, words: Phrase) -> Iterator[PropertySense]:
        for word in reversed(words) if UNKNOWN not in words else ():
            if type_ not in word.properties:
                continue
            key, rank = word.properties[type_]
            rest = tuple(w for w in words if w.properties.get(type_, ("",))[0] != key)
            numeric = self.context.ontology.types[type_].properties[key].kind != "text"
            idle = {"fillers", "ids", "names"} if numeric or not has(rest, "ids") else {"fillers"}
            if key.endswith("number"):
                idle.add("ids")
            qualifiers = tuple(w for w in rest if not w.general & idle or w.types or w.is_role)
            share = self.share_fitting(type_, key)
            # A few odd cells are the gate's to hold; a column of them means something else.
            if share >= 0.3 or (
                len(self.sample) < 3 and most(map(_MISTYPED.fullmatch, self.sample))
            ):
                yield PropertySense(min(rank, 10) + 11 * bool(rest), key, qualifiers)

    def _hinted(self, type_: str, words: Phrase) -> Iterator[PropertySense]:
        for word in words:
            rest = tuple(other for other in words if other is not word)
            for key in (key for owner, key in word.hints if owner == type_):
                typical = self._marks.typical[type_][key]
                if is_vetoed(rest):
                    continue
                is_text = self.context.ontology.types[type_].properties[key].kind == "text"
                if typical.match_most(self.sample) or (
                    not (typical and is_text) and self.share_fitting(type_, key) >= 0.8
                ):
                    # "Hosted OS" has a verb, and "Owner phone" a party.
                    idle = [
                        w
                        for w in rest
                        if w.is_filler or (typical and w.is_verb and not self._is_peer(type_, w))
                    ]
                    whose = tuple(w for w in rest if (w.types or w.ends) and w not in idle)
                    yield PropertySense(_HINTED + len(rest), key, whose)

    @cached_property
    def head(self) -> Word | None:
        """The last word of a header such as "Nominated engineer", if no other is known."""
        words = (
            [w for w in self.wordings[0].words if w.types or not w.is_filler]
            if self.wordings
            else []
        )
        vague = (
            w is UNKNOWN or (w.ends and not (w.is_role or w.named or w.properties))
            for w in words[:-1]
        )
        if len(words) < 2 or not all(vague) or is_vetoed(words):
            return None
        title = self.column.title
        starts = (
            at
            for at in range(len(title))
            if lexicon(self.context.ontology).phrase(title[at:])[:1] == (words[-1],)
        )
        modifiers = title[: next(starts, len(title))]
        return None if self._marks.other_modifiers.match(modifiers) else words[-1]

    def _is_peer(self, type_: str, word: Word) -> bool:
        """Whether the word may point at another of the same type, as "failover" does."""
        return any(
            type_ in far_types(self.context, e.relationship, type_, False) for e in word.ends
        )

    def _as_link(self, near: str) -> list[LinkSense]:
        """The relationships by which the column's names could belong to a `near`."""
        unworded: list[LinkSense] = []
        for words, _ in self.wordings if any(w.ends or w.named for w in self.words) else ():
            senses = [s for end in self._ends(near, words) if (s := self._link(near, words, end))]
            if worded := [sense for sense in senses if sense.worded]:
                return worded
            unworded = unworded or senses
        return unworded

    def _ends(self, near: str, words: Phrase) -> Iterator[End]:
        """Every way that `near` takes part in a relationship. The words pick among them."""
        for far in sorted({type_ for word in words for type_ in word.named}):
            self.context.vocabulary.relationships_between(near, far)
            self.context.vocabulary.relationships_between(far, near)
        for name in self.context.ontology.relationships:
            for reverse in (False, True):
                if far_types(self.context, name, near, reverse):
                    yield End(name, reverse, False)

    def _link(self, near: str, words: Phrase, end: End) -> LinkSense | None:
        types = self.context.ontology.types
        far = far_types(self.context, end.relationship, near, end.reverse)
        one_way = not far_types(self.context, end.relationship, near, not end.reverse)
        # "Hosted services" has a word for the far type, which settles the direction.
        by_type = one_way and any(word.named & set(far) for word in words[-2:])
        cues = {
            word: found.weak
            for word in reversed(words)
            for found in sorted(word.ends, key=lambda found: not found.weak)
            if found.relationship == end.relationship and (found.reverse == end.reverse or by_type)
        }
        typed = [word for word in words if word.named & set(far)]
        strong = [word for word, weak in cues.items() if not weak]
        if any(types[t].part_of for t in (near, *far)) or not (cues or typed):
            return None
        head = words[-1]  # a "site server" is no site, and a "system overview" no system
        if head not in (*cues, *typed) and (
            near in head.properties or (near in head.types and not cues)
        ):
            return None
        # "Key contact" is some kind of contact, and names such as "Acme Ltd" leave no doubt.
        evident = strong and any(self._marks.certain[t].match_most(self.names) for t in far)
        if not _accounted_for(words, near, {*cues, *typed}, words[-1] in strong or bool(evident)):
            return None
        named = [t for t in far if any(t in word.named for word in typed)]
        if not self._supported(end, near, far, named, cues):
            return None
        own = (key for key, prop in types[near].properties.items() if not prop.common)
        if not all(map(self.can_name, named or far[:1])) or (
            not named and any(self.shows(near, key) for key in own)
        ):
            return None
        presumed = named[0] if len(named) == 1 and len(far) > 1 else ""
        is_duty = (
            end.reverse
            and self.context.ontology.relationships[end.relationship].impact == "contact"
        )
        if is_duty and not any(word.types for word in typed):
            presumed = ""  # a person's "담당 업무" is as often a line of work as a service
        return LinkSense(end.relationship, end.reverse, far, presumed, bool(cues))

    def _supported(
        self, end: End, near: str, far: tuple[str, ...], named: list[str], cues: dict[Word, bool]
    ) -> bool:
        """Whether a header with only vague words, or none but a type, is enough."""
        if not cues:  # "Host" says nothing of how two hosts are related
            return near not in named
        if not all(cues.values()) or end.relationship in self.topics:
            return True
        if near in named or (far == (near,) and self.looks_like(near)):
            return not is_vetoed(cues)  # a "backup server" or a "target server" may be anything
        return bool(named)


def _accounted_for(words: Phrase, near: str, used: set[Word], role_is_sure: bool) -> bool:
    """Whether no other word makes the header mean something else, as "phone" or "previous" do."""
    for word in words:
        if word in used or near in word.named or word.is_filler or "names" in word.general:
            continue
        if word.ends and all(end.weak for end in word.ends) and not is_vetoed([word]):
            continue
        if not role_is_sure or word.named or word.properties or word.is_role or is_vetoed([word]):
            return False
    return True


def _may_be_id(text: str) -> bool:
    is_date = not text.isdecimal() and _DATE.fullmatch(text)
    return bool(re.search(r"\d", text)) and len(text.split()) < 4 and not (is_date or "%" in text)


def _has_letter(text: str) -> bool:
    return any(map(str.isalpha, text))

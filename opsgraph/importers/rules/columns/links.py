"""The relationships by which the names in one column could belong to a given type."""

import re
from typing import NamedTuple

from opsgraph.importers.rules.columns.cells import remembered
from opsgraph.importers.rules.columns.senses import Senses
from opsgraph.importers.rules.ends import far_types, ways_of
from opsgraph.importers.rules.lexicon import Phrase, Word
from opsgraph.importers.rules.marks import marks
from opsgraph.importers.rules.wording import is_vetoed
from opsgraph.ontology.context import Context

_VERSION = re.compile(r"(?i)v\d|.*\d\.\d")


class LinkSense(NamedTuple):
    relationship: str
    reverse: bool  # the column names the start
    types: tuple[str, ...]
    presumed: str = ""
    worded: bool = True  # the header has a word for the relationship, not only for the type


class _Reading(NamedTuple):
    """A header's words, taken as one end of one relationship."""

    words: Phrase
    near: str
    relationship: str
    reverse: bool
    far: tuple[str, ...]
    cues: dict[Word, bool]  # its words for the relationship, and whether each is only a hint
    typed: list[Word]  # its words for a far type

    @property
    def named(self) -> list[str]:
        return [type_ for type_ in self.far if any(type_ in word.named for word in self.typed)]


@remembered
def links_of(senses: Senses, near: str) -> list[LinkSense]:
    """Those that the header has a word for, if any; or else those to the type that it names."""
    unworded: list[LinkSense] = []
    for words, _ in senses.wordings:
        fitting = [found for found in _readings(senses, near, words) if _fits(senses, found)]
        links = [_link(senses, found) for found in fitting]
        if worded := [link for link in links if link.worded]:
            return worded
        unworded = unworded or links
    return unworded or _by_typical_header(senses, near)


def _by_typical_header(senses: Senses, near: str) -> list[LinkSense]:
    """In a table of deployments, "Web" and "Test" head the hosts of that role or environment."""
    typical = marks(senses.context.ontology).typical
    return [
        LinkSense(name, reverse, far)
        for (name, reverse), far in ways_of(senses.context, near).items()
        if name in senses.topics and len(far) == 1 and far != (near,)
        if any(own.match(senses.column.title) for own in typical[far[0]].values())
        if senses.cells.look_like(far[0]) and not any(map(_VERSION.match, senses.cells.names))
    ]


def _cues(words: Phrase, relationship: str, directions: set[bool]) -> dict[Word, bool]:
    cues: dict[Word, bool] = {}
    for word in words:
        for end in word.ends:
            if end.relationship == relationship and end.reverse in directions:
                cues[word] = end.weak and cues.get(word, True)
    return cues


def _hints_at_another(context: Context, word: Word, near: str, relationship: str) -> bool:
    """A host's "Provider" is its supplier; a service's may as well be a service that it calls."""
    return relationship not in word.topics and any(
        end.weak
        and end.relationship != relationship
        and near in far_types(context, end.relationship, near, end.reverse)
        for end in word.ends
    )


def _readings(senses: Senses, near: str, words: Phrase) -> list[_Reading]:
    """Each way that `near` takes part in a relationship, if a word speaks of it."""
    context, found = senses.context, []
    named = {type_ for word in words for type_ in word.named}
    cued = {end.relationship for word in words for end in word.ends}
    for type_ in named:  # noted as consulted: a new relationship would change the reading
        context.vocabulary.relationships_between(near, type_)
        context.vocabulary.relationships_between(type_, near)
    for (name, reverse), far in ways_of(context, near).items():
        if name not in cued and named.isdisjoint(far):
            continue
        typed = [word for word in words if not word.named.isdisjoint(far)]
        # "Hosted services" has a word for the far type, which settles the direction.
        one_way = not far_types(context, name, near, not reverse)
        by_type = one_way and any(word in typed for word in words[-2:])
        cues = _cues(words, name, {False, True} if by_type else {reverse})
        cues |= {word: True for word in cues if _hints_at_another(context, word, near, name)}
        if cues or typed:
            found.append(_Reading(words, near, name, reverse, far, cues, typed))
    return found


def _fits(senses: Senses, found: _Reading) -> bool:
    types = senses.context.ontology.types
    return (
        not any(types[type_].part_of for type_ in (found.near, *found.far))
        and not _ends_otherwise(found)
        and _is_accounted_for(senses, found)
        and _says_enough(senses, found)
        and _cells_agree(senses, found)
    )


def _ends_otherwise(found: _Reading) -> bool:
    """A "site server" is no site, and a "system overview" no system."""
    head = found.words[-1]
    if head in found.cues or head in found.typed:
        return False
    return found.near in head.properties or (found.near in head.types and not found.cues)


def _is_accounted_for(senses: Senses, found: _Reading) -> bool:
    """Whether no other word makes the header mean something else, as "phone" or "previous" do."""
    used = {*found.cues, *found.typed}
    rest = [w for w in found.words if w not in used and found.near not in w.named]
    rest = [word for word in rest if not word.is_in("fillers", "names")]
    if is_vetoed(rest):
        return False
    rest = [word for word in rest if word.is_role or not word.ends]
    if any(word.named or word.properties or word.is_role for word in rest):
        return False
    return not rest or _role_is_sure(senses, found)


def _role_is_sure(senses: Senses, found: _Reading) -> bool:
    """A "Key contact" is some kind of contact, and names such as "Acme Ltd" leave no doubt."""
    roles = [word for word, is_hint in found.cues.items() if not is_hint]
    return found.words[-1] in roles or (bool(roles) and _are_certain(senses, found))


def _are_certain(senses: Senses, found: _Reading) -> bool:
    certain = marks(senses.context.ontology).certain
    return any(certain[type_].match_most(senses.cells.names) for type_ in found.far)


def _says_enough(senses: Senses, found: _Reading) -> bool:
    """Whether a header with only hints, or with no word but for a type, will do."""
    near, named = found.near, found.named
    if not found.cues:  # "Host" says nothing of how two hosts are related
        return near not in named
    if not all(found.cues.values()) or found.relationship in senses.topics:
        return True
    if near in named or (found.far == (near,) and senses.cells.look_like(near)):
        return not is_vetoed(found.cues)  # a "backup server" or a "target server" may be anything
    return bool(named) or (not found.reverse and _are_certain(senses, found))


def _cells_agree(senses: Senses, found: _Reading) -> bool:
    if named := found.named:
        return all(map(senses.cells.can_name, named))
    properties = senses.context.ontology.types[found.near].properties
    own = (key for key, prop in properties.items() if not prop.common)
    return senses.cells.can_name(found.far[0]) and not any(
        senses.shows(found.near, key) for key in own
    )


def _link(senses: Senses, found: _Reading) -> LinkSense:
    declared, named = senses.context.ontology.relationships[found.relationship], found.named
    presumed = named[0] if len(named) == 1 and len(found.far) > 1 else ""
    if found.reverse and declared.impact == "contact" and not any(w.types for w in found.typed):
        presumed = ""  # a person's "담당 업무" is as often a line of work as a service
    return LinkSense(found.relationship, found.reverse, found.far, presumed, bool(found.cues))

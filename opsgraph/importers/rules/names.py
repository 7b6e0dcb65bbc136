"""Takes the bare names out of a cell."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from opsgraph.claims import Mention
from opsgraph.document import MASK
from opsgraph.importers.rules.lists import (
    AND,
    BREAK,
    COMMA,
    are_apart,
    are_coined,
    by_slashes,
    spelt_out,
    tidied,
)
from opsgraph.importers.rules.marks import fold, marks
from opsgraph.importers.rules.trimming import without_footnote
from opsgraph.ontology.context import Context
from opsgraph.ontology.vocabulary import term
from opsgraph.text import clean, name_key

PLAIN_NAME = re.compile(r"[A-Za-z][\w.-]*\d[A-Za-z]?", re.ASCII)  # needs no cleaning at all
OWN_KINDS = ("ip", "email", "phone")  # two names in one cell cannot share these
_BULLET = re.compile(r"^(?:[-•·▪◦○●■□▶*※]+\s*|\d{1,2}[.)]\s+|\(?\w{1,9}[:)]\s+|\([정부]\))")
_REMARK = re.compile(r"\s*[(\[<]([^()\[\]<>]*)[)\]>]$")
_SURNAME_FIRST = re.compile(r"[A-Z][a-z'’-]+, [A-Z][a-z]+(?: [A-Z]\.?)?")
_AND_OR = re.compile(r"\s(?:and|&|or)\s")
_SPACE = re.compile(r"(?<![:(]) (?!\()")
_QUOTED = re.compile(r"^[\"'“‘「](.+)[\"'”’」]$")
_DASH = re.compile(r" [-–—] ")
_OTHERS = re.compile(r"(?:^| )(?:외(?: ?\d+ ?\w?)?|등|etc\.?)$")
# Figures, paths, links and sentences.
_NOT_A_NAME = re.compile(r"^[\W\d]*$|^[/\\]|://|[a-z]{2}[.!?] [A-Z].* .* |(?:[다함음됨]\.|니다)$")
_TIGHT_PAIR = re.compile(r"(\w+)[·ㆍ/](\w+)")
_MAX_WORDS = 6
_LONGEST_TICK = 3  # a longer one, such as "Primary", may as well be a name


class Namer:
    """Reads the cells of one column, whose names may be of any of `types`."""

    def __init__(
        self, context: Context, types: tuple[str, ...], presumed: str = "", label: str = ""
    ) -> None:
        self.types, self.presumed = types, presumed if len(types) > 1 else ""
        self.label, self._header = label if len(types) > 1 else "", label
        self._marks = marks(context.ontology)
        self._is_placeholder = context.vocabulary.is_placeholder
        declared = [context.ontology.types[type_] for type_ in types]
        self._listed = all(found.naming == "listed" for found in declared)
        self._numbered = any(found.naming == "numbered" for found in declared)
        self._titled = any(found.naming == "titled" or found.part_of for found in declared)
        self._personal = {t for t, found in zip(types, declared, strict=True) if found.telling}
        self._shapeless = all(type_ in self._marks.shapeless for type_ in types)
        self._and_parts_names = False
        self._keep_remarks: set[str] = set()
        self.refused: set[str] = set()  # what stood in the column and is no name of its types

    def study(self, cells: Iterable[str]) -> None:
        """Brackets are part of the name where they alone tell two rows apart."""
        seen: dict[str, str] = {}
        for cell in cells:
            if cell.endswith(")") and (remark := _REMARK.search(text := clean(cell))):
                key = name_key(text[: remark.start()])
                if seen.setdefault(key, remark[1]) != remark[1]:
                    self._keep_remarks.add(key)

    def study_lists(self, cells: set[str]) -> None:
        """An "and" parts names if some cell shows it, and the column has no other separator."""
        joined = filter(AND.search, cells) if self._shapeless else ()
        if any(are_apart(AND.split(cell), cells) for cell in joined):
            self._and_parts_names = not any(COMMA.search(c) or BREAK.search(c) for c in cells)

    def is_blank(self, text: str) -> bool:
        return text == MASK or self._is_placeholder(text)

    def names(self, cell: str, split: bool = True) -> list[str]:
        """Unless told to `split`, it takes a cell as a list only if it can be nothing else."""
        if self.is_blank(cell):
            return []
        if PLAIN_NAME.fullmatch(cell):
            return [cell]
        if not self._listed:
            several = split and self._numbered
            whole = COMMA.split(cell.replace("\n", ",")) if several else [cell]
            return list(filter(self._is_whole_name, map(clean, map(without_footnote, whole))))
        parts = [self._bare(part) for part in self._split(cell)]
        if not (split or len(parts) < 2 or are_coined(parts) or all(map(self._is_likely, parts))):
            parts = [self._bare(cell)]
        return list(dict.fromkeys(part for part in parts if self._is_name(part)))

    def mentions(self, cell: str, split: bool = True) -> tuple[Mention, ...]:
        found: list[Mention | None] = []
        for name in self.names(cell, split):
            parts = AND.split(name) if self._shapeless else [name]
            if len(parts) == 1:
                found.append(self._mention(name))
            elif are_apart(parts) or (self._and_parts_names and len(set(parts)) > 1):
                own = map(self._mention, filter(self._is_name, map(self._bare, parts)))
                found += (replace(mention, presumed="") for mention in own if mention)
            else:
                found.append(self._doubtful(name) if split else self._mention(name))
        return tuple(filter(None, found))

    def _doubtful(self, name: str) -> Mention | None:
        """A "Backup & Restore" may be one or two, so it makes no node: it is known, or asked."""
        found = self._mention(name)
        if found is None or not found.types:
            return found
        # A mention of one type would be an anchor.
        types = found.types if len(found.types) > 1 else self._marks.shapeless
        return Mention(name, types, "", self._header)

    def likely_type(self, name: str) -> str:
        """The candidate whose names look most like this one. Later ones have narrower hints."""
        return next((t for t in reversed(self.types) if self._marks.likely[t].match(name)), "")

    def _is_likely(self, name: str) -> bool:
        return bool(self.likely_type(name)) and " " not in name

    def _certain_types(self, name: str) -> list[str]:
        return [type_ for type_, patterns in self._marks.certain.items() if patterns.match(name)]

    def _mention(self, name: str) -> Mention | None:
        certain = self._certain_types(name) if self._listed and self.types else []
        if own := [type_ for type_ in certain if type_ in self.types]:
            return Mention(name, (own[0],))
        if certain:
            self.refused.add(name)
            return None
        presumed = self.presumed
        if presumed and self.likely_type(name) not in ("", presumed):
            presumed = ""
        return Mention(name, self.types, presumed, self.label)

    def _is_whole_name(self, text: str) -> bool:
        """An id has a digit, so "Year to date" is none. A title may be any text."""
        is_remark = not self._titled and self._marks.remarks.match(text)
        if text and (is_remark or (self._numbered and not any(map(str.isdigit, text)))):
            self.refused.add(text)
            return False
        return bool(text)

    def _is_name(self, text: str) -> bool:
        if not text or self.is_blank(text):
            return False
        folded = fold(text)
        if (
            folded.replace(" ", "").replace("-", "") in self._marks.non_names
            or (folded in self._marks.signs and len(folded) <= _LONGEST_TICK)
            or len(text.split()) > _MAX_WORDS
            or self._marks.remarks.match(text)
            or (_NOT_A_NAME.search(text) and text.count(".") != 3)  # an IP address may name a host
        ):
            self.refused.add(text)
            return False
        return True

    def _bare(self, text: str) -> str:
        """A name without its bullet, its remarks and its honorific; none if it is retired."""
        text = _QUOTED.sub(r"\1", _OTHERS.sub("", clean(without_footnote(text))))
        if term(text.partition(")")[0]) not in self._marks.name_noise:
            text = _BULLET.sub("", text)
        while (remark := _REMARK.search(text)) and remark.start():
            bare = text[: remark.start()]
            if self._marks.is_not_current(remark[1]):
                self.refused.add(text)
                return ""
            is_legal_form = term(remark[1]) in self._marks.name_noise and not self._is_likely(bare)
            if is_legal_form or name_key(bare) in self._keep_remarks:
                break
            text = without_footnote(bare)
        return self._marks.honorific.sub("", text)

    def _shares_ending(self, cell: str) -> bool:
        """In "기획·운영팀" the ending that makes a team of the last part makes one of the whole."""
        found = _TIGHT_PAIR.fullmatch(cell)
        if not found or not {*self._certain_types(found[2])} & {*self.types}:
            return False
        return not (self._certain_types(found[1]) or self.likely_type(found[1]))

    def _split(self, cell: str) -> Iterator[str]:
        if self._shares_ending(cell):
            yield cell
            return
        for line in BREAK.split(self._marks.conjunction.sub(";", tidied(cell))):
            for spelt in spelt_out(line.strip()):
                for part in self._by_commas(spelt):
                    for piece in by_slashes(part.strip()):
                        yield from self._by_spaces(piece)

    def _is_surname_first(self, text: str) -> bool:
        """As in "Reed, Dana". A surname of several words must be one that the hints know."""
        if _SURNAME_FIRST.fullmatch(text):
            return bool(self.likely_type(text))
        is_long = " " in text.partition(",")[0]
        return is_long and any(self._marks.likely[t].match(text) for t in self._personal)

    def _by_commas(self, text: str) -> list[str]:
        if "," in text and self._is_surname_first(_REMARK.sub("", text)):
            return [text]
        parts: list[str] = []
        for part in COMMA.split(text):
            if parts and term(part) in self._marks.name_noise:
                parts[-1] += f",{part}"
            else:
                parts.append(part)
        return parts

    def _people(self, text: str) -> list[str]:
        """Two stand in "Dana Reed & Ira Moss" or "김가온(정) 이나래(부)", none in "Web & Mail"."""
        if " " not in text or not self._personal or self.likely_type(text):
            return []
        parts = (_AND_OR if text.isascii() else _SPACE).split(text)
        likely = {self.likely_type(self._bare(part)) for part in parts}
        return parts if len(parts) > 1 and likely <= self._personal else []

    def _is_team_and_member(self, team: str, member: str) -> bool:
        member = self._bare(member)
        is_team = set(self._certain_types(team)) & set(self.types)
        return bool(is_team and self.likely_type(member)) and not self._certain_types(member)

    def _by_spaces(self, text: str) -> list[str]:
        """Parts "web01 web02", "web01 and web02", and a team's name from its member's."""
        if people := self._people(text):
            return people
        words = [word for word in text.split() if word not in ("and", "&")]
        if len(words) < 2:
            return [text]
        if all(map(PLAIN_NAME.fullmatch, words)):
            return words
        if len(halves := _DASH.split(text)) == 2:
            either = self._is_team_and_member(*halves) or self._is_team_and_member(*halves[::-1])
            return halves if either else [text]
        rest = " ".join(words[1:])
        apart = self._is_team_and_member(words[0], rest) and " " not in self._bare(rest)
        return [words[0], rest] if apart else [text]

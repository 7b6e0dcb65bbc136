"""Tells whether a row's own name is one, as "Billing & Payments" is, or a list of several."""

import re
from functools import cached_property

from opsgraph.claims import Mention
from opsgraph.importers.rules.lists import AND, COMMA, JOINT, are_apart
from opsgraph.importers.rules.marks import fold, has_digit, marks
from opsgraph.importers.rules.names import Namer
from opsgraph.importers.rules.wording import is_label
from opsgraph.normalize.values import PLAIN_IP
from opsgraph.ontology.context import Context
from opsgraph.text import clean

_SLUG = re.compile(r"[a-z\d]{2,}[-_][a-z\d_-]+|[A-Z\d]{2,}[-_][A-Z\d_-]+")
_TIGHT_AND = re.compile(r"\w[&+]\w")


class RowNames:
    """Reads the column that names a table's rows. `cells` are its different cells."""

    def __init__(self, context: Context, namer: Namer, cells: set[str]) -> None:
        self._namer, self._cells, self._marks = namer, cells, marks(context.ontology)
        self._context, self._type = context, namer.types[0]
        self._declared = context.ontology.types[self._type]
        self.kept_whole: set[str] = set()  # names that could also have been lists

    def mentions(self, cell: str) -> tuple[Mention, ...]:
        found = self._namer.mentions(cell, split=False)
        if len(found) != 1 or not JOINT.search(name := _with_breaks(found[0].name, cell)):
            return found
        parts = [part.strip() for part in JOINT.split(name) if part.strip()]
        is_glossed = len(parts) > 1 and (self._is_glossed(*parts) or self._has_remark(name))
        if is_glossed and not AND.search(name):
            self._namer.refused.update(parts[1:])
            return self._namer.mentions(parts[0], split=False)
        if len(parts) > 1 and self._are_several(name, parts):
            return tuple(own for part in parts for own in self._namer.mentions(part, split=False))
        if self._type in self._marks.shapeless:
            self.kept_whole.add(found[0].name)
        return found

    @cached_property
    def _usually_has_comma(self) -> bool:
        """Then it is how the column writes one name: "Van Dyke, Mary Ann", "Payroll, UK"."""
        commas = sum(COMMA.search(cell) is not None for cell in self._cells)
        return commas > 1 and commas * 2 > len(self._cells)

    @cached_property
    def _looks(self) -> set[object]:
        return {_look(cell) for cell in self._cells if cell.isalpha()}

    def _is_glossed(self, name: str, *rest: str) -> bool:
        """In "web01, primary" and "Dana Reed, Team Lead" the rest only describes the name."""
        words, likely = self._marks, self._marks.likely[self._type]
        usual = words.typical[self._type].values() if likely.match(name) else ()
        return bool(likely) and all(
            part.startswith(f"{name}.")
            or PLAIN_IP.fullmatch(part)
            or (fold(part) in words.ticks and not is_label(self._context, name))
            or any(patterns.match(part) for patterns in usual)
            for part in rest
        )

    def _has_remark(self, name: str) -> bool:
        """As "web02" over "new" has, where no cell of the column is a plain word."""
        first, _, rest = name.partition("\n")
        is_word = rest.isalpha() and rest.islower() and not self._looks
        return is_word and has_digit(first) and self._marks.likely[self._type].match(first)

    def _are_several(self, name: str, parts: list[str]) -> bool:
        likely, certain = self._marks.likely[self._type], self._marks.certain[self._type]
        if all(map(certain.match, parts)):
            return True
        if certain or self._declared.naming != "listed":
            return False  # "Risk & Audit team", "Acme Co., Ltd."
        if "/" in name or " or " in name:  # as often an instance and its schema, or two spellings
            return all(map(likely.match, parts))
        is_shapeless = self._type in self._marks.shapeless
        if is_shapeless and likely:
            return all(map(likely.match, parts)) or self._are_single_words(name, parts)
        if COMMA.search(name) and self._usually_has_comma:
            return False
        if not is_shapeless:  # people
            are_first_names = AND.search(name) and not any(" " in part for part in parts)
            return (all(map(likely.match, parts)) and not likely.match(name)) or bool(
                are_first_names
            )
        are_slugs = all(_SLUG.fullmatch(part) for part in parts)
        if "\n" in name:  # "PayHub" over "Gateway" is only wrapped
            return are_slugs or all(part in self._cells for part in parts)
        return are_slugs or self._is_plain_list(name, parts) or are_apart(parts, self._cells)

    def _are_single_words(self, name: str, parts: list[str]) -> bool:
        """Hosts and databases are named by single words, but "File & Print" is a phrase."""
        if any(" " in part or part[-1] in "-_." for part in parts) or _TIGHT_AND.search(name):
            return False
        if not (AND.search(name) or "\n" in name):
            return not all(is_label(self._context, part) for part in parts)
        if len({part[-2:] for part in parts}) == 1 and not name.isascii():
            return True  # "웹서버" over "배치서버"
        doubtful = [part for part in parts if part.istitle() or not part.isascii()]
        is_usual = all(has_digit(part) or _look(part) in self._looks for part in doubtful)
        return is_usual and not self._context.vocabulary.type_named(parts[-1])

    def _is_plain_list(self, name: str, parts: list[str]) -> bool:
        """Two parts are as often a name and what narrows it: "Payroll, UK", "Portal, Customer"."""
        if AND.search(name) or self._marks.conjunction.search(name) or "+" in name:
            return False
        are_alike = not any(part.isascii() or " " in part for part in parts)  # "주문, 결제"
        return are_alike or len(parts) > 2 or not COMMA.search(name)


def _look(word: str) -> object:
    """What one column's names have in common: their case or, in Korean, their length."""
    return word.istitle() if word.isascii() else f"{len(word)} syllables"


def _with_breaks(name: str, cell: str) -> str:
    """A bare name with the line breaks that it had in its cell."""
    if "\n" not in cell:
        return name
    lined = "\n".join(filter(None, map(clean, cell.splitlines())))[: len(name)]
    return lined if lined.replace("\n", " ") == name else name

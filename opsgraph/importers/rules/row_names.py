"""Tells whether a row's own name is one, as "Billing & Payments" is, or a list of several."""

from functools import cached_property

from opsgraph.claims import Mention
from opsgraph.importers.rules.lists import AND, COMMA, JOINT, are_apart
from opsgraph.importers.rules.marks import marks
from opsgraph.importers.rules.names import Namer
from opsgraph.ontology.context import Context


class RowNames:
    """Reads the column that names a table's rows. `cells` are its different cells."""

    def __init__(self, context: Context, namer: Namer, cells: set[str]) -> None:
        self._namer, self._cells, self._marks = namer, cells, marks(context.ontology)
        self._type = namer.types[0]
        self._declared = context.ontology.types[self._type]
        self.kept_whole: set[str] = set()  # names that could also have been lists

    def mentions(self, cell: str) -> tuple[Mention, ...]:
        found = self._namer.mentions(cell, split=False)
        if len(found) != 1 or not JOINT.search(name := found[0].name):
            return found
        parts = [part.strip() for part in JOINT.split(name) if part.strip()]
        if len(parts) > 1 and self._are_several(name, parts):
            return tuple(own for part in parts for own in self._namer.mentions(part, split=False))
        if self._type in self._marks.shapeless:
            self.kept_whole.add(name)
        return found

    @cached_property
    def _usually_has_comma(self) -> bool:
        """Then it is how the column writes one name: "Van Dyke, Mary Ann", "Payroll, UK"."""
        commas = sum(COMMA.search(cell) is not None for cell in self._cells)
        return commas > 1 and commas * 2 > len(self._cells)

    def _are_several(self, name: str, parts: list[str]) -> bool:
        likely, certain = self._marks.likely[self._type], self._marks.certain[self._type]
        if all(map(certain.match, parts)):
            return True
        if certain or self._declared.naming != "listed":
            return False  # "Risk & Audit team", "Acme Co., Ltd."
        if (
            "/" in name or " or " in name
        ):  # as often an instance and its schema, or a name and its other name
            return all(map(likely.match, parts))
        is_shapeless = self._type in self._marks.shapeless
        if is_shapeless and likely:  # hosts and databases are named by single words
            return not any(" " in part for part in parts)
        if COMMA.search(name) and self._usually_has_comma:
            return False
        if not is_shapeless:  # people
            return all(map(likely.match, parts)) or not COMMA.search(name)
        is_plain_list = not (AND.search(name) or self._marks.conjunction.search(name))
        are_slugs = all(" " not in part and not {"-", "_"}.isdisjoint(part[2:]) for part in parts)
        return (is_plain_list and "+" not in name) or are_slugs or are_apart(parts, self._cells)

"""What a column's cells look like, whatever its header says. Judged on a sample."""

import re
from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, Protocol, TypeVar, TypeVarTuple, cast

from opsgraph.importers.rules.marks import fold, has_digit, marks, most_of
from opsgraph.importers.rules.names import Namer
from opsgraph.importers.rules.table import Series
from opsgraph.importers.rules.trimming import chosen, without_footnote
from opsgraph.importers.rules.wording import is_label
from opsgraph.normalize.values import read_value
from opsgraph.ontology.context import Context

_SAMPLE = 30
_WORDS_IN_ID = 3
_DIGITS_IN_COUNTER = 3  # a longer running number is an id
_DATE = re.compile(r"(19|20)\d\d([-./])\d\d?\2\d\d?|\d\d?([./])\d\d?\3(19|20)\d\d")
_QUANTITY_OR_EMAIL = re.compile(r"[\d,.]+ ?\w{0,3}|\S+@\S+")


class _Remembers(Protocol):
    answers: dict[object, Any]


Asked = TypeVar("Asked", bound=_Remembers)
Answer = TypeVar("Answer")
About = TypeVarTuple("About")


def remembered(ask: Callable[[Asked, *About], Answer]) -> Callable[[Asked, *About], Answer]:
    """Every reading of a table asks the same of its columns, so each keeps its answers."""

    @wraps(ask)
    def answer(asked: Asked, /, *about: *About) -> Answer:
        if (key := (ask, about)) not in asked.answers:
            asked.answers[key] = ask(asked, *about)
        return cast("Answer", asked.answers[key])

    return answer


class Cells:
    def __init__(self, context: Context, column: Series) -> None:
        self._context, self._column, self._marks = context, column, marks(context.ontology)
        stated = column.stated(context.vocabulary)
        self.sample = stated[:: len(stated) // _SAMPLE + 1]
        self.answers: dict[object, Any] = {}

    @cached_property
    def _namer(self) -> Namer:
        return Namer(self._context, ())

    @remembered
    def _names_in(self, cell: str) -> list[str]:
        return self._namer.names(cell)

    @cached_property
    def names(self) -> list[str]:
        return [name for cell in self.sample for name in self._names_in(cell)]

    @cached_property
    def holds_names(self) -> bool:
        if all(fold(cell) in self._marks.signs for cell in self.sample):
            return False
        if all(map(_QUANTITY_OR_EMAIL.fullmatch, self.sample)):
            return False
        meant = [cell for cell in self.sample if not self._marks.remarks.match(cell)]
        return most_of(self._names_in, meant, 0.4)

    @cached_property
    def are_labels(self) -> bool:
        """Whether the first cells are themselves headers, as down the side of a form."""
        first = list(dict.fromkeys(self._column.filled[:6]))
        return most_of(lambda cell: is_label(self._context, cell), first, 0.7)

    @remembered
    def look_like(self, type_: str) -> bool:
        likely, certain = self._marks.likely[type_], self._marks.certain[type_]
        if not (likely or certain):
            return False
        return most_of(lambda name: likely.match(name) or certain.match(name), self.names)

    @remembered
    def can_name(self, type_: str) -> bool:
        """Under "DB", "Oracle 19c" is a product and no database's name."""
        declared = self._context.ontology.types[type_]
        if declared.naming == "numbered":
            return most_of(_may_be_id, self.sample) and not (
                self._column.is_counter and len(self.sample[0]) <= _DIGITS_IN_COUNTER
            )
        if any(self.are_typical(type_, key) for key in declared.properties):
            return False
        return self.holds_names or (
            declared.naming != "listed" and most_of(_has_letter, self.sample)
        )

    @remembered
    def are_typical(self, type_: str, key: str) -> bool:
        return self._marks.typical[type_][key].match_most(self.sample)

    def are_more_like_another(self, type_: str, key: str) -> bool:
        """A column of "운영" is a status or an environment; one "개발" among them settles it."""
        typical = self._marks.typical[type_]
        whole = [own for own in typical if most_of(typical[own].match, self.sample, 1)]
        return bool(whole) and key not in whole

    @remembered
    def share_fitting(self, type_: str, key: str) -> float:
        """The share of the cells that can be read as this property."""
        ontology = self._context.ontology
        prop = ontology.types[type_].properties[key]
        notation = self._column.unit(prop, ontology.checks) or "dmy"
        fitting = {
            cell
            for cell in set(self.sample)
            if "%" not in cell  # percentages under "CPU" are its load
            and read_value(chosen(without_footnote(cell)), prop, ontology.checks, notation)
            is not None
        }
        return sum(cell in fitting for cell in self.sample) / (len(self.sample) or 1)

    def mostly_fit(self, type_: str, key: str) -> bool:
        return self.share_fitting(type_, key) >= 0.8


def _may_be_id(text: str) -> bool:
    short = len(text.split()) <= _WORDS_IN_ID
    return has_digit(text) and short and not (_DATE.fullmatch(text) or "%" in text)


def _has_letter(text: str) -> bool:
    return any(map(str.isalpha, text))

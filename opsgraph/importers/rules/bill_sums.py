"""Finds a bill's sums by their arithmetic, where their labels are not known."""

import re
from collections.abc import Sequence
from decimal import Decimal

from opsgraph.importers.rules.bill_columns import figure_in
from opsgraph.importers.rules.bill_lines import CLOSING
from opsgraph.importers.rules.bill_parties import senses_for
from opsgraph.importers.rules.fields import FIGURE, Entry, Line
from opsgraph.importers.rules.plan import Field, Plan
from opsgraph.importers.rules.wording import has, phrase
from opsgraph.ontology.context import Context

_SUBTOTAL, _TAX, _TOTAL = CLOSING
_NUMBER = re.compile(r"\d[\d,.]*\d|\d")


def _stated(context: Context, plan: Plan) -> dict[str, Decimal | None]:
    cells = {found.key: found.senses.column.cells[0] for found in plan.subject.fields}
    numbers = {key: _NUMBER.findall(cell) or [""] for key, cell in cells.items()}
    return {key: figure_in(context, max(found, key=len)) for key, found in numbers.items()}


def _taxes(context: Context, type_: str, lines: Sequence[Line]) -> set[Decimal | None]:
    """The figures that follow any text with a word for the tax in it."""
    return {
        figure_in(context, figure.text)
        for line in lines
        for place, spot in enumerate(line.spots)
        if any(w.properties.get(type_, ("",))[0] == _TAX for w in phrase(context, spot.text))
        for figure in line.spots[place + 1 : place + 3]
    }


def add_unlabelled_sums(
    context: Context, plan: Plan, lines: Sequence[Line], entries: Sequence[Entry]
) -> None:
    """If just two figures outside the line items differ by the tax, they are the other sums."""
    if not context.ontology.types[plan.type].properties.keys() >= {*CLOSING}:
        return
    stated = _stated(context, plan)
    spots = [(spot.text, spot) for line in lines for spot in line.spots]
    spots += [(entry.text, entry.value) for entry in entries]
    figures = {n: (text, spot) for text, spot in spots if (n := figure_in(context, text))}
    taxes = {stated[_TAX]} if _TAX in stated else _taxes(context, plan.type, lines)
    sums = [
        {_SUBTOTAL: net, _TAX: tax, _TOTAL: net + tax}
        for tax in filter(None, taxes)
        for net in figures
        if net > tax > 0 and net + tax in figures
    ]
    sums = [own for own in sums if all(stated.get(key, own[key]) == own[key] for key in own)]
    for key in CLOSING if len(sums) == 1 else ():
        if key not in stated:
            text, spot = figures[sums[0][key]]
            senses = senses_for(context, key, Entry(key, text, 0, spot, spot))
            plan.columns.append(senses)
            plan.subject.fields.append(Field(senses, key, (plan.type,)))


def has_unread_lines(
    context: Context, plan: Plan, lines: Sequence[Line], entries: Sequence[Entry]
) -> bool:
    """Whether a row has a text and a figure that is no sum, no id and no party's detail."""
    sums = set(_stated(context, plan).values())
    known = {
        entry.value
        for entry in entries
        for words in [phrase(context, entry.label)]
        if has(words[-1:], "ids") or any(word.properties for word in words[-1:])
    }
    return any(
        FIGURE.fullmatch(spot.text)
        and "%" not in spot.text
        and spot not in known
        and (figure_in(context, spot.text) or 0) not in {0, *sums}
        for line in lines
        for spot in line.spots[1:]
    )

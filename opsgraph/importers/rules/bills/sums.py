"""Finds a bill's sums by their arithmetic, where their labels are not known."""

import re
from collections.abc import Sequence
from decimal import Decimal

from opsgraph.importers.rules.bills.arithmetic import CLOSING, SUBTOTAL, TAX, TOTAL, figure_in
from opsgraph.importers.rules.forms.fields import Entry
from opsgraph.importers.rules.forms.lines import FIGURE, Line
from opsgraph.importers.rules.plan import Plan
from opsgraph.importers.rules.wording import phrase
from opsgraph.ontology.context import Context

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
        if any(w.key_for(type_) == TAX for w in phrase(context, spot.text))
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
    taxes = {stated[TAX]} if TAX in stated else _taxes(context, plan.type, lines)
    sums = [
        {SUBTOTAL: net, TAX: tax, TOTAL: net + tax}
        for tax in filter(None, taxes)
        for net in figures
        if net > tax > 0 and net + tax in figures
    ]
    sums = [own for own in sums if all(stated.get(key, own[key]) == own[key] for key in own)]
    if len(sums) == 1:
        for key in (key for key in CLOSING if key not in stated):
            entry = Entry.bare(key, *figures[sums[0][key]])
            plan.add_field(plan.subject, entry.senses(context), key)


def has_unread_lines(
    context: Context, plan: Plan, lines: Sequence[Line], entries: Sequence[Entry]
) -> bool:
    """Whether a row has a text and a figure that is no sum, no id and no party's detail."""
    sums = set(_stated(context, plan).values())
    known = {
        entry.value
        for entry in entries
        for last in phrase(context, entry.label)[-1:]
        if last.is_in("ids") or last.properties
    }
    return any(
        FIGURE.fullmatch(spot.text)
        and "%" not in spot.text
        and spot not in known
        and (figure_in(context, spot.text) or 0) not in {0, *sums}
        for line in lines
        for spot in line.spots[1:]
    )

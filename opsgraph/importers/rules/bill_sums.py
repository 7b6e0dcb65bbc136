"""Finds a bill's sums by their arithmetic, where their labels are not known."""

from collections.abc import Sequence
from decimal import Decimal

from opsgraph.importers.rules.bill_lines import CLOSING
from opsgraph.importers.rules.bill_parties import senses_for
from opsgraph.importers.rules.fields import FIGURE, Entry, Line
from opsgraph.importers.rules.plan import Field, Plan
from opsgraph.normalize.values import read_value
from opsgraph.ontology.context import Context

_SUBTOTAL, _TAX, _TOTAL = CLOSING


def add_unlabelled_sums(
    context: Context, plan: Plan, lines: Sequence[Line], entries: Sequence[Entry]
) -> None:
    """If just two figures outside the line items differ by the tax, they are the other sums."""
    stated = {found.key: found.senses.column.cells[0] for found in plan.subject.fields}
    declared = context.ontology.types[plan.type].properties
    if _TAX not in stated or not declared.keys() >= {*CLOSING}:
        return

    def amount(text: str) -> Decimal:
        value = read_value(text, declared[_TOTAL], context.ontology.checks)
        return Decimal(str(value or 0))

    spots = [(spot.text, spot) for line in lines for spot in line.spots]
    spots += [(entry.text, entry.value) for entry in entries]
    figures = {amount(text): (text, spot) for text, spot in spots if FIGURE.fullmatch(text)}
    tax = amount(stated[_TAX])
    pairs = [
        {_SUBTOTAL: net, _TOTAL: net + tax}
        for net in figures
        if net > tax > 0 and net + tax in figures
    ]
    pairs = [p for p in pairs if all(amount(stated[key]) == p[key] for key in p if key in stated)]
    for key in (_SUBTOTAL, _TOTAL) if len(pairs) == 1 else ():
        if key not in stated:
            text, spot = figures[pairs[0][key]]
            senses = senses_for(context, key, Entry(key, text, 0, spot, spot))
            plan.columns.append(senses)
            plan.subject.fields.append(Field(senses, key, (plan.type,)))

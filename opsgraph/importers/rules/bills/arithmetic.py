"""Tells a bill's columns by their arithmetic, where headers do not."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import permutations

from opsgraph.importers.rules.forms.lines import FIGURE, Line, Spot, under
from opsgraph.normalize.values import read_value
from opsgraph.ontology.context import Context
from opsgraph.ontology.model import Property

# The properties that the gate's arithmetic is keyed on too.
AMOUNT, DISCOUNT = "amount", "discount"
COUNTED = _QUANTITY, _PRICE = "quantity", "unit_price"
CLOSING = SUBTOTAL, TAX, TOTAL = "subtotal", "tax", "total"
_MONEY = Property(kind="money")
_WITH_UNIT = re.compile(r"(\d[\d,.]*) ?[^\W\d]{1,8}")
_MAX_COLUMNS = 8
_ROUNDING = Decimal("0.002")

Figures = dict[Spot, Decimal]  # one row's, by header


def figure_in(context: Context, text: str) -> Decimal | None:
    """The number in "₩1,200" or "3 days"."""
    if counted := _WITH_UNIT.fullmatch(text):
        text = counted[1]
    value = read_value(text, _MONEY, context.ontology.checks) if FIGURE.fullmatch(text) else None
    return Decimal(str(value)) if isinstance(value, int | float) else None


def _figures(context: Context, header: Sequence[Spot], line: Line) -> Figures:
    spots = {head: spot for head in header if (spot := under(line, head))}
    numbers = {head: figure_in(context, spot.text) for head, spot in spots.items()}
    return {head: number for head, number in numbers.items() if number}


def _multiplies(rows: Sequence[Figures], factor: Spot, other: Spot, product: Spot) -> bool:
    """In half the rows at least: a line that is wrong is the gate's to hold."""
    full = [row for row in rows if row.keys() >= {factor, other, product}]
    right = sum(abs(r[factor] * r[other] - r[product]) < r[product] * _ROUNDING for r in full)
    return right > 0 and right * 2 >= len(full)


def _by_product(rows: Sequence[Figures], keyed: dict[str, Spot]) -> dict[str, Spot]:
    keys = (*COUNTED, AMOUNT)
    free = list(dict.fromkeys(head for row in rows for head in row))[:_MAX_COLUMNS]
    free = [head for head in free if head not in keyed.values() or head in map(keyed.get, keys)]
    largest = {head: max(row.get(head, Decimal()) for row in rows) for head in free}
    fitting = [
        heads
        for heads in permutations(free, len(keys))
        if all(keyed.get(key, head) is head for key, head in zip(keys, heads, strict=True))
        if keyed.keys() & {*COUNTED} or largest[heads[0]] < largest[heads[1]]
        if _multiplies(rows, *heads)
    ]

    def right(heads: tuple[Spot, ...]) -> int:
        return sum(_multiplies([row], *heads) for row in rows)

    best = min(
        fitting, key=lambda heads: (-right(heads), -heads[2].left, heads[1].left), default=()
    )
    return dict(zip(keys, best, strict=False))


def _always_works(rows: Sequence[Figures], found: dict[str, Spot]) -> bool:
    """In every row, and not only because each counts one."""
    full = [row for row in rows if found and row.keys() >= {*found.values()}]
    right = all(_multiplies([row], *found.values()) for row in full)
    return right and any(row[found[_QUANTITY]] != 1 for row in full)


def _by_sum(context: Context, rows: Sequence[Figures], below: Sequence[Line]) -> dict[str, Spot]:
    """The one column whose first rows add up to a figure under them."""
    stated = {figure_in(context, spot.text) for line in below for spot in line.spots}
    columns = {head: [row[head] for row in rows if head in row] for head in rows[0]}
    summed = [
        head
        for head, column in columns.items()
        if any(sum(column[:end]) in stated - {*column[:end]} for end in range(2, len(column) + 1))
    ]
    return {AMOUNT: summed[0]} if len(summed) == 1 else {}


def keyed_by_arithmetic(
    context: Context, header: Sequence[Spot], keyed: dict[str, Spot], below: Sequence[Line]
) -> dict[str, Spot]:
    """The quantity, price and amount that `keyed` lacks. Of two factors the smaller counts."""
    rows = [_figures(context, header, line) for line in below]
    if not any(rows[:2]):
        return {}
    rows = list(filter(None, rows))
    found = _by_product(rows, keyed)
    if DISCOUNT not in keyed and not _always_works(rows, found):
        # Of "List price" and "Net price", the right one is the one that always works out.
        other = _by_product(rows, {k: h for k, h in keyed.items() if k not in (_PRICE, AMOUNT)})
        found = other if _always_works(rows, other) else found
    if not found and AMOUNT not in keyed and not keyed.keys() >= {*COUNTED}:
        free = [{h: n for h, n in row.items() if h not in keyed.values()} for row in rows]
        return _by_sum(context, free, below)
    return found

"""The equations that the ontology declares, worked in Decimal."""

import re
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from functools import cache
from itertools import chain
from typing import NamedTuple

from opsgraph.ontology.checks import Sum

Numbers = Mapping[str, Decimal]


class Mismatch(NamedTuple):
    key: str  # of the result
    working: str  # "12 × 145,000 = 1,740,000"
    stated: str


class _Worked(NamedTuple):
    total: Decimal
    steps: list[tuple[str, list[list[Decimal]]]]  # each product's sign and factors
    key: str


def shown(number: Decimal) -> str:
    return f"{number.normalize():,f}"


def mismatch(
    rule: Sum, own: Numbers, lines: Sequence[Numbers], decimals: Callable[[], int]
) -> Mismatch | None:
    """None if any form holds, or if the numbers that the first form needs are not all there."""
    first = _worked(rule.forms[0], own, lines)
    if first is None or first.total == own[first.key]:
        return None
    worked = chain([first], (_worked(form, own, lines) for form in rule.forms[1:]))
    # Printed sums are rounded or cut to the currency's smallest coin.
    coin = Decimal(1).scaleb(-decimals())
    if any(found and abs(found.total - own[found.key]) < coin for found in worked):
        return None
    total, steps, key = first
    working = " ".join(f"{sign} {' × '.join(map(_written, factors))}" for sign, factors in steps)
    working = working.removeprefix("+ ").replace("+ -", "- ")
    sum_ = f"it should be {working}" if working == shown(total) else f"{working} = {shown(total)}"
    return Mismatch(key, sum_, shown(own[key]))


@cache
def _parsed(form: str) -> tuple[tuple[tuple[str, tuple[str, ...]], ...], str]:
    """The signed products on the left, and the result's key."""
    left, _, key = "".join(form.split()).partition("=")
    products = re.findall(r"([-+])([^-+]+)", f"+{left}")
    return tuple((sign, tuple(product.split("*"))) for sign, product in products), key


def _worked(form: str, own: Numbers, lines: Sequence[Numbers]) -> _Worked | None:
    products, key = _parsed(form)
    total, steps = Decimal(0), []
    for sign, terms in products:
        factors = [_term(term, own, lines) for term in terms]
        if any(not found and term[-1] != "?" for term, found in zip(terms, factors, strict=True)):
            return None
        if all(factors):
            product = Decimal(1)
            for addends in factors:
                product *= sum(addends)
            total += product if sign == "+" else -product
            steps.append((sign, factors))
    return _Worked(total, steps, key) if key in own else None


def _term(term: str, own: Numbers, lines: Sequence[Numbers]) -> list[Decimal]:
    """The numbers that a term adds up; none if it is absent."""
    if term.startswith("sum("):
        return [line[term[4:-1]] for line in lines if term[4:-1] in line]
    if term[0].isdigit():
        return [Decimal(term)]
    key = term.removesuffix("?")
    return [own[key]] if key in own else []


def _written(addends: list[Decimal]) -> str:
    return " + ".join(map(shown, addends)) if len(addends) <= 8 else f"the {len(addends)} lines"

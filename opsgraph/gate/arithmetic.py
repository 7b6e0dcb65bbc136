"""The equations that the ontology declares, worked in Decimal."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from opsgraph.ontology.checks import Sum

Numbers = Mapping[str, Decimal]


class Mismatch(NamedTuple):
    key: str  # of the result
    working: str  # "12 × 145,000 = 1,740,000"
    stated: str


def shown(number: Decimal) -> str:
    return f"{number.normalize():,f}"


def mismatch(rule: Sum, own: Numbers, lines: Sequence[Numbers], decimals: int) -> Mismatch | None:
    """None if any form holds, or if the numbers that the first form needs are not all there."""
    worked = [_worked(form, own, lines) for form in rule.forms]
    if worked[0] is None:
        return None
    # Printed sums are rounded or cut to the currency's smallest coin.
    coin = Decimal(1).scaleb(-decimals)
    if any(found and abs(found[0] - own[found[2]]) < coin for found in worked):
        return None
    total, working, key = worked[0]
    sum_ = f"it should be {working}" if working == shown(total) else f"{working} = {shown(total)}"
    return Mismatch(key, sum_, shown(own[key]))


@cache
def _parsed(form: str) -> tuple[tuple[tuple[str, tuple[str, ...]], ...], str]:
    """The signed products on the left, and the result's key."""
    left, _, key = "".join(form.split()).partition("=")
    products = re.findall(r"([-+])([^-+]+)", f"+{left}")
    return tuple((sign, tuple(product.split("*"))) for sign, product in products), key


def _worked(form: str, own: Numbers, lines: Sequence[Numbers]) -> tuple[Decimal, str, str] | None:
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
            steps += [sign, " × ".join(map(_written, factors))]
    working = " ".join(steps).removeprefix("+ ").replace("+ -", "- ")
    return (total, working, key) if key in own else None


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

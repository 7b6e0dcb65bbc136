"""Numbers with their units, multipliers and currencies."""

import re
from collections.abc import Mapping
from decimal import Decimal
from functools import cache

from opsgraph.normalize.numerals import alternatives, in_digits
from opsgraph.ontology.checks import Checks
from opsgraph.ontology.model import Property

NUMBER = r"\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d{1,3}(?:\.\d{3})+,\d\d?(?!\d)|\d+(?:\.\d+)?|\.\d+"
_PIECES = re.compile(f"({NUMBER})(?:-(?=[a-z]))?")  # the hyphen of "12-core" is a space
# "일금 오백만원정 (₩5,000,000)" gives the sum in words and again in digits.
_IN_WORDS = re.compile(r"^[일금 ]*[일이삼사오육칠팔구십백천만억조 ]+원 ?정? ?\((.+)\)$")
_CLOCK = re.compile(r"(\d{1,4}):([0-5]\d)")  # only a header tells hours from minutes
_RESTATED = re.compile(r"(\d[^()]*?) ?\((\d[^()]*)\)")  # "4 hours (240 min)"
_ROMAN = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5}
_MINUS = "-−△▲"
_LONGEST = 60
_SURELY_SMALL = 18  # digits
_LARGEST = 2**63  # the graph holds 64-bit integers


def decimal(digits: str) -> Decimal:
    if "." in digits and digits.rfind(",") > digits.rfind("."):
        digits = digits.replace(".", "").replace(",", ".")
    return Decimal(digits.replace(",", ""))


def plain(number: Decimal) -> int | float:
    rounded = round(number, 9)
    return int(rounded) if rounded == int(rounded) else float(rounded)


def read_number(
    text: str, prop: Property, checks: Checks, notation: str = ""
) -> int | float | None:
    """Of cleaned text. `notation` is the unit of a number that names none."""
    if text.isdecimal() and len(text) <= _SURELY_SMALL and not notation:
        return int(text)
    if ":" in notation and (clock := _CLOCK.fullmatch(text)):
        text = f"{int(clock[1]) + Decimal(clock[2]) / 60:.12f}"
    text = in_digits(_IN_WORDS.sub(r"\1", text.casefold()), checks)
    if len(text) > _LONGEST:
        return None
    if prop.unit and (twice := _RESTATED.fullmatch(text)):
        first, again = (read_number(part, prop, checks, notation) for part in twice.groups())
        return first if first == again else None
    spellings = (read(text, prop) for read in (_as_typical, _without_gloss))
    numbers = (_read(spelt, prop, checks, notation) for spelt in spellings)
    return next((number for number in numbers if number is not None), None)


def _read(text: str, prop: Property, checks: Checks, notation: str) -> int | float | None:
    bracketed = prop.kind == "money" and text.startswith("(") and text.endswith(")")
    before, *pieces = (piece.strip() for piece in _PIECES.split(text[1:-1] if bracketed else text))
    signed = bool(before) and (before[0] in _MINUS or before[-1] in _MINUS)
    label = before.strip(_MINUS + " ")
    beside = {*checks.fillers, *(checks.signs if prop.kind == "money" else ())}
    if prop.kind != "money" and not prop.unit:
        beside.update(checks.counters)
    if not pieces or not _made_of(label, beside):
        return None
    factors = checks.factors.get(prop.unit, {prop.unit.casefold(): 1.0})
    total = _total(pieces, factors, beside, factors.get(notation.casefold(), 1.0))
    if total is None or total >= _LARGEST:
        return None
    # The hyphen in "Tier-1" is no sign.
    number = plain(-total if bracketed or (signed and label not in checks.counters) else total)
    return None if prop.kind == "integer" and isinstance(number, float) else number


@cache
def _glossed(glosses: tuple[str, ...]) -> re.Pattern[str]:
    word = f"(?:{alternatives(glosses)})"
    before, after = rf"{word}[ .(]*", rf" ?\( ?{word} ?\)| ?[-–:/.]? ?{word}"
    return re.compile(rf"{before}([^()]+)\)?|(.+?)(?:{after})")


def _without_gloss(text: str, prop: Property) -> str:
    """The figure in "3 (low)", "Gold (1)" or "up to 4 hours"."""
    found = _glossed(prop.glosses).fullmatch(text) if prop.glosses else None
    return found[1] or found[2] if found else text


def _as_typical(text: str, prop: Property) -> str:
    """A `typical` pattern may mark the `number` in "8C/16T", and the `times` in "2 x 16 cores"."""
    for pattern in prop.typical:
        found = re.fullmatch(pattern, text)
        if found and (number := (groups := found.groupdict()).get("number")):
            figure = _ROMAN.get(number) or (int(number) if number.isdecimal() else None)
            times = groups.get("times") or "1"
            if figure is not None and times.isdecimal():
                return str(figure * int(times))
    return text


def _made_of(text: str, words: set[str]) -> bool:
    return all(word in words for word in text.replace(".", " ").split())


def _total(
    pieces: list[str], factors: Mapping[str, float], beside: set[str], default: float
) -> Decimal | None:
    """Adds up "1", "h", "30", "min". Units must fall, so "8GB 8GB" is no number."""
    total, previous = Decimal(0), float("inf")
    for digits, words in zip(pieces[::2], pieces[1::2], strict=True):
        unit = max(
            (w for w in factors if words.startswith(w) and _made_of(words[len(w) :], beside)),
            key=len,
            default="",
        )
        if not unit and not _made_of(words, beside):
            return None
        if not unit and len(pieces) > 2 and (previous == float("inf") or not words):
            return None
        factor = factors[unit] if unit else 1.0 if words and len(pieces) > 2 else default
        if factor >= previous:
            return None
        total, previous = total + decimal(digits) * Decimal(str(factor)), factor
    return total

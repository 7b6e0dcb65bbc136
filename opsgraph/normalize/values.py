"""Reads a value's text by its property's kind and unit."""

import ipaddress
import re
from collections.abc import Callable

from opsgraph.claims import Primitive
from opsgraph.normalize.dates import date_order, find_dates, read_date
from opsgraph.normalize.numbers import read_number
from opsgraph.normalize.numerals import alternatives
from opsgraph.ontology.checks import Checks
from opsgraph.ontology.model import Property
from opsgraph.text import clean, name_key

__all__ = ["comparable", "date_order", "read_value", "unit_in"]

NUMERIC = ("integer", "number", "money")
_OCTET = r"(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)"
PLAIN_IP = re.compile(rf"{_OCTET}\.{_OCTET}\.{_OCTET}\.{_OCTET}", re.ASCII)
_EXTENSION = r"(?:ext\.?|x|내선) ?:? ?\d{1,6}"
SHAPES = {
    "ip": re.compile(
        r"(?<![a-z\d.])(?:\d+(?:\.\d+){3,}|(?:[a-f\d]{0,4}:){2,7}[a-f\d]{1,4})(?:/\d{1,3}(?![\d.]))?",
        re.IGNORECASE,
    ),
    "email": re.compile(r"(?<![a-z\d_.%+'-])[a-z\d][a-z\d_.%+'-]*@[a-z\d-]+(?:\.[a-z\d-]+)+", re.I),
    "phone": re.compile(
        r"(?<![a-z\d])(?<![a-z\d][-.])(?:(?:\+\d{1,3}[-. ]?(?:\(0\) ?)?)?"
        r"(?:\(?\d{1,4}\) ?|\d{1,5}[-. ]){0,3}?(?:\d{3,4}[-. ]\d{3,4}|\d{6,13})(?!\d|[-.]\d)"
        rf"(?: \d{{3,4}}(?!\d|[-.]\d))?(?:,? ?(?:{_EXTENSION}|\({_EXTENSION}\)))?|{_EXTENSION})",
        re.IGNORECASE,
    ),
}


def _is_ip(text: str) -> bool:
    try:
        ipaddress.ip_interface(text)
    except ValueError:
        return False
    return True


def _is_phone(text: str) -> bool:
    return not PLAIN_IP.fullmatch(text) and not any(find_dates(text))


_VALID: dict[str, Callable[[str], bool]] = {"ip": _is_ip, "email": bool, "phone": _is_phone}


def read_value(text: str, prop: Property, checks: Checks, notation: str = "") -> Primitive | None:
    """The value that `text` states, or None if it is not of the property's kind."""
    text = clean(text)
    if prop.kind == "text" or (prop.kind == "ip" and PLAIN_IP.fullmatch(text)):
        return text or None
    if prop.kind == "date":
        return read_date(text, notation)
    if prop.kind in NUMERIC:
        return read_number(text, prop, checks, notation)
    shape = SHAPES[prop.kind]
    found = shape.findall(text)
    # Labels such as "(VIP)" or "eth0:" may stand around them, but no piece of another one.
    stray = "@" if prop.kind == "email" else r"(?<![^\W_])\d"
    if (
        not found
        or not all(map(_VALID[prop.kind], found))
        or re.search(stray, shape.sub(" ", text))
    ):
        return None
    return ", ".join(dict.fromkeys(found))


def unit_in(header: str, prop: Property, checks: Checks) -> str:
    """The unit that a header gives its numbers, as in "Memory (MB)" or "금액(천원)"."""
    if prop.kind not in NUMERIC or (header.isascii() and header.isalnum()):
        return ""
    words = alternatives(checks.factors.get(prop.unit, ()))
    sign = f"(?: ?(?:{alternatives(checks.signs)}))?" if prop.kind == "money" else ""
    # A unit is bracketed or last, so the 시간 in "복구 시간(분)" and in "복구 시간" is none.
    bracketed = rf"[(\[] ?(?:(?:in|단위) ?:? ?)?({words}){sign} ?[)\]]"
    last = rf"(?:[ _/,](?=[a-z]{{2}})|단위 ?:? ?)({words}){sign}$"
    folded = clean(header).casefold()
    found = re.search(bracketed, folded) or re.search(last, folded)
    if not found:
        return ""
    declared = [prop.unit, *checks.units.get(prop.unit, checks.multipliers)]
    return next(word for word in declared if name_key(word) == found[1])


def comparable(value: Primitive, prop: Property | None) -> str:
    """Equal for two values that do not really disagree."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    kind = prop.kind if prop else "text"
    if kind not in SHAPES:
        return name_key(str(value))
    fold = _phone_digits if kind == "phone" else name_key
    return ",".join(sorted({fold(part) for part in str(value).split(", ")}))


def _phone_digits(text: str) -> str:
    return re.sub(r"\D", "", re.sub(r"^\+ ?82[-. ]*\(?0?\)?", "0", clean(text).replace("(0)", "")))

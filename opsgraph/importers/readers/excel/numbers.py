"""Numbers and dates as a sheet shows them."""

import re
from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache, partial

Formatter = Callable[[float], str]

# Ids 27 to 36 and 50 to 58 are the Korean, Japanese and Chinese dates and times.
_BUILT_IN = {
    **dict.fromkeys((*range(14, 18), *range(27, 37), *range(50, 59)), "yyyy-mm-dd"),
    **dict.fromkeys((*range(18, 22), 32, 33, 45, 47), "h:mm"),
    **dict.fromkeys((3, 5, 6, 37, 38, 41, 42), "#,##0"),
    **dict.fromkeys((4, 7, 8, 39, 40, 43, 44), "#,##0.00"),
    **{1: "0", 2: "0.00", 9: "0%", 10: "0.00%", 22: "yyyy-mm-dd h:mm", 46: "[h]:mm:ss"},
}
_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|general|g/표준|.', re.IGNORECASE | re.DOTALL)
_GENERAL = ("general", "g/표준")
_DIGITS = ("0", "#", "?")
_DAY = 86_400
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)


def format_code(format_id: int, custom: Mapping[int, str]) -> str:
    return custom.get(format_id) or _BUILT_IN.get(format_id, "")


def plain_number(number: float) -> str:
    """To Excel's 15 digits: 8080, not 8080.0, and 0.3, not 0.30000000000000004."""
    text = f"{number + 0.0:.15g}"
    return f"{Decimal(text):f}" if "e" in text and 1e-10 < abs(number) < 1e21 else text


def moment_text(moment: datetime) -> str:
    return moment.isoformat(" ", "seconds").removesuffix(":00").removesuffix(" 00:00")


@lru_cache(maxsize=1024)
def formatter(code: str, from_1904: bool = False) -> Formatter:
    """Fractions, exponents and scaled thousands give the plain number, which is more exact."""
    sections = _sections(code)
    tokens = {token.lower() for token in sections[0]}
    if any(re.fullmatch(r"\[(?:h+|m+|s+)\]", token) for token in tokens):
        return _duration
    if tokens & set("ymdhs") and not tokens & {"#", *_GENERAL}:
        has_time = bool(tokens & set("hs"))
        has_date = bool(tokens & set("yd")) or not has_time
        return partial(_serial_date, from_1904=from_1904, has_date=has_date, has_time=has_time)
    if re.search(r"\[[<>=]", code):  # sections chosen by conditions, as in phone numbers
        return partial(_conditional, sections=sections)
    return _section_formatter(sections[0])


def _sections(code: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _duration(days: float) -> str:
    minutes, seconds = divmod(round(abs(days) * _DAY), 60)
    clock = f"{'-' * (days < 0)}{minutes // 60}:{minutes % 60:02}"
    return f"{clock}:{seconds:02}" if seconds else clock


def _serial_date(serial: float, from_1904: bool, has_date: bool, has_time: bool) -> str:
    if not 0 <= serial < 2_957_000:
        return plain_number(serial)
    # Excel counts a 29 February 1900 that never was.
    epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 31 if serial < 60 else 30)
    text = moment_text(epoch + timedelta(seconds=round(serial * _DAY)))
    if has_date and (serial >= 1 or from_1904):
        return text if has_time else text[:10]
    return text[11:] or "00:00"


def _conditional(number: float, sections: list[list[str]]) -> str:
    for tokens in sections:
        test = re.search(r"\[([<>=]+)(-?\d+(?:\.\d+)?)\]", "".join(tokens))
        bound = float(test[2]) if test else 0
        if not test or ("<" if number < bound else ">" if number > bound else "=") in test[1]:
            return _section_formatter(tokens)(number)
    return plain_number(number)


def _literal(token: str) -> str:
    if token[0] == "[":  # a colour, a condition, or a currency such as [$€-407]
        return token[2:-1].partition("-")[0] if token[1] == "$" else ""
    if token[0] in "_*":  # padding
        return ""
    return token[1:] if token[0] == "\\" else token.strip('"')


def _section_formatter(tokens: list[str]) -> Formatter:
    places = [n for n, token in enumerate(tokens) if token.lower() in (*_DIGITS, *_GENERAL)]
    if not places:
        return plain_number
    first, last = places[0] - (tokens[places[0] - 1 : places[0]] == ["."]), places[-1] + 1
    pattern = tokens[first:last]
    if {"e", "E"} & set(pattern) or "?/" in "".join(pattern) or tokens[last : last + 1] == [","]:
        return plain_number
    before, after = ("".join(map(_literal, side)) for side in (tokens[:first], tokens[last:]))
    scale = 100 if "%" in tokens else 1
    digits = plain_number if pattern[0].lower() in _GENERAL else _digits_formatter(pattern)

    def show(number: float) -> str:
        # A minus sign, never brackets or red, so that a discount cannot read as a charge.
        text = f"{before}{digits(abs(number) * scale)}{after}".strip()
        return f"-{text}" if number < 0 else text

    return plain_number if (digits, before, after) == (plain_number, "", "") else show


def _digits_formatter(pattern: list[str]) -> Formatter:
    point = pattern.index(".") if "." in pattern else len(pattern)
    whole, fraction = pattern[:point], [token for token in pattern[point:] if token in _DIGITS]
    step, least_decimals = Decimal(1).scaleb(-len(fraction)), fraction.count("0")
    grouping = "," if "," in whole else ""
    is_template = not grouping and (whole.count("0") > 1 or not set(whole) <= set(_DIGITS))

    def show(number: float) -> str:
        rounded = _ROUNDING.quantize(Decimal(f"{number:.15g}"), step)
        integer, _, decimals = f"{rounded:{grouping}f}".partition(".")
        decimals = decimals.rstrip("0").ljust(least_decimals, "0")
        integer = _fill_template(whole, integer) if is_template else integer
        return f"{integer}.{decimals}" if decimals else integer

    return show


def _fill_template(template: list[str], integer: str) -> str:
    """Digits go in from the right: 1012345678 in 000-0000-0000 is 010-1234-5678."""
    digits, shown = list(integer), []
    for token in reversed(template):
        if token not in _DIGITS:
            shown.append(_literal(token))
        elif digits or token == "0":
            shown.append(digits.pop() if digits else "0")
    return "".join(digits + shown[::-1])

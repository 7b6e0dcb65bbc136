"""Dates in the spellings that offices use, as ISO text."""

import datetime
import re
from collections.abc import Iterable, Iterator

from opsgraph.text import clean

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_YEAR = r"(?:\d{4}|\d\d)"
# Each spelling has three fields, and the orders that they may stand in.
_SPELLINGS: tuple[tuple[str, tuple[str, ...]], ...] = (
    (rf"({_YEAR}) ?[년年] ?(\d\d?) ?[월月] ?(\d\d?)(?: ?[일日])?", ("ymd",)),
    (rf"(\d{{4}}) ?[-./] ?(\d\d?|{_MONTH}) ?[-./] ?(\d\d?)", ("ymd",)),
    (r"((?:19|20)\d\d)(\d\d)(\d\d)", ("ymd",)),
    (rf"({_DAY})(?: of)?[-./ ]*({_MONTH})[-./, ]*({_YEAR})", ("dmy",)),
    (rf"({_MONTH})[-./ ]*({_DAY})[-./, ]+({_YEAR})", ("mdy",)),
    (r"(\d\d?) ?[-./] ?(\d\d?) ?[-./] ?(\d{4})", ("dmy", "mdy")),
    (r"(\d\d)\. ?(\d\d?)\. ?(\d\d?)", ("ymd",)),  # the Korean short form
    (r"(\d\d?)[-/](\d\d?)[-/](\d\d)", ("dmy", "mdy", "ymd")),
)
_DATE = re.compile(
    rf"(?<![a-z\d])(?<![a-z\d][-./])(?:{'|'.join(pattern for pattern, _ in _SPELLINGS)})"
    r"(?!\d|[-./:]\d|(?!t\d)[a-z])",
    re.IGNORECASE,
)
_TIME_OR_WEEKDAY = re.compile(
    r"\d\d?:\d\d ?(?:[~∼–—-]|to|until) ?\d\d?:\d\d(?!:)"  # a span of hours
    r"|새벽|아침|낮|점심|저녁|밤|야간|심야|정오|자정|무렵|쯤"
    r"|부터|\d\d?(?:\.\d\d)? ?[ap]\.?m|\d\dh\d\d|\d{4} ?hrs|hrs|local(?: time)?"
    r"|(?:utc|gmt) ?[-+]\d\d?(?::\d\d)?|[bjis]st|sgt|hkt|[cew]es?t|a?[ecmp][sd]t"
    r"|morning|afternoon|evening|(?:over|mid)?night|noon|around|in the"
    r"|t?\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[-+]\d\d:?\d\d)?|\d\d? ?[시분초]|오[전후]|경|[ap]\.?m"
    r"|(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|[월화수목금토일](?:요일)?|utc|gmt|kst|at|z|[ .,()'’]",
    re.IGNORECASE,
)


def _iso(fields: tuple[str, ...], order: str) -> str | None:
    year, month, day = (fields[order.index(letter)] for letter in "ymd")
    if len(year) not in (2, 4):
        return None
    century = 0 if len(year) == 4 else 2000 if int(year) < 70 else 1900
    number = int(month) if month.isdigit() else _MONTHS.index(month[:3].casefold()) + 1
    try:
        return datetime.date(century + int(year), number, int(re.sub(r"\D", "", day))).isoformat()
    except ValueError:
        return None


def find_dates(text: str) -> Iterator[tuple[int, int, dict[str, str]]]:
    """The span of each date in cleaned text, with its reading under every order that fits."""
    for match in _DATE.finditer(text):
        last = match.lastindex or 0
        fields, orders = match.groups()[last - 3 : last], _SPELLINGS[last // 3 - 1][1]
        if readings := {order: iso for order in orders if (iso := _iso(fields, order))}:
            yield match.start(), match.end(), readings


def date_readings(text: str) -> dict[str, str]:
    """Of text that is one date, perhaps with a time and a weekday."""
    text = clean(text)
    for start, end, readings in find_dates(text):
        return {} if _TIME_OR_WEEKDAY.sub("", f"{text[:start]} {text[end:]}") else readings
    return {}


def read_date(text: str, order: str = "") -> str | None:
    readings = date_readings(text)
    if len(set(readings.values())) == 1:
        return next(iter(readings.values()))
    return readings.get(order)


def date_order(texts: Iterable[str]) -> str | None:
    """What a column's own dates say of 03/04/2026: "dmy", "mdy", "" if none needs it, or None."""
    orders, years, doubtful = {"dmy", "mdy", "ymd"}, set(), []
    for text in set(texts):
        readings = date_readings(text)
        # Only a date in digits that does not lead with its year says how the others are meant.
        if set(readings) == {"ymd"}:
            years.add(readings["ymd"][:4])
        elif readings and not re.search(_MONTH, text, re.IGNORECASE):
            orders &= set(readings)
            if len(set(readings.values())) > 1:
                doubtful.append(readings)
    if not doubtful:
        return ""
    if "ymd" in orders and all(_has_year_first(readings, years) for readings in doubtful):
        return "ymd"
    return orders.pop() if len(orders) == 1 else None


def _has_year_first(readings: dict[str, str], years: set[str]) -> bool:
    """Among dates such as 2026-08-14, "26-09-23" is of that year and not of 2023."""
    return [order for order, day in readings.items() if day[:4] in years] == ["ymd"]

"""The separators of a list in one cell, and the short forms that hide a list."""

import re
from collections.abc import Container

AND = re.compile(r"\s(?:and|&)\s|(?<=\w\w)[&+](?=\w\w)")  # not that of "R&D"
_OUTSIDE_BRACKETS = r"(?![^(\[]*[)\]])"
_KOREAN_AND = r"(?:(?<=[A-Za-z])|(?<=[A-Za-z\d]\d))[과와] "  # not that of "영업1과"
BREAK = re.compile(
    rf"(?:[\n;|、①-⑳]|, (?:and|&) |{_KOREAN_AND}| [/+] | ?[·ㆍ] ?){_OUTSIDE_BRACKETS}"
)
COMMA = re.compile(rf"[,，]{_OUTSIDE_BRACKETS}")
_SLASH = re.compile(rf"/{_OUTSIDE_BRACKETS}")
JOINT = re.compile(
    rf"(?:(?!(?<=\d),\d\d\d)[,，;、/\n]|{AND.pattern}| \+ | 및 | or ){_OUTSIDE_BRACKETS}"
)
_SHORTHAND = re.compile(r"(.*\D)(\d+)((?: ?[~/,&] ?\d+)+)")
_COINED = re.compile(r"[A-Z][a-z]+[A-Z][a-z]\w*")  # "PayHub"
_HALF_BRACKET = re.compile(r"(?<!\S)\w{1,2}\)")
_MAX_RANGE = 64


def tidied(cell: str) -> str:
    """With plain spaces, and a separator for each bullet such as "a)" that closes no bracket."""
    cell = cell.replace("\xa0", " ")
    return cell if "(" in cell else _HALF_BRACKET.sub(";", cell)


def spelt_out(text: str) -> list[str]:
    """web01~03 and web01/02 in full. The gate holds those that the cell does not spell out."""
    if not (found := _SHORTHAND.fullmatch(text)):
        return [text]
    stem, first, rest = found.groups()
    numbers = [int(first[-9:])]
    for sign, digits in re.findall(r"([~/,&]) ?(\d{1,9})", rest):
        start = numbers[-1] + 1 if sign == "~" else int(digits)
        numbers += range(start, int(digits) + 1)[:_MAX_RANGE]
    return [f"{stem}{number:0{len(first)}}" for number in numbers]


def are_coined(parts: list[str]) -> bool:
    return all(map(_COINED.fullmatch, parts))


def are_apart(parts: list[str], cells: Container[str] = ()) -> bool:
    """Whether the sides of an "and" each fill a cell, hold a coined name, or differ in script."""
    coined = any(map(_COINED.fullmatch, parts)) and not any(map(str.islower, parts))
    if coined or all(part in cells for part in parts):
        return len(set(parts)) > 1
    scripts = {part.isascii() for part in parts}
    return len(scripts) > 1 and not any(part.isascii() and part.isupper() for part in parts)


def by_slashes(text: str) -> list[str]:
    """Short pieces around a slash are one abbreviation: "I/F Gateway", "CI/CD", "입/출고"."""
    parts = _SLASH.split(text)
    words = [part.split() or [""] for part in parts]
    beside = [*(own[0] for own in words), *(own[-1] for own in words[:-1])]
    whole = "://" in text or any(len(word.encode()) < 3 or len(word) < 2 for word in beside)
    return [text] if whole else parts

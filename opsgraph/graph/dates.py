"""Finds a comparison of stored text with a date value, which Cypher answers with no rows."""

import datetime
from collections.abc import Mapping
from typing import Any

from opsgraph.graph.guard import TEMPORAL
from opsgraph.graph.tokens import BETWEEN_EXPRESSIONS, OPENERS, Tokens, words

WARNING = (
    "Dates are stored as ISO text, and text never equals, precedes or follows a date value."
    " Compare with text (n.date >= '2024-01-01') or convert (date(n.date) >= date('2024-01-01'))."
)
_COMPARISONS = words("= <> != < > <= >= IN")
_BOUNDARIES = BETWEEN_EXPRESSIONS | _COMPARISONS | words(": AND OR XOR NOT")
_KEEP_THE_KIND = words("coalesce max min head last collect")


def compares_text_with_date(tokens: Tokens, parameters: Mapping[str, Any]) -> bool:
    dated = {f"${name}" for name, value in parameters.items() if _holds_date(value)}
    for index in range(len(tokens)):
        word = tokens.operator(index)
        if word == "AS" and _is_date(tokens, _operand(tokens, index, -1), dated):
            dated.add(tokens.at(index + 1).text)
        elif word in _COMPARISONS:
            left, right = _operand(tokens, index, -1), _operand(tokens, index, 1)
            is_binding = word == "IN" and len(left) == 1 and tokens.at(index - 2).text in OPENERS
            if is_binding and _is_date(tokens, right, dated):
                dated.add(tokens[index - 1].text)
            elif _is_date(tokens, left, dated) != _is_date(tokens, right, dated):
                return True
        elif word == ":" and _matches_property_with_date(tokens, index, dated):
            return True
    return False


def _holds_date(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return any(map(_holds_date, value))
    return isinstance(value, datetime.date | datetime.time)


def _operand(tokens: Tokens, operator: int, step: int) -> list[int]:
    return tokens.beside(operator, step, _BOUNDARIES)[0]


def _is_date(tokens: Tokens, operand: list[int], dated: set[str]) -> bool:
    for index in operand:
        function, text = tokens.function(index), tokens[index].text
        if function.partition(".")[0] in TEMPORAL:
            if tokens.at(tokens.partner(index + 1) + 1).text != ".":  # not date().year
                return True
        elif text in dated and "." not in (tokens.at(index - 1).text, tokens.at(index + 1).text):
            return True
        elif text in ("(", "[") and tokens.at(tokens.partner(index) + 1).text != ".":
            called = "" if tokens.keyword(index - 1) in _BOUNDARIES else tokens.function(index - 1)
            keeps_the_kind = not called or called in _KEEP_THE_KIND
            if keeps_the_kind and _is_date(tokens, _operand(tokens, index, 1), dated):
                return True
    return False


def _matches_property_with_date(tokens: Tokens, colon: int, dated: set[str]) -> bool:
    """Whether this is the colon in a pattern such as `(n:Label {key: date(…)})`."""
    if not _is_date(tokens, _operand(tokens, colon, 1), dated):
        return False
    _, closer = tokens.beside(colon, 1, frozenset())
    if tokens.text(closer, closer + 2) != "})":
        return False
    opener = tokens.partner(closer + 1)
    return not tokens.function(opener - 1) or tokens.keyword(opener - 1) == "MATCH"

"""Finds aggregates in the places where the embedded engine overlooks them.

It then answers with nulls, ungrouped rows or a wrong order, and no error. Such a query is refused
on both engines, so that one that works on either works on the other.
"""

from opsgraph.errors import QueryError
from opsgraph.graph.tokens import BETWEEN_EXPRESSIONS, OPENERS, Tokens, words

AGGREGATES = words("avg collect count max min percentilecont percentiledisc stdev stdevp sum")
_BLIND_OPERATORS = words("AND OR XOR NOT IS IN STARTS ENDS CONTAINS =~ ..")
_CLAUSES = words("WITH RETURN BY")
_CASE_WORDS = words("CASE WHEN THEN ELSE END")
_DIRECTIONS = words("ASC ASCENDING DESC DESCENDING")


def check(tokens: Tokens) -> None:
    for index in range(len(tokens)):
        place = tokens.function(index) in AGGREGATES and _blind_place(tokens, index)
        if place:
            raise QueryError(
                f"{tokens[index].text}(…) stands {place}, which not every engine answers right.",
                "Aggregate first, then use the name: WITH collect(n) AS found RETURN found[0].name",
            )


def _blind_place(tokens: Tokens, call: int) -> str:
    """Walks outwards from the call, bracket by bracket, to its clause."""
    index = call
    while True:
        if place := _blind_operator(tokens, index):
            return place
        _, outer = tokens.beside(index, -1, _CLAUSES)
        if tokens.at(outer).kind != "symbol":
            is_sorted_by = tokens.keyword(outer) == "BY"
            is_alone = index == call and _stands_alone(tokens, call)
            return "in an expression in ORDER BY" if is_sorted_by and not is_alone else ""
        after_keyword = tokens.keyword(outer - 1) in BETWEEN_EXPRESSIONS
        if tokens[outer].text == "{" and tokens.at(outer - 1).is_name and not after_keyword:
            return "in a map projection"
        index = outer


def _blind_operator(tokens: Tokens, index: int) -> str:
    left, start = tokens.beside(index, -1, BETWEEN_EXPRESSIONS)
    right, end = tokens.beside(index - 1, 1, BETWEEN_EXPRESSIONS)
    if tokens.at(start).kind == "symbol" and tokens.operator(end) in ("WHERE", "|"):
        left = [i for i in left if i != start + 2]  # the IN of `[x IN collect(n) | …]`
    operators = {tokens[i].text.upper() for i in left + right if tokens.at(i - 1).text != "."}
    if operators & _BLIND_OPERATORS or any(tokens[i].text == ":" for i in right):
        return "in a condition or a range"
    if _case_is_operand(tokens, index):
        return "in a condition"
    after = index + (tokens[index].kind != "symbol")
    while tokens.at(after).text in OPENERS:
        after = tokens.partner(after) + 1
    return "before a property" if tokens.at(after).text == "." else ""


def _case_is_operand(tokens: Tokens, index: int) -> bool:
    for step, word in ((-1, "CASE"), (1, "END")):
        around, _ = tokens.beside(index - (step > 0), step, BETWEEN_EXPRESSIONS - _CASE_WORDS)
        ends = (i for i in around if tokens.keyword(i) == word)
        if any(tokens.operator(end + step) in _BLIND_OPERATORS for end in ends):
            return True
    return False


def _stands_alone(tokens: Tokens, call: int) -> bool:
    left, _ = tokens.beside(call, -1, BETWEEN_EXPRESSIONS)
    right, _ = tokens.beside(tokens.partner(call + 1), 1, BETWEEN_EXPRESSIONS)
    return not left and all(tokens.keyword(i) in _DIRECTIONS for i in right)

"""The small edits, and readings, of a user's query that make both engines answer alike."""

from collections.abc import Iterator

from opsgraph.graph.names import MARKER, backticked, embedded_key
from opsgraph.graph.tokens import Tokens

_Edit = tuple[int, int, str]  # replace the text from, to, with
_AFTER_PATTERNS = frozenset(("WHERE", "RETURN", "WITH", "UNWIND", "MATCH", "CALL", "UNION"))
_AFTER_COLUMNS = frozenset(("ORDER", "SKIP", "OFFSET", "LIMIT", "UNION"))


def rewritten(cypher: str, tokens: Tokens, embedded: bool) -> str:
    """The query, blind to the marker node, with property names as the engine stores them."""
    edits = [edit for node in _free_nodes(tokens) for edit in _hide_marker(tokens, node)]
    edits += [(token.start, token.end, "") for token in tokens if token.text == ";"]
    if embedded:
        edits += _stored_keys(tokens)
    for start, end, text in sorted(edits, reverse=True):
        cypher = cypher[:start] + text + cypher[end:]
    return cypher


def columns(cypher: str, tokens: Tokens) -> list[str] | None:
    """The names that the query's RETURN gives its columns; None for `RETURN *`."""
    first = next((i + 1 for i in tokens.level(0) if tokens.keyword(i) == "RETURN"), len(tokens))
    first += tokens.keyword(first) == "DISTINCT"
    if tokens.at(first).text == "*":
        return None
    names = []
    for index in [*tokens.level(first), len(tokens)]:
        ends_clause = tokens.keyword(index) in _AFTER_COLUMNS and _follows_operand(tokens, index)
        if index > first and (ends_clause or tokens.at(index).text in (",", ";", "")):
            last = tokens[index - 1]
            named = index - first == 1 or tokens[index - 2].text.upper() == "AS"
            names.append(last.name if named else cypher[tokens[first].start : last.end])
            first = index + 1
            if tokens.at(index).text != ",":
                break
    return names


def _follows_operand(tokens: Tokens, index: int) -> bool:
    """Tells `RETURN a LIMIT 1` from a variable, as in `RETURN a + limit`."""
    before = tokens.at(index - 1)
    if before.kind == "symbol":
        return before.text in ")]}"
    return tokens.keyword(index - 1) not in ("AND", "OR", "NOT", "IN", "WHEN", "THEN", "ELSE")


def _free_nodes(tokens: Tokens) -> Iterator[int]:
    """Where a pattern starts with a node that needs no edge: the marker has none."""
    for index in range(len(tokens)):
        word = tokens.keyword(index)
        if word == "MATCH":
            yield from _free_nodes_of_clause(tokens, index + 1)
        elif word in ("COUNT", "EXISTS") and tokens.text(index + 1, index + 3) == "{(":
            yield from _free_nodes_of_clause(tokens, index + 2)


def _free_nodes_of_clause(tokens: Tokens, first: int) -> Iterator[int]:
    for index in tokens.level(first):
        if index > first and tokens.keyword(index) in _AFTER_PATTERNS:
            return
        starts_pattern = index == first or tokens[index - 1].text in (",", "=")
        if starts_pattern and tokens[index].text == "(" and _may_stand_alone(tokens, index):
            yield index


def _may_stand_alone(tokens: Tokens, opener: int) -> bool:
    after = tokens.partner(opener) + 1
    if (
        after > len(tokens)
        or tokens.at(opener + 1).text == "("
        or tokens.at(opener + 2).text == "="
    ):
        return False  # unclosed, or a path in brackets
    if tokens.at(after).text not in ("-", "<"):
        return True
    bracket = after + 1 + (tokens[after].text == "<")
    return tokens.at(bracket).text == "[" and "*0" in tokens.text(bracket, tokens.partner(bracket))


def _hide_marker(tokens: Tokens, opener: int) -> list[_Edit]:
    closer = tokens.partner(opener)
    inside = list(tokens.level(opener + 1))
    where = next((i for i in inside if tokens.keyword(i) == "WHERE"), closer)
    head = [tokens[i].text for i in inside if i < where]
    if ":" in head and "!" not in head and "%" not in head:
        return []  # it has a label
    variable = tokens[opener + 1].text
    if opener + 1 == where or not tokens[opener + 1].is_name:
        if not head:  # a label expression needs no variable, which `RETURN *` would show
            return [(tokens[opener].end, tokens[opener].end, f":!{MARKER} ")]
        return []  # the marker has no property that a user would ask for
    hidden, end = f"NOT {variable}:{MARKER}", tokens[closer].start
    if where == closer:
        return [(end, end, f" WHERE {hidden}")]
    return [(tokens[where].end, tokens[where].end, f" {hidden} AND ("), (end, end, ")")]


def _stored_keys(tokens: Tokens) -> Iterator[_Edit]:
    for index, token in enumerate(tokens):
        before, after = tokens.at(index - 1).text, tokens.at(index + 1).text
        is_key = before == "." or (before in ("{", ",") and after == ":")
        if token.kind == "quoted" and is_key:
            yield token.start, token.end, backticked(embedded_key(token.name))
        is_subscript = (before, after) == ("[", "]") and tokens.at(index - 2).is_name
        if token.kind == "string" and is_subscript and tokens.keyword(index - 2) != "IN":
            yield token.start + 1, token.end, embedded_key(token.text[1:])

"""Cypher text as tokens, so that a check never mistakes a string or a comment for a clause."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from opsgraph.errors import QueryError

_TOKEN = re.compile(
    r"""(?P<blank>\s+ | //[^\r\n]* | /\*.*?\*/)
      | (?P<string>'(?:[^'\\]|\\.)*' | "(?:[^"\\]|\\.)*")
      | (?P<quoted>(?:`[^`]*`)+)
      | (?P<number>\d+(?:\.\d+)?(?:[eE][-+]?\d+)?)
      | (?P<word>\w+)
      | (?P<parameter>\$\w+)
      | (?P<symbol><> | != | <= | >= | =~ | \.\. | (?!/\*)[-+*/%^=<>()\[\]{}.,:;|&!$])
    """,
    re.VERBOSE | re.DOTALL,
)
# Neo4j reads these escapes before anything else, so one of them could end a string or a comment.
_ASCII_ESCAPE = re.compile(r"\\u+00[0-7][0-9a-fA-F]")
OPENERS, CLOSERS = ("(", "[", "{"), (")", "]", "}")


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


BETWEEN_EXPRESSIONS = words(
    ", | ; WHERE WITH RETURN MATCH OPTIONAL UNWIND CALL UNION ORDER BY SKIP LIMIT"
    " CASE WHEN THEN ELSE END AS DISTINCT"
)


class Token(NamedTuple):
    kind: str  # a group's name in _TOKEN
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_name(self) -> bool:
        return self.kind in ("word", "quoted")

    @property
    def name(self) -> str:
        return self.text[1:-1].replace("``", "`") if self.kind == "quoted" else self.text


class Tokens(list[Token]):
    def at(self, index: int) -> Token:
        """The token there, or an empty one beyond either end."""
        return self[index] if 0 <= index < len(self) else Token("blank", "", 0)

    def keyword(self, index: int) -> str:
        """The word there in capitals, or "" where it is a property, a label, a key or an alias."""
        before, after = self.at(index - 1).text.upper(), self.at(index + 1).text
        if self.at(index).kind != "word" or before in (".", ":", "AS") or after == ":":
            return ""
        return "" if before in ("STARTS", "ENDS") else self[index].text.upper()

    def operator(self, index: int) -> str:
        """The symbol or keyword there, or ""."""
        return self.at(index).text if self.at(index).kind == "symbol" else self.keyword(index)

    def text(self, start: int, end: int) -> str:
        return "".join(token.text for token in self[start:end])

    def level(self, index: int) -> Iterator[int]:
        """From `index` to the end of its brackets, passing over what inner ones hold."""
        while index < len(self) and self[index].text not in CLOSERS:
            yield index
            index = (self.partner(index) if self[index].text in OPENERS else index) + 1

    def beside(self, index: int, step: int, boundaries: frozenset[str]) -> tuple[list[int], int]:
        """The tokens to the left (-1) or right (1), up to a boundary or the enclosing bracket.

        A pair of brackets is there as its opener. Also gives the place where the walk stopped.
        """
        entering, leaving = (OPENERS, CLOSERS) if step > 0 else (CLOSERS, OPENERS)
        found, index = [], index + step
        while 0 <= index < len(self) and self[index].text not in leaving:
            if self.operator(index) in boundaries:
                break
            far = self.partner(index) if self[index].text in entering else index
            found.append(max(0, min(index, far)))
            index = far + step
        return sorted(found), index

    def partner(self, index: int) -> int:
        """Where the bracket at `index` is closed or was opened; beyond the end if nowhere."""
        step, depth = (1 if self[index].text in OPENERS else -1), 0
        while 0 <= index < len(self):
            depth += (self[index].text in OPENERS) - (self[index].text in CLOSERS)
            if depth == 0:
                break
            index += step
        return index

    def function(self, index: int) -> str:
        """The dotted name, in lower case, of the call whose last name is at `index`, or ""."""
        if not self.at(index).is_name or self.at(index + 1).text != "(":
            return ""
        parts = [self[index].name]
        while self.at(index - 1).text == ".":
            index -= 2
            parts.insert(0, self.at(index).name)
        return ".".join(parts).lower()


def tokenize(cypher: str) -> Tokens:
    if escape := _ASCII_ESCAPE.search(cypher):
        raise QueryError(
            f"The escape {escape[0]} is not allowed in a query.",
            "Write the character itself, or pass the text as a parameter.",
        )
    tokens, position = Tokens(), 0
    while position < len(cypher):
        match = _TOKEN.match(cypher, position)
        if match is None:
            raise QueryError(
                f"The query cannot be read from {cypher[position : position + 20]!r} on.",
                "Close every quote and comment; put text in straight quotes and odd names in"
                " backticks.",
            )
        if match.lastgroup != "blank":
            tokens.append(Token(str(match.lastgroup), match[0], position))
        position = match.end()
    return tokens

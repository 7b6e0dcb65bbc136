"""Finds the JSON in a reply. Its syntax may be repaired; a missing end is never made up."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from opsgraph.normalize.notes import Notes, Rejection
from opsgraph.text import storable

MAX_REPLY_CHARS = 2_000_000
MAX_REPAIR_CHARS = 200_000  # repairing is slow, and no reply that the client allows is longer
MAX_DEPTH = 24

_THOUGHT = "(?:think|thinking|reasoning|scratchpad)"
_THOUGHT_START = re.compile(rf"\s*<{_THOUGHT}>", re.IGNORECASE)
_THOUGHT_END = re.compile(f"</{_THOUGHT}>", re.IGNORECASE)
_EMPTY = re.compile(r"(?:```\w*+)?\s*+(?:\{\s*\}|\[\s*\])\s*+(?:```)?")
_START = re.compile(r"""\{(?=\s*+(?:["'“/#]|\w++\s*+:|\Z))|\[(?=\s*+(?:[{\["']|//|\Z))""")
# A quote mark ends a string only where JSON could go on, as models leave inner ones unescaped.
_TOKEN = re.compile(
    r"""
      "(?:[^"\\]++|\\.|"(?![ \t]*+(?:[,:}\]\r\n]|/[/*]|\Z)|[ \t]++["\#]))*+"?
    | (?<=[\s{\[,:])'(?:[^'\\\n]++|\\.|'(?![ \t]*+[,:}\]\r\n]))*+'?
    | (?<!:)//[^\n]*+ | /\*(?:[^*]|\*(?!/))*+
    | [{}\[\]]
    """,
    re.VERBOSE | re.DOTALL,
)
_TOKEN_OR_NUMBER = re.compile(
    _TOKEN.pattern + r"| (?<=:)[ ]*+(?P<number>-?\d(?:[\w.+-]|,(?=\d{3}))*+)(?=\s*+[,}])",
    _TOKEN.flags,
)
_ENCODED = re.compile(r"""\s*(?:```\w*\s*)?(?:\{\s*"|\[\s*[{\["\]])""")


class RejectedError(Exception):
    def __init__(self, rejection: Rejection) -> None:
        self.rejection = rejection


def json_blocks(text: str, notes: Notes) -> list[Any]:
    """Every JSON object or array in the reply, at most MAX_DEPTH deep."""
    if len(text) > MAX_REPLY_CHARS:
        raise RejectedError(Rejection("too_large", "The reply is too long to be an answer."))
    answer = _unquoted(_after_thinking(storable(text).lstrip("\ufeff"), notes).strip(), notes)
    if _EMPTY.fullmatch(answer):
        return [{}]
    spans = list(_spans(answer, MAX_DEPTH, notes))
    if not spans:
        raise RejectedError(Rejection("not_json", "The reply holds no JSON object."))
    if len(spans) > 1:
        notes.repair("several_blocks")
    elif not (answer[0] in "{[" and answer[-1] in "}]"):
        notes.repair("text_around")
    return [_decoded(_loaded(span, notes), MAX_DEPTH, notes) for span in spans]


def _after_thinking(text: str, notes: Notes) -> str:
    if not text.lstrip().startswith(("{", "[", '"', "`")) and (end := _THOUGHT_END.search(text)):
        notes.repair("text_around", "thinking")
        return text[end.end() :]
    if _THOUGHT_START.match(text):
        raise RejectedError(Rejection("cut_off", "The reply ends before its thinking does."))
    return text


def _unquoted(text: str, notes: Notes) -> str:
    with suppress(ValueError):
        while text.startswith('"'):
            text = json.loads(text, strict=False).strip()
            notes.repair("double_encoded")
    return text


def _spans(text: str, room: int, notes: Notes) -> Iterator[str]:
    position = 0
    while start := _START.search(text, position):
        span, position = _span(text, start.start(), room, notes)
        yield span


def _span(text: str, start: int, room: int, notes: Notes) -> tuple[str, int]:
    """The bracketed text from `start`, with null for what is nested too deeply; and its end."""
    depth, kept = 0, []
    for token in _TOKEN.finditer(text, start):
        if token[0] in "{[":
            depth += 1
            if depth == room + 1:
                kept.append(text[start : token.start()] + "null")
                notes.omit("too_deep")
        elif token[0] in "}]":
            depth -= 1
            if depth == room:
                start = token.end()
            if depth == 0:
                return "".join(kept) + text[start : token.end()], token.end()
    raise RejectedError(Rejection("cut_off", "The reply's JSON breaks off before its end."))


def _loaded(span: str, notes: Notes) -> Any:
    with suppress(ValueError, RecursionError):
        return _strictly(span, notes)
    from json_repair import repair_json

    notes.repair("json_syntax")
    if len(span) <= MAX_REPAIR_CHARS:
        # As text, a number such as 2.10, 007 or 18,000 comes through the repair unchanged.
        span = _TOKEN_OR_NUMBER.sub(lambda m: f'"{m["number"]}"' if m["number"] else m[0], span)
        with suppress(ValueError, RecursionError):
            return _strictly(repair_json(span, skip_json_loads=True), notes)
    raise RejectedError(Rejection("not_json", "The reply's JSON is broken beyond repair."))


def _strictly(span: str, notes: Notes) -> Any:
    return json.loads(
        span,
        strict=False,
        parse_float=_number,
        parse_int=_number,
        parse_constant=lambda _: float("nan"),
        object_pairs_hook=lambda pairs: _object(pairs, notes),
    )


def _number(digits: str) -> int | float | str:
    """A number stays as written if Python would change it: version 2.10 is not 2.1."""
    if len(digits) > 18:
        return digits
    number = int(digits) if digits.lstrip("-").isdigit() else float(digits)
    return number if str(number) == digits else digits


def _object(pairs: list[tuple[str, Any]], notes: Notes) -> dict[str, Any]:
    """A repeated key adds to a list, where `json` would keep only its last value."""
    found: dict[str, list[Any]] = {}
    for key, value in pairs:
        values = found.setdefault(storable(key), [])
        if not values or values[-1] != value:
            values.append(value)
    merged = {key: values[0] for key, values in found.items()}
    for key, values in found.items():
        if len(values) > 1:
            notes.repair("repeated_key", key)
            merged[key] = [v for one in values for v in (one if isinstance(one, list) else [one])]
    return merged


def _decoded(value: Any, room: int, notes: Notes) -> Any:
    """With JSON inside strings opened, and all text storable."""
    if isinstance(value, dict | list) and room <= 0:
        notes.omit("too_deep")
        return None
    if isinstance(value, dict):
        return {key: _decoded(inner, room - 1, notes) for key, inner in value.items()}
    if isinstance(value, list):
        return [_decoded(inner, room - 1, notes) for inner in value]
    if not isinstance(value, str):
        return value
    if _ENCODED.match(value):
        with suppress(ValueError, RecursionError):
            opened = _strictly(value.strip().strip("`").removeprefix("json"), notes)
            notes.repair("double_encoded")
            return _decoded(opened, room, notes)
    return storable(value)

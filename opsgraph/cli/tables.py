"""Rows in columns. Nothing is cut: a table too wide for the terminal wraps, or is turned."""

import sys
from collections.abc import Sequence
from typing import Any

from opsgraph.cli.output import console, json_text, one_line, say, styled

GAP = "  "
NARROWEST = 12  # a wrapped column any narrower is hard to read


def print_table(columns: Sequence[str], rows: Sequence[Sequence[Any]], indent: int = 0) -> None:
    from rich.cells import cell_len

    header = [one_line(column) for column in columns]
    cells = [[one_line(cell_text(value)) for value in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(header, *cells, strict=True)]
    if sys.stdout.isatty():
        room = console(sys.stdout).width - indent - len(GAP) * (len(widths) - 1)
        if sum(min(width, NARROWEST) for width in widths) > room:
            return _print_turned(header, cells, indent)
        widths = _narrowed(widths, room)
    right = [all(_is_number(row[n]) for row in rows) for n in range(len(widths))]
    for line in _lines(header, widths, right):
        say((line, "bold"), indent=indent)
    say((GAP.join("─" * width for width in widths), "dim"), indent=indent)
    for row in cells:
        for line in _lines(row, widths, right):
            print(" " * indent + line)
    return None


def cell_text(value: Any) -> str:
    """A JSON value in a few words. Nodes and edges look as they do in Cypher."""
    match value:
        case None:
            return ""
        case str():
            return value
        case {"kind": "node", "type": str(type_), "name": str(name), "properties": dict()}:
            return f"({type_} {name})"
        case {"kind": "edge", "type": type_, "from": start, "to": end}:
            return f"({start})-[{type_}]->({end})"
        case {"kind": "path", "nodes": [first, *nodes], "edges": list(edges)}:
            return cell_text(first) + "".join(map(_step, edges, nodes))
        case dict():
            return "{" + ", ".join(f"{k}: {_inner(item)}" for k, item in value.items()) + "}"
        case list() | tuple():
            return "[" + ", ".join(map(_inner, value)) + "]"
    return json_text(value)


def _inner(value: Any) -> str:
    return "null" if value is None else cell_text(value)


def _step(edge: Any, node: Any) -> str:
    match edge, node:
        case {"type": type_, "to": end}, {"id": id_}:
            return (f"-[{type_}]->" if end == id_ else f"<-[{type_}]-") + cell_text(node)
    return f"-{cell_text(edge)}-{cell_text(node)}"


def _is_number(value: Any) -> bool:
    return value is None or type(value) in (int, float)


def _narrowed(widths: list[int], room: int) -> list[int]:
    """Take from the widest columns until all fit."""
    most = room
    while sum(min(width, most) for width in widths) > room:
        most -= 1
    return [min(width, most) for width in widths]


def _lines(row: Sequence[str], widths: Sequence[int], right: Sequence[bool]) -> list[str]:
    from itertools import zip_longest

    from rich.cells import cell_len

    def wrapped(text: str, width: int) -> list[str]:
        if cell_len(text) <= width:
            return [text]
        return [line.plain.rstrip() for line in styled(text).wrap(console(sys.stdout), width)]

    def padded(text: str, width: int, to_right: bool) -> str:
        space = " " * (width - cell_len(text))
        return space + text if to_right else text + space

    lines = zip_longest(*map(wrapped, row, widths), fillvalue="")
    return [GAP.join(map(padded, line, widths, right)).rstrip() for line in lines]


def _print_turned(header: Sequence[str], cells: Sequence[Sequence[str]], indent: int) -> None:
    for number, row in enumerate(cells, 1):
        say((f"Row {number}", "bold"), indent=indent)
        for column, text in zip(header, row, strict=True):
            say("  ", (f"{column}: ", "dim"), text, indent=indent, hang=2)

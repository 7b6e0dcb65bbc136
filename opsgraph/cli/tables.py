"""Rows in columns. Nothing is cut: a table too wide for the terminal wraps, or is turned."""

import sys
from collections.abc import Collection, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from opsgraph.cli.output import Part, console, json_text, one_line, say, styled

GAP = "  "
MARK = "reverse"
NARROWEST = 8  # a wrapped column any narrower is hard to read
LONGEST_WORD = 32  # a longer one may be broken


def print_table(
    columns: Sequence[str],
    rows: Sequence[Sequence[Any]],
    indent: int = 0,
    marked: Collection[tuple[int, int]] = (),
) -> None:
    """`marked` cells, by row and column, are highlighted."""
    from rich.cells import cell_len

    header = [one_line(column) for column in columns]
    cells = [[one_line(cell_text(value)) for value in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(header, *cells, strict=True)]
    if sys.stdout.isatty():
        room = console(sys.stdout).width - indent - len(GAP) * (len(widths) - 1)
        least = list(map(_least_width, zip(header, *cells, strict=True)))
        if sum(least) > room:
            _print_turned(header, cells, indent, marked)
            return
        widths = _narrowed(widths, least, room)
    right = [all(_is_number(row[n]) for row in rows) for n in range(len(widths))]
    layout = _Layout(widths, right, indent)
    if any(header):
        layout.print(header, ["bold"] * len(widths))
        say((GAP.join("─" * width for width in widths), "dim"), indent=indent)
    for position, row in enumerate(cells):
        layout.print(row, [MARK if (position, n) in marked else "" for n in range(len(row))])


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


def _least_width(column: Sequence[str]) -> int:
    """Enough for its longest word, so that no name is broken across lines."""
    from rich.cells import cell_len

    longest_word = max((cell_len(word) for text in column for word in text.split()), default=0)
    return min(max(longest_word, NARROWEST), LONGEST_WORD, max(map(cell_len, column)))


def _narrowed(widths: list[int], least: list[int], room: int) -> list[int]:
    """Take from the widest columns until all fit."""
    most = room
    while sum(widths) > room:
        widths = [max(min(width, most), floor) for width, floor in zip(widths, least, strict=True)]
        most -= 1
    return widths


class _Layout(NamedTuple):
    widths: Sequence[int]
    right: Sequence[bool]  # whether a column is aligned to the right
    indent: int

    def print(self, row: Sequence[str], styles: Sequence[str]) -> None:
        for line in zip_longest(*map(_wrapped, row, self.widths), fillvalue=""):
            padded = list(map(_padded, line, self.widths, self.right))
            if any(styles):
                parts = (part for cell in zip(padded, styles, strict=True) for part in (GAP, cell))
                say(*list(parts)[1:], indent=self.indent)
            else:  # many times as quick
                print(" " * self.indent + GAP.join(padded).rstrip())


def _wrapped(text: str, width: int) -> list[str]:
    from rich.cells import cell_len

    if cell_len(text) <= width:
        return [text]
    return [line.plain.rstrip() for line in styled(text).wrap(console(sys.stdout), width)]


def _padded(text: str, width: int, to_right: bool) -> str:
    from rich.cells import cell_len

    space = " " * (width - cell_len(text))
    return space + text if to_right else text + space


def _print_turned(
    header: Sequence[str],
    cells: Sequence[Sequence[str]],
    indent: int,
    marked: Collection[tuple[int, int]],
) -> None:
    """Each row as a paragraph of labelled values."""
    for position, row in enumerate(cells):
        parts: list[Part] = []
        for n, (column, text) in enumerate(zip(header, row, strict=True)):
            label = f"{GAP if n else ''}{column}{': ' if column else ''}"
            parts += [(label, "dim"), (text or "–", MARK if (position, n) in marked else "")]
        say("• ", *parts, indent=indent, hang=2)

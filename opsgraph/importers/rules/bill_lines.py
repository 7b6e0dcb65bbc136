"""Finds the line items of an invoice, a quotation or an order."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from opsgraph.importers.rules.bill_columns import (
    AMOUNT,
    COUNTED,
    DISCOUNT,
    figure_in,
    keyed_by_arithmetic,
    wordiest,
)
from opsgraph.importers.rules.body import with_dittos
from opsgraph.importers.rules.fields import FIGURE, Entry, Line, Spot, under
from opsgraph.importers.rules.lexicon import UNKNOWN
from opsgraph.importers.rules.marks import marks, most
from opsgraph.importers.rules.table import Area, Series, Table
from opsgraph.importers.rules.wording import has, is_label, is_vetoed, phrase, wordings
from opsgraph.normalize.values import read_value
from opsgraph.ontology.context import Context
from opsgraph.ontology.vocabulary import term

# The gate's arithmetic is keyed on these too.
_TAX = "tax"
CLOSING = ("subtotal", _TAX, "total")
_STUDIED_ROWS = 30


@dataclass
class LineTable:
    header: list[Spot]
    name: Spot
    keyed: dict[str, Spot]  # the header of each declared property
    lines: list[Line] = field(default_factory=list)  # with the header's, which comes first
    sums: list[Entry] = field(default_factory=list)  # a closing row's figures, under their headers
    items: list[Line] = field(default_factory=list)


def keys_of(context: Context, type_: str, label: str) -> list[str]:
    """The properties that a label could be, such as tax for "VAT (10%)"."""
    if not is_label(context, label):
        return []
    found = (word.properties for words, _ in wordings(context, [label]) for word in words)
    return [properties[type_][0] for properties in found if type_ in properties]


def _is_layered(context: Context, lines: Sequence[Line]) -> bool:
    """Whether labels stand under a row of headers, some of which reach down beside them."""
    if (
        len(lines) < 2
        or not lines[1].follows(lines[0])
        or min(len(line.spots) for line in lines) < 2
    ):
        return False
    if any(FIGURE.fullmatch(spot.text) for line in lines for spot in line.spots):
        return False
    beside = [spot for spot in lines[0].spots if under(lines[1], spot) is None]
    return all(most(is_label(context, s.text) for s in spots) for spots in (beside, lines[1].spots))


def _lowest(layers: Sequence[Line]) -> Line:
    """The header of each column: the lower one, where there are two."""
    own = [spot for spot in layers[0].spots if under(layers[-1], spot) is None]
    spots = sorted([*own, *layers[-1].spots], key=lambda spot: spot.left)
    return Line(layers[0].block, layers[0].row, spots)


def _are_headers(line: Line) -> bool:
    return len(line.spots) > 1 and not any(re.search(r"\d", spot.text) for spot in line.spots)


def _keyed_by_words(context: Context, part: str, header: Sequence[Spot]) -> dict[str, Spot]:
    keyed: dict[str, Spot] = {}
    for spot in header:
        for key in keys_of(context, part, spot.text)[:1]:
            keyed.setdefault(key, spot)
    for spot in [spot for spot in header if spot not in keyed.values()]:
        *before, last = phrase(context, spot.text.partition("(")[0]) or [UNKNOWN]
        if part in last.properties and not is_vetoed(before):  # "Agreed price" is a price
            keyed.setdefault(last.properties[part][0], spot)
    return keyed


def _name_headers(context: Context, part: str, header: Sequence[Spot]) -> list[Spot]:
    """Those with a word for what was sold, the best first."""
    ranks = {
        spot: [word.names.get(part, -1) for word in words if part in word.named]
        for spot in header
        if not has(words := phrase(context, spot.text), "ids")
    }
    return sorted(filter(ranks.get, ranks), key=lambda spot: min(ranks[spot]))


def _as_header(
    context: Context, whole: str, part: str, line: Line, below: Sequence[Line]
) -> LineTable | None:
    if line.row is None or len(line.spots) < 2 or any(FIGURE.fullmatch(s.text) for s in line.spots):
        return None
    others = [spot for spot in line.spots if not keys_of(context, part, spot.text)]
    if any(whole in word.named for spot in others for word in phrase(context, spot.text)):
        return None  # a register of many
    keyed, named = _keyed_by_words(context, part, line.spots), _name_headers(context, part, others)
    if _TAX in keyed and any((s := under(low, keyed[_TAX])) and "%" in s.text for low in below[:1]):
        del keyed[_TAX]  # a rate
    heads_all = any(len(low.spots) <= len(line.spots) for low in below[:1])
    if heads_all and (len(line.spots) > 2 or named) and not _are_headers(below[0]):
        keyed |= keyed_by_arithmetic(context, line.spots, keyed, below)
    name = _name_head(context, named, line, keyed, below)
    if name is None or not keyed.keys() & {AMOUNT, *COUNTED}:
        return None
    return LineTable(line.spots, name, keyed, [line])


def _name_head(
    context: Context, named: list[Spot], line: Line, keyed: dict[str, Spot], below: Sequence[Line]
) -> Spot | None:
    """By its header, unless that stands over numbers or codes as "Item" may; or else by cells."""
    named = [spot for spot in named if spot not in keyed.values()]
    if worded := [spot for spot in named if wordiest([spot], below)]:
        return worded[0]
    rest = [
        spot
        for spot in line.spots
        if spot not in keyed.values() and not has(phrase(context, spot.text), "labels")
    ]
    return (wordiest(rest, below) if len(keyed) > 1 else None) or next(iter(named), None)


def _figure(table: LineTable, line: Line, key: str) -> Spot | None:
    spot = under(line, table.keyed[key]) if key in table.keyed else None
    return (
        spot
        if spot and spot is not under(line, table.name) and any(map(str.isdigit, spot.text))
        else None
    )


def _closes(context: Context, whole: str, line: Line) -> bool:
    labels = [spot.text for spot in line.spots if not FIGURE.fullmatch(spot.text)]
    return any(
        term(label) in marks(context.ontology).totals
        or set(keys_of(context, whole, label)) & set(CLOSING)
        for label in labels[:2]
    )


def _is_sum(context: Context, table: LineTable, amount: Spot) -> bool:
    """Whatever its label, a row that only adds up those above is no line."""
    spots = (_figure(table, line, AMOUNT) for line in table.items)
    above = [figure_in(context, spot.text) or 0 for spot in spots if spot]
    return len(above) > 1 and sum(above) == figure_in(context, amount.text)


def _is_unsigned_discount(context: Context, whole: str, name: Spot, amount: Spot) -> bool:
    if DISCOUNT not in keys_of(context, whole, name.text):
        return False
    prop = context.ontology.types[whole].properties[DISCOUNT]
    value = read_value(amount.text, prop, context.ontology.checks)
    return isinstance(value, int | float) and value > 0


def _sums(table: LineTable, number: int, line: Line) -> list[Entry]:
    """A closing row's figures, if they do not simply follow its label."""
    heads = {_figure(table, line, k): head for k, head in table.keyed.items() if k not in COUNTED}
    spare = (head for head in table.header if head not in (table.name, *table.keyed.values()))
    heads |= {
        s: h for h in spare if (s := under(line, h)) and FIGURE.fullmatch(s.text) and s not in heads
    }
    stated = [(head, spot) for spot, head in heads.items() if spot]
    if len(stated) > 1:
        return [Entry(head.text, spot.text, number, head, spot) for head, spot in stated]
    figure, label = line.spots[0], line.spots[-1]
    leads = stated and stated[0][1] is figure and len(line.spots) == 2
    return [Entry(label.text, figure.text, number, label, figure)] if leads else []


def _sort_rows(
    context: Context, whole: str, table: LineTable, below: Sequence[tuple[int, Line]]
) -> None:
    closed = False
    for number, line in below:
        name, amount = under(line, table.name), _figure(table, line, AMOUNT)
        priced = [key for key in COUNTED if _figure(table, line, key)]
        adds_up = not priced and amount and _is_sum(context, table, amount)
        if adds_up or (len(priced) < len(COUNTED) and _closes(context, whole, line)):
            closed = True
            if sums := _sums(table, number, line):
                table.sums += sums
                table.lines.append(line)
        elif not name or FIGURE.fullmatch(name.text) or (closed and not (priced and amount)):
            continue
        elif (priced and (amount or len(priced) > 1 or AMOUNT not in table.keyed)) or (
            amount and not _is_unsigned_discount(context, whole, name, amount)
        ):
            table.items.append(line)
            table.lines.append(line)


def find_line_tables(
    context: Context, whole: str, part: str, lines: Sequence[Line]
) -> list[LineTable]:
    """Usually one; a bill that runs over pages repeats its header."""
    starts: list[tuple[int, LineTable]] = []
    for at, line in enumerate(lines):
        if starts and line in starts[-1][1].lines:
            continue
        layers = lines[at : at + 1 + _is_layered(context, lines[at : at + 2])]
        following = lines[at + len(layers) : at + _STUDIED_ROWS]
        below = [low for low in following if low.block == line.block]
        if table := _as_header(context, whole, part, _lowest(layers), below):
            table.lines = list(layers)
            starts.append((at + len(layers) - 1, table))
    ends = [at for at, _ in starts[1:]] + [len(lines)]
    for (start, table), end in zip(starts, ends, strict=False):
        same_grid = [
            (at, lines[at]) for at in range(start + 1, end) if lines[at].block == lines[start].block
        ]
        _sort_rows(context, whole, table, same_grid)
    return [table for _, table in starts if table.items]


def as_table(context: Context, found: LineTable) -> Table:
    rows = [line.row or 0 for line in found.items]
    area = Area(found.lines[0].row or 0, found.header[0].left, rows[-1], found.header[-1].right)
    table = Table(found.lines[0].block, area, rows, [])
    for head in found.header:
        spots = [under(line, head) for line in found.items]
        cited = {row: spot.at for row, spot in enumerate(spots) if spot and spot.left != head.left}
        struck = frozenset(row for row, spot in enumerate(spots) if spot and spot.struck)
        names = [under(line, found.name) for line in found.items]
        cells = [
            spot.text if spot and (head is found.name or spot is not name) else ""
            for spot, name in zip(spots, names, strict=True)
        ]
        column = Series((head.text,), cells, head.left, cited, struck)
        table.columns.append(with_dittos(marks(context.ontology), table, column))
    return table

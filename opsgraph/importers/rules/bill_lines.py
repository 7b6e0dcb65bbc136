"""Finds the line items of an invoice, a quotation or an order."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from opsgraph.importers.rules.body import with_dittos
from opsgraph.importers.rules.fields import FIGURE, Entry, Line, Spot
from opsgraph.importers.rules.lexicon import UNKNOWN
from opsgraph.importers.rules.marks import marks, most
from opsgraph.importers.rules.table import Area, Series, Table
from opsgraph.importers.rules.wording import is_firm_label, is_label, is_vetoed, phrase, wordings
from opsgraph.normalize.values import read_value
from opsgraph.ontology.context import Context
from opsgraph.ontology.vocabulary import term

# The gate's arithmetic is keyed on these too.
CLOSING = ("subtotal", "tax", "total")
_DISCOUNT, _AMOUNT, _COUNTED = "discount", "amount", ("quantity", "unit_price")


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


def under(line: Line, head: Spot) -> Spot | None:
    return next((s for s in line.spots if s.left <= head.right and head.left <= s.right), None)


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


def _as_header(context: Context, whole: str, part: str, line: Line) -> LineTable | None:
    if line.row is None or len(line.spots) < 2 or any(FIGURE.fullmatch(s.text) for s in line.spots):
        return None
    keyed: dict[str, Spot] = {}
    names: list[tuple[int, int, Spot]] = []
    for spot in line.spots:
        words = phrase(context, spot.text)
        if keys := keys_of(context, part, spot.text):
            keyed.setdefault(keys[0], spot)
        elif any(whole in word.named for word in words):
            return None  # a register of many
        elif not any("ids" in word.general for word in words):
            ranks = [word.names.get(part, -1) for word in words if part in word.named]
            names += [(min(ranks), spot.left, spot)] if ranks else []
    for spot in [spot for spot in line.spots if spot not in keyed.values()]:
        *before, last = phrase(context, spot.text.partition("(")[0]) or [UNKNOWN]
        if part in last.properties and not is_vetoed(before):  # "Agreed price" is a price
            keyed.setdefault(last.properties[part][0], spot)
    names = [name for name in names if name[2] not in keyed.values()]
    if not names and len(keyed) > 1:
        unknown = (
            s for s in line.spots if not (s in keyed.values() or is_firm_label(context, s.text))
        )
        names = [(0, spot.left, spot) for spot in unknown]
    if not names or not keyed.keys() & {_AMOUNT, *_COUNTED}:
        return None
    return LineTable(line.spots, min(names, key=lambda name: name[:2])[2], keyed, [line])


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


def _is_unsigned_discount(context: Context, whole: str, name: Spot, amount: Spot) -> bool:
    if _DISCOUNT not in keys_of(context, whole, name.text):
        return False
    prop = context.ontology.types[whole].properties[_DISCOUNT]
    value = read_value(amount.text, prop, context.ontology.checks)
    return isinstance(value, int | float) and value > 0


def _sums(table: LineTable, number: int, line: Line) -> list[Entry]:
    """A closing row's figures, if they do not simply follow its label."""
    heads = {_figure(table, line, k): head for k, head in table.keyed.items() if k not in _COUNTED}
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
        name, amount = under(line, table.name), _figure(table, line, _AMOUNT)
        priced = [key for key in _COUNTED if _figure(table, line, key)]
        if len(priced) < len(_COUNTED) and _closes(context, whole, line):
            closed = True
            if sums := _sums(table, number, line):
                table.sums += sums
                table.lines.append(line)
        elif not name or FIGURE.fullmatch(name.text) or (closed and not (priced and amount)):
            continue
        elif (priced and (amount or len(priced) > 1 or _AMOUNT not in table.keyed)) or (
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
        if table := _as_header(context, whole, part, _lowest(layers)):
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

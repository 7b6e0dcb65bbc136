"""Finds the line items of an invoice, a quotation or an order."""

from collections.abc import Sequence
from itertools import takewhile

from opsgraph.importers.rules.bills.arithmetic import AMOUNT, CLOSING, COUNTED, DISCOUNT, figure_in
from opsgraph.importers.rules.bills.item_headers import LineTable, header_at, heads_sums, keys_of
from opsgraph.importers.rules.forms.fields import Entry
from opsgraph.importers.rules.forms.lines import FIGURE, Line, Spot, under
from opsgraph.importers.rules.layout.body import with_dittos
from opsgraph.importers.rules.marks import has_digit, marks
from opsgraph.importers.rules.table import Area, Series, Table
from opsgraph.normalize.values import read_value
from opsgraph.ontology.context import Context
from opsgraph.ontology.vocabulary import term


def _figure(table: LineTable, line: Line, key: str) -> Spot | None:
    spot = under(line, table.keyed[key]) if key in table.keyed else None
    return spot if spot and has_digit(spot.text) and spot is not under(line, table.name) else None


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
    """Tells items from closing rows. After those, only a fully priced row is one more item."""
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
        if table := header_at(context, whole, part, lines, at):
            starts.append((at + len(table.lines) - 1, table))
    ends = [at for at, _ in starts[1:]] + [len(lines)]
    for (start, table), end in zip(starts, ends, strict=False):
        rows = (at for at in range(start + 1, end) if lines[at].block == lines[start].block)
        own = takewhile(lambda at: not heads_sums(context, whole, part, lines[at : at + 3]), rows)
        _sort_rows(context, whole, table, [(at, lines[at]) for at in own])
    return [table for _, table in starts if table.items]


def as_table(context: Context, found: LineTable) -> Table:
    rows = [line.row or 0 for line in found.items]
    area = Area(found.lines[0].row or 0, found.header[0].left, rows[-1], found.header[-1].right)
    table = Table(found.lines[0].block, area, rows, [])
    names = [under(line, found.name) for line in found.items]
    for head in found.header:
        spots = [under(line, head) for line in found.items]
        cited = {row: spot.at for row, spot in enumerate(spots) if spot and spot.left != head.left}
        struck = frozenset(row for row, spot in enumerate(spots) if spot and spot.struck)
        cells = [
            spot.text if spot and (head is found.name or spot is not name) else ""
            for spot, name in zip(spots, names, strict=True)
        ]
        column = Series((head.text,), cells, head.left, cited, struck)
        table.columns.append(with_dittos(marks(context.ontology), table, column))
    return table

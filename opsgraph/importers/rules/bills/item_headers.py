"""Finds the header of a bill's line items, and what each of its columns holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from opsgraph.importers.rules.bills.arithmetic import (
    AMOUNT,
    CLOSING,
    COUNTED,
    TAX,
    keyed_by_arithmetic,
)
from opsgraph.importers.rules.forms.fields import Entry
from opsgraph.importers.rules.forms.lines import FIGURE, Line, Spot, under
from opsgraph.importers.rules.lexicon import UNKNOWN
from opsgraph.importers.rules.marks import has_digit, most
from opsgraph.importers.rules.wording import has, is_label, is_vetoed, phrase, wordings
from opsgraph.normalize.dates import date_readings
from opsgraph.ontology.context import Context

_CODE = re.compile(r"[A-Z\d_./-]*\d[A-Z\d_./-]*")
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
    if any(": " in spot.text.partition("(")[0] for spot in beside):  # a row of fields
        return False
    return all(most(is_label(context, s.text) for s in spots) for spots in (beside, lines[1].spots))


def _lowest(layers: Sequence[Line]) -> Line:
    """The header of each column: the lower one, where there are two."""
    own = [spot for spot in layers[0].spots if under(layers[-1], spot) is None]
    spots = sorted([*own, *layers[-1].spots], key=lambda spot: spot.left)
    return Line(layers[0].block, layers[0].row, spots)


def _are_headers(line: Line) -> bool:
    return len(line.spots) > 1 and not any(has_digit(spot.text) for spot in line.spots)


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
    if TAX in keyed and any((s := under(low, keyed[TAX])) and "%" in s.text for low in below[:1]):
        del keyed[TAX]  # a rate
    heads_all = any(len(low.spots) <= len(line.spots) for low in below[:1])
    if heads_all and (len(line.spots) > 2 or named) and not _are_headers(below[0]):
        keyed |= keyed_by_arithmetic(context, line.spots, keyed, below)
    name = _name_head(context, named, line, keyed, below)
    if name is None or not keyed.keys() & {AMOUNT, *COUNTED}:
        return None
    return LineTable(line.spots, name, keyed)


def _wordiest(heads: Sequence[Spot], below: Sequence[Line]) -> Spot | None:
    """The first column that tells the lines apart in words, and not by a code, date or unit."""

    def variety(head: Spot) -> int:
        texts = {spot.text for line in priced if (spot := under(line, head))}
        return sum(
            len(text.encode()) > 3
            and not (FIGURE.fullmatch(text) or _CODE.fullmatch(text) or date_readings(text))
            for text in texts
        )

    priced = [line for line in below if any(FIGURE.fullmatch(s.text) for s in line.spots[1:])]
    priced = [line for line in priced if len(line.spots) >= len(priced[0].spots) - 1]
    first = [head for head in heads if priced and under(priced[0], head) and variety(head)]
    return max(first, key=variety, default=None)


def _name_head(
    context: Context, named: list[Spot], line: Line, keyed: dict[str, Spot], below: Sequence[Line]
) -> Spot | None:
    """By its header, unless that stands over numbers or codes as "Item" may; or else by cells."""
    named = [spot for spot in named if spot not in keyed.values()]
    if worded := [spot for spot in named if _wordiest([spot], below)]:
        return worded[0]
    rest = [
        spot
        for spot in line.spots
        if spot not in keyed.values() and not has(phrase(context, spot.text), "labels")
    ]
    return (_wordiest(rest, below) if len(keyed) > 1 else None) or next(iter(named), None)


def heads_sums(context: Context, whole: str, part: str, lines: Sequence[Line]) -> bool:
    """Whether the first line is the like of "Date | Net | VAT | Total", over one row of figures."""
    line, *below = lines
    keys = [keys_of(context, whole, spot.text) for spot in line.spots]
    if sum(not {*CLOSING}.isdisjoint(own) for own in keys) < 2:
        return False
    others = [spot for spot, own in zip(line.spots, keys, strict=True) if not own]
    counts = _keyed_by_words(context, part, line.spots).keys() & {*COUNTED}
    figures = [any(FIGURE.fullmatch(spot.text) for spot in low.spots) for low in (line, *below)]
    one_row = figures[:2] == [False, True] and not any(figures[2:])
    return one_row and not (counts or _name_headers(context, part, others))


def header_at(
    context: Context, whole: str, part: str, lines: Sequence[Line], at: int
) -> LineTable | None:
    """The table, as yet with no items, whose header of one or two rows starts at this line."""
    layers = lines[at : at + 1 + _is_layered(context, lines[at : at + 2])]
    following = lines[at + len(layers) : at + _STUDIED_ROWS]
    below = [line for line in following if line.block == layers[0].block]
    lowest = at + len(layers) - 1
    if any(heads_sums(context, whole, part, lines[top : top + 3]) for top in {at, lowest}):
        return None
    table = _as_header(context, whole, part, _lowest(layers), below)
    return replace(table, lines=list(layers)) if table else None

"""Groups the held claims by cause, so that each cause is asked about once."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache

from opsgraph.claims import Hold, Item, Link, Value
from opsgraph.gate import reasons
from opsgraph.gate.board import Board, Spot
from opsgraph.gate.reasons import shortened
from opsgraph.gate.wholes import Whole
from opsgraph.ontology.context import Context
from opsgraph.ontology.questions import item_id
from opsgraph.text import name_key

Name = tuple[str, str]  # a type and a name's key


@dataclass
class Case:
    id: str
    spots: list[Spot]
    heading: str = ""  # what its claims have in common, if it is more than one claim
    scope: str = ""  # of a column's cells
    faults: dict[Spot, str] = field(default_factory=dict)  # of a column: a hash for each
    whole: Whole | None = None
    ordinals: dict[Spot, int] = field(default_factory=dict)  # of lines that read alike


def describe(board: Board, spot: Spot) -> str:
    claim = board.get(spot)
    if isinstance(claim, Link):
        start, end = shortened(claim.start.name), shortened(claim.end.name)
        return f"{start} {' or '.join(claim.types)} {end}"
    name = shortened(board.item(spot).name)
    if isinstance(claim, Value):
        return f"{claim.key} of {name} is {shortened(claim.text)}"
    return f"{spot.type} {name}"


def _content(board: Board, spot: Spot) -> tuple[str, ...]:
    claim = board.get(spot)
    if isinstance(claim, Link):
        return (*claim.types, name_key(claim.start.name), name_key(claim.end.name))
    named = (spot.type or "", name_key(board.item(spot).name))
    return (*named, claim.key, name_key(claim.text)) if isinstance(claim, Value) else named


def _id(contents: Iterable[tuple[str, ...]]) -> str:
    """From all that a decision would let in, so that it never covers what nobody saw."""
    return item_id("held_claim", *sorted({"\x1e".join(content) for content in contents}))


def _faults(board: Board, spots: list[Spot], by_column: bool) -> dict[Spot, tuple[str, ...]]:
    """In a column, one text with one fault is the same case in whichever row it stands."""
    faults = {}
    for spot in spots:
        if hold := board.get(spot).hold:
            content = _content(board, spot)
            any_row = by_column and spot.value is not None
            codes = sorted({reason.code for reason in hold.reasons})
            faults[spot] = (content[0], *content[2:], *codes) if any_row else (*content, *codes)
    return faults


def whole_case(board: Board, whole: Whole) -> Case:
    items = (*whole.heads, *whole.parties, *whole.lines)
    spots = [*(spot for item in items for spot in board.with_values(item)), *whole.links]
    ordinals: dict[Spot, int] = {}
    lines = {name_key(board.item(spot).name) for spot in whole.lines}
    for named in (
        [(spot, board.item(spot).name) for spot in whole.lines],
        [(spot, board.link(spot).end.name) for spot in whole.links],
    ):
        seen: Counter[str] = Counter()
        for spot, name in named:
            seen[name_key(name)] += name_key(name) in lines
            ordinals[spot] = seen[name_key(name)]
    id_ = _id(_content(board, spot) for spot in spots)
    return Case(id_, spots, f"{whole.type} {shortened(whole.name)}", whole=whole, ordinals=ordinals)


def held_names(board: Board, held: list[Spot]) -> dict[Name, Hold]:
    """The names that are held for a fault of their own, and pass nowhere in the document."""
    names: dict[Name, Hold] = {}
    for spot in held:
        item = board.get(spot)
        if isinstance(item, Item) and item.hold and item.hold.reasons[0].code not in _NO_FAULT:
            names.setdefault((spot.type or "", name_key(item.name)), item.hold)
    types = {type_ for type_, _ in names}
    for _, type_, items in board.items():
        for item in items if type_ in types else ():
            if not item.hold:
                names.pop((type_, name_key(item.name)), None)
    return names


_NO_FAULT = (reasons.HELD_WITH, reasons.REPEAT, reasons.UNKNOWN_TYPE)


def links_naming(board: Board, names: dict[Name, Hold]) -> Iterator[tuple[Spot, Name]]:
    key_of = cache(name_key)
    for number, extraction in enumerate(board.extractions if names else ()):
        for position, link in enumerate(extraction.relationships):
            for end in (link.start, link.end):
                for name in ((type_, key_of(end.name)) for type_ in end.types):
                    if name in names:
                        yield Spot(number, None, position), name


def other_cases(board: Board, held: list[Spot], context: Context) -> Iterator[Case]:
    """A held name takes its values and links with it; a table's cells go by their column."""
    opened = [spot for spot in held if board.is_open(spot)]
    groups: dict[Hashable, list[Spot]] = defaultdict(list)
    group_of: dict[Name, Hashable] = {}
    for spot in (spot for spot in opened if spot.type is not None and spot.value is None):
        name = (spot.type or "", name_key(board.item(spot).name))
        groups[group_of.setdefault(name, _column(board, spot) or name)] += board.with_values(spot)
    for spot, name in links_naming(board, held_names(board, opened)):
        groups[group_of[name]].append(spot)
    taken = {spot for spots in groups.values() for spot in spots}
    for spot in (spot for spot in opened if spot not in taken):
        groups[_column(board, spot) or _content(board, spot)].append(spot)
    for spots in (list(dict.fromkeys(group)) for group in groups.values()):
        if _column(board, spots[0]):
            yield from _column_cases(board, spots, context)
        else:
            yield Case(_id(_faults(board, spots, by_column=False).values()), spots)


def _column_cases(board: Board, spots: list[Spot], context: Context) -> Iterator[Case]:
    """Cells that were accepted or dismissed stay with that item, whatever else fails by now."""
    heading = _column_heading(board, spots[0])
    scope = item_id("held_claim", heading)
    closed = {fault: made.item for made in context.decisions_in(scope) for fault in made.covers}
    faults = {spot: _id([fault]) for spot, fault in _faults(board, spots, by_column=True).items()}
    items: dict[str, list[Spot]] = defaultdict(list)
    for spot in spots:
        items[closed.get(faults.get(spot) or faults.get(spot.record, ""), "")].append(spot)
    for id_, members in items.items():
        own = {spot: faults[spot] for spot in members if spot in faults}
        yield Case(id_ or _id((fault,) for fault in own.values()), members, heading, scope, own)


def _column(board: Board, spot: Spot) -> Hashable | None:
    extraction = board.extractions[spot.extraction]
    if extraction.source == "model" or extraction.layout == "form":
        return None
    return spot.extraction, _column_heading(board, spot)


def _column_heading(board: Board, spot: Spot) -> str:
    claim = board.get(spot)
    if isinstance(claim, Link):
        return f"{' or '.join(claim.types)} cells"
    return f"{spot.type} {claim.key if isinstance(claim, Value) else 'name'} cells"

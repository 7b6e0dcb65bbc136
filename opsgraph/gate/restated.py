"""A model's held claim raises no question if the same fact passes elsewhere in the document."""

from collections.abc import Iterator
from functools import cache

from opsgraph.claims import Item, Link, Reason
from opsgraph.gate import reasons
from opsgraph.gate.board import Board, Spot
from opsgraph.gate.cases import held_names, links_naming
from opsgraph.normalize.values import comparable
from opsgraph.text import name_key

Fact = tuple[str, ...]
_RESTATED = Reason(reasons.REPEAT, "another claim in this document states the same, and passes")


def drop_restated(board: Board) -> None:
    """Such claims keep their reasons, and stay out of the graph."""
    replies = {n for n, extraction in enumerate(board.extractions) if extraction.source == "model"}
    held = board.held() if replies else []
    doubted = [spot for spot in held if spot.extraction in replies and board.is_open(spot)]
    if not doubted:
        return
    passing = set(_passing(board, held, {_subject(board, spot) for spot in doubted}))
    for spot in doubted:
        # A held name takes its values with it, so all of them must be there anyway.
        name_held = spot.type is not None and board.item(spot).hold
        together = board.with_values(spot.record) if name_held else [spot]
        if all(passing.intersection(_facts(board, one)) for one in together):
            board.add_reason(spot, _RESTATED, dismissed=True)


def _subject(board: Board, spot: Spot) -> str:
    return name_key(board.link(spot).start.name if spot.type is None else board.item(spot).name)


def _passing(board: Board, held: list[Spot], subjects: set[str]) -> Iterator[Fact]:
    """What loads about these names."""
    key_of, spots = cache(name_key), list[Spot]()
    for number, type_, items in board.items():
        for position, item in enumerate(items):
            if not item.hold and key_of(item.name) in subjects:
                spots += board.with_values(Spot(number, type_, position))
    for number, extraction in enumerate(board.extractions):
        for position, link in enumerate(extraction.relationships):
            if len(link.types) == 1 and not link.fallback and key_of(link.start.name) in subjects:
                spots.append(Spot(number, None, position))
    stopped = {*held, *(spot for spot, _ in links_naming(board, held_names(board, held)))}
    return (fact for spot in spots if spot not in stopped for fact in _facts(board, spot))


def _facts(board: Board, spot: Spot) -> set[Fact]:
    """A link whose ends may be of several types has a fact for each."""
    claim, subject = board.get(spot), _subject(board, spot)
    if isinstance(claim, Link):
        ends = ((start, end) for start in claim.start.types for end in claim.end.types)
        return {(a, subject, *claim.types, b, name_key(claim.end.name)) for a, b in ends}
    named = (spot.type or "", subject)
    if isinstance(claim, Item):
        return {named}
    return set() if claim.value is None else {(*named, claim.key, comparable(claim.value, None))}

"""A document's claims while the gate works on them, each reachable by its position."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from opsgraph.claims import Evidence, Extraction, Hold, Item, Link, Reason, Value, link_kinds
from opsgraph.gate.reasons import Reasons, held
from opsgraph.gate.report import value_evidence

Claim = Item | Value | Link


def reasons_of(claim: Claim) -> Reasons:
    return claim.hold.reasons if claim.hold else ()


class Spot(NamedTuple):
    extraction: int
    type: str | None  # None for a link
    position: int
    value: int | None = None

    @property
    def record(self) -> "Spot":
        """The item or link that it is, or is a value of."""
        return self._replace(value=None)


class Board:
    def __init__(self, extractions: list[Extraction]) -> None:
        self.extractions = extractions
        self.link_kinds = [link_kinds(found.relationships) for found in extractions]

    def item(self, spot: Spot) -> Item:
        return self.extractions[spot.extraction].entities[spot.type or ""][spot.position]

    def link(self, spot: Spot) -> Link:
        return self.extractions[spot.extraction].relationships[spot.position]

    def get(self, spot: Spot) -> Claim:
        if spot.type is None:
            return self.link(spot)
        item = self.item(spot)
        return item if spot.value is None else item.values[spot.value]

    def put(self, spot: Spot, claim: Claim) -> None:
        extraction = self.extractions[spot.extraction]
        if isinstance(claim, Link):
            extraction.relationships[spot.position] = claim
            return
        if isinstance(claim, Value):
            values = list(self.item(spot).values)
            values[spot.value or 0] = claim
            claim = replace(self.item(spot), values=tuple(values))
        extraction.entities[spot.type or ""][spot.position] = claim

    def hold(self, spot: Spot, hold: Hold | None) -> None:
        self.put(spot, replace(self.get(spot), hold=hold))

    def add_reason(self, spot: Spot, reason: Reason, dismissed: bool = False) -> None:
        self.hold(spot, held((*reasons_of(self.get(spot)), reason), dismissed=dismissed))

    def evidence(self, spot: Spot) -> Evidence:
        claim = self.get(spot)
        return (
            value_evidence(self.item(spot), claim) if isinstance(claim, Value) else claim.evidence
        )

    def with_values(self, spot: Spot) -> list[Spot]:
        return [spot, *(spot._replace(value=n) for n in range(len(self.item(spot).values)))]

    def is_open(self, spot: Spot) -> bool:
        """Whether it is held, and no review item has it yet."""
        hold = self.get(spot).hold
        return hold is not None and not hold.item and not hold.dismissed

    def items(self) -> Iterator[tuple[int, str, list[Item]]]:
        for number, extraction in enumerate(self.extractions):
            yield from ((number, type_, items) for type_, items in extraction.entities.items())

    def held(self) -> list[Spot]:
        spots = []
        for number, type_, items in self.items():
            spots += [Spot(number, type_, at) for at, item in enumerate(items) if item.hold]
            if any(value.hold for item in items for value in item.values):
                for at, item in enumerate(items):
                    spots += [
                        Spot(number, type_, at, n) for n, v in enumerate(item.values) if v.hold
                    ]
        for number, extraction in enumerate(self.extractions):
            links = enumerate(extraction.relationships)
            spots += [Spot(number, None, at) for at, link in links if link.hold]
        return spots

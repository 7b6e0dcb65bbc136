"""The common format, `entities.<Type>` and `relationships`, as records.

Rules build these directly; `normalize` builds them from a model's reply. The gate returns
the same records with evidence located, values typed, and a `Hold` on whatever may not load.
A large table shares one `Value` or `Mention` among all the rows that repeat it.
"""

from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter
from typing import Literal

from msgspec import Struct

Primitive = str | int | float | bool
Source = Literal["rule", "model"]


class Record(Struct, frozen=True, array_like=True, gc=False):
    """Stored by position, so new fields go last and have a default."""


class Evidence(Record, frozen=True):
    """A place in the document, as `Document.where` takes it.

    A rule cites a cell, an arrow or a box by position alone, and text by `quote` too. A model
    gives only `quote`; the gate finds its place and puts the document's own words there.
    """

    block: int | None = None
    row: int | None = None
    column: int | None = None
    quote: str = ""

    @property
    def position(self) -> tuple[int, int]:
        """Sorts in reading order."""
        return self.block or 0, self.row or 0


class Reason(Record, frozen=True):
    code: str  # one of gate.reasons
    message: str


class Hold(Record, frozen=True):
    """Why a claim stays out of the graph."""

    item: str  # the review item that asks about it
    verified: bool  # whether the evidence guards held; other checks may still have failed
    reasons: tuple[Reason, ...]
    dismissed: bool = False  # a reviewer has said that it stays out


class Review(Record, frozen=True):
    """A reviewer let this claim in, as it stood or in place of `original`."""

    by: str
    original: str = ""


class Value(Record, frozen=True):
    key: str
    text: str  # as stated
    column: int | None = None  # a cell in the row of its item's evidence
    value: Primitive | None = None  # read by the property's kind and unit; set by the gate
    notation: str = ""  # what its column says of it: a unit ("MB"), a date order ("dmy")
    evidence: Evidence | None = None  # where neither the item's evidence nor `column` holds it
    confidence: float | None = None
    hold: Hold | None = None
    review: Review | None = None


class Item(Record, frozen=True):
    name: str
    evidence: Evidence
    values: tuple[Value, ...] = ()
    qualifier: str = ""  # tells namesakes apart; set after the gate
    confidence: float | None = None
    hold: Hold | None = None  # holds its values too
    review: Review | None = None


class Mention(Record, frozen=True, cache_hash=True):
    """One end of a relationship.

    With one type it is an anchor, and makes a node. With several it settles against the
    anchors of that name; failing that it takes `presumed`, or becomes a question about
    `label`. With none (a box in a diagram) it settles against any anchor, or is left alone.
    """

    name: str
    types: tuple[str, ...]
    presumed: str = ""
    label: str = ""  # with several types: the header or field that it stands under
    qualifier: str = ""


class Link(Record, frozen=True):
    """A relationship. It loads if exactly one of `types` fits the types of its settled ends.

    From a table, `evidence` is the cell that makes the link: the one that names the other
    end, or a matrix's tick.
    """

    types: tuple[str, ...]
    start: Mention
    end: Mention
    evidence: Evidence
    fallback: bool = False  # an arrow read backwards: counts only if no type fits the other way
    confidence: float | None = None
    hold: Hold | None = None
    review: Review | None = None


LinkKind = tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]


def link_kinds(links: Iterable[Link]) -> set[LinkKind]:
    """Their few combinations of relationship, start types and end types, which come in runs."""
    kinds = map(attrgetter("types", "start.types", "end.types"), links)
    return {kind for kind, _ in groupby(kinds)}


class Extraction(Struct):
    """What was read from one table, form, diagram or model reply."""

    source: Source
    blocks: tuple[int, ...]  # the blocks that it was read from
    entities: dict[str, list[Item]] = {}
    relationships: list[Link] = []
    # An entity has a row in a table, and a column in a transposed one.
    # form: its cells all describe the form's subject and parties.
    layout: Literal["table", "transposed", "matrix", "form", "diagram", "prose"] = "prose"

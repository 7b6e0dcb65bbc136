"""Stored passages as the hits that a search returns."""

from collections.abc import Collection
from dataclasses import dataclass

import sqlalchemy as sa
from msgspec import Struct, msgpack

from opsgraph.search.passages import Content, Place
from opsgraph.search.schema import contents, passages


class Hit(Struct, frozen=True):
    source: int
    block: int  # in `Document.blocks`
    row: int | None  # in a grid's rows or a diagram's arrows
    where: str
    text: str
    by_meaning: bool = False  # it has none of the query's words, and may be unrelated


@dataclass(frozen=True)
class Stored:
    source: int
    content: Content
    place: Place

    def hit(self, offset: int = 0) -> Hit:
        place = self.place
        row = None if place.row is None else place.row + offset
        return Hit(self.source, place.block, row, place.describe(offset), self.content.text(offset))


def load(connection: sa.Connection, ids: Collection[int]) -> dict[int, Stored]:
    query = sa.select(passages.c.id, passages.c.source, contents.c.content, passages.c.place)
    query = query.where(passages.c.id.in_(ids), contents.c.id == passages.c.id)
    return {
        passage: Stored(
            source, msgpack.decode(content, type=Content), msgpack.decode(place, type=Place)
        )
        for passage, source, content, place in connection.execute(query)
    }

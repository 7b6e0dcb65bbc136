"""Each version's masked Document. Rows are kept in pages, so one cell is quick to show."""

from collections.abc import Iterator

from msgspec import msgpack, structs
from sqlalchemy import Connection, select

from opsgraph.document import Document, Grid, Row
from opsgraph.ledger.rows import insert_rows, slices
from opsgraph.ledger.schema import contents, row_pages

PAGE_ROWS = 500
_PAGES_AT_ONCE = 10
_outlines = msgpack.Decoder(Document)
_pages = msgpack.Decoder(list[Row])


def reader_of(connection: Connection, digest: str) -> str | None:
    query = select(contents.c.reader).where(contents.c.digest == digest)
    reader: str | None = connection.scalar(query)
    return reader


def store(connection: Connection, digest: str, reader: str, document: Document) -> None:
    erase(connection, digest)
    blocks = [structs.replace(b, rows=[]) if isinstance(b, Grid) else b for b in document.blocks]
    outline = msgpack.encode(structs.replace(document, blocks=tuple(blocks)))
    connection.execute(contents.insert(), {"digest": digest, "reader": reader, "outline": outline})
    for pages in slices(_pages_of(digest, document), _PAGES_AT_ONCE):
        insert_rows(connection, row_pages, ("digest", "block", "page", "cells"), pages)


def erase(connection: Connection, digest: str) -> None:
    for table in (contents, row_pages):
        connection.execute(table.delete().where(table.c.digest == digest))


def load(connection: Connection, digest: str) -> Document:
    document = _outline(connection, digest)
    shared: dict[str, str] = {}  # one string for equal cells, as the readers give them
    query = select(row_pages.c.block, row_pages.c.cells).where(row_pages.c.digest == digest)
    for block, cells in connection.execute(query.order_by(row_pages.c.block, row_pages.c.page)):
        rows = (tuple(map(shared.setdefault, row, row)) for row in _pages.decode(cells))
        _rows_of(document, block).extend(rows)
    return document


def load_sparse(connection: Connection, digest: str) -> Document:
    """The document with every row empty until `fill` fetches it."""
    document = _outline(connection, digest)
    for grid in document.blocks:
        if isinstance(grid, Grid):
            grid.rows.extend([()] * len(grid.row_numbers))
    return document


def fill(connection: Connection, digest: str, document: Document, block: int, row: int) -> None:
    rows, page = _rows_of(document, block), row // PAGE_ROWS
    if row < len(rows) and not rows[row]:
        at = {"digest": digest, "block": block, "page": page}
        cells = connection.execute(select(row_pages.c.cells).filter_by(**at)).scalar_one()
        rows[page * PAGE_ROWS : (page + 1) * PAGE_ROWS] = _pages.decode(cells)


def _outline(connection: Connection, digest: str) -> Document:
    query = select(contents.c.outline).where(contents.c.digest == digest)
    return _outlines.decode(connection.execute(query).scalar_one())


def _rows_of(document: Document, block: int) -> list[Row]:
    grid = document.blocks[block]
    assert isinstance(grid, Grid)
    return grid.rows


def _pages_of(digest: str, document: Document) -> Iterator[tuple[str, int, int, bytes]]:
    for block, grid in enumerate(document.blocks):
        if isinstance(grid, Grid):
            for page, rows in enumerate(slices(grid.rows, PAGE_ROWS)):
                yield digest, block, page, msgpack.encode(rows)

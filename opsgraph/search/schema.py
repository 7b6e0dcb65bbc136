"""The index's tables. A change to them, to passages or to terms needs a new FORMAT."""

from enum import Enum

from sqlalchemy import (
    BigInteger,
    Column,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

FORMAT = 3


class Kind(Enum):
    PROSE = 0
    ROW = 1
    ROWS = 2  # a group of them, told apart only at query time


# SQLite stores rows by their key only if its type is spelled INTEGER.
_Id = BigInteger().with_variant(Integer, "sqlite")

metadata = MetaData()

formats = Table("search_format", metadata, Column("number", Integer, nullable=False))

sources = Table(
    "search_sources",
    metadata,
    Column("id", _Id, primary_key=True, autoincrement=False),
    Column("stamp", Text, nullable=False),
)

passages = Table(
    "search_passages",
    metadata,
    Column("id", _Id, primary_key=True, autoincrement=False),
    Column("source", _Id, nullable=False, index=True),
    Column("content_hash", LargeBinary, nullable=False),
    Column("place", LargeBinary, nullable=False),
    Column("kind", Integer, nullable=False),
    Column("size", Integer, nullable=False),
    Column("text_hash", LargeBinary, index=True),  # of the text to embed; null if it wants none
)

# Apart from `passages`, so that ranking and moving passages never reads their text.
contents = Table(
    "search_contents",
    metadata,
    Column("id", _Id, primary_key=True, autoincrement=False),
    Column("content", LargeBinary, nullable=False),
)

vectors = Table(
    "search_vectors",
    metadata,
    Column("id", _Id, primary_key=True),
    Column("text_hash", LargeBinary, nullable=False),
    Column("model", Text, nullable=False),
    Column("vector", LargeBinary, nullable=False),  # float16, of length 1
    UniqueConstraint("text_hash", "model"),
    sqlite_autoincrement=True,  # ids never come back, so they tell whether a copy is current
)

"""The ledger's tables. Binary columns hold MessagePack of the record that their comment names."""

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

REVISION = "0001"  # the newest migration

metadata = MetaData()

facts = Table(  # single values: the workspace's id, its own ontology, the graph's position
    "workspace",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

# The record: what was read, replied, looked up and decided.

documents = Table(
    "documents",
    metadata,
    Column("name", Text, primary_key=True),
    Column("digest", Text, index=True),  # its last readable version; null once pruned
    Column("reading", Text),  # a version whose import has not finished
    Column("failure", Text, nullable=False, default=""),  # why the newest bytes are unreadable
    Column("hindrance", Text, nullable=False, default=""),  # why the model did not finish it
    Column("arrived", Double, nullable=False),
)

versions = Table(
    "versions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("document", Text, nullable=False, index=True),
    Column("digest", Text, index=True),
    Column("at", Text, nullable=False),
    Column("event", Text, nullable=False),
    Column("detail", Text, nullable=False),
    sqlite_autoincrement=True,
)

contents = Table(
    "contents",
    metadata,
    Column("digest", Text, primary_key=True),  # SHA-256 of the file's bytes
    Column("reader", Text, nullable=False),
    Column("outline", LargeBinary, nullable=False),  # Document, without its grids' rows
)

row_pages = Table(
    "row_pages",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("block", Integer, primary_key=True),
    Column("page", Integer, primary_key=True),
    Column("cells", LargeBinary, nullable=False),  # list[Row]
)

raw_extraction = Table(
    "raw_extraction",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("at", Text, nullable=False),
    Column("chunk", Text, nullable=False, index=True),
    Column("text", Text, nullable=False),  # as a JSON string, since a reply may hold NUL
    Column("stop_reason", Text),
    Column("model", Text, nullable=False),
    Column("prompt", Text, nullable=False),
    Column("input_tokens", Integer, nullable=False),
    Column("output_tokens", Integer, nullable=False),
    Column("cache_read_tokens", Integer, nullable=False),
    Column("cache_write_tokens", Integer, nullable=False),
    Column("cost_usd", Double, nullable=False),
    sqlite_autoincrement=True,
)

content_chunks = Table(
    "content_chunks",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("chunk", Text, primary_key=True, index=True),
)

batched_chunks = Table(  # sent to the Message Batches API and not yet collected
    "batched_chunks",
    metadata,
    Column("chunk", Text, primary_key=True),
    Column("batch", Text, nullable=False, index=True),
)

look_ups = Table(
    "look_ups",
    metadata,
    Column("id", Text, primary_key=True),  # a hash of the function and the value
    Column("problem", Text),
)

decisions = Table(  # append-only: an undo is a row that names what it revokes
    "decisions",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("decision", Text, nullable=False),  # Decision, as JSON
    Column("revokes", Integer),
    sqlite_autoincrement=True,
)

# The service.

uploads = Table(
    "uploads",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("document", Text, nullable=False),
    Column("state", Text, nullable=False, index=True),
    Column("data", LargeBinary),  # the file, until it has been read
    Column("arrived", Double, nullable=False),
    Column("options", Text, nullable=False, default=""),
    Column("holder", Text),  # the worker that has it, until its lease ends
    Column("lease_ends", Double),
    Column("attempts", Integer, nullable=False, default=0),
    Column("note", Text, nullable=False, default=""),  # its progress, then its result, as JSON
    sqlite_autoincrement=True,
)

model_calls = Table(  # recent calls, by which all workers keep to one rate and one budget
    "model_calls",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("at", Double, nullable=False, index=True),
    Column("reserved_usd", Double, nullable=False, default=0),
    sqlite_autoincrement=True,
)

tokens = Table(
    "tokens",
    metadata,
    Column("name", Text, primary_key=True),
    Column("hash", Text, nullable=False, unique=True),
    Column("role", Text, nullable=False),
    Column("created", Text, nullable=False),
    Column("revoked", Text),
)

# Derived from the record; `rebuild` makes all of it again.

sources = Table(  # one per content that is current; a new version takes over its row
    "sources",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("digest", Text, nullable=False, unique=True),
    Column("stale", Boolean, nullable=False, index=True),  # to be extracted again
    Column("summary", LargeBinary),  # Summary
    Column("report", LargeBinary),  # Report
    Column("consulted", Text, nullable=False, default=""),  # one term a line
    Column("stamp", Text, nullable=False, default=""),  # changes when search must index it again
    sqlite_autoincrement=True,
)

claims = Table(
    "claims",
    metadata,
    Column("key", Text, primary_key=True),
    Column("source", Integer, primary_key=True, index=True),
    Column("subject", Boolean, nullable=False),  # a table's row is about this name
    Column("bundles", LargeBinary, nullable=False),  # list[Bundle]
)

findings = Table(
    "findings",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("owner", Text, nullable=False, index=True),  # what raised it, and will withdraw it
    Column("item", Text, nullable=False),
    Column("source", Integer, nullable=False),
    Column("count", Integer, nullable=False),
    Column("question", LargeBinary, nullable=False),  # Question
    Index("ix_findings_item", "item", "source", "count"),
    Index("ix_findings_source", "source", "item"),
)

entities = Table(
    "entities",
    metadata,
    Column("key", Text, primary_key=True),
    Column("kin", Text, nullable=False, index=True),  # shared by names that may be near matches
    Column("entities", LargeBinary, nullable=False),  # list[Entity]
)

edges = Table(
    "edges",
    metadata,
    Column("key", Text, primary_key=True),  # of their start
    Column("edges", LargeBinary, nullable=False),  # list[DatedEdge]
)

tallies = Table(  # of entities and edges, so that nobody has to count a large graph
    "tallies",
    metadata,
    Column("type", Text, primary_key=True),
    Column("count", Integer, nullable=False),
)

marks = Table(  # names to resolve again
    "marks",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("stage", Text, nullable=False),
    Column("names", LargeBinary, nullable=False),  # list[str]
    sqlite_autoincrement=True,
)

outbox = Table(  # differences that the graph has yet to receive
    "outbox",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("position", Text, nullable=False),
    Column("delta", LargeBinary, nullable=False),  # Delta
    sqlite_autoincrement=True,
)

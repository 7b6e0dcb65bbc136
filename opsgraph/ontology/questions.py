"""What a stage asks a reviewer, and what a reviewer answers."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct

from opsgraph.claims import Evidence
from opsgraph.text import digest

Kind = Literal["type", "value", "conflict", "identity"]
Cause = Literal[
    "unknown_type",  # subject: (type as the model spelt it,)
    "unknown_relationship",  # subject: (relationship as spelt,)
    "unexpected_ends",  # subject: (relationship, start type, end type)
    "untyped_table",  # subject: (title,), with `columns`
    "unclear_column",  # subject: (table's type, header), with `columns` holding that one
    "held_claim",  # a claim, a column's failing cells, or a whole invoice
    "retired",  # struck or removed rows, or a hidden sheet
    "date_order",  # subject: (header,)
    "conflict",
    "unsettled",
    "namesake",
    "near_match",
    "replacement",
]
KINDS: dict[Cause, Kind] = {
    "unknown_type": "type",
    "unknown_relationship": "type",
    "unexpected_ends": "type",
    "untyped_table": "type",
    "unclear_column": "type",
    "held_claim": "value",
    "retired": "value",
    "date_order": "value",
    "conflict": "conflict",
    "unsettled": "identity",
    "namesake": "identity",
    "near_match": "identity",
    "replacement": "identity",
}
MAX_EXAMPLES = 5


def namesake_item(key: str, type_: str, document: str) -> str:
    return item_id("namesake", key, type_, document)


def replacement_item(documents: Iterable[str]) -> str:
    return item_id("replacement", *sorted(documents))


def item_id(cause: Cause, *facts: str) -> str:
    """A review item's id. Like cases share it, so `facts` leave out files and positions."""
    return digest(cause, *facts)[:10]


class Example(Struct, frozen=True, omit_defaults=True):
    text: str  # the claim or row, in words
    evidence: Evidence
    path: str = ""  # of a value that can be corrected: the key in `Decision.corrections`
    stated: str = ""  # that value, as stated
    problem: str = ""  # why this one is held; empty if only its company is
    original: str = ""  # the document's text, if `stated` is a correction that still fails


class ColumnSample(Struct, frozen=True, omit_defaults=True):
    """A column of a table that no type fits, or a property of an unknown type."""

    header: str
    kind: str  # the property kind that fits its cells
    unique: bool
    samples: tuple[str, ...]  # a few distinct cells, with lists of names split


class Question(Struct, frozen=True, omit_defaults=True):
    """One document's share of a review item. A stage raises it only while it is undecided."""

    id: str
    cause: Cause
    summary: str  # one line in plain words, with no count and no file name
    count: int = 1  # rows or claims behind it
    examples: tuple[Example, ...] = ()  # a few; for an invoice, all of its values
    subject: tuple[str, ...] = ()
    columns: tuple[ColumnSample, ...] = ()
    ends: tuple[tuple[str, str], ...] = ()  # the pairs of types that a relationship was seen with
    scope: str = ""  # of a column's failing cells: the same whichever cells fail
    covers: tuple[str, ...] = ()  # a hash of each of those faults


class Meaning(Struct, frozen=True, omit_defaults=True):
    """What a column says about its row's subject."""

    role: Literal["name", "property", "relationship", "ignore"]
    key: str = ""  # the property or the relationship
    reverse: bool = False  # the relationship points at the row's subject


class TablePlan(Struct, frozen=True):
    """How to read a table. Rules work out the columns that it leaves out."""

    type: str
    columns: dict[str, Meaning]  # by header, as `ColumnSample` gives it


Verb = Literal[
    "promote",  # `extension`; for a table also `plan`
    "map",  # `extension` adds the alias; for a table `plan`; otherwise `answer`
    "reject",  # a type item: its claims stay out, its text stays searchable
    "column",  # `meaning`, on item_id("unclear_column", name_key(header))
    "accept",  # a value item loads as stated
    "correct",  # `corrections`; for date_order `answer` is "dmy" or "mdy"
    "dismiss",  # what is held stays out, and is not asked about again
    "choose",
    "merge",
    "identify",
    "replace",
]


class Preference(Struct, frozen=True, array_like=True):
    """One settled disagreement. It lapses when either value changes."""

    key: str  # the entity's name key
    property: str  # "Service.rto_minutes"
    chosen: str
    over: str


class Decision(Struct, frozen=True, omit_defaults=True, kw_only=True):
    item: str
    verb: Verb
    summary: str = ""  # what was asked
    by: str = ""
    at: str = ""
    why: str = ""
    number: int = 0  # its place in the log
    extension: dict[str, Any] = {}  # laid over the ontology, in the shape of its YAML
    needs: tuple[str, ...] = ()  # types and relationships without which it lies dormant
    plan: TablePlan | None = None
    meaning: Meaning | None = None
    answer: str = ""
    reverse: bool = False  # map: `answer` is a relationship that runs the other way
    corrections: dict[str, str] = {}  # Example.path -> the reviewer's text
    stated: dict[str, str] = {}  # Example.path -> the text that it corrects, and no other
    scope: str = ""  # the question's, by which it is found when the item's id has changed
    covers: tuple[str, ...] = ()  # accept, dismiss: the faults that the reviewer was asked about
    names: tuple[str, ...] = ()  # keys; merge: (this one, into that one); dismiss: key and type
    documents: tuple[str, ...] = ()  # identify, dismiss: where; replace: (this one, by that one)
    preferences: tuple[Preference, ...] = ()

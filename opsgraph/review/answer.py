"""What a reviewer says about an item, in the same form from every interface."""

from dataclasses import dataclass, field
from typing import Literal

from opsgraph.ontology.questions import Cause

AnswerVerb = Literal[
    "promote", "map", "reject", "accept", "correct", "dismiss", "choose", "merge", "replace"
]
VERBS: dict[Cause, tuple[AnswerVerb, ...]] = {
    "unknown_type": ("promote", "map", "reject"),
    "unknown_relationship": ("promote", "map", "reject"),
    "unexpected_ends": ("promote", "map", "reject"),
    "untyped_table": ("promote", "map", "reject"),
    "unclear_column": ("promote", "map", "reject"),
    "held_claim": ("accept", "correct", "dismiss"),
    "retired": ("accept", "dismiss"),
    "date_order": ("correct", "dismiss"),
    "conflict": ("choose",),
    "unsettled": ("map", "dismiss"),
    "namesake": ("choose", "dismiss"),
    "near_match": ("merge", "dismiss"),
    "replacement": ("replace", "dismiss"),
}


@dataclass(frozen=True)
class Answer:
    verb: AnswerVerb
    # promote: the new name. map: a type or relationship, or a column's meaning. correct: the
    # value. choose, merge, replace: the side to keep, by its number or its name.
    target: str = ""
    reverse: bool = False  # map: the relationship runs the other way
    key: str = ""  # promote or map a table: the header of the column that names its rows
    # promote or map a table: header -> "ignore", a property, or a relationship. "<REL" points
    # at the row's subject, and "REL:Type" declares the relationship to that type.
    columns: dict[str, str] = field(default_factory=dict)
    path: str = ""  # correct: which value, if the item has several
    names: tuple[str, ...] = ()  # map, choose: for these entities only

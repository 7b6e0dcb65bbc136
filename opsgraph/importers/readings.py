"""How the rules understood each table, form, matrix and diagram."""

from typing import Literal

from msgspec import Struct

from opsgraph.claims import Extraction
from opsgraph.ontology.questions import Question


class Column(Struct, frozen=True):
    header: str
    meaning: str  # in words: "name", "memory_gb", "MANAGED_BY → Person or Team", "not used"


class TableReading(Struct, frozen=True, omit_defaults=True):
    block: int
    where: str  # "Servers, A5:N62"
    layout: Literal["table", "transposed", "relationships", "matrix", "form", "diagram"]
    # untyped: no type fits. rejected: by a reviewer. withheld: hidden, and not accepted.
    outcome: Literal["read", "untyped", "rejected", "withheld"]
    note: str = ""  # why, or what was passed over: "1 total row and 2 footnotes are not entities"
    type: str = ""
    columns: tuple[Column, ...] = ()  # for a table, one per grid column from `left` on
    # Its body within the grid, below the header: rows top to bottom, inclusive.
    top: int = 0
    bottom: int = 0
    left: int = 0


class RuleResult(Struct):
    extractions: list[Extraction] = []
    questions: list[Question] = []
    tables: list[TableReading] = []
    read_blocks: set[int] = set()  # blocks that leave nothing for the model

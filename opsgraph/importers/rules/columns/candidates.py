"""Proposes readings of a table: a type, the column that names its rows, and the plan around it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from opsgraph.importers.rules.columns.heads import place_by_heads
from opsgraph.importers.rules.columns.placing import apply_meaning, place_by_cells, place_declared
from opsgraph.importers.rules.columns.senses import TYPED, UNNAMED, Senses
from opsgraph.importers.rules.lexicon import UNKNOWN
from opsgraph.importers.rules.marks import marks
from opsgraph.importers.rules.plan import Party, Plan
from opsgraph.importers.rules.table import Table
from opsgraph.importers.rules.wording import is_document, is_vetoed, types_in_title
from opsgraph.ontology.context import Context
from opsgraph.ontology.questions import Meaning

Meanings = Mapping[Senses, Meaning]  # what reviewers have said of single columns

# Just under a header that is the type's own word.
_NAMED_BY_REVIEWER = TYPED - 0.1
_NAMED_BY_LAST_WORD = TYPED - 0.2


class Candidate(NamedTuple):
    plan: Plan
    rank: float  # of its name column
    titled: bool = False  # a title names its type
    specific: int = 0  # its own properties that are signs of its type


def planned(
    context: Context, type_: str, name: Senses, columns: list[Senses], meanings: Meanings
) -> Plan:
    plan = Plan(type_, Party(name, (type_,)), columns)
    for senses, meaning in meanings.items():
        if senses is not name:
            apply_meaning(context, plan, senses, meaning)
    place_declared(context, plan)
    return plan


def name_columns(
    context: Context, type_: str, columns: list[Senses], meanings: Meanings
) -> Iterator[tuple[Senses, float]]:
    """Each column that could name things of this type, with its rank."""
    first_key = next((senses for senses in columns if senses.is_key), None)
    for senses in columns:
        if senses in meanings:
            if meanings[senses].role == "name":
                yield senses, _NAMED_BY_REVIEWER
        elif rank := senses.as_name(type_):
            yield senses, rank
        elif _lists_only(senses, type_):
            if context.ontology.types[type_].naming == "numbered":
                yield senses, TYPED
        elif senses in (first_key, columns[0]) and _ends_in_document(senses, type_):
            yield senses, _NAMED_BY_LAST_WORD
        elif senses is first_key and _says_nothing(senses, type_) and senses.cells.can_name(type_):
            yield senses, UNNAMED


def _lists_only(senses: Senses, type_: str) -> bool:
    """Whether the cells are different names that can only be of this type, as "INC-12" is."""
    certain = marks(senses.context.ontology).certain[type_]
    return bool(certain) and senses.is_key and certain.match_most(senses.cells.sample)


def _ends_in_document(senses: Senses, type_: str) -> bool:
    """An "Emergency runbook" is a runbook, while a "Print server" need not be a table's subject."""
    if not (is_document(senses.context, type_) and senses.head):
        return False
    return type_ in senses.head.types and senses.cells.can_name(type_)


def _says_nothing(senses: Senses, type_: str) -> bool:
    """A blank corner, "Item", or a header such as "Linux boxes" that is not understood whole."""
    words = senses.phrase
    return not is_vetoed(words) and (len(words) < 2 or type_ in words[-1].named or UNKNOWN in words)


def _titled_types(context: Context, table: Table, columns: list[Senses]) -> set[str]:
    """Headers such as "Runbook ID" and "Incident date" name the rows as well as a title does."""
    compounds = (senses.phrase for senses in columns if len(senses.phrase) > 1)
    leading = {type_ for words in compounds if not words[-1].named for type_ in words[0].types}
    documents = {type_ for type_ in leading if is_document(context, type_)}
    return types_in_title(context, table.titles) | documents


def _may_show(context: Context, type_: str, columns: list[Senses]) -> bool:
    """Whether any header could be a sign of the type."""
    declared = context.ontology.types[type_].properties
    found = (sense for senses in columns for sense in senses.as_property(type_))
    return any(not declared[sense.key].common for sense in found)


def candidates(
    context: Context, table: Table, columns: list[Senses], meanings: Meanings
) -> Iterator[Candidate]:
    titled = _titled_types(context, table, columns)
    for type_, declared in context.ontology.types.items():
        if declared.part_of:
            continue
        for name, rank in name_columns(context, type_, columns, meanings):
            unaided = rank == UNNAMED and not (type_ in titled or meanings or name.starts)
            if unaided and not _may_show(context, type_, columns):
                continue  # nothing could make it convincing, so it is not worth a plan
            plan = planned(context, type_, name, columns, meanings)
            if rank >= TYPED or type_ in titled:  # once named, weaker signs may bear it out
                place_by_cells(context, plan)
                place_by_heads(context, plan)
            yield Candidate(plan, rank, type_ in titled, plan.count_specific(context))

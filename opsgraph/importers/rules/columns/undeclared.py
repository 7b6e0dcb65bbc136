"""Keeps the columns that the ontology has no word for, as properties named by their headers."""

import re

from opsgraph.importers.rules.columns.senses import Senses
from opsgraph.importers.rules.plan import Field, Party, Plan
from opsgraph.importers.rules.wording import has
from opsgraph.ontology.context import Context
from opsgraph.text import clean

_MAX_KEY = 60


def _own_key(header: str) -> str:
    """An undeclared column's property: its header, in a form that Cypher takes unquoted."""
    return re.sub(r"[\W_]+", "_", clean(header).casefold()).strip("_")[:_MAX_KEY]


def _owner_of_undeclared(plan: Plan, senses: Senses) -> Party:
    """A "Vendor address" is the vendor's; a "Purchase year" is not the "Purchase vendor"'s."""
    if len(senses.words) < 2 or not ((first := senses.phrase[0]).named or first.is_role):
        return plan.subject
    return next((p for p in plan.parties if first in p.senses.words), plan.subject)


def place_undeclared(context: Context, plan: Plan) -> None:
    for senses in plan.unplaced:
        key, party = _own_key(senses.column.title), _owner_of_undeclared(plan, senses)
        counts_rows = senses.column.is_counter and (
            senses is plan.columns[0] or has(senses.words, "ids")
        )
        if not key or counts_rows or len(party.types) > 1:
            continue
        taken = {"name", *(found.key for found in party.fields)}
        taken |= set(context.ontology.types[party.types[0]].properties)
        while key in taken:
            key += "_text" if not key.endswith("_text") else "_2"
        party.fields.append(Field(senses, key))

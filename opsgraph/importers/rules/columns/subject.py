"""Chooses what a table's rows are about, or finds that no type fits."""

from math import inf

from opsgraph.importers.rules.columns.candidates import Meanings, candidates, name_columns, planned
from opsgraph.importers.rules.columns.pairs import pair_candidates, settle_pairs, titled_pair
from opsgraph.importers.rules.columns.senses import UNNAMED, Senses, senses_of
from opsgraph.importers.rules.columns.weighing import is_convincing, score
from opsgraph.importers.rules.plan import Plan
from opsgraph.importers.rules.table import Table
from opsgraph.ontology.context import Context
from opsgraph.ontology.questions import Meaning, TablePlan, item_id
from opsgraph.text import name_key


def choose_plan(context: Context, table: Table, decided: TablePlan | None = None) -> Plan | None:
    """The best of the convincing readings, unless a reviewer has `decided` on the type."""
    columns = senses_of(context, table)
    meanings = _meanings(context, columns, decided)
    if decided and decided.type in context.ontology.types:
        return _decided_plan(context, decided.type, columns, meanings)
    proposed = [
        *candidates(context, table, columns, meanings),
        *pair_candidates(context, columns, meanings),
    ]
    convincing = [found for found in proposed if is_convincing(context, found)]
    best = max(convincing, key=lambda found: score(context, found), default=None)
    if not (best and (best.specific or best.plan.ties)) and not meanings:
        best = titled_pair(context, columns) or best
    if best and not best.specific:
        settle_pairs(best.plan)
    return best.plan if best else None


def plan_for(context: Context, table: Table, type_: str) -> Plan | None:
    """The plan for a table or form whose type is known, if it has a column for the name."""
    columns = senses_of(context, table)
    meanings = _meanings(context, columns, None)
    ranks = dict(name_columns(context, type_, columns, meanings))
    name = max(ranks, key=ranks.__getitem__, default=None)
    if name is None or ranks[name] <= UNNAMED:
        return None
    return planned(context, type_, name, columns, meanings)


def column_item(header: str) -> str:
    return item_id("unclear_column", name_key(header))


def _meanings(context: Context, columns: list[Senses], decided: TablePlan | None) -> Meanings:
    meanings = {}
    for senses in columns:
        decision = context.decision_on(column_item(senses.column.title))
        if decision and decision.verb in ("column", "reject"):
            meanings[senses] = decision.meaning or Meaning("ignore")
        elif decided and senses.column.title in decided.columns:
            meanings[senses] = decided.columns[senses.column.title]
    return meanings


def _decided_plan(context: Context, type_: str, columns: list[Senses], meanings: Meanings) -> Plan:
    def fitness(senses: Senses) -> float:
        if senses in meanings:
            return inf if meanings[senses].role == "name" else -inf
        return senses.as_name(type_) + UNNAMED * senses.is_key

    return planned(context, type_, max(columns, key=fitness), columns, meanings)

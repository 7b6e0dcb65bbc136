"""Whether a reading of a table is convincing at all, and how it compares with the others."""

from opsgraph.importers.rules.columns.candidates import Candidate
from opsgraph.importers.rules.columns.pairs import names_start
from opsgraph.importers.rules.columns.senses import TYPED, UNNAMED, WORDED, Senses
from opsgraph.importers.rules.lexicon import UNKNOWN
from opsgraph.importers.rules.marks import marks
from opsgraph.importers.rules.plan import Plan
from opsgraph.importers.rules.table import SAMPLE_ROWS, UNIQUE
from opsgraph.importers.rules.wording import has, is_vetoed, words_in
from opsgraph.ontology.context import Context

# A reading earns a point for each column that it explains. These are on the same scale.
_TITLE = 1.5
_LOOKS = 0.6  # won or lost, where the type's names have a usual look
_PER_COLUMN_BEFORE = 0.3
_UNLIKELY, _MOST_UNLIKELY = 2.5, 6.0

_LOG_LIKE = 0.7  # with a smaller share of different rows, a table lists events


def is_convincing(context: Context, found: Candidate) -> bool:
    """The less the name's header says, the more the title, the values and other columns must."""
    plan = found.plan
    if names_start(plan):
        return True
    cells, signs = plan.subject.senses.cells, found.specific + len(plan.own_ties)
    alike = cells.look_like(plan.type)
    if (signs < 2 and not alike and cells.are_labels) or _is_about_something_else(found):
        return False
    if found.rank > TYPED:
        return bool(signs or plan.subject.fields) or _is_bare_list(plan, alike)
    if found.rank > WORDED:
        return signs > 0 or found.titled + alike + bool(plan.subject.fields) > 1
    return _is_shown_by_columns(context, found, signs, alike)


def _is_bare_list(plan: Plan, alike: bool) -> bool:
    """Different names under a header that can mean nothing else, such as "Hostname"."""
    name = plan.subject.senses
    own_word = not any(len(word.named) > 1 or word.ends for word in name.words)
    return own_word and name.is_key and (alike or len(plan.columns) > 1)


def _is_shown_by_columns(context: Context, found: Candidate, signs: int, alike: bool) -> bool:
    """For a name column whose header has no word for the type."""
    plan, declared = found.plan, context.ontology.types[found.plan.type]
    if declared.letterhead and not found.titled:
        return False  # an invoice and a quotation have the same columns
    own = [field for field in plan.subject.fields if not declared.properties[field.key].common]
    typical = any(field.senses.cells.are_typical(plan.type, field.key) for field in own)
    if found.rank > UNNAMED:
        # Ids such as "CHG-12" say that they are something else.
        first = plan.subject.senses.cells.sample[:1]
        numbered = declared.naming == "numbered" and not is_vetoed(words_in(context, first))
        backed = alike or typical or (numbered and signs > 1)
        return found.specific + backed > 1 or (found.titled and signs > 0)
    if found.specific > 1:
        return alike or found.titled or not declared.name_hints
    return signs > 1 and (typical or (found.titled and found.specific > 0))


def _is_about_something_else(found: Candidate) -> bool:
    """In "Job | Server | Owner" the owner is the job's; in a log, one host has many rows."""
    plan, unplaced = found.plan, found.plan.unplaced
    before = plan.columns[: plan.columns.index(plan.subject.senses)]
    keys = [s for s in before if s in unplaced and s.is_key and len(s.cells.sample) > 1]
    if _has_likelier_name(found, keys):
        return True
    if any(not (s.as_name(plan.type) or (found.titled and has(s.words, "ids"))) for s in keys):
        return not found.specific or plan.subject.column.uniqueness < UNIQUE
    strange = sum(UNKNOWN in senses.words for senses in unplaced)
    explained = len(plan.ties) + len(plan.subject.fields)
    if not (found.specific or found.titled) and found.rank <= TYPED and strange > explained:
        return True
    return found.specific < 2 and bool(unplaced) and _repeats_rows(plan)


def _has_likelier_name(found: Candidate, before: list[Senses]) -> bool:
    """An asset's number or a description names the rows only if no unknown column could."""
    plan, name = found.plan, found.plan.subject.senses
    if any(not sense.hinted for sense in name.as_property(plan.type)):
        return any(UNKNOWN in senses.words for senses in before)
    strange = (s for s in plan.unplaced if s.words == {UNKNOWN} and s.is_key)
    by_id = has(name.words, "ids") and found.rank < TYPED
    return by_id and any(senses.cells.look_like(plan.type) for senses in strange)


def _repeats_rows(plan: Plan) -> bool:
    names = zip(*(party.column.cells[:SAMPLE_ROWS] for party in plan.parties), strict=True)
    rows = [row for row in names if row[0]]
    return len(set(rows)) < _LOG_LIKE * len(rows)


def score(context: Context, found: Candidate) -> float:
    plan, name = found.plan, found.plan.subject.senses
    explained = len(plan.ties) + sum(len(party.fields) for party in plan.parties)
    points = explained + found.specific + found.rank + _TITLE * found.titled
    points += name.column.uniqueness
    if marks(context.ontology).likely[plan.type]:
        points += _LOOKS if name.cells.look_like(plan.type) else -_LOOKS
    points -= _role_penalty(plan)
    return points - plan.columns.index(name) * _PER_COLUMN_BEFORE - _rival_penalty(context, found)


def _role_penalty(plan: Plan) -> float:
    """An "Owner" is a row's subject only if nothing else is, least of all what it owns."""
    ends = (end for word in plan.subject.senses.words for end in word.ends)
    roles = {end.relationship for end in ends if not (end.reverse or end.weak)}
    if any(tie.reverse and tie.relationship in roles for tie in plan.ties):
        return _MOST_UNLIKELY
    return _UNLIKELY if roles else 0.0


def _rival_penalty(context: Context, found: Candidate) -> float:
    """Rows with an incident's id are incidents, and a leading key is a likelier subject."""
    if found.specific > 1:
        return 0.0
    rivals = [tie.far for tie in found.plan.ties if tie.reverse]
    keys = [p for p in rivals if p.column.uniqueness == 1 and all(p.column.cells[:SAMPLE_ROWS])]
    if any(context.ontology.types[party.types[0]].naming == "numbered" for party in keys):
        return _MOST_UNLIKELY
    leads = any(party.senses is found.plan.columns[0] and not party.fields for party in keys)
    return _UNLIKELY if leads and found.rank <= TYPED else 0.0

"""The gate's steps in order: guards and fields, the ontology, wholes, and what else is held."""

from collections.abc import Iterator, Sequence
from itertools import chain

from opsgraph.claims import Extraction, Reason
from opsgraph.document import Document
from opsgraph.gate import reasons
from opsgraph.gate.board import Board, Spot
from opsgraph.gate.cases import held_names, links_naming, other_cases, whole_case
from opsgraph.gate.checked import Checked, Disagreement
from opsgraph.gate.cited import CitedClaims
from opsgraph.gate.fields import Fields, LookUp
from opsgraph.gate.language import Language
from opsgraph.gate.quoted import QuotedClaims, Quotes
from opsgraph.gate.restated import drop_restated
from opsgraph.gate.routing import route
from opsgraph.gate.settling import Settling
from opsgraph.gate.verify import Guards, Verifier
from opsgraph.gate.wholes import Whole, find_wholes, is_sound
from opsgraph.ontology.context import Context
from opsgraph.ontology.questions import Question

_REPEAT = Reason(reasons.REPEAT, "a rule has read these lines from their table")


def check(
    document: Document,
    extractions: Sequence[Extraction],
    context: Context,
    *,
    threshold: float,
    look_up: LookUp | None = None,
) -> Checked:
    """Checks all the claims on one document. Those that come back with no `hold` may load.

    The rules' extractions are used up: their lists become those of the result.
    """
    fields = Fields(context.ontology, threshold, look_up)
    verified, disagreements = _verified(document, extractions, fields)
    board = Board(verified)
    questions = route(board, context)
    vouched: list[str] = []
    for settling in _settlings(board, context, fields):
        questions.extend(filter(None, [settling.settle()]))
        vouched.extend(settling.vouched)
    kinds = frozenset(chain.from_iterable(board.link_kinds))
    return Checked(tuple(verified), _distinct(questions), disagreements, tuple(vouched), kinds)


def _settlings(board: Board, context: Context, fields: Fields) -> Iterator[Settling]:
    """Each case must be settled before the next is drawn, which depends on what still is held."""
    wholes = find_wholes(board, context.ontology)
    for whole in wholes:
        if not whole.original and not is_sound(board, whole, context.ontology):
            yield Settling(board, whole_case(board, whole), context, fields)
    drop_restated(board)
    for whole in (whole for whole in wholes if whole.original):
        settling = Settling(board, whole_case(board, whole), context, fields)
        if not _follows_its_original(settling, whole):
            yield settling
        _drop_repeated_lines(board, whole)
    held = board.held()
    for case in list(other_cases(board, held, context)):
        yield Settling(board, case, context, fields)
    _hold_links_to_held_names(board, held)


def _verified(
    document: Document, extractions: Sequence[Extraction], fields: Fields
) -> tuple[list[Extraction], tuple[Disagreement, ...]]:
    language = Language(fields.ontology)
    quotes: Quotes | None = None
    verified, disagreements = [], []
    for extraction in extractions:
        guards: Guards
        if extraction.source == "rule":
            guards = CitedClaims(document, extraction, language, fields)
        else:
            quotes = quotes or Quotes(document, extractions, language)
            guards = QuotedClaims(quotes, extraction)
        verifier = Verifier(document, guards, fields)
        verified.append(verifier.verified(extraction))
        disagreements += verifier.disagreements
    return verified, tuple(disagreements)


def _follows_its_original(settling: Settling, whole: Whole) -> bool:
    """The model's repeat of a held invoice is held with it, and raises no second question."""
    spots = [*whole.original.heads, *whole.original.links] if whole.original else []
    hold = settling.board.get(spots[0]).hold if spots else None
    if hold:
        settling.hold_all(hold.item, hold.reasons[0].message, hold.dismissed)
    return hold is not None


def _drop_repeated_lines(board: Board, whole: Whole) -> None:
    if not (whole.original and whole.original.lines):
        return
    parts = {spot.type for spot in whole.original.lines}
    links = [spot for spot in whole.links if parts.intersection(board.link(spot).end.types)]
    for spot in (*whole.lines, *links):
        if not board.get(spot).hold:
            board.add_reason(spot, _REPEAT, dismissed=True)


def _hold_links_to_held_names(board: Board, held: list[Spot]) -> None:
    """A link would make a node of its end."""
    names = held_names(board, held)
    for spot, name in links_naming(board, names):
        if not board.link(spot).hold:
            why = Reason(reasons.HELD_WITH, f"its {name[0]} is held")
            board.hold(spot, reasons.held([why], names[name].item, names[name].dismissed))


def _distinct(questions: list[Question]) -> tuple[Question, ...]:
    """Two copies of one invoice, or of one table, ask the same."""
    return tuple({question.id: question for question in reversed(questions)}.values())[::-1]

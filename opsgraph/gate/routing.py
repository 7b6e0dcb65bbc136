"""Holds what the ontology has no place for, under one question per cause."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from opsgraph.claims import Item, Reason
from opsgraph.gate.board import Board, Spot, reasons_of
from opsgraph.gate.cases import describe
from opsgraph.gate.reasons import held, shortened
from opsgraph.normalize.values import read_value
from opsgraph.ontology.context import Context
from opsgraph.ontology.model import Property, PropertyKind
from opsgraph.ontology.questions import (
    MAX_EXAMPLES,
    Cause,
    ColumnSample,
    Example,
    Question,
    item_id,
)
from opsgraph.ontology.vocabulary import term

_TELLING_KINDS: tuple[PropertyKind, ...] = ("ip", "email", "date", "integer", "number")
_PROBLEMS: dict[Cause, str] = {
    "unknown_type": "“{}” is not a type in the ontology",
    "unknown_relationship": "“{}” is not a relationship in the ontology",
    "unexpected_ends": "The ontology has no {} from {} to {}",
}


class Gap(NamedTuple):
    cause: Cause
    subject: tuple[str, ...]

    @property
    def id(self) -> str:
        return item_id(self.cause, *map(term, self.subject))


def route(board: Board, context: Context) -> list[Question]:
    gaps: dict[str, Gap] = {}
    waiting: dict[str, list[Spot]] = defaultdict(list)
    for gap, spots in _gaps(board, context):
        gaps.setdefault(gap.id, gap)
        waiting[gap.id] += spots
    questions = []
    for id_, spots in waiting.items():
        gap, decision = gaps[id_], context.decision_on(id_)
        rejected = decision is not None and decision.verb in ("reject", "dismiss")
        problem = _PROBLEMS[gap.cause].format(*map(shortened, gap.subject))
        for spot in spots:
            listed = (Reason(gap.cause, problem), *reasons_of(board.get(spot)))
            board.hold(spot, held(listed, id_, dismissed=rejected))
        if spots and not rejected:
            questions.append(_question(board, context, gap, spots, problem))
    return questions


def _gaps(board: Board, context: Context) -> Iterator[tuple[Gap, list[Spot]]]:
    for number, type_, items in board.items():
        if gap := _type_gap(context, type_):
            spots = [Spot(number, type_, position) for position in range(len(items))]
            values = [s for spot in spots for s in board.with_values(spot)[1:] if board.is_open(s)]
            yield gap, spots + values
    for number, kinds in enumerate(board.link_kinds):
        links = board.extractions[number].relationships
        for kind in sorted(kinds):
            if gap := _link_gap(context, *kind):
                places = (
                    n for n, k in enumerate(links) if (k.types, k.start.types, k.end.types) == kind
                )
                yield gap, [Spot(number, None, position) for position in places]


def _type_gap(context: Context, type_: str) -> Gap | None:
    context.vocabulary.consult(type_)
    return None if type_ in context.ontology.types else Gap("unknown_type", (type_,))


def _link_gap(
    context: Context, types: tuple[str, ...], starts: tuple[str, ...], ends: tuple[str, ...]
) -> Gap | None:
    for candidates in (starts, ends):
        if len(candidates) == 1 and (gap := _type_gap(context, candidates[0])):
            return gap
    if len(types) != 1:
        return None
    context.vocabulary.consult(types[0])
    if types[0] not in context.ontology.relationships:
        return Gap("unknown_relationship", types)
    settled = len(starts) == len(ends) == 1
    if settled and types[0] not in context.vocabulary.relationships_between(starts[0], ends[0]):
        return Gap("unexpected_ends", (*types, *starts, *ends))
    return None


def _question(
    board: Board, context: Context, gap: Gap, spots: list[Spot], problem: str
) -> Question:
    records = [spot for spot in spots if spot.value is None]
    items = [board.item(spot) for spot in records if spot.type is not None]
    links = [board.link(spot) for spot in records if spot.type is None]
    pairs = {(a, b) for link in links for a in link.start.types for b in link.end.types}
    return Question(
        gap.id,
        gap.cause,
        problem,
        len(records),
        tuple(Example(describe(board, s), board.evidence(s)) for s in records[:MAX_EXAMPLES]),
        gap.subject,
        tuple(_columns(items, context)),
        tuple(sorted(pairs)),
    )


def _columns(items: list[Item], context: Context) -> Iterator[ColumnSample]:
    texts: dict[str, list[str]] = defaultdict(list)
    for value in (value for item in items for value in item.values):
        texts[value.key].append(value.text)
    for key, cells in texts.items():
        distinct = list(dict.fromkeys(cells))
        fitting = (
            kind
            for kind in _TELLING_KINDS
            for prop in [Property(kind=kind)]
            if all(read_value(cell, prop, context.ontology.checks) is not None for cell in distinct)
        )
        samples = tuple(distinct[:MAX_EXAMPLES])
        yield ColumnSample(key, next(fitting, "text"), len(distinct) == len(cells), samples)

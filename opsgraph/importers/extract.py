"""One document to its claims: rules and stored replies, then the gate. A pure function."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from msgspec import Struct

from opsgraph.claims import Extraction, Item, Link
from opsgraph.document import Document, Notice
from opsgraph.gate import Checked, check
from opsgraph.importers.answered import presume_as_decided, remapped
from opsgraph.importers.filing import Filing
from opsgraph.importers.identity import qualify
from opsgraph.importers.model.chunks import Chunk, chunks_of
from opsgraph.importers.model.replay import ChunkReading, ModelResult, Stored, replay
from opsgraph.importers.readings import TableReading
from opsgraph.ontology.questions import Question
from opsgraph.ontology.rulings import Rulings


@dataclass(frozen=True)
class Inputs:
    """All that the claims depend on besides the document."""

    rulings: Rulings
    threshold: float
    replies: Stored
    look_up: Callable[[str, str], str | None]


class Summary(Struct, frozen=True):
    """The few numbers that a document's line in a report needs."""

    entities: int
    subjects: int  # of those, the ones that a table has a row about
    relationships: int
    drawn: int  # arrows and frames, which load only if their boxes settle
    waiting: int  # chunks with no reply
    rejected: tuple[str, ...]  # the reason for each rejected reply
    repairs: dict[str, int]
    omissions: dict[str, int]
    prompts: dict[str, int]  # replies in use, by prompt version
    notices: tuple[Notice, ...]


class Report(Struct, frozen=True):
    """What became of each part."""

    tables: list[TableReading]
    chunks: list[ChunkReading]
    passed: dict[int, int]  # claims that passed the gate, by block
    held: dict[int, int]


@dataclass(frozen=True)
class Outcome:
    claims: Filing
    questions: list[Question]
    summary: Summary
    report: Report
    chunks: list[Chunk]
    consulted: set[str]
    checked: Checked


def extract(document: Document, inputs: Inputs) -> Outcome:
    from opsgraph.importers.rules import apply_rules  # slow to load, and most commands need none

    context = inputs.rulings.context()
    rules = apply_rules(document, context)
    chunks = chunks_of(document, rules.read_blocks)
    model = replay(chunks, inputs.replies, context)
    for chunk in chunks if model.extractions else ():
        context.vocabulary.consult(chunk.text)  # the gate takes aliases in prose as cues
    for extraction in model.extractions:
        extraction.relationships = [remapped(link, context) for link in extraction.relationships]
    checked = check(
        document,
        [*rules.extractions, *model.extractions],
        context,
        threshold=inputs.threshold,
        look_up=inputs.look_up,
    )
    extractions = _with_replies_joined(checked.extractions)
    for extraction in extractions:
        qualify(extraction, inputs.rulings)
        presume_as_decided(extraction, inputs.rulings, context)
    claims = Filing(extractions, inputs.rulings)
    passed, held = _tally(extractions)
    return Outcome(
        claims,
        [*rules.questions, *checked.questions],
        _summary(document, extractions, claims, model),
        Report(rules.tables, model.readings, passed, held),
        chunks,
        context.consulted,
        checked,
    )


def _with_replies_joined(extractions: Iterable[Extraction]) -> list[Extraction]:
    """Copies, with all replies as one: where the chunks were cut says nothing about identity."""
    copies, prose = [], Extraction("model", ())
    for extraction in extractions:
        copy = prose
        if extraction.source == "rule":
            copy = Extraction("rule", extraction.blocks, layout=extraction.layout)
            copies.append(copy)
        for type_, items in extraction.entities.items():
            copy.entities.setdefault(type_, []).extend(items)
        copy.relationships.extend(extraction.relationships)
    return [*copies, prose]


def _tally(extractions: Iterable[Extraction]) -> tuple[dict[int, int], dict[int, int]]:
    passed: Counter[int | None] = Counter()
    held: Counter[int | None] = Counter()
    for extraction in extractions:
        if extraction.layout == "diagram":
            continue
        groups: list[Sequence[Item | Link]] = [
            *extraction.entities.values(),
            extraction.relationships,
        ]
        for claims in groups:
            passed.update([claim.evidence.block for claim in claims if claim.hold is None])
            held.update([c.evidence.block for c in claims if c.hold and not c.hold.dismissed])
    return _located(passed), _located(held)


def _located(counts: Counter[int | None]) -> dict[int, int]:
    return {block: count for block, count in counts.items() if block is not None}


def _summary(
    document: Document, extractions: list[Extraction], claims: Filing, model: ModelResult
) -> Summary:
    links = Counter[bool]()
    for extraction in extractions:
        forward = [1 for link in extraction.relationships if not (link.hold or link.fallback)]
        links[extraction.layout == "diagram"] += len(forward)
    readings = model.readings
    return Summary(
        entities=claims.stated,
        subjects=len(claims.subjects),
        relationships=links[False],
        drawn=links[True],
        waiting=sum(reading.state == "waiting" for reading in readings),
        rejected=tuple(reading.reason for reading in readings if reading.state == "rejected"),
        repairs=Counter(repair.code for reading in readings for repair in reading.repairs),
        omissions=Counter(left.code for reading in readings for left in reading.omissions),
        prompts=Counter(reading.prompt for reading in readings if reading.state == "accepted"),
        notices=document.notices,
    )

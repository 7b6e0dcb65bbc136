"""Open items as a reviewer sees them: the reason, the sources, and the choices."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import get_args

from opsgraph.answers.citations import Citation, Surroundings
from opsgraph.answers.facts import Facts
from opsgraph.ledger import findings, sources
from opsgraph.ontology.questions import KINDS, Cause, Example, Kind, Question
from opsgraph.review.answer import VERBS, Answer, AnswerVerb
from opsgraph.review.item import OpenItem
from opsgraph.review.proposals import Proposal, propose

EXAMPLES_SHOWN = 8


@dataclass(frozen=True)
class ReviewItem:
    id: str
    kind: Kind
    cause: Cause
    summary: str
    count: int  # of rows, claims or entities behind it
    documents: list[str]
    verbs: tuple[AnswerVerb, ...]


@dataclass(frozen=True)
class ShownExample:
    text: str
    problem: str
    path: str  # set if the value can be corrected
    stated: str
    source: Citation
    surroundings: Surroundings


@dataclass(frozen=True)
class Choice:
    """An answer that needs no typing."""

    label: str
    answer: Answer
    suggested: bool = False


@dataclass(frozen=True)
class ItemDetail:
    item: ReviewItem
    examples: list[ShownExample]
    choices: list[Choice]
    proposal: Proposal | None = None
    targets: list[str] = field(default_factory=list)  # what `map` may name


def open_items(facts: Facts, kind: Kind | None = None) -> list[ReviewItem]:
    """Types first, since deciding those may settle the rest; then the largest."""
    counts = findings.counts(facts.connection)
    questions = findings.first_questions(facts.connection, counts.keys() - facts.rulings.dismissed)
    names = sources.documents_of(facts.connection, {s for by in counts.values() for s in by})
    items = [
        _listed(question, counts[id_], names)
        for id_, question in questions.items()
        if kind in (None, KINDS[question.cause])
    ]
    return sorted(items, key=lambda item: (get_args(Kind).index(item.kind), -item.count, item.id))


def _listed(question: Question, counts: dict[int, int], names: dict[int, list[str]]) -> ReviewItem:
    cause = question.cause
    two_sided = cause in ("conflict", "near_match", "replacement")
    count = min(counts.values()) if two_sided else sum(counts.values())
    documents = sorted(name for source in counts for name in names.get(source, ()))
    return ReviewItem(
        question.id, KINDS[cause], cause, question.summary, count, documents, VERBS[cause]
    )


def detail(item: OpenItem) -> ItemDetail:
    facts, question = item.facts, item.question
    counts = findings.counts(facts.connection, question.id)[question.id]
    listed = _listed(question, counts, sources.documents_of(facts.connection, counts))
    examples = [
        ShownExample(
            example.text,
            example.problem,
            example.path,
            "" if question.cause == "conflict" else example.stated,
            facts.citer.cite(source, example.evidence),
            facts.citer.surroundings(source, example.evidence),
        )
        for source, example in _examples(item, listed)
    ]
    proposal = propose(item) if listed.kind == "type" else None
    choices = _type_choices(question, proposal) if proposal else _choices(item)
    return ItemDetail(listed, examples, list(choices), proposal, _targets(item))


def _examples(item: OpenItem, listed: ReviewItem) -> list[tuple[int, Example]]:
    if listed.cause != "conflict":
        every = [(f.source, example) for f in item.some for example in f.question.examples]
        return every[: max(EXAMPLES_SHOWN, len(item.question.examples))]
    # Each side's finding holds both passages, in the order of the documents in `subject`.
    names = sources.documents_of(item.facts.connection, {finding.source for finding in item.some})
    source_of = {name: source for source, listed in names.items() for name in listed}
    questions = list(dict.fromkeys(finding.question for finding in item.some))
    return [
        (source_of[document], example)
        for question in questions[: EXAMPLES_SHOWN // 2]
        for document, example in zip(question.subject[1:], question.examples, strict=True)
        if document in source_of
    ]


def _targets(item: OpenItem) -> list[str]:
    question, ontology = item.question, item.facts.rulings.ontology
    match question.cause:
        case "unknown_type" | "untyped_table":
            return list(ontology.types)
        case "unknown_relationship" | "unexpected_ends":
            return list(ontology.relationships)
        case "unsettled":
            return list(question.subject)
        case "unclear_column":
            type_, declared = question.subject[0], ontology.relationships.items()
            forward = [name for name, r in declared if any(a == type_ for a, _ in r.pairs)]
            backward = [f"<{name}" for name, r in declared if any(b == type_ for _, b in r.pairs)]
            own = ontology.types[type_].properties if type_ in ontology.types else ()
            return [*own, *forward, *backward]
        case _:
            return []


def _choices(item: OpenItem) -> Iterator[Choice]:
    question, subject = item.question, item.question.subject
    match question.cause:
        case "held_claim" | "retired":
            yield Choice("Load it as stated", Answer("accept"))
        case "date_order":
            yield Choice("The day comes first (31/12)", Answer("correct", "dmy"))
            yield Choice("The month comes first (12/31)", Answer("correct", "mdy"))
        case "conflict":
            yield from _sides(question)
        case "unsettled":
            said = "It is also a" if len(subject) == 1 else "Each of these is a"
            yield from (Choice(f"{said} {type_}", Answer("map", type_)) for type_ in subject)
        case "namesake":
            for number, entity in enumerate(item.namesakes, 1):
                known = [str(v) for key, v in entity.properties.items() if not key.startswith("_")]
                yield Choice(", ".join(reversed(known)), Answer("choose", str(number)))
        case "near_match":
            for side, name in enumerate(subject, 1):
                yield Choice(f'The same; call it "{name}"', Answer("merge", str(side)))
        case "replacement":
            for side, name in enumerate(_told_apart(*subject), 1):
                yield Choice(f"{name} replaces the other", Answer("replace", str(side)))
    if "dismiss" in VERBS[question.cause]:
        labels = {"near_match": "They are different", "replacement": "Both are current"}
        yield Choice(labels.get(question.cause, "Leave it out of the graph"), Answer("dismiss"))


def _sides(conflict: Question) -> Iterator[Choice]:
    first, second = conflict.subject[1:]
    within_one = ("The earlier place", "The later place")
    names = within_one if first == second else _told_apart(first, second)
    for side, (name, example) in enumerate(zip(names, conflict.examples, strict=True), 1):
        yield Choice(f"{name} is right ({example.text})", Answer("choose", str(side)))


def _type_choices(question: Question, proposal: Proposal) -> Iterator[Choice]:
    promote = {
        "unexpected_ends": f"Allow {proposal.name} between these types",
        "unclear_column": f"Keep it as the property {proposal.name}",
    }.get(question.cause, f"Promote it as {proposal.name}")
    yield Choice(promote, Answer("promote"), proposal.advice == "promote")
    if proposal.like:
        yield Choice(
            f"It means {proposal.like}", Answer("map", proposal.like), proposal.advice == "map"
        )
    yield Choice(
        "Reject it; its text stays searchable", Answer("reject"), proposal.advice == "reject"
    )


def _told_apart(*documents: str) -> tuple[str, ...]:
    """File names, or whole paths if those are alike."""
    names = tuple(PurePath(document).name for document in documents)
    return names if len(set(names)) == len(names) else documents

"""Turns an answer into the decision that the log keeps."""

from collections.abc import Sequence
from itertools import chain
from pathlib import PurePath

from msgspec.structs import replace

from opsgraph.answers.facts import Facts
from opsgraph.errors import UsageError
from opsgraph.graph.settle import SPLIT
from opsgraph.ledger import claims, documents, sources
from opsgraph.ledger.findings import NAME_OWNER
from opsgraph.ontology.questions import Decision, Preference, item_id
from opsgraph.review.answer import VERBS, Answer
from opsgraph.review.item import OpenItem
from opsgraph.review.type_decisions import decide_type, declared_type
from opsgraph.text import name_key


def decision_for(item: OpenItem, answer: Answer) -> Decision:
    question = item.question
    if answer.verb not in VERBS[question.cause]:
        raise UsageError(
            f"Item {question.id} does not take `{answer.verb}`.",
            f"It takes: {', '.join(VERBS[question.cause])}.",
        )
    return replace(_decision(item, answer), summary=question.summary, scope=question.scope)


def _decision(item: OpenItem, answer: Answer) -> Decision:
    question = item.question
    match answer.verb, question.cause:
        case "dismiss", "replacement":
            return Decision(item=question.id, verb="dismiss", documents=question.subject)
        case "dismiss", "namesake":
            about, first = (item.key, *question.subject), item.documents[0]
            return Decision(item=question.id, verb="dismiss", names=about, documents=(first,))
        case ("accept" | "dismiss" | "reject") as verb, _:
            shown = item.findings if question.scope else ()
            covers = {fault for finding in shown for fault in finding.question.covers}
            return Decision(item=question.id, verb=verb, covers=tuple(sorted(covers)))
        case "correct", "date_order":
            order = ("dmy", "mdy")[_side(answer.target, ("dmy", "mdy"))]
            return Decision(item=question.id, verb="correct", answer=order)
        case "correct", _:
            return _correction(item, answer)
        case "choose", "conflict":
            return _choice(item, answer)
        case "choose", _:
            meant = item.namesakes[_side(answer.target, [e.qualifier for e in item.namesakes])]
            return Decision(
                item=question.id,
                verb="identify",
                answer=meant.qualifier,
                names=(item.key,),
                documents=tuple(item.documents),
            )
        case "merge", _:
            kept = _side(answer.target or "1", question.subject)
            keys = [item.facts.rulings.key_of(name) for name in question.subject]
            return Decision(item=question.id, verb="merge", names=(keys[1 - kept], keys[kept]))
        case "replace", _:
            kept = _side(answer.target, question.subject)
            pair = question.subject[1 - kept], question.subject[kept]
            return Decision(item=question.id, verb="replace", documents=pair, answer=pair[1])
        case "map", "unsettled":
            return _typing(item, answer)
        case _:
            return decide_type(item, answer)


def _side(target: str, sides: Sequence[str]) -> int:
    """A side by its number, its name, or its file's name."""
    wanted = name_key(target)
    named = [
        position
        for position, side in enumerate(sides)
        if wanted in (name_key(side), name_key(PurePath(side.removeprefix(documents.UPLOAD)).name))
    ]
    if wanted in map(str, range(1, len(sides) + 1)):
        return int(wanted) - 1
    if len(named) != 1:
        listed = "; ".join(f"{number} for {side}" for number, side in enumerate(sides, 1))
        raise UsageError("Say which one.", f"Give {listed}.")
    return named[0]


def _correction(item: OpenItem, answer: Answer) -> Decision:
    examples = [example for finding in item.some for example in finding.question.examples]
    paths = list(dict.fromkeys(example.path for example in examples if example.path))
    faulty = list(dict.fromkeys(e.path for e in examples if e.path and e.problem))
    if answer.path:
        meant = [p for p in paths if p == answer.path] or [p for p in paths if answer.path in p]
    else:
        meant = faulty or paths
    if not paths:
        raise UsageError("This item has no value to correct.", "Accept or dismiss it.")
    if len(meant) != 1:
        raise UsageError("Say which value.", f"Give one of these as the path: {'; '.join(paths)}")
    if not answer.target.strip():
        raise UsageError("Give the right value.")
    example = next(example for example in examples if example.path == meant[0])
    return Decision(
        item=item.question.id,
        verb="correct",
        corrections={example.path: answer.target},
        stated={example.path: example.original or example.stated},
    )


def _choice(item: OpenItem, answer: Answer) -> Decision:
    field, *sides = item.question.subject
    kept = _side(answer.target, sides)
    only = {item.facts.rulings.key_of(name) for name in answer.names}
    preferences = {
        Preference(key, field, examples[kept].stated, examples[1 - kept].stated): None
        for finding in item.findings
        for key, examples in [(finding.owner.removeprefix(NAME_OWNER), finding.question.examples)]
        if not only or key in only
    }
    if not preferences:
        raise UsageError(f"This item is not about {' or '.join(answer.names)}.")
    return Decision(
        item=item.question.id, verb="choose", answer=sides[kept], preferences=tuple(preferences)
    )


def _typing(item: OpenItem, answer: Answer) -> Decision:
    question, rulings = item.question, item.facts.rulings
    is_contradiction = len(question.subject) == 1  # the model's type against the tables'
    default = question.subject[0] if is_contradiction else ""
    type_ = declared_type(answer.target or default, rulings.ontology)
    if type_ not in question.subject:
        raise UsageError(f"These names can be {' or '.join(question.subject)}, not {type_}.")
    names = (item.key,) if is_contradiction else tuple(map(rulings.key_of, answer.names))
    return Decision(item=question.id, verb="map", answer=type_, needs=(type_,), names=names)


def merge_decision(facts: Facts, name: str, into: str) -> Decision:
    (key, these), (kept, those) = facts.find(name), facts.find(into)
    for text, entities in ((name, these), (into, those)):
        if not entities:
            raise facts.not_found(text)
    if key == kept:
        raise UsageError(f'"{name}" and "{into}" are one name already.')
    shared = {entity.type for entity in these} & {entity.type for entity in those}
    if not shared:
        raise UsageError(f'"{name}" is a {these[0].type} and "{into}" is a {those[0].type}.')
    return Decision(
        item=item_id("near_match", min(shared), *sorted((key, kept))),
        verb="merge",
        summary=f'"{name}" is another name of "{into}"',
        names=(key, kept),
    )


def split_decision(facts: Facts, name: str, in_documents: Sequence[str]) -> Decision:
    key, entities = facts.find(name)
    if not entities:
        raise facts.not_found(name)
    named = sorted({documents.find(facts.connection, text).name for text in in_documents})
    stating = claims.sources_naming(facts.connection, [key])[key]
    where = set(chain.from_iterable(sources.documents_of(facts.connection, stating).values()))
    if not named or not set(named) < where:
        raise UsageError(
            f'To split "{name}", give some of the documents that name it, but not all.',
            f"They are: {'; '.join(sorted(where)[:20])}",
        )
    return Decision(
        item=item_id("namesake", key, *named),
        verb="identify",
        summary=f'"{name}" is another entity in {" and ".join(named)}',
        answer=SPLIT + named[0],
        names=(key,),
        documents=tuple(named),
    )

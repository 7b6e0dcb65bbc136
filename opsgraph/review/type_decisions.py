"""Promoting and mapping: what an answer to a `type` item adds to the ontology."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from opsgraph.errors import UsageError
from opsgraph.ontology.load import Tree, overlay
from opsgraph.ontology.model import Ontology
from opsgraph.ontology.questions import ColumnSample, Decision, Meaning, TablePlan, item_id
from opsgraph.ontology.vocabulary import Vocabulary, term
from opsgraph.review.answer import Answer
from opsgraph.review.item import OpenItem
from opsgraph.review.proposals import Proposal, Triple, propose
from opsgraph.text import name_key


@dataclass
class _Extension:
    ontology: Ontology
    tree: Tree = field(default_factory=dict)
    needs: set[str] = field(default_factory=set)

    def add(self, section: str, name: str, entry: Tree) -> None:
        if name in getattr(self.ontology, section):
            self.needs.add(name)
        self.tree = overlay(self.tree, {section: {name: entry}})

    def relate(self, triples: Iterable[Triple]) -> None:
        for start, name, end in triples:
            declared = self.ontology.relationships.get(name)
            self.needs |= {start, end, name} & {*self.ontology.types, *self.ontology.relationships}
            if declared is None or (start, end) not in declared.pairs:
                self.add("relationships", name, {"also": [[start, end]]})

    def decision(self, item: str, given: Answer, **more: object) -> Decision:
        fields: Tree = {"extension": self.tree, "needs": tuple(sorted(self.needs)), **more}
        return Decision(item=item, verb="promote" if given.verb == "promote" else "map", **fields)


def decide_type(item: OpenItem, answer: Answer) -> Decision:
    """`answer` promotes or maps."""
    question, ontology = item.question, item.facts.rulings.ontology
    proposal, extension = propose(item), _Extension(ontology)
    target = answer.target or (proposal.name if answer.verb == "promote" else proposal.like)
    if question.cause == "unclear_column":
        return column_decision(question.subject[1], target, ontology)
    if question.cause in ("unknown_relationship", "unexpected_ends"):
        return _decide_relationship(item, answer, target, proposal)

    if answer.verb == "map":
        target = declared_type(target, ontology)
        extension.needs.add(target)
    elif Vocabulary(ontology).type_named(target):
        raise UsageError(
            f"{target} is a type already.", "Map the item to it, or give another name."
        )
    else:
        extension.add("types", target, {"description": f"Promoted from: {question.subject[0]}"})
    if question.cause == "untyped_table":
        plan = _plan(item, answer, target, proposal, extension)
        return extension.decision(question.id, answer, plan=plan, answer=target)

    extension.add("types", target, {"aliases": [question.subject[0]]})
    if answer.verb == "promote":
        samples = [column for finding in item.some for column in finding.question.columns]
        _declare_columns(target, proposal.columns | answer.columns, samples, extension)
        renamed = {proposal.name: target}
        extension.relate(
            (renamed.get(a, a), r, renamed.get(b, b)) for a, r, b in proposal.relationships
        )
    return extension.decision(question.id, answer, answer=target)


def _decide_relationship(
    item: OpenItem, answer: Answer, target: str, proposal: Proposal
) -> Decision:
    question, ontology = item.question, item.facts.rulings.ontology
    extension, spelt = _Extension(ontology), question.subject[0]
    is_unknown = question.cause == "unknown_relationship"
    if answer.verb == "map":
        found = Vocabulary(ontology).relationship_named(target)
        if found is None:
            raise _not_among("relationship", target, ontology.relationships)
        target, reverse = found[0], answer.reverse != found[1]
        extension.needs.add(target)
        if is_unknown:
            extension.add(
                "relationships", target, {"reverse_aliases" if reverse else "aliases": [spelt]}
            )
        else:
            start, end = question.subject[:0:-1] if reverse else question.subject[1:]
            if (start, end) not in ontology.relationships[target].pairs:
                raise UsageError(f"{target} does not run from {start} to {end}.", "Try --reverse.")
        return extension.decision(question.id, answer, answer=target, reverse=reverse)
    if not is_unknown and target != proposal.name:
        raise UsageError(f"Promoting lets {spelt} join these types, and takes no other name.")
    extension.relate((start, target, end) for start, _, end in proposal.relationships)
    if is_unknown:
        extension.add("relationships", target, {"aliases": [spelt]})
    return extension.decision(question.id, answer, answer=target)


def _plan(
    item: OpenItem, answer: Answer, type_: str, proposal: Proposal, extension: _Extension
) -> TablePlan:
    samples = item.question.columns
    key = _header(answer.key or proposal.key, samples)
    wanted = {_header(header, samples): meaning for header, meaning in answer.columns.items()}
    if answer.verb == "promote":
        wanted = proposal.columns | wanted
    wanted.pop(key, None)
    return TablePlan(
        type_, {key: Meaning("name"), **_declare_columns(type_, wanted, samples, extension)}
    )


def _declare_columns(
    type_: str, wanted: Mapping[str, str], samples: Iterable[ColumnSample], extension: _Extension
) -> dict[str, Meaning]:
    kinds = {sample.header: sample.kind for sample in samples}
    existing = extension.ontology.types.get(type_)
    meanings = {}
    for header, text in wanted.items():
        name, _, others = text.partition(":")
        meaning = meanings[header] = _meaning_of(name, extension.ontology, declares=bool(others))
        if meaning.role == "name":
            raise UsageError(f'"{header}" cannot be the name too.', "Give it as the key column.")
        if meaning.role == "property" and not (existing and meaning.key in existing.properties):
            # A `common` property is no sign of its type, so other tables are read as before.
            declared = {"kind": kinds.get(header, "text"), "aliases": [header], "common": True}
            extension.add("types", type_, {"properties": {meaning.key: declared}})
        for other in _far_ends(type_, meaning, others, extension.ontology):
            start, end = (other, type_) if meaning.reverse else (type_, other)
            extension.relate([(start, meaning.key, end)])
    return meanings


def _far_ends(type_: str, meaning: Meaning, given: str, ontology: Ontology) -> list[str]:
    """The types that a column newly joins `type_` to: those given, or else its relationship's."""
    if given or meaning.role != "relationship":
        named = filter(None, given.split(","))
        return [other if other == type_ else declared_type(other, ontology) for other in named]
    pairs = sorted(ontology.relationships[meaning.key].pairs)
    is_joined = any(pair[meaning.reverse] == type_ for pair in pairs)
    return [] if is_joined else [pair[not meaning.reverse] for pair in pairs]


def _meaning_of(text: str, ontology: Ontology, declares: bool = False) -> Meaning:
    name, reverse = text.strip().removeprefix("<"), text.strip().startswith("<")
    if not name:
        raise UsageError("Say what the column means: name, ignore, a property or a relationship.")
    if name in ("name", "ignore"):
        return Meaning("name" if name == "name" else "ignore")
    if declares or name in ontology.relationships:
        return Meaning("relationship", name, reverse)
    if reverse or (name.isascii() and name.isupper()):
        raise _not_among("relationship", name, ontology.relationships)
    if not name.isidentifier() or name.startswith("_"):
        raise UsageError(f'"{name}" cannot name a property.', "Use letters, digits and _.")
    return Meaning("property", name)


def column_decision(header: str, meaning: str, ontology: Ontology) -> Decision:
    return Decision(
        item=item_id("unclear_column", name_key(header)),
        verb="column",
        summary=f'What columns headed "{header}" mean',
        meaning=_meaning_of(meaning, ontology),
        answer=meaning,
    )


def declared_type(text: str, ontology: Ontology) -> str:
    found = Vocabulary(ontology).type_named(text)
    if found is None:
        raise _not_among("type", text, ontology.types)
    return found


def _header(text: str, samples: Iterable[ColumnSample]) -> str:
    headers = [sample.header for sample in samples]
    for header in sorted(headers, key=lambda header: header != text):
        if term(header) == term(text):
            return header
    raise _not_among("column", text, headers)


def _not_among(what: str, text: str, choices: Iterable[str]) -> UsageError:
    cause = f'There is no {what} "{text}".' if text else f"Name a {what}."
    return UsageError(cause, f"Choose from: {', '.join(choices)}.")

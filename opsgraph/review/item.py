"""One open review item, gathered from the findings that share its id."""

from dataclasses import dataclass
from functools import cached_property

from opsgraph.answers.facts import Facts
from opsgraph.errors import NotFoundError
from opsgraph.ledger import findings, sources
from opsgraph.ledger.findings import NAME_OWNER, Finding
from opsgraph.ledger.resolved import Entity
from opsgraph.ontology.questions import Question
from opsgraph.text import storable

FINDINGS_SHOWN = 40


@dataclass(frozen=True)
class OpenItem:
    facts: Facts
    some: list[Finding]  # the first few

    @property
    def question(self) -> Question:
        return self.some[0].question

    @property
    def key(self) -> str:
        """The name that it is about, if resolving raised it."""
        return self.some[0].owner.removeprefix(NAME_OWNER)

    @cached_property
    def findings(self) -> list[Finding]:
        return findings.of_item(self.facts.connection, self.question.id)

    @cached_property
    def documents(self) -> list[str]:
        counts = findings.counts(self.facts.connection, self.question.id)[self.question.id]
        named = sources.documents_of(self.facts.connection, counts)
        return sorted(name for names in named.values() for name in names)

    @cached_property
    def namesakes(self) -> list[Entity]:
        entities = self.facts.find(self.key)[1]
        return [entity for entity in entities if entity.type == self.question.subject[0]]


def open_item(facts: Facts, id_: str) -> OpenItem:
    id_ = storable(id_)
    some = findings.of_item(facts.connection, id_, FINDINGS_SHOWN)
    # Findings outlive their source for the moment until their names are resolved again.
    current = sources.digests_of(facts.connection, {finding.source for finding in some})
    some = [finding for finding in some if finding.source in current]
    if some and id_ not in facts.rulings.dismissed:
        return OpenItem(facts, some)
    if id_ in facts.rulings.by_item:
        raise NotFoundError(
            f"Item {id_} is decided already.", f"`opsgraph review undo {id_}` opens it again."
        )
    raise NotFoundError(f"There is no open item {id_}.", "`opsgraph review list` shows them.")

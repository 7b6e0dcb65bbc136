"""All that one extraction may know besides its document."""

from collections.abc import Mapping, Sequence

from opsgraph.ontology.model import Ontology
from opsgraph.ontology.questions import Decision
from opsgraph.ontology.vocabulary import Vocabulary


class Context:
    """The ontology and the decisions, with a note of what was asked of them.

    After a decision, only the documents that asked about something it changed are extracted
    again. So stages look words up through `vocabulary`, and decisions through `decisions_on`.
    """

    def __init__(
        self, ontology: Ontology, decisions: Mapping[str, Sequence[Decision]] | None = None
    ) -> None:
        self.ontology = ontology
        self.vocabulary = Vocabulary(ontology)
        self._decisions = decisions or {}
        self._items: set[str] = set()

    def decisions_on(self, item: str) -> Sequence[Decision]:
        """The decisions in force on a review item, oldest first."""
        self._items.add(item)
        return self._decisions.get(item, ())

    def decision_on(self, item: str) -> Decision | None:
        decisions = self.decisions_on(item)
        return decisions[-1] if decisions else None

    def decisions_in(self, scope: str) -> list[Decision]:
        """Those on every item that a column's failing cells have made, oldest first."""
        self._items.add(scope)
        found = (d for made in self._decisions.values() for d in made if d.scope == scope)
        return sorted(found, key=lambda decision: decision.number)

    @property
    def consulted(self) -> set[str]:
        return self._items | self.vocabulary.consulted

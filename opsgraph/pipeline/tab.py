"""One import's account with the model: what it may spend, has spent, and went without."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from opsgraph.importers.model import prices
from opsgraph.importers.model.chunks import Chunk
from opsgraph.importers.model.prompt import prompt_version
from opsgraph.importers.model.replay import usable
from opsgraph.importers.model.reply import Reply
from opsgraph.ledger import replies
from opsgraph.pipeline.store import Progress, Store

if TYPE_CHECKING:
    from opsgraph.importers.model.client import ModelClient


@dataclass(frozen=True)
class Terms:
    budget_usd: float
    batch: bool = False
    daily_budget: bool = False  # its calls also count against the budget for 24 hours


class Tab:
    def __init__(
        self, store: Store, client: "ModelClient", terms: Terms, progress: Progress
    ) -> None:
        self.store, self.client, self.terms, self.progress = store, client, terms, progress
        self.expected = self.calls = 0
        self.cost_usd = 0.0
        self.failures: dict[str, str] = {}  # by chunk, as is the next
        self.over_budget: dict[str, str] = {}
        with store.ledger.read() as connection:
            self._ontology = store.rulings(connection).ontology
        self._prompt = prompt_version(self._ontology)

    def is_due(self, chunk: Chunk) -> bool:
        """Another command may have stored its reply, batched it, or removed its document."""
        with self.store.ledger.read() as connection:
            stored = replies.current(connection, [chunk.key]).get(chunk.key)
            answered = stored is not None and stored.prompt == self._prompt and usable(stored)
            batched = replies.batches_holding(connection, [chunk.key])
            return not (answered or batched) and replies.is_wanted(connection, chunk.key)

    def price(self, chunk: Chunk) -> float:
        model = self.store.settings.model
        return prices.estimate([chunk], self._ontology, model, self.terms.batch).usd

    def affords(self, usd: float) -> bool:
        return self.cost_usd + usd <= self.terms.budget_usd

    def go_without(self, chunk: Chunk) -> None:
        budget = self.terms.budget_usd
        self.over_budget[chunk.key] = f"The budget of ${budget:g} for one import is spent."

    def count(self, reply: Reply) -> None:
        self.failures.pop(reply.chunk, None)  # of an earlier run's batch
        self.calls += 1
        self.cost_usd += reply.cost_usd
        self.progress("Reading prose", self.calls, max(self.calls, self.expected))

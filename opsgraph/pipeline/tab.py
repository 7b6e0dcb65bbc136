"""One import's account with the model: what it may spend, has spent, and went without."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from opsgraph.importers.model import prices
from opsgraph.importers.model.chunks import Chunk
from opsgraph.importers.model.reply import Reply
from opsgraph.pipeline.store import Progress, Store

if TYPE_CHECKING:
    from opsgraph.importers.model.client import ModelClient


@dataclass(frozen=True)
class Terms:
    budget_usd: float
    reread: bool = False
    batch: bool = False
    daily_budget: bool = False  # its calls also count against the budget for 24 hours


@dataclass
class Tab:
    store: Store
    client: "ModelClient"
    terms: Terms
    progress: Progress
    is_due: Callable[[Chunk], bool]
    expected: int = 0
    calls: int = 0
    cost_usd: float = 0.0
    failures: dict[str, str] = field(default_factory=dict)  # by chunk, as is the next
    over_budget: dict[str, str] = field(default_factory=dict)

    def price(self, chunk: Chunk) -> float:
        with self.store.ledger.read() as connection:
            ontology = self.store.rulings(connection).ontology
        return prices.estimate([chunk], ontology, self.store.settings.model, self.terms.batch).usd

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

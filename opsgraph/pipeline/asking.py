"""Gets the replies that documents still lack, within the budget, storing each as it comes."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field

from sqlalchemy import Connection

from opsgraph.errors import NotFoundError, OpsgraphError
from opsgraph.importers.model import prices
from opsgraph.importers.model.chunks import Chunk
from opsgraph.importers.model.prompt import prompt_version
from opsgraph.importers.model.replay import replay, usable
from opsgraph.importers.model.reply import Reply
from opsgraph.ledger import replies
from opsgraph.pipeline.store import Progress, Store

FAILURES_IN_A_ROW = 3  # each after its own retries; then the API counts as down
LONGEST_POLL_SECONDS = 60


@dataclass
class Asked:
    """What one run of asking came to."""

    calls: int = 0
    cost_usd: float = 0.0
    failures: dict[str, str] = field(default_factory=dict)  # by content
    over_budget: set[str] = field(default_factory=set)  # contents


def chunks_to_ask(
    store: Store, connection: Connection, chunks: Sequence[Chunk], reread: bool
) -> list[Chunk]:
    if not chunks:
        return []
    rulings = store.rulings(connection)
    prompt = prompt_version(rulings.ontology) if reread else ""

    def good_enough(keys: Sequence[str]) -> dict[str, Reply]:
        stored = replies.current(connection, keys).items()
        return {k: r for k, r in stored if not (reread and r.prompt != prompt and usable(r))}

    return replay(chunks, good_enough, rulings.context()).wanted


class Asker:
    def __init__(
        self,
        store: Store,
        progress: Progress,
        *,
        budget_usd: float,
        batch: bool = False,
        before_call: Callable[[], None] | None = None,
    ) -> None:
        from opsgraph.importers.model.client import ModelClient

        self._store, self._progress, self._budget, self._batch = store, progress, budget_usd, batch
        with store.ledger.read() as connection:
            self._rulings = store.rulings(connection)
        self._client = ModelClient(store.settings, self._rulings.ontology, before_call)
        self._prompt = prompt_version(self._rulings.ontology)
        self._holders: dict[str, set[str]] = {}  # each chunk met so far, and its contents
        self._given_up = ""
        self._failures_in_a_row = 0
        self._done = 0
        self.asked = Asked()

    def ask(self, wanted: Mapping[str, Sequence[Chunk]]) -> Asked:
        """`wanted` is by content. No chunk is asked for twice; a cut-off one is asked in halves."""
        try:
            chunks = self._new(wanted.items())
            while chunks:
                self._collect_batches(chunks)  # sent by an earlier run
                due = [chunk for chunk in chunks if self._is_due(chunk)]
                (self._ask_in_batch if self._batch else self._ask_at_once)(due)
                chunks = self._new(self._smaller(chunks))
        finally:
            self._client.close()
        return self.asked

    def _new(self, wanted: Iterable[tuple[str, Sequence[Chunk]]]) -> list[Chunk]:
        new = []
        with self._store.ledger.write() as connection:
            for digest, chunks in wanted:
                replies.note_chunks(connection, digest, (chunk.key for chunk in chunks))
                for chunk in chunks:
                    if chunk.key not in self._holders:
                        new.append(chunk)
                    self._holders.setdefault(chunk.key, set()).add(digest)
        return new

    def _smaller(self, chunks: Sequence[Chunk]) -> list[tuple[str, Sequence[Chunk]]]:
        with self._store.ledger.read() as connection:
            return [
                (digest, wanted)
                for chunk in chunks
                if (wanted := chunks_to_ask(self._store, connection, [chunk], reread=False))
                for digest in self._holders[chunk.key]
            ]

    def _is_due(self, chunk: Chunk) -> bool:
        """Another command may have stored its reply, batched it, or removed its document."""
        with self._store.ledger.read() as connection:
            stored = replies.current(connection, [chunk.key]).get(chunk.key)
            answered = stored is not None and stored.prompt == self._prompt and usable(stored)
            batched = replies.batches_holding(connection, [chunk.key])
            return not (answered or batched) and replies.is_wanted(connection, chunk.key)

    def _price(self, chunk: Chunk) -> float:
        model = self._store.settings.model
        return prices.estimate([chunk], self._rulings.ontology, model, self._batch).usd

    def _ask_at_once(self, chunks: Sequence[Chunk]) -> None:
        width = self._store.settings.concurrency
        under_way: dict[Future[Reply | None], tuple[Chunk, float]] = {}

        def await_one() -> None:
            for future in wait(under_way, return_when=FIRST_COMPLETED).done:
                self._note(under_way.pop(future)[0].key, future)

        def affordable(price: float) -> bool:
            promised = sum(price for _, price in under_way.values())
            return self.asked.cost_usd + promised + price <= self._budget

        with ThreadPoolExecutor(width, "model") as pool:
            for chunk in chunks:
                price = self._price(chunk)
                while under_way and (len(under_way) >= width or not affordable(price)):
                    await_one()
                if self._given_up:
                    self._fail(chunk.key, self._given_up)
                elif affordable(price):
                    under_way[pool.submit(self._read, chunk)] = chunk, price
                else:
                    self.asked.over_budget |= self._holders[chunk.key]
            while under_way:
                await_one()

    def _read(self, chunk: Chunk) -> Reply | None:
        """Stores the reply in the calling thread, so that an interrupt does not lose it."""
        if not self._is_due(chunk):
            return None
        reply = self._client.read(chunk)
        with self._store.ledger.write() as connection:
            replies.store(connection, reply)
        return reply

    def _note(self, chunk: str, future: Future[Reply | None]) -> None:
        try:
            self._count(future.result())
            self._failures_in_a_row = 0
        except OpsgraphError as error:
            self._fail(chunk, str(error))
            self._failures_in_a_row += 1
            if self._failures_in_a_row >= FAILURES_IN_A_ROW:
                self._given_up = str(error)

    def _count(self, reply: Reply | None) -> None:
        if reply:
            self.asked.calls += 1
            self.asked.cost_usd += reply.cost_usd
        self._done += 1
        self._progress("Reading prose", self._done, max(self._done, len(self._holders)))

    def _fail(self, chunk: str, reason: str) -> None:
        self.asked.failures |= dict.fromkeys(self._holders.get(chunk, ()), reason)

    def _ask_in_batch(self, chunks: Sequence[Chunk]) -> None:
        sent = list(self._within_budget(chunks))
        unsent = {chunk.key for chunk in sent}
        reason = "The batch was not accepted."
        try:
            for batch in self._client.submit_batch(sent):
                with self._store.ledger.write() as connection:
                    replies.note_batch(connection, batch)
                unsent -= set(batch.chunks)
        except OpsgraphError as error:
            reason = str(error)
        for key in unsent:
            self._fail(key, reason)
        self._collect_batches(sent)

    def _within_budget(self, chunks: Sequence[Chunk]) -> Iterator[Chunk]:
        promised = self.asked.cost_usd
        for chunk in chunks:
            promised += self._price(chunk)
            if promised <= self._budget:
                yield chunk
            else:
                self.asked.over_budget |= self._holders[chunk.key]

    def _collect_batches(self, chunks: Sequence[Chunk]) -> None:
        with self._store.ledger.read() as connection:
            batches = replies.batches_holding(connection, (chunk.key for chunk in chunks))
        for batch in sorted(set(batches.values())):
            try:
                self._collect(batch)
            except OpsgraphError as error:
                for key in (key for key in batches if batches[key] == batch):
                    self._fail(key, str(error))

    def _collect(self, batch: str) -> None:
        pause = 1.0
        try:
            while (results := self._client.batch_results(batch)) is None:
                self._progress("Waiting for the batch", 0, 1)
                time.sleep(pause)
                pause = min(2 * pause, LONGEST_POLL_SECONDS)
        except NotFoundError:
            results = []
        with self._store.ledger.write() as connection:
            if not replies.forget_batch(connection, batch):
                return
            for result in results:
                if isinstance(result, Reply):
                    replies.store(connection, result)
                    self._count(result)
                else:
                    self._fail(result.chunk, f"The batch gave no reply ({result.reason}).")

"""Asks the model about chunks, several at a time."""

from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import partial

from opsgraph.errors import OpsgraphError
from opsgraph.importers.model.chunks import Chunk
from opsgraph.importers.model.reply import Reply
from opsgraph.pipeline.paying import OverBudgetError, pay, pay_from_daily_budget
from opsgraph.pipeline.tab import Tab
from opsgraph.pipeline.turns import live_turn

FAILURES_IN_A_ROW = 3  # each after its own retries; then the API counts as down


def ask_live(tab: Tab, chunks: Sequence[Chunk]) -> None:
    """On Ctrl-C, the calls under way end and are stored, as they are paid for."""
    width = tab.store.settings.concurrency
    calls = _UnderWay(tab)
    with ThreadPoolExecutor(width, "model") as pool:
        for chunk in filter(tab.is_due, chunks):
            price = tab.price(chunk)
            while calls.prices and (len(calls.prices) >= width or not calls.leave_room_for(price)):
                calls.await_one()
            if len(calls.last_failures) >= FAILURES_IN_A_ROW:
                tab.failures[chunk.key] = calls.last_failures[-1]
            elif calls.leave_room_for(price):
                calls.prices[pool.submit(_read, tab, chunk, price)] = chunk.key, price
            else:
                tab.go_without(chunk)
        while calls.prices:
            calls.await_one()


def _read(tab: Tab, chunk: Chunk, price: float) -> Reply | None:
    """None if another command has stored the chunk's reply, or sent it in a batch."""
    store, call = tab.store, partial(tab.client.read, chunk)
    with live_turn(store.ledger, chunk):
        if not tab.is_due(chunk):
            return None
        if tab.terms.daily_budget:
            return pay_from_daily_budget(store, call, price)
        return pay(store, call)


class _UnderWay:
    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        self.prices: dict[Future[Reply | None], tuple[str, float]] = {}  # with the chunk's key
        self.last_failures: list[str] = []  # since the last reply

    def leave_room_for(self, usd: float) -> bool:
        return self._tab.affords(usd + sum(price for _, price in self.prices.values()))

    def await_one(self) -> None:
        for future in wait(self.prices, return_when=FIRST_COMPLETED).done:
            key, _ = self.prices.pop(future)
            try:
                reply = future.result()
            except OverBudgetError as error:
                self._tab.over_budget[key] = error.cause
            except OpsgraphError as error:
                self._tab.failures[key] = str(error)
                self.last_failures.append(str(error))
            else:
                self.last_failures.clear()
                if reply:
                    self._tab.count(reply)

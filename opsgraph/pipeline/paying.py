"""Model calls within the limits that all processes share: calls a minute, and dollars a day."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from time import sleep
from typing import TYPE_CHECKING

from opsgraph.errors import UnavailableError
from opsgraph.importers.model import prices
from opsgraph.importers.model.prompt import Schema
from opsgraph.importers.model.reply import Reply
from opsgraph.ledger import model_calls, replies
from opsgraph.pipeline.store import Store

if TYPE_CHECKING:
    from opsgraph.importers.model.client import ModelClient

_ANSWER_TOKENS = 1000  # set aside for the answer to a question, until its real cost is known


class OverBudgetError(UnavailableError):
    """The call was not made."""


def paid_call(store: Store, system: str, user: str, schema: Schema | None = None) -> Reply:
    """Ask the model a question. Its cost is recorded, its text is not. Check `stop_reason`."""
    sent = prices.tokens_in(system + user)
    guess = Reply("", "", None, store.settings.model, "", sent, _ANSWER_TOKENS)
    with closing(open_client(store)) as client:
        call = partial(client.complete, system, user, schema)
        return pay_from_daily_budget(store, call, prices.cost_of(guess))


def open_client(store: Store) -> "ModelClient":
    """A client that keeps to the shared rate. UsageError without a key."""
    from opsgraph.importers.model.client import ModelClient

    with store.ledger.read() as connection:
        ontology = store.rulings(connection).ontology
    return ModelClient(store.settings, ontology, partial(_await_turn, store))


def pay(store: Store, call: Callable[[], Reply]) -> Reply:
    """Make the call, and store its reply before anything else can go wrong."""
    reply = call()
    with store.ledger.write() as connection:
        replies.store(connection, reply)
    return reply


def pay_from_daily_budget(store: Store, call: Callable[[], Reply], estimate_usd: float) -> Reply:
    """If the process dies meanwhile, the estimate stays counted: the call may have been billed."""
    budget = store.settings.daily_budget_usd
    with store.ledger.write() as connection:
        reservation = model_calls.reserve(connection, estimate_usd, budget)
    if reservation is None:
        raise OverBudgetError(
            f"The budget of ${budget:g} for 24 hours is spent.",
            "Wait, or raise OPSGRAPH_DAILY_BUDGET_USD.",
        )
    cost = 0.0
    try:
        reply = pay(store, call)
        cost = reply.cost_usd
        return reply
    finally:
        with store.ledger.write() as connection:
            model_calls.settle(connection, reservation, cost)


def _await_turn(store: Store) -> None:
    while per_minute := store.settings.calls_per_minute:
        with store.ledger.write() as connection:
            wait = model_calls.take_turn(connection, per_minute)
        if not wait:
            return
        sleep(wait)

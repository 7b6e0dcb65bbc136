"""Asks through the Message Batches API. The ledger keeps each batch's id until it is collected."""

import time
from collections.abc import Iterable, Iterator, Sequence

from opsgraph.errors import NotFoundError, OpsgraphError
from opsgraph.importers.model.chunks import Chunk
from opsgraph.importers.model.reply import BatchFailure, Reply
from opsgraph.ledger import replies
from opsgraph.pipeline.tab import Tab
from opsgraph.pipeline.turns import batch_turn

FIRST_POLL_SECONDS, LONGEST_POLL_SECONDS = 1.0, 60


def ask_in_batches(tab: Tab, chunks: Sequence[Chunk]) -> None:
    """A second command waits while the first submits, and then shares its batches."""
    with batch_turn(tab.store.ledger, chunks):
        _submit(tab, list(_within_budget(tab, filter(tab.is_due, chunks))))


def _submit(tab: Tab, sent: Sequence[Chunk]) -> None:
    unsent = {chunk.key for chunk in sent}
    try:
        for batch in tab.client.submit_batch(sent):
            with tab.store.ledger.write() as connection:
                replies.note_batch(connection, batch)
            unsent -= set(batch.chunks)
    except OpsgraphError as error:
        tab.failures |= dict.fromkeys(unsent, str(error))


def collect_batches(tab: Tab, chunks: Sequence[Chunk]) -> None:
    """Wait for every batch that holds one of these chunks, and store its replies."""
    with tab.store.ledger.read() as connection:
        batches = replies.batches_holding(connection, (chunk.key for chunk in chunks))
    for batch in sorted(set(batches.values())):
        keys = [key for key in batches if batches[key] == batch]
        try:
            _store(tab, batch, _await_results(tab, batch, keys))
        except OpsgraphError as error:
            tab.failures |= dict.fromkeys(keys, str(error))


def _within_budget(tab: Tab, chunks: Iterable[Chunk]) -> Iterator[Chunk]:
    promised = 0.0
    for chunk in chunks:
        promised += tab.price(chunk)
        if tab.affords(promised):
            yield chunk
        else:
            tab.go_without(chunk)


def _await_results(tab: Tab, batch: str, keys: Sequence[str]) -> list[Reply | BatchFailure]:
    pause = FIRST_POLL_SECONDS
    try:
        while (results := tab.client.batch_results(batch)) is None:
            tab.progress("Waiting for the batch", 0, 1)
            time.sleep(pause)
            pause = min(2 * pause, LONGEST_POLL_SECONDS)
    except NotFoundError:
        return [BatchFailure(key, "the API no longer has it") for key in keys]
    return results


def _store(tab: Tab, batch: str, results: Sequence[Reply | BatchFailure]) -> None:
    with tab.store.ledger.write() as connection:
        if not replies.forget_batch(connection, batch):
            return
        for result in results:
            if isinstance(result, Reply):
                replies.store(connection, result)
    for result in results:
        if isinstance(result, Reply):
            tab.count(result)
        else:
            tab.failures[result.chunk] = f"The batch gave no reply ({result.reason})."

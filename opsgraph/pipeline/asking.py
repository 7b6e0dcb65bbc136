"""Gets the replies that documents still lack, within the budget, storing each as it comes."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial

from sqlalchemy import Connection

from opsgraph.errors import OpsgraphError
from opsgraph.importers.model.chunks import Chunk
from opsgraph.importers.model.prompt import prompt_version
from opsgraph.importers.model.replay import replay, usable
from opsgraph.importers.model.reply import Reply
from opsgraph.ledger import contents, replies
from opsgraph.pipeline.batches import ask_in_batches, collect_batches
from opsgraph.pipeline.live_calls import ask_live
from opsgraph.pipeline.paying import open_client
from opsgraph.pipeline.store import Progress, Store
from opsgraph.pipeline.tab import Tab, Terms


@dataclass
class Asked:
    """What one run of asking came to."""

    calls: int = 0
    cost_usd: float = 0.0
    failures: dict[str, str] = field(default_factory=dict)  # by content
    over_budget: dict[str, str] = field(default_factory=dict)  # by content: which budget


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


def ask(
    store: Store, wanted: Mapping[str, Sequence[Chunk]], terms: Terms, progress: Progress
) -> Asked:
    """`wanted` is by content. No chunk is asked for twice; a cut-off one is asked in halves."""
    try:
        client = open_client(store)
    except OpsgraphError as error:  # a malformed key or address
        return Asked(failures=dict.fromkeys(wanted, str(error)))
    tab = Tab(store, client, terms, progress, partial(_is_due, store, terms.reread))
    holders: dict[str, set[str]] = {}  # each chunk met so far, and the contents that hold it
    with closing(client):
        chunks = _not_yet_met(store, wanted.items(), holders)
        while chunks:
            tab.expected += len(chunks)
            collect_batches(tab, chunks)  # sent by an earlier run
            (ask_in_batches if terms.batch else ask_live)(tab, chunks)
            collect_batches(tab, chunks)  # sent just now, by this command or another
            chunks = _not_yet_met(store, _still_wanted(store, chunks, holders), holders)

    def by_content(reasons: Mapping[str, str]) -> dict[str, str]:
        return {digest: why for key, why in reasons.items() for digest in holders.get(key, ())}

    return Asked(tab.calls, tab.cost_usd, by_content(tab.failures), by_content(tab.over_budget))


def _is_due(store: Store, reread: bool, chunk: Chunk) -> bool:
    """Another command may have stored its reply, batched it, or removed its document."""
    with store.ledger.read() as connection:
        return (
            replies.is_wanted(connection, chunk.key)
            and not replies.batches_holding(connection, [chunk.key])
            and any(c.key == chunk.key for c in chunks_to_ask(store, connection, [chunk], reread))
        )


def _not_yet_met(
    store: Store, wanted: Iterable[tuple[str, Sequence[Chunk]]], holders: dict[str, set[str]]
) -> list[Chunk]:
    new = []
    with store.ledger.write() as connection:
        for digest, chunks in wanted:
            if contents.reader_of(connection, digest) is None:  # removed meanwhile
                continue
            replies.note_chunks(connection, digest, (chunk.key for chunk in chunks))
            for chunk in chunks:
                if chunk.key not in holders:
                    new.append(chunk)
                holders.setdefault(chunk.key, set()).add(digest)
    return new


def _still_wanted(
    store: Store, chunks: Sequence[Chunk], holders: Mapping[str, set[str]]
) -> list[tuple[str, Sequence[Chunk]]]:
    with store.ledger.read() as connection:
        return [
            (digest, wanted)
            for chunk in chunks
            if (wanted := chunks_to_ask(store, connection, [chunk], reread=False))
            for digest in holders[chunk.key]
        ]

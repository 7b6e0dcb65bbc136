"""Turns stored replies into claims, and says which chunks still need the model. No I/O."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

import msgspec
from msgspec import Struct

from opsgraph.claims import Extraction
from opsgraph.importers.model.chunks import Chunk, halves
from opsgraph.importers.model.reply import Reply
from opsgraph.normalize import Normalized, normalize_reply
from opsgraph.normalize.notes import Omission, Rejection, Repair
from opsgraph.ontology.context import Context
from opsgraph.ontology.load import core_ontology

State = Literal["accepted", "rejected", "split", "waiting"]
Stored = Callable[[Sequence[str]], Mapping[str, Reply]]

_OUT_OF_ROOM = ("max_tokens", "model_context_window_exceeded")


class ChunkReading(Struct, frozen=True, omit_defaults=True):
    """What became of one chunk. The halves of a split one follow it."""

    where: str
    key: str
    blocks: tuple[int, ...]
    state: State
    reason: str = ""  # why it was rejected or split
    repairs: tuple[Repair, ...] = ()
    omissions: tuple[Omission, ...] = ()
    prompt: str = ""  # the version that its reply was made under


class ModelResult(Struct):
    extractions: list[Extraction] = []
    readings: list[ChunkReading] = []
    wanted: list[Chunk] = []  # with no reply or a rejected one; each key once


def replay(chunks: Sequence[Chunk], stored: Stored, context: Context) -> ModelResult:
    result = ModelResult()
    _replay_into(result, chunks, stored, context)
    result.wanted = list({chunk.key: chunk for chunk in result.wanted}.values())
    return result


def usable(reply: Reply) -> bool:
    """Whether the reply is whole and of the right kind, as the core ontology reads it."""
    return _normalized(reply, (), Context(core_ontology())).rejection is None


def layers(reply: Reply, context: Context) -> dict[str, Any]:
    """What each layer made of a reply, in order, as plain JSON values."""
    outcome = _normalized(reply, (), context)
    notes = {
        "repairs": outcome.repairs,
        "omissions": outcome.omissions,
        "rejection": outcome.rejection,
    }
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(outcome.layers | notes))
    return plain


def _replay_into(
    result: ModelResult, chunks: Sequence[Chunk], stored: Stored, context: Context
) -> None:
    replies = stored([chunk.key for chunk in chunks]) if chunks else {}
    for chunk in chunks:
        reply = replies.get(chunk.key)
        if reply is None:
            result.readings.append(ChunkReading(chunk.where, chunk.key, chunk.blocks, "waiting"))
            result.wanted.append(chunk)
            continue
        outcome = _normalized(reply, chunk.blocks, context)
        smaller = halves(chunk) if outcome.rejection and outcome.rejection.code == "cut_off" else ()
        result.readings.append(_reading(chunk, reply, outcome, bool(smaller)))
        if outcome.extraction:
            result.extractions.append(outcome.extraction)
        elif smaller:
            _replay_into(result, smaller, stored, context)
        else:
            result.wanted.append(chunk)


def _reading(chunk: Chunk, reply: Reply, outcome: Normalized, split: bool) -> ChunkReading:
    state: State = "split" if split else "rejected" if outcome.rejection else "accepted"
    return ChunkReading(
        chunk.where,
        chunk.key,
        chunk.blocks,
        state,
        reason=outcome.rejection.message if outcome.rejection else "",
        repairs=outcome.repairs,
        omissions=outcome.omissions,
        prompt=reply.prompt,
    )


def _normalized(reply: Reply, blocks: tuple[int, ...], context: Context) -> Normalized:
    if reply.stop_reason == "end_turn":
        return normalize_reply(reply.text, blocks, context)
    if reply.stop_reason in _OUT_OF_ROOM:
        message = f"The reply was cut off ({reply.stop_reason})."
        return Normalized(rejection=Rejection("cut_off", message))
    message = f"The model stopped before it had finished ({reply.stop_reason or 'no reason'})."
    return Normalized(rejection=Rejection("stopped", message))

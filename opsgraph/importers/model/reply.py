"""What the model's API gives back, as it is stored."""

from msgspec import Struct


class Reply(Struct, frozen=True):
    """One answer of the model, not yet parsed."""

    chunk: str  # the chunk's key; empty for an answer to anything else
    text: str
    stop_reason: str | None
    model: str = ""
    prompt: str = ""  # `prompt_version` when it was asked for
    input_tokens: int = 0  # without those read from the cache or written to it
    output_tokens: int = 0
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    cost_usd: float = 0.0


class Batch(Struct, frozen=True):
    id: str
    chunks: tuple[str, ...]  # their keys


class BatchFailure(Struct, frozen=True):
    """A request of a batch that got no reply. It was not paid for."""

    chunk: str
    reason: str

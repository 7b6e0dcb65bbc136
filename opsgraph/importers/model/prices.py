"""What calls cost: counted from a reply's usage, or estimated before they are made."""

import json
import math
from collections.abc import Sequence

from msgspec import Struct

from opsgraph.importers.model.chunks import Chunk
from opsgraph.importers.model.prompt import REPLY_SCHEMA, system_prompt, user_message
from opsgraph.importers.model.reply import Reply
from opsgraph.ontology.model import Ontology

DEFAULT_MODEL = "claude-sonnet-5-6"
# US dollars for a million tokens, in and out: https://platform.claude.com/docs/en/about-claude/pricing
PRICES = {
    DEFAULT_MODEL: (2.0, 10.0),
    "claude-sonnet-4-6": (3.0, 15.0),
    "claude-haiku-4-5": (1.0, 5.0),
    **{f"claude-opus-{version}": (5.0, 25.0) for version in ("4-5", "4-6", "4-7", "4-8", "5")},
    **{f"claude-fable-{version}": (10.0, 50.0) for version in ("5", "5-1")},
}
CACHE_READ_SHARE = 0.1  # at most; some models charge less
CACHE_WRITE_SHARE = 1.25
BATCH_SHARE = 0.5

ASCII_CHARS_PER_TOKEN = 3.5
OUTPUT_PER_INPUT_TOKEN = 1.5


class Estimate(Struct, frozen=True):
    calls: int
    input_tokens: int
    output_tokens: int
    usd: float
    note: str = ""  # says so if the model's own price is unknown


def tokens_in(text: str) -> int:
    """A rough count. A Hangul syllable costs about a token, as do several Latin letters."""
    plain = len(text.encode("ascii", errors="ignore"))
    return math.ceil(plain / ASCII_CHARS_PER_TOKEN) + len(text) - plain


def cost_of(reply: Reply, batch: bool = False) -> float:
    cached = (
        reply.cache_read_tokens * CACHE_READ_SHARE + reply.cache_write_tokens * CACHE_WRITE_SHARE
    )
    return _usd(reply.model, reply.input_tokens + cached, reply.output_tokens, batch)


def estimate(
    chunks: Sequence[Chunk], ontology: Ontology, model: str, batch: bool = False
) -> Estimate:
    """The price of reading the chunks. It counts on no cache hit, as none is promised."""
    sizes = {chunk.key: tokens_in(user_message(chunk)) for chunk in chunks}.values()
    fixed = tokens_in(system_prompt(ontology) + json.dumps(REPLY_SCHEMA))
    sent = sum(sizes) + fixed * len(sizes)
    written = round(sum(sizes) * OUTPUT_PER_INPUT_TOKEN)
    note = "" if model in PRICES else f"The price of {model} is unknown; {DEFAULT_MODEL}'s is used."
    return Estimate(len(sizes), sent, written, _usd(model, sent, written, batch), note)


def _usd(model: str, sent: float, written: float, batch: bool) -> float:
    price_in, price_out = PRICES.get(model, PRICES[DEFAULT_MODEL])
    return (sent * price_in + written * price_out) / 1e6 * (BATCH_SHARE if batch else 1)

"""Reads one response of the Messages API, trusting nothing about its shape."""

import json
import time
from collections.abc import Iterable
from typing import Any

import httpx2
import msgspec
from anthropic import Stream
from msgspec import Struct

from opsgraph.importers.model.retries import BrokenResponseError

# A model that thinks sends only pings meanwhile, so they buy time, but not for ever.
PING_PATIENCE = 5


class Usage(Struct):
    input_tokens: int | None = None
    output_tokens: int | None = None
    cache_read_input_tokens: int | None = None
    cache_creation_input_tokens: int | None = None


class Content(Struct):
    """A block or a piece of one. Thinking has no `text`."""

    text: str = ""
    stop_reason: str | None = None


class Message(Struct):
    content: list[Content]
    stop_reason: str | None = None
    usage: Usage | None = None


class _Event(Struct):
    message: dict[str, Any] = {}
    content_block: Content | None = None
    delta: Content | None = None
    usage: dict[str, Any] | None = None


def read_message(response: httpx2.Response, stall_seconds: float) -> Message:
    """The whole message, or BrokenResponseError. A gateway may answer without streaming."""
    try:
        if "text/event-stream" in response.headers.get("content-type", ""):
            message = _assembled(_events(response, stall_seconds))
        else:
            message = msgspec.convert(json.loads(response.read()), Message)
    except ValueError:
        raise BrokenResponseError("what answered is not the Messages API") from None
    if message.stop_reason is None:
        raise BrokenResponseError("the stream ended before the reply did")
    return message


def _events(response: httpx2.Response, stall_seconds: float) -> Iterable[_Event]:
    progressed = time.monotonic()
    for event in Stream.raw_events(response):
        if event.event == "error":
            raise BrokenResponseError(f"an error in mid-stream: {event.data[:200]}")
        if event.event == "message_stop":
            return
        if event.event != "ping" and event.data:
            progressed = time.monotonic()
            yield msgspec.convert(event.json(), _Event)
        elif time.monotonic() - progressed > PING_PATIENCE * stall_seconds:
            raise BrokenResponseError("the stream stalled")


def _assembled(events: Iterable[_Event]) -> Message:
    message = Message([])
    usage: dict[str, Any] = {}
    for event in events:
        counts = event.usage or event.message.get("usage") or {}
        usage |= {name: count for name, count in counts.items() if count is not None}
        if piece := event.delta or event.content_block:
            message.content.append(piece)
            message.stop_reason = piece.stop_reason or message.stop_reason
    message.usage = msgspec.convert(usage, Usage)
    return message

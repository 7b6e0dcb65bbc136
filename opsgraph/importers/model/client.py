"""Calls the Messages and Message Batches APIs. Importing this module takes a second or two."""

import json
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

import anthropic
import httpx2
import msgspec
from msgspec.structs import replace

from opsgraph.errors import UnavailableError, UsageError
from opsgraph.importers.model import prices, prompt
from opsgraph.importers.model.chunks import Chunk
from opsgraph.importers.model.reply import Batch, BatchFailure, Reply
from opsgraph.importers.model.retries import BrokenResponseError, with_retries
from opsgraph.importers.model.stream import Message, Usage, read_message
from opsgraph.ontology.model import Ontology
from opsgraph.settings import Settings
from opsgraph.text import storable

T = TypeVar("T")

API_URL = "https://api.anthropic.com"
CONNECT_SECONDS = 10
# Room for thinking and for a dense table's facts; only what is used is paid for.
MIN_OUTPUT_TOKENS, MAX_OUTPUT_TOKENS, ROOM_PER_INPUT_TOKEN = 8_000, 32_000, 8
MAX_BATCH_REQUESTS = 4_000  # of the largest chunks, well within a batch's 256 MB


class ModelClient:
    """Safe to share among threads. `before_call` runs before each attempt at a request."""

    def __init__(
        self, settings: Settings, ontology: Ontology, before_call: Callable[[], None] | None = None
    ) -> None:
        self._settings = settings
        self._before_call = before_call
        self._system = prompt.system_prompt(ontology)
        self._version = prompt.prompt_version(ontology)
        self._api = _connect(settings)

    def read(self, chunk: Chunk) -> Reply:
        return self._reply(self._send(self._chunk_request(chunk)), chunk.key, self._version)

    def complete(self, system: str, user: str, schema: prompt.Schema | None = None) -> Reply:
        """Ask anything else. The caller checks `stop_reason`."""
        return self._reply(self._send(self._request(system, user, schema)), "", "")

    def submit_batch(self, chunks: Sequence[Chunk]) -> Iterator[Batch]:
        """Gives each batch before it sends the next, so that a failure loses no batch's id."""
        distinct = list({chunk.key: chunk for chunk in chunks}.values())
        for start in range(0, len(distinct), MAX_BATCH_REQUESTS):
            yield self._submit(distinct[start : start + MAX_BATCH_REQUESTS])

    def batch_results(self, batch_id: str) -> list[Reply | BatchFailure] | None:
        """None while the batch is under way. NotFoundError if the API no longer has it."""
        return self._attempt(lambda: self._results(batch_id), missing=f"batch {batch_id}")

    def status_of_model(self) -> int:
        """The HTTP status with which the API answers a question about the model, which is free."""
        models = self._api.models.with_raw_response
        try:
            return models.retrieve(self._settings.model, timeout=CONNECT_SECONDS).status_code
        except anthropic.APIStatusError as error:
            return error.status_code
        except anthropic.APIConnectionError:
            remedy = "Check ANTHROPIC_BASE_URL."
            raise UnavailableError("The API cannot be reached.", remedy) from None

    def close(self) -> None:
        self._api.close()

    def _chunk_request(self, chunk: Chunk) -> Any:
        return self._request(self._system, prompt.user_message(chunk), prompt.REPLY_SCHEMA)

    def _request(self, system: str, user: str, schema: prompt.Schema | None) -> Any:
        room = MIN_OUTPUT_TOKENS + ROOM_PER_INPUT_TOKEN * prices.tokens_in(user)
        request = {
            "model": self._settings.model,
            "max_tokens": min(room, MAX_OUTPUT_TOKENS),
            "system": [{"type": "text", "text": system, "cache_control": {"type": "ephemeral"}}],
            "messages": [{"role": "user", "content": storable(user)}],
        }
        if schema:
            request["output_config"] = {"format": {"type": "json_schema", "schema": schema}}
        return request

    def _send(self, request: Any) -> Message:
        def call() -> Message:
            with self._api.messages.create(**request, stream=True) as stream:
                return read_message(stream.response, self._settings.model_stall_seconds)

        return self._attempt(call)

    def _submit(self, chunks: Sequence[Chunk]) -> Batch:
        # The id carries the prompt's version, which may change before the results are fetched.
        requests: Any = [
            {"custom_id": f"{chunk.key}_{self._version}", "params": self._chunk_request(chunk)}
            for chunk in chunks
        ]
        batch_id = self._attempt(
            lambda: _field(self._api.messages.batches.create(requests=requests), "id"),
            repeatable=False,
        )
        return Batch(batch_id, tuple(chunk.key for chunk in chunks))

    def _results(self, batch_id: str) -> list[Reply | BatchFailure] | None:
        batches = self._api.messages.batches
        if _field(batches.retrieve(batch_id), "processing_status") != "ended":
            return None
        # Not the batch's `results_url`: behind a gateway, that leads past the gateway.
        response = self._api.get(
            f"/v1/messages/batches/{batch_id}/results", cast_to=httpx2.Response
        )
        try:
            return [
                self._result(json.loads(line)) for line in response.content.splitlines() if line
            ]
        except (ValueError, LookupError, TypeError):
            raise BrokenResponseError("the batch's results are damaged") from None

    def _result(self, line: dict[str, Any]) -> Reply | BatchFailure:
        key, _, version = line["custom_id"].partition("_")
        result = line["result"]
        if result["type"] != "succeeded":
            detail = result.get("error", {}).get("error", {}).get("message", "")
            return BatchFailure(key, f"{result['type']}: {detail}".rstrip(": "))
        message = msgspec.convert(result["message"], Message)
        return self._reply(message, key, version, batch=True)

    def _reply(self, message: Message, key: str, version: str, batch: bool = False) -> Reply:
        usage = message.usage or Usage()
        reply = Reply(
            chunk=key,
            text=storable("".join(piece.text for piece in message.content)),
            stop_reason=message.stop_reason,
            model=self._settings.model,
            prompt=version,
            input_tokens=usage.input_tokens or 0,
            output_tokens=usage.output_tokens or 0,
            cache_read_tokens=usage.cache_read_input_tokens or 0,
            cache_write_tokens=usage.cache_creation_input_tokens or 0,
        )
        return replace(reply, cost_usd=prices.cost_of(reply, batch))

    def _attempt(self, call: Callable[[], T], repeatable: bool = True, missing: str = "") -> T:
        def announced() -> T:
            if self._before_call:
                self._before_call()
            return call()

        return with_retries(announced, self._settings, repeatable, missing)


def _connect(settings: Settings) -> anthropic.Anthropic:
    # Given no key, the SDK would look for a profile on disk and send documents with that.
    key = settings.api_key.get_secret_value().strip() if settings.api_key else ""
    if not key:
        raise UsageError("The model is off.", "Set ANTHROPIC_API_KEY to turn it on.")
    if not (key.isascii() and key.isprintable()):
        raise UsageError("ANTHROPIC_API_KEY holds characters that no key has.", "Copy it again.")
    url = (settings.api_url or API_URL).strip()
    try:
        if httpx2.URL(url).scheme not in ("http", "https"):
            raise httpx2.InvalidURL(url)
    except httpx2.InvalidURL:
        remedy = "Write it as http://HOST:PORT or https://HOST."
        raise UsageError("ANTHROPIC_BASE_URL is not a web address.", remedy) from None
    return anthropic.Anthropic(
        api_key=key,
        base_url=url,
        max_retries=0,  # the SDK's own miss faults in mid-stream, and obey any retry-after
        timeout=httpx2.Timeout(settings.model_stall_seconds, connect=CONNECT_SECONDS),
        open_telemetry=False,
    )


def _field(batch: object, name: str) -> str:
    """The SDK returns a page of HTML as a string, where it promises a batch."""
    value = getattr(batch, name, None)
    if not isinstance(value, str):
        raise BrokenResponseError("what answered is not the Message Batches API")
    return value

"""Turns texts into vectors, with a model on this machine or at an endpoint."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import islice

import msgspec
import numpy as np
from numpy.typing import NDArray

from opsgraph.errors import UnavailableError
from opsgraph.ledger.rows import slices
from opsgraph.search import model_files
from opsgraph.search.passages import windows
from opsgraph.settings import Settings
from opsgraph.text import clean

Vectors = NDArray[np.float32]

_FILLERS = ("그것", "기타 사항", "내용", "확인")  # phrases that are about nothing
_MAX_WINDOWS = 8
_MAX_TOKENS = 256  # a guard: a window has about 100, and more only if it is mostly digits
_LOCAL_BATCH, _ENDPOINT_BATCH = 8, 32
_CONNECT_SECONDS, _REPLY_SECONDS = 5, 60


class Embedder:
    def __init__(self, settings: Settings) -> None:
        self._model: Callable[[Sequence[str]], Vectors] = (
            _Endpoint(settings) if settings.embedding_url else _Local(settings.embedding_model)
        )

    def embed(self, texts: Sequence[str]) -> Vectors:
        """A vector of length 1 for each text; for a long text, the mean over its windows."""
        cut = [windows(clean(text))[:_MAX_WINDOWS] or ["-"] for text in texts]
        found = iter(_unit(self._model([window for pieces in cut for window in pieces])))
        return _unit(np.array([np.mean(list(islice(found, len(pieces))), 0) for pieces in cut]))

    def embed_query(self, text: str) -> Vectors:
        """Small models put all short Korean phrases close together. That part is taken out."""
        query: Vectors = self.embed([text])[0]
        if not isinstance(self._model, _Local):
            return query
        return query - self._filler_basis @ (self._filler_basis.T @ query)

    @cached_property
    def _filler_basis(self) -> Vectors:
        return np.asarray(np.linalg.qr(self.embed(_FILLERS).T)[0], np.float32)


def _unit(vectors: Vectors) -> Vectors:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-12), np.float32)


class _Local:
    def __init__(self, model: str) -> None:
        import ctranslate2
        from safetensors import SafetensorError
        from tokenizers import Tokenizer, Truncation

        folder = model_files.locate(model)
        try:
            tokenizer = Tokenizer.from_file(folder / "tokenizer.json")
            tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=_MAX_TOKENS)
            self._tokenizer = tokenizer.compile()
            self._by_mean = model_files.pools_by_mean(folder)
            converted = str(model_files.converted(folder))
            self._encoder = ctranslate2.Encoder(converted, compute_type="auto")
        except (OSError, ValueError, KeyError, RuntimeError, SafetensorError) as error:
            raise UnavailableError(
                f"The embedding model {model} cannot be loaded: {error}.", model_files.REMEDY
            ) from error

    def __call__(self, texts: Sequence[str]) -> Vectors:
        tokens = [self._tokenizer.encode(text).ids for text in texts]
        pooled = {}
        # Texts of like length go together, as each batch is padded to its longest.
        by_length = sorted(range(len(texts)), key=lambda text: len(tokens[text]))
        for batch in slices(by_length, _LOCAL_BATCH):
            output = self._encoder.forward_batch([tokens[text] for text in batch])
            for text, states in zip(batch, np.asarray(output.last_hidden_state), strict=True):
                pooled[text] = states[: len(tokens[text]) if self._by_mean else 1].mean(axis=0)
        return np.array([pooled[text] for text in range(len(texts))])


class _Item(msgspec.Struct):
    embedding: list[float]
    index: int = 0


class _Reply(msgspec.Struct):
    data: list[_Item]


class _Endpoint:
    def __init__(self, settings: Settings) -> None:
        base = (settings.embedding_url or "").rstrip("/").removesuffix("/embeddings")
        self._url, self._model = f"{base}/embeddings", settings.embedding_model
        key = settings.embedding_key
        self._headers = {"Authorization": f"Bearer {key.get_secret_value().strip()}"} if key else {}

    def __call__(self, texts: Sequence[str]) -> Vectors:
        found = [vector for batch in slices(texts, _ENDPOINT_BATCH) for vector in self._ask(batch)]
        if len(found) != len(texts) or len(set(map(len, found))) != 1 or not found[0]:
            raise _endpoint_error("did not give one vector of the same size for each text")
        return np.array(found, np.float32)

    def _ask(self, texts: Sequence[str]) -> list[list[float]]:
        import httpx2

        request = {"model": self._model, "input": texts}
        timeout = httpx2.Timeout(_REPLY_SECONDS, connect=_CONNECT_SECONDS)
        try:
            reply = httpx2.post(self._url, json=request, headers=self._headers, timeout=timeout)
        except (httpx2.HTTPError, httpx2.InvalidURL, UnicodeError) as error:
            # Only the kind of error: its text may quote the URL or the key.
            raise _endpoint_error(f"could not be reached ({type(error).__name__})") from None
        if not reply.is_success:
            raise _endpoint_error(f"answered {reply.status_code} {reply.reason_phrase}")
        try:
            items = msgspec.json.decode(reply.content, type=_Reply).data
        except msgspec.DecodeError as error:
            raise _endpoint_error(f"did not answer with embeddings ({error})") from error
        return [item.embedding for item in sorted(items, key=lambda item: item.index)]


def _endpoint_error(cause: str) -> UnavailableError:
    return UnavailableError(
        f"The embeddings endpoint {cause}.",
        "Keyword search works without it. Check OPSGRAPH_EMBEDDING_URL, OPSGRAPH_EMBEDDING_KEY"
        " and OPSGRAPH_EMBEDDING_MODEL, then import again.",
    )

"""Fetches a sentence-transformers model of the BERT family and converts it for CTranslate2.

CTranslate2's own converter needs PyTorch, which takes gigabytes, so the weights are handed to
its model specification here. The 8-bit result is kept beside Hugging Face's cache.
"""

import json
import os
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock

from opsgraph.errors import UnavailableError
from opsgraph.text import digest

_WEIGHTS = "model.safetensors"
_POOLING = "1_Pooling/config.json"
_NEEDED = ["config.json", "tokenizer.json", _POOLING, _WEIGHTS]
_PROBE_SECONDS = 5
REMEDY = (
    "Keyword search works without it. Connect to huggingface.co once, or set"
    " OPSGRAPH_EMBEDDING_MODEL to a folder with a copy of the model, or OPSGRAPH_EMBEDDING_URL"
    " to an embeddings endpoint; then import again."
)

os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")  # read when the library is imported


def locate(model: str) -> Path:
    """The folder with the model's files. They are downloaded only if they are not at hand."""
    folder = Path(model).expanduser()
    if not (folder.is_dir() or model.startswith(("/", ".", "~"))):
        folder = _from_hub(model)
    if missing := _missing(folder):
        raise UnavailableError(f"The embedding model {model} lacks {', '.join(missing)}.", REMEDY)
    return folder


def _missing(folder: Path) -> list[str]:
    return [name for name in _NEEDED if not (folder / name).is_file()]


def _from_hub(model: str) -> Path:
    import huggingface_hub as hub

    with suppress(OSError, ValueError):
        cached = Path(hub.snapshot_download(model, allow_patterns=_NEEDED, local_files_only=True))
        if not _missing(cached):
            return cached
    try:
        # On a closed network a download would go on retrying for minutes.
        hub.model_info(model, timeout=_PROBE_SECONDS)
        return Path(hub.snapshot_download(model, allow_patterns=_NEEDED))
    except Exception as error:  # the hub's errors and its HTTP client's share no base class
        cause = str(error).partition("\n")[0].rstrip(".") or type(error).__name__
        raise UnavailableError(
            f"The embedding model {model} could not be downloaded: {cause}.", REMEDY
        ) from error


def pools_by_mean(folder: Path) -> bool:
    """Whether a text's vector is the mean of its tokens', or else its first token's."""
    pooling = json.loads((folder / _POOLING).read_bytes())
    return not (pooling.get("pooling_mode_cls_token") or pooling.get("pooling_mode") == "cls")


def converted(folder: Path) -> Path:
    """The folder of the model's CTranslate2 form, made on first use."""
    from huggingface_hub import cached_assets_path

    weights = (folder / _WEIGHTS).resolve()
    state = weights.stat()
    cache = cached_assets_path("opsgraph", "ctranslate2", "int8")
    target = cache / digest(str(weights), str(state.st_size), str(state.st_mtime_ns))[:16]
    if not target.exists():
        with FileLock(cache / "lock"), tempfile.TemporaryDirectory(dir=cache) as scratch:
            if not target.exists():
                draft = Path(scratch, "model")
                draft.mkdir()
                _specification(folder).save(str(draft))
                draft.rename(target)
    return target


def _specification(folder: Path) -> Any:
    from ctranslate2 import specs
    from safetensors.numpy import load_file

    config = json.loads((folder / "config.json").read_bytes())
    if (config.get("model_type"), config.get("hidden_act")) != ("bert", "gelu"):
        raise ValueError("only BERT models run locally")
    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=specs.EmbeddingsMerge.ADD,
    )
    _fill(encoder, load_file(folder / _WEIGHTS))
    model = specs.TransformerEncoderModelSpec(encoder)
    # Tokens arrive as numbers, so their names do not matter.
    model.register_vocabulary([str(token) for token in range(model.get_vocabulary_size())])
    model.config.unk_token = "0"
    model.config.layer_norm_epsilon = config["layer_norm_eps"]
    model.validate()
    model.optimize(quantization="int8")
    return model


def _fill(encoder: Any, weights: dict[str, Any]) -> None:
    def linear(layer: Any, *names: str) -> None:
        layer.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
        layer.bias = np.concatenate([weights[f"{name}.bias"] for name in names])

    def norm(layer: Any, name: str) -> None:
        layer.gamma, layer.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]

    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights["embeddings.word_embeddings.weight"]
    encoder.embeddings[1].weight = weights["embeddings.token_type_embeddings.weight"]
    encoder.position_encodings.encodings = weights["embeddings.position_embeddings.weight"]
    norm(encoder.layernorm_embedding, "embeddings.LayerNorm")
    for number, layer in enumerate(encoder.layer):
        name, attention = f"encoder.layer.{number}", layer.self_attention
        inputs = (f"{name}.attention.self.{part}" for part in ("query", "key", "value"))
        linear(attention.linear[0], *inputs)
        linear(attention.linear[1], f"{name}.attention.output.dense")
        norm(attention.layer_norm, f"{name}.attention.output.LayerNorm")
        linear(layer.ffn.linear_0, f"{name}.intermediate.dense")
        linear(layer.ffn.linear_1, f"{name}.output.dense")
        norm(layer.ffn.layer_norm, f"{name}.output.LayerNorm")

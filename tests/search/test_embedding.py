import os
import shutil
import socket
import subprocess
import sys

import pytest

from opsgraph.errors import UnavailableError
from opsgraph.search.embedding import Embedder
from opsgraph.settings import Settings

WITHOUT_A_MODEL = """
import sys
from opsgraph.errors import UnavailableError
from opsgraph.search.index import SearchIndex
from opsgraph.settings import Settings
from tests.support.search import prose

index = SearchIndex(Settings())
index.put(1, "a", *prose("The disk is full."))
print(len(index.search("disk")), {"huggingface_hub", "ctranslate2"} & set(sys.modules))
try:
    index.embed_pending(lambda done, total: None)
except UnavailableError as error:
    print(index.pending_vectors(), error)
"""


@pytest.fixture(scope="module")
def embedder(model_folder):
    return Embedder(Settings(embedding_model=str(model_folder)))


def test_a_translation_is_nearer_than_another_sentence(embedder):
    korean, same, other = embedder.embed(
        ["디스크 공간이 부족합니다", "There is not enough disk space", "The invoice is due in May"]
    )
    assert korean @ same > 0.5 > 0.2 > korean @ other


def test_a_short_korean_query_is_not_drawn_to_every_short_korean_phrase(embedder):
    meant, unrelated = embedder.embed(["Subscriptions renew automatically.", "이하 여백"])
    query = embedder.embed_query("구독 자동 갱신")
    assert query @ meant > query @ unrelated


def test_a_vector_does_not_depend_on_its_batch(embedder):
    (alone,) = embedder.embed(["restart"])
    assert alone @ embedder.embed(["a much longer text " * 15, "restart"])[1] > 0.995


def test_the_end_of_a_long_text_counts(embedder):
    start = "The meeting was held on Monday in the large room. " * 16
    query, plain, ending = embedder.embed(["disk full", start, start + "The disk is full. " * 20])
    assert query @ ending > query @ plain + 0.1


def test_a_folder_without_a_model_says_what_it_lacks(tmp_path):
    with pytest.raises(UnavailableError, match=r"lacks .*model\.safetensors"):
        Embedder(Settings(embedding_model=str(tmp_path)))


def test_a_cut_off_copy_of_the_model_is_explained(model_folder, tmp_path):
    copy = shutil.copytree(model_folder, tmp_path / "m", ignore=shutil.ignore_patterns("model.*"))
    (copy / "model.safetensors").write_bytes(b"cut off")
    with pytest.raises(UnavailableError, match="cannot be loaded"):
        Embedder(Settings(embedding_model=str(copy)))


def test_on_a_closed_network_keywords_work_and_vectors_stay_pending(tmp_path, pytestconfig):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        environment = {
            **os.environ,
            "HF_ENDPOINT": f"http://127.0.0.1:{unused.getsockname()[1]}",
            "HF_HUB_CACHE": str(tmp_path / "hub"),
            "NO_PROXY": "127.0.0.1",
            "OPSGRAPH_HOME": str(tmp_path / "home"),
        }
        command = [sys.executable, "-c", WITHOUT_A_MODEL]
        output = subprocess.check_output(
            command, env=environment, cwd=pytestconfig.rootpath, text=True, timeout=60
        )
    searched, failed = output.splitlines()
    assert searched == "1 set()"
    assert failed.startswith("1 The embedding model") and "OPSGRAPH_EMBEDDING_MODEL" in failed

import shutil

from opsgraph.demo import DOCUMENTS, bundled_replies
from tests.support.cli import run, run_json


def test_every_chunk_has_a_bundled_reply_and_every_reply_a_chunk(demo):
    preview = run_json(demo, "import", DOCUMENTS, "--dry-run")
    unread = [(d["document"], d["for_the_model"]) for d in preview["documents"]]
    assert [entry for entry in unread if entry[1]] == []
    replies = [reply for file in DOCUMENTS.iterdir() for reply in run_json(demo, "raw", file)]
    assert {reply["chunk"] for reply in replies} == bundled_replies().keys()
    assert {(reply["model"], reply["cost_usd"]) for reply in replies} == {("model-written", 0)}


def test_the_tour_repeats_and_ignores_the_environment(demo, tmp_path, monkeypatch):
    monkeypatch.chdir(demo.parent)
    before = run_json(demo, "status")
    earlier_installation = shutil.copytree(DOCUMENTS, tmp_path / "opsgraph/demo/documents")
    run(demo, "import", earlier_installation, "--no-vectors")
    foreign = {"NEO4J_URI": "no-scheme", "OPSGRAPH_DATABASE_URL": "no-scheme"}
    foreign["OPSGRAPH_CONFIDENCE_THRESHOLD"] = "1"
    shown = run(tmp_path / "own", "demo", env=foreign).stdout
    for part in ("12 documents", "PayRelay", "010-0000-2652", "row 9", "BN-88231", "unset NEO4J"):
        assert part in shown
    assert len(shown.splitlines()) <= 40
    assert run_json(demo, "status") == before
    assert not (tmp_path / "own").exists()

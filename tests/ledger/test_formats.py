"""`formats/` holds a ledger as each format stored it, and its graph. Neither is ever rewritten."""

import gzip
import json
from pathlib import Path

import pytest

from opsgraph import Workspace
from opsgraph.ledger.schema import REVISION

FORMATS = Path(__file__).with_name("formats")


def test_the_current_format_is_stored():
    assert (FORMATS / f"{REVISION}.db.gz").exists()


@pytest.mark.parametrize("graph", sorted(FORMATS.glob("*.jsonl")), ids=lambda file: file.stem)
def test_a_stored_workspace_opens_whole(graph, tmp_path):
    (tmp_path / "ledger.db").write_bytes(gzip.decompress(graph.with_suffix(".db.gz").read_bytes()))
    expected = graph.read_text("utf-8").splitlines()

    def lines():
        return sorted(json.dumps(r, ensure_ascii=False, sort_keys=True) for r in workspace.export())

    with Workspace(tmp_path) as workspace:
        assert lines() == expected
        assert [entry.state for entry in workspace.review.log()] == ["in_force", "in_force"]
        assert len(workspace.history("hosts.xlsx")) == 2
        assert workspace.raw("notes.docx")[0]["in_use"]
        assert workspace.search("fails over")[0].document == "upload:notes.docx"
        workspace.rebuild()
        assert lines() == expected

"""A small company, a model that reads it right, and ways to look at what became of it."""

import json
import re
import sqlite3
import time
from contextlib import closing

import docx

from opsgraph import Workspace
from opsgraph.graph.engine import EngineFolder
from opsgraph.ledger import resolved
from opsgraph.pipeline.feeding import whole_graph
from opsgraph.pipeline.files import Incoming
from opsgraph.pipeline.importing import Options, take_in
from opsgraph.pipeline.store import no_progress
from tests.support.commands import NO_VECTORS
from tests.support.model_server import KEY
from tests.support.office import saved, workbook

FILLER = "작업 전후에 대시보드를 확인하고 본 것을 작업 일지에 적는다. " * 100


def inventory(*hosts, memory=8):
    rows = [
        [host, f"10.0.0.{n}", f"{memory} GB", "Platform Team"] for n, host in enumerate(hosts, 1)
    ]
    return saved(workbook([["Hostname", "IP address", "Memory", "Team"], *rows]))


def runbook(*sentences):
    """Each sentence is in a chunk of its own."""
    document = docx.Document()
    for number, sentence in enumerate(sentences, 1):
        document.add_heading(f"Step {number}", 1)
        document.add_paragraph(sentence)
        if len(sentences) > 1:
            document.add_paragraph(FILLER)
    return saved(document)


def hosting(count, first=0):
    return [f"Shop{n} runs on web{n:02}." for n in range(first, first + count)]


def reader(message):
    """The script of a `ModelServer` that finds what `hosting` says."""
    link = {"from_type": "Service", "type": "RUNS_ON", "to_type": "System"}
    return {
        "statements": [
            {"quote": found[0], "relationships": [link | {"from": found[1], "to": found[2]}]}
            for found in re.finditer(r"(\w+) runs on (\w+)\.", message)
        ]
    }


def write_company(folder):
    certificates = [[f"shop{n}.example.com", f"2027-03-{n + 1:02}", f"web{n:02}"] for n in range(6)]
    files = {
        "servers.xlsx": inventory(*(f"web{n:02}" for n in range(40))),
        "certificates.xlsx": saved(workbook([["Certificate", "Expires", "Host"], *certificates])),
        **{f"runbook{n}.docx": runbook(*hosting(1, first=n)) for n in range(6)},
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (folder / name).write_bytes(data)
    return folder


def workspace_at(home, model=None, **settings):
    own = {"api_key": KEY, "api_url": model.url, "model_wait_seconds": 0} if model else {}
    return Workspace(home, **{"embedding_model": NO_VECTORS} | own | settings)


def take(workspace, files, progress=no_progress, **options):
    """Import bytes by name as far as the ledger, which needs no graph database."""
    incoming = [Incoming(f"/{name}", lambda data=data: data) for name, data in files.items()]
    return take_in(workspace.store, incoming, Options(**options), progress)


def exported(workspace):
    return sorted(json.dumps(record, sort_keys=True) for record in workspace.export())


def resolved_edges(workspace):
    """The graph's edges according to the ledger."""
    workspace.status()
    with workspace.store.ledger.read() as connection:
        assert not resolved.has_marks(connection)
        return sorted(edge for delta in whole_graph(connection) for edge in delta.created_edges)


def eventually(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


def finished(workspace, *uploads):
    def look():
        now = [workspace.uploads.get(upload.id) for upload in uploads]
        return all(upload.state in ("done", "failed") for upload in now) and now

    return eventually(look)


def engine_runs(home):
    folder = EngineFolder(home / "graph")
    if not folder.path.exists():
        return False
    with folder.gate():
        return folder.has_keeper()


def rows_in(home, table):
    """Counted without the product, so that nothing is mended on the way."""
    if not (home / "ledger.db").exists():
        return 0
    with closing(sqlite3.connect(home / "ledger.db")) as ledger:
        made = ledger.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [table]).fetchone()
        return ledger.execute(f"SELECT count(*) FROM {table}").fetchone()[0] if made else 0

"""Small documents for the search tests, and a stand-in for an embeddings endpoint."""

import json
import threading
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from opsgraph.document import Document, Grid, Paragraph, Part
from opsgraph.importers.readings import Column, TableReading
from opsgraph.search.index import SearchIndex

TOPICS = [("disk", "storage"), ("phone", "call"), ("price", "cost")]


def prose(*texts, heading="Notes"):
    blocks = (Paragraph(0, f"paragraph {n}", text) for n, text in enumerate(texts, 1))
    return Document("word", (Part("section", heading, (heading,)),), tuple(blocks)), []


def grid_document(rows, **more):
    numbers, columns = list(range(1, len(rows) + 1)), list(range(1, len(rows[0]) + 1))
    grid = Grid(0, "", [tuple(row) for row in rows], numbers, columns, **more)
    return Document("excel", (Part("sheet", "Sheet1", ("Sheet1",)),), (grid,))


def reading(header, top, bottom, left=0, outcome="read"):
    columns = tuple(Column(name, "") for name in header)
    return TableReading(0, "", "table", outcome, columns=columns, top=top, bottom=bottom, left=left)


def sheet(header, rows, outcome="read"):
    return grid_document([header, *rows]), [reading(header, 1, len(rows), outcome=outcome)]


def hosts(count, prefix="srv"):
    return [(f"{prefix}-{n:05}", f"10.0.{n >> 8}.{n & 255}", "사용중") for n in range(count)]


def put_and_close(settings, source):
    """Here, so that a child process can import it."""
    with closing(SearchIndex(settings)) as index:
        index.put(source, "a", *sheet(("Host", "IP", "상태"), hosts(2000)))


def texts(hits):
    return [hit.text for hit in hits]


def ignore_progress(done, total):
    pass


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        state = self.server.state
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        state.requests.append((self.path, self.headers["Authorization"], request))
        status, body = state.override(request) or (200, _embeddings(request["input"]))
        self.send_response(status)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


def _embeddings(inputs):
    """One dimension per topic. The items come in reverse, as only their index counts."""
    vectors = [[0.1, *(sum(w in text for w in topic) for topic in TOPICS)] for text in inputs]
    return json.dumps({"data": [{"index": n, "embedding": v} for n, v in enumerate(vectors)][::-1]})


@contextmanager
def embeddings_endpoint():
    """Set `override` to a function of the request that gives (status, body), or None."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        url = f"http://127.0.0.1:{server.server_port}/v1"
        server.state = SimpleNamespace(url=url, requests=[], override=lambda request: None)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server.state
        finally:
            server.shutdown()

"""The web service in the test's own process, and small files to give it."""

import threading
import time
from contextlib import contextmanager

import docx
from fastapi.testclient import TestClient

from opsgraph.ledger import tokens
from opsgraph.web import server
from opsgraph.web.app import create_app
from opsgraph.web.guard import Reach
from opsgraph.workspace import Workspace
from tests.support.office import saved, workbook

HOSTS = [
    ["호스트명", "IP 주소", "탑재 서비스", "담당자"],
    ["web01", "10.0.0.1", "결제", "김하늘"],
    ["web02", "10.0.0.300", "결제", "김하늘"],
]
CONTACTS = [["성명", "직급", "휴대전화"], ["김하늘", "과장", "010-0000-1234"]]
CALLS = [["Calling service", "Called service"], ["주문", "결제"]]
CERTIFICATES = [
    ["Certificate", "Serial", "Expires", "Installed on"],
    ["shop.example.com", "S-1", "2027-03-14", "web01"],
    ["pay.example.com", "S-2", "2027-01-29", "web02"],
]
HTML = {"accept": "text/html"}


def sheet(rows):
    book = workbook(rows)
    book.active.title = "Sheet1"
    return saved(book)


def memo(text):
    file = docx.Document()
    file.add_paragraph(text)
    return saved(file)


def open_workspace(folder, **settings):
    return Workspace(folder / "home", embedding_model=str(folder / "no-model"), **settings)


def fill(workspace, **sheets):
    files = [workspace.settings.home.parent / f"{name}.xlsx" for name in sheets]
    for file, rows in zip(files, sheets.values(), strict=True):
        file.write_bytes(sheet(rows))
    assert workspace.import_files(*files, vectors=False).ok


def fill_with_company(workspace):
    """Leaves two questions: the certificates' type, and the address of web02."""
    fill(workspace, hosts=HOSTS, contacts=CONTACTS, calls=CALLS, certificates=CERTIFICATES)


def item_about(workspace, cause):
    return next(item.id for item in workspace.review.items() if item.cause == cause)


def client_of(workspace, reach=None, **options):
    """It listens nowhere, and works on uploads only inside a `with`."""
    return TestClient(create_app(workspace, reach), "http://127.0.0.1:8000", **options)


def make_token(workspace, name, role):
    with workspace.store.ledger.write() as connection:
        return tokens.create(connection, name, role)


def bearer(secret):
    return {"authorization": f"Bearer {secret}"}


def upload(client, name, data, headers=None, **fields):
    files = {"file": (name, data)}
    return client.post("/api/v1/documents", files=files, data=fields, headers=headers)


def finished(client, location):
    for _ in range(2400):
        found = client.get(location).json()
        if found["state"] in ("done", "failed"):
            return found
        time.sleep(0.05)
    raise AssertionError(f"The upload did not end: {found}")


@contextmanager
def listening(workspace):
    """The real server on a free loopback port. Gives its URL."""
    with server.listen(workspace, Reach(), 0) as listener:
        running = server.server_for(workspace, Reach())
        thread = threading.Thread(target=running.run, args=([listener],), daemon=True)
        url = server.url_of(listener)
        thread.start()
        try:
            yield url
        finally:
            running.should_exit = True
            thread.join()

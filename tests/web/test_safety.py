import json
import logging

import httpx2
import pytest

from opsgraph.errors import UsageError
from opsgraph.ledger import tokens
from opsgraph.web import api, logs, pages, server
from opsgraph.web.access import UPLOADS_PER_CALL, ModelAllowance
from opsgraph.web.guard import Reach
from opsgraph.web.problems import RefusedError
from tests.support.model_server import KEY, ModelServer
from tests.support.service import (
    CERTIFICATES,
    HTML,
    bearer,
    client_of,
    fill,
    item_about,
    listening,
    make_token,
    open_workspace,
    upload,
)

STATUS = "/api/v1/status"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "localhost:8000"}, 200),
        ({"host": "[::1]:8000"}, 200),
        ({"host": "other.example"}, 400),
        ({"host": "127.0.0.1.other.example:8000"}, 400),
        ({"host": "localhost:8000@other.example"}, 400),
        ({"origin": "http://127.0.0.1:8000"}, 200),
        ({"origin": "http://127.0.0.1:9000"}, 403),
        ({"origin": "null"}, 403),
        ({"sec-fetch-site": "same-origin"}, 200),
        ({"sec-fetch-site": "same-site"}, 403),
        ({"sec-fetch-site": "cross-site"}, 403),
        ({"x-forwarded-for": "192.0.2.1"}, 401),
    ],
)
def test_loopback_serves_only_its_own_host_and_site(empty, headers, status):
    response = client_of(empty).get(STATUS, headers=headers)
    assert response.status_code == status
    assert "default-src 'none'" in response.headers["content-security-policy"]


def test_a_link_from_another_site_is_refused_with_a_way_to_go_on(empty):
    page = client_of(empty).get("/entity?name=a", headers=HTML | {"sec-fetch-site": "cross-site"})
    assert page.status_code == 403
    assert 'href="/entity?name=a"' in page.text


@pytest.mark.parametrize("reach", [Reach("192.0.2.1"), Reach(""), Reach(hosts=("ops.example",))])
def test_another_address_needs_tokens(empty, reach, monkeypatch):
    monkeypatch.setattr("socket.create_server", lambda *a, **k: pytest.fail("It listened."))
    with pytest.raises(UsageError, match="needs tokens"):
        server.listen(empty, reach, 0)
    client = client_of(empty, reach, headers={"host": "ops.example"})
    assert client.get(STATUS).status_code == 401
    assert client.get(STATUS, headers=bearer(make_token(empty, "kim", "viewer"))).status_code == 200


def test_allowed_hosts_are_the_only_ones(empty):
    headers = bearer(make_token(empty, "kim", "viewer")) | {"host": "other.example"}
    assert client_of(empty, Reach(hosts=("ops.example",))).get(STATUS, headers=headers).is_error


def test_every_route_needs_a_token_and_every_change_an_editor(empty):
    viewer, client = bearer(make_token(empty, "lee", "viewer")), client_of(empty)
    routes = [route for router in (*api.ROUTERS, *pages.ROUTERS) for route in router.routes]
    only_reading = ("/api/v1/query", "/api/v1/ask", "/ask")
    for route in (route for route in routes if not route.path.startswith("/sign-")):
        (method,), path = route.methods, route.path.replace("{id}", "1")
        assert client.request(method, path).status_code == 401, path
        if method != "GET" and path not in only_reading:
            refused = client.request(method, path, headers=viewer).json()
            assert refused["error"]["code"] == "viewer_only", path
    assert client.get("/healthz").json() == {"status": "ok"}


def test_revoking_the_last_token_opens_nothing(empty):
    secret, client = make_token(empty, "kim", "editor"), client_of(empty)
    assert client.get(STATUS, headers=bearer(secret)).status_code == 200
    with empty.store.ledger.write() as connection:
        tokens.revoke(connection, "kim")
    assert client.get(STATUS, headers=bearer(secret)).status_code == 401
    assert client.get(STATUS).status_code == 401


def test_a_decision_records_the_tokens_name(empty):
    fill(empty, certificates=CERTIFICATES)
    client = client_of(empty, headers=bearer(make_token(empty, "김하늘", "editor")))
    address = f"/api/v1/review/items/{item_about(empty, 'untyped_table')}/decision"
    client.post(address, json={"answer": {"verb": "reject"}})
    assert [made.by for made in empty.review.log()] == ["김하늘"]


@pytest.mark.parametrize(
    ("target", "reached"),
    [("/review?item=a", "/review?item=a"), ("//other.example", "/"), ("/\\other.example", "/")],
)
def test_signing_in_sets_a_private_cookie_and_stays_on_the_site(empty, target, reached):
    form = {"token": make_token(empty, "kim", "viewer"), "target": target}
    client = client_of(empty, follow_redirects=False)
    assert client.post("/sign-in", data={"token": "og_wrong"}).status_code == 401
    response = client.post("/sign-in", data=form)
    assert response.headers["location"] == reached
    assert {"HttpOnly", "SameSite=strict"} <= set(response.headers["set-cookie"].split("; "))
    assert client.get(STATUS).status_code == 200
    client.post("/sign-out")
    assert client.get(STATUS).status_code == 401


def test_an_upload_is_limited_by_its_declared_size_and_as_it_streams(tmp_path):
    def unfinished():
        yield b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.xlsx"\r\n\r\n'
        yield from (b"x" * 65536 for _ in range(24))  # the form is never closed

    with open_workspace(tmp_path, upload_mb=1) as workspace:
        for size in (2**20 + 1, 2**21):
            assert upload(client_of(workspace), "a.xlsx", b"x" * size).status_code == 413
        with listening(workspace) as url, httpx2.Client(trust_env=False, timeout=60) as http:
            headers = {"content-type": "multipart/form-data; boundary=b"}
            streamed = http.post(f"{url}/api/v1/documents", content=unfinished(), headers=headers)
        assert streamed.json()["error"]["code"] == "too_large"
        assert workspace.uploads.recent() == []


def test_what_can_call_the_model_is_limited_for_each_client(tmp_path):
    reply = json.dumps({"note": "It has no weather.", "cypher": ""})
    with ModelServer(reply) as model:
        own = {"api_key": KEY, "api_url": model.url, "client_calls_per_minute": 1}
        with open_workspace(tmp_path, **own) as workspace:
            kim, lee = (bearer(make_token(workspace, name, "editor")) for name in ("kim", "lee"))
            client, asked = client_of(workspace), {"question": "Will it rain?"}
            assert client.post("/api/v1/ask", json=asked, headers=kim).status_code == 200
            limited = client.post("/api/v1/ask", json=asked, headers=kim)
            assert (limited.status_code, model.calls) == (429, 1)
            assert int(limited.headers["retry-after"]) <= 60
            folder = [("files", (f"{n}.docx", b"a")) for n in range(UPLOADS_PER_CALL + 1)]
            assert client.post("/documents", files=folder, headers=kim).status_code == 400
            assert client.post("/documents", files=folder[1:], headers=kim).status_code == 200
            assert upload(client, "a.docx", b"a", kim).status_code == 429
            assert upload(client, "a.docx", b"a", kim, model="false").status_code == 202
            assert "It has no weather." in client.post("/ask", data=asked, headers=lee).text


def test_the_allowance_returns_after_a_minute():
    allowance = ModelAllowance(3, "files")
    allowance.take("kim", 90)
    allowance.take("kim", 100, count=2)
    with pytest.raises(RefusedError) as refused:
        allowance.take("kim", 130, count=2)
    assert refused.value.headers == {"Retry-After": "30"}
    allowance.take("kim", 160, count=3)


def test_logs_hold_no_names_and_no_errors_words(empty, caplog, monkeypatch):
    def broken(text, **_):
        logging.getLogger("library").warning(f"about {text}")
        raise ValueError(text)

    monkeypatch.setattr(empty, "search", broken)
    client = client_of(empty)
    with caplog.at_level(logging.INFO, "opsgraph"):
        client.get("/api/v1/review/items/PRIVATE?name=PRIVATE")
        client.get("/PRIVATE")
        fault = client.get("/api/v1/search?text=PRIVATE")
    lines = [logs.JsonLines().format(record) for record in caplog.records]
    assert (fault.status_code, fault.json()["error"]["code"]) == (500, "fault")
    assert "PRIVATE" not in "".join(lines) + fault.text
    assert json.loads(lines[0])["route"] == "/api/v1/review/items/{id}"
    assert json.loads(lines[-2])["error"] == "ValueError"

import pytest

from tests.support.service import (
    HOSTS,
    client_of,
    finished,
    item_about,
    open_workspace,
    sheet,
    upload,
)

API = "/api/v1"
MORE = [HOSTS[0], ["web03", "10.0.0.3", "정산", "김하늘"]]


def names(client, label):
    found = client.post(f"{API}/query", json={"cypher": f"MATCH (n:{label}) RETURN n.name"})
    return sorted(name for (name,) in found.json()["rows"])


def test_an_upload_is_queued_and_survives_a_restart(company, client):
    sent = upload(client, "추가.xlsx", sheet(MORE))
    assert (sent.status_code, sent.json()["state"]) == (202, "queued")
    with open_workspace(company.settings.home.parent) as again, client_of(again) as restarted:
        assert finished(restarted, sent.headers["location"])["state"] == "done"
    assert "web03" in names(client, "System")
    assert client.get(f"{API}/uploads").json()["items"][0]["document"] == "upload:추가.xlsx"


def test_a_taken_name_needs_a_word_and_then_makes_a_version(client):
    revised = sheet([MORE[0], ["web04", "10.0.0.4", "정산", "김하늘"]])
    with client:
        finished(client, upload(client, "more.xlsx", sheet(MORE)).headers["location"])
        assert upload(client, "more.xlsx", revised).json()["error"]["code"] == "name_taken"
        finished(client, upload(client, "more.xlsx", revised, new_version="1").headers["location"])
    assert names(client, "System") == ["web01", "web02", "web04"]
    history = client.get(f"{API}/document/history", params={"name": "more.xlsx"}).json()
    assert history["items"][-1]["detail"].startswith("1 removed, 1 added")
    assert client.delete(f"{API}/document", params={"name": "more.xlsx"}).status_code == 204
    assert names(client, "System") == ["web01", "web02"]


def test_a_path_as_a_file_name_only_labels_the_bytes_that_were_sent(client, tmp_path):
    on_server = tmp_path / "private.xlsx"
    on_server.write_bytes(sheet(MORE))
    with client:
        ended = finished(client, upload(client, str(on_server), b"").headers["location"])
    assert (ended["document"], ended["state"]) == ("upload:private.xlsx", "failed")
    assert client.get(f"{API}/document", params={"name": str(on_server)}).status_code == 404
    assert names(client, "System") == ["web01", "web02"]


def test_lists_are_paged(client):
    first = client.get(f"{API}/documents", params={"limit": 3}).json()
    rest = client.get(f"{API}/documents", params={"offset": first["next_offset"]}).json()
    assert (len(first["items"]), first["total"], rest["next_offset"]) == (3, 4, None)
    assert len({entry["document"] for entry in first["items"] + rest["items"]}) == 4
    hits = client.get(f"{API}/search", params={"text": "web01", "limit": 1}).json()
    assert (len(hits["items"]), hits["next_offset"]) == (1, 1)


def test_a_choice_is_rehearsed_made_and_undone(company, client):
    address = f"{API}/review/items/{item_about(company, 'untyped_table')}"
    answer = client.get(address).json()["choices"][0]["answer"]
    rehearsed = client.post(f"{address}/decision", json={"answer": answer, "dry_run": True})
    assert (rehearsed.json()["nodes_added"], names(client, "Certificate")) == (2, [])
    client.post(f"{address}/decision", json={"answer": answer, "why": "They expire."})
    assert names(client, "Certificate") == ["pay.example.com", "shop.example.com"]
    assert client.post(f"{address}/undo").json()["nodes_removed"] == 2
    newest = client.get(f"{API}/review/decisions").json()["items"][0]
    assert (newest["why"], newest["state"]) == ("They expire.", "undone")


def test_names_are_merged_and_a_column_is_given_a_meaning(client):
    client.post(f"{API}/review/merges", json={"name": "주문", "into": "결제"}).raise_for_status()
    assert len(names(client, "Service")) == 1
    client.post(f"{API}/review/columns", json={"header": "IP 주소", "meaning": "ignore"})
    assert "ip" not in client.get(f"{API}/impact?name=web01").json()["entities"][0]["properties"]


def test_impact_and_evidence_name_their_sources(client):
    impact = client.get(f"{API}/impact", params={"name": "web01"}).json()
    assert impact["affected"][-1]["path"] == ["주문", "결제", "web01"]
    assert impact["contacts"][0]["reach"][0]["value"] == "010-0000-1234"
    (value,) = client.get(f"{API}/evidence?name=web01").json()["entities"][0]["values"]
    assert (value["value"], value["sources"][0]["where"]) == ("10.0.0.1", "Sheet1, B2")


def test_a_query_takes_parameters_and_says_when_rows_are_cut(client):
    cypher = "MATCH (n:System) WHERE n.name STARTS WITH $start RETURN n.name AS name ORDER BY name"
    body = {"cypher": cypher, "parameters": {"start": "web"}, "max_rows": 1}
    found = client.post(f"{API}/query", json=body).json()
    assert (found["rows"], found["truncated"]) == ([["web01"]], True)


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "code"),
    [
        ("GET", "/nothing", None, 404, "not_found"),
        ("GET", "/impact?name=web09", None, 404, "not_found"),
        ("GET", "/documents?limit=0", None, 422, "invalid"),
        ("PUT", "/query", None, 405, "method_not_allowed"),
        ("POST", "/query", b"{", 422, "invalid"),
        ("POST", "/query", b'{"cypher": "RETURN \\"\\ud800\\""}', 422, "invalid"),
        ("POST", "/query", b'{"cypher": "CREATE (n:X)"}', 400, "bad_query"),
        ("POST", "/ask", b'{"question": "Who?"}', 403, "model_off"),
        ("POST", "/review/items/x/suggestion", None, 403, "model_off"),
    ],
)
def test_errors_have_one_shape(client, method, path, body, status, code):
    headers = {"content-type": "application/json"}
    response = client.request(method, API + path, content=body, headers=headers)
    error = response.json()["error"]
    assert (response.status_code, error["code"]) == (status, code)
    assert error.keys() == {"code", "cause", "remedy", "retry_can_help"}

import json
import socket
import subprocess
import sys

import httpx2

from tests.support.cli import run, run_json


def test_a_token_is_shown_once_and_stored_as_a_hash(tmp_path):
    secret = run(tmp_path, "token", "create", "김하늘", "--role", "editor").stdout.strip()
    assert secret.startswith("og_")
    assert not any(secret.encode() in file.read_bytes() for file in tmp_path.glob("ledger.db*"))
    assert "There is a token called" in run(tmp_path, "token", "create", "김하늘", code=2).stderr
    run(tmp_path, "token", "revoke", "김하늘")
    (listed,) = run_json(tmp_path, "token", "list")
    assert (listed["name"], listed["role"], bool(listed["revoked"])) == ("김하늘", "editor", True)
    run(tmp_path, "token", "revoke", "김하늘", code=1)
    assert run(tmp_path, "token", "create", "김하늘").stdout.strip() != secret
    assert "viewer" in run(tmp_path, "token", "list").stdout


def test_a_name_must_be_plain(tmp_path):
    assert "cannot name a token" in run(tmp_path, "token", "create", "a\nb", code=2).stderr


def test_serving_other_hosts_is_refused_without_a_token(tmp_path):
    assert "needs tokens" in run(tmp_path, "serve", "--allow-host", "ops.example", code=2).stderr


def test_a_port_in_use_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refused = run(tmp_path, "serve", "--port", taken.getsockname()[1], code=2)
    assert "Give another --host or --port" in refused.stderr


def test_serve_answers_on_loopback_and_logs_json(tmp_path, monkeypatch):
    monkeypatch.setenv("OPSGRAPH_HOME", str(tmp_path))
    command = [sys.executable, "-m", "opsgraph", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as server:
        try:
            url = server.stdout.readline().decode().split()[1]
            health = httpx2.get(f"{url}/healthz", timeout=120, trust_env=False)
        finally:
            server.terminate()
        logged = [json.loads(line) for line in server.stderr]
    assert url.startswith("http://127.0.0.1:")
    assert health.json() == {"status": "ok"}
    assert [line["route"] for line in logged if line["event"] == "request"] == ["/healthz"]

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from opsgraph.errors import NotFoundError, UnavailableError, UsageError
from opsgraph.importers.model import client as client_module
from opsgraph.importers.model import retries
from opsgraph.importers.model.chunks import Chunk
from opsgraph.importers.model.client import ModelClient
from opsgraph.importers.model.prompt import REPLY_SCHEMA, prompt_version, system_prompt
from opsgraph.importers.model.reply import BatchFailure
from opsgraph.ontology.load import core_ontology, extended
from tests.support.faults import eventually
from tests.support.model_server import BREAKS, KEY, NOTHING, Answer, ModelServer

ONTOLOGY = core_ontology()


def chunk(text="web01은 서울에 있다.", key="k1"):
    return Chunk(key, "Hosts", (0,), text)


@pytest.fixture
def server():
    with ModelServer() as running:
        yield running


def client(server, before_call=None, ontology=ONTOLOGY, **settings):
    return ModelClient(server.settings(**settings), ontology, before_call)


@pytest.mark.parametrize("streams", [True, False])
def test_a_reply_has_its_text_without_the_thinking_and_its_cost(server, streams):
    server.script, server.streams = '{"서버": ["web01"]}', streams
    reply = client(server).read(chunk())
    assert (reply.chunk, reply.text, reply.stop_reason) == ("k1", server.script, "end_turn")
    assert (reply.model, reply.prompt) == ("claude-sonnet-5-6", prompt_version(ONTOLOGY))
    assert (reply.input_tokens, reply.output_tokens) == (server.input_tokens, server.output_tokens)
    assert reply.cost_usd == pytest.approx(2e-6 * reply.input_tokens + 1e-5 * reply.output_tokens)


def test_the_request_has_a_cached_fixed_part_and_a_schema(server):
    client(server).read(chunk())
    [request] = server.requests
    cached = {"type": "ephemeral"}
    assert request["system"] == [
        {"type": "text", "text": system_prompt(ONTOLOGY), "cache_control": cached}
    ]
    assert request["output_config"] == {"format": {"type": "json_schema", "schema": REPLY_SCHEMA}}
    assert server.messages == ["<document>\nweb01은 서울에 있다.\n</document>"]
    assert KEY in server.headers[0]["Authorization"]


@pytest.mark.parametrize("reason", ["max_tokens", "refusal", "schema_enforcement_failed", "new"])
def test_an_unfinished_reply_is_returned_to_be_stored(server, reason):
    server.script = Answer('{"statements": [{"quo', reason)
    reply = client(server).read(chunk())
    assert (reply.text, reply.stop_reason, server.calls) == (server.script.text, reason, 1)


def test_a_reply_can_be_stored_whatever_it_holds(server):
    server.script = "a\0b\ud800c😀"
    assert client(server).read(chunk("\udc00")).text == "ab\ufffdc😀"


@pytest.mark.parametrize("fault", ["rate_limit", "overloaded", "server_error", *BREAKS])
def test_a_passing_fault_is_tried_again(server, fault):
    attempts = []
    server.fail_next(fault)
    # On a busy machine, a sound reply may seem to stall too.
    patience = {"model_stall_seconds": 0.3, "model_attempts": 200}
    settings = patience if fault in ("stall", "pings") else {}
    reply = client(server, lambda: attempts.append(1), **settings).read(chunk())
    assert reply.text == NOTHING
    assert eventually(lambda: server.calls == len(attempts)) and len(attempts) >= 2


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("overloaded", "529"), ("html", "not the Messages API"), ("early_end", "ended before")],
)
def test_a_lasting_fault_ends_after_the_attempts(server, fault, cause):
    server.script = Answer(fault=fault)
    with pytest.raises(UnavailableError, match=cause):
        client(server, model_attempts=3).read(chunk())
    assert server.calls == 3


@pytest.mark.parametrize(("asked", "waited"), [("86400", 7), ("2", 2), ("nan", None), ("-1", None)])
def test_retry_after_is_obeyed_up_to_a_cap(server, monkeypatch, asked, waited):
    waits = []
    monkeypatch.setattr(retries, "time", SimpleNamespace(sleep=waits.append))
    server.retry_after = asked
    server.fail_next("rate_limit")
    client(server, model_wait_seconds=7).read(chunk())
    assert waits == [waited] if waited else 0.5 <= waits[0] <= 0.75


@pytest.mark.parametrize(
    ("fault", "remedy"),
    [("bad_key", "ANTHROPIC_API_KEY"), ("bad_model", "OPSGRAPH_MODEL"), ("bad_request", "400")],
)
def test_a_wrong_setting_is_not_tried_again(server, fault, remedy):
    server.fail_next(fault)
    with pytest.raises(UsageError, match=remedy):
        client(server).read(chunk())
    assert server.calls == 1


@pytest.mark.parametrize("key", [None, " ", "키", "a\nb"])
def test_no_other_credential_stands_in_for_the_key(server, monkeypatch, key):
    monkeypatch.delenv("ANTHROPIC_API_KEY", raising=False)
    monkeypatch.setenv("ANTHROPIC_AUTH_TOKEN", "someone-else")
    with pytest.raises(UsageError, match="ANTHROPIC_API_KEY"):
        client(server, api_key=key)
    assert server.calls == 0


def test_an_echoed_key_is_hidden_even_if_it_was_set_with_a_line_break(server):
    def echo():
        raise retries.BrokenResponseError(f"{KEY} is unknown here")

    with pytest.raises(UnavailableError, match=r"\[key\] is unknown here"):
        retries.with_retries(echo, server.settings(api_key=f"{KEY}\n"))


def test_asking_about_the_model_gives_the_status_and_makes_no_call(server):
    server.fail_next("bad_key", "bad_model", "html", "hang_up")
    asking = client(server)
    assert [asking.status_of_model() for _ in range(3)] == [401, 404, 200]
    with pytest.raises(UnavailableError, match="ANTHROPIC_BASE_URL"):
        asking.status_of_model()
    assert server.calls == 0


def test_an_address_without_a_scheme_is_explained(server):
    with pytest.raises(UsageError, match="ANTHROPIC_BASE_URL"):
        client(server, api_url=server.url.removeprefix("http://"))


def test_threads_share_a_client(server):
    def echo_when_all_are_asking(user):
        together.wait()
        return user

    server.script, together = echo_when_all_are_asking, threading.Barrier(8, timeout=120)
    with ThreadPoolExecutor(8) as pool:
        chunks = [chunk(f"host {n}.", f"k{n}") for n in range(16)]
        replies = list(pool.map(client(server).read, chunks))
    assert all(f"host {n}." in reply.text for n, reply in enumerate(replies))


def test_complete_asks_something_else(server):
    server.script = {"how many": {"cypher": "RETURN 1"}}
    reply = client(server).complete("Write Cypher.", "how many?", {"type": "object"})
    assert (reply.text, reply.chunk) == ('{"cypher": "RETURN 1"}', "")
    assert server.requests[0]["system"][0]["text"] == "Write Cypher."


def test_a_batch_is_fetched_by_a_later_client_at_half_price(server):
    server.script, server.batches_end = {"bad": Answer(fault="overloaded")}, False
    [batch] = client(server).submit_batch([chunk(), chunk("bad", "k2"), chunk()])
    later = client(server, ontology=extended(ONTOLOGY, {"types": {"Rack": {}}}))
    assert batch.chunks == ("k1", "k2")
    assert later.batch_results(batch.id) is None
    server.batches_end = True
    server.fail_next("html")
    failure, reply = later.batch_results(batch.id)
    assert failure == BatchFailure("k2", "errored: overloaded")
    assert (reply.chunk, reply.text, reply.prompt) == ("k1", NOTHING, prompt_version(ONTOLOGY))
    assert reply.cost_usd == pytest.approx(client(server).read(chunk()).cost_usd / 2)


def test_a_batch_that_may_have_arrived_is_not_sent_twice(server):
    server.fail_next("rate_limit", "hang_up")
    with pytest.raises(UnavailableError):
        next(client(server).submit_batch([chunk()]))
    assert len(server.headers) == 2


def test_batches_accepted_before_a_failure_are_returned(server, monkeypatch):
    monkeypatch.setattr(client_module, "MAX_BATCH_REQUESTS", 1)
    server.script = lambda user: server.fail_next("bad_request") or NOTHING
    batches = client(server).submit_batch([chunk(), chunk(key="k2")])
    assert next(batches).chunks == ("k1",)
    with pytest.raises(UsageError):
        next(batches)


def test_an_unknown_batch_is_not_found(server):
    with pytest.raises(NotFoundError, match="msgbatch_9"):
        client(server).batch_results("msgbatch_9")


def test_only_the_client_imports_the_sdk():
    code = (
        "import sys, opsgraph.importers.model.replay, opsgraph.importers.model.prices;"
        "print({'anthropic', 'json_repair'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"

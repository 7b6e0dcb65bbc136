"""A loopback stand-in for the Messages and Message Batches APIs.

    with ModelServer({"web01": '{"statements": []}'}) as server:
        server.fail_next("overloaded", "drop")
        run(env=server.environment)
        assert server.calls == 3

A script is a reply, a mapping from words in the user's message to replies, or a function of that
message. A reply is text, a JSON value or an `Answer`. Tokens are the product's own estimate.
"""

import json
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from opsgraph.importers.model.prices import tokens_in
from opsgraph.settings import Settings

KEY = "stand-in-key"
NOTHING = '{"statements":[]}'
STATUSES = {
    "bad_request": (400, "invalid_request_error"),
    "bad_key": (401, "authentication_error"),
    "bad_model": (404, "not_found_error"),
    "rate_limit": (429, "rate_limit_error"),
    "server_error": (500, "api_error"),
    "overloaded": (529, "overloaded_error"),
}
# Faults under status 200. hang_up: no response. html: a proxy's page. In mid-stream: drop closes
# the connection, early_end ends it tidily, stall falls silent, pings sends nothing else.
BREAKS = ("hang_up", "html", "drop", "early_end", "mid_stream_error", "stall", "pings")


@dataclass(frozen=True)
class Answer:
    text: str = NOTHING
    stop_reason: str = "end_turn"
    fault: str = ""  # one of STATUSES or BREAKS; in a batch, any fault fails the request
    delay: float = 0


class ModelServer:
    def __init__(self, script=NOTHING, delay=0.0):
        self.script, self.delay = script, delay
        self.retry_after = "0"
        self.streams = True  # False: a gateway that answers in one piece
        self.batches_end = True  # False: batches stay in progress
        self.requests = []  # the body of every attempt, and of each request in a batch
        self.headers = []
        self.batches = {}
        self.input_tokens = self.output_tokens = 0
        self._faults = deque()
        self._lock, self.closing = threading.Lock(), threading.Event()
        self._http = _Server(("127.0.0.1", 0), _Handler)
        self._http.model = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()

    def close(self):
        self.closing.set()
        self._http.shutdown()
        self._http.server_close()

    @property
    def calls(self):
        return len(self.requests)

    @property
    def messages(self):
        return [_text(request["messages"]) for request in self.requests]

    @property
    def environment(self):
        return {"ANTHROPIC_API_KEY": KEY, "ANTHROPIC_BASE_URL": self.url}

    def settings(self, **more):
        return Settings(**{"api_key": KEY, "api_url": self.url, "model_wait_seconds": 0} | more)

    def fail_next(self, *faults):
        """The next HTTP requests, of any kind, meet these faults in turn."""
        assert set(faults) <= {*STATUSES, *BREAKS}
        self._faults.extend(faults)

    def next_fault(self):
        with self._lock:
            return self._faults.popleft() if self._faults else ""

    def answer(self, request):
        self.requests.append(request)
        user, reply = _text(request["messages"]), self.script
        if callable(reply):
            reply = reply(user)
        elif isinstance(reply, dict):
            reply = next((found for words, found in reply.items() if words in user), NOTHING)
        if isinstance(reply, Answer):
            return reply
        return Answer(reply if isinstance(reply, str) else json.dumps(reply, ensure_ascii=False))

    def message(self, request, answer):
        schema = json.dumps(request["output_config"]) if "output_config" in request else ""
        sent = tokens_in(_text([request.get("system", ""), schema, request["messages"]]))
        usage = {"input_tokens": sent, "output_tokens": tokens_in(answer.text)}
        with self._lock:
            self.input_tokens += sent
            self.output_tokens += usage["output_tokens"]
        thinking = {"type": "thinking", "thinking": "{", "signature": "x"}
        return {
            "id": "msg_stand_in",
            "type": "message",
            "role": "assistant",
            "model": request["model"],
            "content": [thinking, {"type": "text", "text": answer.text}],
            "stop_reason": answer.stop_reason,
            "usage": usage | {"cache_read_input_tokens": None, "cache_creation_input_tokens": None},
        }

    def add_batch(self, requests):
        results = []
        for entry in reversed(requests):  # the API keeps no order
            answer = self.answer(entry["params"])
            if answer.fault:
                result = {"type": "errored", "error": _error(answer.fault)}
            else:
                result = {"type": "succeeded", "message": self.message(entry["params"], answer)}
            results.append({"custom_id": entry["custom_id"], "result": result})
        with self._lock:
            batch_id = f"msgbatch_{len(self.batches) + 1}"
            self.batches[batch_id] = results
        return batch_id


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):  # the client gave up, or was killed
            super().handle()

    def do_POST(self):
        model = self.server.model
        length = int(self.headers["Content-Length"])
        body = self.rfile.read(length)
        if len(body) < length:
            raise ConnectionError
        request, fault = json.loads(body), model.next_fault()
        model.headers.append(self.headers)
        if self.path.endswith("/batches"):
            if not self._failed(fault):
                self._send_batch(model.add_batch(request["requests"]))
            return
        answer = model.answer(request)
        model.closing.wait(model.delay + answer.delay)
        fault = fault or answer.fault
        if self._failed(fault):
            return
        message = model.message(request, answer)
        if request.get("stream") and model.streams:
            self._stream(message, fault)
        else:
            self._send(200, json.dumps(message))

    def do_GET(self):
        model = self.server.model
        batch_id, _, results = self.path.partition("/batches/")[2].partition("/")
        if self._failed(model.next_fault() or ("" if batch_id in model.batches else "bad_model")):
            return
        if results:
            lines = "\n".join(map(json.dumps, model.batches[batch_id]))
            self._send(200, lines, "application/binary")
        else:
            self._send_batch(batch_id)

    def _failed(self, fault):
        if fault in STATUSES:
            self._send(STATUSES[fault][0], json.dumps(_error(fault)))
        elif fault == "html":
            self._send(200, "<html>Sign in to the network</html>", "text/html")
        elif fault == "hang_up":
            self.close_connection = True
        return fault in (*STATUSES, "html", "hang_up")

    def _send_batch(self, batch_id):
        status = "ended" if self.server.model.batches_end else "in_progress"
        batch = {"id": batch_id, "type": "message_batch", "processing_status": status}
        self._send(200, json.dumps(batch))

    def _send(self, status, body, kind="application/json"):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body.encode())))
        if status == 429:
            self.send_header("Retry-After", self.server.model.retry_after)
        self.end_headers()
        self.wfile.write(body.encode())

    def _stream(self, message, fault):
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        events, closing = list(_events(message)), self.server.model.closing
        for event in events[:-4] if fault else events:
            self._send_event(event)
        if fault == "mid_stream_error":
            self._send_event(_error("overloaded"))
        while fault == "pings" and not closing.wait(0.01):
            self._send_event({"type": "ping"})
        if fault == "stall":
            closing.wait()
        if fault in ("drop", "stall"):
            self.close_connection = True
        else:
            self.wfile.write(b"0\r\n\r\n")

    def _send_event(self, event):
        data = f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode()
        self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))

    def log_message(self, *arguments):
        pass


def _events(message):
    usage = message["usage"]
    start = {"content": [], "stop_reason": None, "usage": usage | {"output_tokens": 1}}
    yield {"type": "message_start", "message": message | start}
    for index, block in enumerate(message["content"]):
        kind = block["type"]
        yield {"type": "content_block_start", "index": index, "content_block": block | {kind: ""}}
        middle = len(block[kind]) // 2
        for piece in (block[kind][:middle], block[kind][middle:]):
            delta = {"type": f"{kind}_delta", kind: piece}
            yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    ending = {"stop_reason": message["stop_reason"], "stop_sequence": None}
    written = {"output_tokens": usage["output_tokens"]}
    yield {"type": "message_delta", "delta": ending, "usage": written}
    yield {"type": "message_stop"}


def _error(fault):
    kind = STATUSES.get(fault, STATUSES["server_error"])[1]
    return {"type": "error", "error": {"type": kind, "message": fault.replace("_", " ")}}


def _text(content):
    """The text of a string, a block, a message, or a list of them."""
    if isinstance(content, list):
        return "\n".join(map(_text, content))
    if isinstance(content, dict):
        return _text(content.get("content") or content.get("text", ""))
    return content

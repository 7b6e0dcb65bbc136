"""What every request passes before its body is read: host, site, token and size."""

import ipaddress
import re
import time
from dataclasses import dataclass

from fastapi import Request
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from opsgraph.errors import OpsgraphError
from opsgraph.web import logs
from opsgraph.web.access import identify, unknown_caller
from opsgraph.web.problems import Problem, RefusedError, answer_error
from opsgraph.web.uploading import MEGABYTE, too_large

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_OPEN_PATHS = ("/healthz", "/openapi.json", "/sign-in", "/sign-out")
_UPLOAD_PATHS = ("/documents", "/api/v1/documents")
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@dataclass(frozen=True)
class Reach:
    """From where the service may be used."""

    address: str = "127.0.0.1"  # where it listens
    hosts: tuple[str, ...] = ()  # names that it answers to besides loopback's

    @property
    def is_exposed(self) -> bool:
        return bool(self.hosts) or not is_loopback(self.address)

    def answers_to(self, host_header: str) -> bool:
        if not self.hosts and self.is_exposed:
            return True
        name = re.sub(r":\d+$", "", host_header.lower()).strip("[]")
        return is_loopback(name) or name in map(str.lower, self.hosts)


class Guard:
    def __init__(self, app: ASGIApp, reach: Reach, upload_mb: int) -> None:
        self._app, self._reach, self._upload_mb = app, reach, upload_mb

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request, started, status = Request(scope), time.perf_counter(), 0
        is_asset = scope["path"].startswith("/static/")

        async def send_guarded(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status, headers = message["status"], MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers["Cache-Control"] = "max-age=86400" if is_asset else "no-store"
            await send(message)

        try:
            self._check_host(request.headers)
            if not is_asset:
                _check_site(request.headers)
                await self._check_token(request)
            await self._app(scope, self._limited(request, receive), send_guarded)
        except Exception as error:
            if not isinstance(error, RefusedError | OpsgraphError):
                logs.fault(error)
            if not status:
                response = await run_in_threadpool(answer_error, request, error)
                await response(scope, receive, send_guarded)
        logs.request(scope, status, time.perf_counter() - started)

    def _check_host(self, headers: Headers) -> None:
        remedy = "Behind a proxy, create tokens and run `opsgraph serve --allow-host NAME`."
        if not self._reach.answers_to(headers.get("host", "")):
            cause = "The server does not answer to this host name."
            raise RefusedError(400, Problem("foreign_host", cause, remedy))

    async def _check_token(self, request: Request) -> None:
        if request.scope["path"] in _OPEN_PATHS:
            return
        # A proxy that rewrites Host would otherwise pass everyone off as the machine's own user.
        exposed = self._reach.is_exposed or any(h in request.headers for h in _PROXY_HEADERS)
        caller = await run_in_threadpool(identify, request, exposed)
        if caller is None:
            raise unknown_caller("This needs a valid token.")
        request.state.caller = caller

    def _limited(self, request: Request, receive: Receive) -> Receive:
        is_upload = request.scope["path"] in _UPLOAD_PATHS
        megabytes = self._upload_mb if is_upload else 1
        room = megabytes * MEGABYTE + MEGABYTE // 16  # and the form around a file
        if int(request.headers.get("content-length", "0")) > room:
            raise too_large(megabytes, is_upload)

        async def receive_counted() -> Message:
            nonlocal room
            message = await receive()
            room -= len(message.get("body", b""))
            if room < 0:
                raise too_large(megabytes, is_upload)
            return message

        return receive_counted


def _check_site(headers: Headers) -> None:
    """Browsers say where a request comes from; over plain HTTP beyond loopback only by Origin."""
    if "sec-fetch-site" in headers:
        is_own = headers["sec-fetch-site"] in ("same-origin", "none")
    else:
        is_own = "origin" not in headers or headers["origin"].partition("://")[2] == headers["host"]
    if not is_own:
        raise RefusedError(403, Problem("cross_site", "This request came from another site."))

"""Who is asking, and what they may do."""

import math
import threading
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request

from opsgraph.errors import UsageError
from opsgraph.ledger import tokens
from opsgraph.web.problems import Problem, RefusedError
from opsgraph.workspace import Workspace

COOKIE = "opsgraph_token"
# People drop whole folders. The queue reads them one at a time, within the daily budget.
UPLOADS_PER_CALL = 10
_MINUTE = 60


@dataclass(frozen=True)
class Caller:
    name: str  # the token's; empty for the machine's own user
    can_edit: bool


def holder_of(workspace: Workspace, secret: str) -> Caller | None:
    with workspace.store.ledger.read() as connection:
        token = tokens.with_secret(connection, secret)
    return Caller(token.name, token.role == "editor") if token else None


def identify(request: Request, is_exposed: bool) -> Caller | None:
    """A workspace that has ever had a token needs one, so revoking the last opens nothing."""
    workspace: Workspace = request.app.state.workspace
    with workspace.store.ledger.read() as connection:
        if not is_exposed and not tokens.any_ever_made(connection):
            return Caller("", can_edit=True)
    scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
    secret = bearer if scheme.lower() == "bearer" else request.cookies.get(COOKIE, "")
    return holder_of(workspace, secret.strip())


def unknown_caller(cause: str) -> RefusedError:
    problem = Problem("unauthorized", cause, "`opsgraph token create NAME` makes one.")
    return RefusedError(401, problem, {"WWW-Authenticate": "Bearer"})


class ModelAllowance:
    """Each client's requests of one kind, in the last minute, that could call the model."""

    def __init__(self, per_minute: int, kind: str) -> None:
        self._per_minute, self._kind = per_minute, kind
        self._times: dict[str, deque[float]] = defaultdict(deque)
        self._lock = threading.Lock()

    def take(self, client: str, now: float, count: int = 1) -> None:
        if count > self._per_minute:
            raise UsageError(f"Send at most {self._per_minute} {self._kind} at a time.")
        with self._lock:
            times = self._times[client]
            while times and times[0] <= now - _MINUTE:
                times.popleft()
            excess = len(times) + count - self._per_minute
            if excess <= 0:
                times.extend([now] * count)
                return
            wait = math.ceil(times[excess - 1] + _MINUTE - now)
        cause = f"A client may send the model {self._per_minute} {self._kind} a minute."
        problem = Problem("rate_limited", cause, f"Try again in {wait} s.", retry_can_help=True)
        raise RefusedError(429, problem, {"Retry-After": str(wait)})


def admit_to_model(request: Request) -> None:
    if request.app.state.workspace.settings.api_key is None:
        remedy = "Set ANTHROPIC_API_KEY and start the server again."
        raise RefusedError(403, Problem("model_off", "The model is off.", remedy))
    request.app.state.questions.take(request.state.caller.name, time.monotonic())


def admit_files_to_model(request: Request, count: int) -> None:
    request.app.state.files.take(request.state.caller.name, time.monotonic(), count)


async def _workspace(request: Request) -> Workspace:
    workspace: Workspace = request.app.state.workspace
    return workspace


async def _editor(request: Request) -> str:
    caller: Caller = request.state.caller
    if not caller.can_edit:
        cause = "This token may only view."
        raise RefusedError(403, Problem("viewer_only", cause, "Use an editor's token."))
    return caller.name


async def _turn_to_write(
    request: Request, name: Annotated[str, Depends(_editor)]
) -> AsyncIterator[str]:
    # The ledger has one writer. Those who wait for it wait here, and leave the threads to readers.
    async with request.app.state.writing:
        yield name


Space = Annotated[Workspace, Depends(_workspace)]
Editor = Annotated[str, Depends(_turn_to_write, scope="function")]  # the name that is recorded
EDITORS_ONLY = Depends(_editor)

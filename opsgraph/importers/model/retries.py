"""Which failures of the API are tried again, how long to wait, and what the user is told."""

import random
import time
from collections.abc import Callable
from typing import TypeVar

import anthropic
import httpx2

from opsgraph.errors import NotFoundError, OpsgraphError, UnavailableError, UsageError
from opsgraph.settings import Settings
from opsgraph.text import clean

T = TypeVar("T")

FIRST_WAIT_SECONDS = 0.5
_PASSING = (408, 409, 429)
_REMEDIES = {
    401: "Check ANTHROPIC_API_KEY.",
    402: "Check the account's credit.",
    403: "Check that ANTHROPIC_API_KEY may use OPSGRAPH_MODEL.",
}


class BrokenResponseError(Exception):
    """The status was 200, but no whole answer followed."""


_FAILURES = (anthropic.APIError, httpx2.RequestError, BrokenResponseError)


def with_retries(
    call: Callable[[], T], settings: Settings, repeatable: bool = True, missing: str = ""
) -> T:
    """Run `call` until it succeeds or the attempts are used up.

    One that is not `repeatable` runs again only if the API turned it away. `missing` names what
    a 404 says is gone; without it, a 404 means a wrong setting.
    """
    attempt = 0
    while True:
        attempt += 1
        try:
            return call()
        except _FAILURES as error:
            status = error.status_code if isinstance(error, anthropic.APIStatusError) else None
            cause = _described(error, settings)
            if status and status < 500 and status not in _PASSING:
                raise _refusal(status, cause, missing) from None
            if attempt >= settings.model_attempts or not (repeatable or status in (429, 529)):
                raise UnavailableError(
                    f"The model's API did not serve after {attempt} attempt(s): {cause}.",
                    "Run the command again later; if it persists, check ANTHROPIC_BASE_URL.",
                ) from None
            time.sleep(min(_wait(error, attempt), settings.model_wait_seconds))


def _refusal(status: int, cause: str, missing: str) -> OpsgraphError:
    if status == 404 and missing:
        return NotFoundError(f"The model's API does not know {missing}.")
    remedy = _REMEDIES.get(status, "Check OPSGRAPH_MODEL and ANTHROPIC_BASE_URL.")
    return UsageError(f"The model's API refused the request: {cause}.", remedy)


def _wait(error: Exception, attempt: int) -> float:
    backoff = FIRST_WAIT_SECONDS * 2.0 ** (attempt - 1) * random.uniform(1, 1.5)
    if not isinstance(error, anthropic.APIStatusError):
        return backoff
    asked = error.response.headers.get("retry-after", "")
    return float(asked) if asked.replace(".", "", 1).isdecimal() else backoff


def _described(error: Exception, settings: Settings) -> str:
    if isinstance(error, anthropic.APITimeoutError | httpx2.TimeoutException):
        return f"it was silent for {settings.model_stall_seconds:g} seconds"
    if isinstance(error, anthropic.APIConnectionError | httpx2.RequestError):
        return "the connection failed or was dropped"
    said = str(error)
    if isinstance(error, anthropic.APIStatusError):
        detail = error.body.get("error") if isinstance(error.body, dict) else None
        message = detail.get("message", "") if isinstance(detail, dict) else ""
        said = f"status {error.status_code}, {message}".rstrip(", ")
    if settings.api_key:  # a gateway may echo it
        said = said.replace(settings.api_key.get_secret_value().strip(), "[key]")
    return "".join(filter(str.isprintable, clean(said)))[:300].rstrip(".")

"""Every error in one shape: as JSON for programs, and as a page for people."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from http import HTTPStatus

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from opsgraph import errors
from opsgraph.text import storable
from opsgraph.web.rendering import render

_STATUSES: dict[type[Exception], tuple[int, str]] = {
    errors.NotFoundError: (404, "not_found"),
    errors.QueryError: (400, "bad_query"),
    errors.UnavailableError: (503, "unavailable"),
    errors.WorkspaceError: (503, "unavailable"),
}


@dataclass(frozen=True)
class Problem:
    code: str
    cause: str
    remedy: str = ""
    retry_can_help: bool = False


@dataclass(frozen=True)
class ErrorBody:
    error: Problem


class RefusedError(HTTPException):
    """The service itself turns the request down."""

    def __init__(
        self, status: int, problem: Problem, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(status, headers=headers)
        self.problem = problem


def refusal_for(error: Exception) -> RefusedError:
    if isinstance(error, RefusedError):
        return error
    if isinstance(error, errors.OpsgraphError):
        known = (found for kind, found in _STATUSES.items() if isinstance(error, kind))
        status, code = next(known, (400, "bad_request"))
        cause, remedy = storable(error.cause), storable(error.remedy)
        return RefusedError(status, Problem(code, cause, remedy, error.retry_can_help))
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        cause = storable(f"{'.'.join(map(str, first['loc']))}: {first['msg']}.")
        return RefusedError(422, Problem("invalid", cause, "/openapi.json describes each request."))
    if isinstance(error, HTTPException):
        problem = Problem(HTTPStatus(error.status_code).name.lower(), storable(error.detail))
        return RefusedError(error.status_code, problem, error.headers)
    remedy = "The server's log says where. Please report it."
    return RefusedError(500, Problem("fault", "The server met a fault of its own.", remedy))


def is_from_browser(request: Request) -> bool:
    is_api = request.scope["path"].startswith("/api/")
    return not is_api and "text/html" in request.headers.get("accept", "")


def answer_error(request: Request, error: Exception) -> Response:
    refusal = refusal_for(error)
    status, problem = refusal.status_code, refusal.problem
    response: Response
    if is_from_browser(request):
        page = "sign_in" if status == 401 else "problem"
        response = render(request, page, status, problem=problem)
    else:
        response = JSONResponse(asdict(ErrorBody(problem)), status)
    response.headers.update(refusal.headers or {})
    return response

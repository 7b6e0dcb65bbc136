"""Puts the service together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import Depends, FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from opsgraph.errors import OpsgraphError
from opsgraph.web import api, pages
from opsgraph.web.access import UPLOADS_PER_CALL, ModelAllowance, Space
from opsgraph.web.guard import Guard, Reach
from opsgraph.web.problems import ErrorBody, answer_error
from opsgraph.web.rendering import STATIC
from opsgraph.workspace import Workspace

_ERROR = {"model": ErrorBody, "description": "The cause and the remedy."}


def create_app(workspace: Workspace, reach: Reach | None = None) -> FastAPI:
    app = FastAPI(
        title="opsgraph",
        version=version("opsgraph"),
        summary="Documents, review, queries, search, impact and evidence.",
        docs_url=None,  # both viewers load their scripts from the internet
        redoc_url=None,
        redirect_slashes=False,
        lifespan=_working_on_uploads,
        generate_unique_id_function=lambda route: route.name,
        responses={"4XX": _ERROR, "5XX": _ERROR},
    )
    app.state.workspace = workspace
    per_minute = workspace.settings.client_calls_per_minute
    app.state.questions = ModelAllowance(per_minute, "questions")
    app.state.files = ModelAllowance(per_minute * UPLOADS_PER_CALL, "files")
    app.state.writing = asyncio.Lock()
    app.add_middleware(Guard, reach or Reach(), workspace.settings.upload_mb)
    for kind in (OpsgraphError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, answer_error)
    app.get("/healthz")(health)
    for router in api.ROUTERS:  # `Guard` checks the token; this only describes it
        app.include_router(router, dependencies=[Depends(HTTPBearer(auto_error=False))])
    for router in pages.ROUTERS:
        app.include_router(router, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=STATIC))
    return app


def health(workspace: Space) -> dict[str, str]:
    """200 while the ledger can be read."""
    with workspace.store.ledger.read() as connection:
        workspace.store.edition(connection)
    return {"status": "ok"}


@asynccontextmanager
async def _working_on_uploads(app: FastAPI) -> AsyncIterator[None]:
    with app.state.workspace.uploads.serving():
        yield

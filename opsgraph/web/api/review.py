"""The review queue and the log of decisions."""

from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import Field

from opsgraph.ontology.questions import Kind
from opsgraph.review.answer import Answer
from opsgraph.review.desk import LoggedDecision
from opsgraph.review.effects import Effect
from opsgraph.review.queue import ItemDetail, ReviewItem
from opsgraph.review.suggest import Suggestion
from opsgraph.web.access import EDITORS_ONLY, Editor, Space, admit_to_model
from opsgraph.web.api.shapes import PREFIX, Body, Limit, Offset, Page, page_of

router = APIRouter(prefix=f"{PREFIX}/review", tags=["review"])


class Change(Body):
    why: Annotated[str, Field(max_length=2000)] = ""
    dry_run: bool = False


class Decide(Change):
    answer: Answer


class SetColumn(Change):
    header: str
    meaning: str


class Merge(Change):
    name: str
    into: str


class Split(Change):
    name: str
    documents: list[str]


@router.get("/items")
def list_items(
    workspace: Space, kind: Kind | None = None, offset: Offset = 0, limit: Limit = 100
) -> Page[ReviewItem]:
    return page_of(workspace.review.items(kind), offset, limit)


@router.get("/items/{id}")
def get_item(workspace: Space, id: str) -> ItemDetail:
    """An item with its sources. Any of its `choices` holds an answer that is ready to send."""
    return workspace.review.item(id)


@router.post("/items/{id}/decision")
def decide(workspace: Space, by: Editor, id: str, body: Decide) -> Effect:
    return workspace.review.decide(id, body.answer, why=body.why, by=by, dry_run=body.dry_run)


@router.post("/items/{id}/undo")
def undo(workspace: Space, by: Editor, id: str, body: Change | None = None) -> Effect:
    """Revoke the decisions on an item, or one decision by its number."""
    body = body or Change()
    return workspace.review.undo(id, why=body.why, by=by, dry_run=body.dry_run)


@router.post("/items/{id}/suggestion", dependencies=[EDITORS_ONLY])
def suggest(request: Request, workspace: Space, id: str) -> Suggestion:
    """Ask the model about a table's header and a few rows. It only proposes."""
    admit_to_model(request)
    return workspace.review.suggest(id)


@router.post("/columns")
def set_column(workspace: Space, by: Editor, body: SetColumn) -> Effect:
    """Say what a header means, in every table that has it."""
    return workspace.review.set_column(by=by, **dict(body))


@router.post("/merges")
def merge(workspace: Space, by: Editor, body: Merge) -> Effect:
    return workspace.review.merge(by=by, **dict(body))


@router.post("/splits")
def split(workspace: Space, by: Editor, body: Split) -> Effect:
    """Say that these documents mean another entity by the name than the others do."""
    return workspace.review.split(by=by, **dict(body))


@router.get("/decisions")
def list_decisions(
    workspace: Space, offset: Offset = 0, limit: Limit = 100
) -> Page[LoggedDecision]:
    """Newest first."""
    return page_of(workspace.review.log()[::-1], offset, limit)

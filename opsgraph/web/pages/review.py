"""The review queue: one item at a time, beside its source."""

import json
from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response
from pydantic import BaseModel, Json

from opsgraph.errors import NotFoundError, OntologyError, UnavailableError, UsageError
from opsgraph.pipeline.catch_up import catch_up_ledger, is_unresolved
from opsgraph.review.answer import Answer, AnswerVerb
from opsgraph.review.effects import Effect
from opsgraph.web.access import EDITORS_ONLY, Editor, Space, admit_to_model
from opsgraph.web.pictures import pictures
from opsgraph.web.rendering import Notice, link, own_address, redirect, render
from opsgraph.workspace import Workspace

QUEUE_SHOWN = 60  # around the open item
Field = Annotated[str, Form()]

router = APIRouter(prefix="/review")


class Submitted(BaseModel):
    """A ready `choice`, or an answer in separate fields."""

    item: str
    following: str = ""  # the item to show next
    why: str = ""
    choice: Json[Answer] | None = None
    verb: AnswerVerb = "correct"
    target: str = ""
    reverse: bool = False
    key: str = ""
    path: str = ""
    header: list[str] = []  # each as a JSON string, since browsers change line breaks in fields
    meaning: list[str] = []

    def answer(self) -> Answer:
        if self.choice:
            return self.choice
        try:
            headers = [str(json.loads(header)) for header in self.header]
            given = dict(zip(headers, self.meaning, strict=True))
        except ValueError:
            raise UsageError("Each column needs a header and a meaning.") from None
        # A promotion keeps a column that has no meaning given; a mapping leaves it to the rules.
        columns = {header: meaning.strip() for header, meaning in given.items() if meaning.strip()}
        return Answer(self.verb, self.target.strip(), self.reverse, self.key, columns, self.path)


@router.get("")
def review_page(request: Request, workspace: Space, item: str = "") -> Response:
    return _page(request, workspace, item)


def _page(
    request: Request, workspace: Workspace, id_: str, status: int = 200, **more: Any
) -> Response:
    items = workspace.review.items()
    ids = [item.id for item in items]
    at = ids.index(id_) if id_ in ids else 0
    detail = workspace.review.item(ids[at]) if ids else None
    first = max(0, min(at - QUEUE_SHOWN // 4, len(items) - QUEUE_SHOWN))
    return render(
        request,
        "review",
        status,
        open_items=len(items),
        queue=items[first : first + QUEUE_SHOWN],
        position=at + 1,
        detail=detail,
        pictures=pictures(detail) if detail else [],
        is_gone=bool(id_) and id_ not in ids,
        previous=ids[at - 1] if len(ids) > 1 else "",
        following=ids[(at + 1) % len(ids)] if len(ids) > 1 else "",
        decided=[made for made in workspace.review.log()[::-1] if made.state != "undone"][:5],
        **({"refused": None, "typed": None, "suggestion": None} | more),
    )


@router.post("/decide")
def decide(
    request: Request, workspace: Space, by: Editor, form: Annotated[Submitted, Form()]
) -> Response:
    answer = form.answer()
    try:
        effect = workspace.review.decide(form.item, answer, why=form.why, by=by)
    except NotFoundError as error:  # someone else was quicker
        return redirect(link("/review"), Notice(error.cause, is_warning=True))
    except (UsageError, OntologyError) as error:
        return _page(request, workspace, form.item, 400, refused=error, typed=answer)
    if effect.still_open:
        notice = _undoable(workspace, "Recorded, but this item is still open", effect)
        return redirect(link("/review", item=form.item), notice)
    following = "" if form.following in effect.closed else form.following
    notice = _undoable(workspace, f"Decided ({answer.verb})", effect)
    return redirect(link("/review", item=following), notice)


@router.post("/merge")
def merge(workspace: Space, by: Editor, name: Field, into: Field) -> Response:
    effect = workspace.review.merge(name, into, by=by)
    return redirect(link("/entity", name=into), _undoable(workspace, "Merged", effect))


@router.post("/split")
def split(
    workspace: Space, by: Editor, name: Field, documents: Annotated[Sequence[str], Form()] = ()
) -> Response:
    effect = workspace.review.split(name, documents, by=by)
    return redirect(link("/entity", name=name), _undoable(workspace, "Split", effect))


@router.post("/effect")
def effect_page(
    request: Request, workspace: Space, by: Editor, form: Annotated[Submitted, Form()]
) -> Response:
    answer = form.answer()
    catch_up_ledger(workspace.store)
    with workspace.store.ledger.read() as connection:
        # A rehearsal would do the rest of that import's work, hold it up, and take it all back.
        if is_unresolved(connection):
            raise UnavailableError("The effect is not known while an import is under way.")
    effect = workspace.review.decide(form.item, answer, by=by, dry_run=True)
    return render(request, "effect", effect=effect, answer=answer, form=form)


@router.post("/undo")
def undo(workspace: Space, by: Editor, number: Field, back: Field = "") -> Response:
    effect = workspace.review.undo(number, by=by)
    reopened = link("/review", item=effect.item if effect.item in effect.opened else "")
    notice = Notice(_outcome("Undone", effect), is_warning=bool(effect.warnings or effect.dormant))
    return redirect(own_address(back) if back else reopened, notice)


@router.post("/suggest", dependencies=[EDITORS_ONLY])
def suggest(request: Request, workspace: Space, item: Field) -> Response:
    admit_to_model(request)
    suggestion = workspace.review.suggest(item)
    return _page(request, workspace, item, suggestion=suggestion, typed=suggestion.answer)


def _undoable(workspace: Workspace, done: str, effect: Effect) -> Notice:
    number = max(made.number for made in workspace.review.log() if made.item == effect.item)
    return Notice(_outcome(done, effect), number, effect.still_open or bool(effect.warnings))


def _outcome(done: str, effect: Effect) -> str:
    dormant = [f"Decision {number} now lies dormant." for number in effect.dormant]
    return " ".join([f"{done}: {effect}.", *dormant, *effect.warnings])

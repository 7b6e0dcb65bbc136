"""Documents and uploads. A document is named by an argument, since its name may be a path."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Form, Path, Query, Request, Response, UploadFile

from opsgraph.answers.status import DocumentStatus
from opsgraph.ledger.documents import Version
from opsgraph.ledger.replies import Spending
from opsgraph.uploads import Upload
from opsgraph.web.access import Editor, Space
from opsgraph.web.api.shapes import PREFIX, Limit, Offset, Page, Words, page_at, page_of
from opsgraph.web.uploading import accept

router = APIRouter(prefix=PREFIX, tags=["documents"])


@dataclass(frozen=True)
class Overview:
    documents: int
    open_items: int
    graph_is_behind: bool
    pending_vectors: int
    spent: Spending


@router.get("/status")
def overview(workspace: Space) -> Overview:
    """The workspace as a whole."""
    report = workspace.status(limit=0)
    return Overview(
        report.total,
        report.open_items,
        report.graph_is_behind,
        report.pending_vectors,
        report.spent,
    )


@router.get("/documents")
def list_documents(
    workspace: Space, offset: Offset = 0, limit: Limit = 100
) -> Page[DocumentStatus]:
    report = workspace.status(offset=offset, limit=limit)
    return page_at(report.documents, offset, report.total)


@router.post("/documents", status_code=202)
def upload_document(
    request: Request,
    response: Response,
    _: Editor,
    file: UploadFile,
    new_version: Annotated[bool, Form(description="Needed if the name is taken.")] = False,
    model: Annotated[bool, Form(description="Have the model read its prose.")] = True,
) -> Upload:
    """Queue a file. Poll the address in `Location` until its state is `done` or `failed`."""
    (upload,) = accept(request, [file], new_version, model)
    response.headers["Location"] = f"{PREFIX}/uploads/{upload.id}"
    return upload


@router.get("/document")
def get_document(workspace: Space, name: Words) -> DocumentStatus:
    """What became of each sheet, table, slide and section."""
    return workspace.status(name).documents[0]


@router.delete("/document", status_code=204)
def remove_document(workspace: Space, _: Editor, name: Words) -> None:
    """Retract its facts, and erase its text, replies and vectors."""
    workspace.remove(name)


@router.get("/document/history")
def document_history(
    workspace: Space, name: Words, offset: Offset = 0, limit: Limit = 100
) -> Page[Version]:
    return page_of(workspace.history(name), offset, limit)


@router.get("/document/replies")
def document_replies(
    workspace: Space, name: Words, offset: Offset = 0, limit: Limit = 20
) -> Page[dict[str, Any]]:
    """The model's raw replies, beside what each layer made of them."""
    return page_of(workspace.raw(name), offset, limit)


@router.get("/uploads")
def list_uploads(
    workspace: Space, offset: Annotated[int, Query(ge=0, le=10_000)] = 0, limit: Limit = 20
) -> Page[Upload]:
    """Newest first."""
    found = page_of(workspace.uploads.recent(offset + limit + 1), offset, limit)
    return Page(found.items, None, found.next_offset)


@router.get("/uploads/{id}")
def get_upload(workspace: Space, id: Annotated[int, Path(ge=1, lt=2**31)]) -> Upload:
    return workspace.uploads.get(id)


@router.get("/upload-name")
def check_upload_name(workspace: Space, name: Words) -> dict[str, bool]:
    """Whether a file of this name would be a new version of an earlier upload."""
    return {"taken": workspace.uploads.is_taken(name)}

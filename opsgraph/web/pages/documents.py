"""Uploading documents, and what became of each."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile

from opsgraph.answers.status import counted
from opsgraph.importers.readers import SUFFIXES
from opsgraph.web.access import Editor, Space
from opsgraph.web.api.shapes import Offset, Words
from opsgraph.web.rendering import Notice, file_name, redirect, render
from opsgraph.web.uploading import accept

DOCUMENTS_SHOWN = 50
UPLOADS_SHOWN = 50

router = APIRouter()


@router.get("/documents")
def documents_page(request: Request, workspace: Space, offset: Offset = 0) -> Response:
    # Uploads first: one that ends between the two reads is then still shown as running.
    recent = workspace.uploads.recent(UPLOADS_SHOWN)
    report = workspace.status(offset=offset, limit=DOCUMENTS_SHOWN)
    return render(
        request,
        "documents",
        report=report,
        open_items=report.open_items,
        under_way=[upload for upload in recent[::-1] if upload.state in ("queued", "running")],
        finished=[upload for upload in recent if upload.state in ("done", "failed")][:10],
        offset=offset,
        size=DOCUMENTS_SHOWN,
        suffixes=sorted(SUFFIXES),
        upload_mb=workspace.settings.upload_mb,
    )


@router.post("/documents")
def upload(
    request: Request,
    _: Editor,
    files: list[UploadFile],
    new_version: Annotated[bool, Form()] = False,
) -> Response:
    uploads = accept(request, files, new_version, model=True)
    return redirect("/documents", Notice(f"{counted(len(uploads), 'file')} received."))


@router.get("/document")
def document_page(request: Request, workspace: Space, name: Words) -> Response:
    report = workspace.status(name)
    document = report.documents[0]
    items = workspace.review.items() if document.open_items else []
    return render(
        request,
        "document",
        document=document,
        open_items=report.open_items,
        questions=[item for item in items if item.id in document.open_items],
        versions=workspace.history(name)[::-1],
    )


@router.get("/document/replies")
def replies_page(request: Request, workspace: Space, name: Words) -> Response:
    return render(request, "replies", name=name, replies=workspace.raw(name))


@router.post("/document/remove")
def remove(workspace: Space, _: Editor, name: Annotated[str, Form()]) -> Response:
    return redirect("/documents", Notice(f"{file_name(workspace.remove(name))} is removed."))

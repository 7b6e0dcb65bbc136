"""Takes files from a request. Their names only label them: no path on the server is opened."""

from collections.abc import Sequence

from fastapi import Request, UploadFile

from opsgraph.errors import UsageError
from opsgraph.uploads import Upload, document_name
from opsgraph.web.access import admit_files_to_model
from opsgraph.web.problems import Problem, RefusedError
from opsgraph.workspace import Workspace

MEGABYTE = 1024 * 1024


def too_large(megabytes: int, is_upload: bool) -> RefusedError:
    remedy = "Use `opsgraph import`, or raise OPSGRAPH_UPLOAD_MB." if is_upload else ""
    cause = f"The request is larger than {megabytes} MB."
    return RefusedError(413, Problem("too_large", cause, remedy))


def accept(
    request: Request, files: Sequence[UploadFile], new_version: bool, model: bool
) -> list[Upload]:
    workspace: Workspace = request.app.state.workspace
    uploads, names = workspace.uploads, [file.filename or "" for file in files]
    if len(set(map(document_name, names))) < len(names):
        raise UsageError("Two of these files have the same name.", "Rename one of them.")
    if any((file.size or 0) > workspace.settings.upload_mb * MEGABYTE for file in files):
        raise too_large(workspace.settings.upload_mb, is_upload=True)
    taken = list(filter(uploads.is_taken, names))
    if taken and not new_version:
        cause = f"There is a document called {', '.join(taken)}."
        remedy = (
            "If this is a new version of it, send it again marked so (new_version). Else rename it."
        )
        raise RefusedError(409, Problem("name_taken", cause, remedy))
    model = model and workspace.settings.api_key is not None
    if model:
        admit_files_to_model(request, len(files))
    return [
        uploads.submit(name, file.file.read(), model=model)
        for name, file in zip(names, files, strict=True)
    ]

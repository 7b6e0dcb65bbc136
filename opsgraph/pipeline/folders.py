"""What an import does about documents other than those that it reads."""

import os
from collections.abc import Sequence
from pathlib import Path

from opsgraph.errors import NotFoundError, UsageError
from opsgraph.ledger import documents
from opsgraph.ledger.documents import DocumentRow, name_of
from opsgraph.pipeline import versions
from opsgraph.pipeline.files import Found
from opsgraph.pipeline.store import Store


def prunable_folders(paths: Sequence[Path], found: Found) -> list[str]:
    """An unmounted drive looks like a folder whose files are all gone, so that is refused."""
    named = (name_of(path) for path in paths)
    folders = [name.rstrip(os.sep) + os.sep for name in named if name not in found.files]
    if not folders:
        raise UsageError("--prune needs a folder.")
    for name, reason in found.unreachable.items():
        raise UsageError(f"{name}: {reason}", "Nothing was imported or pruned.")
    for folder in folders:
        if not any(name.startswith(folder) for name in found.files):
            raise UsageError(
                f"{folder} holds no documents, so nothing was imported or pruned.",
                "Is the drive mounted? `opsgraph remove` takes documents out one by one.",
            )
    return folders


def prune(store: Store, folders: Sequence[str], found: Found) -> list[str]:
    with store.ledger.write() as connection:
        gone = [
            row
            for row in documents.present(connection)
            if row.name.startswith(tuple(folders))
            and row.name not in found.files
            and not os.path.lexists(row.name)
        ]
        for row in gone:
            versions.prune(store, connection, row)
    return [row.name for row in gone]


def replaced_document(store: Store, text: str, found: Found) -> DocumentRow | None:
    """None if the one file has taken that document's place already."""
    if len(found.files) + len(found.unreachable) != 1:
        raise UsageError("--replaces takes exactly one file.")
    (name,) = (*found.files, *found.unreachable)
    with store.ledger.read() as connection:
        try:
            row = documents.find(connection, text)
        except NotFoundError:
            renames = (
                v.detail for v in documents.history(connection, name) if v.event == "renamed"
            )
            if any(Path(former).name == Path(name_of(text)).name for former in renames):
                return None
            raise
    return None if row.name == name else row

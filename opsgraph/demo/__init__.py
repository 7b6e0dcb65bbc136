"""An invented company's documents, in a workspace that needs no key and no download."""

import json
import os
from pathlib import Path

from opsgraph.importers.model.prompt import prompt_version
from opsgraph.importers.model.reply import Reply
from opsgraph.ledger import replies
from opsgraph.pipeline.catch_up import catch_up
from opsgraph.pipeline.store import Progress, Store, no_progress
from opsgraph.settings import Settings
from opsgraph.workspace import Workspace

DOCUMENTS = Path(__file__).with_name("documents")
REPLIES = Path(__file__).with_name("replies.json")
LABEL = "model-written"  # stands where a reply from the API has its model's name


def build_demo(home: str | os.PathLike[str], progress: Progress = no_progress) -> Workspace:
    """Import the examples at `home`, or find them there. The caller closes the workspace.

    It takes no setting from the environment, so it reaches no key and no database of the user's.
    """
    defaults = {name: field.default for name, field in Settings.model_fields.items()}
    workspace = Workspace(**defaults | {"home": home})
    try:
        workspace.import_files(DOCUMENTS, model=False, vectors=False, progress=progress)
        _drop_other_copies(workspace)
        _store_replies(workspace.store)
        catch_up(workspace.store, progress)
    except BaseException:
        workspace.close()
        raise
    return workspace


def bundled_replies() -> dict[str, str]:
    """Each reply's text, by its chunk's key."""
    texts: dict[str, str] = json.loads(REPLIES.read_text(encoding="utf-8"))["replies"]
    return texts


def _drop_other_copies(workspace: Workspace) -> None:
    """Another installation of the package has its examples at another path."""
    for entry in workspace.status().documents:
        folder = Path(entry.document).parent
        if folder.parts[-3:] == DOCUMENTS.parts[-3:] and folder.resolve() != DOCUMENTS.resolve():
            workspace.remove(entry.document)


def _store_replies(store: Store) -> None:
    """After the import, since the ledger keeps a reply only for a chunk that it knows."""
    texts = bundled_replies()
    with store.ledger.write() as connection:
        prompt = prompt_version(store.rulings(connection).ontology)
        stored = {(reply.chunk, reply.text) for _, reply in replies.every(connection, texts)}
        for chunk, text in texts.items():
            if (chunk, text) not in stored and replies.is_wanted(connection, chunk):
                replies.store(connection, Reply(chunk, text, "end_turn", LABEL, prompt))

"""Documents and citations in few words."""

from collections import Counter
from collections.abc import Iterable
from pathlib import PurePath
from typing import TYPE_CHECKING

from opsgraph.cli.output import heading, one_line, say

if TYPE_CHECKING:
    from opsgraph.answers.citations import Citation
    from opsgraph.workspace import Workspace


class Sources:
    """Names documents as briefly as tells them apart, and numbers citations as footnotes."""

    def __init__(self, documents: Iterable[str]) -> None:
        self._file_names = Counter(PurePath(name).name for name in set(documents))
        self._numbers: dict[tuple[str, str], int] = {}

    def name(self, document: str) -> str:
        file_name = PurePath(document).name
        return one_line(file_name if self._file_names[file_name] < 2 else document)

    def place(self, cited: "Citation") -> str:
        return f"{self.name(cited.document)} · {one_line(cited.where) or 'not found in it'}"

    def marks(self, citations: Iterable["Citation"]) -> str:
        """As in "[1,4]". `print_notes` says what the numbers stand for."""
        places = ((cited.document, cited.where) for cited in citations)
        numbers = {self._numbers.setdefault(place, len(self._numbers) + 1) for place in places}
        return f"[{','.join(map(str, sorted(numbers)))}]" if numbers else ""

    def print_notes(self) -> None:
        by_document: dict[str, list[str]] = {}
        for (document, where), number in self._numbers.items():
            note = f"[{number}] {one_line(where) or 'not found in it'}"
            by_document.setdefault(document, []).append(note)
        if by_document:
            heading("Sources")
        for document, notes in by_document.items():
            say(self.name(document), indent=2)
            say(("  ".join(notes), "dim"), indent=4)


def sources_of(workspace: "Workspace") -> Sources:
    from opsgraph.ledger import documents

    with workspace.store.ledger.read() as connection:
        return Sources(documents.names(connection))

"""Documents and citations in few words."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import PurePath
from typing import TYPE_CHECKING

from opsgraph.cli.output import heading, one_line, say

if TYPE_CHECKING:
    from opsgraph.answers.citations import Citation
    from opsgraph.workspace import Workspace

_CELL = re.compile(r", [A-Z]{1,3}(\d+)$")
_NOWHERE = "not found in it"
_NOTES_WIDTH = 76


class Sources:
    """Names documents as briefly as tells them apart, and numbers citations as footnotes."""

    def __init__(self, documents: Iterable[str]) -> None:
        self._file_names = Counter(PurePath(name).name for name in set(documents))
        self._numbers: dict[tuple[str, str], int] = {}

    def name(self, document: str) -> str:
        file_name = PurePath(document).name
        return one_line(file_name if self._file_names[file_name] < 2 else document)

    def place(self, cited: "Citation") -> str:
        return f"{self.name(cited.document)} · {one_line(cited.where) or _NOWHERE}"

    def marks(self, citations: Iterable["Citation"]) -> str:
        """As in "[1,4]", with one number for all cells of a row. See `print_notes`."""
        places = ((cited.document, _CELL.sub(r", row \1", cited.where)) for cited in citations)
        numbers = {self._numbers.setdefault(place, len(self._numbers) + 1) for place in places}
        return f"[{','.join(map(str, sorted(numbers)))}]" if numbers else ""

    def print_notes(self) -> None:
        by_document: dict[str, list[str]] = {}
        for (document, where), number in self._numbers.items():
            note = f"[{number}] {one_line(where) or _NOWHERE}"
            by_document.setdefault(document, []).append(note)
        if by_document:
            heading("Sources")
        for document, notes in by_document.items():
            say(self.name(document), indent=2)
            for line in _packed(notes):
                say((line, "dim"), indent=4)


def _packed(notes: Iterable[str]) -> list[str]:
    """As many whole notes to a line as fit."""
    from rich.cells import cell_len

    lines: list[str] = []
    for note in notes:
        if lines and cell_len(f"{lines[-1]}  {note}") <= _NOTES_WIDTH:
            lines[-1] += f"  {note}"
        else:
            lines.append(note)
    return lines


def quotation(excerpt: str) -> str:
    """A row's blank cells are left out."""
    return f"“{' | '.join(filter(None, one_line(excerpt).split(' | ')))}”"


def sources_of(workspace: "Workspace") -> Sources:
    from opsgraph.ledger import documents

    with workspace.store.ledger.read() as connection:
        return Sources(documents.names(connection))

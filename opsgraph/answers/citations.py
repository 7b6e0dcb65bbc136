"""Evidence as a person reads it: the document, the place, the words, and what surrounds them."""

from dataclasses import dataclass

from sqlalchemy import Connection

from opsgraph.claims import Evidence
from opsgraph.document import Diagram, Document, Grid, Paragraph, arrow_text, box_text
from opsgraph.gate import excerpt
from opsgraph.ledger import contents, sources

ROWS_AROUND = 2


@dataclass(frozen=True)
class Citation:
    document: str
    where: str  # empty for a quote that is nowhere in the document
    excerpt: str
    source: str = ""  # "rule" or "model"


@dataclass(frozen=True)
class SourceRow:
    number: int
    cells: tuple[str, ...]
    is_header: bool
    is_cited: bool


@dataclass(frozen=True)
class Surroundings:
    """The table rows or lines of text around a piece of evidence."""

    rows: tuple[SourceRow, ...] = ()
    column: int | None = None  # of the cited cell, in `cells`
    lines: tuple[str, ...] = ()
    quote: str = ""  # within `lines`


class Citer:
    """Fetches only the pages that are cited, once each."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._opened: dict[int, tuple[str, str, Document]] = {}

    def cite(self, source: int, evidence: Evidence, origin: str = "") -> Citation:
        name, document = self._open(source, evidence.block, evidence.row)
        if evidence.block is None:
            return Citation(name, "", evidence.quote, origin)
        where = document.where(evidence.block, evidence.row, evidence.column)
        return Citation(name, where, excerpt(document, evidence), origin)

    def surroundings(self, source: int, evidence: Evidence) -> Surroundings:
        if evidence.block is None:
            return Surroundings()
        document = self._open(source, evidence.block, evidence.row)[1]
        block = document.blocks[evidence.block]
        if isinstance(block, Grid):
            return self._rows_around(source, evidence.block, block, evidence)
        quote = excerpt(document, evidence)
        if isinstance(block, Diagram):
            lines = [arrow_text(block, arrow) for arrow in block.arrows]
            lines += [box_text(block, box) for box in block.boxes if box.frame is not None]
            return Surroundings(lines=tuple(lines), quote=quote)
        near = document.blocks[max(evidence.block - 1, 0) : evidence.block + 2]
        lines = [b.text for b in near if isinstance(b, Paragraph) and b.part == block.part]
        return Surroundings(lines=tuple(lines), quote=quote)

    def _rows_around(self, source: int, block: int, grid: Grid, evidence: Evidence) -> Surroundings:
        cited = evidence.row or 0
        report = sources.report_of(self._connection, source)
        tops = [
            table.top
            for table in (report.tables if report else ())
            if table.block == block
            and table.layout != "form"
            and table.top <= cited <= table.bottom
        ]
        header = max(tops, default=0) - 1
        shown = {header, *range(cited - ROWS_AROUND, cited + ROWS_AROUND + 1)}
        positions = [row for row in sorted(shown) if max(header, 0) <= row < len(grid.rows)]
        for row in positions:
            self._open(source, block, row)
        rows = tuple(
            SourceRow(grid.row_numbers[row], grid.rows[row], row == header, row == evidence.row)
            for row in positions
            if any(grid.rows[row])
        )
        return Surroundings(rows, evidence.column)

    def _open(self, source: int, block: int | None, row: int | None) -> tuple[str, Document]:
        connection = self._connection
        if source not in self._opened:
            digest = sources.digests_of(connection, [source])[source]
            name = sources.documents_of(connection, [source])[source][0]
            self._opened[source] = name, digest, contents.load_sparse(connection, digest)
        name, digest, document = self._opened[source]
        if block is not None and isinstance(document.blocks[block], Grid):
            contents.fill(connection, digest, document, block, row or 0)
        return name, document

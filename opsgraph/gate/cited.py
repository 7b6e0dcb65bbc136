"""Both evidence guards for a rule's claims, which cite a cell, an arrow or a box by position."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain

from opsgraph.claims import Evidence, Extraction, Item, Link, Reason, Value
from opsgraph.document import Diagram, Document, Grid, Paragraph, Row
from opsgraph.gate import reasons
from opsgraph.gate.denials import judge
from opsgraph.gate.fields import Fields
from opsgraph.gate.language import Language
from opsgraph.gate.passage import quote_key
from opsgraph.gate.reasons import Reasons
from opsgraph.gate.report import cited_text, value_evidence
from opsgraph.gate.tokens import Text
from opsgraph.gate.verdict import Verdict
from opsgraph.normalize.values import read_value

_NOWHERE = (Reason(reasons.QUOTE_NOT_FOUND, "the cited place is not in the document"),)
_HEADER_ROWS = 10
_MOST_NAME_ROWS = 3  # of a table with a record to a column


class CitedClaims:
    def __init__(
        self, document: Document, extraction: Extraction, language: Language, fields: Fields
    ) -> None:
        self.document, self.extraction = document, extraction
        self.language, self.fields = language, fields
        self._stated: dict[tuple[str, str], Reasons] = {}
        self._subjects: dict[str, bool] = {}
        self._above: dict[int, list[Row]] = {}

    def name(self, type_: str, item: Item) -> Verdict:
        text = self._text(item.evidence)
        if text is None:
            return Verdict(item.evidence, _NOWHERE)
        stated = self._has(text, item.name)
        return Verdict(item.evidence, () if stated else (reasons.not_stated(item.name),))

    def value(self, type_: str, item: Item, value: Value) -> Verdict:
        evidence = value_evidence(item, value)
        text = self._text(evidence)
        if text is None:
            return Verdict(evidence, _NOWHERE)
        if not self._goes_with(item, evidence):
            return Verdict(evidence, (reasons.not_its_own(item.name),))
        problems = self._states(text, value.text)
        if not problems or problems[0].code != reasons.NOT_STATED:
            return Verdict(evidence, problems)
        elements = value.text.split(", ")
        prop, _ = self.fields.declared(type_, value.key)
        reread, read = (
            read_value(one, prop, self.fields.checks, value.notation) for one in (text, value.text)
        )
        if (read is not None and read == reread) or not any(
            self._states(text, e) for e in elements
        ):
            return Verdict(evidence)
        return Verdict(evidence, problems, reread=None if prop.kind == "text" else reread)

    def link(self, link: Link) -> Verdict:
        evidence, text = link.evidence, self._text(link.evidence)
        if text is None:
            return Verdict(evidence, _NOWHERE)
        found = [self._states(text, end.name) for end in (link.end, link.start)]
        for end, problems in zip((link.end, link.start), found, strict=True):
            if problems and problems[0].code != reasons.NOT_STATED:
                return Verdict(evidence, problems)
            if problems and not self._in_reach(evidence, end.name):
                return Verdict(evidence, (reasons.not_its_own(end.name),))
        return Verdict(evidence)

    def _text(self, evidence: Evidence) -> str | None:
        """The first guard. A quote counts as the whole text that it stands in."""
        text = cited_text(self.document, evidence)
        if text is None or not evidence.quote:
            return text
        key = quote_key(evidence.quote)
        texts = (text, *self._headings([evidence.block or 0]))
        return next((one for one in texts if key and key in quote_key(one) + "."), None)

    def _states(self, text: str, wanted: str) -> Reasons:
        """The second guard. Words beside it in the cell, as in "web01 (planned)", can deny it."""
        if text == wanted and text:
            return ()
        if (text, wanted) not in self._stated:
            cell = Text(text, self.language)
            doubts = [self._doubt(cell.folded, *span) for span in cell.find(wanted)]
            problem = (doubts[0] if all(doubts) else None) if doubts else reasons.not_stated(wanted)
            self._stated[text, wanted] = (problem,) if problem else ()
        return self._stated[text, wanted]

    def _doubt(self, folded: str, start: int, end: int) -> Reason | None:
        before = folded[:start].replace(";", ",").rpartition(",")[2]
        after = folded[end:].replace(";", ",").partition(",")[0]
        return judge(self.language, before, after)

    def _has(self, text: str, name: str) -> bool:
        problems = self._states(text, name)
        return not problems or problems[0].code != reasons.NOT_STATED

    def _among(self, texts: Iterable[str], name: str) -> bool:
        listed = list(texts)
        likeliest = (text for text in listed if name in text)
        return any(self._has(text, name) for text in chain(likeliest, filter(None, listed)))

    def _goes_with(self, item: Item, evidence: Evidence) -> bool:
        own = item.evidence
        if self.extraction.layout == "form" or evidence.row is None or own.row is None:
            return True
        if evidence.block != own.block or evidence.row == own.row or evidence.column == own.column:
            return evidence.block == own.block
        grid = self.document.blocks[own.block or 0]
        if not isinstance(grid, Grid) or evidence.column is None:
            return False
        text = grid.rows[evidence.row][evidence.column]
        return evidence.row < own.row and self._among(self._carried_to(own), text)

    def _in_reach(self, evidence: Evidence, name: str) -> bool:
        """Whether `name` is the subject of the cited place: of its row, column, form or frame."""
        block = self.document.blocks[evidence.block or 0]
        if isinstance(block, Diagram):
            return self._among(_frames(block, evidence), name)
        if isinstance(block, Grid) and evidence.row is not None:
            row, column = block.rows[evidence.row], evidence.column
            heads = (
                () if column is None else (block.rows[r][column] for r in self._head_rows(block))
            )
            if name in row or self._among(chain(heads, row), name):
                return True
            if self._among(self._carried_to(evidence), name):
                return True
        if name not in self._subjects:
            self._subjects[name] = self._among(self._surroundings(), name)
        return self._subjects[name]

    def _head_rows(self, grid: Grid) -> Iterator[int]:
        return (row for row in self._rows_that_head_columns if row < len(grid.rows))

    @cached_property
    def _rows_that_head_columns(self) -> list[int]:
        items = chain.from_iterable(self.extraction.entities.values())
        named = {item.evidence.row or 0 for item in items}
        linked = {link.evidence.row or 0 for link in self.extraction.relationships}
        first = min(linked, default=0)
        few = [rows for rows in (named, linked) if len(rows) <= _MOST_NAME_ROWS]
        across = chain(*few) if self.extraction.layout != "table" else ()
        return [*reversed(range(max(first - _HEADER_ROWS, 0), first)), *across]

    def _carried_to(self, evidence: Evidence) -> Row:
        block = evidence.block or 0
        grid = self.document.blocks[block]
        if block not in self._above and isinstance(grid, Grid):
            self._above[block] = list(self._carried_down(grid))
        return self._above[block][evidence.row or 0]

    def _carried_down(self, grid: Grid) -> Iterator[Row]:
        """For each row, what its blanks and ditto marks repeat, and its section's title."""
        repeats = {"", *self.language.ontology.words.dittos}
        filled: Row = grid.rows[0]
        sections: Row = ()
        for row in grid.rows:
            filled = tuple(
                a if c.lower() in repeats else c for a, c in zip(filled, row, strict=True)
            )
            texts = set(row) - {""}
            sections = tuple(texts) if len(texts) == 1 else sections
            yield filled + sections

    def _surroundings(self) -> Iterator[str]:
        """Headings and titles; for a form, all of it."""
        blocks = self.extraction.blocks
        yield from self._headings(blocks)
        for number, block in enumerate(self.document.blocks):
            if isinstance(block, Paragraph) and (number in blocks or block.role == "title"):
                yield block.text
            elif isinstance(block, Grid) and number in blocks and self.extraction.layout == "form":
                yield from {cell for row in block.rows for cell in row}

    def _headings(self, blocks: Iterable[int]) -> Iterator[str]:
        for block in blocks:
            yield from self.document.parts[self.document.blocks[block].part].headings


def _frames(diagram: Diagram, evidence: Evidence) -> Iterator[str]:
    """The frames around a cited box."""
    box = None if evidence.column is None else diagram.boxes[evidence.column]
    for _ in diagram.boxes:
        if box is None or box.frame is None:
            return
        box = diagram.boxes[box.frame]
        yield box.text

"""Walks a document a page at a time, and gives each block to the rules for its layout."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, islice
from typing import Literal

from opsgraph.claims import Evidence
from opsgraph.document import Diagram, Document, Grid, Paragraph
from opsgraph.importers.readings import RuleResult, TableReading
from opsgraph.importers.rules.bills.reading import read_bill
from opsgraph.importers.rules.bills.titles import HEAD_LINES, find_bills, may_be_bill
from opsgraph.importers.rules.diagrams import read_diagram
from opsgraph.importers.rules.forms.fields import Entry
from opsgraph.importers.rules.forms.lines import Line, Spot, grid_lines, paragraph_lines
from opsgraph.importers.rules.forms.reading import Form, read_forms
from opsgraph.importers.rules.grids import GridReader
from opsgraph.importers.rules.retired import withhold
from opsgraph.importers.rules.table import counted
from opsgraph.importers.rules.wording import is_document
from opsgraph.ontology.context import Context

_MAX_FORM_LINES = 2000
_LONGEST_CAPTION = 100
_HEADING_REACH = 30  # blocks
_TITLE_BLOCKS = 3
_LABEL_AND_COLON = re.compile(r"[^:：]{0,41}[:：]")
_SHOWN_LABELS = 5


def apply_rules(document: Document, context: Context) -> RuleResult:
    """The claims, questions and readings of all that rules can read in one document."""
    result, seen = RuleResult(), set[tuple[str, ...]]()
    for blocks in _pages(document):
        page = _Page(context, document, blocks, seen)
        page.read()
        part = document.parts[document.blocks[blocks[0]].part]
        if part.hidden:
            withhold(context, part, page.result)
        result.extractions += page.result.extractions
        result.questions += page.result.questions
        result.tables += page.result.tables
        result.read_blocks |= page.result.read_blocks
    result.tables.sort(key=lambda reading: (reading.block, reading.top, reading.left))
    return result


def _pages(document: Document) -> list[list[int]]:
    """The blocks of each sheet or slide. A Word file is one page, as a form may span sections."""
    pages: dict[int, list[int]] = {}
    for number, block in enumerate(document.blocks):
        pages.setdefault(0 if document.format == "word" else block.part, []).append(number)
    return list(pages.values())


class _Page:
    def __init__(
        self, context: Context, document: Document, blocks: list[int], seen: set[tuple[str, ...]]
    ) -> None:
        self.context, self.document, self.blocks = context, document, blocks
        self.seen = seen  # bills, which are often printed twice
        self.result = RuleResult()

    def read(self) -> None:
        billed = self._read_bills()
        rest = [number for number in self.blocks if number not in billed]
        for is_text, run in groupby(
            rest, lambda at: isinstance(self.document.blocks[at], Paragraph)
        ):
            if is_text:
                self._read_paragraphs(list(run))
                continue
            for number in run:
                block = self.document.blocks[number]
                if isinstance(block, Grid):
                    self._read_grid(number, block)
                elif isinstance(block, Diagram):
                    self._read_diagram(number, block)

    def _lines(self, blocks: Sequence[int]) -> Iterator[Line]:
        for number in blocks:
            block = self.document.blocks[number]
            if isinstance(block, Grid):
                yield from grid_lines(number, block)
            elif isinstance(block, Paragraph) and block.role in ("title", "heading", "body"):
                yield from paragraph_lines(number, block)

    def _headings(self, block: int) -> tuple[str, ...]:
        return self.document.parts[self.document.blocks[block].part].headings[-1:]

    def _titles(self, block: int) -> list[Spot]:
        """The paragraph just above a block, its heading, and the title of its page."""
        first = self.blocks[0]
        above = range(block - 1, max(first, block - _HEADING_REACH) - 1, -1)
        headings = islice(self._with_role(above, "heading"), 1)
        titles = self._with_role(self.blocks[:_TITLE_BLOCKS], "title")
        found = []
        for number in dict.fromkeys([*above[:1], *headings, first, *titles]):
            text = self.document.blocks[number]
            if (
                number < block
                and isinstance(text, Paragraph)
                and len(text.text) <= _LONGEST_CAPTION
            ):
                found.append(Spot(text.text, Evidence(number, quote=text.text), 0, 0))
        return found

    def _with_role(self, blocks: Sequence[int], role: str) -> Iterator[int]:
        for number in blocks:
            if isinstance(block := self.document.blocks[number], Paragraph) and block.role == role:
                yield number

    def _reported(self) -> Entry | None:
        """The incident or runbook that the page is about, if it has named just one so far."""
        types = self.context.ontology.types
        named = {
            (type_, item.name): item.evidence
            for extraction in reversed(self.result.extractions)
            for type_, items in extraction.entities.items()
            if is_document(self.context, type_) and not types[type_].letterhead
            for item in items[:2]
        }
        if len(named) != 1:
            return None
        (((type_, name), at),) = named.items()
        return Entry.bare(type_, name, Spot(name, at, 0, 0))

    def _read_bills(self) -> set[int]:
        if not may_be_bill(self.context, list(islice(self._lines(self.blocks), HEAD_LINES))):
            return set()
        lines = list(islice(self._lines(self.blocks), _MAX_FORM_LINES + 1))
        if len(lines) > _MAX_FORM_LINES:
            return set()
        billed: set[int] = set()
        found = find_bills(self.context, lines, self._headings(self.blocks[0]))
        for bill in filter(None, (read_bill(self.context, bill) for bill in found)):
            billed |= bill.read_blocks
            self.result.read_blocks |= bill.read_blocks
            if (stated := _statements(bill)) not in self.seen:
                self.seen.add(stated)
                self._add_form(bill)
        return billed

    def _add_form(self, form: Form) -> None:
        extraction = form.read.extraction
        grids = [at for at in extraction.blocks if isinstance(self.document.blocks[at], Grid)]
        note, columns = "; ".join(form.notes), tuple(form.read.columns)
        for block in grids or extraction.blocks[:1]:
            where = self.document.where(block)
            self.result.tables.append(
                TableReading(block, where, "form", "read", note, form.type, columns)
            )
        self.result.extractions.append(extraction)
        self.result.questions += form.read.questions
        self.result.read_blocks |= form.read_blocks

    def _read_paragraphs(self, blocks: list[int]) -> None:
        """Two or more "Label: value" lines in a row may be a form."""
        every = list(self._lines(blocks))
        prose = {line.block for line in every if not _may_be_field(line)}
        for labelled, run in groupby(every, _may_be_field):
            if labelled and len(lines := list(run)) > 1:
                titles = self._titles(lines[0].block)
                for form in read_forms(self.context, lines, titles, self._reported()):
                    self._add_form(form._replace(read_blocks=form.read_blocks - prose))

    def _read_grid(self, number: int, grid: Grid) -> None:
        reader = GridReader(self.context, self.document, number, grid, self.result)
        titles, readings = self._titles(number), len(self.result.tables)
        caption = [spot.text for spot in titles[:1] if spot.at.block == number - 1]
        reader.read_tables([*caption, *self._headings(number)])
        lines = list(islice(grid_lines(number, grid, reader.taken), _MAX_FORM_LINES))
        forms = list(read_forms(self.context, lines, titles, self._reported()) if lines else ())
        for form in forms:
            self._add_form(form)
        reader.report_untyped({e.value.at.row or 0 for form in forms for e in form.entries})
        if reader.was_read and not reader.untyped:
            self.result.read_blocks.add(number)
        if len(self.result.tables) == readings:
            note = "it has no header over like rows"
            self.result.tables.append(
                TableReading(number, self.document.where(number), "table", "untyped", note)
            )

    def _read_diagram(self, number: int, diagram: Diagram) -> None:
        beside = (self.document.blocks[at] for at in self.blocks)
        texts = [
            b.text for b in beside if isinstance(b, Paragraph) and b.role in ("body", "figure")
        ]
        extraction, unread = read_diagram(
            self.context, number, diagram, self._headings(number), texts
        )
        labels = ", ".join(
            f"“{label}”" for label in list(dict.fromkeys(filter(None, unread)))[:_SHOWN_LABELS]
        )
        note = (
            f"{counted(len(unread), 'arrow')} of unknown meaning {labels}".strip() if unread else ""
        )
        outcome: Literal["read", "untyped"] = "read" if extraction.relationships else "untyped"
        self.result.tables.append(
            TableReading(number, self.document.where(number), "diagram", outcome, note)
        )
        if extraction.relationships:
            self.result.extractions.append(extraction)


def _may_be_field(line: Line) -> bool:
    return len(line.spots) > 1 or _LABEL_AND_COLON.match(line.spots[0].text) is not None


def _statements(form: Form) -> tuple[str, ...]:
    items = chain.from_iterable(form.read.extraction.entities.values())
    texts = ((item.name, *(value.text for value in item.values)) for item in items)
    return form.type, *chain.from_iterable(texts)

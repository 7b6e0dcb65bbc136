"""Both evidence guards for a rule's claims, which cite a cell, an arrow or a box by position."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import chain

from opsgraph.claims import Evidence, Extraction, Item, Link, Reason, Value
from opsgraph.document import Diagram, Document, Grid, Paragraph
from opsgraph.gate import reasons
from opsgraph.gate.denials import judge
from opsgraph.gate.fields import Fields
from opsgraph.gate.language import Language, abridged
from opsgraph.gate.passage import quote_key
from opsgraph.gate.reach import Reach
from opsgraph.gate.reasons import Reasons
from opsgraph.gate.report import cited_text, value_evidence
from opsgraph.gate.tokens import Text, search_key
from opsgraph.gate.verdict import Verdict
from opsgraph.normalize.values import read_value
from opsgraph.text import clean

_NOWHERE = (Reason(reasons.QUOTE_NOT_FOUND, "the cited place is not in the document"),)
_HEAD = 12  # the blocks among which a document's title stands


class CitedClaims:
    def __init__(
        self, document: Document, extraction: Extraction, language: Language, fields: Fields
    ) -> None:
        self.document, self.extraction = document, extraction
        self.language, self.fields = language, fields
        self._stated: dict[tuple[str, str], Reasons] = {}
        self._key_of = cache(search_key)
        self._subjects: dict[str, bool] = {}
        self._reaches: dict[int, Reach] = {}
        self._heads: dict[tuple[int | None, int | None, str], bool] = {}

    def name(self, type_: str, item: Item) -> Verdict:
        text = self._text(item.evidence)
        if text is None:
            return Verdict(item.evidence, _NOWHERE)
        stated = self._has(text, item.name) or self._in_two_cells(item.evidence, item.name)
        return Verdict(item.evidence, () if stated else (reasons.not_stated(item.name),))

    def value(self, type_: str, item: Item, value: Value) -> Verdict:
        evidence = value_evidence(item, value)
        text = self._text(evidence)
        if text is None:
            return Verdict(evidence, _NOWHERE)
        if not self._goes_with(item, evidence):
            return Verdict(evidence, (reasons.not_its_own(item.name),))
        problems = self.states(text, value.text)
        if not problems or problems[0].code != reasons.NOT_STATED:
            return Verdict(evidence, problems)
        if text == "".join(v.text for v in item.values if v.column == value.column):
            return Verdict(evidence)  # "Oracle19c" is an engine and its version, and nothing else
        elements = value.text.split(", ")
        prop, _ = self.fields.declared(type_, value.key)
        reread, read = (
            read_value(one, prop, self.fields.checks, value.notation) for one in (text, value.text)
        )
        if (read is not None and read == reread) or not any(self.states(text, e) for e in elements):
            return Verdict(evidence)
        return Verdict(evidence, problems, reread=None if prop.kind == "text" else reread)

    def link(self, link: Link) -> Verdict:
        evidence, text = link.evidence, self._text(link.evidence)
        if text is None:
            return Verdict(evidence, _NOWHERE)
        if not text.strip():
            return Verdict(evidence, (reasons.not_stated(link.end.name),))
        found = [self.states(text, end.name) for end in (link.end, link.start)]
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

    def states(self, text: str, wanted: str) -> Reasons:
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
        return judge(self.language, abridged(before), abridged(after))

    def _has(self, text: str, name: str) -> bool:
        problems = self.states(text, name)
        return not problems or problems[0].code != reasons.NOT_STATED

    def _in_two_cells(self, evidence: Evidence, name: str) -> bool:
        """Where a whole row is cited, a given name and a family name may each fill a cell."""
        grid = self.document.blocks[evidence.block or 0]
        if not isinstance(grid, Grid) or evidence.row is None or evidence.column is not None:
            return False
        cells = set(map(clean, grid.rows[evidence.row]))
        spaces = (at for at, letter in enumerate(name) if letter == " ")
        return any({name[:at], name[at + 1 :]} <= cells for at in spaces)

    def _among(self, texts: Iterable[str], name: str) -> bool:
        key = search_key(name)
        return any(self._has(text, name) for text in texts if key in self._key_of(text))

    def _goes_with(self, item: Item, evidence: Evidence) -> bool:
        """Whether the cited cell is in the item's record, or in its form."""
        own = item.evidence
        if self.extraction.layout == "form" or evidence.row is None or own.row is None:
            return True
        if evidence.block != own.block or evidence.row == own.row:
            return evidence.block == own.block
        return evidence.column == own.column or self._in_record(evidence, item.name)

    def _in_reach(self, evidence: Evidence, name: str) -> bool:
        """Whether `name` is the subject of the cited place: of its row, column, form or frame."""
        block = self.document.blocks[evidence.block or 0]
        if isinstance(block, Diagram):
            return self._among(_frames(block, evidence), name)
        if isinstance(block, Grid) and evidence.row is not None:
            row = block.rows[evidence.row]
            if name in row or self._heads_column(evidence, name) or self._among(row, name):
                return True
            if self._in_two_cells(Evidence(evidence.block, evidence.row), name):
                return True
        if name not in self._subjects:
            self._subjects[name] = self._among(self._surroundings, name)
        return self._subjects[name] or self._in_record(evidence, name)

    def _reach(self, evidence: Evidence) -> Reach | None:
        number = evidence.block or 0
        grid = self.document.blocks[number]
        if number not in self._reaches and isinstance(grid, Grid):
            self._reaches[number] = Reach(
                grid, self.extraction, self.language.ontology.words.dittos
            )
        return self._reaches.get(number)

    def _heads_column(self, evidence: Evidence, name: str) -> bool:
        key, reach = (evidence.block, evidence.column, name), self._reach(evidence)
        if key not in self._heads and reach and evidence.column is not None:
            self._heads[key] = self._among(reach.heads(evidence.column), name)
        return self._heads.get(key, False)

    def _in_record(self, evidence: Evidence, name: str) -> bool:
        """Ditto marks and section rows put a record's cells in several rows."""
        reach, row, column = self._reach(evidence), evidence.row, evidence.column
        if reach is None or row is None or self.extraction.layout == "matrix":
            return False
        under = () if column is None else reach.records_under(row, column)
        return any(self._among(record, name) for record in chain([reach.record(row)], under))

    @cached_property
    def _surroundings(self) -> list[str]:
        """Headings and titles; for a form, all of it."""
        texts = list(self._headings(self.extraction.blocks))
        for block in (self.document.blocks[number] for number in self.extraction.blocks):
            if isinstance(block, Paragraph):
                texts.append(block.text)
            elif isinstance(block, Grid) and self.extraction.layout == "form":
                texts += {cell for row in block.rows for cell in row}
        opening = (block for block in self.document.blocks[:_HEAD] if isinstance(block, Paragraph))
        return texts + [block.text for block in opening if block.role == "title"]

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

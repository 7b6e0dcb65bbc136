"""The document as sentences, and the first guard: does a quote really stand in it?"""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import accumulate

from opsgraph.claims import Evidence
from opsgraph.document import Block, Document, Grid, Paragraph, arrow_text, box_text, row_text
from opsgraph.gate.language import Language
from opsgraph.gate.tokens import Span, Text, evened

# A table that the model did not see counts only if it is small enough to be a form.
_FORM_ROWS = 30
_MOST_PLACES = 50
_LAYOUT = re.compile(r"[\s|]")
_EDGES = ".,;:!?\"'`*#•·-…"

Quoted = dict[int, Span]  # the part of each sentence that a quote covers


def quote_key(quote: str) -> str:
    """Spacing, case and the marks around a quote do not count."""
    return _LAYOUT.sub("", evened(quote).lower()).strip(_EDGES)


def split_sentences(text: str, language: Language) -> Iterator[Span]:
    start = 0
    for match in language.sentence_ends.finditer(text):
        if match[1] is not None:
            yield Span(start, match.start())
            start = match.end()
    yield Span(start, len(text))


class Sentence(Text):
    """A sentence, or a table's row, an arrow or a box."""

    def __init__(self, evidence: Evidence, block: Block, language: Language, at: int = 0) -> None:
        super().__init__(evidence.quote, language)
        self.evidence = evidence
        self.at = at  # in its paragraph's text
        self.part = block.part
        self.is_row = isinstance(block, Grid)
        self.role = block.role if isinstance(block, Paragraph) else "body"

    @cached_property
    def bars(self) -> list[int]:
        return [at for at, mark in enumerate(self.folded) if mark == "|"] if self.is_row else []

    def cell_at(self, at: int) -> int:
        return bisect_right(self.bars, at)


class Passage:
    def __init__(self, document: Document, read: Collection[int], language: Language) -> None:
        self.document, self.language = document, language
        self.sentences: list[Sentence] = []
        self.ranges: dict[int, range] = {}  # each block's sentences
        self.headings: dict[int, list[range]] = {}  # each part's, outermost first
        titles: dict[str, range] = {}
        for number, block in enumerate(document.blocks):
            if number in read or self._is_context(block):
                self.ranges[number] = self._add(self._lines(number, block))
                if isinstance(block, Paragraph) and block.role in ("title", "heading"):
                    titles[evened(block.text)] = self.ranges[number]
                if block.part not in self.headings:
                    self.headings[block.part] = list(self._headings(number, block, titles))
        keys = [_LAYOUT.sub("", sentence.folded) for sentence in self.sentences]
        self._joined = "".join(keys)
        self._starts = [0, *accumulate(map(len, keys))]

    def scope(self, blocks: Sequence[int]) -> list[range]:
        """The sentences of some blocks and of their headings, in contiguous runs."""
        runs: list[range] = []
        for found in (self.ranges[block] for block in blocks):
            joins = bool(runs) and runs[-1].stop == found.start
            runs.append(range(runs.pop().start, found.stop) if joins else found)
        parts = dict.fromkeys(self.document.blocks[block].part for block in blocks)
        return runs + [heading for part in parts for heading in self.headings[part]]

    def locate(self, quote: str, scope: Sequence[range]) -> list[Quoted]:
        """Each place where the quote stands: within `scope`, or else anywhere."""
        key = quote_key(quote)
        if not key:
            return []
        places = [place for run in scope for place in self._places(key, run)]
        return places or list(self._places(key, range(len(self.sentences))))

    def evidence_of(self, quoted: Quoted) -> Evidence:
        """The document's own sentences, as far as they are in one paragraph."""
        first, *others = (self.sentences[number] for number in quoted)
        block = self.document.blocks[first.evidence.block or 0]
        same = [s for s in others if s.evidence.block == first.evidence.block and s.at > first.at]
        if not same or not isinstance(block, Paragraph):
            return first.evidence
        end = same[-1].at + len(same[-1].evidence.quote)
        return Evidence(first.evidence.block, quote=block.text[first.at : end])

    def header(self, number: int, span: Span) -> str:
        """The cell above a place in a row, in its table's first row."""
        row = self.sentences[number]
        first = self.ranges[row.evidence.block or 0].start
        cells = self.sentences[first].folded.split("|") if row.is_row and number != first else []
        return cells[row.cell_at(span.start)].strip() if len(cells) == len(row.bars) + 1 else ""

    def _places(self, key: str, run: range) -> Iterator[Quoted]:
        at, end = self._starts[run.start] - 1, self._starts[run.stop]
        for _ in range(_MOST_PLACES):
            at = self._joined.find(key, at + 1, end)
            if at < 0:
                return
            first, last = (bisect_right(self._starts, i) - 1 for i in (at, at + len(key) - 1))
            yield {n: self._covered(n, at, at + len(key)) for n in range(first, last + 1)}

    def _covered(self, number: int, start: int, end: int) -> Span:
        kept = [at for at, mark in enumerate(self.sentences[number].folded) if mark not in " |"]
        offset = self._starts[number]
        inside = kept[max(start - offset, 0) : end - offset]
        return Span(inside[0], inside[-1] + 1) if inside else Span(0, 0)

    @staticmethod
    def _is_context(block: Block) -> bool:
        if isinstance(block, Grid):
            return len(block.rows) <= _FORM_ROWS and not block.struck
        return not (isinstance(block, Paragraph) and block.struck)

    def _add(self, sentences: Iterator[Sentence]) -> range:
        start = len(self.sentences)
        self.sentences.extend(sentence for sentence in sentences if sentence.folded.strip(" |"))
        return range(start, len(self.sentences))

    def _headings(self, number: int, block: Block, titles: dict[str, range]) -> Iterator[range]:
        for heading in self.document.parts[block.part].headings:
            if evened(heading) not in titles:  # a sheet's name stands in no block
                line = Paragraph(block.part, "", heading, "heading")
                sentence = Sentence(Evidence(number, quote=heading), line, self.language)
                titles[evened(heading)] = self._add(iter([sentence]))
            yield titles[evened(heading)]

    def _lines(self, number: int, block: Block) -> Iterator[Sentence]:
        if isinstance(block, Paragraph):
            for start, end in split_sentences(block.text, self.language):
                evidence = Evidence(number, quote=block.text[start:end])
                yield Sentence(evidence, block, self.language, start)
            return
        if isinstance(block, Grid):
            places = [Evidence(number, r, quote=row_text(block, r)) for r in range(len(block.rows))]
        else:
            boxes, arrows = enumerate(block.boxes), enumerate(block.arrows)
            places = [Evidence(number, None, n, box_text(block, box)) for n, box in boxes]
            places += [Evidence(number, n, None, arrow_text(block, a)) for n, a in arrows]
        yield from (Sentence(evidence, block, self.language) for evidence in places)

"""Cuts a document into the pieces that the model reads, one call each.

A run of lines that is too long is cut at its strongest seam, again and again. A seam's strength
comes from the outline and from a hash of the text beside it, never from its position, so an edit
moves no boundary that is more than a chunk away and the other chunks keep their stored replies.
"""

from collections.abc import Iterator, Sequence
from collections.abc import Set as AbstractSet
from itertools import accumulate, pairwise

from msgspec import Struct
from msgspec.structs import replace

from opsgraph.document import Document, Grid
from opsgraph.importers.model.lines import Line, prose_lines, sentences, table_lines
from opsgraph.text import digest

# Bytes of UTF-8 follow tokens in Korean and English alike. The mean chunk is half of this.
MAX_CHUNK_BYTES = 16_000
KEY_LENGTH = 32

_WITHIN_PART, _WITHIN_BLOCK, _BELOW_HEADING = 100, 101, 102  # weaker than any heading level


class Chunk(Struct, frozen=True):
    key: str  # a hash of `text`, which holds the headings
    where: str
    blocks: tuple[int, ...]
    text: str
    lines: tuple[Line, ...] = ()  # what `halves` divides


def chunks_of(document: Document, read_blocks: AbstractSet[int] = frozenset()) -> list[Chunk]:
    """What the model has to read, given the blocks that rules have read."""
    if document.format == "excel":
        return []
    runs = [
        run
        for run in _runs(list(prose_lines(document)))
        if any(not line.is_heading and line.block not in read_blocks for line in run)
    ]
    for index, block in enumerate(document.blocks):
        if isinstance(block, Grid) and index not in read_blocks:
            runs += _runs(table_lines(document, index, block))
    return sorted(map(_chunk, runs), key=lambda chunk: chunk.blocks[0])


def halves(chunk: Chunk) -> tuple[Chunk, ...]:
    """Two smaller chunks to read in place of this one; none if it is a single sentence."""
    lines = chunk.lines
    if sum(not line.is_heading for line in lines) == 1:
        lines = tuple(
            replace(line, text=text) for line in lines for text in sentences(line.text) or [""]
        )
    content = [position for position, line in enumerate(lines) if not line.is_heading]
    if len(content) < 2:
        return ()
    offsets = _offsets(lines)
    cuts = [position + 1 for position in content[:-1]]
    cut = min(cuts, key=lambda position: abs(2 * offsets[position] - offsets[-1]))
    return _chunk(lines[:cut]), _chunk(lines[cut:])


def _runs(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    offsets = _offsets(lines)
    seams = [_seam(before, after) for before, after in pairwise(lines)]
    pending = [(0, len(lines))] if lines else []
    while pending:
        start, end = pending.pop()
        if end - start == 1 or offsets[end] - offsets[start] <= MAX_CHUNK_BYTES:
            yield lines[start:end]
            continue
        _, _, cut = min((seams[n - 1], abs(2 * n - start - end), n) for n in range(start + 1, end))
        pending += [(cut, end), (start, cut)]


def _offsets(lines: Sequence[Line]) -> list[int]:
    texts = (line.text or "".join(line.headings[-1:]) for line in lines)
    return [0, *accumulate(len(text.encode(errors="replace")) + 1 for text in texts)]


def _seam(before: Line, after: Line) -> tuple[int, str]:
    """Sorts first where a cut is best."""
    if before.is_heading and after.headings[: len(before.headings)] == before.headings:
        level = _BELOW_HEADING
    elif before.part != after.part:
        level = max(len(after.headings), 1)
    else:
        level = _WITHIN_BLOCK if before.block == after.block else _WITHIN_PART
    beside = after.text if before.headings == after.headings else ""
    return level, digest(*after.headings, beside)


def _chunk(lines: Sequence[Line]) -> Chunk:
    text = "\n".join(_written(lines)).strip()
    first, last = lines[0].place, lines[-1].place
    where = first if first == last else f"{first} to {last}"
    blocks = tuple(dict.fromkeys(line.block for line in lines))
    return Chunk(digest(text)[:KEY_LENGTH], where, blocks, text, tuple(lines))


def _written(lines: Sequence[Line]) -> Iterator[str]:
    for before, line in zip((None, *lines), lines, strict=False):
        if before is None or before.part != line.part:
            yield from _opening(before, line)
            if line.lead:
                yield line.lead
        elif line.lead != before.lead:
            yield line.lead or "[text]"
        if line.text:
            yield line.text


def _opening(before: Line | None, line: Line) -> Iterator[str]:
    """The headings of a new section or slide, less those above it that are written already."""
    yield "\n---" if before and not line.headings else ""
    above = before.headings if before else ()
    for level, heading in enumerate(line.headings, 1):
        if level == len(line.headings) or line.headings[:level] != above[:level]:
            yield f"{'#' * level} {heading}"

"""Masks every kind of block, and the headings that name a document's parts."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, pairwise

from msgspec.structs import replace

from opsgraph.document import MASK, Block, Diagram, Document, Grid, Notice, Paragraph, Part
from opsgraph.importers.readers.draft import WITHDRAWN, join_places
from opsgraph.importers.readers.masking.phrases import SecretWords, is_placeholder, looks_secret
from opsgraph.importers.readers.masking.tables import secret_cells

_ROWS_AT_ONCE = 2000  # a search copies its text several times
_secret_words = lru_cache(maxsize=4)(SecretWords)


def mask_document(document: Document, secret_words: Sequence[str]) -> Document:
    words = _secret_words(tuple(secret_words))
    blocks = list(document.blocks)
    counts: Counter[int] = Counter()
    for index, block in enumerate(blocks):
        blocks[index], count = _mask_block(block, words)
        counts[block.part] += count
    for index in _values_under_labels(blocks, words):
        blocks[index] = replace(blocks[index], text=MASK)
        counts[blocks[index].part] += 1
    for index, text in _remarks_on_secrets(blocks, words):
        blocks[index] = replace(blocks[index], text=text)
        counts[blocks[index].part] += 1
    parts = tuple(_mask_part(part, words) for part in document.parts)
    notices = [
        replace(notice, where=words.mask(notice.where), message=words.mask(notice.message))
        for notice in document.notices
    ]
    notices += [
        Notice("masked", parts[part].place, f"Passwords or other secrets masked: {count:,}.")
        for part, count in counts.items()
        if count
    ]
    return replace(document, parts=parts, blocks=tuple(blocks), notices=tuple(notices))


def _mask_part(part: Part, words: SecretWords) -> Part:
    headings = tuple(map(words.mask, part.headings))
    if headings == part.headings:
        return part
    place = part.place if part.kind == "slide" else " > ".join(headings)
    return replace(part, place=place, headings=headings)


def _mask_block(block: Block, words: SecretWords) -> tuple[Block, int]:
    """The masked block, and how many of its texts held a secret."""
    if isinstance(block, Paragraph):
        text = words.mask(block.text)
        return (block, 0) if text == block.text else (replace(block, text=text), 1)
    if isinstance(block, Diagram):
        boxes = tuple(replace(box, text=words.mask(box.text)) for box in block.boxes)
        arrows = tuple(replace(arrow, label=words.mask(arrow.label)) for arrow in block.arrows)
        pairs = zip((*boxes, *arrows), (*block.boxes, *block.arrows), strict=True)
        return replace(block, boxes=boxes, arrows=arrows), sum(new != old for new, old in pairs)
    return _mask_grid(block, words)


def _mask_grid(grid: Grid, words: SecretWords) -> tuple[Grid, int]:
    suspects: set[str] = set()
    for top in range(0, len(grid.rows), _ROWS_AT_ONCE):
        texts = set(chain.from_iterable(grid.rows[top : top + _ROWS_AT_ONCE]))
        suspects |= words.suspects(list(texts))
    if not suspects:
        return grid, 0
    rows = list(grid.rows)
    cells = secret_cells(rows, set(filter(words.is_label, suspects)))
    masked = {text: new for text in suspects if (new := words.mask(text)) != text}
    count = 0
    for index, row in enumerate(rows if masked else ()):
        if not masked.keys().isdisjoint(row):
            rows[index] = tuple(masked.get(text, text) for text in row)
            count += len(masked.keys() & row)
    for merge in grid.merges if cells else ():  # every copy of a merged secret must go
        area = [
            (r, c)
            for r in range(merge.top, merge.bottom + 1)
            for c in range(merge.left, merge.right + 1)
        ]
        if not cells.isdisjoint(area):
            cells.update(area)
    for index, column in cells:
        rows[index] = (*rows[index][:column], MASK, *rows[index][column + 1 :])
    return replace(grid, rows=rows), count + len(cells)


def _values_under_labels(blocks: list[Block], words: SecretWords) -> list[int]:
    """A paragraph `Password:` or a heading `Password`, and one word in the next paragraph."""
    return [
        index
        for index, (label, value) in enumerate(pairwise(blocks), 1)
        if isinstance(label, Paragraph) and isinstance(value, Paragraph)
        if len(value.text.split(maxsplit=1)) == 1 and not is_placeholder(value.text)
        if looks_secret(value.text) or (label.text.endswith(":") and value.text.isascii())
        if words.is_label(label.text)
    ]


def _remarks_on_secrets(blocks: list[Block], words: SecretWords) -> Iterator[tuple[int, str]]:
    """An old password stands struck out beside the new one, or in a comment on its cell."""
    remarks = [
        (index, block)
        for index, block in enumerate(blocks)
        if isinstance(block, Paragraph) and (block.struck or block.role == "comment")
    ]
    parts = {remark.part for _, remark in remarks}
    secret = {(b.part, at) for b in blocks if b.part in parts for at in _secret_places(b, words)}
    for index, remark in remarks:
        subject = remark.place.removesuffix(WITHDRAWN).removeprefix("comment on ")
        if subject != remark.place and (remark.part, subject) in secret:
            text = re.sub(r"[!-~]+", lambda w: MASK if looks_secret(w[0]) else w[0], remark.text)
            text = MASK if remark.struck else text
            if text != remark.text:
                yield index, text


def _secret_places(block: Block, words: SecretWords) -> Iterator[str]:
    if isinstance(block, Grid):
        for row, cells in enumerate(block.rows):
            if MASK in "".join(cells):
                columns = (column for column, cell in enumerate(cells) if MASK in cell)
                yield from (join_places(block.place, block.cell_name(row, c)) for c in columns)
    else:
        holders = block.boxes if isinstance(block, Diagram) else (block,)
        yield from (holder.place for holder in holders if words.names_secret(holder.text))

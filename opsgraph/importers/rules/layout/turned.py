"""Turns a table that lies on its side, with its labels down the left and a record to a column."""

from opsgraph.claims import Evidence
from opsgraph.document import Grid
from opsgraph.importers.rules.layout.compound import with_single_values
from opsgraph.importers.rules.layout.frames import Frame
from opsgraph.importers.rules.layout.headers import are_names, is_fields
from opsgraph.importers.rules.layout.regions import cells_in, texts_of
from opsgraph.importers.rules.marks import has_digit, marks, most
from opsgraph.importers.rules.table import Series, Table
from opsgraph.importers.rules.wording import has, is_document, is_firm_label, is_label, phrase
from opsgraph.ontology.context import Context
from opsgraph.ontology.vocabulary import term

_MAX_FIELDS = 200  # rows of a table on its side
_LOOKED_AT = 8
_WIDEST_FORM = 5  # columns after its first labels
_WORDS_IN_LABEL = 2


def label_column(context: Context, grid: Grid, frame: Frame) -> int | None:
    """The grid column of the labels, if they run down the side rather than along the top."""
    area, top = frame.area, texts_of(cells_in(grid, frame.area, frame.header[-1]))
    headed = len(top) > 3 and all(is_label(context, text) for text in top[:3])
    if area.bottom - area.top > _MAX_FIELDS or headed:
        return None
    rows = grid.rows[frame.header.stop : area.bottom + 1][:_LOOKED_AT]

    def is_field(text: str) -> bool:
        return term(text) not in marks(context.ontology).totals and is_firm_label(context, text)

    down = {
        side: sum(map(is_field, {row[side] for row in rows}))
        for side in range(area.left, min(area.left + 2, area.right))
    }
    best = max(down, key=down.__getitem__, default=None)
    # Under a header, one service called "Mail" is no column of labels.
    fewest = 1 + (len(top) > 2 and all(is_firm_label(context, text) for text in top[:2]))
    return best if best is not None and down[best] >= max(fewest, len(rows) // 3) else None


def _traits(context: Context, text: str) -> set[object]:
    """What a cell may share with others of its field: a type, a usual value, its last word."""
    words = marks(context.ontology)
    named = (*words.likely.items(), *words.certain.items())
    usual = (item for own in words.typical.values() for item in own.items())
    traits: set[object] = {key for key, patterns in (*named, *usual) if patterns.match(text)}
    is_sentence = len(text.split()) > _WORDS_IN_LABEL
    return {*traits, is_sentence or (text.rpartition(" ")[2] if text.isascii() else text[-1])}


def _are_alike(context: Context, left: str, middle: str, right: str) -> bool:
    """Whether the middle one is a value like its neighbours, rather than a label between them."""
    if middle in (left, right) or has_digit(middle):
        return True
    traits = [_traits(context, text) for text in (left, middle, right) if text]
    return len(traits) > 1 and bool(set.intersection(*traits))


def _has_second_labels(context: Context, grid: Grid, rows: range, records: list[int]) -> bool:
    """In "Number | 14 | Edition | 5" the second record is a form's second column of labels."""
    spanned = {m.top for m in grid.merges if m.left < records[1] <= m.right}
    lines = [[grid.rows[row][at] for at in records[:3]] for row in rows if row not in spanned]
    labels = [is_label(context, cells[1]) for cells in lines if cells[1]]
    if len(records) < 3:
        return most(labels)
    stated = (cells for cells in lines if not context.vocabulary.is_placeholder(cells[1]))
    alike = [_are_alike(context, *cells) for cells in stated]
    first = grid.rows[rows[0]][records[0] - 1]
    if most(alike) or (lines and are_names(context, [first, *lines[0]])):
        return False
    digits = [has_digit(*column) for column in zip(*lines, strict=True)]
    is_unlike = len(records) <= _WIDEST_FORM and not any(alike)
    has_sign = any((*labels, *digits)) or _is_papers(context, first)
    return most(labels) or digits == [True, False, True] or (is_unlike and has_sign)


def _is_papers(context: Context, label: str) -> bool:
    """Whether a label is that of a document's own name: "Title", "Runbook"."""
    words = phrase(context, label)
    named = [type_ for word in words for type_ in word.named]
    return all(is_document(context, type_) for type_ in named) and bool(
        named or has(words, "names")
    )


def _record_columns(context: Context, grid: Grid, frame: Frame, labels: int) -> list[int]:
    """Those right of the labels that have a heading of their own, but no totals or remarks."""
    row, totals = frame.header[-1], marks(context.ontology).totals
    across = (merge for merge in grid.merges if merge.top <= row <= merge.bottom)
    spanned = {column for merge in across for column in range(merge.left + 1, merge.right + 1)}
    return [
        column
        for column in range(labels + 1, frame.area.right + 1)
        if (head := grid.rows[row][column]) and column not in spanned
        if term(head) not in totals and not has(phrase(context, head), "states")
    ]


def _turned_row(block: int, grid: Grid, row: int, labels: slice, records: list[int]) -> Series:
    return Series(
        tuple(texts_of(grid.rows[row][labels])),
        ["" if (row, at) in grid.faulty else grid.rows[row][at] for at in records],
        None,
        {place: Evidence(block, row, at) for place, at in enumerate(records)},
        frozenset(place for place, at in enumerate(records) if (row, at) in grid.struck),
    )


def transposed(
    context: Context, grid: Grid, frame: Frame, table: Table, labels: int
) -> Table | None:
    """Each column to the right of the labels is a record, if there are several."""
    area, records = frame.area, _record_columns(context, grid, frame, labels)
    rows = range(area.top, area.bottom + 1)
    under_fields = area.top > 0 and is_fields(context, cells_in(grid, area, area.top - 1))
    compared = range(area.top - under_fields, rows.stop)[:_LOOKED_AT]
    if len(records) < 2 or _has_second_labels(context, grid, compared, records):
        return None
    columns = [
        _turned_row(table.block, grid, row, slice(area.left, labels + 1), records)
        for row in rows
        if len(texts_of(cells_in(grid, area, row))) > 1
    ]
    corner = phrase(context, columns[0].title)
    parts = {name for name, declared in context.ontology.types.items() if declared.part_of}
    if not any(word.named - parts or word.properties or word.is_role for word in corner):
        # Beside "Item", or nothing, the names follow. Reports keep the `title` read just above.
        columns[0].header = context.ontology.words.names[:1]
    turned = Table(table.block, area, [area.top] * len(records), columns, table.titles)
    return with_single_values(context, turned)

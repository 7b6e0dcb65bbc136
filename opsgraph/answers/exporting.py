"""Query results and the whole graph as CSV or XLSX, with the places that state them.

Text that a spreadsheet would run as a formula stays text.
"""

import csv
import io
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import IO, Any, NamedTuple

from opsgraph.answers import querying
from opsgraph.answers.citations import Citation
from opsgraph.answers.facts import Facts, snapshot
from opsgraph.answers.sourcing import edge_sources, node_sources, sources_for
from opsgraph.graph.delta import type_of
from opsgraph.graph.query import QueryResult
from opsgraph.pipeline.store import Store

SOURCES = "_sources"
BYTE_ORDER_MARK = "\ufeff"  # without it Excel reads UTF-8 as the local code page
# Excel's limits
MAX_ROWS = 1_048_576
MAX_CELL_CHARS = 32_767
MAX_TITLE_CHARS = 31
MAX_EXACT_NUMBER = 10**15

_FORMULA_STARTS = tuple("=+-@＝＋－＠")
# What XML cannot hold, and the underscore of text that looks like the escape for it.
_NEEDS_ESCAPE = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9a-fA-F]{4}_)")
_EDGE_COLUMNS = ("from", "relationship", "to", "_from", "_to", SOURCES)


class Sheet(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: Iterable[Sequence[Any]]


def csv_lines(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> Iterator[str]:
    """The header, which starts with a byte order mark, then each row. Encode them as UTF-8."""
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    buffer.write(BYTE_ORDER_MARK)
    for row in chain([columns], rows):
        writer.writerow(map(_csv_cell, row))
        yield buffer.getvalue()
        buffer.seek(0)
        buffer.truncate()


def _csv_cell(value: Any) -> Any:
    value = _flat(value)
    if isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS):
        return f"'{value}"
    return value


def _flat(value: Any) -> Any:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return ", ".join(value)
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value


def write_xlsx(file: IO[bytes], sheets: Iterable[Sheet]) -> None:
    """Rows past Excel's limit go on in further sheets, each with the header."""
    from openpyxl import Workbook

    workbook = Workbook(write_only=True)
    for sheet in sheets:
        page = _new_page(workbook, sheet, 1)
        for position, row in enumerate(sheet.rows):
            full_pages, on_page = divmod(position, MAX_ROWS - 1)
            if full_pages and not on_page:
                page = _new_page(workbook, sheet, full_pages + 1)
            page.append([_xlsx_cell(page, value) for value in row])
    workbook.save(file)


def _new_page(workbook: Any, sheet: Sheet, number: int) -> Any:
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    # Room is left for the number, and for the one that openpyxl adds to a title that is taken.
    title = re.sub(r"[^\w -]", "_", sheet.title)[: MAX_TITLE_CHARS - len(" (99)9")]
    page = workbook.create_sheet(title if number == 1 else f"{title} ({number})")
    page.freeze_panes = "A2"
    header = [_text_cell(page, column) for column in sheet.columns]
    for position, cell in enumerate(header, 1):
        cell.font = Font(bold=True)
        page.column_dimensions[get_column_letter(position)].width = 20
    page.append(header)
    return page


def _xlsx_cell(page: Any, value: Any) -> Any:
    value = _flat(value)
    if isinstance(value, int) and abs(value) >= MAX_EXACT_NUMBER:
        return str(value)
    if not isinstance(value, str):
        return value
    if value.lstrip().startswith((*_FORMULA_STARTS, "#")):  # "#N/A" would become an error cell
        cell = _text_cell(page, value)
        cell.quotePrefix = True  # it stays text also when someone edits it
        return cell
    return _xlsx_text(value)


def _text_cell(page: Any, text: str) -> Any:
    from openpyxl.cell import WriteOnlyCell

    cell = WriteOnlyCell(page, _xlsx_text(text))
    cell.data_type = "s"
    return cell


def _xlsx_text(text: str) -> str:
    escaped = _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
    if len(escaped) <= MAX_CELL_CHARS:
        return escaped
    mark = f"… [cut: {len(text):,} characters do not fit a cell]"
    return escaped[: MAX_CELL_CHARS - len(mark)] + mark


def row_sources(store: Store, result: QueryResult) -> list[list[Citation]]:
    with snapshot(store) as facts:
        return sources_for(facts, result.rows)


def result_sheet(result: QueryResult, sources: Sequence[Sequence[Citation]] | None) -> Sheet:
    if sources is None:
        return Sheet("Result", result.columns, result.rows)
    rows = ([*row, places(cited)] for row, cited in zip(result.rows, sources, strict=True))
    return Sheet("Result", [*result.columns, SOURCES], rows)


def places(citations: Iterable[Citation]) -> str:
    return "; ".join(dict.fromkeys(f"{cited.document} [{cited.where}]" for cited in citations))


def graph_sheets(store: Store) -> Iterator[Sheet]:
    """A sheet for each type, then one of all edges. Read each one's rows before the next."""
    nodes, edges = _read_graph(store)
    with snapshot(store) as facts:
        for type_, of_type in nodes.items():
            columns = _property_columns(of_type.values())
            yield Sheet(type_, [*columns, "_id", SOURCES], _node_rows(facts, of_type, columns))
        yield Sheet("Relationships", _EDGE_COLUMNS, _edge_rows(facts, nodes, edges))


def graph_csv(store: Store) -> Iterator[str]:
    """One table: the nodes, then the edges."""
    nodes, edges = _read_graph(store)
    columns = _property_columns(chain.from_iterable(map(dict.values, nodes.values())))

    def rows(facts: Facts) -> Iterator[list[Any]]:
        for type_, of_type in nodes.items():
            for *values, id_, cited in _node_rows(facts, of_type, columns):
                yield ["node", type_, id_, None, None, *values, cited]
        for _, type_, _, start, end, cited in _edge_rows(facts, nodes, edges):
            yield ["edge", type_, None, start, end, *[None] * len(columns), cited]

    with snapshot(store) as facts:
        header = ["_kind", "_type", "_id", "_from", "_to", *columns, SOURCES]
        yield from csv_lines(header, rows(facts))


_Properties = dict[str, Any]
_Nodes = dict[str, dict[str, _Properties]]  # by type, then by id
_Edges = list[tuple[str, str, str]]  # start id, type, end id


def _read_graph(store: Store) -> tuple[_Nodes, _Edges]:
    nodes: _Nodes = defaultdict(dict)
    edges: _Edges = []
    for record in querying.records(store):
        if record["kind"] == "node":
            nodes[record["type"]][record["id"]] = record["properties"]
        else:
            edges.append((record["from"], record["type"], record["to"]))
    return dict(sorted(nodes.items())), sorted(edges)


def _property_columns(nodes: Iterable[_Properties]) -> list[str]:
    keys = {key for properties in nodes for key in properties} - {"name"}
    return ["name", *sorted(keys, key=lambda key: (key.startswith("_"), key))]


def _node_rows(
    facts: Facts, nodes: dict[str, _Properties], columns: Sequence[str]
) -> Iterator[list[Any]]:
    for id_, cited in node_sources(facts, sorted(nodes)):
        yield [*map(nodes[id_].get, columns), id_, places(cited)]


def _edge_rows(facts: Facts, nodes: _Nodes, edges: _Edges) -> Iterator[list[Any]]:
    for (start, type_, end), cited in edge_sources(facts, edges):
        first, last = (nodes[type_of(id_)][id_]["name"] for id_ in (start, end))
        yield [first, type_, last, start, end, places(cited)]

"""Builds real files from a few lines of text, and gives what rules and the gate make of them.

Cells are parted by "|". "<" merges a cell with the one to its left and "^" with the one above,
a leading "~" strikes it through, and "¶" is a line break.
"""

import io
from dataclasses import dataclass
from textwrap import dedent

import docx
import openpyxl
from openpyxl.styles import Font

from opsgraph import gate
from opsgraph.importers.readers import read_document
from opsgraph.importers.readings import RuleResult
from opsgraph.importers.rules import apply_rules
from opsgraph.ontology.context import Context
from opsgraph.ontology.load import core_ontology


def _rows(text):
    lines = dedent(text).strip("\n").splitlines()
    return [[cell.strip().replace("¶", "\n") for cell in line.split("|")] for line in lines]


def _merges(rows):
    for top, cells in enumerate(rows):
        for left, cell in enumerate(cells):
            right, bottom = left, top
            while cells[right + 1 : right + 2] == ["<"]:
                right += 1
            while bottom + 1 < len(rows) and rows[bottom + 1][left : left + 1] == ["^"]:
                bottom += 1
            if cell not in ("<", "^") and (bottom, right) != (top, left):
                yield top, left, bottom, right


def _saved(file):
    data = io.BytesIO()
    file.save(data)
    return read_document(data.getvalue(), core_ontology().words.secrets)


def sheet(text, name="Sheet1", hidden=False):
    book, rows = openpyxl.Workbook(), _rows(text)
    page = book.active
    page.title = name
    for row, cells in enumerate(rows, 1):
        for column, cell in enumerate(cells, 1):
            if cell not in ("", "<", "^"):
                page.cell(row, column, cell.removeprefix("~")).font = Font(strike=cell[0] == "~")
    for top, left, bottom, right in _merges(rows):
        page.merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
    if hidden:
        book.create_sheet("Other")
        book.active, page.sheet_state = 1, "hidden"
    return _saved(book)


def word(title, *blocks):
    """A block with a "|" is a table; any other is a paragraph a line."""
    file = docx.Document()
    file.add_heading(title, 0)
    for block in blocks:
        rows = _rows(block)
        if "|" not in block:
            for (text,) in rows:
                file.add_paragraph(text)
            continue
        table = file.add_table(len(rows), max(map(len, rows)))
        for top, left, bottom, right in _merges(rows):
            table.cell(top, left).merge(table.cell(bottom, right))
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                if cell not in ("", "<", "^"):
                    table.cell(row, column).text = cell
        file.add_paragraph()
    return _saved(file)


@dataclass
class Outcome:
    result: RuleResult
    nodes: dict  # "System web01" -> the values that passed the gate
    edges: set  # "Billing RUNS_ON web01", but no arrow read backwards
    mentions: dict  # name -> Mention
    held: list

    @property
    def causes(self):
        return [question.cause for question in self.result.questions]


def read(document, *decisions, ontology=None):
    context = Context(ontology or core_ontology(), {d.item: [d] for d in decisions})
    result = apply_rules(document, context)
    outcome = Outcome(result, {}, set(), {}, [])
    for extraction in gate.check(document, result.extractions, context, threshold=0.85).extractions:
        for type_, items in extraction.entities.items():
            for item in items:
                outcome.held += [claim for claim in (item, *item.values) if claim.hold]
                values = {value.key: value.value for value in item.values if not value.hold}
                if not item.hold:
                    outcome.nodes.setdefault(f"{type_} {item.name}", {}).update(values)
        for link in extraction.relationships:
            outcome.mentions |= {link.start.name: link.start, link.end.name: link.end}
            if link.hold:
                outcome.held.append(link)
            elif not link.fallback:
                outcome.edges.add(f"{link.start.name} {'/'.join(link.types)} {link.end.name}")
    return outcome


def assert_facts(document, nodes, edges=()):
    """Exactly these facts, all past the gate, and no question."""
    outcome = read(document)
    found = outcome.nodes, outcome.edges, outcome.causes, outcome.held
    assert found == (nodes, set(edges), [], []), found
    return outcome

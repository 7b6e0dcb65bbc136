"""Small documents and claims for the gate, written as text.

A claim is "Type:name", "Type:name key=text" or "Type:name RELATIONSHIP Type:name", and may end
in " @ quote". In a document, "# " starts a section and a list of lists is a table.
"""

import re
from collections.abc import Iterable, Sequence
from copy import deepcopy

from opsgraph.claims import Evidence, Extraction, Item, Link, Mention, Value
from opsgraph.document import Block, Document, Grid, Paragraph, Part
from opsgraph.gate import Checked, check
from opsgraph.gate.fields import LookUp
from opsgraph.ontology.context import Context
from opsgraph.ontology.load import core_ontology
from opsgraph.ontology.model import Ontology
from opsgraph.ontology.questions import Decision


def document(*contents: str | list[Sequence[str]]) -> Document:
    parts, blocks = [Part("section", "start")], list[Block]()
    for content in contents:
        place = f"block {len(blocks) + 1}"
        if isinstance(content, list):
            rows = [tuple(row) for row in content]
            down, across = (list(range(1, size + 1)) for size in (len(rows), len(rows[0])))
            blocks.append(Grid(len(parts) - 1, place, rows, down, across))
        elif content.startswith("# "):
            parts.append(Part("section", content[2:], (content[2:],)))
            blocks.append(Paragraph(len(parts) - 1, place, content[2:], "heading"))
        else:
            blocks.append(Paragraph(len(parts) - 1, place, content))
    return Document("word", tuple(parts), tuple(blocks))


def reply(doc: Document, *claims: str, blocks: Sequence[int] | None = None) -> Extraction:
    """Values in a row of one name, and under one quote, go on one item."""
    found = Extraction("model", tuple(blocks or range(len(doc.blocks))))
    for line in claims:
        claim, _, quote = line.partition(" @ ")
        if edge := re.fullmatch(r"(\w+):(.+) ([A-Z_]+) (\w+):(.+)", claim):
            start, end = Mention(edge[2], (edge[1],)), Mention(edge[5], (edge[4],))
            found.relationships.append(Link((edge[3],), start, end, Evidence(quote=quote)))
            continue
        type_, rest = claim.split(":", 1)
        name, *pairs = re.split(r" (\w+)=", rest)
        values = [Value(key, text) for key, text in zip(pairs[::2], pairs[1::2], strict=True)]
        stated = tuple(value for value in values if value.key != "confidence")
        confidence = next((float(v.text) for v in values if v.key == "confidence"), None)
        item = Item(name, Evidence(quote=quote), stated, confidence=confidence)
        found.entities.setdefault(type_, []).append(item)
    return found


def gate(
    doc: Document,
    *extractions: Extraction,
    decisions: Iterable[Decision] = (),
    ontology: Ontology | None = None,
    threshold: float = 0.85,
    look_up: LookUp | None = None,
) -> Checked:
    by_item: dict[str, list[Decision]] = {}
    for decision in decisions:
        by_item.setdefault(decision.item, []).append(decision)
    context = Context(ontology or core_ontology(), by_item)
    return check(doc, deepcopy(extractions), context, threshold=threshold, look_up=look_up)

"""Small documents and claims for the gate, written as text.

A claim is "Type:name", "Type:name key=text" or "Type:name RELATIONSHIP Type:name", and may end
in " @ quote". In a document, "# " starts a section and a list of lists is a table.
"""

import re

from opsgraph.claims import Evidence, Extraction, Item, Link, Mention, Value
from opsgraph.document import Document, Grid, Paragraph, Part
from opsgraph.gate import check, claim_rows
from opsgraph.ontology.context import Context
from opsgraph.ontology.load import core_ontology
from opsgraph.ontology.questions import Decision


def document(*contents):
    parts, blocks = [Part("section", "start")], []
    for content in contents:
        place = f"block {len(blocks) + 1}"
        if isinstance(content, list):
            rows = [tuple(row) for row in content]
            numbers = [list(range(1, size + 1)) for size in (len(rows), len(rows[0]))]
            blocks.append(Grid(len(parts) - 1, place, rows, *numbers))
        elif content.startswith("# "):
            parts.append(Part("section", content[2:], (content[2:],)))
            blocks.append(Paragraph(len(parts) - 1, place, content[2:], "heading"))
        else:
            blocks.append(Paragraph(len(parts) - 1, place, content))
    return Document("word", tuple(parts), tuple(blocks))


def reply(doc, *claims, blocks=None):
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


def gate(doc, *extractions, decisions=(), ontology=None, threshold=0.85, look_up=None):
    by_item = {}
    for decision in decisions:
        by_item.setdefault(decision.item, []).append(decision)
    context = Context(ontology or core_ontology(), by_item)
    return check(doc, extractions, context, threshold=threshold, look_up=look_up)


def decide(question, verb, corrections=None):
    return Decision(item=question.id, verb=verb, by="kim", corrections=corrections or {})


def loaded(doc, checked):
    rows = claim_rows(doc, checked)["claims"]
    return {row["path"]: row["value"] for row in rows if row["route"] == "auto_load"}


def codes(doc, checked):
    """The reason codes of each claim that does not load."""
    rows = claim_rows(doc, checked)["claims"]
    return {r["path"]: [why["code"] for why in r["reasons"]] for r in rows if r["reasons"]}

"""Checked claims as plain records, with the document's words for each."""

from collections.abc import Iterator
from typing import Any

from opsgraph.claims import Evidence, Hold, Item, Link, Primitive, Reason, Value
from opsgraph.document import Diagram, Document, Grid, Paragraph, arrow_text, box_text, row_text
from opsgraph.gate import reasons
from opsgraph.gate.checked import Checked, link_path, value_path

Row = dict[str, Any]


def value_evidence(item: Item, value: Value) -> Evidence:
    if value.evidence:
        return value.evidence
    own = item.evidence
    return own if value.column is None else Evidence(own.block, own.row, value.column)


def _within(position: int | None, size: int) -> bool:
    return position is None or 0 <= position < size


def cited_text(document: Document, evidence: Evidence) -> str | None:
    """All the text at a cited place, or None if there is no such place."""
    row, column = evidence.row, evidence.column
    if evidence.block is None or not _within(evidence.block, len(document.blocks)):
        return None
    block = document.blocks[evidence.block]
    if isinstance(block, Paragraph):
        return block.text
    if isinstance(block, Diagram):
        if not _within(row, len(block.arrows)) or not _within(column, len(block.boxes)):
            return None
        if row is not None:
            return arrow_text(block, block.arrows[row])
        return "" if column is None else box_text(block, block.boxes[column])
    if not _within(row, len(block.rows)) or not _within(column, len(block.column_numbers)):
        return None
    if row is None:
        return ""
    return row_text(block, row) if column is None else block.rows[row][column]


def excerpt(document: Document, evidence: Evidence) -> str:
    """The quote, or else the cited row, arrow or box."""
    if evidence.quote or cited_text(document, evidence) is None:
        return evidence.quote
    in_grid = isinstance(document.blocks[evidence.block or 0], Grid)
    return (
        cited_text(document, Evidence(evidence.block, evidence.row) if in_grid else evidence) or ""
    )


def claim_rows(document: Document, checked: Checked) -> Row:
    """`claims`, the `unverified` index of their paths, and `disagreements`, ready for JSON."""
    claims = list(_claims(document, checked))
    return {
        "claims": claims,
        "unverified": list(dict.fromkeys(row["path"] for row in claims if not row["verified"])),
        "disagreements": [
            {
                "path": found.path,
                "claimed": found.claimed,
                "reread": found.reread,
                "evidence": _evidence(document, found.evidence),
            }
            for found in checked.disagreements
        ],
    }


def _claims(document: Document, checked: Checked) -> Iterator[Row]:
    vouched = set(checked.vouched)

    def row(path: str, shown: Primitive, claim: Item | Value | Link, evidence: Evidence) -> Row:
        own, review = claim.hold, claim.review
        return {
            "path": path,
            "value": shown,
            "source": extraction.source,
            "evidence": _evidence(document, evidence),
            "verified": (own is None or own.verified) and not (review and path in vouched),
            **_route(own),
            "review": review and {"by": review.by, "original": review.original},
        }

    for extraction in checked.extractions:
        for type_, items in extraction.entities.items():
            for item in items:
                yield row(value_path(type_, item.name), item.name, item, item.evidence)
                for value in item.values:
                    shown = value.text if value.value is None else value.value
                    path = value_path(type_, item.name, value.key)
                    found = row(path, shown, value, value_evidence(item, value))
                    yield found | _route(value.hold or _covering(item.hold))
        for link in extraction.relationships:
            stated = f"{link.start.name} {'|'.join(link.types)} {link.end.name}"
            yield row(link_path(link), stated, link, link.evidence)


def _covering(hold: Hold | None) -> Hold | None:
    """An item's hold, as it falls on a sound value."""
    why = Reason(reasons.HELD_WITH, "its entity is held")
    return hold and reasons.held([why], hold.item, hold.dismissed)


def _route(hold: Hold | None) -> Row:
    if hold is None:
        return {"route": "auto_load", "item": None, "reasons": []}
    return {
        "route": "dismissed" if hold.dismissed else "needs_review",
        "item": hold.item or None,
        "reasons": [{"code": reason.code, "message": reason.message} for reason in hold.reasons],
    }


def _evidence(document: Document, evidence: Evidence) -> Row:
    exists = evidence.block is not None and cited_text(document, evidence) is not None
    place = document.where(evidence.block or 0, evidence.row, evidence.column) if exists else ""
    return {"place": place, "excerpt": excerpt(document, evidence)}

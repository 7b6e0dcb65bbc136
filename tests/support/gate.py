"""Decisions and verdicts for the gate's tests, whose claims are written as in its benchmark."""

from benchmarks.written_claims import document, gate, reply
from opsgraph.gate import claim_rows
from opsgraph.ontology.questions import Decision

__all__ = ["codes", "decide", "document", "gate", "loaded", "reply"]


def decide(question, verb, corrections=None):
    return Decision(
        item=question.id,
        verb=verb,
        by="kim",
        corrections=corrections or {},
        stated={e.path: e.original or e.stated for e in question.examples if e.path},
        scope=question.scope,
        covers=() if verb == "correct" else question.covers,
    )


def loaded(doc, checked):
    rows = claim_rows(doc, checked)["claims"]
    return {row["path"]: row["value"] for row in rows if row["route"] == "auto_load"}


def codes(doc, checked):
    """The reason codes of each claim that does not load."""
    rows = claim_rows(doc, checked)["claims"]
    return {r["path"]: [why["code"] for why in r["reasons"]] for r in rows if r["reasons"]}

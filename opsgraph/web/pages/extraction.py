"""/demo/extraction: three bundled replies through the real normalize and gate, on each request."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from opsgraph.document import Document, Paragraph, Part
from opsgraph.gate import check, claim_rows, reasons
from opsgraph.normalize import normalize_reply
from opsgraph.ontology.context import Context
from opsgraph.ontology.load import core_ontology
from opsgraph.web.access import Space
from opsgraph.web.rendering import render

_SAMPLES = json.loads(Path(__file__).with_name("invoices.json").read_text(encoding="utf-8"))
_NETS = {
    "Evidence": reasons.GUARDS,
    "Arithmetic": {reasons.ARITHMETIC},
    "Field rules": {reasons.RULE, reasons.WRONG_KIND},
    "Confidence": {reasons.LOW_CONFIDENCE},
}

router = APIRouter()


@dataclass(frozen=True)
class Verdict:
    route: str
    nets: dict[str, list[str]]  # what each check found
    claims: list[dict[str, Any]]
    lowest_confidence: float


@router.get("/demo/extraction")
def extraction_page(
    request: Request, workspace: Space, threshold: Annotated[float | None, Query(ge=0, le=1)] = None
) -> Response:
    threshold = workspace.settings.confidence_threshold if threshold is None else threshold
    samples = [(sample, verdict(sample, threshold)) for sample in _SAMPLES]
    return render(request, "extraction", threshold=threshold, samples=samples)


def verdict(sample: dict[str, Any], threshold: float) -> Verdict:
    blocks = tuple(Paragraph(0, f"line {n}", line) for n, line in enumerate(sample["lines"], 1))
    document, context = Document("word", (Part("section", ""),), blocks), Context(core_ontology())
    read = normalize_reply(json.dumps(sample["reply"]), tuple(range(len(blocks))), context)
    extractions = [read.extraction] if read.extraction else []
    checked = check(document, extractions, context, threshold=threshold, look_up=None)
    claims = claim_rows(document, checked)["claims"]
    found = [reason for claim in claims for reason in claim["reasons"]]
    return Verdict(
        "auto_load" if claims and not found else "needs_review",
        {
            net: list(dict.fromkeys(r["message"] for r in found if r["code"] in codes))
            for net, codes in _NETS.items()
        },
        claims,
        min(statement["confidence"] for statement in sample["reply"]["statements"]),
    )

"""The verification gate: only what the document states, and no rule refuses, passes. No I/O."""

from opsgraph.gate.checked import Checked, Disagreement
from opsgraph.gate.report import claim_rows, excerpt, value_evidence
from opsgraph.gate.run import check

__all__ = ["Checked", "Disagreement", "check", "claim_rows", "excerpt", "value_evidence"]

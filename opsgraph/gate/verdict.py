"""What the two evidence guards say of one claim, whether a rule or the model made it."""

from typing import NamedTuple

from opsgraph.claims import Evidence, Primitive
from opsgraph.gate.reasons import Reasons


class Verdict(NamedTuple):
    evidence: Evidence  # located, if it could be
    reasons: Reasons = ()
    notation: str = ""  # the unit or date order that the document gives a value
    reread: Primitive | None = None  # what the cited text states instead

"""Why a claim is held: the codes of `Reason`."""

from collections.abc import Iterable

from opsgraph.claims import Hold, Reason

QUOTE_NOT_FOUND = "quote_not_found"
NOT_STATED = "not_stated"
NOT_ITS_OWN = "not_its_own"
REVERSED = "reversed"
DENIED = "denied"
PLANNED = "planned"
UNSURE = "unsure"
READS_OTHERWISE = "reads_otherwise"
MASKED = "masked"
NAME_TOO_LONG = "name_too_long"
WRONG_KIND = "wrong_kind"
RULE = "rule"
ARITHMETIC = "arithmetic"
NO_WHOLE = "no_whole"
LOW_CONFIDENCE = "low_confidence"
HELD_WITH = "held_with"
REPEAT = "repeat"
REMOVED = "removed"
UNKNOWN_TYPE = "unknown_type"

DOUBTS = (DENIED, PLANNED, UNSURE)
# The evidence guards. The other reasons hold a claim that the document does state.
GUARDS = frozenset({QUOTE_NOT_FOUND, NOT_STATED, NOT_ITS_OWN, REVERSED, *DOUBTS})

Reasons = tuple[Reason, ...]
NO_QUOTE = Reason(QUOTE_NOT_FOUND, "the quote is not in the document")


def not_stated(text: str) -> Reason:
    return Reason(NOT_STATED, f"the cited text does not state “{shortened(text)}”")


def piece_of(text: str) -> Reason:
    return Reason(NOT_STATED, f"it is only a piece of “{shortened(text)}”")


def not_its_own(name: str) -> Reason:
    return Reason(NOT_ITS_OWN, f"the cited text does not say this of {shortened(name)}")


def shortened(text: str, limit: int = 80) -> str:
    line = " ".join(text.split())
    return line if len(line) <= limit else f"{line[: limit - 1]}…"


def held(reasons: Iterable[Reason], item: str = "", dismissed: bool = False) -> Hold | None:
    """A hold, if there is a reason for one. Its `item` is filled in once its cause is known."""
    listed = tuple(reasons)
    if not listed:
        return None
    return Hold(item, not any(reason.code in GUARDS for reason in listed), listed, dismissed)

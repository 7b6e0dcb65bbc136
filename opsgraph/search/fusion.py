"""Merges the keyword and the vector ranking."""

from collections.abc import Sequence

from opsgraph.search.hits import Hit
from opsgraph.search.keywords import Match

_DAMPING = 3  # small, because the first few places of each ranking mean the most


def fuse(matches: Sequence[Match], similar: dict[Hit, float], limit: int) -> list[Hit]:
    scores: dict[Hit, float] = {}
    for position, match in enumerate(matches):
        scores.setdefault(match.hit, 1 / (_DAMPING + position))
    for position, hit in enumerate(similar):
        scores[hit] = scores.get(hit, 0) + 0.5 / (_DAMPING + position)
    return sorted(scores, key=lambda hit: -scores[hit])[:limit]

"""Merges the keyword and the vector ranking by rank, since their scores share no scale."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from opsgraph.search.hits import Hit
from opsgraph.search.keywords import Match

_DAMPING = 3  # small, because the first few places of each ranking say the most
# A keyword rank counts by how much of the query the passage has. The nearest vector counts as
# much as this share, so it beats a stray word but not a row that has most of the words.
_VECTOR_WEIGHT = 0.3
_OWN_PLACE = 2  # what each better hit from the same source costs


def fuse(matches: Sequence[Match], similar: Sequence[Hit], limit: int) -> list[Hit]:
    """Passages that have the query's identifiers stay ahead of all others."""
    identifiers = {match.hit: match.identifiers for match in matches}
    scores = _votes({match.hit: match.score for match in matches})
    for hit, vote in _votes(dict.fromkeys(similar, _VECTOR_WEIGHT)).items():
        scores[hit] = scores.get(hit, 0) + vote

    best = sorted(scores, key=lambda hit: (-identifiers.get(hit, 0), -scores[hit]))[:limit]
    return [hit if hit in identifiers else replace(hit, by_meaning=True) for hit in best]


def _votes(weights: dict[Hit, float]) -> dict[Hit, float]:
    """Any other source that is ahead counts as one place, so no file can fill the list."""
    votes: dict[Hit, float] = {}
    ahead: Counter[int] = Counter()
    for hit, weight in weights.items():
        ahead[hit.source] += 1
        rank = len(ahead) - 1 + _OWN_PLACE * (ahead[hit.source] - 1)
        votes[hit] = weight / (_DAMPING + rank)
    return votes

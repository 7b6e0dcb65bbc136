"""Keyword ranking: the database picks likely passages, and their rows are scored here by BM25."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter

import sqlalchemy as sa

from opsgraph.search import hits
from opsgraph.search.database import Database
from opsgraph.search.hits import Hit, Stored
from opsgraph.search.schema import Kind, passages
from opsgraph.search.terms import Clause, fold, terms

# How many candidates are looked at, beyond the number of hits that are wanted.
_PASSAGES, _GROUPS, _PER_SOURCE = 150, 30, 30
_SATURATION, _LENGTH_EFFECT, _USUAL_TERMS = 1.2, 0.4, 25
_IN_CONTEXT = 0.5  # what a word counts for in a heading or column header
_INEXACT = 0.7  # and an identifier that is spelled otherwise, or is part of a longer one


@dataclass(frozen=True)
class Match:
    hit: Hit
    score: float  # about 1 when the passage has all that the query asks for
    identifiers: float  # how many of the query's it has; an inexact one counts as less than 1


@dataclass(frozen=True)
class _Text:
    folded: str
    terms: str  # with a space on either side of each

    @classmethod
    def of(cls, cells: Sequence[str]) -> "_Text":
        folded = fold(" | ".join(cells))
        return cls(folded, f" {' '.join(terms(folded).split())} ")

    def count(self, clause: Clause) -> float:
        count = 0
        for phrase in clause.phrases:
            count += self.terms.count(f" {phrase} ")
        if not (count and clause.written and clause.exact):
            return count
        if clause.exact.search(self.folded):
            return 1
        return _INEXACT if clause.written.search(self.folded) else 0


def rank(
    database: Database, connection: sa.Connection, clauses: Sequence[Clause], limit: int
) -> list[Match]:
    """The best matches, best first."""
    weights, total = _weigh(database, connection, clauses)
    if not weights:
        return []
    candidates = hits.load(connection, _candidates(database, connection, weights, limit)).values()
    scored = [
        (identifiers, score, stored, offset)
        for stored in sorted(candidates, key=lambda c: (c.source, c.place.block, c.place.row or 0))
        for identifiers, score, offset in _score_rows(stored, weights)
    ]
    scored.sort(key=itemgetter(0, 1), reverse=True)  # ties stay in reading order
    matches, taken = [], Counter[int]()
    for identifiers, score, stored, offset in scored:
        taken[stored.source] += 1
        if taken[stored.source] <= limit + _PER_SOURCE:
            matches.append(Match(stored.hit(offset), score / total, identifiers))
    return matches


def _weigh(
    database: Database, connection: sa.Connection, clauses: Sequence[Clause]
) -> tuple[dict[Clause, float], float]:
    """The weight of each clause that some passage has, and the sum over all clauses."""
    counting = sa.select(sa.func.count())
    queries = [counting.select_from(passages)]
    queries += [counting.where(database.holds(clause.phrases)) for clause in clauses]
    everything, *counts = connection.execute(
        sa.select(*(q.scalar_subquery() for q in queries))
    ).one()
    weights = {
        clause: clause.weight * math.log(1 + (everything + 1) / max(count, 1))
        for clause, count in zip(clauses, counts, strict=True)
    }
    found = {clause: weights[clause] for clause, n in zip(clauses, counts, strict=True) if n}
    return found, sum(weights.values())


def _candidates(
    database: Database, connection: sa.Connection, weights: dict[Clause, float], limit: int
) -> list[int]:
    """Each kind of passage has its own quota, or a large sheet would crowd out all else."""
    above_words = sum(weights.values())
    matches = sa.union_all(
        *(
            sa.select(
                database.terms.c.rowid.label("id"),
                sa.literal(weight + above_words * clause.identifier).label("weight"),
            ).where(database.holds(clause.phrases))
            for clause, weight in weights.items()
        )
    ).subquery()
    sums = sa.select(matches.c.id, sa.func.sum(matches.c.weight).label("weight"))
    summed = sums.group_by(matches.c.id).subquery()
    order = (summed.c.weight.desc(), passages.c.size, passages.c.content_hash)
    position = sa.func.row_number().over(partition_by=passages.c.kind, order_by=order)
    ranked = sa.select(passages.c.id, passages.c.kind, position.label("position"))
    best = ranked.join_from(summed, passages, passages.c.id == summed.c.id).subquery()
    room = sa.case((best.c.kind == Kind.ROWS.value, limit + _GROUPS), else_=limit + _PASSAGES)
    return list(connection.scalars(sa.select(best.c.id).where(best.c.position <= room)))


def _score_rows(stored: Stored, weights: dict[Clause, float]) -> Iterator[tuple[float, float, int]]:
    """For each row that matches: its identifiers, its score and its offset."""
    content = stored.content
    context = _Text.of([*content.headings, *content.header])
    in_context = [_IN_CONTEXT * min(1, context.count(clause)) for clause in weights]
    for offset, row in enumerate(content.rows):
        text = _Text.of(row)
        length = 1 - _LENGTH_EFFECT + _LENGTH_EFFECT * text.terms.count(" ") / _USUAL_TERMS
        identifiers = score = 0.0
        for (clause, weight), around in zip(weights.items(), in_context, strict=True):
            if count := text.count(clause) or around:
                score += weight * count * (_SATURATION + 1) / (count + _SATURATION * length)
                identifiers += count * clause.identifier
        if score and any(row):
            yield identifiers, score, offset

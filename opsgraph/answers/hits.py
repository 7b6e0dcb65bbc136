"""Search hits with their documents, and the entities that they name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from opsgraph.answers.facts import EntityRef, Facts, ref, snapshot
from opsgraph.ledger import resolved, sources
from opsgraph.pipeline.catch_up import catch_up_search
from opsgraph.pipeline.store import Store
from opsgraph.text import clean

MAX_NAME_WORDS = 5
MAX_ENTITIES = 12
_BREAKS = re.compile(r"[|,;:/→—「」\"“”]|\.(?= |$)")
_PARTICLE_LENGTHS = (1, 2, 3, 4)


@dataclass(frozen=True)
class SearchHit:
    document: str
    where: str
    text: str
    entities: list[EntityRef]
    by_meaning: bool  # it has none of the query's words, and may be unrelated


def search(store: Store, text: str, limit: int, vectors: bool) -> list[SearchHit]:
    catch_up_search(store)
    hits = store.index.search(text, limit, vectors)
    with snapshot(store) as facts:
        names = sources.documents_of(facts.connection, {hit.source for hit in hits})
        return [
            SearchHit(
                names[hit.source][0],
                hit.where,
                hit.text,
                entities_named(hit.text, facts),
                hit.by_meaning,
            )
            for hit in hits
            if hit.source in names
        ]


def entities_named(text: str, facts: Facts) -> list[EntityRef]:
    keys = list(dict.fromkeys(map(facts.rulings.key_of, _phrases(text))))
    found = resolved.entities_of(facts.connection, keys)
    types = facts.rulings.ontology.types
    entities = (entity for key in keys for entity in found.get(key, ()))
    named = [ref(e) for e in entities if e.type in types and not types[e.type].part_of]
    return named[:MAX_ENTITIES]


def _phrases(text: str) -> Iterator[str]:
    """Each run of words that may be a name, also without a Korean particle at its end."""
    for clause in _BREAKS.split(clean(text)):
        for words in (clause.split(), re.sub(r"[()]", " ", clause).split()):
            for start in range(len(words)):
                for end in range(start + 1, min(start + MAX_NAME_WORDS, len(words)) + 1):
                    phrase = " ".join(words[start:end]).rstrip("*")
                    yield phrase
                    for length in _PARTICLE_LENGTHS:
                        if re.fullmatch(rf".{{2,}}[가-힣]{{{length}}}", phrase):
                            yield phrase[:-length]

"""Names that may be two spellings of one entity. They are suggested, never merged."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise

from opsgraph.ledger.resolved import Entity
from opsgraph.ontology.model import Ontology
from opsgraph.text import clean

_PUNCTUATION = re.compile(r"(?<!\d)[\W_]+|[\W_]+(?!\d)")  # between digits it counts: 1.11, 11.1
_LEAST_LENGTH_FOR_SLIPS = 6
MAX_KIN = 300  # compared pair by pair; in a larger family, only neighbours in sorted order


class Nearness:
    def __init__(self, ontology: Ontology) -> None:
        self._fuzzy = {name for name, found in ontology.types.items() if found.fuzzy_names}
        self._parts = {name for name, found in ontology.types.items() if found.part_of}
        words = sorted((clean(w).casefold() for w in ontology.words.name_noise), key=len)[::-1]
        # A Latin word is noise only by itself: "Acme Co." but not "Costa" or "co-web".
        choices = [rf"(?<= ){re.escape(w)}\b" if w.isascii() else re.escape(w) for w in words]
        self._noise = re.compile("|".join(choices) or "(?!)")

    def loose(self, entity: Entity) -> str:
        name: str = entity.properties["name"].casefold()
        if entity.type in self._fuzzy:
            name = self._noise.sub("", name)
        return _PUNCTUATION.sub("", name)

    def kin(self, entities: Sequence[Entity]) -> str:
        """What near names share, so that only those are compared."""
        for entity in entities:
            if entity.type in self._fuzzy:
                loose = self.loose(entity)
                return f"~{loose[:2]} {' '.join(re.findall(r'[0-9]+', loose))}"
        return self.loose(entities[0])

    def pairs(
        self, family: Mapping[str, Sequence[Entity]]
    ) -> Iterator[tuple[tuple[str, Entity], tuple[str, Entity]]]:
        from rapidfuzz.distance import OSA

        one_a_type = {(key, e.type): e for key, entities in family.items() for e in entities}
        members = [
            (self.loose(entity), key, entity)
            for (key, type_), entity in sorted(one_a_type.items())
            if type_ not in self._parts
        ]
        members.sort(key=lambda member: member[0])
        compared = combinations(members, 2) if len(members) <= MAX_KIN else pairwise(members)
        for (loose_a, key_a, a), (loose_b, key_b, b) in compared:
            may_slip = a.type in self._fuzzy and len(loose_a) >= _LEAST_LENGTH_FOR_SLIPS
            if a.type == b.type and OSA.distance(loose_a, loose_b, score_cutoff=1) <= may_slip:
                yield (key_a, a), (key_b, b)

"""Files a document's claims under the names that they are about, as the ledger keeps them."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain, starmap

from msgspec import Struct

from opsgraph.claims import Evidence, Extraction, Item, Link, Mention, Source
from opsgraph.ontology.rulings import Rulings

_Claim = tuple[str, Item] | Link  # an item comes with its type


class Naming(Struct, array_like=True, gc=False):
    """Every use of one mention as the end of a link."""

    mention: Mention
    evidence: Evidence  # of the first
    uses: int  # in links that are not held
    # For each `Link.types`, the keys under which the links that end here are filed.
    starts: dict[tuple[str, ...], list[str]]


class Bundle(Struct, array_like=True, gc=False):
    """What the rules, or the model, found about one name in one document."""

    source: Source
    items: list[tuple[str, Item]]  # with their types
    namings: list[Naming]
    links: list[Link]  # those that start here


def referrers(bundles: Iterable[Bundle], types: Collection[str] | None = None) -> set[str]:
    """The keys of the links, of any of these types, that end at the bundles' name."""
    found: set[str] = set()
    for naming in (naming for bundle in bundles for naming in bundle.namings):
        for candidates, keys in naming.starts.items():
            if types is None or any(type_ in types for type_ in candidates):
                found.update(keys)
    return found


class Filed(Mapping[str, list[Bundle]]):
    """A document's bundles by key. Each is made when asked for, as a large table has millions."""

    def __init__(self) -> None:
        self._keys: dict[str, str] = {}  # by name
        self._claims: dict[Source, dict[str, list[_Claim]]] = {"rule": {}, "model": {}}
        self.subjects: list[str] = []  # the keys that a table has a row about

    def add(self, extraction: Extraction, rulings: Rulings) -> None:
        keys, filed = self._keys, self._claims[extraction.source]

        def claims_on(name: str) -> list[_Claim]:
            if (key := keys.get(name)) is None:
                key = rulings.key_of(name)
                keys[name] = key = name if key == name else key  # one string, not two
            return filed.get(key) or filed.setdefault(key, [])

        for type_, items in extraction.entities.items():
            for item in items:
                claims = claims_on(item.name)
                if extraction.source == "rule" and not (claims and tuple in map(type, claims)):
                    self.subjects.append(keys[item.name])
                claims.append((type_, item))
        for link in extraction.relationships:
            start, end = claims_on(link.start.name), claims_on(link.end.name)
            start.append(link)
            if end is not start:
                end.append(link)

    def __iter__(self) -> Iterator[str]:
        ruled, modelled = self._claims.values()
        return chain(ruled, (key for key in modelled if key not in ruled))

    def __len__(self) -> int:
        ruled, modelled = self._claims.values()
        return len(ruled) + sum(key not in ruled for key in modelled)

    def __getitem__(self, key: str) -> list[Bundle]:
        sources = self._claims.items()
        if bundles := [self._bundle(s, key, filed[key]) for s, filed in sources if key in filed]:
            return bundles
        raise KeyError(key)

    def _bundle(self, source: Source, key: str, claims: list[_Claim]) -> Bundle:
        keys, items, links = self._keys, [], []
        namings: dict[Mention, Naming] = {}
        for claim in claims:
            if isinstance(claim, tuple):
                items.append(claim)
                continue
            start, end, start_key = claim.start, claim.end, keys[claim.start.name]
            if start_key == key:
                links.append(claim)
                naming = namings.get(start) or _first_use(namings, start, claim)
                naming.uses += claim.hold is None
            if start_key != key or keys[end.name] == key:
                naming = namings.get(end) or _first_use(namings, end, claim)
                naming.uses += claim.hold is None
                naming.starts.setdefault(claim.types, []).append(start_key)
        return Bundle(source, items, list(namings.values()), links)

    def count_stated(self) -> int:
        """How many names pass the gate as an entity, or as the typed end of a link."""
        ruled, modelled = self._claims.values()
        claims = ((key, chain(ruled.get(key, ()), modelled.get(key, ()))) for key in self)
        return sum(starmap(self._is_stated, claims))

    def _is_stated(self, key: str, claims: Iterable[_Claim]) -> bool:
        for claim in claims:
            if isinstance(claim, tuple):
                stated = claim[1].hold is None
            else:
                typed = (end.name for end in (claim.start, claim.end) if end.types)
                stated = claim.hold is None and key in map(self._keys.get, typed)
            if stated:
                return True
        return False


def _first_use(namings: dict[Mention, Naming], mention: Mention, link: Link) -> Naming:
    namings[mention] = naming = Naming(mention, link.evidence, 0, {})
    return naming


def is_subject(bundles: list[Bundle]) -> bool:
    """Whether a table has a row about the name. Rules are filed first."""
    return bundles[0].source == "rule" and bool(bundles[0].items)

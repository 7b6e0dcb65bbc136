"""Files a document's claims under the names that they are about, as the ledger keeps them."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from msgspec import Struct

from opsgraph.claims import Evidence, Extraction, Item, Link, Mention, Source
from opsgraph.ontology.rulings import Rulings

_NAMES_AT_ONCE = 2000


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


Filed = dict[str, list[Bundle]]


def referrers(bundles: Iterable[Bundle], types: Collection[str] | None = None) -> set[str]:
    """The keys of the links, of any of these types, that end at the bundles' name."""
    found: set[str] = set()
    for naming in (naming for bundle in bundles for naming in bundle.namings):
        for candidates, keys in naming.starts.items():
            if types is None or any(type_ in types for type_ in candidates):
                found.update(keys)
    return found


@dataclass
class _Pile:
    """The claims of the rules, or of the model, on one run of names."""

    items: dict[str, list[Item]] = field(default_factory=lambda: defaultdict(list))
    starting: list[Link] = field(default_factory=list)
    ending: list[Link] = field(default_factory=list)


class Filing:
    """Gives a document's bundles a run of names at a time: all at once would double its memory."""

    def __init__(self, extractions: Sequence[Extraction], rulings: Rulings) -> None:
        stated, others = _names_in(extractions)
        names = chain(stated, others)
        # Most keys equal their name, and then need no string of their own.
        self._keys = {
            name: name if (key := rulings.key_of(name)) == name else key for name in names
        }
        self.stated = len({self._keys[name] for name in stated})
        ruled = (e for e in extractions if e.source == "rule")
        rows = (item for e in ruled for items in e.entities.values() for item in items)
        # The keys that a table has a row about.
        self.subjects = list(dict.fromkeys(self._keys[item.name] for item in rows))
        self._piles = self._piled(extractions)

    def _piled(self, extractions: Sequence[Extraction]) -> list[dict[Source, _Pile]]:
        firsts = sorted(self._keys.values())[::_NAMES_AT_ONCE]
        run_of = {name: bisect(firsts, key) - 1 for name, key in self._keys.items()}
        runs: list[dict[Source, _Pile]] = [{"rule": _Pile(), "model": _Pile()} for _ in firsts]
        for extraction in extractions:
            piles = [run[extraction.source] for run in runs]
            for type_, items in extraction.entities.items():
                for item in items:
                    piles[run_of[item.name]].items[type_].append(item)
            for link in extraction.relationships:
                piles[run_of[link.start.name]].starting.append(link)
                piles[run_of[link.end.name]].ending.append(link)
        return runs

    def __iter__(self) -> Iterator[Filed]:
        for run in self._piles:
            filed: Filed = {}
            for source, pile in run.items():
                for key, bundle in self._bundles(source, pile).items():
                    filed.setdefault(key, []).append(bundle)
            yield filed

    def _bundles(self, source: Source, pile: _Pile) -> dict[str, Bundle]:
        keys = self._keys
        bundles: dict[str, Bundle] = defaultdict(lambda: Bundle(source, [], [], []))
        seen: dict[Mention, tuple[Bundle, Naming]] = {}

        def first_use(mention: Mention, link: Link) -> tuple[Bundle, Naming]:
            bundle, naming = bundles[keys[mention.name]], Naming(mention, link.evidence, 0, {})
            bundle.namings.append(naming)
            return seen.setdefault(mention, (bundle, naming))

        for type_, items in pile.items.items():
            for item in items:
                bundles[keys[item.name]].items.append((type_, item))
        for link in pile.starting:
            bundle, naming = seen.get(link.start) or first_use(link.start, link)
            naming.uses += link.hold is None
            bundle.links.append(link)
        for link in pile.ending:
            bundle, naming = seen.get(link.end) or first_use(link.end, link)
            naming.uses += link.hold is None
            naming.starts.setdefault(link.types, []).append(keys[link.start.name])
            if bundle.links and link.evidence.position < naming.evidence.position:
                naming.evidence = link.evidence
        for bundle in bundles.values():
            if len(bundle.namings) > 1:
                bundle.namings.sort(key=lambda naming: naming.evidence.position)
        return bundles


def _names_in(extractions: Iterable[Extraction]) -> tuple[dict[str, None], dict[str, None]]:
    """Those that pass the gate as an entity or as the typed end of a link, and the other uses."""
    stated: dict[str, None] = {}
    others: dict[str, None] = {}
    for extraction in extractions:
        for item in chain.from_iterable(extraction.entities.values()):
            (others if item.hold else stated)[item.name] = None
        for link in extraction.relationships:
            start, end, passed = link.start, link.end, link.hold is None
            (stated if passed and start.types else others)[start.name] = None
            (stated if passed and end.types else others)[end.name] = None
    return stated, others


def is_subject(bundles: list[Bundle]) -> bool:
    """Whether a table has a row about the name. Rules are filed first."""
    return bundles[0].source == "rule" and bool(bundles[0].items)

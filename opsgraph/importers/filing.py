"""Files a document's claims under the names that they are about, as the ledger keeps them."""

from collections.abc import Collection, Iterable

from msgspec import Struct
from msgspec.structs import replace

from opsgraph.claims import Evidence, Extraction, Item, Link, Mention, Source
from opsgraph.ontology.context import Context
from opsgraph.ontology.questions import item_id
from opsgraph.ontology.rulings import Rulings
from opsgraph.ontology.vocabulary import term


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


def is_subject(bundles: list[Bundle]) -> bool:
    """Whether a table has a row about the name. Rules are filed first."""
    return bundles[0].source == "rule" and bool(bundles[0].items)


def unsettled_item(mention: Mention) -> str:
    return item_id("unsettled", term(mention.label), *mention.types)


def file_claims(extractions: Iterable[Extraction], rulings: Rulings, context: Context) -> Filed:
    filed: Filed = {}
    for extraction in extractions:
        _file(extraction, filed, rulings, context)
    return filed


def _file(extraction: Extraction, filed: Filed, rulings: Rulings, context: Context) -> None:
    source, key_of = extraction.source, rulings.key_of
    seen: dict[Mention, tuple[str, Bundle, Naming]] = {}

    def bundle_of(key: str) -> Bundle:
        bundles = filed.setdefault(key, [])
        if not bundles or bundles[-1].source != source:
            bundles.append(Bundle(source, [], [], []))
        return bundles[-1]

    def first_use(mention: Mention, evidence: Evidence) -> tuple[str, Bundle, Naming]:
        key = key_of(mention.name)
        decided = _as_decided(mention, key, context) if len(mention.types) > 1 else mention
        bundle, naming = bundle_of(key), Naming(decided, evidence, 0, {})
        bundle.namings.append(naming)
        seen[mention] = found = key, bundle, naming
        return found

    for type_, items in extraction.entities.items():
        for item in items:
            bundle_of(key_of(item.name)).items.append((type_, item))
    for link in extraction.relationships:
        key, bundle, start = seen.get(link.start) or first_use(link.start, link.evidence)
        end = (seen.get(link.end) or first_use(link.end, link.evidence))[2]
        end.starts.setdefault(link.types, []).append(key)
        if link.hold is None:
            start.uses += 1
            end.uses += 1
        if (
            start.mention.presumed != link.start.presumed
            or end.mention.presumed != link.end.presumed
        ):
            link = replace(link, start=start.mention, end=end.mention)
        bundle.links.append(link)


def _as_decided(mention: Mention, key: str, context: Context) -> Mention:
    """A reviewer may have said what the unknown names under this header are."""
    answers = [d for d in context.decisions_on(unsettled_item(mention)) if d.verb == "map"]
    for_this_name = [d for d in answers if key in d.names] or [d for d in answers if not d.names]
    return replace(mention, presumed=for_this_name[-1].answer) if for_this_name else mention

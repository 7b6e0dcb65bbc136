"""Runs a reply's text through the layers, from JSON to an `Extraction`."""

from msgspec import Struct

from opsgraph.claims import Extraction
from opsgraph.normalize.edges import flat_edges
from opsgraph.normalize.entities import items_of, sanitized
from opsgraph.normalize.fields import Json
from opsgraph.normalize.keys import _normalize_entity_keys
from opsgraph.normalize.links import Linker
from opsgraph.normalize.nested import Unnested
from opsgraph.normalize.notes import Notes, Omission, Rejection, Repair
from opsgraph.normalize.parse import RejectedError, json_blocks
from opsgraph.normalize.type_words import UNTYPED
from opsgraph.ontology.context import Context
from opsgraph.ontology.vocabulary import Vocabulary

_OTHER_JSON = Rejection(
    "other_json", "The reply is JSON, but no list of entities or relationships."
)
_NOTHING_READ = Rejection("other_json", "Nothing in the reply's JSON could be read as a fact.")


class Normalized(Struct, frozen=True):
    """Either an extraction, which is empty if the model found nothing, or a rejection."""

    extraction: Extraction | None = None
    rejection: Rejection | None = None
    repairs: tuple[Repair, ...] = ()
    omissions: tuple[Omission, ...] = ()
    layers: Json = {}  # each layer's output, as far as the reply got


def normalize_reply(text: str, blocks: tuple[int, ...], context: Context) -> Normalized:
    notes, extraction, rejection = Notes(), None, None
    layers: Json = {}
    try:
        extraction = _extracted(text, blocks, layers, notes, context.vocabulary)
    except RejectedError as error:
        rejection = error.rejection
    return Normalized(extraction, rejection, tuple(notes.repairs), tuple(notes.omissions), layers)


def _extracted(
    text: str, blocks: tuple[int, ...], layers: Json, notes: Notes, vocabulary: Vocabulary
) -> Extraction:
    found = json_blocks(text, notes)
    data = layers["json"] = found[0] if len(found) == 1 else found
    keyed = layers["_normalize_entity_keys"] = _normalize_entity_keys(data, notes, vocabulary)
    if not keyed and data != {}:
        raise RejectedError(_OTHER_JSON)

    flat = Unnested(notes, vocabulary)
    for type_, value in keyed.get("entities", {}).items():
        flat.add(type_, value, {})
    edges = flat_edges(keyed.get("relationships"), {}, notes, vocabulary) + flat.relationships
    layers["_normalize_entity_items"] = {"entities": flat.entities, "relationships": edges}

    linker = Linker(flat.entities, notes, vocabulary)
    links, more = linker.links(edges)
    listed = [(type_, item) for type_, items in flat.entities.items() for item in items]
    records = layers["_sanitize_props"] = _by_type(listed + more, linker, notes)

    items = {type_: items_of(type_, group, notes, vocabulary) for type_, group in records.items()}
    entities = {type_: group for type_, group in items.items() if group}
    if not entities and not links and notes.lost_content:
        raise RejectedError(_NOTHING_READ)
    extraction = Extraction("model", tuple(blocks), entities, links)
    layers["claims"] = _in_common_format(extraction)
    return extraction


def _by_type(listed: list[tuple[str, Json]], linker: Linker, notes: Notes) -> dict[str, list[Json]]:
    records: dict[str, list[Json]] = {}
    for type_, item in listed:
        if type_ == UNTYPED:
            types = linker.types_of(item["name"])
            if len(types) != 1:
                placeholder = linker.vocabulary.is_placeholder(item["name"])
                notes.omit("placeholder" if placeholder else "no_type", item["name"])
                continue
            type_ = types[0]
            notes.repair("type_inferred", item["name"], type_)
        records.setdefault(type_, []).append(sanitized(type_, item, notes, linker.vocabulary))
    return records


def _in_common_format(extraction: Extraction) -> Json:
    """The claims without their evidence, for a person to read."""
    return {
        "entities": {
            type_: [{"name": item.name} | {v.key: v.text for v in item.values} for item in items]
            for type_, items in extraction.entities.items()
        },
        "relationships": [
            {
                "type": link.types[0],
                "from": link.start.name,
                "from_type": " or ".join(link.start.types),
                "to": link.end.name,
                "to_type": " or ".join(link.end.types),
            }
            for link in extraction.relationships
        ],
    }

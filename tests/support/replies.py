"""Normalises a reply and gives its claims in a form that is easy to compare."""

import json

from opsgraph.normalize import normalize_reply
from opsgraph.ontology.context import Context
from opsgraph.ontology.load import core_ontology


def normalized(reply):
    text = reply if isinstance(reply, str) else json.dumps(reply, ensure_ascii=False)
    return normalize_reply(text, (0,), Context(core_ontology()))


def facts(reply):
    """Nodes as "Type name", values as "Type name key=text", links as "node TYPE node"."""
    outcome = normalized(reply)
    assert outcome.rejection is None
    found = set()
    for type_, items in outcome.extraction.entities.items():
        for item in items:
            found.add(f"{type_} {item.name}")
            found |= {f"{type_} {item.name} {value.key}={value.text}" for value in item.values}
    for link in outcome.extraction.relationships:
        start, end = (f"{'|'.join(end.types)} {end.name}" for end in (link.start, link.end))
        found |= {start, end, f"{start} {link.types[0]} {end}"}
    return found

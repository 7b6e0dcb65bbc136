"""Reads the word that a reply gives for a type."""

import re

from opsgraph.normalize import fields
from opsgraph.normalize.fields import Json, each
from opsgraph.normalize.notes import Notes
from opsgraph.ontology.model import Ontology
from opsgraph.ontology.vocabulary import Vocabulary
from opsgraph.text import clean

UNTYPED = ""  # the key of entities whose type a relationship may yet tell

_LIST_WORD = re.compile(r"(?<=\w)[ _-]?(list|names|entities|nodes|목록)$", re.IGNORECASE)


def known_type(word: str, vocabulary: Vocabulary) -> str | None:
    return vocabulary.type_named(word) or vocabulary.type_named(_LIST_WORD.sub("", word))


def type_spelt(word: str, notes: Notes, vocabulary: Vocabulary) -> str:
    """The ontology's name for a type; an unknown one keeps its own spelling."""
    known = known_type(word, vocabulary)
    if known and known != word:
        notes.repair("type_key", word, known)
    return known or (UNTYPED if vocabulary.is_placeholder(word) else clean(word))


def part_type(whole: str, ontology: Ontology) -> str:
    """The type of a whole's parts; UNTYPED if it has none."""
    for name, declared in ontology.types.items():
        if declared.part_of and whole in ontology.relationships[declared.part_of].start:
            return name
    return UNTYPED


def stated_type(record: Json, vocabulary: Vocabulary) -> tuple[str, str] | None:
    """The key that gives a record's type, and its word. One that the ontology knows wins."""
    stated = [
        (key, word)
        for key in fields.TYPE.keys_in(record)
        for word in each(record[key])
        if isinstance(word, str) and word not in fields.ENTITIES
    ]
    exact = [pair for pair in stated if pair[1] in vocabulary.ontology.types]
    known = [pair for pair in stated if vocabulary.type_named(pair[1])]
    return next(iter(exact + known + stated), None)

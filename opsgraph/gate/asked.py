"""What a model's value claims: which property, and of which entity."""

import re
from typing import NamedTuple

from opsgraph.gate.language import literally
from opsgraph.gate.owners import Role
from opsgraph.gate.scanning import ANY_MEASURE
from opsgraph.gate.stating import Stating
from opsgraph.normalize.dates import read_date
from opsgraph.normalize.numbers import NUMBER
from opsgraph.ontology.checks import Labels
from opsgraph.ontology.model import Property

_TEXT, _DATE = Property(), Property(kind="date")


class Asked(NamedTuple):
    name: str
    role: Role
    prop: Property
    label: re.Pattern[str]
    labels: Labels
    stating: Stating
    others: frozenset[str]  # the texts claimed for this key, of any entity in the reply
    siblings: frozenset[str]  # the texts claimed of this entity, in lower case


def label_of(key: str, prop: Property) -> re.Pattern[str]:
    stem = key.lower().removesuffix(f"_{prop.unit.lower()}")
    return re.compile(f"(?<![가-힣]){literally((key, stem, *prop.aliases))}")


def kind_by_shape(text: str) -> Property:
    """For a property that the ontology does not declare: 1500 is stated by "1,500"."""
    if re.fullmatch(f"-?(?!0\\d)(?:{NUMBER})", text):
        return ANY_MEASURE
    return _DATE if read_date(text) else _TEXT

"""The gate's part of the ontology."""

from collections.abc import Mapping

from opsgraph.ontology.declared import Declared


class Checks(Declared):
    units: dict[str, dict[str, float]] = {}

    def require_declared(self, properties: Mapping[str, set[str]]) -> None:
        """Raise ValueError("checks.<path>: <why>") for a check on an undeclared property."""

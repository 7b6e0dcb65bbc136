"""Facts from tables, matrices, forms and diagrams, by the ontology's words and with no model."""

from opsgraph.importers.rules.apply import apply_rules

__all__ = ["apply_rules"]

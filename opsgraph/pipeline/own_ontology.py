"""Puts a user's ontology file in the ledger, where every machine of a workspace finds it."""

from pathlib import Path

import yaml

from opsgraph.errors import OntologyError
from opsgraph.ledger.rows import set_fact
from opsgraph.ontology.load import parse_ontology
from opsgraph.pipeline.store import Store, note_rules


def adopt(store: Store, file: Path | None) -> None:
    """None goes back to the core ontology."""
    text = _with_master_lists(file) if file else ""
    with store.ledger.write() as connection:
        set_fact(connection, "ontology", text)
        note_rules(connection)


def _with_master_lists(file: Path) -> str:
    text = _text_of(file)
    parse_ontology(text, str(file))
    tree = yaml.load(text, yaml.CSafeLoader) or {}
    for rule in filter(None, ((tree.get("checks") or {}).get("fields") or {}).values()):
        if listed := rule.pop("file", ""):
            lines = map(str.strip, _text_of(file.parent / listed).splitlines())
            rule["values"] = [*rule.get("values", ()), *filter(None, lines)]
    return yaml.safe_dump(tree, allow_unicode=True, sort_keys=False)


def _text_of(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise OntologyError(f"{file} cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError:
        raise OntologyError(f"{file} is not UTF-8 text.", "Save it as UTF-8.") from None

"""A folder of small Office files and a workspace to import them into."""

from collections import Counter
from pathlib import Path

import docx
import openpyxl

from opsgraph.ledger import documents, schema
from opsgraph.ledger.rows import set_fact
from opsgraph.pipeline import versions
from opsgraph.pipeline.catch_up import catch_up

HOSTS = [
    ["Hostname", "IP address", "Memory (GB)", "Service", "Owner team"],
    ["web01", "10.0.0.1", 16, "Shop", "Web team"],
    ["web02", "10.0.0.2", 16, "Shop", "Web team"],
    ["db01", "10.0.0.3", 64, "Ledger", "Data team"],
]


def statement(quote, *relationships, entities=(), confidence=0.95):
    """A model-written statement. A relationship is (from type, from, type, to type, to)."""
    keys = ("from_type", "from", "type", "to_type", "to")
    return {
        "quote": quote,
        "entities": [
            {
                "type": t,
                "name": n,
                "properties": [{"key": k, "value": v} for k, v in values.items()],
            }
            for t, n, values in entities
        ],
        "relationships": [dict(zip(keys, parts, strict=True)) for parts in relationships],
        "confidence": confidence,
    }


def emptied(workspace):
    """As good as new, without the seconds that another engine would take to start."""
    store = workspace.store
    with store.ledger.write() as connection:
        for table in (schema.decisions, schema.look_ups, schema.raw_extraction):
            connection.execute(table.delete())
        set_fact(connection, "ontology", "")
        for row in documents.named(connection, documents.names(connection)):
            versions.erase(store, connection, row)
    store.notice_changed_settings()
    catch_up(store)
    return workspace


def exported(workspace):
    return Counter(repr(sorted(_flat(record))) for record in workspace.export())


def _flat(record):
    return [(k, sorted(v.items()) if isinstance(v, dict) else v) for k, v in record.items()]


class Drive:
    def __init__(self, folder, workspace, model):
        self.folder, self.workspace, self.model = Path(folder), workspace, model
        self.folder.mkdir(parents=True, exist_ok=True)
        self.statements = []
        model.script = self.reply_to

    def reply_to(self, message):
        return {"statements": [s for s in self.statements if s["quote"] in message]}

    def sheet(self, name, rows, title="Sheet"):
        book = openpyxl.Workbook()
        book.active.title = title
        for row in rows:
            book.active.append(row)
        book.save(self.folder / name)
        return self.folder / name

    def prose(self, name, *statements):
        document = docx.Document()
        for said in statements:
            document.add_paragraph(said if isinstance(said, str) else said["quote"])
        self.statements += [
            s for s in statements if isinstance(s, dict) and s not in self.statements
        ]
        document.save(self.folder / name)
        return self.folder / name

    def load(self, *paths, **options):
        return self.workspace.import_files(*paths or [self.folder], vectors=False, **options)

    def nodes(self, type_):
        records = [r for r in self.workspace.export() if r["kind"] == "node" and r["type"] == type_]
        return sorted((r["properties"] for r in records), key=lambda found: found["name"])

    def node(self, type_, name):
        (found,) = [properties for properties in self.nodes(type_) if properties["name"] == name]
        return found

    def names(self, type_):
        return sorted(properties["name"] for properties in self.nodes(type_))

    def edges(self, type_):
        records = list(self.workspace.export())
        name = {r["id"]: r["name"] for r in records if r["kind"] == "node"}
        edges = [r for r in records if r["kind"] == "edge" and r["type"] == type_]
        return sorted((name[r["from"]], name[r["to"]]) for r in edges)

    def items(self, cause):
        return [item for item in self.workspace.review.items() if item.cause == cause]

    def item(self, cause):
        (found,) = self.items(cause)
        return found

    def statuses(self):
        return {Path(d.document).name: d.status for d in self.workspace.status().documents}

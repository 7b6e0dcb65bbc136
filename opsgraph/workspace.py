"""The Python API. The command line, the web service and the worker are thin layers on it."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from opsgraph.answers import hits, inspection, querying, status
from opsgraph.answers.facts import snapshot
from opsgraph.answers.hits import SearchHit
from opsgraph.answers.impact import Impact, impact
from opsgraph.answers.import_report import finish_import
from opsgraph.answers.preview import Preview, preview
from opsgraph.answers.querying import Schema
from opsgraph.answers.status import Report
from opsgraph.answers.why import Why, why
from opsgraph.errors import UnavailableError
from opsgraph.graph.query import QueryResult
from opsgraph.importers.readers import plain_text, read_document
from opsgraph.ledger import documents
from opsgraph.ledger.documents import Version
from opsgraph.ontology.load import ontology_yaml
from opsgraph.pipeline import folders, own_ontology, rebuilding, versions
from opsgraph.pipeline.catch_up import catch_up, catch_up_ledger
from opsgraph.pipeline.files import find_files, read_file
from opsgraph.pipeline.importing import Options, take_in
from opsgraph.pipeline.store import Progress, Store, no_progress
from opsgraph.review.desk import ReviewDesk
from opsgraph.settings import Settings, load_settings

if TYPE_CHECKING:
    from opsgraph.answers.ask import Asked
    from opsgraph.answers.doctor import Check
    from opsgraph.answers.evaluation import Evaluation
    from opsgraph.uploads import Uploads

AnyPath = str | os.PathLike[str]


class Workspace:
    """One ledger with its graph and search index. Threads and processes may share it.

    `Workspace()` takes its settings from the environment; keywords override them. Close it, or
    use it in a `with`, to stop the embedded engine.
    """

    def __init__(self, home: AnyPath | None = None, **settings: Any) -> None:
        self.store = Store(load_settings(**({} if home is None else {"home": home}), **settings))
        self.review = ReviewDesk(self.store)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.store.close()

    @property
    def settings(self) -> Settings:
        return self.store.settings

    # Documents

    def import_files(
        self,
        *paths: AnyPath,
        model: bool = True,
        vectors: bool = True,
        reread: bool = False,
        batch: bool = False,
        budget_usd: float | None = None,
        replaces: str | None = None,
        prune: bool = False,
        progress: Progress = no_progress,
    ) -> Report:
        """Import files and folders. A file that fails is in the report, and stops no other."""
        store, given = self.store, [Path(path) for path in paths]
        store.notice_changed_settings()
        found = find_files(given, store.settings.home)
        to_prune = folders.prunable_folders(given, found) if prune else []
        old = folders.replaced_document(store, replaces, found) if replaces else None
        options = Options(model, reread, batch, budget_usd, old)
        intake = take_in(store, found.files.values(), options, progress)
        pruned = folders.prune(store, to_prune, found) if prune else []
        return replace(finish_import(store, found, intake, vectors, progress), pruned=pruned)

    def preview(
        self,
        *paths: AnyPath,
        model: bool = True,
        reread: bool = False,
        batch: bool = False,
        progress: Progress = no_progress,
    ) -> Preview:
        """How files would be understood, what would go to the model, and at what price."""
        found = find_files(map(Path, paths), self.settings.home)
        return preview(self.store, found, Options(model, reread, batch), progress)

    def read(self, path: AnyPath) -> str:
        """A file's visible text, with secrets masked."""
        with self.store.ledger.read() as connection:
            secrets = self.store.rulings(connection).ontology.words.secrets
        return plain_text(read_document(read_file(Path(path)), secrets))

    def status(
        self, document: str | None = None, *, offset: int = 0, limit: int | None = None
    ) -> Report:
        """Every document, or one with what became of each of its parts."""
        if document is None:
            return status.report(self.store, lambda c: documents.present(c, offset, limit), False)
        return status.report(self.store, lambda c: [documents.find(c, document)], True)

    def history(self, document: str) -> list[Version]:
        with self.store.ledger.read() as connection:
            return documents.history(connection, documents.find(connection, document).name)

    def show(self, document: str) -> dict[str, Any]:
        """Each claim of a document with its evidence and verdict."""
        return inspection.show(self.store, document)

    def raw(self, document: str) -> list[dict[str, Any]]:
        """The model's replies for a document, beside what each layer made of them."""
        catch_up_ledger(self.store)
        return inspection.raw(self.store, document)

    def remove(self, document: str, *, progress: Progress = no_progress) -> str:
        """Retract a document and erase its text, replies and vectors. Gives its full name."""
        with self.store.ledger.write() as connection:
            row = documents.find(connection, document)
            versions.erase(self.store, connection, row)
        try:
            catch_up(self.store, progress)
        except UnavailableError as error:
            cause = f"{row.name} is removed, but the graph is behind. {error.cause}"
            raise UnavailableError(cause, error.remedy) from error
        finally:
            self.store.ledger.forget_deleted()
        return row.name

    def rebuild(self, *, progress: Progress = no_progress) -> Report:
        """Make claims, graph and search index again from the ledger, with no model call."""
        rebuilding.rebuild(self.store, progress)
        return self.status()

    # Answers

    def query(
        self,
        cypher: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        max_rows: int | None = None,
    ) -> QueryResult:
        """Run read-only Cypher."""
        return querying.query(self.store, cypher, parameters, max_rows)

    def schema(self) -> Schema:
        return querying.schema(self.store)

    def export(self) -> Iterator[dict[str, Any]]:
        """Every node, then every edge, read back from the graph."""
        return querying.records(self.store)

    def search(self, text: str, *, limit: int = 10, vectors: bool = True) -> list[SearchHit]:
        return hits.search(self.store, text, limit, vectors)

    def why(self, name: str, *, limit: int = 100) -> Why:
        """Each value and edge of an entity, with its file, place and excerpt."""
        with snapshot(self.store) as facts:
            return why(facts, name, limit)

    def impact(self, name: str, *, limit: int = 200) -> Impact:
        """What depends on an entity, whom to call, and the failovers, runbooks and incidents."""
        with snapshot(self.store) as facts:
            return impact(facts, name, limit)

    def near_names(self, text: str, *, limit: int = 8) -> list[str]:
        with snapshot(self.store) as facts:
            return facts.near_names(text, limit)

    def ask(self, question: str) -> "Asked":
        """Have the model write Cypher for a question, and run it read-only."""
        from opsgraph.answers.ask import ask

        return ask(self.store, question)

    def evaluate(self, folder: AnyPath) -> "Evaluation":
        """Score the graph against a folder's file of expected facts."""
        from opsgraph.answers.evaluation import evaluate

        return evaluate(self.store, Path(folder))

    # Operations

    @cached_property
    def uploads(self) -> "Uploads":
        from opsgraph.uploads import Uploads

        return Uploads(self.store)

    def doctor(self) -> "list[Check]":
        """Check the settings, the connections, and that graph and ledger agree."""
        from opsgraph.answers.doctor import examine

        return examine(self.store)

    def backup(self, file: AnyPath) -> None:
        from opsgraph.pipeline.backup import write_backup

        write_backup(self.store, Path(file))

    def restore(self, file: AnyPath, *, progress: Progress = no_progress) -> Report:
        """Fill an empty workspace from a backup, on either kind of ledger."""
        from opsgraph.pipeline.backup import restore_backup

        restore_backup(self.store, Path(file), progress)
        return self.status()

    # The ontology

    def export_ontology(self) -> str:
        """The ontology in force, with promoted types and mapped aliases, as YAML."""
        with self.store.ledger.read() as connection:
            return ontology_yaml(self.store.rulings(connection).ontology)

    def load_ontology(self, path: AnyPath | None, *, progress: Progress = no_progress) -> Report:
        """Use a YAML file, or with None the core ontology again, and route all claims by it."""
        own_ontology.adopt(self.store, None if path is None else Path(path))
        catch_up(self.store, progress)
        return self.status()

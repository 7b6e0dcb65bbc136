"""Takes files into the ledger: read, ask the model for what is missing, save the claims."""

import hashlib
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from typing import Literal

from sqlalchemy import Connection

from opsgraph.document import Document, Grid
from opsgraph.errors import UnreadableFileError
from opsgraph.importers.changes import Changes
from opsgraph.importers.model.chunks import Chunk
from opsgraph.importers.model.prompt import prompt_version
from opsgraph.importers.readers import READER_VERSION, read_document
from opsgraph.ledger import contents, documents, sources
from opsgraph.ledger.documents import DocumentRow
from opsgraph.pipeline import versions
from opsgraph.pipeline.asking import Asked, ask, chunks_to_ask
from opsgraph.pipeline.containing import faults_as_unreadable
from opsgraph.pipeline.extracting import LOOK_UP_FAILED, Extracted, extract_content
from opsgraph.pipeline.files import Incoming
from opsgraph.pipeline.garbage import seldom_collected
from opsgraph.pipeline.indexing import Content
from opsgraph.pipeline.store import Progress, Store
from opsgraph.pipeline.tab import Terms
from opsgraph.text import digest as digest_of

Change = Literal["new", "revised", "unchanged"]
BULK_ROWS, LARGE_FILE_BYTES = 20_000, 1 << 20


@dataclass(frozen=True)
class Options:
    model: bool = True  # and only with a key
    reread: bool = False  # pay again for replies made under an older prompt or ontology
    batch: bool = False
    budget_usd: float | None = None  # None: the setting
    replaces: DocumentRow | None = None  # the document that the one file carries on
    daily_budget: bool = False  # the calls also count against the budget for 24 hours
    # Runs last in the transaction after which a file's bytes are no longer needed.
    when_read: Callable[[Connection], None] = lambda connection: None


@dataclass
class Intake:
    """What one import did, by document."""

    change: dict[str, Change] = field(default_factory=dict)
    changes: dict[str, Changes] = field(default_factory=dict)
    asked: Asked = field(default_factory=Asked)
    last_read: Content | None = None  # which the search index then need not load again


def take_in(
    store: Store, files: Collection[Incoming], options: Options, progress: Progress
) -> Intake:
    run = _Run(store, options)
    for done, incoming in enumerate(files):
        progress("Reading files", done, len(files))
        run.take(incoming)
    progress("Reading files", len(files), len(files))
    run.ask(progress)
    return run.intake


def take_up(store: Store, name: str, options: Options, progress: Progress) -> Intake:
    """Go on with the import of a document whose bytes were read, and are gone."""
    run = _Run(store, options)
    run.resume(name)
    run.ask(progress)
    return run.intake


def _rows_in(document: Document) -> int:
    return sum(len(block.rows) for block in document.blocks if isinstance(block, Grid))


class _Run:
    def __init__(self, store: Store, options: Options) -> None:
        self.intake = Intake()
        self._store, self._options = store, options
        self._model_is_on = options.model and store.settings.api_key is not None
        self._wanted: dict[str, Sequence[Chunk]] = {}  # by content
        self._waiting: dict[str, tuple[str, float]] = {}  # for the model: content and arrival
        with store.ledger.write() as connection:
            ontology = store.rulings(connection).ontology
            sources.make_stale(connection, sources.consulting(connection, [LOOK_UP_FAILED]))
        self._secrets = ontology.words.secrets
        self._reader = digest_of(str(READER_VERSION), *self._secrets)[:16]
        self._prompt = prompt_version(ontology)

    @seldom_collected()
    def take(self, incoming: Incoming) -> None:
        arrived = incoming.arrived or time.time()
        with self._failing_alone(incoming.name, arrived):
            self._take(incoming.name, incoming.read(), arrived)

    def resume(self, name: str) -> None:
        with self._store.ledger.read() as connection:
            row = documents.get(connection, name)
        if row is None or row.failure or not (digest := row.reading or row.digest):
            return
        with self._failing_alone(name, row.arrived):
            extracted = self._extract(digest, None)
            with self._store.ledger.write() as connection:
                if versions.begin(connection, name, digest, row.arrived):
                    self._finish_or_wait(connection, name, digest, extracted)
                self._options.when_read(connection)

    @contextmanager
    def _failing_alone(self, name: str, arrived: float) -> Iterator[None]:
        try:
            with faults_as_unreadable():
                yield
        except UnreadableFileError as error:
            with self._store.ledger.write() as connection:
                versions.fail(connection, name, str(error), arrived)
                self._options.when_read(connection)

    def _take(self, name: str, data: bytes, arrived: float) -> None:
        ledger, digest = self._store.ledger, hashlib.sha256(data).hexdigest()
        with ledger.read() as connection:
            row = documents.get(connection, name)
            is_read = contents.reader_of(connection, digest) == self._reader
            is_whole = is_read and not (row and row.failure) and self._is_whole(connection, digest)
        same = row is not None and row.digest == digest
        self.intake.change[name] = (
            "unchanged" if same else "revised" if row and row.digest else "new"
        )
        self.intake.last_read = None
        with nullcontext() if same else self._starting_engine(len(data)):
            document = None if is_read else read_document(data, self._secrets)
        if document and not (row and row.digest) and _rows_in(document) >= BULK_ROWS:
            self._store.graph.expect_bulk()
        extracted = None if is_whole else self._extract(digest, document)
        with ledger.write() as connection:
            if document is None and contents.reader_of(connection, digest) is None:
                document = read_document(data, self._secrets)  # erased a moment ago
            if old := self._options.replaces:
                versions.rename(self._store, connection, old, name)
                self.intake.change[name] = "revised"
            if versions.begin(connection, name, digest, arrived):
                if document:
                    self._keep(connection, digest, document)
                self._finish_or_wait(connection, name, digest, extracted)
            self._options.when_read(connection)

    @contextmanager
    def _starting_engine(self, file_bytes: int) -> Iterator[None]:
        """Around reading. A large file keeps two cores busy, so the engine starts after it."""
        graph = self._store.graph
        if file_bytes < LARGE_FILE_BYTES:
            graph.warm_up()
        else:
            graph.load_driver()
        yield
        graph.warm_up()

    def _keep(self, connection: Connection, digest: str, document: Document) -> None:
        contents.store(connection, digest, self._reader, document)
        self.intake.last_read = digest, document
        if source := sources.with_digest(connection, digest):
            sources.make_stale(connection, [source.id])

    def _finish_or_wait(
        self, connection: Connection, name: str, digest: str, extracted: Extracted | None
    ) -> None:
        if digest in self._wanted and (row := documents.get(connection, name)):
            self._waiting[name] = digest, row.arrived
            if row.digest not in (None, digest):
                return  # a revision waits for its replies, or its old prose would vanish meanwhile
        self._finish(connection, name, digest, extracted)

    def _is_whole(self, connection: Connection, digest: str) -> bool:
        """Whether the content is a source already, with nothing for this run to add."""
        source = sources.with_digest(connection, digest)
        if source is None or source.stale or source.summary is None:
            return False
        summary = source.summary
        outdated = self._options.reread and bool(summary.prompts.keys() - {self._prompt})
        return not (self._model_is_on and (summary.waiting or summary.rejected or outdated))

    def _extract(self, digest: str, document: Document | None) -> Extracted:
        with self._store.ledger.read() as connection:
            extracted = extract_content(self._store, connection, digest, document)
            if self._model_is_on:
                chunks, reread = extracted.outcome.chunks, self._options.reread
                if wanted := chunks_to_ask(self._store, connection, chunks, reread):
                    self._wanted[digest] = wanted
        return extracted

    def _finish(
        self, connection: Connection, name: str, digest: str, extracted: Extracted | None
    ) -> None:
        if changes := versions.finish(self._store, connection, name, digest, extracted):
            self.intake.changes[name] = changes

    def ask(self, progress: Progress) -> None:
        if not self._waiting:
            return
        store, options = self._store, self._options
        wanted = {digest: self._wanted[digest] for digest, _ in self._waiting.values()}
        budget = store.settings.budget_usd if options.budget_usd is None else options.budget_usd
        terms = Terms(budget, options.reread, options.batch, options.daily_budget)
        self.intake.asked = asked = ask(store, wanted, terms, progress)
        for name, (digest, arrived) in self._waiting.items():
            hindrance = asked.failures.get(digest) or asked.over_budget.get(digest, "")
            with self._failing_alone(name, arrived):
                self._finish_waiting(name, digest, hindrance)

    def _finish_waiting(self, name: str, digest: str, hindrance: str) -> None:
        with self._store.ledger.read() as connection:
            row = documents.get(connection, name)
            begun = row is not None and row.reading == digest
            extracted = extract_content(self._store, connection, digest) if begun else None
        with self._store.ledger.write() as connection:
            self._finish(connection, name, digest, extracted)
            if documents.get(connection, name):
                documents.put(connection, name, hindrance=hindrance)

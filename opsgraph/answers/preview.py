"""What an import would do, without storing or sending anything."""

import hashlib
from dataclasses import dataclass, field

from opsgraph.answers.sections import Section, describe, notice_text
from opsgraph.errors import UnreadableFileError
from opsgraph.importers.model import prices
from opsgraph.importers.model.chunks import Chunk
from opsgraph.importers.readers import read_document
from opsgraph.pipeline.asking import chunks_to_ask
from opsgraph.pipeline.extracting import extract_content
from opsgraph.pipeline.files import Found, Incoming
from opsgraph.pipeline.importing import Options
from opsgraph.pipeline.store import Progress, Store


@dataclass(frozen=True)
class Passage:
    where: str
    text: str


@dataclass(frozen=True)
class PreviewedDocument:
    document: str
    failure: str = ""
    entities: int = 0
    relationships: int = 0
    questions: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    for_the_model: list[Passage] = field(default_factory=list)


@dataclass(frozen=True)
class Preview:
    documents: list[PreviewedDocument]
    passed_over: int
    estimate: prices.Estimate


def preview(store: Store, found: Found, options: Options, progress: Progress) -> Preview:
    listed = [PreviewedDocument(name, reason) for name, reason in found.unreachable.items()]
    wanted: list[Chunk] = []
    for done, incoming in enumerate(found.files.values(), 1):
        try:
            previewed, chunks = _preview_file(store, incoming, options)
        except UnreadableFileError as error:
            previewed, chunks = PreviewedDocument(incoming.name, str(error)), []
        listed.append(previewed)
        wanted += chunks
        progress("Reading files", done, len(found.files))
    with store.ledger.read() as connection:
        ontology = store.rulings(connection).ontology
    estimate = prices.estimate(wanted, ontology, store.settings.model, options.batch)
    return Preview(listed, found.passed_over, estimate)


def _preview_file(
    store: Store, incoming: Incoming, options: Options
) -> tuple[PreviewedDocument, list[Chunk]]:
    data = incoming.read()
    with store.ledger.read() as connection:
        document = read_document(data, store.rulings(connection).ontology.words.secrets)
        outcome = extract_content(
            store, connection, hashlib.sha256(data).hexdigest(), document
        ).outcome
        chunks = outcome.chunks if options.model else []
        wanted = chunks_to_ask(store, connection, chunks, options.reread)
    previewed = PreviewedDocument(
        incoming.name,
        entities=outcome.summary.entities,
        relationships=outcome.summary.relationships,
        questions=[question.summary for question in outcome.questions],
        notices=[notice_text(notice) for notice in document.notices],
        sections=describe(document, outcome.report, outcome.questions, {}),
        for_the_model=[Passage(chunk.where, chunk.text) for chunk in wanted],
    )
    return previewed, wanted

"""The end of an import: make the graph usable, then compute vectors, then report."""

from dataclasses import replace
from functools import partial

from opsgraph.answers.status import DocumentStatus, Report, report
from opsgraph.errors import OpsgraphError
from opsgraph.ledger import documents
from opsgraph.pipeline.catch_up import catch_up
from opsgraph.pipeline.files import Found
from opsgraph.pipeline.importing import Intake
from opsgraph.pipeline.store import Progress, Store


def finish_import(
    store: Store, found: Found, intake: Intake, vectors: bool, progress: Progress
) -> Report:
    errors = [f"A model call failed. {why}" for why in sorted(set(intake.asked.failures.values()))]
    warnings = [] if found.files or found.unreachable else ["There were no Office files to import."]
    try:
        catch_up(store, progress, intake.last_read)
    except OpsgraphError as error:
        errors.append(f"The files are in the ledger, but the graph is behind. {error}")
    try:
        if vectors and store.index.pending_vectors():
            store.index.embed_pending(partial(progress, "Computing vectors"))
    except OpsgraphError as error:
        warnings.append(f"Vectors are pending, so search goes by keywords. {error}")

    made = report(store, lambda connection: documents.named(connection, found.files), False)
    listed = [
        replace(d, change=intake.change.get(d.document, ""), changes=intake.changes.get(d.document))
        for d in made.documents
    ]
    listed += [DocumentStatus(name, "failed", why) for name, why in found.unreachable.items()]
    return replace(
        made,
        documents=listed,
        passed_over=found.passed_over,
        model_calls=intake.asked.calls,
        cost_usd=intake.asked.cost_usd,
        warnings=warnings,
        errors=errors,
    )

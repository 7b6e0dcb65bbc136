"""The report of an import: a line for each file, then each next step once."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING

from opsgraph.cli.failures import print_error
from opsgraph.cli.output import counted, heading, one_line, print_json, say, warn

if TYPE_CHECKING:
    from opsgraph.answers.preview import Preview, PreviewedDocument
    from opsgraph.answers.sections import Section
    from opsgraph.answers.status import DocumentStatus, Report

_STYLES = {
    "failed": "bold red",
    "incomplete": "yellow",
    "not_read": "yellow",
    "needs_review": "cyan",
    "in_review": "cyan",
    "loaded": "green",
    "search_only": "dim",
}
_MARGIN = len("needs review  ")
# What a document's `detail` says of it alone; its line has that, and the rest is often shared.
_UNREAD = re.compile(r"^([\d,]+ passages?) not yet read\. ")
_QUESTIONS = re.compile(r" ?[\d,]+ questions? for `opsgraph review`\.$")


def print_report(report: "Report", as_json: bool) -> None:
    if as_json:
        print_json(report)
    else:
        _print_documents(report.documents)
        _print_totals(report)
    for warning in report.warnings:
        warn(warning)
    if report.graph_is_behind and not report.errors:
        warn("The graph is behind the ledger. The next import or query brings it up to date.")
    for error in report.errors:
        print_error(error)


def _print_documents(documents: Sequence["DocumentStatus"]) -> None:
    folder = _print_folder([entry.document for entry in documents])
    shared = _shared_advice(documents)
    for entry in documents:
        advice = _advice(entry)
        remarks = " · ".join(filter(None, (*_counts(entry), shared.get(advice))))
        _status_line(entry.status, entry.document.removeprefix(folder), remarks)
        if advice and advice not in shared:
            say(advice, indent=_MARGIN)
        if entry.changes:
            say(f"New version: {entry.changes}.", indent=_MARGIN)
        if entry.change != "unchanged":
            _print_notices(entry.notices, every=bool(entry.sections))
        if entry.sections:
            print_sections(entry.sections)


def _print_folder(names: Sequence[str]) -> str:
    """Name the folder that holds them all once, and give it."""
    if not names or not all(PurePath(name).anchor == os.sep for name in names):
        return ""  # an upload has no folder
    folder = os.path.commonpath([PurePath(name).parent for name in names]).rstrip(os.sep) + os.sep
    say((one_line(folder), "bold"))
    return folder


def _status_line(status: str, name: str, remark: str = "") -> None:
    label = status.replace("_", " ").ljust(_MARGIN), _STYLES.get(status, "")
    say(label, one_line(name), (f"  {remark}" if remark else "", "dim"), hang=_MARGIN)


def _counts(entry: "DocumentStatus") -> Iterator[str]:
    if entry.change == "unchanged" and entry.status == "loaded":
        yield "unchanged"
    elif entry.entities or entry.relationships:
        yield counted(entry.entities + entry.relationships, "fact")
    if unread := _UNREAD.match(entry.detail):
        yield f"{unread[1]} unread"
    if entry.open_items:
        yield counted(len(entry.open_items), "question")


def _advice(entry: "DocumentStatus") -> str:
    return _QUESTIONS.sub("", _UNREAD.sub("", entry.detail))


def _shared_advice(documents: Sequence["DocumentStatus"]) -> dict[str, str]:
    """What holds for several files is said once, as a numbered note."""
    counts = Counter(filter(None, map(_advice, documents)))
    shared = (advice for advice, count in counts.items() if count > 1)
    return {advice: f"note {number}" for number, advice in enumerate(shared, 1)}


def _print_notices(notices: Sequence[str], every: bool) -> None:
    shown = notices if every or len(notices) <= 3 else notices[:2]
    for notice in shown:
        say((notice, "dim"), indent=_MARGIN)
    if more := len(notices) - len(shown):
        say((f"{more:,} more notices: see `opsgraph status DOCUMENT`.", "dim"), indent=_MARGIN)


def print_sections(sections: Sequence["Section"]) -> None:
    for section in sections:
        say()
        facts = counted(section.claims, "fact") if section.claims else ""
        _status_line(section.outcome, section.where or f"(the opening {section.kind})", facts)
        if section.reason and all(section.reason != table.note for table in section.tables):
            say(section.reason, indent=_MARGIN)
        for table in section.tables:
            reading = ", ".join(filter(None, (table.layout, table.type, table.note)))
            say((f"{table.where}: ", "bold"), reading, indent=_MARGIN)
            unused = [header for header, meaning in table.columns if meaning == "not used"]
            for header, meaning in table.columns:
                if header not in unused:
                    say(one_line(header), (" = ", "dim"), meaning, indent=_MARGIN + 2)
            if unused:
                say((one_line(f"Not used: {', '.join(unused)}"), "dim"), indent=_MARGIN + 2)


def _print_totals(report: "Report") -> None:
    for name in report.pruned:
        _status_line("pruned", name)
    if not report.total and not report.documents:
        say("The workspace has no documents. `opsgraph import FOLDER` brings some in.")
    if lines := [*_totals(report), *_model_use(report), *_next_steps(report)]:
        say()
    for line in lines:
        say(line)


def _totals(report: "Report") -> Iterator[str]:
    statuses = Counter(entry.status.replace("_", " ") for entry in report.documents)
    if len(report.documents) > 1:
        each = ", ".join(f"{count:,} {status}" for status, count in statuses.most_common())
        unchanged = sum(entry.change == "unchanged" for entry in report.documents)
        same = f" {unchanged:,} unchanged." if unchanged else ""
        yield f"{counted(len(report.documents), 'document')}: {each}.{same}"
    if report.passed_over:
        yield f"Passed over {counted(report.passed_over, 'file')}: lock files and other kinds."


def _model_use(report: "Report") -> Iterator[str]:
    if report.model_calls:
        yield f"This import: {counted(report.model_calls, 'model call')}, {_usd(report.cost_usd)}."
    spent = report.spent
    sent = spent.input_tokens + spent.cache_read_tokens + spent.cache_write_tokens
    if sent or spent.output_tokens:
        tokens = f"{sent:,} tokens in, {spent.output_tokens:,} out"
        yield f"In all: {counted(spent.calls, 'model call')}, {tokens}, {_usd(spent.cost_usd)}."
    yield from _by_kind("Repairs to replies", [entry.repairs for entry in report.documents])
    yield from _by_kind("Left out of replies", [entry.omissions for entry in report.documents])


def _by_kind(title: str, counts: Sequence[Mapping[str, int]]) -> Iterator[str]:
    if total := sum(map(Counter, counts), Counter[str]()):
        each = (f"{count:,} {kind.replace('_', ' ')}" for kind, count in total.most_common())
        yield f"{title}: {', '.join(each)}."


def _next_steps(report: "Report") -> Iterator[str]:
    for advice, note in _shared_advice(report.documents).items():
        yield f"{note.capitalize()}: {advice}"
    if report.open_items:
        yield f"{counted(report.open_items, 'open question')}: run `opsgraph review`."
    if outdated := sum(entry.outdated_replies for entry in report.documents):
        replies = counted(outdated, "reply", "replies")
        yield f"{replies} from an older prompt or ontology: `import --reread` pays for new ones."
    if report.pending_vectors:
        passages = counted(report.pending_vectors, "passage")
        yield f"Vectors are pending for {passages}; the next import computes them."


def _usd(amount: float) -> str:
    return f"${amount:,.2f}" if amount >= 0.1 or not amount else f"${amount:.4f}"


def print_preview(preview: "Preview", has_key: bool) -> None:
    for document in preview.documents:
        _print_previewed(document)
    estimate = preview.estimate
    heading("Nothing was stored or sent.")
    if preview.passed_over:
        say(f"It would pass over {counted(preview.passed_over, 'file')}.")
    if not estimate.calls:
        return say("The import would make no model call.")
    would = "The import would" if has_key else "With ANTHROPIC_API_KEY set, the import would"
    tokens = f"{estimate.input_tokens:,} tokens in and {estimate.output_tokens:,} out"
    calls = counted(estimate.calls, "model call")
    return say(f"{would} make {calls}: about {tokens}, {_usd(estimate.usd)}. {estimate.note}")


def _print_previewed(document: "PreviewedDocument") -> None:
    heading(one_line(document.document))
    if document.failure:
        _status_line("failed", document.failure)
    _print_notices(document.notices, every=True)
    print_sections(document.sections)
    if document.questions or document.for_the_model:
        say()
    for question in document.questions:
        _status_line("question", question)
    for passage in document.for_the_model:
        _status_line("to the model", passage.where, counted(len(passage.text), "character"))

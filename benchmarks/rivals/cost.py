"""Model calls and tokens for the sample company, against neo4j-graphrag's SimpleKGPipeline.

Both call a stand-in server through the anthropic SDK. It counts prompt, schema and reply by
opsgraph's estimate of tokens, at the default model's price, with no discount for caching and no
thinking. Replies state the same facts: those of the prose, and for neo4j-graphrag also those that
opsgraph's rules read. It reads no Office file, so it gets MarkItDown's text. It is not charged for
embeddings, for stating a fact twice, or for answering on sheets that opsgraph leaves to a
reviewer. Its default asks for a schema for each document; schema="FREE" is its cheapest setting.
"Prose alone" is the same documents' paragraphs and notes, without tables and diagrams.
"""

# mypy: allow-untyped-calls

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import docx

from benchmarks.rivals import replies
from benchmarks.rivals.replies import Fact
from benchmarks.rivals.running import SAMPLES, run_job
from opsgraph.cli.output import heading
from opsgraph.cli.tables import print_table
from opsgraph.document import Paragraph
from opsgraph.importers.model.prices import DEFAULT_MODEL, cost_of
from opsgraph.importers.model.reply import Reply
from opsgraph.importers.readers import read_document
from opsgraph.workspace import Workspace
from tests.support.model_server import KEY, ModelServer

CHUNK_FOLLOWS = "Input text:\n\n"  # in neo4j-graphrag's prompt for a chunk
SETTINGS = {"neo4j-graphrag": None, 'neo4j-graphrag, schema="FREE"': "FREE"}


class Bill(NamedTuple):
    calls: int
    sent: int
    written: int
    usd: float


class _StandIn(ModelServer):
    def message(self, request: Any, answer: Any) -> Any:
        """Without the thinking block, on which neo4j-graphrag fails."""
        message = super().message(request, answer)
        return message | {"content": message["content"][1:]}

    def bill(self, work: Callable[[], object]) -> Bill:
        self.requests.clear()
        self.input_tokens = self.output_tokens = 0
        work()
        usage = Reply("", "", None, DEFAULT_MODEL, "", self.input_tokens, self.output_tokens)
        return Bill(self.calls, self.input_tokens, self.output_tokens, cost_of(usage))


def compare(scratch: Path) -> None:
    for title, folder in (("the folder", SAMPLES), ("prose alone", _prose_alone(scratch))):
        facts = defaultdict(list, replies.prose_facts())
        bills = _ours(folder, scratch / f"workspace for {title}", facts) | _theirs(folder, facts)
        ours = bills["opsgraph"].usd
        heading(f"The model's bill for the sample company: {title}")
        print_table(
            ["", "calls", "tokens in", "tokens out", "USD", "÷ opsgraph"],
            [[n, *b[:3], round(b.usd, 4), round(b.usd / ours, 2)] for n, b in bills.items()],
        )


def _prose_alone(scratch: Path) -> Path:
    folder = scratch / "prose"
    folder.mkdir()
    for path in sorted(SAMPLES.iterdir()):
        if path.stem in replies.prose_facts():
            prose = docx.Document()
            for block in read_document(path.read_bytes(), ()).blocks:
                if isinstance(block, Paragraph) and not block.struck:
                    is_heading = block.role in ("title", "heading")
                    prose.add_paragraph(block.text, "Heading 1" if is_heading else None)
            prose.save(str(folder / f"{path.stem}.docx"))
    return folder


def _ours(folder: Path, home: Path, facts: dict[str, list[Fact]]) -> dict[str, Bill]:
    """Adds what the rules read to `facts`."""
    local = {"neo4j_uri": None, "database_url": None, "model": DEFAULT_MODEL}
    with _StandIn() as model, Workspace(home, api_key=KEY, api_url=model.url, **local) as workspace:
        workspace.import_files(folder, model=False, vectors=False)
        for stem, fact in replies.rule_facts(workspace):
            facts[stem].append(fact)
        every = [fact for found in facts.values() for fact in found]
        model.script = lambda message: replies.our_reply(message, every)

        def load() -> None:
            report = workspace.import_files(folder, vectors=False)
            if not report.ok or any(entry.status == "incomplete" for entry in report.documents):
                raise RuntimeError(f"The import did not finish: {report}")

        first, sent = model.bill(load), "\n".join(model.messages)
        quotes = {fact.quote for found in replies.prose_facts().values() for fact in found}
        if unstated := [quote for quote in quotes if quote not in sent]:
            raise RuntimeError(f"Only the rival would pay for the facts of {unstated}.")
        return {"opsgraph": first, "opsgraph, again": model.bill(load)}


def _theirs(folder: Path, facts: dict[str, list[Fact]]) -> dict[str, Bill]:
    documents = run_job("extract.py", {"files": sorted(map(str, folder.iterdir()))})
    by_text = {found["text"]: facts[Path(path).stem] for path, found in documents.items()}
    by_chunk: dict[str, list[Fact]] = {}
    for found in documents.values():
        by_chunk |= replies.facts_by_chunk(by_text[found["text"]], found["chunks"])
    stated = sum(bool(fact.end) for found in by_chunk.values() for fact in found)

    def reply(message: str) -> str:
        if "labeled property graph schema" in message:
            return replies.their_schema(next(f for text, f in by_text.items() if text in message))
        return replies.their_graph(by_chunk[message.partition(CHUNK_FOLLOWS)[2][:-1]])

    def load(schema: str | None) -> None:
        request = {"texts": list(by_text), "url": model.url, "key": KEY, "model": DEFAULT_MODEL}
        if (kept := run_job("extract.py", request | {"schema": schema})) != stated:
            raise RuntimeError(f"neo4j-graphrag kept {kept} of {stated} relationships.")

    with _StandIn(reply) as model:
        bills = {name: model.bill(lambda s=schema: load(s)) for name, schema in SETTINGS.items()}
        return bills | {"neo4j-graphrag, again": model.bill(lambda: load(None))}

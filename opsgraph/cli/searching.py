"""Commands that answer from the ledger and the search index, with no graph engine."""

import re
from typing import TYPE_CHECKING, Annotated

import typer

from opsgraph.cli.explanations import print_impact, print_why
from opsgraph.cli.options import Json
from opsgraph.cli.output import highlighted, one_line, print_json, say, warn
from opsgraph.cli.session import open_for_answers
from opsgraph.cli.sources import Sources, sources_of

if TYPE_CHECKING:
    from opsgraph.answers.hits import SearchHit

Name = Annotated[
    list[str], typer.Argument(metavar="NAME", help="An entity's name, or its node's id.")
]
EXCERPT_CHARS = 300


def register(app: typer.Typer) -> None:
    for command in (search, impact, why):
        app.command()(command)


def search(
    words: Annotated[list[str], typer.Argument(metavar="TEXT", help="Korean or English.")],
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="The most hits.")] = 10,
    no_vectors: Annotated[bool, typer.Option("--no-vectors", help="By keywords only.")] = False,
    as_json: Json = False,
) -> None:
    """Search the text of every document."""
    text = " ".join(words)
    with open_for_answers() as workspace:
        hits = workspace.search(text, limit=limit, vectors=not no_vectors)
        sources = sources_of(workspace)
    if as_json:
        print_json(hits)
    elif not hits:
        say("Nothing was found.", stderr=True)
    else:
        for number, hit in enumerate(hits, 1):
            _print_hit(f"{number:>2}. ", hit, text.split(), sources)


def _print_hit(number: str, hit: "SearchHit", words: list[str], sources: Sources) -> None:
    place = f" · {one_line(hit.where)}" + ("  (by meaning only)" if hit.by_meaning else "")
    say(number, (sources.name(hit.document), "bold"), (place, "dim"), hang=len(number))
    say(*highlighted(_excerpt(one_line(hit.text), words), words, "yellow"), indent=len(number))
    if hit.entities:
        named = ", ".join(f"{entity.type} {entity.name}" for entity in hit.entities)
        say((one_line(named), "cyan"), indent=len(number))
    say()


def _excerpt(text: str, words: list[str]) -> str:
    """The part around the first of the words. `--json` has the whole passage."""
    found = re.search("|".join(map(re.escape, words)), text, re.IGNORECASE)
    start = max(min((found.start() if found else 0) - 60, len(text) - EXCERPT_CHARS), 0)
    end = start + EXCERPT_CHARS
    return f"{'…' if start else ''}{text[start:end]}{'…' if end < len(text) else ''}"


def impact(
    name: Name,
    limit: Annotated[
        int, typer.Option(min=1, metavar="N", help="The most affected entities.")
    ] = 200,
    as_json: Json = False,
) -> None:
    """Show what else breaks, whom to call, and who says so."""
    with open_for_answers() as workspace:
        found, sources = workspace.impact(" ".join(name), limit=limit), sources_of(workspace)
    if as_json:
        print_json(found)
    else:
        print_impact(found, sources)
    if found.truncated:
        warn(f"More than these {limit:,} are affected. Raise --limit to see them.")


def why(
    name: Name,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="The most edges each way.")] = 100,
    as_json: Json = False,
) -> None:
    """Show an entity's values and edges, with their evidence."""
    with open_for_answers() as workspace:
        found, sources = workspace.why(" ".join(name), limit=limit), sources_of(workspace)
    if as_json:
        print_json(found)
    else:
        print_why(found, sources)
    if found.more_edges:
        warn(f"About {found.more_edges:,} more edges are not shown. Raise --limit to see them.")

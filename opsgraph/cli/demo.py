"""`opsgraph demo`: a tour of the bundled examples."""

import os
import shlex
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from opsgraph.cli.items import print_items
from opsgraph.cli.output import counted, heading, say
from opsgraph.cli.results import answered, print_result
from opsgraph.cli.session import progress_bar
from opsgraph.cli.sources import sources_of

if TYPE_CHECKING:
    from opsgraph.workspace import Workspace

HOME = Path(".opsgraph-demo")
_A_DATABASE_HOST = (
    "MATCH (:Service)-[:DEPENDS_ON]->(:Database)-[:RUNS_ON]->(h:System)-[:FAILS_OVER_TO]->()\n"
    "RETURN h.name AS name, count(*) AS services ORDER BY services, name LIMIT 1"
)
_WHAT_BREAKS = (
    "MATCH (s:Service)-[:DEPENDS_ON|RUNS_ON*1..5]->({name: HOST})\n"
    "RETURN DISTINCT s.name AS service, s.tier AS tier ORDER BY tier, service"
)
_WHOM_TO_CALL = (
    "MATCH ({name: HOST})-[:MANAGED_BY]->(t:Team)<-[:MEMBER_OF]-(p:Person)\n"
    "RETURN t.name AS team, p.name AS person, p.phone AS phone ORDER BY person"
)
# With these set, the commands that the tour ends with would put the examples in a real database.
_OWN_DATABASES = ("NEO4J_URI", "OPSGRAPH_DATABASE_URL")


def register(app: typer.Typer) -> None:
    app.command()(demo)


def demo() -> None:
    """Take a tour of an invented company's documents.

    It needs no key and no network, and has a workspace of its own: ./.opsgraph-demo.
    """
    from opsgraph.demo import build_demo

    with progress_bar() as progress:
        workspace = build_demo(HOME, progress)
    with workspace:
        _print_overview(workspace)
        ((host, _),) = workspace.query(_A_DATABASE_HOST).rows
        heading(f"What else breaks if {host} fails?")
        _print_query(workspace, _WHAT_BREAKS, host, with_sources=False)
        heading("Whom do I call, and which document says so?")
        _print_query(workspace, _WHOM_TO_CALL, host, with_sources=True)
        _print_questions(workspace)
    _print_ways_on(host)


def _print_overview(workspace: "Workspace") -> None:
    schema, documents = workspace.schema(), counted(workspace.status().total, "document")
    nodes = counted(sum(type_.count for type_ in schema.types), "entity", "entities")
    edges = counted(sum(kind.count for kind in schema.relationships), "relationship")
    say((f"{documents} of an invented company became {nodes} and {edges}.", "bold"))
    say("Rules read the tables. The prose comes from bundled, model-written replies.")


def _print_query(workspace: "Workspace", template: str, host: str, with_sources: bool) -> None:
    cypher = template.replace("HOST", repr(host))
    say((cypher, "cyan"))
    print_result(*answered(workspace, cypher, {}, with_sources), sources_of(workspace))


def _print_questions(workspace: "Workspace") -> None:
    if items := workspace.review.items():
        heading(f"What fails a check waits for you: {counted(len(items), 'question')}, such as")
        print_items([max(items, key=lambda item: item.count)])


def _print_ways_on(host: str) -> None:
    heading("Go on with these documents")
    if own := [name for name in os.environ if name.upper() in _OWN_DATABASES]:
        say(f"unset {' '.join(own)}", indent=2)
    say(f"export OPSGRAPH_HOME={HOME}", indent=2)
    ways = {
        f"opsgraph impact {shlex.quote(host)}": "also failovers, runbooks and incidents",
        "opsgraph review": "answer the questions",
        "opsgraph serve": "all of it in a browser",
    }
    for command, what in ways.items():
        say(command.ljust(max(map(len, ways))), (f"  # {what}", "dim"), indent=2)
    say(("Or with your own, in a new terminal: ", "bold"), "opsgraph import FOLDER")

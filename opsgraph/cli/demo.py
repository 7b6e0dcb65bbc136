"""`opsgraph demo`: a tour of the bundled examples."""

import os
import shlex
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from opsgraph.cli.explanations import print_impact
from opsgraph.cli.items import print_items
from opsgraph.cli.output import counted, heading, say
from opsgraph.cli.session import progress_bar
from opsgraph.cli.sources import sources_of
from opsgraph.cli.tables import print_table

if TYPE_CHECKING:
    from opsgraph.workspace import Workspace

HOME = Path(".opsgraph-demo")
QUERIES = {
    "Where do the tier 1 services run?": (
        "MATCH (s:Service {tier: 1})-[:RUNS_ON]->(h:System)\n"
        "WITH s, h ORDER BY h.name\n"
        "RETURN s.name AS service, collect(h.name) AS hosts ORDER BY service LIMIT 5"
    ),
    "Who looks after the most hosts?": (
        "MATCH (h:System)-[:MANAGED_BY]->(p:Person)\n"
        "RETURN p.name AS person, p.phone AS phone, count(h) AS hosts\n"
        "ORDER BY hosts DESC, person LIMIT 3"
    ),
    "What was invoiced, and by whom?": (
        "MATCH (i:Invoice)-[:SUPPLIED_BY]->(o:Organization)\n"
        "RETURN i.name AS invoice, o.name AS supplier, i.date AS date, i.total AS total\n"
        "ORDER BY date"
    ),
}
_A_DATABASE_HOST = (
    "MATCH (:Service)-[:DEPENDS_ON]->(:Database)-[:RUNS_ON]->(h:System)-[:FAILS_OVER_TO]->()\n"
    "RETURN h.name AS name, count(*) AS services ORDER BY services, name LIMIT 1"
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
        for question, cypher in QUERIES.items():
            heading(question)
            say((cypher, "cyan"))
            result = workspace.query(cypher)
            print_table(result.columns, result.rows)
        for host, _ in workspace.query(_A_DATABASE_HOST).rows:
            _print_command(f"opsgraph impact {shlex.quote(host)}")
            print_impact(workspace.impact(host), sources_of(workspace))
        _print_command("opsgraph review list")
        print_items(workspace.review.items())
    _print_ways_on()


def _print_overview(workspace: "Workspace") -> None:
    schema, documents = workspace.schema(), counted(workspace.status().total, "document")
    nodes = counted(sum(type_.count for type_ in schema.types), "entity", "entities")
    edges = counted(sum(kind.count for kind in schema.relationships), "relationship")
    say((f"{documents} of an invented company became {nodes} and {edges}.", "bold"))
    say(
        "Rules read the tables, forms and diagrams. The prose comes from bundled, model-written"
        " replies, which passed through the same checks as any other."
    )


def _print_command(command: str) -> None:
    say()
    say((f"$ {command}", "cyan"))


def _print_ways_on() -> None:
    heading("Go on with these documents")
    if own := [name for name in os.environ if name.upper() in _OWN_DATABASES]:
        say(f"unset {' '.join(own)}", indent=2)
    say(f"export OPSGRAPH_HOME={HOME}", indent=2)
    ways = {
        "opsgraph review": "answer the questions above",
        "opsgraph query": "a Cypher shell",
        "opsgraph serve": "all of it in a browser",
    }
    for command, what in ways.items():
        say(f"{command:<18}", (f"# {what}", "dim"), indent=2)
    heading("Or with your own, in a new terminal")
    say("opsgraph import FOLDER", indent=2)

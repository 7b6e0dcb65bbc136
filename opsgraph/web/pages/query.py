"""Cypher, questions in words, and the ontology."""

from collections.abc import Iterator
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response

from opsgraph.answers.exporting import csv_lines
from opsgraph.errors import QueryError
from opsgraph.graph.names import backticked
from opsgraph.ontology.model import Ontology
from opsgraph.web.access import Space, admit_to_model
from opsgraph.web.api.shapes import Offset
from opsgraph.web.diagram import query_diagram
from opsgraph.web.rendering import render

ROWS_SHOWN = 500
DECISIONS_SHOWN = 50

router = APIRouter()


@router.get("/query")
def query_page(
    request: Request,
    workspace: Space,
    cypher: str = "",
    view: Literal["table", "picture"] = "table",
) -> Response:
    result, refused = None, None
    try:
        result = workspace.query(cypher, max_rows=ROWS_SHOWN) if cypher.strip() else None
    except QueryError as error:
        refused = error
    with workspace.store.ledger.read() as connection:  # without counts, which scan the graph
        ontology = workspace.store.rulings(connection).ontology
    return render(
        request,
        "query",
        400 if refused else 200,
        cypher=cypher,
        result=result,
        refused=refused,
        view=view,
        diagram=query_diagram(result.rows) if result else None,
        ontology=ontology,
        examples=list(examples(ontology)),
    )


@router.get("/query.csv")
def query_as_csv(workspace: Space, cypher: str) -> Response:
    result = workspace.query(cypher)
    return _download("".join(csv_lines(result.columns, result.rows)), "query.csv", "text/csv")


@router.post("/ask")
def ask(request: Request, workspace: Space, question: Annotated[str, Form()]) -> Response:
    admit_to_model(request)
    return render(request, "asked", asked=workspace.ask(question))


@router.get("/ontology")
def ontology_page(request: Request, workspace: Space, offset: Offset = 0) -> Response:
    log = workspace.review.log()[::-1]
    return render(
        request,
        "ontology",
        schema=workspace.schema(),
        decisions=log[offset : offset + DECISIONS_SHOWN],
        offset=offset,
        size=DECISIONS_SHOWN,
        total=len(log),
    )


@router.get("/ontology.yaml")
def ontology_as_yaml(workspace: Space) -> Response:
    return _download(workspace.export_ontology(), "ontology.yaml", "application/yaml")


def examples(ontology: Ontology) -> Iterator[tuple[str, str]]:
    """Titles and queries in the words of the ontology in force."""
    yield (
        "Entities by type",
        "MATCH (n) WHERE n.name IS NOT NULL\n"
        "RETURN labels(n)[0] AS type, count(*) AS entities ORDER BY entities DESC",
    )
    for name, declared in ontology.relationships.items():
        if declared.impact not in ("spreads", "contact") or not (declared.start and declared.end):
            continue
        start, end = declared.start[0], declared.end[0]
        a, r, b = (word if word.isascii() else backticked(word) for word in (start, name, end))
        pattern, said = (
            f"(a:{a})-[:{r}]->(b:{b})",
            f"{start} {name.replace('_', ' ').lower()} {end}",
        )
        yield f"{said}, as a picture", f"MATCH path = {pattern}\nRETURN path LIMIT 25"
        if declared.impact == "contact":
            yield (
                f"{start} with no one to call",
                f"MATCH (a:{a}) WHERE NOT (a)-[:{r}]->()\nRETURN a.name AS name LIMIT 100",
            )
        else:
            yield (
                f"{said}, counted",
                f"MATCH {pattern}\nRETURN b.name AS name, count(a) AS n ORDER BY n DESC LIMIT 20",
            )
    yield (
        "Values in dispute",
        "MATCH (n) WHERE n._disputed IS NOT NULL\nRETURN n.name AS name, n._disputed AS disputed",
    )


def _download(text: str, name: str, media_type: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(text.encode(errors="replace"), headers=headers, media_type=media_type)

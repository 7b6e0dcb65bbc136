"""Queries, search, impact and evidence."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from pydantic import Field

from opsgraph.answers.ask import Asked
from opsgraph.answers.hits import SearchHit
from opsgraph.answers.impact import Impact
from opsgraph.answers.querying import Schema
from opsgraph.answers.why import Why
from opsgraph.graph.query import QueryResult
from opsgraph.web.access import Space, admit_to_model
from opsgraph.web.api.shapes import PREFIX, Body, Limit, Page, Words, page_of

router = APIRouter(prefix=PREFIX, tags=["answers"])


class Cypher(Body):
    cypher: str = Field(examples=["MATCH (n) RETURN n.name AS name LIMIT 5"])
    parameters: dict[str, Any] = Field(default_factory=dict)
    max_rows: int = Field(1000, ge=1, le=100_000)


class Question(Body):
    question: str = Field(min_length=1, max_length=2000)


@router.post("/query")
def query(workspace: Space, body: Cypher) -> QueryResult:
    """Run read-only Cypher. `truncated` says whether there were more rows than `max_rows`."""
    return workspace.query(body.cypher, body.parameters, max_rows=body.max_rows)


@router.post("/ask")
def ask(request: Request, workspace: Space, body: Question) -> Asked:
    """Have the model write Cypher for a question, and run it read-only."""
    admit_to_model(request)
    return workspace.ask(body.question)


@router.get("/schema")
def schema(workspace: Space) -> Schema:
    return workspace.schema()


@router.get("/search")
def search(
    workspace: Space,
    text: Words,
    offset: Annotated[int, Query(ge=0, le=200)] = 0,
    limit: Annotated[int, Query(ge=1, le=50)] = 10,
    vectors: bool = True,
) -> Page[SearchHit]:
    """Best first."""
    hits = workspace.search(text, limit=offset + limit + 1, vectors=vectors)
    found = page_of(hits, offset, limit)
    return Page(found.items, None, found.next_offset)


@router.get("/impact")
def impact(workspace: Space, name: Words, limit: Limit = 200) -> Impact:
    """What depends on an entity, whom to call, and the failovers, runbooks and incidents."""
    return workspace.impact(name, limit=limit)


@router.get("/evidence")
def evidence(workspace: Space, name: Words, limit: Limit = 100) -> Why:
    """Each value and edge of an entity, with its file, place and excerpt."""
    return workspace.why(name, limit=limit)


@router.get("/names")
def near_names(workspace: Space, text: Words) -> list[str]:
    """A few names that start with the text, or else are like it."""
    return workspace.near_names(text)

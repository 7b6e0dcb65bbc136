"""An entity's impact and evidence, and search."""

import re
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from opsgraph.answers.facts import EdgeFact
from opsgraph.errors import NotFoundError
from opsgraph.web.access import Space
from opsgraph.web.diagram import impact_diagram
from opsgraph.web.pictures import Cell, runs
from opsgraph.web.rendering import redirect, render

AFFECTED_SHOWN, MOST_AFFECTED = 50, 1000
EDGES_SHOWN = 50
HITS_SHOWN = 15
Typed = Annotated[str, Query(max_length=2000)]

router = APIRouter()


@router.get("/")
def first_page(request: Request, workspace: Space) -> Response:
    report = workspace.status(limit=0)
    return render(request, "home", report=report, open_items=report.open_items)


@router.get("/entity")
def entity_page(
    request: Request, workspace: Space, name: Typed = "", far: bool = False
) -> Response:
    if not name.strip():
        return redirect("/")
    try:
        why = workspace.why(name, limit=EDGES_SHOWN)
    except NotFoundError:
        return render(request, "not_found", 404, name=name, near=workspace.near_names(name))
    limit = MOST_AFFECTED if far else AFFECTED_SHOWN
    impact = workspace.impact(name, limit=limit) if why.entities else None
    diagram = impact_diagram(impact) if impact and impact.affected else None
    doubts = dict.fromkeys([*why.doubts, *(impact.doubts if impact else ())])
    return render(
        request,
        "entity",
        name=name,
        far=far,
        why=why,
        impact=impact,
        diagram=diagram,
        doubts=[*doubts],
        by_start=_by_start,
    )


def _by_start(edges: list[EdgeFact]) -> list[list[EdgeFact]]:
    """So that a runbook or an incident is listed once, with all that it concerns."""
    groups: dict[tuple[str, str], list[EdgeFact]] = {}
    for edge in edges:
        groups.setdefault((edge.start.id, edge.type), []).append(edge)
    return list(groups.values())


@router.get("/search")
def search_page(
    request: Request,
    workspace: Space,
    text: Typed = "",
    limit: Annotated[int, Query(ge=1, le=200)] = HITS_SHOWN,
) -> Response:
    hits = workspace.search(text, limit=limit) if text.strip() else []
    more = min(4 * limit, 200) if len(hits) == limit < 200 else 0
    return render(request, "search", text=text, hits=hits, more=more, marked=_marked)


def _marked(passage: str, text: str) -> list[Cell]:
    """The passage in pieces, with the words that were typed marked in any case."""
    found = (re.search(re.escape(word), passage, re.IGNORECASE) for word in text.split())
    return runs(passage, [match[0] for match in found if match])

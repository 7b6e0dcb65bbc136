"""`impact` and `why`, for a person."""

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from opsgraph.cli.output import Part, heading, one_line, say
from opsgraph.cli.sources import Sources, quotation

if TYPE_CHECKING:
    from opsgraph.answers.citations import Citation
    from opsgraph.answers.facts import Doubt, EdgeFact, EntityRef, ValueFact
    from opsgraph.answers.impact import Affected, Contact, Impact
    from opsgraph.answers.why import Explained, Why


def print_impact(impact: "Impact", sources: Sources) -> None:
    failed = " or ".join(f"{entity.type} {entity.name}" for entity in impact.entities)
    say((one_line(f"If {failed} fails"), "bold reverse"))
    _print_affected(impact, sources)
    _section("Whom to call", impact.contacts)
    for contact in impact.contacts:
        _print_contact(contact, sources, indent=2)
    for title, edges in (
        ("Failovers", impact.failovers),
        ("Runbooks", impact.runbooks),
        ("Past incidents", impact.incidents),
    ):
        _section(title, edges)
        _print_edges(edges, sources)
    if impact.disputes:
        heading("Documents disagree")
    for dispute in impact.disputes:
        for value in dispute.values:
            stated = f"{dispute.entity.name}: {value.key} = {value.value}"
            _line((stated, "yellow"), _marks(sources, value.sources))
    _print_doubts(impact.doubts, sources)
    if impact.gaps:
        heading("This may not be all")
    for gap in impact.gaps:
        _line((gap, "yellow"))
    sources.print_notes()


def _section(title: str, entries: Sequence[object]) -> None:
    heading(title)
    if not entries:
        say(("None is in the graph.", "dim"), indent=2)


def _line(*parts: Part, indent: int = 2) -> None:
    flat = (one_line(p) if isinstance(p, str) else (one_line(p[0]), p[1]) for p in parts)
    say(*flat, indent=indent, hang=2)


def _marks(sources: Sources, citations: Iterable["Citation"]) -> Part:
    return f" {sources.marks(citations)}", "dim"


def _print_affected(impact: "Impact", sources: Sources) -> None:
    """A tree, in which each entity stands under what it needs."""
    _section("What depends on it", impact.affected)
    needing: dict[str, list[Affected]] = {}
    for affected in impact.affected:
        needing.setdefault(affected.edges[0].end.id, []).append(affected)
    stack = [(a, 1) for entity in impact.entities for a in needing.get(entity.id, ())][::-1]
    while stack:
        affected, depth = stack.pop()
        entity, edges = affected.entity, affected.edges
        how = ", ".join(f"{e.type} {e.end.name} {sources.marks(e.sources)}" for e in edges)
        named: Part = entity.name, "bold"
        _line(f"{entity.type} ", named, (f"  {how}", "dim"), indent=2 * min(depth, 12))
        stack += [(below, depth + 1) for below in reversed(needing.get(entity.id, ()))]


def _print_contact(contact: "Contact", sources: Sources, indent: int) -> None:
    values = sorted(contact.reach, key=lambda value: "@" in str(value.value))  # phones first
    reach = [part for value in values for part in (f"  {value.value}", _state(value))]
    own = [edge for edge in contact.edges if edge.start.id == contact.entity.id]  # membership
    cited = [source for value in values for source in value.sources]
    cited += [source for edge in own for source in edge.sources]
    _line((contact.entity.name, "bold"), *reach, _marks(sources, cited), indent=indent)
    if duties := [edge for edge in contact.edges if edge not in own]:
        listed = ", ".join(f"{edge.start.name} {sources.marks(edge.sources)}" for edge in duties)
        _line((f"for {listed}", "dim"), indent=indent + 2)
    for member in contact.members:
        _print_contact(member, sources, indent + 2)


def _state(value: "ValueFact") -> Part:
    return ("" if value.state == "loaded" else f" ({value.state})"), "yellow"


def _print_edges(edges: Sequence["EdgeFact"], sources: Sources) -> None:
    by_start: dict[tuple[str, str], list[EdgeFact]] = {}
    for edge in edges:
        by_start.setdefault((edge.start.id, edge.type), []).append(edge)
    for same in by_start.values():
        start = same[0].start
        ends = ", ".join(f"{edge.end.name} {sources.marks(edge.sources)}" for edge in same)
        _line((start.name, "bold"), _dated(start), (f"  {same[0].type} ", "dim"), ends)


def _dated(entity: "EntityRef") -> str:
    dates = (v for v in map(str, entity.properties.values()) if re.fullmatch(r"\d{4}(-\d\d){2}", v))
    return next((f" ({date})" for date in dates), "")


def _print_doubts(doubts: Sequence["Doubt"], sources: Sources) -> None:
    if doubts:
        heading("Not in the graph until reviewed")
    for doubt in doubts:
        _print_doubt(doubt, _marks(sources, [doubt.source]))


def _print_doubt(doubt: "Doubt", marks: Part = "") -> None:
    _line((doubt.claim, "yellow"), f" ({doubt.state})", marks)
    _line((f"Item {doubt.item}: {doubt.reason}", "dim"), indent=4)


def print_why(why: "Why", sources: Sources) -> None:
    for position, explained in enumerate(why.entities):
        if position:
            say()
        _print_explained(explained, sources)
    if why.doubts:
        heading("Not in the graph until reviewed")
    for doubt in why.doubts:
        _print_doubt(doubt)
        _print_evidence([doubt.source], sources, set())


def _print_explained(explained: "Explained", sources: Sources) -> None:
    entity = explained.entity
    quoted: set[tuple[str, str]] = set()
    say((one_line(f"{entity.type} {entity.name}"), "bold reverse"), (f"  {entity.id}", "dim"))
    _print_evidence(explained.sources, sources, quoted)
    if explained.values:
        heading("Values")
    for value in explained.values:
        _line(f"{value.key} = ", (str(value.value), "bold"), _state(value), f"  {value.note}")
        _print_evidence(value.sources, sources, quoted)
    if explained.edges:
        heading("Relationships")
    for edge in explained.edges:
        _line((edge.start.name, "bold"), f" {edge.type} ", (edge.end.name, "bold"))
        _print_evidence(edge.sources, sources, quoted)


def _print_evidence(
    citations: Iterable["Citation"], sources: Sources, quoted: set[tuple[str, str]]
) -> None:
    """A row that states many things is quoted once; `quoted` remembers it."""
    for cited in citations:
        read_by = " (model)" if cited.source == "model" else ""
        _line((sources.place(cited) + read_by, "dim"), indent=4)
        if (cited.document, cited.excerpt) not in quoted:
            quoted.add((cited.document, cited.excerpt))
            _line((quotation(cited.excerpt), "italic"), indent=6)

"""Applies what reviewers have said about links and their ends."""

from msgspec.structs import replace

from opsgraph.claims import Extraction, Link, Mention
from opsgraph.ontology.context import Context
from opsgraph.ontology.questions import item_id
from opsgraph.ontology.rulings import Rulings
from opsgraph.ontology.vocabulary import term


def unsettled_item(mention: Mention) -> str:
    return item_id("unsettled", term(mention.label), *mention.types)


def remapped(link: Link, context: Context) -> Link:
    """A reviewer may have said what a relationship means between these two types."""
    ends = (*link.types, *link.start.types, *link.end.types)
    decision = context.decision_on(item_id("unexpected_ends", *map(term, ends)))
    if decision is None or decision.verb != "map":
        return link
    start, end = (link.end, link.start) if decision.reverse else (link.start, link.end)
    return replace(link, types=(decision.answer,), start=start, end=end)


def presume_as_decided(extraction: Extraction, rulings: Rulings, context: Context) -> None:
    """A reviewer may have said what the unknown names under a header are."""
    links = extraction.relationships
    unsettled = {link.start for link in links if len(link.start.types) > 1}
    unsettled |= {link.end for link in links if len(link.end.types) > 1}
    decided = {
        mention: replace(mention, presumed=answer)
        for mention in unsettled
        if (answer := _answer(mention, rulings.key_of(mention.name), context))
    }
    for position, link in enumerate(links if decided else ()):
        start, end = decided.get(link.start, link.start), decided.get(link.end, link.end)
        links[position] = replace(link, start=start, end=end)


def _answer(mention: Mention, key: str, context: Context) -> str:
    answers = [d for d in context.decisions_on(unsettled_item(mention)) if d.verb == "map"]
    for_this_name = [d for d in answers if key in d.names] or [d for d in answers if not d.names]
    return for_this_name[-1].answer if for_this_name else ""

"""What an answer may lack: claims that wait for review, and text that has given no facts yet."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import PurePath

from msgspec.structs import replace

from opsgraph.answers.facts import Doubt, Facts, reasons_of, state_of
from opsgraph.answers.status import counted, is_unread
from opsgraph.claims import Evidence, Hold, Link, Source
from opsgraph.graph.settle import LeftOut, Linker, in_words, question_about
from opsgraph.importers.answered import unsettled_item
from opsgraph.importers.filing import Bundle
from opsgraph.ledger import documents, findings, sources
from opsgraph.ledger.claims import Sourced
from opsgraph.ledger.findings import NAME_OWNER, SOURCE_OWNER
from opsgraph.ontology.questions import KINDS, Question
from opsgraph.pipeline.extracting import successor_of

NAMED = 3  # documents or items in one sentence


def doubts(facts: Facts, keys: Collection[str], starts: Iterable[str]) -> list[Doubt]:
    """Names among `keys`, and links that start or end at them, that are stated and not loaded."""

    def touching(key: str, links: list[Link]) -> list[Link]:
        return [k for k in links if key in keys or facts.rulings.key_of(k.end.name) in keys]

    stated = {
        key: [(s, replace(b, links=touching(key, b.links))) for s, b in sourced]
        for key, sourced in facts.claims_on({*keys, *starts}).items()
    }
    linker = Linker(facts.connection, facts.rulings, stated)
    loaded = {edge for key in stated for edge, _, _, _ in linker.edges(key, stated[key])}
    found = [*_unsettled(facts, linker.left_out), *_held_names(facts, keys)]
    for key, source, origin, link in _held_links(stated):
        # Another claim may have put the same edge in the graph.
        as_passed = [(source, Bundle(origin, [], [], [replace(link, hold=None)]))]
        if link.hold and not any(edge in loaded for edge, _, _, _ in linker.edges(key, as_passed)):
            found += _held(facts, in_words(link), link.hold, (source, link.evidence, origin))
    return sorted(dict.fromkeys(found), key=lambda doubt: doubt.claim)


def _held_links(stated: Mapping[str, Sourced]) -> Iterator[tuple[str, int, Source, Link]]:
    for key, sourced in stated.items():
        for source, bundle in sourced:
            yield from ((key, source, bundle.source, link) for link in bundle.links if link.hold)


def _held_names(facts: Facts, keys: Collection[str]) -> Iterator[Doubt]:
    entities = facts.entities_on(keys)
    for key, sourced in facts.claims_on(keys).items():
        loaded = {(e.type, qualifier) for e in entities[key] for qualifier in ("", e.qualifier)}
        for source, bundle in sourced:
            for type_, item in bundle.items:
                if item.hold and (type_, item.qualifier) not in loaded:
                    place = source, item.evidence, bundle.source
                    yield from _held(facts, f"{type_} {item.name}", item.hold, place)


def _held(
    facts: Facts, claim: str, hold: Hold, place: tuple[int, Evidence, str]
) -> Iterator[Doubt]:
    if not hold.dismissed:
        yield Doubt(claim, state_of(hold), reasons_of(hold), hold.item, facts.citer.cite(*place))


def _unsettled(facts: Facts, left_out: list[LeftOut]) -> Iterator[Doubt]:
    key_of = facts.rulings.key_of
    owners = {NAME_OWNER + key_of(end.name) for left in left_out for end in left.open_ends}
    asked: dict[tuple[str, int], list[Question]] = defaultdict(list)
    for owner, source, question in findings.owned_by(facts.connection, owners):
        if KINDS[question.cause] == "identity":
            asked[owner.removeprefix(NAME_OWNER), source].append(question)

    def question_on(left: LeftOut) -> Question | None:
        if own := question_about(left):
            return own
        end = next(mention for mention in left.open_ends if mention.types)
        about_name = asked[key_of(end.name), left.source]
        return min(about_name, key=lambda q: (q.id != unsettled_item(end), q.id), default=None)

    for left in left_out:
        if (open_ := question_on(left)) and open_.id not in facts.rulings.dismissed:
            cited = facts.citer.cite(left.source, left.link.evidence, left.origin)
            yield Doubt(in_words(left.link), "held", open_.summary, open_.id, cited)


def gaps(facts: Facts) -> list[str]:
    """What has given no claims yet, so that nobody can tell which names it is about."""
    connection, said = facts.connection, []
    rows = documents.present(connection)
    read = sources.with_digests(connection, {row.digest for row in rows if row.digest})
    unread = [
        PurePath(row.name).name
        for row in rows
        if is_unread(row, read.get(row.digest or ""))
        and not successor_of(connection, row.digest or "", facts.rulings)
    ]
    if unread:
        said.append(f"Not read in full: {_some(unread, 'document')}. See `opsgraph status`.")
    items = findings.items(connection, SOURCE_OWNER) - facts.rulings.dismissed
    questions = findings.first_questions(connection, items).values()
    if kept_out := [q.id for q in questions if KINDS[q.cause] == "type" or q.cause == "retired"]:
        said.append(
            "Unknown types, unclear tables or rows marked as not current are not in the graph: "
            f"{_some(kept_out, 'question')}. See `opsgraph review`."
        )
    return said


def _some(names: list[str], noun: str) -> str:
    more = ", …" if len(names) > NAMED else ""
    return f"{counted(len(names), noun)} ({', '.join(sorted(names)[:NAMED])}{more})"

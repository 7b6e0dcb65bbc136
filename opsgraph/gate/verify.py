"""Takes each claim of one extraction through the guards and the checks on single fields."""

from collections.abc import Sequence

from msgspec.structs import replace

from opsgraph.claims import Extraction, Hold, Item, Link, Mention, Value
from opsgraph.document import MASK, Document, Grid, Row
from opsgraph.gate import reasons
from opsgraph.gate.checked import Disagreement, value_path
from opsgraph.gate.cited import CitedClaims
from opsgraph.gate.fields import MAX_NAME_LENGTH, Fields
from opsgraph.gate.quoted import QuotedClaims
from opsgraph.gate.reasons import Reasons, held
from opsgraph.gate.report import value_evidence

Guards = CitedClaims | QuotedClaims


def with_reading(fields: Fields, type_: str, value: Value, found: Reasons = ()) -> Value:
    """The value read by its kind, and held for what is `found` already and what the rules add."""
    read, problems = fields.read(type_, value)
    hold: Hold | None = None
    if found or problems:
        # There is nothing to ask about a masked secret, and the reader has reported it.
        masked = any(problem.code == reasons.MASKED for problem in problems)
        hold = held(found + problems, dismissed=masked)
    return replace(value, value=read, hold=hold)


def end_problems(fields: Fields, end: Mention) -> Reasons:
    if not end.types:  # a box makes no node
        return ()
    return fields.name_problems(end.types[0] if len(end.types) == 1 else "", end.name)


class Verifier:
    """A claim that is exactly its cell's text needs no search, which makes large tables quick."""

    def __init__(self, document: Document, guards: Guards, fields: Fields) -> None:
        self.document, self.guards, self.fields = document, guards, fields
        self.disagreements: list[Disagreement] = []

    def verified(self, extraction: Extraction) -> Extraction:
        blocks = extraction.blocks if extraction.source == "rule" else ()
        grids = {n: b.rows for n in blocks if isinstance(b := self.document.blocks[n], Grid)}
        return replace(
            extraction,
            entities={t: self._items(t, items, grids) for t, items in extraction.entities.items()},
            relationships=self._links(extraction.relationships, grids),
        )

    def _items(self, type_: str, items: list[Item], grids: dict[int, list[Row]]) -> list[Item]:
        """A rule's list is rewritten in place, so that a large table is never in memory twice."""
        done = items if isinstance(self.guards, CitedClaims) else list(items)
        read: dict[int, Value] = {}  # by identity: rows share their values
        for position, item in enumerate(items):
            row = self._row_naming(type_, item, grids)
            if row is None:
                done[position] = self._item(type_, item)
                continue
            values, width = [], len(row)
            for value in item.values:
                column = value.column
                if column is None or not 0 <= column < width or row[column] != value.text:
                    values.append(self._value(type_, item, item, value))
                    continue
                known = read.get(id(value))
                if known is None and (value.evidence or value.confidence is not None or value.hold):
                    known = self._value(type_, item, item, value)
                elif known is None:
                    known = read[id(value)] = with_reading(self.fields, type_, value)
                values.append(known)
            done[position] = replace(item, values=tuple(values))
        return done

    def _row_naming(self, type_: str, item: Item, grids: dict[int, list[Row]]) -> Row | None:
        """The item's row, if its name is sound and is exactly the cell that it cites."""
        evidence, name = item.evidence, item.name
        rows = grids.get(-1 if evidence.block is None else evidence.block, ())
        if evidence.row is None or not 0 <= evidence.row < len(rows) or evidence.quote:
            return None
        row, column = rows[evidence.row], evidence.column
        named = name in (row if column is None else row[column : column + 1]) and name.strip()
        doubted = item.confidence is not None or self.fields.name_problems(type_, name)
        return row if named and not doubted else None

    def _item(self, type_: str, item: Item) -> Item:
        verdict = self.guards.name(type_, item)
        problems = self.fields.name_problems(type_, item.name) + self.fields.doubt(item.confidence)
        hold = item.hold or held(verdict.reasons + problems)
        located = replace(item, evidence=verdict.evidence, hold=hold)
        values = tuple(self._value(type_, item, located, value) for value in item.values)
        return replace(located, values=values)

    def _value(self, type_: str, item: Item, located: Item, value: Value) -> Value:
        verdict = self.guards.value(type_, item, value)
        if verdict.reread is not None:
            path = value_path(type_, item.name, value.key)
            self.disagreements.append(
                Disagreement(path, value.text, verdict.reread, verdict.evidence)
            )
        if verdict.evidence != value_evidence(located, value):
            value = replace(value, evidence=verdict.evidence)
        if verdict.notation:
            value = replace(value, notation=verdict.notation)
        found = verdict.reasons + self.fields.doubt(value.confidence)
        checked = with_reading(self.fields, type_, value, found)
        return replace(checked, hold=value.hold) if value.hold else checked

    def _links(self, links: list[Link], grids: dict[int, list[Row]]) -> list[Link]:
        guards = self.guards
        if isinstance(guards, QuotedClaims):
            return list(map(self._link, links))
        unusual = self._unusual_ends(links)
        block, rows = None, list[Row]()
        for position, link in enumerate(links):
            evidence, start, end = link.evidence, link.start.name, link.end.name
            if evidence.block != block:
                block, rows = evidence.block, grids.get(evidence.block or 0, [])
            at, column = evidence.row, evidence.column
            if at is not None and column is not None and 0 <= at < len(rows):
                row = rows[at]
                cell = row[column] if 0 <= column < len(row) else ""
                # One end is a cell of the row, and the cited cell is or lists the other.
                near, far = (start, end) if cell != start and start in row else (end, start)
                sound = near in row and (cell == far or not guards.states(cell, far))
                plain = link.confidence is None and not evidence.quote
                if sound and plain and not (unusual and (start in unusual or end in unusual)):
                    continue
            links[position] = self._link(link)
        return links

    def _unusual_ends(self, links: Sequence[Link]) -> set[str]:
        """The names that may fail a check of their own."""
        names = {link.start.name for link in links} | {link.end.name for link in links}
        unusual = {name for name in names if MASK in name or not 0 < len(name) <= MAX_NAME_LENGTH}
        if self.fields.ruled_names:
            ends = (end for link in links for end in (link.start, link.end))
            unusual.update(end.name for end in ends if end_problems(self.fields, end))
        return unusual

    def _link(self, link: Link) -> Link:
        verdict, fields = self.guards.link(link), self.fields
        problems = end_problems(fields, link.start) + end_problems(fields, link.end)
        hold = link.hold or held(verdict.reasons + problems + fields.doubt(link.confidence))
        if hold is link.hold and verdict.evidence is link.evidence:
            return link
        return replace(link, evidence=verdict.evidence, hold=hold)

"""Makes the claims of a planned table, a column at a time, reading each distinct cell once."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import repeat

from msgspec.structs import replace

from opsgraph.claims import Evidence, Extraction, Item, Link, Mention, Value
from opsgraph.document import MASK
from opsgraph.importers.rules.lists import AND
from opsgraph.importers.rules.marks import marks
from opsgraph.importers.rules.names import OWN_KINDS, PLAIN_NAME, Namer
from opsgraph.importers.rules.plan import Field, Party, Plan, Tie
from opsgraph.importers.rules.row_names import RowNames
from opsgraph.importers.rules.table import Series, Table, counted
from opsgraph.importers.rules.trimming import chosen, without_end, without_footnote
from opsgraph.importers.rules.wording import is_id_key
from opsgraph.ontology.context import Context

Named = Sequence[tuple[Mention, ...]]  # by row


def _places(table: Table, column: Series) -> list[Evidence]:
    places = list(map(Evidence, repeat(table.block), table.rows, repeat(column.position)))
    for row, cited in column.cited.items():
        places[row] = cited
    return places


def _values(context: Context, table: Table, party: Party, found: Field) -> list[Value | None]:
    column, is_placeholder = found.senses.column, context.vocabulary.is_placeholder
    # "Not in service" is a status, but "not installed" is no OS.
    declared = [context.ontology.types[type_].properties[found.key] for type_ in found.types]
    remarks = marks(context.ontology).remarks
    is_product = any(prop.kind == "text" and not prop.common for prop in declared)
    is_event = not any(context.ontology.types[type_].letterhead for type_ in found.types)
    is_start = is_event and any(prop.kind == "date" for prop in declared)
    memo: dict[str, Value | None] = {}
    for cell in set(column.cells):
        plain = cell[-1:].isdigit() and cell.isascii()
        text = cell if plain else chosen(without_footnote(cell))
        if is_start:
            text = without_end(text)
        if plain or not (
            text in ("", MASK) or is_placeholder(text) or (is_product and remarks.match(text))
        ):
            memo[cell] = Value(found.key, text, column.position, None, found.notation)
    values = list(map(memo.get, column.cells))
    # `Value.column` is a cell in the row of the name, so any other cell is cited in full.
    for row in {*column.cited, *party.column.cited}:
        if value := values[row]:
            values[row] = replace(value, column=None, evidence=table.cite(column, row))
    return values


class _Reader:
    def __init__(self, context: Context, table: Table, plan: Plan) -> None:
        self.context, self.table, self.plan = context, table, plan
        self.namers = {
            party: Namer(context, party.types, party.presumed, party.column.title)
            for party in plan.parties
        }
        self.kept_whole: set[str] = set()
        self.named = {party: self._mentions(party) for party in plan.parties}

    def _mentions(self, party: Party) -> Named:
        namer, distinct = self.namers[party], set(party.column.cells)
        is_subject = party is self.plan.subject and not self.plan.rows_are_ties
        if is_subject and party.column.uniqueness == 1:
            namer.study(distinct)
        if is_subject:
            rows = RowNames(self.context, namer, distinct)
            self.kept_whole = rows.kept_whole
        else:
            namer.study_lists(distinct)
        read = rows.mentions if is_subject else partial(namer.mentions, split=not party.single)
        plain, shared = PLAIN_NAME.fullmatch, (namer.types, namer.presumed, namer.label)
        memo = {cell: (Mention(cell, *shared),) if plain(cell) else read(cell) for cell in distinct}
        return list(map(memo.__getitem__, party.column.cells))

    def items(self, party: Party) -> Iterable[tuple[str, list[Item]]]:
        columns = [_values(self.context, self.table, party, found) for found in party.fields]
        rows: Iterable[tuple[Value | None, ...]] = (
            zip(*columns, strict=True) if columns else repeat(())
        )
        is_subject = party is self.plan.subject
        items: dict[str, list[Item]] = {type_: [] for type_ in party.types}
        simple = items[party.types[0]] if is_subject and len(party.types) == 1 else None
        places = _places(self.table, party.column)
        for mentions, place, cells in zip(self.named[party], places, rows, strict=False):
            values = tuple(filter(None, cells))
            if simple is not None and len(mentions) == 1:
                simple.append(Item(mentions[0].name, place, values))
            elif values or simple is not None:
                for type_, item in self._doubtful_items(party, mentions, place, values):
                    items[type_].append(item)
        return items.items()

    def _doubtful_items(
        self,
        party: Party,
        mentions: tuple[Mention, ...],
        place: Evidence,
        values: tuple[Value, ...],
    ) -> Iterator[tuple[str, Item]]:
        is_subject = party is self.plan.subject
        for mention in mentions if is_subject or len(mentions) == 1 else ():
            type_ = self._type_of(party, mention)
            if not type_:
                continue
            declared = self.context.ontology.types[type_].properties
            foreign = {f.key for f in party.fields if f.types and type_ not in f.types}
            if len(mentions) > 1:
                foreign |= {key for key, prop in declared.items() if prop.kind in OWN_KINDS}
                foreign |= {key for key in declared if is_id_key(self.context, key)}
            own = tuple(value for value in values if value.key not in foreign)
            if own or is_subject:
                yield type_, Item(mention.name, place, own)

    def _type_of(self, party: Party, mention: Mention) -> str:
        """A name with properties of its own needs one type."""
        if len(mention.types) == 1:
            return mention.types[0]
        if AND.search(mention.name) and not mention.presumed:
            return ""  # it may be two names
        fitting = [t for t in mention.types if all(t in f.types for f in party.fields if f.types)]
        likely = self.namers[party].likely_type(mention.name)
        return likely or mention.presumed or (fitting[0] if len(fitting) == 1 else "")

    def links(self, tie: Tie) -> list[Link]:
        types, places = (tie.relationship,), _places(self.table, tie.far.column)
        starts, ends = self.named[tie.near], self.named[tie.far]
        for row in self._carried_to_namesakes(tie):
            places[row] = self.table.cite(tie.near.column, row)
        if tie.reverse:
            starts, ends = ends, starts
        peers = tie.near.types == tie.far.types and len(tie.near.types) == 1
        return [
            Link(types, start, end, place)
            for some, others, place in zip(starts, ends, places, strict=True)
            for start, end in (
                ((some[0], others[0]),)
                if len(some) == 1 == len(others)
                else _pairs(some, others, peers)
            )
            if start.name != end.name
        ]

    def _carried_to_namesakes(self, tie: Tie) -> list[int]:
        """Only its own row tells which namesake a value from further up is said of."""
        column, cited = tie.near.column, tie.far.column.cited
        told = any(self.context.ontology.types[type_].telling for type_ in tie.near.types)
        if not (cited and told) or column.position is None:
            return []
        counts = Counter(self.named[tie.near])
        return [row for row in cited if counts[self.named[tie.near][row]] > 1]

    def note_omissions(self) -> None:
        refused = [text for namer in self.namers.values() for text in namer.refused]
        doubts = {"not taken as names": refused, "read as one name, not a list": [*self.kept_whole]}
        for how, texts in doubts.items():
            if texts:
                examples = ", ".join(f"“{text[:40]}”" for text in sorted(texts)[:3])
                self.table.notes.append(f"{counted(len(texts), 'text')} {how} ({examples})")
        if nameless := sum(not mentions for mentions in self.named[self.plan.subject]):
            self.table.notes.append(f"{counted(nameless, 'row')} without a name")


def _pairs(
    starts: tuple[Mention, ...], ends: tuple[Mention, ...], peers: bool
) -> list[tuple[Mention, Mention]]:
    """Two lists of like things, as of primaries and standbys, do not say which go together."""
    if peers and len(starts) > 1 and len(ends) > 1:
        return []
    return [(start, end) for start in starts for end in ends]


def extract(context: Context, table: Table, plan: Plan) -> Extraction:
    reader = _Reader(context, table, plan)
    extraction = Extraction("rule", (table.block,), layout="table")
    for party in plan.parties:
        if party.fields or (party is plan.subject and not plan.rows_are_ties):
            for type_, items in reader.items(party):
                if items:
                    extraction.entities.setdefault(type_, []).extend(items)
    for tie in plan.ties:
        extraction.relationships += reader.links(tie)
    reader.note_omissions()
    return extraction

"""A whole, such as an invoice with its lines and parties, is checked and routed as one unit."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import partial

from opsgraph.claims import Mention, Reason, Value
from opsgraph.gate import reasons
from opsgraph.gate.arithmetic import Mismatch, mismatch
from opsgraph.gate.board import Board, Spot
from opsgraph.gate.language import whole_types
from opsgraph.normalize.numbers import NUMBER
from opsgraph.ontology.model import Ontology
from opsgraph.text import name_key

_ALL_REPLIES = -1  # where the chunks were cut says nothing
Key = tuple[int, str, str]  # the extraction, the type and the name's key


@dataclass
class Whole:
    type: str
    name: str
    ties: set[str]  # the relationships to its lines
    heads: list[Spot] = field(default_factory=list)
    lines: list[Spot] = field(default_factory=list)
    parties: list[Spot] = field(default_factory=list)
    links: list[Spot] = field(default_factory=list)
    original: "Whole | None" = None  # what a rule read, if this is the model's repeat of it


def find_wholes(board: Board, ontology: Ontology) -> list[Whole]:
    gathering = _Gathering(board, ontology)
    gathering.gather()
    wholes = gathering.wholes
    # By name alone: the model may call a quotation an invoice.
    read = {key[2]: whole for key, whole in wholes.items() if key[0] != _ALL_REPLIES}
    absorbed = set()
    for key, whole in wholes.items():
        original = read.get(key[2]) if key[0] == _ALL_REPLIES else None
        if original and whole.lines and not original.lines:  # each has read a part of it
            whole.heads += original.heads
            whole.parties += original.parties
            whole.links += original.links
            absorbed.add(id(original))
        else:
            whole.original = original
    return [whole for whole in wholes.values() if id(whole) not in absorbed]


class _Gathering:
    def __init__(self, board: Board, ontology: Ontology) -> None:
        self.board, self.types = board, whole_types(ontology)
        self.parts = {name for name, declared in ontology.types.items() if declared.part_of}
        self.wholes: dict[Key, Whole] = {}
        self.items: dict[Key, list[Spot]] = defaultdict(list)
        self.whole_of: dict[Key, Whole] = {}  # by a line's name

    def gather(self) -> None:
        board, involved = self.board, {*self.types, *self.parts}
        linking = [
            number
            for number, kinds in enumerate(board.link_kinds)
            if any(self.types.keys() & {*starts, *ends} for _, starts, ends in kinds)
        ]
        for number, type_, items in board.items():
            if (
                type_ in involved
                or number in linking
                or board.extractions[number].source == "model"
            ):
                for position, item in enumerate(items):
                    spot = Spot(number, type_, position)
                    self.items[self._key(number, type_, item.name)].append(spot)
                    if type_ in self.types:
                        self._whole(number, type_, item.name).heads.append(spot)
        for number in linking:
            for position in range(len(board.extractions[number].relationships)):
                self._add_link(Spot(number, None, position))
        by_origin: dict[int, list[Whole]] = defaultdict(list)
        for (origin, _, _), whole in self.wholes.items():
            by_origin[origin].append(whole)
        for key in [key for key in self.items if key[1] in self.parts]:
            self._add_unlinked(key, by_origin[key[0]])

    def _key(self, number: int, type_: str, name: str) -> Key:
        by_model = self.board.extractions[number].source == "model"
        return _ALL_REPLIES if by_model else number, type_, name_key(name)

    def _whole(self, number: int, type_: str, name: str) -> Whole:
        return self.wholes.setdefault(
            self._key(number, type_, name), Whole(type_, name, self.types[type_])
        )

    def _add_link(self, spot: Spot) -> None:
        link = self.board.link(spot)
        if link.hold and link.hold.item:  # it waits for the ontology
            return
        for end, other in ((link.start, link.end), (link.end, link.start)):
            # An end that a reply left untyped is the whole of that name, if there is one.
            keys = [self._key(spot.extraction, t, end.name) for t in end.types if t in self.types]
            for key in (key for key in keys if len(end.types) == 1 or key in self.wholes):
                whole = self._whole(spot.extraction, key[1], end.name)
                whole.links.append(spot)
                if end is link.start:
                    self._add_end(whole, spot.extraction, other)
                return

    def _add_end(self, whole: Whole, number: int, end: Mention) -> None:
        for type_ in end.types:
            key = self._key(number, type_, end.name)
            if type_ in self.parts:  # the nth link to a name goes with the nth line of that name
                self.whole_of[key] = whole
                whole.lines += [self.items[key].pop(0)] if self.items.get(key) else []
            elif type_ not in self.types:
                whole.parties += [s for s in self.items.get(key, ()) if s not in whole.parties]

    def _add_unlinked(self, key: Key, nearby: list[Whole]) -> None:
        """A line that no link ties to a whole is held, and with it the only whole in sight."""
        if key in self.whole_of:
            self.whole_of[key].lines += self.items[key]
            return
        for spot in self.items[key]:
            problem = Reason(reasons.NO_WHOLE, f"nothing says what this {key[1]} is part of")
            self.board.add_reason(spot, problem)
            if len(nearby) == 1:
                nearby[0].lines.append(spot)


def check_sums(board: Board, whole: Whole, ontology: Ontology) -> None:
    for spot, reason in list(_wrong_sums(board, whole, ontology)):
        board.add_reason(spot, reason)


def is_sound(board: Board, whole: Whole, ontology: Ontology) -> bool:
    """Whether there is nothing to ask about it, as with most rows of a register."""
    items = [board.item(spot) for spot in (*whole.heads, *whole.lines, *whole.parties)]
    if any(item.hold or any(value.hold for value in item.values) for item in items):
        return False
    if any(board.link(spot).hold for spot in whole.links):
        return False
    return not any(_wrong_sums(board, whole, ontology))


def _wrong_sums(board: Board, whole: Whole, ontology: Ontology) -> Iterator[tuple[Spot, Reason]]:
    """Each result that its equation does not give. Every claimed value counts."""
    decimals = partial(_decimals, board, whole, ontology)
    rules = [r for r in ontology.checks.arithmetic.values() if r.relationship in whole.ties]
    # The model's repeat may leave lines out; the rule's lines are the ones that must add up.
    summed = whole.original.lines if whole.original and whole.original.lines else whole.lines
    addends = [_plain(_numbers(board, line)) for line in summed]
    elsewhere = _said_elsewhere(board, whole)
    for of, items, given in (("line", whole.lines, {}), ("whole", whole.heads, elsewhere)):
        for own in filter(None, (_numbers(board, item) for item in items)):
            known = given | own
            plain = _plain(known)
            found = (mismatch(r, plain, addends, decimals) for r in rules if r.of == of)
            # One wrong number upsets the later equations too; the first one names it best.
            if first := next(filter(None, found), None):
                _, blamed = own.get(first.key) or next(iter(own.values()))
                yield blamed, _explained(board, known[first.key][1], first)


def _said_elsewhere(board: Board, whole: Whole) -> dict[str, tuple[Decimal, Spot]]:
    """Replies may each give some of one invoice's sums, and a rule the others."""
    if not whole.heads or board.extractions[whole.heads[0].extraction].source == "rule":
        return {}
    heads = (*reversed(whole.heads), *(whole.original.heads if whole.original else ()))
    return {key: found for head in heads for key, found in _numbers(board, head).items()}


def _explained(board: Board, result: Spot, found: Mismatch) -> Reason:
    hold = board.get(result).hold
    source = "the claim is" if hold and not hold.verified else "the document says"
    return Reason(reasons.ARITHMETIC, f"{found.working}; {source} {found.stated}")


def _values(board: Board, item: Spot) -> Iterator[tuple[Spot, Value]]:
    for position, value in enumerate(board.item(item).values):
        if not (value.hold and value.hold.dismissed):
            yield Spot(item.extraction, item.type, item.position, position), value


def _numbers(board: Board, item: Spot) -> dict[str, tuple[Decimal, Spot]]:
    return {
        value.key: (Decimal(str(value.value)), spot)
        for spot, value in _values(board, item)
        if isinstance(value.value, int | float)
    }


def _plain(numbers: dict[str, tuple[Decimal, Spot]]) -> dict[str, Decimal]:
    return {key: number for key, (number, _) in numbers.items()}


def _decimals(board: Board, whole: Whole, ontology: Ontology) -> int:
    """Those of the currency that any value names; failing that, 2 if any sum has cents."""
    checks, cents = ontology.checks, False
    for item in (*whole.heads, *whole.lines):
        properties = ontology.types[item.type or ""].properties
        for _, value in _values(board, item):
            if code := checks.signs.get(name_key(re.sub(f"{NUMBER}|[-()]", "", value.text))):
                return checks.currencies[code].decimals
            is_money = value.key in properties and properties[value.key].kind == "money"
            cents = cents or (
                is_money and bool(re.search(r"\.\d\d\b", f"{value.text} {value.value}"))
            )
    return 2 if cents else 0

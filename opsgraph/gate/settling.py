"""Applies the reviewers' decisions to a case, and asks about what is still held."""

from collections.abc import Iterator

from msgspec.structs import replace

from opsgraph.claims import Item, Link, Mention, Reason, Review, Value
from opsgraph.gate import reasons
from opsgraph.gate.board import Board, Spot, reasons_of
from opsgraph.gate.cases import Case, describe
from opsgraph.gate.checked import link_path, value_path
from opsgraph.gate.fields import Fields
from opsgraph.gate.reasons import held
from opsgraph.gate.verify import end_problems, with_reading
from opsgraph.gate.wholes import check_sums
from opsgraph.ontology.context import Context
from opsgraph.ontology.questions import MAX_EXAMPLES, Decision, Example, Question
from opsgraph.text import clean, name_key

_Key = tuple[str, str]
_REMOVED = Reason(reasons.REMOVED, "a reviewer removed it")
# Another name in its place does not answer these.
_OUTLAST_RENAMING = (*reasons.DOUBTS, reasons.REVERSED, reasons.NO_WHOLE)


def _text_of(claim: Item | Value) -> str:
    return claim.text if isinstance(claim, Value) else claim.name


def _key(path: str, stated: str) -> _Key:
    """A correction is of one text at one path. Another text there is another question."""
    return name_key(path), name_key(stated)


class Settling:
    def __init__(self, board: Board, case: Case, context: Context, fields: Fields) -> None:
        self.board, self.case, self.fields = board, case, fields
        self.decisions = context.decisions_on(case.id)
        self.correcting = context.decisions_in(case.scope) if case.scope else self.decisions
        self.verb = self.decisions[-1].verb if self.decisions else None
        # A party to two invoices, or a link between two held names, stays with its first case.
        self.spots = [spot for spot in case.spots if not self._is_taken(spot)]
        self.stated = {spot: board.get(spot) for spot in case.spots}
        self.vouched: list[str] = []

    def settle(self) -> Question | None:
        self._correct()
        if self.case.whole:
            check_sums(self.board, self.case.whole, self.fields.ontology)
        if self.verb == "accept":
            self._accept(self.decisions[-1])
        failing = [spot for spot in self.spots if self.board.is_open(spot)]
        failing += self._failed_parties()
        if not failing:
            return None
        question = self._question(failing)
        dismissed = self.verb in ("dismiss", "accept")  # what accepting leaves is masked text
        self.hold_all(self.case.id, question.summary, dismissed)
        return None if dismissed else question

    def hold_all(self, id_: str, why: str, dismissed: bool) -> None:
        company = (Reason(reasons.HELD_WITH, why),) if self.case.whole else ()
        for spot in self.spots:
            claim = self.board.get(spot)
            if self.board.is_open(spot):
                self.board.hold(spot, held(reasons_of(claim), id_, dismissed))
            elif company and not claim.hold and spot.value is None:
                self.board.hold(spot, held(company, id_, dismissed))

    def _is_taken(self, spot: Spot) -> bool:
        hold = self.board.get(spot).hold
        return hold is not None and bool(hold.item)

    def _failed_parties(self) -> list[Spot]:
        """A doubt about a supplier holds each of its invoices."""
        if not self.case.whole or self.verb == "accept":
            return []
        own, faultless = set(self.spots), (reasons.HELD_WITH, reasons.REMOVED)
        taken = ((spot, self.board.get(spot)) for spot in self.case.spots if spot not in own)
        return [spot for spot, claim in taken if reasons_of(claim)[-1].code not in faultless]

    def _name_path(self, spot: Spot, type_: str, name: str, key: str = "name") -> str:
        ordinal = self.case.ordinals.get(spot.record, 0)
        return value_path(type_, f"{name} #{ordinal}" if ordinal > 1 else name, key)

    def _path(self, spot: Spot) -> str:
        """As it was first stated, so that a correction can itself be corrected."""
        claim = self.stated[spot]
        if isinstance(claim, Link):
            return self._end_path(spot, self._doubtful_end(claim))
        item = self.stated.get(spot.record) or self.board.item(spot)
        name = item.name if isinstance(item, Item) else ""
        key = claim.key if isinstance(claim, Value) else "name"
        return self._name_path(spot, spot.type or "", name, key)

    def _doubtful_end(self, link: Link) -> Mention:
        return link.start if end_problems(self.fields, link.start) else link.end

    def _end_path(self, spot: Spot, end: Mention) -> str:
        link = self.stated[spot]
        numbered = spot if isinstance(link, Link) and end is link.end else Spot(-1, None, 0)
        return self._name_path(numbered, "|".join(end.types), end.name)

    def _correct(self) -> None:
        corrections = {
            _key(path, decision.stated.get(path, "")): (clean(text), decision.by)
            for decision in self.correcting
            for path, text in decision.corrections.items()
        }
        for spot in self.case.spots if corrections else ():
            claim = self.board.get(spot)
            if isinstance(claim, Link):
                self._correct_ends(spot, corrections)
                continue
            found = corrections.get(_key(self._path(spot), _text_of(claim)))
            if found and not self._is_taken(spot):
                if isinstance(claim, Value):
                    self._correct_value(spot, claim, *found)
                elif found[0]:
                    self._rename(spot, claim, *found)

    def _correct_value(self, spot: Spot, value: Value, text: str, by: str) -> None:
        if not text:
            self.board.hold(spot, held((*reasons_of(value), _REMOVED), self.case.id, True))
            return
        corrected = replace(value, text=text, review=Review(by, value.text))
        self.board.put(spot, with_reading(self.fields, spot.type or "", corrected))
        self._vouch(spot)

    def _rename(self, spot: Spot, item: Item, name: str, by: str) -> None:
        kept = tuple(r for r in reasons_of(item) if r.code in _OUTLAST_RENAMING)
        hold = held(kept + self.fields.name_problems(spot.type or "", name))
        self.board.put(spot, replace(item, name=name, hold=hold, review=Review(by, item.name)))
        self._vouch(spot)
        for place in filter(self.board.is_open, self.board.with_values(spot)[1:]):
            value = self.board.get(place)
            if not (left := [r for r in reasons_of(value) if r.code != reasons.NOT_ITS_OWN]):
                self.board.put(place, replace(value, review=Review(by)))
                self._vouch(place)
            self.board.hold(place, held(left))

    def _correct_ends(self, spot: Spot, corrections: dict[_Key, tuple[str, str]]) -> None:
        stated = self.stated[spot]
        for side in ("start", "end"):
            end: Mention = getattr(stated, side)
            name, by = corrections.get(_key(self._end_path(spot, end), end.name), ("", ""))
            if name:
                link = replace(self.board.link(spot), **{side: replace(end, name=name)})
                kept = tuple(r for r in reasons_of(link) if r.code in _OUTLAST_RENAMING)
                broken = end_problems(self.fields, link.start) + end_problems(self.fields, link.end)
                hold = link.hold if self._is_taken(spot) else held(kept + broken)
                self.board.put(spot, replace(link, hold=hold, review=Review(by, end.name)))
                self._vouch(spot)

    def _accept(self, decision: Decision) -> None:
        for spot in self.spots:
            claim = self.board.get(spot)
            if any(r.code in (reasons.MASKED, reasons.REMOVED) for r in reasons_of(claim)):
                continue
            if claim.hold and not claim.hold.verified:
                self._vouch(spot)
            if isinstance(claim, Value) and claim.value is None:
                claim = replace(claim, value=clean(claim.text))
            self.board.put(
                spot, replace(claim, hold=None, review=claim.review or Review(decision.by))
            )

    def _vouch(self, spot: Spot) -> None:
        claim = self.board.get(spot)
        if isinstance(claim, Link):
            self.vouched.append(link_path(claim))
        else:
            key = claim.key if isinstance(claim, Value) else "name"
            self.vouched.append(value_path(spot.type or "", self.board.item(spot).name, key))

    def _question(self, failing: list[Spot]) -> Question:
        case, board = self.case, self.board
        found = [(spot, r) for spot in failing for r in reasons_of(board.get(spot))]
        # A wrong line, which comes last, is the cause of a wrong sum.
        spot, reason = next((f for f in found[::-1] if f[1].code == reasons.ARITHMETIC), found[0])
        claim = describe(board, spot)
        if case.scope:
            summary = f"{case.heading} fail a check: {reason.message}"
        elif case.heading and case.heading != claim:
            summary = f"{case.heading}, where {claim}: {reason.message}"
        else:
            summary = f"{claim}: {reason.message}"
        shown = failing[:MAX_EXAMPLES] if case.scope else case.spots
        return Question(
            case.id,
            "held_claim",
            summary,
            len(failing if case.scope else case.spots),
            tuple(self._examples(shown)),
            scope=case.scope,
            covers=tuple(sorted({case.faults[spot] for spot in failing if spot in case.faults})),
        )

    def _examples(self, spots: list[Spot]) -> Iterator[Example]:
        offered: set[str] = set()
        for spot in spots:
            claim, path = self.board.get(spot), self._path(spot)
            problem = "; ".join(reason.message for reason in reasons_of(claim))
            text, evidence = describe(self.board, spot), self.board.evidence(spot)
            if path in offered or (isinstance(claim, Link) and not problem):
                yield Example(text, evidence, problem=problem)
                continue
            offered.add(path)
            now, first = (
                self._doubtful_end(one).name if isinstance(one, Link) else _text_of(one)
                for one in (claim, self.stated[spot])
            )
            yield Example(text, evidence, path, now, problem, "" if first == now else first)

"""`Workspace.review`: reading the queue, deciding, and undoing."""

import getpass
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass
from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace
from sqlalchemy import Connection

from opsgraph.answers.facts import Facts, snapshot
from opsgraph.errors import NotFoundError, UnavailableError, UsageError
from opsgraph.ledger import decisions
from opsgraph.ledger.database import now
from opsgraph.ontology.questions import Decision, Kind
from opsgraph.ontology.rulings import applied
from opsgraph.pipeline.catch_up import catch_up, settle
from opsgraph.pipeline.store import Store
from opsgraph.review.answer import Answer
from opsgraph.review.decisions import decision_for, merge_decision, split_decision
from opsgraph.review.effects import Effect, carry_out
from opsgraph.review.item import open_item
from opsgraph.review.queue import ItemDetail, ReviewItem, detail, open_items
from opsgraph.review.type_decisions import column_decision
from opsgraph.text import storable

if TYPE_CHECKING:
    from opsgraph.review.suggest import Suggestion


@dataclass(frozen=True)
class LoggedDecision:
    number: int
    item: str
    verb: str
    summary: str  # what was asked
    answer: str
    by: str
    at: str
    why: str
    state: Literal["in_force", "dormant", "undone"]
    note: str  # what a dormant one lacks, or who undid it


class ReviewDesk:
    """Each deciding method takes `why`, `by` (default: the login name) and `dry_run`."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def items(self, kind: Kind | None = None) -> list[ReviewItem]:
        with snapshot(self._store) as facts:
            return open_items(facts, kind)

    def item(self, id_: str) -> ItemDetail:
        with snapshot(self._store) as facts:
            return detail(open_item(facts, id_))

    def suggest(self, id_: str) -> "Suggestion":
        """Ask the model about a table's header and a few rows. It only proposes."""
        from opsgraph.review.suggest import suggest

        return suggest(self._store, id_)

    def log(self) -> list[LoggedDecision]:
        """Every decision ever made, oldest first."""
        with snapshot(self._store) as facts:
            return [_logged(entry, facts) for entry in decisions.log(facts.connection)]

    def decide(
        self, id_: str, answer: Answer, *, why: str = "", by: str = "", dry_run: bool = False
    ) -> Effect:
        _require_text(id_, astuple(answer))
        return self._decide(lambda f: decision_for(open_item(f, id_), answer), why, by, dry_run)

    def set_column(
        self, header: str, meaning: str, *, why: str = "", by: str = "", dry_run: bool = False
    ) -> Effect:
        """Say what a header means, in every table that has it."""
        _require_text(header, meaning)
        return self._decide(
            lambda f: column_decision(header, meaning, f.rulings.ontology), why, by, dry_run
        )

    def merge(
        self, name: str, into: str, *, why: str = "", by: str = "", dry_run: bool = False
    ) -> Effect:
        _require_text(name, into)
        return self._decide(lambda f: merge_decision(f, name, into), why, by, dry_run)

    def split(
        self,
        name: str,
        documents: Sequence[str],
        *,
        why: str = "",
        by: str = "",
        dry_run: bool = False,
    ) -> Effect:
        """Say that these documents mean another entity by the name than the others do."""
        _require_text(name)  # a file's name need not be text
        return self._decide(lambda f: split_decision(f, name, documents), why, by, dry_run)

    def undo(self, id_: str, *, why: str = "", by: str = "", dry_run: bool = False) -> Effect:
        """Revoke the decisions on an item, or one decision by its number."""
        _require_text(id_)

        def record(connection: Connection) -> str:
            standing = [entry.decision for entry in decisions.log(connection) if not entry.undone]
            meant = [made for made in standing if id_ in (made.item, str(made.number))]
            if not meant:
                raise NotFoundError(
                    f"There is no decision on {id_} to undo.", "`opsgraph review log` lists them."
                )
            for made in meant:
                revocation = _signed(Decision(item=made.item, verb=made.verb), why, by)
                decisions.append(connection, revocation, revokes=made.number)
            return meant[0].item

        return self._carry_out(record, dry_run)

    def _decide(
        self, make: Callable[[Facts], Decision], why: str, by: str, dry_run: bool
    ) -> Effect:
        def record(connection: Connection) -> str:
            rulings = self._store.rulings(connection)
            decision = make(Facts(connection, rulings))
            applied(rulings.ontology, decision)  # refuses what would be dormant from the start
            decisions.append(connection, _signed(decision, why, by))
            return decision.item

        return self._carry_out(record, dry_run)

    def _carry_out(self, record: Callable[[Connection], str], dry_run: bool) -> Effect:
        store = self._store
        with store.ledger.resolving():
            settle(store, store.ledger)  # so that the effect is this decision's alone
            if dry_run:
                with store.ledger.rehearsal() as rehearsal:
                    return carry_out(store, rehearsal, record, dry_run)
            effect = carry_out(store, store.ledger, record, dry_run)
        try:
            catch_up(store)
        except UnavailableError as error:
            effect.warnings.append(f"The decision is recorded, but the graph is behind. {error}")
        return effect


def _require_text(*given: object) -> None:
    """Mending such a word, as is done with a note, could make a decision mean something else."""
    for value in given:
        if isinstance(value, dict):
            _require_text(*value.items())
        elif isinstance(value, tuple | list):
            _require_text(*value)
        elif isinstance(value, str) and storable(value) != value:
            raise UsageError(
                f"{value!a} is not valid text: it holds a NUL or half of a surrogate pair.",
                "Give it in UTF-8.",
            )


def _signed(decision: Decision, why: str, by: str) -> Decision:
    if not by:
        with suppress(KeyError, OSError):  # a container's user may have no name
            by = getpass.getuser()
    return replace(decision, by=storable(by) or "unknown", at=now(), why=storable(why))


def _logged(entry: decisions.Entry, facts: Facts) -> LoggedDecision:
    made, undone = entry.decision, entry.undone
    corrected = "; ".join(f"{path} = {text}" for path, text in made.corrections.items())
    answer = made.answer or corrected or " → ".join(made.names)
    fields = made.number, made.item, made.verb, made.summary, answer, made.by, made.at, made.why
    if undone:
        return LoggedDecision(*fields, "undone", f"{undone.by}, {undone.at}. {undone.why}".strip())
    lack = facts.rulings.dormant.get(made.number, "")
    return LoggedDecision(*fields, "dormant" if lack else "in_force", lack)

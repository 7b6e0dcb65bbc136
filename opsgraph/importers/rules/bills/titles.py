"""Finds whether a page holds bills, of what kind, and where each starts."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from opsgraph.importers.rules.bills.items import find_line_tables
from opsgraph.importers.rules.ends import far_types
from opsgraph.importers.rules.forms.fields import find_entries
from opsgraph.importers.rules.forms.lines import Line
from opsgraph.importers.rules.marks import has_digit
from opsgraph.importers.rules.wording import phrase
from opsgraph.ontology.context import Context

HEAD_LINES = 14  # a bill says what it is within these
BILL_NUMBER = re.compile(r"[\w/-]*\d[\w/.-]*")
NUMBERED_TITLE = re.compile(rf"(\D+?)[ :#]+({BILL_NUMBER.pattern})")
_TITLE_BREAK = re.compile(r"[(\[/–—:]| - ")
_LONGEST_TITLE = 60
_SPOTS_BESIDE_TITLE = 4  # a fuller line is a table's row
_TITLE_LINES = 3  # further down, "Quotation Q-17" only refers to another bill


class Kind(NamedTuple):
    """A type that has parts, as an invoice has line items."""

    whole: str
    relationship: str
    part: str


class Bill(NamedTuple):
    kind: Kind
    lines: Sequence[Line]
    title: int  # its place in `lines`; negative if it has none there


def _kinds(context: Context) -> dict[str, Kind]:
    return {
        whole: Kind(whole, declared.part_of, part)
        for part, declared in context.ontology.types.items()
        if declared.part_of
        for whole in far_types(context, declared.part_of, part, True)
    }


def _title_kind(context: Context, text: str, kinds: dict[str, Kind]) -> Kind | None:
    """Titles read "TAX INVOICE", "Quotation Q-17" or "견 적 서 (1차)", but not "Invoice no."."""
    lines = (*text.splitlines()[:_TITLE_LINES], text)
    for line in (line for line in lines if len(line) < _LONGEST_TITLE):
        for piece in _TITLE_BREAK.split(line)[:2]:
            numbered = NUMBERED_TITLE.fullmatch(piece.strip())
            words = phrase(context, numbered[1] if numbered else piece)
            if words and (named := words[-1].types & kinds.keys()):
                return kinds[min(named)]
    return None


def _titles(
    context: Context, lines: Sequence[Line], kinds: dict[str, Kind]
) -> Iterator[tuple[int, Kind]]:
    for number, line in enumerate(lines):
        for spot in line.spots if len(line.spots) <= _SPOTS_BESIDE_TITLE else line.spots[:1]:
            is_label = any(other.adjoins(spot) and has_digit(other.text) for other in line.spots)
            is_reference = number >= _TITLE_LINES and has_digit(spot.text)
            if not (is_label or is_reference) and (kind := _title_kind(context, spot.text, kinds)):
                yield number, kind


def _kind_by_label(context: Context, head: Sequence[Line], kinds: dict[str, Kind]) -> Kind | None:
    """With no title, the first label such as "Invoice no." says what the form is."""
    for entry in find_entries(context, head):
        words = phrase(context, entry.label)
        named = [kinds[t] for word in words for t in sorted(word.named) if t in kinds]
        if named and entry.text and entry.senses(context).as_name(named[0].whole):
            return named[0]
    return None


def _mentions_kind(context: Context, text: str, kinds: dict[str, Kind]) -> bool:
    return any(not word.named.isdisjoint(kinds) for word in phrase(context, text[:_LONGEST_TITLE]))


def _is_register(context: Context, lines: Sequence[Line], kinds: dict[str, Kind]) -> bool:
    """Whether a header for the number stands over several numbers."""
    for at, line in enumerate(lines):
        if line.row is None or len(line.spots) <= 2:
            continue
        below = [spot for lower in lines[at + 1 : at + 3] for spot in lower.spots]
        for head in line.spots:
            texts = [spot.text for spot in below if spot.left == head.left]
            numbers = len(texts) == 2 and all(
                BILL_NUMBER.fullmatch(n) and len(n) > 2 for n in texts
            )
            if numbers and _mentions_kind(context, head.text, kinds):
                return True
    return False


def may_be_bill(context: Context, head: Sequence[Line]) -> bool:
    """A quick look at the first lines of a sheet, slide or file."""
    kinds = _kinds(context)
    short = (line for line in head if len(line.spots) <= _SPOTS_BESIDE_TITLE or line is head[0])
    mentioned = any(_mentions_kind(context, s.text, kinds) for line in short for s in line.spots)
    return mentioned and not _is_register(context, head, kinds)


def _parted(
    context: Context, lines: Sequence[Line], titles: list[tuple[int, Kind]]
) -> Iterator[Bill]:
    """Only after line items can another bill start."""
    start, (title, kind) = 0, titles[0]
    for later, next_kind in titles[1:]:
        alike = lines[later].spots[0].left == lines[title].spots[0].left
        if alike and find_line_tables(context, kind.whole, kind.part, lines[start:later]):
            yield Bill(kind, lines[start:later], title - start)
            start, title, kind = later, later, next_kind
    yield Bill(kind, lines[start:], title - start)


def find_bills(context: Context, lines: Sequence[Line], headings: Sequence[str]) -> list[Bill]:
    """One bill, or several where the title comes again."""
    kinds = _kinds(context)
    titles = list(_titles(context, lines, kinds))
    if titles and titles[0][0] < HEAD_LINES:
        return list(_parted(context, lines, titles))
    named = (_title_kind(context, heading, kinds) for heading in headings)
    kind = next(filter(None, named), None) or _kind_by_label(context, lines[:HEAD_LINES], kinds)
    return [Bill(kind, lines, -1)] if kind else []

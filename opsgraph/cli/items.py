"""Review items beside their sources, and what deciding them did."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from opsgraph.cli.output import Part, counted, highlighted, one_line, say
from opsgraph.cli.sources import Sources, quotation
from opsgraph.cli.tables import MARK, print_table

if TYPE_CHECKING:
    from opsgraph.answers.citations import SourceRow, Surroundings
    from opsgraph.review.answer import Answer
    from opsgraph.review.effects import Effect
    from opsgraph.review.proposals import Proposal
    from opsgraph.review.queue import ItemDetail, ReviewItem, ShownExample

EXAMPLES_SHOWN = 4  # even, as a conflict's come in pairs
WIDE_COLUMNS = 6  # of a table with more, only the cited row is shown


def print_items(items: Sequence["ReviewItem"]) -> None:
    for item in items:
        label = f"{item.id}  {item.kind:<8}  "
        count = f"  ×{item.count:,}" if item.count > 1 else ""
        say((label, "cyan"), one_line(item.summary), (count, "dim"), hang=len(label))


def print_item(detail: "ItemDetail", sources: Sources) -> None:
    item = detail.item
    say((one_line(item.summary), "bold"))
    documents = ", ".join(map(sources.name, item.documents[:3]))
    more = f" and {len(item.documents) - 3:,} more" if len(item.documents) > 3 else ""
    cases = counted(item.count, "case")
    say((f"{item.id} · {item.kind} · {cases} in {documents}{more}", "dim"))
    # Beside a fault, the sound values of the same whole would only hide it.
    examples = [example for example in detail.examples if example.problem] or detail.examples
    # A table's first rows show in the surroundings of the first.
    is_table = item.cause in ("untyped_table", "unclear_column")
    if item.cause == "retired":
        examples = _each_view_once(examples)
    for example in examples[: 1 if is_table else EXAMPLES_SHOWN]:
        _print_example(example, sources)
        if example.problem not in item.summary:
            say(one_line(example.text), (f": {example.problem}", "yellow"), indent=2)
    if detail.proposal:
        _print_proposal(detail.proposal)


def _each_view_once(examples: Sequence["ShownExample"]) -> list["ShownExample"]:
    """Without those whose row stands beside an earlier one's."""
    kept: list[ShownExample] = []
    in_view: set[tuple[str, ...]] = set()
    for example in examples:
        rows = _rows_in_view(example.surroundings)
        if not any(row.is_cited and row.cells in in_view for row in rows):
            kept.append(example)
            in_view |= {row.cells for row in rows}
    return kept


def _print_example(example: "ShownExample", sources: Sources) -> None:
    say()
    say((sources.place(example.source), "cyan"), indent=2)
    surroundings = example.surroundings
    if surroundings.rows:
        _print_rows(surroundings)
    elif surroundings.lines:
        for line in _near_quote(surroundings):
            say(*highlighted(line, [surroundings.quote], MARK), indent=4)
    else:
        say(quotation(example.source.excerpt or example.text), indent=4)


def _near_quote(surroundings: "Surroundings") -> Sequence[str]:
    lines = surroundings.lines
    at = next((n for n, line in enumerate(lines) if surroundings.quote in line), 0)
    return lines[max(at - 1, 0) : at + 2]


def _columns_in_view(surroundings: "Surroundings") -> list[int]:
    """Not the blank or merged-away ones."""
    columns = list(zip(*(row.cells for row in surroundings.rows), strict=False))
    return [
        n
        for n, column in enumerate(columns)
        if n == surroundings.column or (any(column) and column not in columns[max(n - 1, 0) : n])
    ]


def _rows_in_view(surroundings: "Surroundings") -> list["SourceRow"]:
    is_wide = len(_columns_in_view(surroundings)) > WIDE_COLUMNS
    return [row for row in surroundings.rows if row.is_cited or not is_wide]


def _print_rows(surroundings: "Surroundings") -> None:
    """The header, the cited row and its neighbours."""
    rows, cited, kept = surroundings.rows, surroundings.column, _columns_in_view(surroundings)
    has_header = rows[0].is_header and not rows[0].is_cited
    header = ["", *(rows[0].cells[n] if has_header else "" for n in kept)]
    body = [row for row in _rows_in_view(surroundings) if row in rows[has_header:]]
    marked = {
        (position, 1 + kept.index(n))
        for position, row in enumerate(body)
        for n in kept
        if row.is_cited and cited in (None, n)
    }
    cells = [
        [f"{'▶' if row.is_cited else ' '}{row.number}", *(row.cells[n] for n in kept)]
        for row in body
    ]
    print_table(header, cells, indent=3, marked=marked)


def _print_proposal(proposal: "Proposal") -> None:
    say()
    say(proposal.reason, indent=2)
    plan = [f"{proposal.key} = name"] if proposal.key else []
    plan += [f"{header} = {meaning}" for header, meaning in proposal.columns.items()]
    plan += [" ".join(triple) for triple in proposal.relationships]
    if plan:
        say((one_line(f"As {proposal.name}: {'; '.join(plan)}"), "dim"), indent=2)


def print_choices(detail: "ItemDetail", command: Callable[["Answer"], str] | None = None) -> None:
    say()
    for number, choice in enumerate(detail.choices, 1):
        suggested: Part = " (suggested)" if choice.suggested else "", "green"
        say((f"{number}  ", "bold"), one_line(choice.label), suggested, indent=2, hang=3)
        if command:
            say((one_line(command(choice.answer)), "dim"), indent=5)


def print_effect(effect: "Effect") -> None:
    say(("Dry run: " if effect.dry_run else "Done: ", "bold green"), f"{effect}.")
    for example in effect.examples:
        say((one_line(example), "dim"), indent=2, hang=2)
    if effect.still_open:
        say(("The item stays open: ", "yellow"), f"`opsgraph review show {effect.item}` says why.")
    others = {"Also closes": set(effect.closed) - {effect.item}, "Opens": set(effect.opened)}
    for what, ids in others.items():
        if ids:
            listed = ", ".join(sorted(ids)[:5]) + (", …" if len(ids) > 5 else "")
            say(f"{what} {counted(len(ids), 'item')}: {listed}.")
    if effect.dormant:
        numbers = ", ".join(map(str, effect.dormant))
        say(f"Decisions that depended on it go dormant: {numbers}.")

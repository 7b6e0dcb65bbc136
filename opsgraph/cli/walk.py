"""`opsgraph review` on a terminal: one item after another, each decided with a key."""

from contextlib import suppress

from opsgraph.cli.failures import print_error
from opsgraph.cli.items import print_choices, print_effect, print_item
from opsgraph.cli.output import counted, one_line, say, warn
from opsgraph.cli.session import progress_bar
from opsgraph.cli.sources import sources_of
from opsgraph.errors import OpsgraphError
from opsgraph.review.answer import Answer
from opsgraph.review.effects import Effect
from opsgraph.review.queue import ItemDetail
from opsgraph.workspace import Workspace

# Answers that need typing, by their key.
_TYPED = {"p": "promote", "m": "map", "c": "correct"}
_LABELS = {"p": "promote under another name", "m": "map to…", "c": "correct…"}


def walk(workspace: Workspace) -> None:
    with suppress(ImportError):
        import readline  # noqa: F401 - with it, `input` erases Korean letters whole
    if workspace.review.items():
        workspace.store.graph.warm_up()  # while the first item is being read
        with suppress(EOFError):
            _Walk(workspace).run()
    left = len(workspace.review.items())
    say(f"{counted(left, 'item')} left." if left else "There are no open items.")


class _Walk:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._desk = workspace, workspace.review
        self._skipped: set[str] = set()
        self._made: list[int] = []  # the numbers of this walk's decisions
        self._current = ""

    def run(self) -> None:
        while self._step():
            pass

    def _step(self) -> bool:
        """Show one item, and ask until something is done about it. False ends the walk."""
        waiting = [item.id for item in self._desk.items() if item.id not in self._skipped]
        if not waiting:
            return bool(self._made) and self._offer_last_undo()
        self._current = self._current if self._current in waiting else waiting[0]
        detail = self._desk.item(self._current)
        say()
        say((f"── {len(waiting):,} to go ".ljust(40, "─"), "dim"))
        print_item(detail, sources_of(self._workspace))
        print_choices(detail)
        self._print_keys(detail)
        while (key := input("> ").strip().lower()) != "q":
            try:
                if self._obey(key, detail):
                    return True
            except OpsgraphError as error:
                print_error(error)
        return False

    def _offer_last_undo(self) -> bool:
        if input("\nThat was the last. Enter ends; u undoes. > ").strip().lower() != "u":
            return False
        self._undo()
        return True

    def _print_keys(self, detail: ItemDetail) -> None:
        typed = [f"{key} {_LABELS[key]}" for key in _typed_keys(detail)]
        keys = [*typed, "s skip", *(["u undo"] if self._made else []), "q quit"]
        say((" · ".join(keys), "dim"), indent=2)

    def _obey(self, key: str, detail: ItemDetail) -> bool:
        numbered = {str(n): choice.answer for n, choice in enumerate(detail.choices, 1)}
        if key == "s":
            self._skipped.add(detail.item.id)
        elif key == "u" and self._made:
            self._undo()
        elif answer := _typed(key, detail) if key in _typed_keys(detail) else numbered.get(key):
            self._decide(detail.item.id, answer)
        else:
            say("Type a choice's number, or one of these:", indent=2)
            self._print_keys(detail)
            return False
        return True

    def _decide(self, item: str, answer: Answer) -> None:
        with progress_bar():
            effect = self._desk.decide(item, answer)
        self._made.append(max(entry.number for entry in self._desk.log() if entry.item == item))
        self._report(effect)

    def _undo(self) -> None:
        with progress_bar():
            effect = self._desk.undo(str(self._made.pop()))
        self._report(effect)

    def _report(self, effect: Effect) -> None:
        print_effect(effect)
        for warning in effect.warnings:
            warn(warning)
        self._current = effect.item  # it comes next, if it is open


def _typed_keys(detail: ItemDetail) -> list[str]:
    possible = {"p": detail.proposal, "m": detail.targets, "c": _correctable(detail)}
    return [key for key, verb in _TYPED.items() if verb in detail.item.verbs and possible[key]]


def _correctable(detail: ItemDetail) -> dict[str, str]:
    """The paths of an item's values with what is stated there, the faulty ones first."""
    examples = sorted(detail.examples, key=lambda example: not example.problem)
    return {example.path: example.text for example in examples if example.path}


def _typed(key: str, detail: ItemDetail) -> Answer | None:
    """None if the reviewer types nothing."""
    if key == "p":
        name = input("Name: ").strip()
        return Answer("promote", name) if name else None
    if key == "m":
        say((", ".join(detail.targets), "dim"), indent=2)
        target = input("Map to: ").strip()
        is_relationship = detail.item.cause in ("unknown_relationship", "unexpected_ends")
        reverse = bool(target) and is_relationship and input("Reversed? [y/N] ").lower() == "y"
        return Answer("map", target, reverse=reverse) if target else None
    path = _pick_path(_correctable(detail))
    value = input("The right value: ").strip() if path else ""
    return Answer("correct", value, path=path) if value else None


def _pick_path(values: dict[str, str]) -> str:
    paths = {str(number): path for number, path in enumerate(values, 1)}
    if len(paths) == 1:
        return paths["1"]
    for number, path in paths.items():
        say((f"{number:>2}  ", "bold"), one_line(values[path]), indent=2, hang=4)
    return paths.get(input("Which value? ").strip(), "")

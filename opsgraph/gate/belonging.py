"""Whether a value in running text is said of the entity that a claim gives it to."""

from opsgraph.gate.asked import Asked
from opsgraph.gate.found_values import FoundValues
from opsgraph.gate.language import literally
from opsgraph.gate.owners import Target, owners
from opsgraph.gate.stating import Standing
from opsgraph.gate.strangers import Owner, is_of_a_stranger, speaks_of_no_other
from opsgraph.gate.subjects import Discourse
from opsgraph.gate.tokens import Span
from opsgraph.normalize.values import NUMERIC, SHAPES


class Belonging:
    def __init__(self, discourse: Discourse, found: FoundValues) -> None:
        self.discourse, self.found = discourse, found
        self.passage, self.language = discourse.passage, discourse.language

    def of(self, number: int, span: Span, asked: Asked) -> tuple[bool, Span | None]:
        """Whether the value is the entity's, and where this sentence names the entity."""
        parsed = self.discourse.parsed(number)
        inside = [n for n in parsed.names if n.span.overlaps(span) and n.span != span]
        if asked.prop.kind in NUMERIC and inside:  # the 59 of "Patch cable 59"
            return False, None
        if asked.prop.kind == "text" and any(named.key == asked.role.key for named in inside):
            return True, span
        pairs_off = asked.prop.kind != "text" and (
            asked.prop.kind in SHAPES or bool(asked.prop.unit)
        )
        target = Target(span, self._listed(number, span, asked), pairs_off)
        names = owners(parsed, target, asked.role)
        owner = next((named.span for named in names or () if named.key == asked.role.key), None)
        naming = number if owner else None
        if names is None:
            cued = self._opens_with_label(number, asked)
            naming = self.discourse.subject_naming(number, span, asked.role, cued)
            naming = self._sole_naming(number, span, asked) if naming is None else naming
        if naming is None:
            return False, None
        own = (asked.label.pattern, literally(asked.prop.hints))
        claimed = Owner(self.discourse.parsed(naming), owner, asked.role.types, own)
        # An address is only one thing's, so any other subject takes it.
        wary = asked.prop.kind in SHAPES and not self.found.label_at(number, span, asked.label)
        return not is_of_a_stranger(parsed, span, claimed, wary), owner

    def _sole_naming(self, number: int, span: Span, asked: Asked) -> int | None:
        """With no rival in its paragraph, "The core count is 12" goes on about the entity."""
        naming, types = self.discourse.sole_naming(number, asked.role), asked.role.types
        own = (self.language.labels(types), literally(asked.prop.hints))
        if naming is None:
            return None
        if naming == number and asked.prop.kind == "date":  # "On 9 March we lost web01 (INC-7)"
            return naming if self.found.standing(number, span, asked) >= Standing.LOOSE else None
        parsed = self.discourse.parsed(number)
        return naming if speaks_of_no_other(parsed, span, types, *own) else None

    def _opens_with_label(self, number: int, asked: Asked) -> bool:
        """With the property's own, or with another of the entity's if its own follows."""
        text = self.discourse.parsed(number).between()
        if not asked.label.search(text):
            return False
        labels = self.language.any_of((asked.label.pattern, self.language.labels(asked.role.types)))
        return self.passage.sentences[number].is_row or any(
            self.language.opening.fullmatch(text, 0, label.start())
            and not text.startswith(" of ", label.end())
            for label in labels.finditer(text)
        )

    def _listed(self, number: int, span: Span, asked: Asked) -> list[Span]:
        """The like values that this one is listed with; in a row, all of them."""
        sentence, parsed = self.passage.sentences[number], self.discourse.parsed(number)
        if asked.prop.kind != "text":
            spans = {found.span for found in self.found.scan(number, asked.prop)}
        elif parsed.has(self.language.wording.in_order):
            spans = {found for text in asked.others for found in sentence.find(text)}
        else:
            spans = set()
        run: list[Span] = []
        for other in sorted(spans | {span}):
            gap = parsed.between(run[-1].end, other.start) if run else ""
            if run and not sentence.is_row and not self.language.joiner.fullmatch(gap):
                if span in run:
                    break
                run = []
            run.append(other)
        return run

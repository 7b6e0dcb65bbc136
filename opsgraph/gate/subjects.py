"""Whom a sentence is about when it does not say: its row's, form's or section's subject."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import islice

from opsgraph.claims import Reason
from opsgraph.gate import reasons
from opsgraph.gate.clauses import Parsed
from opsgraph.gate.denials import judge, retraction
from opsgraph.gate.language import whole_types
from opsgraph.gate.names import Named, Names, reading_order
from opsgraph.gate.owners import Role
from opsgraph.gate.passage import Passage, Sentence
from opsgraph.gate.short_names import short_names
from opsgraph.gate.sketches import Terms
from opsgraph.gate.tokens import Span

_REACH = 60  # sentences back
_RECALL = 16  # likewise, for a name that is shortened or left out
_HEAD = 12  # the sentences that open a document: its title, and a form under that
_CAPTION = re.compile(r"(?:\d+\. )?[^\W\d]+(?:[ -]\w+){0,3}|§")

Subject = tuple[int, list[Named]]  # the sentence that names it


class Discourse:
    def __init__(self, passage: Passage, names: Names) -> None:
        self.passage, self.names, self.language = passage, names, passage.language
        self.sentences = passage.sentences
        self.terms = Terms(self.language.wording.terms)
        self.wholes = frozenset(whole_types(self.language.ontology))
        self._named_wholes: dict[frozenset[str], list[Subject]] = {}
        self._parsed: dict[int, Parsed] = {}
        self._whole_names: dict[int, list[Named]] = {}
        self._columns: dict[int, dict[int, list[tuple[int, Named]]]] = {}

    def parsed(self, number: int) -> Parsed:
        if number not in self._parsed:
            sentence, names = self._reading(number)
            if not sentence.is_row:
                nearby = map(self._reading, islice(self._earlier(number), _RECALL))
                names = sorted([*names, *short_names(sentence, names, nearby)], key=reading_order)
            self._parsed[number] = Parsed(sentence, names)
        return self._parsed[number]

    def _reading(self, number: int) -> tuple[Sentence, list[Named]]:
        if number not in self._whole_names:
            self._whole_names[number] = self.names.within(self.sentences[number])
        return self.sentences[number], self._whole_names[number]

    def sole_naming(self, number: int, role: Role) -> int | None:
        """The sentence that names `role`, if it has no rival since its paragraph's last subject."""
        if self.sentences[number].is_row:
            return None
        referred = self.referred_types(number) & role.rivals
        types = referred if referred & role.types else role.rivals
        found: list[tuple[int, Named]] = []
        for near in (*self._paragraph_before(number + 1), *self._headings(number)[:1]):
            parsed = self.parsed(near)
            names = [(near, named) for named in parsed.names if named.types & types]
            if near != number and (subjects := [m for m in names if parsed.is_subject(m[1])]):
                found = [m for m in found if m[1].types & role.types] + subjects
                break
            found += names
        return found[0][0] if {named.key for _, named in found} == {role.key} else None

    def _paragraph_before(self, number: int) -> range:
        """The nearest first."""
        return range(number - 1, max(self._block(number - 1).start, number - _RECALL) - 1, -1)

    def referred_types(self, number: int) -> set[str]:
        """The types that the sentence points back at, as with "this server"."""
        text, language = self.parsed(number).between(), self.language
        ends = [found.end() for found in language.any_of(language.wording.pointers).finditer(text)]
        references = language.references.items()
        return {name for end in ends for name, word in references if word.match(text, end)}

    def naming(self, number: int, target: Span, role: Role) -> int | None:
        """The sentence that names `role`, if this one does, or may be speaking of it."""
        parsed = self.parsed(number)
        points_back = parsed.has(self.language.wording.pronouns) or self.referred_types(number)
        for near in (number, *islice(self._earlier(number), 2 if points_back else 0)):
            if role.key in self.parsed(near).keys:
                return near
        of_another = any(n.types & role.types and parsed.is_subject(n) for n in parsed.names)
        return None if of_another else self.subject_naming(number, target, role, cued=True)

    def subject_naming(self, number: int, target: Span, role: Role, cued: bool) -> int | None:
        """The sentence that names `role` as this one's subject, if it is that.

        `cued`: the sentence opens with a label, or in another way needs a subject from outside.
        """
        referred = self.referred_types(number) & role.rivals
        # After a label, as in "The system owner is", a word for a type points at nothing.
        types = frozenset(referred) if referred and not cued else role.rivals
        if role.types & self.wholes:  # an invoice is the subject of all that follows its number
            found = self._whole_at(number, role.types)
        elif self.sentences[number].is_row:
            found = self._of_column(number, target, role.types) or self._of_text(
                number if cued else self._block(number).start, number, types, True
            )
        else:
            pronoun = self.parsed(number).has(self.language.wording.pronouns)
            cued = cued or pronoun or bool(referred) or self._introduction(number) is not None
            found = self._of_text(number, number, types, cued)
        return found[0] if found and any(named.key == role.key for named in found[1]) else None

    def outer_doubt(self, number: int, target: Span, uses_subject: bool) -> Reason | None:
        """What the text around the target's clause says against it."""
        then = self.parsed(number + 1).between() if self.following(number) else ""
        taken_back = retraction(self.language, self.parsed(number).between(target.end), then)
        return taken_back or self._inherited_doubt(number, uses_subject)

    def following(self, number: int) -> int | None:
        """The next sentence of its paragraph."""
        goes_on = number + 1 in self._block(number) and not self.sentences[number].is_row
        return number + 1 if goes_on else None

    def _inherited_doubt(self, number: int, uses_subject: bool) -> Reason | None:
        """A heading such as "Planned changes", or a denial in the line that introduces a list."""
        planned = self.language.wording.plan_headings
        for heading in (*self._headings(number), *self._caption(number)):
            if self.parsed(heading).has(planned) and self.sentences[heading].role != "title":
                quote = reasons.shortened(self.sentences[heading].evidence.quote)
                return Reason(reasons.PLANNED, f"it stands under “{quote}”")
        introduction = self._introduction(number, uses_subject)
        if introduction is None:
            return None
        text = self.parsed(introduction).between()
        return judge(self.language, text, text)

    def _caption(self, number: int) -> Iterator[int]:
        """The nearest earlier line that looks like a heading, though it lacks the style."""
        texts = ((n, self.parsed(n).between()) for n in self._earlier(number))
        return islice((n for n, text in texts if _CAPTION.fullmatch(text)), 1)

    def _introduction(self, number: int, listed: bool = True) -> int | None:
        """The line with a colon that leads to this one, over the other names of its list."""
        for earlier in self._earlier(number):
            if self.sentences[earlier].folded.endswith(":"):
                return earlier
            if not listed or not self._is_entry(earlier):
                break
        return None

    def _of_text(
        self, start: int, number: int, types: frozenset[str], cued: bool
    ) -> Subject | None:
        if pair := self._pair(number, types):
            return pair
        latest = self._latest(start, types)
        heading = self._sole(self._headings(number), types)
        if latest is None:
            return heading or (self._of_document(start, types) if cued else None)
        earlier, names = latest
        if heading and self._is_entry(earlier) and self._is_entry(number):  # of one list
            return heading
        if self._is_bare(earlier) and not self._is_bare(number):  # a heading without the style
            return latest
        latest = earlier, names + self._partners(latest, number, types)
        parsed = self.parsed(earlier)
        leads = not names or parsed.is_subject(names[0]) or parsed.opens(names[0])
        close = self._block(earlier) == self._block(number) or earlier == number - 1
        if heading and not (leads and close):
            return heading
        agreed = heading and {named.key for named in heading[1]} & {named.key for named in names}
        return latest if cued or agreed else None

    def _pair(self, number: int, types: frozenset[str]) -> Subject | None:
        """The two that "both servers" means, if the last sentences name just two."""
        if not self.parsed(number).has(self.language.wording.pairs):
            return None
        found: dict[str, Named] = {}
        for earlier in self._paragraph_before(number) if number - 1 in self._block(number) else ():
            found |= {n.key: n for n in self.parsed(earlier).names if n.types & types}
            if len(found) >= 2:
                one, other, *more = found.values()
                return (earlier, [one, other]) if one.types & other.types and not more else None
        return None

    def _partners(self, latest: Subject, number: int, types: frozenset[str]) -> list[Named]:
        """A, in "A is old. B is new. Both run Debian."."""
        earlier, names = latest
        if len(names) != 1 or not self.language.plural_subject.match(self.parsed(number).between()):
            return []
        other = self._latest(earlier, types)
        return other[1] if other and other[0] in self._block(number) else []

    def _whole_at(self, number: int, types: frozenset[str]) -> Subject | None:
        """The one named last, however far back; or the document's only one, wherever it is."""
        if types not in self._named_wholes:
            everywhere = ((n, self.parsed(n).names) for n in range(len(self.sentences)))
            found = ((n, [m for m in names if m.types & types][:1]) for n, names in everywhere)
            self._named_wholes[types] = [(n, names) for n, names in found if names]
        named = self._named_wholes[types]
        earlier = bisect_left(named, number, key=lambda subject: subject[0])
        if earlier:
            return named[earlier - 1]
        return named[0] if len({names[0].key for _, names in named}) == 1 else None

    def _latest(self, number: int, types: frozenset[str]) -> Subject | None:
        """The last sentence's subject, passing over "It depends on X"."""
        passed = None
        for earlier in self._earlier(number):
            parsed = self.parsed(earlier)
            names = [named for named in parsed.names if named.types & types]
            if not names or (self._is_entry(earlier) and self._introduction(earlier) is not None):
                continue
            first = names[0]
            found = earlier, self._meant(parsed, names, number)
            pointing = parsed.has(self.language.wording.pronouns, 0, first.span.start)
            if parsed.is_subject(first) or not (pointing or self.referred_types(earlier) & types):
                return found
            passed = passed or found
        return passed

    def _meant(self, parsed: Parsed, names: list[Named], number: int) -> list[Named]:
        """Of a sentence with several subjects, "both" means all, and "it" cannot be told."""
        listed = parsed.list_of(names[0])
        keys = {named.key for named in listed}
        subjects = [named for named in names if parsed.is_subject(named) and named.key not in keys]
        alike = any(named.types & names[0].types for named in subjects)
        plural = self.parsed(number).has(self.language.wording.plurals)
        return [] if alike and parsed.is_subject(names[0]) and not plural else listed + subjects

    def _of_column(self, number: int, target: Span, types: frozenset[str]) -> Subject | None:
        """In a table with a record to a column, the one name in the target's column."""
        block = self._block(number)
        if block.start not in self._columns:
            columns = self._columns[block.start] = {}
            for row in block:
                for named in self.parsed(row).names:
                    cell = self.sentences[row].cell_at(named.span.start)
                    columns.setdefault(cell, []).append((row, named))
        column = self._columns[block.start].get(self.sentences[number].cell_at(target.start), [])
        found = [(row, n) for row, n in column[:_REACH] if n.types & types and row != number]
        return (found[0][0], [found[0][1]]) if len({n.key for _, n in found}) == 1 else None

    def _of_document(self, before: int, types: frozenset[str]) -> Subject | None:
        """What its title names, or the one such entity in the form that opens it."""
        head = range(min(before, _HEAD))
        titled = self._sole((n for n in head if self.sentences[n].role == "title"), types)
        rows = [number for number in head if self.sentences[number].is_row]
        keys = {n.key for row in rows for n in self.parsed(row).names if n.types & types}
        return titled or (self._sole(rows, types) if len(keys) == 1 else None)

    def _sole(self, numbers: Iterable[int], types: frozenset[str]) -> Subject | None:
        """The first of these sentences to name such entities, if they are one list."""
        for number in numbers:
            parsed = self.parsed(number)
            if names := [named for named in parsed.names if named.types & types]:
                listed = parsed.list_of(names[0])
                return number, listed if len(listed) >= len(names) else names[:1]
        return None

    def _headings(self, number: int) -> list[int]:
        """Innermost first."""
        headings = self.passage.headings[self.sentences[number].part]
        return [heading for run in reversed(headings) for heading in run if heading != number]

    def _earlier(self, number: int) -> Iterator[int]:
        for earlier in range(number - 1, max(number - _REACH, 0) - 1, -1):
            if self.sentences[earlier].part != self.sentences[number].part:
                return
            if self.sentences[earlier].role not in ("heading", "margin"):
                yield earlier

    def _block(self, number: int) -> range:
        return self.passage.ranges[self.sentences[number].evidence.block or 0]

    def _is_entry(self, number: int) -> bool:
        is_sentence = self.sentences[number].folded.endswith(".")
        if is_sentence or self.sentences[number].is_row:
            return self._is_bare(number)
        return self._is_bare(number) or bool(
            self.language.entry.match(self.parsed(number).between())
        )

    def framing(self, number: int) -> list[int]:
        """The sentence, the line that introduces its list, and its headings."""
        introduction = self._introduction(number)
        return [number, *([] if introduction is None else [introduction]), *self._headings(number)]

    def _is_bare(self, number: int) -> bool:
        parsed = self.parsed(number)
        return not self.sentences[number].is_row and bool(
            self.language.bare.fullmatch(parsed.between())
        )

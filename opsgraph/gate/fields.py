"""Checks on one value or name by itself: its kind, and the rules declared for it."""

import re
from collections.abc import Callable, Iterator

from opsgraph.claims import Primitive, Reason, Value
from opsgraph.document import MASK
from opsgraph.gate import reasons
from opsgraph.gate.reasons import Reasons, shortened
from opsgraph.normalize.values import SHAPES, read_value
from opsgraph.ontology.checks import FieldRule
from opsgraph.ontology.model import Ontology, Property
from opsgraph.text import name_key

LookUp = Callable[[str, str], str | None]

MAX_NAME_LENGTH = 200
_LISTED_IN_FULL = 6
_TEXT = Property()
_MASKED = Reason(reasons.MASKED, "it holds a masked secret")
_KINDS = {
    "text": "text",
    "integer": "a whole number",
    "number": "a number",
    "money": "an amount of money",
    "date": "a date that reads only one way",
    "ip": "an IP address",
    "email": "an e-mail address",
    "phone": "a telephone number",
}


def fails_check_digit(text: str) -> bool:
    """Of a Korean business number, 000-00-00000. Other countries' numbers pass."""
    if not re.fullmatch(r"\d{3} ?[- ] ?\d\d ?[- ] ?\d{5}", text):
        return False
    *digits, last = map(int, re.sub(r"\D", "", text))
    weighted = sum(d * w for d, w in zip(digits, (1, 3, 7, 1, 3, 7, 1, 3, 5), strict=True))
    return (weighted + digits[8] * 5 // 10 + last) % 10 != 0


class Fields:
    def __init__(self, ontology: Ontology, threshold: float, look_up: LookUp | None) -> None:
        self.ontology, self.checks = ontology, ontology.checks
        self.threshold, self.look_up = threshold, look_up
        self.ruled_names = {name for name in ontology.types if self.checks.rules_for(name, "name")}
        self._declared: dict[tuple[str, str], tuple[Property, list[FieldRule]]] = {}
        self._broken: dict[tuple[str, str, Primitive], Reasons] = {}

    def declared(self, type_: str, key: str) -> tuple[Property, list[FieldRule]]:
        """A property that the ontology does not declare is text."""
        if (type_, key) not in self._declared:
            known = self.ontology.types.get(type_)
            prop = known.properties.get(key) if known else None
            rules = self.checks.rules_for(type_, key) if prop or key == "name" else []
            self._declared[type_, key] = prop or _TEXT, rules
        return self._declared[type_, key]

    def read(self, type_: str, value: Value) -> tuple[Primitive | None, Reasons]:
        if MASK in value.text:
            return None, (_MASKED,)
        prop, rules = self.declared(type_, value.key)
        read = read_value(value.text, prop, self.checks, value.notation)
        if read is None:
            kind = f"a number of {prop.unit}" if prop.unit else _KINDS[prop.kind]
            return None, (Reason(reasons.WRONG_KIND, f"“{shortened(value.text)}” is not {kind}"),)
        return read, self._against_rules(type_, value.key, read) if rules else ()

    def name_problems(self, type_: str, name: str) -> Reasons:
        if MASK in name:
            return (_MASKED,)
        if len(name) > MAX_NAME_LENGTH:
            message = f"a name of over {MAX_NAME_LENGTH} characters is likely a sentence"
            return (Reason(reasons.NAME_TOO_LONG, message),)
        return self._against_rules(type_, "name", name) if type_ in self.ruled_names else ()

    def doubt(self, confidence: float | None) -> Reasons:
        if confidence is None or confidence >= self.threshold:
            return ()
        message = f"the model's confidence is {confidence:g}, under {self.threshold:g}"
        return (Reason(reasons.LOW_CONFIDENCE, message),)

    def _against_rules(self, type_: str, key: str, value: Primitive) -> Reasons:
        if (type_, key, value) not in self._broken:
            prop, rules = self.declared(type_, key)
            listed = isinstance(value, str) and (prop.multiple or prop.kind in SHAPES)
            self._broken[type_, key, value] = tuple(
                Reason(reasons.RULE, f"“{shortened(str(element))}” {problem}")
                for element in (str(value).split(", ") if listed else [value])
                for rule in rules
                for problem in (*_declared_problems(rule, element), *self._asked(rule, element))
            )
        return self._broken[type_, key, value]

    def _asked(self, rule: FieldRule, value: Primitive) -> Iterator[str]:
        if rule.function and not self.look_up:
            yield f"has not been checked by {rule.function}"
        elif rule.function and self.look_up and (said := self.look_up(rule.function, str(value))):
            yield f"is refused by {rule.function}: {said}"


def _declared_problems(rule: FieldRule, value: Primitive) -> Iterator[str]:
    text = str(value)
    if rule.pattern and not re.fullmatch(rule.pattern, text):
        yield f"does not match {rule.pattern}"
    if rule.check_digit and fails_check_digit(text):
        yield "has a wrong check digit"
    if (rule.values is not None or rule.file) and name_key(text) not in rule.allowed:
        few = rule.values and len(rule.values) <= _LISTED_IN_FULL and ", ".join(rule.values)
        yield f"is not in {rule.file or 'the list'}" + (f" ({few})" if few else "")
    if isinstance(value, str):
        if rule.earliest and value < rule.earliest.isoformat():
            yield f"is before {rule.earliest}"
        if rule.latest and value > rule.latest.isoformat():
            yield f"is after {rule.latest}"
    else:
        if rule.min is not None and value < rule.min:
            yield f"is under {rule.min:,.12g}"
        if rule.max is not None and value > rule.max:
            yield f"is over {rule.max:,.12g}"

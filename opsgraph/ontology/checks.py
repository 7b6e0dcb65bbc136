"""The gate's part of the ontology: how numbers are written, and what values must satisfy."""

import datetime
import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from opsgraph.ontology.declared import Declared, Pattern
from opsgraph.text import name_key

_NAME = r"[^\W\d_]\w*"
_TERM = rf"(?:sum\(\s*{_NAME}\s*\)|{_NAME}\??|\d+(?:\.\d+)?)"


def _equation(text: str) -> str:
    if not re.fullmatch(rf"\s*{_TERM}(?:\s*[-+*]\s*{_TERM})*\s*=\s*{_NAME}\s*", text):
        raise ValueError(f"{text!r} is not of the form `a * b - c? = d` or `sum(a) = b`")
    return text


def _function(text: str) -> str:
    if text and not re.fullmatch(r"[\w.]+:\w+", text):
        raise ValueError(f"{text!r} is not of the form module:name")
    return text


class Currency(Declared):
    signs: tuple[str, ...] = ()  # besides its code
    decimals: int = Field(2, ge=0, le=6)


class FieldRule(Declared):
    """What one property, or a type's names, must satisfy. Every key that is given applies."""

    pattern: Pattern = ""  # the whole value matches
    min: float | None = None
    max: float | None = None
    earliest: datetime.date | None = None
    latest: datetime.date | None = None
    check_digit: Literal["kr_business_number"] | None = None
    values: tuple[str, ...] | None = None  # the allowed values, or a master list
    file: str = ""  # one value a line; read into `values` when the ontology is loaded
    function: Annotated[str, AfterValidator(_function)] = ""

    @cached_property
    def allowed(self) -> frozenset[str]:
        return frozenset(map(name_key, self.values or ()))


class Sum(Declared):
    """An equation that holds if any one of its `forms` does. `a?` is 0 when it is absent."""

    relationship: str  # from a whole to its lines, such as HAS_ITEM
    of: Literal["line", "whole"]
    forms: tuple[Annotated[str, AfterValidator(_equation)], ...] = Field(min_length=1)


class Phrases(Declared):
    """How a sentence states one relationship, next to the name of its end."""

    before: tuple[Pattern, ...] = ()  # "runs on"
    after: tuple[Pattern, ...] = ()  # "에서 구동"
    # Next to its start, where that is named second.
    before_start: tuple[Pattern, ...] = ()  # "is used by"
    after_start: tuple[Pattern, ...] = ()  # "의 대기 서버"
    # If there are any, the clause that ties the ends needs one, or one of the ontology's words.
    cues: tuple[Pattern, ...] = ()
    aspects: tuple[Pattern, ...] = ()  # a subject that leaves its start unsaid: "support is from"
    conditional: bool = False  # a cue may stand in the condition: "if A fails, B serves"
    cumulative: bool = False  # a new end replaces no earlier one
    # In these two `@` is its start, `¤` its end, and `#` another name of the end's type.
    outright: tuple[Pattern, ...] = ()  # state it despite a denial: "if ¤ stops, @ cannot be used"
    bystanders: tuple[Pattern, ...] = ()  # give the cue to another: "¤ told its owner, #"
    others: tuple[Pattern, ...] = ()  # show the clause to be about something else: "its logs on"
    denials: tuple[Pattern, ...] = ()  # of this one only: "stayed up"
    symptoms: tuple[Pattern, ...] = ()  # denials that affirm it: "could not log in to"


class Labels(Declared):
    """How a sentence shows that a value is of one property, and not of a like one."""

    # If there are any, a sentence needs one, or one of the property's aliases or hints.
    cues: tuple[Pattern, ...] = ()
    other_labels: tuple[Pattern, ...] = ()  # "gateway", beside an address
    loose_labels: tuple[Pattern, ...] = ()  # count only if no figure has a firmer one: "CPUs"
    modifiers: tuple[Pattern, ...] = ()  # may describe the next noun instead: "2 core services"
    ordinal: bool = False  # its number counts nothing, so any noun may follow: "tier 1 workload"
    pieces: tuple[Pattern, ...] = ()  # show the value, `¤`, to be part of a longer one: "2 x ¤"
    # Give the label after a number to something else: "Debian 12 CPU 8". `¤` precedes the number.
    compounds: tuple[Pattern, ...] = ()


class Statements(Declared):
    """How a sentence states a property whose entity has other amounts, days or durations too."""

    firm: tuple[Pattern, ...] = ()  # "comes to ¤"
    loose: tuple[Pattern, ...] = ()  # count only if no other value nearby is stated as well
    sole: tuple[Pattern, ...] = ()  # count only if no other value nearby is stated at all
    unless: tuple[Pattern, ...] = ()  # overrule all but the firm ones: "the review on ¤"
    never: tuple[Pattern, ...] = ()  # overrule those too: "paid a total of ¤"


class Wording(Declared):
    """What the gate knows of language, as regular expressions. `§` stands for a name."""

    denials: tuple[Pattern, ...] = ()  # deny what follows in their clause
    plans: tuple[Pattern, ...] = ()
    closing_denials: tuple[Pattern, ...] = ()  # deny what precedes them in their clause
    closing_plans: tuple[Pattern, ...] = ()
    outdated: tuple[Pattern, ...] = ()  # deny the rest of their phrase: "the old address"
    near_misses: tuple[Pattern, ...] = ()  # what follows did not happen: "threatened to"
    closing_near_misses: tuple[Pattern, ...] = ()
    # `¤` is what an entity, `@`, had until a like value or name, `#`, replaced it.
    superseded: tuple[Pattern, ...] = ()
    changes: tuple[Pattern, ...] = ()  # before a value that is only true once the change is made
    hedges: tuple[Pattern, ...] = ()  # leave all of their clause in doubt
    inner_denials: tuple[Pattern, ...] = ()  # deny a relationship from between its ends
    retractions: tuple[Pattern, ...] = ()  # take back what was just said: "but that is false"
    contrasts: tuple[Pattern, ...] = ()  # a retraction reaches back to the last of these
    plan_headings: tuple[Pattern, ...] = ()  # all that stands under them is planned
    harmless: tuple[Pattern, ...] = ()  # hold such a word, but deny and plan nothing
    clause_openers: tuple[Pattern, ...] = ()  # a clause starts at these
    clause_closers: tuple[Pattern, ...] = ()  # a clause ends after these
    relatives: tuple[Pattern, ...] = ()  # open a clause about the name just before it
    appositions: tuple[Pattern, ...] = ()  # introduce a subject that is set off by commas
    remarks: tuple[Pattern, ...] = ()  # describe the name before them: ", a database on"
    modifiers: tuple[Pattern, ...] = ()  # make a value or name describe the next name: "에 있는"
    # A modifier's first letter, the next name and what follows, where it is none after all.
    unmodified: tuple[Pattern, ...] = ()
    assigners: tuple[Pattern, ...] = ()  # give a value to the name after them: "for", "called"
    attachers: tuple[Pattern, ...] = ()  # hang one name on another: "Kim of Ops"
    conditions: tuple[Pattern, ...] = ()  # tie the subjects of two clauses together
    other_subjects: tuple[Pattern, ...] = ()  # a subject that is no name: "the gateway is"
    # Such a subject that is surely not the entity, up to the value or name in question, `¤`.
    strangers: tuple[Pattern, ...] = ()
    # What a sentence with no name speaks of. Each must be its entity, a label or one of `aspects`.
    # A pattern's group, if it has one, is the word for the thing.
    nouns: tuple[Pattern, ...] = ()
    own_modifiers: tuple[Pattern, ...] = ()  # may stand before such a noun: "the total memory"
    aspects: tuple[Pattern, ...] = ()  # of any entity: "specification"
    verbs: tuple[Pattern, ...] = ()  # the name before one is a subject
    pronouns: tuple[Pattern, ...] = ()  # stand for something named before
    carriers: tuple[Pattern, ...] = ()  # such a word as the sentence's subject
    plurals: tuple[Pattern, ...] = ()  # stand for all that were named before
    duals: tuple[Pattern, ...] = ()  # stand for the two subjects of their own sentence
    pairs: tuple[Pattern, ...] = ()  # stand for the last two that their paragraph named
    pointers: tuple[Pattern, ...] = ()  # do so together with a word for a type: "this server"
    conjunctions: tuple[Pattern, ...] = ()  # join the names of a list
    in_order: tuple[Pattern, ...] = ()  # pair two lists off one by one
    descriptors: tuple[Pattern, ...] = ()  # stand beside a name, as the words for types do
    adverbs: tuple[Pattern, ...] = ()  # may open a sentence, before what it is about
    name_heads: tuple[Pattern, ...] = ()  # continue the name before them: "portal"
    name_bounds: tuple[Pattern, ...] = ()  # stand beside a name, and are no part of it
    copulas: tuple[Pattern, ...] = ()  # stand between a label and its value
    descriptions: tuple[Pattern, ...] = ()  # between a label and its name: "our agent,"
    before_numbers: tuple[Pattern, ...] = ()  # may stand between a label and its number too
    after_numbers: tuple[Pattern, ...] = ()  # may follow a number, and are not what it counts
    counted_nouns: tuple[Pattern, ...] = ()  # what it counts, other than simply the next word
    plain_counters: tuple[str, ...] = ()  # the `counters` that fit any property: "개"
    particles: tuple[Pattern, ...] = ()  # may be attached to the end of a name
    name_endings: tuple[Pattern, ...] = ()  # particles that are as often a name's last syllable
    subject_particles: tuple[Pattern, ...] = ()
    topic_particles: tuple[Pattern, ...] = ()  # a name with one starts a new clause
    possessives: tuple[Pattern, ...] = ()
    abbreviations: tuple[Pattern, ...] = ()  # their full stop ends no sentence
    # By type: a name that the reply may leave out. It must also fit the type's `name_hints`.
    names: dict[str, tuple[Pattern, ...]] = Field(default_factory=dict)
    # By type: the start of a name, which may stand for it. Matched with its capitals.
    # A group is what follows the whole name too, as a rank does.
    short_names: dict[str, tuple[Pattern, ...]] = Field(default_factory=dict)
    # By type: besides its aliases, what follows one of the `pointers`: "the box".
    references: dict[str, tuple[Pattern, ...]] = Field(default_factory=dict)
    properties: dict[str, Labels] = Field(default_factory=dict)  # by key
    relationships: dict[str, Phrases] = Field(default_factory=dict)
    statements: dict[str, Statements] = Field(default_factory=dict)  # "Invoice.date", or "*.total"
    terms: dict[str, tuple[Pattern, ...]] = Field(default_factory=dict)  # `<name>` in a pattern


class Checks(Declared):
    # A property's unit -> a spelling -> its factor.
    units: dict[str, dict[str, float]] = Field(default_factory=dict)
    multipliers: dict[str, float] = Field(default_factory=dict)  # "만": 10000
    numerals: dict[str, float] = Field(default_factory=dict)  # "four": 4
    currencies: dict[str, Currency] = Field(default_factory=dict)
    counters: tuple[str, ...] = ()  # stand beside a plain number: "cores", "Tier"
    fillers: tuple[str, ...] = ()  # stand beside any number and change nothing: "within"
    fields: dict[str, FieldRule] = Field(default_factory=dict)  # "Invoice.date", or "*.date"
    arithmetic: dict[str, Sum] = Field(default_factory=dict)
    wording: Wording = Wording()

    @cached_property
    def signs(self) -> dict[str, str]:
        """Each way to write a currency, case folded, to its code."""
        listed = self.currencies.items()
        return {name_key(sign): code for code, found in listed for sign in (code, *found.signs)}

    @cached_property
    def factors(self) -> dict[str, dict[str, float]]:
        """`units` with the spellings case folded, and `multipliers` under the unit ""."""
        tables = {unit: {unit: 1.0, **spellings} for unit, spellings in self.units.items()}
        return {
            unit: {name_key(word): factor for word, factor in table.items()}
            for unit, table in {**tables, "": self.multipliers}.items()
        }

    @cached_property
    def measures(self) -> frozenset[str]:
        """Every word, case folded, that says what a number counts."""
        return frozenset({*self.signs, *self.counters}.union(*self.factors.values()))

    def rules_for(self, type_: str, key: str) -> list[FieldRule]:
        return [self.fields[at] for at in (f"{type_}.{key}", f"*.{key}") if at in self.fields]

    def require_declared(self, properties: Mapping[str, set[str]]) -> None:
        """Raise ValueError("checks.<path>: <why>") for a check on an undeclared property."""
        for problem in self._undeclared(properties):
            raise ValueError(f"checks.{problem}")

    def _undeclared(self, properties: Mapping[str, set[str]]) -> Iterator[str]:
        for field in self.fields:
            type_, _, key = field.partition(".")
            if type_ != "*" and type_ not in properties:
                yield f"fields.{field}: there is no type {type_}"
            elif type_ != "*" and key not in ("name", *properties[type_]):
                yield f"fields.{field}: {type_} has no property {key!r}"
        declared = {"sum"}.union(*properties.values())
        for name, equation in self.arithmetic.items():
            required = re.findall(rf"\b({_NAME})\b(?!\?)", equation.forms[0])
            for key in sorted(set(required) - declared):
                yield f"arithmetic.{name}: no type has a property {key}"

"""The ontology as its YAML declares it."""

from functools import cached_property
from typing import Literal, Self

from pydantic import Field, model_validator

from opsgraph.ontology.checks import Checks
from opsgraph.ontology.declared import Declared, Identifier, Pattern

PropertyKind = Literal["text", "integer", "number", "money", "date", "ip", "email", "phone"]


class Property(Declared):
    description: str = ""
    kind: PropertyKind = "text"
    unit: str = ""  # a key of `Checks.units`; values are stored as numbers of this unit
    aliases: tuple[str, ...] = ()
    multiple: bool = False  # documents add values instead of disagreeing
    # Vaguer header words ("구분"). They count if the cells are `typical`, or else of its kind.
    hints: tuple[str, ...] = ()
    typical: tuple[Pattern, ...] = ()
    glosses: tuple[str, ...] = ()  # may follow its number in brackets: "3 (low)"
    within: tuple[Pattern, ...] = ()  # their first group finds it in "8 cores / 32 GB"
    common: bool = False  # tables about anything have one, so it is no sign of this type


class EntityType(Declared):
    description: str = ""
    aliases: tuple[str, ...] = ()  # words for the type: "server", "서버"
    name_aliases: tuple[str, ...] = ()  # headers of the column that names one: "hostname"
    name_patterns: tuple[Pattern, ...] = ()  # names that can only be of this type
    name_hints: tuple[Pattern, ...] = ()  # how its names often look; only ever breaks a tie
    # listed: a cell may list several, with remarks in brackets. whole: a cell is one name as it
    # stands. numbered: likewise, and it is an id with a digit. titled: a title may be the name.
    naming: Literal["listed", "whole", "numbered", "titled"] = "listed"
    letterhead: str = ""  # on its form, the relationship to whoever heads the page unlabelled
    addressee: str = ""  # and to whoever is followed by one of `Words.salutations`
    properties: dict[Identifier, Property] = Field({})
    telling: str = ""  # the property, or the relationship's other end, that tells namesakes apart
    part_of: str = ""  # the relationship from the whole whose identity it shares
    fuzzy_names: bool = False  # names a typing slip apart are worth a question


class Relationship(Declared):
    description: str = ""
    start: tuple[str, ...] = Field((), alias="from")
    end: tuple[str, ...] = Field((), alias="to")
    also: tuple[tuple[str, str], ...] = ()  # single pairs beyond `from` x `to`
    aliases: tuple[str, ...] = ()  # read from start to end: "runs on", "hosted on"
    reverse_aliases: tuple[str, ...] = ()  # read from end to start: "hosts"
    # Headers of a column that names its end ("owner") or its start ("caller").
    end_headers: tuple[str, ...] = ()
    start_headers: tuple[str, ...] = ()
    # Vaguer ones ("target"). They count beside a word for the type, or under one of `topics`.
    end_hints: tuple[str, ...] = ()
    start_hints: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()  # in the title of a table or slide about it: "interface"
    arrow_labels: tuple[str, ...] = ()  # mean it on an arrow only: "REST"
    implied_by: tuple[Literal["arrow", "frame"], ...] = ()  # what may mean it with no label
    # Its part in `impact`. spreads: the start suffers when the end fails. contact: the end is
    # whom to call. member: the start is called for the end. standby: the end takes over.
    # guide, history: the start is a runbook for the end, or an incident that hit it.
    impact: Literal["spreads", "contact", "member", "standby", "guide", "history"] | None = None

    @cached_property
    def pairs(self) -> frozenset[tuple[str, str]]:
        return frozenset(self.also) | {(a, b) for a in self.start for b in self.end}


class Words(Declared):
    """Words that mean the same in any table."""

    secrets: tuple[str, ...] = ()
    placeholders: tuple[str, ...] = ()  # "-", "N/A": nothing is stated
    name_noise: tuple[str, ...] = ()  # "Inc.", "(주)": names that differ only by these are near
    # In headers.
    names: tuple[str, ...] = ()  # the name of whatever a row is about
    ids: tuple[str, ...] = ()  # its number or code
    given_names: tuple[str, ...] = ()  # the two halves of a name
    family_names: tuple[str, ...] = ()
    fillers: tuple[str, ...] = ()  # change nothing: "list", "(GB)"
    vetoes: tuple[str, ...] = ()  # make it another thing: "previous", "usage"
    other_modifiers: tuple[Pattern, ...] = ()  # keep a header from going by its last word: "jump"
    labels: tuple[str, ...] = ()  # are headers, with no meaning in the ontology: "author"
    kinds: tuple[str, ...] = ()  # head a column that may give each row's type: "class"
    states: tuple[str, ...] = ()  # head a column that may retire a row: "status", "remarks"
    in_use: tuple[str, ...] = ()  # head a column where one of `crosses` retires a row
    # In cells.
    totals: tuple[str, ...] = ()  # start a row that sums up or closes a table
    dittos: tuple[str, ...] = ()
    ticks: tuple[str, ...] = ()
    crosses: tuple[str, ...] = ()
    non_names: tuple[str, ...] = ()  # stand where a name should: "all", "in-house"
    remarks: tuple[Pattern, ...] = ()  # and so do these: "no standby yet"
    grades: tuple[Pattern, ...] = ()  # values that read like labels: "Grade B"
    honorifics: tuple[str, ...] = ()  # stand beside a name: "Dr.", "과장"
    salutations: tuple[str, ...] = ()  # follow the name of a form's addressee
    senders: tuple[str, ...] = ()  # label whoever wrote a form
    recipients: tuple[str, ...] = ()  # and whom it is sent to
    bystanders: tuple[str, ...] = ()  # label a form's block that is neither party's: "ship to"
    conjunctions: tuple[str, ...] = ()  # join the names of a list
    retired: tuple[Pattern, ...] = ()  # a whole state, title or remark that says it is gone
    planned: tuple[Pattern, ...] = ()  # or that it is not there yet
    idle: tuple[Pattern, ...] = ()  # or that a link is switched off
    examples: tuple[Pattern, ...] = ()  # start a first row that shows how to fill the table in
    front_matter: tuple[Pattern, ...] = ()  # the title or headers of a table about the file itself
    # On slides.
    legends: tuple[str, ...] = ()
    other_arrows: tuple[Pattern, ...] = ()  # labels that set an arrow apart: "replicates"
    flows: tuple[str, ...] = ()  # say that arrows are steps or data, and no relationship


class Ontology(Declared):
    types: dict[Identifier, EntityType] = Field({})
    relationships: dict[Identifier, Relationship] = Field({})
    words: Words = Words()
    checks: Checks = Checks()

    @model_validator(mode="after")
    def _references_hold(self) -> Self:
        for name, relationship in self.relationships.items():
            if name in self.types:
                raise ValueError(f"relationships.{name}: a type has that name already")
            for end in sorted({end for pair in relationship.pairs for end in pair}):
                if end not in self.types:
                    raise ValueError(f"relationships.{name}: there is no type {end}")
        for name, declared in self.types.items():
            if declared.telling not in ("", *declared.properties, *self.relationships):
                raise ValueError(f"types.{name}.telling: {declared.telling} is not declared")
            for key in ("part_of", "letterhead", "addressee"):
                if (named := getattr(declared, key)) not in ("", *self.relationships):
                    raise ValueError(f"types.{name}.{key}: {named} is not declared")
        self.checks.require_declared(
            {name: set(declared.properties) for name, declared in self.types.items()}
        )
        return self

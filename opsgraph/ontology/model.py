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


class EntityType(Declared):
    description: str = ""
    aliases: tuple[str, ...] = ()  # words for the type: "server", "서버"
    name_aliases: tuple[str, ...] = ()  # headers of the column that names one: "hostname"
    name_patterns: tuple[Pattern, ...] = ()  # names that can only be of this type
    properties: dict[Identifier, Property] = {}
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


class Ontology(Declared):
    types: dict[Identifier, EntityType] = {}
    relationships: dict[Identifier, Relationship] = {}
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
            if declared.part_of not in ("", *self.relationships):
                raise ValueError(f"types.{name}.part_of: {declared.part_of} is not declared")
        self.checks.require_declared(
            {name: set(declared.properties) for name, declared in self.types.items()}
        )
        return self

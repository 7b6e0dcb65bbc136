"""What each column of a table says, once its subject is given."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from opsgraph.importers.rules.columns.links import LinkSense
from opsgraph.importers.rules.columns.modifiers import is_anothers
from opsgraph.importers.rules.columns.senses import Senses
from opsgraph.importers.rules.table import Series
from opsgraph.ontology.context import Context


@dataclass(eq=False)
class Party:
    """A column of names: the rows' subject, or others that the rows mention."""

    senses: Senses
    types: tuple[str, ...]
    presumed: str = ""
    single: bool = False  # a cell is one name, whatever commas it holds
    fields: list["Field"] = field(default_factory=list)

    @property
    def column(self) -> Series:
        return self.senses.column

    def take(self, context: Context, senses: Senses, key: str, whose: str = "") -> bool:
        """Makes a column one of its properties, unless it has that already or it is another's."""
        types = tuple(t for t in self.types if key in context.ontology.types[t].properties)
        multiple = any(context.ontology.types[t].properties[key].multiple for t in types)
        if not multiple and any(found.key == key for found in self.fields):
            return False
        if all(is_anothers(senses, type_, key, whose) for type_ in types):
            return False
        self.fields.append(Field(senses, key, types))
        return True


@dataclass(eq=False)
class Field:
    """A column that gives a property."""

    senses: Senses
    key: str
    types: tuple[str, ...] = ()  # those of its party's types that declare it; none: undeclared
    notation: str = ""


@dataclass(eq=False)
class Tie:
    """A relationship between the names of two columns, row by row."""

    near: Party
    far: Party  # its cell is the evidence
    relationship: str
    reverse: bool  # `far` is the start


@dataclass(eq=False)
class Plan:
    type: str
    subject: Party
    columns: list[Senses]
    others: list[Party] = field(default_factory=list)
    ties: list[Tie] = field(default_factory=list)
    unclear: dict[Senses, list[str]] = field(default_factory=dict)  # with what each could mean
    ignored: list[Senses] = field(default_factory=list)
    rows_are_ties: bool = False  # each row is a relationship, and describes neither end

    @property
    def parties(self) -> list[Party]:
        return [self.subject, *self.others]

    @property
    def own_ties(self) -> list[Tie]:
        return [tie for tie in self.ties if tie.near is self.subject]

    @property
    def says_more_than_names(self) -> bool:
        return bool(self.ties or self.subject.fields)

    @property
    def used(self) -> set[Senses]:
        """The columns that give names or properties."""
        parties = self.parties
        return {p.senses for p in parties} | {found.senses for p in parties for found in p.fields}

    @property
    def unplaced(self) -> list[Senses]:
        placed = self.used.union(self.unclear, self.ignored)
        return [senses for senses in self.columns if senses not in placed and senses.cells.sample]

    def own(self, key: str, columns: Iterable[Senses]) -> list[Senses]:
        """Those of these columns whose header does not make the property another thing's."""
        return [senses for senses in columns if not is_anothers(senses, self.type, key, "")]

    def count_specific(self, context: Context) -> int:
        """How many of the subject's properties are signs of its type."""
        declared = context.ontology.types[self.type].properties
        return sum(not declared[found.key].common for found in self.subject.fields)

    def add_field(self, party: Party, senses: Senses, key: str) -> None:
        """For a form, whose columns are gathered one by one."""
        self.columns.append(senses)
        party.fields.append(Field(senses, key, party.types))

    def tie(self, near: Party, senses: Senses, link: LinkSense) -> None:
        far = Party(senses, link.types, link.presumed)
        self.others.append(far)
        self.ties.append(Tie(near, far, link.relationship, link.reverse))

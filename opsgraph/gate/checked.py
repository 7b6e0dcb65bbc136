"""What the gate gives back, and the paths by which claims are named."""

from msgspec import Struct

from opsgraph.claims import Evidence, Extraction, Link, LinkKind, Primitive
from opsgraph.ontology.questions import Question


class Disagreement(Struct, frozen=True):
    """A deterministic reading of the cited text gives another value than the claim."""

    path: str
    claimed: str
    reread: Primitive
    evidence: Evidence


class Checked(Struct, frozen=True):
    extractions: tuple[Extraction, ...]  # in the order given
    questions: tuple[Question, ...] = ()
    disagreements: tuple[Disagreement, ...] = ()
    vouched: tuple[str, ...] = ()  # paths that load on a reviewer's word, not the document's
    link_kinds: frozenset[LinkKind] = frozenset()


def value_path(type_: str, name: str, key: str = "name") -> str:
    return f"{type_}[{name}].{key}"


def link_path(link: Link) -> str:
    return f"{'|'.join(link.types)}[{link.start.name} → {link.end.name}]"

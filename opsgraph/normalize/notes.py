"""What normalising did to a reply. A reply in the shape that was asked for gets no note."""

import reprlib
from typing import Literal

from msgspec import Struct

RepairCode = Literal[
    "text_around",
    "json_syntax",
    "several_blocks",
    "double_encoded",
    "repeated_key",
    "wrapper",
    "type_key",
    "type_inferred",
    "item_shape",
    "nested",
    "property_key",
    "flattened",
    "list_joined",
    "confidence",
    "relationship_shape",
    "relationship_alias",
    "local_id",
    "flipped",
]
OmissionCode = Literal[
    "placeholder",
    "remark",
    "unreadable",
    "no_name",
    "no_type",
    "no_end",
    "too_deep",
    "bad_key",
    "bad_value",
    "link_property",
    "local_id",
]
RejectionCode = Literal["not_json", "other_json", "cut_off", "too_large", "stopped"]

_brief = reprlib.Repr()
_brief.maxlevel, _brief.maxstring = 2, 60


class Repair(Struct, frozen=True, array_like=True):
    code: RepairCode
    detail: str = ""


class Omission(Struct, frozen=True, array_like=True):
    code: OmissionCode
    detail: str = ""


class Rejection(Struct, frozen=True):
    code: RejectionCode
    message: str


class Notes(Struct):
    repairs: list[Repair] = []
    omissions: list[Omission] = []

    def repair(self, code: RepairCode, *about: object) -> None:
        self.repairs.append(Repair(code, " → ".join(map(_brief.repr, about))))

    def omit(self, code: OmissionCode, *about: object) -> None:
        self.omissions.append(Omission(code, ": ".join(map(_brief.repr, about))))

    @property
    def lost_content(self) -> bool:
        """Whether anything left out may have been a fact."""
        harmless = ("placeholder", "remark", "local_id")
        return any(omission.code not in harmless for omission in self.omissions)

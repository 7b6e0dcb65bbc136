"""What all requests and lists have in common."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

from fastapi import Query
from pydantic import BaseModel, ConfigDict, model_validator

PREFIX = "/api/v1"
T = TypeVar("T")

Offset = Annotated[int, Query(ge=0, le=1_000_000_000)]
Limit = Annotated[int, Query(ge=1, le=500)]
Words = Annotated[str, Query(min_length=1, max_length=2000)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _is_text(cls, given: Any) -> Any:
        try:
            json.dumps(given, ensure_ascii=False, default=str).encode()
        except UnicodeEncodeError:
            raise ValueError("a string holds half of a surrogate pair") from None
        return given


@dataclass(frozen=True)
class Page(Generic[T]):
    items: list[T]
    total: int | None  # null where the list has no end, as in search
    next_offset: int | None  # null on the last page


def page_of(everything: Sequence[T], offset: int, limit: int) -> Page[T]:
    return page_at(list(everything[offset : offset + limit]), offset, len(everything))


def page_at(items: list[T], offset: int, total: int) -> Page[T]:
    end = offset + len(items)
    return Page(items, total, end if end < total else None)

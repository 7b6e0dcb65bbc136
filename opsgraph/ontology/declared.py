"""What every part of the ontology's YAML has in common."""

import re
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationInfo

# The embedded engine keeps a label in a file name, which holds 24 Hangul letters.
MAX_IDENTIFIER_BYTES = 72
# A validation context: tests have compiled these patterns, so each command need not.
TESTED = "tested"


def _identifier(text: str) -> str:
    if not re.fullmatch(r"[^\W\d_]\w*", text) or len(text.encode()) > MAX_IDENTIFIER_BYTES:
        raise ValueError(
            f"{text!r} must start with a letter, hold only letters, digits and _, "
            f"and fit in {MAX_IDENTIFIER_BYTES} bytes"
        )
    return text


def _pattern(text: str, info: ValidationInfo) -> str:
    try:
        if info.context != TESTED:
            re.compile(text)
    except re.error as error:
        raise ValueError(f"not a regular expression: {error}") from None
    return text


Identifier = Annotated[str, AfterValidator(_identifier)]
Pattern = Annotated[str, AfterValidator(_pattern)]


class Declared(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

"""What a cell's style does to its text, in any of Excel's own formats."""

from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from opsgraph.importers.readers.excel.numbers import Formatter, format_code, formatter, plain_number
from opsgraph.importers.readers.runs import Text, join_runs

UNCALCULATED = "#UNCALCULATED"
_ERRORS = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!"}


class Look(NamedTuple):
    show: Formatter = plain_number
    struck: bool = False

    def text(self, shown: str) -> Text:
        return Text("", shown) if self.struck else Text(shown)


PLAIN = Look()


def looks_by_style(
    styles: Iterable[tuple[int, int]],
    custom_formats: Mapping[int, str],
    struck_fonts: Container[int],
    from_1904: bool,
) -> dict[int, Look]:
    """The styles that matter, by index. Each is given as (number format id, font id)."""
    looks = (
        Look(formatter(format_code(format_id, custom_formats), from_1904), font in struck_fonts)
        for format_id, font in styles
    )
    return {index: look for index, look in enumerate(looks) if look != PLAIN}


def error_text(code: int) -> str:
    return _ERRORS.get(code, "#N/A")


def tidy(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")


def text_in_fonts(
    text: str, changes: Sequence[tuple[int, int]], struck_fonts: Container[int], look: Look
) -> Text:
    """The binary formats give rich text as (offset, font id) where the font changes."""
    if not changes:
        return look.text(tidy(text).strip())
    starts = [(0, look.struck), *((at, font in struck_fonts) for at, font in changes)]
    spans = pairwise([*starts, (len(text), False)])
    return join_runs([(tidy(text[start:end]), struck) for (start, struck), (end, _) in spans])

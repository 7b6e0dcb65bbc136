"""An xlsx workbook's shared strings, and rich text."""

import re
from dataclasses import dataclass, field
from html import unescape
from typing import IO

from opsgraph.importers.readers.excel.looks import tidy
from opsgraph.importers.readers.excel.sheet_xml import pieces, without_prefixes
from opsgraph.importers.readers.package import Element, parse_xml
from opsgraph.importers.readers.runs import Text, join_runs, superscript

# A plain item's text, or else the XML of any other item.
_ITEM = re.compile(
    r'<si><t(?: xml:space="preserve")?>([^<]*)</t>(?:<phoneticPr[^>]*/>)?</si>'
    r"|<si(?:\s[^>]*)?(?:/>|(?<!/)>(.*?)</si>)",
    re.DOTALL,
)
_OPENING, _EMPTY = re.compile(r"<si[\s/>]"), re.compile(r"<si\s*/>")
_ESCAPED_CHARACTER = re.compile(r"_x(?![Dd][89A-Fa-f])([0-9A-Fa-f]{4})_")
_ENTITY = re.compile(r"&#?\w+;")


@dataclass
class SharedStrings:
    texts: list[str] = field(default_factory=list)
    rich: dict[int, str] = field(default_factory=dict)  # the XML of items with fonts of their own
    struck: set[int] = field(default_factory=set)  # items with a struck run

    def load(self, stream: IO[bytes]) -> None:
        for piece in pieces(stream, b"si"):
            xml = (piece if b"<si>" in piece else without_prefixes(piece)).decode()
            # One item that is miscounted would put the wrong text in every later cell.
            opened, empty = (len(tag.findall(xml)) for tag in (_OPENING, _EMPTY))
            if opened != empty + xml.count("</si>"):
                raise ValueError("the shared strings are damaged")
            items = _ITEM.findall(xml)
            if "&" in xml or "_x" in xml or "\r" in xml:
                texts = [_decoded(_ENTITY.sub(lambda e: unescape(e[0]), t)) for t, _ in items]
            else:
                texts = [text for text, _ in items]
            first = len(self.texts)
            self.texts += map(str.strip, texts)
            for index, (_, item) in enumerate(items, first):
                if item:
                    self._add_rich(index, item)

    def _add_rich(self, index: int, item: str) -> None:
        text = rich_text(parse_item(item.encode()))
        self.texts[index] = text.live or text.struck
        if "<rPr" in item:
            self.rich[index] = item
        if text.struck:
            self.struck.add(index)


def parse_item(content: bytes) -> Element:
    bare = re.sub(rb" \w+:(\w+=)(?=[^<>]*>)", rb" \1", without_prefixes(content))
    return parse_xml(b"<si>%b</si>" % bare)


def is_struck(font: Element) -> bool:
    return any(mark.get("val") not in ("0", "false") for mark in font.iterchildren("{*}strike"))


def rich_text(holder: Element, cell_is_struck: bool = False) -> Text:
    """A run with no font of its own has the cell's. Phonetic guides are left out."""
    runs = []
    for piece in holder.iterchildren("{*}t", "{*}r"):
        text = _decoded((piece.findtext("{*}t") if len(piece) else piece.text) or "")
        font = next(piece.iterchildren("{*}rPr"), None)
        if font is not None and font.find("{*}vertAlign[@val='superscript']") is not None:
            text = superscript(text)
        runs.append((text, cell_is_struck if font is None else is_struck(font)))
    return join_runs(runs)


def _decoded(text: str) -> str:
    if "_x" in text:
        text = _ESCAPED_CHARACTER.sub(lambda code: chr(int(code[1], 16)), text)
    return tidy(text)

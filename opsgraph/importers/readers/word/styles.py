"""What a Word paragraph takes from its style: heading level, list number, strike-through."""

import re
from dataclasses import dataclass, replace

from opsgraph.importers.readers.counting import spell_number
from opsgraph.importers.readers.package import Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

TITLE = 0
_BODY_LEVEL = 10
_HEADING_NAME = re.compile(r"(?:heading|제목) ?([1-9])")


@dataclass(frozen=True)
class Style:
    level: int | None = None  # TITLE, or 1 to 9 for a heading
    list_id: str = "0"
    list_level: int = 0
    struck: bool = False
    hidden: bool = False
    raised: bool = False


def value(parent: Element | None, name: str, default: str = "") -> str:
    found = None if parent is None else parent.find(W + name)
    return default if found is None else found.get(W + "val", default)


def number(parent: Element | None, name: str, default: int) -> int:
    text = value(parent, name)
    return int(text) if text.isdecimal() else default


def is_set(flag: Element) -> bool:
    return flag.get(W + "val") not in ("0", "false", "off")


def with_paragraph_format(style: Style, properties: Element) -> Style:
    if (level := number(properties, "outlineLvl", -1) + 1) and style.level != TITLE:
        style = replace(style, level=level if level < _BODY_LEVEL else None)
    if (listed := properties.find(W + "numPr")) is not None:
        list_id = value(listed, "numId", style.list_id)
        style = replace(style, list_id=list_id, list_level=number(listed, "ilvl", style.list_level))
    return style


def with_run_format(style: Style, properties: Element) -> Style:
    strokes = []
    for setting in properties.iterchildren(
        W + "strike", W + "dstrike", W + "vanish", W + "vertAlign"
    ):
        if setting.tag == W + "vanish":
            style = replace(style, hidden=is_set(setting))
        elif setting.tag == W + "vertAlign":
            style = replace(style, raised=setting.get(W + "val") == "superscript")
        else:
            strokes.append(is_set(setting))
    return replace(style, struck=any(strokes)) if strokes else style


class Styles:
    def __init__(self, root: Element | None = None) -> None:
        found = () if root is None else root.iterfind(W + "style")
        self._definitions = {style.get(W + "styleId", ""): style for style in found}
        self._resolved: dict[str, Style] = {}

    def __getitem__(self, style_id: str) -> Style:
        if style_id not in self._resolved:
            self._resolved[style_id] = Style()  # ends a circle of styles based on each other
            self._resolved[style_id] = self._resolve(style_id)
        return self._resolved[style_id]

    def _resolve(self, style_id: str) -> Style:
        definition = self._definitions.get(style_id)
        name = value(definition, "name", style_id).lower()
        style = self[value(definition, "basedOn")] if style_id else Style()
        if name in ("title", "제목"):
            style = replace(style, level=TITLE)
        elif heading := _HEADING_NAME.fullmatch(name):
            style = replace(style, level=int(heading[1]))
        elif name == "subtitle":
            style = replace(style, level=None)
        for properties in () if definition is None else definition.iterchildren(W + "pPr"):
            style = with_paragraph_format(style, properties)
        for properties in () if definition is None else definition.iterchildren(W + "rPr"):
            style = with_run_format(style, properties)
        return style


@dataclass(frozen=True)
class _Level:
    start: int
    style: str
    pattern: str  # "%1.%2."


@dataclass(frozen=True)
class _List:
    levels: dict[int, _Level]
    counts: dict[int, int]  # shared by all lists with one definition, as Word counts on
    restarts: dict[int, int]  # applied when the list is first used


class Numbering:
    """Counts list items in document order: their numbers are not stored."""

    def __init__(self, root: Element | None = None) -> None:
        self._lists: dict[str, _List] = {}
        if root is None:
            return
        shared: dict[str | None, _List] = {
            definition.get(W + "abstractNumId"): _List(_levels(definition), {}, {})
            for definition in root.iterfind(W + "abstractNum")
        }
        for use in root.iterfind(W + "num"):
            if base := shared.get(value(use, "abstractNumId")):
                restarts = {
                    int(override.get(W + "ilvl", "0")): number(override, "startOverride", 1)
                    for override in use.iterfind(f"{W}lvlOverride[{W}startOverride]")
                }
                levels = base.levels | _levels(use)
                self._lists[use.get(W + "numId", "")] = _List(levels, base.counts, restarts)

    def next_number(self, style: Style) -> str:
        found, depth = self._lists.get(style.list_id), style.list_level
        if found is None or depth not in found.levels:
            return ""
        level, counts = found.levels[depth], found.counts
        counts[depth] = found.restarts.pop(depth, counts.get(depth, level.start - 1) + 1)
        for deeper in [other for other in counts if other > depth]:
            del counts[deeper]
        if level.style in ("bullet", "none"):
            return ""
        return re.sub(r"%(\d)", lambda mark: _spell(found, int(mark[1]) - 1), level.pattern).strip()


def _levels(definition: Element) -> dict[int, _Level]:
    return {
        int(level.get(W + "ilvl", "0")): _Level(
            number(level, "start", 1), value(level, "numFmt"), value(level, "lvlText")
        )
        for level in definition.iter(W + "lvl")
    }


def _spell(found: _List, depth: int) -> str:
    level = found.levels.get(depth)
    return spell_number(found.counts.setdefault(depth, level.start), level.style) if level else ""

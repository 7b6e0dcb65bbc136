"""The text of one Word paragraph, as it stands once tracked changes are accepted."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from opsgraph.importers.readers.package import MC, Element
from opsgraph.importers.readers.runs import Run, superscript
from opsgraph.importers.readers.word.styles import (
    Style,
    Styles,
    W,
    is_set,
    number,
    value,
    with_run_format,
)

_MATH_TEXT = "{http://schemas.openxmlformats.org/officeDocument/2006/math}t"
_RUN, _TEXT, _RUN_FORMAT = W + "r", W + "t", W + "rPr"
_UNSEEN = {W + name for name in ("del", "moveFrom", "pPr", "sdtPr", "sdtEndPr", "rt")}
_CHARACTERS = {W + "tab": "\t", W + "ptab": "\t", W + "br": "\n", W + "cr": "\n"} | {
    W + "noBreakHyphen": "-"
}
_ASIDES = {
    W + name for name in ("drawing", "pict", "object", "footnoteReference", "endnoteReference")
} | {W + "commentReference"}
# The ticks, boxes and arrows of the Wingdings and Symbol fonts, which carry meaning in tables.
_SYMBOLS = {
    "Wingdings": {"FC": "✓", "FB": "✗", "FE": "☑", "FD": "☒", "A8": "☐", "6F": "☐", "6C": "●"}
    | {"E0": "→", "E8": "→", "DF": "←", "E7": "←"},
    "Wingdings 2": {"50": "✓", "4F": "✗", "52": "☑", "54": "☒", "A3": "☐"},
    "Symbol": {"AE": "→", "AC": "←", "AB": "↔", "D6": "✓", "B4": "×", "B3": "≥", "A3": "≤"},
}


def children(holder: Element, *tags: str) -> Iterator[Element]:
    """The children with these tags, seen through content controls and tracked insertions."""
    for child in holder:
        if child.tag in tags:
            yield child
        elif child.tag == MC + "AlternateContent":  # its branches say the same thing
            for branch in islice(child, 1):
                yield from children(branch, *tags)
        elif child.tag not in _UNSEEN and len(child):
            yield from children(child, *tags)


def is_deleted(element: Element | None, properties: str) -> bool:
    marks = (f"{W}{properties}/{W}{mark}" for mark in ("del", "moveFrom"))
    return element is not None and any(element.find(mark) is not None for mark in marks)


def paragraph_runs(
    paragraph: Element, style: Style, styles: Styles, asides: list[Element]
) -> list[Run]:
    """Drawings, notes and comments that are anchored in the paragraph go to `asides`."""
    runs: list[Run] = []
    for run in children(paragraph, _RUN, _MATH_TEXT):
        if run.tag == _MATH_TEXT:
            runs.append((run.text or "", style.struck))
            continue
        look, text = style, ""
        for piece in run:
            if piece.tag == _TEXT:
                text += piece.text or ""
            elif piece.tag == _RUN_FORMAT:
                look = _run_style(piece, style, styles)
            elif not look.hidden or piece.tag == W + "commentReference":
                text += _special(piece, asides)
        if text and not look.hidden:
            runs.append((superscript(text) if look.raised else text, look.struck))
    return runs


def _run_style(properties: Element, style: Style, styles: Styles) -> Style:
    for reference in properties.iterchildren(W + "rStyle"):
        named = styles[reference.get(W + "val", "")]
        if named.struck or named.hidden or named.raised:
            style = replace(named, struck=named.struck or style.struck)
    return with_run_format(style, properties)


def _special(piece: Element, asides: list[Element]) -> str:
    if piece.tag in _ASIDES:
        asides.append(piece)
    elif piece.tag == MC + "AlternateContent":
        return "".join(_special(inner, asides) for branch in islice(piece, 1) for inner in branch)
    elif piece.tag == W + "sym":
        font = _SYMBOLS.get(piece.get(W + "font", ""), {})
        return font.get(piece.get(W + "char", "")[-2:].upper(), "")
    elif piece.tag == W + "ruby":
        return "".join(text.text or "" for text in piece.iterfind(f"{W}rubyBase//{W}t"))
    elif piece.tag == W + "fldChar":
        return _form_field(piece)
    return _CHARACTERS.get(piece.tag, "")


def _form_field(field: Element) -> str:
    """An old-style check box or drop-down list keeps its state in settings, not in text."""
    for box in field.iter(W + "checkBox"):
        states = box.findall(W + "checked") or box.findall(W + "default")
        return "☒" if any(map(is_set, states)) else "☐"
    for choices in field.iter(W + "ddList"):
        chosen = number(choices, "result", int(value(choices, "default", "0")))
        entries = choices.findall(W + "listEntry")[chosen : chosen + 1]
        return "".join(entry.get(W + "val", "") for entry in entries)
    return ""

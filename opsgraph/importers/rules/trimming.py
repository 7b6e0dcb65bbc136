"""Cuts a cell down to the part that states its value."""

import re

_FOOTNOTE_MARK = re.compile(r"(?<=\S)(?:\s*(?:[*†‡※]+\d?|[¹²³⁴⁵⁶⁷⁸⁹]+\)?|\[\d\]|\(?주\d\)))+$")
_UNTIL = re.compile(r"(?<=\d:\d\d)\s*(?:[~∼–—-]|to|until)\s*\d.*", re.DOTALL)
_EMPTY_BOXES, _BOXES = "□☐○", "□☐○■▣☑☒●"
_CHOICE = re.compile(f"([{_BOXES}])([^{_BOXES}]+)")


def without_footnote(text: str) -> str:
    return _FOOTNOTE_MARK.sub("", text.strip())


def chosen(text: str) -> str:
    """The one ticked choice of "☐ High ☑ Low"; nothing if none is ticked, or several."""
    boxes = _CHOICE.findall(text) if text[:1] in _BOXES else []
    if len(boxes) < 2 or not any(box in _EMPTY_BOXES for box, _ in boxes):
        return text
    ticked = [choice.strip(" \n,/") for box, choice in boxes if box not in _EMPTY_BOXES]
    return ticked[0] if len(ticked) == 1 else ""


def without_end(text: str) -> str:
    """The start of "3 May 10:20 ~ 12:00"."""
    return _UNTIL.sub("", text)

"""Text in DrawingML: the paragraphs of a shape, a chart's labels, SmartArt's nodes."""

from collections.abc import Iterator

from opsgraph.importers.readers.counting import spell_number
from opsgraph.importers.readers.draft import Draft
from opsgraph.importers.readers.package import Element, Package, local_name
from opsgraph.importers.readers.runs import (
    Run,
    Text,
    join_lines,
    join_runs,
    numbered,
    superscript,
)

A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"

_NUMBER_STYLES = {
    "alphaLc": "lowerLetter",
    "alphaUc": "upperLetter",
    "romanLc": "lowerRoman",
    "romanUc": "upperRoman",
    "circleN": "decimalEnclosedCircle",
}


def paragraphs(body: Element) -> list[Text]:
    found = []
    counts: dict[int, int] = {}
    for paragraph in body.iter(A + "p"):
        text = join_runs(list(_runs(paragraph)))
        if any(text):
            found.append(numbered(_next_number(paragraph, counts), text))
    return found


def body_text(body: Element) -> Text:
    return join_lines(paragraphs(body))


def _runs(paragraph: Element) -> Iterator[Run]:
    for piece in paragraph.iter("{*}t", A + "br"):
        if piece.tag == A + "br":
            yield "\n", False
            continue
        text = (piece.text or "").replace("_x000B_", "\n")
        style = next(piece.itersiblings(A + "rPr", preceding=True), None)
        if style is None:
            yield text, False
        else:
            raised = style.get("baseline", "0")[:1] not in "0-"
            yield superscript(text) if raised else text, style.get("strike", "no")[:2] != "no"


def _next_number(paragraph: Element, counts: dict[int, int]) -> str:
    """Count this paragraph in its list. `counts` holds the items so far, by level."""
    style = paragraph.find(A + "pPr")
    level = 0 if style is None else int(style.get("lvl", "0"))
    scheme = None if style is None else style.find(A + "buAutoNum")
    for ended in [deeper for deeper in counts if deeper >= level + (scheme is not None)]:
        del counts[ended]
    if scheme is None:
        return ""
    counts[level] = counts.get(level, int(scheme.get("startAt", "1")) - 1) + 1
    kind = scheme.get("type", "")
    number = spell_number(counts[level], _NUMBER_STYLES.get(kind[:7], "decimal"))
    if kind.endswith("ParenBoth"):
        return f"({number})"
    return number + (")" if kind.endswith("ParenR") else "." if kind.endswith("Period") else "")


def add_figures(draft: Draft, package: Package, part: str, holder: Element, place: str) -> None:
    """Add the text of the charts and SmartArt that `holder`, in `part`, refers to."""
    for reference in holder.iter("{*}chart", "{*}relIds", "{*}oleObj", "{*}OLEObject"):
        with draft.isolated(place):
            if local_name(reference) == "chart":
                _add_chart(draft, package, package.target(part, reference), place)
            elif local_name(reference) == "relIds":
                data = package.xml(package.target(part, reference, "dm"))
                for node in data.iterfind(".//{*}pt/{*}t"):
                    draft.add_text(place, body_text(node), "figure")
            else:
                report_embedded_file(draft, place)
                break


def report_embedded_file(draft: Draft, place: str) -> None:
    draft.report_unread(place, "An embedded file was not read. Save it and import it by itself.")


def _add_chart(draft: Draft, package: Package, name: str, place: str) -> None:
    """Titles, series names, categories and text boxes; not the plotted numbers."""
    chart = package.xml(name)
    lines = [body_text(title) for title in chart.iter("{*}rich")]
    for labels in chart.iter("{*}tx", "{*}cat", "{*}strDim"):
        if labels.find("{*}numRef") is None:
            values = labels.iter("{*}v", "{*}pt")
            texts = dict.fromkeys((value.text or "").strip() for value in values)
            lines.append(Text(", ".join(filter(None, texts))))
    for shapes in package.linked(name, "chartUserShapes"):
        lines += paragraphs(package.xml(shapes))
    for line in dict.fromkeys(lines):
        draft.add_text(place, line, "figure")

"""PowerPoint decks. python-pptx parses the slides and gives their placeholders and tables."""

from typing import cast

from pptx.oxml import parse_xml
from pptx.oxml.table import CT_Table

from opsgraph.document import Document, Part, Role
from opsgraph.importers.readers.cells import Cells
from opsgraph.importers.readers.draft import Draft
from opsgraph.importers.readers.drawing.diagram import add_shapes
from opsgraph.importers.readers.drawing.geometry import Transform
from opsgraph.importers.readers.drawing.shapes import Shape, leaves, read_shape, shape_id
from opsgraph.importers.readers.drawing.text import A, add_figures, body_text, paragraphs
from opsgraph.importers.readers.package import Element, Package, local_name
from opsgraph.importers.readers.runs import Text

P = "{http://schemas.openxmlformats.org/presentationml/2006/main}"

_ROLES: dict[str, Role] = {
    "title": "title",
    "ctrTitle": "title",
    "ftr": "margin",
    "hdr": "margin",
    "dt": "margin",
}


def read_powerpoint(package: Package, main: str) -> Document:
    draft = Draft("powerpoint")
    for number, entry in enumerate(package.xml(main).iterfind(f"{P}sldIdLst/{P}sldId"), 1):
        draft.parts.append(Part("slide", f"slide {number}"))
        with draft.isolated(""):
            name = package.target(main, entry)
            _add_slide(draft, package, name)
            _add_remarks(draft, package, name)
    return draft.finish()


def _shapes_of(slide: Element) -> list[tuple[Element, Transform]]:
    trees = slide.iterfind(f"{P}cSld/{P}spTree")
    return [leaf for tree in trees for leaf in leaves(tree, Transform())]


def _placeholder(shape: Element) -> str | None:
    found = next(shape.iter(P + "ph"), None)
    return None if found is None else found.get("type", "body")


def _add_slide(draft: Draft, package: Package, name: str) -> None:
    slide = package.xml(name, parse_xml)
    elements = _shapes_of(slide)
    kinds = {element: _placeholder(element) for element, _ in elements}
    titles = [element for element, kind in kinds.items() if _ROLES.get(kind or "") == "title"]
    heading = " ".join(body_text(titles[0]).live.split()) if titles else ""
    hidden = slide.get("show") in ("0", "false")
    draft.parts[-1] = Part("slide", draft.parts[-1].place, (heading,) if heading else (), hidden)
    shapes: list[Shape] = []
    frames = []
    for element, outer in sorted(elements, key=lambda leaf: leaf[0] not in titles):
        place, kind = f"shape {shape_id(element)}", kinds[element]
        with draft.isolated(place):
            if local_name(element) == "graphicFrame":
                frames.append(element)
            elif kind is None or local_name(element) == "pic":
                shapes.append(read_shape(element, outer, body_text))
            elif kind != "sldNum":
                for line in paragraphs(element):
                    draft.add_text(place, line, _ROLES.get(kind, "body"))
    add_shapes(draft, shapes)
    _add_frames(draft, package, name, frames)
    has_picture = any(local_name(element) == "pic" for element in kinds)
    if has_picture and not frames and not any(body_text(e).live for e in kinds if e not in titles):
        draft.report_unread("", "The slide shows only pictures. Text in pictures is not read.")


def _add_frames(draft: Draft, package: Package, name: str, frames: list[Element]) -> None:
    tables = (table for frame in frames for table in frame.iter(A + "tbl"))
    for number, table in enumerate(tables, 1):
        with draft.isolated(f"table {number}"):
            draft.add_cells(f"table {number}", _table_cells(cast(CT_Table, table)))
    for frame in frames:
        add_figures(draft, package, name, frame, f"shape {shape_id(frame)}")


def _table_cells(table: CT_Table) -> Cells:
    cells = Cells()
    for row, line in enumerate(table.tr_lst, 1):
        for column, cell in enumerate(line.tc_lst, 1):
            if not cell.is_spanned:
                cells.put_text(row, column, body_text(cell))
                cells.merge(row, column, row + cell.rowSpan - 1, column + cell.gridSpan - 1)
    return cells


def _add_remarks(draft: Draft, package: Package, slide: str) -> None:
    for name in package.linked(slide, "notesSlide"):
        with draft.isolated("notes"):
            for element, _ in _shapes_of(package.xml(name)):
                if _placeholder(element) in ("body", None):
                    draft.add_text("notes", body_text(element), "notes")
    for name in package.linked(slide, "comments"):
        with draft.isolated("comments"):
            bodies = package.xml(name).iter(P + "text", "{*}txBody")
            for number, body in enumerate(bodies, 1):
                text = body_text(body) if len(body) else Text((body.text or "").strip())
                draft.add_text(f"comment {number}", text, "comment")

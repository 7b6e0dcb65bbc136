"""What lies on a sheet besides its cells: comments, text boxes, diagrams and charts."""

from opsgraph.importers.readers.draft import Draft
from opsgraph.importers.readers.drawing.diagram import add_shapes
from opsgraph.importers.readers.drawing.geometry import Transform
from opsgraph.importers.readers.drawing.shapes import leaves, read_shape, shape_id
from opsgraph.importers.readers.drawing.text import add_figures, body_text, report_embedded_file
from opsgraph.importers.readers.excel.strings import rich_text
from opsgraph.importers.readers.package import Package
from opsgraph.importers.readers.runs import Text


def add_comments(draft: Draft, package: Package, sheet: str) -> None:
    threads = set()
    with draft.isolated("comments"):
        for name in package.linked(sheet, "threadedComment"):
            for comment in package.xml(name).iter("{*}threadedComment"):
                threads.add(comment.get("ref"))
                text = Text((comment.findtext("{*}text") or "").strip())
                draft.add_text(f"comment on {comment.get('ref')}", text, "comment")
        for name in package.linked(sheet, "comments"):
            for comment in package.xml(name).iter("{*}comment"):
                body = comment.find("{*}text")
                # Each thread has a copy here, for older versions of Excel.
                if body is not None and comment.get("ref") not in threads:
                    draft.add_text(f"comment on {comment.get('ref')}", rich_text(body), "comment")


def add_drawings(draft: Draft, package: Package, sheet: str) -> None:
    for name in package.linked(sheet, "drawing"):
        with draft.isolated("drawing"):
            _add_drawing(draft, package, name)
    if package.linked(sheet, "oleObject", "package"):
        report_embedded_file(draft, "")


def _add_drawing(draft: Draft, package: Package, name: str) -> None:
    shapes = []
    for element, outer in leaves(package.xml(name), Transform()):
        place = f"shape {shape_id(element)}"
        add_figures(draft, package, name, element, place)
        with draft.isolated(place):
            shapes.append(read_shape(element, outer, body_text))
    add_shapes(draft, shapes)

"""Word documents. python-docx parses the parts; their trees are walked directly, for speed."""

from collections import Counter
from dataclasses import dataclass, replace

from docx.oxml.parser import parse_xml

from opsgraph.document import Document, Part, Role
from opsgraph.importers.readers.cells import Cells
from opsgraph.importers.readers.draft import Draft
from opsgraph.importers.readers.drawing.diagram import add_shapes
from opsgraph.importers.readers.drawing.geometry import Transform
from opsgraph.importers.readers.drawing.shapes import leaves, read_shape
from opsgraph.importers.readers.drawing.text import add_figures, report_embedded_file
from opsgraph.importers.readers.limits import check_nesting
from opsgraph.importers.readers.package import Element, Package, local_name
from opsgraph.importers.readers.runs import Text, join_lines, join_runs, numbered
from opsgraph.importers.readers.word.inline import children, is_deleted, paragraph_runs
from opsgraph.importers.readers.word.styles import (
    TITLE,
    Numbering,
    Style,
    Styles,
    W,
    value,
    with_paragraph_format,
)
from opsgraph.importers.readers.word.tables import cell_areas, unfilled_cells

_PARAGRAPH, _TABLE, _IMPORTED = W + "p", W + "tbl", W + "altChunk"
_NOTE_ROLES: dict[str, Role] = {"footnote": "footnote", "endnote": "footnote", "comment": "comment"}


@dataclass(frozen=True)
class _Story:
    """A flow of paragraphs and tables: the body, a header, a note or a text box."""

    part_name: str
    place: str = ""  # empty for the body, whose paragraphs are numbered
    role: Role = "body"
    depth: int = 0


def read_word(package: Package, main: str) -> Document:
    reader = _Reader(package, main)
    reader.add_story(package.xml(main, parse_xml), _Story(main))
    reader.add_loose_comments()
    reader.add_margins()
    return reader.draft.finish()


class _Reader:
    def __init__(self, package: Package, main: str) -> None:
        self.package, self.main = package, main
        self.draft = Draft("word", [Part("section", "opening")])
        self.styles, self.numbering = Styles(), Numbering()
        self.notes: dict[tuple[str, str | None], tuple[str, Element]] = {}
        self.headings: dict[int, str] = {}
        self.counts: Counter[str] = Counter()
        for kind, name in package.links(main).values():
            with self.draft.isolated(kind):
                self._load(kind, name)

    def _load(self, kind: str, name: str) -> None:
        if kind == "styles":
            self.styles = Styles(self.package.xml(name))
        elif kind == "numbering":
            self.numbering = Numbering(self.package.xml(name))
        elif kind in ("footnotes", "endnotes", "comments"):
            for note in self.package.xml(name, parse_xml):
                self.notes[local_name(note), note.get(W + "id")] = (name, note)

    def add_story(self, holder: Element, story: _Story) -> None:
        check_nesting(story.depth)
        for block in children(holder, _PARAGRAPH, _TABLE, _IMPORTED):
            asides: list[Element] = []
            if block.tag == _PARAGRAPH:
                with self.draft.isolated(story.place or "a paragraph"):
                    self._add_paragraph(block, story, asides)
            else:
                asides.append(block)
            self._add_asides(asides, story)

    def add_loose_comments(self) -> None:
        for kind, note_id in list(self.notes):
            if kind == "comment":
                self._add_note(kind, note_id, 0)

    def add_margins(self) -> None:
        start = len(self.draft.blocks)
        self.draft.parts.append(Part("section", "page margins"))
        seen = set()
        for kind, name in sorted(self.package.links(self.main).values(), key=lambda link: link[1]):
            if kind in ("header", "footer"):
                with self.draft.isolated(kind):
                    margin = self.package.xml(name, parse_xml)
                    words = tuple(text.text for text in margin.iter(W + "t")) or name
                    if words not in seen:  # each section repeats the same header
                        seen.add(words)
                        self.add_story(margin, _Story(name, kind, "margin"))
        if len(self.draft.blocks) == start:
            self.draft.parts.pop()

    def _next(self, kind: str) -> str:
        self.counts[kind] += 1
        return f"{kind} {self.counts[kind]}"

    def _paragraph(self, paragraph: Element, asides: list[Element]) -> tuple[Text, Style]:
        properties = paragraph.find(W + "pPr")
        style = self.styles[value(properties, "pStyle")]
        if properties is not None:
            style = with_paragraph_format(style, properties)
        text = join_runs(paragraph_runs(paragraph, style, self.styles, asides))
        if style.list_id == "0" or (not any(text) and is_deleted(properties, "rPr")):
            return text, style
        return numbered(self.numbering.next_number(style), text), style

    def _add_paragraph(self, paragraph: Element, story: _Story, asides: list[Element]) -> None:
        text, style = self._paragraph(paragraph, asides)
        if not any(text):
            return
        role = story.role
        if style.level == TITLE and role == "body":
            role = "title"
        elif style.level and not story.place:
            self._start_section(style.level, " ".join((text.live or text.struck).split()))
            role = "heading"
        self.draft.add_text(story.place or self._next("paragraph"), text, role)

    def _start_section(self, level: int, heading: str) -> None:
        self.headings = {n: text for n, text in self.headings.items() if n < level}
        self.headings[level] = heading
        path = tuple(self.headings.values())
        if not self.draft.blocks:
            self.draft.parts.clear()
        self.draft.parts.append(Part("section", " > ".join(path), path))
        self.counts["paragraph"] = 0

    def _add_asides(self, asides: list[Element], story: _Story) -> None:
        inner = replace(story, depth=story.depth + 1)
        for aside in asides:
            check_nesting(inner.depth)
            name = local_name(aside)
            if name == "tbl":
                self._add_table(aside, inner)
            elif name == "tc":
                self.add_story(aside, replace(inner, place="unfilled field"))
            elif name == "altChunk":
                report_embedded_file(self.draft, story.place)
            elif name.endswith("Reference"):
                self._add_note(name.removesuffix("Reference"), aside.get(W + "id"), inner.depth)
            else:
                with self.draft.isolated("drawing"):
                    self._add_drawing(aside, inner)

    def _add_note(self, kind: str, note_id: str | None, depth: int) -> None:
        if found := self.notes.pop((kind, note_id), None):
            name, note = found
            self.add_story(note, _Story(name, self._next(kind), _NOTE_ROLES[kind], depth))

    def _add_drawing(self, drawing: Element, story: _Story) -> None:
        canvas = next(drawing.iter("{*}wpc", "{*}wgp"), None)
        boxes = list(children(drawing, W + "txbxContent"))
        if canvas is not None and boxes:
            asides: list[Element] = []
            shapes = [
                read_shape(element, outer, lambda shape: self._flat_text(shape, asides))
                for element, outer in leaves(canvas, Transform())
            ]
            add_shapes(self.draft, shapes, self._next("drawing"))
            self._add_asides(asides, story)
        else:
            for box in boxes:
                self.add_story(box, replace(story, place=self._next("text box")))
        for art in drawing.iter("{*}textpath"):
            self.draft.add_text("WordArt", Text(art.get("string", "").strip()), "figure")
        if canvas is not None or not boxes:
            add_figures(self.draft, self.package, story.part_name, drawing, "figure")

    def _flat_text(self, holder: Element, asides: list[Element]) -> Text:
        """A cell's or shape's paragraphs as one text. Its tables go to `asides`."""
        lines = []
        for block in children(holder, _PARAGRAPH, _TABLE, _IMPORTED):
            if block.tag == _PARAGRAPH:
                lines.append(self._paragraph(block, asides)[0])
            else:
                asides.append(block)
        return join_lines(lines)

    def _add_table(self, table: Element, story: _Story) -> None:
        place = self._next("table")
        asides: list[Element] = []
        with self.draft.isolated(place):
            self.draft.add_cells(place, self._table_cells(table, asides))
        self._add_asides(asides, story)

    def _table_cells(self, table: Element, asides: list[Element]) -> Cells:
        cells, prompts = Cells(), unfilled_cells(table)
        for cell, area in cell_areas(table):
            cells.merge(*area)
            if cell in prompts:
                asides.append(cell)
            else:
                cells.put_text(area[0], area[1], self._flat_text(cell, asides))
        return cells

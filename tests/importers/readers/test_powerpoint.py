import pptx
import pytest
from lxml import etree
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.enum.shapes import MSO_CONNECTOR, MSO_SHAPE
from pptx.oxml.ns import qn

from opsgraph.document import arrow_text, box_text
from tests.support.office import (
    altered,
    blank_slide,
    diagrams,
    grids,
    paragraphs,
    parts_of,
    read,
    saved,
    zipped,
)

CM = 360_000
SLIDE = "ppt/slides/slide1.xml"


def emu(*centimetres):
    return [round(length * CM) for length in centimetres]


def box(holder, text, x, y, width=3, height=1, kind=MSO_SHAPE.RECTANGLE):
    shape = holder.shapes.add_shape(kind, *emu(x, y, width, height))
    shape.text = text
    return shape


def bare_text(holder, text, x, y):
    shape = holder.shapes.add_textbox(*emu(x, y, 2, 0.6))
    shape.text = text
    return shape


def line(holder, *points, heads=("tailEnd",), kind=MSO_CONNECTOR.STRAIGHT):
    connector = holder.shapes.add_connector(kind, *emu(*points))
    for end in heads:
        etree.SubElement(connector.line._get_or_add_ln(), qn(f"a:{end}"), type="triangle")
    return connector


def arrows(deck):
    return [arrow_text(d, arrow) for d in diagrams(read(saved(deck))) for arrow in d.arrows]


@pytest.fixture
def pair():
    deck, slide = blank_slide()
    return deck, slide, box(slide, "A", 0, 0), box(slide, "B", 10, 0)


@pytest.mark.parametrize(
    ("heads", "expected"),
    [
        (["tailEnd"], "A → B"),
        (["headEnd"], "B → A"),
        ([], "A — B"),
        (["headEnd", "tailEnd"], "A — B"),
    ],
)
def test_a_glued_connector_points_where_its_head_is(pair, heads, expected):
    deck, slide, first, second = pair
    connector = line(slide, 0, 9, 1, 9, heads=heads)
    connector._connect_begin_to(first, 3)
    connector._connect_end_to(second, 1)
    assert arrows(deck) == [expected]


def test_a_flipped_line_that_merely_touches(pair):
    deck, slide, *_ = pair
    line(slide, 9.8, 0.9, 3.2, 0.1)
    assert arrows(deck) == ["B → A"]


def test_a_line_that_ends_nowhere_joins_nothing(pair):
    deck, slide, *_ = pair
    line(slide, 3, 0.5, 8, 0.5)
    assert arrows(deck) == []
    assert [p.text for p in paragraphs(read(saved(deck)))] == ["A", "B"]


def test_a_rotated_elbow_and_its_label():
    deck, slide = blank_slide()
    box(slide, "A", 7.5, 0), box(slide, "B", -0.5, 7)
    line(slide, 2, 0, 8, 8, kind=MSO_CONNECTOR.ELBOW).rotation = 90
    bare_text(slide, "calls", 6.5, 3.4)
    assert arrows(deck) == ["A → B: calls"]


def test_a_moved_and_scaled_group(pair):
    deck, slide, *_ = pair
    group = slide.shapes.add_group_shape()
    box(group, "C", 40, 40, 6, 2)
    group.left, group.top, group.width, group.height = emu(0, 5, 3, 1)
    line(slide, 1, 1, 1, 5)
    assert arrows(deck) == ["A → C"]


@pytest.mark.parametrize(("rotation", "expected"), [(0, "A → B: feeds"), (180, "B → A: feeds")])
def test_a_block_arrow(pair, rotation, expected):
    deck, slide, *_ = pair
    box(slide, "feeds", 3.2, 0, 6.6, kind=MSO_SHAPE.RIGHT_ARROW).rotation = rotation
    assert arrows(deck) == [expected]


def test_lines_drawn_end_to_end_are_one_arrow(pair):
    deck, slide, *_ = pair
    line(slide, 11, 4, 11, 1)
    line(slide, 1, 1, 1, 4, heads=())
    line(slide, 11, 4, 1, 4, heads=())
    assert arrows(deck) == ["A → B"]


def test_a_filled_label_counts_and_a_legend_stays_text(pair):
    deck, slide, *_ = pair
    line(slide, 3, 0.5, 10, 0.5)
    bare_text(slide, "uses", 5, 0.2).fill.solid()
    line(slide, 0, 12, 1, 12)
    bare_text(slide, "depends on", 1.2, 11.7)
    assert arrows(deck) == ["A → B: uses"]
    assert [p.text for p in paragraphs(read(saved(deck)))] == ["depends on"]


def test_an_icon_is_named_by_its_caption(pair):
    deck, slide, *_ = pair
    box(slide, "", 0.5, 5, 2, 2, MSO_SHAPE.CAN)
    bare_text(slide, "orders", 0.5, 7.1)
    line(slide, 1.5, 1, 1.5, 5)
    assert arrows(deck) == ["A → orders"]


@pytest.mark.parametrize("caption", ["own", "bare", "band"])
def test_frames_enclose_boxes(caption):
    deck, slide = blank_slide()
    box(slide, "Seoul" if caption == "own" else "", 0, 0, 20, 15)
    if caption == "bare":
        bare_text(slide, "Seoul", 0.2, 0.2)
    elif caption == "band":
        box(slide, "Seoul", 0, 0, 20)
    box(slide, "web01", 2, 3, 8, 6), box(slide, "Shop", 3, 5)
    (diagram,) = diagrams(read(saved(deck)))
    found = {box_text(diagram, member) for member in diagram.boxes}
    assert found == {"Seoul", "web01 (inside Seoul)", "Shop (inside web01)"}


def test_title_bullets_table_chart_and_notes():
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text, slide.placeholders[1].text = "Plan", "One\nTwo"
    for bullet in slide.placeholders[1].text_frame.paragraphs:
        etree.SubElement(bullet._p.get_or_add_pPr(), qn("a:buAutoNum"), type="arabicPeriod")
    table = slide.shapes.add_table(2, 2, *emu(0, 0, 4, 2)).table
    table.cell(0, 0).merge(table.cell(0, 1))
    table.cell(0, 0).text, table.cell(1, 1).text = "Hosts", "web01"
    table.cell(1, 1).text_frame.paragraphs[0].runs[0].font._element.set("strike", "sngStrike")
    data = CategoryChartData()
    data.categories = ["East", "West"]
    data.add_series("Load", [1, 2])
    slide.shapes.add_chart(XL_CHART_TYPE.PIE, *emu(0, 5, 4, 4), data)
    slide.notes_slide.notes_text_frame.text = "Say this"
    slide._element.set("show", "0")
    document = read(saved(deck))
    assert (document.parts[0].headings, document.parts[0].hidden) == (("Plan",), True)
    assert [(p.role, p.text) for p in paragraphs(document)] == [
        ("title", "Plan"),
        ("body", "1. One"),
        ("body", "2. Two"),
        ("figure", "Load"),
        ("figure", "East, West"),
        ("notes", "Say this"),
    ]
    assert grids(document)[0].rows == [("Hosts", "Hosts"), ("", "web01")]
    assert grids(document)[0].struck == {(1, 1)}


def test_smart_art():
    deck, _ = blank_slide()
    frame = '<p:graphicFrame><d:relIds xmlns:d="d" r:dm="art"/></p:graphicFrame></p:spTree>'
    link = '<Relationship Id="art" Type="x/diagramData" Target="/art.xml"/></Relationships>'
    data = altered(saved(deck), SLIDE, "</p:spTree>", frame)
    data = altered(data, "ppt/slides/_rels/slide1.xml.rels", "</Relationships>", link)
    text = "<a:p><a:r><a:t>Step</a:t></a:r></a:p>"
    art = f'<m xmlns:a="{deck.element.nsmap["a"]}"><pt><t>{text}</t></pt></m>'
    document = read(zipped(parts_of(data) | {"art.xml": art}))
    assert [(p.role, p.text) for p in document.blocks] == [("figure", "Step")]


def test_a_damaged_slide_costs_only_itself(pair):
    deck, *_ = pair
    deck.slides.add_slide(deck.slide_layouts[0]).shapes.title.text = "Kept"
    document = read(altered(saved(deck), SLIDE, "</p:sld>", ""))
    assert [p.text for p in document.blocks] == ["Kept"]
    assert [(n.kind, n.where) for n in document.notices] == [("unread", "slide 1")]


def test_a_line_that_forks_is_an_arrow_to_each_head():
    deck, slide = blank_slide()
    for name, x, y in (("A", 0, 4), ("B", 10, 0), ("C", 10, 4), ("D", 10, 8)):
        box(slide, name, x, y)
    line(slide, 3, 4.5, 6, 4.5, heads=())
    line(slide, 6, 0.5, 6, 8.5, heads=())
    for y in (0.5, 4.5, 8.5):
        line(slide, 6, y, 10, y)
    assert sorted(arrows(deck)) == ["A → B", "A → C", "A → D"]


def test_a_fork_with_several_tails_and_heads_is_no_arrow():
    deck, slide = blank_slide()
    line(slide, 6, 0, 6, 9, heads=())
    for name, y in (("A", 1), ("B", 5)):
        box(slide, name, 0, y)
        line(slide, 3, y + 0.5, 6, y + 0.5, heads=())
        box(slide, name * 2, 10, y + 2)
        line(slide, 6, y + 2.5, 10, y + 2.5)
    assert arrows(deck) == []

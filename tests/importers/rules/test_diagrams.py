import pytest

from opsgraph.document import Arrow, Box, Diagram, Document, Paragraph, Part
from tests.support.layouts import read


def slide(boxes, arrows=(), title="Overview", legend=""):
    diagram = Diagram(0, "diagram", tuple(Box("shape", *box) for box in boxes), tuple(arrows))
    blocks = (diagram, Paragraph(0, "text", legend)) if legend else (diagram,)
    return read(Document("powerpoint", (Part("slide", "slide 1", (title,)),), blocks))


def arrow(label="", directed=True, **details):
    return slide([("Shop",), ("Pay",)], [Arrow("arrow", 0, 1, label, directed)], **details)


def test_a_plain_arrow_is_a_candidate_both_ways_and_the_model_sees_it_too():
    result = arrow().result
    links = result.extractions[0].relationships
    assert [(link.start.name, link.types, link.fallback) for link in links] == [
        ("Shop", ("RUNS_ON", "DEPENDS_ON"), False),
        ("Pay", ("RUNS_ON", "DEPENDS_ON"), True),
    ]
    assert (links[0].start.types, result.read_blocks) == ((), set())


@pytest.mark.parametrize(
    ("label", "edge"),
    [
        ("calls", "Shop DEPENDS_ON Pay"),
        ("HTTPS 443", "Shop DEPENDS_ON Pay"),
        ("잔액 조회", "Shop DEPENDS_ON Pay"),
        ("used by", "Pay DEPENDS_ON Shop"),
        ("hosts", "Pay RUNS_ON Shop"),
        ("장애 시 전환", "Shop FAILS_OVER_TO Pay"),
        ("if it fails", "Shop FAILS_OVER_TO Pay"),
        ("manual failover", "Shop FAILS_OVER_TO Pay"),
    ],
)
def test_a_label_says_which_relationship(label, edge):
    assert arrow(label).edges == {edge}


@pytest.mark.parametrize(
    "label", ["replicates to", "no longer calls", "호출 예정", "calls (planned)", "호출 안 함"]
)
def test_an_unknown_or_denying_label_gives_no_edge_and_is_reported(label):
    outcome = arrow(label)
    assert outcome.result.extractions == []
    assert label in outcome.result.tables[0].note


@pytest.mark.parametrize(
    ("details", "edges"),
    [
        ({"legend": "Legend: arrow = fails over to"}, {"Shop FAILS_OVER_TO Pay"}),
        ({"legend": "A → B: B depends on A"}, {"Pay DEPENDS_ON Shop"}),
        ({"legend": "→ data flow"}, set()),
        ({"title": "DR 구성"}, {"Shop RUNS_ON/DEPENDS_ON/FAILS_OVER_TO Pay"}),
        ({"title": "To-be architecture"}, set()),
        ({"directed": False}, {"Shop RUNS_ON Pay"}),
    ],
)
def test_the_slide_says_what_a_plain_arrow_means(details, edges):
    assert arrow(**details).edges == edges


def test_a_box_is_in_every_frame_around_it():
    edges = slide([("Slough",), ("DMZ", 0), ("web01\n10.0.0.1", 1), ("web02 (planned)", 1)]).edges
    assert "web01 RUNS_ON/MEMBER_OF/LOCATED_IN Slough" in edges
    assert not any("web02" in edge for edge in edges)


@pytest.mark.parametrize(
    ("label", "details", "edges"),
    [
        ("refunds", {"title": "Service dependencies"}, {"Shop DEPENDS_ON Pay"}),
        ("수수료 정산", {"legend": "화살표: 호출 방향"}, {"Shop DEPENDS_ON Pay"}),
        ("refunds", {"legend": "Read each arrow as “needs”."}, {"Shop DEPENDS_ON Pay"}),
        ("refunds", {"legend": "In this picture an arrow means calls"}, {"Shop DEPENDS_ON Pay"}),
        ("refunds", {"legend": "Note: all solid lines mean depends on"}, {"Shop DEPENDS_ON Pay"}),
        ("refunds", {"legend": "이 그림에서 화살표는 의존 관계"}, {"Shop DEPENDS_ON Pay"}),
        ("refunds", {"legend": "The old signing key needs rotation"}, set()),
        ("refunds", {"legend": "Arrows show dependencies"}, {"Shop DEPENDS_ON Pay"}),
        ("refunds", {}, set()),
        ("nightly copy", {"title": "Service dependencies"}, set()),
        ("정산 안 함", {"legend": "화살표: 호출 방향"}, set()),
        ("heartbeat", {"title": "Failover"}, set()),
    ],
)
def test_a_label_that_tells_a_purpose_takes_the_slides_meaning(label, details, edges):
    assert arrow(label, **details).edges == edges


def test_a_sample_arrow_is_a_legend():
    boxes = [("a01",), ("a02",), ("Key",), ("fails over to",)]
    assert "a01 FAILS_OVER_TO a02" in slide(boxes, [Arrow("", 0, 1), Arrow("", 2, 3)]).edges


def test_a_plain_arrow_may_mean_what_all_the_labelled_ones_do():
    arrows = [Arrow("", 0, 1, "절체"), Arrow("", 2, 3, "failover"), Arrow("", 4, 5)]
    edges = slide([(f"a0{number}",) for number in range(6)], arrows).edges
    assert "a04 RUNS_ON/DEPENDS_ON/FAILS_OVER_TO a05" in edges


def test_an_unknown_label_on_a_failover_slide_is_no_failover():
    assert arrow("heartbeat", title="Failover pairs").edges == set()

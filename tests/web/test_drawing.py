from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from opsgraph.web.diagram import HEIGHT, QUERY_PARTS, query_diagram
from opsgraph.web.pictures import runs

quick = settings(derandomize=True, deadline=None, max_examples=60)
ends = st.integers(0, 7)


def edges(pairs):
    return [[{"kind": "edge", "type": "R", "from": f"T:{a}", "to": f"T:{b}"}] for a, b in pairs]


@quick
@given(st.sets(st.tuples(ends, ends), min_size=1))
def test_any_graph_is_drawn_whole_and_no_boxes_overlap(pairs):
    diagram = query_diagram(edges(sorted(pairs)))
    assert len(diagram.arrows) == len(pairs)
    assert len(diagram.boxes) == len({end for pair in pairs for end in pair})
    assert all(a.x != b.x or abs(a.y - b.y) > HEIGHT for a, b in combinations(diagram.boxes, 2))
    assert all(box.y + HEIGHT <= diagram.height for box in diagram.boxes)


def test_a_box_stands_after_all_that_it_points_at():
    diagram = query_diagram(edges([(2, 1), (1, 0), (2, 0)]))
    assert {box.node.name: box.layer for box in diagram.boxes} == {"0": 0, "1": 1, "2": 2}


def test_a_large_result_is_cut_and_says_so():
    diagram = query_diagram(edges((n, 0) for n in range(1, 500)))
    assert (len(diagram.arrows), diagram.is_partial) == (QUERY_PARTS, True)


@quick
@given(st.text("ab 가"), st.lists(st.text("ab 가\n")))
def test_marking_keeps_every_character(line, quotes):
    assert "".join(run.text for run in runs(line, quotes)) == line


def test_only_the_quote_is_marked():
    found = runs("먼저 알린다. web01은 128GB다. 끝.", ["web01은 128GB다."])
    assert [run.text for run in found if run.is_marked] == ["web01은 128GB다."]

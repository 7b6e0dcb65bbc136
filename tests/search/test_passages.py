from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from opsgraph.document import Arrow, Box, Diagram, Document, Merge, Part
from opsgraph.search.hits import Stored
from opsgraph.search.passages import WINDOW_BYTES, cut, windows
from tests.support.search import grid_document, hosts, reading, sheet

seeded = settings(derandomize=True, deadline=None)


def lines(document, tables):
    return [
        (Stored(1, content, place).hit(offset), content.wants_vector)
        for content, place in cut(document, tables)
        for offset in range(len(content.rows))
    ]


def test_titles_side_notes_and_footnotes_are_passages_of_their_own():
    rows = [("Assets",) * 3, ("Host", "IP", ""), ("web01", "", "ask Kim"), ("* as of May", "", "")]
    document = grid_document(rows, merges=(Merge(0, 0, 0, 2),))
    found = lines(document, [reading(("Host", "IP"), 2, 2)])
    assert {hit.text: (hit.row, vector) for hit, vector in found} == {
        "Assets": (0, True),
        "Host | IP": (1, True),
        "Host: web01": (2, False),
        "ask Kim": (2, True),
        "* as of May": (3, True),
    }
    assert all(hit.where == document.where(hit.block, hit.row) for hit, _ in found)


def test_rows_that_are_no_entities_want_a_vector_each():
    for outcome in ("untyped", "rejected", "withheld"):
        found = lines(*sheet(("Code", "Means"), [("E1", "late"), ("E2", "lost")], outcome))
        embedded = [hit.text for hit, vector in found if vector]
        assert embedded == ["Code: E1 | Means: late", "Code: E2 | Means: lost", "Code | Means"]


def test_struck_text_says_so():
    document = grid_document([("Host",), ("old",), ("new",)], struck=frozenset({(1, 0)}))
    places = [hit.where for hit, _ in lines(document, [reading(("Host",), 1, 2)])]
    assert places[:2] == ["Sheet1, row 2, struck through", "Sheet1, row 3"]


def test_a_diagram_gives_its_arrows_and_boxes():
    boxes = (Box("shape 1", "Shop"), Box("shape 2", "Pay", frame=0))
    diagram = Diagram(0, "", boxes, (Arrow("shape 3", 0, 1, "REST"),))
    document = Document("powerpoint", (Part("slide", "slide 1"),), (diagram,))
    assert [(hit.text, hit.row, hit.where) for hit, _ in lines(document, [])] == [
        ("Shop → Pay: REST", 0, "slide 1, shape 3"),
        ("Shop", None, "slide 1, shape 1"),
        ("Pay (inside Shop)", None, "slide 1, shape 2"),
    ]


def test_an_inserted_row_changes_only_the_groups_near_it():
    def groups(rows):
        return {tuple(content.rows) for content, _ in cut(*sheet(("a", "b", "c"), rows))}

    rows = hosts(3000)
    assert len(groups([*rows[:50], ("new", "", ""), *rows[50:]]) - groups(rows)) <= 3


_AREA = st.tuples(
    *[st.integers(0, 6)] * 4,
    st.sampled_from(["table", "transposed", "relationships", "matrix", "form"]),
    st.sampled_from(["read", "untyped"]),
)


@seeded
@given(st.lists(_AREA, max_size=3))
def test_every_cell_is_in_a_passage_wherever_the_tables_lie(areas):
    rows = [[f"r{row}c{column}" for column in range(5)] for row in range(6)]
    tables = [
        replace(reading(["h"] * width, top, bottom, left, outcome), layout=layout)
        for top, bottom, left, width, layout, outcome in areas
    ]
    found = lines(grid_document(rows), tables)
    for number, row in enumerate(rows):
        text = " ".join(hit.text for hit, _ in found if hit.row == number)
        assert all(cell in text for cell in row)


@seeded
@given(
    st.lists(
        st.sampled_from(["word ", "서버를 ", "10.0.0.5 ", "end. ", "\n", "x " * 150, "가 " * 90])
    )
)
def test_windows_fit_the_model_and_keep_every_word_whole(words):
    text = "".join(words)
    pieces = windows(text)
    assert " ".join(pieces).split() == text.split()
    assert all(len(piece.encode()) <= WINDOW_BYTES for piece in pieces)

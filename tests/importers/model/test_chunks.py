import random

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from opsgraph.document import Arrow, Box, Diagram, Document, Grid, Merge, Paragraph, Part
from opsgraph.importers.model.chunks import MAX_CHUNK_BYTES, chunks_of, halves


def word(*sections):
    """Each section is its heading path, then paragraphs as text or blocks."""
    parts, blocks = [], []
    for index, (headings, *contents) in enumerate(sections):
        parts.append(Part("section", " > ".join(headings), headings))
        blocks += [Paragraph(index, "heading", text, "heading") for text in headings[-1:]]
        for found in contents:
            block = Paragraph(0, "paragraph", found) if isinstance(found, str) else found
            blocks.append(replace(block, part=index))
    return Document("word", tuple(parts), tuple(blocks))


def table(*rows, **more):
    columns = list(range(1, len(rows[0]) + 1))
    return Grid(0, "table 1", list(rows), list(range(1, len(rows) + 1)), columns, **more)


def sentence(chance):
    return " ".join(f"w{chance.randrange(9999)}" for _ in range(chance.randrange(10, 90))) + " ok."


def manual(sections, paragraphs):
    chance = random.Random(1)
    return [
        [(f"Chapter {n // 10}", f"Section {n}"), *(sentence(chance) for _ in range(paragraphs))]
        for n in range(sections)
    ]


def keys(document, read=frozenset()):
    return {chunk.key for chunk in chunks_of(document, read)}


def test_a_short_document_is_one_tidied_chunk():
    [chunk] = chunks_of(word([(), "ｗｅｂ01 is up.\nSo is web02.", "공 급 가 액 18,000 원"]))
    assert chunk.text == "web01 is up.\nSo is web02.\n공급가액 18,000원"
    assert chunk.blocks == (0, 1)


def test_small_sections_share_a_chunk_under_their_headings():
    [chunk] = chunks_of(word([("A",), "one"], [("A", "B"), "two"], [("C",), "three"]))
    assert chunk.text == "# A\none\n\n## B\ntwo\n\n# C\nthree"
    assert chunk.where == "A to C"


def test_excel_is_never_sent():
    assert chunks_of(Document("excel", (Part("sheet", "S"),), (Paragraph(0, "", "note"),))) == []


def test_struck_text_margins_and_hidden_slides_stay_out():
    document = word(
        [(), "kept", Paragraph(0, "", "old", struck=True), Paragraph(0, "", "p. 1", "margin")],
        [(), table(("Host", "Use"), ("a1", "old"), ("b1", "web"), struck={(1, 0), (1, 1)})],
        [("Hidden",), "unseen", table(("x", "y"), ("1", "2"))],
    )
    parts = (*document.parts[:2], replace(document.parts[2], hidden=True))
    texts = [chunk.text for chunk in chunks_of(replace(document, parts=parts))]
    assert texts == ["kept", "[table]\nHost | Use\nb1 | web"]


def test_a_diagram_is_sent_as_structure():
    boxes = (Box("", "Zone A"), Box("", "Billing", frame=0), Box("", "Ledger"))
    diagram = Diagram(0, "", boxes, (Arrow("", 1, 2, "JDBC"),))
    [chunk] = chunks_of(word([("Map",), diagram, Paragraph(0, "", "Draft.", "notes")]))
    assert chunk.text.splitlines() == [
        *("# Map", "[diagram]", "Zone A", "Billing (inside Zone A)", "Billing → Ledger: JDBC"),
        *("[notes]", "Draft."),
    ]


def test_every_chunk_of_a_long_table_has_its_header():
    rows = [(f"host{n}", "x" * 60) for n in range(600)]
    grid = table(("Hosts", "Hosts"), ("Name", "Use"), *rows, merges=(Merge(0, 0, 0, 1),))
    chunks = chunks_of(word([("Annex",), grid]))
    assert len(chunks) > 2
    assert all(c.text.startswith("# Annex\n[table]\nHosts\nName | Use\nhost") for c in chunks)
    assert [line for c in chunks for line in c.text.splitlines()[4:]] == list(map(" | ".join, rows))


def test_what_rules_read_drops_chunks_but_moves_no_boundary():
    document = word([("A",), "one", table(("a", "b"), ("1", "2")), "two"])
    prose, grid = chunks_of(document)
    assert chunks_of(document, {1, 2}) == [prose]
    assert chunks_of(document, {1, 3}) == [grid]
    assert chunks_of(word([("Only",)], [("headings",)])) == []


def test_keys_do_not_depend_on_places():
    document = word([("A",), "one"])
    moved = replace(document, parts=(Part("slide", "slide 9", ("A",)),))
    assert keys(document) == keys(moved) != keys(word([("B",), "one"]))


def test_an_edit_to_a_long_manual_changes_one_or_two_chunks():
    sections, chance = manual(200, 6), random.Random(2)
    before = keys(word(*sections))
    for _ in range(15):
        edited = [list(section) for section in sections]
        chance.choice(edited).insert(chance.randrange(1, 7), sentence(chance))
        assert 1 <= len(keys(word(*edited)) - before) <= 2
    assert 20 < len(before) < 60


def test_an_edit_to_text_without_headings_stays_local():
    chance = random.Random(3)
    paragraphs = [sentence(chance) for _ in range(1000)]
    before = keys(word([(), *paragraphs]))
    assert len(keys(word([(), "A new opening.", *paragraphs])) - before) <= 2


def test_repeated_text_and_endless_paragraphs_are_cut_to_size():
    for document in (word([(), *["Same again."] * 9000]), word([(), "가" * 40_000])):
        sizes = [len(chunk.text.encode()) for chunk in chunks_of(document)]
        assert 3 < len(sizes) < 20
        assert max(sizes) <= MAX_CHUNK_BYTES


def test_halves_keep_headings_and_end_at_a_sentence():
    [chunk] = chunks_of(word([("A",), "1. Stop web01. Its address is 10.0.0.5."]))
    first, second = halves(chunk)
    assert (first.text, second.text) == ("# A\n1. Stop web01.", "# A\nIts address is 10.0.0.5.")
    assert halves(first) == halves(second) == ()


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.lists(st.text("ab가. \n", max_size=30), max_size=4), max_size=5))
def test_halving_ends_and_loses_no_text(sections):
    def leaves(chunk):
        return [leaf for half in halves(chunk) for leaf in leaves(half)] or [chunk]

    document = word(*([(f"H{n}",), *texts] for n, texts in enumerate(sections)))
    lines = [x for c in chunks_of(document) for leaf in leaves(c) for x in leaf.text.splitlines()]
    sent = "".join(line for line in lines if not line.startswith("#"))
    assert "".join(sent.split()) == "".join("".join(map("".join, sections)).split())

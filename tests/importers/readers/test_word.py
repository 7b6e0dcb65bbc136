import docx
from docx.oxml.ns import nsdecls

from opsgraph.document import Merge
from opsgraph.importers.readers import plain_text
from tests.support.office import (
    altered,
    grids,
    paragraphs,
    parts_of,
    read,
    saved,
    word_of_xml,
    zipped,
)


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def line(text):
    return f"<w:p>{run(text)}</w:p>"


def cell(text="", layout=""):
    return f"<w:tc><w:tcPr>{layout}</w:tcPr>{line(text)}</w:tc>"


def table(*rows):
    return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in rows) + "</w:tbl>"


def control(content, settings=""):
    return f"<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


def read_body(body):
    return read(saved(word_of_xml(body)))


def test_titles_headings_and_places():
    document = docx.Document()
    for text, level in (("Runbook", 0), ("Recovery", 1), ("Steps", 2)):
        document.add_heading(text, level)
    document.add_paragraph("Restart it.")
    document.add_heading("Contacts", 1)
    found = read(saved(document))
    assert [p.role for p in found.blocks] == ["title", "heading", "heading", "body", "heading"]
    assert found.where(3) == "Recovery > Steps, paragraph 2"
    assert found.parts[-1].headings == ("Contacts",)


def test_steps_have_their_numbers_and_bullets_none():
    document = docx.Document()
    for text, style in (("Stop", "List Number"), ("Note", "List Bullet"), ("Go", "List Number")):
        document.add_paragraph(text, style)
    assert plain_text(read(saved(document))) == "1. Stop\nNote\n2. Go"


def test_levels_of_a_korean_list_restart():
    levels = "".join(
        f'<w:lvl w:ilvl="{n}"><w:numFmt w:val="{style}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for n, (style, text) in enumerate((("decimal", "%1."), ("ganada", "%1-%2)")))
    )
    numbering = (
        f'<w:abstractNum w:abstractNumId="90">{levels}</w:abstractNum>'
        '<w:num w:numId="90"><w:abstractNumId w:val="90"/></w:num></w:numbering>'
    )
    item = (
        '<w:p><w:pPr><w:numPr><w:ilvl w:val="{}"/><w:numId w:val="90"/></w:numPr></w:pPr>{}</w:p>'
    )
    data = saved(word_of_xml("".join(item.format(n, run("x")) for n in (0, 1, 1, 0, 1))))
    document = read(altered(data, "word/numbering.xml", "</w:numbering>", numbering))
    assert [p.text for p in document.blocks] == ["1. x", "1-가) x", "1-나) x", "2. x", "2-가) x"]


def test_tracked_changes_are_accepted_and_hidden_text_is_left_out():
    changes = f"<w:del>{run('web01')}</w:del><w:ins>{run('web02')}</w:ins>"
    unseen = f"<w:moveFrom>{run('moved')}</w:moveFrom>{run('hidden', '<w:vanish/>')}"
    rows = table(cell("kept"), "<w:trPr><w:del/></w:trPr>" + cell("gone"))
    document = read_body(f"<w:p>{changes}{run('에서')}{unseen}</w:p>{rows}")
    assert plain_text(document) == "web02에서\nkept"


def test_struck_runs_are_kept_apart():
    mixed = run("Runs on ") + run("web01 ", "<w:strike/>") + run("web02", '<w:strike w:val="0"/>')
    document = read_body(f"<w:p>{mixed}</w:p><w:p>{run('Old', '<w:dstrike/>')}</w:p>")
    assert [(p.text, p.struck) for p in document.blocks] == [
        ("Runs on web02", False),
        ("web01", True),
        ("Old", True),
    ]


def test_content_controls_keep_cells_under_their_header():
    prompt = control(cell("Click to enter"), "<w:showingPlcHdr/>")
    document = read_body(
        table(cell("A") + cell("B") + cell("C"), control(cell("a")) + prompt + cell("c"))
    )
    assert grids(document)[0].rows == [("A", "B", "C"), ("a", "", "c")]
    assert [p.text for p in paragraphs(document)] == ["Click to enter"]


def test_irregular_merges():
    wide, down = '<w:gridSpan w:val="2"/>', "<w:vMerge/>"
    rows = table(
        cell("a", '<w:vMerge w:val="restart"/>') + cell("b", wide),
        cell("", down) + cell("", down) + cell("c"),
        '<w:trPr><w:gridBefore w:val="2"/></w:trPr>' + cell("d"),
    )
    (grid,) = grids(read_body(rows))
    assert grid.rows == [("a", "b", "b"), ("a", "", "c"), ("", "", "d")]
    assert set(grid.merges) == {Merge(0, 0, 1, 0), Merge(0, 1, 0, 2)}


def test_a_nested_table_is_its_own_grid():
    document = read_body(table(f"<w:tc>{line('outer')}{table(cell('inner'))}</w:tc>"))
    assert [(g.place, g.rows) for g in grids(document)] == [
        ("table 1", [("outer",)]),
        ("table 2", [("inner",)]),
    ]


def test_a_text_box_is_read_once_and_apart_from_its_paragraph():
    box = f"<w:pict><v:textbox><w:txbxContent>{line('Boxed')}</w:txbxContent></v:textbox></w:pict>"
    both = f'<mc:Choice Requires="v">{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>'
    body = f"<w:p>{run('Body')}<w:r><mc:AlternateContent>{both}</mc:AlternateContent></w:r></w:p>"
    assert [(p.place, p.text) for p in read_body(body).blocks] == [
        ("paragraph 1", "Body"),
        ("text box 1", "Boxed"),
    ]


def test_old_form_fields_and_symbols():
    field = "<w:r><w:fldChar><w:ffData>{}</w:ffData></w:fldChar></w:r>".format
    choices = '<w:result w:val="1"/><w:listEntry w:val="dev"/><w:listEntry w:val="prod"/>'
    runs = field("<w:checkBox><w:checked/></w:checkBox>") + field(f"<w:ddList>{choices}</w:ddList>")
    tick = '<w:r><w:sym w:font="Wingdings" w:char="F0FC"/></w:r>'
    assert plain_text(read_body(f"<w:p>{runs}{tick}</w:p>")) == "☒prod✓"


def test_comments_footnotes_and_margins():
    document = word_of_xml(f'<w:p>{run("Body")}<w:r><w:footnoteReference w:id="2"/></w:r></w:p>')
    document.add_comment(document.paragraphs[0].runs, "Really?")
    document.sections[0].footer.paragraphs[0].text = "Internal"
    link = '<Relationship Id="n" Type="x/footnotes" Target="notes.xml"/></Relationships>'
    data = altered(saved(document), "word/_rels/document.xml.rels", "</Relationships>", link)
    notes = (
        f'<w:footnotes xmlns:w="{document.element.nsmap["w"]}">'
        f'<w:footnote w:id="2">{line("Since May")}</w:footnote></w:footnotes>'
    )
    found = read(zipped(parts_of(data) | {"word/notes.xml": notes}))
    assert [(p.role, p.text) for p in found.blocks] == [
        ("body", "Body"),
        ("footnote", "Since May"),
        ("comment", "Really?"),
        ("margin", "Internal"),
    ]


def test_a_missing_part_or_an_odd_table_costs_only_itself():
    document = word_of_xml(table(cell("x", '<w:gridSpan w:val="wide"/>')) + line("Body"))
    document.sections[0].header.paragraphs[0].text = "Header"
    parts = parts_of(saved(document))
    del parts["word/header1.xml"]
    found = read(zipped(parts))
    assert plain_text(found) == "Body"
    assert [n.where for n in found.notices] == ["opening, table 1", "page margins, header"]


def test_a_canvas_is_a_diagram():
    def shape(number, text):
        box = f"<s:txbx><w:txbxContent>{line(text)}</w:txbxContent></s:txbx>"
        return f'<s:wsp><s:cNvPr id="{number}"/><s:spPr/>{box}</s:wsp>'

    connector = (
        '<s:wsp><s:cNvPr id="3"/><s:cNvCnPr><a:stCxn id="1"/><a:endCxn id="2"/></s:cNvCnPr><s:spPr>'
        '<a:prstGeom prst="line"/><a:ln><a:tailEnd type="arrow"/></a:ln></s:spPr></s:wsp>'
    )
    canvas = f'<s:wpc xmlns:s="s" {nsdecls("a")}>{shape(1, "A")}{shape(2, "B")}{connector}</s:wpc>'
    document = read_body(f"<w:p><w:r><w:drawing>{canvas}</w:drawing></w:r></w:p>")
    assert plain_text(document) == "A\nB\nA → B"

import json
from urllib.parse import quote

import pytest
from lxml import html

from opsgraph.ledger import resolved
from opsgraph.ontology.questions import KINDS
from opsgraph.web.pages.query import examples
from opsgraph.web.rendering import STATIC
from tests.support.model_server import KEY, ModelServer
from tests.support.service import (
    CERTIFICATES,
    HOSTS,
    HTML,
    bearer,
    client_of,
    fill,
    finished,
    item_about,
    make_token,
    memo,
    open_workspace,
    sheet,
    upload,
)

MARKUP = '<img src=x id="planted">\'&'


def page(client, address, status=200):
    response = client.get(address, headers=HTML)
    assert response.status_code == status, response.text
    return html.fromstring(response.text)


def texts(tree, path):
    return [" ".join(found.text_content().split()) for found in tree.xpath(path)]


def test_an_empty_workspace_says_how_to_start(empty):
    client = client_of(empty)
    for address, words in {
        "/": "No documents yet",
        "/documents": "No documents yet",
        "/review": "Nothing to review",
        "/search?text=a": "No document has these words",
        "/ontology": "No decisions yet",
    }.items():
        assert words in page(client, address).text_content()


def test_the_review_page_marks_the_failing_cell_under_its_header(company, client):
    tree = page(client, f"/review?item={item_about(company, 'held_claim')}")
    assert texts(tree, "//td[contains(@class, 'marked')]") == ["10.0.0.300"]
    assert texts(tree, "//tr[@class='header']/td") == HOSTS[0]


def test_each_kind_of_question_is_shown_and_each_of_its_choices_has_an_effect(empty):
    hosts = [["Hostname", "IP", "Vendor", "Owner"]]
    hosts += [
        [f"db0{n}", f"10.0.0.{n}", "(주)가람" if n % 2 else "가람", "Kim Mina"] for n in range(6)
    ]
    people = [
        ["Name", "Email", "Job title"],
        *(["Kim Mina", f"{a}@example.com", "DBA"] for a in "ab"),
    ]
    incidents = [["Incident ID", "Date", "Affected"], ["INC-1", "03/04/2026", "Mystery"]]
    fill(empty, hosts=hosts, hosts_final=hosts[:-1], people=people, incidents=incidents)
    client, items = client_of(empty), empty.review.items()
    assert {"near_match", "namesake", "replacement", "date_order"} <= {i.cause for i in items}
    for item in items:
        tree = page(client, f"/review?item={item.id}")
        choices = tree.xpath("//button[contains(@class, 'choice')]/@value")
        assert texts(tree, "//table[@class='sheet']"), item.cause
        assert len(choices) >= 2
        for choice in choices:
            effect = client.post("/review/effect", data={"item": item.id, "choice": choice})
            assert 'id="effect"' in effect.text, effect.text


def test_the_models_advice_fills_the_form_and_its_query_is_shown_with_sources(tmp_path):
    advice = {"reason": "They expire.", "target": "Cert", "key": "Serial", "columns": []}
    script = {
        "Which hosts": {"note": "All hosts.", "cypher": "MATCH (s:System) RETURN s.name AS name"},
        "Serial": advice | {"verb": "promote"},
    }
    with (
        ModelServer(script) as model,
        open_workspace(tmp_path, api_key=KEY, api_url=model.url) as w,
    ):
        fill(w, hosts=HOSTS, certificates=CERTIFICATES)
        advised = client_of(w).post(
            "/review/suggest", data={"item": item_about(w, "untyped_table")}
        )
        asked = html.fromstring(client_of(w).post("/ask", data={"question": "Which hosts?"}).text)
        assert w.review.log() == []
    fields = html.fromstring(advised.text).get_element_by_id("promote").fields
    assert (fields["target"], fields["key"]) == ("Cert", "Serial")
    assert texts(asked, "//pre") == [script["Which hosts"]["cypher"]]
    assert "hosts.xlsx · Sheet1, A2" in texts(asked, "//td//summary")


def test_every_cause_has_words_on_the_review_page():
    template = (STATIC.parent / "templates" / "review.html").read_text()
    assert [cause for cause in KINDS if f'"{cause}": (' not in template] == []


def test_a_refused_answer_is_shown_again_as_typed(company, client):
    form = {"item": item_about(company, "untyped_table"), "verb": "promote", "target": "System"}
    refused = client.post("/review/decide", data=form, headers=HTML)
    tree = html.fromstring(refused.text)
    assert "System is a type already" in texts(tree, "//*[@role='alert']")[0]
    assert tree.xpath("//details[@open]//input[@name='target']/@value") == ["System"]


def test_a_header_with_a_line_break_can_be_the_key(empty):
    fill(
        empty,
        table=[["Certificate", "Serial\nnumber", "Expires"], *(r[:3] for r in CERTIFICATES[1:])],
    )
    client = client_of(empty)
    form = page(client, "/review").get_element_by_id("promote")
    form.fields["key"] = form.inputs["key"].value_options[1]
    fields = {
        name: [v for n, v in form.form_values() if n == name] for name, _ in form.form_values()
    }
    assert "+ Certificate S-1" in client.post("/review/effect", data=fields).text


def test_no_effect_is_rehearsed_while_another_command_resolves(company, client):
    form, ledger = (
        {"item": item_about(company, "held_claim"), "verb": "dismiss"},
        company.store.ledger,
    )
    with ledger.resolving():
        with ledger.write() as connection:
            resolved.mark(connection, ["web01"])
        assert client.post("/review/effect", data=form).status_code == 503
    assert "No change to the graph" in client.post("/review/effect", data=form).text


def test_a_second_decision_on_an_item_changes_nothing_and_says_so(company, client):
    form = {"item": item_about(company, "held_claim"), "choice": '{"verb": "dismiss"}'}
    client.post("/review/decide", data=form)
    assert "is decided already" in client.post("/review/decide", data=form).text
    assert sum(made.state == "in_force" for made in company.review.log()) == 1


def test_a_wide_impact_says_that_it_is_cut_and_can_be_followed(empty):
    fill(empty, hosts=[["Hostname", "Location"], *([f"h{n:02}", "Hall A"] for n in range(70))])
    client = client_of(empty)
    cut = page(client, "/entity?name=Hall A")
    assert "More than 50 affected" in cut.text_content()
    whole = page(client, cut.xpath("//a[.='Follow more']/@href")[0])
    assert texts(whole, "//h2")[0] == "70 affected if it fails"


def test_an_unknown_name_is_not_found_and_gets_near_names(client):
    assert texts(page(client, "/entity?name=web0", 404), "//*[@class='chips']/a") == [
        "web01",
        "web02",
    ]


def test_disputed_and_held_values_are_told_from_loaded_ones(company, client):
    with client:
        other = sheet([HOSTS[0][:2], ["web01", "10.9.9.9"]])
        finished(client, upload(client, "other.xlsx", other).headers["location"])
    disputed = texts(
        page(client, "/entity?name=web01"), "//tr[@class='disputed']//*[@class='value']"
    )
    assert sorted(disputed) == ["10.0.0.1", "10.9.9.9"]
    held = texts(page(client, "/entity?name=web02"), "//tr[@class!='loaded']//*[@class='value']")
    assert held == ["10.0.0.300"]
    sides = page(client, f"/review?item={item_about(company, 'conflict')}")
    assert texts(sides, "//td[contains(@class, 'marked')]") == ["10.0.0.1", "10.9.9.9"]


def test_every_example_query_runs(company, client):
    with company.store.ledger.read() as connection:
        offered = list(examples(company.store.rulings(connection).ontology))
    shown = [page(client, f"/query?view=picture&cypher={quote(cypher)}") for _, cypher in offered]
    assert "web01" in texts(shown[1], "//svg//a/title")


def test_a_result_downloads_as_csv_with_formulas_as_text(client):
    cypher = "RETURN '=1+1' AS a, '결제' AS b"
    lines = client.get("/query.csv", params={"cypher": cypher}).content.decode("utf-8-sig")
    assert lines.splitlines() == ["a,b", "'=1+1,결제"]


@pytest.mark.parametrize(
    "value",
    [
        "{kind: 'node', id: 1, type: 2, name: 3}",
        "{kind: 'path', nodes: 'ab', edges: 'a'}",
        "{kind: 'path', nodes: {a: 1, b: 2}, edges: {a: 1}}",
        "{kind: 'edge', type: 'A', from: 'a', to: 'a'}",
        "[[], {}, null, true, 1.5]",
    ],
)
def test_a_map_that_only_looks_like_part_of_a_graph_is_shown(client, value):
    for view in ("table", "picture"):
        assert (
            "1 row" in page(client, f"/query?view={view}&cypher=RETURN {value} AS a").text_content()
        )


@pytest.mark.parametrize(
    ("threshold", "routes"),
    [
        (0.85, ["auto_load", "needs_review", "needs_review"]),
        (0, ["auto_load", "needs_review", "auto_load"]),
        (0.95, ["needs_review"] * 3),
    ],
)
def test_the_gate_runs_at_the_threshold_given(empty, threshold, routes):
    tree = page(client_of(empty), f"/demo/extraction?threshold={threshold}")
    assert texts(tree, "//*[contains(@class, 'route')]") == routes
    assert "12 × 8,000 = 96,000" in tree.text_content()


def test_a_viewer_is_offered_no_change(empty):
    fill(empty, certificates=CERTIFICATES)
    client = client_of(empty, headers=bearer(make_token(empty, "lee", "viewer")))
    for address in ("/review", "/documents", "/document?name=certificates.xlsx"):
        assert page(client, address).xpath("//main//form[@method='post']") == []


def test_documents_text_file_names_and_type_names_stay_text(tmp_path):
    sentence = f"app01 has the role {MARKUP}."
    item = {"name": "app01", "role": MARKUP, "evidence": sentence, "confidence": 0.5}
    reply = json.dumps({"entities": {"System": [item], MARKUP: [item]}})
    with ModelServer(reply) as model, open_workspace(tmp_path, api_key=KEY, api_url=model.url) as w:
        (tmp_path / f"{MARKUP}.docx").write_bytes(memo(sentence))
        w.import_files(tmp_path / f"{MARKUP}.docx", vectors=False)
        fill(w, hosts=[["Hostname", "Role", "Service"], ["app02", MARKUP, "<b id=planted>"]])
        client, name = client_of(w), quote(f"{MARKUP}.docx")
        assert texts(page(client, f"/review?item={item_about(w, 'held_claim')}"), "//mark")
        for address in (
            *(f"/review?item={open_item.id}" for open_item in w.review.items()),
            *("/documents", f"/document?name={name}", f"/document/replies?name={name}"),
            *("/entity?name=app01", "/entity?name=app02", "/search?text=planted"),
            "/query?cypher=MATCH p=()-->() RETURN p",
            "/query?view=picture&cypher=MATCH p=()-->() RETURN p",
        ):
            tree = page(client, address)
            assert "planted" in tree.text_content(), address
            assert tree.xpath("//*[@id='planted']") == [], address


def test_impact_says_what_it_may_lack_and_sets_commands_as_code(client):
    tree = page(client, "/entity?name=web01")
    assert texts(tree, "//p[b='This may not be all.']/code") == ["opsgraph review"]


def test_search_marks_words_in_any_case(client):
    assert set(texts(page(client, "/search?text=WEB01"), "//mark")) == {"web01"}

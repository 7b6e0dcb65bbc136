"""The pages in real Chromium, against the real server."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.service import HOSTS, item_about, listening, make_token, sheet

PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if program is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("No chromium on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="module")
def url(_company):
    with listening(_company) as address:
        yield address


@pytest.fixture
def page(browser, url, company):
    """Fails its test if a script throws or the content security policy refuses something."""
    faults = []
    with browser.new_context(base_url=url, viewport={"width": 1440, "height": 900}) as context:
        context.set_default_timeout(PATIENCE_MS)
        opened = context.new_page()
        opened.on("pageerror", faults.append)
        opened.on("console", lambda said: "Content Security" in said.text and faults.append(said))
        yield opened
    assert faults == []


def rows(workspace, cypher):
    return sorted(workspace.query(cypher).rows)


def press(page, key, until):
    page.wait_for_load_state()
    page.keyboard.press(key)
    expect(page.get_by_role("status")).to_contain_text(until)
    page.wait_for_load_state()  # the new page's scripts move the focus


def choose_file(page, name, host):
    data = sheet([HOSTS[0][:2], [host, "10.0.1.1"]])
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    page.locator("input[type=file]").set_input_files(file)


def test_upload_and_a_taken_name(page, company):
    page.goto("/documents")
    choose_file(page, "신규.xlsx", "app01")
    expect(page.get_by_role("row", name="신규.xlsx loaded")).to_be_visible()
    choose_file(page, "신규.xlsx", "app02")
    page.get_by_role("button", name="It is a new version").click()
    expect(page.get_by_role("row", name="신규.xlsx done")).to_have_count(2)
    choose_file(page, "신규.xlsx", "app03")
    page.get_by_role("button", name="Use this name").click()
    expect(page.get_by_role("row", name="신규 (2).xlsx done")).to_be_visible()
    hosts = rows(company, "MATCH (n:System) WHERE n.name STARTS WITH 'app' RETURN n.name")
    assert hosts == [["app02"], ["app03"]]
    page.get_by_role("link", name="신규.xlsx").click()
    expect(page.locator("main")).to_contain_text("1 removed, 1 added")


def test_a_dropped_file_that_cannot_be_read_says_why(page):
    page.goto("/documents")
    dropped = page.evaluate_handle(
        "() => { const d = new DataTransfer(); d.items.add(new File([], 'a.docx')); return d }"
    )
    page.dispatch_event("#upload", "drop", {"dataTransfer": dropped})
    expect(page.get_by_role("row", name="a.docx failed").first).to_contain_text("empty")


def test_promote_undo_and_reject_by_keyboard(page, company):
    certificates = "MATCH (c:Certificate)-->(s:System) RETURN c.name, s.name"
    page.goto("/review")
    expect(page.locator(".choice").first).to_contain_text("2 entities added, 2 relationships added")
    press(page, "1", until="2 entities added")
    assert rows(company, certificates) == [
        ["pay.example.com", "web02"],
        ["shop.example.com", "web01"],
    ]
    expect(page.locator("h1")).to_contain_text("10.0.0.300")
    press(page, "u", until="Undone: 2 entities removed")
    assert rows(company, certificates) == []
    page.get_by_label("Note for the log").fill("설정값 1")
    page.keyboard.press("Enter")  # which decides nothing
    page.keyboard.press("Escape")
    press(page, "2", until="reject")
    assert [(d.verb, d.why) for d in company.review.log() if d.state != "undone"] == [
        ("reject", "설정값 1")
    ]


def test_promote_with_another_name_key_and_columns(page, company):
    page.goto("/review")
    page.keyboard.press("e")
    page.keyboard.type("인증서")
    form = page.locator("#promote")
    form.get_by_label("Column that names each row").select_option("Serial")
    form.get_by_role("textbox", name="Certificate").fill("domain")
    form.get_by_role("textbox", name="Installed on").fill("SECURES:System")
    expect(form.locator(".effect")).to_contain_text("+ 인증서 S-1")
    press(page, "Enter", until="2 entities added")
    found = rows(company, "MATCH (c:`인증서`)-[:SECURES]->(s) RETURN c.name, c.domain, s.name")
    assert found == [["S-1", "shop.example.com", "web01"], ["S-2", "pay.example.com", "web02"]]


def test_fix_a_value_in_its_cell(page, company):
    page.goto("/review")
    page.keyboard.press("j")
    page.wait_for_url(f"**/review?item={item_about(company, 'held_claim')}")
    page.locator("td.marked").click()
    page.keyboard.type("10.0.0.999")
    expect(page.locator("#correct .effect")).to_contain_text("stays open")
    page.get_by_label("The right value").fill("10.0.0.30")
    press(page, "Enter", until="1 entity changed")
    assert rows(company, "MATCH (s:System {name: 'web02'}) RETURN s.ip") == [["10.0.0.30"]]


def test_review_works_without_scripts(browser, url, company):
    with browser.new_context(base_url=url, java_script_enabled=False) as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.goto("/review")
        page.get_by_role("button", name="Show the effect of 1").click()
        expect(page.locator("#effect")).to_contain_text("2 entities added")
        page.get_by_role("button", name="Decide so").click()
        expect(page.get_by_role("status")).to_contain_text("2 entities added")
    assert rows(company, "MATCH (c:Certificate) RETURN count(c)") == [[2]]


def test_query_as_table_picture_and_csv(page):
    page.goto("/query")
    page.get_by_label("Cypher").fill("MATCH p=(:Service)-[:RUNS_ON]->(h) RETURN h.name AS host, p")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".result tbody tr")).to_have_count(2)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    assert download.value.path().read_text("utf-8-sig").startswith("host,p")
    page.get_by_role("link", name="Picture", exact=True).click()
    expect(page.locator(".diagram .node")).to_have_count(3)
    page.get_by_label("Cypher").fill("MATCH (n) DETACH DELETE n")
    page.get_by_role("button", name="Run").click()
    expect(page.get_by_role("alert")).to_contain_text("only read")


def test_impact_from_a_typed_name_to_a_clicked_node(page):
    page.goto("/")
    page.get_by_label("Entity name").fill("WEB01")
    expect(page.locator("#names option")).to_have_text(["web01"])
    page.keyboard.press("Enter")
    expect(page.locator(".diagram .node title")).to_have_text(["web01", "결제", "주문"])
    expect(page.locator("aside")).to_contain_text("010-0000-1234")
    page.locator(".diagram").get_by_role("link", name="주문").click()
    expect(page.locator("h1")).to_have_text("주문")


def test_moving_the_threshold_runs_the_gate_again(page):
    page.goto("/demo/extraction")
    page.get_by_role("slider").fill("0.5")
    expect(page.locator(".route")).to_have_text(["auto_load", "needs_review", "auto_load"])


def test_sign_in_leads_to_the_page_that_was_asked_for(browser, empty):
    secret = make_token(empty, "kim", "editor")
    with listening(empty) as url, browser.new_context(base_url=url) as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.goto("/review")
        page.get_by_label("Token").fill(secret)
        page.keyboard.press("Enter")
        expect(page.locator("h1")).to_have_text("Nothing to review")
        assert page.evaluate("document.cookie") == ""
        page.get_by_role("button", name="Sign out").click()
        expect(page.locator("h1")).to_have_text("Sign in")


def test_names_are_merged_and_split_on_their_page(page, company):
    hosts = "MATCH (h:System) WHERE h.name STARTS WITH 'web' RETURN h.name"
    page.goto("/entity?name=web02")
    page.get_by_text("This is another name of something").click()
    page.get_by_label("The name that stays").fill("web01")
    press(page, "Enter", "Merged")
    expect(page.locator("h1")).to_have_text("web01")
    assert rows(company, hosts) == [["web01"]]
    press(page, "u", "Undone")

    page.goto("/entity?name=결제")
    page.get_by_text("Two different things have this name").click()
    page.get_by_role("checkbox").last.check()
    page.get_by_role("button", name="Split").click()
    expect(page.get_by_text("2 entities have this name")).to_be_visible()


def test_a_slow_refresh_does_not_replace_a_newer_one(page):
    page.goto("/documents")
    shown = page.evaluate(
        """async () => {
          const { refresh } = await import("/static/fetching.js");
          const { id } = document.querySelector("[data-live]");
          const answers = [];
          window.fetch = () => new Promise((answer) => answers.push(answer));
          const [older, newer] = [refresh(""), refresh("")];
          answers[1](new Response(`<p id="${id}" data-live>newer</p>`));
          await newer;
          answers[0](new Response(`<p id="${id}" data-live>older</p>`));
          await older;
          return document.getElementById(id).textContent;
        }"""
    )
    assert shown == "newer"

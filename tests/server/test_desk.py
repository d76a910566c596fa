"""The desk in a real browser."""

import json
import os
import re
import shutil
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
PATIENCE = 60_000  # milliseconds
KEYS = [
    {"title": "Passkeys", "text": "A passkey keeps a private key on your phone for each login."},
    {
        "title": "A lost phone",
        "text": "Without the phone, the passkey and its private key are gone.",
    },
]
FIREWALL = {
    "title": "On ports",
    "text": "🔥𠮷 The firewall on our router drops packets on closed ports.",
    "comments": ["What about a reverse proxy?", "Thanks!", "I run a reverse proxy too."],
}
DROP = """([name, content]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([content], name));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Chromium on PATH")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def page(browser):
    """Fails its test if a script breaks, the policy is violated or another host is asked for."""
    context = browser.new_context(locale="en-GB", viewport={"width": 1280, "height": 800})
    context.set_default_timeout(PATIENCE)
    page, faults = context.new_page(), []
    page.on("pageerror", faults.append)
    page.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
    page.on("request", lambda r: re.match(r"http(?!://127\.0\.0\.1:)", r.url) and faults.append(r))
    yield page
    context.close()
    assert not faults


@pytest.fixture
def desk(page, client, api):
    """Queues documents and opens the desk."""

    def visit(*documents, view="review"):
        api("POST", "/queue", list(documents))
        page.goto(f"{client.base_url}#{view}")
        if documents and view == "review":
            shows(page, documents[0]["title"])
        return page

    return visit


def drop(page, name, documents):
    content = documents if isinstance(documents, str) else "\n".join(map(json.dumps, documents))
    expect(page.get_by_role("button", name="Choose files")).to_be_visible()
    page.evaluate(DROP, [name, content])


def shows(page, title):
    expect(page.locator(".stage:not([inert]) h1")).to_have_text(title)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def row(page, keyword):
    return page.locator(".row").filter(has=page.locator(".label").get_by_text(keyword, exact=True))


def enter(page, shortcut, text):
    press(page, shortcut)
    page.keyboard.insert_text(text)
    press(page, "Enter")


def test_a_review_by_keyboard_shapes_the_next_item_and_outlives_a_restart(page, running, folder):
    with running(folder) as url:
        page.goto(url)
        drop(page, "keys.jsonl", KEYS)
        shows(page, "Passkeys")
        press(page, "n")
        shows(page, "A lost phone")
        expect(row(page, "passwordless")).to_have_count(0)
        press(page, "p")
        shows(page, "Passkeys")
        first, second, *_ = page.locator(".row .label").all_inner_texts()
        press(page, "a", "x")
        enter(page, "/", "passwordless")
        enter(page, "c", "Security")
        press(page, "Enter")
        shows(page, "A lost phone")
        expect(row(page, "passwordless")).to_contain_text("%")
    with running(folder) as url:
        page.goto(url)
        shows(page, "A lost phone")
        expect(row(page, "passwordless")).to_be_visible()
        page.get_by_role("button", name="Reviewed 1").click()
        shows(page, "Passkeys")
        expect(row(page, first)).to_have_attribute("data-verdict", "accepted")
        expect(row(page, second)).to_have_attribute("data-verdict", "rejected")
        expect(page.get_by_role("combobox", name="Category")).to_have_value("Security")


def test_undo_takes_back_a_mark_and_then_a_save(desk, api):
    page = desk(FIREWALL, KEYS[0])
    accepted = page.locator("[data-verdict=accepted]")
    press(page, "Enter")
    expect(page.locator(".notice")).to_contain_text("Accept, reject or add")
    press(page, "1", "2", "u", "Shift+X")
    expect(accepted).to_have_count(1)
    press(page, "Enter")
    shows(page, "Passkeys")
    [decision] = api("GET", "/decisions")
    assert len(decision["keywords"]) == 1 < len(decision["rejected"])
    press(page, "u")
    shows(page, "On ports")
    expect(accepted).to_have_count(1)
    assert api("GET", "/decisions")[0]["undone"]


def test_completion_places_reasons_and_readers(desk):
    page = desk(FIREWALL)
    row(page, "firewall").click()
    expect(page.locator(".prose mark.current")).to_have_text("firewall")
    assert page.locator(".prose").text_content() == FIREWALL["text"]
    page.locator(".why button").first.click()
    expect(page.get_by_role("dialog")).to_contain_text("firewall")
    press(page, "Escape")
    expect(page.locator("dialog")).to_have_count(0)
    press(page, "/")
    page.keyboard.type("sourd")
    expect(page.get_by_role("option", name="sourdough")).to_be_visible()
    press(page, "ArrowDown", "Enter")
    expect(row(page, "sourdough")).to_have_attribute("data-verdict", "accepted")
    press(page, "r")
    page.locator(".interest .about", has=page.get_by_text("reverse proxy", exact=True)).click()
    expect(page.locator(".comments li")).to_have_text(FIREWALL["comments"][::2])
    expect(page.locator(".reading li").first).to_be_visible()


def test_markup_stays_text_everywhere(desk, api):
    markup = '<img src=x onerror="window.ran=1"><b>bold</b>'
    hostile = {"title": markup, "text": f"A firewall {markup}", "keywords": [markup]}
    api("POST", "/decisions", [hostile | {"id": "<i>", "url": "javascript:ran=1"}], editor=markup)
    page = desk(
        hostile | {"text": f"The firewall {markup}", "comments": [markup], "category": markup}
    )

    def stays_text(*selectors):
        for selector in selectors:
            expect(page.locator(selector).filter(has_text=markup).first).to_be_visible()
        assert page.locator("main img, dialog img, a[href^=javascript]").count() == 0

    stays_text(".caption", ".prose", ".comments li", ".row .label")
    press(page, "r")
    stays_text(".reading li")
    page.get_by_role("link", name="Vocabulary").click()
    page.get_by_role("button", name=f"Rename {markup}").click()
    stays_text(".keywords th", "dialog h2")
    press(page, "Escape")
    page.get_by_role("link", name="Progress").click()
    stays_text(".history .chip", ".history time")
    assert page.evaluate("window.ran") is None


def test_the_vocabulary_is_tidied_and_a_refusal_is_explained(desk, api):
    page = desk(view="vocabulary")
    page.locator(".proposals").get_by_role("button", name="Merge firewalls").click()
    expect(page.locator(".keywords")).to_contain_text("Also: firewalls")
    page.get_by_role("searchbox").fill("sour")
    expect(page.locator("tbody tr")).to_have_count(1)
    page.get_by_role("button", name="Rename sourdough").click()
    for name in ("baking", "levain"):
        page.get_by_label("New name").fill(name)
        press(page, "Enter")
        said = page.get_by_role("alert") if name == "baking" else page.locator(".notice")
        expect(said).to_contain_text("a keyword already" if name == "baking" else "Renamed")
    page.get_by_role("button", name="Block levain").click()
    expect(page.get_by_role("button", name="Unblock levain")).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("button", name="Merge levain").click()
    page.keyboard.insert_text("baking")
    press(page, "Enter")
    expect(page.locator("tbody th")).to_contain_text("baking")
    assert api("GET")["keywords"] == 11


def test_a_pasted_text_is_reviewed_downloaded_charted_and_refitted(desk):
    page = desk()
    page.get_by_role("button", name="Paste a text").click()
    page.get_by_role("textbox", name="Text", exact=True).fill(FIREWALL["text"])
    press(page, "Control+Enter")
    row(page, "firewall").get_by_role("button", name="Accept firewall").click()
    press(page, "Enter")
    page.get_by_role("button", name="Download the results").click()
    page.get_by_label("Format").select_option("jsonl")
    with page.expect_download() as download:
        page.get_by_role("dialog").get_by_role("button", name="Download").click()
    assert json.loads(Path(download.value.path()).read_bytes())["keywords"] == ["firewall"]
    page.get_by_role("link", name="Progress").click()
    expect(page.locator(".bars")).to_contain_text("1 accepted, 0 rejected, 0 added")
    page.get_by_role("button", name="Refit now").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.locator(".facts dd").last).to_have_text("0", timeout=5 * PATIENCE)


def test_a_table_whose_text_has_an_odd_name_can_be_queued(desk):
    page = desk()
    drop(page, "odd.csv", "year,blurbage\n1999,A firewall guards the router\n")
    page.get_by_label("name it").fill("blurbage")
    press(page, "Enter")
    expect(page.locator(".prose")).to_have_text("A firewall guards the router")


def test_a_file_dropped_on_a_long_queue_is_reviewed_in_its_order(desk):
    page = desk(*({"title": f"Old {n}", "text": "A router"} for n in range(150)))
    page.evaluate(DROP, ["keys.jsonl", "\n".join(map(json.dumps, KEYS))])
    shows(page, "Passkeys")
    press(page, "1", "Enter")
    shows(page, "A lost phone")
    expect(page.locator(".queue [aria-current=true]")).to_be_in_viewport()


def test_marks_outlast_a_server_that_is_away(page, running, folder):
    with running(folder) as url:
        page.goto(url)
        drop(page, "one.jsonl", [FIREWALL])
        shows(page, "On ports")
    press(page, "a", "Enter")
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    with running(folder, port=httpx.URL(url).port):
        page.reload()
        expect(page.locator("[data-verdict=accepted]")).to_have_count(1)


def test_it_asks_for_the_token(page, connect, folder):
    page.goto(str(connect(folder, token="sixteen-or-more-letters").base_url))
    for token, then in (("wrong", "That is not the token"), ("sixteen-or-more-letters", "Drop a")):
        page.get_by_label("Token").fill(token)
        press(page, "Enter")
        expect(page.locator("body")).to_contain_text(then)


def test_it_speaks_chinese_and_fits_a_phone(desk):
    page = desk(FIREWALL)
    page.set_viewport_size({"width": 340, "height": 700})
    page.get_by_role("button", name="中文").click()
    for view, sign in (("审核", "保存并继续"), ("词表", "不合并"), ("进展", "上次训练")):
        page.get_by_role("link", name=view).click()
        expect(page.get_by_text(sign)).to_be_visible()
        widths = "[document.documentElement, view].map((each) => each.scrollWidth)"
        assert page.evaluate(widths) == [340, 340]


def test_the_api_docs_load_with_no_network(page, client):
    page.goto(f"{client.base_url}docs")
    expect(page.get_by_text("/v1/detect-language")).to_be_visible()

"""What holds in every view: safety, signing in, both languages and a phone's width."""

import re

import httpx
from playwright.sync_api import expect

TOKEN = "sixteen-or-more-letters"


def test_markup_stays_text_everywhere(visit, api):
    markup = '<img src=x onerror="window.ran=1"><b>bold</b>'
    marked = {"title": markup, "text": f"A firewall {markup}", "keywords": [markup]}
    api("POST", "/decisions", [marked | {"id": "<i>", "url": "javascript:ran=1"}], editor=markup)
    desk = visit(
        marked | {"text": f"The firewall {markup}", "comments": [markup], "category": markup}
    )

    def stays_text(*selectors):
        for selector in selectors:
            expect(desk.locator(selector).filter(has_text=markup).first).to_be_visible()
        assert desk.locator("main img, dialog img, a[href^=javascript]").count() == 0

    stays_text(".caption", ".prose", ".comments li", ".row .label")
    desk.press("r")
    stays_text(".reading li")
    desk.go("Vocabulary")
    desk.button(f"Rename {markup}").click()
    stays_text(".keywords th", "dialog h2")
    desk.press("Escape")
    desk.go("Progress")
    stays_text(".history .chip", ".history time", ".history .subject")
    assert desk.evaluate("window.ran") is None


def test_it_asks_for_the_token_and_again_when_that_changes(sit, running, folder, ports):
    def sign_in(token):
        desk.get_by_label("Token").fill(token)
        desk.press("Enter")

    with running(folder, token=TOKEN) as url:
        desk = sit(url)
        sign_in("wrong")
        expect(desk.get_by_role("alert")).to_have_text("That is not the token.")
        sign_in(TOKEN)
        desk.drop({"one.jsonl": [ports]})
        desk.shows("On ports")
        desk.press("1")
    with running(folder, token=f"new-{TOKEN}", port=httpx.URL(url).port):
        sign_in(f"new-{TOKEN}")
        desk.get_by_role("button", name="Save and next").click()
        expect(desk.notice).to_contain_text("Saved: 1 accepted")


def test_an_unknown_project_is_not_taken_for_another(client, sit):
    desk = sit(f"{client.base_url}?project=sight")
    expect(desk.get_by_role("main")).to_contain_text("no model called “sight”")
    desk.go("site")
    expect(desk.button("Paste a text")).to_be_visible()


def test_it_speaks_chinese_as_does_its_server_and_fits_a_phone(visit, ports):
    desk = visit(ports, viewport={"width": 340, "height": 700})
    desk.button("中文").click()
    for view, sign in (("审核", "保存并继续"), ("进展", "上次训练"), ("词表", "不合并")):
        desk.go(view)
        expect(desk.get_by_text(sign).last).to_be_visible()
        widths = "[document.documentElement, view].map((each) => each.scrollWidth)"
        assert desk.evaluate(widths) == [340, 340]
    desk.button("合并 绿茶").click()
    desk.keyboard.insert_text("红茶")
    desk.press("Enter")
    expect(desk.get_by_role("alert")).to_have_text(re.compile("^[^a-z]*红茶[^a-z]*$"))
    desk.press("Escape")
    desk.drop({"稿件.doc": "x"})
    expect(desk.dialog.locator("li")).to_have_text(
        "稿件.doc：无法识别 'doc' 格式。请另存为 .docx。"
    )


def test_no_name_of_a_view_is_broken_on_a_phone(visit):
    links = visit(viewport={"width": 340, "height": 700}).locator("nav a")
    expect(links.first).to_be_visible()
    lines = """(links) => links.map((link) => {
        const range = new Range();
        range.selectNodeContents(link);
        return range.getClientRects().length;
    })"""
    assert set(links.evaluate_all(lines)) == {1}


def test_on_a_phone_a_notice_hides_no_button_of_the_work(visit, ports, keys):
    desk = visit(ports, *keys, viewport={"width": 390, "height": 700})
    desk.press("1", "Enter")
    desk.shows("Passkeys")
    notice = desk.notice.bounding_box()
    assert notice["y"] + notice["height"] <= desk.get_by_role("main").bounding_box()["y"]


def test_the_api_docs_load_with_no_network(client, sit):
    expect(sit(f"{client.base_url}docs").get_by_text("/v1/detect-language")).to_be_visible()

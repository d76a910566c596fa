"""Tidying the vocabulary."""

from playwright.sync_api import expect

from keywright import Model
from keywright.records import Concept


def test_the_vocabulary_is_tidied_and_a_refusal_is_explained(visit, api):
    desk = visit(view="vocabulary")
    desk.button("Merge firewalls", desk.locator(".proposals")).click()
    expect(desk.locator(".keywords")).to_contain_text("Also: firewalls")
    desk.get_by_role("searchbox").fill("sour")
    expect(desk.locator("tbody mark")).to_have_text(["sour"])
    desk.button("Rename sourdough").click()
    for name in ("baking", "levain"):
        desk.get_by_label("New name").fill(name)
        desk.press("Enter")
        said = desk.get_by_role("alert") if name == "baking" else desk.notice
        expect(said).to_contain_text("a keyword already" if name == "baking" else "Renamed")
    desk.button("Block levain").click()
    expect(desk.notice).to_contain_text("Blocked")
    desk.button("Undo").click()
    expect(desk.button("Block levain")).to_be_visible()
    desk.button("Merge levain").click()
    desk.keyboard.insert_text("baking")
    desk.press("Enter")
    expect(desk.locator("tbody th")).to_contain_text("baking")
    assert api("GET")["keywords"] == 11


def test_the_merge_dialogs_completions_leave_its_buttons_free(visit):
    desk = visit(view="vocabulary", viewport={"width": 390, "height": 700})
    desk.button("Merge compost").click()
    desk.keyboard.insert_text("a")
    expect(desk.get_by_role("option").nth(4)).to_be_attached()
    offers, cancel = desk.locator(".offers").bounding_box(), desk.button("Cancel").bounding_box()
    assert offers["y"] + offers["height"] <= cancel["y"]


def test_search_shows_why_a_row_matched_and_a_keyword_opens_its_documents(folder, visit):
    with Model.open(folder) as model:
        model.train(vocabulary=[Concept("compost", uri="http://example.org/c17")])
    desk = visit(view="vocabulary")
    desk.get_by_role("searchbox").fill("機器學習")
    expect(desk.locator("tbody th")).to_contain_text(["机器学习"])
    desk.get_by_role("searchbox").fill("http://example.org/c17")
    expect(desk.locator("tbody th")).to_have_text(["compostFound as http://example.org/c17"])
    desk.button("Blocked").click()
    expect(desk.locator(".state h2").first).to_contain_text("No blocked keyword has")
    desk.button("firewalls", desk.locator(".proposals")).click()
    desk.button("Rules", desk.dialog).click()
    expect(desk.dialog).to_contain_text("A firewall drops packets.")


def test_declined_proposals_are_shared_and_can_be_restored(visit, api):
    words = [f"{a}{b}ant" for a in "bcdfglmprt" for b in ("ar", "el", "im", "ok", "ux", "yv")]
    api("POST", "/decisions", [{"text": "All", "keywords": [*words, *(f"{w}s" for w in words)]}])
    proposed = len(api("GET", "/keywords/proposals"))
    desk = visit(view="vocabulary")
    desk.button("Show more", desk.locator("section", has_text="Proposed merges")).click()
    expect(desk.locator(".proposals li")).to_have_count(proposed)
    desk.button("Keep apart firewalls").click()
    expect(desk.locator(".proposals li")).to_have_count(proposed - 1)
    colleague = visit(view="vocabulary")
    colleague.button("1 pair kept apart").click()
    colleague.button("Restore firewalls").click()
    expect(desk.button("Keep apart firewalls")).to_be_visible()

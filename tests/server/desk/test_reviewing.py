"""One editor, working through the queue."""

import json
from pathlib import Path

import httpx
from playwright.sync_api import expect

UNDERLINED = """() => [...CSS.highlights.get("telling")].map((place) => {
    const range = new Range();
    range.setStart(place.startContainer, place.startOffset);
    range.setEnd(place.endContainer, place.endOffset);
    return String(range);
})"""


def test_a_review_by_keyboard_shapes_the_next_item_and_outlives_a_restart(
    sit, running, folder, keys
):
    with running(folder) as url:
        desk = sit(url)
        desk.drop({"keys.jsonl": keys})
        desk.shows("Passkeys")
        desk.press("n")
        desk.shows("A lost phone")
        expect(desk.row("passwordless")).to_have_count(0)
        desk.press("p")
        desk.shows("Passkeys")
        first, second, *_ = desk.locator(".row .label").all_inner_texts()
        desk.press("a", "x")
        desk.enter("/", "passwordless")
        desk.enter("c", "Security")
        desk.press("Enter")
        desk.shows("A lost phone")
        expect(desk.row("passwordless")).to_contain_text("%")
    with running(folder) as url:
        desk.goto(url)
        desk.shows("A lost phone")
        expect(desk.row("passwordless")).to_be_visible()
        desk.get_by_role("button", name="Reviewed 1").click()
        desk.shows("Passkeys")
        desk.reload()
        desk.shows("Passkeys")
        expect(desk.listed).to_have_text(["Passkeys"])
        expect(desk.row(first)).to_have_attribute("data-verdict", "accepted")
        expect(desk.row(second)).to_have_attribute("data-verdict", "rejected")
        expect(desk.category).to_have_value("Security")


def test_undo_takes_back_the_visible_marks_and_then_a_save(visit, api, ports, keys):
    desk = visit(ports, *keys)
    desk.press("Enter")
    expect(desk.notice).to_contain_text("Accept, reject or add")
    desk.press("1", "2", "u", "Shift+X")
    expect(desk.accepted).to_have_count(1)
    desk.press("Enter")
    desk.shows("Passkeys")
    desk.press("1", "2", "n")
    desk.shows("A lost phone")
    desk.press("p")
    desk.shows("Passkeys")
    desk.press("u")
    expect(desk.accepted).to_have_count(1)
    desk.reload()
    desk.shows("Passkeys")
    desk.press("u")
    expect(desk.accepted).to_have_count(0)
    [decision] = api("GET", "/decisions", action="review")
    assert len(decision["keywords"]) == 1 < len(decision["rejected"])
    assert not decision["undone"]
    desk.press("u")
    desk.shows("On ports")
    expect(desk.accepted).to_have_count(1)
    assert api("GET", "/decisions")[0]["undone"]


def test_undo_goes_on_after_a_clear(visit, ports, keys):
    desk = visit(ports, *keys)
    desk.press("1", "Enter")
    desk.shows("Passkeys")
    desk.get_by_role("button", name="Reviewed 1").click()
    desk.button("Clear the reviewed items").click()
    desk.button("Clear").click()
    desk.shows("Passkeys")
    expect(desk.dialog).to_have_count(0)
    desk.press("u")
    expect(desk.get_by_role("button", name="Reviewed 1")).to_be_visible()
    desk.shows("Passkeys")
    desk.press("u")
    desk.shows("On ports")


def test_a_saved_review_stands_until_another_is_saved(visit, api, ports):
    desk = visit(ports | {"id": "a", "category": "Garden", "keywords": ["firewall"]})
    desk.press("Enter")
    desk.get_by_role("button", name="Reviewed 1").click()
    desk.get_by_role("button", name="Review again").click()
    desk.button("Reject firewall").click()
    assert api("GET", "/queue")["reviewed"] == 1
    desk.button("Cancel").click()
    expect(desk.accepted).to_have_text(["firewall"])
    desk.press("e", "c", "Backspace", "Enter", "Enter")
    expect(desk.get_by_role("button", name="Review again")).to_be_visible()
    expect(desk.category).to_have_value("")
    document = api("GET", "/document", id="a")
    assert (document["keywords"], document["category"]) == (["firewall"], "")


def test_typed_keywords_are_split_and_a_category_takes_its_usual_spelling(visit, api, ports):
    api("POST", "/decisions", [{"id": "plural", "keywords": ["Paris, Texas"]}])
    desk = visit(ports)
    desk.enter("/", "a, b；c")
    desk.enter("/", "paris, texas")
    desk.enter("c", "garden")
    expect(desk.category).to_have_value("Garden")
    desk.press("/")
    desk.keyboard.insert_text("not entered")
    desk.get_by_role("button", name="Save and next").click()
    expect(desk.notice).to_contain_text("Saved")
    decision = api("GET", "/decisions")[0]
    assert decision["keywords"] == ["a", "b", "c", "Paris, Texas", "not entered"]
    assert decision["category"] == "Garden"


def test_typed_and_imported_keywords_are_highlighted_as_whole_words(visit):
    text = "🔥 In any case, our CAS guards the router's ports in the end, and in the ends."
    desk = visit({"title": "Logins", "text": text, "keywords": ["in any case"]})
    current = desk.locator(".prose mark.current")
    for typed, places in (("in any case", "In any case"), ("in the end", "in the endin the ends")):
        desk.enter("/", typed)
        expect(desk.locator(".row[aria-current=true]")).to_contain_text(typed)
        assert "".join(current.all_text_contents()) == places
    assert desk.locator(".prose").text_content() == text


def test_telling_words_are_underlined_as_whole_words(visit):
    desk = visit({"title": "Logins", "text": "🔥 The port of Portland has a router and portals."})
    desk.row("firewall").click()
    assert sorted(desk.evaluate(UNDERLINED)) == ["port", "router"]


def test_completion_reasons_and_readers(visit, ports):
    desk = visit(ports)
    desk.row("firewall").click()
    expect(desk.locator(".prose mark.current")).to_have_text("firewall")
    desk.locator(".why button").first.click()
    expect(desk.dialog).to_contain_text("firewall")
    desk.press("Escape")
    expect(desk.locator("dialog")).to_have_count(0)
    desk.press("/")
    desk.keyboard.type("sourd")
    expect(desk.get_by_role("option", name="sourdough")).to_be_visible()
    desk.press("ArrowDown", "Enter")
    expect(desk.accepted).to_have_text(["sourdough"])
    desk.press("r")
    desk.locator(".interest .about", has=desk.get_by_text("reverse proxy", exact=True)).click()
    expect(desk.locator(".comments li")).to_have_text(ports["comments"][::2])
    expect(desk.locator(".reading li").first).to_be_visible()


def test_an_interest_lists_the_comments_that_it_counts(connect, folder, trained, sit):
    raising = ["I wrote my firewall in Rust.", "Rust is fast on a router.", "🦀 Is Rust hard?"]
    comments = [*raising, "Rustic routers are fine.", "I bought a rusty one."]
    client = connect(folder, external=trained)
    article = {"title": "Rust", "text": "A firewall in Rust drops packets.", "comments": comments}
    client.post("/api/projects/site/queue", json=[article])
    desk = sit(client.base_url, viewport={"width": 390, "height": 700})
    desk.button("Readers").click()
    interest = desk.locator(".interest .about", has=desk.get_by_text("Rust", exact=True))
    interest.evaluate("(button) => button.scrollIntoView()")
    interest.click()
    expect(interest.locator(".raised")).to_have_text("3")
    expect(desk.locator(".comments li")).to_have_text(raising)
    expect(desk.locator(".comments mark")).to_have_text(["Rust"] * 3)
    expect(desk.locator(".comments li").first).to_be_in_viewport()


def test_outside_reading_with_no_address_opens(connect, trained, tmp_path, sit, ports):
    client = connect(tmp_path / "new", external=trained, create=True)
    client.post("/api/projects/new/queue", json=[ports])
    desk = sit(client.base_url)
    desk.button("Readers").click()
    desk.locator(".reading li", has_text="Outside").get_by_role("button").first.click()
    expect(desk.dialog.locator(".prose")).to_contain_text("firewall")


def test_a_pasted_text_is_reviewed_downloaded_and_charted_in_local_days(visit, api, ports):
    desk = visit()
    desk.button("Paste a text").click()
    desk.get_by_role("textbox", name="Text", exact=True).fill(ports["text"])
    desk.press("Control+Enter")
    desk.button("Accept firewall").click()
    desk.press("Enter")
    desk.button("Download the results").click()
    desk.get_by_label("Format").select_option("jsonl")
    with desk.expect_download() as download:
        desk.button("Download", desk.dialog).click()
    assert json.loads(Path(download.value.path()).read_bytes())["keywords"] == ["firewall"]
    today = "new Date().toLocaleDateString('en', {month: 'short', day: 'numeric'})"
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):  # one is always on another day
        desk = visit(view="progress", timezone_id=zone)
        told = f"{desk.evaluate(today)}: 1 accepted, 0 rejected, 0 added"
        expect(desk.locator(".bars")).to_contain_text(told)


def test_a_long_queue_keeps_the_editors_place(visit, many):
    desk = visit(*many)
    desk.locator(".queue li", has_text="Item 100").click()
    desk.shows("Item 100")
    desk.press("1", "Enter")
    desk.shows("Item 101")
    expect(desk.locator(".queue [aria-current=true]")).to_be_in_viewport()
    count, last = desk.listed.count(), desk.listed.last.inner_text()
    desk.button("Show more").last.click()
    expect(desk.listed).not_to_have_count(count)
    expect(desk.listed.get_by_text(last, exact=True)).to_be_in_viewport()


def test_the_queue_and_the_history_are_searched_and_filtered(visit, api, ports):
    book = "# Bread\n\n## Flour\n\nFlour for the starter.\n\n## 烘焙軟體\n\nThe oven and its crust."
    desk = visit(ports)
    api("POST", "/queue/files", content=book.encode(), name="bread.md", depth=2)
    desk.get_by_label("Source", exact=True).select_option("bread.md")
    expect(desk.listed).to_have_text(["Flour", "烘焙軟體"])
    expect(desk.locator(".queue li .hint").first).to_have_text("bread.md › Bread")
    desk.get_by_role("searchbox").fill("软体")
    desk.shows("烘焙軟體")
    desk.press("Enter", "1", "Enter")
    expect(desk.locator(".stage")).to_contain_text("No item matches")
    api("POST", "/keywords/block", {"keywords": ["compost"]}, editor="Mei")
    desk.go("Progress")
    entries = desk.locator(".history .what")
    desk.get_by_role("searchbox").fill("烘焙")
    expect(entries).to_contain_text(["烘焙軟體bread.md › Bread"])
    expect(entries).to_have_count(1)
    desk.get_by_role("searchbox").fill("")
    desk.get_by_label("Editor", exact=True).select_option("Mei")
    expect(entries).to_have_text(["Blocked “compost”"])


def test_many_sure_items_are_accepted_and_undone_at_once(visit, api, many):
    unsure = {"title": "Walks", "text": "Perhaps we might wander along a quiet river."}
    desk = visit(unsure, *many[:4])
    desk.button("Accept many").click()
    desk.dialog.get_by_label("confidence").select_option("0.5")
    expect(desk.locator(".confident li")).to_have_count(4)
    desk.dialog.get_by_label("Item 2").uncheck()
    desk.button("Accept 3 items").click()
    expect(desk.listed).to_have_text(["Walks", "Item 2"])
    assert all("firewall" in each["keywords"] for each in api("GET", "/decisions", limit=3))
    desk.button("Undo", desk.notice).click()
    expect(desk.listed).to_have_count(5)


def test_marks_outlast_a_server_that_is_away(sit, running, folder, ports):
    with running(folder) as url:
        desk = sit(url)
        desk.drop({"one.jsonl": [ports]})
        desk.shows("On ports")
    desk.press("a", "Enter")
    expect(desk.get_by_role("alert")).to_contain_text("does not answer")
    with running(folder, port=httpx.URL(url).port):
        desk.reload()
        expect(desk.accepted).to_have_count(1)

"""Two editors at one model."""

import re

import pytest
from playwright.sync_api import expect

# The server may still have Tom at the item to which he was first led.
ANOTHER = re.compile("Passkeys|A lost phone")


@pytest.fixture
def pair(visit, ports, keys):
    """Mei and Tom, who have both opened the first item. Tom hears no news of the others."""
    mei = visit(ports | {"id": "ports"}, *keys, editor="Mei")
    tom = visit(editor="Tom")
    tom.route("**/presence?*", lambda route: route.abort())
    tom.locator(".queue li", has_text="On ports").click()
    tom.shows("On ports")
    return mei, tom


def test_editors_are_led_to_different_items_and_see_each_others_work(visit, api, ports, keys):
    mei = visit(ports, *keys, editor="Mei")
    tom = visit(editor="Tom")
    tom.shows("Passkeys")
    expect(tom.locator(".queue li", has_text="On ports")).to_contain_text("Mei")
    mei.press("1", "Enter")
    mei.shows("A lost phone")
    expect(tom.listed).to_have_text(["Passkeys", "A lost phone"])
    tom.press("1")
    first, second = tom.locator(".row .label").all_inner_texts()[:2]
    api("POST", "/keywords/block", {"keywords": [second]})
    expect(tom.row(second)).to_have_count(0)
    expect(tom.accepted).to_have_text([first])
    tom.press("Enter")
    expect(tom.locator(".stage")).to_contain_text("Colleagues have the other items open")
    mei.go("Vocabulary")
    tom.shows("A lost phone")


def test_the_second_to_save_is_told_and_shown_the_firsts_marks(pair, api):
    mei, tom = pair
    mei.button("Reject firewall").click()
    mei.enter("c", "Garden")
    mei.press("Enter")
    mei.shows(ANOTHER)
    tom.button("Accept firewall").click()
    tom.get_by_role("button", name="Save and next").click()
    expect(tom.get_by_role("alert")).to_contain_text("Mei reviewed this item meanwhile")
    expect(tom.rejected).to_have_text(["firewall"])
    expect(tom.locator(".row .label").first).to_have_text("firewall")
    document = api("GET", "/document", id="ports")
    assert (document["rejected"], document["category"]) == (["firewall"], "Garden")

    tom.button("Put mine on top").click()
    tom.press("Enter")
    expect(tom.locator(".banner")).to_contain_text("Reviewed by Tom")
    document = api("GET", "/document", id="ports")
    assert (document["keywords"], document["category"]) == (["firewall"], "Garden")
    tom.press("u")
    expect(tom.notice).to_contain_text("as it was before")
    tom.shows("On ports")
    standing = [d["editor"] for d in api("GET", "/decisions", action="review") if not d["undone"]]
    assert standing == ["Mei"]


def test_undo_leaves_a_colleagues_review_alone(pair, api):
    mei, tom = pair
    mei.press("1", "Enter")
    mei.shows(ANOTHER)
    tom.press("2", "Enter")
    expect(tom.notice).to_contain_text("aved")
    tom.press("u")
    expect(tom.notice).to_contain_text("nothing of yours")
    assert api("GET", "/queue")["reviewed"] == 1


def test_clear_takes_only_what_was_shown_and_can_be_undone(visit, api, many):
    desk = visit(*many[:5])
    desk.button("Clear the waiting items").click()
    expect(desk.dialog).to_contain_text("5 items")
    api("POST", "/queue", many[5:71])
    desk.button("Clear").click()
    expect(desk.dialog).to_have_count(0)
    assert api("GET", "/queue")["waiting"] == 66
    desk.shows("Item 6")
    desk.button("5 cleared").click()
    desk.button("Restore 5 cleared items").click()
    expect(desk.listed).to_have_count(71)


def test_a_row_that_was_merged_away_blocks_nothing(visit, api):
    desk = visit(view="vocabulary")
    expect(desk.button("Block firewalls")).to_be_visible()
    desk.route("**/presence?*", lambda route: route.abort())
    with desk.delaying("/keywords"):
        api("POST", "/keywords/merge", {"keywords": ["firewalls"], "into": "firewall"})
        with desk.expect_response("**/keywords/block?*"):
            desk.button("Block firewalls").click()
    assert api("GET")["blocked"] == 0
    expect(desk.get_by_role("alert")).to_contain_text("firewalls")
    expect(desk.button("Block firewalls")).to_have_count(0)

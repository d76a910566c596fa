"""Quick hands, slow replies and input methods."""

import re

from playwright.sync_api import expect


def double_click(desk, target, effect):
    """The second click comes once the first has had its `effect`, and must change nothing."""
    changes = []
    desk.on(
        "request",
        lambda r: re.search(r"/(review|decline|(un)?block)\?", r.url) and changes.append(r),
    )
    box = target.bounding_box()
    desk.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    for count in (1, 2):
        desk.mouse.down(click_count=count)
        desk.mouse.up(click_count=count)
        effect()
    settle(desk)
    assert len(changes) == 1


def settle(desk):
    """Returns after the page has dealt with a reply that is later than any so far."""
    desk.evaluate("fetch('health').then((reply) => reply.text())")


def test_a_double_click_acts_once(visit, api, many):
    api("POST", "/decisions", [{"text": "Soil", "keywords": ["tomato"]}])
    desk = visit(*(each | {"keywords": ["firewall"]} for each in many[:3]))
    double_click(
        desk, desk.get_by_role("button", name="Save and next"), lambda: desk.shows("Item 2")
    )
    assert api("GET", "/queue")["reviewed"] == 1
    desk.go("Vocabulary")
    proposals = expect(desk.locator(".proposals:not(.declined) li"))
    proposals.to_have_count(2)
    keep_apart = desk.get_by_role("button", name="Keep apart").first
    double_click(desk, keep_apart, lambda: proposals.to_have_count(1))
    unblock = expect(desk.button("Unblock compost"))
    double_click(desk, desk.button("Block compost"), unblock.to_be_visible)
    assert [each["action"] for each in api("GET", "/decisions", limit=2)] == ["block", "decline"]


def test_no_mark_can_be_made_and_lost_during_a_slow_save(visit, api, ports, keys):
    desk = visit(ports, *keys)
    desk.press("1")
    with desk.delaying("/review") as held:
        desk.press("Enter")
        desk.until(lambda: held)
        desk.locator(".row .accept").nth(1).click(force=True)
        desk.press("3", "Enter")
        shown = desk.accepted.all_inner_texts()
    desk.shows("Passkeys")
    assert [each["keywords"] for each in api("GET", "/decisions", action="review")] == [shown]


def test_a_late_completion_keeps_the_choice(visit, ports):
    desk = visit(ports)
    desk.press("/")
    desk.keyboard.insert_text("sou")
    expect(desk.get_by_role("option", name="sourdough")).to_be_visible()
    with desk.expect_response("**/completions?typed=sour&*"), desk.delaying("/completions") as held:
        desk.press("r", "ArrowDown")
        desk.until(lambda: held)
    settle(desk)
    desk.press("Enter")
    expect(desk.accepted).to_have_text(["sourdough"])
    with desk.delaying("/completions"):
        desk.press("/")
        desk.keyboard.insert_text("toma")
        desk.press("ArrowDown", "Enter")
    expect(desk.row("tomatoes")).to_have_attribute("data-verdict", "accepted")


def test_a_late_reply_does_not_replace_a_newer_one(visit, ports, keys):
    desk = visit(ports, *keys)
    with desk.expect_response("**/items/2?*"), desk.delaying("/items/2"):
        desk.locator(".queue li", has_text="Passkeys").click()
        desk.locator(".queue li", has_text="A lost phone").click()
        desk.shows("A lost phone")
    settle(desk)
    desk.shows("A lost phone")


def test_an_input_method_keeps_its_keys(visit, api):
    desk = visit({"title": "茶", "text": "冲泡綠茶的水温不宜太高。"})
    method, asked = desk.context.new_cdp_session(desk.page), []
    desk.on("request", lambda request: "/completions" in request.url and asked.append(request))

    def compose(spelling, *keys):
        ends = {"selectionStart": len(spelling), "selectionEnd": len(spelling)}
        method.send("Input.imeSetComposition", {"text": spelling} | ends)
        for key in keys:
            event = {"type": "rawKeyDown", "key": key, "windowsVirtualKeyCode": 229}
            method.send("Input.dispatchKeyEvent", event)

    desk.press("/")
    compose("cha'wen", "ArrowDown", "Escape", "Enter")
    expect(desk.adding).to_have_value("cha'wen")
    assert not asked
    method.send("Input.insertText", {"text": "茶文"})
    expect(desk.get_by_role("option", name="茶文化")).to_be_visible()
    desk.press("ArrowDown", "Enter", "/")
    compose("bu'yi")
    method.send("Input.insertText", {"text": "不宜，太高"})
    desk.press("Enter")
    expect(desk.locator(".prose mark.current")).to_have_text("太高")
    desk.press("Enter")
    expect(desk.notice).to_contain_text("Saved")
    assert api("GET", "/decisions")[0]["keywords"] == ["茶文化", "不宜", "太高"]

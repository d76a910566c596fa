"""The desk in a real browser."""

import json
import re
from contextlib import contextmanager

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
PATIENCE = 30_000  # milliseconds
DROP = """(files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, content] of files) dataTransfer.items.add(new File([content], name));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


class Desk:
    """What an editor does and sees. All else is asked of the page."""

    def __init__(self, page):
        self.page = page
        self.notice = page.locator(".notice")
        self.dialog = page.get_by_role("dialog").last
        self.accepted = page.locator("[data-verdict=accepted] .label")
        self.rejected = page.locator("[data-verdict=rejected] .label")
        self.listed = page.locator(".queue .caption")
        self.adding = page.get_by_role("combobox", name="Add a keyword")
        self.category = page.get_by_role("combobox", name="Category")

    def __getattr__(self, name):
        return getattr(self.page, name)

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def row(self, keyword):
        label = self.locator(".label").get_by_text(keyword, exact=True)
        return self.locator(".row").filter(has=label)

    def shows(self, title):
        expect(self.locator(".stage:not([inert]) h1")).to_have_text(title)

    def go(self, view):
        self.get_by_role("link", name=view).click()

    def press(self, *keys):
        for key in keys:
            self.keyboard.press(key)

    def enter(self, shortcut, text):
        self.press(shortcut)
        self.keyboard.insert_text(text)
        self.press("Enter")

    def drop(self, files):
        """Drops files, each a text or a list of records by its name."""
        expect(self.locator(".veil")).to_be_attached()
        lines = {
            n: c if isinstance(c, str) else "\n".join(map(json.dumps, c)) for n, c in files.items()
        }
        self.evaluate(DROP, [list(pair) for pair in lines.items()])

    @contextmanager
    def delaying(self, path):
        """Requests for this path wait until the block ends. It gives them as they come."""
        held, pattern = [], re.compile(f"{path}(\\?|$)")
        self.route(pattern, lambda route: held.append(route) if holding else route.continue_())
        holding = True
        yield held
        holding = False
        for route in held:
            route.continue_()

    def until(self, condition):
        for _ in range(PATIENCE // 20):
            if condition():
                return
            self.wait_for_timeout(20)
        pytest.fail("it never happened")


@pytest.fixture(scope="module")
def browser(program):
    chromium = program("chromium")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def sit(browser):
    """Gives a desk in a browser of its own, at an address.

    The test fails if a script breaks, the policy is violated or another host is asked for.
    """
    contexts, faults = [], []

    def sit(url, editor="", **options):
        options.setdefault("reduced_motion", "reduce")  # a spinner would keep a core busy
        options = {"locale": "en-GB", "viewport": {"width": 1280, "height": 800}} | options
        contexts.append(context := browser.new_context(**options))
        context.set_default_timeout(PATIENCE)
        if editor:
            context.add_init_script(f"localStorage['keywright.editor'] = '\"{editor}\"'")
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda say: "Content Security" in say.text and faults.append(say.text))
        page.on(
            "request", lambda r: re.match(r"http(?!://127\.0\.0\.1:)", r.url) and faults.append(r)
        )
        page.goto(str(url))
        return Desk(page)

    yield sit
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def visit(client, api, sit):
    """Queues documents and opens the desk."""

    def visit(*documents, view="review", **options):
        if documents:
            api("POST", "/queue", list(documents))
        desk = sit(f"{client.base_url}#{view}", **options)
        if documents and view == "review":
            desk.shows(documents[0]["title"])
        return desk

    return visit


@pytest.fixture
def ports():
    return {
        "title": "On ports",
        "text": "🔥𠮷 The firewall on our router drops packets on closed ports.",
        "comments": ["What about a reverse proxy?", "Thanks!", "I run a reverse proxy too."],
    }


@pytest.fixture
def keys():
    return [
        {
            "title": "Passkeys",
            "text": "A passkey keeps a private key on your phone for each login.",
        },
        {
            "title": "A lost phone",
            "text": "Without the phone, the passkey and its private key are gone.",
        },
    ]


@pytest.fixture
def many():
    return [{"title": f"Item {n}", "text": f"A firewall guards router {n}."} for n in range(1, 251)]

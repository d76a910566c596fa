import json

from playwright.sync_api import expect


def choose(desk, name, records):
    content = "\n".join(map(json.dumps, records)).encode()
    with desk.expect_file_chooser() as chooser:
        desk.button("A book or export…").click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def test_the_archive_and_then_a_file_are_looked_over(visit):
    desk = visit(view="overview")
    subjects = desk.locator("article .bars b")
    expect(subjects.get_by_text("firewall", exact=True)).to_be_visible()
    text = "Honey ripens in the comb. Bees fan the honey, and the router watches the firewall."
    choose(desk, "bees.jsonl", [{"title": f"<img src=x> Honey {n}", "text": text} for n in "abc"])
    expect(subjects.get_by_text("honey").first).to_be_visible()
    expect(desk.locator("article")).to_contain_text("<img src=x>")
    desk.button("In our keywords").click()
    expect(subjects.get_by_text("honey")).to_have_count(0)

    desk.button("Download").click()
    with desk.expect_download() as download:
        desk.button("Download", desk.dialog).click()
    assert download.value.suggested_filename == "bees-overview.html"
    assert download.value.path().read_text(encoding="utf-8").startswith("<!doctype html>")

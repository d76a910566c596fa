"""Bringing files to the desk."""

from playwright.sync_api import expect

SUBJECTS = {
    "bees": "hive honey queen drone wax",
    "sailing": "mast keel harbour wind rope",
    "pottery": "clay kiln glaze wheel slip",
}


def spreadsheet():
    """As a newcomer has it, under names that no program knows."""
    lines = ["Piece,Words,Filed under"]
    for keyword, words in SUBJECTS.items():
        for turn in range(5):
            a, b, c, d, _ = (words.split() * 2)[turn : turn + 5]
            lines.append(f"On {a} and {b},The {a} needs the {b}. Mind the {c} and {d}.,{keyword}")
    return "\n".join([*lines, "Spring,The queen left the hive with all the honey.,"])


def test_from_an_empty_model_to_useful_suggestions(connect, tmp_path, sit):
    client = connect(tmp_path / "new", create=True)
    desk, colleague = sit(client.base_url), sit(f"{client.base_url}#progress")
    desk.drop({"archive.csv": spreadsheet()})
    expect(desk.dialog.locator("tbody tr")).to_contain_text(["On hive", "The hive", "bees"])
    for column, part in (("Piece", "Title"), ("Words", "Text"), ("Filed under", "Keywords")):
        desk.get_by_label(f"What “{column}” holds").select_option(label=part)
    expect(desk.dialog).to_contain_text("16 articles, 15 with keywords")
    desk.button("Learn").click()
    expect(desk.notice).to_contain_text("15 articles learned. 1 item added.")
    expect(desk.locator("header .busy")).to_contain_text("Refitting")
    expect(colleague.get_by_role("progressbar")).to_be_visible()
    expect(colleague.notice).to_contain_text("The refit is finished", timeout=300_000)
    expect(colleague.locator(".history")).to_contain_text("Imported: 15 new")
    desk.shows("Spring")
    expect(desk.locator(".row .label").first).to_have_text("bees")


def test_one_bad_row_or_file_costs_no_other_and_all_are_named(visit):
    desk = visit()
    rows = 'title,text\nOne,A firewall\nTwo,"An open quote\nThree,A router\n'
    desk.drop({"rows.csv": rows, "picture.png": "PNG", "note.md": "# Four\n\nTomatoes"})
    expect(desk.dialog.locator(".faults li")).to_contain_text(["line 3", "picture.png"])
    desk.button("Add to the queue").click()
    expect(desk.listed).to_have_text(["One", "Three", "Four"])


def test_a_file_dropped_on_a_long_queue_is_reviewed_in_its_order(visit, many, keys):
    desk = visit(*many)
    desk.drop({"keys.jsonl": keys})
    desk.shows("Passkeys")
    desk.press("1", "Enter")
    desk.shows("A lost phone")
    expect(desk.locator(".queue [aria-current=true]")).to_be_in_viewport()


def test_a_drop_keeps_what_is_being_typed(visit, ports, keys):
    desk = visit(ports)
    desk.press("/")
    desk.keyboard.insert_text("half a keyw")
    desk.drop({"one.jsonl": keys[:1]})
    expect(desk.listed).to_have_count(2)
    expect(desk.adding).to_have_value("half a keyw")
    desk.button("Add texts").click()
    desk.keyboard.insert_text("Half a text")
    desk.drop({"two.jsonl": keys[1:]})
    expect(desk.listed).to_have_count(3)
    expect(desk.get_by_role("textbox", name="Text", exact=True)).to_have_value("Half a text")


def test_a_read_only_desk_invites_no_drop_and_says_why(connect, folder, sit, keys):
    desk = sit(connect(folder, read_only=True).base_url)
    expect(desk.locator(".stage h2")).to_have_text("Nothing is waiting.")
    desk.drop({"keys.jsonl": keys})
    expect(desk.notice).to_contain_text("read-only")

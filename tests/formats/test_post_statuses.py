"""A post's status and tags, in its front matter or in the lines below its title."""

import pytest

from keywright import read
from keywright.cli import main
from keywright.formats.report import ReadReport

NOTION = "# Tea\n\nOwner: The kitchen\nStatus: {}\nTags: green tea, water\n\nSteep it briefly.\n"


def post(folder, text, **options):
    (folder / "tea.md").write_bytes(text.encode())
    report = ReadReport()
    [document] = read(folder / "tea.md", report=report, **options)
    return document, "".join(map(str, report.left_out))


@pytest.mark.parametrize(
    ("line", "published"),
    [
        ("status: Veröffentlicht", True),
        ("status: [published]", True),
        ("状态: 已发表", True),
        ("状态: 草稿", False),
        ("is_draft: true", False),
        ("status: draft", False),
    ],
)
def test_a_status_means_what_it_does_in_a_table(tmp_path, line, published):
    document, said = post(tmp_path, f"---\n{line}\n---\nSteep it.")
    assert (document.published, said) == (published, "")


def test_an_unknown_status_is_named(tmp_path):
    text = "---\nstatus: In print\n---\nSteep it."
    document, said = post(tmp_path, text)
    assert not document.published
    assert "1 document left out as not known to be public: 'In print'" in said
    assert post(tmp_path, text, public="in print")[0].published


@pytest.mark.parametrize(
    ("header", "tags"),
    [
        ("---\ntags: false\n---", []),
        ("+++\ntags = false\n+++", []),
        ("---\ntags: [false]\n---", ["false"]),
    ],
)
def test_tags_that_are_switched_off_are_none(tmp_path, header, tags):
    assert list(post(tmp_path, f"{header}\nSteep it.")[0].keywords) == tags


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(("status", "published"), [("Draft", False), ("Published", True)])
def test_properties_below_the_title_are_read(tmp_path, status, published, newline):
    document, _ = post(tmp_path, NOTION.format(status).replace("\n", newline))
    assert (document.title, list(document.keywords)) == ("Tea", ["green tea", "water"])
    assert document.published is published
    assert document.text == "Owner: The kitchen\n\nSteep it briefly."


def test_lines_that_a_generator_publishes_stay_text(tmp_path):
    (tmp_path / "mkdocs.yml").write_text("site_name: Tea")
    document, _ = post(tmp_path, NOTION.format("Accepted"))
    assert document.published
    assert "Status: Accepted" in document.text


def test_tagging_keeps_the_properties_and_passes_over_a_post_with_tags_off(tmp_path):
    (tmp_path / "off.md").write_text(off := "---\ntags: false\n---\nGreen tea is mild.\n")
    post(tmp_path, NOTION.format("Draft") + "A clay teapot keeps heat. Warm the clay teapot.")
    main(["tag", str(tmp_path), "--write", "--threshold", "0"])
    [document] = read(tmp_path / "tea.md")
    assert not document.published
    assert set(document.keywords) > {"green tea", "water"}
    assert (tmp_path / "off.md").read_text() == off

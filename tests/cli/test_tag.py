import re
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from keywright.cli import main
from keywright.formats import read
from keywright.model import Model
from keywright.records import Document

TEXT = "Solar panels are getting cheaper. A solar panel lasts decades, and solar panels face south."
POST = f"---\ntitle: Solar panels\ntags: [news]\n---\n{TEXT}\n"
ANY_SCORE = ["--threshold", "0", "--limit", "1"]


@pytest.fixture(autouse=True)
def site(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("KEYWRIGHT_MODEL", raising=False)
    Path("site").mkdir()
    Path("site/a.md").write_bytes(POST.encode())
    Path("site/README.md").write_text(TEXT)
    Path("site/feed.xml").write_text("<rss><channel/></rss>")


def contents():
    return {path.name: path.read_bytes() for path in Path("site").iterdir()}


def test_a_diff_is_shown_and_nothing_is_written(capsys):
    before = contents()
    main(["tag", "site", *ANY_SCORE])
    shown, said = capsys.readouterr()
    changed = [line.lower() for line in shown.splitlines()[2:] if line[0] in "+-"]
    assert re.fullmatch(r"-tags: \[news\] \+tags: \[news, solar panels?\]", " ".join(changed))
    assert "Would add 1 keyword to 1 document in 1 file" in said
    assert contents() == before


def test_a_second_run_changes_nothing(capsys):
    before = contents()
    main(["tag", "site", "site/a.md", "--write", "--threshold", "0"])
    once = contents()
    assert [name for name in once if once[name] != before[name]] == ["a.md"]
    main(["tag", "site", "--write", "--threshold", "0"])
    assert contents() == once
    assert "Nothing to add" in capsys.readouterr().err


def test_a_model_tags_only_the_untagged():
    with Model.open("model", create=True) as model:
        model.train([Document(f"{TEXT} Part {n}.", keywords=["energy"]) for n in range(8)])
    Path("site/b.md").write_text(TEXT)
    main(["tag", "site", "--model", "model", "--closed", "--untagged", "--write", *ANY_SCORE])
    keywords = [next(read(f"site/{name}.md")).keywords for name in "ab"]
    assert keywords == [["news"], ["energy"]]


def test_one_bad_file_leaves_all_alone_unless_it_is_skipped():
    Path("site/z.md").write_text("---\ntitle: a: b\n---\n")
    before = contents()
    with pytest.raises(SystemExit):
        main(["tag", "site", "--write", *ANY_SCORE])
    assert contents() == before
    main(["tag", "site", "--write", "--skip-bad", *ANY_SCORE])
    assert contents()["a.md"] != before["a.md"]


def test_a_terminal_sees_only_the_changed_part_of_a_long_line(capsys, monkeypatch):
    Path("a.xml").write_text(f"<item><text>{TEXT * 99}</text></item>")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    main(["tag", "a.xml", *ANY_SCORE])
    shown = capsys.readouterr().out
    assert "<keywords><keyword>" in shown
    assert len(shown) < 1000


def test_check_fails_until_the_files_are_written(capsys):
    before = contents()
    with pytest.raises(SystemExit, match="1"):
        main(["tag", "site", "--check", *ANY_SCORE])
    assert "+tags: [news, " in capsys.readouterr().out
    assert contents() == before
    main(["tag", "site", "--write", *ANY_SCORE])
    main(["tag", "site", "--check", *ANY_SCORE])


def test_a_merge_reaches_the_files_in_the_same_diff(capsys):
    with Model.open("model", create=True) as model:
        model.train([Document(f"{TEXT} Part {n}.", keywords=["energy"]) for n in range(8)])
        model.learn(Document("Other words", keywords=["news", "power", "updates"]))
        model.merge("power", into="energy")
        model.rename("news", "Latest")
    Path("site/b.md").write_text(POST.replace("news", "power"))
    main(["tag", "site", "--model", "model", "--closed", "--write", *ANY_SCORE])
    said = "Added 1 keyword to 1 document and renamed 2 keywords on 2 documents in 2 files."
    assert said in capsys.readouterr().err
    keywords = [next(read(f"site/{name}.md")).keywords for name in "ab"]
    assert keywords == [["Latest", "energy"], ["energy"]]
    main(["tag", "site", "--model", "model", "--closed", "--check", *ANY_SCORE])


def test_what_an_editor_rejected_for_a_document_is_not_written_into_it():
    with Model.open("model", create=True) as model:
        model.train([Document(f"{TEXT} Part {n}.", keywords=["energy"]) for n in range(8)])
        model.learn(replace(next(read("site/a.md")), rejected=["energy"]))
    main(["tag", "site", "--model", "model", "--closed", "--write", "--threshold", "0"])
    assert "energy" not in next(read("site/a.md")).keywords


def test_an_html_file_is_tagged_only_if_it_has_front_matter():
    Path("site/post.html").write_text(POST.replace(TEXT, f"<p>{TEXT}</p>"))
    Path("site/page.html").write_text(f"<p>{TEXT}</p>")
    main(["tag", "site", "--write", *ANY_SCORE])
    after = contents()
    assert after["post.html"].replace(b"<p>", b"").replace(b"</p>", b"") == after["a.md"]
    assert after["a.md"] != POST.encode() and after["page.html"].startswith(b"<p>")

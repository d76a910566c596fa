import os
import re
import subprocess
import sys
import tempfile

import httpx
import pytest

from keywright import overview, read, sample
from keywright.cli import main


def test_the_tour_shows_each_kind_of_suggestion_and_leaves_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    main(["demo"])
    shown = capsys.readouterr().out
    assert re.search(r"fermentation +known, not in the text +why: \w", shown)
    assert re.search(r"行星 +known, in the text", shown)
    assert "new to the archive" in shown
    before, after = (re.search(rf"^ +{when} (.*)", shown, re.M)[1] for when in ("before", "after"))
    assert "passwords" in before and "passwordless" not in before
    assert "passwordless" in after and "passwords" not in after
    assert len(shown.splitlines()) <= 64
    assert not list(tmp_path.iterdir())


def test_the_sample_is_served_and_removed_when_the_service_is_stopped(tmp_path):
    command = [sys.executable, "-m", "keywright", "demo", "--serve", "--port", "0"]
    variables = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, env=variables, stderr=subprocess.PIPE, text=True) as service:
        try:
            api = next(line for line in service.stderr if "/v1/" in line).split()[-1]
            with httpx.Client(base_url=api, trust_env=False, timeout=60) as client:
                answer = client.post("projects/sample/suggest", data={"text": "冲泡绿茶的水温"})
        finally:
            service.terminate()
            service.communicate()
    assert "茶" in [hit["label"] for hit in answer.json()["results"]]
    assert not list(tmp_path.iterdir())


def test_saving_twice_is_harmless(tmp_path):
    for _ in range(2):
        main(["demo", "--save", str(tmp_path / "new")])
    assert {file.name for file in (tmp_path / "new").iterdir()} == set(sample.FILES)


def test_the_saved_book_has_chapters_and_an_index(tmp_path):
    sample.save(tmp_path)
    book = overview(read(tmp_path / "tea-book", depth=2))
    assert [chapter.title[-2:] for chapter in book.chapters] == ["种茶", "制茶", "泡茶"]
    cited = {entry.keyword: [at.title for at in entry.references] for entry in book.index}
    assert "2.1 绿茶与杀青" in cited["杀青"]


def test_saving_never_replaces_a_different_file(tmp_path, capsys):
    (tmp_path / "article.txt").write_text("mine")
    with pytest.raises(SystemExit):
        main(["demo", "--save", str(tmp_path)])
    assert "article.txt: a different file" in capsys.readouterr().err
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_the_sample_is_half_chinese_and_all_tagged():
    archive = sample.archive()
    assert 2 * sum(not document.title.isascii() for document in archive) == len(archive)
    assert all(document.keywords and document.category for document in archive)
    assert not any(document.keywords for document in sample.new_documents())

import gzip
import json
from pathlib import Path

import pytest

from keywright.cli import main
from keywright.formats import read

TABLE = "id,正文,tags\na,绿茶,茶\nb,Coffee,\n"


@pytest.fixture(autouse=True)
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    Path("in/a.csv").write_text(TABLE, "utf-8")


def test_documents_are_printed_and_counted(capsys):
    Path("c.csv").write_text("article,comment\nb,Nice")
    main(["convert", "in", "--comments", "c.csv"])
    shown, said = capsys.readouterr()
    assert list(map(json.loads, shown.splitlines())) == [
        {"id": "a", "text": "绿茶", "keywords": ["茶"]},
        {"id": "b", "text": "Coffee", "keywords": [], "comments": ["Nice"]},
    ]
    assert said == "2 documents, 1 with keywords; 1 comment.\n"


def test_only_untagged_documents_as_a_table(capsys):
    main(["convert", "in", "--untagged", "--format", "table"])
    assert capsys.readouterr().out.split() == ["b", "text", "Coffee"]


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx", "out.jsonl", "out.jsonl.gz"])
def test_the_format_follows_the_ending(name):
    main(["convert", "in", "--output", name])
    assert list(read(name)) == list(read("in"))
    assert not name.endswith(".gz") or gzip.decompress(Path(name).read_bytes())


@pytest.mark.parametrize("source", ["in", "in/a.csv", "./in/../in/a.csv"])
def test_an_input_is_never_replaced(source):
    with pytest.raises(SystemExit):
        main(["convert", source, "--output", "in/a.csv"])
    assert Path("in/a.csv").read_text("utf-8") == TABLE


def test_a_bad_record_stops_everything_unless_it_is_skipped(capsys):
    Path("in/b.jsonl").write_text("oops")
    with pytest.raises(SystemExit):
        main(["convert", "in", "-o", "out.jsonl"])
    assert [path.name for path in Path().iterdir()] == ["in"]
    main(["convert", "in", "-o", "out.jsonl", "--skip-bad"])
    assert f"Skipped {Path('in/b.jsonl')}, line 1" in capsys.readouterr().err
    assert len(list(read("out.jsonl"))) == 2


def test_control_codes_never_reach_a_terminal(capsys, monkeypatch):
    Path("a.txt").write_text("red\x1b[31m")
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    main(["convert", "a.txt", "--format", "csv"])
    assert "red\ufffd[31m" in capsys.readouterr().out

import json

import pytest

from keywright import Result, Suggestion
from keywright.cli import main
from keywright.cli.highlight import BRACKETS, marked

TEXT = "We fit solar panels.\nThe firm reads War and Peace, and sells wind turbines."


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text(TEXT)

    def run(*options):
        main(["extract", "a.txt", *options])
        return capsys.readouterr().out

    return run


def keywords(output):
    return [entry["keyword"] for entry in json.loads(output)["keywords"]]


def test_json_lines_give_keyphrases_with_spans(run):
    entries = json.loads(run("--format", "jsonl"))["keywords"]
    assert {"solar panels": [[7, 19]]}.items() <= {
        e["keyword"]: e["spans"] for e in entries
    }.items()


def test_word_lists_are_read_as_people_save_them(run, tmp_path):
    (tmp_path / "stop.txt").write_bytes("solar\r\n\r\n firm \r\n".encode("utf-16"))
    (tmp_path / "terms.txt").write_bytes("War and Peace\r\n".encode("utf-8-sig"))
    found = keywords(run("--stop-words", "stop.txt", "--terms", "terms.txt", "--format", "jsonl"))
    assert set(found) == {"panels", "War and Peace", "wind turbines"}


def test_highlight_shows_the_text(run):
    assert "We fit [[solar panels]].\nThe " in run("--highlight")


def test_overlapping_spans_are_marked_once_and_control_codes_are_disarmed():
    result = Result("", [Suggestion("b c", 1, [(2, 5)]), Suggestion("a b", 1, [(0, 3)])])
    assert marked("a b c \x1b[2J", result, BRACKETS) == "[[a b c]] \ufffd[2J"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--highlight", "--format", "csv"], "--highlight is for reading"),
        (["--terms", "missing.txt"], "missing.txt"),
        (["--language", "klingon"], "unknown language"),
        (["--model", "nowhere"], "nowhere"),
    ],
)
def test_mistakes_get_a_message(run, capsys, options, message):
    with pytest.raises(SystemExit):
        run(*options)
    assert message in capsys.readouterr().err

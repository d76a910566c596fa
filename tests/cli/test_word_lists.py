"""The house's terms and stop words, given to each command or kept in the model."""

import json

import pytest

from keywright import sample
from keywright.cli import main

TEXT = (
    "The Hall of Fame has a zeppelin. The Hall of Fame shows the zeppelin beside a telescope."
    " Every zeppelin is old. Visit the Hall of Fame. Fame is why people come to the hall."
)
COMMENTS = ["That zeppelin is huge.", "I saw the zeppelin at the Hall of Fame."]
ARCHIVE = sample.FOLDER / "archive.jsonl"


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    folder = tmp_path_factory.mktemp("house")
    (folder / "terms.txt").write_text("Hall of Fame\r\n\r\n", encoding="utf-8-sig")
    (folder / "stop.txt").write_text("zeppelins\n")
    (folder / "post.md").write_text(f"---\ntitle: A visit\n---\n{TEXT}\n")
    rows = (
        {"id": n, "text": f"{TEXT} Day {n}.", "comments": COMMENTS, "keywords": [f"zeppelin {n}"]}
        for n in "abc"
    )
    (folder / "in.jsonl").write_text("\n".join(map(json.dumps, rows)))
    main(["train", str(ARCHIVE), "--model", str(folder / "plain")])
    main(["train", str(ARCHIVE), "--model", str(folder / "kept"), *lists(folder)])
    return folder


def lists(folder):
    return ["--terms", str(folder / "terms.txt"), "--stop-words", str(folder / "stop.txt")]


def said(capsys, *arguments):
    capsys.readouterr()
    main(list(map(str, arguments)))
    return capsys.readouterr().out


def keywords(output):
    return {each["keyword"] for each in json.loads(output.splitlines()[0])["keywords"]}


@pytest.mark.parametrize("command", ["extract", "suggest", "interests"])
def test_lists_act_alike_when_given_and_when_kept(house, capsys, command):
    line = command, house / "in.jsonl", "--format", "jsonl", "--model"
    assert "zeppelin" in keywords(said(capsys, *line, house / "plain"))
    given = said(capsys, *line, house / "plain", *lists(house))
    assert "Hall of Fame" in keywords(given)
    assert "zeppelin" not in keywords(given)
    assert said(capsys, *line, house / "kept") == given


def test_an_overview_takes_them(house, capsys):
    line = "overview", house / "post.md", "--format", "jsonl"
    assert "zeppelin" in keywords(said(capsys, *line))
    assert "zeppelin" not in keywords(said(capsys, *line, *lists(house)))


def test_tag_takes_them(house, capsys):
    def added(*options):
        diff = said(capsys, "tag", house / "post.md", "--threshold", "0", *options)
        return " ".join(line for line in diff.splitlines() if line.startswith("+"))

    assert "zeppelin" in added()
    assert "zeppelin" not in added(*lists(house))
    assert "Hall of Fame" in added(*lists(house))


def test_evaluate_takes_them(house, tmp_path, capsys):
    test = tmp_path / "test.jsonl"
    test.write_text(json.dumps({"text": TEXT, "keywords": ["zeppelin"]}))

    def recall(model, *options):
        line = "evaluate", test, "--method=auto", "--format=json", "--model", house / model
        return json.loads(said(capsys, *line, *options))["methods"][0]["by_length"][9]["recall"]

    assert (recall("plain"), recall("plain", *lists(house)), recall("kept")) == (1, 0, 0)


def test_training_again_keeps_a_list_until_another_is_given(house, tmp_path, capsys):
    model, empty = tmp_path / "model", tmp_path / "empty.txt"
    empty.touch()
    said(capsys, "train", "--model", model, *lists(house))
    said(capsys, "train", "--model", model, "--terms", empty)
    info = json.loads(said(capsys, "info", "--model", model, "--format", "jsonl"))
    assert (info["terms"], info["stop_words"]) == (0, 1)


@pytest.mark.parametrize(
    "command", ["extract", "suggest", "interests", "related", "overview", "tag"]
)
def test_every_job_names_a_script_that_it_cannot_cut(house, tmp_path, caplog, capsys, command):
    text = tmp_path / "quake.md"
    text.write_text("昨日、東京で大きな地震がありました。観測は続いています。", encoding="utf-8")
    said(capsys, command, text, "--model", house / "plain")
    assert "cannot cut Japanese" in caplog.text

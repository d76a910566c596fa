import csv
import json
from pathlib import Path

import pytest

from keywright import Document, Model
from keywright.cli import main


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("KEYWRIGHT_MODEL", raising=False)
    Path("post.jsonl").write_text('{"id": "p", "text": "We have a boiler. The boiler is old."}')
    Path("comments.txt").write_text(
        "The noise of a \x1b[31m boiler.\nSo useful, but what a noise.\n"
    )


def run(capsys, line):
    main(line.split())
    return capsys.readouterr().out


def test_the_table_shows_sources_quotes_and_what_lies_beyond(capsys):
    with Model.open("outside", create=True) as model:
        model.train(["A boiler has a flue.", "Sweep the flue of an old boiler."])
        model.train(Document(f"A walrus has a tusk, {n}.") for n in range(6))
    shown = run(capsys, "interests post.jsonl --comments comments.txt --external outside")
    assert ["noise", "readers", "2", "comments"] in [
        line.split()[1:] for line in shown.splitlines()
    ]
    assert "“The noise of a" in shown
    assert "flue" in shown.partition("Beyond the article")[2].partition("Further reading")[0]
    assert "for boiler, outside" in shown or "for flue, outside" in shown
    assert "Readers call it: useful (1)" in shown
    assert "\x1b" not in shown


def test_json_lines_and_csv(capsys):
    line = (
        "interests post.jsonl --comments comments.txt --method interestfinder --window 4 --format"
    )
    best = json.loads(run(capsys, f"{line} jsonl"))["keywords"][0]
    assert (best["keyword"], best["source"], best["spans"]) == (
        "boiler",
        "both",
        [[10, 16], [22, 28]],
    )
    assert {"source", "comments", "quote"} <= set(
        run(capsys, f"{line} csv").splitlines()[0].replace('"', "").split(",")
    )


def test_each_link_of_further_reading_is_one_row_of_a_csv(capsys):
    with Model.open("site", create=True) as model:
        model.train(Document(f"An old boiler, {n}.", f"Boilers {n}", f"b{n}") for n in range(2))
        model.train(Document(f"A walrus has a tusk, {n}.") for n in range(6))
    shown = run(capsys, "interests post.jsonl --comments comments.txt --model site --format csv")
    rows = list(csv.DictReader(shown.removeprefix("\ufeff").splitlines()))
    reading = [(r["id"], r["reading_id"], r["title"]) for r in rows if r["list"] == "reading"]
    assert sorted(reading) == [("p", "b0", "Boilers 0"), ("p", "b1", "Boilers 1")]
    assert shown.count("Boilers 0") == 1
    assert {r["keyword"]: r["mentions"] for r in rows if not r["list"]}["noise"] == "0; 1"


@pytest.mark.parametrize("command", ["extract", "suggest --model site", "interests"])
def test_a_table_shows_the_title_of_each_document(capsys, command):
    with Model.open("site", create=True) as model:
        model.train(Document("A boiler.", keywords=["heating"]))
    Path("two.jsonl").write_text('{"id": "a", "title": "Old boilers"}\n{"id": "b", "text": "Tea."}')
    tables = run(capsys, f"{command} two.jsonl").split("\n\n")
    assert [table.splitlines()[0] for table in tables] == ["Old boilers (a)", "b"]


def test_evaluate_gives_a_row_for_each_annotator(capsys):
    Path("judged.csv").write_text("id,annotator,keyword\np,A,boilers\np,B,walrus\n")
    shown = run(capsys, "evaluate interests post.jsonl --judgements judged.csv")
    assert [line.split() for line in shown.splitlines()] == [
        ["annotator", "articles", "NDCG@10", "NDCG@20", "NDCG@50"],
        ["A", "1", *["1.0000"] * 3],
        ["B", "1", *["0.0000"] * 3],
        ["mean", "1", *["0.5000"] * 3],
    ]


def test_evaluate_needs_no_annotators(capsys):
    threads = [
        {"text": "A post.", "id": n, "comments": [f"The gizmo{n}x, {k}." for k in range(8)]}
        for n in range(10)
    ]
    Path("threads.jsonl").write_text("\n".join(map(json.dumps, threads)))
    figures = json.loads(run(capsys, "evaluate interests threads.jsonl --format jsonl"))
    assert figures == {"threads": 10, "ndcg_at_10": 1}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("interests post.jsonl --damping 0.3", "--method interestfinder"),
        ("interests post.jsonl --method interestfinder --damping 3", "damping is 3"),
        ("interests post.jsonl --external nowhere", "nowhere"),
        ("interests post.jsonl --comments comments.txt -o comments.txt", "would replace"),
        ("evaluate interests post.jsonl", "too few comments"),
    ],
)
def test_mistakes_are_explained(capsys, line, message):
    with pytest.raises(SystemExit):
        main(line.split())
    assert message in capsys.readouterr().err

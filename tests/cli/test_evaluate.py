import json
import subprocess
import sys

import pytest

from keywright import sample
from keywright.cli import main

ARCHIVE = str(sample.FOLDER / "archive.jsonl")


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evaluate") / "model"
    main(["train", ARCHIVE, "--model", str(folder)])
    return folder


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_a_model_is_cross_validated_like_its_files_and_left_as_it_was(model, capsys):
    before = contents(model)
    capsys.readouterr()
    main(["evaluate", "--model", str(model), "--folds", "3"])
    table = capsys.readouterr().out
    assert table.startswith("3-fold cross-validation on an archive of 60 documents: 60 scored")
    assert contents(model) == before
    main(["evaluate", ARCHIVE, "--folds", "3"])
    assert capsys.readouterr().out == table


def test_testing_a_model_on_its_own_archive_is_called_out(model, tmp_path, capsys):
    report = tmp_path / "report.html"
    main(["evaluate", ARCHIVE, "--model", str(model), "--method", "auto", "-o", str(report)])
    for said in (capsys.readouterr().err, report.read_text(encoding="utf-8")):
        assert "already holds 60 of the 60 documents" in said
    assert str(model.parent) not in report.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ([], "no archive"),
        ([ARCHIVE, "--folds", "1"], "2 or more"),
        ([ARCHIVE, "--test", ARCHIVE, "--folds", "5"], "takes no test files"),
        ([ARCHIVE, "--test", ARCHIVE, "--model", "m"], "both the input and the model"),
        ([ARCHIVE, "--share", "2"], "share cannot be"),
        ([ARCHIVE, "--output", "figures.csv"], "names no format"),
        ([ARCHIVE, "--output", ARCHIVE, "--format", "json"], "would replace"),
        ([str(sample.FOLDER / "new.jsonl")], "--keywords-field"),
    ],
)
def test_what_cannot_be_evaluated_is_explained(arguments, problem, capsys):
    with pytest.raises(SystemExit):
        main(["evaluate", *arguments])
    assert problem in capsys.readouterr().err


def test_it_agrees_with_the_independent_scorer(corpora, tmp_path):
    pytest.importorskip("stopwordsiso", reason="the scorer needs stopwordsiso")
    train, test = (str(corpora / "coolshell-zh" / f"{n}.jsonl.gz") for n in ("train", "test"))
    model, questions, answers, figures = (
        tmp_path / name for name in ("model", "in.jsonl", "out.jsonl", "figures.json")
    )

    def scorer(*arguments):
        command = [sys.executable, corpora.parent / "tools" / "score.py", *arguments]
        return subprocess.run(command, capture_output=True, check=True).stdout

    questions.write_bytes(scorer("input", "recommend", test))
    main(["train", train, "--model", str(model)])
    main(["suggest", str(questions), "--model", str(model), "-o", str(answers)])
    main(["evaluate", test, "--model", str(model), "--method", "auto", "-o", str(figures)])
    ours = json.loads(figures.read_text())["methods"][0]["by_length"]
    assert json.loads(scorer("recommend", test, answers)) == pytest.approx(
        {"f1@5": ours[4]["f1"], "ndcg@10": ours[9]["ndcg"], "recall@10": ours[9]["recall"]},
        abs=1e-4,
    )

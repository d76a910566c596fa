"""The quality of `keywright suggest` with default settings, through the command line.

    python benchmarks/suggesting.py CORPORA SCORER [--parts PART...] [--only CORPUS...]

Each corpus is trained on its train split, and the scorer marks the suggestions for its test split.
"""

import argparse
import json
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from contenders import Record, write_records
from harness.corpora import ARCHIVES, Corpus
from harness.processes import KEYWRIGHT, run
from harness.summary import table

from keywright.caching import cached_property

PARTS = ("auto", "paper", "learning")
PAPER_METHODS = ("probability", "similarity", "hybrid", "textrank")
LEARNING = ("bills-en", "csl-zh", "coolshell-zh")
TRAINED_SHARE = 0.3


def keywright(*arguments: str | Path) -> str:
    return run([*KEYWRIGHT, *arguments]).output


@dataclass
class Measurements:
    corpus: Corpus
    folder: Path

    @cached_property
    def model(self) -> Path:
        keywright("train", self.corpus.folder / "train.jsonl.gz", "--model", self.folder / "whole")
        return self.folder / "whole"

    @cached_property
    def whole(self) -> Record:
        return self.scores(self.model)

    def scores(self, model: Path, *options: str) -> Record:
        questions = write_records(self.folder / "questions.jsonl", self.corpus.questions())
        answers = self.folder / "answers.jsonl"
        keywright("suggest", questions, "--model", model, "--output", answers, *options)
        return self.corpus.score("recommend", answers)

    def auto(self) -> Record:
        """The scorer ignores scores, so the calibration error is from `keywright evaluate`."""
        test, options = self.corpus.folder / "test.jsonl.gz", ("--method=auto", "--format=json")
        (auto,) = json.loads(keywright("evaluate", test, "--model", self.model, *options))[
            "methods"
        ]
        return self.whole | {"calibration error": auto["calibration_error"]}

    def paper(self) -> Record:
        """F1@5 when asking for five, since the hybrid's ten would begin with other keywords."""
        return {
            m: self.scores(self.model, f"--method={m}", "--limit=5")["f1@5"] for m in PAPER_METHODS
        }

    def learning(self) -> Record:
        """F1@5 after training on 30%, and after learning the rest with no refit."""
        model, archive = self.folder / "learning", self.folder / "archive.jsonl"
        self.corpus.archive(archive, TRAINED_SHARE)
        keywright("train", archive, "--model", model)
        before = self.scores(model)["f1@5"]
        self.corpus.archive(archive, start=TRAINED_SHARE)
        keywright("learn", archive, "--model", model)
        after = self.scores(model)["f1@5"]
        return {"on 30%": before, "rest learned": after, "of whole": after / self.whole["f1@5"]}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpora", type=Path, help="holds NAME/{train,test}.jsonl.gz")
    parser.add_argument("scorer", type=Path, help="the path of score.py")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--only", nargs="+", default=[], metavar="CORPUS", help="use these corpora")
    given, rows = parser.parse_args(), []
    for name in given.only or ARCHIVES:
        parts = [p for p in given.parts if p != "learning" or given.only or name in LEARNING]
        corpus, row = Corpus(given.corpora.resolve() / name, given.scorer.resolve()), {}
        with tempfile.TemporaryDirectory() as folder:
            measurements = Measurements(corpus, Path(folder))
            for part in parts:
                row |= getattr(measurements, part)()
        if row:
            rows.append({"corpus": name} | row)
            print(json.dumps(rows[-1]), file=sys.stderr)
    print(table(rows))


if __name__ == "__main__":
    main()

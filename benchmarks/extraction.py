"""F1@10 of `keywright extract` on each corpus's test file, by an independent scorer.

    python benchmarks/extraction.py CORPORA SCORER WORK [--only CORPUS...]

"Left out" has weights refitted without the corpus, and the ratio sets that against the best of
TF-IDF and the peer. The peers are installed from PyPI into WORK, where their keywords are kept.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

import keywright

HERE = Path(__file__).parent
VARIED = [
    "citeulike180-en",
    "nus-en",
    "kdd",
    "selnews-en",
    "papyrus-en",
    "papyrus-fr",
    "dhd-de",
    "cacicwicc-es",
    "sohu2013-zh",
    "book-mt-zh",
    "book-thinkpython-en",
]
USUAL = ["inspec", "semeval2010", "semeval2017", "duc2001", "csl-zh"]
SAME_THESES = ["papyrus-en", "papyrus-fr"]
PEERS = "yake==0.7.3", "jieba==0.42.1"


def output(*command: str | Path, path: Path | None = None) -> bytes:
    """What a Python program prints. Its imports look in `path` first."""
    environment = os.environ | ({"PYTHONPATH": str(path)} if path else {})
    return subprocess.check_output(command, env=environment)


@dataclass(frozen=True)
class Trial:
    """One corpus's test file, put to each system."""

    corpus: Path
    scorer: Path
    work: Path
    scratch: Path

    def figures(self) -> dict[str, float]:
        texts, test = self.scratch / "input.jsonl", self.corpus / "test.jsonl.gz"
        texts.write_bytes(output(sys.executable, self.scorer, "input", "extract", test))
        shipped = self.keywright(texts, "auto")
        fitted_on = (self.corpus / "train.jsonl.gz").exists()
        found = {
            "Keywright": shipped,
            "Left out": self.keywright(texts, "auto", self.refitted()) if fitted_on else shipped,
            "`tfidf`": self.keywright(texts, "tfidf"),
            "Peer": self.peer(texts),
        }
        return found | {"Ratio": found["Left out"] / max(found["`tfidf`"], found["Peer"])}

    def score(self, found: Path) -> float:
        test = self.corpus / "test.jsonl.gz"
        figures = json.loads(output(sys.executable, self.scorer, "extract", test, found))
        return float(figures["f1@10"])

    def keywright(self, texts: Path, method: str, path: Path | None = None) -> float:
        found = self.scratch / "output.jsonl"
        options = "--method", method, "--jobs", "1", "--output", found
        output(sys.executable, "-m", "keywright", "extract", texts, *options, path=path)
        return self.score(found)

    def refitted(self) -> Path:
        """A folder that holds a copy of the package, with weights that never saw the corpus."""
        package = self.scratch / "refitted/keywright"
        if not package.exists():
            shutil.copytree(Path(keywright.__file__).parent, package)
        names = SAME_THESES if self.corpus.name in SAME_THESES else [self.corpus.name]
        options = "--output", package / "data/rankers", "--without", *names
        output(
            sys.executable, HERE.parent / "tools/fit_extraction.py", self.corpus.parent, *options
        )
        return package.parent

    def peer(self, texts: Path) -> float:
        """YAKE at the better of one and two words, or jieba at the better of its two methods."""
        code = self.corpus.name.rpartition("-")[2]
        language = code if len(code) == 2 else "en"
        scores = []
        for name in ("jieba", "jieba-textrank") if language == "zh" else ("yake-1", "yake-2"):
            folder = self.work / "phrases" / name / self.corpus.name
            if not (folder / "default.jsonl").exists():
                folder.mkdir(parents=True, exist_ok=True)
                task = "-m", "contenders", "predict", name, language, folder, texts, folder
                output(self.work / "extractors/bin/python", *task, path=HERE)
            scores.append(self.score(folder / "default.jsonl"))
        return max(scores)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for name in "corpora", "scorer", "work":
        parser.add_argument(name, type=Path)
    parser.add_argument("--only", nargs="+", default=VARIED + USUAL, metavar="CORPUS")
    given = parser.parse_args()
    peers = given.work / "extractors"
    if not peers.exists():
        output(sys.executable, "-m", "venv", peers)
    output(peers / "bin/python", "-m", "pip", "install", "--quiet", *PEERS)
    print("| Corpus | Keywright | Left out | `tfidf` | Peer | Ratio |\n" + "|---" * 6 + "|")
    ratios = []
    with tempfile.TemporaryDirectory() as scratch:
        for name in given.only:
            trial = Trial(given.corpora / name, given.scorer, given.work, Path(scratch))
            *scores, ratio = trial.figures().values()
            cells = name, *(f"{f1:.3f}" for f1 in scores), f"{ratio:.2f}"
            print(f"| {' | '.join(cells)} |", flush=True)
            ratios += [ratio] * (name in VARIED)
    if ratios:
        print(f"\nMean ratio of the {len(ratios)} varied corpora: {mean(ratios):.3f}")


if __name__ == "__main__":
    main()

"""F1 of `keywright extract` on each corpus's test file, by an independent scorer.

    python benchmarks/extraction.py CORPORA SCORER [--baselines] [--left-out]

With --left-out, each corpus that the weights were fitted on is also scored with weights refitted
without it.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import keywright

FITTED_ON = ["inspec", "semeval2010", "csl-zh"]
NEVER_FITTED_ON = ["semeval2017", "duc2001"]
FIT = Path(__file__).parents[1] / "tools/fit_extraction.py"


def python(*arguments: str | Path, path: Path | None = None) -> bytes:
    """What a Python program prints. Its imports look in `path` first."""
    environment = os.environ | ({"PYTHONPATH": str(path)} if path else {})
    return subprocess.check_output([sys.executable, *arguments], env=environment)


def refitted_without(name: str, corpora: Path, folder: Path) -> Path:
    """A folder that holds a copy of the package with other weights."""
    package = folder / "refitted/keywright"
    shutil.copytree(Path(keywright.__file__).parent, package, dirs_exist_ok=True)
    python(FIT, corpora, "--without", name, "--output", package / "data/rankers")
    return package.parent


def score(
    test: Path, scorer: Path, folder: Path, method: str, path: Path | None = None
) -> dict[str, float]:
    texts, found = folder / "input.jsonl", folder / "output.jsonl"
    texts.write_bytes(python(scorer, "input", "extract", test))
    python("-m", "keywright", "extract", texts, "--method", method, "--output", found, path=path)
    figures: dict[str, float] = json.loads(python(scorer, "extract", test, found))
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path)
    parser.add_argument("scorer", type=Path)
    parser.add_argument("--baselines", action="store_true")
    parser.add_argument("--left-out", action="store_true")
    given = parser.parse_args()
    methods = ["auto", "textrank", "tfidf"] if given.baselines else ["auto"]
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for name in FITTED_ON + NEVER_FITTED_ON:
            test = given.corpora / name / "test.jsonl.gz"
            figures = {method: score(test, given.scorer, folder, method) for method in methods}
            if given.left_out and name in FITTED_ON:
                path = refitted_without(name, given.corpora, folder)
                figures["left out"] = score(test, given.scorer, folder, "auto", path)
            print(json.dumps({"corpus": name} | figures), flush=True)


if __name__ == "__main__":
    main()

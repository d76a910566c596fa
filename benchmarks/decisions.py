"""The time of one decision and the next suggestion, before and after many decisions.

    python benchmarks/decisions.py CORPORA [--corpus stackexchange-en] [--decisions 10000]

The model is trained on the corpus's train file, less the documents that are then decided on one at
a time. Each decision accepts the document's own keywords and rejects one wrong suggestion. Time by
the clock includes waiting for the disk, so run it on a quiet machine.
"""

import argparse
import json
import random
import statistics
import tempfile
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from keywright import Document, Model, read
from keywright.records import keyword_key

SAMPLE = 200


def review(model: Model, documents: Sequence[Document]) -> dict[str, float]:
    """Work through the documents as an editor would; milliseconds from a decision to an answer."""
    bare = [replace(document, keywords=(), category="") for document in documents]
    suggested = model.suggest(bare[0])
    clock, processor = [], []
    for document, following in zip(documents, bare[1:], strict=False):
        right = set(map(keyword_key, document.keywords))
        wrong = [s.keyword for s in suggested if keyword_key(s.keyword) not in right]
        started = time.perf_counter(), time.process_time()
        model.learn(replace(document, rejected=wrong[:1]))
        suggested = model.suggest(following)
        clock.append(1000 * (time.perf_counter() - started[0]))
        processor.append(1000 * (time.process_time() - started[1]))
    return {
        "median ms": round(statistics.median(clock), 1),
        "99th percentile ms": round(statistics.quantiles(clock, n=100, method="inclusive")[-1], 1),
        "median CPU ms": round(statistics.median(processor), 1),
    }


def first_answer(folder: Path, document: Document) -> float:
    """CPU milliseconds to open the model and answer, with the code already loaded."""
    started = time.process_time()
    with Model.open(folder) as model:
        model.suggest(document.text)
    return round(1000 * (time.process_time() - started), 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--corpus", default="stackexchange-en")
    parser.add_argument("--decisions", type=int, default=10_000)
    options = parser.parse_args()
    archive = list(read(options.corpora / options.corpus / "train.jsonl.gz"))
    fresh = list(read(options.corpora / options.corpus / "test.jsonl.gz"))
    random.Random(0).shuffle(archive)
    decided, trained = archive[: options.decisions + 1], archive[options.decisions + 1 :]
    with tempfile.TemporaryDirectory() as name, Model.open(name, create=True) as model:
        model.train(trained)
        report = {
            "trained on": len(trained),
            "before": review(model, fresh[: SAMPLE + 1]),
            "first answer before, CPU ms": first_answer(Path(name), fresh[-1]),
            f"during {options.decisions:,} decisions": review(model, decided),
            "after": review(model, fresh[SAMPLE + 1 : 2 * SAMPLE + 2]),
            "first answer after, CPU ms": first_answer(Path(name), fresh[-1]),
        }
    print(json.dumps(report, indent=2))


if __name__ == "__main__":
    main()

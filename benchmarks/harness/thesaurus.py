"""Indexing with a real thesaurus, from no examples to all of them."""

import gzip
import json
import shutil
from functools import partial
from itertools import islice
from pathlib import Path

from contenders import Record, annif_ensemble, write_records

from harness.bench import Bench
from harness.corpora import Corpus
from harness.processes import KEYWRIGHT, run

EXAMPLES = (0, 100, None)
"""The first so many documents of the train split; None is all."""


def thesaurus(bench: Bench) -> None:
    """F1@5 and calibration with a thesaurus, and 0, 100 or all of the examples."""
    for corpus in bench.chosen(("uat-en",)):
        if (corpus.folder / "vocabulary.rdf.gz").exists():
            for size in EXAMPLES:
                for system, job in (("keywright", _keywright), ("annif", _annif)):
                    figures = partial(_measured, bench, corpus, size, job)
                    bench.measure("thesaurus", system, f"{corpus.name}.{size}", figures)


def _measured(bench: Bench, corpus: Corpus, size: int | None, job) -> Record:
    """A peer with several settings is given the one that does best on the test documents."""
    folder = bench.scratch / "thesaurus"
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "answers").mkdir(parents=True)
    examples = list(islice(corpus.documents("train"), size))
    write_records(folder / "archive.jsonl", examples)
    write_records(folder / "questions.jsonl", corpus.questions())
    packed = (corpus.folder / "vocabulary.rdf.gz").read_bytes()
    (folder / "vocabulary.rdf").write_bytes(gzip.decompress(packed))
    more = job(bench, corpus, folder)
    scores = (corpus.score("recommend", file) for file in (folder / "answers").iterdir())
    best = max(scores, key=lambda figures: figures["f1@5"])
    return {"corpus": corpus.name, "archive": len(examples)} | best | more


def _keywright(bench: Bench, corpus: Corpus, folder: Path) -> Record:
    model, archive = ("--model", folder / "model"), folder / "archive.jsonl"
    examples = [archive] if archive.stat().st_size else []
    run([*KEYWRIGHT, "train", *examples, *model, "--vocabulary", folder / "vocabulary.rdf"])
    output = "--output", folder / "answers" / "default.jsonl"
    run([*KEYWRIGHT, "suggest", folder / "questions.jsonl", *model, "--closed", *output])
    options = "--closed", "--method=auto", "--format=json"
    report = run([*KEYWRIGHT, "evaluate", corpus.folder / "test.jsonl.gz", *model, *options])
    return {"calibration error": json.loads(report.output)["methods"][0]["calibration_error"]}


def _annif(bench: Bench, corpus: Corpus, folder: Path) -> Record:
    command = [bench.program("python"), "-m", "contenders.annif_thesaurus", folder, corpus.language]
    run(command, annif_ensemble.variables(folder))
    return {}

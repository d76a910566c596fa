"""Training, and documents per CPU second from text to keywords through each library's API."""

import json
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from contenders import Record, whole_text, write_records

from harness.bench import Bench
from harness.corpora import Corpus
from harness.quality import SUGGESTERS, extractors

_CHARACTERS = 2_000_000
_REPEATS, _PATIENCE = 3, 6  # seconds


def training(bench: Bench) -> None:
    """Time, peak memory and model size, from a file of documents to a model on disk."""
    for corpus in bench.chosen(("stackexchange-en",)):
        for system in SUGGESTERS:
            bench.measure("training", system, corpus.name, partial(_trained, bench, system, corpus))


def suggesting(bench: Bench) -> None:
    """The API's rate, and its time for one short text, with a model."""
    for corpus in bench.chosen(
        ("stackexchange-en", "bills-en", "csl-zh", "ted-en", "coolshell-zh")
    ):
        for system in (*SUGGESTERS, "napkinxc-dense"):
            bench.measure("suggesting", system, corpus.name, partial(rate, bench, system, corpus))


def extracting(bench: Bench) -> None:
    """The API's rate, and its time for one short text, with no archive."""
    for corpus in bench.chosen(("inspec", "duc2001", "csl-zh", "ted-en", "coolshell-zh")):
        for system in extractors(corpus):
            figures = partial(rate, bench, system, corpus, bench.no_model)
            bench.measure("extracting", system, corpus.name, figures)


def _trained(bench: Bench, system: str, corpus: Corpus) -> Record:
    return {"corpus": corpus.name} | bench.train(system, corpus)[1]


def rate(bench: Bench, system: str, corpus: Corpus, model: Path | None = None) -> Record:
    model = model or bench.model(system, corpus)
    file = write_records(bench.scratch / "timed.jsonl", timed_documents(corpus))
    return {"corpus": corpus.name} | median_of(partial(timed, bench, system, corpus, model, file))


def timed(bench: Bench, system: str, corpus: Corpus, model: Path, documents: Path) -> Record:
    figures = bench.scratch / "figures.json"
    peak = bench.task("speed", system, corpus, model, documents, figures).peak_mb
    return json.loads(figures.read_text()) | {"peak_mb": peak}


def timed_documents(corpus: Corpus, characters: int = _CHARACTERS) -> Iterator[Record]:
    """The first test documents, as many as the slowest contender gets through in good time."""
    for document in corpus.questions():
        yield document
        if (characters := characters - len(whole_text(document))) <= 0:
            return


def median_of(figures: Callable[[], Record]) -> Record:
    """Quick measurements are the noisy ones, so they are repeated, each in a fresh process."""
    began, taken = time.monotonic(), [figures()]
    if time.monotonic() - began < _PATIENCE:
        taken += (figures() for _ in range(_REPEATS - 1))
    return {name: statistics.median(each[name] for each in taken) for name in taken[0]}

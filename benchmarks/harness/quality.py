"""How good the keywords are."""

import tempfile
from functools import partial
from pathlib import Path

from contenders import Record, write_records

from harness.bench import Bench
from harness.corpora import ARCHIVES, Corpus

SUGGESTERS = ("keywright", "annif", "napkinxc", "omikuji")
SHARES = (0.5, 0.25, 0.1)


def extractors(corpus: Corpus) -> tuple[str, ...]:
    if corpus.language == "zh":
        return "keywright", "jieba"
    return "keywright", "yake", "yake-rust", "rapid-textrank", "keybert"


def quality(bench: Bench) -> None:
    """F1@5 of suggestions, with the whole archive."""
    for corpus in bench.chosen(ARCHIVES):
        for system in SUGGESTERS:
            figures = partial(_suggested, bench, system, corpus, 1.0)
            bench.measure("quality", system, corpus.name, figures)


def curve(bench: Bench) -> None:
    """F1@5 with a half, a quarter and a tenth of the archive."""
    for share in SHARES:
        for corpus in bench.chosen(ARCHIVES):
            for system in ("keywright", "annif"):
                figures = partial(_suggested, bench, system, corpus, share)
                bench.measure("curve", system, f"{corpus.name}.{share}", figures)


def phrases(bench: Bench) -> None:
    """F1@10 of extraction, with no archive."""
    for corpus in bench.chosen(("inspec", "duc2001", "csl-zh")):
        for system in extractors(corpus):
            figures = partial(scored, bench, "extract", system, corpus, bench.no_model)
            bench.measure("phrases", system, corpus.name, figures)


def _suggested(bench: Bench, system: str, corpus: Corpus, share: float) -> Record:
    model = bench.model(system, corpus) if share == 1 else bench.train(system, corpus, share)[0]
    return scored(bench, "recommend", system, corpus, model) | {"share": share}


def scored(bench: Bench, task: str, system: str, corpus: Corpus, model: Path) -> Record:
    """A peer with several settings is given the one that does best on the test documents."""
    questions = write_records(bench.scratch / "questions.jsonl", corpus.questions())
    with tempfile.TemporaryDirectory(dir=bench.scratch) as folder:
        bench.task("predict", system, corpus, model, questions, Path(folder))
        scores = {file.stem: corpus.score(task, file) for file in sorted(Path(folder).iterdir())}
    best = max(scores.values(), key=lambda figures: figures["f1@5"])
    return {"corpus": corpus.name} | best | ({"settings": scores} if len(scores) > 1 else {})

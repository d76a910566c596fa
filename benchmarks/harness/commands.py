"""The command line, in wall-clock time from the start of the process to its end."""

from functools import partial
from itertools import cycle, islice
from pathlib import Path

from contenders import SHORT_TEXT, Record, annif_ensemble, records, whole_text, write_records

from harness.bench import Bench
from harness.corpora import Corpus
from harness.processes import KEYWRIGHT, Command, run
from harness.quality import SUGGESTERS, extractors
from harness.speed import median_of, timed_documents

WITH_COMMANDS = ("keywright", "annif")
_BULK = 100_000


def starting(bench: Bench) -> None:
    """Time to a first answer for one short text, and to the help."""
    for corpus in bench.chosen(("stackexchange-en", "csl-zh")):
        for job, systems in (("suggest", SUGGESTERS), ("extract", extractors(corpus))):
            for system in systems:
                figures = partial(_first_answer, bench, system, corpus, job)
                bench.measure("starting", system, f"{corpus.name}.{job}", figures)
    for system in WITH_COMMANDS:
        bench.measure("starting", system, "help", partial(_help, bench, system))


def command(bench: Bench) -> None:
    """A file of documents to a file of suggestions, start-up included."""
    for corpus in bench.chosen(("stackexchange-en", "csl-zh", "ted-en")):
        for system in WITH_COMMANDS:
            bench.measure("command", system, corpus.name, partial(_bulk, bench, system, corpus))


def jobs(bench: Bench) -> None:
    """Keywright on 100,000 documents with --jobs 2 on two cores, against --jobs 1 on one."""
    for corpus in bench.chosen(("stackexchange-en",)):
        for job in ("suggest", "extract"):
            figures = partial(_speed_up, bench, corpus, job)
            bench.measure("jobs", "keywright", f"{corpus.name}.{job}", figures)


def program(bench: Bench, system: str) -> Command:
    return KEYWRIGHT if system == "keywright" else [bench.program("annif")]


def texts(bench: Bench, system: str, corpus: Corpus, documents: list[Record]) -> Path:
    """JSON Lines with only `text`. Annif's Chinese is segmented beforehand, at no cost to it."""
    plain = write_records(
        bench.scratch / "plain.jsonl", ({"text": whole_text(d)} for d in documents)
    )
    if system != "annif":
        return plain
    bench.task("segment", system, corpus, bench.no_model, plain, bench.scratch / "spaced.jsonl")
    return bench.scratch / "spaced.jsonl"


def _first_answer(bench: Bench, system: str, corpus: Corpus, job: str) -> Record:
    """A library with no command of its own answers from a short script."""
    model = bench.model(system, corpus) if job == "suggest" else bench.no_model
    short = {"id": "short", "text": whole_text(next(corpus.questions()))[:SHORT_TEXT]}
    if system in WITH_COMMANDS:
        text = bench.scratch / "short.txt"
        text.write_text(next(records(texts(bench, system, corpus, [short])))["text"], "utf-8")
        ours = _ours(job, text, model)
        given = ours if system == "keywright" else ["suggest", annif_ensemble.PROJECT, text]
        answer = partial(run, [*program(bench, system), *given], annif_ensemble.variables(model))
    else:
        file = write_records(bench.scratch / "short.jsonl", [short])
        answer = partial(bench.task, "predict", system, corpus, model, file, bench.scratch)
    return {"corpus": corpus.name, "job": job} | median_of(lambda: answer().costs())


def _help(bench: Bench, system: str) -> Record:
    return {"job": "help"} | median_of(lambda: run([*program(bench, system), "--help"]).costs())


def _ours(job: str, file: Path, model: Path) -> Command:
    return [job, file, *(("--model", model) if job == "suggest" else ())]


def _bulk(bench: Bench, system: str, corpus: Corpus) -> Record:
    model, documents = bench.model(system, corpus), list(timed_documents(corpus))
    file, output = texts(bench, system, corpus, documents), bench.scratch / "output.jsonl"
    theirs = ["index", annif_ensemble.PROJECT, file, "--force", "--no-include-doc"]
    given = _ours("suggest", file, model) if system == "keywright" else theirs
    line = [*program(bench, system), *given, "--output", output]
    costs = median_of(lambda: run(line, annif_ensemble.variables(model)).costs())
    answered = sum(1 for _ in records(output))
    return {
        "corpus": corpus.name,
        "documents": answered,
        "rate": answered / costs["seconds"],
    } | costs


def _speed_up(bench: Bench, corpus: Corpus, job: str) -> Record:
    model = bench.model("keywright", corpus) if job == "suggest" else bench.no_model
    once = write_records(bench.scratch / "once.jsonl", corpus.questions("train"))
    passes = (document for file in cycle([once]) for document in records(file))
    file = write_records(bench.scratch / "bulk.jsonl", islice(passes, _BULK))
    line = [*KEYWRIGHT, *_ours(job, file, model), "--output", bench.scratch / "output.jsonl"]
    one, two = (run([*line, "--jobs", count], cores=count) for count in (1, 2))
    return {
        "corpus": corpus.name,
        "job": job,
        "documents": _BULK,
        "seconds_on_one": one.seconds,
        "seconds_on_two": two.seconds,
        "speed_up": one.seconds / two.seconds,
        "peak_mb": one.peak_mb,
    }

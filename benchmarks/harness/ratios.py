"""Keywright's command line against napkinXC's fastest form, measured in turns."""

from collections.abc import Callable
from functools import partial
from itertools import chain, islice
from pathlib import Path

from contenders import Record, write_records

from harness.bench import Bench
from harness.corpora import Corpus
from harness.processes import KEYWRIGHT, Run, run

PEER = "napkinxc-dense"
_FEW, _MANY, _ROUNDS = 300, 16_000, 3


def ratios(bench: Bench) -> None:
    """Documents per CPU second from a file to a file, start-up aside, against dense napkinXC."""
    if PEER in bench.systems:
        for corpus in bench.chosen(("stackexchange-en", "bills-en")):
            bench.measure("ratios", "keywright", corpus.name, partial(_ratios, bench, corpus))


def _ratios(bench: Bench, corpus: Corpus) -> Record:
    """No document comes twice, so those of the train split follow the few of the test split."""
    documents = list(islice(chain(corpus.questions(), corpus.questions("train")), _MANY))
    few = write_records(bench.scratch / "few.jsonl", documents[:_FEW])
    many = write_records(bench.scratch / "many.jsonl", documents)
    ours, theirs = bench.model("keywright", corpus), bench.model(PEER, corpus)
    line = [*KEYWRIGHT, "suggest", "--model", ours, "--output", bench.scratch / "output.jsonl"]
    answers: dict[str, Callable[[Path], Run]] = {
        "napkinXC": lambda file: bench.task("predict", PEER, corpus, theirs, file, bench.scratch),
        "default": lambda file: run([*line, file]),
        "closed": lambda file: run([*line, file, "--closed"]),
    }
    rounds = [
        {
            (name, file): answer(file).cpu_seconds
            for name, answer in answers.items()
            for file in (few, many)
        }
        for _ in range(_ROUNDS)
    ]
    least = {case: min(seconds[case] for seconds in rounds) for case in rounds[0]}
    rates = {n: (len(documents) - _FEW) / (least[n, many] - least[n, few]) for n in answers}
    against = {f"{name} ratio": rates[name] / rates["napkinXC"] for name in ("default", "closed")}
    return {"corpus": corpus.name} | rates | against

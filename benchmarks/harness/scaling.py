"""How Keywright's time and memory grow with the archive and with the document."""

from functools import partial
from itertools import cycle

from contenders import Record, whole_text, write_records

from harness.bench import Bench
from harness.corpora import Corpus
from harness.quality import scored
from harness.speed import rate, timed

SHARES = (1 / 64, 1 / 16, 1 / 4, 1.0)
LENGTHS = (4_000, 40_000, 400_000, 4_000_000)


def archive_size(bench: Bench) -> None:
    """Training costs, rate and F1@5 with up to 400,000 documents in the archive."""
    for corpus in bench.chosen(("finna-en",)):
        for share in SHARES:
            figures = partial(_with_share, bench, corpus, share)
            bench.measure("archive_size", "keywright", f"{corpus.name}.{share}", figures)


def text_length(bench: Bench) -> None:
    """CPU time and peak memory for one document of up to four million characters."""
    for corpus in bench.chosen(("ted-en", "coolshell-zh")):
        for job in ("suggest", "extract"):
            for length in LENGTHS:
                figures = partial(_with_length, bench, corpus, job, length)
                bench.measure("text_length", "keywright", f"{corpus.name}.{job}.{length}", figures)


def _with_share(bench: Bench, corpus: Corpus, share: float) -> Record:
    model, costs = bench.train("keywright", corpus, share)
    answering = rate(bench, "keywright", corpus, model)
    quality = scored(bench, "recommend", "keywright", corpus, model)
    return quality | costs | {"rate": answering["rate"], "suggest_peak_mb": answering["peak_mb"]}


def _with_length(bench: Bench, corpus: Corpus, job: str, length: int) -> Record:
    """The document is test documents end to end, begun again if they run out."""
    warming, *others = map(whole_text, corpus.questions())
    parts, left = [], length
    for text in cycle(others):
        parts.append(f"{text}\n\n"[:left])
        if not (left := left - len(parts[-1])):
            break
    file = write_records(
        bench.scratch / "long.jsonl", [{"text": warming}, {"text": "".join(parts)}]
    )
    model = bench.model("keywright", corpus) if job == "suggest" else bench.no_model
    figures = timed(bench, "keywright", corpus, model, file)
    costs = {"cpu_seconds": 1 / figures["rate"], "peak_mb": figures["peak_mb"]}
    return {"corpus": corpus.name, "job": job, "characters": length} | costs

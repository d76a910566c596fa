"""The charts of the docs, from the measurements of peers.py. What was not measured is left out.

python benchmarks/charts.py WORK/results.json docs/images
"""

import argparse
import json
import statistics
from collections.abc import Iterator, Sequence
from pathlib import Path

from contenders import Record
from harness.corpora import ARCHIVES

from keywright.evaluation.charts import Axis, Bar, Chart, Series, bars, lines, svg

NAMES = {
    "keywright": "Keywright",
    "annif": "Annif",
    "napkinxc": "napkinXC",
    "napkinxc-dense": "napkinXC, dense",
    "omikuji": "Omikuji",
    "yake": "YAKE",
    "keybert": "KeyBERT",
}
_OURS, _GREY = 0, 4
_QUESTIONS = {"corpus": "stackexchange-en"}
# Title, note, figure, whether more is better, and which measurements.
_RACES = (
    ("Suggesting: speed", "documents per CPU second, stackexchange-en", "rate", True,
     {"part": "suggesting", **_QUESTIONS}),
    ("Training: time", "seconds on one core, stackexchange-en", "seconds", False,
     {"part": "training", **_QUESTIONS}),
    ("Extracting: quality", "F1@10, duc2001", "f1@10", True,
     {"part": "phrases", "corpus": "duc2001"}),
    ("Extracting: speed", "documents per CPU second, duc2001", "rate", True,
     {"part": "extracting", "corpus": "duc2001"}),
    ("Time to a first suggestion", "seconds from a cold start, stackexchange-en", "seconds", False,
     {"part": "starting", "job": "suggest", **_QUESTIONS}),
)  # fmt: skip


def where(rows: Sequence[Record], **wanted: object) -> list[Record]:
    return [row for row in rows if wanted.items() <= row.items()]


def ranking(title: str, note: str, values: dict[str, float], more_is_better: bool) -> Chart:
    order = sorted(values, key=values.__getitem__, reverse=more_is_better)
    shown = [Bar(NAMES.get(s, s), values[s], _OURS if s == "keywright" else _GREY) for s in order]
    return bars(title, shown, note)


def peers(rows: Sequence[Record]) -> Iterator[Chart]:
    f1 = {(row["system"], row["corpus"]): row["f1@5"] for row in where(rows, part="quality")}
    systems = dict.fromkeys(system for system, _ in f1)
    common = [corpus for corpus in ARCHIVES if all((system, corpus) in f1 for system in systems)]
    if systems and common:
        means = {s: statistics.mean(f1[s, corpus] for corpus in common) for s in systems}
        of = f"mean of {len(common)} archives" if len(common) > 1 else common[0]
        yield ranking("Suggesting: quality", f"F1@5, {of}", means, True)
    for title, note, figure, more_is_better, wanted in _RACES:
        if values := {row["system"]: row[figure] for row in where(rows, **wanted)}:
            yield ranking(title, note, values, more_is_better)


def points(rows: Sequence[Record], x: str, y: str) -> list[tuple[float, float]]:
    return sorted((row[x], row[y]) for row in rows)


def scaling(rows: Sequence[Record]) -> Iterator[Chart]:
    if sizes := where(rows, part="archive_size"):
        x = Axis(f"documents in the archive, {sizes[0]['corpus']}", log=True)
        for title, unit, figures in (
            ("Time by archive size", "CPU seconds", {"train": "cpu_seconds"}),
            (
                "Memory by archive size",
                "peak MB",
                {"train": "peak_mb", "suggest": "suggest_peak_mb"},
            ),
        ):
            named = enumerate(figures.items())
            series = [Series(job, points(sizes, "archive", y), n) for n, (job, y) in named]
            yield lines(title, series, x, Axis(unit, log=True))
    if lengths := where(rows, part="text_length"):
        cases = list(enumerate(dict.fromkeys((row["job"], row["corpus"]) for row in lengths)))
        for title, unit, y in (
            ("Time by document length", "CPU seconds", "cpu_seconds"),
            ("Memory by document length", "peak MB", "peak_mb"),
        ):
            series = [
                Series(f"{job}, {c}", points(where(lengths, job=job, corpus=c), "characters", y), n)
                for n, (job, c) in cases
            ]
            yield lines(title, series, Axis("characters", log=True), Axis(unit, log=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("folder", type=Path)
    given = parser.parse_args()
    rows = json.loads(given.results.read_text())
    given.folder.mkdir(parents=True, exist_ok=True)
    for name, draw, columns in (
        ("peers", peers, 3),
        ("scaling", scaling, 2),
    ):
        if charts := list(draw(rows)):
            (given.folder / f"{name}.svg").write_text(svg(charts, columns) + "\n", encoding="utf-8")
            print(given.folder / f"{name}.svg")


if __name__ == "__main__":
    main()

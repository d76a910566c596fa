"""Running a job wherever the ranking options say, and showing its results."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from keywright.cli.output import Output, show_results
from keywright.cli.progress import tracked
from keywright.cli.ranking import Ranking
from keywright.formats import json_line
from keywright.parallel import map_batches
from keywright.records import Document, Result

Job = Callable[..., Iterable[Result]]
"""One of the `_many` functions, with its options given."""


def show_job(
    job: Job,
    documents: Iterable[Document],
    ranking: Ranking,
    output: Output,
    inputs: Iterable[str | Path | None],
) -> None:
    if output.chosen_format() != "jsonl":
        show_results(job(documents, jobs=ranking.jobs, scheduler=ranking.scheduler), output, inputs)
        return
    # Workers write their own lines, or this process would be the one that all wait for.
    work = partial(_lines, job)
    lines = map_batches(work, documents, jobs=ranking.jobs, scheduler=ranking.scheduler)
    with output.stream(inputs) as stream:
        for line in lines if stream.isatty() else tracked(lines, "Documents"):
            stream.write(line)


def _lines(job: Job, documents: list[Document]) -> list[bytes]:
    return list(map(json_line, job(documents)))

"""Running a job wherever the ranking options say, and showing its results."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from keywright.cli.output import Output
from keywright.cli.progress import tracked
from keywright.cli.ranking import Ranking
from keywright.cli.result_table import table_of
from keywright.formats import json_line, write_results
from keywright.parallel import map_batches
from keywright.records import Document

BulkJob = Callable[..., Iterable[Any]]
"""One of the `_many` functions, with its options given."""


def show_job(
    job: BulkJob,
    documents: Iterable[Document],
    ranking: Ranking,
    output: Output,
    inputs: Iterable[str | Path | None],
    table: Callable[[Any, str], str] = table_of,
) -> None:
    """Stream a job's results in the chosen format. `inputs` are all the files that it reads.

    `table` lays out one result under its document's title.
    """
    format = output.chosen_format(items=True)
    spread = partial(map_batches, jobs=ranking.jobs, scheduler=ranking.scheduler)
    with output.stream(inputs) as stream:
        # Results that scroll past on the terminal are their own sign of progress.
        def shown(items: Iterable[Any]) -> Iterable[Any]:
            return items if stream.isatty() else tracked(items, "Documents")

        if format in ("csv", "xlsx"):
            results = job(documents, jobs=ranking.jobs, scheduler=ranking.scheduler)
            write_results(shown(results), stream, format)
            return
        if format == "xml":
            from keywright.formats.plain_items import write_plain_items  # slow to import

            write_plain_items(shown(spread(partial(_items, job), documents)), stream)
            return
        # Workers write their own lines, or this process would be the one that all wait for.
        work = partial(_lines, job) if format == "jsonl" else partial(_tables, job, table)
        between = b"" if format == "jsonl" else b"\n"
        for number, text in enumerate(shown(spread(work, documents))):
            stream.write(between + text if number else text)


def _lines(job: BulkJob, documents: list[Document]) -> list[bytes]:
    return list(map(json_line, job(documents)))


def _items(job: BulkJob, documents: list[Document]) -> list[bytes]:
    from keywright.formats.plain_items import plain_item

    return list(map(plain_item, documents, job(documents)))


def _tables(
    job: BulkJob, table: Callable[[Any, str], str], documents: list[Document]
) -> list[bytes]:
    pairs = zip(job(documents), documents, strict=True)
    return [table(result, document.title).encode() for result, document in pairs]

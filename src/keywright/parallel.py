"""Running a job over a stream of documents: here, on several processes, or on a cluster."""

import gc
import multiprocessing
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from itertools import chain, islice
from typing import Any, TypeVar

from keywright.errors import InputError
from keywright.records import Document

Outcome = TypeVar("Outcome")

BATCH_DOCUMENTS = 1024
BATCH_BYTES = 800_000
"""Enough to spread the cost of each array operation, in little memory. It is counted in UTF-8, as
a Chinese character brings about as much work as three letters."""


def batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    """The documents in order, in lists of a size that suits the array code."""
    batch: list[Document] = []
    size = 0
    for document in documents:
        batch.append(document)
        size += len("".join((document.text, *document.comments)).encode(errors="replace"))
        if len(batch) == BATCH_DOCUMENTS or size >= BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def map_batches(
    work: Callable[[list[Document]], list[Outcome]],
    documents: Iterable[Document],
    *,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Iterator[Outcome]:
    """The outcomes of `work` in the documents' order, with few batches in memory at a time.

    `jobs` is a number of processes, 0 for one a core; `scheduler` is a Dask scheduler's address.
    """
    if jobs < 0:
        raise InputError(f"jobs is {jobs}", hint="Give a number of processes, or 0 for every core.")
    jobs = jobs or os.cpu_count() or 1
    if jobs == 1 and not scheduler:
        return chain.from_iterable(map(work, batches(documents)))
    return _spread(work, batches(documents), _cluster(scheduler) if scheduler else _pool(jobs))


def _spread(
    work: Callable[[list[Document]], list[Outcome]],
    waiting: Iterator[list[Document]],
    workers: AbstractContextManager[tuple[Callable[..., Any], int]],
) -> Iterator[Outcome]:
    with workers as (submit, count):
        running = deque(submit(work, batch) for batch in islice(waiting, 2 * count))
        while running:
            outcomes = running.popleft().result()
            running.extend(submit(work, batch) for batch in islice(waiting, 1))
            yield from outcomes


@contextmanager
def _pool(jobs: int) -> Iterator[tuple[Callable[..., Any], int]]:
    # Fresh processes, since a forked one would share the parent's SQLite connection.
    fresh = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(jobs, fresh, gc.set_threshold, gc.get_threshold())
    try:
        yield pool.submit, jobs
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Callable[..., Any], int]]:
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError(
            "a scheduler needs Dask", hint="Install Keywright with its `cluster` extra."
        ) from error
    with Client(address, set_as_default=False) as client:
        yield client.get_executor(pure=False).submit, max(2, sum(client.nthreads().values()))

import os
import signal
from itertools import count, islice

import pytest

from keywright import Document, extract_many
from keywright.errors import InputError
from keywright.parallel import BATCH_DOCUMENTS, map_batches

DOCUMENTS = [
    Document(f"The harbour crane {n} lifts grain silos onto barge B{n % 7}.", id=str(n))
    for n in range(9 * BATCH_DOCUMENTS + 5)
]


@pytest.fixture(scope="module")
def expected():
    return list(extract_many(DOCUMENTS))


def test_processes_give_the_same_results_in_the_same_order(expected):
    assert list(extract_many(DOCUMENTS, jobs=2)) == expected


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_stream_is_read_only_a_few_batches_ahead(jobs):
    numbers = count()
    results = map_batches(list, (Document(id=str(n)) for n in numbers), jobs=jobs)
    assert [document.id for document in islice(results, 3)] == ["0", "1", "2"]
    assert next(numbers) <= 6 * BATCH_DOCUMENTS


def test_an_error_in_a_worker_keeps_its_message():
    with pytest.raises(InputError, match=r"unknown language.*Use one of"):
        list(extract_many(DOCUMENTS, jobs=2, language="xx"))


def test_a_cluster_gives_the_same_results_though_a_worker_is_killed(expected):
    distributed = pytest.importorskip("distributed", reason="needs the cluster extra")
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster:
        results = extract_many(DOCUMENTS, scheduler=cluster.scheduler_address)
        first = list(islice(results, BATCH_DOCUMENTS + 1))
        os.kill(cluster.workers[0].pid, signal.SIGKILL)
        assert first + list(results) == expected

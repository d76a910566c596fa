import threading
from concurrent.futures import ThreadPoolExecutor

from keywright.caching import cached_property


def test_two_instances_compute_at_the_same_time_and_each_only_once():
    both = threading.Barrier(2, timeout=30)

    class Reader:
        @cached_property
        def place(self):
            return both.wait()

    readers = [Reader(), Reader()]
    with ThreadPoolExecutor(2) as pool:
        places = list(pool.map(lambda reader: reader.place, readers))
    assert sorted(places) == [0, 1]
    assert [reader.place for reader in readers] == places

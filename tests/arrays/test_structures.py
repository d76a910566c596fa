"""Each structure against the plain Python that it stands in for."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from keywright.arrays import HashTable, Postings, Sparse, Tally, best_of_each, group, picked, starts

KEYS = st.lists(st.integers(0, 12) | st.integers(0, 2**64 - 1), max_size=40)
ROWS = st.lists(st.lists(st.integers(0, 9), max_size=6, unique=True), min_size=4, max_size=4)


def keys_of(values):
    return np.array(values, np.uint64)


def flat(parts, dtype):
    items = np.array([item for part in parts for item in part], dtype)
    return items, starts(np.array([len(part) for part in parts], np.int64))


def sparse(rows):
    items, offsets = flat(rows, np.int32)
    return Sparse(offsets, items, items.astype(np.float32) + 1)


def rows_of(matrix):
    return [part.tolist() for part in np.split(matrix.items, matrix.offsets[1:-1])]


@given(st.lists(KEYS, max_size=4), KEYS)
def test_a_table_numbers_keys_in_order_of_arrival(batches, asked):
    table, plain = HashTable(), {}
    for batch in batches:
        assert table.add(keys_of(batch)).tolist() == [
            plain.setdefault(k, len(plain)) for k in batch
        ]
    assert table.find(keys_of(asked)).tolist() == [plain.get(key, -1) for key in asked]


@pytest.mark.parametrize("size", [0, 1, 2, 5, 6, 50_000])
def test_a_table_keeps_its_numbers_as_it_grows_and_when_stored(size):
    keys = np.random.default_rng(0).integers(0, 2**63, size).astype(np.uint64)
    table = HashTable.from_arrays(HashTable.of(keys).to_arrays())
    assert np.array_equal(table.find(keys), np.arange(len(keys)))


@given(st.lists(KEYS, max_size=5))
def test_groups_are_each_parts_distinct_keys(parts):
    keys, offsets = flat(parts, np.uint64)
    groups = group(keys, offsets)
    counts = [Counter(part) for part in parts]
    assert keys[groups.first].tolist() == [key for count in counts for key in count]
    assert groups.sum().tolist() == [n for count in counts for n in count.values()]
    assert np.diff(groups.offsets).tolist() == [len(count) for count in counts]


@given(st.lists(st.lists(st.integers(-3, 3), max_size=30), max_size=5), st.integers(0, 12))
def test_the_best_of_each_part_is_a_stable_sort(parts, limit):
    scores, offsets = flat(parts, np.float32)
    expected = [
        item
        for first, part in zip(offsets, parts, strict=False)
        for item in sorted(range(first, first + len(part)), key=lambda at: -scores[at])[:limit]
    ]
    assert best_of_each(scores, offsets, limit)[1].tolist() == expected


@given(st.lists(st.lists(st.integers(0, 5), max_size=20), min_size=1, max_size=6))
def test_lists_keep_what_is_appended_in_order(batches):
    lists, plain, item = Postings.empty(), [[] for _ in range(6)], 0
    for rows in batches:
        items = np.arange(item, item := item + len(rows))
        lists.append(6, np.array(rows, np.int64), items, items / 2)
        for row, value in zip(rows, items.tolist(), strict=True):
            plain[row].append(value)
    row, items, weights = lists.entries(np.arange(6))
    assert rows_of(Sparse.of(6, row, items)) == plain
    assert np.array_equal(weights, items / 2)


@given(ROWS, ROWS)
def test_sparse_rows_join_and_find(left, right):
    pairs = list(zip(left, right, strict=True))
    assert rows_of(sparse(left).joined(sparse(right))) == [a + b for a, b in pairs]
    expected = [(item + 1) * (item in a) for a, b in pairs for item in b]
    assert sparse(left).values(sparse(right)).tolist() == expected
    assert rows_of(sparse(left).take(np.array([3, 0, 3]))) == [left[3], left[0], left[3]]


@given(KEYS, KEYS, KEYS)
def test_a_tally_forgets_exactly(kept, forgotten, asked):
    tally = Tally.empty()
    tally.add(keys_of(forgotten + kept), 1)
    tally.add(keys_of(forgotten), -1)
    assert tally[keys_of(asked + kept)][0].tolist() == [kept.count(key) for key in asked + kept]


def test_picking_gives_zero_for_no_entry():
    columns = picked({"a": np.array([5, 6]), "b": np.array([True, False])}, np.array([1, -1, 0]))
    assert {name: column.tolist() for name, column in columns.items()} == {
        "a": [6, 0, 5],
        "b": [0, 0, 1],
    }


@pytest.mark.parametrize("limit", [1, 15, 60, 700])
@pytest.mark.parametrize("distinct", [1, 7, 10**6])
def test_the_best_of_a_long_part_is_a_stable_sort_too(limit, distinct):
    scores = (np.random.default_rng(limit).integers(distinct, size=2000) - distinct / 2).astype(
        "f4"
    )
    _, best = best_of_each(scores, np.array([0, 2000]), limit)
    assert best.tolist() == np.argsort(-scores, kind="stable")[:limit].tolist()

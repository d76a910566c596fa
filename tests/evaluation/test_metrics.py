import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from keywright.evaluation import metrics


def marks_of(lists):
    rows = [(n, rank, right) for n, marks in enumerate(lists) for rank, right in enumerate(marks)]
    document, rank, right = np.array(rows, np.int64).reshape(-1, 3).T
    return metrics.Marks(document, rank, np.zeros(len(rank)), right > 0, np.zeros_like(rank))


def dcg(gains):
    return sum(gain / math.log2(rank + 2) for rank, gain in enumerate(gains))


@given(
    st.lists(st.tuples(st.lists(st.booleans(), max_size=6), st.integers(0, 9)), min_size=1),
    st.integers(1, 6),
)
def test_figures_equal_their_definitions(documents, n):
    lists = [marks[:n] for marks, _ in documents]
    wanted = [max(1, sum(marks) + missed) for marks, missed in documents]
    found = metrics.figures(marks_of(lists), np.array([[count, 0, 0] for count in wanted]), n)
    rows = []
    for marks, count in zip(lists, wanted, strict=True):
        precision, recall = sum(marks) / n, sum(marks) / count
        f1 = 2 * precision * recall / (precision + recall or 1)
        rows.append((precision, recall, f1, dcg(marks) / dcg([1] * min(n, count))))
    expected = np.mean(rows, axis=0)
    assert [found.precision, found.recall, found.f1, found.ndcg] == pytest.approx(expected)
    assert found.kinds["present"].recall == pytest.approx(sum(map(sum, lists)) / sum(wanted))
    assert found.kinds["new"].recall is None


def test_calibration_error_weighs_each_band_by_its_size():
    score = np.array([0.25, 0.25, 0.25, 0.25, 0.9, 1.0])
    right = np.array([True, False, False, False, True, False])
    bands = metrics.bands(score, right)
    assert [band.suggestions for band in bands] == [4, 2]
    assert metrics.calibration_error(bands) == pytest.approx(2 / 6 * 0.45)

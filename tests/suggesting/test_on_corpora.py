"""Floors a little under the figures of docs/benchmarks.md, on the quickest corpora."""

import numpy as np
import pytest

from keywright import Document, read
from keywright.records import keyword_key
from keywright.suggesting import Suggester, SuggestOptions


def f1_at_5(suggester, documents):
    hidden = [Document(d.text, d.title) for d in documents]
    scores = []
    for document, result in zip(
        documents, suggester.suggest(hidden, SuggestOptions(5)), strict=True
    ):
        gold = set(map(keyword_key, document.keywords))
        scores.append(2 * sum(keyword_key(s.keyword) in gold for s in result) / (5 + len(gold)))
    return np.mean(scores)


@pytest.mark.parametrize(("name", "floor"), [("coolshell-zh", 0.45), ("bills-en", 0.61)])
def test_quality_after_training_and_after_learning(corpora, name, floor):
    train, test = (list(read(corpora / name / f"{split}.jsonl.gz")) for split in ("train", "test"))
    trained = f1_at_5(Suggester.fit(train), test)
    assert trained >= floor
    first = len(train) * 3 // 10
    grown = Suggester.fit(train[:first])
    grown.learn([], train[first:])
    assert f1_at_5(grown, test) >= 0.94 * trained

"""Floors a little under the figures of docs/benchmarks.md, on the quickest corpora."""

import numpy as np
import pytest

from keywright import Document, read, read_vocabulary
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


@pytest.mark.parametrize(("examples", "floor"), [(0, 0.29), (100, 0.33)])
def test_quality_with_a_thesaurus(corpora, examples, floor):
    train, test = (list(read(corpora / f"uat-en/{split}.jsonl.gz")) for split in ("train", "test"))
    concepts = read_vocabulary(corpora / "uat-en/vocabulary.rdf.gz")
    assert f1_at_5(Suggester.fit(train[:examples], concepts), test) >= floor


def test_one_model_of_a_real_thesaurus_serves_both_its_languages(samples):
    suggester = Suggester.fit([], read_vocabulary(samples / "stw-skos.ttl.gz"))
    texts = (
        "Die Mindestlöhne steigen, und die Arbeitslosigkeit sinkt.",
        "Under Basel II, small and medium-sized enterprises paid more.",
    )
    results = suggester.suggest(list(map(Document, texts)), SuggestOptions(closed=True))
    german, english = ([each.keyword for each in result] for result in results)
    assert set(german[:2]) == {"Minimum wage", "Unemployment"}
    assert set(english[:2]) == {"SME", "Basel Accord"}
    assert "Basel" not in english

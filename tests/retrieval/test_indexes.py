import numpy as np
import pytest

from keywright.arrays import Postings, Sparse, rounded
from keywright.retrieval.knn import Neighbours, vote
from keywright.retrieval.lsa import LSA
from keywright.retrieval.search import search
from keywright.retrieval.svm import SVM, training_examples
from keywright.suggesting.signals.cooccurrence import PairCounts


def sparse(dense):
    dense = np.asarray(dense)
    rows, items = np.nonzero(dense)
    return Sparse.of(len(dense), rows, items, dense[rows, items])


def random_vectors(seed, rows, terms=30):
    random = np.random.default_rng(seed)
    dense = random.random((rows, terms)) * (random.random((rows, terms)) < 0.2)
    dense[:, 0] += 0.01
    return dense / np.linalg.norm(dense, axis=1, keepdims=True)


def everything(rows, items):
    return sparse(np.ones((rows, items)))


@pytest.mark.parametrize("seed", range(5))
def test_neighbours_are_the_best_cosines_among_those_present(seed):
    archive, queries = random_vectors(seed, 80), random_vectors(seed + 9, 6)
    neighbours = Neighbours.fit(sparse(archive[:50]), 30)
    neighbours.add(sparse(archive[50:]), 30)
    neighbours.present[::4] = False
    cosines = queries @ rounded(archive).T
    cosines[:, ::4] = 0
    near = neighbours.nearest(sparse(queries), limit=5)
    assert np.array_equal(near.items.reshape(6, 5), np.argsort(-cosines)[:, :5])
    assert near.weights == pytest.approx(cosines[near.rows, near.items], abs=1e-5)


def test_a_search_skips_the_lists_that_exceed_its_budget():
    postings = Neighbours.fit(sparse([[1, 1], [1, 0], [1, 0]]), 2).postings
    found = search(sparse([[1, 1]]), postings, np.ones(3, bool), limit=3, budget=2)
    assert (found.items.tolist(), found.weights.tolist()) == ([0], [1])


def test_a_search_answers_for_the_asked_items_and_does_not_repeat_them():
    postings = Neighbours.fit(sparse([[3], [2], [0], [1]]), 1).postings
    found = search(sparse([[1]]), postings, np.ones(4, bool), asked=sparse([[1, 0, 1, 0]]), limit=1)
    assert (found.items.tolist(), found.weights.tolist()) == ([0, 2, 1], [3, 0, 2])


def test_votes_are_shares_of_cubed_cosines_among_neighbours_with_keywords():
    keywords = Postings.of(3, np.array([0, 0, 2]), np.array([7, 8, 8]), np.ones(3))
    votes = vote(sparse([[0.8, 0.6, 0.4]]), keywords, 9)
    assert votes.share.items.tolist() == [7, 8]
    assert votes.share.weights == pytest.approx([0.8**3 / (0.8**3 + 0.4**3), 1])
    assert votes.plain == pytest.approx([0.8 / 1.2, 1])


def test_the_linear_signal_finds_the_term_that_decides_each_label():
    archive, unseen = random_vectors(1, 600), random_vectors(2, 200)
    examples = training_examples(sparse(archive[:, 1:9] > 0), everything(600, 8), 8)
    linear = SVM.fit(sparse(archive), 30, examples)
    margins = linear.margins(sparse(unseen), np.ones(8, bool), everything(200, 8)).weights
    margins = margins.reshape(200, 8)
    assert (margins[unseen[:, 1:9] > 0.35] > 0).mean() > 0.95
    assert (margins[unseen[:, 1:9] == 0] < 0).mean() > 0.95


def test_topics_tie_a_keyword_to_words_that_its_documents_lack():
    random = np.random.default_rng(0)
    subjects = np.eye(40).repeat(20, 0).repeat(30, 1)  # 20 documents and 30 words each
    dense = subjects * (random.random(subjects.shape) < 0.6)
    vectors = sparse(dense / np.linalg.norm(dense, axis=1, keepdims=True))
    topics = LSA.fit(vectors, 1200)
    halves = sparse(np.eye(80).repeat(15, 1) * 15**-0.5)  # two for each subject
    topics.count(halves.take(np.array([0, 2])), sparse(np.eye(2)), 2, 1)
    own, other = topics.closeness(halves.take(np.array([1])), everything(1, 2))
    assert own > other + 0.4


def test_cooccurrence_is_the_chance_of_one_keyword_given_another():
    keywords, pairs = sparse([[1, 1, 0], [1, 1, 0], [1, 0, 1]]), PairCounts()
    pairs.count(keywords, keywords, 1)
    chance = pairs.expect(everything(1, 3), sparse([[1, 0, 0]]), np.array([3, 2, 1]), others=True)
    assert chance == pytest.approx([0, 2 / 4, 1 / 4])


@pytest.mark.parametrize("seed", range(3))
def test_margins_and_the_best_labels_are_those_of_the_plain_product(seed):
    random = np.random.default_rng(seed)
    # Terms from rare to common, and 20 labels beyond the fitted 300.
    weights = random.normal(size=(30, 320)) * (
        random.random((30, 320)) < 0.8 ** np.arange(30)[:, None]
    )
    weights[:, 300:], bias = 0, np.append(random.uniform(-1, 0, 300), [-1] * 20)
    listed = sparse(weights)
    svm = SVM(Postings.of(30, listed.rows, listed.items, listed.weights), bias[:310].astype("f4"))
    queries, allowed = random_vectors(seed, 4), random.random(320) < 0.8
    asked, favour = (
        np.zeros((4, 320)),
        5 * random.random((4, 320)) * (random.random((4, 320)) < 0.03),
    )
    asked[:, [7, 315]] = 1
    found = svm.margins(sparse(queries), allowed, sparse(asked), 12, sparse(favour))
    sums = queries @ weights
    assert found.weights == pytest.approx((sums + bias)[found.rows, found.items], abs=0.04)
    promise = np.where(
        allowed & (asked == 0) & ((sums > 0) | (favour > 0)), sums + bias + favour, -9
    )
    labels = found.items.reshape(4, 14)
    assert labels[:, :2].tolist() == [[7, 315]] * 4
    best = np.take_along_axis(promise, labels[:, 2:], 1)
    assert best == pytest.approx(-np.sort(-promise)[:, :12], abs=0.08)

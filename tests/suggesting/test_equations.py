"""The equations of Li, Feng and Zhang against plain Python on a tiny archive."""

from math import sqrt

import numpy as np
import pytest
from scipy.sparse import csr_array

from keywright.suggesting.paper import similarity
from keywright.suggesting.paper.probability import CategoryModel, keyword_prior

COUNTS = [[2, 1, 0, 0], [0, 1, 3, 0], [1, 0, 0, 2]]
TAGS = [[1, 1, 0], [0, 1, 0], [1, 0, 1]]
IDF = [0.5, 0.7, 1.1, 1.3]
ITEM = [1, 2, 0, 1]
WORDS, KEYWORDS, DOCUMENTS = range(4), range(3), range(3)


def matrix(rows):
    return csr_array(np.array(rows, np.float64))


def weighted(counts):
    return [counts[w] * IDF[w] for w in WORDS]


def norm(vector):
    return sqrt(sum(x * x for x in vector))


def shares(weights):
    return pytest.approx([weight / sum(weights) for weight in weights])


def test_equations_1_to_5():
    q = weighted(ITEM)
    cosines = [sum(q[w] * d[w] for w in WORDS) / (norm(q) * norm(d)) for d in map(weighted, COUNTS)]
    weights = [sum(cosines[d] * TAGS[d][k] for d in DOCUMENTS) for k in KEYWORDS]

    archive, item = (similarity.tfidf(matrix(rows), np.array(IDF)) for rows in (COUNTS, [ITEM]))
    found = similarity.document_similarity(item, csr_array(similarity.unit_rows(archive).T))
    assert found.toarray()[0].tolist() == pytest.approx(cosines)
    votes = similarity.keyword_weight(found, matrix(TAGS))
    assert similarity.keyword_probability(votes).toarray()[0].tolist() == shares(weights)


def test_equation_11():
    assert keyword_prior(matrix(TAGS)).tolist() == shares([2, 2, 1])


@pytest.mark.parametrize("power", [0, 0.15, 1])
def test_equations_6_to_10_summed_over_the_words(power):
    tf = [[sum(COUNTS[d][w] * TAGS[d][k] for d in DOCUMENTS) for w in WORDS] for k in KEYWORDS]
    prior = [2 / 5, 2 / 5, 1 / 5]
    weights = [
        sum(weighted(ITEM)[w] * tf[k][w] / norm(tf[k]) for w in WORDS) * prior[k] ** power
        for k in KEYWORDS
    ]
    model = CategoryModel.fit(matrix(COUNTS), matrix(TAGS))
    assert model.posterior(matrix([weighted(ITEM)]), power).toarray()[0].tolist() == shares(weights)

"""Keyword recommendation by TF-IDF similarity: section 3 of Li, Feng and Zhang."""

import numpy as np
from scipy.sparse import csr_array, diags_array

from keywright.arrays import Array


def tfidf(counts: csr_array, idf: Array) -> csr_array:
    """Equations 5 and 10: tf(w) · idf(w), a row a document."""
    return csr_array(counts @ diags_array(idf))


def scale_rows(rows: csr_array, divisors: Array) -> csr_array:
    """Each row divided by its divisor."""
    return csr_array(diags_array(1 / np.maximum(divisors, 1e-30)) @ rows)


def unit_rows(rows: csr_array) -> csr_array:
    """Each row scaled to length 1."""
    return scale_rows(rows, np.sqrt(rows.multiply(rows).sum(1)))


def document_similarity(items: csr_array, archive_by_term: csr_array) -> csr_array:
    """Equation 3: the cosine of each item with each archive document, those of unit length."""
    return csr_array(unit_rows(items) @ archive_by_term)


def keyword_weight(similarity: csr_array, is_tag: csr_array) -> csr_array:
    """Equations 2 and 4: every document votes for its keywords with its cosine."""
    return csr_array(similarity @ is_tag)


def keyword_probability(weights: csr_array) -> csr_array:
    """Equation 1: each keyword's share of the item's weights."""
    return scale_rows(weights, weights.sum(1))

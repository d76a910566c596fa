"""Keyword recommendation by probability: section 4 of Li, Feng and Zhang.

The paper's equation 8 multiplies over the item's words, which leaves p(k) to the power 1 − m, so
that the rarest keyword wins. The words' terms are summed here.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array, diags_array

from keywright.arrays import Array
from keywright.suggesting.paper.similarity import keyword_probability, unit_rows


def keyword_prior(is_tag: csr_array) -> Array:
    """Equation 11: p(k), each keyword's share of the keywords given in the category."""
    uses: Array = is_tag.sum(0)
    return uses / max(float(np.sum(uses)), 1.0)


def word_likelihood(counts: csr_array, is_tag: csr_array) -> csr_array:
    """Equation 9's own part, (words, keywords): tf(w, k) over the norm of the keyword's words."""
    return csr_array(unit_rows(csr_array(is_tag.T @ counts)).T)


@dataclass(frozen=True)
class CategoryModel:
    """The statistics of one category's documents: steps 2 and 3 of figure 1."""

    likelihood: csr_array
    prior: Array

    @classmethod
    def fit(cls, counts: csr_array, is_tag: csr_array) -> Self:
        """From (documents, words) counts and (documents, keywords) tags."""
        return cls(word_likelihood(counts, is_tag), keyword_prior(is_tag))

    def posterior(self, items: csr_array, prior_share: float) -> csr_array:
        """Equations 6 to 9: Σ tfidf(w) · tf(w, k) / ‖tf(·, k)‖ times a power of p(k)."""
        weights = items @ self.likelihood @ diags_array(self.prior**prior_share)
        return keyword_probability(csr_array(weights))

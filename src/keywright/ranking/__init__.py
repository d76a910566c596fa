"""From rows of features to probabilities, and from probabilities to a clean list."""

from keywright.ranking.fitting import fit_ranker
from keywright.ranking.ranker import Features, Ranker, probability

__all__ = ["Features", "Ranker", "fit_ranker", "probability"]

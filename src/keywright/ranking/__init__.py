"""From rows of features to probabilities, and from probabilities to a clean list."""

from keywright.ranking.fitting import fit_ranker
from keywright.ranking.ranker import Ranker, as_shown, probability

__all__ = ["Ranker", "as_shown", "fit_ranker", "probability"]

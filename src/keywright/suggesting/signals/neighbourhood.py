"""The votes of the k nearest neighbours, and how near the archive comes to a document at all."""

import numpy as np

from keywright.arrays import greatest, picked
from keywright.retrieval.knn import NEIGHBOURS
from keywright.suggesting.signals.protocol import Proposed, Signal


class Neighbourhood(Signal):
    """Has no state: the index keeps the neighbours."""

    def describe(self, proposed: Proposed) -> None:
        votes, near, vectors = proposed.votes, proposed.query.near, proposed.query.vectors
        columns = {
            "votes": np.sqrt(votes.share.weights),
            "plain votes": np.sqrt(votes.plain),
            "sharp votes": votes.sharp,
            "nearest carrier": votes.nearest,
            "nearest carrier's rank": 1 / np.sqrt(votes.rank),
        }
        proposed.of_keywords |= picked(columns, votes.share.find(proposed.keywords))
        familiar = proposed.query.index.terms.frequency[vectors.items] > 0
        proposed.of_documents |= {
            "nearest cosine": greatest(near.weights, near.rows, len(near)),
            "mean cosine": near.sums(near.weights) / NEIGHBOURS,
            "neighbours' keywords": np.log1p(votes.share.sums(votes.share.weights)),
            "familiarity": vectors.sums(vectors.weights**2 * familiar),
        }

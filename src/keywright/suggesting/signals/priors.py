"""How much each keyword is used, and what kind of archive this is, so that one ranker suits any."""

import math
from dataclasses import dataclass

import numpy as np

from keywright.arrays import constant
from keywright.suggesting.keywords import novelty
from keywright.suggesting.signals.protocol import Proposed, Signal, Tagged


@dataclass
class Priors(Signal):
    """Counts the keywords that stood in their own document's text."""

    found: int = 0

    def count(self, tagged: Tagged, sign: int) -> None:
        self.found += sign * int(tagged.picked.sum())

    def describe(self, proposed: Proposed) -> None:
        index, items = proposed.query.index, proposed.keywords.items
        keywords, uses = index.keywords, index.keywords.uses[items]
        picked = index.signals.keyphraseness.picked(keywords.form[items])
        proposed.of_keywords |= {
            "known": np.ones(len(items), np.float32),
            "uses": np.log1p(uses),
            "share of archive": np.log((uses + 0.5) / (index.tagged + 1)) + 8,
            "share fitted": np.minimum(index.uses_at_fit(items) / np.maximum(uses, 1), 1),
            "given when absent": np.maximum(uses - picked + 0.5, 0.5) / (uses + 1),
        }
        archive = {
            "archive size": math.log1p(index.tagged),
            "keywords a document": math.log(keywords.per_document(index.tagged)),
            "novelty": novelty(keywords.uses, keywords.given),
            "share listed": int(np.count_nonzero(keywords.listed)) / (len(keywords) + 1),
            "share found": (self.found + 1) / (keywords.given + 1),
        }
        proposed.of_documents |= constant(archive, len(proposed.keywords))

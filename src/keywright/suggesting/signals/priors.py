"""How much each keyword is used, and what kind of archive this is, so that one ranker suits any."""

import math
from dataclasses import dataclass

import numpy as np

from keywright.arrays import F32, I32, blank, constant, kernel, rows_by_name
from keywright.suggesting.keywords import novelty
from keywright.suggesting.signals.protocol import Proposed, Signal, Tagged

_COLUMNS = "known", "uses", "share of archive", "share fitted", "given when absent"
_row = rows_by_name(_COLUMNS)


@kernel
def _describe(
    keywords: I32, every: F32, at_fit: F32, picked: F32, tagged: int, columns: F32
) -> None:
    """`every` keyword's uses, now and `at_fit`, and how often the asked ones stood in the text."""
    for at, keyword in enumerate(keywords):
        uses, out = every[keyword], columns[:, at]
        fitted = at_fit[keyword] if keyword < len(at_fit) else 0
        out[_row("known")], out[_row("uses")] = 1, np.log(uses + np.float32(1))
        out[_row("share of archive")] = np.log(np.float32((uses + 0.5) / (tagged + 1))) + 8
        out[_row("share fitted")] = min(fitted / max(uses, 1), 1)
        out[_row("given when absent")] = max(uses - picked[at] + 0.5, 0.5) / (uses + 1)


@dataclass
class Priors(Signal):
    """Counts the keywords that stood in their own document's text."""

    found: int = 0

    def count(self, tagged: Tagged, sign: int) -> None:
        self.found += sign * int(tagged.picked.sum())

    def describe(self, proposed: Proposed) -> None:
        index, items = proposed.query.index, proposed.keywords.items
        keywords, (matrix, columns) = index.keywords, blank(_COLUMNS, len(items))
        picked = index.signals.keyphraseness.picked(keywords.form[items])
        _describe(items, keywords.uses, index.fitted_uses, picked, index.tagged, matrix)
        proposed.of_keywords |= columns
        archive = {
            "archive size": math.log1p(index.tagged),
            "keywords a document": math.log(keywords.per_document(index.tagged)),
            "novelty": novelty(keywords.uses, keywords.given),
            "share listed": int(np.count_nonzero(keywords.listed)) / (len(keywords) + 1),
            "share found": (self.found + 1) / (keywords.given + 1),
        }
        proposed.of_documents |= constant(archive, len(proposed.keywords))

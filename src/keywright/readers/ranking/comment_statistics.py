"""A site's comment statistics: which n-grams its readers discuss, and in how many threads."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from keywright.arrays import F32, U64, Array, Stored, Tally
from keywright.parallel import batches
from keywright.readers.ranking.ngrams import SMALL_TALK, ThreadNgrams
from keywright.records import Document

_COLUMNS = SEEN, SPREAD, COMMENTS, RAISED, RECURRED, WRITTEN, ANSWERED = range(7)
_LEAST_THREADS = 2
"""What one thread alone holds says nothing of the site, and may be somebody's name."""


def contributions(ngrams: ThreadNgrams) -> F32:
    """(runs, columns) what each thread adds to the site's counts."""
    comments = ngrams.early + ngrams.later
    raised = (ngrams.in_article | (ngrams.early > 0)) & (ngrams.sizes >= 4)[ngrams.thread]
    columns = (
        np.ones(len(comments)),
        comments > 0,
        comments,
        raised,
        raised & (ngrams.later >= 2),
        ngrams.in_article,
        ngrams.in_article & (comments > 0),
    )
    return np.stack(columns, 1, dtype=np.float32)


@dataclass
class CommentStatistics(Stored):
    """Counts of threads by run of words. Only hashes are kept, never the words."""

    runs: Tally = field(default_factory=lambda: Tally.empty(len(_COLUMNS)))
    threads: int = 0
    comments: int = 0

    @classmethod
    def fit(cls, documents: Sequence[Document], language: str) -> Self:
        """The counts of the n-grams that several of these threads share."""
        statistics, parts = cls(), [ThreadNgrams.of(b, language) for b in batches(documents)]
        keys = np.concatenate([np.zeros(0, np.uint64), *(ngrams.key for ngrams in parts)])
        keys, threads = np.unique(keys, return_counts=True)
        statistics.runs.add(keys[threads >= _LEAST_THREADS], 0)
        for ngrams in parts:
            shared = statistics.runs.table.find(ngrams.key) >= 0
            statistics.runs.add(ngrams.key[shared], *contributions(ngrams)[shared].T)
            statistics.threads += len(ngrams.sizes)
            statistics.comments += int(ngrams.sizes.sum())
        return statistics

    def gains(self, ngrams: ThreadNgrams) -> F32:
        """The gains of runs in threads that are among those counted."""
        return ngrams.gains(self.runs[ngrams.key][SPREAD], self.threads, self.comments)

    def describe(self, keys: U64, usual: F32, own: Array | None = None) -> dict[str, Array]:
        """`usual`, the share of general texts that hold a run, stands where the site is silent.

        `own` holds the contributions of a counted thread, so that it can be described as if new.
        """
        counts = self.runs[keys]
        if own is not None:
            counts = counts - own.T
            counts *= counts[SEEN] >= _LEAST_THREADS
        spread = (counts[SPREAD] + 10 * usual) / (self.threads + 10)
        doubt = np.sqrt(SMALL_TALK / (self.threads + 10))
        return {
            "thread frequency": np.log(spread + 1e-3),
            "small talk": np.tanh((spread - SMALL_TALK) / (2 * doubt)),
            "idf": np.log((self.threads + 11) / (counts[SEEN] + 10 * usual + 0.5)),
            "document frequency": np.log1p(counts[SEEN]),
            "comments a thread": np.log((counts[COMMENTS] + 3) / (counts[SPREAD] + 2)),
            "recurrence": np.log((counts[RECURRED] + 0.2) / (counts[RAISED] + 4)),
            "answered": np.log((counts[ANSWERED] + 0.6) / (counts[WRITTEN] + 3)),
            "article frequency": np.log(
                (counts[WRITTEN] + 10 * usual) / (self.threads + 10) + 1e-3
            ),
        }

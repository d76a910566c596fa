"""What a site's readers usually take up, and what they say under any article."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from keywright.arrays import F32, U64, Array, Stored, Tally
from keywright.readers.ranking.later_mentions import SMALL_TALK, Mentions

_COLUMNS = SEEN, SPREAD, COMMENTS, RAISED, TAKEN_UP, WRITTEN, ANSWERED = range(7)
_LEAST_THREADS = 2
"""What one thread alone holds says nothing of the site, and may be somebody's name."""


def contributions(mentions: Mentions) -> F32:
    """(runs, columns) what each thread adds to the site's counts."""
    comments = mentions.early + mentions.later
    raised = (mentions.in_article | (mentions.early > 0)) & (mentions.sizes >= 4)[mentions.thread]
    columns = (
        np.ones(len(comments)),
        comments > 0,
        comments,
        raised,
        raised & (mentions.later >= 2),
        mentions.in_article,
        mentions.in_article & (comments > 0),
    )
    return np.stack(columns, 1, dtype=np.float32)


@dataclass
class Uptake(Stored):
    """Counts of threads by run of words. Only hashes are kept, never the words."""

    runs: Tally = field(default_factory=lambda: Tally.empty(len(_COLUMNS)))
    threads: int = 0
    comments: int = 0

    @classmethod
    def fit(cls, batches: Sequence[Mentions]) -> Self:
        uptake = cls()
        keys = np.concatenate([np.zeros(0, np.uint64), *(mentions.key for mentions in batches)])
        keys, threads = np.unique(keys, return_counts=True)
        uptake.runs.add(keys[threads >= _LEAST_THREADS], 0)
        for mentions in batches:
            shared = uptake.runs.table.find(mentions.key) >= 0
            uptake.runs.add(mentions.key[shared], *contributions(mentions)[shared].T)
            uptake.threads += len(mentions.sizes)
            uptake.comments += int(mentions.sizes.sum())
        return uptake

    def gains(self, mentions: Mentions) -> F32:
        """The gains of runs in threads that are among those counted."""
        return mentions.gains(self.runs[mentions.key][SPREAD], self.threads, self.comments)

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
            "spread": np.log(spread + 1e-3),
            "small talk": np.tanh((spread - SMALL_TALK) / (2 * doubt)),
            "threads": np.log1p(counts[SEEN]),
            "comments a thread": np.log((counts[COMMENTS] + 3) / (counts[SPREAD] + 2)),
            "taken up": np.log((counts[TAKEN_UP] + 0.2) / (counts[RAISED] + 4)),
            "answered": np.log((counts[ANSWERED] + 0.6) / (counts[WRITTEN] + 3)),
            "written": np.log((counts[WRITTEN] + 10 * usual) / (self.threads + 10) + 1e-3),
        }
